package workbench

import (
	"slices"
	"testing"
)

func TestTheHostsOfADraftsSite(t *testing.T) {
	for site, want := range map[string][]string{
		"":                             nil,
		"https://E.example/robots.txt": {"e.example"},
		"https://e.example/robots.txt e.example www.e.example:8443": {"e.example", "www.e.example:8443"},
	} {
		if got := siteHosts(site); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", site, got, want)
		}
	}
}
