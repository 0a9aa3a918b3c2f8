package gate

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

// The gate objects just when some URL, tried by brute force, flips outside the claim or is not as it must be.
func TestObjectionsAgreeWithBruteForce(t *testing.T) {
	urls := []string{"/"}
	for i := 0; len(urls[i]) < 6; i++ {
		urls = append(urls, urls[i]+"a", urls[i]+"b", urls[i]+"x")
	}
	patterns := rapid.SampledFrom(strings.Fields("/ /a /b /ab /a$ /*b /a*b /*a$ /ba"))
	agents := []string{"*", "Googlebot", "bingbot"}
	line := rapid.Custom(func(t *rapid.T) string {
		if rapid.IntRange(0, 3).Draw(t, "kind") == 0 {
			return "User-agent: " + rapid.SampledFrom(agents).Draw(t, "agent")
		}
		return rapid.SampledFrom([]string{"Allow: ", "Disallow: ", "Disallow "}).Draw(t, "key") + patterns.Draw(t, "pattern")
	})
	testenv.Check(t, 1500, func(t *rapid.T) {
		before := syntax.Parse("User-agent: *\n" + strings.Join(rapid.SliceOfN(line, 0, 6).Draw(t, "lines"), "\n") + "\n")
		after := before.Apply(syntax.InsertAfter(rapid.IntRange(1, before.Len()).Draw(t, "at"), line.Draw(t, "added")))
		claim := Claim{Pattern: patterns.Draw(t, "claimed"), Opens: rapid.Bool().Draw(t, "opens"), Must: rapid.Bool().Draw(t, "must")}
		claim.Crawlers = rapid.SliceOfNDistinct(rapid.SampledFrom(agents), 1, 3, rapid.ID).Draw(t, "crawlers")

		broken := ""
		was, is, claimed := match.NewDirectory(before), match.NewDirectory(after), match.Patterns(match.RFC9309, claim.Pattern)
		for _, agent := range append(agents, "Googlebot-Image", "Google-InspectionTool", "GoogleOther", "Applebot") {
			old, now := was.For(agent), is.For(agent)
			isNamed := slices.Contains(claim.Crawlers, agent)
			isReached := isNamed || slices.Contains(claim.Crawlers, now.Group)
			for _, url := range urls {
				isAsClaimed, isIn := now.Allowed(url) == claim.Opens, !claimed.Allowed(url)
				if old.Allowed(url) != now.Allowed(url) && !(isReached && isIn && isAsClaimed) || claim.Must && isNamed && isIn && !isAsClaimed {
					broken = agent + " " + url
				}
			}
		}
		if j := Check(prove.NewBudget(prove.DefaultSteps), before, after, claim); (broken != "") != (len(j.Objections) > 0) {
			t.Fatalf("brute force finds %q, and the gate %q, for %+v from\n%s\nto\n%s", broken, j.Objections, claim, before, after)
		}
	})
}

func TestAnUndecidedProofIsAnObjection(t *testing.T) {
	before, after := syntax.Parse("User-agent: *\nDisallow: /a\n"), syntax.Parse("User-agent: *\nDisallow: /a*\n")
	if j := Check(prove.NewBudget(0), before, after); len(j.Objections) == 0 || strings.Contains(j.Words(), "No verdict") {
		t.Errorf("objections %q, and the words %q", j.Objections, j.Words())
	}
}
