package form

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/editing/policy"
	"github.com/robotsmith/robotsmith/internal/engine/changelog"
	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

// The laws are numbered as in docs/editing.md. The browser tests hold the page's half of 6 and 7.

var everyFile = flag.Bool("every-file", false, "hold the laws on all the real files, not on a sample")

var (
	agents    = []string{"bingbot", "Googlebot", "GPTBot", "OAI-SearchBot", "MJ12bot", "ExampleBot"}
	paths     = []string{"/", "/a", "/a/", "/a/b", "/products/", "/admin/", "/wp-admin/", "/search/", "/*.pdf$", "/*?sort=", "/*search*"}
	switches  = []string{"block-ai-training", "block-ai", "block-seo-tools", "content-signal", "usage-ai-training"}
	platforms = []string{"wordpress", "woocommerce", "drupal", "django", "shopify", "hugo"}
	intents   = [][2]string{{"filetype", "pdf"}, {"param", "sort"}, {"param", "page"}, {"folder", "products"}, {"folder", "a"}, {"page", "/a/b"}}
)

// dice are seeded choices: rapid's for made-up files, which it shrinks, and a plain source for real ones.
type dice func(n int) int

func diceOf(t *rapid.T) dice {
	return func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "die") }
}

func pick[T any](roll dice, items []T) T { return items[roll(len(items))] }

func madeUp(roll dice) *syntax.File {
	var lines []string
	for range roll(14) {
		lines = append(lines, pick(roll, []string{
			"@*", "@*", "@" + pick(roll, agents), "@" + pick(roll, agents), "-" + pick(roll, paths), "-" + pick(roll, paths), "+" + pick(roll, paths), "Disallow:",
			"", "# mine", "Crawl-delay: 3", "Content-Signal: ai-train=yes", "Sitemap: https://example.com/s.xml", "-/c # why",
		}))
	}
	text := spell.Replace(strings.Join(lines, "\n")) + pick(roll, []string{"\n", "\n", ""})
	return syntax.Parse(strings.ReplaceAll(text, "\n", pick(roll, []string{"\n", "\r\n"})))
}

// someAction chooses something that the form offers.
func someAction(roll dice, v View) Action {
	on := roll(3) == 0
	all := []Action{
		{Do: "preset", Value: pick(roll, switches), On: !on},
		{Do: "platform", Value: pick(roll, append(platforms, ""))},
		{Do: "add-group", Value: pick(roll, agents)},
		{Do: "set-url", Value: pick(roll, []string{"/a/b", "/search", "/admin/x?y=1", "/products/a.pdf"}), On: on},
		{Do: "add-sitemap", Value: "https://example.com/t.xml"},
	}
	if len(v.Groups) > 0 {
		g, intent := pick(roll, v.Groups), pick(roll, intents)
		all = append(all,
			Action{Do: "add-rule", Line: g.Line, Kind: intent[0], Value: intent[1], On: on},
			Action{Do: "add-rule", Line: g.Line, Kind: compose.Path, Value: pick(roll, paths), On: on},
			Action{Do: "inherit", Line: g.Line, On: !on},
			Action{Do: "set-delay", Line: g.Line, Value: "7"},
			Action{Do: pick(roll, []string{"move-group", "remove-group"}), Line: g.Line, On: on},
		)
		if len(g.Rules) > 0 {
			all = append(all, Action{Do: pick(roll, []string{"set-rule", "set-allow", "remove-rule"}), Line: pick(roll, g.Rules).Line, Value: pick(roll, paths), On: on})
		}
		if len(g.Intents) > 0 {
			all = append(all, Action{Do: "remove-intent", Line: pick(roll, g.Intents).Line})
		}
	}
	return pick(roll, all)
}

// step is one action, with the file before and after it.
type step struct {
	t      fataler
	action Action
	before *syntax.File
	view   View
	Outcome
}

func (s step) fail(law int, format string, args ...any) {
	s.t.Helper()
	s.t.Fatalf("law %d: %s\n%+v says %q of\n%.3000s\n---- and gives\n%.3000s", law, fmt.Sprintf(format, args...), s.action, s.Note, s.before, s.File)
}

func (s step) group() Group {
	i := slices.IndexFunc(s.view.Groups, func(g Group) bool { return g.Line > s.action.Line })
	if i < 0 {
		i = len(s.view.Groups)
	}
	return s.view.Groups[i-1]
}

func namesOf(g Group) (names []string) {
	for _, agent := range g.Agents {
		names = append(names, match.Names(agent.Value, match.Auto)...)
	}
	return names
}

// proves holds a rule to its word. One for a file type or a parameter need not hold past a rule for a single other file.
func proves(f *syntax.File, agent string, r compose.Rule) bool {
	claim := prove.Claim{Pattern: r.Pattern, Allowed: r.Allow}
	for l := range f.Lines() {
		if strings.HasPrefix(r.Pattern, "/*") && oneFile.MatchString(l.Value) && match.Patterns(match.RFC9309, r.Pattern).Allowed(l.Value) {
			claim.Except = append(claim.Except, l.Value)
		}
	}
	_, answer := budget().Refute(match.New(f, match.Resolve(agent, match.Auto)).RuleSet, claim)
	return answer == prove.None
}

var oneFile = regexp.MustCompile(`^/[^*?]*\.[^/*?.]+$`)

func mustPreset(name string) *edit.Preset {
	p, err := policy.LookupPreset(name)
	if err != nil {
		panic(err)
	}
	return p
}

func shutsOut(f *syntax.File, p *edit.Preset) bool {
	dir := match.NewDirectory(f)
	return !slices.ContainsFunc(p.Groups[0].Agents, func(agent string) bool { return budget().Access(dir.For(agent).RuleSet) != prove.Closed })
}

func (s step) doesWhatItSays() {
	a, explained := s.action, strings.Contains(strings.ToLower(s.Note), "line") || s.Question != "" || strings.Contains(s.Note, "would not")
	switch {
	case a.Do == "preset" && a.On && a.Value != "content-signal":
		if !shutsOut(s.File, mustPreset(a.Value)) && !explained && !strings.Contains(s.Note, "leaves") {
			s.fail(1, "a crawler is let in")
		}
	case a.Do == "add-rule" && a.Kind != compose.Path && len(namesOf(s.group())) > 0:
		rules, _ := compose.Intent(a.On, a.Kind, a.Value)
		for _, r := range rules {
			if !proves(s.File, namesOf(s.group())[0], r) && !explained {
				s.fail(1, "%s does not hold", r)
			}
		}
	case a.Do == "set-url":
		if match.New(s.File, match.Resolve("bingbot", match.Auto)).Allowed(a.Value) != a.On && !explained {
			s.fail(1, "the verdict is as it was")
		}
	}
}

// doesNothingElse holds the exact diff to the crawlers and the URLs that the action names.
func (s step) doesNothingElse() {
	a := s.action
	var names, patterns []string // nil for any
	switch a.Do {
	case "add-sitemap", "set-delay", "move-group":
		names = []string{}
	case "add-group":
		if s.Note == "" {
			names = []string{}
		}
	case "preset":
		names = []string{}
		for _, agent := range mustPreset(a.Value).Groups[0].Agents {
			if agent != match.Star {
				names = append(names, agent, syntax.Token(agent))
			}
		}
	case "set-url":
		names, patterns = []string{"bingbot"}, []string{a.Value + "$"}
	case "add-rule":
		rules, _ := compose.Intent(a.On, a.Kind, a.Value)
		for _, r := range rules {
			patterns = append(patterns, r.Pattern)
		}
		if strings.Contains(s.before.String(), "robotsmith v1: shared") || strings.Contains(s.before.String(), "robotsmith v1: block") {
			patterns = nil // what a closed group inherits hangs on whether it has an Allow
		}
	}
	for _, effect := range budget().Compare(s.before, s.File, nil, match.Auto).Effects {
		for i, agent := range effect.Agents {
			if names != nil && !slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, agent) }) {
				s.fail(2, "%s %s", changelog.Heading(effect), effect.Changes[i][0].URL)
			}
			for _, c := range effect.Changes[i] {
				if patterns != nil && match.Patterns(match.RFC9309, patterns...).Allowed(c.URL) {
					s.fail(2, "%s %s", changelog.Heading(effect), c.URL)
				}
			}
		}
	}
}

// marked returns the lines that stand between marks, the marks included.
func marked(f *syntax.File) map[int]bool {
	lines, within := map[int]bool{}, false
	for l := range f.Lines() {
		within = within || strings.Contains(l.Text, "(robotsmith v1")
		lines[l.Number] = within
		within = within && l.Text != "# End (robotsmith)"
	}
	return lines
}

// takesOnlyItsOwn follows each line to where it has gone, which also holds the origins true for law 7.
func (s step) takesOnlyItsOwn() {
	a, left := s.action, map[int]bool{}
	for i, origin := range s.Origins {
		left[origin] = true
		if origin == 0 || origin == a.Line || s.File.Text(i+1) == s.before.Text(origin) {
			continue
		}
		if l := s.before.Line(origin); !(l.Kind.IsRule() && l.Value == "") && !(a.Do == "set-delay" && l.Kind == syntax.CrawlDelay) {
			s.fail(7, "line %d is said to be old line %d", i+1, origin)
		}
	}
	ours := marked(s.before)
	for l := range s.before.Lines() {
		pointedAt := l.Number == a.Line || a.Do == "set-url" && strings.Contains(s.Note, l.Text)
		if a.Do == "remove-group" {
			pointedAt = l.Number >= s.before.Heading(a.Line) && l.Kind != syntax.Sitemap
		}
		if !left[l.Number] && !ours[l.Number] && !pointedAt && !l.IsBlank() {
			s.fail(3, "line %d is gone", l.Number)
		}
	}
}

// turnsOffAgain holds on and then off to the same bytes.
func (s step) turnsOffAgain() {
	a, off := s.action, s.action
	off.On = false
	switch {
	case a.Do == "preset" && a.On && !s.view.Presets[a.Value].Written:
	case a.Do == "platform" && s.view.Platform == "":
		off.Value = ""
	case a.Do == "inherit" && a.On && (s.group().Inherit == nil || !s.group().Inherit.Written):
		off.Line = slices.Index(s.Origins, a.Line) + 1
	case a.Do == "add-rule" && (a.Kind == compose.Param || a.Kind == compose.FileType) && s.Line > 0:
		off = Action{Do: "remove-intent", Line: s.Line}
	default:
		return
	}
	if again := do(s.t, s.File, off).File; again.String() != s.before.String() {
		s.fail(3, "off again gives\n%.3000q\n", again)
	}
}

func (s step) showsWhatIsProved(v View) {
	for _, name := range switches {
		shown := v.Presets[name]
		if name != "content-signal" && shown.On != shutsOut(s.File, mustPreset(name)) || shown.On != shown.Written && shown.Note == "" {
			s.fail(4, "%s shows %+v", name, shown)
		}
	}
	for _, g := range v.Groups {
		if g.Inherit == nil || g.Inherit.Written || len(namesOf(g)) == 0 {
			continue
		}
		inheriting := do(s.t, s.File, Action{Do: "inherit", Line: g.Line, On: true}).File
		same := len(budget().Compare(s.File, inheriting, namesOf(g)[:1], match.RFC9309).Effects) == 0
		if g.Inherit.On && !same && len(g.Agents) == 1 {
			s.fail(4, "the group on line %d shows %+v", g.Line, *g.Inherit)
		}
		break // one is enough of a file's hundreds
	}
}

// leavesNoTrace types a rule's path key by key in the editor, with the copies kept in step, and then takes it back.
func (s step) leavesNoTrace() {
	if s.action.Do != "set-rule" || marked(s.before)[s.action.Line] {
		return
	}
	f, line := s.before, s.action.Line
	written := f.Text(line)
	for _, text := range []string{"Disallow:", "Disallow: /", "Disallow: /t", "Disallow: /tmp/", written} {
		o := do(s.t, f.Apply(syntax.Replace(line, text)), Action{Do: "keep-in-step", Value: f.String()})
		f, line = o.File, slices.Index(o.Origins, line)+1
	}
	if effects := budget().Compare(s.before, f, nil, match.Auto).Effects; len(effects) > 0 {
		s.fail(6, "%s %s, in\n%.3000s", changelog.Heading(effects[0]), effects[0].Changes[0][0].URL, f)
	}
}

func holdLaws(t fataler, f *syntax.File, roll dice, actions int) {
	v := Show(match.NewDirectory(f), budget())
	for range actions {
		s := step{t: t, action: someAction(roll, v), before: f, view: v}
		var err error
		if s.Outcome, err = try(f, s.action); err != nil && s.action.Do == "add-group" {
			continue
		} else if err != nil {
			s.fail(1, "%v", err)
		}
		f, v = s.File, Show(match.NewDirectory(s.File), budget())
		s.doesWhatItSays()
		s.doesNothingElse()
		s.takesOnlyItsOwn()
		s.turnsOffAgain()
		s.showsWhatIsProved(v)
		s.leavesNoTrace()
	}
}

func TestLawsOnMadeUpFiles(t *testing.T) {
	testenv.Check(t, 250, func(t *rapid.T) { holdLaws(t, madeUp(diceOf(t)), diceOf(t), 8) })
}

func TestLawsOnRealFiles(t *testing.T) {
	if testing.Short() {
		t.Skip("the real files are slow to read")
	}
	for i, file := range testenv.Must(t, testenv.Corpus) {
		f := syntax.Parse(file.Text)
		if f.Format() != syntax.Text || len(file.Text) > syntax.GoogleMaxSize/2 || !*everyFile && i%20 > 0 {
			continue
		}
		t.Run(file.Name, func(t *testing.T) { holdLaws(t, f, rand.New(rand.NewPCG(9309, uint64(i))).IntN, 6) })
	}
}

// wish is one thing asked, as the form does it and as a policy says it.
type wish struct {
	agent  string
	action Action
	yaml   string
}

func someWishes(roll dice) (wishes []wish) {
	for range 1 + roll(7) {
		agent, intent, allow := pick(roll, append(agents, "*", "*", "*", "*")), pick(roll, intents), roll(3) == 0
		key := "disallow"
		if allow {
			key = "allow"
		}
		preset, path := pick(roll, switches), pick(roll, paths)
		wishes = append(wishes, pick(roll, []wish{
			{"", Action{Do: "preset", Value: preset, On: true}, preset},
			{agent, Action{Do: "add-rule", Kind: intent[0], Value: intent[1], On: allow}, fmt.Sprintf("%s: [{%s: %q}]", key, intent[0], intent[1])},
			{agent, Action{Do: "add-rule", Kind: compose.Path, Value: path, On: allow}, fmt.Sprintf("%s: [%q]", key, path)},
		}))
	}
	platform := pick(roll, platforms)
	return append(wishes, wish{"", Action{Do: "platform", Value: platform}, platform}, wish{"*", Action{Do: "set-delay", Value: "2"}, "crawl-delay: 2"})
}

func throughForm(t fataler, wishes []wish) *syntax.File {
	f := do(t, syntax.Parse(""), Action{Do: "clear"}).File
	for _, w := range wishes {
		if w.agent != "" {
			if o, err := try(f, Action{Do: "add-group", Value: w.agent}); err == nil {
				f = o.File
			}
			ours := marked(f)
			for l := range f.Lines() {
				if l.Kind == syntax.Agent && l.Value == w.agent && !ours[l.Number] {
					w.action.Line = l.Number
				}
			}
		}
		f = do(t, f, w.action).File
	}
	return f
}

func throughPolicy(t fataler, wishes []wish) *syntax.File {
	var presets, groups []string
	for _, w := range wishes {
		if w.agent == "" {
			presets = append(presets, w.yaml)
		} else {
			groups = append(groups, fmt.Sprintf("{agents: [%q], %s}", w.agent, w.yaml))
		}
	}
	p, err := policy.Parse(fmt.Appendf(nil, "presets: [%s]\ngroups: [%s]", strings.Join(presets, ", "), strings.Join(groups, ", ")))
	text := ""
	if err == nil {
		text, err = p.Generate("", policy.Layer{})
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	return syntax.Parse(text)
}

func TestLaw5AnyOrderOfTheFormEqualsThePolicy(t *testing.T) {
	testenv.Check(t, 300, func(t *rapid.T) {
		wishes := someWishes(diceOf(t))
		want, got := throughPolicy(t, wishes), throughForm(t, rapid.Permutation(wishes).Draw(t, "order"))
		if c := budget().Compare(want, got, nil, match.Auto); len(c.Effects) > 0 {
			t.Fatalf("%s %s\npolicy:\n%s\nform:\n%s", changelog.Heading(c.Effects[0]), c.Effects[0].Changes[0][0].URL, want, got)
		}
	})
}
