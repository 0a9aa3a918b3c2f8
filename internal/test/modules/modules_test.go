package modules

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

func TestBrowser(t *testing.T) { run(t, "internal/test/browser") }

func TestCollyExample(t *testing.T) { run(t, "examples/colly") }

// run runs a module's tests, and gives the outcome of each as that of a subtest.
func run(t *testing.T, module string) {
	testenv.Slow(t, "builds and tests another module")
	t.Parallel()
	dependOnTheSource()
	command := exec.Command("go", "test", "-json", "-count=1", "./...")
	command.Dir, command.Env = filepath.Join(testenv.Root(), module), append(os.Environ(), "GOWORK=off")
	var problems bytes.Buffer
	command.Stderr = &problems
	events, err := command.Output()
	output, count := map[string]string{}, 0
	for line := range bytes.Lines(events) {
		var event struct{ Action, Test, Output string }
		json.Unmarshal(line, &event)
		output[event.Test] += event.Output
		if event.Test != "" && (event.Action == "pass" || event.Action == "skip" || event.Action == "fail") {
			count++
			t.Run(event.Test, func(t *testing.T) {
				switch event.Action {
				case "skip":
					t.Skip(output[event.Test])
				case "fail":
					t.Error(output[event.Test])
				}
			})
			delete(output, event.Test)
		}
	}
	if err != nil || count == 0 {
		t.Errorf("after %d tests: %v\n%s%v", count, err, &problems, output)
	}
}

// dependOnTheSource lists the checkout's folders. Go's test cache notes what a test has
// looked at, and would otherwise repeat an old result after a change.
func dependOnTheSource() {
	os.Getenv("CI")
	os.Getenv("PATH")
	filepath.WalkDir(testenv.Root(), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		return nil
	})
}

func TestTheLibraryImportsOnlyGoAndItsOwnExtensions(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}", ".", "./fetch")
	list.Dir = testenv.Root()
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for module := range strings.FieldsSeq(string(out)) {
		if module != "github.com/robotsmith/robotsmith" && !strings.HasPrefix(module, "golang.org/x/") {
			t.Errorf("it imports %s", module)
		}
	}
}
