package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
)

func (b *bench) live() {
	header("Live site", "Measured", "Target")
	b.audit()
	next, robots := paths(2000), b.writeText("1000.txt", mixedRules(1000))
	agents := []string{
		"Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)",
		"Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; GPTBot/1.1; +https://openai.com/gptbot",
		"Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36",
	}
	for _, format := range []struct{ name, line string }{
		{"combined", `192.0.2.1 - - [25/Dec/2026:10:00:00 +0000] "GET %s HTTP/1.1" 200 5120 "-" "%s"`},
		{"Caddy", `{"level":"info","ts":1798192800.5,"logger":"http.log.access","msg":"handled request","request":{"remote_ip":"192.0.2.1","proto":"HTTP/2.0","method":"GET","host":"example.com","uri":"%s","headers":{"Accept":["*/*"],"User-Agent":["%s"]}},"duration":0.001,"size":5120,"status":200}`},
	} {
		measure := func(lines int) (float64, float64) {
			log := b.write("access.log", func(w io.Writer) {
				for i := range lines {
					fmt.Fprintf(w, format.line+"\n", next(), agents[i%len(agents)])
				}
			})
			return b.run(3, 1, "logs", robots, log)
		}
		_, smallPeak := measure(300_000)
		took, peak := measure(3_000_000)
		row("`logs`, 3 million lines, "+format.name, fmt.Sprintf("%.1f million lines/s, %.0f MB (%.0f MB on a tenth)", 3/took, peak, smallPeak), "1 million/s, constant memory")
	}
}

func (b *bench) audit() {
	const sitemaps, urlsInEach = 20, 50_000
	mux := http.NewServeMux()
	server := httptest.NewServer(mux)
	defer server.Close()
	serve := func(path string, fill func(io.Writer)) {
		file := b.write("served-"+path, fill)
		mux.HandleFunc("/"+path, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, file) })
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { io.WriteString(w, "<html>") })
	serve("robots.txt", func(w io.Writer) { io.WriteString(w, mixedRules(100)) })
	next, index := paths(2000), ""
	for i := range sitemaps {
		index += fmt.Sprintf("<sitemap><loc>%s/%d.xml</loc></sitemap>", server.URL, i)
		serve(fmt.Sprint(i, ".xml"), func(w io.Writer) {
			io.WriteString(w, `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`)
			for range urlsInEach {
				fmt.Fprintf(w, "<url><loc>%s%s</loc><lastmod>2026-12-01</lastmod></url>\n", server.URL, next())
			}
			io.WriteString(w, "</urlset>")
		})
	}
	serve("sitemap.xml", func(w io.Writer) { io.WriteString(w, "<sitemapindex>"+index+"</sitemapindex>") })
	took, peak := b.run(1, 1, "audit", server.URL)
	row("`audit`, a million sitemap URLs, at the default rate", fmt.Sprintf("%s, %.0f MB", duration(took), peak), "under 10 s and 100 MB")
}
