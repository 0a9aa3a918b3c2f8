package watch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"syscall"
	"time"

	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
	"github.com/robotsmith/robotsmith/internal/live/download"
)

// longestTrust is how long "not modified" is believed. Some builds give every file the same
// date, and a server then cannot tell two files of one size apart.
const longestTrust = 24 * time.Hour

// ask requests the site's file. It fails only for what is no fault of the site.
func (v *visit) ask(ctx context.Context) error {
	own := v.NewClient()
	defer own.CloseIdleConnections()
	polite := func(r *http.Request) (*http.Response, error) { return v.sendPolitely(own.Transport, r) }
	client := v.Login.Client(&http.Client{Transport: download.TransportFunc(polite)})
	if v.now.Sub(time.Unix(v.site.Downloaded, 0)) >= longestTrust {
		v.site.Validators = download.Validators{}
	}
	v.served = download.Get(ctx, v.site.Conditional(client), v.UserAgent, v.site.Origin+"/robots.txt", syntax.MaxSize)
	switch err := v.served.Err; {
	case errors.Is(err, syscall.EMFILE):
		return fmt.Errorf("%s: %w; lower --concurrency", v.served.URL, syscall.EMFILE)
	case isOurFault(err):
		return v.served.Unreadable()
	}
	return ctx.Err()
}

func isOurFault(err error) bool {
	return errors.Is(err, download.ErrProxy) || errors.Is(err, syscall.EMFILE)
}

// queue lets one request at a time go to a host, and a bounded number in all.
type queue struct {
	turns  sync.Map // a channel of one place for each host
	places chan struct{}
}

// enter takes the host's turn first, so that waiting for it takes no place.
func (q *queue) enter(ctx context.Context, host string) (leave func(), err error) {
	stored, _ := q.turns.LoadOrStore(weburl.CanonicalHost(host), make(chan struct{}, 1))
	turn := stored.(chan struct{})
	select {
	case turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	q.places <- struct{}{} // each is given back at the latest when ctx ends
	return func() {
		<-q.places
		<-turn
	}, nil
}

// sendPolitely queues each request, a redirect too. The wait does not count toward
// the timeout, or sites that share a host would seem to break one another.
func (r *run) sendPolitely(next http.RoundTripper, request *http.Request) (*http.Response, error) {
	leave, err := r.queue.enter(request.Context(), request.URL.Host)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(request.Context(), r.Timeout)
	end := sync.OnceFunc(func() {
		cancel()
		leave()
	})
	request = request.WithContext(ctx)
	request.Close = true // or connections would outnumber the places
	answer, err := next.RoundTrip(request)
	if err != nil {
		end()
		return nil, err
	}
	answer.Body = endingBody{answer.Body, end}
	return answer, nil
}

type endingBody struct {
	io.ReadCloser
	end func()
}

func (b endingBody) Close() error {
	defer b.end()
	return b.ReadCloser.Close()
}
