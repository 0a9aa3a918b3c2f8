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

// look is one look at one site.
type look struct {
	*run
	*Record
	site   history.Site // as it is to be stored
	now    time.Time
	served *download.Response
	isKept bool // the answer becomes a version
}

// judge fills the record in, and moves the site's state on.
func (l *look) judge(isLastTry bool) error {
	l.judges <- struct{}{}
	defer func() { <-l.judges }()
	good, err := l.stored(l.site.Good)
	if err != nil {
		return err
	}
	l.settleValidators(good)
	f := faultOf(l.served, good != nil && good.Outcome(match.RFC9309) == download.Served)
	if f.kind != "" && f.kind != l.site.Fault && !isLastTry {
		return errTryAgain
	}
	l.Record = &Record{Site: l.site.Origin, Event: Unchanged, Status: l.served.Status, Time: l.now}
	var dir *match.Directory
	if !f.isOpaque {
		dir = l.served.Directory()
	}
	l.FindClosed(dir)
	if f.kind != "" {
		err = l.judgeFault(f, dir)
	} else {
		err = l.judgeSound(good, dir)
	}
	if err != nil {
		return err
	}
	if l.served.Err != nil {
		dir = nil
	}
	l.checkExpectations(dir)
	l.conclude()
	if l.Table {
		return l.tabulate(dir)
	}
	return nil
}

// stored returns a version as the answer that it was, or nil for version 0.
func (l *look) stored(number int) (*download.Response, error) {
	return stored(l.store, l.site.Origin, number)
}

func stored(store *history.Store, origin string, number int) (*download.Response, error) {
	if number == 0 {
		return nil, nil
	}
	v, err := store.Version(origin, number)
	return &download.Response{URL: origin + "/robots.txt", Status: v.Status, Body: v.Body}, err
}

// settleValidators takes "not modified" for the good copy, and the validators of any other answer for the next look.
func (l *look) settleValidators(good *download.Response) {
	if l.site.Confirm(l.served) {
		l.served = good
		return
	}
	l.site.Validators, l.site.Downloaded = l.served.Validators(), 0
	if l.site.URL != "" {
		l.site.Downloaded = l.now.Unix()
	}
}

// happen records an event, which stores the answer as a version.
func (l *look) happen(event string) {
	if !l.isKept {
		l.site.Latest++
	}
	l.Event, l.isKept = event, true
	if event != New && event != Reworded {
		l.News, l.site.Changed = true, l.now.Unix()
	}
}

func (l *look) say(format string, args ...any) {
	l.Summary = strings.TrimSpace(l.Summary + " " + fmt.Sprintf(format, args...))
}

// judgeSound judges a file, or the want of one on a site that has had none.
func (l *look) judgeSound(good *download.Response, dir *match.Directory) error {
	wasBroken := l.site.Fault != ""
	if wasBroken {
		l.say("It answers again, after being broken since %s.", Clock(time.Unix(l.site.Changed, 0)))
	}
	var err error
	if good == nil {
		l.happen(New)
		l.say("%s", l.served.Meaning())
	} else if isSame(good, l.served) {
		err = l.holdSteady(dir)
	} else if c := compare(good, dir); c.Differs() {
		err = l.change(good, dir, c)
	} else {
		l.happen(Reworded)
		err = l.holdSteady(dir)
	}
	if wasBroken && l.Event != Changed {
		l.happen(Recovered)
	}
	if how := l.closure(); how != "" && (l.News || l.Event == New) {
		l.News = true
		l.say("%s", how)
	}
	if l.isKept {
		l.site.Good = l.site.Latest
	}
	l.site.Fault = ""
	return err
}

func isSame(a, b *download.Response) bool { return a.Status == b.Status && bytes.Equal(a.Body, b.Body) }

// change judges a file that means something else than the good copy.
func (l *look) change(good *download.Response, dir *match.Directory, c prove.Comparison) error {
	earlier, err := l.stored(l.site.Earlier)
	if err != nil {
		return err
	}
	// This may be a deploy, and too costly to pass for a turn.
	isGrave := l.site.Steady >= lull && l.IsClosedToSearch()
	l.site.Steady = 0
	l.site.Turns++
	if earlier == nil || !isSame(earlier, l.served) && compare(earlier, dir).Differs() {
		l.site.Turns = 0
	}
	l.site.Good, l.site.Earlier = l.site.Earlier, l.site.Good
	if l.site.Turns > namedAtTurn && !isGrave {
		if !isSame(earlier, l.served) {
			l.happen(Reworded)
		}
		return nil
	}
	l.happen(Changed)
	l.describe(l.site.Earlier, good, c)
	switch l.site.Turns {
	case 1:
		l.say("It is back to what version %d said, by a rollback or because two versions take turns.", l.site.Good)
	case namedAtTurn:
		l.say("Two versions take turns, as behind a CDN whose servers disagree. No further turn is reported until one has lasted for %d checks.", settledAfter)
	}
	return nil
}

// holdSteady counts a check at which the meaning stayed, and says when versions no longer take turns.
func (l *look) holdSteady(dir *match.Directory) error {
	if l.site.Turns == 0 {
		return nil
	}
	l.site.Steady++
	if l.site.Steady+1 < settledAfter {
		return nil
	}
	wasNamed := l.site.Turns >= namedAtTurn
	l.site.Turns, l.site.Steady = 0, 0
	if !wasNamed {
		return nil
	}
	other, err := l.stored(l.site.Earlier)
	if err != nil {
		return err
	}
	l.happen(Changed)
	l.say("The versions no longer take turns: one has lasted for %d checks, and is compared with the other.", settledAfter)
	l.describe(l.site.Earlier, other, compare(other, dir))
	return nil
}

// conclude copies the site's state to its record.
func (l *look) conclude() {
	l.State, l.Version = OK, l.site.Good
	switch {
	case l.site.Fault != "":
		l.State, l.Version = Broken, l.site.Latest
	case l.site.Turns >= namedAtTurn:
		l.State = Alternating
		if l.Event != Changed {
			l.say("It takes turns with version %d, and has served version %d for %s.", l.site.Earlier, l.site.Good, prose.Count(l.site.Steady+1, "check"))
		}
	case l.served.File() == nil:
		l.State = NoFile
	}
	if l.site.Changed != 0 {
		l.LastChange = time.Unix(l.site.Changed, 0).UTC()
	}
}

func (l *look) version() history.Version {
	hasBody := l.served.Outcome(match.RFC9309) == download.Served && l.served.Unreadable() == nil
	return history.Version{Number: l.site.Latest, Time: l.now, Status: l.Status, Event: l.Event, Summary: l.Summary, HasBody: hasBody}
}

func (l *look) tabulate(dir *match.Directory) (err error) {
	if dir != nil {
		for _, a := range summary.WhoMayCrawl(dir, match.Auto, crawler.Tokens(crawler.Main()), prove.NewBudget(prove.DefaultSteps)) {
			l.Access = append(l.Access, a.Access)
		}
	}
	l.Timeline, err = l.store.Timeline(l.Site, l.site.Latest-timelineLength+1)
	if l.isKept {
		l.Timeline = append(l.Timeline, l.version())
	}
	return err
}

// update returns what the look leaves in the store.
func (l *look) update() (history.Update, error) {
	u := history.Update{Site: l.site}
	if l.isKept {
		u.Version = new(l.version())
		u.Version.Body = l.served.Body
	}
	if !l.News {
		return u, nil
	}
	record, err := json.Marshal(l.Record)
	u.News = map[history.Channel][]byte{}
	for _, channel := range l.Channels {
		u.News[channel] = record
	}
	return u, err
}
