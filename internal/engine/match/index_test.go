package match

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

// plainVerdict is the definition of matching, for patterns that need no respelling.
// The rules are on lines 2, 3 and so on.
func plainVerdict(rules []string, path string) Verdict {
	best, bestLength := Verdict{Allowed: true}, 0
	for i, rule := range rules {
		key, pattern, _ := strings.Cut(rule, ": ")
		body, anchored := strings.CutSuffix(pattern, "$")
		expr := "^" + strings.ReplaceAll(regexp.QuoteMeta(body), `\*`, ".*") + map[bool]string{true: "$"}[anchored]
		wins := len(pattern) > bestLength || len(pattern) == bestLength && key == "Allow" && !best.Allowed
		if wins && regexp.MustCompile(expr).MatchString(path) {
			best, bestLength = Verdict{key == "Allow", i + 2}, len(pattern)
		}
	}
	return best
}

func forStar(text string, d Dialect) *Matcher { return New(syntax.Parse(text), Resolve(Star, d)) }

// prepared asks a matcher until it has its shortlist or its index.
func prepared(m *Matcher) *Matcher {
	for !m.ready.Load() {
		m.Allowed("/")
	}
	return m
}

func TestIndexAgreesWithPlainMatcher(t *testing.T) {
	rule := rapid.OneOf(
		rapid.StringMatching(`(Allow|Disallow): [/*][ab/*]{0,6}\$?`),
		rapid.StringMatching(`(Allow|Disallow): /a{5,9}[ab]{0,2}\$?`),
		rapid.StringMatching(`(Allow|Disallow): /\*[abc]{3,6}(\*[ab=]{1,4})?\$?`),
	)
	filed := 0
	testenv.Check(t, 200, func(t *rapid.T) {
		count := rapid.SampledFrom([]int{0, 1, 3, 10, mostListed, 200}).Draw(t, "count")
		rules := rapid.SliceOfN(rule, count, count).Draw(t, "rules")
		text := "User-agent: *\n" + strings.Join(rules, "\n")
		d := rapid.SampledFrom([]Dialect{RFC9309, Google}).Draw(t, "dialect")
		indexed := prepared(forStar(text, d))
		filed += len(indexed.buildIndex().grams.entries)
		for _, path := range rapid.SliceOfN(rapid.StringMatching(`/[abc/=]{0,14}|/[ab]{40}|/a{4,10}b?`), 10, 10).Draw(t, "paths") {
			want := plainVerdict(rules, path)
			if scanned, searched := forStar(text, d).Decide(path), indexed.Decide(path); scanned != want || searched != want {
				t.Fatalf("%s: scan gives %+v and index %+v, want %+v", path, scanned, searched, want)
			}
		}
	})
	if filed == 0 {
		t.Error("no case reached the gram table")
	}
}

func TestCompatibleFindsExactlyTheRelatedHeads(t *testing.T) {
	testenv.Check(t, 300, func(t *rapid.T) {
		rules := Patterns(Google, rapid.SliceOfN(rapid.StringMatching(`[/*][ab*]{0,7}`), 0, 80).Draw(t, "patterns")...)
		head := rapid.StringMatching(`(/[ab]{0,5})?`).Draw(t, "head")
		var want []Rule
		for r := range rules.Rules() {
			if strings.HasPrefix(r.Head(), head) || strings.HasPrefix(head, r.Head()) {
				want = append(want, r)
			}
		}
		if got := slices.SortedFunc(rules.Compatible(head), func(a, b Rule) int { return a.Line - b.Line }); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func FuzzMatch(f *testing.F) {
	f.Add("User-agent: *\nDisallow: /*.php$\nAllow: /a/index.html\nDisallow: /%7e?u=:/", "https://example.com/a/?é#x", "Googlebot")
	f.Add("User-agent: *\n"+strings.Repeat("Disallow: /*abcd=\nAllow: /*/abce/*$\n", 20), "/abcdabcd=", "x/1 (y)")
	f.Fuzz(func(t *testing.T, text, url, name string) {
		file := syntax.Parse(text)
		for _, d := range []Dialect{Auto, RFC9309, Google} {
			a := Resolve(name, d)
			scanned, indexed := New(file, a).Decide(url), prepared(NewDirectory(file).Matcher(a))
			if got, winner := indexed.Decide(url), indexed.Winner(Path(url, indexed.Dialect), nil); got != scanned || (Verdict{winner.Allows(), winner.Line}) != scanned {
				t.Fatalf("%s: scan gives %+v, index %+v, contest %+v", d, scanned, got, winner)
			}
		}
	})
}
