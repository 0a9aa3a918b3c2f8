package audit

import (
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/signal"
)

// page is what the audit needs of an answer. Its addresses are absolute.
type page struct {
	assets  []asset
	links   []string
	images  map[imageKind][]string
	noindex string // where it says noindex, or ""

	tags        []tagRule       // those that refuse a use
	signals     []signal.Signal // of its headers
	reservation reservation
}

// asset is a file that a page loads to render.
type asset struct {
	url     string
	isStyle bool
	isAsync bool // the page does not wait for it
}

// Bounds on what is read of a page.
const (
	longestPage = 4 << 20
	mostTags    = 200
)

// pageReader gathers a page from its elements.
type pageReader struct {
	page
	names   []string
	base    *url.URL
	hasBase bool
}

// readPage reads an answer's headers and HTML. names are the tokens that the crawler answers to, in lower case.
func readPage(answer *http.Response, names []string) (page, error) {
	r := pageReader{page: page{images: map[imageKind][]string{}}, names: names, base: answer.Request.URL}
	r.readHeaders(answer.Header)
	contentType := strings.ToLower(answer.Header.Get("Content-Type"))
	if contentType != "" && !strings.Contains(contentType, "html") {
		return r.page, nil
	}
	document, err := html.Parse(io.LimitReader(answer.Body, longestPage))
	if err != nil {
		return page{}, err
	}
	r.readChildren(document)
	return r.page, nil
}

func (r *pageReader) readHeaders(header http.Header) {
	for _, value := range header.Values("X-Robots-Tag") {
		r.addTags(value, "", "an X-Robots-Tag header")
	}
	for _, key := range []string{signal.ContentSignal, signal.ContentUsage} {
		r.signals = append(r.signals, signal.Header(key, strings.Join(header.Values(key), ",")).Signals...)
	}
	if value := header.Get(tdmKey); value != "" {
		r.reservation = reservation{value, "a TDMRep header"}
	}
}

func (r *pageReader) addTags(list, name, where string) {
	for _, tag := range tagRules(list, name, where) {
		if tag.isNoindex() && tag.isFor(r.names) {
			r.noindex = where
		}
		if _, isSignal := tagSignals[tag.rule]; isSignal && !slices.Contains(r.tags, tag) && len(r.tags) < mostTags {
			r.tags = append(r.tags, tag)
		}
	}
}

func (r *pageReader) readChildren(parent *html.Node) {
	for n := range parent.ChildNodes() {
		if n.Type != html.ElementNode || n.Data == "template" { // a template's content is inert
			continue
		}
		if n.Namespace == "" {
			r.readElement(n)
		}
		r.readChildren(n)
	}
}

func (r *pageReader) readElement(n *html.Node) {
	switch n.Data {
	case "script":
		r.addAsset(attribute(n, "src"), asset{isAsync: hasAttribute(n, "async") || hasAttribute(n, "defer")})
	case "link":
		r.readLink(n)
	case "style":
		if n.FirstChild != nil {
			r.assets = append(r.assets, imports(n.FirstChild.Data, r.base)...)
		}
	case "a":
		r.links = appendResolved(r.links, r.base, attribute(n, "href"))
	case "meta":
		r.readMeta(n)
	case "base":
		if r.hasBase || !hasAttribute(n, "href") {
			return // only the first with an address counts
		}
		r.hasBase = true
		if base, err := r.base.Parse(attribute(n, "href")); err == nil {
			r.base = base
		}
	}
}

// renderedWith are the kinds of preload that a page cannot do without.
var renderedWith = []string{"script", "style", "font", "fetch"}

func (r *pageReader) readLink(n *html.Node) {
	href, as := attribute(n, "href"), strings.ToLower(attribute(n, "as"))
	for rel := range strings.FieldsSeq(strings.ToLower(attribute(n, "rel"))) {
		switch {
		case rel == "stylesheet":
			r.addAsset(href, asset{isStyle: true})
		case rel == "modulepreload", rel == "preload" && slices.Contains(renderedWith, as):
			r.addAsset(href, asset{isStyle: as == "style", isAsync: as != "style"})
		case rel == "icon", rel == "apple-touch-icon":
			r.addImage(favicon, href)
		}
	}
}

func (r *pageReader) readMeta(n *html.Node) {
	name, content := strings.ToLower(attribute(n, "name")), attribute(n, "content")
	switch {
	case name == "robots":
		r.addTags(content, "", "a robots meta tag")
	case slices.Contains(r.names, name), crawler.Lookup(name) != nil:
		r.addTags(content, name, "a robots meta tag")
	case name == tdmKey:
		r.reservation = reservation{content, "a TDMRep meta tag"} // it supersedes the header
	}
	for _, key := range []string{name, strings.ToLower(attribute(n, "property"))} {
		switch key {
		case "og:image", "og:image:url", "og:image:secure_url":
			r.addImage(openGraph, content)
		case "twitter:image", "twitter:image:src":
			r.addImage(twitterCard, content)
		}
	}
}

func (r *pageReader) addAsset(reference string, a asset) {
	a.url = resolve(r.base, reference)
	if a.url != "" {
		r.assets = append(r.assets, a)
	}
}

func (r *pageReader) addImage(kind imageKind, reference string) {
	r.images[kind] = appendResolved(r.images[kind], r.base, reference)
}

func attribute(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return strings.TrimSpace(a.Val)
		}
	}
	return ""
}

func hasAttribute(n *html.Node, key string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key })
}

// resolve returns the http or https address that a reference stands for, or "".
func resolve(base *url.URL, reference string) string {
	u, err := base.Parse(reference)
	if err != nil || reference == "" || u.Scheme != "http" && u.Scheme != "https" {
		return ""
	}
	u.Fragment = ""
	return u.String()
}

func appendResolved(list []string, base *url.URL, reference string) []string {
	if address := resolve(base, reference); address != "" {
		return append(list, address)
	}
	return list
}

// cssImport matches an @import with its address in one of three spellings. It matches
// comments and strings too, so that an @import inside one is passed over.
var cssImport = regexp.MustCompile(`(?is)/\*.*?\*/|"[^"\n]*"|'[^'\n]*'|@import\s*(?:(?:url\(\s*)?(?:"([^"]*)"|'([^']*)')|url\(\s*([^\s)]*))`)

// imports returns the style sheets that one imports.
func imports(css string, base *url.URL) (sheets []asset) {
	for _, found := range cssImport.FindAllStringSubmatch(css, -1) {
		if address := resolve(base, found[1]+found[2]+found[3]); address != "" {
			sheets = append(sheets, asset{url: address, isStyle: true})
		}
	}
	return sheets
}
