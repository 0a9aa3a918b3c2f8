package watch

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/live/download"
)

// A fault is a way of being broken. Going from one kind to another is a new event, but
// from 502 to 503 is not. The kinds are stored data.
type fault struct {
	kind, reason string
	isOpaque     bool // it is not known what crawlers are told
}

const pageFault = "page"

// faultOf returns the zero fault for a sound answer. Having no file is one only for a site that had a file.
func faultOf(r *download.Response, hadFile bool) fault {
	switch unreadable := r.Unreadable(); {
	case unreadable != nil:
		return fault{"unreadable", unreadable.Error() + ".", true}
	case download.IsChallenge(r.Header):
		return fault{"challenge", fmt.Sprintf("A CDN answers %s with a test for browsers, so its rules are not known.", r.URL), true}
	case errors.Is(r.Unanswered(), download.ErrLogin):
		return fault{"login", r.Unanswered().Error() + ".", true}
	case r.Outcome(match.Google) == download.Unreachable:
		return fault{"unreachable", r.Cause() + ".", false}
	case r.IsWebPage():
		return fault{pageFault, fmt.Sprintf("%s gives a web page, not a robots.txt.", r.URL), false}
	case r.File() == nil && hadFile:
		return fault{"missing", "The file is gone: " + r.Cause() + ".", false}
	}
	return fault{}
}

func (v *visit) judgeFault(f fault, dir *match.Directory) error {
	if f.kind != v.site.Fault {
		v.happen(Broke)
		if meaning := v.served.Meaning(); meaning != "" && !f.isOpaque {
			v.detail("%s", meaning)
		}
	} else {
		v.say("Still broken, since %s.", Clock(time.Unix(v.site.Changed, 0)))
	}
	v.say("%s", f.reason)
	if v.site.Good == 0 && strings.HasPrefix(v.Site, "https:") && v.served.LacksHTTPS() {
		v.say("If the site has no https, list it with http:// before its name.")
	}
	v.site.Fault, v.site.Validators, v.site.Downloaded = f.kind, download.Validators{}, 0
	if f.kind != pageFault || v.Event == Broke {
		return nil
	}
	// Crawlers obey the rules that they find in a page, so those may still change.
	page, err := stored(v.store, v.site.Origin, v.site.Latest)
	if err != nil {
		return err
	}
	if c := compare(page, dir); differs(c) {
		v.describe(v.site.Latest, page, c)
		v.happen(Changed)
	}
	return nil
}
