package urllist

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/robotsmith/robotsmith/internal/engine/weburl"
)

// Stream is a list of whole lines whose writer may wait for each answer, so nothing is read ahead.
type Stream struct {
	*bufio.Reader
	first string // what came with the first read
}

// NewStream waits for the first bytes.
func NewStream(r io.Reader) Stream {
	s := Stream{Reader: bufio.NewReaderSize(r, window)}
	s.Peek(1)
	first, _ := s.Peek(s.Buffered())
	s.first = string(first)
	return s
}

// IsText is false for a stream that starts as an archive, UTF-16 or XML does.
func (s Stream) IsText() bool {
	start := weburl.Trim(s.first)
	for _, magic := range []string{"<", "\x1f\x8b", "(\xb5/\xfd", "PK\x03\x04"} {
		if strings.HasPrefix(start, magic) {
			return false
		}
	}
	first, _ := utf8.DecodeRuneInString(start + " ")
	return first != utf8.RuneError
}

var errNoURL = errors.New("the line holds no URL")

// Follow visits each URL as soon as its line is whole. With everyLine, a heading,
// a comment or a blank line is a bad row.
func (s Stream) Follow(everyLine bool, visit func(Row) error) error {
	l := layout{skipsNothing: true}
	if !everyLine {
		l, _ = Open(strings.NewReader(s.first[:strings.LastIndexAny(s.first, "\r\n")+1])).findLayout(WholeLines)
	}
	return l.readLines(newSplitter(&lineEnds{r: s}, 0).nextLine, visit)
}
