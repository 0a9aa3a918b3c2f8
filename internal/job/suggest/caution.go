package suggest

import (
	"math/bits"
	"path"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/crawler"
)

// signs is a set of reasons to think that a place matters, though no list holds its URLs.
type signs uint16

// The signs, the weightiest first.
const (
	vital signs = 1 << iota
	paging
	adLanding
	media
	feed
	api
	adVisits
	imageCrawlers
	previews
	feedReaders
	readers

	signCount = iota

	// ofVisitors are the signs that come from who asks. Anyone may stray anywhere, so those count by their share.
	ofVisitors = adVisits | imageCrawlers | previews | feedReaders | readers
)

var reasons = [signCount]string{
	"It may hold what crawlers need: the home page, a style, a script, a font or a sitemap.",
	"It looks like the pages of a list, which may be the only way to what they list.",
	"It marks the landing addresses of ads and shared links, which ad checkers and link previews must fetch.",
	"It holds images or other media, which pages show and searches find.",
	"It holds feeds, which tell crawlers and readers what is new.",
	"It looks like an API, which pages may need in order to render.",
	"Ad checkers or clicks on ads ask for it, so ads may land there.",
	"Crawlers for image or video search ask for it.",
	"Link previews ask for it, so people share it.",
	"Feed readers ask for it.",
	"People read its pages, and a log does not show whether they come from a search.",
}

// reason words the weightiest sign, or is "" if there is none.
func (s signs) reason() string {
	if s == 0 {
		return ""
	}
	return reasons[bits.TrailingZeros16(uint16(s))]
}

// vocabulary gives the sign of each word of some lists.
func vocabulary(lists map[signs]string) map[string]signs {
	all := map[string]signs{}
	for sign, words := range lists {
		for word := range strings.FieldsSeq(words) {
			all[word] |= sign
		}
	}
	return all
}

const clickIDs = "gclid gbraid wbraid dclid gad_source gad_campaignid msclkid ttclid twclid yclid li_fat_id"

var (
	// What one URL shows, of every place that holds it.
	byFileType = vocabulary(map[signs]string{
		vital: ".css .js .mjs .cjs .wasm .woff .woff2 .ttf .otf .eot",
		media: ".jpg .jpeg .png .gif .webp .avif .svg .ico .bmp .tif .tiff .heic .mp4 .webm .mov .m4v .ogv .m3u8 .mp3 .m4a .ogg .wav .pdf",
		feed:  ".rss .atom .rdf .xml",
		api:   ".json",
	})
	bySegment = vocabulary(map[signs]string{
		feed: "feed feeds rss rss2 atom feed.php rss.php",
		api:  "api graphql ajax wp-json admin-ajax.php",
	})
	byQueryName  = vocabulary(map[signs]string{feed: "feed rss atom", api: "rest_route", adVisits: clickIDs})
	byQueryValue = vocabulary(map[signs]string{feed: "feed rss rss2 rss20 atom", api: "json"})

	// What a place's own name shows, since a log may lack the very file that a rule would close.
	byFolder = vocabulary(map[signs]string{
		vital:  "css js styles style stylesheets scripts javascript javascripts fonts assets static _next _nuxt _astro wp-content wp-includes .well-known sitemap sitemaps",
		paging: "page",
		media:  "images image img media uploads photos thumbs thumbnails videos",
	})
	byParam = vocabulary(map[signs]string{
		vital:     "v ver version",
		paging:    "page p pg paged pagenum page_num pagenumber page_number pageno page_no pageindex page%5bnumber%5d currentpage offset start startindex skip cursor after before seite pagina",
		adLanding: clickIDs + " fbclid srsltid",
	})
)

// signsOfPath returns what a URL looks like.
func signsOfPath(whole string) (s signs) {
	whole = strings.ToLower(whole)
	file, query, _ := strings.Cut(whole, "?")
	file, _, _ = strings.Cut(file, ";")
	extension := path.Ext(strings.TrimSuffix(file, ".gz"))
	isHome := file == whole && (file == "/" || strings.TrimSuffix(file, extension) == "/index")
	if isHome || strings.Contains(whole, "sitemap") || file == "/robots.txt" {
		s = vital
	}
	s |= byFileType[extension]
	for segment := range strings.SplitSeq(file, "/") {
		s |= bySegment[segment]
	}
	for pair := range strings.SplitSeq(query, "&") {
		name, value, _ := strings.Cut(pair, "=")
		s |= byQueryName[name] | byFileType[path.Ext(pair)]&(vital|media)
		if !slices.Contains(searchParams, name) {
			s |= byQueryValue[value]
		}
	}
	return s
}

// searchParams hold whatever a visitor typed, which says nothing of the answer's format.
var searchParams = strings.Fields("q s query search keyword tag")

// signsOfName returns what a place's name suggests.
func signsOfName(name string) (s signs) {
	name = strings.ToLower(name)
	switch {
	case isFolder(name):
		for segment := range strings.SplitSeq(name, "/") {
			s |= byFolder[segment]
		}
		return s
	case strings.HasPrefix(name, "utm_"):
		return adLanding
	case strings.HasPrefix(name, "pagen_"), strings.HasSuffix(name, "-page") && name != "per-page", strings.HasSuffix(name, "_page") && name != "per_page":
		return paging
	}
	return byParam[strings.TrimPrefix(name, ";")]
}

// signsOfCrawled returns the signs that a crawl cannot refute, of a place with some paths. The crawl has seen
// what those pages are, but an ad's landing address is a copy of a page by design.
func signsOfCrawled(name string, paths []string) signs {
	landings := 0
	for _, path := range paths {
		for place := range placesOf(path) {
			if signsOfName(place)&adLanding != 0 {
				landings++
				break
			}
		}
	}
	if 2*landings > len(paths) {
		return adLanding
	}
	return signsOfName(name) & adLanding
}

// signsOfCrawler returns what it shows that a crawler asks for a URL.
func signsOfCrawler(name string) signs {
	purpose := ""
	if c := crawler.Lookup(name); c != nil {
		purpose = c.Purpose
	}
	has := func(word string) bool { return strings.Contains(strings.ToLower(name), word) }
	switch {
	case purpose == "ads":
		return adVisits
	case has("image"), has("video"), has("favicon"):
		return imageCrawlers
	case purpose == "social", has("preview"):
		return previews
	}
	return 0
}

// signsOfHeader recognises feed readers, most of which are in no catalogue of crawlers.
func signsOfHeader(userAgent string) signs {
	for _, word := range []string{"Feed", "feed", "RSS", "Rss", "NewsBlur", "Inoreader", "Miniflux"} {
		if strings.Contains(userAgent, word) {
			return feedReaders
		}
	}
	return 0
}
