package urllist

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/weburl"
)

// separators are those that a table may have, the likeliest to be meant first.
const separators = "\t;,"

// longestRow bounds a line, and a quoted cell of several lines.
const longestRow = 16 << 20

var (
	errLongRow   = errors.New("it is longer than the 16 MiB limit for a row")
	errCutQuote  = errors.New("the file ends within a quoted cell, as if it were cut short")
	errOpenQuote = errors.New("a quote is left open, so it is unclear whether the lines after it are rows or part of its cell")
)

// splitter cuts a text into records. Unlike encoding/csv it can go back, so that a
// quote which never closes its cell costs no later row.
type splitter struct {
	text      *bufio.Reader
	separator byte // 0 for whole lines
	column    int  // of the URLs, or -1 while that is unknown
	width     int  // of the table, or 0 while that is unknown

	number int
	cells  []string // of the last record
	ahead  []string // lines that were read in search of a closing quote
	joined int      // how many of those the record being split has taken
	err    error    // what ended the text
}

func newSplitter(r io.Reader, separator byte) *splitter {
	return &splitter{text: bufio.NewReaderSize(r, 32<<10), separator: separator, column: -1}
}

// readLine returns a line with its LF, or "" at the end. Of one past longestRow it drops the rest.
func (s *splitter) readLine() string {
	if s.err != nil {
		return ""
	}
	line, err := s.text.ReadSlice('\n')
	if err == bufio.ErrBufferFull {
		line = slices.Clone(line)
	}
	for err == bufio.ErrBufferFull {
		var more []byte
		if more, err = s.text.ReadSlice('\n'); len(line) <= longestRow {
			line = append(line, more...)
		}
	}
	if s.err = err; err != nil && err != io.EOF {
		return "" // Half a URL is another URL.
	}
	return string(line)
}

// nextLine gives a whole line, which is quicker than a record of one cell.
func (s *splitter) nextLine() (int, string, error) {
	line := s.readLine()
	if line == "" {
		return 0, "", s.err
	}
	s.number++
	return s.number, unquoted(strings.TrimSuffix(line, "\n")), nil
}

func (s *splitter) next() (record, error) {
	if s.separator == 0 {
		number, line, err := s.nextLine()
		return record{number: number, cells: []string{line}}, err
	}
	var line string
	if len(s.ahead) > 0 {
		line, s.ahead = s.ahead[0], s.ahead[1:]
	} else if line = s.readLine(); line == "" {
		return record{}, s.err
	}
	s.number++
	r := record{number: s.number, cells: s.cells[:0]}
	if len(line) > longestRow {
		r.cells, r.err = append(r.cells, ""), errLongRow
	} else {
		s.split(&r, line)
	}
	if s.joined > 0 && s.width > 0 && len(r.cells) > s.width {
		r.err, s.joined = errOpenQuote, 0
	}
	s.cells, s.ahead, s.number, s.joined = r.cells, s.ahead[s.joined:], s.number+s.joined, 0
	return r, nil
}

// unquoted takes off the quotes that a spreadsheet puts around a whole line.
func unquoted(line string) string {
	if strings.IndexByte(line, '"') < 0 {
		return line
	}
	if line = weburl.Trim(line); len(line) > 1 && line[0] == '"' && line[len(line)-1] == '"' {
		return unescaped(line[1 : len(line)-1])
	}
	return line
}

func unescaped(cell string) string { return strings.ReplaceAll(cell, `""`, `"`) }

// split adds the cells of the record that starts with this line.
func (s *splitter) split(r *record, rest string) {
	for {
		from := 0 // where the separator may be
		if strings.HasPrefix(rest, `"`) {
			end := closingQuote(rest, 1)
			if end < 0 {
				rest = s.joinLines(r, rest)
				end = closingQuote(rest, 1)
			}
			if end >= 0 && s.endsCell(rest[end+1:]) {
				r.cells = append(r.cells, unescaped(rest[1:end]))
				if rest = rest[end+1:]; rest == "" || rest[0] != s.separator {
					return
				}
				rest = rest[1:]
				continue
			}
			if from = end + 1; r.strayCell == 0 {
				r.strayCell = len(r.cells) + 1
			}
		}
		at := strings.IndexByte(rest[from:], s.separator)
		if at < 0 {
			r.cells = append(r.cells, strings.TrimSuffix(rest, "\n"))
			return
		}
		r.cells, rest = append(r.cells, rest[:from+at]), rest[from+at+1:]
	}
}

// closingQuote returns the place of the first quote from i on that is not doubled, or -1.
func closingQuote(text string, i int) int {
	for {
		at := strings.IndexByte(text[i:], '"')
		if at < 0 {
			return -1
		}
		if i += at + 1; i == len(text) || text[i] != '"' {
			return i - 1
		}
		i++
	}
}

// endsCell reports whether a quote before this text closes its cell. Space may end the line.
func (s *splitter) endsCell(after string) bool {
	return after == "" || after[0] == s.separator || strings.TrimLeft(after, " \n") == ""
}

// joinLines adds to a quoted cell that its line leaves open the lines up to the one that closes it.
// It adds none if the quote is a stray one, or if the cell would swallow what looks like a row.
func (s *splitter) joinLines(r *record, open string) string {
	if !strings.HasSuffix(open, "\n") {
		r.err = errCutQuote
		return open
	}
	swallows := s.column >= len(r.cells) && s.holdsRow(len(r.cells), open[1:], open[1:])
	for i, size := s.joined, 0; size < longestRow; i++ {
		if i == len(s.ahead) {
			line := s.readLine()
			if line == "" {
				break
			}
			s.ahead = append(s.ahead, line)
		}
		line := s.ahead[i]
		end := closingQuote(line, 0)
		switch {
		case end < 0:
			swallows, size = swallows || s.holdsRow(0, line, line), size+len(line)+16
			continue
		case !s.endsCell(line[end+1:]):
		case swallows || s.holdsRow(0, line, line[:end]):
			r.err = errOpenQuote
		default:
			open += strings.Join(s.ahead[s.joined:i+1], "")
			s.joined = i + 1
		}
		break
	}
	return open
}

// holdsRow reports whether a line, after so many cells, fills a row of the table and has the URL in its quoted part.
func (s *splitter) holdsRow(before int, line, quoted string) bool {
	separator, width := string(s.separator), max(2, s.width)
	if len(s.cells) > 1 { // Some writers leave off a row's empty cells.
		width = min(width, len(s.cells))
	}
	if before+strings.Count(line, separator)+1 < width || !strings.Contains(quoted, separator) {
		return false
	}
	for i, cell := range strings.Split(quoted, separator) {
		if (s.column < 0 || s.column == before+i) && weburl.Is(weburl.Trim(cell)) {
			return true
		}
	}
	return false
}
