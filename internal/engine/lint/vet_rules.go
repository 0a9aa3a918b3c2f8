package lint

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// draft is a crawler's rules as a fix would leave them, without compiling them again.
type draft struct {
	*match.Matcher
	gone           map[int]bool
	added, removed []match.Rule
}

func (d draft) winner(path string) match.Rule {
	best := d.Winner(path, d.gone)
	for _, r := range d.added {
		if r.Rank > best.Rank && r.Matches(path) {
			best = r
		}
	}
	return best
}

// touches reports whether a rule that comes or goes matches the path.
func (d draft) touches(path string) bool {
	matches := func(r match.Rule) bool { return r.Matches(path) }
	return slices.ContainsFunc(d.added, matches) || slices.ContainsFunc(d.removed, matches)
}

// compiled returns the rules of some lines as if they stood on line n.
func compiled(dialect match.Dialect, n int, lines ...syntax.Line) (rules []match.Rule) {
	for _, l := range lines {
		kind := l.Kind
		if dialect == match.Google {
			kind = l.GoogleKind
		}
		if !kind.IsRule() {
			continue
		}
		for r := range match.Patterns(dialect, l.Value).Rules() {
			if r.Line = n; kind == syntax.Allow {
				r.Rank++
			}
			rules = append(rules, r)
		}
	}
	return rules
}

// leastRank returns a rule's rank in the dialect in which it is shortest: Google leaves $ and | unescaped.
func (p *pass) leastRank(r match.Rule) int {
	_, value := p.file.Read(r.Line, syntax.Standard)
	if strings.ContainsFunc(value, func(c rune) bool { return c > unicode.MaxASCII }) {
		return r.Rank
	}
	return min(r.Rank, 2*len(value)+r.Rank%2)
}

// readers are the matchers that follow a group.
type readers struct {
	named  []*match.Matcher // of its names, as a standard parser reads them
	search []*match.Matcher // of the vital search crawlers

	tooMany bool // to compile, so the lists are empty
}

func (p *pass) findReaders(group int) *readers {
	r := &readers{}
	seen := map[*match.RuleSet]bool{}
	for _, n := range p.groups[group].Agents {
		name := p.nameOn(n)
		m, ok := p.afford(name)
		if !ok {
			return &readers{tooMany: true}
		}
		if name != "" && !seen[m.RuleSet] {
			seen[m.RuleSet] = true
			r.named = append(r.named, m)
		}
		for _, m := range p.vital {
			if name != "" && syntax.EqualFold(m.Group, name) && !slices.Contains(r.search, m) {
				r.search = append(r.search, m)
			}
		}
	}
	return r
}

// ruleObjection foresees what an edit of a group's rules does to the crawlers that follow it.
func (p *pass) ruleObjection(f *Finding, e syntax.Edit, lines []syntax.Line) string {
	at := e.Line + e.Remove - 1 // the line that the edit replaces or follows
	group := syntax.GroupOf(p.groups, at)
	if group < 0 || f.Check == "duplicate-rule" || f.Check == "joined-groups" {
		return ""
	}
	if (f.Fix.effect == opens || f.Fix.effect == closes) && !p.readAlike(at) {
		return readsOtherwise
	}
	var old syntax.Line
	place := p.file.Len() + 1 // new rules take over the findings of a line that they replace, and of no other
	if e.Remove > 0 {
		old, place = p.file.Line(at), at
	}
	d := draft{gone: map[int]bool{}}
	for _, edit := range f.Fix.Edits {
		if edit.Remove > 0 {
			d.gone[edit.Line] = true
		}
	}
	var dialect match.Dialect
	draftFor := func(m *match.Matcher) draft {
		if d.Matcher = m; m.Dialect != dialect {
			dialect = m.Dialect
			d.added, d.removed = compiled(dialect, place, lines...), compiled(dialect, at, old)
		}
		return d
	}
	readers := p.readersOf(group)
	if readers.tooMany {
		return tooManyReaders
	}
	for _, m := range readers.named {
		d := draftFor(m)
		if reason := cmp.Or(p.exampleObjection(f, d), p.allowObjection(f, d), p.sharingObjection(f, d)); reason != "" {
			return reason
		}
	}
	// Google alone reads some mistyped Allow lines, which a narrowed rule must not outrank.
	if f.Fix.effect == opens && len(p.googleGroups[syntax.GroupOf(p.googleGroups, at)].Rules) != len(p.groups[group].Rules) {
		for _, m := range readers.named {
			if reason := p.allowObjection(f, draftFor(p.dir.Matcher(m.Agent.In(match.Google)))); reason != "" {
				return reason
			}
		}
	}
	for _, m := range readers.search {
		if reason := p.searchObjection(draftFor(m), place); reason != "" {
			return reason
		}
	}
	if old.Kind.IsRule() && p.twins()[old.Value] && !slices.Contains(e.Insert, old.Text) {
		return "take away the escaped spelling that another rule relies on"
	}
	return ""
}

func (p *pass) exampleObjection(f *Finding, d draft) string {
	if f.URL == "" || f.Fix.effect != opens && f.Fix.effect != closes {
		return ""
	}
	if d.winner(match.Path(f.URL, d.Dialect)).Allows() != (f.Fix.effect == opens) {
		return missesExample
	}
	return ""
}

// allowObjection foresees allow-loses, and a narrowed Disallow whose new length beats an Allow.
func (p *pass) allowObjection(f *Finding, d draft) string {
	if len(d.added) == 0 && slices.ContainsFunc(d.removed, func(r match.Rule) bool { return p.wouldStrand(d, r) }) {
		return defeatsAllow
	}
	for _, r := range d.added {
		if r.Allows() {
			if p.wouldLose(d, r) && !slices.Contains(d.removed, r) {
				return defeatsAllow
			}
			continue
		}
		if !d.HasAllow() || slices.Contains(d.removed, r) {
			continue
		}
		for allow := range p.compatible(d.RuleSet, r.Head()) {
			if allow.Allows() && p.leastRank(allow) < r.Rank && p.wouldDefeat(f, d, r, allow) {
				return defeatsAllow
			}
		}
	}
	return ""
}

// wouldStrand reports whether, without a Disallow, an Allow for a type of file may open
// nothing and so seem meant for the few folders that outrank it.
func (p *pass) wouldStrand(d draft, removed match.Rule) bool {
	if removed.Allows() || !d.HasAllow() {
		return false
	}
	for allow := range p.compatible(d.RuleSet, "/*") {
		if _, isType := fileType(allow.Pattern); !isType || !allow.Allows() || p.alarms()[alarm{"allow-loses", allow.Line}] {
			continue
		}
		if removed.Rank > allow.Rank && !(isFolder(removed) && p.isOutranked(allow.Line)) {
			continue
		}
		if folders := outrankingFolders(d, allow); len(folders) > 0 && len(folders) <= fewFolders {
			return true
		}
	}
	return false
}

func (p *pass) wouldLose(d draft, allow match.Rule) bool {
	if !d.winner(prove.Witness(allow)).Allows() {
		return true
	}
	ending, isType := fileType(allow.Pattern)
	if !isType {
		return false
	}
	folders := outrankingFolders(d, allow)
	return len(folders) > 0 && len(folders) <= fewFolders || slices.ContainsFunc(folders, func(r match.Rule) bool { return holdsAssets(r, ending) })
}

func (p *pass) wouldDefeat(f *Finding, d draft, r, allow match.Rule) bool {
	if f.Fix.effect == opens {
		reopened := func(path string) bool { return d.Winner(path, nil) == allow }
		if _, answer := p.budget.Meet(r, allow, reopened, d.RuleSet); answer != prove.None {
			return true
		}
	}
	if strings.Trim(allow.Pattern, "/*") == "" || p.alarms()[alarm{"allow-loses", allow.Line}] {
		return false
	}
	if witness := prove.Witness(allow); r.Matches(witness) && !d.winner(witness).Allows() {
		return true
	}
	ending, isType := fileType(allow.Pattern)
	if !isType || !isFolder(r) {
		return false
	}
	return holdsAssets(r, ending) || len(outrankingFolders(d, allow)) < fewFolders && p.uses().Live(allow.Line, p.repeats()) != prove.Found
}

// sharingObjection foresees group-drops-shared-rules.
func (p *pass) sharingObjection(f *Finding, d draft) string {
	if f.Check == "group-drops-shared-rules" {
		return ""
	}
	if p.sharing().letIn[d.RuleSet] && slices.ContainsFunc(d.added, func(r match.Rule) bool { return !r.Allows() }) {
		return dropsShared
	}
	if d.RuleSet == p.shared.RuleSet {
		if !prove.IsOpenByDefault(p.shared.RuleSet) && d.winner(prove.AnyPage).Allows() && len(p.groups) > 1 {
			return dropsShared
		}
		for _, r := range d.added {
			for _, m := range p.sharing().followers {
				if !r.Allows() && !slices.Contains(d.removed, r) && p.wouldDrop(r, d, draft{Matcher: m}) {
					return dropsShared
				}
			}
		}
		for _, allow := range d.removed {
			if allow.Allows() && f.Fix.effect != keeps && !slices.Contains(d.added, allow) && p.wouldUncover(allow, d) {
				return dropsShared
			}
		}
		return ""
	}
	follows := slices.ContainsFunc(p.sharing().followers, func(m *match.Matcher) bool { return m.RuleSet == d.RuleSet })
	if !follows && (prove.IsOpenByDefault(d.RuleSet) || !d.winner(prove.AnyPage).Allows()) {
		return ""
	}
	for _, changed := range slices.Concat(d.removed, d.added) {
		if !changed.Allows() && slices.Contains(d.added, changed) {
			continue
		}
		for r := range p.compatible(p.shared.RuleSet, changed.Head()) {
			if !r.Allows() && p.dropsWithin(changed, r, draft{Matcher: p.shared, gone: d.gone}, d) {
				return dropsShared
			}
		}
	}
	return ""
}

// wouldUncover reports whether a shared Allow hides a Disallow that a named group lacks.
func (p *pass) wouldUncover(allow match.Rule, shared draft) bool {
	for r := range p.compatible(shared.RuleSet, allow.Head()) {
		lacks := func(m *match.Matcher) bool { return p.dropsWithin(allow, r, shared, draft{Matcher: m}) }
		if !r.Allows() && slices.ContainsFunc(p.sharing().followers, lacks) {
			return true
		}
	}
	return false
}

// wouldDrop reports whether a named group would leave open a URL that r closes for *.
func (p *pass) wouldDrop(r match.Rule, shared, named draft) bool {
	if p.dropsWithin(r, r, shared, named) {
		return true
	}
	for allow := range p.compatible(named.RuleSet, r.Head()) {
		if allow.Allows() && isOversight(allow, r) && p.dropsWithin(allow, r, shared, named) {
			return true
		}
	}
	return false
}

// dropsWithin is wouldDrop for the URLs of one more rule.
func (p *pass) dropsWithin(scope, r match.Rule, shared, named draft) bool {
	isDropped := func(path string) bool {
		rival := named.winner(path)
		return rival.Allows() && isOversight(rival, r) && shared.winner(path) == r
	}
	if scope == r {
		return isDropped(prove.Witness(r))
	}
	_, answer := p.budget.Meet(scope, r, isDropped, named.RuleSet)
	return answer != prove.None
}

// searchObjection foresees the checks on what a search crawler needs. n is the edited line.
func (p *pass) searchObjection(d draft, n int) string {
	isClosed := p.alarms()[alarm{"blocks-everything", n}] || p.alarms()[alarm{"blocks-home-page", n}]
	if home := d.winner("/"); !home.Allows() {
		opensSome := slices.ContainsFunc(d.added, match.Rule.Allows) && p.alarms()[alarm{"blocks-everything", home.Line}]
		if opensSome || d.Allowed("/") && !isClosed && (compose.Rule{Pattern: home.Glob()}).ClosesSite() {
			return closesHome
		}
	}
	for _, path := range p.sitemaps {
		if d.Agent.Token == match.DefaultAgent && d.touches(path) && d.Allowed(path) && !d.winner(path).Allows() {
			return closesSitemap
		}
	}
	losesAllow := slices.ContainsFunc(d.removed, match.Rule.Allows)
	for _, probe := range assetProbes() {
		if !losesAllow && !d.touches(probe) {
			continue
		}
		r := d.winner(probe)
		if blocksAsset(d, r, probe) && !p.alarms()[alarm{"blocked-assets", r.Line}] && d.winner(prove.AnyPage).Allows() {
			return closesAssets
		}
	}
	return ""
}
