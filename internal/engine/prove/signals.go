package prove

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/signal"
)

// signalComparer finds where a crawler is given another signal. Content-Usage comes and goes
// with a URL's verdict; where that is all that happens, the change of verdict speaks for it.
type signalComparer struct {
	budget      *Budget
	dirs        [2]*match.Directory
	files       [2]*signal.File
	bySets      map[[2]*signal.Set]*setChanges
	isUndecided bool
}

// setChanges is what differs between two sets of signals.
type setChanges struct {
	records []Record                       // of Content-Signal and License
	usage   map[[2]*match.RuleSet][]Record // by the crawler's rules; nil if the lines say the same
}

func newSignalComparer(dirs [2]*match.Directory, b *Budget) *signalComparer {
	files := [2]*signal.File{signal.Read(dirs[0].File), signal.Read(dirs[1].File)}
	return &signalComparer{budget: b, dirs: dirs, files: files, bySets: map[[2]*signal.Set]*setChanges{}}
}

func (c *signalComparer) changesFor(choices [2]match.Choice) []Record {
	sets := [2]*signal.Set{c.files[0].For(choices[0]), c.files[1].For(choices[1])}
	if c.bySets[sets] == nil {
		c.bySets[sets] = c.compareSets(sets[0], sets[1])
	}
	changes := c.bySets[sets]
	if changes.usage == nil {
		return changes.records
	}
	rules := [2]*match.RuleSet{c.dirs[0].Matcher(choices[0].Agent).RuleSet, c.dirs[1].Matcher(choices[1].Agent).RuleSet}
	if _, known := changes.usage[rules]; !known {
		c.budget.Compile(rules[0])
		c.budget.Compile(rules[1])
		changes.usage[rules] = c.compareTables(signal.ContentUsage, [2]*signal.Table{&sets[0].Usage, &sets[1].Usage}, rules[:])
	}
	return slices.Concat(changes.records, changes.usage[rules])
}

func (c *signalComparer) compareSets(before, after *signal.Set) *setChanges {
	c.budget.left -= recordSteps * (before.Size + after.Size)
	changes := &setChanges{}
	if !saySame(before.Signal, after.Signal) {
		changes.records = c.compareTables(signal.ContentSignal, [2]*signal.Table{&before.Signal, &after.Signal}, nil)
	}
	if !saySame(before.Usage, after.Usage) {
		changes.usage = map[[2]*match.RuleSet][]Record{}
	}
	licenses := c.budget.changedValues(signal.License, signal.Texts(before.Licenses), signal.Texts(after.Licenses))
	changes.records = append(changes.records, licenses...)
	return changes
}

// saySame spares most tables the search: they have the same signals for the same paths.
func saySame(a, b signal.Table) bool {
	content := func(t signal.Table) map[[3]string]bool {
		all := map[[3]string]bool{}
		for _, s := range t.Statements {
			all[[3]string{s.Path}] = true
			for _, each := range s.Signals {
				all[[3]string{s.Path, each.Use, each.Value}] = true
			}
		}
		return all
	}
	return maps.Equal(content(a), content(b))
}

// tableSearch looks for the URLs at which two tables differ.
type tableSearch struct {
	*signalComparer
	tables [2]*signal.Table
	rules  []*match.RuleSet // old and new, if only allowed URLs have a preference
	sets   []*match.RuleSet // all that a question consults
	cost   int              // steps that reading both tables at a URL may take

	urls  []string                      // the examples, in the order found
	found map[string][2][]signal.Signal // by example, the old and new signals that differ
}

// compareTables tries each two statements, one from each table, that may decide one URL. As
// with rules, a URL that both decide has a witness that both decide, with the same values.
func (c *signalComparer) compareTables(key string, tables [2]*signal.Table, rules []*match.RuleSet) (records []Record) {
	s := tableSearch{signalComparer: c, tables: tables, rules: rules, sets: slices.Clone(rules), found: map[string][2][]signal.Signal{}}
	hasPaths := false
	for _, t := range tables {
		if t.Paths != nil {
			s.sets = append(s.sets, t.Paths)
		}
		for _, statement := range t.Statements {
			s.cost += 1 + len(statement.Signals)
			hasPaths = hasPaths || statement.Path != ""
		}
	}
	for _, old := range signalPaths(tables[0], "") {
		for _, current := range signalPaths(tables[1], old.Head()) {
			if c.budget.Spent() {
				break
			}
			s.tryPair([2]match.Rule{old, current})
		}
		if c.budget.Spent() {
			break
		}
	}
	for _, url := range s.urls {
		r := Record{Key: key, Old: listed(s.found[url][0]), New: listed(s.found[url][1])}
		if hasPaths {
			r.URL = url
		}
		records = append(records, r)
	}
	return records
}

// signalPaths returns the paths that are compatible with a head, after the zero Rule, which stands for none.
func signalPaths(t *signal.Table, head string) []match.Rule {
	paths := []match.Rule{{}}
	if t.Paths != nil {
		paths = slices.AppendSeq(paths, t.Paths.Compatible(head))
	}
	slices.SortStableFunc(paths, func(a, b match.Rule) int { return a.Line - b.Line })
	return paths
}

func listed(signals []signal.Signal) string {
	slices.SortFunc(signals, func(a, b signal.Signal) int { return cmp.Compare(a.Use, b.Use) })
	return strings.Join(signal.Texts(signals), ", ")
}

func (s *tableSearch) tryPair(paths [2]match.Rule) {
	var statements [2]*signal.Statement
	byUse := map[string][2]signal.Signal{}
	for side, r := range paths {
		if r.Line == 0 {
			continue
		}
		statements[side] = s.tables[side].Statements[r.Line-1]
		for _, each := range signal.Combine(statements[side : side+1]) {
			pair := byUse[each.Use]
			pair[side] = each
			byUse[each.Use] = pair
		}
	}
	s.budget.left -= recordSteps * (1 + len(byUse))
	for _, use := range slices.Sorted(maps.Keys(byUse)) {
		pair := byUse[use]
		if pair[0].Value == pair[1].Value {
			continue
		}
		url, answer := s.search(paths, func(path string) bool {
			return s.gives(0, path, statements[0], use, pair[0].Value) && s.gives(1, path, statements[1], use, pair[1].Value) && s.counts(path, pair)
		})
		s.isUndecided = s.isUndecided || answer == Undecided
		if answer == Found {
			s.note(url, pair)
		}
	}
}

// gives reports whether a statement, or none if it is nil, decides a path, and a use has this value there.
func (s *tableSearch) gives(side int, path string, statement *signal.Statement, use, value string) bool {
	deciding := s.tables[side].Deciding(path)
	if statement == nil {
		return len(deciding) == 0
	}
	prevailing, _ := signal.Strictest(signal.Combine(deciding), use)
	return slices.Contains(deciding, statement) && prevailing.Value == value
}

// counts reports whether one of two signals is in force at a path.
func (s *tableSearch) counts(path string, pair [2]signal.Signal) bool {
	for side, rules := range s.rules {
		if pair[side].Value != "" && path != robotsPath && rules.Winner(path, nil).Allows() {
			return true
		}
	}
	return s.rules == nil
}

// search tries what both paths match and, if verdicts count, each Allow rule's part of that.
func (s *tableSearch) search(paths [2]match.Rule, holds func(string) bool) (string, Answer) {
	q := s.budget.ask(holds, s.sets...)
	q.cost += s.cost
	if s.rules == nil {
		q.try(globOf(paths[0]), globOf(paths[1]))
		return q.url, q.answer
	}
	merges := &question{budget: s.budget, floor: q.floor, collect: func(witness string) bool {
		for _, rules := range s.rules {
			q.tryAgainst(match.Rule{Pattern: fill(witness, "*"), Anchored: true}, rules, true)
		}
		return q.answer != Found
	}}
	merges.try(globOf(paths[0]), globOf(paths[1]))
	if q.answer == None {
		return "", merges.answer
	}
	return q.url, q.answer
}

func (s *tableSearch) note(url string, pair [2]signal.Signal) {
	lists, known := s.found[url]
	if !known {
		s.urls = append(s.urls, url)
	}
	for side, each := range pair {
		if each.Value != "" && !slices.ContainsFunc(lists[side], func(other signal.Signal) bool { return other.Use == each.Use }) {
			lists[side] = append(lists[side], each)
		}
	}
	s.found[url] = lists
}
