package browser

import "testing"

func TestTheSummaryShowsWhatItCounts(t *testing.T) {
	t.Parallel()
	onBoth(t, func(_ *testing.T, p *page) {
		p.openFile(rules("/a/", "/b/", "/c/", "/d/", "/e/", "/f/", "/g/"))
		p.click("4 more")
		p.shows("#summary-items", "/d/, /e/, /f/, /g/")
	})
}
