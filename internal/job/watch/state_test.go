package watch

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/robotsmith/robotsmith/internal/live/history"
)

func TestAStateOfVersion1OpensWhole(t *testing.T) {
	const site = "http://127.0.0.1:18309"
	path := filepath.Join(t.TempDir(), "sites.db")
	dump, readErr := os.ReadFile("testdata/state.v1.sql")
	db, _ := sql.Open("sqlite", path)
	_, err := db.Exec(string(dump))
	if err := errors.Join(readErr, err, db.Close()); err != nil {
		t.Fatal(err)
	}
	store, err := history.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	news, err := Untold(store, history.Notify)
	if err != nil || len(news) != 1 || news[0].Event != Changed || !news[0].IsClosedToSearch() || news[0].ComparedWith != 1 {
		t.Errorf("the pending news is %+v, %v", news, err)
	}
	if v, err := store.Version(site, 1); err != nil || string(v.Body) != answers['a'].body {
		t.Errorf("version 1 is %+v, %v", v, err)
	}
	if r := replay(t, t, store, site, "b")[0]; r.Event != Unchanged || len(r.Timeline) != 2 {
		t.Errorf("the next run gives %+v", r)
	}
}
