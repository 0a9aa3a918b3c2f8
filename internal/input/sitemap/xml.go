package sitemap

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/match"
)

// format says where a kind of document keeps its URLs: in an element of this name,
// at this depth, within an entry. Images and videos have a loc too, but deeper.
type format struct {
	entry, element string
	depth          int
}

var formats = map[string]format{
	"urlset":       {"url", "loc", 3},
	"sitemapindex": {"sitemap", "loc", 3},
	"rss":          {"item", "link", 4},
	"feed":         {"entry", "link", 3},
}

// mostDepth bounds the memory for open elements. No real sitemap comes near it.
const mostDepth = 1000

// xmlReader follows one document. It works on raw tokens, which are much cheaper than
// checked ones, so it pairs the tags itself and tells elements apart by the root's prefix.
type xmlReader struct {
	format
	decoder   *xml.Decoder
	visit     func(Entry) error
	root      xml.Name
	open      []xml.Name
	inEntry   bool
	inURL     bool
	url       []byte
	firstLost int   // the line of the first entry that gave no URL, which is reported once the rest are read
	held      Entry // until its element ends, as alternates may follow the address
}

func readXML(r io.Reader, visit func(Entry) error) error {
	x := xmlReader{decoder: xml.NewDecoder(r), visit: visit}
	x.decoder.CharsetReader = func(label string, r io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return r, nil // decoded already, by its byte-order mark
		}
		return fromCharset(label, r)
	}
	for {
		token, err := x.decoder.RawToken()
		if err != nil {
			return x.finish(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			err = x.start(token)
		case xml.CharData:
			err = x.text(token)
		case xml.EndElement:
			err = x.end(token.Name)
		}
		if err != nil {
			return err
		}
	}
}

// finish judges the error that ended the tokens.
func (x *xmlReader) finish(err error) error {
	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch {
	case isSyntax:
		return x.illFormed("%.100s", syntax.Msg)
	case err != io.EOF:
		return err
	case len(x.open) > 0:
		return x.illFormed("it ends before <%s> is closed", tag(x.open[len(x.open)-1]))
	case x.root.Local == "":
		return x.illFormed("it ends before its first element")
	case x.firstLost > 0:
		return InvalidError(fmt.Sprintf("on line %d it has an entry without a <loc>, or an address outside one, which crawlers skip", x.firstLost))
	}
	return nil
}

func (x *xmlReader) illFormed(format string, args ...any) error {
	line, _ := x.decoder.InputPos()
	return InvalidError(fmt.Sprintf("its XML is not well formed, on line %d: %s", line, fmt.Sprintf(format, args...)))
}

func tag(name xml.Name) string {
	if name.Space == "" {
		return fmt.Sprintf("%.40s", name.Local)
	}
	return fmt.Sprintf("%.40s:%.40s", name.Space, name.Local)
}

func (x *xmlReader) start(e xml.StartElement) error {
	x.open = append(x.open, e.Name)
	ours := e.Name.Space == x.root.Space
	switch len(x.open) {
	case 1:
		if err := x.startRoot(e.Name); err != nil {
			return err
		}
	case x.depth - 1:
		x.inEntry = ours && e.Name.Local == x.entry
	case x.depth:
		if x.inEntry && ours && e.Name.Local == x.element {
			x.startURL(e)
		} else if x.inEntry && x.root.Local == "urlset" && e.Name.Local == "link" {
			x.addAlternate(e)
		}
	case mostDepth:
		return InvalidError(fmt.Sprintf("its elements lie %d deep: is <%s> never closed?", mostDepth, tag(x.open[1])))
	}
	return x.checkAttributes(e)
}

func (x *xmlReader) startRoot(name xml.Name) error {
	if x.root.Local != "" {
		return x.illFormed("<%s> comes after the end of <%s>", tag(name), tag(x.root))
	}
	x.root, x.format = name, formats[name.Local]
	switch {
	case strings.EqualFold(name.Local, "html"):
		return fmt.Errorf("%w: it is an HTML page", ErrNotSitemap)
	case x.depth == 0:
		return fmt.Errorf("%w: its root element is <%s>", ErrNotSitemap, tag(name))
	}
	return nil
}

func (x *xmlReader) checkAttributes(e xml.StartElement) error {
	if len(e.Attr) < 2 {
		return nil
	}
	seen := map[xml.Name]bool{}
	for _, a := range e.Attr {
		if seen[a.Name] {
			return x.illFormed("<%s> has the attribute %s twice", tag(e.Name), tag(a.Name))
		}
		seen[a.Name] = true
	}
	return nil
}

// startURL begins an address, which Atom writes as an attribute.
func (x *xmlReader) startURL(e xml.StartElement) {
	rel := attribute(e, "rel")
	x.inURL = rel == "" || rel == "alternate"
	x.url = append(x.url[:0], attribute(e, "href")...)
}

func (x *xmlReader) addAlternate(e xml.StartElement) {
	href := attribute(e, "href")
	if href != "" && attribute(e, "rel") == "alternate" && attribute(e, "hreflang") != "" {
		x.held.Alternates = append(x.held.Alternates, href)
	}
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

func (x *xmlReader) text(text []byte) error {
	if len(x.open) == 0 && len(bytes.TrimSpace(text)) > 0 {
		return x.illFormed("the text %.40q lies outside every element", bytes.TrimSpace(text))
	}
	if x.inURL && len(x.url) <= match.MaxURL {
		x.url = append(x.url, text...)
	}
	if len(x.open) < x.depth && bytes.Contains(text, []byte("://")) {
		x.lose()
	}
	return nil
}

// lose notes an entry that names no page. A feed may have such entries.
func (x *xmlReader) lose() {
	if x.element == "loc" && x.firstLost == 0 {
		x.firstLost, _ = x.decoder.InputPos()
	}
}

func (x *xmlReader) end(name xml.Name) error {
	depth := len(x.open)
	if depth == 0 {
		return x.illFormed("</%s> closes nothing", tag(name))
	}
	if name != x.open[depth-1] {
		return x.illFormed("</%s> comes where <%s> is open", tag(name), tag(x.open[depth-1]))
	}
	x.open = x.open[:depth-1]
	switch {
	case depth == x.depth && x.inURL:
		return x.endURL()
	case depth == x.depth-1:
		if x.held.URL == "" && name.Space == x.root.Space {
			x.lose()
		}
		return x.release()
	}
	return nil
}

func (x *xmlReader) endURL() (err error) {
	x.inURL = false
	if x.held.URL != "" {
		err = x.release() // an entry with several addresses
	}
	x.held.URL = string(bytes.TrimSpace(x.url))
	return err
}

func (x *xmlReader) release() error {
	e := x.held
	x.held = Entry{}
	if e.URL == "" {
		return nil
	}
	e.IsSitemap = x.root.Local == "sitemapindex"
	return x.visit(e)
}
