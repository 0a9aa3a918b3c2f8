package lint

import (
	"slices"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

// messagesOf joins the messages of one check, or of all if check is "".
func messagesOf(findings []Finding, check string) string {
	var messages []string
	for _, f := range findings {
		if check == "" || f.Check == check {
			messages = append(messages, f.Message)
		}
	}
	return strings.Join(messages, "\n")
}

func TestOpenLintCases(t *testing.T) {
	type openCase struct {
		ID, Kind, Robots     string
		Expect, Forbid, Says any // other kinds of case give these other types
	}
	list := func(value any) (texts []string) {
		items, _ := value.([]any)
		for _, item := range items {
			texts = append(texts, item.(string))
		}
		return texts
	}
	cases := testenv.Must(t, func() ([]openCase, error) { return testenv.JSONLines[openCase]("open-cases.jsonl") })
	for _, c := range slices.DeleteFunc(cases, func(c openCase) bool { return c.Kind != "lint" }) {
		t.Run(c.ID, func(t *testing.T) {
			if len(list(c.Expect))+len(list(c.Forbid))+len(list(c.Says)) == 0 {
				t.Fatal("the case asks for nothing")
			}
			findings := run(c.Robots)
			for _, check := range list(c.Expect) {
				if messagesOf(findings, check) == "" {
					t.Errorf("no %s in %+v", check, findings)
				}
			}
			for _, f := range findings {
				if f.Severity > Info && slices.Contains(list(c.Forbid), f.Check) {
					t.Errorf("false alarm: %+v", f)
				}
			}
			for _, text := range list(c.Says) {
				if said := messagesOf(findings, ""); !strings.Contains(said, text) {
					t.Errorf("%q is not in %q", text, said)
				}
			}
		})
	}
}

func TestRouteParameters(t *testing.T) {
	for _, spelling := range []string{":id", ":path*", ":id?", "$id", "[id]", "[...slug]", "[[...slug]]", "[user-id]", "{id}", "{id?}", "{id:int}", "{*rest}", "<id>", "<int:id>"} {
		text := star + "Disallow: /users/" + spelling + "/edit"
		if got := alarms(text); got != "route-parameter@2" || !strings.HasSuffix(messagesOf(run(text), "route-parameter"), "Disallow: /users/*/edit") {
			t.Errorf("%s gives %+v", spelling, run(text))
		}
	}
	for _, pattern := range []string{"/wiki/Special:Search", "/*?filter[size]=", "/*/{link}", "/{id}/", "/a/{0}/", "/:f:/g/", "/odata/$metadata", "/a/[object%20Object]", "/a/[", "/a/[[", "/a/:"} {
		if got := alarms(star + "Disallow: " + pattern); got != "" {
			t.Errorf("%s raises %s", pattern, got)
		}
	}
}

func TestAlarmsAndTheirLookalikes(t *testing.T) {
	const sitemap, other = "Sitemap: https://example.com/s.xml", "https://example.com/t.xml"
	for lines, want := range map[string]string{
		"Disallow: /a/\nAllow: /a/":                      "rules-contradict@2",
		"Disallow:\nAllow:":                              "",
		"Disallow: /a/\nUser-agent: GPTBot\nAllow: /a/":  "",
		"Disallow: /a/[a-z]":                             "regex-syntax@2",
		"Disallow: *{{ url }}*":                          "space-in-path@2",
		"Crawl-delay: 30":                                "",
		"Crawl-delay: 31":                                "crawl-delay-too-long@2",
		"Disallow:\nUser-agent: msnbot\nCrawl-delay: 90": "crawl-delay-too-long@4",
		"Disallow:\nUser-agent: CCBot\nCrawl-delay: 900": "",
		"Crawl-delay: 1\nCrawl-delay: 900":               "",
		"Sitemap: https://https//example.com/s.xml":      "malformed-sitemap@2",
		"Sitemap: https://undefined/s.xml":               "malformed-sitemap@2",
		"Sitemap: https://$HOST/s.xml":                   "malformed-sitemap@2",
		"Sitemap: https://example.comsitemap.xml":        "malformed-sitemap@2",
		"Sitemap: https://example.com/" + other:          "malformed-sitemap@2",
		"Sitemap: https://null.example/s.xml":            "",
		"Sitemap: https://cdn.example/fetch/" + other:    "",
		sitemap + ", " + other:                           "malformed-sitemap@2",
		sitemap + other:                                  "malformed-sitemap@2",
		sitemap + "?from=" + other:                       "",
		"Clean-param: a&b /shop/*.php":                   "",
		"Clean-param:":                                   "invalid-record@2",
		"Clean-param: /shop/ a":                          "invalid-record@2",
		"Clean-param: a, b":                              "invalid-record@2",
		"Clean-param: a b":                               "invalid-record@2",
		"Clean-param: a /shop?x":                         "invalid-record@2",
		"Clean-param: " + strings.Repeat("a&", 251):      "invalid-record@2",

		// Real files hold these on purpose, so they are notes at most.
		"Disallow: /files/[user]/\nDisallow: /*/.git/":    "",
		"Disallow:\nUser-agent: bingbot\nCrawl-delay: 60": "",
		"ACAP-crawler: *":                                       "",
		"Disallow: /pub/":                                       "",
		"Disallow: /*$revision\nDisallow: /*$*":                 "",
		"Disallow: /dump/\nDisallow: /news/backup/":             "",
		"Disallow: /a%2520b%3Ft%3D1":                            "",
		"Disallow: /a/\nUser-agent: rogerbot\nDisallow:":        "",
		"Disallow:\nUser-agent: VSE/1.0\nDisallow: /":           "",
		"Disallow: /\nAllow: /$\n" + sitemap:                    "",
		"Disallow:\nUser-agent: a\n\n" + star + "Disallow: /a/": "",
	} {
		if got := alarms(star + lines); got != want {
			t.Errorf("%.70q raises %q, want %q", lines, got, want)
		}
	}
}

func TestFindingsCoverAllTheirInstances(t *testing.T) {
	const many = "User-agent: a\nUser-agent: b\nUser-agent: c\nUser-agent: d\nUser-agent: Baiduspider\nUser-agent: Googlebot\n"
	for _, c := range []struct{ check, lines, says string }{
		{"group-drops-shared-rules", "Disallow: /a/\n" + many + "Disallow: /c/", "Googlebot, Baiduspider, a, b and 2 more"},
		{"group-drops-shared-rules", "Disallow: /a/\nDisallow: /b/\n" + many + "Disallow: /c/", "lines 2 and 3"},
		{"allow-loses", "Disallow: /cache/\nDisallow: /themes/\nAllow: /*.css", "/cache/ (line 2)"},
		{"allow-loses", "Disallow: /*shop*\nDisallow: /*hop***\nAllow: /shop", "line 2"},
		{"rules-contradict", "Allow: /a/\nAllow: /a/\nDisallow: /a/", "lines 2 and 3"},
		{"route-parameter", "Disallow: /a/:b/c/:d", ":b and :d"},
		{"blocked-assets", "Disallow: /js/", "Googlebot and bingbot"},
		{"blocks-everything", "User-agent: YandexBot\nDisallow: /", "YandexBot"},
		{"sitemap-blocked", "Disallow: /s\nSitemap: https://example.com/s.xml", "Googlebot and bingbot"},
		{"sitemap-blocked", "Disallow: /s\nUser-agent: bingbot\nDisallow: /s\nSitemap: https://example.com/s.xml", "Line 4 closes it to bingbot"},
		{"sensitive-path", "Disallow: /.env\nUser-agent: a\nDisallow: /.env", "line 4"},
		{"split-group", "Allow: /a/\nAllow: /b/\n" + star + "Disallow: /a/\nDisallow: /b/", "/b/"},
		{"joined-groups", "\nUser-agent: a\nDisallow: /a/\nDisallow: /b/", "1 more rule"},
		{"crawl-delay-ignored", "Crawl-delay: 1\nCrawl-delay: 2", "line 3"},
		{"crawl-delay-too-long", "Crawl-delay: 600", "144 requests"},
	} {
		if said := messagesOf(run(star+c.lines), c.check); !strings.Contains(said, c.says) {
			t.Errorf("%s on %q lacks %q: %s", c.check, c.lines, c.says, said)
		}
	}
}
