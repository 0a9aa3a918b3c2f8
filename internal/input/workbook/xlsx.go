//go:build !wasm || data

package workbook

import (
	"archive/zip"
	"encoding/xml"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
)

// book is an .xlsx workbook (ECMA-376, part 1). The libraries for it either slow every
// command's start, or pass over damage and cut a text at its first change of font.
type book struct {
	archive *zip.Reader
	shared  []string // the texts that cells name by number
}

const workbookPart = "xl/workbook.xml"

func (o *opener) openWorkbook(archive *zip.Reader) (io.Reader, error) {
	var index struct {
		Sheets []struct {
			Name string `xml:"name,attr"`
			ID   string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	b := &book{archive: archive}
	if err := b.decode(workbookPart, &index); err != nil {
		return nil, err
	}
	if err := b.decode("xl/_rels/workbook.xml.rels", &links); err != nil {
		return nil, err
	}
	targets := map[string]string{}
	for _, link := range links.All {
		target, isAbsolute := strings.CutPrefix(link.Target, "/")
		if !isAbsolute {
			target = path.Join("xl", target)
		}
		targets[link.ID] = target
		if path.Base(link.Type) != "sharedStrings" {
			continue
		}
		if err := b.readShared(target); err != nil {
			return nil, err
		}
	}
	p := parts{kind: "sheet", open: func(i int) (io.Reader, error) { return b.openSheet(targets[index.Sheets[i].ID]) }}
	for _, sheet := range index.Sheets {
		p.names = append(p.names, sheet.Name)
	}
	return o.take(p)
}

// open opens a part that unpacks to at most so many bytes.
func (b *book) open(name string, most uint64) (io.Reader, error) {
	i := slices.IndexFunc(b.archive.File, func(file *zip.File) bool { return strings.EqualFold(file.Name, name) })
	if i < 0 {
		return nil, damaged("workbook", fmt.Errorf("it lacks the part %q", name))
	}
	if err := checkSize(b.archive.File[i], most); err != nil {
		return nil, err
	}
	return openFile(b.archive.File[i])
}

// decode reads a whole part into memory.
func (b *book) decode(name string, into any) error {
	part, err := b.open(name, mostHeld)
	if err != nil {
		return err
	}
	if err := xml.NewDecoder(part).Decode(into); err != nil {
		return damaged("workbook", err)
	}
	_, err = io.Copy(io.Discard, part) // the checksum is tested at the end
	return err
}

func (b *book) readShared(name string) error {
	var table struct {
		Texts []richText `xml:"si"`
	}
	if err := b.decode(name, &table); err != nil {
		return err
	}
	for _, text := range table.Texts {
		b.shared = append(b.shared, text.String())
	}
	return nil
}

// richText is a text in one piece, or in runs of different fonts.
type richText struct {
	Whole string   `xml:"t"`
	Runs  []string `xml:"r>t"`
}

// Excel writes a carriage return as _x000D_, and guards a true "_x" with _x005F_.
var oneLine = strings.NewReplacer("\r", " ", "\n", " ", "_x000D_", " ", "_x005F_", "_")

func (t richText) String() string { return oneLine.Replace(t.Whole + strings.Join(t.Runs, "")) }
