package audit

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
)

// This file reads the W3C's TDM Reservation Protocol: https://www.w3.org/community/tdmrep/

const (
	tdmPath    = "/.well-known/tdmrep.json"
	tdmKey     = "tdm-reservation"
	longestTDM = 1 << 20
)

// reservation is a value of tdm-reservation: "1" reserves the rights, "0" does not, and any other is unset.
type reservation struct{ value, where string }

// tdmRule is an entry of tdmrep.json.
type tdmRule struct {
	Location    string          `json:"location"`
	Reservation json.RawMessage `json:"tdm-reservation"`
}

// reservationOf returns what holds for a page. Its tag or header comes before the site's file.
func (w *pageWalk) reservationOf(ctx context.Context, v visit) reservation {
	if v.reservation.where != "" {
		return v.reservation
	}
	origin, _ := w.origins.split(v.url)
	if _, known := w.tdmFiles[origin]; !known {
		w.tdmFiles[origin] = w.readTDM(ctx, origin+tdmPath, v.robots)
	}
	for _, rule := range w.tdmFiles[origin] { // the first that matches decides, not the longest
		if rule.Location != "" && !match.Patterns(match.Google, rule.Location).Allowed(v.path) {
			return reservation{strings.Trim(string(rule.Reservation), `"`), tdmPath}
		}
	}
	return reservation{}
}

func (w *pageWalk) readTDM(ctx context.Context, address string, r *robots) (rules []tdmRule) {
	if !w.mayFetch(r, tdmPath) {
		w.cover("Did not read %s, which is disallowed.", tdmPath)
		return nil
	}
	w.progress("Reading %s", prose.Short(address))
	text, err := w.readWhole(ctx, address)
	switch {
	case isAbsence(err):
	case err != nil:
		w.fail(ctx, address, err)
	case json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &rules) != nil:
		w.cover("Took %s for no TDMRep, as it is not a JSON list of rules.", tdmPath)
		return nil
	}
	return rules
}

func (w *pageWalk) readWhole(ctx context.Context, address string) ([]byte, error) {
	body, err := w.visitor.Open(ctx, address)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	return io.ReadAll(io.LimitReader(body, longestTDM))
}
