package accesslog

import (
	"math/bits"
	"slices"
	"strings"
)

const (
	mostCells   = 300
	mostLayouts = 16
	nowhere     = -1
)

// layout says which cell of a line of text holds each field.
type layout struct {
	separator   byte
	cells       int
	marks       uint64
	needed      int // the words up to the last field, or 0 if the whole line must be split
	neededMarks uint64
	at          [idField]int
	labels      [idField]string
	isNamed     [idField]bool // a name or the user placed the field, so its look does not matter
	form        urlForm
	url         key
	header      []key // nil unless the line is a row of a table
	ruled       []int // the columns whose keys have rules
	isRun       bool  // it is one of formats.txt
	hasBraces   bool
	how         string
}

// parser reads records, and remembers the layouts that it has worked out.
type parser struct {
	entry
	given    map[string]string
	mayGuess bool // a line without a plain User-Agent may be read, as the log has had its chance to show one

	cells, values []cell // values are the cells without their labels
	labels        []string
	hasBackslash  bool
	layouts       []*layout // the one that was last sure comes first
	header        []key
	headerLine    string
	separator     byte // the header's
	keys          map[string]key
	objects       objectParser
}

// parse fills the entry from a record.
func (p *parser) parse(line string) outcome {
	p.scratch = p.scratch[:0]
	return p.parseWithin(line, 0)
}

func (p *parser) parseWithin(line string, wrappers int) outcome {
	if line == "" {
		return unreadable
	}
	p.hasBackslash = strings.IndexByte(line, '\\') >= 0
	if line[0] == '{' && strings.HasPrefix(skipSpace(line[1:]), `"`) {
		return p.parseObject("", line, wrappers)
	}
	if line[len(line)-1] == '}' {
		if start := strings.Index(line, `{"`); start > 0 {
			if result := p.parseObject(line[:start], line[start:], wrappers); result != unreadable {
				return result
			}
		}
	}
	return p.parseText(line)
}

func (p *parser) parseText(line string) outcome {
	if names, ok := strings.CutPrefix(line, "#Fields:"); ok { // IIS writes a new one when its settings change
		p.setHeader("", ' ', split(nil, strings.Join(strings.Fields(names), " "), ' '))
	}
	if line[0] == '#' || line == p.headerLine {
		return passed
	}
	if p.separator == ' ' && strings.Count(line, "\t") == len(p.header)-1 {
		p.separator = '\t' // CloudFront's rows have tabs, under a header with spaces
	}
	if len(p.layouts) > 0 && p.startFits(p.layouts[0], line) {
		return aRequest
	}
	var lacksURL []byte // the separators by which the line has a known shape, but no URL in its place
	var marks uint64
	for i, l := range p.layouts {
		if i == 0 || l.separator != p.layouts[i-1].separator {
			p.cells = split(p.cells[:0], line, l.separator)
			marks = marksOf(p.cells, l.separator)
		}
		if len(p.cells) != l.cells || marks != l.marks {
			if p.isCutFrom(l) {
				return unreadable
			}
			continue
		}
		if result := p.apply(l); result != unreadable {
			if i > 0 && startsWithProduct(p.fields[agentField]) {
				copy(p.layouts[1:], p.layouts[:i])
				p.layouts[0] = l
			}
			return result
		}
		if formOf(p.cells[l.at[urlField]].text) == noURL && l.labels[urlField] == "" {
			lacksURL = append(lacksURL, l.separator)
		}
	}
	if result := p.learn(line, lacksURL); result != unreadable {
		return result
	}
	if p.readHeader(line) || p.header != nil && strings.Trim(line, ",;\t| \"") == "" || isServerMessage(line) {
		return passed
	}
	return unreadable
}

// startFits is the quick way to read words: it leaves those after the last field alone.
func (p *parser) startFits(l *layout, line string) bool {
	if l.needed == 0 {
		return false
	}
	var rest string
	p.cells, rest = splitWords(p.cells[:0], line, l.needed)
	if len(p.cells) != l.needed || marksOf(p.cells, anySpace) != l.neededMarks {
		return false
	}
	// The rest could hold the real User-Agent, or a second request.
	isWhole := rest == "" && l.needed == l.cells
	return (isWhole || startsWithProduct(p.cells[l.at[agentField]].text) && (len(rest) < 32 || !strings.Contains(rest, "HTTP/"))) && p.apply(l) == aRequest
}

// marksOf sums up which words are in quotes or brackets. A table quotes only the cells that need it.
func marksOf(cells []cell, separator byte) (marks uint64) {
	if separator == anySpace {
		for i := range cells {
			marks = bits.RotateLeft64(marks, 3) ^ uint64(cells[i].mark)
		}
	}
	return marks
}

// isCutFrom reports whether the line stops within what a longer layout has as its URL or User-Agent.
func (p *parser) isCutFrom(l *layout) bool {
	last := len(p.cells) - 1
	if last < 1 || last >= l.cells-1 || p.cells[last].mark != 0 || l.header != nil {
		return false
	}
	text := p.cells[last].text
	return last == l.at[urlField] && formOf(text) != noURL || last == l.at[agentField] && startsWithProduct(text) && !strings.HasSuffix(text, ")")
}

// apply fills the entry from the cells, and returns unreadable if their looks do not fit the layout.
func (p *parser) apply(l *layout) outcome {
	p.reset()
	v := &p.fields
	for f, i := range &l.at {
		if i == nowhere {
			continue
		}
		v[f] = p.cells[i].text
		if label := l.labels[f]; label != "" {
			if !strings.HasPrefix(v[f], label) {
				return unreadable
			}
			v[f] = p.cells[i].without(label).text
		}
	}
	if p.hasBackslash || l.hasBraces || l.separator != anySpace {
		p.unescapeFields(l)
	}
	if !p.urlFits(l) || !p.agentFits(l) || !p.numbersFit(l) {
		return unreadable
	}
	if !l.isNamed[hostField] && v[hostField] != "" && !isHost(v[hostField]) {
		v[hostField] = ""
	}
	for _, i := range l.ruled {
		p.isPassed = p.isPassed || l.header[i].passes(p.cells[i].text)
	}
	p.how, p.hasQuery = l.how, l.at[queryField] != nowhere
	return p.finish(&l.url)
}

// unescapeFields undoes the escapes of CSV, of HAProxy or of other servers.
func (p *parser) unescapeFields(l *layout) {
	v := &p.fields
	for _, f := range []field{urlField, queryField, agentField} {
		switch {
		case v[f] == "":
		case l.separator != anySpace && p.cells[l.at[f]].mark != 0 && strings.Contains(v[f], `""`):
			v[f] = strings.ReplaceAll(v[f], `""`, `"`)
		case l.hasBraces:
			v[f] = p.unescapeHex(v[f], "#", `"#{|}`)
		case l.header == nil && p.hasBackslash:
			v[f] = p.unescape(v[f])
		}
	}
}

// urlFits keeps a layout from taking another format's Referer for the URL.
func (p *parser) urlFits(l *layout) bool {
	if l.isNamed[urlField] {
		return true
	}
	url := p.fields[urlField]
	if l.form == requestLine && strings.HasPrefix(url, "GET ") {
		return true
	}
	form := formOf(url)
	isRequest := func(c cell) bool { return strings.Contains(c.text, " HTTP/") }
	return form == noURL || form == l.form && (form != absoluteURL || !slices.ContainsFunc(p.cells, isRequest))
}

// agentFits refuses a User-Agent that is cut, and an odd one where another cell plainly holds the real one.
func (p *parser) agentFits(l *layout) bool {
	agent, at := p.fields[agentField], l.at[agentField]
	if mark := p.cells[at].mark; (mark == '{' || mark == 0 && at == l.cells-1) && (isCutAgent(agent) || p.cells[at].text == l.labels[agentField] && l.labels[agentField] != "") {
		return false
	}
	if startsWithProduct(agent) || l.isNamed[agentField] && (isBlank(agent) || p.given["agent"] != "") {
		return true
	}
	for i, c := range p.cells {
		if i != at && startsWithProduct(c.text) && agentLook(c.text) == plainAgent {
			return false
		}
	}
	return true
}

func (p *parser) numbersFit(l *layout) bool {
	status, size := p.fields[statusField], p.fields[bytesField]
	if l.at[statusField] == nowhere && l.header == nil && p.given["status"] == "" {
		return !slices.ContainsFunc(p.cells, func(c cell) bool { return isStatus(c.text) }) || l.isNamed[urlField]
	}
	if next := l.at[bytesField] + 1; size == "-" && !l.isRun && !l.isNamed[bytesField] && next < len(p.cells) && isNumber(p.cells[next].text) {
		p.fields[bytesField] = "" // it may be a field of flags, as Envoy's is
	}
	return (l.isNamed[statusField] || status == "200" || len(status) <= 3 && isNumber(status) || isBlank(status) || status == "-1") &&
		(l.isNamed[bytesField] || isBlank(size) || isNumber(size))
}

// readHeader reports whether a line names the columns of a table, and if so reads later rows by it.
func (p *parser) readHeader(line string) bool {
	if strings.Contains(line, " HTTP/") {
		return false
	}
	lower := strings.ToLower(line[:min(len(line), 4096)])
	mentions := func(word string) bool { return word != "" && strings.Contains(lower, strings.ToLower(word)) }
	if !slices.ContainsFunc([]string{"url", "uri", "path", "agent", "request", p.given["url"], p.given["agent"]}, mentions) {
		return false
	}
	for _, separator := range separators[:len(separators)-1] {
		p.cells = split(p.cells[:0], line, separator)
		count, hasField := 0, false
		for _, c := range p.cells {
			if len(p.cells) < 2 || len(c.text) > 64 || formOf(c.text) != noURL || isNumber(c.text) || isTime(c.text) || startsWithProduct(c.text) {
				count = 0
				break
			}
			if k := p.key(c.text); k.rank > 0 {
				count, hasField = count+1, hasField || k.field <= agentField
			}
		}
		if hasField && (count > 1 || count == 1 && !p.mayGuess) {
			p.setHeader(line, separator, p.cells)
			return true
		}
	}
	return false
}

func (p *parser) setHeader(line string, separator byte, names []cell) {
	p.headerLine, p.separator, p.header = strings.Clone(line), separator, nil
	for _, name := range names {
		p.header = append(p.header, p.key(name.text))
	}
	p.layouts = slices.DeleteFunc(p.layouts, func(l *layout) bool { return l.header != nil || l.separator == separator })
}

// key looks up a name, and remembers a bounded number of answers.
func (p *parser) key(name string) key {
	name = name[:min(len(name), longestKey)]
	k, ok := p.keys[name]
	if !ok {
		if len(p.keys) >= mostKeys {
			clear(p.keys)
		}
		k = keyNamed(strings.Clone(name), p.given)
		p.keys[k.name] = k
	}
	return k
}
