package laws

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith"
	"github.com/robotsmith/robotsmith/fetch"
	"github.com/robotsmith/robotsmith/internal/face/workbench"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

var (
	agents = []string{
		"Googlebot", "Googlebot smartphone", "bingbot", "GPTBot", "YandexNews", "Baiduspider-render", "AdsBot-Google", "Amazonbot", "OwnBot",
		"AcmeBot/1.0 Scrapy/2.11", "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/140.0 Safari/537.36 MyBot/1.0",
	}
	dialects = map[string]robotsmith.Dialect{"auto": robotsmith.Auto, "rfc9309": robotsmith.RFC9309, "google": robotsmith.Google}
	madeUp   = []string{
		"User-agent: AcmeBot\nUser-agent: MyBot\nUser-agent: Yandex\nUser-agent: Baiduspider\nDisallow: /\n\nUser-agent: Mozilla\nUser-agent: Scrapy\nDisallow: /a\n",
		"User-agent: *\nDisallow: /caf%c3%a9\nDisalow: /a/\nAllow: /a/index.html\nDisallow: /*?next=/\n\nUser-agent: msnbot\nDisallow: /\xe9",
		"<html>\nUser-agent: *\nDisallow: /a",
	}
)

// faces asks each face about one file.
type faces struct {
	*testing.T
	text string
}

func (f faces) save(name, text string) string {
	path := filepath.Join(f.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		f.Fatal(err)
	}
	return path
}

// command returns the JSON rows that a command prints.
func command[Row any](f faces, args ...string) (rows []Row) {
	out, _ := exec.Command(binary, append(args, "--format", "json")...).Output()
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var row Row
		if err := decoder.Decode(&row); err != nil {
			f.Fatalf("%s: %v", args, err)
		}
		rows = append(rows, row)
	}
	return rows
}

func page[Result any](f faces, call string, params any) Result {
	encoded, _ := json.Marshal(params)
	var reply struct {
		Result Result
		Error  string
	}
	if err := json.Unmarshal(workbench.Call(f.Context(), call, encoded), &reply); err != nil || reply.Error != "" {
		f.Fatalf("%s: %v %s", call, err, reply.Error)
	}
	return reply.Result
}

type verdict struct {
	Allowed bool
	Line    int
}

// paths returns a few URLs that the file's rules decide.
func (f faces) paths() []string {
	paths := []string{"/", "/a/", "/café", "/x?next=%2F"}
	for _, word := range strings.Fields(f.text) {
		if len(paths) < 10 && len(word) > 1 && word[0] == '/' && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz/*?=._-") == "" && word[1] != '/' {
			paths = append(paths, strings.ReplaceAll(word, "*", "x"))
		}
	}
	return paths
}

func agentFlags() (flags []string) {
	for _, agent := range agents {
		flags = append(flags, "--agent", agent)
	}
	return flags
}

func (f faces) verdictsAgree() {
	robots, paths := robotsmith.Parse([]byte(f.text)), f.paths()
	for name, dialect := range dialects {
		rows := command[verdict](f, slices.Concat([]string{"test", f.save("robots.txt", f.text), "--dialect", name}, agentFlags(), paths)...)
		if len(rows) != len(paths)*len(agents) {
			f.Fatalf("test gives %d verdicts", len(rows))
		}
		for j, agent := range agents {
			params := map[string]any{"text": workbench.ToPage(f.text), "agent": agent, "dialect": name, "urls": strings.Join(paths, "\n"), "take": len(paths)}
			list := page[struct {
				Rows []struct {
					Verdict string
					Line    int
				}
			}](f, "testList", params).Rows
			for i, path := range paths {
				params["url"] = path
				v := robots.ForDialect(agent, dialect).Verdict(path)
				got := []verdict{{v.Allowed, v.Line}, rows[i*len(agents)+j], page[verdict](f, "verdict", params), {list[i].Verdict == "allowed", list[i].Line}}
				if len(slices.Compact(slices.Clone(got))) > 1 {
					f.Errorf("%s, %s, %s: library, command, tester and list say %v", agent, name, path, got)
				}
			}
		}
	}
}

func (f faces) findingsAgree() {
	type finding struct {
		Check, Severity, Message string
		Line                     int
	}
	printed := command[finding](f, "lint", f.save("robots.txt", f.text))
	shown := page[struct {
		Findings []finding
		Counts   [3]int
	}](f, "review", workbench.ToPage(f.text))
	if total := shown.Counts[0] + shown.Counts[1] + shown.Counts[2]; total != len(printed) {
		f.Errorf("the page counts %d findings, and the command %d", total, len(printed))
	}
	for _, found := range shown.Findings {
		if !slices.Contains(printed, found) {
			f.Errorf("only the page finds %+v", found)
		}
	}
}

// changesAgree also has the library confirm each example.
func (f faces) changesAgree() {
	edited := strings.Replace(f.text, "isallow: /", "isallow: /new", 1)
	type row struct {
		Agent, URL    string
		Before, After bool
	}
	rows := command[row](f, "diff", f.save("old.txt", f.text), f.save("new.txt", edited))
	before, after := robotsmith.Parse([]byte(f.text)), robotsmith.Parse([]byte(edited))
	printed, shown := map[string]bool{}, map[string]bool{}
	for _, r := range rows {
		printed[fmt.Sprint(r.Agent, r.After)] = true
		if before.For(r.Agent).Allowed(r.URL) != r.Before || after.For(r.Agent).Allowed(r.URL) != r.After {
			f.Errorf("the library does not confirm %+v", r)
		}
	}
	for _, effect := range page[struct {
		Effects []struct {
			Agents []string
			Gains  bool
		}
	}](f, "changes", map[string]any{"before": workbench.ToPage(f.text), "text": workbench.ToPage(edited), "most": 100}).Effects {
		for _, agent := range effect.Agents {
			shown[fmt.Sprint(agent, effect.Gains)] = true
		}
	}
	if fmt.Sprint(printed) != fmt.Sprint(shown) {
		f.Errorf("the command's changes are for %v, and the page's for %v", printed, shown)
	}
}

func (f faces) proofsAgree() {
	expect, stored := "expect:\n", []map[string]any{}
	for _, path := range f.paths() {
		expect += fmt.Sprintf("  - {agent: Googlebot, allow: %q}\n", path)
		stored = append(stored, map[string]any{"agent": "Googlebot", "allow": true, "pattern": path})
	}
	encoded, _ := json.Marshal(stored)
	printed := command[struct{ URL string }](f, "verify", f.save("robots.txt", f.text), "--expect", f.save("expect.yaml", expect))
	shown, _ := ask[struct{ Proofs []struct{ URL string } }](trial{T: f.T}, "verify", map[string]any{"text": workbench.ToPage(f.text), "expect": string(encoded)})
	if !slices.Equal(printed, shown.Proofs) {
		f.Errorf("the command refutes with %v, and the page with %v", printed, shown.Proofs)
	}
}

func TestThePageUpdatesAsTheCommandDoes(t *testing.T) {
	tr := newTrial(t)
	text, _ := stale(tr, nil)
	tr.write("robots.txt", text)
	printed, _ := tr.run("update", "robots.txt")
	shown, _ := ask[struct {
		Edit struct {
			Head, Tail int
			Insert     string
		}
	}](tr, "analyse", map[string]any{"text": string(text), "action": map[string]any{"do": "update"}})
	edited := string(text[:shown.Edit.Head]) + shown.Edit.Insert + string(text[len(text)-shown.Edit.Tail:])
	if edited == string(text) || !strings.HasPrefix(printed, edited+stderrMark) {
		t.Errorf("the command writes\n%s\nand the page\n%s", printed, edited)
	}
}

func (f faces) fetchedVerdictsAgree(status int) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		io.WriteString(w, f.text)
	}))
	defer site.Close()
	rows := command[verdict](f, append([]string{"test", site.URL, "/a/"}, agentFlags()...)...)
	for i, agent := range agents {
		result, err := (&fetch.Client{UserAgent: agent}).Get(f.Context(), site.URL)
		if err != nil || len(rows) != len(agents) {
			f.Fatalf("%v; test gives %d verdicts", err, len(rows))
		}
		if v := result.Matcher.Verdict("/a/"); rows[i] != (verdict{v.Allowed, v.Line}) {
			f.Errorf("status %d, %s: fetch says %+v, and the command %+v", status, agent, v, rows[i])
		}
	}
}

func TestEveryFaceGivesTheSameAnswers(t *testing.T) {
	agree := func(t *testing.T, text string) faces {
		f := faces{t, text}
		f.verdictsAgree()
		f.findingsAgree()
		f.changesAgree()
		f.proofsAgree()
		return f
	}
	for i, text := range madeUp {
		t.Run(fmt.Sprint("made-up-", i), func(t *testing.T) {
			f := agree(t, text)
			for _, status := range []int{200, 403, 404, 429, 503} {
				f.fetchedVerdictsAgree(status)
			}
		})
	}
	t.Run("real", func(t *testing.T) {
		for i, file := range testenv.Must(t, testenv.Corpus) {
			if i%150 == 0 && len(file.Text) < 20_000 {
				t.Run(file.Name, func(t *testing.T) { agree(t, file.Text) })
			}
		}
	})
}
