package sites

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/robotsmith/robotsmith"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

// What the rules must achieve, and how many URLs the deep crawl fetches to judge them.
const (
	mostRequests = 500
	leastClosed  = 0.9
	deepLimit    = 2000
)

var binary func() (string, error)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "robotsmith-sites-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = sync.OnceValues(func() (string, error) { return testenv.Install(dir) })
	m.Run()
}

func TestRulesForShops(t *testing.T) {
	// These seeds give every pair of ways to mark filters, later pages and the calendar.
	for _, seed := range []uint64{0, 3, 5, 6} {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			if seed > 0 {
				testenv.Slow(t, "crawls another shop")
			}
			t.Parallel()
			judgeRules(t, Shop(seed))
		})
	}
}

func TestRulesForDokuWiki(t *testing.T) {
	t.Parallel()
	judgeRules(t, DokuWiki(t))
}

func TestRulesForWordPress(t *testing.T) {
	for name, permalinks := range map[string]Permalinks{"plain": Plain, "pretty": Pretty} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			judgeRules(t, WordPress(t, permalinks))
		})
	}
}

// judgeRules gets rules from a site's address alone, holds them against a deep crawl, and then publishes and audits them.
func judgeRules(t *testing.T, site http.Handler) {
	var published atomic.Pointer[[]byte]
	server := Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if text := published.Load(); text != nil && r.URL.Path == "/robots.txt" {
			w.Header().Set("Content-Type", "text/plain")
			w.Write(*text)
			return
		}
		site.ServeHTTP(w, r)
	}))
	dir, served := t.TempDir(), servedRobots(t, server)
	suggest := []string{"suggest", "--crawl", "site.jsonl", "-o", "robots.txt"}
	if served != nil {
		suggest = append(suggest, server.URL+"/robots.txt")
	}
	server.Requests.Store(0)
	command(t, dir, "crawl", server.URL, "--rate", "1000", "-o", "site.jsonl")
	proposals := command(t, dir, suggest...)
	requests := server.Requests.Load()
	text, err := os.ReadFile(filepath.Join(dir, "robots.txt"))
	check(t, err)
	t.Logf("After %d requests:\n%s\n%s", requests, proposals, text)
	if requests > mostRequests {
		t.Errorf("the site got %d requests, want at most %d", requests, mostRequests)
	}

	before, after := rulesOf(served), rulesOf(text)
	deep := newDeepCrawl(t, server)
	found := deep.explore(deepLimit, before)
	pages, kindOf := found, deep.kinds()
	if shop, ok := site.(*Store); ok {
		// The traps drown a breadth-first crawl before it gets to the end of the lists.
		kindOf = shop.Kind
		pages = deep.explore(deepLimit, func(path string) bool { return kindOf(path) != Waste })
	}
	checkWasteIsClosed(t, only(found, func(path string) bool { return kindOf(path) == Waste }), after)
	checkContentIsSpared(t, deep, only(pages, func(path string) bool { return kindOf(path) == Content }), before, after)

	// Lint rightly objects to a Sitemap line on loopback, so it reads the file as a public site would have it.
	public := strings.ReplaceAll(string(text), server.URL, "https://example.com")
	check(t, os.WriteFile(filepath.Join(dir, "public.txt"), []byte(public), 0o644))
	command(t, dir, "lint", "public.txt")
	published.Store(&text)
	command(t, dir, "audit", server.URL, "--rate", "1000", "--robots", "robots.txt")
	if strays := server.Strays.Load(); strays > 0 {
		t.Errorf("%d requests left the site", strays)
	}
}

func checkWasteIsClosed(t *testing.T, waste []string, isOpen func(path string) bool) {
	if len(waste) == 0 {
		t.Fatal("the deep crawl found no waste")
	}
	open := only(waste, isOpen)
	share := 1 - float64(len(open))/float64(len(waste))
	t.Logf("The rules close %.1f%% of %d waste URLs. These stay open:%s", 100*share, len(waste), commonest(open))
	if share < leastClosed {
		t.Errorf("the rules close %.1f%% of the waste, want at least %.0f%%", 100*share, 100*leastClosed)
	}
}

func checkContentIsSpared(t *testing.T, deep *deepCrawl, content []string, before, after func(path string) bool) {
	if len(content) < 15 {
		t.Fatalf("the deep crawl found too little content: %q", content)
	}
	var needs []string
	for _, path := range content {
		needs = append(needs, deep.visits[path].needs...)
	}
	needs = slices.Compact(slices.Sorted(slices.Values(needs)))
	t.Logf("The deep crawl found %d URLs of content, which need %d others.", len(content), len(needs))
	isClosed := func(path string) bool { return before(path) && !after(path) }
	reachedBefore, reachedAfter := deep.reachable(before), deep.reachable(after)
	for harm, paths := range map[string][]string{
		"close content":            only(content, isClosed),
		"close what content needs": only(needs, isClosed),
		"strand content": only(content, func(path string) bool {
			return after(path) && slices.Contains(reachedBefore, path) && !slices.Contains(reachedAfter, path)
		}),
	} {
		if len(paths) > 0 {
			t.Errorf("the rules %s:%s", harm, commonest(paths))
		}
	}
}

// command runs robotsmith in dir and returns what it printed. The test fails unless it exits 0.
func command(t *testing.T, dir string, arguments ...string) string {
	t.Helper()
	path, err := binary()
	check(t, err)
	cmd := exec.Command(path, arguments...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Errorf("robotsmith %s: %v\n%s", strings.Join(arguments, " "), err, out)
	}
	return string(out)
}

// servedRobots returns the site's own robots.txt, or nothing if it has none.
func servedRobots(t *testing.T, server *Server) []byte {
	answer, err := server.Client().Get(server.URL + "/robots.txt")
	check(t, err)
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		return nil
	}
	text, err := io.ReadAll(answer.Body)
	check(t, err)
	return text
}

func rulesOf(robots []byte) (isOpen func(path string) bool) {
	return robotsmith.Parse(robots).For("Googlebot").Allowed
}

// varying matches what differs between URLs of one form: values, numbers and hyphenated names.
var varying = regexp.MustCompile(`=[^&]*|\w+(-\w+){2,}|\d+`)

// commonest lists the ten commonest forms among paths, each on a line with its count and an example.
func commonest(paths []string) (lines string) {
	byForm := map[string][]string{}
	for _, path := range paths {
		form := varying.ReplaceAllString(path, "*")
		byForm[form] = append(byForm[form], path)
	}
	forms := slices.SortedFunc(maps.Values(byForm), func(a, b []string) int {
		return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a[0], b[0]))
	})
	for _, form := range forms[:min(10, len(forms))] {
		lines += fmt.Sprintf("\n%5d like %s", len(form), form[0])
	}
	return lines
}
