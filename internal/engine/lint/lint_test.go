package lint

import (
	"fmt"
	"strings"
	"testing"
)

// docs/checks.md holds an example of each check, which the command's tests run.
// These are the edges, most of them from real files.

const star = "User-agent: *\n"

// alarms lists the warnings and errors as "check@line".
func alarms(text string) string {
	var found []string
	for _, f := range run(text) {
		if f.Severity > Info {
			found = append(found, fmt.Sprint(f.Check, "@", f.Line))
		}
	}
	return strings.Join(found, " ")
}

func TestSoundFilesRaiseNoAlarm(t *testing.T) {
	for _, text := range []string{
		"",
		"\ufeff# café \u00a0 “quoted” \xe9\r\n" + star + "\u00a0\nDisallow: /l’été/\nDisallow: /می\u200cخواهم",
		star + "Disallow: /*/crc,*.htm$\nDisallow: /*?filter[]=\nDisallow: /*{{\nDisallow: /.*\nDisallow: /file.*",
		star + "Disallow: /go?to=%252F\nDisallow: /a%3Fb%3D%252F\nDisallow: /*$x\nDisallow: /*%24x\nDisallow: /a b\nDisallow: /a%20b",
		star + "Disallow: /victorias-secret/\nDisallow: /backup-cameras/\nDisallow: /*.sql$\nDisallow: /wp-admin/\nDisallow: /art/dump",
		star + "Allow: /shop/\nDisallow: /shop/cart/\nDisallow: /*?sessionid=",
		star + "Disallow: /themes/\nAllow: /themes/*.css$\nDisallow: /jsonp/\nDisallow: /*.json",
		star + "Disallow: /\n\nUser-agent: Googlebot\nUser-agent: bingbot\nAllow: /",
		star + "Disallow: /a/\n\nUser-agent: Mediapartners-Google\nUser-agent: Twitterbot\nDisallow:\n\nUser-agent: GPTBot\nDisallow: /",
		star + "Disallow: /a/\n\nUser-agent: Googlebot\nAllow: /a/",
		"User-agent: a\n\nUser-agent: b\n\nDisallow: /x/",
		"User-agent: MJ12bot\nUser-agent: Sogou web spider\nUser-agent: Roverbot\nUser-agent: SemrushBot-SA\nUser-agent: Offline Explorer\nDisallow: /",
		star + "Request-rate: 1/5\nVisit-time: 0100-0500\nContent-Usage: train-ai=n\nDisallow:\nClean-param: ref\nLicense: https://example.com/l.xml",
	} {
		if got := alarms(text); got != "" {
			t.Errorf("%q raises %s", text, got)
		}
	}
}

func TestOneCauseGivesOneFinding(t *testing.T) {
	for text, want := range map[string]string{
		"User-agnet: *\nDisallow: /a/":                                 "misspelled-directive@1",
		"User-agent: a\nDisalow: /a/\n\nUser-agent: b\nDisallow: /b/":  "misspelled-directive@2",
		"Disallow: /a/\nDisallow: /b/":                                 "rule-outside-group@1",
		strings.Repeat("Some words of a page\n\n", 200):                "unknown-directive@1",
		star + "Disallow:\n<html>\n<p>a</p>\n<p>b</p>":                 "html-not-robots@3",
		star + "Disallow: /" + strings.Repeat("a\nDisallow: /", 45000): "too-large@39385 blocks-everything@45002",
		"\u200dUser-agent: a\nDisallow: /":                             "invisible-character@1",
		star + "Disallow: cdn.example.com/a":                           "full-url-in-path@2",
		star + "Allow: /\n\n" + star + "Disallow: /":                   "split-group@4",
		"User-agent: GTPBot\nDisallow: /":                              "unknown-agent@1",
		star + "Disallow: /a/*\nAllow: /a/":                            "allow-loses@3",
		"User-agent: msnbot\nDisallow: /":                              "blocks-everything@2",
	} {
		if got := alarms(text); got != want {
			t.Errorf("%.60q raises %q, want %q", text, got, want)
		}
	}
}

func TestIgnoreComments(t *testing.T) {
	for text, want := range map[string]string{
		star + "Disallow: a # robotsmith:ignore regex-syntax, path-not-rooted\nDisallow: b":           "path-not-rooted@3",
		star + "# robotsmith:ignore path-not-rooted\n\nDisallow: a\nDisallow: b":                      "path-not-rooted@5",
		"# robotsmith:ignore path-not-rooted\nUser-agent: a\nDisallow: a\nUser-agent: b\nDisallow: b": "path-not-rooted@5",
		star + "Disallow: a\nDisallow: /\n# robotsmith:ignore-file path-not-rooted":                   "blocks-everything@3",
	} {
		if got := alarms(text); got != want {
			t.Errorf("%q raises %q, want %q", text, got, want)
		}
	}
}

func TestClosedHomePage(t *testing.T) {
	for rules, want := range map[string]string{
		"Disallow: /\nAllow: /wp-admin/admin-ajax.php": "blocks-home-page@2",
		"Disallow: /\nAllow: /$":                       "",
		"Disallow: /*\nAllow: /":                       "blocks-everything@2",
		"Disallow: /\nAllow: /ads.txt\nUser-agent: Googlebot\nUser-agent: bingbot\nAllow: /": "",
		"Disallow:\nUser-agent: bingbot\nDisallow: /\nAllow: /a/":                            "blocks-home-page@4",
	} {
		if got := alarms(star + rules); got != want {
			t.Errorf("%q raises %q, want %q", rules, got, want)
		}
	}
}
