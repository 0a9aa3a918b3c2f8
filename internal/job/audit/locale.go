package audit

import (
	"regexp"

	"golang.org/x/text/language"

	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
)

// localeFolder matches a first folder such as /de, /pt-BR or /zh_Hans, and the path after it.
var localeFolder = regexp.MustCompile(`^(/([a-zA-Z]{2})(?:[-_][a-zA-Z]{2,4})?)(/.+)`)

// cutLocale parts a path that starts with a language or a country.
func cutLocale(path string) (locale, rest string, ok bool) {
	found := localeFolder.FindStringSubmatch(path)
	if found == nil {
		return "", "", false
	}
	_, notLanguage := language.ParseBase(found[2])
	region, err := language.ParseRegion(found[2])
	return found[1], found[3], notLanguage == nil || err == nil && region.IsCountry()
}

// checkLocale notes a link that would be closed but for its locale.
func (w *pageWalk) checkLocale(r *robots, link, path, page string) {
	locale, rest, ok := cutLocale(path)
	if !ok || w.seenLinks[link] {
		return
	}
	w.seenLinks[link] = true
	home, local, plain := r.viewer.Decide("/"), r.viewer.Decide(path), r.viewer.Decide(rest)
	isMeant := local.Line != 0 && local.Line != home.Line // an Allow of its own opens it
	if local.Allowed && !isMeant && !plain.Allowed && plain.Line != home.Line {
		w.missedLocales.add(rule{r, plain.Line}, link, page).name(locale)
	}
}

func (w *pageWalk) reportLocales() {
	for _, missed := range w.missedLocales.sorted() {
		pattern := missed.robots.directory.File.Line(missed.line).Value
		w.report("rule-misses-locale", lint.Info, missed.url, w.servedLine(missed.rule),
			"%s does not match under %s, so it leaves %s open to %s, such as this one on %s. To close them, add a rule for each locale, as in Disallow: %s",
			w.cite(missed.rule), prose.List(missed.names, 6), prose.Count(missed.count, "link"), w.served.viewer.Agent.Token,
			prose.Short(missed.page), prose.Short(missed.names[0]+pattern))
	}
}
