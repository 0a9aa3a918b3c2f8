package syntax

import (
	"slices"
	"strings"
	"testing"
)

func TestLineReadings(t *testing.T) {
	for _, c := range []struct {
		line         string
		kind, google Kind
		value        string
	}{
		{"Disallow: /a", Disallow, Disallow, "/a"},
		{"\t dIsAlLoW\t:/a # why", Disallow, Disallow, "/a"},
		{"Disallow:", Disallow, Disallow, ""},
		{"Disalow: /a", Unknown, Disallow, "/a"},
		{"Disallowed: /a", Unknown, Disallow, "/a"},
		{"Alow: /a", Unknown, Unknown, "/a"},
		{"user agent: x", Unknown, Agent, "x"},
		{"user_agent: x", Unknown, Unknown, "x"},
		{"Disallow /a", Unknown, Disallow, "/a"},
		{"Disallow /a /b", Unknown, Unknown, "/a /b"},
		{"Disallow /a:b", Unknown, Disallow, "b"},
		{"Diſallow: /a", Unknown, Unknown, "/a"},
		{"Content-Signal: search=yes", Extension, Extension, "search=yes"},
		{"  # Disallow: /", Empty, Empty, ""},
	} {
		f := Parse(c.line)
		kind, value := f.Read(1, Standard)
		google, _ := f.Read(1, Google)
		if kind != c.kind || google != c.google || value != c.value {
			t.Errorf("%q: got %v, %v, %q; want %v, %v, %q", c.line, kind, google, value, c.kind, c.google, c.value)
		}
	}
}

func TestGoogleStopsShort(t *testing.T) {
	long := "/" + strings.Repeat("a", 20000)
	padding := "#" + strings.Repeat("-", GoogleMaxSize-len("#\nDisallow: /ab")) + "\n"
	for name, c := range map[string]struct {
		text string
		line int
		want string
	}{
		"at a NUL":          {"Disallow: /a\x00b", 1, "/a"},
		"in a long line":    {"Disallow: " + long, 1, long[:16663-len("Disallow: ")]},
		"at the size limit": {padding + "Disallow: /abcd\nDisallow: /e", 2, "/ab"},
		"past the limit":    {padding + "Disallow: /abcd\nDisallow: /e", 3, ""},
	} {
		if _, got := Parse(c.text).Read(c.line, Google); got != c.want {
			t.Errorf("%s: Google reads %.20q (%d bytes), want %.20q (%d)", name, got, len(got), c.want, len(c.want))
		}
	}
}

func TestEditsSpareOtherLines(t *testing.T) {
	const mixed = "\ufeffa\r\nb\rc\nd"
	for _, c := range []struct {
		text  string
		edits []Edit
		want  string
	}{
		{mixed, nil, mixed},
		{mixed, []Edit{Replace(1, "A")}, "\ufeffA\r\nb\rc\nd"},
		{mixed, []Edit{Replace(2, "x", "y")}, "\ufeffa\r\nx\r\ny\rc\nd"},
		{mixed, []Edit{Delete(3), InsertAfter(0, "top")}, "\ufefftop\r\na\r\nb\rd"},
		{mixed, []Edit{InsertAfter(4, "e")}, mixed + "\r\ne\r\n"},
		{mixed, []Edit{Replace(4, "D"), InsertAfter(4, "e")}, "\ufeffa\r\nb\rc\nD\r\ne\r\n"},
		{mixed, []Edit{Replace(2, "x"), Replace(2, "y"), Delete(9), {1, -1, nil}}, "\ufeffa\r\nx\rc\nd"},
		{"", []Edit{InsertAfter(0, "a", "")}, "a\n\n"},
	} {
		if got := Parse(c.text).Apply(c.edits...).String(); got != c.want {
			t.Errorf("%q with %v = %q, want %q", c.text, c.edits, got, c.want)
		}
	}
}

func TestWithValueKeepsKeyAndComment(t *testing.T) {
	for _, c := range [][3]string{
		{"  disallow:/a  # why", "/b", "  disallow:/b  # why"},
		{"Disallow:", "/b", "Disallow: /b"},
		{"Disallow: # why", "/b", "Disallow: /b # why"},
		{"Disallow: /a", "", "Disallow:"},
	} {
		if got := ParseLine(c[0]).WithValue(c[1]); got != c[2] {
			t.Errorf("%q with %q = %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestOnlyARuleEndsARunOfAgents(t *testing.T) {
	groups := Parse("Disallow: /x\nUser-agent: a\nCrawl-delay: 1\n\nUser-agent: b\nDisallow:\nUser-agent: c").Groups(Standard)
	if len(groups) != 2 || !slices.Equal(groups[0].Agents, []int{2, 5}) || !slices.Equal(groups[0].Rules, []int{6}) || groups[0].End != 7 {
		t.Errorf("groups = %v", groups)
	}
}

func TestFormat(t *testing.T) {
	for text, want := range map[string]Format{
		"User-agent: *\nDisallow: /<html>":        Text,
		"# <html> is not welcome\nAllow: /":       Text,
		"\ufeff\n<!DOCTYPE html>\n<p>":            HTML,
		"\xff\xfeU\x00s\x00":                      UTF16,
		"U\x00s\x00e\x00r\x00":                    UTF16,
		`{\rtf1\ansi User-agent: *}`:              RTF,
		"Allow: /\n" + strings.Repeat("\x00", 99): Text,
		"\x1f\x8b\x08":                            Binary,
		"\n<iframe src=\"/tags\">":                HTML,
		strings.Repeat("Menu\n", 999) + "<div>":   HTML,
	} {
		if got := Parse(text).Format(); got != want {
			t.Errorf("Format(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestTidy(t *testing.T) {
	const messy = "\r\n user-agent :*\r\n\r\n\r\ndisallow:/a#why \r\nDisalow:/b\r\n# next\r\nUSER-AGENT: b\r\nallow:  /c\t#so"
	const want = "User-agent: *\r\n\r\nDisallow: /a#why\r\nDisalow:/b\r\n\r\n# next\r\nUser-agent: b\r\nAllow: /c #so\r\n"
	if got := Parse(messy).Tidy().String(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// readings lists what each parser makes of the file, blank lines aside.
func readings(f *File) (records []string) {
	for _, parser := range []Parser{Standard, Google} {
		for n := 1; n <= f.Len(); n++ {
			if kind, value := f.Read(n, parser); kind > Unknown {
				records = append(records, Record(kind.Key(), value))
			}
		}
	}
	return records
}

func FuzzParse(f *testing.F) {
	f.Add("\ufeffUser-agent: *\r\nDisallow: /a # b\rAllow /c\n\nx\x00y")
	f.Add("\n\ufeffUser-agent: *\nDisallow: /")
	f.Add("\xef\xbbdisallow :\t/\r\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		file := Parse(text)
		printed := text[:bomLength(text)]
		for l := range file.Lines() {
			printed += l.Text + file.endOf(l.Number)
			if kind, value := file.Read(l.Number, Standard); kind != l.Kind || value != l.Value {
				t.Fatalf("line %d reads as %v %q and as %v %q", l.Number, kind, value, l.Kind, l.Value)
			}
		}
		if printed != text {
			t.Fatalf("printed back as %q", printed)
		}
		tidy := file.Tidy()
		if !slices.Equal(readings(file), readings(tidy)) {
			t.Fatalf("tidying changed the records: %q", tidy)
		}
		if again := tidy.Tidy(); again.String() != tidy.String() {
			t.Fatalf("tidied to %q, then to %q", tidy, again)
		}
	})
}
