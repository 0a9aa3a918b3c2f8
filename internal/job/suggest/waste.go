package suggest

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/input/inventory"
)

// What renders pages or lists them, by the file's type, and by the folders and parameters
// that usually hold it: a log may lack the very file that a rule would close.
var (
	vitalTypes   = strings.Fields(".css .js .mjs .cjs .wasm .woff .woff2 .ttf .otf .eot")
	vitalFolders = strings.Fields("css js styles style stylesheets scripts javascript javascripts fonts assets static _next _nuxt _astro wp-content wp-includes .well-known sitemap sitemaps")
	vitalParams  = strings.Fields("v ver version")
)

// isVital reports whether a URL is the home page, a style, a script, a font, a sitemap or robots.txt.
func isVital(url string) bool {
	whole := strings.ToLower(pathOf(url))
	file, _, hasQuery := strings.Cut(whole, "?")
	name, extension := path.Base(file), path.Ext(strings.TrimSuffix(file, ".gz"))
	switch {
	case !hasQuery && (file == "/" || path.Dir(file) == "/" && strings.TrimSuffix(name, extension) == "index"):
		return true
	case strings.Contains(whole, "sitemap"), file == "/robots.txt":
		return true
	}
	return slices.Contains(vitalTypes, extension) || strings.HasSuffix(whole, ".css") || strings.HasSuffix(whole, ".js")
}

// Waste ranks up to most folders and parameters by the crawlers' requests that closing each would
// save, beyond those before it. None holds a kept or a vital URL. savable counts a URL's
// requests that a rule could save. The proposals have no figures yet: those are read off the changed file.
func Waste(ctx context.Context, site *inventory.Site, keep []string, most int, savable func(inventory.URL) int) ([]Proposal, error) {
	entries := keptEntries(keep, site.Len())
	for u := range site.URLs() {
		entries = append(entries, entry{path: pathOf(u.Path), unwanted: !isVital(u.Path), weight: savable(u)})
	}
	t, err := newTable(ctx, entries)
	if err != nil {
		return nil, err
	}
	t.joinParams()
	var proposals []Proposal
	for _, id := range t.cover(ctx, most, mayBeWaste) {
		c := &t.candidates[id]
		p := Proposal{}
		p.Kind, p.Value, _ = c.asIntention()
		if p.Rules, err = compose.Intent(false, p.Kind, p.Value); err != nil {
			return nil, err
		}
		proposals = append(proposals, p)
	}
	return proposals, ctx.Err()
}

// joinParams lets "/*?name=" stand for the parameter in any position.
func (t *table) joinParams() {
	for later := range len(t.candidates) {
		c := t.candidates[later]
		if c.head != "/" || !strings.HasPrefix(c.tail, "&") {
			continue
		}
		id := t.id(shape{"/", "?" + c.tail[1:]})
		first := &t.candidates[id]
		first.entries = append(first.entries, c.entries...)
		slices.Sort(first.entries)
		first.entries = slices.Compact(first.entries)
		first.kept += c.kept
	}
}

// mayBeWaste accepts a plain folder or a whole parameter that is not known for styles or scripts.
func mayBeWaste(c *candidate) bool {
	kind, value, parts := c.asIntention()
	switch {
	case kind == compose.Folder && c.tail == "" && !strings.Contains(value, "?"):
		if slices.ContainsFunc(strings.Split(strings.ToLower(value), "/"), func(name string) bool { return slices.Contains(vitalFolders, name) }) {
			return false
		}
	case kind != compose.Param || c.tail[0] != '?' || slices.Contains(vitalParams, strings.ToLower(value)):
		return false
	}
	rules := make([]compose.Rule, len(parts))
	for i, part := range parts {
		rules[i].Pattern = part.pattern()
	}
	_, ok := intention(kind, value, rules)
	return ok
}
