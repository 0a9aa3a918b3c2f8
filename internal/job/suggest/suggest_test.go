package suggest

import (
	"compress/gzip"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/input/accesslog"
	"github.com/robotsmith/robotsmith/internal/input/inventory"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

func lines(proposals []Proposal) string { return strings.Join(compose.Lines(Rules(proposals)), "; ") }

func kept(paths ...string) (urls []inventory.URL) {
	for _, path := range paths {
		urls = append(urls, inventory.URL{Path: path, IsUnweighed: true})
	}
	return urls
}

func TestSeparate(t *testing.T) {
	for _, c := range []struct{ keep, block, want string }{
		{"/ /cartoons", "/cart/1 /cart/2", "Disallow: /cart/"},
		{"/", "/a/b/1 /a/b/2", "Disallow: /a/b/"},
		{"/en/a /de/a", "/en/cart/1 /de/cart/2", "Disallow: /*/cart/"},
		{"/a?p=1 /b?p=1 /c?p=1 /d?p=1", "/a?sort=1 /b?sort=2 /c?p=1&sort=1 /d?p=1&sort=1", "Disallow: /*?sort=; Disallow: /*&sort="},
		{"/a/x /b/x", "/a/1.pdf /b/2.pdf", "Disallow: /*.pdf$"},
		{"/s/a /s/b", "/s/a;jsessionid=1 /s/b;jsessionid=2?x=1", "Disallow: /*;jsessionid="},
		{"/a/1", "/a/2", "Disallow: /a/2$"},
		{"/a/pub/1 /a/pub/2", "/a/1 /a/2 /a/3", "Disallow: /a/; Allow: /a/pub/"},
	} {
		got, err := Separate(t.Context(), strings.Fields(c.keep), strings.Fields(c.block))
		if err != nil || lines(got) != c.want {
			t.Errorf("keep %s, block %s: got %q, %v; want %q", c.keep, c.block, lines(got), err, c.want)
		}
	}
}

func TestEveryURLIsRightOrNamed(t *testing.T) {
	plain := strings.Fields("a b ab / / /en/ cart/ .pdf ? ?s=1 &s=2 ;j=1 = é")
	odd := slices.Concat(plain, strings.Fields("* $ %7E ~ %2a %c3%a9 % index.html robots.txt"))
	files := []string{"", "User-agent: *\nDisallow: /*.pdf\n\nUser-agent: bingbot\nAllow: /en/cart/\n", "User-agent: GPTBot\nDisallow: /\n"}
	testenv.Check(t, 1500, func(rt *rapid.T) {
		isOdd := rapid.Bool().Draw(rt, "odd")
		pieces := plain
		if isOdd {
			pieces = odd
		}
		urls := rapid.SliceOfN(rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 5), func(parts []string) string {
			return "https://shop.test/" + strings.Join(parts, "")
		}), 0, 25)
		text := rapid.SampledFrom(files).Draw(rt, "file")
		keep := urls.Draw(rt, "keep")
		r := evidence{File: syntax.Parse(text), Keep: kept(keep...), Block: urls.Draw(rt, "block")}
		p, err := makePlan(t.Context(), r)
		if err != nil {
			rt.Fatal(err)
		}
		if !isOdd && (text == "" && len(p.Misses) > 0 || p.ClosesKept()) || len(p.Objections) > 0 {
			rt.Fatalf("misses %v, objections %q\n%s", p.Misses, p.Objections, p.File)
		}
		for _, d := range []match.Dialect{match.RFC9309, match.Google} {
			for _, agent := range []string{match.Star, "bingbot"} {
				m := match.New(p.File, match.Resolve(agent, d))
				for i, url := range slices.Concat(keep, r.Block) {
					isNamed := slices.Contains(p.Both, url) || slices.ContainsFunc(p.Misses, func(m Miss) bool { return m.URL == url })
					if m.Allowed(url) != (i < len(r.Keep)) && !isNamed {
						rt.Fatalf("%s is wrong for %s in %v\n%s", url, agent, d, p.File)
					}
				}
			}
		}
	})
}

func TestAnExceptionOpensNothingOfTheUsers(t *testing.T) {
	p, err := makePlan(t.Context(), evidence{
		File: syntax.Parse("User-agent: *\nDisallow: /*.pdf\n"),
		Keep: kept("/a/public/1", "/a/public/2"), Block: strings.Fields("/a/1 /a/2 /a/3"),
	})
	if err != nil {
		t.Fatal(err)
	}
	if len(p.Misses) > 0 || match.NewDirectory(p.File).For(match.Star).Allowed("/a/public/x.pdf") {
		t.Errorf("misses %v\n%s", p.Misses, p.File)
	}
}

func TestBlockSparesWhatIsVitalUnlessAsked(t *testing.T) {
	p, err := makePlan(t.Context(), evidence{
		File: syntax.Parse("Sitemap: https://shop.test/maps/all.xml\n"), Traffic: &traffic{assets: map[string]bool{"/app/main.js": true, "/app/old.js": true}},
		Keep: kept("/about"), Block: strings.Fields("/maps/1 /maps/2 /app/1 /app/2 /app/old.js"),
	})
	if err != nil {
		t.Fatal(err)
	}
	m := match.NewDirectory(p.File).For(match.Star)
	if len(p.Misses) > 0 || !m.Allowed("/maps/all.xml") || !m.Allowed("/app/main.js") || m.Allowed("/app/old.js") {
		t.Errorf("misses %v\n%s", p.Misses, p.File)
	}
}

func TestTheGateObjectsToWhatWasNotAsked(t *testing.T) {
	closing := []compose.Rule{{Pattern: "/a/"}}
	for _, c := range []struct {
		file, agents string
		rules        []compose.Rule
		want         string
	}{
		{"User-agent: *\nDisallow: /*.pdf\n", "", append(closing, compose.Rule{Allow: true, Pattern: "/a/public/"}), "also open"},
		{"User-agent: *\nDisallow: /x\n", "Googlebot", closing, ""},
		{"User-agent: Googlebot\nUser-agent: bingbot\nDisallow: /x\n", "Googlebot", closing, ""},
		{"User-agent: *\nDisallow: /x\n\nUser-agent: msnbot\nDisallow: /y\n", "bingbot", closing, ""},
	} {
		a, err := apply(syntax.Parse(c.file), []Proposal{{Rules: c.rules}}, nil, strings.Fields(c.agents), prove.NewBudget(prove.DefaultSteps))
		if got := strings.Join(a.Objections, " "); err != nil || !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%q: got %q, %v", c.file, got, err)
		}
	}
}

func blogURLs() ([]string, error) {
	file, err := os.Open(filepath.Join(testenv.Root(), "..", "shared", "data", "blog-access.log.gz"))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var text io.Reader
	if text, err = gzip.NewReader(file); err != nil {
		return nil, err
	}
	urls := map[string]bool{}
	_, err = accesslog.Read(text, accesslog.Options{}, func(r accesslog.Request) error {
		urls[strings.Clone(r.URL)] = true
		return nil
	})
	return slices.Sorted(maps.Keys(urls)), err
}

// shopURLs makes up a shop with locales and facets.
func shopURLs(n int) []string {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(words string) string {
		all := strings.Fields(words)
		return all[random.IntN(len(all))]
	}
	urls := make([]string, n)
	for i := range urls {
		url := pick("/en /de /fr /es")
		switch random.IntN(10) {
		case 0:
			url += fmt.Sprintf("/%s/%d", pick("cart account wishlist compare help"), i)
		case 1:
			url = fmt.Sprintf("/%s/%d.%s", pick("media manuals press"), i, pick("pdf jpg png zip"))
		case 2, 3, 4:
			url += fmt.Sprintf("/product/item-%d%s", i, pick("/ / / /reviews/ /?variant=2"))
		default:
			url += fmt.Sprintf("/c/%s/%d", pick("shoes bags hats coats"), random.IntN(n/20))
			facets := strings.Fields("sort color size brand price page view")
			for j, k := range random.Perm(len(facets))[:random.IntN(4)] {
				url += fmt.Sprintf("%c%s=%d", "?&"[min(j, 1)], facets[k], random.IntN(9))
			}
		}
		urls[i] = url
	}
	return compose.Unique(urls)
}

// plant picks an intention from the text of a random URL, without the search's own code.
func plant(random *rand.Rand, urls []string) []compose.Rule {
	for {
		file, query, _ := strings.Cut(urls[random.IntN(len(urls))], "?")
		segments := strings.Split(file, "/")
		var kind, value string
		switch choice := random.IntN(4); {
		case choice == 0 && len(segments) > 2 && segments[1] != "":
			kind, value = compose.Folder, strings.Join(segments[:2+random.IntN(min(2, len(segments)-2))], "/")+"/"
		case choice == 1 && len(segments) > 3 && segments[2] != "":
			kind, value = compose.Folder, "/*/"+segments[2]+"/"
		case choice == 2 && strings.Contains(query, "="):
			kind = compose.Param
			value, _, _ = strings.Cut(query, "=")
		case choice == 3:
			kind, value = compose.FileType, filepath.Ext(file)
		}
		if rules, err := compose.Intent(false, kind, value); err == nil {
			return rules
		}
	}
}

func TestPlantedRulesAreFoundAgain(t *testing.T) {
	sites := map[string]func() ([]string, error){"blog": blogURLs, "shop": func() ([]string, error) { return shopURLs(5000), nil }}
	for name, read := range sites {
		t.Run(name, func(t *testing.T) {
			const trials = 60
			urls := testenv.Must(t, read)
			var planted, written, right, unseen, long, inexact int
			worst := 1.0
			for seed := range uint64(trials) {
				random := rand.New(rand.NewPCG(seed, 0))
				var rules []compose.Rule
				for range 1 + seed%5 {
					rules = compose.Unique(append(rules, plant(random, urls)...))
				}
				truth := match.NewDirectory(File([]Proposal{{Rules: rules}})).For(match.Star)
				var r evidence
				var others []string
				for _, url := range urls {
					switch {
					case random.Float64() >= 0.7:
						others = append(others, url)
					case truth.Allowed(url):
						r.Keep = append(r.Keep, kept(url)...)
					default:
						r.Block = append(r.Block, url)
					}
				}
				p, err := makePlan(t.Context(), r)
				if err != nil || len(p.Misses) > 0 {
					t.Fatalf("seed %d: %v, %+v", seed, err, p)
				}
				found := match.NewDirectory(p.File).For(match.Star)
				agreed := len(slices.DeleteFunc(slices.Clone(others), func(url string) bool { return found.Allowed(url) != truth.Allowed(url) }))
				share := float64(agreed) / float64(len(others))
				planted, written = planted+len(rules), written+len(Rules(p.Proposals))
				right, unseen, worst = right+agreed, unseen+len(others), min(worst, share)
				if 10*len(Rules(p.Proposals)) > 12*len(rules) {
					long++
					t.Logf("seed %d: planted %v, wrote %s", seed, rules, lines(p.Proposals))
				}
				if share < 0.995 {
					inexact++
				}
			}
			ratio, share := float64(written)/float64(planted), float64(right)/float64(unseen)
			t.Logf("%d URLs: %.2f times the lines, %.3f%% right; of %d trials %d are over 1.2 times and %d under 99.5%% (the worst %.2f%%)",
				len(urls), ratio, 100*share, trials, long, inexact, 100*worst)
			if ratio > 1.2 || share < 0.995 {
				t.Error("short of the target")
			}
		})
	}
}
