package sites

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// Kind says what a URL is worth to a search engine.
type Kind int

const (
	// Waste may be closed at no cost.
	Waste Kind = iota
	// Needed is not worth indexing, but content is shown or found through it.
	Needed
	// Content belongs in an index.
	Content
)

func (k Kind) String() string { return [...]string{"waste", "needed", "content"}[k] }

// Store is a made-up shop. It has filters, sorting, an endless calendar, session IDs in
// the path, a cart and a login. Most of its products can be found only through paged lists.
type Store struct {
	names
	// noindexFilters says that filtered lists are marked noindex, instead of naming the plain list as canonical.
	noindexFilters bool
	// noindexPages says that a list's later pages are marked "noindex, follow".
	noindexPages bool
	// noindexCalendar says that empty months and days are marked noindex. Otherwise nothing marks them.
	noindexCalendar bool
	products        []product
}

// names holds the shop's folders, each with both of its slashes, and its parameters.
type names struct {
	Lists, Products, Calendar, Events, Assets, Images, API string
	Cart, Login, Search, Feed                              string
	Colour, Size, Brand, Sort, Page, Session, Add, Back    string
}

type product struct {
	number                              int
	name, category, colour, size, brand string
}

const (
	productCount = 260
	pageSize     = 12
)

var (
	categories = []string{"coats", "boots", "bags", "blankets"}
	colours    = []string{"black", "blue", "green", "grey", "red", "white"}
	sizes      = []string{"s", "m", "l", "xl"}
	brands     = []string{"alder", "birch", "hazel", "rowan", "yew"}
	orders     = []string{"newest", "name"}
	articles   = []string{"about", "delivery", "returns", "contact"}
)

// Shop returns the shop of a seed. The seed picks the names of the folders and parameters,
// and its lowest three bits pick how filters, later pages and the calendar are marked.
func Shop(seed uint64) *Store {
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	s := &Store{noindexFilters: seed&1 != 0, noindexPages: seed&2 != 0, noindexCalendar: seed&4 != 0, names: names{
		Lists:    pick("/category/", "/c/", "/sortiment/", "/rayon/"),
		Products: pick("/product/", "/p/", "/artikel/", "/fiche/"),
		Calendar: pick("/calendar/", "/agenda/", "/termine/", "/whats-on/"),
		Events:   pick("/events/", "/workshops/", "/kurse/"),
		Assets:   pick("/static/", "/assets/", "/_build/"),
		Images:   pick("/images/", "/media/", "/bilder/"),
		API:      pick("/api/", "/ajax/", "/daten/"),
		Cart:     pick("/cart", "/basket", "/warenkorb", "/panier"),
		Login:    pick("/login", "/account/sign-in", "/anmelden"),
		Search:   pick("/search", "/find", "/suche"),
		Feed:     pick("/feed.xml", "/rss", "/neu.rss"),
		Colour:   pick("color", "farbe", "f_12", "teinte"),
		Size:     pick("size", "groesse", "f_7", "taille"),
		Brand:    pick("brand", "marke", "f_30", "maker"),
		Sort:     pick("sort", "orderby", "folge", "tri"),
		Page:     pick("page", "p", "seite", "pg"),
		Session:  pick("jsessionid", "sid", "visit"),
		Add:      pick("add", "item", "sku"),
		Back:     pick("next", "return_to", "ziel"),
	}}
	for i := range productCount {
		category := categories[i%len(categories)]
		name := fmt.Sprintf("%s %s %s", pick(vocabulary...), pick(vocabulary...), strings.TrimSuffix(category, "s"))
		s.products = append(s.products, product{1000 + i, name, category, pick(colours...), pick(sizes...), pick(brands...)})
	}
	return s
}

// Kind returns the truth about a path, which may have a query.
func (s *Store) Kind(path string) Kind {
	address, err := url.ParseRequestURI(path)
	if err != nil {
		return Waste
	}
	return s.answer(address, "").kind
}

func (s *Store) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	a := s.answer(r.URL, "http://"+r.Host)
	w.Header().Set("Content-Type", a.contentType)
	w.WriteHeader(a.status)
	w.Write(a.body)
}

type answer struct {
	kind        Kind
	status      int
	contentType string
	body        []byte
}

func (s *Store) answer(address *url.URL, origin string) answer {
	path, _, hasSession := strings.Cut(address.Path, ";"+s.Session+"=")
	if contentType, body := s.file(address.Path, origin); contentType != "" {
		return answer{Needed, http.StatusOK, contentType, []byte(body)}
	}
	p, found := s.page(path, address.Query())
	status := http.StatusOK
	if !found {
		status, p = http.StatusNotFound, page{Title: "Not found", Text: []string{"There is no such page."}}
	}
	if hasSession {
		p.kind = Waste
	}
	return answer{p.kind, status, "text/html; charset=utf-8", s.render(p, address, origin)}
}

// file returns what is not a page, or no type if the path names no such thing.
func (s *Store) file(path, origin string) (contentType, body string) {
	switch {
	case path == "/robots.txt":
		return "text/plain", "User-agent: *\nDisallow: /admin/\n\nSitemap: " + origin + "/sitemap.xml\n"
	case path == "/sitemap.xml":
		body = `<?xml version="1.0" encoding="UTF-8"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`
		for _, l := range slices.Concat([]link{{Href: "/"}}, s.menu(), s.cards(s.featured())) {
			body += "<url><loc>" + origin + l.Href + "</loc></url>\n"
		}
		return "application/xml", body + "</urlset>"
	case path == s.Feed:
		body = `<?xml version="1.0"?><rss version="2.0"><channel><title>New in the shop</title><link>` + origin + "/</link>"
		for _, l := range s.cards(s.featured()[:10]) {
			body += "<item><title>" + l.Text + "</title><link>" + origin + l.Href + "</link></item>\n"
		}
		return "application/rss+xml", body + "</channel></rss>"
	case path == s.Assets+"site.css":
		return "text/css", "body { font: 1rem/1.5 sans-serif } nav ul { display: flex; gap: 1em }"
	case path == s.Assets+"site.js":
		return "text/javascript", `document.documentElement.className = "scripted";`
	case path == s.API+"stock":
		return "application/json", `{"left": 3}`
	case strings.HasPrefix(path, s.Images) && strings.HasSuffix(path, ".png"):
		return "image/png", string(thumbnail)
	}
	return "", ""
}

var thumbnail = picture(16, 16)

// featured returns the products on the first page of each list. The sitemap has no others.
func (s *Store) featured() []product { return s.products[:pageSize*len(categories)] }
