// Package workbook unpacks a list or log: from gzip or zstd, as a file of a .zip, or as a sheet of an .xlsx.
package workbook

import (
	"bufio"
	"errors"

	"github.com/robotsmith/robotsmith/internal/input/urllist"
)

const (
	gzipMagic      = "\x1f\x8b"
	zstdMagic      = "\x28\xb5\x2f\xfd"
	zstdSkipMagic  = "\x50\x2a\x4d\x18" // pzstd starts with a frame to skip
	zipMagic       = "PK\x03\x04"
	oldOfficeMagic = "\xd0\xcf\x11\xe0"
)

// Content is what a file holds under its packing.
type Content struct {
	Text  *bufio.Reader // of a sheet, its rows with tabs between the cells, each on the line of its number
	Sheet urllist.Sheet // nil unless it is a sheet, which is read either by this or by Text
	Part  string        // the name of the sheet or file that was taken, or ""
	How   string        // the same for a reader, as in `sheet "Pages" of file "a.xlsx"`
}

// ErrDamaged is within the error for a packing that breaks off.
var ErrDamaged = errors.New("damaged or cut short")

// ErrLeftOut is the error for any other file where LeavesOut is set. The page then gives the file to its engine for data.
var ErrLeftOut = errors.New("this is no plain list or sitemap: open it as a file")
