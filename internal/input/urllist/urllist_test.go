package urllist

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// paths lists a file's paths, with !N for a bad row.
func paths(text, column string) (string, error) {
	var got []string
	_, err := Options{Column: column}.Read(Open(strings.NewReader(text)), func(row Row) error {
		if row.Err != nil {
			row.Path = fmt.Sprint("!", row.Number)
		}
		got = append(got, row.Path)
		return nil
	})
	return strings.Join(got, " "), err
}

func TestListsAsPeopleSaveThem(t *testing.T) {
	const a, b = "https://example.com/é", "https://example.com/b,c"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("Clicks\tTop pages\r\n1\t" + a + "\r\n2\t" + b + "\r\n")
	for name, text := range map[string]string{
		"plain":                    a + "\n" + b,
		"BOM, CR, blanks, padding": "\ufeff " + a + " \r\r# note\r\"" + b + "\"\r",
		"one headed column":        "My export\n\nURL\n" + a + "\n" + b + "\n",
		"commas":                   "Address,Status,Canonical\n" + a + ",200," + a + "\n,,\n\"" + b + "\",200," + a + "\n",
		"semicolons and a title":   "Report for;example.com\n\nTitle; URL \n\"x;\ny\";" + a + "\nz, 5\" wide;" + b + "\n",
		"Excel's separator line":   "sep=;\nNr;Seite\n1;" + a + "\n2;" + b + "\n",
		"tabs without a header":    a + "\t200\n" + b + "\t404\n",
		"URLs in a later column":   "1;" + a + "\n2;" + b + "\n",
		"empty cells after":        a + ";;\n" + b + ";;\n",
		"a title like a heading":   "Pages\nNr\tSeite\n1\t" + a + "\n2\t" + b + "\n",
		"UTF-16":                   utf16,
	} {
		if got, err := paths(text, ""); got != "/é /b,c" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestBadRowsAndColumns(t *testing.T) {
	const twoColumns = "From,To\n/a,/b\n"
	for _, c := range []struct{ text, column, want string }{
		{"not a url\n/a\n\nnor this\n/" + strings.Repeat("x", 1<<20) + "\n/b", "", "!1 /a !4 !5 /b"},
		{"URL,Note\n/a,x\n,y\n/b,z", "", "/a !3 /b"},
		{"URL,Note,N\n/a,\"open,1\n/b,x,2\n", "", "/a /b"},
		{"URL,N,Title\n/a,5,\"Best\" shoes\n/b,9,Boots\n", "", "/a /b"},
		{"Title,URL\n\"Best, new\" shoes,/a\n\"open,/b\n\"x\",/c\n", "", "/a /b /c"},
		{"URL,N,Title\n/a,5,\"Best\n/b,9,Boots\n/c,1,12\"\n", "", "!2 /b /c"},
		{"Title,URL\n\"Best,/a\n12\",/b\n", "", "!2 /b"},
		{"URL,Note,N\n/a,\"one\n\n\"\"two\"\", three\nhttps://example.com/x\",1\nno url,x,2\n", "", "/a !6"},
		{"URL,Note\n/a,x\n\"/b\",\"cu", "", "/a !3"},
		{"URL,N\n/a,1\n/b;2\nURL,N\n/c,3\n", "", "/a !3 /c"},
		{"/a\n/b\nURL\n/c\n", "", "/a /b /c"},
		{"https://example.com/\nURL\n/c\n", "", "/c"},
		{"/a?x=1,2\n/b?y=3,4", "", "/a?x=1,2 /b?y=3,4"},
		{"/a;s=1\n/b;s=2", "", "/a;s=1 /b;s=2"},
		{"/a,200\n/b,404", "", "error: no header"},
		{"/a,200\n/b,404", "1", "/a /b"},
		{"/a,200\n/b,404", WholeLines, "/a,200 /b,404"},
		{twoColumns, "", "error: From and To all hold URLs"},
		{twoColumns, "to", "/b"},
		{twoColumns, "2", "/b"},
		{twoColumns, "3", `error: no column "3"`},
	} {
		got, err := paths(c.text, c.column)
		if problem, isError := strings.CutPrefix(c.want, "error: "); isError != (err != nil) || isError && !strings.Contains(err.Error(), problem) || !isError && got != c.want {
			t.Errorf("%.40q, column %q: got %q, %v; want %q", c.text, c.column, got, err, c.want)
		}
	}
}

func TestReadAheadKeepsTheOrderAndStops(t *testing.T) {
	list, enough := strings.Repeat("/a\n", 20_000), errors.New("enough")
	for last, want := range map[int]error{20_000: nil, 9_000: enough} {
		seen := 0
		_, err := Options{}.ReadAhead(Open(strings.NewReader(list)), func(row Row) error {
			if seen++; row.Number != seen {
				t.Fatalf("row %d came as number %d", row.Number, seen)
			}
			if seen == last {
				return want
			}
			return nil
		})
		if err != want || seen != last {
			t.Errorf("saw %d rows and %v, want %d and %v", seen, err, last, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Title\nURL;b\r\"/a\";1\nexample.com/é;2\n", "")
	f.Add("/a,1\t2\n//b.c,\"\n", "2")
	f.Fuzz(func(t *testing.T, text, column string) {
		_, _ = Options{Column: column}.Read(Open(strings.NewReader(text)), func(row Row) error {
			if row.Err == nil && !strings.HasPrefix(row.Path, "/") || row.Number < 1 {
				t.Fatalf("got %+v", row)
			}
			return nil
		})
	})
}
