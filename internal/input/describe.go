package input

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/account"
	"github.com/robotsmith/robotsmith/internal/input/sitemap"
	"github.com/robotsmith/robotsmith/internal/input/urllist"
	"github.com/robotsmith/robotsmith/internal/input/workbook"
)

// Description is what the start of a file shows.
type Description struct {
	Kind    account.Kind
	Column  string   // the one in use; "" where that is unclear, or the list is no table
	Columns []string // all that could be chosen
	Weights []string // those that hold numbers
	Sheet   string   // the sheet, or the file of a .zip, that was taken
}

var errEnough = errors.New("the rest is not needed")

// Describe looks at the start of a file. It refuses one that is no list, sitemap or log.
// Its errors, like those of AsText, do not name the file.
func Describe(f File, o Options) (Description, error) {
	if f.Open == nil {
		return Description{Kind: account.Sitemap}, nil
	}
	r, err := f.Open()
	if err != nil {
		return Description{}, err
	}
	defer r.Close()
	file, err := o.open(r)
	d := Description{Kind: file.kind, Sheet: file.Part}
	switch {
	case err != nil:
		return Description{}, err
	case d.Kind == account.Sitemap:
		if err := sitemap.Read(file.Text, func(sitemap.Entry) error { return errEnough }); errors.Is(err, sitemap.ErrNotSitemap) {
			return Description{}, err
		}
	case d.Kind == account.Log, d.Kind == account.Crawl:
	case file.list.IsBlank() || file.list.HoldsURLs():
		d.Column, d.Columns, d.Weights = file.list.Columns(o.Column)
	default:
		return Description{}, errors.New("this is no list, sitemap or log: it does not start with URLs, or with requests and their User-Agent")
	}
	return d, nil
}

// AsText gives a list, a sheet or a sitemap as text that Lists.Read takes in the same way, with
// the description's Column. It opens the file twice, and refuses a text of more than most bytes.
func AsText(f File, o Options, most int) (text string, d Description, err error) {
	switch d, err = Describe(f, o); {
	case err != nil:
	case d.Kind == account.Log:
		err = errors.New("this is an access log, not a list of URLs")
	case d.Kind == account.Sitemap, d.Kind == account.Crawl:
		d.Column = WholeLines
		text, err = sitemapText(f, o, most)
	default:
		text, err = listText(f, o, most, &d)
	}
	if len(text) > most {
		return "", d, fmt.Errorf("as text it is larger than the page's limit of %d MiB: the commands take any size", most>>20)
	}
	return text, d, err
}

func listText(f File, o Options, most int, d *Description) (string, error) {
	r, err := f.Open()
	if err != nil {
		return "", err
	}
	defer r.Close()
	content, err := workbook.Open(r, o.Sheet)
	if err != nil {
		return "", err
	}
	if content.Sheet != nil && d.Columns == nil {
		d.Column = WholeLines // so that a comma in its one column parts nothing
	}
	text, err := io.ReadAll(io.LimitReader(urllist.Decoded(content.Text), int64(most)+1))
	return string(text), err
}

// sitemapText gives one URL a line. A text cannot carry a gap, so a sitemap or a crawl that breaks off is refused.
func sitemapText(f File, o Options, most int) (string, error) {
	var text strings.Builder
	oneLine := strings.NewReplacer("\n", "\t", "\r", "\t") // still one row, and still no URL
	r := listReader{Options: Options{Sheet: o.Sheet, Fetch: o.Fetch}, ctx: context.Background(), ledger: new(account.Ledger)}
	r.visit = func(row Row) error {
		if text.WriteString(oneLine.Replace(row.Text) + "\n"); text.Len() > most {
			return errEnough
		}
		return nil
	}
	r.Bad = r.visit
	err := r.readFile(f)
	if err == nil && (r.tally.failed || text.Len() == 0 || r.tally.Kind == account.Crawl && !r.ledger.IsWhole()) {
		return "", errors.New(r.ledger.Gaps[0].Cause)
	}
	return text.String(), cmp.Or(errors.Unwrap(err), err)
}

// ObviousWeight returns the one of a description's Weights to take when the user chooses none, or "".
func ObviousWeight(headings []string) string { return urllist.ObviousWeight(headings) }
