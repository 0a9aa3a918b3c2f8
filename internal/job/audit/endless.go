package audit

import (
	"context"
	"regexp"
	"strings"
)

// This file tells a rule that closes an endless space of URLs, where a Disallow is worth more than
// a noindex, from one that closes plain pages.

// manyLinked is how many URLs under one rule the small sample must link to, for them to count as endless.
const manyLinked = 5

var (
	// searchOrCalendar matches a path with such a folder or file, or one that ends in a date.
	searchOrCalendar = regexp.MustCompile(`(?i)/(?:search|calendar)(?:[/.]|$)|/(?:19|20)\d\d(?:[-/]\d\d?){1,2}/?$`)
	number           = regexp.MustCompile(`\d+`)
)

// isInEndlessSpace reports whether a page that a rule closes seems to be one of an endless series.
func (w *pageWalk) isInEndlessSpace(ctx context.Context, v visit, by rule) bool {
	if by.line == 0 || by.line == by.robots.viewer.Decide("/").Line {
		return false // the whole site is closed
	}
	isNamed := strings.TrimSuffix(by.robots.directory.File.Line(by.line).Value, "$") == v.path
	if strings.ContainsAny(v.path, "?;") && !isNamed || searchOrCalendar.MatchString(v.path) {
		return true
	}
	linked, series := map[string]bool{}, number.ReplaceAllString(v.path, "0")
	for _, from := range w.visited {
		for _, link := range from.Links {
			r, path := w.siteRobots(ctx, link.URL)
			if r != by.robots || r.viewer.Decide(path).Line != by.line {
				continue
			}
			linked[path] = true
			isNext := from.url == v.url && path != v.path && number.ReplaceAllString(path, "0") == series
			if isNext || len(linked) >= manyLinked {
				return true
			}
		}
	}
	return false
}
