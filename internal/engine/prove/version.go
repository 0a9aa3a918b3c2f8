package prove

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/match"
)

// version is the old file or the new one, read group by group. Crawlers share groups in
// any combination, so compiling all that each follows would take quadratic time.
type version struct {
	dir        *match.Directory
	budget     *Budget
	contents   map[string]int // a number for each distinct list of rules, in either version
	parts      map[partKey]*part
	selections map[string]*selection // by dialect and groups
	stars      map[match.Dialect]*selection
}

type partKey struct {
	dialect match.Dialect
	body    int
}

// part is one group's rules.
type part struct {
	span    match.Span
	content int            // equal for groups with the same rules in the same order
	rules   *match.RuleSet // once compiled
}

// closedContent is the content of the part that stands for a status which closes a site.
const closedContent = -1

// selection is the groups that some crawlers follow, in one dialect.
type selection struct {
	*version
	dialect match.Dialect
	groups  []*part
	lines   int
}

func (b *Budget) newVersion(dir *match.Directory, contents map[string]int) *version {
	return &version{dir, b, contents, map[partKey]*part{}, map[string]*selection{}, map[match.Dialect]*selection{}}
}

// read returns the same value for all crawlers that follow the same groups.
func (v *version) read(a match.Agent) *selection {
	choice := v.dir.Choose(a)
	d := choice.Agent.Dialect
	if choice.Group == match.Star && v.stars[d] != nil {
		return v.stars[d]
	}
	r, key := &selection{version: v, dialect: d}, []byte{byte(d)}
	if choice.IsClosed {
		r.groups, key = []*part{{content: closedContent, rules: match.Closed(d)}}, append(key, 0)
	}
	for span := range choice.Spans() {
		r.groups = append(r.groups, v.part(d, span))
		r.lines += span.End - span.Body
		key = binary.AppendUvarint(key, uint64(span.Body))
	}
	if known := v.selections[string(key)]; known != nil {
		r = known
	}
	v.selections[string(key)] = r
	if choice.Group == match.Star {
		v.stars[d] = r
	}
	return r
}

func (v *version) part(d match.Dialect, span match.Span) *part {
	if known := v.parts[partKey{d, span.Body}]; known != nil {
		return known
	}
	text := []byte{byte(d)}
	for n := span.Body; n < span.End; n++ {
		if kind, value := v.dir.File.Read(n, d.Parser()); kind.IsRule() {
			text = append(append(text, '\n', byte(kind)), value...)
		}
	}
	if v.contents[string(text)] == 0 {
		v.contents[string(text)] = len(v.contents) + 1
	}
	p := &part{span: span, content: v.contents[string(text)]}
	v.parts[partKey{d, span.Body}] = p
	return p
}

func (r *selection) compiled(p *part) *match.RuleSet {
	const worthKeeping = 4 // lines; a file may have tens of thousands of smaller groups
	if p.rules != nil {
		return p.rules
	}
	rules := r.dir.Compile(r.dialect, p.span)
	if p.span.End-p.span.Body >= worthKeeping {
		p.rules = rules
	}
	return rules
}

// whole compiles all the rules.
func (r *selection) whole() *match.RuleSet {
	r.budget.left -= compileSteps * r.lines / 2
	if len(r.groups) == 1 {
		return r.compiled(r.groups[0])
	}
	spans := make([]match.Span, len(r.groups))
	for i, p := range r.groups {
		spans[i] = p.span
	}
	return r.dir.Compile(r.dialect, spans...)
}

// near gathers the rules that can match a URL which starts with one of the heads.
func (r *selection) near(heads []string) *match.RuleSet {
	var rules []match.Rule
	for _, p := range r.groups {
		for _, head := range heads {
			rules = slices.AppendSeq(rules, r.compiled(p).Compatible(head))
		}
	}
	r.budget.left -= compileSteps * (len(rules) + len(heads)*len(r.groups))
	slices.SortFunc(rules, func(a, b match.Rule) int {
		return cmp.Or(a.Line-b.Line, b.Rank-a.Rank, strings.Compare(a.Pattern, b.Pattern))
	})
	return match.Gather(r.dialect, slices.Compact(rules))
}

// isLike reports whether two selections have the same rules, group for group.
func (r *selection) isLike(other *selection) bool {
	return slices.EqualFunc(r.groups, other.groups, func(a, b *part) bool { return a.content == b.content })
}

// without returns the groups whose rules the other selection has in no group.
func (r *selection) without(other *selection) []*part {
	r.budget.left -= 4 * (len(r.groups) + len(other.groups))
	has := make(map[int]bool, len(other.groups))
	for _, p := range other.groups {
		has[p.content] = true
	}
	return slices.DeleteFunc(slices.Clone(r.groups), func(p *part) bool { return has[p.content] })
}

// isClosed proves that the crawlers may fetch nothing.
func (r *selection) isClosed() bool {
	closesByDefault := func(p *part) bool { return !IsOpenByDefault(r.compiled(p)) }
	return slices.ContainsFunc(r.groups, closesByDefault) && r.budget.Closure(r.whole()).AnyOpen() == None
}

// sides returns rule sets that differ wherever the selections do, or false if the selections
// have the same groups. Where few rules have changed, the sets hold only those near them.
func (c *comparer) sides(before, after *selection) ([2]*side, bool) {
	const fewHeads = 16
	gone, come := before.without(after), after.without(before)
	if len(gone)+len(come) == 0 {
		return [2]*side{}, false
	}
	if len(before.groups) > 1 && len(after.groups) > 1 && len(gone)+len(come) <= fewHeads {
		var heads []string
		for i := range max(len(gone), len(come)) {
			heads = append(heads, c.changedHeads(before, after, partAt(gone, i), partAt(come, i), fewHeads)...)
		}
		if len(heads) <= fewHeads {
			return [2]*side{newSide(before, before.near(heads)), newSide(after, after.near(heads))}, true
		}
	}
	return [2]*side{newSide(before, before.whole()), newSide(after, after.whole())}, true
}

// noPart stands for a group that the other version lacks.
var noPart = &part{rules: match.Patterns(match.RFC9309)}

func partAt(parts []*part, i int) *part {
	if i < len(parts) {
		return parts[i]
	}
	return noPart
}

// changedHeads lists the heads of the rules that only one of two groups has, and stops
// once there are more than most. A head ends at a query, which has several spellings.
func (c *comparer) changedHeads(before, after *selection, old, current *part, most int) []string {
	heads, known := c.heads[[2]*part{old, current}]
	if known {
		return heads
	}
	x, y := before.compiled(old), after.compiled(current)
	c.budget.left -= compileSteps * (x.Len() + y.Len()) / 2
	for _, r := range slices.Concat(unshared(x, y)) {
		head, _, _ := strings.Cut(r.Head(), "?")
		if len(heads) <= most && !slices.Contains(heads, head) {
			heads = append(heads, head)
		}
	}
	c.heads[[2]*part{old, current}] = heads
	return heads
}
