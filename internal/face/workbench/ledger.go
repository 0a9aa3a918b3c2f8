package workbench

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/robotsmith/robotsmith/internal/engine/account"
)

// ledger is a job's account as the page shows it.
type ledger struct {
	account.Statement
	CanVouch bool `json:"canVouch"` // a gap would go if the user said that the files are complete
}

// commandOnly are the flags that advice may name, and that have no control in the page.
var commandOnly = []string{"--decimal", "--field", "--host", "--ignore"}

// crawlFlags are those that a crawl's own advice may name. That advice is worth keeping, with a word on where to follow it.
var crawlFlags = []string{"--header", "--ignore-robots", "--keep", "--rate"}

func withWhereToFollow(advice string) string {
	if slices.ContainsFunc(crawlFlags, func(flag string) bool { return strings.Contains(advice, " "+flag) }) {
		return advice + " That flag is for the robotsmith command."
	}
	return advice
}

// pageLedger closes a ledger, and rewords its advice for someone who has no command line.
func pageLedger(l *account.Ledger) ledger {
	shown := ledger{Statement: l.Statement()}
	for i, gap := range shown.Gaps {
		if advice, flag := cutFlag(gap.Remedy, "--whole"); flag != "" {
			shown.CanVouch, shown.Gaps[i].Remedy = true, strings.TrimSpace(advice+" If nothing is missing, tick “These files are complete”.")
		} else if advice, flag = cutFlag(gap.Remedy, commandOnly...); advice == "" && flag != "" {
			shown.Gaps[i].Remedy = "The page cannot settle this, but the robotsmith command can, with " + flag + "."
		} else {
			shown.Gaps[i].Remedy = withWhereToFollow(advice)
		}
	}
	for i, warning := range shown.Warnings {
		if advice, _ := cutFlag(warning, commandOnly...); advice != "" {
			shown.Warnings[i] = withWhereToFollow(advice)
		}
	}
	return shown
}

// cutFlag takes off a text's last clause if that names one of the flags, and says which.
func cutFlag(text string, flags ...string) (rest, flag string) {
	clause := max(0, strings.LastIndex(text, ", or "), strings.LastIndex(text, ": "), strings.LastIndex(text, "; "))
	switch i := slices.IndexFunc(flags, func(flag string) bool {
		_, after, found := strings.Cut(text[clause:], " "+flag)
		return found && !strings.HasPrefix(after, "-")
	}); {
	case i < 0:
		return text, ""
	case clause == 0:
		return "", flags[i]
	default:
		return text[:clause] + ".", flags[i]
	}
}

// sentence words an error as the cause of a gap.
func sentence(err error) string {
	first, size := utf8.DecodeRuneInString(err.Error())
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(err.Error()[size:], ".") + "."
}
