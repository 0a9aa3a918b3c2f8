//go:build !wasm || data

package workbook

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/robotsmith/robotsmith/internal/input/urllist"
)

// LeavesOut says that this build is the page's first engine, which reads only plain lists and sitemaps.
const LeavesOut = false

// mostLayers allows a workbook in a .zip in gzip, and stops an archive that holds itself.
const mostLayers = 3

// Open unpacks a file. sheet names a sheet of a workbook or a file of a .zip, or is ""
// for the only one that holds URLs.
func Open(r io.Reader, sheet string) (Content, error) {
	o := opener{wanted: sheet}
	text, err := o.open(r, mostLayers)
	if err == nil && o.wanted != "" {
		err = unclear(nil, "it has no sheet %q, as it is no workbook or .zip", sheet)
	}
	return Content{text, o.sheet, o.part, o.used}, err
}

// opener takes off a file's layers.
type opener struct {
	wanted     string // the sheet or file asked for, until it is found
	used, part string
	sheet      urllist.Sheet
}

func (o *opener) open(r io.Reader, layers int) (*bufio.Reader, error) {
	file := bufio.NewReaderSize(r, 64<<10)
	if s, ok := r.(*sheet); ok {
		o.sheet = s.next
		return file, nil
	}
	head, err := file.Peek(len(zipMagic))
	if err != nil && err != io.EOF {
		return nil, err
	}
	var unpack func(io.Reader) (io.Reader, error)
	switch magic := string(head); {
	case strings.HasPrefix(magic, gzipMagic):
		unpack = openGzip
	case magic == zstdMagic, magic == zstdSkipMagic:
		unpack = openZstd
	case magic == zipMagic:
		unpack = o.openZip
	case magic == oldOfficeMagic:
		return nil, errors.New("this is an .xls workbook, or one with a password: save the sheet as .xlsx without a password, or as CSV")
	default:
		return file, nil
	}
	if layers == 0 {
		return nil, fmt.Errorf("it is packed more than the limit of %d times over: unpack it first", mostLayers)
	}
	inner, err := unpack(file)
	if err != nil {
		return nil, err
	}
	return o.open(inner, layers-1)
}

func openGzip(r io.Reader) (io.Reader, error) {
	text, err := gzip.NewReader(r)
	if err != nil {
		return nil, damaged("gzip", err)
	}
	return stream{text, "gzip"}, nil
}

// stream names its format in errors, which would else be a bare "unexpected EOF".
type stream struct {
	r      io.Reader
	format string
}

func (s stream) Read(p []byte) (int, error) {
	n, err := s.r.Read(p)
	switch {
	case err == nil, err == io.EOF:
		return n, err
	case isPastWindow(err):
		return n, errors.New("its zstd window is past the limit of 128 MiB: unpack it first")
	}
	return n, damaged(s.format, err)
}

func damaged(format string, err error) error {
	return fmt.Errorf("its %s data is %w (%v)", format, ErrDamaged, err)
}
