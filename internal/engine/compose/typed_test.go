package compose

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

func TestEveryPlainListIsParted(t *testing.T) {
	styles := []struct{ item, separator string }{
		{`/[a-z]{1,3}/?`, ` ?[,;] ?| +|\t`},
		{`/[a-z]{1,3}(/|,b|;id=)?`, `[,;] | +|\t`},
		{`[a-z]{1,3}/?`, `[,;] | [,;] ?`},
		{`\*\.[a-z]{3}`, `[,;] ?| `},
		{`https://a\.example/[a-z]{1,3}(,b)?\.xml`, ` ?[,;] ?| `},
	}
	testenv.Check(t, 1000, func(t *rapid.T) {
		style := rapid.SampledFrom(styles).Draw(t, "style")
		items := rapid.SliceOfN(rapid.StringMatching(style.item), 2, 5).Draw(t, "items")
		typed := strings.Join(items, rapid.StringMatching(style.separator).Draw(t, "separator")) + rapid.StringMatching(`[,;]? ?`).Draw(t, "end")
		if got, err := Values(Path, typed); !slices.Equal(got, items) {
			t.Fatalf("%q gives %q, %v", typed, got, err)
		}
	})
}

func TestAnEditedValueStaysOne(t *testing.T) {
	testenv.Check(t, 1000, func(t *rapid.T) {
		shown := rapid.StringMatching(`/a[ab/,;*=]{0,6}(, [ab])?`).Draw(t, "shown")
		if got, err := Edited(shown, shown+"x", TypedPattern); !slices.Equal(got, []string{Escape(shown) + "x"}) {
			t.Fatalf("%q gives %q, %v", shown, got, err)
		}
	})
}

func TestRealURLsStayWhole(t *testing.T) {
	for _, typed := range []string{"/a,b", "/;jsessionid=", "/*;", "/*,*", "/*,/x", "/w_1,h_2/", "/my folder/", "/c#/", "https://a.example/a,/b", "/*?a=1,2"} {
		if got, err := Values(Path, typed); !slices.Equal(got, []string{typed}) {
			t.Errorf("%q gives %q, %v", typed, got, err)
		}
	}
	for _, typed := range []string{".well-known", "v1.2", "index.php/", "/a/*", "https://a.zip", "/my folder/", "my%20folder", "c#", "https://a.test/cart/,checkout/"} {
		if got, err := Values(Folder, typed); !slices.Equal(got, []string{typed}) {
			t.Errorf("the folder %q gives %q, %v", typed, got, err)
		}
	}
}

func TestDoubtIsAQuestion(t *testing.T) {
	for _, c := range [][3]string{
		{Path, "/cart/ # basket", "%23"},
		{Path, "cart,checkout", "type /cart,checkout"},
		{Path, "/Smith, John", "type /Smith,%20John"},
		{Path, "/a and /b", "a list"},
		{Path, "/, /cart", "a list"},
		{Path, "/cart/;", "a * after it"},
		{Path, "Disallow: /cart/", "whole line"},
		{Folder, "*.pdf", "add pdf as a file type"},
		{Folder, ".PDF", "file type"},
		{Folder, "/a/b.html", "as a page"},
		{Page, "/blog/*", "%2A"},
		{Param, "sort; page", "a list"},
		{Path, "https://a.test/#/cart", "never send"},
		{Path, "/#/", "never send"},
		{Folder, "https://a.test/#/cart", "never send"},
		{Folder, "/cart/#basket", "never send"},
		{Page, "/about#team", "never send"},
		{Page, "https://a.test/about#team", "never send"},
		{Folder, "cart checkout", "type /cart%20checkout"},
		{Folder, "/cart checkout", "a list"},
		{Folder, "/cart/ checkout/", "a list"},
		{Folder, "/cart/,checkout/", "with https://"},
		{Folder, "/cart/ (basket)", "starting with /cart/."},
		{Folder, `"cart"`, "quotation"},
		{Folder, "“cart”", "quotation"},
		{Param, "'sort'", "quotation"},
		{Folder, `\cart\`, "backslash"},
		{Page, "about contact", "a list"},
		{Path, "https://a.test/s.xml news.xml", "a list"},
		{Path, "https://a.test/s.xml.gz,news.xml", "%2C"},
		{Path, "Allow /blog/", "whole line"},
		{Path, "Sitemap https://a.test/s.xml", "whole line"},
		{Path, "block /blog/", "a list"},
		{Page, "/a?x=1,/b", "with https://"},
		{Path, "/img/w_100,/x", "with https://"},
	} {
		if got, err := Values(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("the %s %q gives %q, %v", c[0], c[1], got, err)
		}
	}
}

func TestStoredValuesKeepTheirMeaning(t *testing.T) {
	for _, c := range [][3]string{{Path, "/a, /b", "-/a,%20/b"}, {Folder, "*.pdf", "-/*.pdf/"}, {Page, "/a*", "-/a%2A$"}, {Page, "https://a.test/a#b", "-/a$"}, {Folder, "a b#c", "-/a%20b%23c/"}} {
		if got, err := Intent(false, c[0], c[1]); patterns(got) != c[2] {
			t.Errorf("the %s %q gives %q, %v", c[0], c[1], patterns(got), err)
		}
	}
}
