package edit

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// delays returns the lines of a group's own delays, and those of the copies.
func (d *document) delays(i int) (own, copies []int) {
	for n := d.groups[i].Start(); n < d.groups[i].End; n++ {
		switch {
		case !d.is(n, syntax.CrawlDelay):
		case d.writer(n) == nil:
			own = append(own, n)
		default:
			copies = append(copies, n)
		}
	}
	return own, copies
}

// SetDelay sets the crawl delay of the group that holds a line. An empty value removes it.
func (e *Editor) SetDelay(line int, value string) error {
	i, err := e.doc.groupAt(line)
	if err != nil {
		return err
	}
	own, _ := e.doc.delays(i)
	if strings.TrimSpace(value) == "" {
		var edits []syntax.Edit
		for _, n := range own {
			edits = append(edits, e.doc.Remove(n))
		}
		e.change(0, edits...)
		return nil
	}
	value, err = compose.Delay(value)
	switch {
	case err != nil:
		return err
	case len(own) > 0:
		e.setValues(own[0], []string{value})
	default:
		after := e.doc.afterRules(i)
		e.change(after+1, syntax.InsertAfter(after, delayLine(value)))
	}
	return nil
}

// AddSitemaps lists each typed address at the end of the file.
func (e *Editor) AddSitemaps(typed string) error {
	addresses, err := compose.Each(typed, compose.Sitemap)
	if err != nil || len(addresses) == 0 {
		return err
	}
	var lines []string
	for _, address := range addresses {
		lines = append(lines, syntax.Record("Sitemap", address))
	}
	last := e.doc.Len()
	if last > 0 && !e.doc.Line(last).IsBlank() && !e.doc.is(last, syntax.Sitemap) {
		lines = slices.Insert(lines, 0, "")
	}
	e.change(last+1+len(lines)-len(addresses), syntax.InsertAfter(last, lines...))
	return nil
}

// SetSitemaps gives the sitemap on a line the first typed address, and each further one a line below. None removes it.
func (e *Editor) SetSitemaps(line int, typed string) error {
	d := e.doc
	if !d.is(line, syntax.Sitemap) {
		return ErrStale
	}
	addresses, err := compose.Edited(d.value(line), typed, compose.Sitemap)
	switch {
	case err != nil:
		return err
	case len(addresses) > 0:
		e.setValues(line, addresses)
	case line > 1 && line == d.Len() && d.Line(line-1).IsBlank() && d.Line(line).Comment == "":
		e.change(0, syntax.Delete(line-1), syntax.Delete(line))
	default:
		e.change(0, d.Remove(line))
	}
	return nil
}
