package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// pass is one check at work. It has a budget and findings of its own, so no check can starve or disturb another.
type pass struct {
	*facts
	check  *Check
	budget *prove.Budget
	paid   map[*match.RuleSet]bool // out of the budget

	findings []Finding
	lines    map[int]bool // that a file check reports, even if the finding is ignored or cut
	cut      int          // findings past the cap
	unsure   bool         // some fact that the check asked for is undecided
}

func (k *facts) newPass(check *Check) *pass {
	return &pass{facts: k, check: check, budget: k.newBudget(checkShare), paid: map[*match.RuleSet]bool{}}
}

func (p *pass) isUndecided() bool { return p.unsure || p.budget.GaveUp() }

// report adds a finding that marks the line's value, or else its record. The result is for adding to at once.
func (p *pass) report(l syntax.Line, format string, args ...any) *Finding {
	if p.check.file != nil {
		p.lines[l.Number] = true
		if p.ignores(p.check.Name, l.Number) {
			return &Finding{}
		}
		if len(p.findings) >= p.mostFindings {
			p.cut++
			return &Finding{}
		}
	}
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = prose.Short(text)
		}
	}
	f := Finding{Check: p.check.Name, Severity: p.check.Severity, Line: l.Number, Message: fmt.Sprintf(format, args...)}
	if l.Value == "" {
		f.span(l.KeyAt, len(l.Record()))
	} else {
		f.span(l.ValueAt, len(l.Value))
	}
	p.findings = append(p.findings, f)
	return &p.findings[len(p.findings)-1]
}

// hasRule reports whether some rule has this pattern.
func (p *pass) hasRule(pattern string) bool { return p.values[pattern] }

// closingLine returns the line that closes the whole site to a matcher, or 0 if some of it is open.
func (p *pass) closingLine(m *match.Matcher) int {
	home := m.Decide("/")
	if home.Allowed {
		return 0
	}
	switch p.closure(m.RuleSet).AnyOpen() {
	case prove.None:
		return home.Line
	case prove.Undecided:
		p.unsure = true
	}
	return 0
}

// matcherInBudget returns a crawler's standard matcher, unless the budget no longer pays for merging its groups.
// N crawlers that each add a rule to N common ones have N² rules between them.
func (p *pass) matcherInBudget(name string) (*match.Matcher, bool) {
	if len(p.groupsNaming(name)) < 2 || name == match.Star {
		return p.standard(name), true
	}
	if p.budget.Spent() {
		return nil, false
	}
	m := p.standard(name)
	if !p.paid[m.RuleSet] {
		p.paid[m.RuleSet] = true
		p.budget.Compile(m.RuleSet)
	}
	return m, true
}

// scanSteps is about what looking at one rule costs.
const scanSteps = 3

// uses asks about the rules' uses at the cost of this check.
func (p *pass) uses() *prove.Uses { return p.ruleUses().Within(p.budget) }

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
