package webpage

import (
	"slices"

	"golang.org/x/net/html"
)

// IsShell reports whether a page says next to nothing until its scripts have run.
func (p *Page) IsShell() bool {
	words := len(p.Text.Words)
	fetches := slices.ContainsFunc(p.Needs, func(n Need) bool { return n.Kind == Fetched || n.Kind == Data })
	return p.HasScripts && (p.hasEmptyMount || words <= 3 || words <= 12 && (fetches || len(p.Text.Uses) == 0 && !p.Text.hasForm))
}

// isEmptyMount reports whether an element is where a framework would draw the page, and holds no element yet.
func isEmptyMount(n *html.Node) bool {
	isMount := n.Data == "app-root" || n.Data == "div" && slices.Contains([]string{"app", "root", "__next", "__nuxt"}, attribute(n, "id"))
	return isMount && (n.FirstChild == nil || n.FirstChild == n.LastChild && n.FirstChild.Type != html.ElementNode)
}
