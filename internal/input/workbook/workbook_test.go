package workbook

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

// zipped takes names and contents in turn.
func zipped(files ...string) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for i := 0; i < len(files); i += 2 {
		file, _ := archive.Create(files[i])
		io.WriteString(file, files[i+1])
	}
	archive.Close()
	return data.String()
}

func gzipped(text string) string {
	var data bytes.Buffer
	w := gzip.NewWriter(&data)
	io.WriteString(w, text)
	w.Close()
	return data.String()
}

func zstded(text string) string {
	w, _ := zstd.NewWriter(nil)
	return string(w.EncodeAll([]byte(text), nil))
}

// xlsx takes the names and rows of sheets in turn.
func xlsx(sheets ...string) string {
	index, links := "", `<Relationship Id="s" Type="x/sharedStrings" Target="/xl/sharedStrings.xml"/>`
	files := []string{"xl/sharedStrings.xml", `<sst><si><t>URL</t></si><si><r><t>/a</t></r><r><t>/b</t></r><rPh><t>ruby</t></rPh></si></sst>`}
	for i := 0; i < len(sheets); i += 2 {
		index += fmt.Sprintf(`<sheet name="%s" sheetId="9" r:id="r%d"/>`, sheets[i], i)
		links += fmt.Sprintf(`<Relationship Id="r%d" Type="x/worksheet" Target="worksheets/%d.xml"/>`, i, i)
		files = append(files, fmt.Sprintf("xl/worksheets/%d.xml", i), "<worksheet><sheetData>"+sheets[i+1]+"</sheetData></worksheet>")
	}
	return zipped(append(files,
		workbookPart, `<workbook xmlns:r="r"><sheets>`+index+"</sheets></workbook>",
		"xl/_rels/workbook.xml.rels", "<Relationships>"+links+"</Relationships>")...)
}

// claiming is an archive whose index states this size for its file.
func claiming(size uint64) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	file, _ := archive.CreateRaw(&zip.FileHeader{Name: "a.csv", UncompressedSize64: size, CompressedSize64: 6})
	io.WriteString(file, "/a\n/b\n")
	archive.Close()
	return data.String()
}

func TestOpen(t *testing.T) {
	const (
		list  = "Seiten,Klicks\nhttps://example.com/a,3\n"
		notes = `<row><c t="inlineStr"><is><t>Notes</t></is></c></row>`
		rows  = `<row r="2"><c r="A2" t="s"><v>0</v></c><c r="C2" t="b"><v>1</v></c></row>` +
			`<row><c t="s"><v>1</v></c><c><v>1.234</v></c></row>` +
			`<row r="5"><c r="A5" t="inlineStr"><is><r><t>/c</t></r><r><t>/d</t></r></is></c><c r="B5"><f>B3*2</f><v/></c></row>`
		sheet = "\nURL\t\tTRUE\n/a/b\t1.2340\t\n\n/c/d\t=B3*2\t\n"
	)
	console := zipped("Suchanfragen.csv", "Anfragen,Klicks,Position\nexample.com,9,1.5\nschuhe,4,2.25\nrote schuhe,1,7.1\n", "Seiten.csv", list,
		"Filter.csv", "Filter,Wert\nSuchtyp,Web\nSeite,https://example.com/\n", "__MACOSX/._Seiten.csv", list)
	indexing := zipped("Chart.csv", "Date,Pages\n2026-01-02,4\n1/3/26,5\n", "Table.csv", list, "Metadata.csv", "Property,Value\nSitemap,All\n")
	twoLists := zipped("x/old.csv", "/old\n", "x/new.csv", list)
	for name, c := range map[string]struct{ file, sheet, text, used, problem string }{
		"plain":              {file: list, text: list},
		"empty":              {},
		"gzip":               {file: gzipped(list), text: list},
		"zstd":               {file: zstded(list), text: list},
		"Search Console":     {file: console, text: list, used: `file "Seiten.csv"`},
		"an indexing report": {file: indexing, text: list, used: `file "Table.csv"`},
		"a file by its stem": {file: twoLists, sheet: "NEW", text: list, used: `file "x/new.csv"`},
		"a workbook":         {file: xlsx("Notes", notes, "Pages", rows), text: sheet, used: `sheet "Pages"`},
		"a zipped workbook":  {file: zipped("a.xlsx", xlsx("A", rows, "B", rows)), sheet: "B", text: sheet, used: `sheet "B" of file "a.xlsx"`},

		"two lists":         {file: twoLists, problem: "x/old.csv and x/new.csv all hold URLs"},
		"two sheets":        {file: xlsx("A", rows, "B", rows), problem: "the sheet is ambiguous"},
		"no list":           {file: xlsx("A", notes, "B", notes), problem: "none is plainly a list"},
		"no such sheet":     {file: xlsx("A", rows), sheet: "B", problem: `no sheet "B"`},
		"no workbook":       {file: list, sheet: "B", problem: "is no workbook"},
		"cut gzip":          {file: gzipped(list)[:30], problem: "gzip data is damaged"},
		"cut zstd":          {file: zstded(list)[:20], problem: "zstd data is damaged"},
		"cut zip":           {file: console[:200], problem: "zip data is damaged"},
		"damage among rows": {file: xlsx("A", rows+"<<"+rows), problem: "workbook data is damaged"},
		"no such text":      {file: xlsx("A", `<row><c t="s"><v>-1</v></c></row>`), problem: "cannot be read"},
		"too large":         {file: claiming(mostUnpacked + 1), problem: "limit of 4096 MiB"},
		"a false size":      {file: claiming(3), problem: "zip data is damaged"},
		"too many layers":   {file: gzipped(gzipped(gzipped(gzipped(list)))), problem: "limit of 3 times"},
	} {
		var text []byte
		content, err := Open(strings.NewReader(c.file), c.sheet)
		if err == nil {
			text, err = io.ReadAll(content.Text)
		}
		if c.problem != "" && !strings.Contains(fmt.Sprint(err), c.problem) || c.problem == "" && (err != nil || string(text) != c.text || content.How != c.used) {
			t.Errorf("%s: got %q from %q, and %v", name, text, content.How, err)
		}
	}
}
