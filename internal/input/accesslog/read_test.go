package accesslog

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

const googlebot = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)"

// samples say the same in each format. UA stands for the User-Agent.
var samples = []struct{ name, header, text string }{
	{"virtual host", "", `Example.com:443 192.0.2.1 - - [02/Dec/2026:10:00:00 +0100] "GET /a?b=1 HTTP/1.1" 403 1200 "-" "UA"`},
	{"agent before referrer", "", `example.com "192.0.2.1, 10.0.0.1" - - [02/Dec/2026:09:00:00 +0000] "GET /a?b=1 HTTP/1.1" 403 1200 "UA" "https://e.example/"`},
	{"ALB", "", `h2 2026-12-02T09:00:00.000000Z app/web/0a 192.0.2.1:4000 - -1 -1 -1 403 - 90 1200 "GET https://example.com:443/a?b=1 HTTP/2.0" "UA" TLS_AES TLSv1.3 - "Root=1-0" "example.com" "-"`},
	{"ELB", "", `2026-12-02T09:00:00.000000Z web 192.0.2.1:4000 10.0.0.1:80 0.1 0.1 0.1 403 403 0 1200 "GET http://example.com:80/a?b=1 HTTP/1.1" "UA" - -`},
	{"NPM proxy", "", `[02/Dec/2026:09:00:00 +0000] - 502, 403 403 - GET https example.com "/a?b=1" [Client 192.0.2.1] [Length 1200] [Gzip -] [Sent-to app] "UA" "-"`},
	{"NPM standard", "", `[02/Dec/2026:09:00:00 +0000] 403 - GET https example.com "/a?b=1" [Client 192.0.2.1] [Length 1200] [Gzip -] "UA" "-"`},
	{"IIS", "#Version: 1.0\n#Fields: date time cs-uri-stem cs-uri-query c-ip cs(User-Agent) cs-host sc-status sc-bytes\n", `2026-12-02 09:00:00 /a b=1 192.0.2.1 Mozilla/5.0+(compatible;+Googlebot/2.1) example.com 403 1200`},
	{"CloudFront", "#Fields: date time x-edge-location sc-bytes c-ip cs(Host) cs-uri-stem sc-status cs(User-Agent) cs-uri-query x-host-header\n", "2026-12-02\t09:00:00\tIAD89\t1200\t192.0.2.1\td1.cloudfront.net\t/a\t403\tMozilla/5.0%20(compatible;%2520Googlebot/2.1)\tb=1\texample.com"},
	{"CSV", "Time;Host;URL;User Agent;Status;Bytes;IP\n;;;;;;\n", `2026-12-02 09:00:00;example.com;/a?b=1;"UA";403;1.200;192.0.2.1`},
	{"nginx JSON", "", `{"time_iso8601":"2026-12-02T09:00:00+00:00","remote_addr":"192.0.2.1","host":"example.com","uri":"\/a","args":"b=1","status":"403","body_bytes_sent":"1200","http_user_agent":"UA"}`},
	{"Caddy", `{"logger":"http.log.error","request":{"uri":"/a","headers":{"User-Agent":["GPTBot/1"]}}}` + "\n", `{"level":"info","ts":1796202000.0,"logger":"http.log.access","msg":"uri","a":"\"uri\":\"/no","request":{"remote_ip":"192.0.2.1","host":"example.com","uri":"/a?b\u003d1","headers":{"Accept":["*/*"],"User-Agent":["UA"]}},"size":1200,"status":403,"resp_headers":{"status":["1"]}}`},
	{"Caddy console", "2026/12/02 09:00:00.000\tinfo\tserving initial configuration\n", "2026/12/02 09:00:00.000\tinfo\thttp.log.access.log0\thandled request\t" + `{"request": {"remote_ip": "192.0.2.1", "host": "example.com", "uri": "/a?b=1", "headers": {"User-Agent": ["UA"]}}, "size": 1200, "status": 403}`},
	{"Traefik", "", `{"ClientAddr":"192.0.2.1:4000","ClientHost":"192.0.2.1","DownstreamContentSize":1200,"DownstreamStatus":403,"Duration":80879,"RequestHost":"example.com","RequestMethod":"GET","RequestPath":"/a?b=1","StartUTC":"2026-12-02T09:00:00Z","level":"info","msg":"","request_User-Agent":"UA"}`},
	{"Cloudflare", "", `{"ClientIP":"192.0.2.1","ClientRequestHost":"example.com","ClientRequestURI":"/a?b=1","ClientRequestUserAgent":"UA","EdgeResponseBytes":1200,"EdgeResponseStatus":403,"EdgeStartTimestamp":1796202000000000000}`},
	{"Vercel", `{"source":"build","message":"done"}` + "\n", `{"host":"x.vercel.app","path":"/[page]","proxy":{"timestamp":1796202000000,"host":"example.com","path":"/a?b=1","userAgent":["UA"],"statusCode":403,"clientIp":"192.0.2.1","responseByteSize":1200}}`},
	{"Google Cloud", "", `{"httpRequest":{"requestUrl":"https://example.com/a?b=1","status":403,"responseSize":"1200","userAgent":"UA","remoteIp":"192.0.2.1"},"timestamp":"2026-12-02T09:00:00Z"}`},
	{"JSON array", "[\n", "{\n \"httpRequest\": {\n  \"requestUrl\": \"https://example.com/a?b=1\", \"status\": 403, \"responseSize\": \"1200\",\n  \"userAgent\": \"UA\", \"remoteIp\": \"192.0.2.1\"\n },\n \"timestamp\": \"2026-12-02T09:00:00Z\"\n},"},
	{"Envoy", "", `[2026-12-02T09:00:00.000Z] "GET /a?b=1 HTTP/1.1" 403 RL 0 1200 4 - "192.0.2.1" "UA" "id" "example.com" "10.0.0.5:80"`},
	{"Istio", "", `[2026-12-02T09:00:00.000Z] "GET /a?b=1 HTTP/1.1" 403 - via_upstream - "-" 0 1200 4 3 "192.0.2.1" "UA" "id" "example.com" "10.0.0.5:80" inbound|80|| - - - - default`},
	{"S3", "", `0a1b bucket [02/Dec/2026:09:00:00 +0000] 192.0.2.1 - 3E57 WEBSITE.GET.OBJECT a "GET http://example.com/a?b=1 HTTP/1.1" 403 AccessDenied 1200 - 7 - "https://e.example/" "UA" -`},
	{"Bunny", "", `HIT|403|1796202000000|1200|1001|192.0.2.1|https://e.example/|https://example.com/a?b=1|DE|UA|0a1b|US`},
	{"HAProxy", "[NOTICE]   (1) : Loading success.\n", `Dec  2 09:00:00 lb haproxy[7]: 192.0.2.1:4000 [02/Dec/2026:09:00:00.000] web app/s1 0/0/1/2/3 403 1200 - - ---- 1/1/0/0/0 0/0 {example.com|https://e.example/|UA} "GET /a?b=1 HTTP/1.1"`},
	{"tabs", "", "2026-12-02T09:00:00Z\t192.0.2.1\texample.com\tGET\t/a?b=1\t403\t1200\thttps://e.example/\tUA\t0.1"},
	{"commas", "", `192.0.2.1,https://e.example/,"UA",GET https://example.com/a?b=1 HTTP/1.1,403,1200,2026-12-02 09:00:00`},
	{"unquoted", "", `2026-12-02 09:00:00 192.0.2.1 GET example.com /a?b=1 403 1200 UA https://e.example/`},
	{"logfmt", "", `time=2026-12-02T09:00:00Z referer="https://e.example/" ip=192.0.2.1 host=example.com uri="/a?b=1" bytes=1200 status=403 ua="UA"`},
	{"LTSV", "", "time:2026-12-02T09:00:00Z\thost:192.0.2.1\tvhost:example.com\treq:GET /a?b=1 HTTP/1.1\tstatus:403\tsize:1200\treferer:https://e.example/\tua:UA\treqtime:0.1"},
	{"unknown keys", "", `{"ts":1796202000,"a":{"from":"https://e.example/","b":[{"v":"gzip"},{"v":"UA"}],"to":"/a?b=1"},"host":"example.com","ip":"192.0.2.1","status":403,"bytes":1200}`},
	{"Docker", `{"log":"starting\n","stream":"stderr"}` + "\n", `{"log":"example.com 192.0.2.1 - - [02/Dec/2026:09:00:00 +0000] \"GET /a?b=1 HTTP/1.1\" 403 1200 \"-\" \"UA\"\n","stream":"stdout","time":"2026-12-02T09:00:00Z"}`},
}

func sampleLog(header, text string, lines int) string {
	log := header + strings.Repeat(strings.ReplaceAll(text, "UA", googlebot)+"\n", lines)
	if strings.HasPrefix(header, "[\n") {
		log = strings.TrimSuffix(log, ",\n") + "\n]\n"
	}
	return log
}

// requestsIn returns the crawler and the URL of each request.
func requestsIn(log io.Reader, o Options) (requests []string, c Coverage, err error) {
	var id Identifier
	c, err = Read(log, o, func(r Request) error {
		requests = append(requests, id.Crawler(r.Agent)+" "+r.URL)
		return nil
	})
	return requests, c, err
}

func TestEveryFormatSaysTheSame(t *testing.T) {
	const want = "Googlebot /a?b=1 example.com 192.0.2.1 403 1200 2026-12-02T09:00:00Z"
	for _, sample := range samples {
		var id Identifier
		log := strings.NewReader(sampleLog(sample.header, sample.text, 200))
		c, err := Read(log, Options{Since: time.Unix(1, 0)}, func(r Request) error {
			address, _ := clientAddress(r.IP)
			got := fmt.Sprintf("%s %s %s %s %d %d %s", id.Crawler(r.Agent), r.URL, r.Host, address, r.Status, r.Bytes, r.Time.UTC().Format(time.RFC3339))
			if got != want {
				return fmt.Errorf("got %s", got)
			}
			return nil
		})
		if err != nil || c.Read != 200 || c.Unread != 0 {
			t.Errorf("%s: %+v, %v", sample.name, c, err)
		}
	}
}

func TestSharedCases(t *testing.T) {
	type logCase struct {
		ID, Kind, Text string
		Bytes          int64
		Requests       []struct{ Agent, URL string }
	}
	for _, file := range []string{"open-cases.jsonl", "cases-3.jsonl"} {
		cases := testenv.Must(t, func() ([]logCase, error) { return testenv.JSONLines[logCase](file) })
		cases = slices.DeleteFunc(cases, func(c logCase) bool { return c.Kind != "log" })
		if len(cases) == 0 {
			t.Fatal("no cases in", file)
		}
		for _, c := range cases {
			var want []string
			for _, r := range c.Requests {
				want = append(want, r.Agent+" "+r.URL)
			}
			got, coverage, err := requestsIn(strings.NewReader(c.Text), Options{})
			if err != nil || !slices.Equal(got, want) || coverage.Unread > 0 || !Recognise([]byte(c.Text)) {
				t.Errorf("%s: got %q, %+v, %v; want %q", c.ID, got, coverage, err, want)
			}
			var sent int64
			Read(strings.NewReader(c.Text), Options{}, func(r Request) error { sent += r.Bytes; return nil })
			if c.Bytes > 0 && sent != c.Bytes {
				t.Errorf("%s: %d bytes, want %d", c.ID, sent, c.Bytes)
			}
		}
	}
}

func TestCoverage(t *testing.T) {
	combined := func(request string, status int) string {
		return fmt.Sprintf(`192.0.2.1 - - [02/Dec/2026:09:00:00 +0000] "%s" %d 5 "https://e.example/" "GPTBot/1"`+"\n", request, status)
	}
	const object = `{"a":{"path":"/a","userAgent":"GPTBot/1"}}`
	const how = "JSON with the URL in a.path and the User-Agent in a.userAgent"
	for _, c := range []struct{ log, want string }{
		{combined("-", 408) + combined("OPTIONS * HTTP/1.0", 200) + combined(`\x16\x03`, 400) + combined("", 200) + combined("GET / HTTP/1.1", 200), "1 3 1 false the combined format"},
		{combined("GET / HTTP/1.1", 200) + object, "2 0 0 true the combined format; " + how},
		{object + "\n" + strings.Replace(object, "/a", "/a?b", 1), "2 0 0 false " + how},
		{object + "\n" + `{"x":1}` + "\n" + `{"level":"info","msg":"up"}`, "1 1 1 true " + how},
		{"[" + object + "," + object, "2 0 1 true " + how},
		{`{"all":[` + object + "," + object + "]}", "0 0 1 false "},
		{"path,query,agent\n/a,,GPTBot/1", "1 1 0 false fields parted by commas, with the URL in the column path and the User-Agent in the column agent"},
		{"ClientRequestPath,ClientRequestUserAgent,WorkerSubrequest\n/a,GPTBot/1,true", "0 2 0 false "},
		{"200|/a|GPTBot/1", "1 0 0 true fields parted by |, with the URL in field 2 and the User-Agent in field 3"},
	} {
		_, got, _ := requestsIn(strings.NewReader(c.log), Options{})
		if text := fmt.Sprintf("%d %d %d %t %s", got.Read, got.Passed, got.Unread, got.PathsOnly, got.How); text != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.log, text, c.want)
		}
	}
}

func TestListsAreNotTakenForLogs(t *testing.T) {
	for _, list := range []string{
		"", "/a\n/b\n", "https://example.com/robot\n", "url,agent\n/house/1,Ann\n",
		"Top pages,Clicks\nhttps://example.com/a,200\n", "URL,Crawled as\nhttps://example.com/a,Googlebot\n",
		"Address,Content Type,Status Code,Title\nhttps://example.com/a,text/html,200,Our best robot (red)\n",
		"User-agent: Googlebot\nDisallow: /a\n", `[{"url":"https://example.com/a","clicks":3}]`,
	} {
		if Recognise([]byte(list)) {
			t.Errorf("%q is taken for a log", list)
		}
	}
}

func TestLogWithoutUserAgentIsRefused(t *testing.T) {
	for _, log := range []string{
		`192.0.2.1 - - [02/Dec/2026:09:00:00 +0000] "GET / HTTP/1.1" 200 5`,
		`192.0.2.1 - - [02/Dec/2026:09:00:00 +0000] "GET / HTTP/1.1" 200 5 "-" "-" 1 "web@docker" "http://10.0.0.1:80" 1ms`,
		`192.0.2.1 - - [02/Dec/2026:09:00:00 +0000] "GET / HTTP/1.1" 200 5 "https://e.example/1" "example.com"`,
		`{"uri":"/","status":200}`,
		`{"a":1,"b":"two"}`,
		`{"from":"https://e.example/a","by":"GPTBot/1"}`,
		`{"referer":{"url":"https://e.example/a","path":"/a"},"ua":"GPTBot/1"}`,
		"192.0.2.1|200|https://e.example/a|GPTBot/1",
		"#Fields: date cs-uri-stem\n2026-12-02 /",
		"url,status\n/,200",
	} {
		if got, _, err := requestsIn(strings.NewReader(log), Options{}); err == nil || got != nil {
			t.Errorf("%s: got %q, %v", log, got, err)
		}
	}
}

func TestOddLogs(t *testing.T) {
	const vercel = `{"requestId":"1","proxy":{"path":"/a","userAgent":["GPTBot/1"]}}` + "\n"
	for _, c := range []struct {
		log, want string
		fields    map[string]string
	}{
		{vercel + vercel, "GPTBot /a", nil},
		{"#Fields: cs-uri-stem cs(User-Agent)\n/a GPTBot/1\n#Fields: cs(User-Agent) cs-uri-stem\nGPTBot/1 /b", "GPTBot /a,GPTBot /b", nil},
		{"#Fields: x-edge-location cs-uri-stem cs(User-Agent)\nIAD\t/%7Ea%2520b%2F\tGPTBot/1", "GPTBot /~a%20b%2F", nil},
		{"url,agent\r/a,GPTBot/1\r/b,GPTBot/1\r", "GPTBot /a,GPTBot /b", nil},
		{strings.Repeat(`{"msg":"up"}`+"\n", 300) + `{"uri":"/a"}` + "\n" + `{"uri":"/\ud83d\ude00","ua":"GPTBot"}`, " /a,GPTBot /😀", nil},
		{`{"a":{"to":"/a"},"by":"GPTBot/1"}`, "GPTBot /a", map[string]string{"url": "a.to", "agent": "by"}},
		{`{"uri":"/a","q":"b=1","ua":"GPTBot/1"}`, "GPTBot /a?b=1", map[string]string{"query": "q"}},
		{"x|https://e.example/|https://example.com/a|b=1|GPTBot/1", "GPTBot /a?b=1", map[string]string{"url": "3", "query": "4", "agent": "5"}},
		{"Seite,Wer\n/a,GPTBot/1", "GPTBot /a", map[string]string{"url": "seite", "agent": "Wer"}},
		{`[a time] "GPTBot/1 (x)" /a`, "GPTBot /a", map[string]string{"url": "3", "agent": "2"}},
	} {
		got, _, err := requestsIn(strings.NewReader(c.log), Options{Fields: c.fields})
		if err != nil || strings.Join(got, ",") != c.want {
			t.Errorf("%.80s: got %q, %v; want %s", c.log, got, err, c.want)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	const lines = 100_000
	for _, sample := range samples {
		b.Run(sample.name, func(b *testing.B) {
			log := sampleLog(sample.header, sample.text, lines)
			for b.Loop() {
				Read(strings.NewReader(log), Options{}, func(Request) error { return nil })
			}
			b.ReportMetric(float64(b.N)*lines/1e6/b.Elapsed().Seconds(), "Mlines/s")
		})
	}
}
