// Package testenv gives tests and benchmarks what lies outside the repository:
// the data in ../shared, read in place, and other programs. It also decides what -short leaves out.
package testenv

import (
	"archive/tar"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// Root returns the repository's top folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

// Missing skips a test that lacks something, or fails it when CI=true.
func Missing(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// Slow skips a test under -short. The reason says what takes the time.
func Slow(t testing.TB, reason string) {
	t.Helper()
	if testing.Short() {
		t.Skip("left out by -short: " + reason)
	}
}

func sharedPath(name string) string { return filepath.Join(Root(), "..", "shared", name) }

// Must returns data that was read from ../shared, or ends the test if it could not be.
func Must[T any](t testing.TB, read func() (T, error)) T {
	t.Helper()
	data, err := read()
	if errors.Is(err, os.ErrNotExist) {
		Missing(t, "needs the shared folder beside the repository: "+err.Error())
	} else if err != nil {
		t.Fatal(err)
	}
	return data
}

// File is a real robots.txt.
type File struct {
	Name, Text string
}

// Corpus reads the real files.
func Corpus() (files []File, err error) {
	err = open("data/corpus.tar.gz", func(r io.Reader) error {
		for archive := tar.NewReader(r); ; {
			header, err := archive.Next()
			if err == io.EOF {
				return nil
			} else if err != nil {
				return err
			}
			text, err := io.ReadAll(archive)
			if err != nil {
				return err
			}
			if header.Typeflag == tar.TypeReg && strings.Contains(header.Name, "/") {
				files = append(files, File{header.Name, string(text)})
			}
		}
	})
	return files, err
}

// RealFiles returns the corpus, or every 25th file of it under -short.
func RealFiles(t testing.TB) []File {
	t.Helper()
	files := Must(t, Corpus)
	if !testing.Short() {
		return files
	}
	var sample []File
	for some := range slices.Chunk(files, 25) {
		sample = append(sample, some[0])
	}
	return sample
}

// GoogleVerdict is what Google's parser answered for one URL of a real file.
type GoogleVerdict struct {
	File, Agent, URL string
	Allowed          bool
	Line             int
}

// GoogleVerdicts reads the recorded verdicts, by file name.
func GoogleVerdicts() (map[string][]GoogleVerdict, error) {
	all, err := JSONLines[GoogleVerdict]("data/google-verdicts.jsonl.gz")
	byFile := map[string][]GoogleVerdict{}
	for _, v := range all {
		byFile[v.File] = append(byFile[v.File], v)
	}
	return byFile, err
}

// BlogPaths reads the distinct paths that a real blog was asked for, in the order of its log.
func BlogPaths() (paths []string, err error) {
	err = open("data/blog-access.log.gz", func(r io.Reader) error {
		log, err := io.ReadAll(r)
		for line := range strings.Lines(string(log)) {
			if words := strings.Fields(line); len(words) > 6 && !slices.Contains(paths, words[6]) {
				paths = append(paths, words[6])
			}
		}
		return err
	})
	return paths, err
}

// Case is a small input with its verdict and, for lint, the check that must fire.
type Case struct {
	ID, Kind, Robots, Agent, URL, Check string
	Allowed                             bool
	Google                              *bool
	Line                                int
}

// Cases reads cases.jsonl.
func Cases() ([]Case, error) { return JSONLines[Case]("cases.jsonl") }

// JSONLines reads a shared file that holds one JSON object a line.
func JSONLines[T any](name string) (rows []T, err error) {
	err = open(name, func(r io.Reader) error {
		for decoder := json.NewDecoder(r); decoder.More(); {
			var row T
			if err := decoder.Decode(&row); err != nil {
				return err
			}
			rows = append(rows, row)
		}
		return nil
	})
	return rows, err
}

func open(name string, read func(io.Reader) error) error {
	file, err := os.Open(sharedPath(name))
	if err != nil {
		return err
	}
	defer file.Close()
	if !strings.HasSuffix(name, ".gz") {
		return read(file)
	}
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	return read(unpacked)
}
