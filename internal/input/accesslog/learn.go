package accesslog

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// learn works out the layout of a line that fits no known one, and reads the line by it.
// If the line lacks the URL where lines like it have one, no lone URL elsewhere takes its place.
func (p *parser) learn(line string, lacksURL []byte) outcome {
	if p.header != nil {
		p.cells = split(p.cells[:0], line, p.separator)
		if result := p.learnCells(layout{separator: p.separator, header: p.header}, slices.Contains(lacksURL, p.separator)); result != unreadable {
			return result
		}
		for i, c := range p.cells[:min(len(p.cells), len(p.header))] {
			k := &p.header[i]
			if k.rank > 0 && k.field == urlField && (c.text == "" || formOf(c.text) != noURL) && p.separator != ' ' {
				return unreadable // a damaged row
			}
		}
	}
	if !strings.Contains(line, "/") {
		return unreadable
	}
	for _, separator := range separators {
		if separator != anySpace && strings.IndexByte(line, separator) < 0 {
			continue
		}
		p.cells = split(p.cells[:0], line, separator)
		isWords := func(c cell) bool {
			return c.mark == 0 && (strings.Contains(c.text, ` "`) || strings.Contains(c.text, " {"))
		}
		if len(p.cells) < 2 || separator != anySpace && slices.ContainsFunc(p.cells, isWords) {
			continue
		}
		if result := p.learnCells(layout{separator: separator}, slices.Contains(lacksURL, separator)); result != unreadable {
			return result
		}
	}
	return unreadable
}

// learnCells places the fields by their names, then by a known run, and then by their looks.
func (p *parser) learnCells(l layout, lacksURL bool) outcome {
	l.cells, l.marks = len(p.cells), marksOf(p.cells, l.separator)
	if !p.placeByName(&l) {
		return unreadable
	}
	hasRun := l.header == nil && p.placeByRun(&l, false)
	if !hasRun && !(p.placeURL(&l, lacksURL) && p.placeAgent(&l)) && !(l.header == nil && p.mayGuess && p.placeByRun(&l, true)) {
		return unreadable
	}
	if l.header == nil {
		p.placeOthers(&l)
	}
	l.form = formOf(p.values[l.at[urlField]].text)
	l.url.isPath = l.url.isPath || l.url.rank == 0 && l.form == barePath && !l.isRun
	l.url.isEscaped = l.url.isEscaped && l.separator != ' ' // IIS shares CloudFront's names
	l.hasBraces = slices.ContainsFunc(p.cells, func(c cell) bool { return c.mark == '{' })
	for f, i := range l.at {
		if i != nowhere {
			l.labels[f] = strings.Clone(p.labels[i])
		}
	}
	if l.how == "" {
		l.how = l.describe()
	}
	result := p.apply(&l)
	if result == aRequest {
		kept := l
		if l.separator == anySpace && l.at[statusField] != nowhere && p.cells[l.at[agentField]].mark == '"' {
			kept.needed = slices.Max(l.at[:]) + 1
			kept.neededMarks = marksOf(p.cells[:kept.needed], anySpace)
		}
		p.layouts = slices.Insert(p.layouts[:min(len(p.layouts), mostLayouts-1)], 0, &kept)
	}
	return result
}

// placeByName uses a header, labels and the user's positions. It refuses a row whose columns have slipped.
func (p *parser) placeByName(l *layout) bool {
	for f := range l.at {
		l.at[f] = nowhere
	}
	p.values, p.labels = p.values[:0], p.labels[:0]
	hasURL := l.header != nil
	for _, c := range p.cells {
		label := ""
		if l.header == nil {
			label = labelOf(c)
		}
		c = c.without(label)
		p.values, p.labels = append(p.values, c), append(p.labels, label)
		hasURL = hasURL || c.mark == '"' || formOf(c.text) != noURL
	}
	if !hasURL {
		return false
	}
	var ranks [idField]int
	for i := range max(l.cells, len(l.header)) {
		var k key
		switch {
		case i < len(l.header):
			k = l.header[i]
		case l.header != nil && p.values[i].text != "":
			return false
		case p.labels[i] != "":
			k = p.key(p.labels[i][:len(p.labels[i])-1])
		}
		if l.cells < len(l.header) && i >= l.cells-1 && k.rank > 0 && (k.field <= agentField || k.field == queryField) {
			return false
		}
		if i >= l.cells {
			continue
		}
		if k.rules != nil && l.header != nil {
			l.ruled = append(l.ruled, i)
		}
		text := p.values[i].text
		switch {
		case k.isAside:
			p.values[i].text = ""
		case k.rank == 0 || k.field >= idField || ranks[k.field] > 0 && ranks[k.field] <= k.rank:
		case l.header == nil && k.field == hostField && isAddress(text): // LTSV's name for the client
		case k.field == agentField && l.cells < len(l.header) && agentLook(text) == noAgent:
			return false
		default:
			l.at[k.field], l.isNamed[k.field], ranks[k.field] = i, true, k.rank
			if k.field == urlField {
				l.url = k
			}
		}
	}
	for f, name := range fieldNames[:dateField] {
		if p.given[name] == "" || l.isNamed[f] {
			continue
		}
		n, _ := strconv.Atoi(p.given[name])
		if n >= 1 && n <= l.cells {
			l.at[f] = n - 1
		} else if field(f) <= agentField {
			return false
		}
		l.isNamed[f] = true
	}
	return true
}

// place puts a field in a cell, unless it has a place or the cell is taken.
func (l *layout) place(f field, i int) {
	if l.at[f] == nowhere && !l.isNamed[f] && i >= 0 && i < l.cells && !slices.Contains(l.at[:], i) {
		l.at[f] = i
	}
}

// run is a vendor's sequence of fields.
type run struct {
	name  string
	slots []string
	urlAt int
}

var runs = sync.OnceValue(func() (all []run) {
	for _, text := range known()["run"] {
		name, slots, _ := strings.Cut(text, ": ")
		all = append(all, run{name, strings.Fields(slots), slices.Index(strings.Fields(slots), "url")})
	}
	return all
})

// placeByRun looks for a run of formats.txt. A guess takes any text for the request and the User-Agent.
func (p *parser) placeByRun(l *layout, guess bool) bool {
	for at, c := range p.values {
		isURL := formOf(c.text) != noURL
		if !isURL && !(guess && c.mark == '"') || l.isNamed[urlField] && at != l.at[urlField] {
			continue
		}
		for _, r := range runs() {
			start := at - r.urlAt
			fits := start >= 0 && start+len(r.slots) <= l.cells
			for i := 0; fits && i < len(r.slots); i++ {
				fits = fitsSlot(p.values[start+i], r.slots[i], guess)
			}
			if !fits {
				continue
			}
			for i, slot := range r.slots {
				if f := slices.Index(fieldNames[:], slot); f >= 0 {
					l.place(field(f), start+i)
				}
			}
			if l.isRun = true; !l.isNamed[agentField] {
				l.how = r.name
			}
			return l.at[urlField] != nowhere && l.at[agentField] != nowhere
		}
	}
	return false
}

func fitsSlot(c cell, slot string, guess bool) bool {
	switch slot {
	case "status":
		return len(c.text) <= 3 && isNumber(c.text) || c.text == "-"
	case "bytes", "number":
		return isNumber(c.text) || c.text == "-"
	case "word":
		return !isNumber(c.text)
	case "quoted":
		return c.mark == '"'
	case "method":
		return c.text == "-" || c.text != "" && isLetter(c.text[0])
	case "time":
		return isTime(c.text)
	case "agent":
		return guess && c.mark == '"' || agentLook(c.text) != noAgent
	}
	return true
}

// placeURL takes a request line, or else a path, or else an address that cannot be the Referer:
// one that follows the method, or stands alone, with no status before it.
func (p *parser) placeURL(l *layout, lacksURL bool) bool {
	if l.isNamed[urlField] {
		return true
	}
	best, bestForm, count := nowhere, noURL, 0
	hasMethod, hasStatus := false, false
	for i, c := range p.values {
		form := formOf(c.text)
		switch {
		case isMethod(c.text):
			hasMethod, hasStatus = true, false
		case isStatus(c.text):
			hasStatus = true
		case form == noURL:
		case form == requestLine && !strings.Contains(c.text, " HTTP/") && !isMethod(c.text[:strings.IndexByte(c.text, ' ')]):
		case form != requestLine && (lacksURL || hasStatus && (form == absoluteURL || c.mark == '"' && l.separator == anySpace)):
		case form > bestForm:
			best, bestForm, count = i, form, 1
		case form == bestForm:
			count++
		}
	}
	if count > 1 && bestForm == requestLine || bestForm == absoluteURL && !hasMethod && (count > 1 || !hasStatus) {
		return false
	}
	l.place(urlField, best)
	return l.at[urlField] != nowhere
}

// placeAgent takes the cell that looks most like a User-Agent. Without a method, the
// line may be a row of an export, so it must look plainly so.
func (p *parser) placeAgent(l *layout) bool {
	if l.isNamed[agentField] {
		return true
	}
	best, bestLook := nowhere, likelyAgent
	if formOf(p.values[l.at[urlField]].text) == requestLine || slices.ContainsFunc(p.values, func(c cell) bool { return isMethod(c.text) }) {
		bestLook = noAgent
	}
	for i, c := range p.values {
		look := agentLook(c.text)
		isLoose := look < plainAgent && c.mark == 0 && l.separator == anySpace && i < l.at[urlField] // a user's or a server's name
		if look > bestLook && !isLoose {
			best, bestLook = i, look
		}
	}
	l.place(agentField, best)
	return l.at[agentField] != nowhere
}

// placeOthers finds the status, the size that follows it, the time, the client and the host.
func (p *parser) placeOthers(l *layout) {
	url := l.at[urlField]
	first := func(from, to int, is func(cell) bool) int {
		for i := max(from, 0); i < min(to, l.cells); i++ {
			if is(p.values[i]) && !slices.Contains(l.at[:], i) {
				return i
			}
		}
		return nowhere
	}
	status := func(c cell) bool { return isStatus(c.text) || c.text == "-1" }
	l.place(statusField, first(url, l.cells, status))
	l.place(statusField, first(0, url, status))
	if next := l.at[statusField] + 1; next > 0 && next < l.cells && (isNumber(p.values[next].text) || p.cells[next].text == "-") && p.labels[next] == "" {
		l.place(bytesField, next)
	}

	l.place(timeField, first(0, l.cells, func(c cell) bool { return c.mark == '[' && isTime(c.text) }))
	l.place(timeField, first(0, l.cells, func(c cell) bool { return isTime(c.text) }))
	if at := l.at[timeField]; at >= 0 && at+1 < l.cells && len(p.values[at].text) == 10 && strings.IndexByte(p.values[at+1].text, ':') == 2 {
		l.at[dateField], l.at[timeField] = at, at+1
	}

	l.place(ipField, first(0, url, func(c cell) bool { return isAddress(c.text) && c.mark != '{' }))
	l.place(ipField, first(0, url, func(c cell) bool { return isAddress(hostName(c.text)) }))
	if l.isRun {
		l.place(ipField, 0) // a name, where the server looks addresses up
	}
	l.place(ipField, first(url, l.cells, func(c cell) bool { return isAddress(c.text) }))

	l.isNamed[hostField] = l.isNamed[hostField] || l.at[hostField] != nowhere
	l.place(hostField, first(0, url, func(c cell) bool { return c.mark == '{' && isHost(c.text) }))
	if formOf(p.values[url].text) == barePath {
		l.place(hostField, first(url-2, url, func(c cell) bool { return isHost(c.text) }))
	}
	if ip := l.at[ipField]; ip > 0 && ip < url && !strings.Contains(p.values[ip-1].text, "/") {
		l.place(hostField, ip-1)
	}
}

func (l *layout) describe() string {
	parting := map[byte]string{anySpace: "spaces", ' ': "spaces", '\t': "tabs", '|': "|", ',': "commas", ';': "semicolons"}[l.separator]
	where := func(f field) string {
		if i := l.at[f]; i < len(l.header) {
			return "the column " + l.header[i].name
		}
		return "field " + strconv.Itoa(l.at[f]+1)
	}
	return fmt.Sprintf("fields parted by %s, with the URL in %s and the User-Agent in %s", parting, where(urlField), where(agentField))
}
