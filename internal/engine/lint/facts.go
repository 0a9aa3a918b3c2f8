package lint

import (
	"cmp"
	"strings"
	"sync"

	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/signal"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
)

// facts is what the checks of one run know of the file. The fields never change, and the
// functions work out their answer when first asked, so it does not matter who asks first.
type facts struct {
	options      Options
	checks       []Check
	mostFindings int // of one check

	file         *syntax.File
	dir          *match.Directory
	groups       []syntax.Group // as a standard parser finds them
	googleGroups []syntax.Group
	cutAt        int              // the line in which Google stops reading, or 0
	shared       *match.Matcher   // for *
	vital        []*match.Matcher // for the search crawlers that a site rarely means to shut out
	sitemaps     []string         // their paths
	values       map[string]bool  // the pattern of every rule
	named        map[string]bool  // every User-agent value, in lower case
	names        map[int]string   // by User-agent line
	source       []sourcePart     // what only a generator should have seen

	ignores     func(check string, line int) bool
	lineResults func() *lineResults
	resultOf    func(check string) *pass // of a file check
	closure     func(*match.RuleSet) prove.Closure
	ruleUses    func() *prove.Uses
	audience    func(line int) []string // the crawlers for which a line is
	naming      func() map[string][]int // the groups that name each crawler
	disallows   func() map[string][]int // the lines of each Disallow pattern
	hosts       func() map[string]bool  // of the addresses in rules and sitemaps
	signals     func() *signal.File
	isUnmerged  func() bool // the file holds a merge conflict
}

func newFacts(f *syntax.File, options Options, checks []Check) *facts {
	k := &facts{
		options: options, checks: checks, mostFindings: max(MostFindings, options.Most),
		file: f, dir: match.NewDirectory(f), groups: f.Groups(syntax.Standard), googleGroups: f.Groups(syntax.Google), cutAt: f.FirstLinePastLimit(),
		values: map[string]bool{}, named: map[string]bool{}, names: map[int]string{}, source: sourceParts(f),
	}
	k.shared = k.dir.For(match.Star)
	for _, c := range crawler.Where(func(c *crawler.Crawler) bool { return c.Vital }) {
		k.vital = append(k.vital, k.dir.For(c.Token))
	}
	for n := 1; n <= f.Len(); n++ {
		switch kind, value := f.Read(n, syntax.Standard); {
		case kind.IsRule():
			k.values[value] = true
		case kind == syntax.Agent:
			k.named[strings.ToLower(value)] = true
			k.names[n] = match.Addressee(value)
		case kind == syntax.Sitemap && value != "":
			k.sitemaps = append(k.sitemaps, match.Path(value, match.Google))
		}
	}
	k.ignores = ignoring(f, k.groups, options.Ignore)
	k.lineResults = sync.OnceValue(k.checkLines)
	k.resultOf = memoised(k.checkFile)
	k.closure = memoised(k.findClosure)
	k.ruleUses = sync.OnceValue(func() *prove.Uses { return k.newBudget(checkShare).Uses(k.dir) })
	k.audience = k.audiences()
	k.naming = sync.OnceValue(k.findNaming)
	k.disallows = sync.OnceValue(k.findDisallows)
	k.hosts = sync.OnceValue(k.findHosts)
	k.signals = sync.OnceValue(func() *signal.File { return signal.Read(f) })
	k.isUnmerged = sync.OnceValue(func() bool { return strings.Contains(f.String(), "<<<<<<< ") })
	return k
}

func memoised[K comparable, V any](find func(K) V) func(K) V {
	known := map[K]V{}
	return func(key K) V {
		value, ok := known[key]
		if !ok {
			value = find(key)
			known[key] = value
		}
		return value
	}
}

// A run's steps are divided by these. Only a few checks search much.
const (
	deadRuleShare = 2 // it proves something of every rule
	checkShare    = 4
	closureShare  = 32
)

func (k *facts) newBudget(share int) *prove.Budget {
	return prove.NewBudget(cmp.Or(k.options.Steps, prove.DefaultSteps) / share).Until(k.options.Context)
}

// findClosure has a budget for each rule set, so that one crawler's wildcards cannot hide that another is shut out.
func (k *facts) findClosure(rules *match.RuleSet) prove.Closure {
	return k.newBudget(closureShare).Closure(rules)
}

// isBroken reports whether a line shows an error, of which other findings would be mere consequences.
func (k *facts) isBroken(n int) bool { return k.lineResults().broken[n] }

// shows reports whether a file check has a finding on line n that is not ignored.
func (k *facts) shows(check string, n int) bool {
	return k.resultOf(check).lines[n] && !k.ignores(check, n)
}

// repeats returns the rules that repeat an earlier one.
func (k *facts) repeats() map[int]bool { return k.resultOf("duplicate-rule").lines }

// nameOn returns the crawler that a User-agent line addresses, or "".
func (k *facts) nameOn(n int) string { return k.names[n] }

// standard returns a crawler's matcher as if it had a standard parser.
func (k *facts) standard(name string) *match.Matcher {
	return k.dir.Matcher(match.Resolve(name, match.Auto).In(match.RFC9309))
}

// groupsNaming returns the indexes of the groups that name a crawler.
func (k *facts) groupsNaming(name string) []int { return k.naming()[strings.ToLower(name)] }

func (k *facts) findNaming() map[string][]int {
	naming := map[string][]int{}
	for i, g := range k.groups {
		for _, n := range g.Agents {
			key := strings.ToLower(k.nameOn(n))
			naming[key] = append(naming[key], i)
		}
	}
	delete(naming, "")
	return naming
}

func (k *facts) findDisallows() map[string][]int {
	lines := map[string][]int{}
	for n := 1; n <= k.file.Len(); n++ {
		if kind, value := k.file.Read(n, syntax.Standard); kind == syntax.Disallow {
			lines[value] = append(lines[value], n)
		}
	}
	return lines
}

// isOnlyHost reports whether every address in the file's rules and sitemaps is on this host.
func (k *facts) isOnlyHost(host string) bool {
	return len(k.hosts()) == 1 && k.hosts()[strings.ToLower(host)]
}

func (k *facts) findHosts() map[string]bool {
	hosts := map[string]bool{}
	for n := 1; n <= k.file.Len(); n++ {
		kind, value := k.file.Read(n, syntax.Standard)
		if host, _, ok := weburl.Split(value); ok && (kind.IsRule() || kind == syntax.Sitemap) {
			hosts[strings.ToLower(host)] = true
		}
	}
	return hosts
}
