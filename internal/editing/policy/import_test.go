package policy

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

// asked returns, by crawler, its delay and the records below its name in its groups.
func asked(f *syntax.File) map[string]string {
	records := map[string][]string{}
	for _, g := range f.Groups(syntax.Standard) {
		var names []string
		for n := g.Start(); n < g.End; n++ {
			l := f.Line(n)
			if l.Kind == syntax.Agent {
				names = append(names, match.Names(strings.ToLower(l.Value), match.Auto)...)
			}
			if record, err := compose.Extension(l.Record()); err == nil && syntax.LookupDirective(l.Key).InGroup {
				for _, name := range names {
					records[name] = append(records[name], record)
				}
			}
		}
		for _, name := range names {
			records[name] = append(records[name], "")
		}
	}
	all, dir := map[string]string{}, match.NewDirectory(f)
	for name, list := range records {
		delay, _ := dir.For(name).CrawlDelay(f)
		slices.Sort(list)
		all[name] = fmt.Sprint(delay, slices.Compact(list))
	}
	return all
}

// checkRoundTrip holds import to its promise: every comment, and the same verdicts,
// delays and records for every crawler, or else a named line that some crawler reads.
func checkRoundTrip(t *testing.T, name, text string) (sameVerdicts, sameRecords bool) {
	f := syntax.Parse(text)
	source, skipped, err := Import(f, budget())
	if _, isTemplate := lint.IsTemplate(f); isTemplate && err != nil {
		t.Log(name, "is refused as a template")
		return false, false
	}
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	generated := syntax.Parse(generate(t, source, ""))
	namesALine := slices.ContainsFunc(skipped, func(s Skipped) bool { return s.Reason != Unread })
	c := budget().Compare(f, generated, nil, match.Auto)
	if len(c.Effects) > 0 && !namesALine {
		t.Errorf("%s: %+v, and import named no line", name, c.Effects[0])
	}
	sameRecords = true
	after := asked(generated)
	for agent, before := range asked(f) {
		if after[agent] != before {
			sameRecords = false
			if !namesALine {
				t.Errorf("%s: %s goes from %s to %s, and import named no line", name, agent, before, after[agent])
			}
		}
	}
	for l := range f.Lines() {
		if text := edit.WithoutMark(l.Comment); text != "" && !strings.Contains(generated.String(), commentLine(text)) {
			t.Errorf("%s: the comment on line %d is lost", name, l.Number)
		}
	}
	return len(c.Effects) == 0, sameRecords
}

func TestRealFilesSurviveImport(t *testing.T) {
	if testing.Short() {
		t.Skip("the real files are slow to read")
	}
	verdicts, records, files := 0, 0, testenv.RealFiles(t)
	for _, file := range files {
		sameVerdicts, sameRecords := checkRoundTrip(t, file.Name, file.Text)
		if sameVerdicts {
			verdicts++
		}
		if sameRecords {
			records++
		}
	}
	t.Logf("of %d files, %d keep every verdict, and %d every delay and record", len(files), verdicts, records)
}

func TestAnyOrderOfLinesSurvivesImport(t *testing.T) {
	lines := rapid.SliceOfN(rapid.SampledFrom([]string{
		"User-agent: *", "User-agent: a", "User-agent: A", "User-agent: b", "User-agent: c", "Disallow: /x", "Allow: /x/y", "Disallow:", "Allow:",
		"Crawl-delay: 1", "Crawl-delay: 2", "Request-rate: 1/5", "Content-Signal: search=no", "Host: h", "Sitemap: https://example.com/s", "junk", "", "",
	}), 0, 14)
	testenv.Check(t, 500, func(r *rapid.T) {
		text := ""
		for i, line := range lines.Draw(r, "lines") {
			if rapid.Bool().Draw(r, "commented") {
				line += fmt.Sprintf("# c%d.", i)
			}
			text += line + "\n"
		}
		if _, sameRecords := checkRoundTrip(t, text, text); !sameRecords {
			r.Fatalf("a delay or a record changes in\n%s", text)
		}
	})
}

func TestADelayStaysWithTheCrawlersAboveIt(t *testing.T) {
	source, skipped, err := Import(syntax.Parse("User-agent: bingbot\nCrawl-delay: 30\n\nUser-agent: *\nDisallow: /a\n"), budget())
	want := "User-agent: *\nDisallow: /a\n\nUser-agent: bingbot\nDisallow: /a\nCrawl-delay: 30\n"
	if err != nil || len(skipped) > 0 || !strings.HasPrefix(source, "version: 1\n") || generate(t, source, "") != want {
		t.Errorf("got %v, %v and\n%s", err, skipped, source)
	}
}

func TestCommentsComeBackInPlace(t *testing.T) {
	want := read(t, "testdata/v2/robots.txt")
	source, _, err := Import(syntax.Parse(want), budget())
	if got := generate(t, source, ""); err != nil || got != want {
		t.Errorf("got %v and\n%s", err, got)
	}
}

func TestAPlatformsMarksDoNotPassThroughAPolicy(t *testing.T) {
	marked := "User-agent: *\n# My shop (robotsmith v1: wordpress)\nDisallow: /wp-admin/\nAllow: /wp-admin/admin-ajax.php\n# End (robotsmith)\nDisallow: /mine/\n"
	source, _, err := Import(syntax.Parse(marked), budget())
	got := generate(t, source, "")
	if err != nil || strings.Contains(got, "robotsmith") || !strings.Contains(got, "# My shop\n") || !strings.Contains(got, "Disallow: /mine/\n") {
		t.Errorf("got %v and\n%s", err, got)
	}
}

func TestGeneratedMarksAreCurrentAndSurviveImport(t *testing.T) {
	for _, source := range []string{
		"presets: [block-ai-training]",
		"presets: [block-seo-tools, block-ai, wordpress, block-ai-training]\nsitemaps: [https://example.com/s.xml]",
		"presets: [block-ai, block-ai-training]\nleave-out: [ccbot, '@ai-user']",
		"presets: [block-ai-training]\nleave-out: ['@ai-training']\ngroups: {agents: a, disallow: /a}",
		"presets: [block-ai]\ngroups: [{agents: GPTBot, allow: /open/}, {agents: CCBot, disallow: /a}]",
		"presets: [block-all, block-ai]",
	} {
		want := generate(t, source, "")
		f := syntax.Parse(want)
		e := edit.New(f, Presets(), budget())
		standings, unsound := e.Standings()
		if len(standings) == 0 || len(unsound) > 0 {
			t.Errorf("%q has no sound marks:\n%s", source, want)
		}
		for _, s := range standings {
			if len(s.Missing)+len(s.Named)+len(s.Others) > 0 || !e.Preset(s.Preset).On {
				t.Errorf("%q: %s lacks %v, and shows %+v", source, s.Preset.Name, s.Missing, e.Preset(s.Preset))
			}
		}
		started, err := Start(f, budget())
		if got := generate(t, started.YAML, ""); err != nil || got != want || !started.IsSame || len(started.Skipped) > 0 {
			t.Errorf("%q comes back with %v and %v as\n%s", source, err, started.Skipped, got)
		}
	}
}

func TestAChangedListIsImportedAsItStandsAndNamed(t *testing.T) {
	current := generate(t, "presets: [block-ai-training]", "")
	for name, text := range map[string]string{
		"stale":            strings.Replace(current, "User-agent: GPTBot\n", "", 1),
		"with a comment":   strings.Replace(current, "GPTBot\n", "GPTBot # mine\n", 1),
		"with a record":    current + "Request-rate: 1/5\n",
		"with one crawler": "User-agent: Mine\n" + current,
	} {
		sameVerdicts, sameRecords := checkRoundTrip(t, name, text)
		source, skipped, _ := Import(syntax.Parse(text), budget())
		if !sameVerdicts || !sameRecords || len(skipped) != 1 || strings.Contains(source, "presets") {
			t.Errorf("%s: got %v and\n%s", name, skipped, source)
		}
	}
}

func TestALongRunOfCommentsIsOneItem(t *testing.T) {
	run := strings.Repeat("#\n# a \"b\"\n## c\n", longRun)
	want := run + "\nUser-agent: *\n" + run + "Disallow: /a\n\n" + run
	source, _, err := Import(syntax.Parse(want), budget())
	if got := generate(t, source, ""); err != nil || got != want || strings.Count(source, "\n") > longRun {
		t.Errorf("got %v and\n%s\nfrom\n%s", err, got, source)
	}
}

func FuzzImport(f *testing.F) {
	f.Add("# top\nUser-agent: *\nUser-agent: a/1 # c\nDisallow: /a b\nAllow: x\nCrawl-delay: 1\nHost: h\nSitemap: https://example.com/")
	f.Add("User-agent: null\nDisallow: /\"\\\xff\nuser agent: b\nAllow: *:")
	f.Fuzz(func(t *testing.T, text string) { checkRoundTrip(t, "input", text) })
}
