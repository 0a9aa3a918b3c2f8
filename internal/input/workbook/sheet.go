//go:build !wasm || data

package workbook

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// The size of an Excel sheet, and the limit for the XML of one row.
const mostRows, mostColumns, longestRow = 1 << 20, 1 << 14, 16 << 20

type sheetRow struct {
	Number int         `xml:"r,attr"` // 0 for the next
	Cells  []sheetCell `xml:"c"`
}

type sheetCell struct {
	Place   string   `xml:"r,attr"` // as in B7; "" for the next
	Type    string   `xml:"t,attr"`
	Value   string   `xml:"v"`
	Formula string   `xml:"f"`
	Inline  richText `xml:"is"`
}

// sheet reads a worksheet, as rows of cells or as text.
type sheet struct {
	*book
	source      *io.LimitedReader
	decoder     *xml.Decoder
	line, width int

	text    bytes.Buffer
	writer  *csv.Writer
	written int   // lines of text
	err     error // what ended the text
}

func (b *book) openSheet(name string) (io.Reader, error) {
	part, err := b.open(name, mostUnpacked)
	if err != nil {
		return nil, err
	}
	s := &sheet{book: b, source: &io.LimitedReader{R: part}}
	s.decoder = xml.NewDecoder(s.source)
	s.writer = csv.NewWriter(&s.text)
	s.writer.Comma = '\t'
	return s, nil
}

// Read gives the rows as lines with tabs between the cells.
func (s *sheet) Read(p []byte) (int, error) {
	if s.text.Len() == 0 && s.err == nil {
		var cells []string
		if _, cells, s.err = s.next(); s.err == nil {
			s.text.WriteString(strings.Repeat("\n", s.line-s.written-1))
			s.written, s.err = s.line, s.writer.WriteAll([][]string{cells})
		}
	}
	if s.text.Len() == 0 {
		return 0, s.err
	}
	return s.text.Read(p)
}

// next is a urllist.Sheet.
func (s *sheet) next() (int, []string, error) {
	s.source.N = longestRow
	cells, err := s.decodeRow()
	switch {
	case s.source.N == 0:
		err = fmt.Errorf("the row after row %d is longer than the 16 MiB limit for a row", s.line)
	case err != nil && err != io.EOF:
		err = damaged("workbook", err)
	}
	return s.line, cells, err
}

func (s *sheet) decodeRow() ([]string, error) {
	for {
		token, err := s.decoder.Token()
		if err != nil {
			return nil, err
		}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "row" {
			var row sheetRow
			if err := s.decoder.DecodeElement(&row, &start); err != nil {
				return nil, err
			}
			return s.cellsOf(row)
		}
	}
}

// cellsOf gives a row at least as many cells as the one before.
func (s *sheet) cellsOf(row sheetRow) ([]string, error) {
	if row.Number > mostRows {
		return nil, fmt.Errorf("a row has the number %d", row.Number)
	}
	s.line = max(s.line+1, row.Number)
	cells, column := make([]string, s.width), -1
	for _, cell := range row.Cells {
		column = cell.column(column + 1)
		text, err := s.textOf(cell)
		if err != nil || column < 0 || column >= mostColumns {
			return nil, fmt.Errorf("the cell %q of row %d cannot be read", cell.Place, s.line)
		}
		if text == "" {
			continue
		}
		for len(cells) <= column {
			cells = append(cells, "")
		}
		cells[column] = text
	}
	s.width = len(cells)
	return cells, nil
}

// column counts from 0 for A.
func (c sheetCell) column(next int) int {
	if c.Place == "" {
		return next
	}
	number := 0
	for _, letter := range strings.TrimRight(c.Place, "0123456789") {
		number = number*26 + int(letter-'A') + 1
	}
	return number - 1
}

func (b *book) textOf(c sheetCell) (string, error) {
	switch {
	case c.Type == "inlineStr":
		return c.Inline.String(), nil
	case c.Value == "" && c.Formula != "" && c.Type != "str": // never calculated, which is not the same as empty
		return "=" + oneLine.Replace(c.Formula), nil
	case c.Value == "":
		return "", nil
	case c.Type == "s":
		i, err := strconv.Atoi(c.Value)
		if err != nil || i < 0 || i >= len(b.shared) {
			return "", errors.New("no such text")
		}
		return b.shared[i], nil
	case c.Type == "b" && c.Value == "0":
		return "FALSE", nil
	case c.Type == "b":
		return "TRUE", nil
	case c.Type == "n" || c.Type == "":
		// A stored 1.234 is a decimal, and as 1.2340 nobody can take it for thousands.
		if _, fraction, _ := strings.Cut(c.Value, "."); len(fraction) == 3 && !strings.ContainsAny(fraction, "eE") {
			return c.Value + "0", nil
		}
	}
	return oneLine.Replace(c.Value), nil
}
