package browser

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// outcomes lists each expectation's outcome as the tab shows it, with any URL that refutes it.
func (p *page) outcomes() []string {
	return eval[[]string](p, `return [...document.querySelectorAll(".expectations li")].map((row) =>
		row.firstElementChild.innerText.trim() + " " + (row.querySelector(".link.code")?.innerText ?? "")).sort()`)
}

// verifyOutcomes lists the same from the command.
func verifyOutcomes(t *testing.T, robots, policy string) (outcomes []string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "robots.yaml")
	if err := os.WriteFile(path, []byte(policy), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(theRig(t).binary, "verify", "-", "--expect", path, "--format", "json")
	cmd.Stdin = strings.NewReader(robots)
	out, err := cmd.Output()
	if len(out) == 0 {
		t.Fatalf("verify says nothing: %v", err)
	}
	for line := range strings.Lines(string(out)) {
		var v struct {
			Holds bool
			URL   string
		}
		if err := json.Unmarshal([]byte(line), &v); err != nil {
			t.Fatal(err)
		}
		if v.Holds {
			outcomes = append(outcomes, "Holds ")
		} else {
			outcomes = append(outcomes, "Broken "+v.URL)
		}
	}
	slices.Sort(outcomes)
	return outcomes
}

func (p *page) setStore(patch map[string]string) {
	eval[bool](p, `(await import(new URL("state/store.js", location))).commit(a[0]); return true`, patch)
	p.settle()
}

func (p *page) exportPolicy() string {
	p.t.Helper()
	eval[bool](p, `await (await import(new URL("state/policy.js", location))).downloadPolicy(); return true`)
	return p.download("robots.yaml")
}

func TestExpectationsAreProvedAtEachEdit(t *testing.T) {
	t.Parallel()
	const file = "User-agent: *\nDisallow: /cart/\n"
	p := open(t, "wasm")
	p.setStore(map[string]string{"text": file, "url": "https://example.com/shop/tea?a=1"})
	p.click("Must stay open")
	p.shows("#tab-expect", "1")

	// No proof of the old text may be shown for the new one.
	isGreen := eval[bool](p, `(await store()).text.value += "Disallow: /shop\n";
		await new Promise((done) => setTimeout(done));
		return document.querySelector("#tab-expect .good") !== null`)
	if isGreen {
		t.Error("an expectation that is out of date is shown as holding")
	}
	p.shows("#broken", "/shop/tea?a=1$ must stay open to Googlebot", "is disallowed by line 3")

	p.click("css #tab-expect")
	p.fill("Folder, pattern or URL", "cart")
	p.choose("What must hold", "must stay closed to")
	p.fill("Exceptions", "/cart/help"+kb.Enter)
	p.shows(".expectations li", "Holds /cart/ must stay closed to Googlebot, except /cart/help")
	p.setStore(map[string]string{"text": file + "Allow: /cart/*.css\n"})
	p.click("css #broken .link.code")
	p.shows("#url", "/cart/")
	p.shows("#verdict", "Allowed")

	shown := p.outcomes()
	if command := verifyOutcomes(t, p.text(), p.exportPolicy()); len(shown) != 2 || !slices.Equal(shown, command) {
		t.Errorf("the page says %q, and verify %q", shown, command)
	}

	p.click("css .expectations li:first-child .icon-button")
	if broken := eval[string](p, `return document.querySelector("#broken").innerText`); broken != "" {
		t.Errorf("a removed expectation is still loud: %s", broken)
	}
	p.click("Put it back")
	if got := p.outcomes(); !slices.Equal(got, shown) {
		t.Errorf("got back %q, want %q", got, shown)
	}
}

func TestAPolicyComesOutWhole(t *testing.T) {
	t.Parallel()
	policy, file := read(t, "../../editing/policy/testdata/v1/policy.yaml"), read(t, "../../editing/policy/testdata/v1/robots.txt")
	onBoth(t, func(t *testing.T, p *page) {
		p.upload("open-policy", policy)
		p.hasText(file)
		p.click("Share")
		p.shows("dialog input", "#v2.")
		link := eval[string](p, `return document.querySelector("dialog input").value`)

		other := newPage(t, p.transport)
		other.do(chromedp.Navigate(link))
		other.hasText(file)
		other.click("css #tab-expect")
		exported := other.exportPolicy()
		if exported != policy {
			t.Errorf("exported:\n%s", exported)
		}
		if shown, command := other.outcomes(), verifyOutcomes(t, file, exported); !slices.Equal(shown, command) {
			t.Errorf("the page says %q, and verify %q", shown, command)
		}

		other.setStore(map[string]string{"text": file + "\nUser-agent: NewBot\nDisallow: /\n"})
		exported = other.exportPolicy()
		for _, part := range []string{"NewBot", "staging: {presets: [block-all]}", "{agent: GPTBot, disallow: /}"} {
			if !strings.Contains(exported, part) {
				t.Errorf("%q is not in:\n%s", part, exported)
			}
		}
		other.shows(".notice", "plain rules")
	})
}

func TestAnUndecidedExpectationIsNotShownAsHolding(t *testing.T) {
	t.Parallel()
	p := open(t, "serve")
	stars := strings.Repeat("*a*b", 12)
	p.setStore(map[string]string{
		"text":   fmt.Sprintf("User-agent: *\nDisallow: /%s\n", strings.Repeat("*c*d", 12)),
		"expect": fmt.Sprintf(`[{"agent": "Googlebot", "allow": true, "pattern": "/%s", "except": ["/*c"]}]`, stars),
	})
	p.shows("#tab-expect", "1 not proved")
	p.shows("#broken", "could not be proved")
}

func TestAListOfURLsIsShownAsNotChecked(t *testing.T) {
	t.Parallel()
	const policy = "groups: [{agents: '*', disallow: /a/}]\nexpect: [{allow-urls: earning.csv}]\n"
	p := open(t, "serve")
	p.upload("open-policy", policy)
	p.hasText("User-agent: *\nDisallow: /a/\n")
	p.click("css #tab-expect")
	p.shows(".expectations li", "The URLs in earning.csv must stay open")
	p.shows(".expectations li .badge", "Not checked")
	if exported := p.exportPolicy(); exported != policy {
		t.Errorf("exported:\n%s", exported)
	}
}
