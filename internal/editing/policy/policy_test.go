package policy

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

func budget() *prove.Budget { return prove.NewBudget(prove.DefaultSteps) }

func generate(t *testing.T, source, environment string) string {
	t.Helper()
	p, err := Parse([]byte(source))
	if err != nil {
		t.Fatalf("%v in %.300q", err, source)
	}
	text, err := p.Generate(environment, Layer{})
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestVersion1PolicyStillGivesItsFile(t *testing.T) {
	source, want := read(t, "testdata/v1/policy.yaml"), read(t, "testdata/v1/robots.txt")
	utf16 := "\xff\xfe" + strings.Join(strings.Split(source, ""), "\x00") + "\x00"
	for _, saved := range []string{source, "\ufeff" + strings.ReplaceAll(source, "\n", "\r\n"), utf16} {
		if got := generate(t, saved, ""); got != want {
			t.Errorf("%.12q gives:\n%s", saved, got)
		}
	}
}

func TestVersion2PolicyStillGivesItsFile(t *testing.T) {
	if got := generate(t, read(t, "testdata/v2/policy.yaml"), ""); got != read(t, "testdata/v2/robots.txt") {
		t.Errorf("got:\n%s", got)
	}
}

func TestAProductPastTheLimitIsRefused(t *testing.T) {
	var params, folders string
	for i := range 1000 {
		params += fmt.Sprintf("p%d, ", i)
		folders += fmt.Sprintf("/folder-number-%d/, ", i)
	}
	p := mustParse(t, "groups: {agents: a, disallow: {param: ["+params+"]}, allow: ["+folders+"]}")
	if _, err := p.Generate("", Layer{}); !errors.Is(err, syntax.ErrTooLarge) || !strings.Contains(err.Error(), "each parameter") {
		t.Errorf("got %v", err)
	}
}

func TestGenerate(t *testing.T) {
	const shared = `{agents: ["*"], disallow: [/a/], allow: [/a/b]}`
	for name, c := range map[string]struct{ policy, environment, want string }{
		"nothing asked": {"version: 1", "", "* -"},
		"a named group inherits": {`groups: [` + shared + `, {agents: [x], disallow: [/c]}, {agents: [y], inherit: false}]`, "",
			"* -/a/ +/a/b | x -/a/ -/c +/a/b | y -"},
		"blocked outright in another group": {`groups: [{agents: [x, y], disallow: [/c]}, {agents: [X], disallow: [/]}, ` + shared + `]`, "",
			"* -/a/ +/a/b | x -/c -/ | y -/a/ -/c +/a/b"},
		"block-all closes every group": {"groups: [" + shared + ", {agents: [AdsBot-Google], allow: [/], inherit: false}]\nsitemaps: [https://example.com/s.xml]\nenvironments: {s: {presets: [block-all], groups: [{agents: [z], allow: [/]}]}}", "s",
			"* -/ | AdsBot-Google -/ | z -/"},
		"allow-all opens what lies below": {"presets: [block-all]\nenvironments: {live: {presets: [allow-all]}}", "live", "* -"},
		"an exception to block-all":       {"presets: [wordpress, block-all]\ngroups: [{agents: ['*'], allow: [/public/]}]", "", "* -/ +/public/"},
		"an own signal stands alone":      {"presets: [content-signal]\nrecords: ['Content-Signal: ai-train=yes']", "", "* - Content-Signal: ai-train=yes"},
		"a signal for a path is another":  {"presets: [content-signal]\nrecords: ['Content-Signal: /a ai-train=yes']", "", "* - Content-Signal: search=yes, ai-train=no Content-Signal: /a ai-train=yes"},
		"anchors and merges":              {"groups:\n  - &g {agents: [008], disallow: &p [/a]}\n  - {<<: *g, agents: [b], allow: *p}", "", "008 -/a | b -/a +/a"},
	} {
		brief := strings.NewReplacer("\n\n", " | ", "\n", " ", "User-agent: ", "", "Disallow: ", "-", "Disallow:", "-", "Allow: ", "+")
		if got := strings.TrimSpace(brief.Replace(generate(t, c.policy, c.environment))); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestErrorsGiveLineAndCause(t *testing.T) {
	bomb := "a0: &a0 [xxxxxxxx, xxxxxxxx]\n"
	for _, level := range "12345678" {
		bomb += "a" + string(level) + ": &a" + string(level) + " [" + strings.Repeat("*a"+string(level-1)+", ", 9) + "x]\n"
	}
	for source, want := range map[string]string{
		"version: 1\ngroups:\n  - agents: [*]":                                     "line 3: YAML takes an unquoted *",
		"groups:\n  - agents:\n      - *\n":                                        "line 3: YAML takes an unquoted *",
		"groups:\n  - agents: [a]\n    disallow: [*.pdf]":                          "line 3: YAML takes an unquoted *",
		"groups:\n  - agents: [a]\n    disalow: [/x]":                              `line 3: unknown key "disalow": did you mean "disallow"?`,
		"groups:\n  - disallow: [/x]":                                              "line 2: this group has no agents",
		"groups:\n  - agents: [a]\n    disallow: [\"/x\\nA: b\"]":                  "line 3: \"/x\\nA: b\" holds a line break",
		"groups:\n  - agents: [a]\n    inherit: maybe":                             "line 3: expected true or false",
		"future: 1\nversion: 3":                                                    "line 2: this release reads policies of version 1",
		"\nsitemaps: [/sitemap.xml]":                                               "line 2: the sitemap \"/sitemap.xml\" is not an absolute",
		"presets: [wordpres]":                                                      `did you mean "wordpress"?`,
		"expect:\n  - {agent: a, allow: /, disallow: /x}":                          "line 2: an expectation needs either",
		"version: 1\nversion: 1":                                                   "line 2: not valid YAML",
		"version: 1\n---\nversion: 1":                                              "line 3: a second YAML document",
		"a: &a [*a]":                                                               "refers to itself",
		"User-agent: x":                                                            "this is a robots.txt",
		"version: 1\ngroups:\u00a0[]":                                              "line 2: YAML does not take a no-break space",
		"groups:\n\u00a0 - agents: [a]":                                            "line 2: YAML does not take a no-break space",
		"groups:\n- agents: [a]\n  disallow:\n  - /admin/\n    - /cart/\n  - /b\n": `line 5: YAML would join "- /cart/"`,
		"groups:\n- agents: [a]\n  disallow:\n  - /admin/\n\n    /cart/\n    /b":   `line 6: YAML would join "/cart/"`,
		"groups:\n- agents:\n    a\n    b\n  allow: /":                             `line 4: YAML would join "b"`,
		"groups:\n- agents: [a]\n  allow: [/a\n    /b]\n":                          `line 4: YAML would join "/b"`,
		"expect:\n- allow: /a\n    /b\n\n\n- allow: /c":                            `line 3: YAML would join "/b"`,
		"groups:\n- agents: [a]\n  disallow:\n  - /admin/\n    - /cart/\n":         `line 5: YAML would join "- /cart/"`,
		"groups:\n- agents: [a]\n  allow:\n  - /a \n    - /b\n    - /c\n\n\n":      `line 5: YAML would join "- /b"`,
		"version: 1\nheader: hello":                                                "line 2: comments for the file need version: 2",
		"version: 1\ngroups: {agents: a, disallow: /caf\xe9}":                      "line 2: this line is not valid text: save the policy as UTF-8",
		"\ufeffversion: 1\r\r# caf\xe9":                                            "line 3: this line is not valid text",
		"\xff\xfe#\x00\n\x00\x00\xd8a\x00":                                         "line 2: this line is not valid text",
		"v\x00:\x00":                                                               "line 1: this line is not valid text",
		"presets:\n- allow-all\n- wordpress\n- block-all":                          "line 4: the presets allow-all and block-all contradict each other",
		"environments: {a: {presets: [block-all, allow-all]}}":                     "block-all and allow-all contradict",
		"# nothing":                    "the policy is empty",
		bomb:                           "16 MiB limit",
		strings.Repeat("#", MaxSize+1): "16 MiB limit",
		strings.Repeat("[", 1000):      "nested more than",
	} {
		if _, err := Parse([]byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gives %v, want %q", source, err, want)
		}
	}
}

func TestPresetsAreSound(t *testing.T) {
	names := slices.DeleteFunc(PresetNames(), func(name string) bool { return name == "block-all" })
	for _, a := range names {
		if p, _ := LookupPreset(a); p.About == "" || p.Title == "" || (p.Kind == "platform") != (p.Where != "") {
			t.Errorf("%s is not described: %+v", a, p)
		}
		for _, b := range []string{a, "block-ai", "woocommerce", "usage-ai-training"} {
			for _, f := range lint.Run(syntax.Parse(generate(t, "presets: ["+a+", "+b+"]", "")), lint.Options{}).Findings {
				if f.Severity > lint.Info {
					t.Errorf("%s with %s: %+v", a, b, f)
				}
			}
		}
	}
}

func TestCrawlerPresets(t *testing.T) {
	agents := []string{"Googlebot", "Google-InspectionTool", "GPTBot", "Google-Extended", "AI2Bot", "OAI-SearchBot", "Claude-User", "MJ12bot"}
	for preset, want := range map[string]string{
		"block-ai-training": "GPTBot Google-Extended AI2Bot",
		"block-ai":          "GPTBot Google-Extended AI2Bot OAI-SearchBot Claude-User",
		"block-seo-tools":   "MJ12bot",
	} {
		dir := match.NewDirectory(syntax.Parse(generate(t, "presets: ["+preset+"]", "")))
		blocked := slices.DeleteFunc(slices.Clone(agents), func(agent string) bool { return dir.For(agent).Allowed("/") })
		if got := strings.Join(blocked, " "); got != want {
			t.Errorf("%s blocks %s", preset, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("groups:\n  - &g {agents: ['*'], disallow: [{param: [a]}, /b]}\n  - {<<: *g, inherit: false}\nexpect: [{allow: /}]\nenvironments: {a: !x {sitemaps: }}")
	f.Fuzz(func(t *testing.T, source string) {
		p, err := Parse([]byte(source))
		if err != nil {
			return
		}
		text, _ := p.Generate("", Layer{})
		for l := range syntax.Parse(text).Lines() {
			if l.Kind == syntax.Unknown || l.Comment != "" && len(p.Presets) == 0 && p.version < commentsVersion {
				t.Fatalf("generated the line %q", l.Text)
			}
		}
	})
}
