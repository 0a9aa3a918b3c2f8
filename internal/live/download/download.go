// Package download gets a site's robots.txt over HTTP, and says what the outcome
// means to crawlers (RFC 9309 §2.3).
package download

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
)

// MaxRedirects is how many redirects crawlers follow (RFC 9309 §2.3.1.2).
const MaxRedirects = 5

// Response is a fetched robots.txt: the file or its absence, and how the request ended.
// It is not safe for concurrent use.
type Response struct {
	URL       string
	Redirects []string // each address that the request was sent on to
	Status    int      // of the last answer; 0 for none
	Header    http.Header
	Body      []byte // of a 2xx answer, decoded; one byte past the limit if there was more
	Err       error  // why there was no whole answer

	file      *syntax.File // Body, once parsed
	connected bool         // whether any connection was made, with its TLS handshake
	login     loginUse
}

// Hosts returns the hosts that the answer is the robots.txt of. A file in another place, such as a repository's, is no site's own.
func (r *Response) Hosts() (hosts []string) {
	for _, hop := range append([]string{r.URL}, r.Redirects...) {
		if host, _, _ := weburl.Split(hop); weburl.PathOf(hop) == "/robots.txt" {
			hosts = append(hosts, weburl.CanonicalHost(host))
		}
	}
	return hosts
}

// File returns the served file, or nil where the status decides.
func (r *Response) File() *syntax.File {
	if r.file == nil && r.Outcome(match.RFC9309) == Served {
		r.file = syntax.Parse(string(r.Body))
	}
	return r.file
}

// Directory gives every crawler's matcher, whether rules or the status decide.
func (r *Response) Directory() *match.Directory {
	if file := r.File(); file != nil {
		return match.NewDirectory(file)
	}
	return match.WithoutFile(r.Closes)
}

// FinalURL returns the last address that was requested.
func (r *Response) FinalURL() string {
	if followed := min(len(r.Redirects), MaxRedirects); followed > 0 {
		return r.Redirects[followed-1]
	}
	return r.URL
}

// Get requests the file at address, and reads at most limit+1 bytes of it.
func Get(ctx context.Context, client *http.Client, userAgent, address string, limit int) *Response {
	r := &Response{URL: address}
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { r.connected = true }})
	ctx = context.WithValue(ctx, loginUseKey{}, &r.login)
	following := *client
	following.CheckRedirect = func(next *http.Request, via []*http.Request) error {
		r.Redirects = append(r.Redirects, next.URL.String())
		if len(via) > MaxRedirects {
			return http.ErrUseLastResponse
		}
		if client.CheckRedirect != nil {
			return client.CheckRedirect(next, via)
		}
		return nil
	}
	answer, err := request(ctx, &following, userAgent, address)
	if err != nil {
		r.Err = err
		return r
	}
	defer answer.Body.Close()
	r.Status, r.Header = answer.StatusCode, answer.Header
	if r.Status/100 == 2 {
		// Half a file could open what the other half closes, so it counts as no answer.
		r.Body, err = io.ReadAll(io.LimitReader(answer.Body, int64(limit)+1))
		if err != nil {
			r.Body, r.Err = nil, fmt.Errorf("reading the answer: %w", err)
		}
	}
	return r
}

// TransportFunc is a function that serves as an http.RoundTripper.
type TransportFunc func(*http.Request) (*http.Response, error)

func (f TransportFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// request sends one GET, and gives an answer whose body is decoded. Its error does not repeat the address.
func request(ctx context.Context, client *http.Client, userAgent, address string) (*http.Response, error) {
	get, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	var answer *http.Response
	if err == nil {
		get.Header.Set("User-Agent", userAgent)
		// Left to ask by itself, the transport would undo one gzip and hide any further coding.
		get.Header.Set("Accept-Encoding", "gzip")
		answer, err = client.Do(get)
	}
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	if err != nil {
		return nil, err
	}
	answer.Body = decode(answer)
	return answer, nil
}
