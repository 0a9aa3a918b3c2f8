//go:build !wasm || data

package workbook

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
)

// An archive's index is at its end, so it is held in memory, as are a workbook's shared strings.
const (
	mostHeld     = 256 << 20
	mostUnpacked = 4 << 30 // for one sheet or file, which is streamed
)

func (o *opener) openZip(r io.Reader) (io.Reader, error) {
	data, err := io.ReadAll(io.LimitReader(r, mostHeld+1))
	if err != nil {
		return nil, err
	}
	if len(data) > mostHeld {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB for a workbook or .zip: give the text itself, plain or gzipped", mostHeld>>20)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged("zip", err)
	}
	// Package zip holds each file to the size that the index states.
	for _, file := range archive.File {
		if err := checkSize(file, mostUnpacked); err != nil {
			return nil, err
		}
	}
	has := func(name string) bool {
		return slices.ContainsFunc(archive.File, func(file *zip.File) bool { return file.Name == name })
	}
	switch {
	case has(workbookPart):
		return o.openWorkbook(archive)
	case has("[Content_Types].xml"), has("META-INF/manifest.xml"), has("Index/Document.iwa"):
		return nil, errors.New("this is an office document, but no .xlsx: save the sheet as .xlsx or CSV")
	}
	files := slices.DeleteFunc(slices.Clone(archive.File), isClutter)
	p := parts{kind: "file", open: func(i int) (io.Reader, error) { return openFile(files[i]) }}
	for _, file := range files {
		p.names = append(p.names, file.Name)
	}
	return o.take(p)
}

func checkSize(file *zip.File, most uint64) error {
	if file.UncompressedSize64 > most {
		return fmt.Errorf("%q in it unpacks to more than the limit of %d MiB: give the text itself, plain or gzipped", file.Name, most>>20)
	}
	return nil
}

// isClutter tells folders, and what macOS adds to an archive.
func isClutter(file *zip.File) bool {
	return file.FileInfo().IsDir() || strings.HasPrefix(path.Base(file.Name), ".")
}

func openFile(file *zip.File) (io.Reader, error) {
	const encrypted = 1
	if file.Flags&encrypted != 0 {
		return nil, fmt.Errorf("%q in it has a password: unpack it first", file.Name)
	}
	text, err := file.Open()
	if err != nil {
		return nil, fmt.Errorf("%q in it cannot be unpacked: %w", file.Name, err)
	}
	return stream{text, "zip"}, nil
}
