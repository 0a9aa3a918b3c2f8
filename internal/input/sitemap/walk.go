package sitemap

import (
	"compress/flate"
	"compress/gzip"
	"errors"
	"io"

	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
)

// Walk reads sitemaps and those that their indexes name, each once, so loops end.
type Walk struct {
	Open   func(address string) (io.ReadCloser, error)
	Page   func(url string) error
	Failed func(address string, err error) error // returns nil to go on with the next
	Most   int                                   // sitemaps to read; an index may name them without end

	Listed   func(Entry)          // may be nil; sees each entry of the sitemap last opened
	Finished func(address string) // may be nil; follows each sitemap that was read in full

	Done, Skipped int // sitemaps read in full, and left out because of Most
	Left          int // sitemaps known and not yet read in full, with the one being read

	seen  map[string]bool
	queue []string
	pages pageSet
}

// DefaultMost is a Most that suits a site of 50 million URLs.
const DefaultMost = 1000

// Run walks from some sitemaps. It stops at an error from Page or Failed.
func (w *Walk) Run(addresses ...string) error {
	if w.seen == nil {
		w.seen = map[string]bool{}
	}
	for _, address := range addresses {
		w.add(address)
	}
	for len(w.queue) > 0 {
		w.Left = len(w.queue)
		if err := w.step(w.queue[0]); err != nil {
			w.Left = len(w.queue)
			return err
		}
		w.queue = w.queue[1:]
	}
	w.Left = 0
	return nil
}

func (w *Walk) add(address string) {
	switch {
	case w.seen[address]:
	case len(w.seen) >= w.Most:
		w.Skipped++
	default:
		w.seen[address] = true
		w.queue = append(w.queue, address)
	}
}

// step reads one sitemap, and returns the error that should end the walk.
func (w *Walk) step(address string) (stop error) {
	var relative []string
	err := w.read(address, func(e Entry) error {
		if w.Listed != nil {
			w.Listed(e)
		}
		if !e.IsSitemap {
			stop = w.pages.each(e, w.Page)
			return stop
		}
		if _, _, whole := weburl.Split(e.URL); whole {
			w.add(e.URL)
		} else {
			relative = append(relative, prose.Short(e.URL))
		}
		return nil
	})
	switch {
	case stop != nil:
		return stop
	case err != nil:
		return w.Failed(address, err)
	case len(relative) > 0:
		return w.Failed(address, InvalidError("it names "+prose.List(relative, 3)+", where crawlers need a whole address with its scheme and host"))
	}
	w.Done++
	if w.Finished != nil {
		w.Finished(address)
	}
	return nil
}

func (w *Walk) read(address string, visit func(Entry) error) error {
	body, err := w.Open(address)
	if err != nil {
		return err
	}
	defer body.Close()
	err = Read(body, visit)
	// A bare ErrUnexpectedEOF is gzip's: a failure of the network comes worded.
	if _, corrupt := errors.AsType[flate.CorruptInputError](err); corrupt || err == gzip.ErrHeader || err == gzip.ErrChecksum || err == io.ErrUnexpectedEOF {
		return errors.New("its gzip data is damaged or cut short")
	}
	return err
}
