// Package watch looks at many sites' robots.txt files, and says what has changed in
// meaning since the last look.
package watch

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/robotsmith/robotsmith/internal/live/download"
	"github.com/robotsmith/robotsmith/internal/live/history"
)

// Options say how to watch.
type Options struct {
	// NewClient gives each look a client of its own, so that neither the trust in a private
	// site nor a connection to it passes to another.
	NewClient   func() *http.Client
	UserAgent   string
	Concurrency int
	Timeout     time.Duration   // for one request
	Pauses      []time.Duration // before each further try of a site that seems to have broken
	Expect      Expectations
	Channels    []history.Channel // that must tell the news
	Table       bool              // records get Access and Timeline
	Progress    func(done, total int)
}

// Result is a run's records, the gravest first.
type Result struct {
	Records []*Record
	Skipped []error // for each site that was not looked at, through no fault of its own
}

// run is one look at every site.
type run struct {
	Options
	store   *history.Store
	queue   queue
	judges  chan struct{} // a proof takes a core, and may take much memory
	updates chan history.Update

	mu sync.Mutex
	Result
}

// Run looks at each origin once. What it finds is stored as it goes, and its news stays
// in the store's outbox until the caller has told it. So a run may end at any moment.
func Run(ctx context.Context, store *history.Store, origins []string, o Options) (Result, error) {
	untold, err := unprinted(store)
	if err != nil {
		return Result{}, err
	}
	r := &run{Options: o, store: store}
	r.queue.places = make(chan struct{}, o.Concurrency)
	r.judges, r.updates = make(chan struct{}, runtime.GOMAXPROCS(0)), make(chan history.Update)
	work, ctx := errgroup.WithContext(ctx)
	work.Go(r.saveAll)
	work.Go(func() error {
		defer close(r.updates)
		return r.lookAtAll(ctx, origins)
	})
	if err := work.Wait(); err != nil {
		return Result{}, err
	}
	r.Records = withUntold(r.Records, untold)
	Sort(r.Records)
	return r.Result, nil
}

// lookAtAll has more looks under way than requests, so that those which wait,
// for their host or for another try, hold up no other.
func (r *run) lookAtAll(ctx context.Context, origins []string) error {
	const looksForEachRequest = 8
	looks, looksCtx := errgroup.WithContext(ctx)
	looks.SetLimit(r.Concurrency * looksForEachRequest)
	r.Progress(0, len(origins))
	for _, origin := range origins {
		if looksCtx.Err() != nil {
			break
		}
		looks.Go(func() error {
			record, err := r.lookAt(looksCtx, origin)
			r.mu.Lock()
			defer r.mu.Unlock()
			switch {
			case isOurFault(err):
				r.Skipped = append(r.Skipped, err)
			case err != nil:
				return err
			default:
				r.Records = append(r.Records, record)
			}
			r.Progress(len(r.Records)+len(r.Skipped), len(origins))
			return nil
		})
	}
	return cmp.Or(looks.Wait(), ctx.Err())
}

var errTryAgain = errors.New("the site may not have broken for good")

func (r *run) lookAt(ctx context.Context, origin string) (*Record, error) {
	for _, pause := range r.Pauses {
		if record, err := r.try(ctx, origin, false); !errors.Is(err, errTryAgain) {
			return record, err
		}
		if err := download.Sleep(ctx, pause); err != nil {
			return nil, err
		}
	}
	return r.try(ctx, origin, true)
}

func (r *run) try(ctx context.Context, origin string, isLast bool) (*Record, error) {
	before, err := r.store.Site(origin)
	if err != nil {
		return nil, err
	}
	l := &look{run: r, site: before, now: time.Now().UTC().Truncate(time.Second)}
	if err := l.ask(ctx); err != nil {
		return nil, err
	}
	if err := l.judge(isLast); err != nil {
		return nil, err
	}
	update, err := l.update()
	if err != nil || update.Site == before && !l.News {
		return l.Record, err
	}
	select {
	case r.updates <- update:
		return l.Record, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// saveAll stores updates in batches, as each commit waits for the disk.
func (r *run) saveAll() error {
	const longestWait, mostBytes = 250 * time.Millisecond, 8 << 20
	var batch []history.Update
	size := 0
	due := time.NewTicker(longestWait)
	defer due.Stop()
	for {
		select {
		case update, isOpen := <-r.updates:
			if !isOpen {
				return r.store.Save(batch)
			}
			batch = append(batch, update)
			if update.Version != nil {
				size += len(update.Version.Body)
			}
			if size < mostBytes {
				continue
			}
		case <-due.C:
		}
		if err := r.store.Save(batch); err != nil {
			return err
		}
		batch, size = slices.Delete(batch, 0, len(batch)), 0
	}
}
