package weburl

import "strings"

// CutCredentials takes the "user:password" out of a typed address, which need not be valid
// or have a scheme. An address without them is returned as it is.
func CutCredentials(address string) (clean, credentials string) {
	scheme, rest := "", Trim(address)
	if slash := strings.IndexAny(rest, "/@"); slash >= 0 && strings.HasPrefix(rest[slash:], "//") && (slash == 0 || rest[slash-1] == ':') {
		scheme, rest = rest[:slash+2], rest[slash+2:]
	}
	first := strings.IndexByte(rest, '@')
	if first < 0 || scheme == "" && !strings.Contains(rest[:first], ":") { // as in a mail address
		return address, ""
	}
	// An @ after the host belongs to the path. But where no port follows the
	// colon, that was no host: the password holds a /, ? or #.
	authority, _ := cutHost(rest)
	if _, port := cutPort(authority); first > len(authority) && !strings.HasSuffix(authority, ":") && strings.Trim(port, "0123456789") == "" {
		return address, ""
	}
	host, _ := cutHost(rest[first:])
	last := first + strings.LastIndexByte(host, '@')
	return scheme + rest[last+1:], rest[:last]
}
