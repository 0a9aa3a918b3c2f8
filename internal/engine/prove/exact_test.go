package prove

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/engine/weigh"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

func directory(text string) *match.Directory { return match.NewDirectory(syntax.Parse(text)) }

// globRegexp reads a pattern with no help from the engine.
func globRegexp(pattern string) *regexp.Regexp {
	pattern, anchored := strings.CutSuffix(pattern, "$")
	expression := "^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*")
	if anchored {
		expression += "$"
	}
	return regexp.MustCompile(expression)
}

// reader is how a consumer of the JSON turns a pattern into a test of paths.
type reader func(pattern string, d match.Dialect) func(path string) bool

func asGlob(pattern string, _ match.Dialect) func(string) bool {
	return globRegexp(pattern).MatchString
}

func asRule(pattern string, d match.Dialect) func(string) bool {
	rule := match.Patterns(d, pattern)
	return func(path string) bool { return !rule.Allowed(path) }
}

func (read reader) covered(c Change, d match.Dialect, paths []string) []string {
	paths = slices.Clone(paths)
	for _, pattern := range append([]string{c.Pattern}, c.Also...) {
		matches := read(pattern, d)
		paths = slices.DeleteFunc(paths, func(path string) bool { return !matches(path) })
	}
	for _, pattern := range c.Except {
		paths = slices.DeleteFunc(paths, read(pattern, d))
	}
	return paths
}

// holdLaw checks that a path flips exactly if a change covers it, and that Flips counts and weighs the same.
func holdLaw(t *rapid.T, before, after *match.Directory, agent string, read reader, paths []string) {
	c := budget().CompareExactly(before, after, []string{agent}, match.Auto)
	if len(c.Undecided) > 0 {
		t.Fatal("undecided")
	}
	old, current := before.For(agent), after.For(agent)
	flips, isCovered := NewFlips(c, 0), map[string]bool{}
	for _, path := range paths {
		flips.Weigh(path, weigh.URL{Text: path, Weight: float64(len(path))})
	}
	for n, e := range c.Effects {
		for i, change := range e.Changes[0] {
			covered := read.covered(change, e.Dialects[0], paths)
			var want weigh.Sum
			for _, path := range covered {
				want.Add(float64(len(path)))
			}
			if got := flips.Effects[n].Of(i, e.Dialects[0]); got != want || flips.Effects[n].Changes[i] != want {
				t.Fatalf("%+v sums its flips to %+v, want %+v", change, got, want)
			}
			if old.Decide(change.URL) != change.Before || current.Decide(change.URL) != change.After {
				t.Fatalf("the matcher does not confirm %+v", change)
			}
			for _, path := range covered {
				isCovered[path] = true
				if old.Allowed(path) == e.Gains || current.Allowed(path) != e.Gains {
					t.Fatalf("%+v covers %s, which does not flip that way", change, path)
				}
			}
		}
		if !e.Gains && e.ClosesAll != (budget().Access(current.RuleSet) == Closed) {
			t.Fatalf("ClosesAll is %v", e.ClosesAll)
		}
	}
	for _, path := range paths {
		if old.Allowed(path) != current.Allowed(path) && !isCovered[path] {
			t.Fatalf("%s flips, and none of %+v covers it", path, c.Effects)
		}
	}
}

// pathsOf joins up to most pieces in every way.
func pathsOf(most int, pieces ...string) []string {
	paths, last := []string{"/", "/robots.txt"}, []string{"/"}
	for range most {
		var next []string
		for _, path := range last {
			for _, piece := range pieces {
				next = append(next, path+piece)
			}
		}
		paths, last = append(paths, next...), next
	}
	return paths
}

// drawVersions gives two files with most rules in common, spread over up to three groups.
func drawVersions(t *rapid.T, pattern string) (before, after *match.Directory) {
	rule := rapid.StringMatching(`(Allow|Disallow): ` + pattern + "\n")
	var texts [2]string
	for range rapid.IntRange(1, 3).Draw(t, "groups") {
		shared := rapid.SliceOfN(rule, 0, 3).Draw(t, "shared")
		for i := range texts {
			own := rapid.SliceOfN(rule, 0, 2).Draw(t, "own")
			texts[i] += "User-agent: *\nDisallow:\n" + strings.Join(append(own, shared...), "")
		}
	}
	return directory(texts[0]), directory(texts[1])
}

func TestExactChangesEqualBruteForce(t *testing.T) {
	for name, c := range map[string]struct {
		pattern string
		read    reader
		paths   []string
	}{
		"wildcards":   {`[/*][a/*]{0,3}\$?`, asGlob, pathsOf(6, "a", "/", "z")},
		"index.html":  {`/(a|/|\*|index\.html|robots\.txt){0,3}\$?`, asGlob, pathsOf(4, "a", "/", "z", "index.html", "robots.txt")},
		"query forms": {`/a?\*?\??(/|%2F|:|%3a|\*|é){0,2}\$?`, asRule, pathsOf(4, "a", "?", "/", "%2F", ":", "%3A", "é")},
	} {
		t.Run(name, func(t *testing.T) {
			testenv.Check(t, 120, func(t *rapid.T) {
				before, after := drawVersions(t, c.pattern)
				holdLaw(t, before, after, match.Star, c.read, c.paths)
				holdLaw(t, before, after, "Googlebot", c.read, c.paths)
			})
		})
	}
}

func TestExactChangesAreShort(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"Disallow: /b/", "Disallow: /b/private/", "allowed /b/ [] [/b/private/]"},
		{"", "Disallow: /a/b\nDisallow: /a", "disallowed /a [] []"},
		{"Disallow: /a/b\nDisallow: /a/b/c", "Disallow: /a", "disallowed /a [] [/a/b]"},
		{"", "Disallow: /", "disallowed / [] [/robots.txt$]"},
		{"Disallow: /a/", "Disallow: /a/\nAllow: /*.pdf$", "allowed /*.pdf$ [/a/] []"},
		{"Disallow: /a/", "Disallow: /a/\nAllow: /a/index.html", "allowed /a/index.html [] []; allowed /a/$ [] []"},
		{"", "Disallow: /caf\xe9", "disallowed /caf%E9 [] []"},
	} {
		var got []string
		before, after := directory("User-agent: *\n"+c.before), directory("User-agent: *\n"+c.after)
		for _, e := range budget().CompareExactly(before, after, nil, match.Google).Effects {
			for _, change := range e.Changes[0] {
				got = append(got, fmt.Sprintf("%s %s %v %v", change.After, change.Pattern, change.Also, change.Except))
			}
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%q to %q: got %q, want %q", c.before, c.after, got, c.want)
		}
	}
}

// However early the budget ends, no change overstates, and a missing one is owned up to.
func TestASpentBudgetLeavesTrueChanges(t *testing.T) {
	paths := pathsOf(5, "a", "/", "z")
	testenv.Check(t, 300, func(t *rapid.T) {
		before, after := drawVersions(t, `[/*][a/*]{0,3}\$?`)
		c := NewBudget(rapid.IntRange(1, 8000).Draw(t, "steps")).CompareExactly(before, after, []string{match.Star}, match.Auto)
		old, current := before.For(match.Star), after.For(match.Star)
		flips := NewFlips(c, 0)
		for _, path := range paths {
			covered := flips.Flipped
			flips.Weigh(path, weigh.URL{Text: path})
			isCovered, doesFlip := flips.Flipped > covered, old.Allowed(path) != current.Allowed(path)
			if isCovered && !doesFlip || doesFlip && !isCovered && len(c.Undecided) == 0 {
				t.Fatalf("%s: %+v", path, c)
			}
		}
	})
}

func TestAStatusIsComparedForEachCrawler(t *testing.T) {
	failing := match.WithoutFile(func(a match.Agent) bool { return a.Token != "Amazonbot" })
	var got []string
	for _, e := range budget().CompareExactly(directory("User-agent: *\nDisallow: /a"), failing, nil, match.Auto).Effects {
		got = append(got, fmt.Sprint(slices.Contains(e.Agents, "Amazonbot"), slices.Contains(e.Agents, match.Star), e.Gains, e.ClosesAll))
	}
	// The second effect is for the crawlers that ignore *, and so lose /a too.
	if want := []string{"false true false true", "false false false true", "true false true false"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestALargeSharedGroupIsReadOnce(t *testing.T) {
	const n = 2000
	var agents, rules, groups strings.Builder
	for i := range n {
		name := "bot" + strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, fmt.Sprint(i))
		fmt.Fprintf(&agents, "User-agent: %s\n", name)
		fmt.Fprintf(&rules, "Disallow: /all/%d/\n", i)
		fmt.Fprintf(&groups, "User-agent: %s\nDisallow: /own/%d/\n", name, i)
	}
	file := func(extra string) *match.Directory {
		return directory(agents.String() + rules.String() + extra + groups.String())
	}
	c := NewBudget(DefaultSteps/20).CompareExactly(file(""), file("Disallow: /new/\n"), nil, match.Auto)
	if len(c.Undecided) > 0 || len(c.Effects) != 1 || len(c.Effects[0].Agents) != n {
		t.Errorf("%d effects, %d crawlers undecided", len(c.Effects), len(c.Undecided))
	}
}
