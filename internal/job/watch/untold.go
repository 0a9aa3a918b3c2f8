package watch

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/robotsmith/robotsmith/internal/live/history"
)

// Untold returns the news that a channel has yet to tell, the oldest first.
func Untold(store *history.Store, channel history.Channel) (records []*Record, err error) {
	err = store.Untold(channel, func(text []byte) error {
		r := new(Record)
		records = append(records, r)
		return json.Unmarshal(text, r)
	})
	return records, err
}

// unprinted returns the news of runs that were cut short, with its comparisons made anew.
func unprinted(store *history.Store) ([]*Record, error) {
	records, err := Untold(store, history.Output)
	if err != nil {
		return nil, err
	}
	for _, r := range records {
		if r.ComparedWith == 0 {
			continue
		}
		before, beforeErr := stored(store, r.Site, r.ComparedWith)
		after, afterErr := stored(store, r.Site, r.Version)
		if err := cmp.Or(beforeErr, afterErr); err != nil {
			return nil, err
		}
		r.Comparison = new(compare(before, after.Directory()))
	}
	return records, nil
}

// withUntold folds the news of runs that were cut short into this run's records, which stay one for each site.
func withUntold(records, untold []*Record) []*Record {
	places := map[string]int{}
	for i, r := range records {
		places[r.Site] = i
	}
	for _, old := range slices.Backward(untold) {
		i, isListed := places[old.Site]
		switch {
		case !isListed:
			places[old.Site], records = len(records), append(records, old)
		case !records[i].News:
			old.Access, old.Timeline = records[i].Access, records[i].Timeline
			records[i] = old
		default:
			r := records[i]
			r.Untold = append(r.Untold, old)
			r.Summary += fmt.Sprintf(" Before that, at %s: %s", Clock(old.Time), old.Summary)
			r.Details = append(r.Details, "At "+Clock(old.Time))
			for _, line := range old.Details {
				r.Details = append(r.Details, "  "+line)
			}
		}
	}
	return records
}
