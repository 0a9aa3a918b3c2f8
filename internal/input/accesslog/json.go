package accesslog

import (
	"slices"
	"strings"
)

const (
	mostKeys   = 5000
	longestKey = 200
	mostDepth  = 32
	byLook     = 1000 // the rank of a key that only its value gave away
	unlike     = 2000 // is added to the rank of a value that does not look like its field
)

// node is a JSON path that the log has had. What its name says is looked up once, and
// it knows the key that came next, so that most lines are read by comparing prefixes.
type node struct {
	key
	text        string // as last written, with its punctuation, such as `,"status":`
	first, next *node
	inside      map[string]*node

	// These are set once the node has been the URL of a request with a User-Agent.
	agent     *node
	hasStatus bool
	how       string
}

// objectParser is the state of reading JSON.
type objectParser struct {
	root      node
	nodes     int
	ranks     [fieldCount]int
	from      [fieldCount]*node
	isLooking bool // keys are being judged by their values
	wantsURL  bool // no key that is known holds the URL
	hasMany   bool // the object holds several requests
}

// parseObject reads a JSON object, which may follow a prefix or wrap a line of another format.
func (p *parser) parseObject(prefix, text string, wrappers int) outcome {
	o, v := &p.objects, &p.fields
	if o.nodes > mostKeys {
		*o = objectParser{}
	}
	if !p.scanRecord(text, false) {
		return unreadable
	}
	if o.from[urlField] == nil && strings.Contains(v[messageField], "HTTP/") {
		return p.parseMessage(wrappers)
	}
	if o.ranks[urlField] == 0 || o.ranks[urlField] > unlike || o.ranks[agentField] == 0 || o.ranks[agentField] > unlike {
		o.wantsURL = o.from[urlField] == nil && p.given["url"] == ""
		p.scanRecord(text, true)
	}
	if strings.Contains(prefix, "\t") { // Caddy's console form has a time, a level, a logger and a message
		v[timeField], v[levelField], _ = strings.Cut(prefix, "\t")
		if logger := p.key("logger"); !strings.Contains(prefix, "\thttp.log.access") {
			p.isPassed = p.isPassed || slices.ContainsFunc(strings.Split(prefix, "\t"), logger.passes)
		}
	}
	url, agent := o.from[urlField], o.from[agentField]
	hasStatus := o.from[statusField] != nil
	switch {
	case p.isPassed:
		return passed
	case o.hasMany:
		return unreadable
	case url == nil || agent == nil && (url.agent == nil || url.hasStatus != hasStatus):
		if prefix != "" && v[levelField] != "" && url == nil && agent == nil && !hasStatus {
			return passed
		}
		return p.parseMessage(wrappers)
	case agent != nil && agent != url.agent:
		url.agent, url.how = agent, "JSON with the URL in "+url.name+" and the User-Agent in "+agent.name
	}
	url.hasStatus, p.how, p.hasQuery = hasStatus, url.how, o.from[queryField] != nil
	return p.finish(&url.key)
}

// parseMessage reads the text in an object that is no request itself. It is the
// server's own message if it has a level, or Docker took it from standard error.
func (p *parser) parseMessage(wrappers int) outcome {
	o, v := &p.objects, &p.fields
	message, outerTime := trimLine(v[messageField]), v[timeField]
	if o.from[messageField] == nil || wrappers > 2 {
		return unreadable
	}
	isOwn := (v[levelField] != "" || v[streamField] == "stderr" || message == "" && v[streamField] != "") &&
		o.from[agentField] == nil && (o.from[urlField] == nil || o.from[statusField] == nil)
	result := p.parseWithin(message, wrappers+1)
	if result == unreadable && isOwn && !hasSignOfRequest(message) && !strings.HasPrefix(message, "{") {
		return passed
	}
	if v[timeField] == "" {
		v[timeField] = outerTime
	}
	return result
}

func (p *parser) scanRecord(text string, isLooking bool) bool {
	o := &p.objects
	p.reset()
	o.ranks, o.from, o.isLooking, o.hasMany = [fieldCount]int{}, [fieldCount]*node{}, isLooking, false
	rest, ok := p.scanObject(&o.root, text[1:], 0)
	return ok && (rest == "" || rest == ",")
}

// scanObject reads an object from just after its opening brace, and returns what follows it.
func (p *parser) scanObject(parent *node, text string, depth int) (rest string, ok bool) {
	for expected := &parent.first; ; {
		n := *expected
		if n == nil || !strings.HasPrefix(text, n.text) {
			if rest = skipSpace(text); rest != "" && rest[0] == '}' {
				return rest[1:], true
			}
			if n = p.nodeAt(parent, text); n == nil {
				return "", false
			}
			*expected = n
		}
		if text, ok = p.scanValue(n, text[len(n.text):], depth); !ok {
			return "", false
		}
		expected = &n.next
	}
}

// nodeAt returns the node of the key that text starts with, or nil.
func (p *parser) nodeAt(parent *node, text string) *node {
	name, isQuoted := strings.CutPrefix(skipSpace(strings.TrimPrefix(skipSpace(text), ",")), `"`)
	end := closingQuote(name)
	if !isQuoted || end < 0 {
		return nil
	}
	after, hasColon := strings.CutPrefix(skipSpace(name[end+1:]), ":")
	written := text[:len(text)-len(after)]
	if !hasColon || len(written) > 10*longestKey {
		return nil
	}
	n := parent.inside[name[:end]]
	if n == nil {
		n = &node{key: p.key(strings.TrimPrefix(parent.name+"."+name[:end], "."))}
		if parent.inside == nil {
			parent.inside = map[string]*node{}
		}
		parent.inside[strings.Clone(name[:end])] = n
		p.objects.nodes++
	}
	if n.text != written {
		n.text = strings.Clone(written)
	}
	return n
}

// scanValue reads a value, and returns what follows it. The items of a list share their key.
func (p *parser) scanValue(n *node, text string, depth int) (rest string, ok bool) {
	text = skipSpace(text)
	if text == "" || depth > mostDepth {
		return "", false
	}
	var value string
	switch text[0] {
	case '{':
		return p.scanObject(n, text[1:], depth+1)
	case '[':
		for text, ok = skipSpace(text[1:]), true; ok && !strings.HasPrefix(text, "]"); {
			if strings.HasPrefix(text, "}") {
				return "", false
			}
			text, ok = p.scanValue(n, text, depth+1)
			text = skipSpace(strings.TrimPrefix(skipSpace(text), ","))
		}
		return strings.TrimPrefix(text, "]"), ok
	case '"':
		end := strings.IndexByte(text[1:], '"') + 1
		if end > 0 && text[end-1] == '\\' {
			end = closingQuote(text[1:]) + 1
		}
		if end == 0 {
			return "", false
		}
		value, rest = text[1:end], text[end+1:]
	default:
		end := 0
		for end < len(text) && text[end] != ',' && text[end]|0x20 != '}' && text[end] > '"' {
			end++
		}
		if value, rest = text[:end], text[end:]; end == 0 && text[0] != ',' && text[0] != '}' {
			return "", false // nginx itself leaves an unquoted variable empty
		}
		if value == "null" {
			value = ""
		}
	}
	o := &p.objects
	switch {
	case n.rules != nil || o.isLooking || n.rank > 0 && (n.field <= agentField || p.hasBackslash && n.field != streamField || o.ranks[n.field] > 0 || value == ""):
		p.take(n, value)
	case n.rank > 0: // the usual case of take, without its cost
		p.fields[n.field], o.ranks[n.field], o.from[n.field] = value, n.rank, n
	}
	return rest, true
}

// take gives a value to its key's field, unless a better key has done so.
func (p *parser) take(n *node, value string) {
	o := &p.objects
	if n.rules != nil && n.passes(value) {
		p.isPassed = true
	}
	if n.rank == 0 && o.isLooking && !n.isAside {
		p.judge(n, p.unescape(value))
	}
	if p.hasBackslash {
		value = p.unescape(value)
	}
	f, rank := n.field, n.rank
	switch {
	case rank == 0:
		return
	case f == urlField && formOf(value) == noURL && !n.isRelative, f == agentField && rank == byLook && agentLook(value) == noAgent:
		rank += unlike
	case value == "":
		rank += byLook / 2
	}
	o.hasMany = o.hasMany || f == urlField && o.from[f] == n
	if o.ranks[f] == 0 || rank < o.ranks[f] {
		p.fields[f], o.ranks[f], o.from[f] = value, rank, n
	}
}

// judge gives an unknown key the field that its value looks like. A whole address
// could be the Referer, so only a path or a request line is taken for the URL.
func (p *parser) judge(n *node, value string) {
	o := &p.objects
	switch form := formOf(value); {
	case strings.Contains(value, " HTTP/") && strings.Contains(value, ` "`), strings.HasPrefix(value, `{"`):
		n.field, n.rank = messageField, 1
	case p.given["url"] == "" && form == requestLine && strings.Contains(value, " HTTP/"):
		n.field, n.rank = urlField, byLook-1
	case o.wantsURL && form == barePath && o.from[urlField] == nil:
		n.field, n.rank, n.isPath = urlField, byLook, true
	case p.given["agent"] == "" && (startsWithProduct(value) || strings.Contains(value, "(")) && agentLook(value) == plainAgent:
		n.field, n.rank = agentField, byLook
	}
}

func skipSpace(text string) string {
	for text != "" && text[0] <= ' ' {
		text = text[1:]
	}
	return text
}
