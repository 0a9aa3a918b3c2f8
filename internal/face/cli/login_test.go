package cli

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"
)

func TestCredentialsReachTheTypedSiteAndNoOutput(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != "s3cret" && r.Header.Get("X-Key") != "s3cret" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		io.WriteString(w, "User-agent: *\nDisallow: /\n")
	}))
	defer site.Close()
	as := func(password string) string { return strings.Replace(site.URL, "//", "//ann:"+password+"@", 1) }
	for _, c := range []struct {
		status int
		args   []string
	}{
		{1, []string{"test", as("s3cret"), as("s3cret") + "/a"}},
		{1, []string{"test", site.URL, "/a", "--header", "X-Key: s3cret"}},
		{1, []string{"lint", as("s3cret")}},
		{1, []string{"audit", as("s3cret"), "--rate", "1000"}},
		{2, []string{"test", as("s3cret2"), "/a"}},
		{2, []string{"test", site.URL, "/a", "--header", "X-Key: s3cret2"}},
		{2, []string{"test", strings.TrimPrefix(as("s3cret"), "http://"), "/a"}},
	} {
		cmd := exec.Command("robotsmith", c.args...)
		out, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != c.status || strings.Contains(string(out), "s3cret") {
			t.Errorf("%s: exit status %d, want %d:\n%s", c.args, cmd.ProcessState.ExitCode(), c.status, out)
		}
	}
}
