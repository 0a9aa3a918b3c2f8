package form

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

func mustUpdate(t fataler, f *syntax.File, presets, leftOut []string) *syntax.File {
	t.Helper()
	var added []*edit.Preset
	for _, name := range presets {
		added = append(added, mustPreset(name))
	}
	u, err := Update(f, added, leftOut, budget())
	if err != nil {
		t.Fatalf("%v in\n%s", err, f)
	}
	return u.File
}

func sortedLines(f *syntax.File) []string {
	return slices.Sorted(slices.Values(strings.Split(strings.TrimSpace(strings.ReplaceAll(f.String(), "\r", "")), "\n")))
}

// unnamedIn lists the crawlers of a preset that a file does not name.
func unnamedIn(f *syntax.File, preset string) []string {
	return slices.DeleteFunc(slices.Clone(mustPreset(preset).Groups[0].Agents), func(agent string) bool { return strings.Contains(f.String(), agent) })
}

func TestUpdateGivesAnOlderListItsMissingLinesAndNoOthers(t *testing.T) {
	testenv.Check(t, 150, func(t *rapid.T) {
		roll := diceOf(t)
		own, preset := madeUp(roll), pick(roll, switches[:3])
		current := mustUpdate(t, own, []string{preset}, nil)
		older := current
		for range 1 + roll(3) {
			agent := pick(roll, unnamedIn(own, preset))
			for n := older.Len(); n > 0; n-- {
				if older.Line(n).Value == agent {
					older = older.Apply(syntax.Delete(n))
				}
			}
		}
		updated := mustUpdate(t, older, nil, nil)
		if !slices.Equal(sortedLines(updated), sortedLines(current)) || shutsOut(updated, mustPreset(preset)) != shutsOut(current, mustPreset(preset)) {
			t.Fatalf("%s\n---- is updated to\n%s", older, updated)
		}
		if again := mustUpdate(t, updated, nil, nil); again.String() != updated.String() {
			t.Fatalf("a second update gives\n%s", again)
		}
	})
}

func TestALeftOutCrawlerIsTreatedAsBeforeThePreset(t *testing.T) {
	testenv.Check(t, 150, func(t *rapid.T) {
		roll := diceOf(t)
		own, preset := madeUp(roll), pick(roll, switches[:3])
		agent := pick(roll, unnamedIn(own, preset))
		left := mustUpdate(t, mustUpdate(t, own, []string{preset}, []string{strings.ToLower(agent)}), nil, nil)
		if slices.Contains(left.Values(syntax.Agent), agent) {
			t.Fatalf("%s is back in\n%s", agent, left)
		}
		if len(match.Names(agent, match.Auto)) == 1 {
			for _, path := range paths {
				if match.NewDirectory(own).For(agent).Allowed(path) != match.NewDirectory(left).For(agent).Allowed(path) {
					t.Fatalf("%s changes for %s in\n%s", path, agent, left)
				}
			}
		}
		back := do(t, left, Action{Do: "leave-out", Kind: preset, Value: agent}).File
		if !slices.Equal(sortedLines(back), sortedLines(mustUpdate(t, own, []string{preset}, nil))) {
			t.Fatalf("with %s taken in again, it is\n%s", agent, back)
		}
	})
}
