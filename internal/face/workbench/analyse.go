package workbench

import (
	"cmp"
	"context"
	"strings"

	"github.com/robotsmith/robotsmith/internal/editing/form"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/job"
)

// subject is the file and the crawler that most calls are about.
type subject struct {
	Text, Agent, Dialect string
	Site                 string // the draft's, as siteHosts reads it
}

func (s subject) open() (*syntax.File, match.Dialect, error) {
	d, err := match.ParseDialect(cmp.Or(s.Dialect, "auto"))
	if err != nil {
		return nil, d, err
	}
	f, err := parse(s.Text)
	return f, d, err
}

func (s subject) agent() string { return cmp.Or(strings.TrimSpace(s.Agent), match.DefaultAgent) }

// request returns the file and the crawler as jobs take them.
func (s subject) request() (job.Robots, job.View, error) {
	f, d, err := s.open()
	return job.Robots{File: f, Hosts: siteHosts(s.Site)}, job.View{Agents: []string{s.agent()}, Dialect: d}, err
}

type analyseParams struct {
	subject
	Action *form.Action
	URL    string
}

// analysis is what the page shows at once, at every keystroke.
type analysis struct {
	Edit    *edited   `json:"edit"`    // if there was an action
	Problem string    `json:"problem"` // why the file is no robots.txt at all
	Form    form.View `json:"form"`
	Kinds   string    `json:"kinds"` // a letter of kindLetters for each line
	Verdict *verdict  `json:"verdict"`
}

// kindLetters has a letter for each syntax.Kind.
const kindLetters = " ?uadsrr"

func analyse(ctx context.Context, p analyseParams) (analysis, error) {
	var a analysis
	f, d, err := p.open()
	if err == nil && p.Action != nil {
		f, a.Edit, err = act(ctx, f, match.Resolve(p.agent(), d), *p.Action)
	}
	if err != nil {
		return a, err
	}
	kinds := make([]byte, f.Len())
	for i := range kinds {
		kind, _ := f.Read(i+1, syntax.Standard)
		kinds[i] = kindLetters[kind]
	}
	dir := match.NewDirectory(f)
	a.Problem, a.Form, a.Kinds = f.Format().Problem(), form.Show(dir, newBudget(ctx)), string(kinds)
	for _, g := range a.Form.Groups {
		for i := range g.Rules {
			g.Rules[i].Value = ToPage(g.Rules[i].Value)
		}
	}
	a.Verdict = p.verdict(ctx, dir, d)
	return a, nil
}

// testURL is the part of analyse that changes with the URL and the crawler alone.
func testURL(ctx context.Context, p analyseParams) (*verdict, error) {
	f, d, err := p.open()
	if err != nil {
		return nil, err
	}
	return p.verdict(ctx, match.NewDirectory(f), d), nil
}
