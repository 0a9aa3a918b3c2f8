package webpage

import "slices"

// IsShell reports whether a page says next to nothing until its scripts have run.
func (p *Page) IsShell() bool {
	words := len(p.Text.Words)
	fetches := slices.ContainsFunc(p.Needs, func(n Need) bool { return n.Kind == Fetched || n.Kind == Data })
	return p.HasScripts && (words <= 3 || fetches && words <= 12)
}
