package crawled

// Losses is what a change of rules does to the content, for one crawler. A URL that was not
// fetched counts as content if a sitemap lists it, or most fetched URLs of its shape are content.
// Each URL is a whole address.
type Losses struct {
	Closed   []string // it is now disallowed
	Stranded []string // it stays allowed, and open links from the home page no longer lead to it
	Needy    []Lack
}

// Lack is a page that stays allowed, with the needs of its own that are now disallowed.
type Lack struct {
	Page  string
	Needs []string
}

// Losses compares two verdicts on paths.
func (s *Site) Losses(before, after func(path string) bool) (l Losses) {
	g := s.graph()
	was, is := g.verdicts(before), g.verdicts(after)
	stranded, _ := g.stranded(was, is)
	for _, i := range stranded {
		l.Stranded = append(l.Stranded, s.Site+g.nodes[i].path)
	}
	for i, n := range g.nodes {
		switch {
		case !n.isContent:
		case was[i] && !is[i]:
			l.Closed = append(l.Closed, s.Site+n.path)
		case is[i] && n.page != nil:
			lack := Lack{Page: n.page.URL}
			for _, need := range n.page.Needs {
				if at, isOwn := g.byPath[s.PathOf(need)]; isOwn && was[at] && !is[at] {
					lack.Needs = append(lack.Needs, need)
				}
			}
			if len(lack.Needs) > 0 {
				l.Needy = append(l.Needy, lack)
			}
		}
	}
	return l
}
