package match_test

import (
	"slices"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// The checks find a group again by the names that its User-agent line gives.
func TestNamesLeadBackToTheirGroup(t *testing.T) {
	for _, value := range []string{"Google AdSense", "Googlebot Image", "Main Yandex robot", "MJ12bot", "Our Bot"} {
		dir := match.NewDirectory(syntax.Parse("User-agent: " + value + "\nDisallow: /\n"))
		names := match.Names(value, match.Auto)
		if len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return !dir.For(name).IsNamed() }) {
			t.Errorf("%q gives %q", value, names)
		}
	}
}

func TestAddressee(t *testing.T) {
	for value, want := range map[string]string{
		"googlebot": "Googlebot", "Googlebot/2.1": "Googlebot", "Googlebot Image": "Googlebot", "CCBot, Bytespider": "CCBot",
		"MJ12bot": "MJ12bot", "Our Bot": "Our Bot", "AcmeBot*": "AcmeBot", "Acme, Other": "Acme", "*": "*", "": "",
	} {
		if got := match.Addressee(value); got != want {
			t.Errorf("%q is for %q, want %q", value, got, want)
		}
	}
}

func TestSender(t *testing.T) {
	dir := match.NewDirectory(syntax.Parse("User-agent: *\nUser-agent: Acme/2\nDisallow: /\n"))
	for header, want := range map[string]string{
		"Mozilla/5.0 (compatible; googlebot/2.1)": "Googlebot", "acme/1.0": "Acme", "OtherBot/1.0": "OtherBot",
		"Other/1.0": "", "Mozilla/5.0 (X11; Linux) Firefox/120.0": "", "": "",
	} {
		if got := dir.Sender(header); got != want {
			t.Errorf("%q is from %q, want %q", header, got, want)
		}
	}
}

func TestABareHeaderKeepsItsProductsAndLosesItsFallbacks(t *testing.T) {
	f := syntax.Parse("User-agent: Googlebot\nUser-agent: Acme\nUser-agent: *\nDisallow: /\n")
	for name, want := range map[string]string{
		"Tool/1 Acme/2": "Acme", "Acme Two": "Acme", "Googlebot-Image/1.0": "*", "AdsBot-Google": "*", "Googlebot smartphone": "Googlebot",
	} {
		if m := match.New(f, match.Resolve(name, match.Auto).Bare(match.RFC9309)); m.Group != want || m.Dialect != match.RFC9309 {
			t.Errorf("%q follows %q in %s, want %q", name, m.Group, m.Dialect, want)
		}
	}
}
