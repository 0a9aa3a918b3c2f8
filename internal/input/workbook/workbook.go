// Package workbook unpacks a list or log: from gzip or zstd, as a file of a .zip, or as a sheet of an .xlsx.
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

const (
	gzipMagic      = "\x1f\x8b"
	zstdMagic      = "\x28\xb5\x2f\xfd"
	zstdSkipMagic  = "\x50\x2a\x4d\x18" // pzstd starts with a frame to skip
	zipMagic       = "PK\x03\x04"
	oldOfficeMagic = "\xd0\xcf\x11\xe0"
)

// mostLayers allows a workbook in a .zip in gzip, and stops an archive that holds itself.
const mostLayers = 3

// Content is what a file holds under its packing.
type Content struct {
	Text  *bufio.Reader // of a sheet, its rows with tabs between the cells, each on the line of its number
	Sheet urllist.Sheet // nil unless it is a sheet, which is read either by this or by Text
	Part  string        // the name of the sheet or file that was taken, or ""
	How   string        // the same for a reader, as in `sheet "Pages" of file "a.xlsx"`
}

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

// ErrDamaged is within the error for a packing that breaks off.
var ErrDamaged = errors.New("damaged or cut short")

func damaged(format string, err error) error {
	return fmt.Errorf("its %s data is %w (%v)", format, ErrDamaged, err)
}
