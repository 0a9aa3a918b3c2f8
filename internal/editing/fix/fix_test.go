package fix

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/editing/policy"
	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

const star = "User-agent: *\n"

func run(text string) lint.Result { return lint.Run(syntax.Parse(text), lint.Options{}) }

// alarms counts the warnings and errors of each check.
func alarms(text string) map[string]int {
	counts := map[string]int{}
	for _, f := range run(text).Findings {
		if f.Severity > lint.Info {
			counts[f.Check]++
		}
	}
	return counts
}

func try(t interface{ Fatal(...any) }, text string, f lint.Finding) Trial {
	budget, file := prove.NewBudget(prove.DefaultSteps), syntax.Parse(text)
	trial, err := Try(edit.New(file, policy.Presets(), budget), budget, lint.Options{}, Findings(file, lint.Options{}, ""), f)
	if err != nil {
		t.Fatal(err)
	}
	return trial
}

func tryFirst(t *testing.T, text, check string) Trial {
	findings := run(text).Findings
	i := slices.IndexFunc(findings, func(f lint.Finding) bool { return f.Check == check && f.Fix != nil })
	if i < 0 {
		t.Fatalf("%q has no fix for %s", text, check)
	}
	return try(t, text, findings[i])
}

func copies(lines string) string {
	return "# As for all crawlers (robotsmith v1: shared)\n" + lines + "# End (robotsmith)\n"
}

func TestObjectionsNameTheHarm(t *testing.T) {
	const shop = "Disallow: /shop/\nDisallow: /shop/cart/\n"
	for _, c := range []struct{ check, text, says string }{
		{"dead-rule", star + shop + "\nUser-agent: bingbot\n" + copies("Disallow: /shop/cart/\n") + "Allow: /shop/\n", "open /shop/cart/"},
		{"path-not-rooted", star + "Disallow: a/\nAllow: /a/", "rules-contradict"},
		{"rule-outside-group", "Disallow: /a/\nAllow: /a/", "rules-contradict"},
		{"invalid-crawl-delay", star + "Crawl-delay: 600s", "crawl-delay-too-long"},
		{"unknown-agent", "User-agent: bingbott\nCrawl-delay: 600\nDisallow:", "crawl-delay-too-long"},
		{"malformed-sitemap", star + "Disallow: /s\nSitemap: https://https://example.com/s.xml", "sitemap-blocked"},
		{"missing-colon", star + "Content-Signal ai-train=no\nDisallow:\nUser-agent: GPTBot\nDisallow: /a/", "signal-conflict"},
		{"path-not-rooted", star + "Disallow: a/\n" + strings.Repeat("#", syntax.GoogleMaxSize-len(star+"Disallow: a/\n")), crossesLimit},
	} {
		if said := strings.Join(tryFirst(t, c.text, c.check).Objections(), " "); !strings.Contains(said, c.says) {
			t.Errorf("%s on %.99q meets %q, want %q", c.check, c.text, said, c.says)
		}
	}
}

func TestCopiesAreMarkedAndKeptInStep(t *testing.T) {
	const own = "Disallow: /\nAllow: /blog/\n"
	const gptBot = "\nUser-agent: GPTBot\n"
	trial := tryFirst(t, star+"Disallow: /blog/drafts/\n"+gptBot+own, "group-drops-shared-rules")
	if want := star + "Disallow: /blog/drafts/\n" + gptBot + copies("Disallow: /blog/drafts/\n") + own; trial.File.String() != want || len(trial.Objections()) > 0 {
		t.Fatalf("writes %q, against %q", trial.File, trial.Objections())
	}
	made := MakeCertain(syntax.Parse(strings.Replace(trial.File.String(), gptBot, "Disalow: /blog/old/\n"+gptBot, 1)), lint.Options{})
	if got := made.File.String(); made.Count != 1 || strings.Count(got, "Disallow: /blog/old/") != 2 {
		t.Errorf("a mended typo gives %q, and leaves %v", got, made.Left)
	}
}

func TestOneObjectionHoldsUpNoOtherFix(t *testing.T) {
	made := MakeCertain(syntax.Parse(star+typos(20)+"Disallow: wp-includes/\nDisallow: a/\n"), lint.Options{})
	if made.Count != 21 || len(made.Left) != 1 {
		t.Errorf("makes %d, and leaves %v", made.Count, made.Left)
	}
	for reason, lines := range made.Left {
		if !strings.Contains(reason, "blocked-assets") || !slices.Equal(lines, []int{22}) {
			t.Errorf("leaves %v: %s", lines, reason)
		}
	}
}

func typos(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "Disalow: /%d/\n", i)
	}
	return text.String()
}

func TestEveryTypoOfALargeFileIsMended(t *testing.T) {
	const count = lint.MostFindings + 1000
	f := syntax.Parse(star + typos(count))
	made := MakeCertain(f, lint.Options{})
	if made.Count != count || len(made.Left) > 0 || len(made.File.Values(syntax.Disallow)) != count {
		t.Errorf("mends %d of %d", made.Count, count)
	}
	if before, after := f.FirstLinePastLimit(), made.File.FirstLinePastLimit(); before != after {
		t.Errorf("Google stopped in line %d, and now stops in line %d", before, after)
	}
}

func TestFixingStopsAtGooglesLimit(t *testing.T) {
	const rules = "Disallow: a/\nDisallow: b/\nDisallow: c/\n"
	for room, want := range map[int]int{3: 3, 2: 2, 0: 0, -1: 0} {
		padding := strings.Repeat("#", syntax.GoogleMaxSize-room-len(star+rules)-1) + "\n"
		made := MakeCertain(syntax.Parse(star+rules+padding), lint.Options{})
		if left := len(made.Left[crossesLimit]) + len(made.Left[movesLimit]); made.Count != want || left != 3-want {
			t.Errorf("with %d bytes to spare, %d fixes are made and %d left, want %d made", room, made.Count, left, want)
		}
	}
}

func TestOnlyCertainFixesAreApplied(t *testing.T) {
	for before, after := range map[string]string{
		"Disalow drafts/ # why":                "",
		"Disalow: drafts/ # why":               "Disallow: /drafts/ # why",
		"disallow /a:b":                        "Disallow: /a:b",
		"Disallow：\u00a0/a\u200b":              "Disallow: /a",
		"Disallow: /a, /b # why":               "Disallow: /a # why\nDisallow: /b",
		"Disallow: https://e.example/a":        "Disallow: /a",
		`Disallow: /a\nAllow: /a/b`:            "Disallow: /a\nAllow: /a/b",
		"Crawl-delay: 10s":                     "Crawl-delay: 10",
		"User-agent: GPTBot/1.1":               "User-agent: GPTBot",
		"Disallow: /a\nDisallow: /a":           "Disallow: /a",
		"Unallow: /a":                          "",
		"Disallow: all":                        "",
		"Disallow: https://e.example/":         "",
		"Disallow: /\nNoindex: /a":             "",
		"Disallow: /a\nUser_: b\nDisallow: /a": "",
		"Disallow: https://a.example/x\nSitemap: https://b.example/s": "",
	} {
		if after == "" {
			after = before
		}
		if fixed := MakeCertain(syntax.Parse(star+before+"\n"), lint.Options{}).File; fixed.String() != star+after+"\n" {
			t.Errorf("%q becomes %q", before, strings.TrimPrefix(fixed.String(), star))
		}
	}
}

func TestOfferedFixesMendTheirFinding(t *testing.T) {
	for _, text := range []string{
		star + "Disallow: /a/\nAllow: /a/b\n\nUser-agent: bingbot\nDisallow: /c/",
		star + "Crawl-delay: 5\n\nUser-agent: b\nDisallow: /b/",
		star + "Disallow: /extensions/\nAllow: /*.css$",
		star + "Disallow: /a/*.pdf**\nAllow: /a/*.pdf$",
		star + "Disallow: /_next/",
		star + "Disallow: /*.xml\nSitemap: https://example.com/sitemap.xml",
		star + "Disallow: /*.pdf$/",
		"User-agent: a\nDisallow: /.env\nUser-agent: b\nDisallow: /b/",
	} {
		findings := run(text).Findings
		i := slices.IndexFunc(findings, func(f lint.Finding) bool { return f.Severity > lint.Info })
		trial := try(t, text, findings[i])
		if objections := trial.Objections(); len(objections) > 0 || len(alarms(trial.File.String())) > 0 {
			t.Errorf("%q becomes %q: %q", text, trial.File, objections)
		}
	}
}

func TestFixesWriteWhatWasMeant(t *testing.T) {
	const gptBot = "\nUser-agent: GPTBot\n"
	for _, c := range []struct{ check, before, after string }{
		{"full-url-in-path", "Disallow: example.com/cart/", "Disallow: /cart/"},
		{"path-not-rooted", "Disallow: index.php/cart/", "Disallow: /index.php/cart/"},
		{"path-not-rooted", "Disallow: utm_source=*", "Disallow: /*?utm_source=\nDisallow: /*&utm_source="},
		{"misspelled-directive", "Disalow: my files/ # why", "Disallow: /my%20files/ # why"},
		{"noindex-unsupported", "Disallow:\nNoindex: /a # why", "Disallow:\n# why"},
		{"allow-loses", "Disallow: /*search*\nAllow: /search$", ""},
		{"allow-loses", "Disallow: /*search*\nAllow: /search\nDisallow: /search/", ""},
		{"broad-prefix", "Allow /*.jpeg\nDisallow: /search", ""},
		{"group-drops-shared-rules", "Disallow: /js/\nDisallow: /assets/\nUser-agent: Googlebot\nDisallow: /assets/", ""},
		{"missing-colon", "Disallow /", "Disallow: /"},
		{"missing-colon", "Content-Signal ai-train=no", "Content-Signal: ai-train=no"},
		{"path-not-rooted", "Disallow: wp-includes/", ""},
		{"duplicate-rule", "Disallow:" + gptBot + "Disallow: /" + gptBot + "# why\nDisallow: /", "Disallow:" + gptBot + "Disallow: /\n# why"},
		{
			"group-drops-shared-rules",
			"Disallow: /a/\nAllow: /a/b" + gptBot + "Disallow: /c/",
			"Disallow: /a/\nAllow: /a/b" + gptBot + copies("Disallow: /a/\nAllow: /a/b\n") + "Disallow: /c/",
		},
		{"group-drops-shared-rules", "Disallow: /a/\nAllow: /a/*.pdf" + gptBot + "Disallow: /a/b/", ""},
	} {
		text := star + c.before + "\n"
		findings := run(text).Findings
		i := slices.IndexFunc(findings, func(f lint.Finding) bool { return f.Check == c.check })
		if i < 0 {
			t.Errorf("%q has no %s", c.before, c.check)
			continue
		}
		got := ""
		if findings[i].Fix != nil {
			if trial := try(t, text, findings[i]); len(trial.Objections()) == 0 {
				got = strings.TrimSpace(strings.TrimPrefix(trial.File.String(), star))
			}
		}
		if got != c.after {
			t.Errorf("%q becomes %q, want %q", c.before, got, c.after)
		}
	}
}
