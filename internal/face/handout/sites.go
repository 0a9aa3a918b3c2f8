package handout

import (
	_ "embed"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/robotsmith/robotsmith/internal/engine/account"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
)

//go:embed sites.css
var sitesStyle string

// Watched is what one run of watch knows about its sites.
type Watched struct {
	account.Ledger
	Made     time.Time
	Crawlers []string      // in column order
	Sites    []WatchedSite // gravest first
}

// A WatchedSite is one row of the table.
type WatchedSite struct {
	Site           string // the origin
	Event          string // in this run: new, unchanged, reworded, changed, broke or recovered
	State          string // ok, no file, broken or alternating
	Status         int    // 0 if there was no answer
	News           bool   // worth telling in this run
	ClosedToSearch bool
	Fails          bool // an expectation does not hold
	Summary        string
	Details        []string       // a line that starts with two spaces belongs under the one above
	LastChange     time.Time      // zero if it has not changed since first seen
	Access         []prove.Access // for each crawler; nil if not known
	Timeline       []Moment       // newest first
	Older          int            // versions left out of Timeline
}

// A Moment is one version in a site's timeline.
type Moment struct {
	Version int
	Time    time.Time
	Event   string
	Status  int
	Summary string
}

// Sites writes the table of sites against crawlers.
func Sites(w io.Writer, t Watched) error {
	attention, crawlers := attentionFilters(t), crawlerFilters(t)
	p := beginStyled(w, "Watched sites", &t.Ledger, sitesStyle+filterRules(t.Sites, attention, crawlers))
	p.sitesLead(t, attention)
	if len(t.Sites) == 0 {
		return p.end()
	}
	p.add(`<div id="filters">`)
	p.radios("show", "Show", fill(`all <b>%d</b>`, len(t.Sites)), attention)
	p.radios("crawler", "Closed to", "no filter", crawlers)
	p.add(`</div><p class="legend">%s %s %s %s <small>A grey ○ is open, on a site that is broken or taking turns.</small></p>`,
		open.tag("open"), partly.tag("partly closed"), closed.tag("closed"), unknown.tag("not known"))
	p.add(`<table><thead><tr><th scope="col">Site<th scope="col">State<th scope="col">Last change`)
	for _, name := range t.Crawlers {
		p.add(`<th scope="col"><span>%s</span>`, name)
	}
	p.add(`<tbody>`)
	filters := slices.Concat(attention, crawlers)
	for _, s := range t.Sites {
		p.siteRow(s, t.Crawlers, filters)
	}
	p.add(`</table><p id="nothing">No site matches both filters.</p>`)
	return p.end()
}

var unknown = tone{"plain", "?"}

// A filter keeps some of the sites. Its id names its radio button, and is a class of the rows that it keeps.
type filter struct {
	id, label string
	keeps     func(WatchedSite) bool
	count     int
}

func attentionFilters(t Watched) []filter {
	return counted(t.Sites, []filter{
		{id: "news", label: "with news", keeps: func(s WatchedSite) bool { return s.News }},
		{id: "changed", label: "changed", keeps: func(s WatchedSite) bool { return s.Event == "changed" }},
		{id: "broken", label: "broken", keeps: func(s WatchedSite) bool { return s.State == "broken" }},
		{id: "search", label: "closed to search", keeps: func(s WatchedSite) bool { return s.ClosedToSearch }},
		{id: "fails", label: "failing an expectation", keeps: func(s WatchedSite) bool { return s.Fails }},
		{id: "turns", label: "taking turns", keeps: func(s WatchedSite) bool { return s.State == "alternating" }},
		{id: "nofile", label: "with no file", keeps: func(s WatchedSite) bool { return s.State == "no file" }},
	})
}

func crawlerFilters(t Watched) []filter {
	var filters []filter
	for column, name := range t.Crawlers {
		isClosed := func(s WatchedSite) bool { return s.access(column) == prove.Closed }
		filters = append(filters, filter{id: "c" + strconv.Itoa(column), label: name, keeps: isClosed})
	}
	return counted(t.Sites, filters)
}

// counted fills in the counts, and drops the filters that keep nothing.
func counted(sites []WatchedSite, filters []filter) []filter {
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
func filterRules(sites []WatchedSite, attention, crawlers []filter) string {
	var css strings.Builder
	for _, f := range slices.Concat(attention, crawlers) {
		fmt.Fprintf(&css, "#filters:has(#%s:checked)~table>tbody>tr:not(.%[1]s){display:none}\n", f.id)
	}
	for _, a := range attention {
		for _, c := range crawlers {
			if !slices.ContainsFunc(sites, func(s WatchedSite) bool { return a.keeps(s) && c.keeps(s) }) {
				fmt.Fprintf(&css, "#filters:has(#%s:checked):has(#%s:checked)~#nothing{display:block}\n", a.id, c.id)
			}
		}
	}
	return css.String()
}

func (p page) sitesLead(t Watched, attention []filter) {
	var counts []string
	if !slices.ContainsFunc(t.Sites, func(s WatchedSite) bool { return s.News }) {
		counts = append(counts, "no news")
	}
	for _, f := range attention {
		counts = append(counts, strconv.Itoa(f.count)+" "+f.label)
	}
	p.add(`<p class="lead">%s: %s.</p>`, prose.Count(len(t.Sites), "site"), strings.Join(counts, ", "))
	p.add(`<p><small>Made at %s. All times are in UTC. Open a site for its details and timeline.</small></p>`, minute(t.Made))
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
func (p page) siteRow(s WatchedSite, crawlers []string, filters []filter) {
	var classes []string
	for _, f := range filters {
		if f.keeps(s) {
			classes = append(classes, f.id)
		}
	}
	p.add(`<tr class="%s"><th scope=row><details><summary><b>%s</b>%s`, strings.Join(classes, " "), s.Site, s.tags())
	if s.Summary != "" {
		p.add(`<small>%s</small>`, s.Summary)
	}
	p.add(`<small class=who>%s</small></summary><div>`, s.accessInWords(crawlers))
	p.siteDetails(s.Details)
	p.timeline(s)
	lastChange := "no change seen"
	if !s.LastChange.IsZero() {
		lastChange = minute(s.LastChange)
	}
	p.add(`</div></details><td>%s<td>%s%s`, s.stateTag(), lastChange, s.accessCells(len(crawlers)))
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

func (p page) timeline(s WatchedSite) {
	if len(s.Timeline) == 0 {
		p.add(`<p><small>No version is listed.</small></p>`)
	} else {
		p.add(`<ol aria-label=Timeline>`)
		for _, m := range s.Timeline {
			p.add(`<li><small>%s · version %d · %s</small> <b>%s</b> %s`, minute(m.Time), m.Version, answer(m.Status), m.Event, m.Summary)
		}
		p.add(`</ol>`)
	}
	if s.Older > 0 {
		p.add(`<p><small>Not listed: %s.</small></p>`, prose.Count(s.Older, "older version"))
	}
}

// tags says what this run found, and what is wrong that the state does not show.
func (s WatchedSite) tags() markup {
	var tags markup
	switch {
	case s.News && s.Event == "unchanged":
		tags += ` <span class="tag event">news</span>`
	case s.News:
		tags += fill(` <span class="tag event">%s</span>`, s.Event)
	case s.Event != "unchanged":
		tags += fill(` <span class="tag plain">%s</span>`, s.Event)
	}
	if s.ClosedToSearch {
		tags += " " + closed.tag("closed to search")
	}
	if s.Fails {
		tags += " " + closed.tag("fails an expectation")
	}
	return tags
}

// stateTag is never green: a file that is served well may still shut out the wrong crawler.
func (s WatchedSite) stateTag() markup {
	switch s.State {
	case "broken":
		return fill(`<span class="tag closed">✕ broken</span> <small>%s</small>`, answer(s.Status))
	case "alternating":
		return `<span class="tag partly">⇄ taking turns</span>`
	case "no file":
		return fill(`%s <small>%s</small>`, plain.tag("no file"), answer(s.Status))
	}
	return fill(`<span class=tag>%s</span>`, s.State)
}

func (s WatchedSite) access(column int) prove.Access {
	if column >= len(s.Access) {
		return prove.NotKnown
	}
	return s.Access[column]
}

func (s WatchedSite) accessCells(columns int) markup {
	var cells markup
	for column := range columns {
		t := unknown
		switch s.access(column) {
		case prove.Closed:
			t = closed
		case prove.PartlyClosed:
			t = partly
		case prove.Open:
			t = open
			if s.State == "broken" || s.State == "alternating" {
				t.class = plain.class // the next answer may differ, so it must not look green
			}
		}
		cells += markup("<td class=" + t.class + ">" + t.sign)
	}
	return cells
}

// accessInWords stands in for the crawlers' columns on a narrow screen.
func (s WatchedSite) accessInWords(crawlers []string) string {
	names := map[prove.Access][]string{}
	for column, name := range crawlers {
		access := s.access(column)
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
