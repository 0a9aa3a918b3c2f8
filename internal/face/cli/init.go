package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/robotsmith/robotsmith/internal/editing/policy"
	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/face/report"
	"github.com/robotsmith/robotsmith/internal/face/save"
	"github.com/robotsmith/robotsmith/internal/face/scaffold"
	"github.com/robotsmith/robotsmith/internal/job"
)

func (s *session) initRepository() *cobra.Command {
	return &cobra.Command{
		Use:   "init [ROBOTS]",
		Short: "Write a policy, expectations and a workflow for this repository's robots.txt",
		Long: `Find this repository's robots.txt, and write robots.yaml, with expectations that hold
today, and .github/workflows/robots.yml. It overwrites nothing.`,
		Example: "  robotsmith init\n  robotsmith init public/robots.txt",
		Args:    arguments(0, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			root := scaffold.Root()
			r, err := s.readOwnFile(root, args)
			if err != nil {
				return err
			}
			workflow, err := scaffold.Workflow(relativeTo(root, r.Name), actionRef())
			if err != nil {
				return err
			}
			start, err := policy.Start(r.File, prove.NewBudget(prove.DefaultSteps))
			if errors.Is(err, policy.ErrOtherMeaning) {
				s.notes(func(w *report.Writer) { w.SaySkipped(r.Name, start.Skipped) })
				return fmt.Errorf("%s: %w, so nothing is written. Mend those lines, with the help of robotsmith lint, and run init again", r.Name, err)
			} else if err != nil {
				return fmt.Errorf("%s: %w", r.Name, err)
			}
			done := report.Initialised{Robots: r.Name, Policy: filepath.Join(root, scaffold.PolicyFile), Workflow: filepath.Join(root, scaffold.WorkflowFile), Started: start}
			if done.IsPolicyNew, err = create(done.Policy, start.YAML); err != nil {
				return err
			}
			if done.IsWorkflowNew, err = create(done.Workflow, workflow); err != nil {
				return err
			}
			if !done.IsPolicyNew && !done.IsWorkflowNew {
				return fmt.Errorf("%s and %s exist already, and init overwrites nothing", done.Policy, done.Workflow)
			}
			done.IsIgnored = scaffold.IsIgnored(r.Name)
			done.Findings = lint.Run(r.File, lint.Options{}).Findings
			s.SayInitialised(done)
			return nil
		},
	}
}

// readOwnFile reads the file that is named, or else the repository's. It must be what is served.
func (s *session) readOwnFile(root string, args []string) (job.Robots, error) {
	if len(args) == 0 {
		name, err := scaffold.Find(root)
		if err != nil {
			return job.Robots{}, err
		}
		args = []string{name}
	}
	if isStream(args[0]) {
		return job.Robots{}, errors.New("init needs a file of this repository: save the robots.txt where it is deployed from")
	}
	if isPolicy(args[0]) {
		return job.Robots{}, fmt.Errorf("%s is a policy: name the robots.txt", args[0])
	}
	r, err := s.readText(args[0])
	if errors.Is(err, job.ErrSource) || err == nil && r.Template() > 0 {
		return r, scaffold.Rendered(args[0])
	}
	if err == nil && r.Format().Problem() != "" {
		err = fmt.Errorf("%s: %s", r.Name, r.Format().Problem())
	}
	return r, err
}

func relativeTo(root, name string) string {
	root, _ = filepath.Abs(root)
	name, _ = filepath.Abs(name)
	if relative, err := filepath.Rel(root, name); err == nil {
		return relative
	}
	return name
}

// actionRef is this release's tag. A build from a checkout has none.
func actionRef() string {
	if strings.ContainsAny(currentVersion(), "-+") {
		return "main"
	}
	return "v" + currentVersion()
}

// create writes a file unless there is one.
func create(path, text string) (isNew bool, err error) {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return false, err
	}
	return true, save.File(path, []byte(text))
}
