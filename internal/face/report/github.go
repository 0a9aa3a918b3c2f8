package report

import (
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/job"
)

// In a workflow command, a line break would start a command of the file's choosing.
var (
	gitHubMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	gitHubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

var gitHubLevels = [...]string{"notice", "warning", "error"}

// lintGitHub writes the workflow commands that GitHub Actions shows as annotations.
type lintGitHub struct{ lintRun }

func (r *lintGitHub) Add(file *job.LintResult) {
	name := gitHubProperty.Replace(file.Robots.Name)
	// GitHub shows only a step's first annotations, and these must be among them.
	for _, gap := range file.Gaps {
		r.w.Say("::error file=%s,title=incomplete::%s", name, gitHubMessage.Replace(gap.Cause+" "+gap.Remedy))
	}
	few, ruler := newFirstFew(r.FindingOptions), syntax.Ruler{File: file.Robots.File}
	for _, f := range file.Findings {
		if r.count(f.Severity) && few.admits(f.Check, f.Severity) {
			start, end := ruler.At(f.Line, f.Start), ruler.At(f.Line, f.End)
			r.w.Say("::%s file=%s,line=%d,col=%d,endColumn=%d,title=%s::%s",
				gitHubLevels[f.Severity], name, f.Line, start.Column(), end.Column(), f.Check, gitHubMessage.Replace(f.Message))
		}
	}
	if rest := few.rest(); rest != "" {
		r.w.Say("::notice file=%s::%s", name, rest)
	}
	for _, sentence := range file.Warnings {
		r.w.Say("::notice file=%s::%s", name, gitHubMessage.Replace(sentence))
	}
}
