package prove

import (
	"iter"
	"strings"
)

// examples yields real paths that a witness may stand for, the most readable first.
func examples(witness string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !yield(readable(witness)) || !yield(fill(witness, "")) {
			return
		}
		for _, c := range "xyzqw0123456789abcdefghijklmnoprstuvABCDEFGHIJKLMNOPQRSTUVWXYZ-_~.!+,;=@:&'()/?" {
			if !yield(fill(witness, string(c))) {
				return
			}
		}
	}
}

func fill(witness, text string) string {
	return strings.ReplaceAll(witness, filler, text)
}

// readable puts a word where a name or a value belongs, and nothing elsewhere.
func readable(witness string) string {
	parts := strings.Split(witness, filler)
	if len(parts) == 2 && parts[0] == "/" && parts[1] == "" {
		return "/"
	}
	var path strings.Builder
	path.WriteString(parts[0])
	for _, part := range parts[1:] {
		sofar := path.String()
		if strings.HasSuffix(sofar, "/") || strings.HasSuffix(sofar, "=") {
			path.WriteString("x")
		}
		if strings.HasPrefix(part, "&") && !strings.Contains(sofar, "?") {
			path.WriteString("?a=1")
		}
		path.WriteString(part)
	}
	return path.String()
}

// asURL gives a host to a path that would be mistaken for one.
func asURL(path string) string {
	if strings.HasPrefix(path, "//") {
		return "https://example.com" + path
	}
	return path
}
