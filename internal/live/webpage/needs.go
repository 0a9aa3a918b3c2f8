package webpage

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Kind is what a page uses an address for.
type Kind uint8

// The kinds of need.
const (
	Style Kind = iota
	Script
	Font
	Fetched // by an inline script
	Image   // or a video, a sound, or what a style names with url()
	OpenGraph
	TwitterCard
	Icon
	Feed
	Frame
	Data // that is preloaded for a script
)

// Need is an address that a page loads or offers.
type Need struct {
	URL     string
	Kind    Kind
	IsAsync bool // the page does not wait for it
}

func (r *reader) addNeed(reference string, kind Kind, isAsync bool) {
	if address := resolve(r.base, reference); address != "" {
		r.Needs = append(r.Needs, Need{address, kind, isAsync})
	}
}

func (r *reader) readNeeds(n *html.Node) {
	switch n.Data {
	case "script":
		r.readScript(n)
	case "style":
		if n.FirstChild != nil {
			r.Needs = append(r.Needs, StyleNeeds(n.FirstChild.Data, r.base)...)
		}
	case "iframe":
		r.addNeed(attribute(n, "src"), Frame, true)
	case "object":
		r.addNeed(attribute(n, "data"), Frame, true)
	}
	isMedia := slices.Contains([]string{"img", "source", "video", "audio", "track", "embed"}, n.Data)
	for _, a := range n.Attr { // Each script that loads pictures late has attributes of its own.
		switch {
		case isMedia && strings.HasSuffix(a.Key, "srcset"):
			for _, found := range candidate.FindAllStringSubmatch(a.Val, -1) {
				r.addNeed(found[1], Image, true)
			}
		case isMedia && (strings.HasSuffix(a.Key, "src") || a.Key == "poster" || a.Key == "data-original"), a.Key == "data-bg", a.Key == "data-background":
			r.addNeed(strings.TrimSpace(a.Val), Image, true)
		}
	}
	if style := attribute(n, "style"); strings.Contains(style, "url(") {
		r.Needs = append(r.Needs, StyleNeeds(style, r.base)...)
	}
}

// candidate matches one image of a srcset, with its size.
var candidate = regexp.MustCompile(`([^\s,]\S*?)(?:\s+[\d.]+[wx]\s*,?|,?\s+|,?$)`)

// plainFetch matches a GET whose address, or its start, stands in the call as a string.
var plainFetch = regexp.MustCompile(`(?:\bfetch|\.getJSON|(?:axios|\$|jQuery)\.get|\bimport)\(\s*["'` + "`" + `]([^"'` + "`" + `\s$]+)([^()]*)|\.open\(\s*["'](?i:GET)["']\s*,\s*["']([^"'\s]+)`)

// sends matches the option that makes a fetch something other than a GET, which no crawler needs.
var sends = regexp.MustCompile(`(?i)method\W+(?:post|put|patch|delete)`)

func (r *reader) readScript(n *html.Node) {
	if strings.Contains(attribute(n, "type"), "json") {
		return
	}
	r.HasScripts = true
	r.addNeed(attribute(n, "src"), Script, hasAttribute(n, "async") || hasAttribute(n, "defer"))
	if n.FirstChild == nil {
		return
	}
	r.MayNeed = append(r.MayNeed, ScriptNeeds(n.FirstChild.Data, r.base)...)
	for _, found := range plainFetch.FindAllStringSubmatch(n.FirstChild.Data, -1) {
		if !sends.MatchString(found[2]) {
			r.addNeed(found[1]+found[3], Fetched, true)
		}
	}
}

var (
	makesRequests = regexp.MustCompile(`\bfetch\(|XMLHttpRequest|axios|\.ajax\(|\.getJSON\(|(?:\$|jQuery)\.get\(`)
	// quotedAddress matches a path from the root or a whole address, or its start, in a string.
	quotedAddress = regexp.MustCompile(`["'` + "`" + `]((?:/\w|https?://)[^"'` + "`" + `\s$<>\\]*)`)
)

// ScriptNeeds returns each address in the strings of a script that makes requests. Only running it would show which it asks for.
func ScriptNeeds(script string, base *url.URL) (needs []Need) {
	if !makesRequests.MatchString(script) {
		return nil
	}
	for _, found := range quotedAddress.FindAllStringSubmatch(script, -1) {
		if address := resolve(base, found[1]); address != "" {
			needs = append(needs, Need{address, Fetched, true})
		}
	}
	return needs
}

// preloaded are the kinds of preload that a page cannot do without.
var preloaded = map[string]Kind{"script": Script, "style": Style, "font": Font, "fetch": Data, "image": Image}

func (r *reader) readLinkedNeed(n *html.Node, rel string) {
	href, media := attribute(n, "href"), strings.ToLower(attribute(n, "type"))
	kind, isKnown := preloaded[strings.ToLower(attribute(n, "as"))]
	switch {
	case rel == "stylesheet":
		r.addNeed(href, Style, false)
	case rel == "modulepreload":
		r.addNeed(href, Script, true)
	case rel == "preload" && isKnown:
		r.addNeed(href, kind, kind != Style)
	case rel == "icon", rel == "apple-touch-icon":
		r.addNeed(href, Icon, true)
	case rel == "alternate" && (strings.Contains(media, "rss") || strings.Contains(media, "atom") || strings.Contains(media, "feed")):
		r.addNeed(href, Feed, true)
	}
}

// cssAddress matches an @import or a url(), with its address in one of three spellings. It
// matches comments and strings too, so that an address inside one is passed over.
var cssAddress = regexp.MustCompile(`(?is)/\*.*?\*/|"[^"\n]*"|'[^'\n]*'|(@import\s*(?:url\(\s*)?|url\(\s*)(?:"([^"]*)"|'([^']*)'|([^\s);]*))`)

// StyleNeeds returns the style sheets that one imports, and the images and fonts that it names.
func StyleNeeds(css string, base *url.URL) (needs []Need) {
	for _, found := range cssAddress.FindAllStringSubmatch(css, -1) {
		address := resolve(base, found[2]+found[3]+found[4])
		switch {
		case address == "":
		case found[1][0] == '@':
			needs = append(needs, Need{address, Style, false})
		default:
			needs = append(needs, Need{address, Image, true})
		}
	}
	return needs
}
