package workbench

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/weburl"
)

// siteHosts returns the hosts that a draft's file governs, or none if it was not loaded from a site.
// A draft holds its site as the address that was loaded and then any hosts, parted by spaces.
func siteHosts(site string) (hosts []string) {
	for _, host := range strings.Fields(site) {
		if ofAddress, _, ok := weburl.Split(host); ok && strings.Contains(host, "/") {
			host = ofAddress
		}
		if host = weburl.CanonicalHost(host); !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	return hosts
}
