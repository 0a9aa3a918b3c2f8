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
