package form

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

func TestOpeningAURLDoesThatAlone(t *testing.T) {
	const typo = "User-agent: *\nDisallow /admin/\nDisallow: /search\n"
	for name, c := range map[string]struct {
		file, url, kind string
		want, says      string // want is "" if nothing may change
	}{
		"for all search crawlers": {typo, "/search?q=tea", forSearch, typo + "Allow: /search?q=tea$\n", "Opened /search?q=tea to Googlebot and all crawlers"},
		"a new group keeps what Google forgave": {typo, "/search?q=tea", "crawler",
			typo + "\nUser-agent: Googlebot\n# As for all crawlers (robotsmith v1: shared)\nDisallow: /search\n# End (robotsmith)\nDisallow /admin/\nAllow: /search?q=tea$\n", "Opened /search?q=tea to Googlebot"},
		"each group that they follow, but one that is shut out": {"User-agent: *\nDisallow: /a\nUser-agent: bingbot\nDisallow: /a\nUser-agent: Yandex\nDisallow: /\n", "/a/b", forSearch,
			"User-agent: *\nDisallow: /a\nAllow: /a/b$\nUser-agent: bingbot\nDisallow: /a\nAllow: /a/b$\nUser-agent: Yandex\nDisallow: /\n", "Opened /a/b"},
		"under a mistyped User-agent line":         {"User Agent: *\nDisallow: /a\n", "/a/b", forSearch, "User Agent: *\nDisallow: /a\nAllow: /a/b$\n", "Opened /a/b to Googlebot"},
		"an index page opens its folder to Google": {"User-agent: *\nDisallow: /shop/\n", "/shop/index.html", forSearch, "", "It would also open /shop/ to Googlebot"},
		"a fragment is never sent":                 {"User-agent: *\nDisallow: /shop/\n", "/shop/a#top", forSearch, "User-agent: *\nDisallow: /shop/\nAllow: /shop/a$\n", "Opened /shop/a "},
	} {
		o, err := Do(syntax.Parse(c.file), match.Resolve("Googlebot", match.Auto), budget(), Action{Do: "set-url", Value: c.url, Kind: c.kind, On: true})
		if said := o.Note + strings.Join(o.Objections, " "); err != nil || o.File.String() != cmp.Or(c.want, c.file) || !strings.Contains(said, c.says) {
			t.Errorf("%s: %v, says %q of\n%s", name, err, said, o.File)
		}
	}
}

func TestACrawlerThatIsLeftOutStaysSoInEveryList(t *testing.T) {
	training, all := Action{Do: "preset", Value: "block-ai-training", On: true}, Action{Do: "preset", Value: "block-ai", On: true}
	leaveOut := Action{Do: "leave-out", Kind: "block-ai-training", Value: "Google-Extended", On: true}
	for _, clicks := range [][]Action{{training, leaveOut, all}, {training, all, leaveOut}} {
		o, err := try(syntax.Parse("User-agent: *\nDisallow: /cart/\n"), clicks...)
		if dir := match.NewDirectory(o.File); err != nil || !dir.For("Google-Extended").Allowed("/") || dir.For("ChatGPT-User").Allowed("/") {
			t.Errorf("%v gives %v and\n%s", clicks, err, o.File)
		}
	}
}

func TestEndingAJoinedGroupKeepsItsCopiesInStep(t *testing.T) {
	f := syntax.Parse("User-agent: *\nDisallow: /cart/\n\nUser-agent: bingbot\nCrawl-delay: 5\n\nUser-agent: GPTBot\nDisallow: /\n")
	o, err := try(f, Action{Do: "fix", Line: 7, Kind: "joined-groups", Value: "End the group above with the rules of the * group"},
		Action{Do: "add-rule", Line: 1, Kind: compose.Folder, Value: "drafts"})
	if bing := match.NewDirectory(o.File).For("bingbot"); err != nil || !bing.Allowed("/") || bing.Allowed("/cart/") || bing.Allowed("/drafts/") {
		t.Errorf("%v, %q and\n%s", err, o.Objections, o.File)
	}
}

func TestAClickLeavesTheRestAsItWas(t *testing.T) {
	const star = "User-agent: *\n"
	for name, c := range map[string]struct {
		file       string
		clicks     []Action
		want, says string // want is "" if nothing may change
	}{
		"a closed folder, from a parameter": {star + "Disallow: /*?\nDisallow: /admin/\n", []Action{Place(compose.Param, "sort", "", true)}, "", "your rules for /admin/."},
		"an inner folder, from a folder":    {star + "Disallow: /shop/\nDisallow: /*/private/\n", []Action{Place(compose.Folder, "/shop/catalogue/", "", true)}, "", "your rules for /*/private/."},
		"two typed folders":                 {star + "Disallow: /a\n", []Action{{Do: "close-folders", Value: "/cart/, /*/pay/"}}, star + "Disallow: /a\nDisallow: /cart/\nDisallow: /*/pay/\n", "Closed /"},
		"a typed note":                      {star + "Disallow: /a\n", []Action{{Do: "close-folders", Value: "/cart/ # basket"}}, "", "#"},
		"a narrower rule":                   {star + "Disallow: /*?sort=price\n", []Action{Place(compose.Param, "sort", "", true)}, "", "as a whole"},
		"a needless wildcard":               {star + "Disallow: /shop/*\nDisallow: /shop/cart/\n", []Action{Place(compose.Folder, "/shop/", "", true)}, star + "Disallow: /shop/cart/\n", "Removed Disallow: /shop/*."},
		"a delay, from a move":              {"User-agent: bingbot\nCrawl-delay: 1\nDisallow: /a\n\nUser-agent: bingbot\nCrawl-delay: 30\nDisallow: /b\n", []Action{{Do: "move-group", Line: 1, On: true}}, "", "from 1 s to 30 s"},
		"unknown lines, from a new group":   {star + "Disallow: /\nNoindex: /n\n# why\nFoo: bar\n", []Action{{Do: "add-group", Value: "a"}}, star + "Disallow: /\nNoindex: /n\n# why\nFoo: bar\n\nUser-agent: a\n", ""},
		"copies follow unasked":             {star + "Disallow: /a\n", []Action{{Do: "add-group", Value: "GPTBot"}, {Do: "set-url", Value: "/b", Kind: forSearch}}, star + "Disallow: /a\nDisallow: /b$\n", "Closed /b"},
	} {
		f := syntax.Parse(c.file)
		o, err := try(f, c.clicks...)
		said := fmt.Sprint(err, o.Note, o.Objections)
		if text := cmp.Or(o.File, f).String(); !strings.HasPrefix(text, c.want) || c.want == "" && text != c.file || !strings.Contains(said, c.says) {
			t.Errorf("%s: says %q of\n%s", name, said, text)
		}
	}
}

func TestOneOpenFileIsInNoFileTypesWay(t *testing.T) {
	f := do(t, syntax.Parse("User-agent: *\nDisallow:\n"), Action{Do: "platform", Value: "wordpress"}).File
	o := do(t, f, Action{Do: "add-rule", Line: 1, Kind: compose.FileType, Value: "pdf"})
	if intent := Show(match.NewDirectory(o.File), budget()).Groups[0].Intents[0]; !intent.On || strings.Contains(o.Note+intent.Note, "admin-ajax") {
		t.Errorf("%+v, with the note %q", intent, o.Note)
	}
}

// A click is one of the form's buttons, with the flips that its label allows.
type click struct {
	Action
	allows func(m *match.Matcher, url string, opens bool) bool // m is the crawler's, after the click
}

func someClick(roll dice, f *syntax.File, urls []string) click {
	url, on, list := pick(roll, urls), roll(2) == 0, mustPreset(pick(roll, []string{"block-ai", "block-ai-training", "block-seo-tools"}))
	isURL := func(m *match.Matcher, flipped string, opens bool) bool {
		return match.Path(flipped, m.Dialect) == match.Path(url, m.Dialect) && opens == on
	}
	nothing := func(*match.Matcher, string, bool) bool { return false }
	all := []click{
		{Action{Do: "set-url", Value: url, On: on, Kind: forSearch}, isURL},
		{Action{Do: "set-url", Value: url, On: on}, func(m *match.Matcher, flipped string, opens bool) bool {
			return isURL(m, flipped, opens) && strings.EqualFold(m.Group, "Googlebot")
		}},
		{Action{Do: "preset", Value: list.Name, On: on}, func(m *match.Matcher, _ string, opens bool) bool {
			return opens != on && (list.Lists(m.Agent.Token) || list.Lists(m.Group))
		}},
		{Action{Do: "tidy"}, nothing},
	}
	if groups := f.Groups(syntax.Standard); len(groups) > 0 {
		all = append(all, click{Action{Do: "move-group", Line: pick(roll, groups).Start(), On: on}, nothing})
	}
	return pick(roll, all)
}

// urlsOf gives URLs that a file's rules decide, and some of their neighbours.
func urlsOf(f *syntax.File, roll dice) []string {
	urls := []string{"/", "/some/page"}
	for range 12 {
		l := f.Line(1 + roll(f.Len()))
		if url := strings.NewReplacer("*", "x", "$", "").Replace(l.Value); l.GoogleKind.IsRule() && strings.HasPrefix(url, "/") && !strings.HasPrefix(url, "//") && weburl.Is(url) && url != "/robots.txt" {
			urls = append(urls, url, url+"more", path.Dir(url)+"/index.html")
		}
	}
	return slices.DeleteFunc(urls, func(url string) bool { return strings.HasPrefix(url, "//") })
}

// The matcher alone, with no proof, confirms on real files with typos and named groups that a
// click which is applied flips only what its label says, and that one in question changes nothing.
func TestEachAppliedClickDoesWhatItClaims(t *testing.T) {
	clicks, questions := 0, 0
	for i, file := range testenv.RealFiles(t) {
		f := syntax.Parse(file.Text)
		hasTypo := slices.ContainsFunc(slices.Collect(f.Lines()), func(l syntax.Line) bool { return l.Kind != l.GoogleKind })
		if f.Format() != syntax.Text || len(file.Text) > 30_000 || !hasTypo && (i%20 > 0 || len(f.Groups(syntax.Standard)) < 2) {
			continue
		}
		roll := rand.New(rand.NewPCG(9309, uint64(i))).IntN
		urls := urlsOf(f, roll)
		for range 8 {
			c := someClick(roll, f, urls)
			o, err := Do(f, match.Resolve("Googlebot", match.Auto), budget(), c.Action)
			if clicks++; err != nil || o.Question != "" && o.File != f {
				t.Fatalf("%s: %+v: %v %s", file.Name, c.Action, err, o.Question)
			} else if o.Question != "" {
				questions++
			}
			was, is := match.NewDirectory(f), match.NewDirectory(o.File)
			for _, agent := range slices.Concat(crawler.Tokens(crawler.Main()), edit.Crawlers(f)) {
				old, now := was.For(agent), is.For(agent)
				for _, url := range urls {
					if opens := now.Allowed(url); opens != old.Allowed(url) && !c.allows(now, url, opens) {
						t.Fatalf("%s: %+v also flips %s for %s:\n%.3000s", file.Name, c.Action, url, agent, o.File)
					}
				}
			}
			if c.Do == "set-url" && o.File != f && is.For("Googlebot").Allowed(c.Value) != c.On {
				t.Fatalf("%s: %+v does not do so:\n%.3000s", file.Name, c.Action, o.File)
			}
			f = o.File
		}
	}
	if t.Logf("%d of %d clicks were questioned", questions, clicks); clicks == 0 || questions > clicks/10 {
		t.Error("the gate must let most clicks through")
	}
}
