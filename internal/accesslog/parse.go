package accesslog

import (
	"bytes"
	"strconv"
	"unsafe"

	"github.com/tidwall/gjson"
)

// request is what a log line says. Its strings last only until the next line is read.
type request struct {
	target, userAgent string
}

func parseLine(line []byte) (request, bool) {
	if line[0] == '{' {
		return parseCaddy(view(line))
	}
	return parseCombined(line)
}

// parseCombined reads Apache's and nginx's format, with any fields before or after it:
//
//	host - - [time] "GET /path HTTP/1.1" 200 512 "referrer" "user agent"
func parseCombined(line []byte) (request, bool) {
	var fields [3][]byte
	for i := range fields {
		start := bytes.IndexByte(line, '"')
		if start < 0 {
			return request{}, false
		}
		line = line[start+1:]
		end := closingQuote(line)
		if end < 0 {
			return request{}, false
		}
		fields[i], line = line[:end], line[end+1:]
	}
	_, target, _ := bytes.Cut(fields[0], []byte{' '})
	if space := bytes.LastIndexByte(target, ' '); space >= 0 {
		target = target[:space]
	}
	if !bytes.HasPrefix(target, []byte{'/'}) && !bytes.HasPrefix(target, []byte("http")) {
		return request{}, false
	}
	return request{view(unescape(target)), view(fields[2])}, true
}

// closingQuote finds the first quote that no backslash escapes.
func closingQuote(text []byte) int {
	for at := 0; ; at++ {
		i := bytes.IndexByte(text[at:], '"')
		if i < 0 {
			return -1
		}
		at += i
		if backslashes := at - len(bytes.TrimRight(text[:at], `\`)); backslashes%2 == 0 {
			return at
		}
	}
}

// unescape undoes, in place, the \xHH and \" that servers write for odd bytes.
func unescape(text []byte) []byte {
	if bytes.IndexByte(text, '\\') < 0 {
		return text
	}
	out := text[:0]
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '\\' && i+1 < len(text) {
			i++
			c = text[i]
			if value, err := strconv.ParseUint(string(text[i+1:min(i+3, len(text))]), 16, 8); c == 'x' && err == nil {
				c, i = byte(value), i+2
			}
		}
		out = append(out, c)
	}
	return out
}

// parseCaddy reads one object of Caddy's JSON log.
func parseCaddy(line string) (request, bool) {
	target := gjson.Get(line, "request.uri")
	if target.Type != gjson.String || line[len(line)-1] != '}' {
		return request{}, false
	}
	return request{target.Str, gjson.Get(line, "request.headers.User-Agent.0").Str}, true
}

// view reads bytes as a string without copying. They must not change while it is in use.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
