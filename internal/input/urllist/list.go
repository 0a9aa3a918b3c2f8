package urllist

import (
	"bufio"
	"bytes"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/robotsmith/robotsmith/internal/engine/match"
)

// record is a row of cells, before anything is made of them. It has one cell at least.
type record struct {
	number    int
	cells     []string
	strayCell int   // the first cell, from 1, with a quote that opens and does not close it; or 0
	err       error // why the cells cannot be trusted
}

// records gives one record at each call, and then io.EOF.
type records func() (record, error)

// Sheet gives one row of a spreadsheet at each call, and then io.EOF.
type Sheet func() (number int, cells []string, err error)

// List is a text or a sheet whose start has been looked at. It can be read once.
type List struct {
	head   string // the whole lines that it starts with
	isAll  bool   // there is nothing after them
	broken error  // what ended it within the start

	text  *bufio.Reader
	sheet Sheet
	first []record // of the sheet
}

// window is how much of a list's start is looked at. It fits the longest URL.
const window = 2 * match.MaxURL

// Decoded reads UTF-16 by its byte-order mark, and ends every line with LF alone.
func Decoded(r io.Reader) io.Reader {
	return &lineEnds{r: transform.NewReader(r, unicode.BOMOverride(transform.Nop))}
}

// Open starts on a text.
func Open(r io.Reader) *List {
	text := bufio.NewReaderSize(Decoded(r), window)
	head, err := text.Peek(window)
	if err != io.EOF {
		head = head[:bytes.LastIndexByte(head, '\n')+1]
	}
	return &List{head: string(head), isAll: err != nil, broken: unlessEnd(err), text: text}
}

// OpenSheet starts on a sheet.
func OpenSheet(sheet Sheet) *List {
	list := &List{sheet: sheet}
	var head strings.Builder
	for head.Len() < window {
		number, cells, err := sheet()
		if err != nil {
			list.isAll, list.broken = true, unlessEnd(err)
			list.sheet = func() (int, []string, error) { return 0, nil, err }
			break
		}
		list.first = append(list.first, record{number: number, cells: cells})
		head.WriteString(strings.Join(cells, "\t") + "\n")
	}
	list.head = head.String()
	return list
}

// Head returns the lines that the list starts with, for telling what kind of file it is.
func (list *List) Head() string { return list.head }

// IsBlank reports whether the list holds nothing but space.
func (list *List) IsBlank() bool { return list.isAll && strings.TrimSpace(list.head) == "" }

// start gives the records of the list's start, each with cells of its own. The separator 0 gives whole lines.
func (list *List) start(separator byte) records {
	if list.sheet != nil {
		return list.rows(separator, func() (int, []string, error) { return 0, nil, io.EOF })
	}
	s := newSplitter(strings.NewReader(list.head), separator)
	return func() (record, error) {
		s.cells = nil
		return s.next()
	}
}

// all gives every record of the list. Their cells may be overwritten by the next.
func (list *List) all(l layout) records {
	if list.sheet != nil {
		return list.rows(l.separator, list.sheet)
	}
	s := newSplitter(list.text, l.separator)
	s.column, s.width = l.column, l.table.width()
	return s.next
}

// lines gives every line of the list, with its number.
func (list *List) lines() func() (int, string, error) {
	if list.sheet == nil {
		return newSplitter(list.text, 0).nextLine
	}
	next := list.rows(0, list.sheet)
	return func() (int, string, error) {
		r, err := next()
		return r.number, r.cells[0], err
	}
}

// rows gives the first rows of the sheet, and then the rest.
func (list *List) rows(separator byte, rest Sheet) records {
	first := list.first
	return func() (r record, err error) {
		if len(first) > 0 {
			r, first = first[0], first[1:]
		} else {
			r.number, r.cells, err = rest()
		}
		if separator == 0 || len(r.cells) == 0 {
			r.cells = []string{strings.Join(r.cells, "\t")}
		}
		return r, err
	}
}

// lineEnds turns CR and CRLF into LF.
type lineEnds struct {
	r       io.Reader
	afterCR bool
}

func (e *lineEnds) Read(p []byte) (int, error) {
	n, err := e.r.Read(p)
	if !e.afterCR && bytes.IndexByte(p[:n], '\r') < 0 {
		return n, err
	}
	kept := p[:0]
	for _, c := range p[:n] {
		if c == '\r' {
			kept = append(kept, '\n')
		} else if c != '\n' || !e.afterCR {
			kept = append(kept, c)
		}
		e.afterCR = c == '\r'
	}
	return len(kept), err
}
