package suggest

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/input"
	"github.com/robotsmith/robotsmith/internal/input/inventory"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

// logged returns the evidence of a file and of Googlebot's requests.
func logged(file, urls string) evidence {
	r := evidence{File: syntax.Parse(file), Keep: kept("/"), Most: 20}
	r.Traffic = newTraffic(r.File, nil)
	r.ask("Googlebot", urls)
	return r
}

func (r evidence) ask(crawler, urls string) {
	for url := range strings.FieldsSeq(urls) {
		r.Traffic.add(input.Request{URL: url, Agent: crawler}, crawler, crawler != "")
	}
}

func (r evidence) mustPlan(t *testing.T) *Plan {
	t.Helper()
	p, err := makePlan(t.Context(), r)
	if err != nil || p.ClosesKept() {
		t.Fatalf("got %+v, %v", p, err)
	}
	return p
}

func values(proposals []Proposal) string {
	var all []string
	for _, p := range proposals {
		all = append(all, p.Value)
	}
	return strings.Join(all, " ")
}

func TestWasteSparesWhatIsVital(t *testing.T) {
	r := logged("User-agent: *\nDisallow: /old/\nSitemap: https://shop.test/lists/all\n", `/ /?sort=1 /c?a=1&sort=2 /c?sort=3 /tag/1 /tag/1 /app/1 /app/main.JS
		/x?build=1 /x.css?build=1 /maps/1 /maps/sitemap.xml.gz /assets/1 /kept/1 /kept/2 /old/1 /lists/1`)
	r.Keep = kept("/kept/1", "/c?a=1")
	got := r.mustPlan(t).Proposals
	if values(got) != "sort /tag/" || got[0].Requests != 3 || got[1].Requests != 2 || got[1].URLs != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestWhatMayMatterIsHeldBackUntilAccepted(t *testing.T) {
	for _, c := range []struct{ name, url, crawler, reason string }{
		{"/pics/", "/pics/a.JPG", "Googlebot", "images"},
		{"/pics/", "/pics/a.png", "", "images"},
		{"/news/", "/news/feed/", "Googlebot", "feeds"},
		{"flav", "/?flav=rss20", "Googlebot", "feeds"},
		{"page", "/?page=2", "Googlebot", "pages of a list"},
		{"/page/", "/page/2", "Googlebot", "pages of a list"},
		{"gclid", "/?gclid=1", "Googlebot", "ads"},
		{"utm_source", "/?utm_source=a", "Googlebot", "ads"},
		{"/offer/", "/offer/a?gclid=1", "", "ads"},
		{"/offer/", "/offer/a", "AdsBot-Google", "ads"},
		{"/api/", "/api/items", "Googlebot", "API"},
		{"/x/", "/x/1", "Googlebot-Image", "image"},
		{"/x/", "/x/1", "Twitterbot", "previews"},
		{"/x/", "/x/1", "Feedly", "Feed readers"},
		{";jsessionid", "/a.css;jsessionid=1", "Googlebot", "style"},
	} {
		r := logged("", "")
		r.ask(c.crawler, c.url)
		if isFolder(c.name) {
			r.ask("bingbot", c.name+"other")
		}
		p := r.mustPlan(t)
		if len(p.Proposals) > 0 || values(p.HeldBack) != c.name || !strings.Contains(p.HeldBack[0].Held, c.reason) {
			t.Fatalf("%s: got %+v", c.url, p)
		}
		r.Accept = []string{strings.TrimPrefix(c.name, ";")}
		if accepted := r.mustPlan(t); values(accepted.Proposals) != c.name || accepted.Proposals[0].Requests != p.HeldBack[0].Requests || len(accepted.HeldBack) > 0 {
			t.Errorf("%s: accepting gives %+v", c.url, accepted)
		}
	}
}

func TestAStrayVisitorOrALaterPageHoldsNoFilterBack(t *testing.T) {
	r := logged("", strings.Repeat("/c?sort=1 /c?sort=1&page=2 ", 100))
	r.ask("Twitterbot", "/c?sort=1")
	if p := r.mustPlan(t); values(p.Proposals) != "sort" || len(p.HeldBack) > 0 {
		t.Errorf("got %+v", p)
	}
}

func TestProposalsShareTheLossThatIsAllowed(t *testing.T) {
	for maxLoss, want := range map[float64]string{0: "sort", 0.2: "size sort", 0.3: "size sort", 0.5: "size colour sort", 100: "size colour sort"} {
		r := logged("", strings.Repeat("/c?size=1 ", 5)+strings.Repeat("/c?colour=1 ", 4)+"/c?sort=1 /c?sort=2 /c?brand=1")
		r.Keep = append(kept("/c?brand=2"), []inventory.URL{{Path: "/", Weight: 995}, {Path: "/c?size=2", Weight: 2}, {Path: "/c?colour=2", Weight: 3}, {Path: "/c?sort=3"}}...)
		r.Unit, r.MaxLoss = "Clicks", maxLoss
		p := r.mustPlan(t)
		if values(p.Proposals) != want || p.Loses.Share > maxLoss || !strings.HasSuffix(values(p.HeldBack), "brand") {
			t.Errorf("%v%%: got %+v", maxLoss, p)
		}
		if got := slices.Concat(p.HeldBack, p.Proposals); !slices.ContainsFunc(got, func(p Proposal) bool {
			return p.Effect(r.Unit) == "saves 5 requests for 1 URL and costs 2 clicks (0.2%)"
		}) {
			t.Errorf("%v%%: got %+v", maxLoss, got)
		}
	}
}

func TestARequestIsSavedOnlyByItsOwnCrawlersRules(t *testing.T) {
	r := logged("User-agent: *\nDisallow:\n\nUser-agent: GPTBot\nDisallow: /\n\nUser-agent: bingbot\nAllow: /tag/1\nAllow: /let/in\n", "")
	for _, name := range strings.Fields("Googlebot bingbot GPTBot AdsBot-Google DuckDuckBot") {
		r.ask(name, "/tag/1")
	}
	r.ask("AdsBot-Google", "/ads/1")
	r.ask("bingbot", "/let/in")
	if p := r.mustPlan(t); values(p.HeldBack) != "/tag/" || p.HeldBack[0].Requests != 2 {
		t.Errorf("got %+v", p)
	}
	r.Accept = []string{"/tag/"}
	if p := r.mustPlan(t); values(p.Proposals) != "/tag/" || p.Proposals[0].Requests != 2 || strings.Contains(p.File.String(), "Disallow: /let/") {
		t.Errorf("got %+v", p)
	}
}

func TestStatedSavingsAreTrueInAnyRoom(t *testing.T) {
	files := []string{"", "User-agent: *\nAllow: /\nAllow: /en/c/\nDisallow: /de/\n\nUser-agent: bingbot\nAllow: /*?sort=1\nDisallow: /fr/\n"}
	for seed, room := range []int{usualRoom, usualRoom, 200_000, 200_000, 20_000, 20_000} {
		random, r := rand.New(rand.NewPCG(uint64(seed), 0)), logged(files[seed%2], "")
		r.Traffic.room = room
		r.ask("", "/early/a.png")
		var asked [][2]string
		for i, url := range append(shopURLs(5000), strings.Fields(strings.Repeat("/early/b ", 500))...) {
			if strings.Contains(url, "?") && i%2 == 0 {
				url += fmt.Sprintf("&own%d=1", i)
			}
			asked = append(asked, [2]string{[]string{"Googlebot", "bingbot"}[random.IntN(2)], url})
			r.ask(asked[i][0], url)
		}
		if r.Traffic.size > room {
			t.Errorf("%d bytes are in a room of %d", r.Traffic.size, room)
		}
		p := r.mustPlan(t)
		before, after := match.NewDirectory(r.File), match.NewDirectory(p.File)
		saved, stated := 0, 0
		for _, a := range asked {
			if before.For(a[0]).Allowed(a[1]) && !after.For(a[0]).Allowed(a[1]) {
				saved++
			}
		}
		for _, proposal := range p.Proposals {
			stated += proposal.Requests
		}
		isExact := !slices.ContainsFunc(p.Proposals, func(p Proposal) bool { return p.AtLeast })
		if saved == 0 || stated > saved || isExact && stated != saved || room == usualRoom && !isExact {
			t.Errorf("seed %d: %d requests are saved, and %d stated (exactly: %v)", seed, saved, stated, isExact)
		}
		if !after.For("Googlebot").Allowed("/early/a.png") {
			t.Errorf("seed %d: an image was forgotten", seed)
		}
	}
}

func TestTheBlogKeepsItsImagesFeedsAndPages(t *testing.T) {
	urls := testenv.Must(t, blogURLs)
	r := logged("", strings.Join(urls, " "))
	r.Most = 1000
	p := r.mustPlan(t)
	after, matters := match.NewDirectory(p.File).For("Googlebot"), regexp.MustCompile(`^/images/|\.(png|jpg|gif|css|js)$|flav=(rss|atom)|^/\?page=\d+$`)
	for _, url := range urls {
		if matters.MatchString(url) && !after.Allowed(url) {
			t.Errorf("%s is closed", url)
		}
	}
	if !strings.Contains(values(p.Proposals), "commentlimit") {
		t.Errorf("got %s", values(p.Proposals))
	}
}

func TestFacetsNeedFewLines(t *testing.T) {
	facets := strings.Fields("colour size brand price material rating style")
	for name, c := range map[string]struct {
		isUnwanted func(department int, chosen []int) bool
		most       int
	}{
		"three at once": {func(_ int, chosen []int) bool { return len(chosen) > 2 }, 42},
		"one pair":      {func(_ int, chosen []int) bool { return slices.Contains(chosen, 0) && slices.Contains(chosen, 1) }, 4},
		"by department": {func(d int, chosen []int) bool {
			return slices.ContainsFunc(chosen, func(f int) bool { return (f+d)%2 == 0 })
		}, 84},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		var r evidence
		for range 6000 {
			department, chosen := random.IntN(12), random.Perm(len(facets))[:random.IntN(4)]
			url := fmt.Sprintf("/shop/d%d/c%d", department, random.IntN(300))
			for i, f := range chosen {
				url += fmt.Sprintf("%c%s=%d", "?&"[min(i, 1)], facets[f], random.IntN(30))
			}
			if c.isUnwanted(department, chosen) {
				r.Block = append(r.Block, url)
			} else {
				r.Keep = append(r.Keep, kept(url)...)
			}
		}
		if p := r.mustPlan(t); len(p.Misses) > 0 || len(Rules(p.Proposals)) > c.most {
			t.Errorf("%s: %d misses, and %d lines", name, len(p.Misses), len(Rules(p.Proposals)))
		}
	}
}
