package sites

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httputil"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

//go:embed files
var files embed.FS

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// needPackage ends the test unless a file of a Debian package is there.
func needPackage(t testing.TB, name, file string) {
	t.Helper()
	if _, err := os.Stat(file); err != nil {
		testenv.Missing(t, "needs Debian's package "+name)
	}
}

// unpack copies a folder of files into a new temporary one, and adds picture.png and
// paragraphs.json for its seed.php to use.
func unpack(t testing.TB, folder string) (dir string) {
	t.Helper()
	// The path of t.TempDir can be too long for a socket.
	dir, err := os.MkdirTemp("", folder)
	check(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	source, err := fs.Sub(files, "files/"+folder)
	check(t, err)
	check(t, os.CopyFS(dir, source))
	paragraphs := make([]string, 300)
	for i := range paragraphs {
		paragraphs[i] = prose(fmt.Sprint(folder, i), 4)
	}
	text, err := json.Marshal(paragraphs)
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dir, "paragraphs.json"), text, 0o644))
	check(t, os.WriteFile(filepath.Join(dir, "picture.png"), picture(640, 480), 0o644))
	return dir
}

func run(t testing.TB, program string, arguments ...string) {
	t.Helper()
	if out, err := exec.Command(testenv.Program(t, program), arguments...).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
}

// servePHP serves root through dir's router.php, and returns a handler that passes requests on with their Host.
func servePHP(t testing.TB, dir, root string) http.Handler {
	t.Helper()
	port := testenv.FreePort(t)
	testenv.Start(t, dir, "php", "-q", "-d", "session.save_path="+dir, "-d", "allow_url_fopen=0",
		"-S", "127.0.0.1:"+port, "-t", root, filepath.Join(dir, "router.php"))
	testenv.AwaitPort(t, port)
	return &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.Out.URL.Scheme, r.Out.URL.Host = "http", "127.0.0.1:"+port
	}, ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
		http.Error(w, err.Error(), http.StatusBadGateway)
	}}
}
