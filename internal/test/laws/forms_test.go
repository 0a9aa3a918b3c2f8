package laws

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
)

// records is how many each input holds.
const records = 12

// A form writes an input. Without a source of chance it is whole. With one it is damaged, and
// intact counts the records that the damage did not touch. A served input is its address.
type form func(t trial, chance *rand.Rand) (input []byte, intact int)

const googlebot = "Mozilla/5.0 (compatible; Googlebot/2.1)"

// Each line has its record's number in the place of %d.
var (
	listLines = []string{"/r%d/a,5,Boots", "https://example.com/r%d/a", `"/r%d/a";"5";"Boots, red"`}
	logLines  = []string{
		`192.0.2.1 - - [25/Dec/2026:10:00:00 +0000] "GET /r%d/a HTTP/1.1" 200 5 "-" "` + googlebot + `"`,
		`{"status":200,"request_uri":"/r%d/a","http_user_agent":"` + googlebot + `"}`,
		`HIT|200|1796202000000|512|1001|192.0.2.0|-|https://example.com/r%d/a|DE|` + googlebot + `|0123|US`,
	}

	lists = []form{
		text("URL,Clicks,Title\n", listLines, 0, ""), text("", listLines, 1, ""), text("Page;Clicks;Title\n", listLines, 2, ""),
		packed(text("URL,Clicks,Title\n", listLines, 0, "")),
		text("<urlset>\n", []string{"<url><loc>https://example.com/r%d/a</loc></url>", "https://example.com/r%d/a"}, 0, "</urlset>\n"),
	}
	logs   = []form{text("", logLines, 0, ""), text("", logLines, 1, ""), text("", logLines, 2, ""), packed(text("", logLines, 0, ""))}
	crawl  = crawlOf("", `{"url":"https://example.com/r%d/a","status":200,"content":true,"links":[],"needs":[]}`)
	crawls = []form{crawl, packed(crawl)}
	// Each record is a page that stays open, and that closesAll harms.
	needy = crawlOf("", `{"url":"https://example.com/p%d","status":200,"content":true,"links":[],"needs":["https://example.com/r.css"]}`)
	paged = crawlOf(`{"url":"https://example.com/","status":200,"links":["https://example.com/rest"]}`+"\n"+
		`{"url":"https://example.com/rest","status":200,"links":[`+strings.Join(numbered(`"https://example.com/p%d"`), ",")+"]}\n",
		`{"url":"https://example.com/p%d","status":200,"content":true,"links":[],"needs":[]}`)
	listsAndCrawls = slices.Concat(lists, crawls)

	misspelt = text("User-agent: *\n", []string{"Dissallow: /r%d/", "Disalow:/r%d/"}, 0, "")
	policy   = text("version: 1\ngroups:\n  - agents: [\"*\"]\n    disallow:\n", []string{"      - /r%d/", `      - "/r%d/"`}, 0, "")
)

func numbered(format string) (lines []string) {
	for i := range records {
		lines = append(lines, fmt.Sprintf(format, i))
	}
	return lines
}

// text is lines in one of some formats, which damage may cut, quote, blank or switch to another.
func text(head string, formats []string, format int, tail string) form {
	return func(_ trial, chance *rand.Rand) ([]byte, int) {
		lines := numbered(formats[format])
		if chance == nil {
			return []byte(head + strings.Join(lines, "\n") + "\n" + tail), records
		}
		damaged, intact := damage(chance, lines, numbered(formats[(format+1)%len(formats)]))
		return []byte(head + damaged + tail), intact
	}
}

// crawlOf is a crawl file with some first rows, and then one for each record.
func crawlOf(first, row string) form {
	header := fmt.Sprintf(`{"version":1,"site":"https://example.com","ended":"finished","pages":%d}`, strings.Count(first, "\n")+records)
	return text(header+"\n"+first, []string{row, "https://example.com/r%d/a"}, 0, "")
}

func damage(chance *rand.Rand, lines, switched []string) (string, int) {
	i := 1 + chance.IntN(records-1)
	line, at := lines[i], chance.IntN(len(lines[i]))
	intact := records - 1
	switch chance.IntN(5) {
	case 0: // Nothing tells a text that is cut from a shorter one, so only what is left of it counts.
		return strings.Join(lines[:i], "\n") + "\n" + line[:at], i
	case 1:
		lines[i] = line[:at] + `"` + line[at:]
	case 2:
		at = strings.LastIndexAny(line[:at+1], ",;| ") + 1
		lines[i] = line[:at] + `"` + line[at:]
	case 3:
		lines, intact = slices.Concat(lines[:i], switched[i:]), records
	default:
		fields := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(`,;|"<> `, r) })
		lines[i] = strings.Replace(line, fields[chance.IntN(len(fields))], "", 1)
	}
	return strings.Join(lines, "\n") + "\n", intact
}

// packed is gzipped, and so shows a cut.
func packed(plain form) form {
	return func(t trial, chance *rand.Rand) ([]byte, int) {
		whole, _ := plain(t, nil)
		var out bytes.Buffer
		w := gzip.NewWriter(&out)
		w.Write(whole)
		w.Close()
		if chance != nil {
			out.Truncate(3 + chance.IntN(out.Len()-3))
		}
		return out.Bytes(), records
	}
}

// stale is a file whose preset lacks a crawler, and may have lost one of its marks.
func stale(t trial, chance *rand.Rand) ([]byte, int) {
	out, _ := t.run("generate", "--preset", "block-ai-training")
	out = strings.Replace(out[:strings.Index(out, stderrMark)], "User-agent: GPTBot\n", "", 1)
	if chance != nil {
		lines := strings.SplitAfter(out, "\n")
		marks := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !strings.Contains(line, "robotsmith v1") })
		out = strings.Replace(out, marks[chance.IntN(len(marks))], "", 1)
	}
	return []byte(out), records
}

// site serves its records in two sitemaps, and may fail on one of its files.
func site(t trial, chance *rand.Rand) ([]byte, int) {
	broken, how := "", 0
	if chance != nil {
		broken, how = fmt.Sprintf("/map%d.xml", chance.IntN(2)), chance.IntN(4)
		if chance.IntN(4) == 0 {
			broken = "/sitemap.xml"
		}
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin, n := "http://"+r.Host, 0
		body := "<html><title>Home</title></html>"
		if _, err := fmt.Sscanf(r.URL.Path, "/map%d.xml", &n); err == nil {
			body = "<urlset>" + strings.Join(numbered("<url><loc>" + origin + "/r%d/a</loc></url>")[n*records/2:][:records/2], "") + "</urlset>"
		} else if r.URL.Path == "/sitemap.xml" {
			body = "<sitemapindex>" + strings.Join(numbered("<sitemap><loc>" + origin + "/map%d.xml</loc></sitemap>")[:2], "") + "</sitemapindex>"
		} else if r.URL.Path == "/robots.txt" {
			body = closesAll + "Sitemap: " + origin + "/sitemap.xml\n"
		}
		switch {
		case r.URL.Path != broken:
		case how == 0:
			body = body[:len(body)/2]
		case how == 1:
			panic(http.ErrAbortHandler)
		default:
			w.WriteHeader([]int{http.StatusInternalServerError, http.StatusForbidden}[how-2])
		}
		fmt.Fprint(w, body)
	}))
	t.Cleanup(server.Close)
	return []byte(server.URL), records
}

// sites is a table of servers. Its damage never touches an address, which might then name another machine.
func sites(t trial, chance *rand.Rand) ([]byte, int) {
	table := "Site,Client\n"
	for i := range records {
		address, _ := site(t, nil)
		client := "Shop"
		if chance != nil && i == chance.IntN(records) {
			client = []string{`"Best" shoes`, `"Best`, `5" nails`}[chance.IntN(3)]
		}
		table += string(address) + "," + client + "\n"
	}
	return []byte(table), records
}
