package compose

import (
	"strings"
	"testing"
)

func TestValues(t *testing.T) {
	for _, c := range []struct {
		check       func(string) (string, error)
		given, want string // a want that starts with ! is part of an error
	}{
		{Pattern, " /a b#c%20d ", "/a%20b%23c%20d"},
		{Pattern, "/café\u00a0x", "/café%C2%A0x"},
		{Pattern, "HTTPS://Example.com/a?b=1#top", "/a?b=1"},
		{Pattern, "https://example.com", "/"},
		{Pattern, "cart/", "/cart/"},
		{Pattern, "*.pdf$", "*.pdf$"},
		{Pattern, "example.com/cart", "!not a path"},
		{Pattern, "?sort=", "!not a path"},
		{Pattern, "/a\nAllow: /", "!line break"},
		{Pattern, "/" + strings.Repeat("a", 20000), "!longer than"},
		{Agent, "MJ12bot", "MJ12bot"},
		{Agent, "Sogou web spider", "Sogou web spider"},
		{Agent, "Googlebot Images", "!as Googlebot"},
		{Agent, "GPTBot/1.1", `!"GPTBot"`},
		{Agent, "a, b", "!a list"},
		{Agent, "*bot", "!wildcards"},
		{Agent, "a#b", "!comment"},
		{Agent, "a\rb", "!line break"},
		{Agent, " ", "!empty"},
		{Sitemap, "https://example.com/a b.xml", "https://example.com/a%20b.xml"},
		{Sitemap, "/sitemap.xml", "!not an absolute address"},
		{Delay, "0.5", "0.5"},
		{Delay, "1e3", "!not a number"},
		{Extension, "content-signal:search=yes", "Content-Signal: search=yes"},
		{Extension, "Disallow: /", "!not an extension"},
	} {
		got, err := c.check(c.given)
		if problem, isError := strings.CutPrefix(c.want, "!"); isError != (err != nil) || isError && !strings.Contains(err.Error(), problem) || !isError && got != c.want {
			t.Errorf("%.40q gives %q, %v; want %q", c.given, got, err, c.want)
		}
	}
}

func patterns(rules []Rule) string {
	return strings.NewReplacer("Disallow: ", "-", "Allow: ", "+").Replace(strings.Join(Lines(rules), " "))
}

func rules(text string) (parsed []Rule) {
	for _, word := range strings.Fields(text) {
		parsed = append(parsed, Rule{word[0] == '+', word[1:]})
	}
	return parsed
}

func TestIntent(t *testing.T) {
	for _, c := range [][3]string{
		{Folder, "drafts", "-/drafts/"},
		{Folder, "https://example.com/a/b/*", "-/a/b/"},
		{Folder, ".well-known", "-/.well-known/"},
		{Page, "thanks.html", "-/thanks.html$"},
		{Page, "/", "-/$"},
		{FileType, "*.pdf", "-/*.pdf$ -/*.pdf?"},
		{Param, "?sort", "-/*?sort= -/*&sort="},
		{Param, "filter_*", "-/*?filter_* -/*&filter_*"},
		{Param, "a,b", ""},
		{Folder, "", ""},
	} {
		if got, err := Intent(false, c[0], c[1]); patterns(got) != c[2] || (err != nil) != (c[2] == "") {
			t.Errorf("%s %q gives %q, %v", c[0], c[1], patterns(got), err)
		}
	}
	if got := patterns(Reinforce(rules("-/*?sort="), rules("+/products/ +/p/ -/checkout/ +/long-name.php"))); got != "-/products/*?sort=" {
		t.Errorf("Reinforce gives %q", got)
	}
}

func TestInherit(t *testing.T) {
	shared := rules("-/cart/ -/blog/drafts/ +/cart/help")
	for own, want := range map[string]string{
		"-/x":         "-/cart/ -/blog/drafts/ +/cart/help",
		"-/":          "",
		"-/* +/blog/": "-/cart/ -/blog/drafts/",
		"-/cart/help": "-/cart/ -/blog/drafts/",
		"+/cart/":     "-/blog/drafts/ +/cart/help",
	} {
		if got := patterns(Inherit(shared, rules(own))); got != want {
			t.Errorf("%q inherits %q, want %q", own, got, want)
		}
	}
}
