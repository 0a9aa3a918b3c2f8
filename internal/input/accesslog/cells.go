package accesslog

import (
	"encoding/binary"
	"math/bits"
	"strings"
)

// cell is one field of a line of text.
type cell struct {
	text string
	mark byte // the quote, bracket or brace that it was in, or 0
}

// anySpace stands for the separator of words, which quotes, brackets and braces hold together.
const anySpace = 0

// separators are tried in this order, as words can be found in any line.
var separators = []byte{'\t', '|', ',', ';', anySpace}

// split appends the cells of a line. It appends none if a quote is out of place.
func split(cells []cell, line string, separator byte) []cell {
	if separator == anySpace {
		if cells, line = splitWords(cells, line, mostCells); line != "" {
			return cells[:0]
		}
		return cells
	}
	// Package csv would let one stray quote swallow the rest of a log, so here a row ends with its line.
	for len(cells) < mostCells {
		for separator != ' ' && line != "" && line[0] == ' ' {
			line = line[1:]
		}
		c, end := cell{}, 0
		if line != "" && line[0] == '"' {
			if c, end = quotedCell(line, separator); end < 0 {
				return cells[:0]
			}
		} else {
			end = bareEnd(line, separator)
			c.text = line[:end]
			for c.text != "" && c.text[len(c.text)-1] == ' ' {
				c.text = c.text[:len(c.text)-1]
			}
		}
		cells = append(cells, c)
		if end == len(line) {
			return cells
		}
		line = line[end+1:]
	}
	return cells[:0]
}

// bareEnd finds the next separator that is not within the parentheses of a User-Agent.
func bareEnd(line string, separator byte) int {
	for end := 0; ; {
		i := strings.IndexByte(line[end:], separator)
		if i < 0 {
			return len(line)
		}
		end += i
		if separator != ',' && separator != ';' || !startsWithProduct(line) || strings.LastIndexByte(line[:end], '(') <= strings.LastIndexByte(line[:end], ')') {
			return end
		}
		closed := strings.IndexByte(line[end:], ')')
		if closed < 0 {
			return end
		}
		end += closed
	}
}

// quotedCell returns the cell that a line starts with, and where it ends, or -1.
func quotedCell(line string, separator byte) (cell, int) {
	for at := 1; ; {
		i := strings.IndexByte(line[at:], '"')
		if i < 0 {
			return cell{}, -1
		}
		at += i + 1
		end := at
		for separator != ' ' && end < len(line) && line[end] == ' ' {
			end++
		}
		switch {
		case end == len(line) || line[end] == separator:
			return cell{line[1 : at-1], '"'}, end
		case line[at] == '"' && line[at-2] != '\\':
			at++
		}
	}
}

// splitWords appends words until it has the most that are wanted, and returns the rest of the line.
func splitWords(cells []cell, line string, most int) ([]cell, string) {
	at := 0
	for ; at < len(line) && len(cells) < most; at++ {
		start, mark := at, line[at]
		if mark <= ' ' {
			continue
		}
		switch mark {
		case '"':
			if at += strings.IndexByte(line[at+1:], '"') + 2; at-2 > start && line[at-2] == '\\' {
				at = start + closingQuote(line[start+1:]) + 2
			}
			if at == start+1 || at < len(line) && line[at] > ' ' && line[at] != ',' {
				return cells[:0], ""
			}
			cells = append(cells, cell{line[start+1 : at-1], mark})
		case '[', '{':
			end := at + strings.IndexByte(line[at:], mark+2) + 1
			if end > at && (end == len(line) || line[end] <= ' ') {
				inside := line[at+1 : end-1]
				for mark == '{' && len(cells) < mostCells && strings.Contains(inside, "|") { // HAProxy's captured headers
					var header string
					header, inside, _ = strings.Cut(inside, "|")
					cells = append(cells, cell{header, mark})
				}
				cells, at = append(cells, cell{inside, mark}), end
				break
			}
			if mark == '{' && end == at {
				return cells[:0], ""
			}
			fallthrough
		default:
			at = plainEnd(line, at)
			// Most words end plainly, and are spared the call.
			if at < len(line) && (line[at] != ' ' || at+1 == len(line) || mark == 'M' || line[at-1] == ',' || line[at+1] == ':' || line[at+1] == '(') {
				if at = wordEnd(line, start); at < 0 {
					return cells[:0], ""
				}
			}
			cells = append(cells, cell{text: line[start:at]})
		}
	}
	return cells, line[min(at, len(line)):]
}

// plainEnd finds the next space, control character, ! or quote. It tests eight bytes at a time.
func plainEnd(line string, at int) int {
	const ones = 0x0101010101010101
	for ; at+8 <= len(line); at += 8 {
		eight := binary.LittleEndian.Uint64([]byte(line[at : at+8]))
		if low := (eight - ('"'+1)*ones) &^ eight & (0x80 * ones); low != 0 {
			return at + bits.TrailingZeros64(low)/8
		}
	}
	for at < len(line) && line[at] > '"' {
		at++
	}
	return at
}

// wordEnd returns the end of the word that starts at an index, or -1 for a stray quote. These are
// one word each: key="a b", nginx's lists "502, 200" and "404 : 200", and an unquoted User-Agent.
func wordEnd(line string, start int) int {
	for at := start; ; at++ {
		at = plainEnd(line, at)
		switch {
		case at == len(line):
			return at
		case line[at] == '"':
			length := closingQuote(line[at+1:])
			if length < 0 || line[at-1] != '=' && line[at-1] != ':' {
				return -1
			}
			at += length + 1
		case line[at] == '!' || line[at-1] == ',' && isDigit(line[max(at-2, 0)]) && line[start] != '/':
		case strings.HasPrefix(line[at:], " : "):
			at += 2
		case line[start] > '9' && (strings.HasPrefix(line[at:], " (") || strings.HasPrefix(line[start:], "Mozilla/")) && startsWithProduct(line[start:]):
			return at + agentLength(line[at:])
		default:
			return at
		}
	}
}

// agentLength measures the comments and products that follow the first word of a User-Agent.
func agentLength(text string) int {
	for at := 0; ; {
		word, _, _ := strings.Cut(text[min(at+1, len(text)):], " ")
		switch {
		case word == "" || text[at] != ' ':
			return at
		case word[0] == '(':
			closed := strings.IndexByte(text[at:], ')')
			if closed < 0 {
				return len(text)
			}
			at += closed + 1
			for at < len(text) && text[at] > ' ' {
				at++
			}
		case isLetter(word[0]) && !isMethod(word) && !isHost(word) && !strings.ContainsAny(word, `:="`):
			at += 1 + len(word)
		default:
			return at
		}
	}
}

// labelOf returns the start of a cell such as key=value, key:value or [Client 192.0.2.1], or "".
func labelOf(c cell) string {
	end := 0
	for end < len(c.text) && (isLetter(c.text[end]) || c.text[end] == '_' || c.text[end] == '-' || c.text[end] == '.') {
		end++
	}
	if end < 2 || end == len(c.text) || c.mark == '"' || c.mark == '{' {
		return ""
	}
	name, rest := c.text[:end], c.text[end:]
	isLabel := rest[0] == '=' || rest[0] == ' ' && c.mark == '[' ||
		rest[0] == ':' && !strings.HasPrefix(rest, "://") && !strings.Contains(name, ".") && name != "localhost" && !isAddress(c.text)
	if !isLabel {
		return ""
	}
	return c.text[:end+1]
}

// without returns the value that follows a label.
func (c cell) without(label string) cell {
	c.text = c.text[len(label):]
	if label != "" && len(c.text) > 1 && c.text[0] == '"' && c.text[len(c.text)-1] == '"' {
		return cell{c.text[1 : len(c.text)-1], '"'}
	}
	return c
}
