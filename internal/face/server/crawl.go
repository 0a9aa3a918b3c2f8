package server

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/robotsmith/robotsmith/internal/engine/account"
	"github.com/robotsmith/robotsmith/internal/face/workbench"
	"github.com/robotsmith/robotsmith/internal/input/crawled"
	"github.com/robotsmith/robotsmith/internal/job/crawl"
)

// snapshotEvery is how often the page's map gets what has been seen so far.
const snapshotEvery = time.Second

// crawlProgress is sent before each request of a crawl, and is its result too.
type crawlProgress struct {
	ID     string                `json:"id"`
	Doing  string                `json:"doing"`
	Served *workbench.ServedFile `json:"served"` // once, as soon as it is known, and in the result
	File   []byte                `json:"file"`   // the crawl file, gzipped; now and then, and in the result
}

// unfinished is the gap of a snapshot, which is all that the page keeps if the server stops.
var unfinished = account.Gap{Cause: "The crawl had not ended.", Remedy: "Crawl the site again, or take this crawl as it is with --whole."}

// crawl writes a line of JSON to w at each step.
func (c Config) crawl(ctx context.Context, w http.ResponseWriter, site string) (*crawlProgress, error) {
	ctx, id, end := beginVisit(ctx, longestCrawl)
	defer end()

	hasServed, lastSnapshot := false, time.Now()
	options := crawl.Defaults(c.Client, c.UserAgent)
	options.Progress = func(p crawl.Progress) {
		step := crawlProgress{ID: id, Doing: p.Words}
		if !hasServed {
			if served := workbench.FileOf(p.Snapshot()); served.Site != "" {
				step.Served, hasServed = &served, true
			}
		}
		if p.Fetched > 0 && time.Since(lastSnapshot) >= snapshotEvery {
			seen := p.Snapshot()
			seen.Gaps = append(seen.Gaps, unfinished)
			step.File, lastSnapshot = packed(seen), time.Now()
		}
		sendProgress(w, step)
	}
	result, err := crawl.Run(ctx, site, options)
	if err != nil && ctx.Err() != nil {
		return nil, errors.New("the crawl was stopped before it had read a page")
	} else if err != nil {
		return nil, err
	}
	return &crawlProgress{Served: new(workbench.FileOf(result.Site)), File: packed(result.Site)}, nil
}

func packed(site *crawled.Site) []byte {
	var file bytes.Buffer // which takes every write
	w := gzip.NewWriter(&file)
	site.Write(w)
	w.Close()
	return file.Bytes()
}
