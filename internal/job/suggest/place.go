package suggest

import (
	"iter"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
)

// placesOf yields the name of each folder and parameter whose rules would match a path, as in
// "/shop/", "sort" and ";jsessionid". It looks at the whole text, as a rule does, and may repeat a name.
func placesOf(path string) iter.Seq[string] {
	const deepest, longest = 8, 256
	return func(yield func(string) bool) {
		depth := 0
		for at := 1; at < len(path); at++ {
			name := ""
			switch path[at] {
			case '/':
				if depth++; depth <= deepest {
					name = path[:at+1]
				}
			case '?', '&':
				if name = nameBefore(path[at:], '='); name != "" && name[1] != ';' {
					name = name[1 : len(name)-1]
				} else {
					name = ""
				}
			case ';':
				name = strings.TrimSuffix(nameBefore(path[at:], '='), "=")
			}
			if strings.IndexByte("?;*$", path[at]) >= 0 {
				depth = deepest
			}
			if name != "" && len(name) <= longest && !yield(name) {
				return
			}
		}
	}
}

func isFolder(name string) bool { return strings.HasPrefix(name, "/") }

// closing returns the proposal that closes a place, unless its name cannot be written as it is.
func closing(name string) (Proposal, bool) {
	kind := compose.Param
	if isFolder(name) {
		kind = compose.Folder
	}
	var rules []compose.Rule
	for _, s := range shapesOf(name) {
		rules = append(rules, compose.Rule{Pattern: s.pattern()})
	}
	return intention(kind, name, rules)
}

// shapesOf returns the patterns that close a place.
func shapesOf(name string) []shape {
	switch name[0] {
	case '/':
		return []shape{{head: name}}
	case ';':
		return []shape{{"/", name + "="}}
	}
	return []shape{{"/", "?" + name + "="}, {"/", "&" + name + "="}}
}
