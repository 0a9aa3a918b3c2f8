package compose

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/syntax"
)

// Rule is an Allow or Disallow line that is yet to be written.
type Rule struct {
	Allow   bool
	Pattern string
}

// String returns the rule's line.
func (r Rule) String() string {
	if r.Allow {
		return syntax.Record("Allow", r.Pattern)
	}
	return syntax.Record("Disallow", r.Pattern)
}

// Lines returns the rules' lines.
func Lines(rules []Rule) []string {
	lines := make([]string, len(rules))
	for i, r := range rules {
		lines[i] = r.String()
	}
	return lines
}

// RulesOn returns the non-empty rules on some lines of a file.
func RulesOn(f *syntax.File, lines []int) []Rule {
	var rules []Rule
	for _, n := range lines {
		if kind, value := f.Read(n, false); kind.IsRule() && value != "" {
			rules = append(rules, Rule{kind == syntax.Allow, value})
		}
	}
	return rules
}

// SharedRules returns the rules of a file's * groups.
func SharedRules(f *syntax.File, groups []syntax.Group) []Rule {
	var rules []Rule
	for _, g := range groups {
		if IsShared(f, g) {
			rules = append(rules, RulesOn(f, g.Rules)...)
		}
	}
	return rules
}

// IsShared reports whether a group is for *.
func IsShared(f *syntax.File, g syntax.Group) bool {
	return slices.ContainsFunc(g.Agents, func(n int) bool { return syntax.Token(f.Line(n).Value) == "*" })
}

// ClosesSite reports whether the rule is a Disallow that matches every URL.
func (r Rule) ClosesSite() bool {
	rest := strings.TrimRight(r.Pattern, "*")
	return !r.Allow && r.Pattern != "" && (rest == "" || rest == "/")
}

// BlockOutright reports whether the rules hold a Disallow for the whole site.
func BlockOutright(rules []Rule) bool { return slices.ContainsFunc(rules, Rule.ClosesSite) }

// Inherit returns the shared rules that a named group must repeat, as a crawler
// with its own group ignores the * group. The group's own word on a pattern stands.
// A group that is blocked outright gets no Allow, and a Disallow only if it has
// an Allow of its own that would open what is closed to everyone else.
func Inherit(shared, own []Rule) []Rule {
	blocked := BlockOutright(own)
	if blocked && !slices.ContainsFunc(own, func(r Rule) bool { return r.Allow }) {
		return nil
	}
	decided := map[string]bool{"": true}
	for _, r := range own {
		decided[r.Pattern] = true
	}
	return Unique(slices.DeleteFunc(slices.Clone(shared), func(r Rule) bool { return decided[r.Pattern] || blocked && r.Allow }))
}

// Unique drops the repeats from a list, in place.
func Unique[T comparable](items []T) []T {
	seen := make(map[T]bool, len(items))
	return slices.DeleteFunc(items, func(item T) bool {
		repeat := seen[item]
		seen[item] = true
		return repeat
	})
}
