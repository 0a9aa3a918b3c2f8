package lsp

import (
	"fmt"
	"strings"
	"testing"
)

func TestFixesAreGated(t *testing.T) {
	for text, want := range map[string]string{
		"User-agent: *\nDisallow: wp-includes/\n":                          "(Careful: It would bring a new warning (blocked-assets)",
		"User-agent: *\nDisallow: /a/\nUser-agent: bingbot\nAllow: /b/c\n": "(robotsmith v1: shared)\nDisallow: /a/\n",
	} {
		var p params
		p.Range.End.Line = 2
		actions, err := newDocument("file:///robots.txt", text, func([]diagnostic) {}).fixes(p)
		if got := fmt.Sprint(actions); err != nil || !strings.Contains(got, want) || strings.Contains(got, "isPreferred:true") {
			t.Errorf("%q gives %s, %v", text, got, err)
		}
	}
}
