//go:build !wasm || data

package workbook

import (
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"
)

func openZstd(r io.Reader) (io.Reader, error) {
	// With a concurrency of 1 the decoder starts no goroutine, and so needs no closing.
	text, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
	if err != nil {
		return nil, damaged("zstd", err)
	}
	return stream{text, "zstd"}, nil
}

func isPastWindow(err error) bool {
	return errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded)
}
