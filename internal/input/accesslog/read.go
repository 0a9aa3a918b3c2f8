// Package accesslog reads web servers' access logs, and replays them against a robots.txt, in bounded memory.
package accesslog

import (
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"strings"
	"time"

	"github.com/robotsmith/robotsmith/internal/engine/prose"
)

// Request is what a log line says. Its strings last only until the next line is read.
type Request struct {
	URL    string    // the path and query
	Agent  string    // the User-Agent header
	Host   string    // in lower case, without a port; "" where the log has none
	IP     string    // as logged: it may have a port, or be a list that starts with the client
	Status int       // 0 where the log has none
	Bytes  int64     // -1 where the log has none
	Time   time.Time // read only where Options has Since or Until, as it is slow
}

// Options says how to read a log, and which of its requests are wanted.
type Options struct {
	Fields       map[string]string // a JSON path, a column or a position, by one of FieldNames
	Host         string
	Since, Until time.Time // Until itself is outside
}

// Coverage says how much of a log could be read.
type Coverage struct {
	Read, Unread, FirstUnread int             // lines; the last is a line number
	Passed                    int             // lines that a rule passes over, such as headers
	How                       string          // how the log was read, as a phrase for the user
	PathsOnly                 bool            // the log's layout has no place for a query
	BadNumber                 error           // the first status or size that is no number, and was not counted
	LeftOut                   int             // of those read, the requests that Options does not want
	Hosts                     map[string]bool // empty unless most requests name one
}

const (
	sampleLines = 100     // are judged together, to choose a format
	mostWaiting = 8 << 20 // bytes that may wait for that choice
	mostHosts   = 1000
	longestHost = 255
)

// reading is the state of one call of Read.
type reading struct {
	Coverage
	options Options
	visit   func(Request) error
	format  format
	entry   entry

	seen                 [fieldCount]bool // some request has the field
	hasAgent             bool
	withHost             int
	lastLogged, lastHost string // most requests are to the host of the one before
	badTime              error
	seed                 maphash.Seed
	recent               [4096]uint64 // hashes of the ids of recent requests
}

// Read calls visit for each request of a log. It chooses the format once, and
// refuses a log that lacks the User-Agent or anything else that the options need.
func Read(log io.Reader, o Options, visit func(Request) error) (Coverage, error) {
	o.Host = hostName(o.Host)
	r := &reading{Coverage: Coverage{Hosts: map[string]bool{}}, options: o, visit: visit, seed: maphash.MakeSeed()}
	source := newRecords(log)
	for _, waiting := range r.chooseFormat(source) {
		if err := r.add(waiting); err != nil {
			return r.Coverage, err
		}
	}
	for r.format != nil && source.Scan() {
		if err := r.add(source.record()); err != nil {
			return r.Coverage, err
		}
	}
	if 2*r.withHost <= r.Read {
		clear(r.Hosts) // they come from probes for an open proxy
	}
	if err := source.Err(); err != nil {
		return r.Coverage, fmt.Errorf("stopped after %s: %w", prose.Count(source.ended, "line"), err)
	}
	return r.Coverage, r.problem()
}

// Recognise reports whether the start of a file is plainly a log, and not a list of URLs or an export.
func Recognise(head []byte) bool {
	c, err := Read(strings.NewReader(string(head)), Options{}, func(Request) error { return nil })
	return err == nil && c.Read > 0
}

// chooseFormat reads until a format fits or the log ends, and returns the records that had to wait.
func (r *reading) chooseFormat(source *records) []record {
	var waiting []record
	size := 0
	for more := true; more && r.format == nil; {
		if size > mostWaiting {
			for _, lost := range waiting {
				r.countUnread(lost)
			}
			waiting, size = nil, 0
		}
		start := len(waiting)
		for more && len(waiting) < start+sampleLines {
			more = source.Scan()
			if more {
				next := source.record()
				next.text = strings.Clone(next.text)
				waiting = append(waiting, next)
				size += len(next.text) + 32
			}
		}
		r.format = choose(waiting[start:], r.options.Fields)
	}
	return waiting
}

func (r *reading) countUnread(line record) {
	r.Unread++
	r.FirstUnread = cmp.Or(r.FirstUnread, line.line)
}

func (r *reading) add(line record) error {
	result := unreadable
	if r.format != nil {
		result = r.entry.read(r.format, line.text)
	}
	if result == unreadable && (!line.isStderr || r.format == nil) {
		r.countUnread(line)
	}
	if result != aRequest || r.isRepeat() {
		if result != unreadable || line.isStderr && r.format != nil {
			r.Passed++
		}
		return nil
	}
	request := r.request(line)
	o := &r.options
	if !o.Since.IsZero() || !o.Until.IsZero() {
		var ok bool
		request.Time, ok = r.time(line)
		if !ok {
			r.countUnread(line)
			return nil
		}
	}
	r.Read++
	if o.Host != "" && request.Host != o.Host || request.Time.Before(o.Since) || !o.Until.IsZero() && !request.Time.Before(o.Until) {
		r.LeftOut++
		return nil
	}
	return r.visit(request)
}

// isRepeat reports whether the entry is one more message about a recent request, as Vercel writes them.
func (r *reading) isRepeat() bool {
	id := r.entry.values[idField]
	if id == "" {
		return false
	}
	hash := maphash.String(r.seed, id)
	slot := &r.recent[hash%uint64(len(r.recent))]
	repeated := *slot == hash
	*slot = hash
	return repeated
}

func (r *reading) request(line record) Request {
	v := &r.entry.values
	if len(r.options.Fields) > 0 {
		for f := range queryField {
			r.seen[f] = r.seen[f] || v[f] != ""
		}
	}
	r.hasAgent = r.hasAgent || !isBlank(v[agentField])
	request := Request{URL: v[urlField], Agent: v[agentField], IP: v[ipField], Bytes: r.number(bytesField, line)}
	request.Status = int(max(0, r.number(statusField, line)))
	if v[bytesField] == "-" { // Apache's zero
		request.Bytes = 0
	}
	if isBlank(v[hostField]) {
		return request
	}
	request.Host = r.noteHost(v[hostField])
	return request
}

// noteHost counts a request that names its host, and returns the host's plain name.
func (r *reading) noteHost(logged string) string {
	r.withHost++
	if logged == r.lastLogged {
		return r.lastHost
	}
	r.lastLogged = strings.Clone(logged[:min(len(logged), longestHost)])
	r.lastHost = hostName(r.lastLogged)
	if len(r.Hosts) < mostHosts {
		r.Hosts[r.lastHost] = true
	}
	return r.lastHost
}

// number returns a field's value, or -1. Vercel itself logs -1 where there was no answer.
func (r *reading) number(f field, line record) int64 {
	text := r.entry.values[f]
	n := wholeNumber(text)
	if n < 0 && r.BadNumber == nil && !isBlank(text) && text != "-1" {
		r.BadNumber = fmt.Errorf("line %d: the %s %q is not a whole number, so it and any like it are not counted", line.line, fieldNames[f], prose.Short(text))
	}
	return n
}

func hostName(host string) string {
	if colon := strings.LastIndexByte(host, ':'); colon >= 0 && !strings.HasSuffix(host, "]") {
		host = host[:colon]
	}
	return strings.ToLower(strings.TrimSuffix(host, "."))
}

func (r *reading) time(line record) (time.Time, bool) {
	date, text := r.entry.values[dateField], r.entry.values[timeField]
	switch {
	case text == "":
		text = date
	case date != "" && strings.IndexByte(text, ':') == 2:
		text = r.entry.join(date, " ", text)
	}
	t, ok := ParseTime(text)
	if !ok && r.badTime == nil {
		r.badTime = fmt.Errorf("line %d: %q is not a time such as 2026-12-01T10:00:00Z, which --since and --until need; --field time=KEY says where it is", line.line, prose.Short(text))
	}
	return t, ok
}

// problem says why a log that was read to its end is of no use, or is nil.
func (r *reading) problem() error {
	switch {
	case r.Read == 0 && r.badTime != nil:
		return r.badTime
	case r.Read == 0 && r.Unread > 0:
		return fmt.Errorf("found no request with a User-Agent in its %s: have the server log it, as the combined format does, or say where they are with --field url=KEY --field agent=KEY", prose.Count(r.Unread, "line"))
	case r.Read == 0:
		return nil
	case !r.hasAgent:
		return errors.New("the User-Agent is empty in every request: have the server log it, or say where it is with --field agent=KEY")
	case r.options.Host != "" && len(r.Hosts) == 0:
		return errors.New("it does not say which host was asked: leave out --host, or say where it is with --field host=KEY")
	}
	for f, name := range FieldNames() {
		if key := r.options.Fields[name]; key != "" && !r.seen[f] {
			return fmt.Errorf("no request has a value at %q, which --field gives for %s", key, name)
		}
	}
	return nil
}
