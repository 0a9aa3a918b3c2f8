package summary

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
)

// facts is what has been proved of a file, before it is put into words.
type facts struct {
	visitors    []visitor // the main search crawlers, *, and then the others that the file names
	followers   []visitor // crawlers that the file does not name, and that fall back on a group of another name
	sitemaps    []string  // the absolute addresses, once each
	badSitemaps int       // the Sitemap lines that hold anything else
}

// visitor is one crawler, or *, and how it fares.
type visitor struct {
	name      string
	crawler   crawler.Crawler // zero outside the catalogue
	rules     *match.RuleSet
	group     string // the name whose groups it follows, as match.Matcher gives it
	closure   prove.Closure
	reach     *reach // only for * and search crawlers that are not shut out
	isLimited bool   // it is no search crawler, and rules other than those for * close a part of the site to it
}

func (v visitor) isStar() bool       { return v.name == match.Star }
func (v visitor) isShutOut() bool    { return v.closure.AnyOpen() == prove.None }
func (v visitor) isSearch() bool     { return v.isStar() || v.crawler.Purpose == crawler.Search }
func (v visitor) isMainSearch() bool { return v.isStar() || v.crawler.IsMainSearch() }

func (v visitor) hasGroup() bool { return v.group != match.Star && v.group != "" }

// spareRules is how many rules may be compiled beyond the file's own. Crawlers that each
// add a small group to one large one would otherwise take quadratic time.
const spareRules = 100_000

// survey gathers the facts, and proves each once for all the crawlers of a rule set.
type survey struct {
	dir       *match.Directory
	budget    *prove.Budget
	closures  map[*match.RuleSet]prove.Closure
	rulesLeft int
}

func gather(f *syntax.File, budget *prove.Budget) facts {
	s := survey{
		dir:       match.NewDirectory(f),
		budget:    budget,
		closures:  map[*match.RuleSet]prove.Closure{},
		rulesLeft: 2*f.Len() + spareRules,
	}
	var all facts
	seen := map[string]bool{match.Star: true}
	for _, c := range crawler.Where((*crawler.Crawler).IsMainSearch) {
		v := s.visit(c.Token)
		all.visitors = append(all.visitors, v)
		// YandexBot speaks for a group named Yandex, which would otherwise count twice.
		seen[strings.ToLower(v.group)] = true
		seen[strings.ToLower(c.Token)] = true
	}
	all.visitors = append(all.visitors, s.visit(match.Star))
	for _, value := range values(f, syntax.Agent) {
		if name := match.Addressee(value); name != "" && !seen[strings.ToLower(name)] {
			seen[strings.ToLower(name)] = true
			all.visitors = append(all.visitors, s.visit(name))
		}
	}
	all.visitors = once(all.visitors)
	all.addFollowers(&s, seen)
	all.addLimits(budget)
	all.addReaches(f, budget) // last, so that these long proofs cannot starve the short ones
	all.addSitemaps(f)
	return all
}

func (s *survey) visit(name string) visitor {
	agent := match.Resolve(name, match.Auto)
	v := visitor{name: agent.Token, closure: prove.Closure{OtherPage: prove.Undecided}}
	if agent.Crawler != nil {
		v.crawler = *agent.Crawler
	}
	if s.rulesLeft < 0 && !v.isSearch() {
		return v
	}
	m := s.dir.Matcher(agent)
	if _, known := s.closures[m.RuleSet]; !known {
		s.closures[m.RuleSet] = s.budget.Closure(m.RuleSet)
		s.rulesLeft -= m.Len()
	}
	v.rules, v.group, v.closure = m.RuleSet, m.Group, s.closures[m.RuleSet]
	return v
}

// once keeps the first visitor for each crawler of the catalogue, which a file may spell in several ways.
func once(visitors []visitor) []visitor {
	seen := map[string]bool{}
	return slices.DeleteFunc(visitors, func(v visitor) bool {
		isRepeat := v.crawler.Token != "" && seen[v.crawler.Token]
		seen[v.crawler.Token] = true
		return isRepeat
	})
}

// addFollowers takes the names that have been visited, in lower case.
func (all *facts) addFollowers(s *survey, visited map[string]bool) {
	if len(where(all.visitors, visitor.isShutOut)) <= few {
		return // so few are named, and not counted
	}
	for _, c := range crawler.Where(func(c *crawler.Crawler) bool { return len(c.Fallbacks) > 0 }) {
		isIt := func(v visitor) bool { return v.name == c.Token }
		if slices.ContainsFunc(c.Fallbacks, func(name string) bool { return visited[strings.ToLower(name)] }) && !slices.ContainsFunc(all.visitors, isIt) {
			all.followers = append(all.followers, s.visit(c.Token))
		}
	}
}

func (all *facts) addLimits(budget *prove.Budget) {
	var shared []string
	limits := map[*match.RuleSet]bool{}
	for i, v := range all.visitors {
		if v.isSearch() || !v.hasGroup() || v.closure.AnyOpen() != prove.Found {
			continue
		}
		if shared == nil {
			shared = spelled(where(all.visitors, visitor.isStar)[0].rules)
		}
		if _, known := limits[v.rules]; !known {
			limits[v.rules] = !sameItems(spelled(v.rules), shared) && budget.Access(v.rules) == prove.PartlyClosed
		}
		all.visitors[i].isLimited = limits[v.rules]
	}
}

// spelled returns the rules in a form that is the same wherever they stand in the file.
func spelled(rules *match.RuleSet) []string {
	lines := make([]string, 0, rules.Len())
	for r := range rules.Rules() {
		lines = append(lines, compose.Rule{Allow: r.Allows(), Pattern: r.Glob()}.String())
	}
	return lines
}

func (all *facts) addReaches(f *syntax.File, budget *prove.Budget) {
	reaches := map[*match.RuleSet]*reach{}
	for i, v := range all.visitors {
		if !v.isSearch() || v.isShutOut() {
			continue
		}
		if reaches[v.rules] == nil {
			reaches[v.rules] = reachOf(f, v.rules, budget)
		}
		all.visitors[i].reach = reaches[v.rules]
	}
}

func (all *facts) addSitemaps(f *syntax.File) {
	seen := map[string]bool{}
	for _, address := range values(f, syntax.Sitemap) {
		if _, _, isAbsolute := weburl.Split(address); !isAbsolute {
			all.badSitemaps++
		} else if !seen[address] {
			seen[address] = true
			all.sitemaps = append(all.sitemaps, address)
		}
	}
}

// values returns the values of the lines that either parser reads as this kind.
func values(f *syntax.File, kind syntax.Kind) []string {
	var found []string
	for n := 1; n <= f.Len(); n++ {
		for _, d := range []match.Dialect{match.RFC9309, match.Google} {
			if read, value := f.Read(n, d.Parser()); read == kind {
				found = append(found, value)
				break
			}
		}
	}
	return found
}

// where returns the visitors that keep accepts.
func where(visitors []visitor, keep func(visitor) bool) []visitor {
	var kept []visitor
	for _, v := range visitors {
		if keep(v) {
			kept = append(kept, v)
		}
	}
	return kept
}

// byReach sorts the search crawlers that are not shut out into those that fare alike.
func (all facts) byReach() [][]visitor {
	var classes [][]visitor
	for _, v := range where(all.visitors, func(v visitor) bool { return v.reach != nil }) {
		i := slices.IndexFunc(classes, func(class []visitor) bool { return class[0].reach.same(v.reach) })
		if i < 0 {
			classes = append(classes, []visitor{v})
		} else {
			classes[i] = append(classes[i], v)
		}
	}
	return classes
}
