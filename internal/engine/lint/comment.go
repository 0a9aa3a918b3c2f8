package lint

import (
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// commentChecks find a # that was not meant to start a comment.
var commentChecks = []Check{
	{Name: "comment-cuts-rule", Severity: Error, Summary: "A # inside a path, which leaves a shorter rule", line: onlyRules(commentCutsRule)},
}

// cutOff returns the part of a path that its # turns into a comment, or "" if the comment is a real one.
// A real comment stands apart from the path, or is made of words.
func cutOff(l syntax.Line) string {
	if !l.CommentTouchesValue() {
		return ""
	}
	words := strings.Fields(l.Comment)
	if len(words) == 1 || words[1][0] == '#' || strings.ContainsAny(words[0], "/!=*") {
		return words[0]
	}
	return ""
}

func commentCutsRule(p *pass, l syntax.Line) {
	rest := cutOff(l)
	if rest == "" {
		return
	}
	rule := compose.Rule{Allow: l.Kind == syntax.Allow, Pattern: l.Value}
	escaped := l.Value + compose.Escape(rest)
	effect, advice := phrase(""), phrase("If the shorter rule is what you mean, remove the rest; if not, remove the line.")
	if rule.ClosesSite() {
		effect, advice = ", which closes the whole site", "Remove the line, or write the # as %23."
	}
	finding := p.report(l, "A # starts a comment, so crawlers read only %s%s. They never ask for the part of an address after a #, so no rule can match it. %s",
		rule.String(), effect, advice).span(l.ValueAt+len(l.Value), len(rest))
	// Any other rule may be all that keeps its page closed.
	if rule.ClosesSite() {
		finding.rewrite(l.Text[:l.ValueAt] + escaped + l.Comment[len(rest):])
	}
}
