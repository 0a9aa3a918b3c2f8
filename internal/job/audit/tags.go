package audit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/match"
)

// tagRule is one rule of an X-Robots-Tag header or a robots meta tag, in lower case.
type tagRule struct {
	rule  string // such as "noindex" or "ai-training:disallow"
	name  string // of the crawler that it is for, or "" for all
	where string
}

// valuedRules have a colon after them, and are not the names of crawlers.
var valuedRules = []string{"max-snippet", "max-image-preview", "max-video-preview", "unavailable_after", "ai-training", "ai-grounding"}

// ruleWord matches a word, and its colon if it has one.
var ruleWord = regexp.MustCompile(`([^\s,;:]+)\s*(:?)`)

// tagRules reads a list such as "nofollow, googlebot: noindex". A name holds for the rules after it.
func tagRules(list, name, where string) (rules []tagRule) {
	valued := ""
	for _, found := range ruleWord.FindAllStringSubmatch(strings.ToLower(list), -1) {
		word, hasColon := found[1], found[2] != ""
		switch {
		case valued != "" || !hasColon:
			rules = append(rules, tagRule{valued + word, name, where})
			valued = ""
		case slices.Contains(valuedRules, word):
			valued = word + ":"
		case strings.Trim(word, "0123456789+-tz") != "": // else the time in a date
			name = word
		}
	}
	return rules
}

func (t tagRule) isFor(names []string) bool { return t.name == "" || slices.Contains(names, t.name) }

func (t tagRule) isNoindex() bool { return t.rule == "noindex" || t.rule == "none" }

// namesOf returns the tokens that a crawler answers to, in lower case.
func namesOf(agent match.Agent) []string {
	names := []string{strings.ToLower(agent.Token)}
	if agent.Crawler != nil {
		for _, fallback := range agent.Crawler.Fallbacks {
			names = append(names, strings.ToLower(fallback))
		}
	}
	return names
}
