package lint

import (
	"slices"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

func TestCommentCutsRule(t *testing.T) {
	for rule, want := range map[string]bool{
		"Disallow: /#!/member/":       true,
		"Disallow: /*#":               true,
		"Disallow: /search#q= # ours": true,
		"Allow: /*?id&#x3D;1":         true,
		"Disallow: /a #b":             false,
		"Disallow: /a\t#/b":           false,
		"Disallow: /tmp/# old files":  false,
		"Disallow: /tmp/#old files":   false,
		"Disallow: #/a":               false,
		"Disallow: /c%23/":            false,
	} {
		findings := Run(syntax.Parse("User-agent: *\n"+rule+"\n"), Options{}).Findings
		if got := slices.ContainsFunc(findings, func(f Finding) bool { return f.Check == "comment-cuts-rule" }); got != want {
			t.Errorf("%q gives %+v", rule, findings)
		}
	}
}

func TestACutRuleMakesNoOtherRuleNeedless(t *testing.T) {
	for _, rules := range []string{
		"Disallow: /shop/#!/cart\nDisallow: /shop/admin/\n",
		"Disallow: /shop/#!/cart\nDisallow: /shop/#!/pay\nDisallow: /shop/\n",
		"Disallow: /shop/\nDisallow: /shop/#!/cart\n",
	} {
		f := syntax.Parse("User-agent: *\n" + rules)
		for _, finding := range Run(f, Options{}).Findings {
			if finding.Check == "duplicate-rule" || finding.Check == "dead-rule" {
				t.Errorf("%q gives %+v", rules, finding)
			}
		}
		if removed := Simplify(f).Removed; len(removed) > 0 {
			t.Errorf("%q loses the lines %v", rules, removed)
		}
	}
}
