package testenv

import (
	"strings"

	"pgregory.net/rapid"
)

var (
	faultyAgents = []string{"*", "*", "Googlebot", "bingbot", "GPTBot", "Goglebot", "GPTBot, CCBot", "bingbot/2.0"}
	faultyPaths  = []string{
		"", "/", "/a", "/a/", "/a/b", "/a/*", "/a$", "/*a*", "/*.js$", "/js/", "/*?s=", "/*s=", "/*.xml", "/.git/",
		"a/", "s=*", "example.com/a/", "/a/, /b/", "/a b", "/a/:id", "/a$/", "/a/ # why",
	}
	faultyLines = []string{"", "# End (robotsmith)", "Crawl-delay: 5s", "Crawl-delay: 90", "Sitemap: https://https://example.com/s.xml", "Noindex: /a # why", "Disalow: a/", "Sitemap: https://example.com/s.xml",
		"Content-Signal: ai-train=no", "Content-Usage: train-ai=y", "Content-Usage: train-ai=no # why"}
)

// FaultyFile draws a small robots.txt that is full of the mistakes that lint finds.
func FaultyFile(t *rapid.T) string {
	var lines []string
	for range rapid.IntRange(1, 3).Draw(t, "groups") {
		lines = append(lines, "User-agent: "+rapid.SampledFrom(faultyAgents).Draw(t, "agent"))
		for range rapid.IntRange(0, 4).Draw(t, "lines") {
			if key := rapid.SampledFrom([]string{"Disallow: ", "Disallow: ", "Allow: ", ""}).Draw(t, "key"); key != "" {
				lines = append(lines, key+rapid.SampledFrom(faultyPaths).Draw(t, "path"))
			} else {
				lines = append(lines, rapid.SampledFrom(faultyLines).Draw(t, "line"))
			}
		}
	}
	return strings.Join(lines, "\n") + "\n"
}
