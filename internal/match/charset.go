package match

import "strings"

// charSet is a set of characters in one word. Rare characters share a bit, so a
// test can only say that a character is surely absent.
type charSet uint64

// needsSpelling marks text with a byte that appendPath may change. Sharing the
// word lets one pass over a path serve both purposes.
const needsSpelling charSet = 1 << 63

var charBits = func() (table [256]charSet) {
	const own = "abcdefghijklmnopqrstuvwxyz0123456789/?&=.-_%"
	for c := range table {
		bit := strings.IndexByte(own, byte(c))
		if bit < 0 {
			bit = len(own) + c%(63-len(own))
		}
		if c != '*' { // in a pattern it needs nothing
			table[c] = 1 << bit
		}
		if class[c] != 0 {
			table[c] |= needsSpelling
		}
	}
	return table
}()

func charsOf(s string) charSet {
	var set charSet
	for ; len(s) >= 4; s = s[4:] {
		set |= charBits[s[0]] | charBits[s[1]] | charBits[s[2]] | charBits[s[3]]
	}
	for i := range len(s) {
		set |= charBits[s[i]]
	}
	return set
}
