package match

import (
	"iter"
	"strings"
)

// Rule is a compiled rule as proofs see it. The zero Rule is no rule at all.
type Rule struct {
	Pattern  string // in the dialect's spelling, without a final * or $
	Anchored bool
	Rank     int // of two rules that match, the higher rank wins; odd for Allow
	Line     int // 0 if it stands for a status, and is in no file
}

// Allows reports whether the rule is an Allow, or the absence of any rule.
func (r Rule) Allows() bool { return r.Rank == 0 || r.Rank&1 == 1 }

// Verdict returns the verdict on a URL that the rule decides.
func (r Rule) Verdict() Verdict { return Verdict{r.Allows(), r.Line} }

// Length returns the length by which the rule competes.
func (r Rule) Length() int { return r.Rank >> 1 }

// Head returns the literal text before the first *.
func (r Rule) Head() string {
	head, _, _ := strings.Cut(r.Pattern, "*")
	return head
}

// Glob returns the pattern as one that must match a whole path.
func (r Rule) Glob() string {
	if r.Anchored {
		return r.Pattern
	}
	return r.Pattern + "*"
}

// Matches reports whether the rule matches a path that Path has returned.
func (r Rule) Matches(path string) bool {
	head := r.Head()
	return strings.HasPrefix(path, head) && matchesTail(r.Pattern[len(head):], r.Anchored, path[len(head):])
}

func (s *RuleSet) rule(id uint32) Rule {
	r := &s.rules[id]
	return Rule{s.text[r.start : int(r.headEnd)+len(s.tail(id))], r.anchored(), int(r.rank), r.line()}
}

// Len returns the number of compiled rules.
func (s *RuleSet) Len() int { return len(s.rules) }

// Size returns about how many bytes of memory the set keeps at most, once it has built its index.
func (s *RuleSet) Size() int {
	const perRule = 80
	return len(s.text) + len(s.rules)*perRule
}

// Rules yields the rules in file order.
func (s *RuleSet) Rules() iter.Seq[Rule] {
	return func(yield func(Rule) bool) {
		for id := 0; id < len(s.rules) && yield(s.rule(uint32(id))); id++ {
		}
	}
}

// Compatible yields the rules whose head starts with this head or is the start of
// it. No other rule can match a path that starts with head.
func (s *RuleSet) Compatible(head string) iter.Seq[Rule] {
	return func(yield func(Rule) bool) {
		s.buildIndex().compatible(s, head, func(id uint32) bool { return yield(s.rule(id)) })
	}
}

// Winner returns the deciding rule for a path that is from Path, as if the
// lines in without were not there.
func (s *RuleSet) Winner(path string, without map[int]bool) Rule {
	best := s.best(&lookup{path: path, chars: charsOf(path), without: without})
	if best == 0 {
		return Rule{}
	}
	return s.rule(best.id())
}

// HasAllow reports whether any rule is an Allow.
func (s *RuleSet) HasAllow() bool { return s.buildIndex().hasAllow }

// Cost estimates how many wildcard rules one lookup may have to try.
func (s *RuleSet) Cost() int { return s.buildIndex().cost }
