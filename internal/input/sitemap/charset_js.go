package sitemap

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"unicode/utf8"
)

// fromCharset takes only ASCII, as the tables of character sets are too large for the page to load.
func fromCharset(_ string, r io.Reader) (io.Reader, error) {
	data, err := io.ReadAll(r)
	if slices.ContainsFunc(data, func(c byte) bool { return c >= utf8.RuneSelf }) {
		return nil, errors.New("this sitemap is not in UTF-8, as the protocol requires: save it so, or give it to robotsmith test --urls")
	}
	return bytes.NewReader(data), err
}
