package download

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestAdmitTakesCredentialsOutOfAnyAddress(t *testing.T) {
	for typed, want := range map[string]string{
		"http://ann:secret@a.test/x":    "http://a.test/x",
		" ann:secret@a.test:8443 ":      "a.test:8443",
		"//ann:secret@a.test":           "//a.test",
		"htps://ann:secret@a.test":      "htps://a.test",
		"https://ann:se@cret@a.test/@b": "https://a.test/@b",
		"https://ann:se/c#ret@a.test":   "https://a.test",
		"https://ann:#secret@a.test":    "https://a.test",
		"https://ann:secret@a b:port":   "https://a b:port",
		"https://a.test:8443/@ann":      "https://a.test:8443/@ann",
		"a.test/?to=http://b@c":         "a.test/?to=http://b@c",
		"ann@a.test":                    "ann@a.test",
		"/@ann":                         "/@ann",
	} {
		if got := new(Login).Admit(typed); got != want {
			t.Errorf("Admit(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestABadHeaderIsRefusedWithoutItsValue(t *testing.T) {
	for _, flag := range []string{"secret", "Bearer secret:x", "X-Key: secret\nX: y", "secret:", "host: secret"} {
		if err := new(Login).AddHeader(flag); err == nil || strings.Contains(strings.ToLower(err.Error()), "secret") {
			t.Errorf("AddHeader(%q) = %v", flag, err)
		}
	}
}

func TestALoginGoesToItsOriginAlone(t *testing.T) {
	other := site(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization")+r.Header.Get("X-Key") != "" {
			t.Errorf("another origin was sent %v", r.Header)
		}
		w.WriteHeader(http.StatusUnauthorized)
	})
	own := site(t, func(w http.ResponseWriter, r *http.Request) {
		switch user, password, _ := r.BasicAuth(); {
		case user != "ann" || password != "p@ss" || r.Header.Get("X-Key") != "k":
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path == "/away":
			http.Redirect(w, r, other, http.StatusFound)
		case r.URL.Path == "/robots.txt":
			http.Redirect(w, r, "/file", http.StatusFound)
		default:
			io.WriteString(w, "User-agent: *\n")
		}
	})
	host := strings.TrimPrefix(own, "http://")
	for _, c := range []struct {
		typed, asked string
		status       int
		want         error
	}{
		{"http://ann:p%40ss@" + host, own + "/robots.txt", 200, nil},
		{"http://ann:p@ss@" + host, own + "/robots.txt", 200, nil},
		{"http://ann:wrong@" + host, own + "/robots.txt", 401, ErrLogin},
		{"http://ann:p@ss@" + host, own + "/away", 401, ErrLogin},
		{"ann:p@ss@" + host, own + "/robots.txt", 401, ErrLogin},
		{"http://ann:p@ss@" + host, other, 401, nil},
	} {
		var login Login
		client := login.Client(http.DefaultClient)
		if err := login.AddHeader("x-key: k"); err != nil {
			t.Fatal(err)
		}
		login.Admit(c.typed)
		if r := Get(t.Context(), client, "test", c.asked, 100); r.Status != c.status || !errors.Is(r.Unanswered(), c.want) {
			t.Errorf("%s, asked for %s: status %d, %v", c.typed, c.asked, r.Status, r.Unanswered())
		}
	}
}
