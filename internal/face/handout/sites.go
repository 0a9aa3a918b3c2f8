//go:build !wasm

package handout

import (
	_ "embed"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/job/watch"
	"github.com/robotsmith/robotsmith/internal/live/history"
)

//go:embed sites.css
var sitesStyle string

// Sites writes the table of a run's sites against the main crawlers.
func Sites(w io.Writer, run watch.Result, made time.Time) error {
	sites, names := run.Records, crawler.Tokens(crawler.Main())
	attention, crawlers := attentionFilters(sites), crawlerFilters(sites, names)
	p := beginStyled(w, "Watched sites", &run.Ledger, sitesStyle+filterRules(sites, attention, crawlers))
	p.sitesLead(sites, attention, made)
	if len(sites) == 0 {
		return p.end()
	}
	p.add(`<div id="filters">`)
	p.radios("show", "Show", fill(`all <b>%d</b>`, len(sites)), attention)
	p.radios("crawler", "Closed to", "no filter", crawlers)
	p.add(`</div><p class="legend">%s %s %s %s <small>A grey ○ is open, on a site that is broken or taking turns.</small></p>`,
		open.tag("open"), partly.tag("partly closed"), closed.tag("closed"), unknown.tag("not known"))
	p.add(`<table><thead><tr><th scope="col">Site<th scope="col">State<th scope="col">Last change`)
	for _, name := range names {
		p.add(`<th scope="col"><span>%s</span>`, name)
	}
	p.add(`<tbody>`)
	filters := slices.Concat(attention, crawlers)
	for _, s := range sites {
		p.siteRow(s, names, filters)
	}
	p.add(`</table><p id="nothing">No site matches both filters.</p>`)
	return p.end()
}

var unknown = tone{"plain", "?"}

// A filter keeps some of the sites. Its id names its radio button, and is a class of the rows that it keeps.
type filter struct {
	id, label string
	keeps     func(*watch.Record) bool
	count     int
}

func attentionFilters(sites []*watch.Record) []filter {
	return counted(sites, []filter{
		{id: "news", label: "with news", keeps: func(s *watch.Record) bool { return s.News }},
		{id: "changed", label: "changed", keeps: func(s *watch.Record) bool { return s.Event == watch.Changed }},
		{id: "broken", label: "broken", keeps: func(s *watch.Record) bool { return s.State == watch.Broken }},
		{id: "search", label: "closed to search", keeps: (*watch.Record).IsClosedToSearch},
		{id: "fails", label: "failing an expectation", keeps: func(s *watch.Record) bool { return len(s.Failures) > 0 }},
		{id: "turns", label: "taking turns", keeps: func(s *watch.Record) bool { return s.State == watch.Alternating }},
		{id: "nofile", label: "with no file", keeps: func(s *watch.Record) bool { return s.State == watch.NoFile }},
	})
}

func crawlerFilters(sites []*watch.Record, names []string) []filter {
	var filters []filter
	for column, name := range names {
		isClosed := func(s *watch.Record) bool { return accessAt(s, column) == prove.Closed }
		filters = append(filters, filter{id: "c" + strconv.Itoa(column), label: name, keeps: isClosed})
	}
	return counted(sites, filters)
}

// counted fills in the counts, and drops the filters that keep nothing.
func counted(sites []*watch.Record, filters []filter) []filter {
	var useful []filter
	for _, f := range filters {
		for _, s := range sites {
			if f.keeps(s) {
				f.count++
			}
		}
		if f.count > 0 {
			useful = append(useful, f)
		}
	}
	return useful
}

// filterRules makes the buttons work. CSS cannot ask whether any row is left,
// so the pairs that leave none are worked out here.
func filterRules(sites []*watch.Record, attention, crawlers []filter) string {
	var css strings.Builder
	for _, f := range slices.Concat(attention, crawlers) {
		fmt.Fprintf(&css, "#filters:has(#%s:checked)~table>tbody>tr:not(.%[1]s){display:none}\n", f.id)
	}
	for _, a := range attention {
		for _, c := range crawlers {
			if !slices.ContainsFunc(sites, func(s *watch.Record) bool { return a.keeps(s) && c.keeps(s) }) {
				fmt.Fprintf(&css, "#filters:has(#%s:checked):has(#%s:checked)~#nothing{display:block}\n", a.id, c.id)
			}
		}
	}
	return css.String()
}

func (p page) sitesLead(sites []*watch.Record, attention []filter, made time.Time) {
	var counts []string
	if !slices.ContainsFunc(sites, func(s *watch.Record) bool { return s.News }) {
		counts = append(counts, "no news")
	}
	for _, f := range attention {
		counts = append(counts, strconv.Itoa(f.count)+" "+f.label)
	}
	p.add(`<p class="lead">%s: %s.</p>`, prose.Count(len(sites), "site"), strings.Join(counts, ", "))
	p.add(`<p><small>Made at %s. All times are in UTC. Open a site for its details and timeline.</small></p>`, minute(made))
}

// radios writes a choice of one filter or none.
func (p page) radios(name, legend string, none markup, filters []filter) {
	if len(filters) == 0 {
		return
	}
	p.add(`<fieldset><legend>%s</legend><label><input type="radio" name="%s" checked>%s</label>`, legend, name, none)
	for _, f := range filters {
		p.add(`<label><input type="radio" name="%s" id="%s">%s <b>%d</b></label>`, name, f.id, f.label, f.count)
	}
	p.add(`</fieldset>`)
}

// siteRow leaves out the end tags and quotes that HTML makes optional, as there may be 10,000 rows.
func (p page) siteRow(s *watch.Record, crawlers []string, filters []filter) {
	var classes []string
	for _, f := range filters {
		if f.keeps(s) {
			classes = append(classes, f.id)
		}
	}
	p.add(`<tr class="%s"><th scope=row><details><summary><b>%s</b>%s`, strings.Join(classes, " "), s.Site, siteTags(s))
	if s.Summary != "" {
		p.add(`<small>%s</small>`, s.Summary)
	}
	p.add(`<small class=who>%s</small></summary><div>`, accessInWords(s, crawlers))
	p.siteDetails(s.Details)
	p.timeline(s.Timeline)
	lastChange := "no change seen"
	if !s.LastChange.IsZero() {
		lastChange = minute(s.LastChange)
	}
	p.add(`</div></details><td>%s<td>%s%s`, stateTag(s), lastChange, accessCells(s, len(crawlers)))
}

func (p page) siteDetails(lines []string) {
	if len(lines) == 0 {
		return
	}
	p.add(`<ul>`)
	for _, line := range lines {
		if rest, isUnder := strings.CutPrefix(line, "  "); isUnder {
			p.add(`<li class=under>%s`, rest)
		} else {
			p.add(`<li>%s`, line)
		}
	}
	p.add(`</ul>`)
}

// timeline lists the newest version first.
func (p page) timeline(versions []history.Version) {
	if len(versions) == 0 {
		p.add(`<p><small>No version is listed.</small></p>`)
		return
	}
	p.add(`<ol aria-label=Timeline>`)
	for _, v := range slices.Backward(versions) {
		p.add(`<li><small>%s · version %d · %s</small> <b>%s</b> %s`, minute(v.Time), v.Number, answer(v.Status), v.Event, v.Summary)
	}
	p.add(`</ol>`)
	p.leftOut(versions[0].Number-1, "version")
}

// siteTags says what this run found, and what is wrong that the state does not show.
func siteTags(s *watch.Record) markup {
	var tags markup
	switch {
	case s.News && s.Event == watch.Unchanged:
		tags += ` <span class="tag event">news</span>`
	case s.News:
		tags += fill(` <span class="tag event">%s</span>`, s.Event)
	case s.Event != watch.Unchanged:
		tags += fill(` <span class="tag plain">%s</span>`, s.Event)
	}
	if s.IsClosedToSearch() {
		tags += " " + closed.tag("closed to search")
	}
	if len(s.Failures) > 0 {
		tags += " " + closed.tag("fails an expectation")
	}
	return tags
}

// stateTag is never green: a file that is served well may still shut out the wrong crawler.
func stateTag(s *watch.Record) markup {
	switch s.State {
	case watch.Broken:
		return fill(`<span class="tag closed">✕ broken</span> <small>%s</small>`, answer(s.Status))
	case watch.Alternating:
		return `<span class="tag partly">⇄ taking turns</span>`
	case watch.NoFile:
		return fill(`%s <small>%s</small>`, plain.tag("no file"), answer(s.Status))
	}
	return fill(`<span class=tag>%s</span>`, s.State)
}

func accessAt(s *watch.Record, column int) prove.Access {
	if column >= len(s.Access) {
		return prove.NotKnown
	}
	return s.Access[column]
}

func accessCells(s *watch.Record, columns int) markup {
	var cells markup
	for column := range columns {
		t := unknown
		switch accessAt(s, column) {
		case prove.Closed:
			t = closed
		case prove.PartlyClosed:
			t = partly
		case prove.Open:
			t = open
			if s.State == watch.Broken || s.State == watch.Alternating {
				t.class = plain.class // the next answer may differ, so it must not look green
			}
		}
		cells += markup("<td class=" + t.class + ">" + t.sign)
	}
	return cells
}

// accessInWords stands in for the crawlers' columns on a narrow screen.
func accessInWords(s *watch.Record, crawlers []string) string {
	names := map[prove.Access][]string{}
	for column, name := range crawlers {
		access := accessAt(s, column)
		names[access] = append(names[access], name)
	}
	if len(names[prove.NotKnown]) == len(crawlers) {
		return "Access is not known."
	}
	var sentences []string
	rest := "" // the majority goes last and unnamed, unless it is shut out
	for _, kind := range []struct {
		access prove.Access
		words  string
	}{
		{prove.Closed, "Closed to"},
		{prove.NotKnown, "Access is not known for"},
		{prove.PartlyClosed, "Partly closed to"},
		{prove.Open, "Open to"},
	} {
		group := names[kind.access]
		switch {
		case len(group) == 0:
		case len(group) == len(crawlers):
			return kind.words + " all main crawlers."
		case kind.access != prove.Closed && len(group) > len(crawlers)/2:
			rest = " " + kind.words + " the rest."
		default:
			sentences = append(sentences, kind.words+" "+prose.List(group, len(group))+".")
		}
	}
	return strings.Join(sentences, " ") + rest
}

func answer(status int) string {
	if status == 0 {
		return "no answer"
	}
	return "HTTP " + strconv.Itoa(status)
}

func minute(t time.Time) string {
	return t.UTC().Format("2006-01-02 15:04")
}
