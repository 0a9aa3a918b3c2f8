package accesslog

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"
)

type field int

const (
	urlField field = iota
	agentField
	hostField
	statusField
	bytesField
	timeField
	ipField
	queryField
	dateField // the first that the user cannot place
	idField
	messageField
	levelField
	streamField
	fieldCount
)

var fieldNames = [fieldCount]string{"url", "agent", "host", "status", "bytes", "time", "ip", "query", "date", "id", "message", "level", "stream"}

// FieldNames lists the fields that Options.Fields can place.
func FieldNames() []string { return slices.Clone(fieldNames[:dateField]) }

//go:embed formats.txt
var formatsTXT string

// known has the lists of formats.txt by their first word.
var known = sync.OnceValue(func() map[string][]string {
	lists := map[string][]string{}
	for line := range strings.Lines(formatsTXT) {
		list, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		for choice := range strings.SplitSeq(rest, "|") {
			if list == "aside" || list == "path" || slices.Contains(fieldNames[:], list) {
				choice = plainName(choice)
			}
			lists[list] = append(lists[list], choice)
		}
	}
	return lists
})

// key is what a name says of the values under it.
type key struct {
	name  string
	field field
	rank  int      // 1 for the field's best name, and 0 for a name that is no field's
	rules []string // the ends of its rules in the list "pass", such as "=true"

	isAside, isPath, isRelative, isEscaped, isRepeated bool
}

// keyNamed looks up a column's name or a JSON path. A field that the user placed has no other name.
func keyNamed(name string, given map[string]string) key {
	lists, plain := known(), plainName(name)
	ends := []string{plain}
	for _, end, ok := strings.Cut(name, "."); ok; _, end, ok = strings.Cut(end, ".") {
		ends = append(ends, plainName(end))
	}
	fits := func(choice string) bool {
		end, anyStart := strings.CutPrefix(choice, "*")
		return anyStart && strings.HasSuffix(plain, end) || slices.Contains(ends, choice)
	}
	in := func(list string) bool { return slices.Contains(lists[list], name) }
	k := key{name: name, isRelative: in("relative"), isEscaped: in("escaped"), isRepeated: in("repeated")}
	k.isPath = !in("whole") && slices.ContainsFunc(lists["path"], fits)
	k.isAside = in("ignored") || slices.ContainsFunc(lists["aside"], func(word string) bool { return strings.Contains(plain, word) })
	for _, rule := range lists["pass"] {
		if at := strings.IndexAny(rule, "!="); rule[:at] == name {
			k.rules = append(k.rules, rule[at:])
		}
	}
	for f, fieldName := range fieldNames {
		if own := given[fieldName]; own != "" && plainName(own) == plain {
			k.field, k.rank = field(f), 1
			break
		}
		isPlaced := given[fieldName] != "" || field(f) == dateField && given["time"] != ""
		if k.rank > 0 || k.isAside || isPlaced {
			continue
		}
		if i := slices.IndexFunc(lists[fieldName], fits); i >= 0 {
			k.field, k.rank = field(f), 1+8*i+min(len(ends), 7) // of equal names, the outer counts
		}
	}
	return k
}

// passes reports whether a value marks its record as no visitor's request.
func (k *key) passes(value string) bool {
	for _, rule := range k.rules {
		operator, wanted, _ := strings.Cut(rule, "=")
		start, isPrefix := strings.CutSuffix(wanted, "*")
		matches := strings.EqualFold(value, wanted) || isPrefix && strings.HasPrefix(value, start)
		if !isBlank(value) && matches == (operator == "") {
			return true
		}
	}
	return false
}

// plainName makes "User Agent" and user_agent the same.
func plainName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '*' {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}
