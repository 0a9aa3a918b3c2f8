package lint

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

// listed gives every finding as "check@line".
func listed(result Result) string {
	var found []string
	for _, f := range result.Findings {
		found = append(found, fmt.Sprint(f.Check, "@", f.Line))
	}
	return strings.Join(found, " ")
}

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestOrderOfChecksDoesNotMatter(t *testing.T) {
	testenv.Check(t, 300, func(t *rapid.T) {
		f := syntax.Parse(testenv.FaultyFile(t))
		options := Options{Steps: rapid.SampledFrom([]int{0, 4000}).Draw(t, "steps")}
		runWith := func(checks []Check) Result {
			result := newFacts(f, options, checks).collect()
			slices.SortStableFunc(result.Findings, func(a, b Finding) int { return strings.Compare(a.Check, b.Check) })
			slices.Sort(result.Undecided)
			return result
		}
		want, got := runWith(Checks), runWith(rapid.Permutation(Checks).Draw(t, "order"))
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%q gives %s, and in another order %s", f, listed(want), listed(got))
		}
	})
}

func TestGraveChecksNeverStarve(t *testing.T) {
	wildcards := numbered("Disallow: /*a%[1]d*b*c\nAllow: /*c*b%[1]d*a\n", 1500)
	f := syntax.Parse(star + wildcards + "User-agent: GPTBot\nDisallow: /x/\nUser-agent: Googlebot\nDisallow: /\n")
	result := Run(f, Options{Steps: 1000})
	if !strings.Contains(listed(result), "blocks-everything@3005") || slices.Contains(result.Undecided, "blocks-everything") {
		t.Errorf("finds %.200s, and leaves %v undecided", listed(result), result.Undecided)
	}
	if !slices.Contains(result.Undecided, "dead-rule") {
		t.Errorf("only %v are undecided", result.Undecided)
	}
}

func TestAnEndedRunIsUndecided(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if result := Run(syntax.Parse(star+"Disallow: /a/\nDisallow: /a/b/"), Options{Context: ctx}); !slices.Contains(result.Undecided, "dead-rule") {
		t.Errorf("only %v are undecided", result.Undecided)
	}
}

func TestAnIgnoredFindingHidesNothing(t *testing.T) {
	for _, c := range []struct{ rules, ignore, want string }{
		{"Disallow: old/.env", "path-not-rooted", "sensitive-path@2"},
		{"Disallow: /a/ /b/", "several-paths-on-line", "space-in-path@2"},
		{"Disallow: /a/*\nAllow: /a/", "allow-loses", "dead-rule@3"},
		{"Disallow: /a/\nDisallow: /a/", "duplicate-rule", "dead-rule@3"},
		{"Noindex: /a/", "noindex-unsupported", ""}, // not the same mistake under another name
	} {
		byName := Run(syntax.Parse(star+c.rules), Options{Ignore: []string{c.ignore}})
		byComment := Run(syntax.Parse(star+c.rules+" # robotsmith:ignore "+c.ignore), Options{})
		if listed(byName) != c.want || listed(byComment) != c.want {
			t.Errorf("%q gives %q by name and %q by comment, want %q", c.rules, listed(byName), listed(byComment), c.want)
		}
	}
}

func TestFindingsPastTheCapAreCounted(t *testing.T) {
	k := newFacts(syntax.Parse(star+numbered("Disalow: /%d/\nDisallow: /a/\n", 6)), Options{}, Checks)
	k.mostFindings = 2
	if cut := k.run().Cut; cut["misspelled-directive"] != 4 || cut["duplicate-rule"] != 3 {
		t.Errorf("counts %v as cut", cut)
	}
}

func TestTemplates(t *testing.T) {
	// These would have findings of meaning, and the typo a fix.
	const rules = "\n" + star + "Disallow: /\nDisallow: /\nDisalow: /a/\n"
	for _, code := range []string{
		"{% if preview %}", "{%- else -%}", "{{ if hugo.IsProduction }}", "{{- range .Pages }}", "<% if staging? %>", "<?php if ($x): ?>",
		"<?php\nheader('Content-Type: text/plain');\n?>", "{#\n a remark\n#}", "{# a remark #}", "{{/*\n a remark\n*/}}", "# {% if preview %}",
		"@if (app()->isProduction())", "{if $live}", "<#if live>", "[% IF live %]", "Sitemap: ${SITE}/sitemap.xml", "Sitemap: {{site}}/*.xml",
		"Disallow: /{{ lang }}/*", "---\nlayout: none\n---", "---\n---", "+++\ntitle = 'x'\n+++",
	} {
		f := syntax.Parse(code + rules)
		if line, ok := IsTemplate(f); !ok || line != 1 {
			t.Errorf("%q is not taken for a template", code)
		}
		typo := fmt.Sprint("misspelled-directive@", f.Len())
		if result := Run(f, Options{}); listed(result) != "template-residue@1 "+typo || result.Template != 1 {
			t.Errorf("%q gives %s", code, listed(result))
		}
		if result := Run(f, Options{Template: true}); listed(result) != typo || result.Findings[0].Fix != nil {
			t.Errorf("as a template, %q gives %s, or a fix", code, listed(result))
		}
		if result := Run(f, Options{Ignore: []string{"template-residue"}}); result.Findings[0].Fix != nil {
			t.Errorf("%q has a fix", code)
		}
	}
	if got := listed(Run(syntax.Parse("```text\n"+star+"Disallow: /\n```\n"), Options{})); got != "template-residue@1 template-residue@4" {
		t.Errorf("a fenced file gives %s", got)
	}
}

func TestLookalikesAreNoTemplates(t *testing.T) {
	for _, text := range []string{
		star + "Disallow: /*{{\nDisallow: /*{{*}}\nDisallow: /*${*}\nDisallow: /*<?php\nDisallow: *{{ thumb }}*",
		star + numbered("Disallow: /%d/\n", manyRules) + "Disallow: /{{url}}",
		"# {{ a logo }} ```\n~~~~~~~~\n@example on social media\n" + star,
		"---\n" + star + "Disallow: /a/\n---",
	} {
		if line, ok := IsTemplate(syntax.Parse(text)); ok {
			t.Errorf("%q is taken for a template at line %d", text, line)
		}
	}
}

func TestNewExtensionsAreKnown(t *testing.T) {
	if got := alarms(star + "Disallow:\nSchemamap: https://example.com/s.xml\nAgentmap: https://example.com/a.json"); got != "" {
		t.Errorf("raises %s", got)
	}
}

func TestMergingGroupsIsPaidFor(t *testing.T) {
	const n = 300
	var common, own strings.Builder
	for i := range n {
		agent := fmt.Sprintf("User-agent: x%c%c\n", 'a'+i%26, 'a'+i/26)
		common.WriteString(agent)
		own.WriteString(agent + "Disalow: /a/\nAllow: /b/\n")
	}
	result := Run(syntax.Parse(common.String()+numbered("Disallow: /%d/\n", n)+own.String()), Options{Steps: 1e6})
	if !slices.Contains(result.Undecided, "allow-loses") {
		t.Errorf("leaves only %v undecided", result.Undecided)
	}
}
