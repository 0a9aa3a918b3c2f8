package sites

import (
	"net"
	"net/http"
	"os"
	"os/user"
	"path/filepath"
	"testing"

	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

// Permalinks is WordPress's setting for the form of a post's address.
type Permalinks string

const (
	Plain  Permalinks = ""
	Pretty Permalinks = "/%year%/%monthnum%/%postname%/"
)

// WordPress starts a blog of 35 posts over four years, with categories, tags, pages,
// threaded comments and an image. It has a database server of its own.
func WordPress(t testing.TB, permalinks Permalinks) http.Handler {
	t.Helper()
	const source, theme = "/usr/share/wordpress", "/wp-content/themes/twentytwentyone"
	testenv.Program(t, "php")
	needPackage(t, "wordpress", source+"/wp-load.php")
	needPackage(t, "wordpress-theme-twentytwentyone", source+theme)
	dir := unpack(t, "wordpress")
	root := filepath.Join(dir, "www")
	entries, err := os.ReadDir(source)
	check(t, err)
	for _, entry := range entries {
		if name := entry.Name(); name != "wp-config.php" && name != "wp-content" {
			check(t, os.Symlink(filepath.Join(source, name), filepath.Join(root, name)))
		}
	}
	check(t, os.Mkdir(filepath.Dir(root+theme), 0o755))
	check(t, os.Symlink(source+theme, root+theme))
	startMariaDB(t, dir)
	run(t, "php", filepath.Join(dir, "seed.php"), string(permalinks))
	return servePHP(t, dir, root)
}

// startMariaDB starts a server with an empty database named blog. It listens only on db.sock in dir, and has no accounts.
func startMariaDB(t testing.TB, dir string) {
	t.Helper()
	account, err := user.Current()
	check(t, err)
	data, socket := filepath.Join(dir, "db"), filepath.Join(dir, "db.sock")
	check(t, os.MkdirAll(filepath.Join(data, "blog"), 0o755))
	testenv.Start(t, dir, "mariadbd", "--no-defaults", "--user="+account.Username, "--datadir="+data, "--tmpdir="+dir,
		"--socket="+socket, "--skip-networking", "--skip-grant-tables", "--innodb-log-file-size=8M", "--innodb-flush-log-at-trx-commit=0")
	testenv.Eventually(t, func() error {
		conn, err := net.Dial("unix", socket)
		if err != nil {
			return err
		}
		return conn.Close()
	})
}
