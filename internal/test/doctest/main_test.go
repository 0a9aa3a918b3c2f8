package doctest

import (
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "robotsmith-test-")
	if err == nil {
		defer os.RemoveAll(dir)
		_, err = testenv.Install(dir)
	}
	if err != nil {
		log.Panic(err)
	}
	os.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	m.Run()
}

// shell runs a script in dir, and returns all that it prints and its exit status.
func shell(t *testing.T, dir, script string, env ...string) (string, int) {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		testenv.Missing(t, "needs sh on PATH")
	}
	command := exec.Command("sh", "-c", script)
	command.Dir, command.Env = dir, append(os.Environ(), env...)
	out, err := command.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	return string(out), command.ProcessState.ExitCode()
}

// read returns a file of the repository.
func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(testenv.Root(), name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

// pages lists the Markdown files of the manual.
func pages() []string {
	names := []string{"README.md", "CHANGELOG.md"}
	paths, _ := filepath.Glob(filepath.Join(testenv.Root(), "docs", "*.md"))
	for _, path := range paths {
		names = append(names, "docs/"+filepath.Base(path))
	}
	return names
}
