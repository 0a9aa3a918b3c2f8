package fetch

import (
	"errors"
	"net/http"

	"github.com/robotsmith/robotsmith"
	"github.com/robotsmith/robotsmith/internal/engine/bridge"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/live/download"
)

// Result is what a site's robots.txt means for the crawler. Callers must not change it.
type Result struct {
	// Robots is the file, or nil when none was served and the status decides.
	// Its methods then answer as for an empty file.
	Robots *robotsmith.Robots
	// Matcher answers for the crawler, whether rules or the status decide.
	// Where the status does, its verdicts have Line 0.
	Matcher *robotsmith.Matcher
	// Status is the HTTP status of the latest fetch, or 0 if nothing answered.
	// A 304 that confirms the file leaves the status that came with it.
	Status int
	// Err is why the latest fetch got no whole answer, if it did not.
	Err error
	// Stale reports that the site is unreachable or answers 429, and Robots is its last good copy.
	Stale bool
	// Truncated reports that the file was longer than MaxFileSize.
	Truncated bool
}

var errNoAnswer = errors.New("the site gave no answer")

// FromResponse says what an answer to a request for robots.txt means, for a crawler with its own
// HTTP stack. Give it the last status after up to five redirects, or 0 if no whole answer came, and
// the decoded body, of which 16 MiB are read. agent is a token or a User-Agent header.
func FromResponse(status int, body []byte, agent string) *Result {
	response := &download.Response{Status: status, Body: body}
	if status < http.StatusOK {
		response.Err = errNoAnswer
	}
	result, _ := read(response, match.Resolve(agent, match.Auto), syntax.MaxSize)
	return result
}

// read says what an answer means to a crawler, and about how many bytes of memory its file and rules keep.
func read(response *download.Response, agent match.Agent, limit int) (result *Result, size int) {
	result = &Result{Status: response.Status, Err: response.Err}
	switch {
	case response.Outcome(agent.Dialect) == download.Served:
		var robots, matcher any
		robots, matcher, size = bridge.Load(response.Body, limit, agent)
		result.Robots, result.Matcher = robots.(*robotsmith.Robots), matcher.(*robotsmith.Matcher)
		result.Truncated = len(response.Body) > limit
	case response.Closes(agent):
		result.Matcher = robotsmith.DisallowAll()
	default:
		result.Matcher = robotsmith.Parse(nil).For(match.Star)
	}
	return result, size
}
