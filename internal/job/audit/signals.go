package audit

import (
	"context"
	"fmt"
	"slices"

	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/signal"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/live/webpage"
)

// claim is a preference that a page gives outside robots.txt.
type claim struct {
	signal.Signal
	webpage.Tag // as written, for whom, and where
}

// tagSignals are the tags' rules that refuse a use. Noindex is none: search=yes only permits.
var tagSignals = map[string]signal.Signal{
	"noai":                  {Use: signal.AITrain, Value: signal.No},
	"noimageai":             {Use: signal.AITrain, Value: signal.No},
	"ai-training:disallow":  {Use: signal.AITrain, Value: signal.No},
	"ai-grounding:disallow": {Use: signal.AIInput, Value: signal.No},
}

// reservationSignals are TDMRep's values. Training is mining; whether other uses are is in dispute.
var reservationSignals = map[string]signal.Signal{
	"0": {Use: signal.AITrain, Value: signal.Yes},
	"1": {Use: signal.AITrain, Value: signal.No},
}

// conflict is a line of a file and a claim that opposes it.
type conflict struct {
	rule
	signal        signal.Signal
	claim         claim
	pages, agents []string
}

// checkSignals compares the pages that were read with their file's signals.
func (w *pageWalk) checkSignals(ctx context.Context) {
	compared := 0
	for _, v := range w.visited {
		if !slices.ContainsFunc(v.robots.signals.Statements, isPreference) {
			continue
		}
		compared++
		if claims := w.claimsOf(ctx, v); len(claims) > 0 {
			w.compareClaims(v, claims)
		}
	}
	for _, c := range w.conflicts {
		w.report("signal-conflict", lint.Warning, c.pages[0], w.servedLine(c.rule),
			"%s says %s to %s, but %s says the opposite, %s, for %s of the sample, such as this one. A crawler may follow either. Make them agree.",
			w.cite(c.rule), c.signal.Text(), audience(c.agents), c.claim.Where, c.claim.Rule, prose.Count(len(c.pages), "page"))
	}
	if compared > 0 {
		w.cover("Compared the file's signals with the headers, meta tags and TDMRep of %s.", prose.Count(compared, "page"))
	}
}

func isPreference(s signal.Statement) bool { return s.Key != signal.License && len(s.Signals) > 0 }

func audience(agents []string) string {
	if agents[0] == match.Star {
		return "the crawlers under *"
	}
	return prose.List(agents, 5)
}

func (w *pageWalk) claimsOf(ctx context.Context, v visit) (claims []claim) {
	for _, s := range v.signals {
		claims = append(claims, claim{s, webpage.Tag{Rule: s.Text(), Where: fmt.Sprintf("a %s header", s.Key)}})
	}
	for _, tag := range v.Tags {
		if s, ok := tagSignals[tag.Rule]; ok {
			claims = append(claims, claim{s, tag})
		}
	}
	r := w.reservationOf(ctx, v)
	if s, ok := reservationSignals[r.value]; ok {
		claims = append(claims, claim{s, webpage.Tag{Rule: tdmKey + ": " + r.value, Where: r.where}})
	}
	return claims
}

// compareClaims asks for each crawler that may fetch the page, as no other sees its headers and tags.
func (w *pageWalk) compareClaims(v visit, claims []claim) {
	dir := v.robots.directory
	names := slices.Concat([]string{match.Star}, dir.File.Values(syntax.Agent), crawler.Tokens(crawler.Main()))
	for _, c := range claims {
		names = append(names, c.Name)
	}
	for _, name := range names {
		m := dir.For(name)
		if name == "" || !m.Allowed(v.path) {
			continue
		}
		for _, s := range v.robots.signals.At(m, v.path) {
			for _, c := range claims {
				if s.Opposes(c.Signal) && c.IsFor(webpage.NamesOf(m.Agent)) {
					w.addConflict(v, s, c, m.Agent.Token)
				}
			}
		}
	}
}

func (w *pageWalk) addConflict(v visit, s signal.Signal, c claim, token string) {
	by := rule{v.robots, s.Line}
	at := slices.IndexFunc(w.conflicts, func(known *conflict) bool { return known.rule == by && known.claim == c })
	if at < 0 {
		at = len(w.conflicts)
		w.conflicts = append(w.conflicts, &conflict{rule: by, signal: s, claim: c})
	}
	known := w.conflicts[at]
	known.pages = appendNew(known.pages, v.url)
	if !slices.ContainsFunc(known.agents, func(agent string) bool { return syntax.EqualFold(agent, token) }) {
		known.agents = append(known.agents, token)
	}
}
