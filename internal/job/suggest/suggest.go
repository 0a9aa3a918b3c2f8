// Package suggest writes rules from a site's own data: few that part the unwanted URLs from
// the kept ones (separate.go), or those that save most of the crawlers' requests (waste.go).
// It searches among candidates (table.go), and the matcher has the last word (check.go).
package suggest

import (
	"slices"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
)

// Hidden is what anyone should know before closing pages that search engines have seen.
const Hidden = "A Disallow hides a page's canonical and noindex from crawlers, so a page that is indexed may stay so. To remove one, leave it open until its noindex has been read."

// Proposal is one thing to close.
type Proposal struct {
	Rules       []compose.Rule // its Disallow lines, then the Allow exceptions that they need
	Kind, Value string         // of package compose, where the rules are an intention's; else ""
	URLs        int            // the unwanted URLs that it closes, and no earlier proposal does
	Requests    int            // those of a log's requests for them that the changed file closes to the crawler that made them
	Example     string         // one of them
}

// Rules returns the proposals' rules, each once.
func Rules(proposals []Proposal) (rules []compose.Rule) {
	for _, p := range proposals {
		rules = append(rules, p.Rules...)
	}
	return compose.Unique(rules)
}

// intention returns the proposal that closes a parameter or a file type, if these are just its rules.
func intention(kind, value string, rules []compose.Rule) (Proposal, bool) {
	wanted, err := compose.Intent(false, kind, value)
	return Proposal{Rules: wanted, Kind: kind, Value: value}, err == nil && slices.Equal(wanted, rules)
}
