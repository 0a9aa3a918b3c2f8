// Package sitemap streams the URLs of sitemaps (XML, text or a feed, plain or gzipped), and walks their indexes.
package sitemap

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
)

// The limits of the sitemaps protocol, for one file.
const (
	MaxSize = 50 << 20
	MaxURLs = 50_000
)

// The refusals of a sitemap past a limit.
var (
	ErrTooLarge = errors.New("larger than the 50 MiB limit for a sitemap, unpacked")
	ErrTooMany  = errors.New("past the limit of 50,000 URLs for a sitemap")
)

// ErrNotSitemap is the refusal of some other kind of file.
var ErrNotSitemap = errors.New("not a sitemap")

// InvalidError is the refusal of a sitemap that breaks the rules of its format.
type InvalidError string

func (e InvalidError) Error() string { return string(e) }

// Entry is a page or, in an index, another sitemap.
type Entry struct {
	URL        string
	IsSitemap  bool
	Alternates []string // the page's language versions, which do not count against MaxURLs
}

// IsXML reports whether a file starts as XML or HTML does. It consumes nothing.
func IsXML(r *bufio.Reader) bool {
	head, _ := r.Peek(256)
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), head)
	return bytes.HasPrefix(bytes.TrimSpace(text), []byte("<"))
}

// Read streams one sitemap to visit, and stops at the first error that visit returns.
func Read(r io.Reader, visit func(Entry) error) error {
	unpacked, err := gunzipped(r)
	if err != nil {
		return err
	}
	limited := &io.LimitedReader{R: unpacked, N: MaxSize + 1}
	text := bufio.NewReaderSize(transform.NewReader(limited, unicode.BOMOverride(transform.Nop)), 64<<10)
	count := 0
	counted := func(e Entry) error {
		count++
		if count > MaxURLs {
			return ErrTooMany
		}
		if len(e.URL) > match.MaxURL {
			return fmt.Errorf("entry %d is %w", count, match.ErrURLTooLong)
		}
		return visit(e)
	}
	if IsXML(text) {
		err = readXML(text, counted)
	} else {
		err = readText(text, counted)
	}
	if limited.N == 0 {
		return ErrTooLarge
	}
	return err
}

// gunzipped takes off gzip, the only packing that the protocol lets a server use.
func gunzipped(r io.Reader) (io.Reader, error) {
	file := bufio.NewReader(r)
	if magic, _ := file.Peek(2); string(magic) == "\x1f\x8b" {
		return gzip.NewReader(file)
	}
	return file, nil
}

func readText(r io.Reader, visit func(Entry) error) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, match.MaxURL+len("\r\n"))
	started := false
	for number := 1; lines.Scan(); number++ {
		for url := range strings.SplitSeq(lines.Text(), "\r") {
			url = strings.TrimSpace(url)
			if url == "" {
				continue
			}
			if _, _, ok := weburl.Split(url); !ok && !started {
				return fmt.Errorf("%w: it is not XML, and line %d is no absolute URL", ErrNotSitemap, number)
			}
			started = true
			if err := visit(Entry{URL: url}); err != nil {
				return err
			}
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("a line is %w", match.ErrURLTooLong)
	case err != nil || started:
		return err
	}
	return fmt.Errorf("%w: it is empty", ErrNotSitemap)
}
