package watch

import (
	"net/http"
	"strings"
	"testing"
)

func TestAChangedSignalIsNews(t *testing.T) {
	store := openStore(t)
	for _, step := range []struct {
		lines, says string
		isNews      bool
	}{
		{"Content-Signal: search=yes, ai-train=no", "", false},
		{"content-signal: ai-train=no,search=yes", "", false},
		{"Content-Signal: search=yes, ai-train=yes", `goes from "ai-train=no" to "ai-train=yes"`, true},
		{"Content-Signal: search=yes, ai-train=no\nDisallow: /b", `goes from "ai-train=yes" to "ai-train=no"`, true},
		{"Content-Signal: search=yes, ai-train=no\nDisallow: /b\nUser-agent: GPTBot\nDisallow: /a\nDisallow: /b", "Content-Signal removed for GPTBot", true},
	} {
		o := options(func(*http.Request) (*http.Response, error) {
			return answer(200, "User-agent: *\nDisallow: /a\n"+step.lines)
		})
		r := lookOnce(t, t, store, o, "https://a.test")[0]
		if r.News != step.isNews || !strings.Contains(r.Summary, step.says) {
			t.Errorf("%q: news is %t, with %q", step.lines, r.News, r.Summary)
		}
	}
}
