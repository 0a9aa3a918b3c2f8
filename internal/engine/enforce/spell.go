package enforce

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/robotsmith/robotsmith/internal/engine/match"
)

// flavour is a kind of regular expression.
type flavour uint8

const (
	pcre flavour = iota // matches bytes, and backtracks
	re2                 // matches characters
)

// quote matches text. Whatever any server's syntax could act on is written as a number.
func (f flavour) quote(text string) string {
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case isLetter(rune(c)) || '0' <= c && c <= '9' || strings.IndexByte("/-_=&%,:@!~", c) >= 0:
			out.WriteByte(c)
		case strings.IndexByte(".?+*()[]^|", c) >= 0:
			out.WriteString(`\` + string(c))
		case c >= utf8.RuneSelf && f == re2:
			r, size := utf8.DecodeRuneInString(text[i:])
			fmt.Fprintf(&out, `\x{%X}`, r)
			i += size - 1
		default:
			fmt.Fprintf(&out, `\x%02X`, c)
		}
	}
	return out.String()
}

func either(alternatives ...string) string {
	if len(alternatives) == 1 {
		return alternatives[0]
	}
	return "(?:" + strings.Join(alternatives, "|") + ")"
}

// speller writes a rule as an expression for the URL as it is sent. The matcher respells a URL
// first, and a server cannot, so each character matches all that match.Path turns into it:
// under RFC 9309, /a is /(?:a|%61).
type speller struct {
	flavour
	dialect match.Dialect
	isBrief bool // leave out escapes that are decoded
}

func (s speller) rule(r match.Rule) string {
	literals := strings.Split(r.Pattern, "*")
	expression := ""
	for i, literal := range literals {
		isLast := i == len(literals)-1
		units := s.units(literal, isLast && r.Anchored)
		switch {
		case i == 0:
			expression += strings.Join(units, "")
		case literal == "":
		case s.flavour == pcre && !isLast:
			// A literal's first place is never wrong, and trying the others could take very long.
			expression += "(?>" + s.afterStar(literal, units, false) + ")"
		default:
			expression += s.afterStar(literal, units, isLast && r.Anchored)
		}
	}
	if r.Anchored {
		expression += "$"
	}
	return expression
}

// unit is a character of a pattern: the escapes of one that is not ASCII, another escape, the start of one, or a byte.
var unit = regexp.MustCompile(`(?s)%[CD][0-9A-F]%[89AB][0-9A-F]|%E[0-9A-F](?:%[89AB][0-9A-F]){2}|%F[0-4](?:%[89AB][0-9A-F]){3}|%[0-9A-F]{2}|%[0-9A-F]?$|.`)

// units gives an expression for each unit of a literal.
func (s speller) units(literal string, isAnchored bool) []string {
	units := unit.FindAllString(literal, -1)
	for i, u := range units {
		switch {
		case u[0] != '%' || len(u) < 3 && (isAnchored || i < len(units)-1):
			units[i] = s.plain(u)
		case len(u) < 3:
			units[i] = s.startOfEscape(u)
		default:
			units[i] = s.escaped(u)
		}
	}
	return units
}

// respelt returns what the matcher compares, for some text of a URL.
func (s speller) respelt(text string) string { return match.Path("/"+text, s.dialect)[1:] }

func escapeOf(c byte) string { return fmt.Sprintf("%%%02X", c) }

func (s speller) plain(text string) string {
	if escape := escapeOf(text[0]); !s.isBrief && s.respelt(escape) == text {
		return either(s.quote(text), anyCase(escape))
	}
	return s.quote(text)
}

func (s speller) escaped(escapes string) string {
	raw, _ := url.PathUnescape(escapes)
	if s.respelt(raw) == escapes && (s.flavour == pcre || utf8.ValidString(raw)) {
		return either(anyCase(escapes), s.quote(raw))
	}
	return anyCase(escapes)
}

func anyCase(escapes string) string {
	if strings.ContainsAny(escapes, "ABCDEF") {
		return "(?i:" + escapes + ")"
	}
	return escapes
}

const (
	hex    = "[0-9A-Fa-f]"
	notHex = "[^0-9A-Fa-f]"
)

// startOfEscape is for a literal that ends in "%" or "%C", and so matches many escapes, and a stray %.
func (s speller) startOfEscape(start string) string {
	stray := start + "(?:$|" + notHex + ")"
	if start == "%" {
		stray = "%" + hex + "?(?:$|" + notHex + ")"
	}
	return either(append(s.escapesWhere(func(escape string) bool { return strings.HasPrefix(escape, start) }), stray)...)
}

// escapesWhere matches whatever the matcher respells as one of the escapes that keep accepts.
func (s speller) escapesWhere(keep func(escape string) bool) []string {
	var alternatives, seconds []string
	raw, firstsOf := "", map[string]string{}
	for first := range 16 {
		digits := ""
		for second := range 16 {
			c := byte(first<<4 | second)
			escape := escapeOf(c)
			if !keep(escape) || s.respelt(escape) != escape {
				continue
			}
			digits += escape[2:]
			if c > ' ' && (c < utf8.RuneSelf || s.flavour == pcre) && s.respelt(string([]byte{c})) == escape {
				raw += fmt.Sprintf(`\x%02X`, c)
			}
		}
		if firstsOf[digits] == "" && digits != "" {
			seconds = append(seconds, digits)
		}
		firstsOf[digits] += fmt.Sprintf("%X", first)
	}
	for _, digits := range seconds {
		alternatives = append(alternatives, "(?i:%["+firstsOf[digits]+"]["+digits+"])")
	}
	if raw != "" {
		alternatives = append(alternatives, "["+raw+"]")
	}
	return alternatives
}

// afterStar matches a * and the literal after it. One that starts with a hexadecimal digit could
// start inside an escape. There *20 does match %20, but *a does not match %2a, which is compared as %2A.
func (s speller) afterStar(literal string, units []string, isAnchored bool) string {
	isDigit := func(i int, digits string) bool { return i < len(literal) && strings.IndexByte(digits, literal[i]) >= 0 }
	const upper, both = "0123456789ABCDEF", "0123456789ABCDEFabcdef"
	if !isDigit(0, both) {
		return ".*?" + strings.Join(units, "")
	}
	second, rest := "", ""
	if len(units) > 1 {
		second, rest = units[1], strings.Join(units[2:], "")
	}
	start := units[0] + second
	places := []string{"(?:[^%0-9A-Fa-f]|[^%]" + hex + ")" + start}
	if len(units) > 1 && !isDigit(1, both) || len(units) == 1 && isAnchored {
		places = append(places, "%"+start) // a stray %
	}
	if isDigit(0, upper) {
		for _, escapes := range s.escapesWhere(func(escape string) bool { return escape[2] == literal[0] }) {
			places = append(places, escapes+second)
		}
	}
	if isDigit(0, upper) && (isDigit(1, upper) || len(units) == 1 && !isAnchored) {
		places = append(places, s.escapesWhere(func(escape string) bool { return strings.HasPrefix(escape[1:], literal[:min(2, len(literal))]) })...)
	}
	return either(hex+"?"+start, ".*?"+either(places...)) + rest
}

// goesOnInsideAnEscape finds a * after half an escape. Its expression goes on only after the whole escape.
var goesOnInsideAnEscape = regexp.MustCompile(`%[0-9A-F]?\*`)

func isLetter(c rune) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
