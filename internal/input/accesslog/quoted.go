package accesslog

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// closingQuote finds the first quote that no backslash escapes, or returns -1.
func closingQuote(text string) int {
	for at := 0; ; at++ {
		i := strings.IndexByte(text[at:], '"')
		if i < 0 {
			return -1
		}
		at += i
		if at == 0 || text[at-1] != '\\' {
			return at
		}
		start := at
		for start > 0 && text[start-1] == '\\' {
			start--
		}
		if (at-start)%2 == 0 {
			return at
		}
	}
}

// appendEscaped appends what the text after a backslash stands for, and returns the rest of it.
func appendEscaped(out []byte, text string) ([]byte, string) {
	switch text[0] {
	case 'n':
		return append(out, '\n'), text[1:]
	case 'r':
		return append(out, '\r'), text[1:]
	case 't':
		return append(out, '\t'), text[1:]
	case 'x':
		if c, ok := hexByte(text[1:]); ok {
			return append(out, c), text[3:]
		}
	case 'u':
		r, rest, ok := cutCodeUnit(text, "u")
		if !ok {
			break
		}
		if low, after, ok := cutCodeUnit(rest, `\u`); ok && utf16.IsSurrogate(r) {
			r, rest = utf16.DecodeRune(r, low), after
		}
		return utf8.AppendRune(out, r), rest
	}
	return append(out, text[0]), text[1:]
}

func cutCodeUnit(text, prefix string) (unit rune, rest string, ok bool) {
	text, ok = strings.CutPrefix(text, prefix)
	if !ok || len(text) < 4 {
		return 0, "", false
	}
	value, err := strconv.ParseUint(text[:4], 16, 16)
	return rune(value), text[4:], err == nil
}
