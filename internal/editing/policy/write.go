package policy

import (
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
)

// yaml writes a policy of presets and plain rules, in the oldest format from oldest on that can hold it.
func (p *Policy) yaml(oldest version) (string, error) {
	var w yamlWriter
	var presets, leftOut []string
	w.texts("header", p.header)
	for _, preset := range p.Presets {
		presets = append(presets, preset.Name)
	}
	for _, name := range p.LeftOut {
		leftOut = append(leftOut, quote(name))
	}
	w.list("", "presets", presets)
	w.list("", "leave-out", leftOut)
	if len(p.Groups) > 0 {
		w.WriteString("groups:\n")
	}
	for _, g := range p.Groups {
		w.group(g)
		if w.Len() > MaxSize {
			break
		}
	}
	w.list("", "sitemaps", w.block(p.sitemapComments, p.Sitemaps, sitemapLine))
	w.list("", "records", w.block(p.recordComments, p.Records, recordLine))
	w.texts("footer", p.footer)
	if w.hasComments {
		oldest = max(oldest, commentsVersion)
	}
	text := fmt.Sprintf("version: %d\n", oldest) + w.String()
	if len(text) > MaxSize {
		return "", errImportTooLarge
	}
	return text, nil
}

type yamlWriter struct {
	strings.Builder
	hasComments bool
}

func (w *yamlWriter) group(g Group) {
	left := maps.Clone(g.comments)
	var agents, disallow, allow, records []string
	for _, agent := range g.Agents {
		agents = append(w.comment(agents, left.take(agentLine(agent))), exactly(agent, compose.Agent))
	}
	last := &agents
	for _, r := range g.Rules {
		last = &disallow
		if r.Allow {
			last = &allow
		}
		*last = append(w.comment(*last, left.take(r.String())), exactly(r.Pattern, compose.Pattern))
	}
	delay := w.comment(nil, left.take(delayLine(g.Delay)))
	for _, record := range g.Records {
		records = append(w.comment(records, left.take(record)), quote(record))
		last = &records
	}
	*last = w.comment(*last, left.take(blockEnd))

	const indent = "    "
	w.WriteString("  - agents:")
	w.items(indent+"  ", agents)
	if g.NoInherit {
		w.WriteString(indent + "inherit: false\n")
	}
	w.list(indent, "disallow", disallow)
	w.list(indent, "allow", allow)
	if len(delay) > 0 {
		w.list(indent, "crawl-delay", append(delay, g.Delay))
	} else if g.Delay != "" {
		w.WriteString(indent + "crawl-delay: " + g.Delay + "\n")
	}
	w.list(indent, "records", records)
}

// block returns the items for the sitemaps, or the records, of the whole file.
func (w *yamlWriter) block(all lineComments, values []string, line func(string) string) (items []string) {
	left := maps.Clone(all)
	for _, value := range values {
		items = append(w.comment(items, left.take(line(value))), quote(value))
	}
	return items
}

// comment appends the items for a comment.
func (w *yamlWriter) comment(items []string, c comment) []string {
	w.hasComments = w.hasComments || !c.isEmpty()
	for _, text := range quoteComments(c.above) {
		items = append(items, "comment: "+text)
	}
	for _, text := range quoteComments(c.beside) {
		items = append(items, "inline-comment: "+text)
	}
	return items
}

// longRun is the most comments that get an item each. YAML is slow to read, by the item.
const longRun = 200

// quoteComments returns comments as YAML texts: one for each, or one for all of a long run.
func quoteComments(comments []string) []string {
	if len(comments) > longRun {
		return []string{strconv.Quote(strings.Join(comments, "\n"))}
	}
	texts := make([]string, len(comments))
	for i, comment := range comments {
		texts[i] = strconv.Quote(commentText(comment))
	}
	return texts
}

func (w *yamlWriter) texts(key string, comments []string) {
	if len(comments) > 0 {
		w.hasComments = true
		w.WriteString(key + ":\n")
	}
	for _, text := range quoteComments(comments) {
		w.WriteString("  - " + text + "\n")
	}
}

func (w *yamlWriter) list(indent, key string, items []string) {
	if len(items) > 0 {
		w.WriteString(indent + key + ":")
		w.items(indent+"  ", items)
	}
}

func (w *yamlWriter) items(indent string, items []string) {
	if len(items) == 1 && !strings.Contains(items[0], ":") {
		w.WriteString(" [" + items[0] + "]\n")
		return
	}
	w.WriteString("\n")
	for _, item := range items {
		w.WriteString(indent + "- " + item + "\n")
	}
}

// exactly returns a value as YAML, marked verbatim if the generator would mend or refuse it.
func exactly(value string, clean func(string) (string, error)) string {
	if isClean(value, clean) {
		return quote(value)
	}
	return "verbatim: " + quote(value)
}

func isClean(value string, clean func(string) (string, error)) bool {
	cleaned, err := clean(value)
	return err == nil && cleaned == value
}

// quote leaves bare only what no YAML reader can take for anything but text.
func quote(value string) string {
	const safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-%:"
	isName := len(value) > len("false") && value[0] >= 'A'
	if strings.Trim(value, safe) == "" && (strings.HasPrefix(value, "/") || isName) && !strings.HasSuffix(value, ":") {
		return value
	}
	return strconv.Quote(value)
}
