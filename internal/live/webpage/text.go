package webpage

import (
	"cmp"
	"hash/fnv"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
)

// Text is what a page's main part says, without the menus around it.
type Text struct {
	Title string
	// Fingerprint is the same for pages with the same pieces of text and the same pictures, in
	// any order, as a list has however it is sorted. It is 0 if there are none.
	Fingerprint uint64
	// Words are its distinct words and numbers, in lower case. Reading stops past ManyWords.
	Words []string
	// Uses are the addresses of its links and pictures, unless it has more than ManyWords.
	Uses []string
}

// ManyWords is more than a page holds that has next to no text.
const ManyWords = 100

func textOf(document *html.Node, base *url.URL) (t Text) {
	var body, main *html.Node
	for n := range document.Descendants() {
		switch {
		case n.Type != html.ElementNode || n.Namespace != "":
		case n.Data == "title" && n.FirstChild != nil:
			t.Title = strings.TrimSpace(n.FirstChild.Data)
		case n.Data == "body":
			body = n
		case main == nil && (n.Data == "main" || attribute(n, "role") == "main"):
			main = n
		}
	}
	if main != nil {
		t.read(main, true)
	} else if body != nil {
		t.read(body, false)
	}
	if len(t.Words) > ManyWords {
		t.Uses = nil
	}
	for i, reference := range t.Uses {
		t.Uses[i] = resolve(base, reference)
	}
	return t
}

// isAside reports whether an element is no part of what a page says. Within the main part, or an
// article, a header or a footer is that part's own.
func isAside(n *html.Node, inMain bool) bool {
	switch n.Data {
	case "script", "style", "template", "noscript", "nav", "aside", "select":
		return true
	case "header", "footer":
		return !inMain
	}
	return attribute(n, "role") == "navigation"
}

func (t *Text) read(parent *html.Node, inMain bool) {
	for n := range parent.ChildNodes() {
		switch {
		case n.Type == html.TextNode:
			t.add(n.Data)
			t.addWords(n.Data)
		case n.Type == html.ElementNode && !isAside(n, inMain):
			switch n.Data {
			case "a":
				t.Uses = append(t.Uses, attribute(n, "href"))
			case "img", "iframe", "video", "source":
				picture := cmp.Or(attribute(n, "data-src"), attribute(n, "src"))
				t.add(picture)
				t.Uses = append(t.Uses, picture)
			}
			t.read(n, inMain || n.Data == "article")
		}
	}
}

func (t *Text) add(piece string) {
	if piece = strings.TrimSpace(piece); piece != "" {
		hash := fnv.New64a()
		hash.Write([]byte(piece))
		// Without the squaring, two pieces that swap their last digits could have the same sum.
		t.Fingerprint += hash.Sum64() * (hash.Sum64()>>32 | 1)
	}
}

func (t *Text) addWords(piece string) {
	for word := range strings.FieldsFuncSeq(piece, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if len(t.Words) > ManyWords {
			return
		}
		if word = strings.ToLower(word); !slices.Contains(t.Words, word) {
			t.Words = append(t.Words, strings.Clone(word))
		}
	}
}
