// Package sheet writes CSV that is safe to open in a spreadsheet or print to a terminal.
package sheet

import (
	"strconv"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/prose"
)

// AppendCell appends text as one cell. Text that a spreadsheet would run as a
// formula gets an apostrophe before it, which makes it stay text.
func AppendCell(dst []byte, text string) []byte {
	plain := isPlain(text)
	if !plain {
		text = prose.Printable(text)
	}
	if first := strings.TrimLeft(text, " "); first != "" && strings.IndexByte("=+-@\t", first[0]) >= 0 {
		text = "'" + text
	}
	// Some locales part cells at a semicolon or a tab, after which a formula could start.
	if !plain && strings.ContainsAny(text, ",\";\t") {
		return append(append(append(dst, '"'), strings.ReplaceAll(text, `"`, `""`)...), '"')
	}
	return append(dst, text...)
}

// isPlain reports whether text is printable ASCII that needs no quotes.
func isPlain(text string) bool {
	var found uint8
	for ; len(text) >= 4; text = text[4:] {
		found |= special[text[0]] | special[text[1]] | special[text[2]] | special[text[3]]
	}
	for i := range len(text) {
		found |= special[text[i]]
	}
	return found == 0
}

var special = func() (table [256]uint8) {
	for c := range table {
		if c < ' ' || c > '~' || c == ',' || c == '"' || c == ';' {
			table[c] = 1
		}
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

// WithNumber adds a last cell to a whole row. A negative number is no formula, so it stays a number.
func WithNumber(row []byte, n float64) []byte {
	row[len(row)-1] = ','
	return append(strconv.AppendFloat(row, n, 'f', -1, 64), '\n')
}

// VerdictHeader heads the rows of tested URLs.
const VerdictHeader = "url,agent,allowed,line,rule"
