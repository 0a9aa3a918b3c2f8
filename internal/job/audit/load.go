package audit

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/live/download"
)

// Loaded is a site's robots.txt, to work on.
type Loaded struct {
	URL   string   `json:"url"`
	Hosts []string `json:"hosts"` // the site's, before and after its redirects
	Text  string   `json:"text"`
	Notes []string `json:"notes"` // how it was reached, if not directly
}

// Load gets a site's robots.txt. It refuses whatever is served in place of one.
func Load(ctx context.Context, client *http.Client, userAgent, site string) (*Loaded, error) {
	var login download.Login
	r, schemeNote, err := download.Reach(ctx, login.Client(client), userAgent, login.Admit(site))
	if err != nil {
		return nil, err
	}
	var notes []string
	if schemeNote != "" {
		notes = append(notes, schemeNote)
	}
	if hops := len(r.Redirects); hops > 0 {
		notes = append(notes, fmt.Sprintf("The request was redirected to %s.", prose.Short(r.Redirects[hops-1])))
	}
	if reason := whyNoFile(r); reason != "" {
		return nil, fmt.Errorf("there is no file to load: %s", strings.Join(append([]string{reason}, notes...), " "))
	}
	return &Loaded{URL: r.URL, Hosts: r.Hosts(), Text: string(r.Body), Notes: notes}, nil
}

func whyNoFile(r *download.Response) string {
	switch {
	case download.IsChallenge(r.Header):
		return fmt.Sprintf("a CDN answers %s with a challenge. Open it in a browser, and paste the text here.", r.URL)
	case r.Unanswered() != nil:
		return r.Unanswered().Error() + "."
	case r.Meaning() != "":
		return r.Meaning()
	case r.IsWebPage():
		return fmt.Sprintf("%s gives a web page, not a robots.txt.", r.URL)
	}
	return ""
}
