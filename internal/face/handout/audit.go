//go:build !wasm

package handout

import (
	"io"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/job/audit"
)

// Audit writes the report of an audit, under a sentence that sums it up.
func Audit(w io.Writer, a audit.Report, summary string) error {
	p := begin(w, "Audit of "+a.Site, &a.Ledger)
	p.add(`<p class="lead">%s</p><p><small>Made at %s.</small></p>`, summary, a.Made)
	openTone := open
	if !a.IsWhole() {
		openTone = plain // an incomplete audit must not look green
	}
	tones := map[prove.Access]tone{prove.Open: openTone, prove.PartlyClosed: partly, prove.Closed: closed, prove.NotKnown: plain}
	var shares []share
	var crawlers markup
	for _, access := range []prove.Access{prove.NotKnown, prove.Closed, prove.PartlyClosed, prove.Open} {
		if agents := a.Access[access]; len(agents) > 0 {
			shares = append(shares, share{tones[access], string(access), len(agents)})
			crawlers += fill(`<p>%s %s</p>`, tones[access].tag(string(access)), strings.Join(agents, ", "))
		}
	}
	p.bar("Main crawlers", shares...)
	p.findings(a.Findings)
	if crawlers != "" {
		p.add(`<h2>Who may crawl</h2>%s`, crawlers)
	}
	p.add(`<h2>What was read</h2>`)
	p.paragraphs(a.WhatWasRead()...)
	return p.end()
}

func (p page) findings(findings []lint.Finding) {
	if len(findings) > 0 {
		p.add(`<h2>Findings</h2>`)
	}
	tags := map[lint.Severity]markup{lint.Error: closed.tag("error"), lint.Warning: partly.tag("warning"), lint.Info: plain.tag("note")}
	for _, f := range findings {
		p.add(`<h3>%s <code>%s</code> <small>%s</small></h3><p>%s</p>`, tags[f.Severity], f.URL, f.Check, f.Message)
		if f.Line > 0 {
			p.add(`<p><small>Line %d as served</small> <code>%s</code></p>`, f.Line, f.Text)
		}
	}
}
