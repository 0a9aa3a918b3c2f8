package urllist

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
)

// layout says where in a file the URLs are.
type layout struct {
	separator byte // 0 for one URL a line
	column    int
	header    int   // the line of the header, above which nothing is read; 0 for none
	table     table // the start of the list

	skipsNothing bool // of whole lines
}

// WholeLines is the column that takes each line as one URL.
const WholeLines = "line"

// Unclear says that a column, a weight, a sheet or a decimal mark must be chosen.
type Unclear struct {
	Option  string // "column", "weight", "sheet" or "decimal"
	Problem string
	Choices []string // each is a valid value of the option
}

func (e *Unclear) Error() string { return e.Problem }

// urlHeadings are what spreadsheets and SEO tools call the column of URLs.
var urlHeadings = []string{
	"address", "addresses", "url", "urls", "uri", "top pages", "page", "pages", "page url", "page path", "landing page",
	"full url", "loc", "link", "links", "path", "paths", "adresse",
}

func isURLHeading(cell string) bool {
	return slices.Contains(urlHeadings, strings.ToLower(weburl.Trim(cell))) || isAnalyticsHeading(cell)
}

// isAnalyticsHeading knows Google Analytics' columns, such as "Page path and screen class".
func isAnalyticsHeading(cell string) bool {
	cell = strings.ToLower(weburl.Trim(cell))
	return slices.ContainsFunc([]string{"page path", "landing page", "page location"}, func(name string) bool {
		return cell == name || strings.HasPrefix(cell, name+" + ") || strings.HasPrefix(cell, name+" and ")
	})
}

// lacksQueries reports whether a column with this heading leaves out every URL's query.
func lacksQueries(heading string) bool {
	lower := strings.ToLower(heading)
	return isAnalyticsHeading(heading) && !strings.Contains(lower, "query") && !strings.Contains(lower, "location")
}

func isBlank(cell string) bool { return weburl.Trim(cell) == "" }

func isNumber(cell string) bool { return cell != "" && parseNumber(cell).isValid() }

// table is the start of a list, split at one separator.
type table struct {
	separator  byte
	header     []string
	headerLine int
	rows       [][]string // from the first that holds a URL
}

// split finds the header and the first rows among the records that a list starts with.
func (list *List) split(separator byte, column string) table {
	const enough = 50
	t := table{separator: separator}
	for next := list.start(separator); len(t.rows) < enough; {
		r, err := next()
		if err != nil {
			break
		}
		cells, line := r.cells, r.number
		names := slices.ContainsFunc(cells, func(cell string) bool {
			return isURLHeading(cell) || strings.EqualFold(weburl.Trim(cell), column) && column != ""
		})
		// A lone cell such as "Links" may be a title, with the real header below it.
		settled := slices.ContainsFunc(t.header, isURLHeading) && (len(t.header) > 1 || len(cells) == 1 || len(t.rows) > 0)
		switch {
		case weburl.Trim(strings.Join(cells, "")) == "" || strings.HasPrefix(cells[0], "# "):
		case names && !slices.ContainsFunc(cells, weburl.Is) && !settled:
			// Rows above are a title, even if one of them holds the site's address.
			t.header, t.headerLine, t.rows = cells, line, nil
		case t.header != nil && isTotals(cells, "") && !slices.ContainsFunc(cells, weburl.Is):
		case len(t.rows) > 0 || slices.ContainsFunc(cells, weburl.Is):
			t.rows = append(t.rows, cells)
		case len(cells) == len(t.header) && !slices.ContainsFunc(t.header, isBlank) && slices.ContainsFunc(cells, isNumber):
			// This is a row without its URL, and no better header.
		case len(cells) > 1 && !settled:
			t.header, t.headerLine = cells, line
		}
	}
	return t
}

// isReal reports whether the separator makes columns, rather than being part of the URLs.
func (t table) isReal() bool {
	if len(t.header) > 1 && (len(t.rows) == 0 || slices.ContainsFunc(t.rows, func(row []string) bool { return len(row) == len(t.header) })) {
		return len(t.rows) > 0 || slices.ContainsFunc(t.header, isURLHeading)
	}
	if len(t.rows) == 0 || len(t.header) == 1 {
		return false
	}
	even := 0
	for _, row := range t.rows {
		if len(row) > 1 && (len(row) == len(t.rows[0]) || t.separator == '\t') {
			even++
		}
	}
	return even == len(t.rows) || t.separator == '\t' && even > 0
}

// urlColumns returns the columns in which at least half the filled cells are URLs.
func (t table) urlColumns() []int {
	var balance []int
	var found []int
	for _, row := range t.rows {
		for i, cell := range row {
			if i == len(balance) {
				balance = append(balance, 0)
			}
			if weburl.Is(cell) {
				balance[i]++
				found = append(found, i)
			} else if weburl.Trim(cell) != "" {
				balance[i]--
			}
		}
	}
	slices.Sort(found)
	return slices.DeleteFunc(slices.Compact(found), func(i int) bool { return balance[i] < 0 })
}

// names gives each column's heading, or its number where the heading would not choose it.
func (t table) names(columns []int) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = strconv.Itoa(column + 1)
		if column >= len(t.header) {
			continue
		}
		if heading := weburl.Trim(t.header[column]); heading != "" && heading != WholeLines && t.headed(heading) == column {
			names[i] = heading
		}
	}
	return names
}

// headed returns the first column with this heading, or -1.
func (t table) headed(heading string) int {
	return slices.IndexFunc(t.header, func(cell string) bool { return strings.EqualFold(weburl.Trim(cell), heading) })
}

// find returns the column with this heading, or else this number from 1, or -1.
func (t table) find(name string) int {
	column := t.headed(name)
	if number, err := strconv.Atoi(name); column < 0 && err == nil && number >= 1 && number <= t.width() {
		return number - 1
	}
	return column
}

func (t table) width() int {
	if len(t.rows) == 0 {
		return len(t.header)
	}
	return max(len(t.header), len(t.rows[0]))
}

// findTable splits the start of a list at the separator that suits it best, if any does.
func (list *List) findTable(column string) (table, bool) {
	if list.sheet != nil {
		t := list.split('\t', column)
		return t, t.width() > 1
	}
	var tables []table
	for _, separator := range []byte(separators) {
		if t := list.split(separator, column); t.isReal() {
			tables = append(tables, t)
		}
	}
	if len(tables) == 0 {
		return table{}, false
	}
	best := max(0, slices.IndexFunc(tables, func(t table) bool { return slices.ContainsFunc(t.header, isURLHeading) }))
	return tables[best], true
}

// findLayout works out the layout from the start of a list. column, if given, is a heading or a number from 1.
func (list *List) findLayout(column string) (layout, error) {
	lines := list.split(0, column)
	plain := layout{header: lines.headerLine, table: lines}
	if column == WholeLines {
		return plain, nil
	}
	t, found := list.findTable(column)
	if !found {
		if lines.header != nil || column == "" || column == "1" {
			return plain, nil
		}
		return layout{}, &Unclear{"column", fmt.Sprintf("the list has no column %q, as it has one URL a line", column), []string{WholeLines}}
	}
	if column != "" {
		return t.choose(column)
	}
	if t.header == nil && t.separator != '\t' && weburl.Is(t.rows[0][0]) && !strings.HasPrefix(weburl.Trim(list.head), `"`) {
		if isPlain, sure := t.cutsURLs(); isPlain {
			return plain, nil
		} else if !sure {
			return layout{}, &Unclear{"column", fmt.Sprintf("the list has no header, so each %q may part two columns or belong to a URL", t.separator), []string{"1", WholeLines}}
		}
	}
	return t.guess()
}

// cutsURLs judges rows without a header whose first cell is a URL: are the other cells the rest of it?
func (t table) cutsURLs() (yes, sure bool) {
	yes = true
	for _, row := range t.rows {
		rest := strings.Join(row[1:], "")
		if weburl.Trim(rest) == "" || strings.Contains(rest, " ") || strings.HasPrefix(rest, "http") {
			return false, true
		}
		yes = yes && (len(t.rows) == 1 || strings.Contains(row[0], "?") || strings.ContainsAny(rest, "=/?"))
	}
	return yes, yes
}

func (t table) choose(column string) (layout, error) {
	l := layout{separator: t.separator, column: t.find(column), header: t.headerLine, table: t}
	if l.column < 0 {
		return l, &Unclear{"column", fmt.Sprintf("the list has no column %q", column), t.names(t.urlColumns())}
	}
	return l, nil
}

func (t table) guess() (layout, error) {
	candidates := t.urlColumns()
	if slices.ContainsFunc(t.header, isURLHeading) { // Only a damaged row reaches past such a header.
		candidates = slices.DeleteFunc(candidates, func(i int) bool { return i >= len(t.header) })
	}
	var headed []int
	for i, cell := range t.header {
		if isURLHeading(cell) && (len(candidates) == 0 || slices.Contains(candidates, i)) {
			headed = append(headed, i)
		}
	}
	if len(headed) > 0 {
		candidates = headed
	}
	switch len(candidates) {
	case 0:
		return layout{}, &Unclear{"column", "no column of the list holds URLs", []string{WholeLines}}
	case 1:
		return layout{separator: t.separator, column: candidates[0], header: t.headerLine, table: t}, nil
	}
	names := t.names(candidates)
	return layout{}, &Unclear{"column", "the column is ambiguous, as " + prose.List(names, 4) + " all hold URLs", names}
}
