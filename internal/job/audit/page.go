package audit

import (
	"net/http"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/signal"
	"github.com/robotsmith/robotsmith/internal/live/webpage"
)

// page is what an answer says, with the preferences that it gives on the use of its content.
type page struct {
	webpage.Page
	signals     []signal.Signal // of its headers
	reservation reservation
}

func (a *auditor) readPage(answer *http.Response) (p page, err error) {
	p.Page, err = webpage.Read(answer, webpage.NamesOf(a.served.viewer.Agent))
	for _, key := range []string{signal.ContentSignal, signal.ContentUsage} {
		p.signals = append(p.signals, signal.Header(key, strings.Join(answer.Header.Values(key), ",")).Signals...)
	}
	switch header := answer.Header.Get(tdmKey); {
	case p.Reservation != "": // the tag supersedes the header
		p.reservation = reservation{p.Reservation, "a TDMRep meta tag"}
	case header != "":
		p.reservation = reservation{header, "a TDMRep header"}
	}
	return p, err
}
