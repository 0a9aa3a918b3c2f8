package match

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// compiler turns rule lines into rules, whose patterns it spells into one buffer.
type compiler struct {
	dialect Dialect
	text    []byte
	rules   []rule
}

// compile merges the rules of some groups (RFC 9309 §2.2.1).
func compile(f *syntax.File, d Dialect, groups []Span) *RuleSet {
	parser, count, size := d.Parser(), 0, 0
	for _, g := range groups {
		count, size = count+g.End-g.Body, size+f.ValuesSize(g.Body, g.End)
	}
	c := compiler{d, make([]byte, 0, size), make([]rule, 0, count)}
	for _, g := range groups {
		for n := g.Body; n < g.End; n++ {
			if kind, value := f.Read(n, parser); kind.IsRule() {
				c.add(n, kind, value)
			}
		}
	}
	return c.finish()
}

// Patterns compiles patterns as the Disallow rules of lines 1, 2 and so on.
func Patterns(d Dialect, patterns ...string) *RuleSet {
	c := compiler{dialect: d}
	for i, pattern := range patterns {
		c.add(i+1, syntax.Disallow, pattern)
	}
	return c.finish()
}

// Closed returns the rules of a site that its status closes. They come from no line.
func Closed(d Dialect) *RuleSet { return closedSites()[d] }

var closedSites = sync.OnceValue(func() map[Dialect]*RuleSet {
	sets := map[Dialect]*RuleSet{}
	for _, d := range []Dialect{RFC9309, Google} {
		c := compiler{dialect: d}
		c.add(0, syntax.Disallow, "/")
		sets[d] = c.finish()
	}
	return sets
})

func (c *compiler) finish() *RuleSet {
	return &RuleSet{Dialect: c.dialect, text: view(trimmed(c.text)), rules: trimmed(c.rules)}
}

// trimmed gives back a slice's spare room, if there is enough of it to matter.
func trimmed[T any](s []T) []T {
	if cap(s) > len(s)*9/8+16 {
		return slices.Clone(s)
	}
	return s
}

// add compiles one rule line. An empty pattern decides nothing, and one that
// starts with neither / nor * can match no path, so both are left out.
func (c *compiler) add(line int, kind syntax.Kind, pattern string) {
	if pattern == "" || pattern[0] != '/' && pattern[0] != '*' {
		return
	}
	pattern, anchored := strings.CutSuffix(pattern, "$")
	r := rule{start: uint32(len(c.text)), place: uint32(line) << 1}
	if anchored {
		r.place++
	}
	if classesOf(pattern)&^star == 0 {
		c.text = append(c.text, pattern...)
	} else if c.dialect == Google {
		c.text = appendEscaped(c.text, pattern, nonASCII, false)
	} else {
		c.text = appendEscaped(c.text, pattern, neverSent|notInURI|dollar, true)
	}
	written := view(c.text[r.start:])
	if c.dialect == RFC9309 && c.addQuerySpellings(r, kind, written) {
		return
	}
	c.push(r, kind, len(written))
	if c.dialect == Google && kind == syntax.Allow {
		c.addIndexFolder(r, written)
	}
}

// push finishes a rule whose pattern is the end of the buffer. Its length, by
// which the most specific rule wins, counts * and $ too (RFC 9309 §2.2.2).
func (c *compiler) push(r rule, kind syntax.Kind, length int) {
	if r.anchored() {
		length++
	}
	r.rank = uint32(length) << 1
	if kind == syntax.Allow {
		r.rank++ // Allow wins a tie
	}
	end := len(c.text)
	for end > int(r.start) && c.text[end-1] == '*' {
		end, r.place = end-1, r.place&^1
	}
	c.text, r.headEnd = c.text[:end], uint32(end)
	if i := bytes.IndexByte(c.text[r.start:end], '*'); i >= 0 {
		r.headEnd = r.start + uint32(i)
	}
	c.rules = append(c.rules, r)
}

// addIndexFolder is Google's alone: allowing /dir/index.html also allows exactly /dir/.
func (c *compiler) addIndexFolder(r rule, pattern string) {
	if folder := IndexFolder(pattern); folder != "" {
		r.start, r.place = uint32(len(c.text)), r.place|1
		c.text = append(c.text, folder...)
		c.push(r, syntax.Allow, len(folder))
	}
}

// IndexFolder returns /dir/ for a pattern such as /dir/index.html, and otherwise "".
func IndexFolder(pattern string) string {
	if slash := strings.LastIndexByte(pattern, '/'); slash >= 0 && strings.HasPrefix(pattern[slash:], "/index.htm") {
		return pattern[:slash+1]
	}
	return ""
}

// addQuerySpellings handles : and / in a query, which RFC 9309 §2.2.2 (figure 4)
// holds equal to their escapes. The rule is added once for each spelling.
// Respelling the URL instead would let /*/search/ match ?next=%2Fsearch%2F.
func (c *compiler) addQuerySpellings(r rule, kind syntax.Kind, pattern string) bool {
	mark := strings.IndexByte(pattern, '?')
	if mark < 0 {
		return false
	}
	path, query := pattern[:mark], pattern[mark:]
	if !strings.ContainsAny(query, ":/") && !strings.Contains(query, "%3A") && !strings.Contains(query, "%2F") {
		return false
	}
	query = strings.Clone(query) // pattern is a view of the buffer
	escaped := strings.ReplaceAll(strings.ReplaceAll(query, ":", "%3A"), "/", "%2F")
	slashes, colons := strings.ReplaceAll(escaped, "%2F", "/"), strings.ReplaceAll(escaped, "%3A", ":")
	spellings := [...]string{query, escaped, slashes, colons, strings.ReplaceAll(colons, "%2F", "/")}
	for i, spelling := range spellings {
		if slices.Contains(spellings[:i], spelling) {
			continue
		}
		if i > 0 {
			r.start = uint32(len(c.text))
			c.text = append(append(c.text, path...), spelling...)
		}
		c.push(r, kind, len(path)+len(escaped))
	}
	return true
}
