package web

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

// TestInNode runs the page's tests that need no browser. They need no packages from npm either.
func TestInNode(t *testing.T) {
	node, err := exec.LookPath("node")
	if err != nil {
		testenv.Missing(t, "needs node")
	}
	// Go's test cache notes what a test has looked at, and would otherwise repeat an old result after a change.
	for _, folder := range []string{"page", "test", "testdata"} {
		fs.WalkDir(os.DirFS(folder), ".", func(string, fs.DirEntry, error) error { return nil })
	}
	files, _ := filepath.Glob("test/*.test.js")
	if len(files) == 0 {
		t.Fatal("there are no tests in the folder test")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			if out, err := exec.Command(node, "--experimental-vm-modules", "--test", file).CombinedOutput(); err != nil {
				t.Errorf("%v:\n%s", err, out)
			}
		})
	}
}
