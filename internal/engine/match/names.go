package match

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Names returns the crawlers that a User-agent value addresses in a dialect:
// none, its token, or in Auto a name that is no valid token and then what a
// token-reading crawler cuts it to ("MJ12bot", "MJ"). A console's name, such as
// "Googlebot Image", is not one that its crawler looks for, so only its token counts.
func Names(value string, d Dialect) []string {
	var names []string
	token, whole := syntax.Token(value), nameIn(value, true)
	isOwnName := whole != token && whole != "" && !crawler.MayBeHeader(whole) && crawler.FromAlias(whole) == nil
	if d == Auto && token != Star && isOwnName {
		names = append(names, whole)
	}
	if token != "" {
		names = append(names, token)
	}
	return names
}

// Addressees returns those of Names that the author may have meant, the likeliest first. Beside a longer name,
// the token counts if it is a known crawler. It alone counts of a list or a wildcard, such as "AcmeBot*".
func Addressees(value string) []string {
	names := Names(value, Auto)
	switch {
	case len(names) < 2:
	case strings.ContainsAny(names[0], ",;*") || prose.Printable(names[0]) != names[0]:
		return names[1:]
	case crawler.Lookup(names[1]) == nil:
		return names[:1]
	case crawler.Lookup(names[0]) == nil:
		slices.Reverse(names)
	}
	return names
}

// Addressee returns the one crawler that a User-agent value is for, spelt as in the catalogue if it is there, or "".
func Addressee(value string) string {
	names := Addressees(value)
	if len(names) == 0 {
		return ""
	}
	if c := crawler.Lookup(names[0]); c != nil {
		return c.Token
	}
	return names[0]
}

// Sender returns the crawler that a request's User-Agent header claims to be, or "" for a browser.
// It knows the catalogue, the crawlers that the file names, and whatever calls itself a bot.
func (dir *Directory) Sender(header string) string {
	switch c := dir.Choose(resolveHeader(header)); {
	case c.Agent.IsKnown():
		return c.Agent.Token
	case c.Group == c.Agent.Token && c.Group != Star:
		_, value := dir.File.Read(c.groups[0].Named, c.Agent.Dialect.Parser())
		return nameIn(value, c.Agent.whole)
	}
	return crawler.BotName(header)
}
