package watch

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/summary"
	"github.com/robotsmith/robotsmith/internal/live/download"
	"github.com/robotsmith/robotsmith/internal/live/history"
)

const (
	namedAtTurn    = 2  // going back once may be a rollback; twice, and the versions take turns
	settledAfter   = 10 // checks in a row with one meaning
	lull           = 3  // checks without a turn
	timelineLength = 20
)

// visit is one request for one site's file, and the judging of its answer.
type visit struct {
	*run
	*Record
	site   history.Site // as it is to be stored
	now    time.Time
	served *download.Response
	isKept bool // the answer becomes a version
}

// judge fills the record in, and moves the site's state on.
func (v *visit) judge(isLastTry bool) error {
	v.judges <- struct{}{}
	defer func() { <-v.judges }()
	good, err := stored(v.store, v.site.Origin, v.site.Good)
	if err != nil {
		return err
	}
	v.settleValidators(good)
	f := faultOf(v.served, good != nil && good.Outcome(match.RFC9309) == download.Served)
	if f.kind != "" && f.kind != v.site.Fault && !isLastTry {
		return errTryAgain
	}
	v.Record = &Record{Site: v.site.Origin, Event: Unchanged, Status: v.served.Status, Time: v.now}
	var dir *match.Directory
	if !f.isOpaque {
		dir = v.served.Directory()
	}
	v.FindClosed(dir)
	if f.kind != "" {
		err = v.judgeFault(f, dir)
	} else {
		err = v.judgeSound(good, dir)
	}
	if err != nil {
		return err
	}
	if v.served.Err != nil {
		dir = nil
	}
	v.checkExpectations(dir)
	v.conclude()
	if v.Table {
		return v.tabulate(dir)
	}
	return nil
}

// stored returns a version as the answer that it was, or nil for version 0.
func stored(store *history.Store, origin string, number int) (*download.Response, error) {
	if number == 0 {
		return nil, nil
	}
	v, err := store.Version(origin, number)
	return &download.Response{URL: origin + "/robots.txt", Status: v.Status, Body: v.Body}, err
}

// settleValidators takes "not modified" for the good copy, and the validators of any other answer for the next visit.
func (v *visit) settleValidators(good *download.Response) {
	if v.site.Confirm(v.served) {
		v.served = good
		return
	}
	v.site.Validators, v.site.Downloaded = v.served.Validators(), 0
	if v.site.URL != "" {
		v.site.Downloaded = v.now.Unix()
	}
}

// happen records an event, which stores the answer as a version.
func (v *visit) happen(event string) {
	if !v.isKept {
		v.site.Latest++
	}
	v.Event, v.isKept = event, true
	if event != New && event != Reworded {
		v.News, v.site.Changed = true, v.now.Unix()
	}
}

func (v *visit) say(format string, args ...any) {
	v.Summary = strings.TrimSpace(v.Summary + " " + fmt.Sprintf(format, args...))
}

// judgeSound judges a file, or the want of one on a site that has had none.
func (v *visit) judgeSound(good *download.Response, dir *match.Directory) error {
	wasBroken := v.site.Fault != ""
	if wasBroken {
		v.say("It answers again, after being broken since %s.", Clock(time.Unix(v.site.Changed, 0)))
	}
	var err error
	if good == nil {
		v.happen(New)
		v.say("%s", v.served.Meaning())
	} else if isSame(good, v.served) {
		err = v.holdSteady(dir)
	} else if c := compare(good, dir); c.Differs() {
		err = v.change(good, dir, c)
	} else {
		v.happen(Reworded)
		err = v.holdSteady(dir)
	}
	if wasBroken && v.Event != Changed {
		v.happen(Recovered)
	}
	if how := v.closure(); how != "" && (v.News || v.Event == New) {
		v.News = true
		v.say("%s", how)
	}
	if v.isKept {
		v.site.Good = v.site.Latest
	}
	v.site.Fault = ""
	return err
}

func isSame(a, b *download.Response) bool { return a.Status == b.Status && bytes.Equal(a.Body, b.Body) }

// change judges a file that means something other than the good copy.
func (v *visit) change(good *download.Response, dir *match.Directory, c prove.Comparison) error {
	earlier, err := stored(v.store, v.site.Origin, v.site.Earlier)
	if err != nil {
		return err
	}
	// This may be a deploy, and too costly to pass for a turn.
	isGrave := v.site.Steady >= lull && v.IsClosedToSearch()
	v.site.Steady = 0
	v.site.Turns++
	if earlier == nil || !isSame(earlier, v.served) && compare(earlier, dir).Differs() {
		v.site.Turns = 0
	}
	v.site.Good, v.site.Earlier = v.site.Earlier, v.site.Good
	if v.site.Turns > namedAtTurn && !isGrave {
		if !isSame(earlier, v.served) {
			v.happen(Reworded)
		}
		return nil
	}
	v.happen(Changed)
	v.describe(v.site.Earlier, good, c)
	switch v.site.Turns {
	case 1:
		v.say("It is back to what version %d said, by a rollback or because two versions take turns.", v.site.Good)
	case namedAtTurn:
		v.say("Two versions take turns, as behind a CDN whose servers disagree. No further turn is reported until one has lasted for %d checks.", settledAfter)
	}
	return nil
}

// holdSteady counts a check at which the meaning stayed, and says when versions no longer take turns.
func (v *visit) holdSteady(dir *match.Directory) error {
	if v.site.Turns == 0 {
		return nil
	}
	v.site.Steady++
	if v.site.Steady+1 < settledAfter {
		return nil
	}
	wasNamed := v.site.Turns >= namedAtTurn
	v.site.Turns, v.site.Steady = 0, 0
	if !wasNamed {
		return nil
	}
	other, err := stored(v.store, v.site.Origin, v.site.Earlier)
	if err != nil {
		return err
	}
	v.happen(Changed)
	v.say("The versions no longer take turns: one has lasted for %d checks, and is compared with the other.", settledAfter)
	v.describe(v.site.Earlier, other, compare(other, dir))
	return nil
}

// conclude copies the site's state to its record.
func (v *visit) conclude() {
	v.State, v.Version = OK, v.site.Good
	switch {
	case v.site.Fault != "":
		v.State, v.Version = Broken, v.site.Latest
	case v.site.Turns >= namedAtTurn:
		v.State = Alternating
		if v.Event != Changed {
			v.say("It takes turns with version %d, and has served version %d for %s.", v.site.Earlier, v.site.Good, prose.Count(v.site.Steady+1, "check"))
		}
	case v.served.File() == nil:
		v.State = NoFile
	}
	if v.site.Changed != 0 {
		v.LastChange = time.Unix(v.site.Changed, 0).UTC()
	}
}

func (v *visit) version() history.Version {
	hasBody := v.served.Outcome(match.RFC9309) == download.Served && v.served.Unreadable() == nil
	return history.Version{Number: v.site.Latest, Time: v.now, Status: v.Status, Event: v.Event, Summary: v.Summary, HasBody: hasBody}
}

func (v *visit) tabulate(dir *match.Directory) (err error) {
	if dir != nil {
		for _, a := range summary.WhoMayCrawl(dir, match.Auto, crawler.Tokens(crawler.Main()), prove.NewBudget(prove.DefaultSteps)) {
			v.Access = append(v.Access, a.Access)
		}
	}
	v.Timeline, err = v.store.Timeline(v.Site, v.site.Latest-timelineLength+1)
	if v.isKept {
		v.Timeline = append(v.Timeline, v.version())
	}
	return err
}

// update returns what the visit leaves in the store.
func (v *visit) update() (history.Update, error) {
	u := history.Update{Site: v.site}
	if v.isKept {
		u.Version = new(v.version())
		u.Version.Body = v.served.Body
	}
	if !v.News {
		return u, nil
	}
	record, err := json.Marshal(v.Record)
	u.News = map[history.Channel][]byte{}
	for _, channel := range v.Channels {
		u.News[channel] = record
	}
	return u, err
}
