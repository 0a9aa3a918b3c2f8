package inventory

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

func fileOf(rules string) *match.Directory {
	return match.NewDirectory(syntax.Parse("User-agent: *\n" + rules))
}

var crawlers = rapid.SampledFrom([]string{"Googlebot", "GPTBot", "bingbot", "AdsBot-Google"})

// plainURL is a URL with the crawler of each request.
type plainURL struct {
	URL
	askers []string
}

func drawText(t *rapid.T, pieces string) string {
	return "/" + strings.Join(rapid.SliceOfN(rapid.SampledFrom(strings.Fields(pieces)), 0, 7).Draw(t, "pieces"), "")
}

func drawFile(t *rapid.T) *match.Directory {
	rules := ""
	for range rapid.IntRange(0, 6).Draw(t, "rules") {
		rules += rapid.SampledFrom([]string{"Allow: ", "Disallow: "}).Draw(t, "kind") + drawText(t, "a b / * ? é") + "\n"
		if rapid.IntRange(0, 3).Draw(t, "group") == 0 {
			rules += "User-agent: " + crawlers.Draw(t, "named") + "\n"
		}
	}
	return fileOf(rules)
}

// drawSite returns a site, and the same URLs in a plain map.
func drawSite(t *rapid.T) (*Site, map[string]plainURL) {
	site, plain := &Site{}, map[string]plainURL{}
	for range rapid.IntRange(1, 60).Draw(t, "rows") {
		path := drawText(t, "/ / a b a/ longer-than-8 ? ?a & &b = . é %c3%a9")
		sent := strings.NewReplacer("é", "%C3%A9", "%c3%a9", "%C3%A9").Replace(path)
		u := plain[sent]
		u.Path = sent
		switch weight := float64(rapid.IntRange(-1, 9).Draw(t, "weight")); {
		case weight < 0:
			site.Map(fileOf(""), "GPTBot", match.Auto) // a site may grow after it was mapped
			fallthrough
		case weight > 6:
			u.askers = append(u.askers, crawlers.Draw(t, "asker"))
			site.AddRequest(path, u.askers[len(u.askers)-1])
			u.Requests++
		default:
			site.Add(path).Weight += weight
			u.Weight += weight
		}
		plain[sent] = u
	}
	return site, plain
}

func partsWith(url string) map[[2]string]bool {
	parts := map[[2]string]bool{}
	path, query, _ := strings.Cut(url, "?")
	for i := range len(path) {
		if path[i] == '/' {
			parts[[2]string{Folder, path[:i+1]}] = true
		}
	}
	for pair := range strings.SplitSeq(query, "&") {
		if name, _, _ := strings.Cut(pair, "="); name != "" {
			parts[[2]string{Param, name}] = true
		}
	}
	return parts
}

func TestSumsAgreeWithAPlainCount(t *testing.T) {
	type count struct {
		all, closed Sums
		lines       map[int]int
	}
	testenv.Check(t, 500, func(t *rapid.T) {
		site, plain := drawSite(t)
		dir, shown := drawFile(t), crawlers.Draw(t, "shown")
		matcher := dir.For(shown)
		want, idle := map[[2]string]count{}, map[int]bool{}
		for rule := range matcher.Rules() {
			idle[rule.Line] = true
		}
		for _, u := range plain {
			v := matcher.Decide(u.Path)
			delete(idle, v.Line)
			for key := range partsWith(u.Path) {
				c, ok := want[key]
				if !ok {
					c.lines = map[int]int{}
				}
				c.all.add(&u.URL)
				for _, asker := range u.askers {
					if !dir.For(asker).Allowed(u.Path) {
						c.closed.Requests++
					}
				}
				if !v.Allowed {
					c.closed.addURL(&u.URL)
					c.lines[v.Line]++
				}
				want[key] = c
			}
		}
		m, got := site.Map(dir, shown, match.Auto), map[[2]string]count{}
		site.Add("/added/after/the/map?late").Weight += 1
		for path := range plain {
			site.AddRequest(path, "GPTBot")
		}
		site.Map(dir, shown, match.Auto)
		parts := slices.Collect(m.Parts(Unlimited))
		for _, p := range parts {
			c := count{p.All, p.Closed, map[int]int{}}
			for _, line := range p.Lines {
				c.lines[line.Number] = line.URLs
			}
			got[[2]string{p.Kind, p.Name}] = c
		}
		if len(parts) != len(want) || !reflect.DeepEqual(got, want) {
			t.Fatalf("%d parts: got %v, want %v", len(parts), got, want)
		}
		if len(m.Idle) != len(idle) || slices.ContainsFunc(m.Idle, func(line int) bool { return !idle[line] }) {
			t.Fatalf("idle lines: got %v, want %v", m.Idle, idle)
		}
	})
}

func TestABoundedTreeIsTheStartOfTheWholeOne(t *testing.T) {
	testenv.Check(t, 300, func(t *rapid.T) {
		site, _ := drawSite(t)
		m := site.Map(drawFile(t), "Googlebot", match.Auto)
		small := rapid.IntRange(0, 4)
		limits := Limits{small.Draw(t, "depth"), small.Draw(t, "width"), 2 * small.Draw(t, "nodes")}
		nodes := -1
		var compare func(got *Node, depth int)
		compare = func(got *Node, depth int) {
			nodes++
			whole := m.Tree(got.Name, Limits{1, Unlimited, Unlimited})
			if !reflect.DeepEqual(got.Part, whole.Part) || len(got.Children)+got.More != len(whole.Children) {
				t.Fatalf("got %+v, of %+v", got, whole)
			}
			if depth > limits.Depth || len(got.Children) > limits.Width || nodes > limits.Nodes {
				t.Fatalf("%s is past the limits", got.Name)
			}
			for i, child := range got.Children {
				if child.Name != whole.Children[i].Name {
					t.Fatalf("got %s, want %s", child.Name, whole.Children[i].Name)
				}
				compare(child, depth+1)
			}
		}
		compare(m.Tree("/", limits), 0)
	})
}

func TestCostAgreesWithAPlainCount(t *testing.T) {
	testenv.Check(t, 300, func(t *rapid.T) {
		site, plain := drawSite(t)
		before, after, shown := drawFile(t), drawFile(t), crawlers.Draw(t, "shown")
		flips := func(open, closed *match.Directory) Flips {
			f := Flips{Examples: []URL{}}
			for _, u := range plain {
				flips := func(name string) bool { return open.For(name).Allowed(u.Path) && !closed.For(name).Allowed(u.Path) }
				for _, asker := range u.askers {
					if flips(asker) {
						f.Requests++
					}
				}
				if flips(shown) {
					f.addURL(&u.URL)
					f.Examples = append(f.Examples, u.URL)
				}
			}
			slices.SortFunc(f.Examples, heavierFirst)
			f.Examples = f.Examples[:min(2, f.URLs)]
			return f
		}
		want := Cost{Closes: flips(before, after), Opens: flips(after, before)}
		got := site.Map(before, shown, match.Auto).Cost(after, 2)
		for _, examples := range [][]URL{got.Closes.Examples, got.Opens.Examples} {
			for i := range examples {
				examples[i].lastTally = 0
			}
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

func BenchmarkMapAgain(b *testing.B) {
	site := &Site{}
	for i := range 100_000 {
		site.Add(fmt.Sprintf("/shop/c%d/item-%d/?colour=%d&f%d=1", i%40, i/4, i%7, i%30)).Weight += 1
	}
	dir := fileOf("Disallow: /*?*f3=\nDisallow: /shop/c1\nAllow: /shop/c12/\nDisallow: /*.pdf$\n")
	site.Map(dir, "Googlebot", match.Auto)
	for b.Loop() {
		m := site.Map(dir, "Googlebot", match.Auto)
		m.Tree("/", Limits{Depth: 3, Width: 30, Nodes: 500})
		m.Params(50)
	}
}
