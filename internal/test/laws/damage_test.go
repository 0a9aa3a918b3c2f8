package laws

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/face/server"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "robotsmith-laws-")
	if err == nil {
		defer os.RemoveAll(dir)
		binary, err = testenv.Install(dir)
	}
	if err != nil {
		panic(err)
	}
	m.Run()
}

// trial is a folder with the files that commands name.
type trial struct {
	*testing.T
	dir   string
	files map[string]string
}

func newTrial(t *testing.T) trial {
	tr := trial{t, t.TempDir(), map[string]string{
		"open.txt": "User-agent: *\nDisallow:\n", "closed.txt": closesAll,
		"expect.yaml": "expect:\n  - {agent: Googlebot, allow-urls: INPUT}\n",
		"whole.log":   strings.Join(numbered(logLines[0]), "\n") + "\n",
	}}
	for name, text := range tr.files {
		tr.write(name, []byte(text))
	}
	return tr
}

func (t trial) write(name string, data []byte) {
	if err := os.WriteFile(filepath.Join(t.dir, name), data, 0o600); err != nil {
		t.Fatal(err)
	}
}

const stderrMark = "-- stderr --\n"

// run returns a command's two outputs, and the outcome that its exit status stands for.
func (t trial) run(args ...string) (output, outcome string) {
	var stderr bytes.Buffer
	cmd := exec.Command(binary, args...)
	cmd.Dir, cmd.Stderr = t.dir, &stderr
	out, _ := cmd.Output()
	if status := cmd.ProcessState.ExitCode(); status < 0 || status > 2 || strings.Contains(stderr.String(), "goroutine ") {
		t.Fatalf("%s: status %d: %s", args, status, &stderr)
	}
	return string(out) + stderrMark + stderr.String(), []string{"clean", "found", "incomplete"}[cmd.ProcessState.ExitCode()]
}

// ask makes one of the page's calls.
func ask[Result any](t trial, call string, params any) (result Result, failed bool) {
	body, _ := json.Marshal(params)
	request, answer := httptest.NewRequest("POST", "http://localhost/engine/"+call, bytes.NewReader(body)), httptest.NewRecorder()
	request.Header.Set("Content-Type", "application/json")
	server.New(server.Config{Client: &http.Client{}, UserAgent: "robotsmith"}).ServeHTTP(answer, request)
	var reply struct {
		Result Result
		Error  string
	}
	for decoder := json.NewDecoder(answer.Body); decoder.More(); { // progress comes first
		if err := decoder.Decode(&reply); err != nil {
			t.Fatalf("%s: %v", call, err)
		}
	}
	return reply.Result, reply.Error != ""
}

// A result reflects every record that the damage did not touch, or says that it is incomplete.
// The page counts the same records as the command, and comes to the same outcome.
func TestDamageNeverPassesForWhole(t *testing.T) {
	seeds := 12
	if testing.Short() {
		seeds = 2
	}
	for _, j := range jobs {
		t.Run(j.command, func(t *testing.T) {
			t.Parallel()
			tr := newTrial(t)
			for i, write := range j.inputs {
				tr.hold(j, write, nil, i == 0 && !testing.Short())
				for seed := range seeds {
					// An audit in the page keeps to its polite rate, so it gets only the whole input.
					tr.hold(j, write, rand.New(rand.NewPCG(uint64(seed), uint64(i))), !strings.HasPrefix(j.command, "audit"))
				}
			}
		})
	}
}

func (t trial) hold(j registered, write form, chance *rand.Rand, withPage bool) {
	input, intact := write(t, chance)
	t.write("INPUT", input)
	command := strings.Replace(j.command, "STATE", filepath.Join(t.TempDir(), "state.db"), 1)
	if bytes.HasPrefix(input, []byte("http://127.0.0.1")) {
		command = strings.Replace(command, "INPUT", string(input), 1)
	}
	output, outcome := t.run(strings.Fields(command)...)
	count, hasGap := j.count(output), outcome == "incomplete" || strings.Contains(output, "\nincomplete: ")
	about := fmt.Sprintf("\n-- input --\n%s\n-- stdout --\n%s", input, output)
	switch {
	case chance == nil && (hasGap || count != records):
		t.Fatalf("of the whole input, %d records count, and the outcome is %s%s", count, outcome, about)
	case count < intact && !hasGap:
		t.Fatalf("%d of %d intact records count, and the outcome is %s%s", count, intact, outcome, about)
	}
	if j.page == nil || !withPage {
		return
	}
	if inPage, shown := j.page(t, input); shown != outcome || outcome != "incomplete" && inPage != count {
		t.Fatalf("the command counts %d (%s), and the page %d (%s)%s", count, outcome, inPage, shown, about)
	}
}
