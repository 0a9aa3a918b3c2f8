package workbench

import (
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/explain"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/signal"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
	"github.com/robotsmith/robotsmith/internal/input/urllist"
)

type verdict struct {
	Error       string   `json:"error"` // why the URL could not be tested
	Agent       string   `json:"agent"`
	Allowed     bool     `json:"allowed"`
	Line        int      `json:"line"`
	Reason      string   `json:"reason"`
	GroupReason string   `json:"groupReason"`
	Signals     string   `json:"signals"` // those that hold here, in words
	Lost        []int    `json:"lost"`
	Warnings    []string `json:"warnings"`
	Caveats     caveats  `json:"caveats"`
}

// verdict tests the URL, if there is one.
func (p analyseParams) verdict(dir *match.Directory, d match.Dialect) *verdict {
	if strings.TrimSpace(p.URL) == "" {
		return nil
	}
	return explainURL(dir, p.agent(), d, p.URL)
}

func explainURL(dir *match.Directory, name string, d match.Dialect, url string) *verdict {
	const mostLost = 10
	u, err := weburl.Parse(fromPage(url))
	if err != nil {
		return &verdict{Error: err.Error()}
	}
	agent := match.Resolve(name, d)
	f, m := dir.File, dir.Matcher(agent)
	e := explain.Verdict(m, f, u.Path)
	var cautions urllist.Cautions
	cautions.Add(u)
	warnings := append([]string{}, cautions.Warnings()...)
	if disagreement := explain.Disagreement(m, dir.Matcher(m.Agent.InOtherDialect()), u.Path); disagreement != "" {
		warnings = append(warnings, disagreement)
	}
	return &verdict{
		Agent: m.Agent.Token, Allowed: e.Allowed, Line: e.Line, Reason: e.Reason, GroupReason: e.GroupReason,
		Signals: signal.Describe(signal.Read(f).At(m, u.Path)),
		Lost:    append([]int{}, e.Lost[:min(len(e.Lost), mostLost)]...), Warnings: warnings, Caveats: caveatsOf(f, m, name),
	}
}
