package lint

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/crawler"
	"github.com/robotsmith/robotsmith/internal/match"
	"github.com/robotsmith/robotsmith/internal/prove"
	"github.com/robotsmith/robotsmith/internal/syntax"
)

// pass is one run of the checks over one file, with what several of them need to know.
type pass struct {
	file   *syntax.File
	dir    *match.Directory
	groups []syntax.Group // as a standard parser finds them
	budget *prove.Budget

	check    *Check // the one that is running
	findings []Finding
	counts   map[string]int // of findings, by check
	skipTo   int            // lines before this one are covered by a finding already

	broken    map[int]bool // lines with an error
	repeats   map[int]bool // rules that duplicate-rule has reported
	outranked map[int]bool // rules that allow-loses has reported

	values     map[string]bool // the pattern of every rule
	named      map[string]bool // every User-agent value, in lower case
	advertised map[string]bool // the patterns that sensitive-path has reported
	hosts      map[string]bool // of the addresses in rules and sitemaps, once asked for
	ruleUses   *prove.Uses     // once asked for
}

func newPass(f *syntax.File, budget *prove.Budget) *pass {
	p := &pass{
		file: f, dir: match.NewDirectory(f), groups: f.Groups(false), budget: budget, counts: map[string]int{},
		broken: map[int]bool{}, repeats: map[int]bool{}, outranked: map[int]bool{},
		values: map[string]bool{}, named: map[string]bool{}, advertised: map[string]bool{},
	}
	for n := 1; n <= f.Len(); n++ {
		switch kind, value := f.Read(n, false); {
		case kind.IsRule():
			p.values[value] = true
		case kind == syntax.Agent:
			p.named[strings.ToLower(value)] = true
		}
	}
	return p
}

// nameOn returns the crawler that a User-agent line addresses, or "".
func (p *pass) nameOn(n int) string {
	_, value := p.file.Read(n, false)
	names := match.Names(value, match.Auto)
	for _, name := range names {
		if c := crawler.Lookup(name); c != nil {
			return c.Token
		}
	}
	if len(names) == 0 {
		return ""
	}
	return names[0]
}

// vital returns the search crawlers that a site rarely means to shut out.
func vital() []*crawler.Crawler {
	return crawler.Where(func(c *crawler.Crawler) bool { return c.Vital })
}

// closingLine returns the line that closes the whole site to a matcher, or 0 if some of it is open.
func (p *pass) closingLine(m *match.Matcher) int {
	home := m.Decide("/")
	if home.Allowed {
		return 0
	}
	if _, answer := p.budget.Refute(m.RuleSet, prove.Claim{Pattern: "/"}); answer != prove.None {
		return 0
	}
	return home.Line
}

// onlyKind limits a line check to one kind of record.
func onlyKind(kind syntax.Kind, check func(*pass, syntax.Line)) func(*pass, syntax.Line) {
	return func(p *pass, l syntax.Line) {
		if l.Kind == kind {
			check(p, l)
		}
	}
}

// onlyRules limits a line check to rules that have a pattern.
func onlyRules(check func(*pass, syntax.Line)) func(*pass, syntax.Line) {
	return func(p *pass, l syntax.Line) {
		if l.Kind.IsRule() && l.Value != "" {
			check(p, l)
		}
	}
}

// withValues returns the line once for each value, with its comment on the first.
func withValues(l syntax.Line, values ...string) []string {
	lines := []string{l.WithValue(values[0])}
	bare := syntax.ParseLine(strings.TrimRight(l.Text[:len(l.Text)-len(l.Comment)], " \t"))
	for _, value := range values[1:] {
		lines = append(lines, bare.WithValue(value))
	}
	return lines
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isAlphanumeric(c byte) bool { return isLetter(c) || '0' <= c && c <= '9' }

// words splits text into runs of ASCII letters, in lower case.
func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r < 'a' || r > 'z' })
}
