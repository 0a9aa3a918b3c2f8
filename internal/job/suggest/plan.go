package suggest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/editing/policy"
	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/gate"
	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/input/inventory"
)

// evidence is all that is known of a site.
type evidence struct {
	File        *syntax.File // to change, or nil for a new one
	Agents      []string     // the crawlers concerned, or none for all
	Keep, Block []string
	Assets      []string        // what anyone asked for, and pages need
	Logs        *inventory.Site // or nil
	Most        int             // proposals from the logs
}

// Plan is the proposals for a request, and what they make of its file.
type Plan struct {
	Proposals []Proposal
	Applied
	Both   []string // the URLs of both lists, which are kept
	Misses []Miss
}

// ClosesKept reports whether the plan would close a kept URL that is open now.
func (p *Plan) ClosesKept() bool {
	return slices.ContainsFunc(p.Misses, func(m Miss) bool { return m.IsNew })
}

// makePlan works out a plan, and checks it with the matcher.
func makePlan(ctx context.Context, r evidence) (*Plan, error) {
	both, block := InBoth(r.Keep, r.Block)
	r.Block = block
	p, err := r.plan(ctx, Separate)
	isAllow := func(rule compose.Rule) bool { return rule.Allow }
	if err == nil && (len(p.Objections) > 0 || p.ClosesKept()) && slices.ContainsFunc(Rules(p.Proposals), isAllow) {
		// An exception to one of our rules would be one to the user's too.
		p, err = r.plan(ctx, separateWithoutExceptions)
	}
	if err != nil {
		return nil, err
	}
	p.Both = both
	return p, nil
}

func (r evidence) plan(ctx context.Context, separate func(context.Context, []string, []string) ([]Proposal, error)) (*Plan, error) {
	before := r.File
	if before == nil {
		before = syntax.Parse("")
	}
	keep := slices.Concat(r.Keep, r.vital(before))
	proposals, err := separate(ctx, keep, stillOpen(before, r.Agents, r.Block))
	if err != nil {
		return nil, err
	}
	var waste []Proposal
	if r.Logs != nil {
		if waste, err = Waste(ctx, r.Logs, keep, r.Most, r.savable(before, proposals)); err != nil {
			return nil, err
		}
	}
	for {
		p := &Plan{}
		if p.Applied, err = r.write(ctx, slices.Concat(proposals, waste)); err != nil {
			return nil, err
		}
		saving := r.countSavings(before, p.File, proposals, waste)
		if len(saving) == len(waste) {
			p.Proposals, p.Misses = append(proposals, saving...), Check(before, p.File, r.Agents, r.Keep, r.Block)
			return p, nil
		}
		waste = saving // the file's own rules defeat the others, so it is written again without them
	}
}

func (r evidence) write(ctx context.Context, proposals []Proposal) (Applied, error) {
	if r.File == nil {
		f, err := newFile(proposals, r.Agents)
		return Applied{File: f}, err
	}
	return Apply(r.File, proposals, r.Agents, prove.NewBudget(prove.DefaultSteps).Until(ctx))
}

// stillOpen returns the URLs that one of the crawlers may fetch.
func stillOpen(f *syntax.File, agents, urls []string) []string {
	all := ruleSetsOf(f, f, agents)
	return slices.DeleteFunc(slices.Clone(urls), func(url string) bool {
		return !slices.ContainsFunc(all, func(r ruleSets) bool { return r.before.Allowed(url) })
	})
}

// vital returns what no rule may close in passing: a file's sitemaps and the vital URLs
// of the logs, but for those that the user asks to close.
func (r evidence) vital(f *syntax.File) (urls []string) {
	for n := 1; n <= f.Len(); n++ {
		if kind, value := f.Read(n, syntax.Standard); kind == syntax.Sitemap {
			urls = append(urls, value)
		}
	}
	urls = append(urls, r.Assets...)
	if len(urls) > 0 {
		_, urls = InBoth(r.Block, urls)
	}
	return urls
}

func newFile(proposals []Proposal, agents []string) (*syntax.File, error) {
	var tokens []string
	for _, name := range agents {
		token, err := compose.Agent(match.Resolve(name, match.Auto).Token)
		if err != nil {
			return nil, err
		}
		tokens = append(tokens, token)
	}
	f := File(proposals, compose.Unique(tokens)...)
	return f, fits(len(f.String()))
}

func fits(size int) error {
	if size > syntax.GoogleMaxSize {
		return fmt.Errorf("the rules would make a file of %d KiB, and Google reads 500: these URLs have too little in common for robots.txt, so use noindex on them", size>>10)
	}
	return nil
}

func editable(f *syntax.File) error {
	if problem := f.Format().Problem(); problem != "" {
		return errors.New("the file cannot be changed. " + problem)
	}
	if line, ok := lint.IsTemplate(f); ok {
		return fmt.Errorf("line %d makes the file a template, whose lines may mean anything until it is rendered: give the file that is served", line)
	}
	return nil
}

// Applied is a file with some proposals in it.
type Applied struct {
	File  *syntax.File
	Notes []string // the lines in the way, and what else the user should know
	// Objections say what the change would do beyond closing the proposals to the crawlers
	// concerned. A file that has any must not be written.
	Objections []string
}

// Apply writes proposals into a file, for some crawlers or else for all, under the laws of package edit.
func Apply(f *syntax.File, proposals []Proposal, agents []string, budget *prove.Budget) (Applied, error) {
	if len(proposals) == 0 {
		return Applied{File: f}, nil
	}
	if err := fits(len(File(proposals).String())); err != nil {
		return Applied{}, err
	}
	closings := make([]edit.Closing, len(proposals))
	for i, p := range proposals {
		closings[i] = edit.Closing{Rules: p.Rules, Kind: p.Kind, Value: p.Value}
	}
	e := edit.New(f, policy.Presets(), budget)
	if err := e.Close(agents, closings); err != nil {
		return Applied{}, err
	}
	a := Applied{File: e.File()}
	if e.Note != "" {
		a.Notes = append(a.Notes, e.Note)
	}
	a.Notes = append(a.Notes, e.InTheWay(agents, closings)...)
	var tokens []string
	for _, name := range agents {
		tokens = append(tokens, match.New(f, match.Resolve(name, match.Auto)).Agent.Token)
	}
	a.judge(f, Rules(proposals), e.WithFollowers(tokens), agents, budget)
	return a, fits(len(a.File.String()))
}

// judge holds the change to its claim: that it closes what the rules name, and only to the
// crawlers that follow the reached groups. It also names those of them that were not asked for.
func (a *Applied) judge(before *syntax.File, rules []compose.Rule, reached, asked []string, budget *prove.Budget) {
	var claims []gate.Claim
	for _, r := range rules {
		if !r.Allow {
			claims = append(claims, gate.Claim{Crawlers: reached, Pattern: r.Pattern})
		}
	}
	j := gate.Check(budget, before, a.File, claims...)
	opens := slices.ContainsFunc(j.Effects, func(e prove.Effect) bool { return e.Gains })
	if len(asked) == 0 && len(claims) == len(rules) && !opens {
		// Disallow lines for every crawler have no one else to reach, so a proof that gives up need not stop them.
		a.Notes = append(a.Notes, j.Objections...)
		return
	}
	a.Objections = j.Objections
	var others []string
	for _, effect := range j.Effects {
		others = append(others, effect.Agents...)
	}
	others = slices.DeleteFunc(compose.Unique(others), func(name string) bool {
		return len(asked) == 0 || slices.ContainsFunc(asked, func(agent string) bool {
			return agent == match.Star || strings.EqualFold(match.Resolve(agent, match.Auto).Token, name)
		})
	})
	if len(others) > 0 {
		a.Notes = append(a.Notes, fmt.Sprintf("The change also reaches %s.", prose.List(others, 3)))
	}
}
