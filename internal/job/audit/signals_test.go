package audit

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func TestSignalConflicts(t *testing.T) {
	const (
		no       = "User-agent: *\nContent-Signal: search=yes, ai-train=no\nDisallow: /x/\n"
		yes      = "User-agent: *\nContent-Usage: train-ai=y\nDisallow: /x/\n"
		reserved = `[{"location": "/", "tdm-reservation": 1}]`
	)
	for name, c := range map[string]struct{ robots, header, html, tdm, want string }{
		"Content-Usage":             {robots: no, header: "Content-Usage=train-ai=y", want: "ai-train=no to the crawlers under *, but a Content-Usage header says the opposite, train-ai=y"},
		"Content-Signal":            {robots: yes, header: "Content-Signal=AI-Train = No", want: "a Content-Signal header"},
		"search":                    {robots: no, header: "Content-Usage=search=n", want: "search=yes"},
		"agreement":                 {robots: no, header: "Content-Usage=train-ai=n", html: `<meta name="robots" content="noai">`, tdm: reserved},
		"a silent page":             {robots: no},
		"a silent file":             {robots: "User-agent: *\nContent-Signal: search=yes\nDisallow: /x/", header: "X-Robots-Tag=noai", tdm: reserved},
		"a void header":             {robots: no, header: "Content-Usage=train-ai=yes"},
		"another path's signal":     {robots: no + "Content-Signal: /press/ ai-train=yes", header: "X-Robots-Tag=noai"},
		"a named group":             {robots: no + "User-agent: Acme\nContent-Signal: ai-train=yes\nAllow: /", header: "X-Robots-Tag=noai", want: "to Acme,"},
		"a crawler that is out":     {robots: no + "User-agent: Acme\nContent-Signal: ai-train=yes\nDisallow: /", header: "X-Robots-Tag=noai"},
		"noai":                      {robots: yes, html: `<META NAME="Robots" content="index, NoAI">`, want: "a robots meta tag says the opposite, noai"},
		"Bing's rule":               {robots: yes, html: `<meta name="bingbot" content="ai-training: disallow">`, want: "to bingbot,"},
		"a tag for another":         {robots: yes + "User-agent: GPTBot\nContent-Usage: train-ai=n\nAllow: /", header: "X-Robots-Tag=gptbot: noai"},
		"a description":             {robots: yes, html: `<meta name="description" content="noai">`},
		"tdmrep.json":               {robots: yes, tdm: "\ufeff" + reserved, want: "/.well-known/tdmrep.json says the opposite, tdm-reservation: 1"},
		"not reserved":              {robots: no, header: "TDM-Reservation=0", want: "a TDMRep header"},
		"the header beats the file": {robots: yes, header: "TDM-Reservation=0", tdm: reserved},
		"the tag beats the header":  {robots: no, header: "TDM-Reservation=0", html: `<meta name="tdm-reservation" content="1">`},
		"the tag alone is wrong":    {robots: no, header: "TDM-Reservation=1", html: `<meta name="tdm-reservation" content="0">`, want: "a TDMRep meta tag"},
		"the first rule decides":    {robots: yes, tdm: `[{"location": "/a", "tdm-reservation": 1}, {"location": "/*", "tdm-reservation": 0}, {"location": "/$", "tdm-reservation": 1}]`},
		"a rule without a value":    {robots: no, tdm: `[{"location": "/"}]`},
		"a page for tdmrep.json":    {robots: yes, tdm: `<html><meta name="tdm-reservation" content="1">`},
	} {
		site := func(w http.ResponseWriter, r *http.Request) bool {
			key, value, _ := strings.Cut(cmp.Or(c.header, "Server=test"), "=")
			return only("", "/", answers(200, "<html>"+c.html, key, value))(w, r) || c.tdm != "" && only("", tdmPath, answers(200, c.tdm))(w, r)
		}
		report, _ := probeSite(t.Context(), t, c.robots, site, func(o *Options) { o.Probe = false })
		var got []string
		for _, f := range report.Findings {
			if f.Check == "signal-conflict" && !strings.HasSuffix(f.URL, "/robots.txt") {
				got = append(got, f.Message)
			}
		}
		if len(got) != min(len(c.want), 1) || !strings.Contains(fmt.Sprint(got), c.want) {
			t.Errorf("%s gives %q, want %q", name, got, c.want)
		}
	}
}

func TestAnUnreadTDMRepIsSaid(t *testing.T) {
	report, _ := probeSite(t.Context(), t, "User-agent: *\nContent-Signal: ai-train=no\nAllow: /", only("", tdmPath, answers(500, "")), nil)
	if !strings.Contains(fmt.Sprint(report.Coverage), "tdmrep.json (it answers with status 500)") {
		t.Errorf("got %v", report.Coverage)
	}
}
