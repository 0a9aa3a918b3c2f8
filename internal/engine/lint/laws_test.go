package lint

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/robotsmith/robotsmith/internal/engine/changelog"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

var allFixes = flag.Bool("all-fixes", false, "try every fix on the real files, and not a sample")

// trial is one fix, made and checked again.
type trial struct {
	Finding
	before, after *syntax.File
	was, now      []Finding
	old, written  []syntax.Line // the lines that the fix takes out and puts in
}

// brokenLaw makes a fix, and says how it breaks its word, or "".
func brokenLaw(f *syntax.File, findings []Finding, finding Finding) string {
	t := trial{Finding: finding, before: f, after: f.Apply(finding.Fix.Edits...), was: findings}
	t.now = newFacts(t.after, Options{}, Checks).collect().Findings
	for _, e := range finding.Fix.Edits {
		for n := e.Line; n < e.Line+e.Remove; n++ {
			t.old = append(t.old, f.Line(n))
		}
		for _, text := range e.Insert {
			t.written = append(t.written, syntax.ParseLine(text))
		}
	}
	for _, law := range []func() string{t.mendsItsFinding, t.decidesItsExample, t.keepsComments, t.addsNoAlarm, t.staysInItsClaim} {
		if broken := law(); broken != "" {
			return fmt.Sprintf("%s on line %d (%.80s): %q %s", finding.Check, finding.Line, f.Text(finding.Line), finding.Fix.Title, broken)
		}
	}
	return ""
}

func (t trial) mendsItsFinding() string {
	first, count := t.Line, 1
	for _, e := range t.Fix.Edits {
		if e.Line+e.Remove <= t.Line {
			first += len(e.Insert) - e.Remove
		} else if e.Line == t.Line {
			count = len(e.Insert)
		}
	}
	for _, f := range t.now {
		if f.Check == t.Check && f.Line >= first && f.Line < first+count {
			return "leaves: " + f.Message
		}
	}
	return ""
}

// agents returns the crawlers that the finding speaks of.
func (t trial) agents() []string {
	if t.Check == "sitemap-blocked" {
		return []string{match.DefaultAgent}
	}
	var names []string
	for _, l := range t.agentLines() {
		names = append(names, match.Addressee(l.Value))
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// agentLines returns the User-agent lines of the finding's group.
func (t trial) agentLines() (lines []syntax.Line) {
	groups := t.before.Groups(syntax.Standard)
	if g := syntax.GroupOf(groups, t.Line); g >= 0 {
		for _, n := range groups[g].Agents {
			lines = append(lines, t.before.Line(n))
		}
	}
	return lines
}

func (t trial) decidesItsExample() string {
	for _, name := range t.agents() {
		if t.URL != "" && match.New(t.after, match.Resolve(name, match.Auto)).Allowed(t.URL) != (t.Fix.effect == opens) {
			return "gives " + name + " the wrong verdict on " + t.URL
		}
	}
	return ""
}

func (t trial) keepsComments() string {
	for _, l := range t.old {
		comment, _, _ := strings.Cut(strings.TrimSpace(l.Comment), `\`)
		if comment != "" && !slices.ContainsFunc(t.written, func(w syntax.Line) bool { return strings.Contains(w.Text, comment) }) {
			return "deletes a comment"
		}
	}
	return ""
}

func (t trial) addsNoAlarm() string {
	if f := addedAlarm(t.was, t.now); f != nil {
		return "adds " + f.Check + ": " + f.Message
	}
	return ""
}

// staysInItsClaim holds the exact diff, for every crawler, to the fix's effect.
func (t trial) staysInItsClaim() string {
	if cut := t.after.FirstLinePastLimit(); (cut == 0) != (t.before.FirstLinePastLimit() == 0) {
		return "crosses Google's limit"
	}
	diff := prove.NewBudget(10*prove.DefaultSteps).Compare(t.before, t.after, nil, match.Auto)
	if len(diff.Undecided) > 0 {
		return "is undecided"
	}
	if t.Fix.effect == keeps && len(diff.Records) > 0 {
		return changelog.Notes(diff)[0]
	}
	for _, e := range diff.Effects {
		for i, name := range e.Agents {
			for _, change := range e.Changes[i] {
				if !t.claims(name, change) {
					return fmt.Sprintf("makes %s %s for %s", change.URL, change.After, name)
				}
			}
		}
	}
	return ""
}

func (t trial) claims(name string, c prove.Change) bool {
	agent := match.Resolve(name, match.Auto)
	within := func(lines ...syntax.Line) bool {
		return slices.ContainsFunc(lines, func(l syntax.Line) bool {
			alone := syntax.Parse("User-agent: *\nDisallow: /\nAllow: " + l.Value)
			return l.GoogleKind.IsRule() && match.New(alone, match.Resolve(match.Star, agent.Dialect)).Allowed(c.URL)
		})
	}
	switch {
	case t.Fix.effect == keeps, t.Fix.effect == opens && !c.After.Allowed, t.Fix.effect == closes && c.After.Allowed:
		return false
	case t.Check == "group-drops-shared-rules":
		return !match.New(t.before, match.Resolve(match.Star, agent.Dialect)).Allowed(c.URL)
	case t.Check == "allow-loses":
		return within(t.old...)
	case t.Fix.effect == respells && t.regroups():
		return t.concerns(agent)
	}
	return within(t.old...) || within(t.written...)
}

// regroups reports whether the fix changes who is in a group.
func (t trial) regroups() bool {
	isAgent := func(l syntax.Line) bool { return l.Kind == syntax.Agent }
	return slices.ContainsFunc(t.written, isAgent) || len(t.before.Groups(syntax.Standard)) != len(t.after.Groups(syntax.Standard))
}

// concerns reports whether a crawler follows a name that the fix writes, or one of the group that it edits.
func (t trial) concerns(agent match.Agent) bool {
	var names []string
	for _, l := range slices.Concat(t.old, t.written, t.agentLines()) {
		if l.GoogleKind == syntax.Agent {
			names = append(names, match.Names(l.Value, match.Auto)...)
		}
	}
	return slices.ContainsFunc(names, func(name string) bool {
		follows := func(f *syntax.File) bool {
			group := match.New(f, agent).Group
			return strings.EqualFold(group, name) || strings.EqualFold(group, syntax.Token(name))
		}
		return follows(t.before) || follows(t.after)
	})
}

func TestFixesOnRealFilesKeepTheLaws(t *testing.T) {
	// A trial costs as much as its file is long, so the sample gives each check the same bytes.
	const bytesPerCheck = 512 << 10
	files := testenv.RealFiles(t)
	random := rand.New(rand.NewPCG(9309, 10))
	random.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
	offered, tried, withheld, spent := map[string]int{}, map[string]int{}, map[string]int{}, map[string]int{}
	var trials sync.WaitGroup
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	for _, file := range files {
		f, findings := syntax.Parse(file.Text), run(file.Text)
		sampled := map[string]bool{}
		for _, i := range random.Perm(len(findings)) {
			finding := findings[i]
			if finding.Withheld != nil {
				withheld[finding.Check]++
			}
			if finding.Fix == nil {
				continue
			}
			offered[finding.Check]++
			if !*allFixes && (sampled[finding.Check] || spent[finding.Check] > bytesPerCheck) {
				continue
			}
			sampled[finding.Check] = true
			spent[finding.Check] += len(file.Text)
			tried[finding.Check]++
			cores <- struct{}{}
			trials.Go(func() {
				if broken := brokenLaw(f, findings, finding); broken != "" {
					t.Errorf("%s: %s", file.Name, broken)
				}
				<-cores
			})
		}
	}
	trials.Wait()
	for _, check := range slices.Sorted(maps.Keys(offered)) {
		t.Logf("%-26s %6d offered %6d tried %6d withheld", check, offered[check], tried[check], withheld[check])
	}
}

var (
	madeUpAgents = []string{"*", "*", "Googlebot", "bingbot", "GPTBot", "Goglebot", "GPTBot, CCBot", "bingbot/2.0"}
	madeUpPaths  = []string{
		"", "/", "/a", "/a/", "/a/b", "/a/*", "/a$", "/*a*", "/*.js$", "/js/", "/*?s=", "/*s=", "/*.xml", "/.git/",
		"a/", "s=*", "example.com/a/", "/a/, /b/", "/a b", "/a/:id", "/a$/", "/a/ # why",
	}
	madeUpLines = []string{"", "# End (robotsmith)", "Crawl-delay: 5s", "Crawl-delay: 90", "Sitemap: https://https://example.com/s.xml", "Noindex: /a # why", "Disalow: a/", "Sitemap: https://example.com/s.xml",
		"Content-Signal: ai-train=no", "Content-Usage: train-ai=y", "Content-Usage: train-ai=no # why"}
)

func madeUpFile(t *rapid.T) string {
	var lines []string
	for range rapid.IntRange(1, 3).Draw(t, "groups") {
		lines = append(lines, "User-agent: "+rapid.SampledFrom(madeUpAgents).Draw(t, "agent"))
		for range rapid.IntRange(0, 4).Draw(t, "lines") {
			if key := rapid.SampledFrom([]string{"Disallow: ", "Disallow: ", "Allow: ", ""}).Draw(t, "key"); key != "" {
				lines = append(lines, key+rapid.SampledFrom(madeUpPaths).Draw(t, "path"))
			} else {
				lines = append(lines, rapid.SampledFrom(madeUpLines).Draw(t, "line"))
			}
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

func TestFixesOnMadeUpFilesKeepTheLaws(t *testing.T) {
	testenv.Check(t, 2000, func(t *rapid.T) {
		text := madeUpFile(t)
		findings := run(text)
		for _, finding := range findings {
			if finding.Fix == nil {
				continue
			}
			if broken := brokenLaw(syntax.Parse(text), findings, finding); broken != "" {
				t.Fatalf("%q\n%s", text, broken)
			}
		}
		fixed, _, _ := ApplyCertainFixes(syntax.Parse(text), Options{})
		if broken := (trial{was: findings, now: run(fixed.String())}).addsNoAlarm(); broken != "" {
			t.Fatalf("%q\n--fix %s", text, broken)
		}
	})
}
