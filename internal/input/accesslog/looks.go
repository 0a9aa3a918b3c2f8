package accesslog

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/crawler"
)

// urlForm is the way in which a value holds a URL.
type urlForm int

const (
	noURL urlForm = iota
	absoluteURL
	barePath
	requestLine
)

func formOf(text string) urlForm {
	if strings.HasPrefix(text, "/") {
		return barePath
	}
	target := afterMethod(text)
	isAbsolute := len(target) > 7 && target[6] == '/' && (strings.HasPrefix(target, "https://") || strings.EqualFold(target[:7], "http://") || strings.EqualFold(target[:8], "https://"))
	switch {
	case len(target) < len(text) && (isAbsolute || strings.HasPrefix(target, "/")):
		return requestLine
	case isAbsolute:
		return absoluteURL
	}
	return noURL
}

// afterMethod returns what follows the first word of a request line, and any other text whole.
func afterMethod(text string) string {
	end := 0
	for end < len(text) && isLetter(text[end]) {
		end++
	}
	if end == 0 || end == len(text) || text[end] != ' ' {
		return text
	}
	return text[end+1:]
}

func isMethod(text string) bool {
	return slices.Contains([]string{"GET", "HEAD", "POST", "PUT", "DELETE", "PATCH", "OPTIONS"}, text)
}

// startsWithProduct reports whether text starts with a name and a version, as most User-Agents do.
func startsWithProduct(text string) bool {
	if strings.HasPrefix(text, "Mozilla/") {
		return true
	}
	end := 0
	for end < len(text) && (isLetter(text[end]) || end > 0 && (isDigit(text[end]) || text[end]-'-' < 2 || text[end] == '_')) {
		end++
	}
	return end > 1 && end+1 < len(text) && text[end] == '/' && isDigit(text[end+1]) && text[:end] != "HTTP"
}

// How much a value looks like a User-Agent.
const (
	noAgent     = iota
	maybeAgent  // a name and a version
	likelyAgent // a crawler's name alone
	plainAgent
)

func agentLook(text string) int {
	if len(text) < 4 || !isLetter(text[0]) || formOf(text) != noURL {
		return noAgent
	}
	isProduct := startsWithProduct(text)
	switch {
	case isProduct && (strings.HasPrefix(text, "Mozilla") || strings.Contains(text, "(") || namesCrawler(text)),
		strings.Contains(text, "(compatible"), strings.Contains(text, "+http"):
		return plainAgent
	case isProduct:
		return maybeAgent
	case !strings.ContainsAny(text, `=:"`) && !isHost(text) && namesCrawler(text):
		return likelyAgent
	}
	return noAgent
}

func namesCrawler(text string) bool {
	if !strings.ContainsAny(text, " /") && crawler.Lookup(text) != nil {
		return true
	}
	return crawler.BotName(text) != "" || strings.ContainsAny(text, " /") && crawler.FromHeader(text) != nil
}

// isCutAgent reports whether a User-Agent stops short, before any crawler's name.
func isCutAgent(text string) bool {
	if strings.HasSuffix(text, ")") {
		return false
	}
	closed := strings.LastIndexByte(text, ')')
	isOpen := strings.Contains(text[closed+1:], "(") || closed < 0 && text != "" && strings.HasPrefix("Mozilla/5.0", text[:min(len(text), 11)])
	return isOpen && !namesCrawler(text)
}

func isNumber(text string) bool {
	for i := range len(text) {
		if !isDigit(text[i]) {
			return false
		}
	}
	return text != ""
}

// isStatus leaves out most numbers that no server answers with, as they are sizes or times.
func isStatus(text string) bool {
	return len(text) == 3 && isNumber(text) && text >= "100" && text <= "530" && (text[1] == '0' || text >= "400")
}

func isTime(text string) bool {
	return len(text) >= 10 && isDigit(text[0]) && (text[4] == '-' || text[4] == '/' || text[2] == '/' && isLetter(text[3]) || text[0] == '1' && isNumber(text[:10]))
}

// isAddress reports whether text is an IP address without a port, or a list that starts with one.
func isAddress(text string) bool {
	text, _, _ = strings.Cut(text, ",")
	colons := strings.Count(text, ":")
	isFour := colons == 0 && strings.Count(text, ".") == 3 && strings.Trim(text, ".0123456789") == ""
	return isFour || (colons == 7 || strings.Contains(text, "::")) && strings.Trim(text, "[].:0123456789abcdefABCDEF") == ""
}

// isHost reports whether text is a name with a dot or a port.
func isHost(text string) bool {
	name, port, hasPort := strings.Cut(text, ":")
	dot := strings.LastIndexByte(name, '.')
	return strings.IndexByte(name, '/') < 0 && strings.IndexByte(name, ' ') < 0 &&
		(isNumber(port) || !hasPort && dot > 0 && dot+1 < len(name) && isLetter(name[dot+1]))
}

// isServerMessage reports whether a line starts with a mark such as [error] or [core:notice].
func isServerMessage(line string) bool {
	start := -1
	for i := range min(len(line), 64) {
		c := line[i]
		if (c == ']' || c == '\t' || c == '\x1b') && start > 0 && slices.ContainsFunc(known()["severity"], func(s string) bool { return strings.EqualFold(s, line[start:i]) }) {
			return strings.Contains(line[i:], " ") && !hasSignOfRequest(line)
		}
		if c == '[' || c == '\t' || c == ':' || c == 'm' && i > 0 && isDigit(line[i-1]) { // the last ends a colour
			start = i + 1
		}
	}
	return false
}

// hasSignOfRequest tells a request that could not be read from a message. nginx's errors quote their request.
func hasSignOfRequest(text string) bool {
	return strings.Contains(text, " HTTP/") && !strings.Contains(text, `, request: "`) ||
		strings.Contains(text, "Mozilla/") || strings.Contains(text, "http.log.access")
}

func isBlank(value string) bool { return value == "" || value == "-" }

func isDigit(c byte) bool { return c-'0' < 10 }

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }
