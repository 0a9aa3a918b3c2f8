package doctest

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"

	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

type step struct {
	Run       string
	Env, With map[string]string
}

// runAction runs the last step of action.yml as a runner would, with the inputs that the repository's workflow gives it.
func runAction(t *testing.T, dir, base string, inputs map[string]string) (out string, status int) {
	var workflow struct {
		Jobs map[string]struct{ Steps []step }
	}
	text, _ := os.ReadFile(filepath.Join(dir, ".github/workflows/robots.yml"))
	if err := yaml.Unmarshal(text, &workflow); err != nil {
		t.Fatal(err)
	}
	given := workflow.Jobs["check"].Steps[1].With
	maps.Copy(given, inputs)
	action := decode[struct {
		Inputs map[string]struct{ Default string }
		Runs   struct{ Steps []step }
	}](t, "action.yml")
	values := map[string]string{"${{ github.event.pull_request.base.sha || github.event.before }}": base}
	for name, input := range action.Inputs {
		values["${{ inputs."+name+" }}"] = cmp.Or(given[name], input.Default)
	}
	temp, last := t.TempDir(), action.Runs.Steps[len(action.Runs.Steps)-1]
	env := []string{"RUNNER_TEMP=" + temp, "GITHUB_STEP_SUMMARY=" + filepath.Join(temp, "summary"), "GITHUB_ACTION_PATH=" + testenv.Root()}
	for name, expression := range last.Env {
		env = append(env, name+"="+values[expression])
	}
	out, status = shell(t, dir, last.Run, env...)
	summary, _ := os.ReadFile(filepath.Join(temp, "summary"))
	return out + "\nSUMMARY " + string(summary), status
}

func TestTheActionAfterInit(t *testing.T) {
	testenv.Program(t, "git")
	testenv.Program(t, "bash")
	const (
		commit   = "git add . && git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -q --allow-empty -m change"
		robots   = "my site/robots.txt"
		generate = "robotsmith generate robots.yaml -o '" + robots + "'"
	)
	type inputs = map[string]string
	for name, c := range map[string]struct {
		change, base string
		inputs       inputs
		status       int
		says         []string
	}{
		"as init leaves it":  {"true", "", nil, 0, []string{"::warning file=" + robots + "::robots.yaml gives the same verdicts", "holds  Googlebot", "no change of verdict"}},
		"a generated change": {"sed -i.old 's|- /a/$|- /a|' robots.yaml && " + generate, "", nil, 0, []string{"SUMMARY ###", "`/a…`"}},
		"a stale file":       {"sed -i.old 's|- /a/$|- /a|' robots.yaml", "", nil, 1, []string{"::error file=" + robots + "::This file is out of date"}},
		"staging's file": {"robotsmith generate --preset block-all -o '" + robots + "'", "", nil, 1,
			[]string{"title=blocks-everything", "::error file=" + robots + ",line=2,title=expectation fails::Googlebot", "blocked entirely"}},
		"a new file":      {"cp '" + robots + "' robots.txt", "", inputs{"robots": "robots.txt"}, 0, []string{"The file is new here"}},
		"a linked file":   {"true", "", inputs{"robots": "link.txt"}, 0, []string{"no change of verdict"}},
		"a built file":    {"cp '" + robots + "' built.txt", "", inputs{"robots": "built.txt"}, 0, []string{"Git does not track"}},
		"another file":    {": > empty.txt", "", inputs{"against": "empty.txt"}, 0, []string{"`/cart/…`"}},
		"a new branch":    {"true", strings.Repeat("0", 40), nil, 0, []string{"no earlier commit"}},
		"a lost commit":   {"true", strings.Repeat("1", 40), nil, 0, []string{"::warning", "could not be fetched"}},
		"a broken policy": {"echo 'nonsense: 1' >> robots.yaml", "", nil, 1, []string{"could not be read"}},
		"two lists":       {"cp robots.yaml e.yaml", "", inputs{"expect": "e.yaml"}, 1, []string{"not both"}},
		"a template": {"mkdir layouts && cp '" + robots + "' layouts && echo '{% if x %}Disallow: /{% endif %}' >> layouts/robots.txt", "",
			inputs{"robots": "layouts/robots.txt", "policy": "", "expect": "robots.yaml"}, 1, []string{"Give the file that is built from it", "::The expectations could not be proved"}},
		"a path that is no": {"true", "", inputs{"robots": "a,b:$(false)\n::stop"}, 1, []string{"::error file=a%2Cb%3A$(false)%3A%3Astop::There is no such file"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			origin, dir := t.TempDir(), t.TempDir()
			write(t, origin, robots, "user-agent: *\ndisallow: /cart/\ndisallow: /a/\n")
			write(t, origin, ".gitignore", "built.txt\n")
			must(t, origin, "git init -q && robotsmith init && ln -s '"+robots+"' link.txt && "+commit)
			base, _ := shell(t, origin, "git rev-parse HEAD")
			must(t, origin, c.change+" && "+commit)
			// As on a runner, the checkout lacks the earlier commit.
			must(t, dir, "git clone -q --depth 1 'file://"+origin+"' . && { cp '"+origin+"/built.txt' . || true; }")
			out, status := runAction(t, dir, cmp.Or(c.base, strings.TrimSpace(base)), c.inputs)
			for _, want := range c.says {
				if status != c.status || !strings.Contains(out, want) {
					t.Fatalf("it exits %d, and must say %q:\n%s", status, want, out)
				}
			}
		})
	}
}

func TestInitSaysThatGitIgnoresTheFile(t *testing.T) {
	testenv.Program(t, "git")
	dir := t.TempDir()
	write(t, dir, "dist/robots.txt", "")
	write(t, dir, ".gitignore", "dist\n")
	if out, _ := shell(t, dir, "git init -q; robotsmith init"); !strings.Contains(out, "Git ignores dist/robots.txt") {
		t.Error(out)
	}
}

func TestTheExampleWorkflowIsWhatInitWrites(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "public/robots.txt", "")
	out, _ := shell(t, dir, "git init -q; robotsmith init >/dev/null; sed 's/robotsmith@.*/robotsmith@main/' .github/workflows/robots.yml")
	if _, example, _ := strings.Cut(read(t, "examples/github-workflow.yml"), "\n"); out != example {
		t.Errorf("init writes\n%s", out)
	}
}
