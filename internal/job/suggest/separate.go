package suggest

import (
	"context"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/match"
)

// Separate finds few rules that close the URLs of block and leave those of keep open.
// A URL of both lists is kept. Check names any that no rule can get right.
func Separate(ctx context.Context, keep, block []string) ([]Proposal, error) {
	return separate(ctx, keep, block, (*table).widen)
}

// separateWithoutExceptions is Separate with Disallow rules alone.
func separateWithoutExceptions(ctx context.Context, keep, block []string) ([]Proposal, error) {
	return separate(ctx, keep, block, func(*table, context.Context) {})
}

func separate(ctx context.Context, keep, block []string, improve func(*table, context.Context)) ([]Proposal, error) {
	entries := keptEntries(keep, len(block))
	for _, url := range block {
		if path := pathOf(url); path != "/robots.txt" { // which no rule closes
			entries = append(entries, entry{path: path, unwanted: true})
		}
	}
	t, err := newTable(ctx, entries)
	if err != nil {
		return nil, err
	}
	taken := t.cover(ctx)
	for i := range int32(len(t.entries)) {
		if t.isWrong(i) {
			t.assign(disallows, t.page(i))
		}
	}
	t.prune(taken)
	improve(t, ctx)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return respell(t.proposals(), keep, block), nil
}

func pathOf(url string) string { return match.Path(url, match.RFC9309) }

func keptEntries(keep []string, more int) []entry {
	entries := make([]entry, 0, len(keep)+more)
	for _, url := range keep {
		entries = append(entries, entry{path: pathOf(url)})
	}
	return entries
}

// proposals gives each Disallow with its exceptions. The two halves of a parameter or a file type are one.
func (t *table) proposals() (proposals []Proposal) {
	counted := make([]bool, len(t.entries))
	done := map[int32]bool{}
	for _, id := range t.withRole(disallows) {
		if done[id] {
			continue
		}
		p, parts := t.proposalFor(id)
		for _, part := range parts {
			done[part] = true
			for _, i := range t.candidates[part].entries {
				if e := &t.entries[i]; !e.unwanted {
					p.Rules = t.withExceptions(p.Rules, e)
				} else if !counted[i] {
					counted[i] = true
					p.count(e.path)
				}
			}
		}
		proposals = append(proposals, p)
	}
	return proposals
}

func (p *Proposal) count(path string) {
	p.URLs++
	if p.Example == "" {
		p.Example = path
	}
}

func (t *table) withExceptions(rules []compose.Rule, e *entry) []compose.Rule {
	for _, id := range e.candidates {
		if c := &t.candidates[id]; c.role == allows {
			if r := (compose.Rule{Allow: true, Pattern: c.pattern()}); !slices.Contains(rules, r) {
				rules = append(rules, r)
			}
		}
	}
	return rules
}

// proposalFor returns a rule's proposal, and the candidates that it stands for. One with exceptions
// is no intention, since an intention holds inside opened folders too.
func (t *table) proposalFor(id int32) (Proposal, []int32) {
	c := &t.candidates[id]
	alone := Proposal{Rules: []compose.Rule{{Pattern: c.pattern()}}}
	kind, value, shapes := c.asIntention()
	var parts []int32
	var rules []compose.Rule
	for _, s := range shapes {
		part, known := t.ids[s]
		if !known || t.candidates[part].role != disallows || t.candidates[part].kept > 0 {
			return alone, []int32{id}
		}
		parts = append(parts, part)
		rules = append(rules, compose.Rule{Pattern: s.pattern()})
	}
	if p, ok := intention(kind, value, rules); ok {
		return p, parts
	}
	return alone, []int32{id}
}

// asIntention returns the intention that a pattern is part of, if any, with all its patterns.
func (s shape) asIntention() (kind, value string, parts []shape) {
	switch {
	case s.tail == "" && s.isPage():
		return compose.Page, strings.TrimSuffix(s.head, "$"), []shape{s}
	case s.tail == "" && strings.HasSuffix(s.head, "/"):
		return compose.Folder, s.head, []shape{s}
	case s.head != "/" || len(s.tail) < 3:
		return "", "", nil
	}
	name := s.tail[1 : len(s.tail)-1]
	switch s.tail[0] {
	case '/':
		return compose.Folder, s.pattern(), []shape{s}
	case ';':
		return compose.Param, ";" + name, []shape{s}
	case '.':
		return compose.FileType, name, []shape{{"/", "." + name + "$"}, {"/", "." + name + "?"}}
	}
	return compose.Param, name, []shape{{"/", "?" + name + "="}, {"/", "&" + name + "="}}
}

// respell adds a page for each URL that only Google's dialect gets wrong: to it, "/%7Ea" is not "/~a".
func respell(proposals []Proposal, keep, block []string) []Proposal {
	differs := func(url string) bool { return match.Path(url, match.Google) != pathOf(url) }
	if !slices.ContainsFunc(block, differs) && !slices.ContainsFunc(keep, differs) {
		return proposals
	}
	f := File(proposals)
	standard := match.New(f, match.Resolve(match.Star, match.RFC9309))
	google := match.New(f, match.Resolve(match.Star, match.Google))
	seen := map[string]bool{}
	for _, url := range block {
		pattern := exactly(match.Path(url, match.Google))
		if google.Allowed(url) && !standard.Allowed(url) && !seen[pattern] && match.Patterns(match.Google, pattern).Decide(url).Line > 0 {
			seen[pattern] = true
			proposals = append(proposals, Proposal{Rules: []compose.Rule{{Pattern: pattern}}, URLs: 1, Example: url})
		}
	}
	for _, url := range keep {
		if v := google.Decide(url); !v.Allowed {
			closing := compose.RulesOn(f, []int{v.Line})[0]
			p := &proposals[slices.IndexFunc(proposals, func(p Proposal) bool { return slices.Contains(p.Rules, closing) })]
			p.Kind, p.Value = "", ""
			p.Rules = compose.Unique(append(p.Rules, compose.Rule{Allow: true, Pattern: exactly(match.Path(url, match.Google))}))
		}
	}
	return proposals
}
