package match

import (
	"errors"
	"strings"
)

// MaxURL is the longest URL, in bytes, that the product accepts.
const MaxURL = 64 << 10

// ErrURLTooLong is the refusal of a URL past MaxURL.
var ErrURLTooLong = errors.New("longer than the 64 KiB limit for a URL")

// robotsPath is allowed whatever the rules say (RFC 9309 §2.2.2).
const robotsPath = "/robots.txt"

// Path returns the part of a URL that rules are compared with, its path and
// query, in the spelling that the dialect compares.
func Path(url string, d Dialect) string {
	return string(appendPath(nil, afterHost(url), d))
}

// EscapeNonASCII respells a pattern in ASCII, as every dialect does before it matches.
func EscapeNonASCII(pattern string) string {
	return string(appendEscaped(nil, pattern, nonASCII, false))
}

// afterHost drops the scheme and host. Text that starts with a slash is a path.
func afterHost(url string) string {
	at := 0
	switch {
	case strings.HasPrefix(url, "/"):
		return url
	case strings.HasPrefix(url, "https://"):
		at = len("https://")
	default:
		if i := strings.IndexByte(url, '/'); i > 0 && strings.HasPrefix(url[i-1:], "://") && !strings.ContainsAny(url[:i], "?;#") {
			at = i + 2
		}
	}
	for at < len(url) && !endsHost[url[at]] {
		at++
	}
	return url[at:]
}

var endsHost = [256]bool{'/': true, '?': true, ';': true, '#': true}

// appendPath spells what follows a URL's host as a crawler would send it.
func appendPath(dst []byte, rest string, d Dialect) []byte {
	rest, _, _ = strings.Cut(rest, "#")
	if !strings.HasPrefix(rest, "/") {
		dst = append(dst, '/')
	}
	if d == Google {
		return appendEscaped(dst, rest, neverSent, false)
	}
	return appendEscaped(dst, rest, neverSent|notInURI|special, true)
}

// Classes of bytes that some spelling writes as an escape.
const (
	nonASCII  = 1 << iota
	blank     // controls and space
	notInURI  // printable, but RFC 3986 lets no path or query hold it
	dollar    // in a standard rule, %24 stands for a literal $ (RFC 9309 §2.2.3)
	star      // and %2A for a literal *
	percent   // starts an escape, whose digits may need upper case
	numberSig // starts a fragment

	neverSent = nonASCII | blank
	special   = dollar | star
)

var class = func() (table [256]uint8) {
	for c := range table {
		switch {
		case c >= 0x80:
			table[c] = nonASCII
		case c <= ' ' || c == 0x7f:
			table[c] = blank
		case strings.IndexByte("\"<>[\\]^`{|}", byte(c)) >= 0:
			table[c] = notInURI
		}
	}
	table['$'], table['*'], table['%'], table['#'] = dollar, star, percent, numberSig
	return table
}()

// classesOf returns the classes of all the bytes of s.
func classesOf(s string) (classes uint8) {
	for ; len(s) >= 4; s = s[4:] {
		classes |= class[s[0]] | class[s[1]] | class[s[2]] | class[s[3]]
	}
	for i := range len(s) {
		classes |= class[s[i]]
	}
	return classes
}

// appendEscaped appends s with the bytes of some classes escaped and its escapes in
// upper case. With decode, escapes of unreserved characters are undone (RFC 9309 §2.2.2).
func appendEscaped(dst []byte, s string, escape uint8, decode bool) []byte {
	const digits = "0123456789ABCDEF"
	for len(s) > 0 {
		plain := 0
		for plain < len(s) && class[s[plain]]&(escape|percent) == 0 {
			plain++
		}
		dst, s = append(dst, s[:plain]...), s[plain:]
		if s == "" {
			break
		}
		c, width := s[0], 1
		if c == '%' && len(s) > 2 && unhex(s[1]) < 16 && unhex(s[2]) < 16 {
			c, width = unhex(s[1])<<4|unhex(s[2]), 3
		}
		if c == '%' && width == 1 || decode && isUnreserved(c) {
			dst = append(dst, c)
		} else {
			dst = append(dst, '%', digits[c>>4], digits[c&15])
		}
		s = s[width:]
	}
	return dst
}

// unhex returns the value of a hexadecimal digit, or 16.
func unhex(c byte) byte {
	switch lower := c | 0x20; {
	case '0' <= c && c <= '9':
		return c - '0'
	case 'a' <= lower && lower <= 'f':
		return lower - 'a' + 10
	}
	return 16
}

func isUnreserved(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '-' || c == '.' || c == '_' || c == '~'
}
