//go:build wasm && !data

package workbook

import (
	"bufio"
	"io"
	"strings"
)

// Open takes only a file that is not packed, as the decoders are too large for the page's first load.
func Open(r io.Reader, _ string) (Content, error) {
	file := bufio.NewReaderSize(r, 64<<10)
	head, _ := file.Peek(len(zipMagic)) // an error comes again when the text is read
	for _, magic := range []string{gzipMagic, zstdMagic, zstdSkipMagic, zipMagic, oldOfficeMagic} {
		if strings.HasPrefix(string(head), magic) {
			return Content{}, ErrLeftOut
		}
	}
	return Content{Text: file}, nil
}

// LeavesOut says that this build is the page's first engine, which reads only plain lists and sitemaps.
const LeavesOut = true
