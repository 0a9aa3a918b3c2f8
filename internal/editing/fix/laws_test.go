package fix

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/robotsmith/robotsmith/internal/engine/gate"
	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

var allFixes = flag.Bool("all-fixes", false, "try every fix on the real files, and not a sample")

// brokenLaw says how a fix that the gate let pass breaks its word, or "". It asks the matcher
// about the examples of a comparison of its own, and so does not rest on the gate's reasoning.
func brokenLaw(text string, f lint.Finding, t Trial) string {
	before := syntax.Parse(text)
	for _, e := range f.Fix.Edits {
		for n := e.Line; n < e.Line+e.Remove; n++ {
			if comment, _, _ := strings.Cut(strings.TrimSpace(before.Line(n).Comment), `\`); !strings.Contains(t.File.String(), comment) {
				return "deletes a comment"
			}
		}
	}
	if check := addedAlarm(text, t.File.String()); check != "" {
		return "adds " + check
	}
	if t.File.String() == text {
		return "does nothing"
	}
	for _, e := range prove.NewBudget(10*prove.DefaultSteps).Compare(before, t.File, nil, match.Auto).Effects {
		for i, name := range e.Agents {
			m := match.New(t.File, match.Resolve(name, match.Auto))
			for _, change := range e.Changes[i] {
				covers := func(c gate.Claim) bool {
					isFor := func(name string) bool {
						return strings.EqualFold(name, m.Group) || strings.EqualFold(name, m.Agent.Token)
					}
					return c.Opens == e.Gains && slices.ContainsFunc(c.Crawlers, isFor) &&
						!match.Patterns(m.Dialect, c.Pattern).Winner(match.Path(change.URL, m.Dialect), nil).Allows()
				}
				if !slices.ContainsFunc(t.Claims, covers) {
					return fmt.Sprintf("makes %s %s for %s", change.URL, change.After, name)
				}
			}
		}
	}
	return ""
}

func addedAlarm(before, after string) string {
	was := alarms(before)
	for check, count := range alarms(after) {
		if count > was[check] {
			return check
		}
	}
	return ""
}

// brokenByCertainFixes says what is wrong with making all certain fixes, or "".
func brokenByCertainFixes(text string) string {
	made := MakeCertain(syntax.Parse(text), lint.Options{})
	if made.Count == 0 {
		return ""
	}
	if check := addedAlarm(text, made.File.String()); check != "" {
		return "--fix adds " + check
	}
	if again := MakeCertain(made.File, lint.Options{}); again.Count > 0 {
		return fmt.Sprintf("fixing twice gives %.200q", again.File)
	}
	return ""
}

func TestFixesOnRealFilesKeepTheLaws(t *testing.T) {
	// A trial costs as much as its file is long, so the sample gives each check the same bytes.
	const sampledFiles, bytesPerCheck = 400, 64 << 10
	files := testenv.RealFiles(t)
	random := rand.New(rand.NewPCG(9309, 10))
	random.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
	if !*allFixes {
		files = files[:min(len(files), sampledFiles)]
	}
	tried, stopped, spent := map[string]int{}, map[string]int{}, map[string]int{}
	for _, file := range files {
		if broken := brokenByCertainFixes(file.Text); broken != "" {
			t.Errorf("%s: %s", file.Name, broken)
		}
		findings, sampled := run(file.Text).Findings, map[string]bool{}
		for _, i := range random.Perm(len(findings)) {
			f := findings[i]
			if f.Fix == nil || !*allFixes && (sampled[f.Check] || spent[f.Check] > bytesPerCheck) {
				continue
			}
			sampled[f.Check] = true
			spent[f.Check] += len(file.Text)
			tried[f.Check]++
			if trial := try(t, file.Text, f); len(trial.Objections()) > 0 {
				stopped[f.Check]++
				t.Logf("%s:%d: %s is stopped: %.170s", file.Name, f.Line, f.Check, trial.Objections()[0])
			} else if broken := brokenLaw(file.Text, f, trial); broken != "" {
				t.Errorf("%s:%d: %q %s", file.Name, f.Line, f.Fix.Title, broken)
			}
		}
	}
	for _, check := range slices.Sorted(maps.Keys(tried)) {
		t.Logf("%-26s %6d tried %6d stopped", check, tried[check], stopped[check])
		if tried[check] >= 10 && stopped[check] == tried[check] {
			t.Errorf("no fix of %s passes the gate", check)
		}
	}
}

func TestFixesOnMadeUpFilesKeepTheLaws(t *testing.T) {
	testenv.Check(t, 600, func(t *rapid.T) {
		text := testenv.FaultyFile(t)
		for _, f := range run(text).Findings {
			if f.Fix == nil {
				continue
			}
			if trial := try(t, text, f); len(trial.Objections()) == 0 {
				if broken := brokenLaw(text, f, trial); broken != "" {
					t.Fatalf("%q\nline %d: %q %s", text, f.Line, f.Fix.Title, broken)
				}
			}
		}
		if broken := brokenByCertainFixes(text); broken != "" {
			t.Fatalf("%q\n%s", text, broken)
		}
	})
}
