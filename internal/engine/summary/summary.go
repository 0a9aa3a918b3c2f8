// Package summary says in a few plain sentences what a robots.txt does. Each
// claim about crawling comes from the matcher or a proof, never from the lines' looks.
package summary

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Sentence is one statement about a file.
type Sentence struct {
	Text string `json:"text"`
	Tone string `json:"tone"` // "error", "warning" or "plain"
	// Folds are the counts in the text that stand for a list, from left to right.
	Folds []Fold `json:"folds,omitempty"`
}

const (
	toneError   = "error"
	toneWarning = "warning"
	tonePlain   = "plain"
)

// Of sums a file up: whether search is kept from its home page, what search engines
// may not crawl, which crawlers are shut out or only partly let in, and where the sitemap is. Errors come first.
func Of(f *syntax.File, budget *prove.Budget) []Sentence {
	all := gather(f, budget)
	if problem := f.Format().Problem(); problem != "" {
		return spoken(Sentence{Text: problem, Tone: toneError}, all.home())
	}
	home, shutOut, partlyIn, sitemap := all.home(), all.shutOut(), all.partlyIn(), all.sitemap()
	room := idealLength - len(home.Text) - len(shutOut.Text) - len(partlyIn.Text) - len(sitemap.Text)
	crawling := all.crawling(few)
	if len(crawling.Text) > room {
		crawling = all.crawling(1)
	}
	return spoken(home, crawling, shutOut, partlyIn, sitemap)
}

const (
	few         = 3   // how many items a list shows before it counts the rest
	idealLength = 290 // of all sentences together, for about three lines
)

// spoken leaves out the sentences that have nothing to say.
func spoken(sentences ...Sentence) []Sentence {
	return slices.DeleteFunc(sentences, func(s Sentence) bool { return s.Text == "" })
}

// sentence joins clauses. Without any it has no text.
func sentence(tone string, clauses ...string) Sentence {
	if len(clauses) == 0 {
		return Sentence{}
	}
	return Sentence{Text: strings.Join(clauses, "; ") + ".", Tone: tone}
}

// home says to which main search crawlers the home page, or the whole site, is closed.
func (all facts) home() Sentence {
	engines := where(all.visitors, visitor.isMainSearch)
	closed := where(engines, func(v visitor) bool { return !v.closure.HomeOpen })
	partly := where(closed, func(v visitor) bool { return !v.isShutOut() })
	wholly := where(closed, visitor.isShutOut)
	switch {
	case len(wholly) == len(engines):
		return sentence(toneError, "The whole site is closed to search engines, including "+vitalNames(engines))
	case len(partly) == len(engines), len(closed) == len(engines) && !slices.ContainsFunc(wholly, isVital):
		return sentence(toneError, "The home page is closed to search engines, including "+vitalNames(engines))
	case slices.ContainsFunc(wholly, isVital) && len(partly) > 0:
		return sentence(toneError, "The whole site is closed to "+engineNames(wholly), "the home page is closed to "+engineNames(partly))
	case slices.ContainsFunc(wholly, isVital):
		return sentence(toneError, "The whole site is closed to "+engineNames(wholly))
	case slices.ContainsFunc(partly, isVital):
		return sentence(toneError, "The home page is closed to "+engineNames(closed))
	case len(partly) > 0:
		return sentence(toneWarning, "The home page is closed to "+engineNames(partly))
	}
	return Sentence{}
}

func isVital(v visitor) bool { return v.crawler.Vital }

func vitalNames(visitors []visitor) string { return prose.List(names(where(visitors, isVital)), 2) }

// engineNames lists search crawlers. Where * is among them, it speaks for the lesser ones that follow it.
func engineNames(engines []visitor) string {
	hasStar := slices.ContainsFunc(engines, visitor.isStar)
	var listed []string
	for _, v := range engines {
		switch {
		case v.isStar():
			listed = append(listed, "search engines that the file does not name")
		case isVital(v) && v.hasGroup() && v.group != v.name:
			listed = append(listed, v.name+" (which follows the "+v.group+" group)")
		case isVital(v) || v.hasGroup() || !hasStar:
			listed = append(listed, v.name)
		}
	}
	return prose.List(listed, len(listed))
}

func (all facts) sitemap() Sentence {
	tone := tonePlain
	var w wording
	var clauses []string
	switch len(all.sitemaps) {
	case 0:
		if all.badSitemaps > 0 {
			return sentence(toneWarning, "Crawlers cannot find the sitemap, as it lacks its full address")
		}
		clauses = append(clauses, "The file lists no sitemap")
	case 1:
		clauses = append(clauses, "The sitemap is at "+show(all.sitemaps[0]))
	default:
		shown := make([]string, len(all.sitemaps))
		for i, address := range all.sitemaps {
			shown[i] = show(address)
		}
		clauses = append(clauses, fmt.Sprintf("There are %s, the first at %s", w.fold(prose.Count(len(shown), "sitemap"), shown), shown[0]))
	}
	if all.badSitemaps > 0 {
		tone = toneWarning
		clauses = append(clauses, "crawlers skip "+prose.Count(all.badSitemaps, "Sitemap line")+" without a full address")
	}
	return w.sentence(tone, clauses...)
}

func names(visitors []visitor) []string {
	list := make([]string, len(visitors))
	for i, v := range visitors {
		list[i] = show(v.name)
		if v.isStar() {
			list[i] = "unnamed crawlers"
		}
	}
	return list
}

// show makes users' text fit for a sentence.
func show(text string) string { return prose.Printable(prose.Short(text)) }
