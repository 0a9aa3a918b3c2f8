package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fatih/color"

	"github.com/robotsmith/robotsmith/internal/engine/explain"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/signal"
	"github.com/robotsmith/robotsmith/internal/face/sheet"
	"github.com/robotsmith/robotsmith/internal/input/urllist"
)

// Verdicts writes one crawler's verdicts, with a method for each format. It is on the
// path of millions of URLs a second, so it allocates little.
type Verdicts struct {
	Matcher    *match.Matcher
	HasWeights bool // JSON and CSV give each URL's

	w       *Writer
	dir     *match.Directory
	name    string
	status  string
	signals *signal.Set
	other   *match.Matcher           // in the other dialect, once needed
	cells   map[match.Verdict][]byte // of CSV, once needed
	totals  totals
}

// Verdicts starts the verdicts of m, a matcher from dir, under the crawler's name as it
// was typed. status is the sentence on how a site's answer decides them all, or "".
func (w *Writer) Verdicts(dir *match.Directory, m *match.Matcher, name, status string) *Verdicts {
	return &Verdicts{Matcher: m, w: w, dir: dir, name: name, status: status, signals: signal.Read(dir.File).For(m.Choice()), cells: map[match.Verdict][]byte{}}
}

// CSVHeader writes the row that comes before all crawlers' verdicts in CSV.
func (r *Verdicts) CSVHeader() {
	header := sheet.VerdictHeader
	if r.HasWeights {
		header = strings.TrimSuffix(header, "\n") + ",weight\n"
	}
	r.w.WriteString(header)
}

// CSV writes a verdict as a row.
func (r *Verdicts) CSV(row urllist.Row, v match.Verdict) error {
	cells := r.cells[v]
	if cells == nil {
		cells = sheet.VerdictCells(r.name, v, v.Rule(r.dir.File))
		r.cells[v] = cells
	}
	line := append(sheet.AppendCell(r.w.AvailableBuffer(), row.Text), cells...)
	if r.HasWeights {
		line = sheet.WithNumber(line, row.Weight)
	}
	_, err := r.w.Write(line)
	return err
}

// JSON writes a verdict as an object.
func (r *Verdicts) JSON(row urllist.Row, v match.Verdict) error {
	var weight *float64
	if r.HasWeights {
		weight = new(row.Weight)
	}
	return r.w.SayJSON(struct {
		URL     string          `json:"url"`
		Agent   string          `json:"agent"`
		Allowed bool            `json:"allowed"`
		Line    int             `json:"line"`
		Rule    string          `json:"rule"`
		Status  string          `json:"status,omitempty"`
		Weight  *float64        `json:"weight,omitempty"`
		Signals []signal.Signal `json:"signals,omitempty"`
	}{row.Text, r.name, v.Allowed, v.Line, v.Rule(r.dir.File), r.status, weight, r.signals.At(row.Path, v)})
}

// RefusalJSON answers a row that is no URL. A reader that misses the error finds it not allowed.
func (r *Verdicts) RefusalJSON(row urllist.Row) error {
	return r.w.SayJSON(struct {
		URL     string `json:"url"`
		Agent   string `json:"agent"`
		Allowed bool   `json:"allowed"`
		Error   string `json:"error"`
	}{URL: row.Text, Agent: r.name, Error: row.Err.Error()})
}

// Brief writes a verdict on one line.
func (r *Verdicts) Brief(row urllist.Row, v match.Verdict) error {
	var details []string
	if r.status != "" {
		details = []string{r.status}
	} else if v.Line > 0 {
		details = []string{"line " + strconv.Itoa(v.Line) + ": " + prose.Short(v.Rule(r.dir.File))}
	}
	details = slices.Concat(details, r.signalsAt(row, v, "%s"), r.disagreement(row))
	if len(details) == 0 {
		return r.w.Say("%s  %s  %s", paddedVerdict(v), r.name, row.Text)
	}
	return r.w.Say("%s  %s  %s  %s", paddedVerdict(v), r.name, row.Text, Paint("("+strings.Join(details, ". ")+")", color.Faint))
}

// Explained writes a verdict with every reason.
func (r *Verdicts) Explained(row urllist.Row, v match.Verdict) error {
	err := r.w.Say("%s  %s  %s", paddedVerdict(v), r.name, row.Text)
	for _, detail := range slices.Concat(r.reasons(row), r.signalsAt(row, v, "Signals here: %s."), r.disagreement(row)) {
		err = r.w.Say("  %s", detail)
	}
	return err
}

func paddedVerdict(v match.Verdict) Styled {
	return Outcome(v.String(), v.Allowed) + Styled(strings.Repeat(" ", len("disallowed")-len(v.String())))
}

func (r *Verdicts) reasons(row urllist.Row) []string {
	if r.status != "" {
		return []string{r.status}
	}
	e := explain.Verdict(r.Matcher, r.dir.File, row.Path)
	reasons := []string{e.Reason, e.GroupReason}
	var lost []string
	for _, n := range e.Lost {
		lost = append(lost, "line "+strconv.Itoa(n)+" ("+prose.Short(r.dir.File.Line(n).Record())+")")
	}
	if len(lost) > 0 {
		reasons = append(reasons, "Also matched, and lost: "+prose.List(lost, Few)+".")
	}
	return reasons
}

// signalsAt returns the signals that hold at a URL in a format, if there are any.
func (r *Verdicts) signalsAt(row urllist.Row, v match.Verdict, format string) []string {
	signals := r.signals.At(row.Path, v)
	if len(signals) == 0 {
		return nil
	}
	return []string{fmt.Sprintf(format, signal.Describe(signals))}
}

// disagreement returns a sentence if the other dialect reads the file to the opposite verdict.
func (r *Verdicts) disagreement(row urllist.Row) []string {
	if r.status != "" {
		return nil
	}
	if r.other == nil {
		r.other = r.dir.Matcher(r.Matcher.Agent.InOtherDialect())
	}
	if sentence := explain.Disagreement(r.Matcher, r.other, row.Path); sentence != "" {
		return []string{sentence}
	}
	return nil
}
