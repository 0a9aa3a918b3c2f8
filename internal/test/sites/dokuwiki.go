package sites

import (
	"net/http"
	"path/filepath"
	"testing"

	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

// DokuWiki starts a public wiki of 15 pages in namespaces, with an image and old revisions.
// It has no robots.txt and no sitemap.
func DokuWiki(t testing.TB) http.Handler {
	t.Helper()
	const root = "/usr/share/dokuwiki"
	testenv.Program(t, "php")
	needPackage(t, "dokuwiki", root+"/doku.php")
	dir := unpack(t, "dokuwiki")
	run(t, "php", filepath.Join(dir, "seed.php"), root)
	return servePHP(t, dir, root)
}
