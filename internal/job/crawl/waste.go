package crawl

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/input/crawled"
)

// tally is what the fetched URLs of a shape or a trait have shown.
type tally struct {
	samples, content int
	dry              int // the latest samples in a row that were no content, and led to none
	opensMore        bool
	values           int // of a parameter, how many were sampled
}

// learn makes the tallies anew, and gives another turn to the URLs that no longer seem waste.
func (f *frontier) learn() {
	f.learnedAt, f.traits, f.values = len(f.pages), map[crawled.Trait]*tally{}, map[string]bool{}
	hasContent := map[*shape]bool{}
	for _, p := range f.pages {
		hasContent[p.url.shape] = hasContent[p.url.shape] || p.Content
		p.url.shape.tally = tally{}
	}
	for _, u := range f.urls {
		if u.from != nil && u.shape.distance > 0 && u.shape.name != u.from.url.shape.name {
			u.from.opensMore = true
		}
		if u.page != nil && u.page.Content || u.page == nil && hasContent[u.shape] {
			for _, p := range []*page{u.from, u.fromList} {
				if p != nil && p.url.shape.name != u.shape.name {
					p.leadsOn = true
				}
			}
		}
	}
	for _, p := range f.pages {
		p.url.shape.count(p)
		for _, t := range crawled.TraitsOf(p.url.path) {
			if f.traits[t] == nil {
				f.traits[t] = &tally{}
				if t.Kind == crawled.ParamValue {
					f.traits[t.Param()].values++
				}
			}
			if f.traits[t].count(p); t.Kind == crawled.Param {
				f.values[pairOf(p.url.path, t.Name)] = true
			}
		}
	}
	f.passed = slices.DeleteFunc(f.passed, func(u *url) bool {
		isWanted := !f.isWaste(u)
		if isWanted {
			f.enqueue(u)
		}
		return isWanted
	})
}

func (t *tally) count(p *page) {
	t.samples, t.dry, t.opensMore = t.samples+1, t.dry+1, t.opensMore || p.opensMore
	if p.Content {
		t.content++
	}
	if p.Content || p.leadsOn {
		t.dry = 0
	}
}

// isWaste reports whether enough URLs like this one have proved to be waste to count it without a request.
func (f *frontier) isWaste(u *url) bool {
	const (
		enough       = 8  // samples of a parameter without content, to pass over its combinations
		dryParam     = 20 // samples in a row, to pass over a parameter where it has been tried
		dryShape     = 20
		mostLandings = 100 // any value of a filter may be a page that the site wants found
		mostValues   = 24  // each of so many may name another view of a page
		viewSamples  = 4   // of a view with links of its own, to see whether those multiply
		ownSamples   = 2
		combination  = 2
	)
	if u.isListed || u.isTranslation {
		return false
	}
	wasted, isDry, isNewValue := 0, u.shape.dry >= dryShape, false
	for _, trait := range crawled.TraitsOf(u.path) {
		switch t := f.traits[trait]; {
		case trait.Kind == crawled.ParamValue && (t == nil || t.opensMore && t.samples < viewSamples):
			param := f.traits[trait.Param()]
			isNewValue = isNewValue || param != nil && param.content == 0 && param.values < mostValues
		case t != nil && trait.IsParam() && t.content == 0 && t.samples >= enough:
			wasted++
			mayLand := f.isThorough && trait.Kind == crawled.Param && u.isFollowed && u.shape.distance == 0 && !u.shape.isList && !dated.MatchString(u.path)
			isNewValue = isNewValue || mayLand && t.samples < mostLandings && !f.values[pairOf(u.path, trait.Name)]
			isDry = isDry || t.dry >= dryParam && u.shape.samples >= ownSamples
		case t != nil && trait.Kind != crawled.ParamValue && t.content == 0 && t.dry >= dryShape && u.shape.distance > 0:
			return true
		}
	}
	return wasted >= combination || isDry && !isNewValue
}

// pairOf returns a parameter of a path with its value, as in brand=7.
func pairOf(path, name string) string {
	_, query, _ := strings.Cut(path, "?")
	_, rest, _ := strings.Cut("&"+query, "&"+name+"=")
	value, _, _ := strings.Cut(rest, "&")
	return name + "=" + value
}
