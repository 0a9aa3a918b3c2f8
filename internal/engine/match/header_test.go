package match

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

func fileNaming(names ...string) *syntax.File {
	var text strings.Builder
	for _, name := range names {
		text.WriteString("User-agent: " + name + "\nDisallow: /" + name + "\n")
	}
	return syntax.Parse(text.String())
}

func TestGroupOfAHeaderOrAFamilyMember(t *testing.T) {
	const phone = "Mozilla/5.0 (Linux; Android 6.0.1; Nexus 5X Build/MMB29P) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0 Mobile Safari/537.36"
	for _, c := range []struct{ agent, named, want string }{
		{"AcmeBot/1.0 Scrapy/2.11", "Scrapy AcmeBot *", "AcmeBot"},
		{"AcmeBot/1.0 Scrapy/2.11", "Scrapy *", "Scrapy"},
		{phone + " MyBot/1.0", "Mozilla Nexus Chrome MyBot *", "MyBot"},
		{phone + " Acme", "Acme *", "Acme"},
		{phone, "Mozilla Linux Nexus Safari *", "*"},
		{phone + " (compatible; Googlebot/2.1)", "Nexus Googlebot *", "Googlebot"},
		{phone + " YandexSearch/7.16", "Yandex *", "*"},
		{"Mozilla/5.0 (compatible; Acme; +https://example.com/)", "Acme *", "Acme"},
		{"TelegramBot (like TwitterBot)", "Twitterbot *", "*"},
		{"Acme/1.0 (like Googlebot/2.1)", "Googlebot *", "*"},
		{"Googlebot-Image/1.0", "Googlebot *", "Googlebot"},
		{"AdsBot-Google (+http://www.google.com/adsbot.html)", "*", ""},
		{"Sogou web spider/4.0(+http://www.sogou.com/)", "web spider *", "*"},
		{"Mozilla/5.0 (compatible; YandexBlogs/0.99; robot)", "robot Yandex", "Yandex"},
		{"Baiduspider-image+(+http://www.baidu.com/)", "Baiduspider *", "Baiduspider"},
		{"Baiduspider-render", "Baiduspider *", "Baiduspider"},
		{"Baiduspider-favo", "Baiduspider *", "Baiduspider"},
		{"Baiduspider-ads", "Baiduspider *", "*"},
		{"YandexNews", "Yandex *", "Yandex"},
		{"Mozilla/5.0 (compatible; YandexTurbo/1.0)", "Yandex *", "Yandex"},
		{"YandexTurbo", "Yandex YandexTurbo", "YandexTurbo"},
		{"YandexDirect", "Yandex *", ""},
		{"coccocbot-web", "coccocbot *", "coccocbot"},
		{"Googlebot-Other", "Googlebot *", "*"},
	} {
		f := fileNaming(strings.Fields(c.named)...)
		one, many := New(f, Resolve(c.agent, Auto)), NewDirectory(f).For(c.agent)
		if one.Group != c.want || many.Group != c.want {
			t.Errorf("%s among %s follows %q and %q, want %q", c.agent, c.named, one.Group, many.Group, c.want)
		}
	}
}

func TestAHeaderActsAsItsFirstNamedProduct(t *testing.T) {
	products := []string{"AcmeBot", "Tool", "Scrapy", "Googlebot-Image", "MJ12bot", "YandexTurbo", "AdsBot-Google"}
	others := []string{"*", "Mozilla", "Chrome", "Safari", "Gecko", "Linux", "Pixel", "Twitterbot", "Googlebot", "Yandex"}
	noise := []string{"", "Mozilla/5.0 (Linux; Pixel 9)", "(KHTML, like Gecko) Chrome/1 Safari/2", "(like Twitterbot/1.0)", "(+https://example.com/Googlebot)"}
	testenv.Check(t, 500, func(t *rapid.T) {
		sent := rapid.SliceOfN(rapid.SampledFrom(products), 1, 3).Draw(t, "sent")
		named := rapid.SliceOf(rapid.SampledFrom(slices.Concat(products, others))).Draw(t, "named")
		header := ""
		for _, product := range sent {
			header += rapid.SampledFrom(noise).Draw(t, "noise") + " " + product + "/1.0 "
		}
		i := slices.IndexFunc(sent, func(p string) bool { return slices.Contains(named, p) })
		if i < 0 {
			i = max(0, slices.IndexFunc(sent, func(p string) bool { return Resolve(p, Auto).IsKnown() }))
		}
		f := fileNaming(named...)
		want := New(f, Resolve(sent[i], Auto))
		for _, got := range []*Matcher{New(f, Resolve(header, Auto)), NewDirectory(f).For(header)} {
			if got.Agent != want.Agent || got.Group != want.Group {
				t.Fatalf("%q is %+v in %q, want %+v in %q", header, got.Agent, got.Group, want.Agent, want.Group)
			}
		}
	})
}

func TestAHeaderNeedsNoSlash(t *testing.T) {
	dir := NewDirectory(syntax.Parse("User-agent: AcmeBot\nDisallow: /\n"))
	for name, allowed := range map[string]bool{"AcmeBot 1.0": false, "AcmeBot v2.1": false, "AcmeBot me@example.com": false, "AcmeBot Two": true} {
		if got := dir.For(name).Allowed("/"); got != allowed {
			t.Errorf("%q: allowed = %v", name, got)
		}
	}
}
