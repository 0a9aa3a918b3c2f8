package sitemap

import "hash/maphash"

// pageSet turns entries into the pages that they offer. each language version names all the
// others, in one file or across several, so pageSet gives such a version only the first time.
type pageSet struct {
	versions map[uint64]struct{} // by the hash of the URL
}

// mostVersions bounds the memory of pageSet. Past it, a version may be given again.
const mostVersions = 1 << 20

var seed = maphash.MakeSeed()

// each visits an entry's page, and then its alternates.
func (p *pageSet) each(e Entry, visit func(url string) error) error {
	if len(e.Alternates) == 0 {
		if p.knows(e.URL) {
			return nil
		}
		return visit(e.URL)
	}
	for _, url := range append([]string{e.URL}, e.Alternates...) {
		if p.knows(url) {
			continue
		}
		p.remember(url)
		if err := visit(url); err != nil {
			return err
		}
	}
	return nil
}

func (p *pageSet) knows(url string) bool {
	if p.versions == nil {
		return false
	}
	_, known := p.versions[maphash.String(seed, url)]
	return known
}

func (p *pageSet) remember(url string) {
	if p.versions == nil {
		p.versions = map[uint64]struct{}{}
	}
	if len(p.versions) < mostVersions {
		p.versions[maphash.String(seed, url)] = struct{}{}
	}
}
