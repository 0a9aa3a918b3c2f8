package workbench

import (
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/face/share"
)

func TestWhatIsTypedBecomesAnExpectation(t *testing.T) {
	for _, c := range []struct{ agent, kind, value, except, want string }{
		{"", "page", "https://example.com/a b?x=1#top", "", "/a%20b?x=1$"},
		{"", "page", "example.com", "", "/$"},
		{"", "page", "/café", "", "/café$"},
		{"", "page", "/price$", "", "/price$$"},
		{"bingbot", "page", "/price$", "", "/price$$"},
		{"bingbot", "page", "/a*b", "", "/a%2Ab$"},
		{"", "page", "/a*b", "", "no pattern matches"},
		{"", "page", "/robots.txt", "", "always fetch"},
		{"", "folder", "shop", "/shop/a, /shop/b", "/shop/ /shop/a /shop/b"},
		{"", "folder", "/a /b", " ", "/a/ /b/"},
		{"", "folder", "/shop/", "/", "leave nothing"},
		{"", "path", "/*.css$", "", "/*.css$"},
		{"", "path", " ", "", "type a folder"},
	} {
		added, err := newExpectations(t.Context(), expectParams{subject: subject{Agent: c.agent}, Kind: c.kind, Value: c.value, Except: c.except})
		var patterns []string
		for _, e := range added {
			patterns = append(append(patterns, e.Pattern), e.Except...)
		}
		isRefused := err != nil && c.want[0] != '/' && strings.Contains(err.Error(), c.want)
		if !isRefused && strings.Join(patterns, " ") != c.want {
			t.Errorf("%+v gives %q, %v", c, patterns, err)
		}
	}
}

func TestALinkWithDamagedExpectationsIsRefused(t *testing.T) {
	for _, expect := range []string{"{", `{"agent": "a"}`, "[null]", `[{"agent": "a\nb", "pattern": "/"}]`} {
		fragment, _ := share.Pack(share.State{Expect: expect})
		if s, err := unpack(fragment); err == nil {
			t.Errorf("%s opens as %+v", expect, s)
		}
	}
}

func TestAListIsNotCheckedAndIsKeptOnExport(t *testing.T) {
	const original = "groups: [{agents: '*', disallow: /a/}]\nexpect:\n  - {allow-urls: ci/top pages.csv, except: /old/}\n"
	opened, err := openPolicy([]byte(original))
	if err != nil {
		t.Fatal(err)
	}
	got, err := verify(t.Context(), verifyParams{subject{Text: opened.Text}, opened.Expect, nil})
	if err != nil || len(got.Proofs) != 1 || got.Proofs[0].Outcome != "unchecked" || len(got.Ledger.Gaps) != 1 {
		t.Errorf("the proofs are %+v, %v", got, err)
	}
	for _, p := range []savePolicyParams{
		{opened.Text, opened.Expect, opened.Policy},
		{opened.Text + "Disallow: /b/\n", opened.Expect, opened.Policy},
		{opened.Text, opened.Expect, ""},
	} {
		saved, err := savePolicy(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		if again, err := openPolicy(saved.YAML); err != nil || again.Expect != opened.Expect {
			t.Errorf("%s\nholds %s, %v; want %s", saved.YAML, again.Expect, err, opened.Expect)
		}
	}
}
