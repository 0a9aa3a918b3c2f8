package assist

import (
	"fmt"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/explain"
	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Describe says, as sentences, who the crawler of line n is, or what its rule covers.
func Describe(f *syntax.File, n int, budget *prove.Budget) []string {
	l := f.Line(n)
	_, isTemplate := lint.IsTemplate(f)
	switch {
	case l.Kind <= syntax.Unknown || f.Format() != syntax.Text:
		return nil
	case isTemplate && (l.Kind == syntax.Agent || l.Kind.IsRule()):
		return []string{"This is a template, so what the line does depends on the file that it renders."}
	case l.Kind == syntax.Agent:
		return describeAgent(match.NewDirectory(f), l, budget)
	case l.Kind.IsRule():
		return describeRule(match.NewDirectory(f), l, budget)
	}
	return []string{syntax.LookupDirective(l.Key).About + "."}
}

var accessWords = map[prove.Access]string{
	prove.Open:         "This file lets it fetch everything.",
	prove.PartlyClosed: "This file closes part of the site to it.",
	prove.Closed:       "This file closes the whole site to it.",
	prove.NotKnown:     "How much this file closes to it is undecided.",
}

func describeAgent(dir *match.Directory, l syntax.Line, budget *prove.Budget) (sentences []string) {
	name := match.Addressee(l.Value)
	if name == "" {
		return []string{"This names no crawler."}
	}
	m := dir.For(name)
	switch c := m.Agent.Crawler; {
	case name == match.Star:
		sentences = []string{"Any crawler without a group of its own."}
	case c == nil:
		sentences = []string{strings.TrimSpace(fmt.Sprintf("%s is not in the catalogue. %s", prose.Short(name), suggestion(name)))}
	default:
		sentences = []string{fmt.Sprintf("%s: %s.", c.Token, strings.Join(append([]string{c.Operator + ", " + purposeOf(c)}, c.Notes()...), "; "))}
	}
	sentences = append(sentences, accessWords[budget.Access(m.RuleSet)])
	if c := m.Agent.Crawler; c != nil && c.Docs != "" {
		sentences = append(sentences, c.Docs)
	}
	return sentences
}

func suggestion(name string) string {
	if near := crawler.Near(name); len(near) > 0 {
		return "Did you mean " + near[0].Token + "?"
	}
	return ""
}

func describeRule(dir *match.Directory, l syntax.Line, budget *prove.Budget) []string {
	agents := agentsAbove(dir.File, l.Number)
	switch {
	case len(agents) == 0:
		return []string{"This rule is in no crawler's group, so it does nothing."}
	case l.Value == "":
		return []string{"An empty rule covers no URL."}
	case match.Patterns(match.RFC9309, l.Value).Len() == 0:
		return []string{"This covers no URL, as every path starts with /."}
	}
	verb := "Closes"
	if l.Kind == syntax.Allow {
		verb = "Opens"
	}
	covers := fmt.Sprintf("%s every URL whose path %s, to %s.", verb, shapeOf(l.Value), prose.Agents(agents))
	return []string{covers, exception(dir, l, agents, budget)}
}

func agentsAbove(f *syntax.File, n int) (agents []string) {
	groups := f.Groups(syntax.Standard)
	if i := syntax.GroupOf(groups, n); i >= 0 {
		for _, line := range groups[i].Agents {
			if name := match.Addressee(f.Line(line).Value); name != "" {
				agents = append(agents, name)
			}
		}
	}
	return agents
}

// shapeOf words a pattern: "/a*.pdf$" starts with /a, and later ends with .pdf.
func shapeOf(pattern string) string {
	const mostParts = 4
	pattern, isAnchored := strings.CutSuffix(pattern, "$")
	parts := strings.Split(pattern, "*")
	if len(parts) > mostParts {
		return "matches this pattern, in which * stands for any text"
	}
	if isAnchored && len(parts) == 1 {
		return "is exactly " + prose.Short(pattern) + ", without anything after it"
	}
	words := "starts with " + prose.Short(max(parts[0], "/"))
	for i, part := range parts[1:] {
		switch {
		case part == "":
		case isAnchored && i == len(parts)-2:
			words += " and ends with " + prose.Short(part)
		default:
			words += " and then holds " + prose.Short(part)
		}
	}
	return words
}

// exception proves that the rule has its way for all of its crawlers, or gives a URL on which it does not.
func exception(dir *match.Directory, l syntax.Line, agents []string, budget *prove.Budget) string {
	asked := map[*match.RuleSet]bool{}
	for _, agent := range agents {
		m := dir.For(agent)
		if asked[m.RuleSet] {
			continue
		}
		asked[m.RuleSet] = true
		url, answer := budget.Refute(m.RuleSet, prove.Claim{Pattern: l.Value, Allowed: l.Kind == syntax.Allow})
		switch answer {
		case prove.Undecided:
			return "Whether another rule overrides it is undecided."
		case prove.Found:
			return fmt.Sprintf("But %s is %s for %s. %s", prose.Short(url), m.Decide(url), prose.Agents([]string{agent}), explain.Verdict(m, dir.File, url).Reason)
		}
	}
	return "No other rule overrides it."
}
