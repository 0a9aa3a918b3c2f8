package audit

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/live/download"
	"github.com/robotsmith/robotsmith/internal/live/webpage"
)

// answer is how a probe's outcome differs from the audit's own. The zero value is no difference.
type answer struct {
	refusal   string // what came in its place, as a noun
	otherFile string // how the robots.txt that came differs in meaning, as a sentence
	doubt     string // why the outcome says nothing of the name, as a clause
	meaning   string // of a refusal of robots.txt, as a clause

	isOtherPage bool // a full page came, but not the one that the audit read
}

func (a answer) differs() bool { return a.refusal != "" || a.otherFile != "" }

func (a answer) isServed() bool { return !a.differs() && a.doubt == "" }

// restTurns is how many requests the audit leaves out before it asks again, so that a rate limit can lapse.
const restTurns = 10

// checkProbes asks the site under the crawlers' names, or says why it did not.
func (a *auditor) checkProbes(ctx context.Context) {
	switch {
	case !a.Probe:
		a.cover("Did not ask as %s or any other crawler, so a server that refuses one would not be noticed. On your own site, --probe does.", prose.Short(match.Resolve(a.Agent, match.Auto).Token))
	case a.response == nil || a.response.Outcome(match.Google) == download.Unreachable:
		a.reportGap(incompleteCheck, a.Site, "The site was not asked as any crawler, as the audit could not get robots.txt under its own name to compare with.")
	default:
		probes := a.planProbes()
		a.askAll(ctx, probes)
		a.reportProbes(ctx, probes)
	}
}

func (a *auditor) askAll(ctx context.Context, probes []*probe) {
	var suspects []*probe
	for _, p := range probes {
		p.answer = a.ask(ctx, p, p.Token, p.header)
		p.isSettled = p.isServed()
		if p.differs() {
			suspects = append(suspects, p)
		}
	}
	if len(suspects) == 0 {
		return
	}
	doubt := a.confirm(ctx, suspects)
	for _, p := range suspects {
		if !p.isSettled && p.doubt == "" {
			p.doubt, p.isSettled = doubt, doubt == ""
		}
	}
}

// confirm repeats the probes that differed, between requests under the audit's own name.
// It says why their names cannot be blamed, if so: a rate limit or a failing server spares no name for long.
func (a *auditor) confirm(ctx context.Context, suspects []*probe) (doubt string) {
	download.Sleep(ctx, time.Duration(min(restTurns/a.Rate, restTurns)*float64(time.Second)))
	if doubt := a.askAsSelf(ctx, suspects); doubt != "" {
		return doubt
	}
	for _, p := range suspects {
		p.answer = a.ask(ctx, p, p.Token, p.header)
		p.isSettled = p.isServed()
		if !p.differs() {
			doubt = "the site's answers change from one request to the next, as under a rate limit"
		}
	}
	if doubt != "" {
		return doubt
	}
	return a.askAsSelf(ctx, suspects)
}

// askAsSelf says what is wrong, unless each address still gives the audit what it gave before.
func (a *auditor) askAsSelf(ctx context.Context, suspects []*probe) (doubt string) {
	asked := map[string]bool{}
	for _, p := range suspects {
		if asked[p.url] {
			continue
		}
		asked[p.url] = true
		switch own := a.ask(ctx, p, "the audit", a.UserAgent); {
		case own.doubt != "":
			return own.doubt
		case own.refusal != "":
			return fmt.Sprintf("the audit then got %s under its own name too", own.refusal)
		case own.otherFile != "":
			return "robots.txt changed during the audit"
		}
	}
	return ""
}

func (a *auditor) ask(ctx context.Context, p *probe, name, header string) answer {
	if ctx.Err() != nil {
		return answer{doubt: "the audit ended"}
	}
	a.progress("Asking as %s: %s", name, prose.Short(p.url))
	limit := webpage.MaxSize
	if p.isFile {
		limit = syntax.MaxSize
	}
	r, err := a.visitor.GetAs(ctx, header, p.url, limit, func(next string) bool { return a.mayFollow(p, next) })
	if err != nil {
		a.stopIfAsked(p.url+", asked as "+name+",", err)
		return answer{doubt: err.Error()}
	}
	if r.Status == http.StatusTooManyRequests {
		return answer{doubt: "the site answers with status 429, which may be a limit on the audit's rate"}
	}
	if p.isFile {
		return a.judgeFile(p, r)
	}
	return a.judgePage(p, r)
}

func (a *auditor) mayFollow(p *probe, next string) bool {
	if p.isFile {
		return a.isOwnHost(next)
	}
	_, path := a.origins.split(next)
	return a.isOwnHost(next) && (!a.SkipDisallowed || a.served.directory.For(p.Token).Allowed(path))
}

func (a *auditor) judgePage(p *probe, r *download.Response) answer {
	if refusal := refusalIn(r); refusal != "" {
		return answer{refusal: refusal}
	}
	if p.isShutOut && r.FinalURL() != p.url {
		return answer{refusal: "a redirect to " + prose.Short(r.FinalURL())}
	}
	return comparePages(p, r)
}

func (a *auditor) judgeFile(p *probe, r *download.Response) answer {
	refusal := refusalIn(r)
	switch {
	case refusal != "" && refusal == refusalIn(a.response):
		return answer{} // as where the site has no file
	case isLeftRedirect(r) && slices.Contains(a.response.Redirects, r.FinalURL()):
		return answer{} // the file is on another host for everybody
	case isLeftRedirect(r), download.IsChallenge(r.Header):
		return answer{refusal: refusal}
	case refusal != "" && r.Closes(match.Resolve(p.Token, match.Auto)):
		return answer{refusal: refusal, meaning: "That closes the whole site to them."}
	case refusal != "":
		return answer{refusal: refusal, meaning: "They then follow none of the file's rules."}
	case bytes.Equal(r.Body, a.response.Body):
		return answer{}
	case r.IsWebPage() && !a.response.IsWebPage():
		return answer{refusal: "a web page in place of the file"}
	}
	return a.compareFiles(p, r)
}

// refusalIn names what came in place of a success, or is "".
func refusalIn(r *download.Response) string {
	switch {
	case r.Err != nil:
		return fmt.Sprintf("no answer (%v)", download.Explain(r.Err))
	case download.IsChallenge(r.Header):
		return "a CDN's challenge"
	case isLeftRedirect(r):
		return "a redirect to " + prose.Short(r.FinalURL())
	case r.Status/100 != 2:
		return fmt.Sprintf("status %d", r.Status)
	}
	return ""
}

// isLeftRedirect reports whether a request ended at a redirect that was not followed.
func isLeftRedirect(r *download.Response) bool { return r.Status/100 == 3 && len(r.Redirects) > 0 }

// compareFiles says what the robots.txt that a crawler was given means for it, beside the audited one.
func (a *auditor) compareFiles(p *probe, r *download.Response) answer {
	c := prove.NewBudget(prove.DefaultSteps).CompareExactly(a.served.directory, r.Directory(), []string{p.Token}, match.Auto)
	switch differences := differencesIn(c); {
	case len(differences) > 0:
		return answer{otherFile: differences[0].words}
	case len(c.Undecided) > 0 || c.RecordsAreCut:
		return answer{doubt: "it is given another robots.txt, with too many wildcards or signals to compare"}
	}
	return answer{}
}
