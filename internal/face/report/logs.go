package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/face/sheet"
	"github.com/robotsmith/robotsmith/internal/input/accesslog"
	"github.com/robotsmith/robotsmith/internal/job"
)

// OnlyAClaim goes with every report on a log.
const OnlyAClaim = "A User-Agent is only a claim: anyone can send any name."

// Logs is replayed logs, and how much of them to show.
type Logs struct {
	*job.LogsResult
	All bool // list every line, not the first few
}

// traffic is how a crawler was answered. What the logs do not record is nil.
type traffic struct {
	Refused   *int64 `json:"refused,omitempty"`
	Bytes     *int64 `json:"bytes,omitempty"`
	Impostors *int64 `json:"impostors,omitempty"`
}

func trafficOf(c *accesslog.Crawler) traffic {
	var t traffic
	if c.WithStatus > 0 {
		t.Refused = new(int64(c.Refused))
	}
	if c.WithBytes > 0 {
		t.Bytes = &c.Bytes
	}
	if c.Checked > 0 {
		t.Impostors = new(int64(c.Impostors))
	}
	return t
}

func (t traffic) cells() []string {
	cells := make([]string, 3)
	for i, n := range []*int64{t.Refused, t.Bytes, t.Impostors} {
		if n != nil {
			cells[i] = strconv.FormatInt(*n, 10)
		}
	}
	return cells
}

func sayTraffic(w *Writer, c *accesslog.Crawler) {
	var parts []string
	switch {
	case c.Refused > 0 && c.Disallowed > 0:
		parts = append(parts, fmt.Sprintf("%d refused (%d of the %d disallowed)", c.Refused, c.RefusedDisallowed, c.Disallowed))
	case c.WithStatus > 0:
		parts = append(parts, fmt.Sprint(c.Refused, " refused"))
	}
	if c.WithBytes > 0 {
		parts = append(parts, humanize.Bytes(uint64(c.Bytes))+" sent to it")
	}
	if c.Checked > 0 {
		parts = append(parts, prose.Count(c.Impostors, "request")+" from impostors")
	}
	if len(parts) > 0 {
		w.Say("  %s", strings.Join(parts, ", "))
	}
}

// decidingLine is the requests that one line disallows.
type decidingLine struct {
	Line     int    `json:"line"`
	Rule     string `json:"rule"`
	Requests int    `json:"requests"`
	URL      string `json:"url"`
}

func (l Logs) lines(c *accesslog.Crawler) []decidingLine {
	lines := []decidingLine{}
	for _, hit := range c.Hits() {
		rule := match.Verdict{Line: hit.Line}.Rule(l.Robots.File)
		lines = append(lines, decidingLine{hit.Line, rule, hit.Requests, hit.Example})
	}
	return lines
}

// JSON writes an object for each crawler.
func (l Logs) JSON(w *Writer) {
	for _, c := range l.Crawlers {
		w.SayJSON(struct {
			Agent      string         `json:"agent"`
			Requests   int            `json:"requests"`
			Disallowed int            `json:"disallowed"`
			Lines      []decidingLine `json:"lines"`
			Status     string         `json:"status,omitempty"`
			traffic
		}{c.Agent, c.Requests, c.Disallowed, l.lines(c), l.Robots.Status(), trafficOf(c)})
	}
}

// CSV writes a row for each crawler.
func (l Logs) CSV(w *Writer) {
	w.WriteString("agent,requests,disallowed,lines,refused,bytes,impostors\n")
	for _, c := range l.Crawlers {
		var numbers []string
		for _, hit := range c.Hits() {
			numbers = append(numbers, strconv.Itoa(hit.Line))
		}
		row := []string{c.Agent, strconv.Itoa(c.Requests), strconv.Itoa(c.Disallowed), strings.Join(numbers, " ")}
		w.Write(sheet.AppendRow(nil, append(row, trafficOf(c).cells()...)...))
	}
}

// Text writes each crawler with its deciding lines, then the rules that nothing hit.
func (l Logs) Text(w *Writer) {
	if len(l.Crawlers)+l.Visitors == 0 {
		return
	}
	for _, c := range l.Crawlers {
		w.Say("%s: %s, %s", c.Agent, prose.Count(c.Requests, "request"), Outcome(fmt.Sprint(c.Disallowed, " disallowed"), c.Disallowed == 0 && l.IsWhole()))
		for i, line := range l.lines(c) {
			if i == Few && !l.All {
				w.Say("  and more lines, which --all shows")
				break
			}
			by := fmt.Sprintf("line %d (%s)", line.Line, prose.Short(line.Rule))
			if line.Line == 0 {
				by = "the status of robots.txt"
			}
			w.Say("  %d by %s, such as %s", line.Requests, by, prose.Short(line.URL))
		}
		sayTraffic(w, c)
	}
	w.Say("Browsers and others: %s, not judged", prose.Count(l.Visitors, "request"))
	if unhit := l.Unhit; len(unhit) > 0 {
		w.Say("\nDisallow rules that no crawler's request hit:")
		for i, n := range unhit {
			if i == 4*Few && !l.All {
				w.Say("  and %d more, which --all shows", len(unhit)-i)
				break
			}
			w.Say("  line %d (%s)", n, prose.Short(l.Robots.File.Line(n).Record()))
		}
	}
	w.Say("\n" + OnlyAClaim)
}
