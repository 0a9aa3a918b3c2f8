package server

import "net/http"

// A call takes some twenty times its size in memory, so large ones take turns. Small
// ones, which keystrokes wait for, and visits to sites, which last, have lanes of their own.
const (
	largeCall = 1 << 20

	mostLarge = 1
	mostSmall = 4
	mostLive  = 4
)

// inTurn bounds how many calls run at once. A call's body is not read while it waits.
func inTurn(call http.HandlerFunc) http.HandlerFunc {
	large, small, live := make(chan struct{}, mostLarge), make(chan struct{}, mostSmall), make(chan struct{}, mostLive)
	return func(w http.ResponseWriter, r *http.Request) {
		lane := small
		if r.ContentLength > largeCall || r.ContentLength < 0 {
			lane = large
		} else if name := r.PathValue("call"); liveResults[name] != nil && name != "leaveSite" {
			lane = live
		}
		select {
		case lane <- struct{}{}:
			defer func() { <-lane }()
			call(w, r)
		case <-r.Context().Done():
		}
	}
}
