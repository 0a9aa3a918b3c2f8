package fetch_test

import (
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/robotsmith/robotsmith/fetch"
)

// fakeSite answers without a connection, so that tests can run on a fake clock.
type fakeSite struct {
	status   int
	header   http.Header
	requests atomic.Int32
}

func (s *fakeSite) RoundTrip(*http.Request) (*http.Response, error) {
	s.requests.Add(1)
	time.Sleep(time.Millisecond)
	return &http.Response{StatusCode: s.status, Header: s.header, Body: io.NopCloser(strings.NewReader(rules))}, nil
}

func (s *fakeSite) client() *fetch.Client {
	return &fetch.Client{HTTPClient: &http.Client{Transport: s}}
}

func TestOneRequestForEachOrigin(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := &fakeSite{status: 200}
		c := site.client()
		var all sync.WaitGroup
		for range 20 {
			for _, origin := range []string{"https://bücher.example", "HTTPS://XN--BCHER-KVA.example:443", "http://bücher.example", "https://bücher.example:8443"} {
				all.Go(func() { access(t, c, origin) })
			}
		}
		if all.Wait(); site.requests.Load() != 3 {
			t.Errorf("%d requests for 3 origins", site.requests.Load())
		}
	})
}

func TestLifetime(t *testing.T) {
	for control, want := range map[string]time.Duration{
		"": 24 * time.Hour, "public, Max-Age=600": 500 * time.Second, "max-age=9999999": 24 * time.Hour, "no-cache": 0, "no-store": 0,
	} {
		synctest.Test(t, func(t *testing.T) {
			site := &fakeSite{status: 200, header: http.Header{"Cache-Control": {control}, "Age": {"100"}}}
			c := site.client()
			access(t, c, "https://a.example")
			if want > 0 {
				time.Sleep(want - time.Second)
				access(t, c, "https://a.example")
				time.Sleep(time.Second)
			}
			early := site.requests.Load()
			if access(t, c, "https://a.example"); early != 1 || site.requests.Load() != 2 {
				t.Errorf("%q: %d requests before %v and %d after", control, early, want, site.requests.Load())
			}
		})
	}
}

func TestLastGoodCopyOutlastsAnOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := &fakeSite{}
		c := site.client()
		const day = 24 * time.Hour
		for i, step := range []struct {
			wait   time.Duration
			status int
			want   string
		}{{0, 200, "rules"}, {day, 503, "rules"}, {28 * day, 503, "rules"}, {2 * day, 503, "closed"}, {time.Minute, 404, "open"}, {day, 500, "closed"}} {
			time.Sleep(step.wait)
			site.status = step.status
			if got, result := access(t, c, "https://a.example"); got != step.want || result.Stale != (got == "rules" && step.status == 503) {
				t.Errorf("step %d: got %s, stale %v", i, got, result.Stale)
			}
		}
	})
}

func TestCacheDropsTheLeastRecentlyUsed(t *testing.T) {
	site := &fakeSite{status: 200}
	c := site.client()
	c.MaxCacheSize = 2500 // two small entries
	for _, host := range []string{"a", "b", "a", "c", "a", "b"} {
		access(t, c, "https://"+host+".example")
	}
	if site.requests.Load() != 4 {
		t.Errorf("%d requests, want 4: a, b, c and b again", site.requests.Load())
	}
}
