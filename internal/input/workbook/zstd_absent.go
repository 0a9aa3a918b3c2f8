//go:build wasm && !data

package workbook

import (
	"errors"
	"io"
)

// openZstd refuses, as the decoder is too large for the page's first load. The page gives a .zst file to its other engine.
func openZstd(io.Reader) (io.Reader, error) {
	return nil, errors.New("this is packed with zstd: unpack it, or give it a name that ends in .zst")
}

func isPastWindow(error) bool { return false }
