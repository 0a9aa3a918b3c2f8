package urllist

import (
	"io"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/weburl"
)

// Columns tells which column Read takes, or "" if that is unclear; all that it could be
// asked for; and those that hold numbers. A list that is no table has none.
func (list *List) Columns(column string) (inUse string, choices, weights []string) {
	column = strings.TrimSpace(column)
	heading := column
	if column == WholeLines {
		heading = ""
	}
	t, found := list.findTable(heading)
	if !found {
		return "", nil, nil
	}
	l, err := list.findLayout(column)
	all := make([]int, max(t.width(), l.column+1)) // only rows below the first may reach the column
	for i := range all {
		all[i] = i
	}
	choices, weights = append(t.names(all), WholeLines), t.names(t.numberColumns())
	switch {
	case err != nil:
		return "", choices, weights
	case l.separator == 0:
		return WholeLines, choices, nil
	}
	return choices[l.column], choices, weights
}

// HoldsURLs reports whether the list's start has a URL, or a heading for them.
func (list *List) HoldsURLs() bool {
	return slices.ContainsFunc([]byte("\x00"+separators), func(separator byte) bool {
		t := list.split(separator, "")
		return len(t.rows) > 0 && (separator == 0 || t.urlColumns() != nil) || slices.ContainsFunc(t.header, isURLHeading)
	})
}

// Resembles reports whether a file that starts so has a URL on about half its lines or more.
func Resembles(head []byte) bool {
	text, _ := io.ReadAll(Decoded(strings.NewReader(string(head)))) // a character that is cut in two does no harm
	var lines, withURL int
	for line := range strings.Lines(string(text)) {
		cells := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune("\t;,\"<>\n", r) })
		if len(cells) > 0 {
			lines++
		}
		if slices.ContainsFunc(cells, weburl.Is) {
			withURL++
		}
	}
	return withURL > 0 && 2*withURL >= lines || withURL > 1 && 2*withURL >= lines-titleLines
}

// titleLines is the room that Resembles leaves for a title and a header.
const titleLines = 6
