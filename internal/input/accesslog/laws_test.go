package accesslog

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

// numbered returns a sample's record with a URL of its own, and what Read must make of it.
func numbered(text string, n int) (record, request string) {
	path := fmt.Sprint("/p", n)
	record = strings.NewReplacer("/a?", path+"?", "/a b=", path+" b=", "/a\t", path+"\t", `/a"`, path+`"`, "UA", googlebot).Replace(text)
	return record + "\n", "Googlebot " + path + "?b=1"
}

// TestNothingVanishes damages one record. The others must be read as before, and that one must be read or counted.
func TestNothingVanishes(t *testing.T) {
	cases := 6000
	if testing.Short() {
		cases = 500
	}
	testenv.Check(t, cases, func(t *rapid.T) {
		sample := rapid.SampledFrom(samples).Draw(t, "sample")
		var records, want []string
		for n := range 5 {
			record, request := numbered(sample.text, n)
			records, want = append(records, record), append(want, request)
		}
		_, whole, _ := requestsIn(strings.NewReader(sampleLog(sample.header, sample.text, 1)), Options{})
		victim := rapid.IntRange(0, 4).Draw(t, "record")
		text := strings.TrimSuffix(records[victim], "\n")
		at := rapid.IntRange(1, len(strings.TrimSuffix(text, ","))-1).Draw(t, "at")
		damage := rapid.SampledFrom([]string{"cut line", "cut file", "quote", "blank URL", "blank agent"}).Draw(t, "damage")
		switch damage {
		case "cut line":
			records[victim] = text[:at] + "\n"
		case "cut file":
			records, want = append(records[:victim], text[:at]), want[:victim+1]
		case "quote":
			records[victim] = text[:at] + `"` + text[at:] + "\n"
		case "blank URL":
			records[victim] = strings.Replace(records[victim], fmt.Sprint("/p", victim), "", 1)
		case "blank agent":
			records[victim] = strings.Replace(records[victim], googlebot, "", 1)
		}
		log := sample.header + strings.Join(records, "")
		isList := sample.header == "[\n"
		if isList && damage != "cut file" {
			log += "]"
		}
		got, c, _ := requestsIn(strings.NewReader(log), Options{})
		if len(got) == len(want) {
			isBrowser := strings.HasPrefix(got[victim], " ")
			if isBrowser && strings.HasPrefix(damage, "cut") || strings.Contains(got[victim], " /?") && damage != "blank URL" {
				t.Fatalf("the damaged record is read as %q in\n%s", got[victim], log)
			}
			got = slices.Delete(got, victim, victim+1)
		} else if c.Unread == 0 {
			t.Fatalf("a record vanished: %+v from\n%s", c, log)
		}
		if want = slices.Delete(want, victim, victim+1); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q from\n%s", got, want, log)
		}
		if c.Passed != whole.Passed || !isList && c.Read+c.Unread != len(records) {
			t.Fatalf("%+v does not add up for\n%s", c, log)
		}
	})
}

func TestScrambledLogsAreReadToTheEnd(t *testing.T) {
	testenv.Check(t, 1500, func(t *rapid.T) {
		sample := rapid.SampledFrom(samples).Draw(t, "sample")
		log := []byte(sampleLog(sample.header, sample.text, 2))
		for range 4 {
			log[rapid.IntRange(0, len(log)-1).Draw(t, "at")] = rapid.SampledFrom([]byte("\"\\{}[],:| \t\n(=")).Draw(t, "byte")
		}
		log = append(log, "\n"+`{"a":[}`+"\n"...)
		if got, c, _ := requestsIn(strings.NewReader(string(log)), Options{}); c.Read != len(got) || c.Unread == 0 {
			t.Fatalf("%+v from\n%s", c, log)
		}
	})
}

func TestFormatsMaySwitch(t *testing.T) {
	testenv.Check(t, 1500, func(t *rapid.T) {
		pair := []int{rapid.IntRange(0, len(samples)-1).Draw(t, "one"), rapid.IntRange(0, len(samples)-1).Draw(t, "other")}
		var log string
		var want []string
		for n, which := range rapid.SliceOfN(rapid.SampledFrom(pair), 2, 8).Draw(t, "order") {
			record, request := numbered(samples[which].text, n)
			log, want = log+sampleLog(samples[which].header, record, 1), append(want, request)
			log = strings.Replace(log, "},\n\n]", "}]", 1)
		}
		if got, c, err := requestsIn(strings.NewReader(log), Options{}); err != nil || c.Unread > 0 || !slices.Equal(got, want) {
			t.Fatalf("got %q, %+v, %v from\n%s", got, c, err, log)
		}
	})
}

func TestHealthChecksDoNotDecideTheFormat(t *testing.T) {
	for _, sample := range samples {
		for _, agent := range []string{"-", "ok", "kube-probe/1.29"} {
			check := strings.ReplaceAll(sample.text, "UA", agent) + "\n"
			got, c, err := requestsIn(strings.NewReader(sampleLog(sample.header+strings.Repeat(check, 300), sample.text, 1)), Options{})
			if err != nil || c.Read != 301 || c.Unread > 0 || got[300] != "Googlebot /a?b=1" {
				t.Errorf("%s, after %q: %+v, %v", sample.name, agent, c, err)
			}
		}
	}
}

// repeated is a log of any size that takes no memory.
type repeated struct {
	text string
	at   int
}

func (r *repeated) Read(p []byte) (int, error) {
	n := copy(p, r.text[r.at:])
	r.at = (r.at + n) % len(r.text)
	return n, nil
}

func TestLogsStreamInBoundedMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads 100 MB")
	}
	const object = `{"uri":"/a","ua":"GPTBot/1"}`
	for _, c := range []struct {
		start, text, end string
		read, unread     int
	}{
		{"[", object + ",", object + "]", 1, 0},
		{`{"records":[`, object + ",", object + "]}", 1, 0},
		{"", object, object, 1, 0},
		{"", "an endless line, with no end at all ", "", 0, 0},
		{"", "junk that is no request / at all\n", "junk", 0, 1},
	} {
		const times = 600_000
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		middle := io.LimitReader(&repeated{text: strings.Repeat(c.text, 100)}, int64(times*len(c.text)))
		end := readerFunc(func([]byte) (int, error) {
			runtime.GC()
			runtime.ReadMemStats(&after)
			return 0, io.EOF
		})
		got, _ := Read(io.MultiReader(strings.NewReader(c.start), middle, strings.NewReader(c.end), end), Options{}, func(Request) error { return nil })
		if held := int64(after.HeapAlloc) - int64(before.HeapAlloc); held > 4<<20 || got.Read != c.read*(times+1) || got.Unread != max(c.unread*(times+1), 1-c.read) {
			t.Errorf("%s%s: %+v, and %d bytes are held", c.start, c.text, got, held)
		}
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }
