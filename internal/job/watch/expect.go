package watch

import (
	"context"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/editing/policy"
	"github.com/robotsmith/robotsmith/internal/engine/changelog"
	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
)

// Expectations are to hold on every site.
type Expectations struct {
	All   []policy.Expectation
	Lists map[ListPart][]policy.Listed
}

// ListPart names the URLs of one host in a list of allow-urls. Those without a host are for every site.
type ListPart struct{ List, Host string }

// Failure is an expectation that is not proved.
type Failure struct {
	Agent     string   `json:"agent"`
	Claim     string   `json:"claim"`
	URL       string   `json:"url,omitempty"` // which refutes it
	Undecided bool     `json:"undecided,omitempty"`
	FailsFor  []string `json:"fails_for,omitempty"`
}

// forWhom names the crawlers of a purpose that the failure is about.
func (f Failure) forWhom() string {
	const mostNamed = 3
	if !crawler.IsPurpose(f.Agent) {
		return ""
	}
	return " for " + prose.List(f.FailsFor, mostNamed)
}

// checkExpectations makes news of a failure that the last look did not have. Without a directory, nothing is proved.
func (l *look) checkExpectations(dir *match.Directory) {
	if len(l.Expect.All) == 0 {
		return
	}
	known := strings.Split(l.site.Failing, "\n")
	var claims []string
	for _, p := range l.prove(dir) {
		f := Failure{p.Expectation.Agent, p.Expectation.Words(), p.URL, p.Answer == prove.Undecided, p.FailsFor}
		l.Failures, claims = append(l.Failures, f), append(claims, f.Claim)
		l.News = l.News || !slices.Contains(known, f.Claim)
	}
	l.site.Failing = strings.Join(claims, "\n")
	if len(claims) == 0 {
		return
	}
	if dir == nil {
		l.say("No expectation can be proved.")
		return
	}
	l.say("Expectations that do not hold: %d of %d.", len(claims), len(l.Expect.All))
	shown := changelog.HowMany(len(claims), mostDetails, false)
	for _, f := range l.Failures[:shown] {
		if f.Undecided {
			l.detail("Undecided: %s", f.Claim)
		} else {
			l.detail("Fails: %s, as %s shows%s", f.Claim, prose.Short(f.URL), f.forWhom())
		}
	}
	l.countRest(len(claims)-shown, "expectation")
}

// prove returns the proofs that fail or are undecided.
func (l *look) prove(dir *match.Directory) (open []policy.Proof) {
	if dir == nil {
		for _, e := range l.Expect.All {
			open = append(open, policy.Proof{Expectation: e, Answer: prove.Undecided})
		}
		return open
	}
	host, _, _ := weburl.Split(l.Site)
	for _, p := range policy.Verify(context.Background(), l.Expect.All, dir, match.Auto, prove.DefaultSteps) {
		if list := p.Expectation.List; list != "" {
			err := p.CheckList(func(visit func(policy.Listed)) error {
				for _, u := range slices.Concat(l.Expect.Lists[ListPart{list, ""}], l.Expect.Lists[ListPart{list, weburl.CanonicalHost(host)}]) {
					visit(u)
				}
				return nil
			})
			if err != nil {
				continue // the list has no URL of this site
			}
		}
		if p.Answer != prove.None {
			open = append(open, p)
		}
	}
	return open
}
