package crawled

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
)

func fixture(t *testing.T) (*Site, []byte) {
	t.Helper()
	data, err := os.ReadFile("testdata/crawl.v1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	s, err := Read(bytes.NewReader(data))
	if err != nil || !Recognise(data) {
		t.Fatal(err)
	}
	return s, data
}

func TestVersion1OpensWhole(t *testing.T) {
	s, data := fixture(t)
	var again bytes.Buffer
	if err := s.Write(&again); err != nil || !bytes.Equal(again.Bytes(), data) {
		t.Errorf("got %v and\n%s", err, &again)
	}
}

func TestNoCutFileOpens(t *testing.T) {
	_, data := fixture(t)
	for end := range len(bytes.TrimSpace(data)) {
		if _, err := Read(bytes.NewReader(data[:end])); err == nil {
			t.Fatalf("the first %d bytes open", end)
		}
	}
	if _, err := Read(strings.NewReader(`{"version":2,"site":7}`)); err == nil || !strings.Contains(err.Error(), "update") {
		t.Errorf("a later version gives %v", err)
	}
}

func TestLosses(t *testing.T) {
	s, _ := fixture(t)
	for closed, want := range map[string]string{
		"page=":   "{[] [/tea/2 /tea/3] []}", // a link marked nofollow is no way to /tea/2
		"/shop/":  "{[/shop/] [/tea/1 /tea/2 /tea/3] []}",
		"style":   "{[] [] [{/ [/style.css]} {/shop/ [/style.css]}]}",
		"/about":  "{[/about] [] []}",
		"/index":  "{[] [] []}",
		"/images": "{[] [] [{/tea/1 [/images/1.png]}]}",
	} {
		losses := s.Losses(func(string) bool { return true }, func(path string) bool { return !strings.Contains(path, closed) })
		if got := strings.ReplaceAll(fmt.Sprint(losses), s.Site, ""); got != want {
			t.Errorf("closing %s loses %s, want %s", closed, got, want)
		}
	}
}

func TestShapes(t *testing.T) {
	var shapes Shapes
	for _, c := range [][2]string{
		{"/2026/05/a-long-name/", "/#/#/*/?"},
		{"/shop/hats?size=1&colour=red&size=2", "/shop/hats?colour&size"},
		{"/item/a17;jsessionid=F0", "/item/*?jsessionid"},
	} {
		if got := shapes.Of(c[0]); got != c[1] {
			t.Errorf("%s has the shape %s, want %s", c[0], got, c[1])
		}
	}
}
