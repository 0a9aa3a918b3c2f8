package sites

import (
	"strings"
	"testing"
)

func TestNoAddressLeadsOffTheMachine(t *testing.T) {
	const host, outside = "127.0.0.1:1", "http://127.0.0.1:2"
	for text, want := range map[string]string{
		`<a href="https://other.test/a">`:     `<a href="http://127.0.0.1:2/a">`,
		`<a href='//other.test/a'>`:           `<a href='http://127.0.0.1:2/a'>`,
		`{"a": "https:\/\/other.test:81\/a"}`: `{"a": "http://127.0.0.1:2\/a"}`,
		`See http://other.test`:               `See http://127.0.0.1:2`,
		`<a href="http://127.0.0.1:1/a">`:     `<a href="http://127.0.0.1:1/a">`,
		`<a xmlns:b="http://other.test/b">`:   `<a xmlns:b="http://other.test/b">`,
		`run() //twice`:                       `run() //twice`,
	} {
		if got := string(replaceHosts([]byte(text), host, outside)); got != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
}

func TestMostProductsLieBehindThePagesOfLists(t *testing.T) {
	for _, seed := range []uint64{0, 7} {
		shop := Shop(seed)
		deep := newDeepCrawl(t, Serve(t, shop))
		isProduct := func(path string) bool { return strings.HasPrefix(path, shop.Products) }
		all := only(deep.explore(deepLimit, func(path string) bool { return shop.Kind(path) != Waste }), isProduct)
		unpaged := only(deep.reachable(func(path string) bool { return !strings.Contains(path, "?") }), isProduct)
		if len(all) != 260 || len(all)-len(unpaged) != 212 {
			t.Errorf("shop %d has %d products, and %d without paging; want 260 and 48", seed, len(all), len(unpaged))
		}
	}
}

// Only a calendar that nothing marks needs more than its own page to be known as waste.
func TestTheShopsPagesSayWhatIsContent(t *testing.T) {
	for _, seed := range []uint64{0, 7} {
		shop := Shop(seed)
		deep := newDeepCrawl(t, Serve(t, shop))
		found := deep.explore(600, func(path string) bool { return shop.noindexCalendar || !strings.HasPrefix(path, shop.Calendar) })
		kindOf := deep.kinds()
		if wrong := only(found, func(path string) bool { return (kindOf(path) == Content) != (shop.Kind(path) == Content) }); len(wrong) > 0 {
			t.Errorf("in shop %d these pages disagree with Kind:%s", seed, commonest(wrong))
		}
	}
}
