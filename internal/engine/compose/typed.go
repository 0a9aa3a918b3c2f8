package compose

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
)

// Values returns the values of a kind that a person means by one typed line: a sitemap counts as a Path.
// A plain list is parted. Where the line could mean two things, the error says how to type each.
// Policies and marks are stored, and their values never pass through here.
func Values(kind, typed string) ([]string, error) {
	line, err := oneLine(typed)
	if err != nil {
		return nil, err
	}
	if err := checkLine(line); err != nil {
		return nil, err
	}
	values, err := split(kind, line)
	if err != nil {
		return nil, err
	}
	for _, value := range values {
		if err := cmp.Or(checkFragment(kind, value), checkQuotes(value), checkKind(kind, value)); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// Each checks every path or address that was typed or pasted into one field.
func Each(typed string, check func(string) (string, error)) ([]string, error) {
	return each(Path, typed, check)
}

// Edited is Each for a field that showed a value of the file. If that value only looks like
// a list or a slip, it is the file's own way to spell a URL, and stays one value.
func Edited(shown, typed string, check func(string) (string, error)) ([]string, error) {
	_, err := Values(Path, shown)
	isOdd := err != nil || !hasSpace(shown) && strings.ContainsAny(shown, ",;")
	if !isOdd || len(strings.Fields(typed)) != len(strings.Fields(shown)) {
		return Each(typed, check)
	}
	if err := checkFragment(Path, strings.TrimSpace(typed)); err != nil {
		return nil, err
	}
	value, err := check(typed)
	return []string{value}, err
}

func each(kind, typed string, check func(string) (string, error)) (all []string, err error) {
	for line := range strings.FieldsFuncSeq(typed, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		values, err := Values(kind, line)
		if err != nil {
			return nil, err
		}
		for _, value := range values {
			if value, err = check(value); err != nil {
				return nil, err
			}
			all = append(all, value)
		}
	}
	return all, nil
}

// isSeparator reports whether a character may stand between two values.
func isSeparator(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' }

// gaps returns the start and the end of each run of separators.
func gaps(line string) (runs [][2]int) {
	for at := 0; ; {
		start := strings.IndexFunc(line[at:], isSeparator)
		if start < 0 {
			return runs
		}
		start += at
		at = len(line) - len(strings.TrimLeftFunc(line[start:], isSeparator))
		runs = append(runs, [2]int{start, at})
	}
}

func split(kind, line string) ([]string, error) {
	if kind == FileType || kind == Param {
		name := line
		if kind == Param {
			name = strings.TrimPrefix(line, ";") // which marks a parameter in the path
		}
		if hasSpace(name) || strings.Contains(name, ";") && !strings.Contains(line, "=") {
			return nil, fmt.Errorf("is %s a list? Then add each by itself. If it is one name, type %%20 for a space and %%3B for a semicolon", quote(line))
		}
		return []string{line}, nil
	}
	parts := listed(line)
	switch last := parts[len(parts)-1]; {
	case len(parts) == 1 && !isWhole(line) && strings.ContainsAny(line, ",;") && !strings.ContainsAny(line, "?="):
		return nil, listOrAddress(line, append(strings.FieldsFunc(line, isSeparator), ""))
	case len(parts) == 1 && !isAddress(line) && endsInSeparator(line):
		return nil, fmt.Errorf("is the last character of %s part of the address? Then type a * after it. If not, leave it out", quote(line))
	case len(parts) > 1 && (!isList(parts) || mayCutAddress(line, parts)):
		return nil, listOrAddress(line, parts)
	case len(parts) > 1 || isAddress(last):
		parts[len(parts)-1] = strings.TrimRight(last, ",;")
	}
	for _, part := range parts {
		if first := doubtfulStart(kind, part); first != "" {
			return nil, listOrAddress(part, []string{first})
		}
	}
	return parts, nil
}

// endsPlainly reports whether a value is complete before a comma: it ends as a folder or a page does, or is one word.
func endsPlainly(value string) bool {
	word := strings.TrimLeft(value, "/*")
	isWord := word != "" && strings.TrimFunc(word, func(r rune) bool { return unicode.IsLetter(r) || r == '.' || r == '-' }) == ""
	return isWord || strings.HasSuffix(value, "$") || strings.HasSuffix(value, "/") && !strings.ContainsAny(value, "?=")
}

// mayCutAddress reports whether a comma or semicolon with no space beside it could
// as well belong to one address, as in /img/w_100,/x.
func mayCutAddress(line string, parts []string) bool {
	for i, part := range parts[:len(parts)-1] {
		line = line[len(part):]
		gap := line[:gaps(line)[0][1]]
		line = line[len(gap):]
		if !hasSpace(gap) && !isAddress(parts[i+1]) && !endsPlainly(part) {
			return true
		}
	}
	return false
}

// doubtfulStart returns the start of a value if what follows may be another value or a remark, or else "".
func doubtfulStart(kind, value string) string {
	for _, gap := range gaps(value) {
		before, after := value[:gap[0]], value[gap[1]:]
		if before == "" || after == "" {
			continue
		}
		isSpaced := hasSpace(value[gap[0]:gap[1]])
		isFolder, isFile := strings.HasSuffix(before, "/"), isFileName(strings.TrimSuffix(before, ".gz"))
		switch {
		case isSpaced && (isFolder || isFile),
			isSpaced && kind != Path && !isWhole(value),
			isSpaced && kind == Folder && !isAddress(value) && !strings.HasSuffix(value, "/"),
			isFolder && !isRoot(before) && !isAddress(value) && !strings.ContainsAny(value, "?="),
			isFile && isFileName(strings.TrimSuffix(after, ".gz")) && !strings.ContainsAny(value, "?="):
			return before
		}
	}
	return ""
}

// listed cuts a line before each whole path or address, and at each comma or semicolon that has a space beside it.
// Any other comma, semicolon or space is part of a URL, as in /a,b and /my folder/.
func listed(line string) (parts []string) {
	start := 0
	for _, gap := range gaps(line) {
		before, between, after := line[start:gap[0]], line[gap[0]:gap[1]], line[gap[1]:]
		cuts := isWhole(after) && !isRoot(after)
		switch {
		case before == "" || after == "":
			cuts = false
		case hasSpace(between):
			cuts = cuts || strings.ContainsAny(between, ",;")
		case isAddress(before):
			cuts = isAddress(after)
		default:
			cuts = cuts && !isRoot(before) && (after[0] != '*' || strings.HasPrefix(after, "*."))
		}
		if cuts {
			parts, start = append(parts, before), gap[1]
		}
	}
	return append(parts, line[start:])
}

// isList reports whether parts are plainly values of their own, and not the pieces of
// a name such as /Smith, John. A stray slash must not come to close the whole site.
func isList(parts []string) bool {
	return !slices.ContainsFunc(parts, func(part string) bool {
		return hasSpace(part) || isRoot(part) || isWhole(parts[0]) != isWhole(part)
	})
}

func listOrAddress(line string, parts []string) error {
	first, one := parts[0], Escape(line)
	if !isWhole(line) {
		first, one = "/"+first, "/"+one
	}
	advice := "type " + prose.Short(one)
	switch {
	case one == line && isAddress(line):
		advice = "type %2C for a comma and %3B for a semicolon"
	case one == line:
		advice = "give it whole, with https:// and the host"
	}
	return fmt.Errorf("is %s a list, or one address? For a list, add each by itself, starting with %s. For one address, %s", quote(line), prose.Short(first), advice)
}

// fileTypes end the names of files, and hardly ever those of folders.
var fileTypes = strings.Fields("asp aspx css csv doc docx gif htm html jpeg jpg json jsp mp3 mp4 pdf php png ppt pptx svg txt webp xls xlsx xml zip")

func isFileName(text string) bool {
	return slices.Contains(fileTypes, strings.ToLower(strings.TrimPrefix(path.Ext(text), ".")))
}

// checkKind refuses a value that was most likely meant as another kind, and would match nothing as this one.
func checkKind(kind, value string) error {
	if isAddress(value) {
		_, value, _ = weburl.Split(value)
	}
	name := value[strings.LastIndex(value, "/")+1:]
	extension := strings.TrimPrefix(path.Ext(name), ".")
	isKnown := isFileName(name)
	isType := extension != "" && name == "*."+extension || isKnown && name == "."+extension
	switch {
	case kind == Folder && isType:
		return fmt.Errorf("is %s a file type? Then add %s as a file type. If it is a folder, end it with /", quote(value), prose.Short(extension))
	case kind == Folder && isKnown:
		return fmt.Errorf("is %s one page or file? Then add it as a page. If it is a folder, end it with /", quote(value))
	case kind == Page && strings.Contains(value, "*"):
		return fmt.Errorf("does the * in %s stand for any text? Then add it as a path, a folder or a file type. If the page's address has a *, type %%2A for it", quote(value))
	}
	return nil
}

// endsInSeparator leaves out patterns such as /*; which are about that very character.
func endsInSeparator(text string) bool {
	rest := strings.TrimRight(text, ",;")
	return rest != text && !isRoot(rest) && !strings.HasSuffix(rest, "*")
}

// isWhole reports whether text starts as a pattern or an address does.
func isWhole(text string) bool {
	return strings.HasPrefix(text, "/") || strings.HasPrefix(text, "*") || isAddress(text)
}

func isAddress(text string) bool {
	_, _, ok := weburl.Split(text)
	return ok
}

func isRoot(text string) bool   { return strings.Trim(text, "/*,;") == "" }
func hasSpace(text string) bool { return strings.ContainsFunc(text, unicode.IsSpace) }
func quote(text string) string  { return fmt.Sprintf("%q", prose.Short(text)) }
