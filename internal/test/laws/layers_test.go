package laws

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

const module = "github.com/robotsmith/robotsmith/"

// below has the layers that each may import, beside itself.
var below = map[string][]string{
	"engine":  {},
	"editing": {"engine"},
	"input":   {"engine"},
	"live":    {"engine"},
	"job":     {"engine", "editing", "input", "live"},
	"face":    {"engine", "editing", "input", "live", "job"},
}

// readers may be called only where a ledger takes their account.
var readers = []string{"internal/input/urllist", "internal/input/workbook", "internal/input/sitemap"}

func layerOf(pkg string) string {
	rest, _ := strings.CutPrefix(pkg, "internal/")
	layer, _, _ := strings.Cut(rest, "/")
	return layer
}

func list(t *testing.T, env []string, args ...string) []string {
	cmd := exec.Command("go", append([]string{"list"}, args...)...)
	cmd.Dir, cmd.Env = testenv.Root(), append(cmd.Environ(), env...)
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.ReplaceAll(strings.TrimSpace(string(out)), module, ""), "\n")
}

func TestImportsPointDown(t *testing.T) {
	for _, line := range list(t, nil, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./internal/...") {
		pkg, imports, _ := strings.Cut(line, " ")
		layer := layerOf(pkg)
		if _, isLayer := below[layer]; !isLayer {
			continue
		}
		for imported := range strings.FieldsSeq(imports) {
			switch other := layerOf(imported); {
			case strings.HasPrefix(imported, "internal/") && other != layer && !slices.Contains(below[layer], other):
				t.Errorf("%s imports %s, which is not below it", pkg, imported)
			case layer == "face" && slices.Contains(readers, imported):
				t.Errorf("%s imports %s: only package input opens users' files for a face", pkg, imported)
			}
		}
	}
}

func TestThePageAndTheLibraryStayLight(t *testing.T) {
	if deps := list(t, []string{"GOOS=js", "GOARCH=wasm"}, "-deps", "-tags", "data", "./internal/face/wasm"); slices.Contains(deps, "net/http") {
		t.Error("the page's engine links net/http")
	}
	for _, dep := range list(t, nil, "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}{{end}}{{end}}", ".", "./fetch") {
		if dep != "" && !strings.HasPrefix(dep, "golang.org/x/") {
			t.Errorf("the public packages need %s", dep)
		}
	}
}
