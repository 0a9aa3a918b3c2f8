package workbench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/robotsmith/robotsmith/internal/editing/policy"
	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/explain"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
	"github.com/robotsmith/robotsmith/internal/face/share"
	"github.com/robotsmith/robotsmith/internal/job"
)

// expectation is stored in drafts and links, in a JSON list, so its fields must stay.
type expectation struct {
	Agent   string   `json:"agent"`
	Allow   bool     `json:"allow"`
	Pattern string   `json:"pattern"`
	Except  []string `json:"except"`
	List    string   `json:"list,omitempty"` // in place of a pattern; the page cannot read it
}

func (s expectation) checked() (policy.Expectation, error) {
	if s.List != "" {
		return policy.NewListExpectation(s.Agent, s.List, s.Except)
	}
	return policy.NewExpectation(s.Agent, prove.Claim{Pattern: s.Pattern, Except: s.Except, Allowed: s.Allow})
}

func storedExpectations(expect []policy.Expectation) []expectation {
	stored := []expectation{}
	for _, e := range expect {
		stored = append(stored, expectation{e.Agent, e.Allowed, e.Pattern, append([]string{}, e.Except...), e.List})
	}
	return stored
}

func encodeExpectations(expect []policy.Expectation) string {
	if len(expect) == 0 {
		return ""
	}
	data, _ := json.Marshal(storedExpectations(expect)) // strings and booleans cannot fail
	return string(data)
}

func decodeExpectations(text string) (expect []policy.Expectation, err error) {
	var stored []expectation
	if text != "" && json.Unmarshal([]byte(text), &stored) != nil {
		return nil, errors.New("the list of what must hold is damaged")
	}
	for _, s := range stored {
		e, err := s.checked()
		if err != nil {
			return nil, err
		}
		expect = append(expect, e)
	}
	return expect, nil
}

// unpack opens a link, whose expectations anyone may have written.
func unpack(fragment string) (share.State, error) {
	s, err := share.Unpack(fragment)
	if err != nil {
		return s, err
	}
	expect, err := decodeExpectations(s.Expect)
	if err != nil {
		return s, fmt.Errorf("this share link cannot be opened: %w", err)
	}
	s.Expect = encodeExpectations(expect)
	return s, nil
}

type expectParams struct {
	subject
	Allow  bool
	Kind   string // compose.Page for one exact URL, compose.Folder or compose.Path
	Value  string
	Except string
}

// newExpectations reads what was typed, which may name several places.
func newExpectations(ctx context.Context, p expectParams) ([]expectation, error) {
	_, d, err := p.open()
	if err != nil {
		return nil, err
	}
	names, err := crawler.Expand([]string{p.agent()})
	if err != nil {
		return nil, err
	}
	agent := match.Resolve(names[0], d)
	patterns, err := p.patterns(agent.Dialect)
	if err != nil {
		return nil, err
	}
	except, err := compose.Each(strings.TrimSpace(p.Except), compose.TypedPattern)
	if err != nil {
		return nil, err
	}
	var all []policy.Expectation
	for _, pattern := range patterns {
		e, err := policy.NewExpectation(p.agent(), prove.Claim{Pattern: pattern, Except: except, Allowed: p.Allow})
		if err != nil {
			return nil, err
		}
		// Without rules, any URL at all refutes the claim that it is closed.
		_, covered := newBudget(ctx).Refute(match.Patterns(agent.Dialect), prove.Claim{Pattern: e.Pattern, Except: e.Except})
		if covered == prove.None && len(except) > 0 {
			return nil, fmt.Errorf("the exceptions leave nothing of %s to prove", prose.Short(pattern))
		} else if covered == prove.None {
			return nil, fmt.Errorf("%s covers no URL that a rule can open or close", prose.Short(pattern))
		}
		all = append(all, e)
	}
	return storedExpectations(all), nil
}

func (p expectParams) patterns(d match.Dialect) (patterns []string, err error) {
	typed := strings.TrimSpace(fromPage(p.Value))
	switch {
	case typed == "":
		return nil, errors.New("type a folder, a pattern or a URL, such as /products/")
	case p.Kind == compose.Page:
		pattern, err := exactPattern(typed, d)
		return []string{pattern}, err
	case p.Kind == compose.Path:
		return compose.Each(typed, compose.TypedPattern)
	}
	rules, err := compose.Places(p.Allow, p.Kind, typed)
	for _, r := range rules {
		patterns = append(patterns, r.Pattern)
	}
	return patterns, err
}

// exactPattern returns the pattern for the very URL that the tester would judge.
func exactPattern(url string, d match.Dialect) (string, error) {
	u, err := weburl.Parse(url)
	if err != nil {
		return "", err
	}
	path, _, _ := strings.Cut(u.Path, "#")
	if match.Path(path, d) == "/robots.txt" {
		return "", errors.New("crawlers may always fetch /robots.txt, so there is nothing to prove")
	}
	rules, err := compose.Intent(true, compose.Page, path+"$") // so that a $ of its own is not taken for the anchor
	if err != nil {
		return "", err
	}
	pattern := rules[0].Pattern
	if match.Patterns(d, pattern).Winner(match.Path(path, d), nil).Line == 0 {
		return "", fmt.Errorf("for this crawler, no pattern matches %q alone: add its folder under Must hold", prose.Short(path))
	}
	return pattern, nil
}

type verifyParams struct {
	subject
	Expect  string
	Earlier []string // the file before some recent edits, the latest first
}

type proof struct {
	Outcome string `json:"outcome"` // holds, fails, undecided or unchecked
	URL     string `json:"url"`     // which refutes it
	Line    int    `json:"line"`    // which decides that URL, or 0
	Reason  string `json:"reason"`
	Warning string `json:"warning"` // if the crawler's name may be a slip
	// Edit counts from 1 to the first of the earlier files in which URL had the expected verdict.
	// It is 0 if no URL is known to have lost that verdict since any of them.
	Edit int `json:"edit"`
}

type verifyResult struct {
	Proofs []proof `json:"proofs"`
	Ledger ledger  `json:"ledger"`
}

func verify(ctx context.Context, p verifyParams) (verifyResult, error) {
	const mostNamed = 5
	r, view, err := p.request()
	if err != nil {
		return verifyResult{}, err
	}
	expect, err := decodeExpectations(p.Expect)
	if err != nil {
		return verifyResult{}, err
	}
	result, err := job.Verify(ctx, job.VerifyRequest{Robots: r, Dialect: view.Dialect, Expect: expect, Steps: pageSteps})
	if err != nil {
		return verifyResult{}, err
	}
	recent := recentEdits{earlier: p.Earlier, file: r.File, dialect: view.Dialect, budget: newBudget(ctx)}
	proofs := []proof{}
	for _, found := range result.Proofs {
		shown := proof{Outcome: found.Outcome(), Warning: found.Warning}
		if found.Answer == prove.Found {
			shown.Edit = recent.blame(&found)
			why := explain.Verdict(found.Matcher, r.File, found.URL)
			shown.URL, shown.Line, shown.Reason = ToPage(found.URL), why.Line, strings.TrimSpace(why.Reason+" "+found.Culprits(mostNamed))
		}
		proofs = append(proofs, shown)
	}
	return verifyResult{proofs, pageLedger(&result.Ledger)}, nil
}

// recentEdits finds what edits have broken. It reads the files only once an expectation fails.
type recentEdits struct {
	earlier []string
	file    *syntax.File
	dialect match.Dialect
	budget  *prove.Budget

	now  *match.Directory
	then []*match.Directory
}

// blame gives a failed proof the URL that a recent edit broke, if there is one, and returns proof.Edit.
func (r *recentEdits) blame(failed *policy.Proof) int {
	if r.now == nil {
		r.now = match.NewDirectory(r.file)
		for _, text := range r.earlier {
			r.then = append(r.then, match.NewDirectory(syntax.Parse(fromPage(text))))
		}
	}
	for i, then := range r.then {
		tried := map[[2]*match.RuleSet]bool{} // many crawlers follow the same rules
		for _, name := range failed.FailsFor {
			agent := match.Resolve(name, r.dialect)
			before, after := then.Matcher(agent), r.now.Matcher(agent)
			if pair := [2]*match.RuleSet{before.RuleSet, after.RuleSet}; !tried[pair] {
				tried[pair] = true
				if url := r.budget.RefuteAnew(before.RuleSet, after.RuleSet, failed.Expectation.Claim); url != "" {
					failed.URL, failed.Matcher = url, after
					return i + 1
				}
			}
		}
	}
	return 0
}
