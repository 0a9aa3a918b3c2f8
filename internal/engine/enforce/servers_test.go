package enforce

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

// A setup serves each site's rules under the host N.test, where its own text says to put them.
type setup struct {
	program, arguments string
	top                func(dir, sites string) string
	site               string
}

var setups = map[string]setup{
	"nginx": {"nginx", "-p {dir} -e stderr -c {dir}/config", testenv.NginxConfig, `access_log off; include {rules};
		server { listen 127.0.0.1:{port}; server_name {n}.test; if ($r{n}_denied) { return 403; } location / { return 404; } }`},
	"apache": {"apache2", "-X -d {dir} -f {dir}/config", func(_, sites string) string {
		return `LoadModule mpm_prefork_module /usr/lib/apache2/modules/mod_mpm_prefork.so
			LoadModule authz_core_module /usr/lib/apache2/modules/mod_authz_core.so
			LoadModule setenvif_module /usr/lib/apache2/modules/mod_setenvif.so
			ServerName example.com
			Listen 127.0.0.1:{port}
			PidFile {dir}/pid
			ErrorLog /dev/null
			DocumentRoot /usr/lib/apache2
			MaxKeepAliveRequests 0
			` + sites
	}, "<VirtualHost *>\nServerName {n}.test\nAllowEncodedSlashes NoDecode\n<Location />\nRequire all granted\n</Location>\nInclude {rules}\n</VirtualHost>\n"},
	"caddy": {"caddy", "run --adapter caddyfile --config {dir}/config", func(_, sites string) string { return "{\nadmin off\nauto_https off\n}\n" + sites },
		"http://{n}.test:{port} {\nbind 127.0.0.1\nhandle /a* {\nrespond 404\n}\nrewrite * /index.php\nimport {rules}\nrespond 404\n}\n"},
}

var browsers = []string{
	"Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36 Edg/140.0.0.0",
	"Mozilla/5.0 (X11; Ubuntu; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
	"Mozilla/5.0 (Linux; Android 9; CUBOT X19 Build/PPR1; wv) AppleWebKit/537.36 (KHTML, like Gecko) Version/4.0 Chrome/120.0 Mobile Safari/537.36 Instagram 300.0 Android",
	"Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 YaBrowser/24.1 Mobile/15E148 Safari/604.1",
	"Mozilla/4.0 (compatible; MSIE 8.0; Windows NT 6.1; Trident/4.0)",
	"",
}

var (
	headerForms = []string{"%s", "%s/1.0", "Mozilla/5.0 (compatible; %s/2.1; +http://example.com/bot.html)", "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; %s; +https://example.com"}
	madeUpNames = []string{"*", "GPTBot", "gptbot", "Googlebot", "Googlebot-Image", "CCBot", "MJ12bot", "Acme", "Sogou web spider", "Mozilla", "Chrome", "Win64", "NT", "Mac", "Cubot", "Instagram", "bot", `a"b{c}$d;\`, "`é"}
)

// site is a file, and what to ask its server.
type site struct {
	robots string
	agents []string
	urls   []string
}

var madeUpSite = rapid.Custom(func(t *rapid.T) site {
	s := site{urls: []string{"/", "/robots.txt", "/robots.txt?a"}}
	for range rapid.IntRange(1, 4).Draw(t, "groups") {
		for _, name := range rapid.SliceOfN(rapid.SampledFrom(madeUpNames), 1, 3).Draw(t, "names") {
			s.robots += "User-agent: " + name + "\n"
		}
		for _, pattern := range rapid.SliceOfN(joined(patternPieces, 4), 1, 4).Draw(t, "patterns") {
			s.robots += rapid.SampledFrom([]string{"Disallow", "Disallow", "Allow"}).Draw(t, "key") + ": " + pattern + "\n"
			s.urls = append(s.urls, rapid.SliceOfN(near(pattern), 2, 2).Draw(t, "urls")...)
		}
	}
	if rapid.IntRange(0, 3).Draw(t, "chooses") == 0 {
		s.agents = []string{"Googlebot", "ClaudeBot", "Acme"}
	}
	return s
})

func realSite(file testenv.File, verdicts map[string][]testenv.GoogleVerdict) site {
	s := site{robots: file.Text, urls: []string{"/", "/robots.txt"}}
	for _, v := range verdicts[file.Name] {
		s.urls = append(s.urls, match.Path(v.URL, match.Google))
	}
	slices.Sort(s.urls)
	s.urls = slices.Compact(s.urls)
	return s
}

func TestServersAgreeWithTheMatcher(t *testing.T) {
	testenv.Slow(t, "runs web servers")
	t.Run("made-up files", func(t *testing.T) {
		sites := []site{{robots: "User-agent: Sogou\nUser-agent: CCBot, Bytespider\nDisallow: /\n", urls: []string{"/"}}}
		for seed := range 60 {
			sites = append(sites, madeUpSite.Example(seed))
		}
		checkServers(t, sites)
	})
	t.Run("real files", func(t *testing.T) {
		files, verdicts := testenv.Must(t, testenv.Corpus), testenv.Must(t, testenv.GoogleVerdicts)
		var sites []site
		for i := 0; i < len(files); i += 60 {
			if _, err := Write(syntax.Parse(files[i].Text), "nginx", nil); err == nil {
				s := realSite(files[i], verdicts)
				sites = append(sites, s, site{s.robots, []string{"Googlebot", "GPTBot"}, s.urls})
			}
		}
		checkServers(t, sites)
	})
	t.Run("the real file with the most agents", func(t *testing.T) {
		var crowded testenv.File
		most := 0
		for _, file := range testenv.Must(t, testenv.Corpus) {
			if count := len(compose.Unique(syntax.Parse(file.Text).Values(syntax.Agent))); count > most {
				crowded, most = file, count
			}
		}
		crowded.Text += "\nDisallow: /\n" // its long last group has no rule
		checkServers(t, []site{realSite(crowded, testenv.Must(t, testenv.GoogleVerdicts))})
	})
}

func checkServers(t *testing.T, sites []site) {
	for name, setup := range setups {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			port, configs := setup.start(t, name, sites)
			transport := &http.Transport{}
			defer transport.CloseIdleConnections()
			counts := map[bool]int{}
			for n, s := range sites {
				dir := match.NewDirectory(syntax.Parse(s.robots))
				for _, header := range headersFor(dir, configs[n].Enforced) {
					m := dir.For(header)
					isEnforced := slices.ContainsFunc(configs[n].Enforced, func(name string) bool { return strings.EqualFold(name, m.Agent.Token) })
					for _, target := range s.urls {
						if !isComparable(name, s.robots, target) {
							continue
						}
						want := isEnforced && !m.Allowed(target)
						counts[want]++
						if status := ask(t, transport, port, n, header, target); (status == 403) != want && status != 400 || status >= 500 || want && slices.Contains(browsers, header) {
							t.Fatalf("%q gets %d for %s, with --agent %v and\n%.2000s", header, status, target, s.agents, s.robots)
						}
					}
				}
			}
			t.Logf("%d sites: %d requests refused, and %d let through", len(sites), counts[true], counts[false])
			if counts[true] == 0 || counts[false] == 0 {
				t.Error("one of the verdicts is never tried")
			}
		})
	}
}

// headersFor gives browsers' headers, crawlers' that few files name, and some of those of the enforced.
func headersFor(dir *match.Directory, enforced []string) []string {
	headers := slices.Concat(browsers, []string{"Googlebot-Image/1.0", "Other/1.0 (like GPTBot)", "NotGPTBot/1.0", "Sogou web spider/4.0"})
	if dir.For("CCBot").IsNamed() {
		headers = append(headers, "CCBot/2.0 GPTBot/1.0", "GPTBot/1.0 CCBot/2.0")
	}
	for i := 0; i < len(enforced); i += 1 + len(enforced)/8 {
		// In a header, an unknown name of several words is several products.
		if name := enforced[i]; crawler.Lookup(name) == nil && strings.ContainsAny(name, " ;,[]+") {
			headers = append(headers, name)
		} else {
			headers = append(headers, fmt.Sprintf(headerForms[(i+len(enforced))%len(headerForms)], name))
		}
	}
	return headers
}

// isComparable leaves out what docs/ai.md names as beyond a server.
func isComparable(server, robots, target string) bool {
	u, err := url.ParseRequestURI(target)
	return err == nil && !strings.ContainsAny(target, " #") && (server != "caddy" || u.RequestURI() == target) && !goesOnInsideAnEscape.MatchString(strings.ToUpper(robots))
}

func ask(t *testing.T, transport *http.Transport, port string, n int, header, target string) int {
	request := &http.Request{URL: &url.URL{Scheme: "http", Host: "127.0.0.1:" + port, Opaque: target}, Host: fmt.Sprint(n, ".test"), Header: http.Header{"User-Agent": {header}}}
	if strings.HasPrefix(target, "//") {
		request.URL.Opaque = "//" + request.Host + target // sent as a whole address
	}
	answer, err := transport.RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	io.Copy(io.Discard, answer.Body)
	return answer.StatusCode
}

func (s setup) start(t *testing.T, server string, sites []site) (port string, configs []Config) {
	dir, port := t.TempDir(), testenv.FreePort(t)
	write := func(name, text string) string {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(dir, name)
	}
	blocks := ""
	if server == "nginx" && len(sites) > 1 {
		blocks = "variables_hash_max_size 8192; variables_hash_bucket_size 256; server_names_hash_bucket_size 256;"
	}
	for n, site := range sites {
		config, err := Write(syntax.Parse(site.robots), server, site.agents)
		if err != nil {
			t.Fatal(err)
		}
		if server == "nginx" { // its variables are shared by all sites
			config.Text = strings.ReplaceAll(config.Text, "$robotsmith_", fmt.Sprint("$r", n, "_"))
		}
		configs = append(configs, config)
		blocks += strings.NewReplacer("{n}", fmt.Sprint(n), "{rules}", write(fmt.Sprint(n), config.Text)).Replace(s.site)
	}
	fill := strings.NewReplacer("{dir}", dir, "{port}", port).Replace
	write("config", fill(s.top(dir, blocks)))
	testenv.Start(t, dir, s.program, strings.Fields(fill(s.arguments))...)
	testenv.AwaitPort(t, port)
	return port, configs
}
