// Package sheet writes CSV that is safe to open in a spreadsheet or print to a terminal.
package sheet

import (
	"strconv"
	"strings"

	"github.com/robotsmith/robotsmith/internal/match"
	"github.com/robotsmith/robotsmith/internal/prose"
)

// AppendCell appends text as one cell. Text that a spreadsheet would run as a
// formula gets an apostrophe before it, which makes it stay text.
func AppendCell(dst []byte, text string) []byte {
	plain := 0
	for plain < len(text) && isPlain[text[plain]] {
		plain++
	}
	if plain < len(text) {
		text = prose.Printable(text)
	}
	if first := strings.TrimLeft(text, " "); first != "" && strings.IndexByte("=+-@\t", first[0]) >= 0 {
		text = "'" + text
	}
	// Some locales part cells at a semicolon or a tab, after which a formula could start.
	if plain < len(text) && strings.ContainsAny(text, ",\";\t") {
		return append(append(append(dst, '"'), strings.ReplaceAll(text, `"`, `""`)...), '"')
	}
	return append(dst, text...)
}

var isPlain = func() (table [256]bool) {
	for c := ' '; c <= '~'; c++ {
		table[c] = c != ',' && c != '"' && c != ';'
	}
	return table
}()

// AppendRow appends a whole row.
func AppendRow(dst []byte, cells ...string) []byte {
	for i, cell := range cells {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = AppendCell(dst, cell)
	}
	return append(dst, '\n')
}

// VerdictHeader heads the rows of AppendVerdict.
const VerdictHeader = "url,agent,allowed,line,rule\n"

// AppendVerdict appends the row for one tested URL.
func AppendVerdict(dst []byte, url, agent string, v match.Verdict, rule string) []byte {
	dst = append(AppendCell(dst, url), ',')
	dst = append(AppendCell(dst, agent), ',')
	dst = append(strconv.AppendBool(dst, v.Allowed), ',')
	dst = append(strconv.AppendInt(dst, int64(v.Line), 10), ',')
	return append(AppendCell(dst, rule), '\n')
}
