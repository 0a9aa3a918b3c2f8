package urllist

import (
	"fmt"
	"strings"
	"testing"
)

// weights lists a file's weights, with !N for a bad row and ? for a note.
func weights(text string, o Options) string {
	var got []string
	s, err := o.Read(Open(strings.NewReader(text)), func(row Row) error {
		if row.Err != nil {
			got = append(got, fmt.Sprint("!", row.Number))
		} else {
			got = append(got, fmt.Sprint(row.Weight))
		}
		return nil
	})
	if err != nil {
		return err.Error()
	}
	if s.Guess != "" {
		return "? " + strings.Join(got, " ")
	}
	return strings.Join(got, " ")
}

// weighted makes a list from a heading, and cells with | between them.
func weighted(heading, cells string) string {
	return "URL;" + heading + "\n/a;" + strings.ReplaceAll(cells, "|", "\n/a;") + "\n"
}

func TestAColumnHasOneDecimalMark(t *testing.T) {
	for _, c := range []struct{ heading, cells, want string }{
		{"Clicks", "1,234|85|", "1234 85 0"},
		{"Klicks", "1.234|85", "1234 85"},
		{"Clicks", "12.000|85.000", "? 12000 85000"},
		{"N", "1,200|85", "? 1200 85"},
		{"N", "1 200|1\u00a0200|1\u202f200|1'200|1’200.5", "1200 1200 1200 1200 1200.5"},
		{"N", "1,200|7|12.5", "1200 7 12.5"},
		{"N", "1,200|7|12,5", "1.2 7 12.5"},
		{"N", "1.200|0.125", "1.2 0.125"},
		{"N", "1.200|1.200,5", "1200 1200.5"},
		{"N", "1,200|1,20,000", "1200 120000"},
		{"N", "3%|2,5 %|−4|€ 7|-$2|1,5E+03", "3 2.5 -4 7 -2 1500"},
		{"N", "n/a|NaN|Inf|1.2K|-|%|0x10|1 2|1,2,3|2026-01-02|1e999|5", "!2 !3 !4 !5 !6 !7 !8 !9 !10 !11 !12 5"},
		{"N", "85|1.234", "row 3: the weight 1.234 is ambiguous"},
		{"N", "1.200|85|1 500", "row 2: the weight 1.200 is ambiguous"},
		{"Clicks", "1.200|1,200", "row 3: the weight 1,200 is ambiguous"},
		{"N", "12.5|12,5", "row 3: the weight 12,5 has another decimal mark than the column, where row 2 has 12.5"},
		{"Clicks", "1,200" + strings.Repeat("|1", mostHeldRows) + "|1,5", "row 50003: the weight 1,5 has another decimal mark"},
	} {
		got := weights(weighted(c.heading, c.cells), Options{Weight: c.heading})
		if got != c.want && !(strings.HasPrefix(c.want, "row") && strings.HasPrefix(got, c.want)) {
			t.Errorf("%s %.40q: got %.200s, want %s", c.heading, c.cells, got, c.want)
		}
	}
	if got := weights(weighted("Clicks", "1.234|85"), Options{Weight: "2", Decimal: '.'}); got != "1.234 85" {
		t.Errorf("with the mark given, got %s", got)
	}
}

func TestWeightsAmongOtherRows(t *testing.T) {
	for text, want := range map[string]string{
		"URL,N\n/a,1\n/b,2\nTotal,3\n":      "1 2",
		"Seite,N\nGesamt:,3\n/a,1\n/b,2\n":  "1 2",
		"Nr,URL,N\n1,/a,1\nGrand total,,1":  "1",
		"Kind,URL,N\nTotal,/a,1\nTotal,b,2": "1 !3",
		"URL,N\n/a,1\n,1\n":                 "1 !3",
		"URL,N\n/a,1\n/b,1,200\n/c,3,\n":    "1 !3 3",
		"URL,N,N\n/a,1,2\n":                 `several columns are called "N"`,
		"URL,M\n/a,1\n":                     `the list has no column "N"`,
		"\n":                                "",
		"/a\n":                              `the list has no column "N", as it has one URL a line`,
	} {
		if got := weights(text, Options{Weight: "N"}); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestRowsKeepTheirCellsWhileTheyWait(t *testing.T) {
	list := []byte("URL;Clicks\n")
	for i := range 9000 {
		list = fmt.Appendf(list, "/%d;1,%03d\n", i, i%1000)
	}
	seen := 0
	_, err := Options{Weight: "Clicks", Cells: true}.ReadAhead(Open(strings.NewReader(string(list))), func(row Row) error {
		if row.Cells[0] != fmt.Sprint("/", seen) || row.Weight != float64(1000+seen%1000) {
			t.Fatalf("row %d came as %+v", seen, row)
		}
		seen++
		return nil
	})
	if err != nil || seen != 9000 {
		t.Errorf("saw %d rows and %v", seen, err)
	}
}
