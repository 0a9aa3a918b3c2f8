// Package compose turns what people ask for into lines that mean just that.
// The generator, the page's form and lint's fixes all write through it.
package compose

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
)

// oneLine trims a value, and refuses one that could not stay on its line.
func oneLine(text string) (string, error) {
	if len(text) > match.MaxURL {
		return "", fmt.Errorf("%q is %w", prose.Short(text), match.ErrURLTooLong)
	}
	if strings.ContainsAny(text, "\r\n") {
		return "", fmt.Errorf("%q holds a line break: give each value by itself", prose.Short(text))
	}
	return strings.TrimSpace(text), nil
}

// Verbatim checks a value that is to be written just as it is.
func Verbatim(text string) (string, error) {
	text, err := oneLine(text)
	if err == nil && strings.Contains(text, "#") {
		return "", fmt.Errorf("%q holds a #, which would start a comment", prose.Short(text))
	}
	return text, err
}

// Pattern turns a typed path, or a pasted address, into the value of a rule.
func Pattern(text string) (string, error) {
	text, err := oneLine(text)
	if err != nil || text == "" {
		return "", err
	}
	first, _ := utf8.DecodeRuneInString(text)
	segment, _, _ := strings.Cut(text, "/")
	switch _, rest, isAddress := weburl.Split(text); {
	case isAddress:
		rest, _, _ = strings.Cut(rest, "#")
		text = "/" + strings.TrimPrefix(rest, "/")
	case first == '/' || first == '*':
	case (unicode.IsLetter(first) || unicode.IsDigit(first) || first == '_') && !strings.ContainsAny(segment, ".:="):
		text = "/" + text
	default:
		return "", fmt.Errorf("%q is not a path: start it with /, or give the whole address with https://", prose.Short(text))
	}
	// Google's parser reads only so much of a line, and half a pattern means something else.
	const longest = 16_000
	if text = Escape(text); len(text) > longest {
		return "", fmt.Errorf("%q is longer than the %d bytes that crawlers read of a rule", prose.Short(text), longest)
	}
	return text, nil
}

// TypedPattern is Pattern for a field, where the start of an address must not close the whole site.
func TypedPattern(text string) (string, error) {
	if _, err := NoBareHost(text); err != nil {
		return "", err
	}
	pattern, err := Pattern(text)
	if _, _, isAddress := weburl.Split(strings.TrimSpace(text)); isAddress && (Rule{Pattern: pattern}).CoversSite() {
		return "", fmt.Errorf("%q is the whole site: add the path, or type / if that is what you mean", prose.Short(text))
	}
	return pattern, err
}

// NoBareHost refuses text that starts with a host but no scheme. It could as well be a folder with a dot in its name.
func NoBareHost(text string) (string, error) {
	_, _, isAddress := weburl.Split(strings.TrimSpace(text))
	if u, err := weburl.Parse(text); err == nil && u.Host != "" && !isAddress {
		return "", fmt.Errorf("%q is not a path: start it with one /, or give the whole address with https://", prose.Short(text))
	}
	return text, nil
}

// Escape percent-encodes what cannot stand in a value: #, spaces, and anything
// invisible or invalid. Escapes that are already there stay as they are.
func Escape(text string) string {
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if r == '#' || r == ' ' || r == utf8.RuneError || !unicode.IsPrint(r) {
			for _, c := range []byte(text[:size]) {
				fmt.Fprintf(&out, "%%%02X", c)
			}
		} else {
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	return out.String()
}

// Agent checks that a User-agent line with this value would address the crawler meant, and no other.
func Agent(name string) (string, error) {
	name, err := Verbatim(name)
	if err != nil || name == match.Star || crawler.Lookup(name) != nil {
		return name, err
	}
	quoted := fmt.Sprintf("%q", prose.Short(name))
	token := syntax.Token(name)
	switch {
	case name == "":
		return "", errors.New("a crawler's name is empty: use * for all crawlers")
	case crawler.IsPurpose(name):
		return "", fmt.Errorf("%s stands for several crawlers, and no crawler reads it in a file: name one", quoted)
	case crawler.IsHeader(name):
		return "", fmt.Errorf("%s holds a version or is a whole header: give the name alone, such as %q", quoted, cmp.Or(match.Resolve(name, match.Auto).Token, "Googlebot"))
	case strings.ContainsAny(name, ",;"):
		return "", fmt.Errorf("%s is a list: give each crawler by itself", quoted)
	case strings.Contains(name, "*"):
		return "", fmt.Errorf("%s holds a *: names have no wildcards, so give each in full, or * alone", quoted)
	case prose.Printable(name) != name:
		return "", fmt.Errorf("%s holds an invisible character: type the name again", quoted)
	case token != name && crawler.Lookup(token) != nil:
		return "", fmt.Errorf("crawlers would read %s as %s: give the crawler's exact name", quoted, token)
	}
	return name, nil
}

// Agents is Agent for a name that may be a purpose, such as @ai-training.
func Agents(name string) ([]string, error) {
	if crawler.IsPurpose(name) {
		return crawler.Expand([]string{name})
	}
	name, err := Agent(name)
	return []string{name}, err
}

// Sitemap checks the address of a sitemap.
func Sitemap(address string) (string, error) {
	address, err := oneLine(address)
	if err != nil {
		return "", err
	}
	if host, _, ok := weburl.Split(address); !ok || strings.Contains(host, " ") {
		return "", fmt.Errorf("the sitemap %q is not an absolute address: crawlers need the scheme and host, as in https://example.com/sitemap.xml", prose.Short(address))
	}
	if _, credentials := weburl.CutCredentials(address); credentials != "" {
		return "", errors.New("the sitemap's address holds a user and password, which anyone could read in robots.txt: leave them out")
	}
	return Escape(address), nil
}

// Delay checks a crawl delay.
func Delay(text string) (string, error) {
	text = strings.TrimSpace(text)
	if _, ok := syntax.Seconds(text); !ok {
		return "", fmt.Errorf("the crawl delay %q is not a number of seconds, such as 5", prose.Short(text))
	}
	return text, nil
}

// Extension checks a whole extension record, such as "Content-Signal: search=yes".
func Extension(record string) (string, error) {
	record, err := Verbatim(record)
	if err != nil {
		return "", err
	}
	l := syntax.ParseLine(record)
	if l.Kind != syntax.Extension {
		var keys []string
		for _, d := range syntax.Directives {
			if d.Kind == syntax.Extension {
				keys = append(keys, d.Key)
			}
		}
		return "", fmt.Errorf("%q is not an extension record: %s", prose.Short(record), prose.Choices(l.Key, keys))
	}
	return syntax.Record(syntax.LookupDirective(l.Key).Key, l.Value), nil
}
