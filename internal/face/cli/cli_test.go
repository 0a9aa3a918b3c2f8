package cli

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/pflag"

	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"robotsmith": func() { os.Exit(Main()) }})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: map[string]func(*testscript.TestScript, bool, []string){
		"exits": exits, "website": website, "bytes": writeBytes, "join": join,
	}})
}

func TestHelpGivesTheRealDefaults(t *testing.T) {
	for _, command := range (&session{}).root().Commands() {
		command.Flags().VisitAll(func(f *pflag.Flag) {
			if f.DefValue != f.Value.String() {
				t.Errorf("%s --%s defaults to %s, but its help says %s", command.Name(), f.Name, f.Value, f.DefValue)
			}
		})
	}
}

// exits STATUS ARGS… runs robotsmith, and checks its exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if err := ts.Exec("robotsmith", args[1:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// bytes FILE TEXT [COUNT] writes text with Go's escapes, which an archive cannot hold, COUNT times.
func writeBytes(ts *testscript.TestScript, _ bool, args []string) {
	text, err := strconv.Unquote(`"` + args[1] + `"`)
	ts.Check(err)
	count, _ := strconv.Atoi(append(args, "1")[2])
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Repeat(text, count)), 0o666))
}

// join FILE A B writes one file after another.
func join(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(ts.ReadFile(args[1])+ts.ReadFile(args[2])), 0o666))
}

// website NAME DIR serves a folder on loopback, and puts its address in $NAME.
func website(ts *testscript.TestScript, _ bool, args []string) {
	server := testenv.ServeFolder(ts.MkAbs(args[1]))
	ts.Defer(server.Close)
	ts.Setenv(args[0], server.URL)
	ts.Setenv(args[0]+"_HOST", server.Listener.Addr().String())
}
