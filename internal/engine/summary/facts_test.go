package summary

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

// checkFacts holds each claim against a fresh matcher. The paths must
// include one that shows each rule at work, if there is any.
func checkFacts(f *syntax.File, paths []string) error {
	all := gather(f, prove.NewBudget(prove.DefaultSteps))
	checked := map[*reach]bool{}
	vitalClosed := false
	for _, v := range all.visitors {
		m := match.New(f, match.Resolve(v.name, match.Auto))
		vitalClosed = vitalClosed || isVital(v) && !m.Allowed("/")
		switch {
		case v.closure.HomeOpen != m.Allowed("/"):
			return fmt.Errorf("%s: the closure is %+v", v.name, v.closure)
		case v.isShutOut() == slices.ContainsFunc(paths, m.Allowed):
			return fmt.Errorf("%s: isShutOut is %v", v.name, v.isShutOut())
		case v.reach != nil && !checked[v.reach]:
			checked[v.reach] = true
			if err := checkReach(f, v.reach, m, paths); err != nil {
				return fmt.Errorf("%s: %w", v.name, err)
			}
		}
	}
	if home := all.home(); vitalClosed != (home.Tone == toneError) {
		return fmt.Errorf("the first sentence is %v", home)
	}
	return nil
}

func checkReach(f *syntax.File, r *reach, m *match.Matcher, paths []string) error {
	closed, opened := match.Patterns(m.Dialect, r.closed...), match.Patterns(m.Dialect, r.opened...)
	closing := map[string]bool{}
	hasException := false
	for _, path := range paths {
		verdict := m.Decide(path)
		isListed, isExcepted := !closed.Allowed(path), !opened.Allowed(path)
		switch {
		case !verdict.Allowed && !isListed:
			return fmt.Errorf("%s is closed, but not by %q", path, r.closed)
		case verdict.Allowed && (isListed || r.closesByAll) && !isExcepted:
			return fmt.Errorf("%s is open, but not by %q", path, r.opened)
		case verdict.Allowed:
			hasException = hasException || isListed
		default:
			_, pattern := f.Read(verdict.Line, m.Dialect.Parser())
			closing[pattern] = true
		}
	}
	for _, pattern := range r.closed {
		if !closing[pattern] {
			return fmt.Errorf("%s closes nothing", pattern)
		}
	}
	if hasException != (len(r.opened) > 0) {
		return fmt.Errorf("the exceptions are %q", r.opened)
	}
	return nil
}

// pathsOf fills in the wildcards of each rule. Where rules overlap, that shows too
// little, so the prover's examples are added, for the matcher to confirm.
func pathsOf(f *syntax.File) []string {
	paths := []string{"/", "/~"}
	for _, pattern := range slices.Concat(values(f, syntax.Allow), values(f, syntax.Disallow)) {
		path := strings.ReplaceAll(strings.TrimSuffix(pattern, "$"), "*", "~")
		path = "/" + strings.TrimPrefix(path, "/")
		paths = append(paths, path, path+"~")
	}
	budget := prove.NewBudget(prove.DefaultSteps)
	seen := map[*reach]bool{nil: true}
	for _, v := range gather(f, budget).visitors {
		if seen[v.reach] {
			continue
		}
		seen[v.reach] = true
		closed, nothing := match.Patterns(v.rules.Dialect, v.reach.closed...), match.Patterns(v.rules.Dialect)
		for rule := range v.rules.Rules() {
			other := nothing
			if rule.Allows() {
				other = closed
			}
			if url, answer := budget.Decides(rule, v.rules, other, func(match.Rule) bool { return true }); answer == prove.Found {
				paths = append(paths, url)
			}
		}
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return path == "/robots.txt" })
}

func TestFactsOfMadeUpFiles(t *testing.T) {
	paths := []string{"/"}
	for i := 0; len(paths[i]) < 7; i++ {
		paths = append(paths, paths[i]+"a", paths[i]+"b", paths[i]+"x")
	}
	line := rapid.OneOf(
		rapid.StringMatching(`User-agent: (\*|Googlebot|bingbot|msnbot|Yandex|Slurp|GPTBot|My2Bot)`),
		rapid.StringMatching(`(Allow|Disallow): /[ab*]{0,2}\$?`),
		rapid.StringMatching(`(Allow|Disallow|Disalow): (/|\*|/a)?`),
	)
	testenv.Check(t, 1000, func(t *rapid.T) {
		text := "User-agent: *\n" + strings.Join(rapid.SliceOfN(line, 0, 12).Draw(t, "lines"), "\n")
		if err := checkFacts(syntax.Parse(text), paths); err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
	})
}

func TestFactsOfRealFiles(t *testing.T) {
	for _, file := range testenv.RealFiles(t) {
		f := syntax.Parse(file.Text)
		if err := checkFacts(f, pathsOf(f)); err != nil {
			t.Errorf("%s: %.300s", file.Name, err)
		}
	}
}
