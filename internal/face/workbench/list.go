package workbench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/account"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
	"github.com/robotsmith/robotsmith/internal/face/sheet"
	"github.com/robotsmith/robotsmith/internal/input"
	"github.com/robotsmith/robotsmith/internal/job"
)

type listParams struct {
	subject
	URLs, Column string
	Whole        bool   // the user vouches that the list lacks no rows and no queries
	Filter       string // "allowed", "disallowed", "bad" or "" for all rows
	Skip, Take   int    // of the rows that pass the filter; Skip is a multiple of Take
	URL          string // the tester's
}

type listRow struct {
	Number   int    `json:"number"`
	URL      string `json:"url"`
	Verdict  string `json:"verdict"` // as in listParams.Filter
	Line     int    `json:"line"`
	Detail   string `json:"detail"` // the deciding rule, or what is wrong with the row
	Disputed bool   `json:"disputed"`
}

type listResult struct {
	Rows       []listRow      `json:"rows"`
	Skip       int            `json:"skip"`   // less than was asked for, if the rows end before that
	Counts     map[string]int `json:"counts"` // by verdict
	Agent      string         `json:"agent"`
	Caveats    caveats        `json:"caveats"`
	Ledger     ledger         `json:"ledger"`
	Question   string         `json:"question"`   // why the list does not show which column holds the URLs
	Columns    []string       `json:"columns"`    // to choose from, in answer to that
	Column     string         `json:"column"`     // the one in use
	Choices    []string       `json:"choices"`    // every column, if the list is a table
	OtherSites int            `json:"otherSites"` // how many rows were not tested because another site's file governs them
}

// ownList is the draft's list, which may be a pasted sitemap.
func ownList(text string, o input.Options) input.Lists {
	if strings.TrimSpace(text) == "" {
		return input.Lists{}
	}
	return input.Lists{Files: []input.File{input.Text("The list in “Test a list”", fromPage(text))}, Options: o}
}

func (p listParams) list() input.Lists {
	return ownList(p.URLs, input.Options{Column: p.Column, Whole: p.Whole})
}

// eachRow tests the list, and visits the rows that pass the filter.
func (p listParams) eachRow(ctx context.Context, visit func(listRow)) (listResult, error) {
	result := listResult{Counts: map[string]int{"allowed": 0, "disallowed": 0, "bad": 0}, Columns: []string{}}
	r, view, err := p.request()
	if err != nil {
		return result, err
	}
	add := func(row listRow) error {
		result.Counts[row.Verdict]++
		if p.Filter == "" || p.Filter == row.Verdict {
			visit(row)
		}
		return nil
	}
	request := job.TestRequest{Robots: r, View: view, URLs: p.list()}
	request.URLs.Bad = func(row input.Row) error {
		if row.Host != "" && len(r.Hosts) > 0 && !slices.Contains(r.Hosts, weburl.CanonicalHost(row.Host)) {
			result.OtherSites++
		}
		return add(listRow{Number: row.Number, URL: row.Text, Verdict: "bad", Detail: row.Err.Error()})
	}
	tested, err := job.Test(ctx, request, func(c *job.Crawler, row input.Row, v match.Verdict) error {
		return add(listRow{row.Number, row.Text, v.String(), v.Line, v.Rule(c.File), c.Dispute(row.Path) != ""})
	})
	if unclear, ok := errors.AsType[*input.Unclear](err); ok {
		result.Question, result.Columns, err = unclear.Problem, append(result.Columns, unclear.Choices...), nil
	}
	for _, c := range tested.Crawlers {
		result.Agent, result.Caveats = c.Agent.Token, caveatsOf(c.File, c.Matcher, c.Name)
	}
	result.Ledger = result.Caveats.besides(&tested.Ledger)
	return result, err
}

// testList gives the page of rows that was asked for, or else the last.
func testList(ctx context.Context, p listParams) (listResult, error) {
	rows, skip, passed := []listRow{}, 0, 0
	result, err := p.eachRow(ctx, func(row listRow) {
		if len(rows) == p.Take && passed <= p.Skip {
			rows, skip = rows[:0], passed
		}
		if len(rows) < p.Take {
			rows = append(rows, row)
		}
		passed++
	})
	result.Rows, result.Skip, result.Choices = rows, skip, []string{}
	for _, file := range p.list().Files {
		d, _ := input.Describe(file, p.list().Options) // the test has said what is wrong with it
		result.Column, result.Choices = d.Column, append(result.Choices, d.Columns...)
	}
	return result, err
}

// exportList writes the command's columns and one more, which says why a row was not tested.
func exportList(ctx context.Context, p listParams) (string, error) {
	csv := []byte(sheet.VerdictHeader + ",problem\n")
	result, err := p.eachRow(ctx, func(row listRow) {
		if row.Verdict == "bad" {
			csv = sheet.AppendRow(csv, row.URL, p.agent(), "", "", "", fmt.Sprintf("row %d was not tested: %s", row.Number, row.Detail))
			return
		}
		allowed := strconv.FormatBool(row.Verdict == "allowed")
		csv = sheet.AppendRow(csv, row.URL, p.agent(), allowed, strconv.Itoa(row.Line), row.Detail, "")
	})
	if len(result.Columns) > 0 {
		return "", errors.New(result.Question)
	}
	return string(csv), err
}

type openedList struct {
	URLs      string `json:"urls"`
	Column    string `json:"column"`
	Sheet     string `json:"sheet"`     // what was taken from a workbook or an archive
	Problem   string `json:"problem"`   // why the file cannot be opened
	IsList    bool   `json:"isList"`    // rather than a robots.txt; the start of a file is enough to tell
	IsLog     bool   `json:"isLog"`     // which the map reads, and the list does not
	IsLeftOut bool   `json:"isLeftOut"` // only the engine for data reads it
}

// openList gives a file as the text of the list's box.
func openList(u upload) (openedList, error) {
	const most = 32 << 20
	text, d, err := input.AsText(u.file(), input.Options{}, most)
	if err != nil {
		d, _ = input.Describe(u.file(), input.Options{})
		return openedList{Problem: sentence(err), IsList: d.Kind != "", IsLog: d.Kind == account.Log, IsLeftOut: errors.Is(err, input.ErrLeftOut)}, nil
	}
	if strings.TrimSpace(text) == "" {
		return openedList{Problem: "It is empty."}, nil
	}
	start := syntax.Parse(text[:min(len(text), 64<<10)])
	hasRules := len(start.Values(syntax.Allow))+len(start.Values(syntax.Disallow)) > 0
	opened := openedList{URLs: ToPage(text), Sheet: d.Sheet, IsList: !hasRules}
	if d.Kind == account.Sitemap {
		opened.Column = d.Column
	}
	return opened, nil
}
