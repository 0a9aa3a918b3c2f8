package syntax

import "strings"

// This file holds every way in which Google's parser reads a line otherwise than RFC 9309.

// Parser names one of the two ways in which lines are read.
type Parser bool

// The parsers.
const (
	Standard Parser = false // as RFC 9309 says
	Google   Parser = true
)

// GoogleMaxSize is how many bytes of a file Google reads.
const GoogleMaxSize = 500 << 10

// googleMaxLine is how many bytes of a line fit the parser's buffer.
const googleMaxLine = 2083*8 - 1

// googleKeys are matched as prefixes, so "Disallowed" is a Disallow.
var googleKeys = []struct {
	prefix string
	kind   Kind
}{
	{"user-agent", Agent}, {"useragent", Agent}, {"user agent", Agent},
	{"allow", Allow},
	{"disallow", Disallow}, {"dissallow", Disallow}, {"dissalow", Disallow},
	{"disalow", Disallow}, {"diasllow", Disallow}, {"disallaw", Disallow},
	{"sitemap", Sitemap}, {"site-map", Sitemap},
}

func googleKind(key string) Kind {
	for _, k := range googleKeys {
		if len(key) >= len(k.prefix) && key[0]|0x20 == k.prefix[0] && strings.EqualFold(key[:len(k.prefix)], k.prefix) {
			return k.kind
		}
	}
	return Unknown
}

// readWithoutColon splits line[start:end] at its first gap. Google accepts the
// result when the line holds exactly two words.
func readWithoutColon(line string, start, end int) record {
	r := record{key: start, keyEnd: end, value: end, valueEnd: end, kind: Unknown, googleKind: Unknown}
	gap := strings.IndexAny(line[start:end], " \t")
	if gap < 0 {
		return r
	}
	r.key, r.keyEnd = trimmed(line, start, start+gap)
	r.value, r.valueEnd = trimmed(line, start+gap, end)
	if kind := googleKind(line[r.key:r.keyEnd]); kind != Unknown && !strings.ContainsAny(strings.TrimLeft(line[start+gap:end], " \t"), " \t") {
		r.googleKind = kind
	}
	return r
}

// readCut reads a line that Google stops short in: at a NUL, or at either size limit.
func (f *File) readCut(n int) (Kind, string) {
	room := min(googleMaxLine, GoogleMaxSize-int(f.lines[n-1].start))
	if room <= 0 {
		return Empty, ""
	}
	text := f.Text(n)
	text, _, _ = strings.Cut(text[:min(room, len(text))], "\x00")
	l := ParseLine(text)
	return l.GoogleKind, l.Value
}

// FirstLinePastLimit returns the first line that does not end within
// GoogleMaxSize, or 0 if the file fits.
func (f *File) FirstLinePastLimit() int {
	if len(f.text) <= GoogleMaxSize {
		return 0
	}
	n := 1
	for f.lines[n].start <= GoogleMaxSize {
		n++
	}
	return n
}
