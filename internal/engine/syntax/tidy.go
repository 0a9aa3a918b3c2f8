package syntax

import "strings"

// Tidy returns the file in the usual layout: keys in their usual case, one space
// after the colon, no indentation, and one blank line between groups. Lines keep
// their order, comments and line ends, and no parser reads any of them otherwise.
func (f *File) Tidy() *File {
	if f.Format() != Text {
		return f
	}
	// Moving bytes across Google's size limit would change what Google reads,
	// so the part of a large file that it does read stays as it is.
	first := f.FirstLinePastLimit() + 1
	tidy := f.Apply(f.tidyEdits(first)...)
	if first == 1 && len(tidy.text) > GoogleMaxSize {
		return f
	}
	return tidy
}

func (f *File) tidyEdits(first int) []Edit {
	opensGroup := map[int]bool{}
	for _, g := range f.Groups(Standard) {
		opensGroup[f.Heading(g.Start())] = true
	}
	var edits []Edit
	written := first > 1 // some line stands above this one
	gap := 0             // the first of the blank lines directly above
	for n := first; n <= f.Len(); n++ {
		l := f.Line(n)
		if l.IsBlank() {
			if gap == 0 {
				gap = n
			}
			continue
		}
		text := tidyLine(l)
		if !written && bomLength(text) > 0 {
			return nil // at the very start, this line's mark would be skipped and its record read
		}
		switch {
		case gap > 0 && written:
			edits = append(edits, Edit{gap, n - gap, []string{""}})
		case gap > 0:
			edits = append(edits, Edit{gap, n - gap, nil})
		case opensGroup[n] && written:
			edits = append(edits, InsertAfter(n-1, ""))
		}
		if text != l.Text {
			edits = append(edits, Replace(n, text))
		}
		written, gap = true, 0
	}
	if gap > 0 {
		return append(edits, Edit{gap, f.Len() + 1 - gap, nil})
	}
	if last := f.Len(); last >= first && f.endOf(last) == "" {
		// Replacing the last line would keep its lack of a line end.
		if k := len(edits) - 1; k >= 0 && edits[k].Line == last && edits[k].Remove == 1 {
			edits = edits[:k]
		}
		edits = append(edits, InsertAfter(last-1, tidyLine(f.Line(last))), Delete(last))
	}
	return edits
}

func tidyLine(l Line) string {
	text := trim(l.Text)
	if l.Kind != Empty && l.Kind != Unknown {
		text = Record(LookupDirective(l.Key).Key, l.Value)
		if l.Comment != "" && !l.CommentTouchesValue() {
			text += " "
		}
		text += trim(l.Comment)
	}
	if max(len(text), len(l.Text)) > googleMaxLine || strings.Contains(l.Text, "\x00") {
		return l.Text // Google stops partway through this line
	}
	return text
}
