// Package explain puts the facts of the match package into words: why a rule
// decides, why a group applies, and why a crawler's name may be a slip.
package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Explanation is a verdict with its reasons.
type Explanation struct {
	match.Verdict
	Reason      string // one sentence on why that rule, or none, decides
	GroupReason string // one sentence on why these groups apply
	Lost        []int  // the other lines that match, the strongest first
}

// Verdict decides a URL and says why. f must be the matcher's file.
func Verdict(m *match.Matcher, f *syntax.File, url string) Explanation {
	c := m.Contest(url)
	e := Explanation{Verdict: match.Verdict{Allowed: c.Winner.Allows(), Line: c.Winner.Line}, Reason: reason(c, f, m.Dialect), GroupReason: Group(m)}
	for _, r := range c.Losers {
		e.Lost = append(e.Lost, r.Line)
	}
	return e
}

// reason says in one sentence why the winner, or no rule, decides.
func reason(c match.Contest, f *syntax.File, d match.Dialect) string {
	switch c.Cause {
	case match.AlwaysAllowed:
		return "Crawlers may always fetch /robots.txt itself."
	case match.NoGroup:
		return "No group applies, so everything is allowed."
	case match.NoMatch:
		return "No rule matches, so it is allowed."
	}
	rule := prose.Short(f.Line(c.Winner.Line).Record())
	if d == match.Google {
		rule += googleReading(f, c.Winner)
	}
	winner := fmt.Sprintf("Line %d (%s)", c.Winner.Line, rule)
	switch c.Cause {
	case match.TieWithRival:
		return fmt.Sprintf("%s is as long as the rule on line %d, and Allow wins a tie.", winner, c.Rival.Line)
	case match.LongerThanRival:
		return fmt.Sprintf("%s wins because it is longer than the rule on line %d.", winner, c.Rival.Line)
	case match.LongestMatch:
		return winner + " is the longest rule that matches."
	}
	return winner + " is the only rule that matches."
}

// googleReading returns a clause for a rule that Google reads otherwise than it
// is written, which would seem not to match the URL. For any other it returns "".
func googleReading(f *syntax.File, r match.Rule) string {
	_, written := f.Read(r.Line, syntax.Standard)
	_, read := f.Read(r.Line, syntax.Google)
	switch folder := match.IndexFolder(read); {
	case folder != "" && strings.HasSuffix(r.Pattern, "/"):
		return fmt.Sprintf(", which Google takes to allow %s too", prose.Short(folder))
	case read != written:
		return fmt.Sprintf(", which Google cuts short to %s", prose.Short(read))
	}
	return ""
}

// Group says in one sentence which groups the crawler follows, and why.
func Group(m *match.Matcher) string {
	name, c := m.Agent.Token, m.Agent.Crawler
	groups, where := slices.Collect(m.Choice().Spans()), ""
	if len(groups) > 0 {
		where = fmt.Sprintf("on line %d", groups[0].Named)
	}
	if more := len(groups) - 1; more > 0 {
		where += fmt.Sprintf(", merged with %d more of that name", more)
	}
	var reason string
	switch {
	case m.Group == "" && c != nil && c.IgnoresStar:
		reason = fmt.Sprintf("No group names %s, and it ignores the * group", name)
	case m.Group == "" && name == match.Star:
		reason = "There is no * group"
	case m.Group == "":
		reason = fmt.Sprintf("No group names %s, and there is no * group", name)
	case name == match.Star:
		reason = "Crawlers without a group of their own follow the * group " + where
	case m.Group == name:
		reason = fmt.Sprintf("%s follows its own group %s", name, where)
	default:
		reason = fmt.Sprintf("No group names %s, so it follows the %s group %s", name, m.Group, where)
	}
	switch {
	case c != nil && c.ControlOnly:
		reason += "; this token fetches nothing, and only governs how content is used"
	case c != nil && c.Obeys == "no":
		reason += "; this crawler is known not to obey robots.txt"
	}
	return reason + "."
}

// Disagreement returns a sentence if other, the same crawler's matcher in the
// other dialect, reaches the opposite verdict for the URL, and otherwise "".
func Disagreement(m, other *match.Matcher, url string) string {
	v := other.Decide(url)
	if v.Allowed == m.Allowed(url) {
		return ""
	}
	who := "a crawler that follows RFC 9309 strictly"
	if other.Dialect == match.Google {
		who = "Google's parser"
	}
	sentence := fmt.Sprintf("The dialects disagree: for %s (%s) this is %s", who, other.Dialect, v)
	if v.Line > 0 {
		sentence += fmt.Sprintf(" by line %d", v.Line)
	}
	return sentence + "."
}
