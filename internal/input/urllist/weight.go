package urllist

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
)

// unclearMark says that a column does not show whether 1.234 is above a thousand or below two.
func unclearMark(row int, cell string) error {
	mark := string(cell[strings.IndexAny(cell, ".,")])
	problem := fmt.Sprintf("row %d: the weight %s is ambiguous, as the column does not show whether its %q parts thousands or decimals", row, cell, mark)
	return &Unclear{"decimal", problem, []string{"point", "comma"}}
}

// The most that is held back while a column has not shown its decimal mark.
const mostHeldRows, mostHeldBytes = 50_000, 16 << 20

// weigher gives rows their weights, under one decimal mark for the whole column.
// Rows wait, from the first that could be read in two ways, until one shows the mark.
type weigher struct {
	column  int
	heading string
	width   int    // of the header; 0 without one
	guess   string // what the user should know of a mark that was guessed
	visit   func(Row) error

	mark      byte   // 0 until it is known
	reason    string // how it is known
	held      []Row
	heldBytes int

	hasSmall, hasLarge bool // whether numbers without a point or comma were seen below 1000, and from there up
}

func (w *weigher) cell(row Row) string {
	if w.column >= len(row.Cells) {
		return ""
	}
	return weburl.Trim(row.Cells[w.column])
}

func (w *weigher) add(row Row) error {
	// An unquoted 1,200 between commas would else weigh 1, or move the cells after it.
	if row.Err == nil && w.width > 0 && len(row.Cells) > w.width && weburl.Trim(strings.Join(row.Cells[w.width:], "")) != "" {
		row.Err = errors.New("it has more cells than the header, so its weight is unclear: quote any cell that holds the separator")
	}
	if w.mark != 0 {
		return w.weigh(row)
	}
	cell := w.cell(row)
	switch n := parseNumber(cell); {
	case row.Err != nil || cell == "" || !n.isValid():
	case n.isAmbiguous():
		return w.hold(row)
	case !n.comma.valid:
		return w.settleBy(row, '.')
	case !n.point.valid:
		return w.settleBy(row, ',')
	case n.point.value < 1000:
		w.hasSmall = true
	default:
		w.hasLarge = true
	}
	if len(w.held) > 0 {
		return w.hold(row)
	}
	return w.weigh(row)
}

func (w *weigher) hold(row Row) error {
	row.Cells = slices.Clone(row.Cells)
	w.held = append(w.held, row)
	w.heldBytes += row.size()
	if len(w.held) < mostHeldRows && w.heldBytes < mostHeldBytes {
		return nil
	}
	return w.flush()
}

func (w *weigher) settleBy(row Row, mark byte) error {
	w.held = append(w.held, row)
	return w.settle(mark, fmt.Sprintf("row %d has %s", row.Number, prose.Short(w.cell(row))))
}

func (w *weigher) settle(mark byte, reason string) error {
	held := w.held
	w.mark, w.reason, w.held = mark, reason, nil
	for _, row := range held {
		if err := w.weigh(row); err != nil {
			return err
		}
	}
	return nil
}

// flush decides for the waiting rows when no number has shown the mark.
func (w *weigher) flush() error {
	if len(w.held) == 0 {
		return nil
	}
	first := w.held[0]
	cell := w.cell(first)
	thousands, decimal := ",", byte('.')
	if strings.Contains(cell, ".") {
		thousands, decimal = ".", ','
	}
	var padded bool
	for _, row := range w.held {
		if other := w.cell(row); row.Err == nil && parseNumber(other).isAmbiguous() {
			if !strings.Contains(other, thousands) {
				return unclearMark(row.Number, other)
			}
			padded = padded || strings.HasSuffix(other, "0")
		}
	}
	// A format that pads 1.2 to 1.200 would not leave 850 bare, and one that groups would not leave 1500.
	isGrouped := padded && w.hasSmall && !w.hasLarge
	if !isGrouped && !isCount(w.heading) || strings.Contains(cell, "%") {
		return unclearMark(first.Number, cell)
	}
	reason := fmt.Sprintf("the weight %s in row %d is read as %.0f", cell, first.Number, parseNumber(cell).under(decimal).value)
	if isSure := isCount(w.heading) && w.hasSmall && !w.hasLarge; !isSure {
		w.guess = reason + ", since the column seems to hold whole numbers"
	}
	return w.settle(decimal, reason)
}

func (w *weigher) weigh(row Row) error {
	if row.Err != nil {
		return w.visit(row)
	}
	cell := w.cell(row)
	n := parseNumber(cell)
	switch r := n.under(w.mark); {
	case r.valid:
		row.Weight = r.value
	case n.isValid():
		return fmt.Errorf("row %d: the weight %s has another decimal mark than the column, where %s: write all its numbers in one way", row.Number, prose.Short(cell), w.reason)
	default:
		row.Err = fmt.Errorf("the weight %q is not a number", prose.Short(cell))
	}
	return w.visit(row)
}

// countHeadings name what is counted, and so has no decimals.
var countHeadings = strings.Split("clicks,impressions,sessions,users,visits,visitors,views,pageviews,page views,hits,requests,"+
	"klicks,impressionen,sitzungen,clics,impresiones,clic,impressioni,cliques,impressões,klikken,vertoningen,kliknięcia,wyświetlenia", ",")

func isCount(heading string) bool {
	return slices.Contains(countHeadings, strings.ToLower(heading))
}

// totalLabels are what spreadsheets and analytics tools call the row of sums.
var totalLabels = strings.Split("total,totals,grand total,subtotal,sum,summe,gesamt,gesamtsumme,gesamtergebnis,insgesamt,"+
	"total général,total general,total geral,totale,totale complessivo,totaal,eindtotaal,totalt,suma,razem,итого,всего,合計,合计,总计", ",")

// isTotals reports whether a row holds the sums of the others. Its label is in the
// URL's cell or, if that is empty, in any other.
func isTotals(cells []string, urlCell string) bool {
	if urlCell != "" {
		cells = []string{urlCell}
	}
	return slices.ContainsFunc(cells, func(cell string) bool {
		return slices.Contains(totalLabels, strings.ToLower(strings.TrimRight(weburl.Trim(cell), ": ")))
	})
}

// newWeigher finds the column of weights in a list of that layout.
func (o Options) newWeigher(l layout, visit func(Row) error) (*weigher, error) {
	name := strings.TrimSpace(o.Weight)
	if l.separator == 0 {
		return nil, &Unclear{Option: "weight", Problem: fmt.Sprintf("the list has no column %q, as it has one URL a line", name)}
	}
	w := &weigher{column: l.table.find(name), width: len(l.table.header), visit: visit}
	if w.column < 0 {
		return nil, &Unclear{"weight", fmt.Sprintf("the list has no column %q", name), l.table.names(l.table.numberColumns())}
	}
	var namesakes []string
	for i, heading := range l.table.header {
		if strings.EqualFold(weburl.Trim(heading), name) {
			namesakes = append(namesakes, strconv.Itoa(i+1))
		}
	}
	if len(namesakes) > 1 {
		return nil, &Unclear{"weight", fmt.Sprintf("several columns are called %q", name), namesakes}
	}
	if w.column == l.column {
		return nil, &Unclear{"weight", fmt.Sprintf("column %q holds the URLs, not their weights", name), l.table.names(l.table.numberColumns())}
	}
	if w.column < len(l.table.header) {
		w.heading = weburl.Trim(l.table.header[w.column])
	}
	if o.Decimal != 0 {
		w.mark, w.reason = o.Decimal, fmt.Sprintf("it was given as %q", string(o.Decimal))
	}
	return w, nil
}

// numberColumns returns the columns in which some cell is a number.
func (t table) numberColumns() (columns []int) {
	for i := range t.width() {
		if slices.ContainsFunc(t.rows, func(row []string) bool { return i < len(row) && isNumber(row[i]) }) {
			columns = append(columns, i)
		}
	}
	return columns
}
