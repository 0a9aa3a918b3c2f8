package policy

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// source is a policy as it was written, cut at its top-level keys, so that one can
// change while the others keep their comments and layout.
type source struct {
	head     string // what stands above the first key
	sections []section
}

// section is a top-level key with its value, and the comments just above it.
type section struct {
	field
	start int      // the number of its first line
	lines []string // each with its line feed
}

// cut goes by lines alone. Where keys share a line or an anchor, what is put together
// from the sections may be another policy or none, so it must be read back.
func cut(text string, root *node) source {
	lines := slices.Collect(strings.Lines(strings.TrimSuffix(text, "\n") + "\n"))
	end := len(lines)
	var s source
	for i, f := range slices.Backward(root.fields) {
		start := min(f.line-1, end)
		for i > 0 && start > 0 && strings.HasPrefix(lines[start-1], "#") {
			start--
		}
		s.sections = append(s.sections, section{f, start + 1, lines[start:end]})
		end = start
	}
	slices.Reverse(s.sections)
	s.head = strings.Join(lines[:end], "")
	return s
}

// flattened writes each key on one line, with its aliases expanded and no comments.
func flattened(root *node) source {
	var s source
	for _, f := range root.fields {
		value := &node{} // it has no lines to keep
		s.sections = append(s.sections, section{field{key: f.key, value: value}, 1, []string{f.key + ": " + f.value.flow() + "\n"}})
	}
	return s
}

// flow returns the value as one line of YAML.
func (n *node) flow() string {
	var parts []string
	switch n.shape {
	case scalar:
		if n.text == "true" || n.text == "false" || n.text == "1" || n.text == "2" {
			return n.text
		}
		return strconv.Quote(n.text)
	case list:
		for _, item := range n.items {
			parts = append(parts, item.flow())
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case mapping:
		for _, f := range n.fields {
			parts = append(parts, quote(f.key)+": "+f.value.flow())
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "null"
}

func (s source) section(key string) section {
	for _, each := range s.sections {
		if each.key == key {
			return each
		}
	}
	return section{}
}

func (s section) String() string { return strings.Join(s.lines, "") }

// withExpectations returns the policy with just these expectations.
func (s source) withExpectations(expect []Expectation) string {
	text := s.head
	if len(expect) == 0 && len(s.sections) == 1 {
		text += fmt.Sprintf("version: %d\n", firstVersion) // or nothing would be left
	}
	for _, each := range s.sections {
		if each.key == "expect" {
			text += each.listing(expect)
		} else {
			text += each.String()
		}
	}
	if s.section("expect").key == "" {
		text += section{}.listing(expect)
	}
	return text
}

// listing rewrites an expect section to hold just these expectations. Lines of
// comment stay, and so does each item of a block list that is still wanted.
func (s section) listing(expect []Expectation) string {
	if len(expect) == 0 {
		return comments(s.lines)
	}
	wanted := yamlItems(expect)
	var out strings.Builder
	indent := "  "
	write := func(items []string) {
		for _, item := range items {
			out.WriteString(indent + "- " + item + "\n")
		}
	}
	starts := s.itemStarts()
	if starts == nil {
		out.WriteString(comments(s.lines) + "expect:\n")
	} else {
		out.WriteString(strings.Join(s.lines[:starts[0]], ""))
		indent, _, _ = strings.Cut(s.lines[starts[0]], "-")
	}
	for i := 0; i < len(starts)-1; i++ {
		var item []Expectation
		decodeExpectation(s.value.items[i], &item) // Parse has found no error in it
		var kept []string
		for _, e := range yamlItems(item) {
			if at := slices.Index(wanted, e); at >= 0 {
				kept = append(kept, e)
				wanted = slices.Delete(wanted, at, at+1)
			}
		}
		lines := s.lines[starts[i]:starts[i+1]]
		if len(kept) == len(item) {
			out.WriteString(strings.Join(lines, ""))
		} else {
			write(kept)
			out.WriteString(comments(lines))
		}
	}
	write(wanted)
	return out.String()
}

// itemStarts returns the index of each item's first line, and then that of the list's
// end. It is nil unless the section is a block list.
func (s section) itemStarts() (starts []int) {
	if s.value == nil || len(s.value.items) == 0 {
		return nil
	}
	previous := 0
	for _, item := range s.value.items {
		at := item.line - s.start
		if at <= previous || at >= len(s.lines) || !strings.HasPrefix(strings.TrimSpace(s.lines[at]), "- ") {
			return nil
		}
		starts, previous = append(starts, at), at
	}
	return append(starts, len(s.lines))
}

// comments returns the lines that hold nothing but a comment.
func comments(lines []string) string {
	var out strings.Builder
	for _, line := range lines {
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			out.WriteString(line)
		}
	}
	return out.String()
}
