package cli

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"robotsmith": func() { os.Exit(Main()) }})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: map[string]func(*testscript.TestScript, bool, []string){
		"exits": exits, "website": website, "bytes": writeBytes,
	}})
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

// website NAME DIR serves a folder on loopback, and puts its address in $NAME.
func website(ts *testscript.TestScript, _ bool, args []string) {
	server := serveFolder(ts.MkAbs(args[1]))
	ts.Defer(server.Close)
	ts.Setenv(args[0], server.URL)
}

// serveFolder answers with a folder's files, in which SITE stands for the server's
// address. A file that holds "status N" answers with that status.
func serveFolder(dir string) *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := r.URL.Path
		if strings.HasSuffix(name, "/") {
			name += "index.html"
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		status := http.StatusOK
		if _, _ = fmt.Sscanf(string(data), "status %d", &status); err != nil {
			status = http.StatusNotFound
		}
		w.WriteHeader(status)
		w.Write([]byte(strings.ReplaceAll(string(data), "SITE", "http://"+r.Host)))
	}))
}
