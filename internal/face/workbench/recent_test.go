package workbench

import (
	"fmt"
	"testing"
)

func TestAProofNamesWhatARecentEditBroke(t *testing.T) {
	const old = "User-agent: *\nDisallow: /shop/old\n"
	const closed = "User-agent: *\nDisallow: /shop/\nAllow: /shop/old\n"
	for _, c := range []struct {
		agent   string
		allow   bool
		text    string
		earlier []string
		url     string
		edit    int
	}{
		{"Googlebot", true, old, nil, "/shop/old", 0},
		{"Googlebot", true, old + "Disallow: /blog/\n", []string{old}, "/shop/old", 0},
		{"Googlebot", true, old + "Disallow: /shop/old/a\n", []string{old}, "/shop/old", 0},
		{"Googlebot", true, old + "Disallow: /shop/free\n", []string{old}, "/shop/old", 0},
		{"Googlebot", true, old + "Disallow: /shop/tea\n", []string{old}, "/shop/tea", 1},
		{"Googlebot", true, old + "Disallow: /\n", []string{old}, "/shop/x", 1},
		{"Googlebot", true, old, []string{old + "Allow: /shop/old/new\n"}, "/shop/old/new", 1},
		{"Googlebot", true, old + "Disallow: /shop/tea\n#\n", []string{old + "Disallow: /shop/tea\n", old}, "/shop/tea", 2},
		{"Googlebot", false, closed + "Allow: /shop/tea\n", []string{closed}, "/shop/tea", 1},
		{"Googlebot", false, old, []string{old + "Disallow: /shop/tea\n"}, "/shop/tea", 1},
		{"@search", true, old + "User-agent: bingbot\nDisallow: /shop/tea\n", []string{old}, "/shop/tea", 1},
	} {
		expect := fmt.Sprintf(`[{"agent":%q,"allow":%t,"pattern":"/shop/","except":["/shop/free"]}]`, c.agent, c.allow)
		got, err := verify(t.Context(), verifyParams{subject{Text: c.text}, expect, c.earlier})
		if err != nil || got.Proofs[0].URL != c.url || got.Proofs[0].Edit != c.edit {
			t.Errorf("%+v gives %+v, %v", c, got.Proofs, err)
		}
	}
}
