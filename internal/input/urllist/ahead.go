package urllist

import (
	"errors"
	"runtime"
)

var errStopped = errors.New("nobody wants the rest")

// batch is rows on their way from one goroutine to another. It is used again, to spare the collector.
type batch struct {
	rows  []Row
	cells []string // those of all its rows
	size  int
}

func (b *batch) add(row *Row) {
	if row.Cells != nil {
		start := len(b.cells)
		b.cells = append(b.cells, row.Cells...)
		row.Cells = b.cells[start:len(b.cells):len(b.cells)]
	}
	b.rows = append(b.rows, *row)
	b.size += row.size()
}

func (b *batch) isFull() bool { return len(b.rows) == 1024 || b.size >= 256<<10 }

// ReadAhead is Read, with the list being parsed on another core while visit works.
// visit still runs on the caller's goroutine, in order.
func (o Options) ReadAhead(list *List, visit func(Row) error) (Summary, error) {
	if runtime.GOARCH == "wasm" { // which has no other core
		return o.Read(list, visit)
	}
	const inFlight = 4
	full, free, stopped := make(chan *batch, inFlight), make(chan *batch, inFlight), make(chan struct{})
	for range inFlight - 1 {
		free <- new(batch)
	}
	defer close(stopped)
	var summary Summary
	var readErr error
	go func() {
		defer close(full)
		filling := new(batch)
		summary, readErr = o.Read(list, func(row Row) error {
			if !o.Cells {
				row.Cells = nil
			}
			filling.add(&row)
			if !filling.isFull() {
				return nil
			}
			full <- filling // never waits, as it has room for every batch
			select {
			case filling = <-free:
				return nil
			case <-stopped:
				return errStopped
			}
		})
		if readErr != errStopped {
			full <- filling
		}
	}()
	for b := range full {
		for i := range b.rows {
			if err := visit(b.rows[i]); err != nil {
				return Summary{}, err
			}
		}
		*b = batch{rows: b.rows[:0], cells: b.cells[:0]}
		free <- b
	}
	return summary, readErr
}
