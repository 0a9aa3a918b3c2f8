package sites

import (
	"bytes"
	"cmp"
	"fmt"
	"html/template"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// page is what the shop's template shows.
type page struct {
	kind                     Kind
	Title, Canonical, Robots string
	Image, Fetch             string
	Text                     []string
	Filters, Items, Pager    []link
}

type link struct{ Href, Text, Image string }

var layout = template.Must(template.ParseFS(files, "files/shop.html"))

// render writes a page as a visitor without cookies gets it: some links carry a new session ID.
func (s *Store) render(p page, address *url.URL, origin string) []byte {
	session := fmt.Sprintf(";%s=%016X%016X", s.Session, hashOf(address.RequestURI()), hashOf(address.RequestURI()+"+"))
	offers := s.cards(s.featured()[hashOf(address.Path)%40:][:2])
	for i := range offers {
		offers[i].Href += session
	}
	var html bytes.Buffer
	err := layout.Execute(&html, map[string]any{
		"Page": p, "Names": s.names, "Origin": origin, "Menu": s.menu(), "Articles": articles, "Offers": offers,
		"Login": s.Login + "?" + s.Back + "=" + url.QueryEscape(cmp.Or(p.Canonical, "/")),
	})
	if err != nil {
		panic(err)
	}
	return html.Bytes()
}

func (s *Store) menu() (links []link) {
	for _, category := range categories {
		links = append(links, link{Href: s.Lists + category, Text: capital(category)})
	}
	return append(links, link{Href: s.Events, Text: "Workshops"})
}

func (s *Store) cards(products []product) (links []link) {
	for _, p := range products {
		href := fmt.Sprintf("%s%s-%d", s.Products, strings.ReplaceAll(p.name, " ", "-"), p.number)
		links = append(links, link{href, capital(p.name), fmt.Sprintf("%s%d.png", s.Images, p.number)})
	}
	return links
}

func (s *Store) page(path string, query url.Values) (p page, found bool) {
	if category, ok := strings.CutPrefix(path, s.Lists); ok && slices.Contains(categories, category) {
		return s.list(category, query)
	}
	if date, ok := strings.CutPrefix(path, s.Calendar); ok {
		return s.calendar(date)
	}
	switch path {
	case s.Cart:
		return page{Title: "Your cart", Robots: "noindex", Text: []string{"Your cart is empty."}}, true
	case s.Login:
		return page{Title: "Sign in", Robots: "noindex", Text: []string{"Sign in to see your orders."}}, true
	case s.Search:
		return page{Title: "Search", Robots: "noindex", Text: []string{"Nothing was found."}}, true
	}
	p, found = s.content(path)
	p.Canonical, p.Text = path, []string{prose(path, 4), prose(path+" more", 3)}
	if len(query) == 0 {
		p.kind = Content
	}
	return p, found
}

// content returns a page that has one address, without its text.
func (s *Store) content(path string) (p page, found bool) {
	switch {
	case path == "/":
		return page{Title: "Goods that last", Items: s.cards(s.featured()[:8])}, true
	case slices.Contains(articles, path[1:]):
		return page{Title: capital(path[1:])}, true
	case path == s.Events:
		return page{Title: "Workshops", Items: s.events(""), Pager: []link{s.month(today)}}, true
	}
	for _, event := range s.events("") {
		if path == event.Href {
			return page{Title: event.Text, Pager: []link{s.month(today)}}, true
		}
	}
	number, _ := strconv.Atoi(path[strings.LastIndex(path, "-")+1:])
	i := slices.IndexFunc(s.products, func(p product) bool { return p.number == number })
	if i < 0 {
		return page{}, false
	}
	card := s.cards(s.products[i : i+1])[0]
	return page{Title: card.Text, Image: card.Image, Fetch: fmt.Sprintf("%sstock?id=%d", s.API, number), Pager: []link{
		{Href: fmt.Sprintf("%s?%s=%d", s.Cart, s.Add, number), Text: "Add to cart"},
		{Href: s.Lists + s.products[i].category, Text: "More " + s.products[i].category},
	}}, path == card.Href
}

func (s *Store) list(category string, query url.Values) (p page, found bool) {
	plain := s.Lists + category
	// with returns the address of this list's first page, with one parameter set.
	with := func(name, value string) string {
		changed := maps.Clone(query)
		changed.Set(name, value)
		if name != s.Page || value == "1" {
			changed.Del(s.Page)
		}
		return strings.TrimSuffix(plain+"?"+changed.Encode(), "?")
	}
	fits := func(name, value string) bool { return !query.Has(name) || query.Get(name) == value }
	products := slices.DeleteFunc(slices.Clone(s.products), func(p product) bool {
		return p.category != category || !fits(s.Colour, p.colour) || !fits(s.Size, p.size) || !fits(s.Brand, p.brand)
	})
	switch query.Get(s.Sort) {
	case "newest":
		slices.Reverse(products)
	case "name":
		slices.SortStableFunc(products, func(a, b product) int { return cmp.Compare(a.name, b.name) })
	}
	pages := max(1, (len(products)+pageSize-1)/pageSize)
	number, _ := strconv.Atoi(cmp.Or(query.Get(s.Page), "1"))
	if number < 1 || number > pages {
		return page{}, false
	}
	p = page{Title: capital(category), Text: []string{prose(plain, 2), fmt.Sprintf("%d products, page %d of %d.", len(products), number, pages)}}
	p.Items = s.cards(products[(number-1)*pageSize : min(number*pageSize, len(products))])
	for i, name := range []string{s.Colour, s.Size, s.Brand, s.Sort} {
		for _, value := range [][]string{colours, sizes, brands, orders}[i] {
			p.Filters = append(p.Filters, link{Href: with(name, value), Text: capital(value)})
		}
	}
	if number > 1 {
		p.Pager = append(p.Pager, link{Href: with(s.Page, strconv.Itoa(number-1)), Text: "Previous"})
	}
	if number < pages {
		p.Pager = append(p.Pager, link{Href: with(s.Page, strconv.Itoa(number+1)), Text: "Next"})
	}
	isLaterPage := len(query) == 1 && number > 1
	switch {
	case len(query) == 0:
		p.kind, p.Canonical = Content, plain
	case isLaterPage && s.noindexPages:
		p.kind, p.Robots = Needed, "noindex, follow"
	case isLaterPage:
		p.kind, p.Canonical = Content, with(s.Page, strconv.Itoa(number))
	case s.noindexFilters:
		p.Robots = "noindex, follow"
	default:
		p.Canonical = plain
	}
	return p, true
}

const (
	monthLayout = "2006/01"
	dayLayout   = "2006/01/02"
)

var today = time.Date(2026, time.March, 1, 0, 0, 0, 0, time.UTC)

// events returns the events whose date starts with a prefix.
func (s *Store) events(prefix string) (links []link) {
	for i, craft := range []string{"darning", "dyeing", "weaving", "cobbling", "felting"} {
		if date := today.AddDate(0, 0, 5+17*i); strings.HasPrefix(date.Format(dayLayout), prefix) {
			links = append(links, link{Href: s.Events + craft, Text: capital(craft) + date.Format(" on 2 January")})
		}
	}
	return links
}

func (s *Store) month(date time.Time) link {
	return link{Href: s.Calendar + date.Format(monthLayout), Text: date.Format("January 2006")}
}

func (s *Store) day(date time.Time) link {
	return link{Href: s.Calendar + date.Format(dayLayout), Text: date.Format("2")}
}

// calendar returns a month or a day. One that has events names the list of all events as canonical.
func (s *Store) calendar(text string) (p page, found bool) {
	if date, err := time.Parse(monthLayout, text); err == nil {
		p = page{Title: s.month(date).Text, Pager: []link{s.month(date.AddDate(0, -1, 0)), s.month(date.AddDate(0, 1, 0))}}
		for day := date; day.Month() == date.Month(); day = day.AddDate(0, 0, 1) {
			p.Filters = append(p.Filters, s.day(day))
		}
	} else if date, err := time.Parse(dayLayout, text); err == nil {
		p = page{Title: date.Format("2 January 2006"), Pager: []link{s.day(date.AddDate(0, 0, -1)), s.month(date), s.day(date.AddDate(0, 0, 1))}}
	} else {
		return page{}, false
	}
	if p.Items = s.events(text); len(p.Items) > 0 {
		p.Canonical = s.Events
		return p, true
	}
	p.Text = []string{"Nothing is planned for this date."}
	if s.noindexCalendar {
		p.Robots = "noindex"
	}
	return p, true
}
