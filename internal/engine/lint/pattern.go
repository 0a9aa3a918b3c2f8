package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
)

// patternChecks find patterns that match something other than they seem to.
var patternChecks = []Check{
	{Name: "several-paths-on-line", Severity: Error, Summary: "A list of paths in one rule", line: onlyRules(severalPaths)},
	{Name: "full-url-in-path", Severity: Error, Summary: "A whole address in place of a path", line: onlyRules(fullURL)},
	{Name: "path-not-rooted", Severity: Error, Summary: "A path that starts with neither / nor *", line: onlyRules(notRooted)},
	{Name: "space-in-path", Severity: Warning, Summary: "A raw space, which no URL holds", line: onlyRules(spaceInPath)},
	{Name: "regex-syntax", Severity: Warning, Summary: "Regular-expression syntax, which is taken literally", line: onlyRules(regexSyntax)},
	{Name: "route-parameter", Severity: Warning, Summary: "A router's placeholder, which is taken literally", line: onlyRules(routeParameter)},
	{Name: "inner-dollar", Severity: Warning, Summary: "A $ that is not last", line: onlyRules(innerDollar)},
	{Name: "double-encoded", Severity: Warning, Summary: "An escape that was encoded twice", line: onlyRules(doubleEncoded)},
	{Name: "broad-prefix", Severity: Info, Summary: "A word that also starts longer words", line: onlyRules(broadPrefix)},
	{Name: "query-param-position", Severity: Info, Summary: "A parameter that is matched in too few places, or too many", line: onlyRules(paramPosition)},
}

func severalPaths(p *pass, l syntax.Line) {
	if !strings.ContainsAny(l.Value, " \t,:") {
		return
	}
	lower := strings.ToLower(l.Value)
	for _, key := range []string{"disallow:", "allow:", "user-agent:", "sitemap:"} {
		// After a slash it may be a rule against a junk link that the site really has.
		if at := strings.Index(lower, key); at >= 0 && len(lower) == len(l.Value) && (at == 0 || strings.HasPrefix(lower[at+len(key):], " ") || lower[at-1] == ' ') {
			finding := p.report(l, "Another record has run into this one, and crawlers read both as one path. Start a new line before %s", l.Value[at:at+len(key)])
			if at == 0 {
				finding.rewrite(l.Text[l.ValueAt:])
			} else {
				finding.rewrite(strings.TrimRight(l.Text[:l.ValueAt+at], " \t"), l.Text[l.ValueAt+at:])
			}
			return
		}
	}
	paths := strings.FieldsFunc(l.Value, func(r rune) bool { return r == ' ' || r == '\t' || r == ',' })
	rooted := func(path string) bool {
		return len(path) > 1 && (path[0] == '/' || strings.HasPrefix(path, "*.") && containsAny(l.Value, " ", "\t")) && strings.Trim(path, "/*$") != ""
	}
	if len(paths) > 1 && !slices.ContainsFunc(paths, func(path string) bool { return !rooted(path) }) {
		p.report(l, "Crawlers read this list as one path, which matches none of the %d in it. Give each path a line of its own.", len(paths)).
			rewrite(withValues(l, paths...)...).certainIf(true)
	}
}

func fullURL(p *pass, l syntax.Line) {
	address := l.Value
	if startsWithHost(address) {
		address = "https://" + address
	}
	host, _, ok := weburl.Split(address)
	if !ok {
		return
	}
	path, err := compose.Pattern(address)
	if err != nil || path == "/" || path == "/*" {
		p.report(l, "A rule takes a path, so this address never matches. A file governs only its own host: to close %s, put a robots.txt there.", host)
		return
	}
	// The host may be another site's, whose path must not be closed on this one.
	p.report(l, "A rule takes a path, so this address never matches. Write %s", syntax.Record(l.Key, path)).
		rewrite(l.WithValue(path)).certainIf(p.isOnlyHost(host))
}

var (
	commonDomains = []string{"app", "biz", "blog", "com", "dev", "edu", "example", "gov", "info", "net", "online", "org", "shop", "site", "store", "test", "xyz"}
	// These end the names of files, and have the two letters of a country's domain.
	shortFileTypes = []string{"cs", "db", "do", "gz", "js", "md", "pl", "ps", "py", "rb", "sh", "ts"}
	scriptTypes    = []string{"asp", "aspx", "cfm", "cgi", "htm", "html", "jsp", "php"}
)

// startsWithHost tells example.com/cart/ from a file's name, as in index.php/cart/.
func startsWithHost(value string) bool {
	if !isAlphanumeric(value[0]) {
		return false
	}
	host, _, hasPath := strings.Cut(strings.ToLower(value), "/")
	host, _, _ = strings.Cut(host, ":")
	labels := strings.Split(host, ".")
	last := labels[len(labels)-1]
	switch {
	case len(labels) == 1 || last == "" || !isLetter(last[0]) || strings.ContainsAny(host, "?=& ") || slices.Contains(scriptTypes, last):
		return false
	case labels[0] == "www" || slices.Contains(commonDomains, last):
		return true
	}
	return hasPath && len(labels) > 2 || len(last) == 2 && (hasPath || !slices.Contains(shortFileTypes, last))
}

func notRooted(p *pass, l syntax.Line) {
	if hasAnyPrefix(l.Value, "/", "*") {
		return
	}
	value := strings.Trim(l.Value, `"'^`)
	if name, _, isParam := strings.Cut(value, "="); isParam && name != "" && !strings.ContainsAny(name, "/?&;*") {
		param := strings.TrimRight(value, "*")
		first, later := "/*?"+param, "/*&"+param
		p.report(l, "Every path starts with a slash, so this rule never matches. For a query parameter, write %s and %s", syntax.Record(l.Key, first), syntax.Record(l.Key, later)).
			rewrite(withValues(l, first, later)...)
		return
	}
	meant := "/" + value
	switch {
	case hasAnyPrefix(value, "/", "*"):
		meant = value
	case hasAnyPrefix(value, "?", "&", ".", ";") || strings.HasSuffix(value, "="):
		meant = "/*" + value
	}
	if meant == "/" {
		p.report(l, "Every path starts with a slash, so this rule never matches. For no rule, leave the value empty.").rewrite(l.WithValue(""))
		return
	}
	firstSegment, _, isPath := strings.Cut(l.Value, "/")
	certain := isPath && meant == "/"+l.Value && isAlphanumeric(l.Value[0]) && !strings.ContainsAny(firstSegment, ".: ")
	p.report(l, "Every path starts with a slash, so this rule never matches. Write %s", syntax.Record(l.Key, meant)).
		rewrite(l.WithValue(meant)).certainIf(certain)
}

func spaceInPath(p *pass, l syntax.Line) {
	at := strings.IndexAny(l.Value, " \t")
	if at < 0 {
		return
	}
	if meant := compose.Escape(l.Value); !p.hasRule(meant) {
		p.report(l, "Crawlers send a space as %%20, so for Google this rule never matches. If the URL has a space there, write %s", syntax.Record(l.Key, meant)).
			span(l.ValueAt+at, 1).rewrite(l.WithValue(meant))
	}
}

// regexIn returns the first piece of a pattern that only makes sense in a regular expression.
func regexIn(pattern string) string {
	if _, rest, ok := strings.Cut(pattern, "["); ok {
		class, _, closed := strings.Cut(rest, "]")
		if closed && (containsAny(class, "0-9", "1-9", "a-z", "A-Z", "a-f") || strings.HasPrefix(class, "^")) {
			return "[" + class + "]"
		}
	}
	if _, rest, ok := strings.Cut(pattern, "("); ok {
		if group, _, closed := strings.Cut(rest, ")"); closed && (strings.Contains(group, "|") || group == ".*") {
			return "(" + group + ")"
		}
	}
	for _, piece := range []string{`\d`, `\w`, `\.`, `\?`, `\/`, `/.+`, `/.*/`, `/.*.`, `/.*?`, `=.*`, `?.*`} {
		if strings.Contains(pattern, piece) {
			return strings.Trim(piece, "/=")
		}
	}
	return ""
}

func regexSyntax(p *pass, l syntax.Line) {
	if piece := regexIn(l.Value); piece != "" {
		p.report(l, "Crawlers take %s literally, as only * and a final $ are special. Use * for any text, or a rule for each case.", piece).
			span(l.ValueAt+strings.Index(l.Value, piece), len(piece))
	}
}

func withDollarsEscaped(pattern string) string {
	last := len(pattern) - 1
	return strings.ReplaceAll(pattern[:last], "$", "%24") + pattern[last:]
}

func innerDollar(p *pass, l syntax.Line) {
	body := l.Value[:len(l.Value)-1]
	at := strings.IndexByte(body, '$')
	if at < 0 {
		return
	}
	if placeholders, _ := placeholdersIn(l.Value); len(placeholders) > 0 {
		return
	}
	escaped := withDollarsEscaped(l.Value)
	switch {
	case p.hasRule(escaped):
	case strings.Trim(l.Value[at:], "$*/") == "" && strings.Trim(l.Value[:at], "*/") != "":
		p.report(l, "A $ ends a pattern only as its last character, so this one is taken literally. Write %s", syntax.Record(l.Key, l.Value[:at+1])).
			span(l.ValueAt+at, 1).rewrite(l.WithValue(l.Value[:at+1]))
	default: // most such patterns do mean a dollar sign
		p.report(l, "Google takes a $ inside a pattern literally, and other crawlers may end the pattern there. For a dollar sign, keep this line and add %s", syntax.Record(l.Key, escaped)).
			span(l.ValueAt+at, 1).as(Info).rewrite(withValues(l, l.Value, escaped)...)
	}
}

// beforeQuery leaves out the query, which often holds a whole address whose escapes are rightly encoded again.
func beforeQuery(pattern string) string {
	path, _, _ := strings.Cut(pattern, "?")
	path, _, _ = strings.Cut(path, "%3F")
	return path
}

func encodedOnce(pattern string) string {
	path := beforeQuery(pattern)
	return strings.ReplaceAll(path, "%25", "%") + pattern[len(path):]
}

func doubleEncoded(p *pass, l syntax.Line) {
	path := beforeQuery(l.Value)
	for at := range len(path) {
		rest, ok := strings.CutPrefix(path[at:], "%25")
		if !ok || len(rest) < 2 || strings.Trim(rest[:2], "0123456789abcdefABCDEF") != "" {
			continue
		}
		once := encodedOnce(l.Value)
		if !p.hasRule(once) {
			finding := p.report(l, "%%25%s is %%%[1]s encoded a second time, so this matches only URLs with the same mistake. Write %s", rest[:2], syntax.Record(l.Key, once)).
				span(l.ValueAt+at, len("%2520")).rewrite(l.WithValue(once))
			if strings.Contains(l.Value, "%3F") {
				finding.as(Info) // the whole URL was encoded again: a broken link, copied from a log
			}
		}
		return
	}
}

func broadPrefix(p *pass, l syntax.Line) {
	const longestWord = 8 // few longer words start others
	word := l.Value[1:]
	if l.Kind != syntax.Disallow || l.Value[0] != '/' || word == "" || len(word) > longestWord || syntax.Token(word) != word || !isLetter(word[len(word)-1]) {
		return
	}
	p.report(l, "Rules are prefixes, so this also closes URLs such as %s-guide. For this page and folder alone, write %[1]s$, %[1]s? and %[1]s/", l.Value).
		example(l.Value + "-guide").rewrite(withValues(l, l.Value+"$", l.Value+"?", l.Value+"/")...).which(opens)
}

func paramPosition(p *pass, l syntax.Line) {
	if l.Kind != syntax.Disallow || !strings.Contains(l.Value, "=") {
		return
	}
	rest := strings.TrimLeft(l.Value, "/*")
	lead := l.Value[:len(l.Value)-len(rest)]
	param, first := strings.CutPrefix(rest, "?")
	name, value, _ := strings.Cut(param, "=")
	if name == "" || !isLetter(name[0]) || strings.ContainsAny(name, "/*?&;") || strings.ContainsAny(value, "&/") {
		return
	}
	anywhere := []string{"/*?" + param, "/*&" + param}
	value = strings.NewReplacer("*", "", "$", "").Replace(value)
	if !strings.HasSuffix(param, "$") {
		value = cmp.Or(value, "x")
	}
	switch {
	case first && (p.hasRule(lead+"&"+param) || p.hasRule("/*&"+param) || p.hasRule("/*?*&"+param) || p.hasRule(lead+"?*"+param)):
	case first && lead == "/":
		p.report(l, "This matches only the home page, with %s as its first parameter. For every page, write %s and %s", name, anywhere[0], anywhere[1]).
			example("/page?" + name + "=" + value).rewrite(withValues(l, anywhere...)...).which(closes)
	case first:
		p.report(l, "This matches %s only as the first parameter. For any position, add %s", name, anywhere[1]).
			example("/page?a=1&" + name + "=" + value).rewrite(withValues(l, l.Value, anywhere[1])...).which(closes)
	case lead == "/*" || lead == "*":
		p.report(l, "This also matches parameters whose name ends in %s, such as re%[1]s. For that one alone, write %s and %s", name, anywhere[0], anywhere[1]).
			example("/page?re" + name + "=" + value).rewrite(withValues(l, anywhere...)...).which(opens)
	}
}
