package cli

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnUndecidedCheckIsNoSuccess(t *testing.T) {
	random := rand.New(rand.NewPCG(9309, 0))
	text := "User-agent: *\n"
	for i := range 3000 {
		key := [...]string{"Allow", "Disallow"}[i%2]
		text += fmt.Sprintf("%s: /*%03x*%03x*%03x$\n", key, random.IntN(4096), random.IntN(4096), random.IntN(4096))
	}
	name := filepath.Join(t.TempDir(), "robots.txt")
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, failOn := range []string{"info", "never"} {
		cmd := exec.Command("robotsmith", "lint", name, "--fail-on", failOn)
		out, _ := cmd.CombinedOutput()
		if got := cmd.ProcessState.ExitCode(); got == 0 || !strings.Contains(string(out), "\nincomplete: ") {
			t.Errorf("--fail-on %s: exit status %d, and output:\n%.1000s", failOn, got, out)
		}
	}
}
