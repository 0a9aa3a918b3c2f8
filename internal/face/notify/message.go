package notify

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/job/watch"
)

// A message that is too long is refused every time, and would hold up all later news.
const (
	mostText  = 12_000 // bytes; Mattermost takes 16,383 characters
	mostSites = 200
)

type message struct {
	Text  string `json:"text"`
	Sites []site `json:"sites"`
	More  int    `json:"more"` // records left out of Sites

	// These tell Slack to make no links of its own.
	Parse       string `json:"parse"`
	UnfurlLinks bool   `json:"unfurl_links"`
}

type site struct {
	Site    string   `json:"site"`
	Event   string   `json:"event"`
	Status  int      `json:"status"`
	Closed  []string `json:"closed"`
	State   string   `json:"state"`
	Version int      `json:"version"`
	Time    string   `json:"time"`
}

func newMessage(records []*watch.Record) message {
	m := message{Text: text(records), More: max(0, len(records)-mostSites), Parse: "none"}
	for _, r := range records[:len(records)-m.More] {
		m.Sites = append(m.Sites, site{r.Site, r.Event, r.Status, r.Closed, r.State, r.Version, r.Time.Format("2006-01-02T15:04:05Z")})
	}
	return m
}

// text gives the gravest records in full, then names as many as fit, and counts the rest.
func text(records []*watch.Record) string {
	out := "robots.txt news: " + watch.Tally(records) + "\n"
	for i, r := range records {
		heading := fmt.Sprintf("`%s` %s, at %s\n", r.Site, r.Label(), watch.Clock(r.Time))
		if whole := heading + block(r); len(out)+len(whole) <= mostText*3/4 {
			out += whole
		} else if len(out)+len(heading) <= mostText {
			out += heading
		} else {
			return out + "And " + prose.Count(len(records)-i, "more record") + "."
		}
	}
	return strings.TrimSuffix(out, "\n")
}

// block sets a record's words as code, where the * and _ of patterns are no markup.
func block(r *watch.Record) string {
	const most = mostText / 6
	out := "```\n" + defuse(r.Summary) + "\n"
	for i, line := range r.Details {
		if len(out) > most {
			out += "And " + prose.Count(len(r.Details)-i, "more line") + ".\n"
			break
		}
		out += defuse(line) + "\n"
	}
	return out + "```\n"
}

// Slack and Mattermost share no escape that works in code. So what could end the block, or start
// a mention or a link, becomes a look-alike, or is split by an invisible word joiner.
var (
	lookAlikes = strings.NewReplacer("`", "ˋ", "<", "＜", ">", "＞", "@", "＠", "](", "]\u2060(", "://", ":\u2060//")
	joints     = regexp.MustCompile(`\.\pL|&(?:amp|lt|gt|#)`)
)

func defuse(text string) string {
	return joints.ReplaceAllStringFunc(lookAlikes.Replace(prose.Printable(text)), func(joint string) string {
		return joint[:1] + "\u2060" + joint[1:]
	})
}
