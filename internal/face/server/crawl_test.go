package server

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/live/guard"
)

func TestACrawlIsGuardedLikeAnAudit(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the site was reached") }))
	defer site.Close()
	r := httptest.NewRequest("POST", "http://localhost/engine/crawlSite", strings.NewReader(`{"site":"`+site.URL+`"}`))
	r.Header.Set("Content-Type", "application/json")
	w := httptest.NewRecorder()
	New(Config{Client: guard.NewClient(guard.PublicOnly), UserAgent: "robotsmith"}).ServeHTTP(w, r)
	if !strings.Contains(w.Body.String(), "--allow-private") {
		t.Errorf("got %s", w.Body)
	}
}
