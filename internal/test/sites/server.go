// Package sites starts whole websites on loopback for tests to crawl: a made-up shop,
// and Debian's DokuWiki and WordPress. Each keeps its data in a temporary folder.
package sites

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
)

// Server serves a site and counts what it is asked.
type Server struct {
	*httptest.Server
	Requests atomic.Int64
	// Strays counts the requests that followed a link out of the site.
	Strays atomic.Int64
}

// Serve serves a site until the test ends. Every other host that the site's answers name is
// replaced by a second server on loopback, so that no link leads off the machine.
func Serve(t testing.TB, site http.Handler) *Server {
	s := &Server{}
	outside := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.Strays.Add(1)
		http.NotFound(w, r)
	}))
	t.Cleanup(outside.Close)
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.Requests.Add(1)
		r.Header.Del("Accept-Encoding")
		answer := httptest.NewRecorder()
		site.ServeHTTP(answer, r)
		confine := func(text []byte) []byte { return replaceHosts(text, r.Host, outside.URL) }
		for _, values := range answer.Header() {
			for i, value := range values {
				values[i] = string(confine([]byte(value)))
			}
		}
		maps.Copy(w.Header(), answer.Header())
		body := answer.Body.Bytes()
		if !strings.HasPrefix(w.Header().Get("Content-Type"), "image/") {
			body = confine(body)
			w.Header().Del("Content-Length")
		}
		w.WriteHeader(answer.Code)
		w.Write(body)
	}))
	t.Cleanup(s.Close)
	return s
}

// origin matches the start of an address in markup or in JSON, with or without a scheme.
var origin = regexp.MustCompile(`(xmlns[:\w]*=["']|["'(])?(https?:)?\\?/\\?/(\w[\w.-]*(?::\d+)?)`)

// replaceHosts points every address that is not on host to outside. XML namespaces are names, and stay.
func replaceHosts(text []byte, host, outside string) []byte {
	return origin.ReplaceAllFunc(text, func(found []byte) []byte {
		parts := origin.FindSubmatch(found)
		before, scheme, named := string(parts[1]), string(parts[2]), string(parts[3])
		if named == host || strings.HasPrefix(before, "xmlns") || before == "" && scheme == "" {
			return found
		}
		return []byte(before + outside)
	})
}
