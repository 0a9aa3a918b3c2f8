package compose

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// checkLine refuses a typed line that holds more than values: a key, a note or backslashes.
func checkLine(line string) error {
	words := strings.Fields(line)
	beforeQuery, _, _ := strings.Cut(line, "?")
	switch key := keyOf(line); {
	case key != "":
		return fmt.Errorf("%s is a whole line: type only what follows %s", quote(line), quote(key))
	case slices.ContainsFunc(words, func(word string) bool { return word[0] == '#' }):
		return fmt.Errorf("is the # in %s the start of a note? Then leave the note out here. If it is part of the address, type %%23 for it", quote(line))
	case strings.Contains(beforeQuery, `\`):
		return fmt.Errorf("%s holds a backslash: addresses have / between folders, and patterns need no escapes. If it is part of a name, type %%5C for it", quote(line))
	}
	return nil
}

// keyOf returns the key of a record that starts the line, with or without its colon, or "".
func keyOf(line string) string {
	if l := syntax.ParseLine(line); l.Kind > syntax.Unknown && l.HasColon {
		return l.Key + ":"
	}
	if words := strings.Fields(line); len(words) > 1 {
		if d := syntax.LookupDirective(words[0]); d != nil && (d.Kind.IsRule() || isWhole(words[1])) {
			return words[0]
		}
	}
	return ""
}

// isSharpName reports whether a path's first # ends its last name, as in /c#/.
func isSharpName(path string) bool {
	name, rest, _ := strings.Cut(path, "#")
	return (rest == "" || rest == "/") && strings.TrimRightFunc(name, unicode.IsLetter) != name
}

// checkFragment refuses a value with a fragment. A rule without it would cover more than was asked, and one with it nothing.
func checkFragment(kind, value string) error {
	if !strings.Contains(value, "#") || kind != Page && !isAddress(value) && isSharpName(value) {
		return nil
	}
	return fmt.Errorf("%s holds a #, and crawlers never send what follows it, so robots.txt cannot name that part. Leave it out if you mean what comes before. If the # is part of a name, type %%23 for it", quote(value))
}

func checkQuotes(value string) error {
	const quotes = "\"'`“”„‘’‚«»"
	if strings.TrimLeft(value, quotes) == value {
		return nil
	}
	return fmt.Errorf("%s starts with a quotation mark: leave the marks out. If they are part of the name, type a / first", quote(value))
}
