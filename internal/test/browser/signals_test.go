package browser

import "testing"

func TestUpdatingAListAndLeavingACrawlerOut(t *testing.T) {
	t.Parallel()
	p := open(t, "serve")
	p.openFile("# Block AI training (robotsmith v1: block-ai-training)\nUser-agent: GPTBot\nDisallow: /\n# End (robotsmith)\n")
	p.click("Update the list")
	p.holds("User-agent: ClaudeBot\n", "User-agent: Google-Extended\n")
	p.click("What else “Block AI training” does")
	p.shows(`[data-preset="block-ai-training"]`, "Gemini")
	p.click(`css [data-preset="block-ai-training"] .choice:first-of-type input`)
	p.holds("block-ai-training except Google-Extended)")
	p.lacks("User-agent: Google-Extended\n")
}

func TestSignalsAreShownAndCompared(t *testing.T) {
	t.Parallel()
	p := open(t, "serve")
	p.openFile("User-agent: *\nContent-Usage: train-ai=n\nDisallow:\n")
	p.shows("#signals", "train-ai=n")
	p.click("Who can crawl")
	p.shows(".grid .signals", "train-ai=n")
	p.click("SEO tools and signals")
	p.click("Content-Signal")
	p.holds("Content-Signal:")
	p.click("Changes")
	p.shows(`[role="tabpanel"]`, "the signals on the use of content change")
}
