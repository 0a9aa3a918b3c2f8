package workbench

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/account"
	"github.com/robotsmith/robotsmith/internal/engine/explain"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// caveats say why a right verdict may not be about the crawler that the user means.
type caveats struct {
	Unknown string   `json:"unknown"` // a sentence, if the name may be a slip
	Near    []string `json:"near"`    // what it may stand for
	Dialect string   `json:"dialect"` // a sentence, if the chosen dialect leads to another group than the crawler's
}

// caveatsOf judges the matcher that was made for a name.
func caveatsOf(f *syntax.File, m *match.Matcher, name string) caveats {
	c := caveats{Near: []string{}}
	if unknown := explain.CheckName(m); unknown != nil {
		c.Unknown, c.Near = unknown.Problem(), append(c.Near, unknown.Near...)
	}
	usual := match.Resolve(name, match.Auto).In(m.Agent.Dialect)
	if usual == m.Agent {
		return c
	}
	if automatic := match.New(f, usual); !strings.EqualFold(automatic.Group, m.Group) {
		c.Dialect = "This dialect takes the name as a bare token, and turns off fallbacks. On Automatic: " + explain.Group(automatic)
	}
	return c
}

// besides closes a ledger without its warning of a slip, which the caveats give with their offers.
func (c caveats) besides(l *account.Ledger) ledger {
	s := pageLedger(l)
	s.Warnings = slices.DeleteFunc(s.Warnings, func(text string) bool { return c.Unknown != "" && strings.HasPrefix(text, c.Unknown) })
	return s
}
