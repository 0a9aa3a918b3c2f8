package form

import (
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

func TestAFixIsGatedWithItsCopies(t *testing.T) {
	f := syntax.Parse("User-agent: *\nDisallow: /shop/\nDisallow: /shop/cart/\n\nUser-agent: bingbot\nAllow: /shop/\n")
	click := func(a Action) (Outcome, error) {
		a.Do = "fix"
		return Do(f, match.Resolve("bingbot", match.Auto), prove.NewBudget(prove.DefaultSteps), a)
	}
	o, err := click(Action{Line: 5, Kind: "group-drops-shared-rules", Value: "Copy the shared rules here"})
	if err != nil || o.Question != "" || !strings.Contains(o.File.String(), "(robotsmith v1: shared)\nDisallow: /shop/cart/\n") {
		t.Fatalf("copying gives %+v, %v", o, err)
	}
	f = o.File

	remove := Action{Line: 3, Kind: "dead-rule", Value: "Remove the rule"}
	if o, err = click(remove); err != nil || o.File != f || len(o.Objections) == 0 || !strings.Contains(o.Objections[0], "open /shop/cart/") {
		t.Errorf("removing gives %+v, %v", o, err)
	}
	remove.Confirmed = true
	if o, err = click(remove); err != nil || strings.Contains(o.File.String(), "cart") || !strings.Contains(o.Note, "to bingbot") {
		t.Errorf("going ahead gives %+v, %v", o, err)
	}
	remove.Line = 2
	if _, err = click(remove); err == nil {
		t.Error("a fix that its line does not have is made")
	}
}
