package form

import (
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

func TestSetPlace(t *testing.T) {
	const star, named = "User-agent: *\n", "User-agent: bingbot\nDisallow: /x\n"
	for _, c := range []struct {
		file, place string
		open        bool
		allowed     map[string]bool // to fetch /tea/1 afterwards
		objection   string
	}{
		{named, "/tea/", false, map[string]bool{"bingbot": false, "Googlebot": false, "GPTBot": false, "AdsBot-Google": true}, ""},
		{named + "User-agent: GPTBot\nDisallow: /x\n", "/tea/", false, map[string]bool{"bingbot": false, "GPTBot": true}, ""},
		{star + "Allow: /tea/\n", "/tea/", false, map[string]bool{"Googlebot": false}, ""},
		{star + "Disallow: /t\nUser-agent: Baiduspider\nDisallow: /\n", "/tea/", true, map[string]bool{"Googlebot": true, "Baiduspider": false}, ""},
		{star + "Allow: /tea/green/\n", "/tea/", false, map[string]bool{"Googlebot": true}, "Allow: /tea/green/"},
		{star + "Disallow:\n", "/", false, map[string]bool{"Googlebot": true}, "whole site"},
	} {
		o, err := Do(syntax.Parse(c.file), match.Resolve("Googlebot", match.Auto), prove.NewBudget(prove.DefaultSteps), Place("folder", c.place, "", c.open))
		if got := strings.Join(o.Objections, " "); err != nil || !strings.Contains(got, c.objection) || (got == "") != (c.objection == "") {
			t.Fatalf("%q: got %q, %v", c.file, got, err)
		}
		for name, want := range c.allowed {
			if match.NewDirectory(o.File).For(name).Allowed("/tea/1") != want {
				t.Errorf("%q is wrong for %s:\n%s", c.file, name, o.File)
			}
		}
	}
}

func TestSetPlaceRefusesAFolderThatARuleWouldWiden(t *testing.T) {
	for _, folder := range []string{"//", "/*/", "/a//"} {
		if o, err := Do(syntax.Parse(""), match.Resolve("Googlebot", match.Auto), prove.NewBudget(prove.DefaultSteps), Place("folder", folder, "", false)); err == nil {
			t.Errorf("%s gives\n%s", folder, o.File)
		}
	}
}
