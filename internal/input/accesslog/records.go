package accesslog

import (
	"io"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/match"
)

const longestLine = 4 * match.MaxURL

// record is a line of a log, or a JSON object that is not one line.
type record struct {
	text string // "" for one that is too long, or cut
	line int
}

// records cuts a log into records.
type records struct {
	log         io.Reader
	err         error
	buffer      []byte
	rest        string // the part of the buffer that is not yet used
	newline     byte
	ended       int // the lines that are behind
	inList      bool
	afterObject bool // the last record did not end with its line
}

// fill reads until the longest record would be in the buffer, or the log ends.
func (r *records) fill() {
	if len(r.rest) >= longestLine || r.err != nil {
		return
	}
	size := copy(r.buffer, r.rest)
	for size < len(r.buffer) && r.err == nil {
		var n int
		n, r.err = r.log.Read(r.buffer[size:])
		size += n
	}
	r.rest = view(r.buffer[:size])
}

func (r *records) skip(n int) {
	r.ended += strings.Count(r.rest[:n], "\n")
	r.rest = r.rest[n:]
}

// next returns the next record that is not blank. Its text lasts until the next call.
func (r *records) next() (found record, ok bool) {
	// Most records are a short line, which is cut off without further thought.
	if !r.inList && !r.afterObject {
		if end := strings.IndexByte(r.rest, r.newline); end > 16 && end < longestLine && isPlainLine(r.rest[:end]) {
			r.ended++
			found, r.rest = record{trimLine(r.rest[:end]), r.ended}, r.rest[end+1:]
			return found, true
		}
	}
	for r.fill(); r.rest != ""; r.fill() {
		window := r.rest[:min(len(r.rest), longestLine)]
		found = record{line: r.ended + 1}
		if r.afterObject && window[0] == '{' {
			return r.object(window), true
		}
		r.afterObject = false
		if r.inList {
			if gap := len(window) - len(strings.TrimLeft(window, ", \t\r\n")); gap > 0 {
				r.skip(gap)
				continue
			}
			if window[0] == '{' {
				return r.object(window), true
			}
			r.inList = false
			if window[0] != ']' {
				return found, true
			}
			r.skip(len(window) - len(strings.TrimLeft(window, "]}, \t\r\n")))
			continue
		}
		start := skipSpace(strings.TrimPrefix(window[:min(len(window), 256)], "\ufeff"))
		if inside, isList := cutListStart(start); isList {
			r.inList = true
			r.skip(min(len(window), 256) - len(inside))
			continue
		}
		end := r.lineEnd(window)
		found.text = trimLine(window[:end])
		isTooLong := end == longestLine
		if found.text == "{" || strings.HasPrefix(found.text, `{"`) && (isTooLong || hasSeveralObjects(found.text)) {
			r.skip(strings.IndexByte(window, '{'))
			return r.object(r.rest[:min(len(r.rest), longestLine)]), true
		}
		for r.rest = r.rest[end:]; end == longestLine; r.rest = r.rest[end:] {
			r.fill()
			found.text, end = "", r.lineEnd(r.rest[:min(len(r.rest), longestLine)])
		}
		r.rest = r.rest[min(1, len(r.rest)):]
		r.ended++
		if isTooLong || skipSpace(found.text) != "" {
			return found, true
		}
	}
	wasCut := r.inList
	r.inList = false
	return record{line: r.ended + 1}, wasCut
}

// isPlainLine reports whether a line is surely one record, and neither a list nor several objects.
func isPlainLine(line string) bool {
	if line[0] == '{' {
		colon := strings.IndexByte(line, ':')
		return colon > 0 && !strings.HasPrefix(skipSpace(line[colon+1:]), "[") && !hasSeveralObjects(line)
	}
	return isDigit(line[0]) || isLetter(line[0]) || line[0] == '[' && isDigit(line[1])
}

func hasSeveralObjects(line string) bool {
	for at := 1; ; at++ {
		i := strings.IndexByte(line[at:], '{')
		if at += i; i < 0 || line[at-1] == '}' && strings.HasPrefix(line[at:], `{"`) {
			return i >= 0
		}
	}
}

// lineEnd finds the end of the first line. Lines end in carriage returns only where no line feed is near.
func (r *records) lineEnd(window string) int {
	for range 2 {
		if end := strings.IndexByte(window, r.newline); end >= 0 {
			return end
		}
		r.newline ^= '\n' ^ '\r'
	}
	return len(window)
}

// cutListStart returns what follows the start of a JSON list of objects, or of a batch such as {"records":[.
func cutListStart(text string) (inside string, ok bool) {
	if strings.HasPrefix(text, "{") {
		name, rest, _ := strings.Cut(text[1:], ":")
		if text = skipSpace(rest); !strings.HasPrefix(text, "[") || !slices.Contains(known()["batch"], strings.Trim(name, "\" \t\r\n")) {
			return "", false
		}
	}
	inside, ok = strings.CutPrefix(text, "[")
	inside = skipSpace(inside)
	return inside, ok && (strings.HasPrefix(inside, "{") || strings.HasPrefix(inside, "]") && len(skipSpace(inside[1:])) < 2)
}

// object takes the object that the window starts with. One that is damaged
// ends where the next seems to start, so that it takes no others with it.
func (r *records) object(window string) record {
	found := record{line: r.ended + 1}
	end := objectEnd(window)
	if end > 0 {
		found.text = window[:end]
	} else {
		for end = 1; end < len(window); end++ {
			if window[end-1] == '\n' && window[end] > ' ' && window[end] != '}' && window[end] != '"' ||
				window[end-1] == '}' && strings.HasPrefix(strings.TrimLeft(window[end:], ", \t\r\n"), "{") {
				break
			}
		}
		r.inList = r.inList && end < len(r.rest)
	}
	r.skip(end)
	r.afterObject = window[end-1] == '}'
	return found
}

// objectEnd returns the length of the object that text starts with, or 0 if it is cut or damaged.
func objectEnd(text string) int {
	depth := 0
	for i := 0; i < len(text) && depth <= mostDepth; i++ {
		switch text[i] {
		case '"':
			length := closingQuote(text[i+1:])
			i += length + 1
			if length < 0 || i+1 < len(text) && text[i+1] > ' ' && text[i+1] != ',' && text[i+1] != ':' && text[i+1]|0x20 != '}' {
				return 0
			}
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// trimLine keeps tabs, which may part empty cells.
func trimLine(line string) string {
	line = strings.TrimPrefix(line, "\ufeff")
	isPadding := func(c byte) bool { return c == ' ' || c == '\n' || c == '\r' }
	for line != "" && isPadding(line[len(line)-1]) {
		line = line[:len(line)-1]
	}
	for line != "" && isPadding(line[0]) {
		line = line[1:]
	}
	return line
}
