package report

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/weigh"
	"github.com/robotsmith/robotsmith/internal/input"
	"github.com/robotsmith/robotsmith/internal/job"
)

// totals is one crawler's weighed verdicts.
type totals struct {
	closed, open weigh.Sum
	byRule       map[match.Verdict]*weigh.Tally
	disputed     weigh.Tally // the URLs that get the opposite verdict in the other dialect
}

// Weigh adds a verdict to those that Totals writes.
func (r *Verdicts) Weigh(c *job.Crawler, row input.Row, v match.Verdict) error {
	if r.totals == nil {
		r.totals = map[*job.Crawler]*totals{}
	}
	t, u := r.totals[c], weigh.URL{Text: row.Text, Weight: row.Weight}
	if t == nil {
		t = &totals{byRule: map[match.Verdict]*weigh.Tally{}, disputed: weigh.NewTally(1)}
		r.totals[c] = t
	}
	if t.byRule[v] == nil {
		t.byRule[v] = new(weigh.NewTally(Few))
	}
	t.byRule[v].Add(u)
	if v.Allowed {
		t.open.Add(u.Weight)
	} else {
		t.closed.Add(u.Weight)
	}
	if c.Dispute(row.Path) != "" {
		t.disputed.Add(u)
	}
	return nil
}

// Totals writes what each rule closes or leaves open: the closed first, and then the heaviest.
func (r *Verdicts) Totals(c *job.Crawler, result *job.TestResult) {
	t, unit := r.totals[c], result.Unit
	if t == nil {
		return
	}
	verdicts := slices.SortedFunc(maps.Keys(t.byRule), func(a, b match.Verdict) int {
		return cmp.Or(weigh.HeavierFirst(t.byRule[a].Sum, t.byRule[b].Sum), cmp.Compare(a.Line, b.Line))
	})
	r.Say("For %s, the file %s", c.Name, Outcome("closes "+unit.Words(t.closed), t.closed.Count == 0 && result.IsWhole()))
	for _, v := range verdicts {
		if !v.Allowed {
			r.ruleTotal(c, v, unit)
		}
	}
	r.Say("It leaves open %s", unit.Words(t.open))
	for _, v := range verdicts {
		if v.Allowed {
			r.ruleTotal(c, v, unit)
		}
	}
	for _, u := range t.disputed.Heaviest() {
		r.Say("The other dialect gives the opposite verdict for %s, such as %s", unit.Words(t.disputed.Sum), u.Text)
	}
}

func (r *Verdicts) ruleTotal(c *job.Crawler, v match.Verdict, unit weigh.Unit) {
	rule := "no rule"
	if c.Status != "" {
		rule = "the status"
	} else if v.Line > 0 {
		rule = "line " + strconv.Itoa(v.Line) + " (" + prose.Short(v.Rule(c.File)) + ")"
	}
	tally := r.totals[c].byRule[v]
	r.Say("  %s: %s", rule, unit.Words(tally.Sum))
	for _, u := range tally.Heaviest() {
		r.Say("    %s (%s)", u.Text, unit.Amount(u.Weight))
	}
}
