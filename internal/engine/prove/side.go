package prove

import (
	"strings"
	"unicode/utf8"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// side is one of the two rule sets that are compared.
type side struct {
	file      *syntax.File
	rules     *match.RuleSet
	byVerdict map[bool]*match.RuleSet
	queries   map[int][]match.Rule // by line, the spellings of rules with a query
}

func newSide(s *selection, rules *match.RuleSet) *side {
	return &side{file: s.dir.File, rules: rules, byVerdict: map[bool]*match.RuleSet{}}
}

// withVerdict returns the Allow rules, or else the Disallow rules, as a set of their own.
// In the whole set, a search for the few Allows would wade through thousands of Disallows.
func (s *side) withVerdict(allows bool) *match.RuleSet {
	if !allows && !s.rules.HasAllow() {
		return s.rules
	}
	if s.byVerdict[allows] == nil {
		var rules []match.Rule
		for r := range s.rules.Rules() {
			if r.Allows() == allows {
				rules = append(rules, r)
			}
		}
		s.byVerdict[allows] = match.Gather(s.rules.Dialect, rules)
	}
	return s.byVerdict[allows]
}

// spellings returns all the compiled rules that the rule's written pattern stands for.
func (s *side) spellings(r match.Rule) []match.Rule {
	if s.rules.Dialect == match.Google || !strings.Contains(r.Pattern, "?") {
		return []match.Rule{r}
	}
	if s.queries == nil {
		s.queries = map[int][]match.Rule{}
		for other := range s.rules.Rules() {
			if strings.Contains(other.Pattern, "?") {
				s.queries[other.Line] = append(s.queries[other.Line], other)
			}
		}
	}
	return s.queries[r.Line]
}

// written returns the rule's pattern as the file has it, except where that would not
// match what the rule does.
func (s *side) written(r match.Rule) string {
	if r.Line == 0 {
		return r.Pattern // it stands for a status
	}
	_, pattern := s.file.Read(r.Line, s.rules.Dialect.Parser())
	if r.Anchored && strings.HasSuffix(r.Pattern, "/") && !strings.HasSuffix(pattern, "/$") {
		return r.Pattern + "$" // the folder that Google allows with its index.html
	}
	if !utf8.ValidString(pattern) {
		return match.EscapeNonASCII(pattern) // JSON cannot hold the bytes
	}
	return pattern
}
