// Package save writes a file whole or not at all, and changes nothing about it but its content.
package save

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// File writes the file at path, or the one that a symbolic link there points to. An
// existing file keeps its owner, group and mode. Where it cannot, it is left as it is.
func File(path string, data []byte) error { return From(path, bytes.NewReader(data)) }

// From is File for what may be too long to hold.
func From(path string, data io.Reader) error {
	if err := write(path, data); err != nil {
		return fmt.Errorf("%s was not written: %w", path, err)
	}
	return nil
}

func write(path string, data io.Reader) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		// Such as /dev/stdout, which must not be replaced.
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err == nil {
			defer device.Close()
			_, err = io.Copy(device, data)
		}
		return err
	default:
		if err := checkReplaceable(path, old); err != nil {
			return err
		}
	}
	target := followLinks(path)
	folder, _ := filepath.Split(target)
	draft, err := os.CreateTemp(cmp.Or(folder, "."), ".robotsmith-*")
	if err != nil {
		return fmt.Errorf("no file can be made in the folder of %s: %w", target, errors.Unwrap(err))
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(fill(draft, data, old), draft.Close()); err != nil {
		return err
	}
	return atomic.ReplaceFile(draft.Name(), target)
}

// checkReplaceable refuses what renaming a new file over the old one would get past.
func checkReplaceable(path string, old fs.FileInfo) error {
	if old.Mode()&0o222 == 0 {
		return errors.New("it is read-only: make it writable first")
	}
	if names := hardLinks(old); names > 1 {
		return fmt.Errorf("it is one of %d hard links to a file, and the others would keep the old text: write to another file, and copy that over it with cp", names)
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return errors.Unwrap(err)
	}
	return file.Close()
}

// followLinks returns the end of a chain of symbolic links, which need not exist.
// Paths are not cleaned, as ".." after a linked folder is not the folder before it.
func followLinks(path string) string {
	for range 255 { // more than any system follows, so os.Stat has refused a loop
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			folder, _ := filepath.Split(path)
			target = folder + target
		}
		path = target
	}
	return path
}

// fill writes a draft, and makes it like the old file, which may be nil.
func fill(draft *os.File, data io.Reader, old fs.FileInfo) error {
	if _, err := io.Copy(draft, data); err != nil {
		return err
	}
	mode := fs.FileMode(0o644) // a web server must be able to read it
	if old != nil {
		mode = old.Mode()
		if err := keepOwner(draft, old); err != nil {
			return err
		}
	}
	if err := draft.Chmod(mode); err != nil {
		return err
	}
	return draft.Sync()
}
