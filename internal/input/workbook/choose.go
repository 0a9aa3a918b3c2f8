//go:build !wasm || data

package workbook

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/input/urllist"
)

func unclear(choices []string, format string, args ...any) error {
	return &urllist.Unclear{Option: "sheet", Problem: fmt.Sprintf(format, args...), Choices: choices}
}

// parts are the sheets of a workbook, or the files of a .zip.
type parts struct {
	kind  string // "sheet" or "file"
	names []string
	open  func(i int) (io.Reader, error)
}

// take opens the part that was asked for, or else the only one that holds URLs.
func (o *opener) take(p parts) (io.Reader, error) {
	i, err := o.choose(p)
	if err != nil {
		return nil, err
	}
	used := fmt.Sprintf("%s %q", p.kind, p.names[i])
	if o.used != "" {
		used += " of " + o.used
	}
	o.used, o.part = used, p.names[i]
	return p.open(i)
}

func (o *opener) choose(p parts) (int, error) {
	switch found := p.named(o.wanted); {
	case len(p.names) == 0:
		return 0, fmt.Errorf("it holds no %s", p.kind)
	case len(found) == 1:
		o.wanted = ""
		return found[0], nil
	case len(found) > 1:
		return 0, unclear(p.namesOf(found), "several %ss are called %q", p.kind, o.wanted)
	case len(p.names) == 1 && (o.wanted == "" || strings.EqualFold(path.Ext(p.names[0]), ".xlsx")):
		return 0, nil
	case o.wanted != "":
		return 0, unclear(p.names, "it has no %s %q", p.kind, o.wanted)
	}
	var lists []int
	for i, name := range p.names {
		isList, err := p.holdsURLs(i)
		if err != nil {
			return 0, unclear(slices.Delete(p.names, i, i+1), "%s %q: %v", p.kind, name, err)
		}
		if isList {
			lists = append(lists, i)
		}
	}
	switch len(lists) {
	case 0:
		return 0, unclear(p.names, "it has several %ss (%s), and none is plainly a list of URLs", p.kind, prose.List(p.names, 4))
	case 1:
		return lists[0], nil
	}
	names := p.namesOf(lists)
	return 0, unclear(names, "the %s is ambiguous, as %s all hold URLs", p.kind, prose.List(names, 4))
}

// named finds parts by their exact name or, failing that, in any case and without folder or ending.
func (p parts) named(wanted string) (found []int) {
	if wanted == "" {
		return nil
	}
	if i := slices.Index(p.names, wanted); i >= 0 {
		return []int{i}
	}
	for i, name := range p.names {
		base := path.Base(name)
		stem := strings.TrimSuffix(base, path.Ext(base))
		if slices.ContainsFunc([]string{name, base, stem}, func(s string) bool { return strings.EqualFold(strings.TrimSpace(s), wanted) }) {
			found = append(found, i)
		}
	}
	return found
}

func (p parts) namesOf(indexes []int) (names []string) {
	for _, i := range indexes {
		names = append(names, p.names[i])
	}
	return names
}

// holdsURLs judges a part by its first lines, since names and headings come in any language.
// A stray address, such as a search for one or the filter of an export, makes no list.
func (p parts) holdsURLs(i int) (bool, error) {
	part, err := p.open(i)
	if err != nil {
		return false, err
	}
	text, err := new(opener).open(part, 1)
	if err != nil {
		return false, err
	}
	head, err := io.ReadAll(io.LimitReader(text, 32<<10))
	if err != nil {
		return false, err
	}
	return urllist.Resembles(head), nil
}
