package summary

import (
	"fmt"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// say writes a file's summary on one line, with each tone but plain before its sentence.
func say(text string, steps int) string {
	var parts []string
	for _, s := range Of(syntax.Parse(text), prove.NewBudget(steps)) {
		if s.Tone != tonePlain {
			parts = append(parts, "["+s.Tone+"]")
		}
		parts = append(parts, s.Text)
	}
	return strings.Join(parts, " ")
}

func group(agents string, rules ...string) string {
	return "User-agent: " + strings.ReplaceAll(agents, " ", "\nUser-agent: ") + "\n" + strings.Join(rules, "\n") + "\n"
}

func known(purposes ...string) string {
	count := 0
	for _, purpose := range purposes {
		count += len(crawler.Members("@" + purpose))
	}
	return fmt.Sprint(count, " known")
}

func TestFoldsHoldWhatIsOnlyCounted(t *testing.T) {
	f := syntax.Parse(group("*", numbered("Disallow: /%d/\n", 5), "Allow: /1/a"))
	if got := fmt.Sprint(Of(f, prove.NewBudget(prove.DefaultSteps))[0].Folds); got != "[{2 more [/3/ /4/]} {1 exception [/1/a]}]" {
		t.Errorf("got %s", got)
	}
}

func TestWording(t *testing.T) {
	const (
		all       = "Disallow: /"
		open      = "Search engines may crawl everything."
		nobody    = " No crawler is blocked from the whole site."
		noSitemap = " The file lists no sitemap."
		training  = "CCBot GPTBot ClaudeBot Google-Extended"
	)
	tests := []struct{ name, text, want string }{
		{"empty", "", open + nobody + noSitemap},
		{"rules that close nothing", group("*", "Disallow: /a", "Allow: /a", "Disallow: b", "Disallow:"), open + nobody + noSitemap},
		{"an exception", group("*", "Disallow: /wp-admin/", "Allow: /wp-admin/admin-ajax.php", "Allow: /blog/"),
			"Search engines may not crawl /wp-admin/, with 1 exception." + nobody + noSitemap},
		{"many patterns and a repeat", group("*", "Disallow: /longest/", "Disallow: /a", "Disallow: /b", "Disallow: /a", "Disallow: /c", "Disallow: /d"),
			"Search engines may not crawl /a, /b, /c and 2 more." + nobody + noSitemap},
		{"the whole site", group("*", all),
			"[error] The whole site is closed to search engines, including Googlebot and bingbot. [warning] Other crawlers are blocked by default too." + noSitemap},
		{"all but one file", group("*", all, "Allow: /ads.txt"),
			"[error] The home page is closed to search engines, including Googlebot and bingbot. [warning] Search engines may crawl only /ads.txt." + nobody + noSitemap},
		{"the home page alone", group("bingbot", "Disallow: /$"),
			"[error] The home page is closed to bingbot. bingbot may not crawl the home page; other search engines may crawl everything." + nobody + noSitemap},
		{"Google's index page", group("*", all, "Allow: /index.html"),
			"[error] The home page is closed to bingbot and search engines that the file does not name. [warning] Googlebot may crawl only /index.html and the home page; other search engines may crawl only /index.html." + nobody + noSitemap},
		{"Googlebot and its follower", group("Googlebot", all),
			"[error] The whole site is closed to Googlebot and Applebot. Other search engines may crawl everything." + noSitemap},
		{"an old name", group("msnbot GPTBot", all),
			"[error] The whole site is closed to bingbot (which follows the msnbot group). Other search engines may crawl everything. The file also blocks GPTBot." + noSitemap},
		{"an allow-list", group("*", all) + group("Googlebot bingbot", "Allow: /"),
			"Googlebot, bingbot and Applebot may crawl everything. [warning] Crawlers are blocked by default, except Googlebot, bingbot and Applebot." + noSitemap},
		{"an allow-list without Bing", group("*", all) + group("Googlebot", "Allow: /"),
			"[error] The whole site is closed to bingbot and search engines that the file does not name. Googlebot and Applebot may crawl everything. [warning] Crawlers are blocked by default, except Googlebot and Applebot." + noSitemap},
		{"a regional engine", group("Yandex", all), "Most search engines may crawl everything. [warning] The file blocks YandexBot." + noSitemap},
		{"a lesser engine's rules", group("Slurp", "Disallow: /a"), "Most search engines may crawl everything; other rules apply to Slurp." + nobody + noSitemap},
		{"equal groups", group("*", "Disallow: /a", "Disallow: /b") + group("bingbot", "Disallow: /b", "Disallow: /a"),
			"Search engines may not crawl /a and /b." + nobody + noSitemap},
		{"a few shut out", group("gptbot MyBot GPTBot", all), open + " The file blocks GPTBot and MyBot." + noSitemap},
		{"one purpose", group(training, all), open + " The file blocks 4 of " + known("ai-training") + " AI training crawlers (such as CCBot)." + noSitemap},
		{"several purposes", group(training+" PerplexityBot MyBot", all), open + " The file blocks 5 of " + known("ai-training", "ai-search", "ai-user") + " AI crawlers (such as CCBot) and 1 other crawler." + noSitemap},
		{"partly let in", group("GPTBot", all, "Allow: /blog/"), open + nobody + " GPTBot may crawl only part of the site." + noSitemap},
		{"the rules for all, repeated", group("*", "Disallow: /a") + group("GPTBot", "Disallow: /a"), "Search engines may not crawl /a." + nobody + noSitemap},
		{"wildcards", group("*", "Disallow: /*.pdf$", "Disallow: /*?sort=*"),
			"Search engines may not crawl addresses ending in “.pdf” and addresses with “?sort=”." + nobody + noSitemap},
		{"let in by another group", group("GPTBot", all) + group("GPTBot", "Allow: /"), open + nobody + noSitemap},
		{"a sitemap twice", strings.Repeat("Sitemap: https://a.example/s.xml\n", 2), open + nobody + " The sitemap is at https://a.example/s.xml."},
		{"a relative sitemap", "Sitemap: /s.xml", open + nobody + " [warning] Crawlers cannot find the sitemap, as it lacks its full address."},
		{"good and bad sitemaps", "Sitemap: /s.xml\nSitemap: https://a.example/1\nSitemap: https://a.example/2",
			open + nobody + " [warning] There are 2 sitemaps, the first at https://a.example/1; crawlers skip 1 Sitemap line without a full address."},
		{"a web page", "<!DOCTYPE html><html></html>", "[error] " + syntax.HTML.Problem()},
		{"UTF-16", "\xff\xfeU\x00s\x00", "[error] " + syntax.UTF16.Problem()},
	}
	for _, test := range tests {
		if got := say(test.text, prove.DefaultSteps); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

func TestUndecidedIsNeitherOpenNorClosed(t *testing.T) {
	got := say(group("*", "Disallow: /a")+group("GPTBot", "Disallow: /", "Allow: /a"), 0)
	want := "[warning] Search engines must follow rules that are too complex to sum up here." +
		" [warning] The rules are too complex to tell whether the file blocks GPTBot. The file lists no sitemap."
	if got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestGivesUpOnQuadraticGroups(t *testing.T) {
	text := numbered("User-agent: bot%d\n", 1000) + numbered("Disallow: /%d/\n", 1000) + numbered("User-agent: bot%d\nDisallow: /\n", 1000)
	if got := say(text, prove.DefaultSteps); !strings.Contains(got, "too complex to tell whether it blocks") {
		t.Errorf("got %s", got)
	}
}

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func BenchmarkOf(b *testing.B) {
	const star = "User-agent: *\n"
	files := []struct{ name, text string }{
		{"typical", star + numbered("Disallow: /folder%d/\n", 15) + "Allow: /folder1/a\n" + group("GPTBot CCBot", "Disallow: /")},
		{"600 rules", star + numbered("Disallow: /folder%d/\n", 450) + numbered("Disallow: /*?key%d=\n", 120) + numbered("Allow: /folder%d/a\n", 30)},
		{"1000 groups", numbered("User-agent: bot%d\nDisallow: /\n", 1000)},
		{"10000 groups", numbered("User-agent: bot%d\nDisallow: /\n", 10000)},
	}
	for _, file := range files {
		f := syntax.Parse(file.text)
		b.Run(file.name, func(b *testing.B) {
			for b.Loop() {
				Of(f, prove.NewBudget(prove.DefaultSteps))
			}
		})
	}
}
