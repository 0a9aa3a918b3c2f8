package lint

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/gate"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// stateClaims reads a fix's claims from its effect, and from the lines that it takes out and writes.
func (k *facts) stateClaims(f *Finding) {
	fix := f.Fix
	if fix.effect == keeps || len(fix.Edits) == 0 {
		return
	}
	for _, e := range fix.Edits {
		k.claimEdit(fix, e)
	}
	if fix.effect == respells {
		return
	}
	fix.Claims = slices.DeleteFunc(fix.Claims, func(c gate.Claim) bool { return c.Opens != (fix.effect == opens) })
	fix.Claims = append(fix.Claims, exampleClaims(k.audience(placeOf(fix.Edits[0])), f.URL, fix.effect == opens)...)
}

// placeOf returns the line that an edit replaces or follows.
func placeOf(e syntax.Edit) int { return e.Line + e.Remove - 1 }

// claimEdit claims the URLs of each rule that comes or goes, for the crawlers of its group.
// An edit that changes who is in a group claims every URL, for the crawlers concerned.
func (k *facts) claimEdit(fix *Fix, e syntax.Edit) {
	at := placeOf(e)
	group := syntax.GroupOf(k.groups, at)
	amongAgents := group >= 0 && at < slices.Max(k.groups[group].Agents)
	crawlers, regroups := k.audience(at), false
	var claims []gate.Claim
	read := func(l syntax.Line, isNew bool) {
		switch {
		case l.GoogleKind == syntax.Agent:
			crawlers, regroups = slices.Concat(crawlers, match.Names(l.Value, match.Auto)), true
		case l.GoogleKind.IsRule():
			regroups = regroups || amongAgents
			for _, pattern := range patternsOf(l) {
				claims = append(claims, gate.Claim{Pattern: pattern, Opens: isNew == (l.GoogleKind == syntax.Allow)})
			}
		case l.Kind > syntax.Unknown:
			fix.ChangesRecords = true
		}
	}
	for n := e.Line; n <= at; n++ {
		read(k.file.Line(n), false)
	}
	for _, text := range e.Insert {
		read(syntax.ParseLine(text), true)
	}
	if regroups {
		claims, fix.ChangesRecords = []gate.Claim{{Pattern: "/"}, {Pattern: "/", Opens: true}}, true
	}
	if len(crawlers) == 0 {
		return // such a claim would be for every crawler
	}
	for _, claim := range claims {
		claim.Crawlers = crawlers
		fix.Claims = append(fix.Claims, claim)
	}
}

// patternsOf returns what a rule speaks of. For Google, an Allow for an index page also opens its folder's own address.
func patternsOf(l syntax.Line) []string {
	folder := l.Value[:strings.LastIndexByte(l.Value, '/')+1]
	switch {
	case l.Value == "":
		return nil
	case l.GoogleKind == syntax.Allow && strings.HasPrefix(l.Value[len(folder):], "index.htm"):
		return []string{l.Value, folder + "$"}
	}
	return []string{l.Value}
}

// exampleClaims says that a finding's example gets a verdict, if a pattern can name that URL alone.
func exampleClaims(crawlers []string, url string, opens bool) []gate.Claim {
	if url == "" || len(crawlers) == 0 || strings.ContainsAny(url, "*$") {
		return nil
	}
	return []gate.Claim{{Crawlers: crawlers, Pattern: match.Path(url, match.Google) + "$", Opens: opens, Must: true}}
}

// audiences returns a function that names the crawlers of a line's group, as either parser finds it.
func (k *facts) audiences() func(line int) []string {
	namesOf := memoised(func(indexes [2]int) (names []string) {
		for i, groups := range [][]syntax.Group{k.groups, k.googleGroups} {
			if indexes[i] < 0 {
				continue
			}
			for _, n := range groups[indexes[i]].Agents {
				names = append(names, match.Names(k.file.Line(n).Value, match.Auto)...)
			}
		}
		return compose.Unique(names)
	})
	return func(line int) []string {
		return namesOf([2]int{syntax.GroupOf(k.groups, line), syntax.GroupOf(k.googleGroups, line)})
	}
}
