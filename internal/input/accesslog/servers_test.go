package accesslog

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

// Each server refuses every request, and runs as one process. {dir} and {port} are filled in.
var servers = []struct {
	program, arguments, config string
	logs                       []string
}{
	{"nginx", "-p {dir} -e stderr -c {dir}/config", testenv.NginxConfig("{dir}", `
	log_format json escape=json '{"time":"$time_iso8601","request":"$request","status":$status,"http_user_agent":"$http_user_agent"}';
	access_log {dir}/combined.log combined;
	access_log {dir}/json.log json;
	server { listen 127.0.0.1:{port}; return 403; }`), []string{"combined.log", "json.log"}},
	{"apache2", "-X -d {dir} -f {dir}/config", `
LoadModule mpm_prefork_module /usr/lib/apache2/modules/mod_mpm_prefork.so
LoadModule authz_core_module /usr/lib/apache2/modules/mod_authz_core.so
ServerName example.com
Listen 127.0.0.1:{port}
PidFile {dir}/pid
ErrorLog {dir}/errors
CustomLog {dir}/combined.log "%h %l %u %t \"%r\" %>s %b \"%{Referer}i\" \"%{User-Agent}i\""
CustomLog {dir}/vhost.log "%v:%p %h %l %u %t \"%r\" %>s %O \"%{Referer}i\" \"%{User-Agent}i\""
<Location />
Require all denied
</Location>
`, []string{"combined.log", "vhost.log"}},
	{"caddy", "run --adapter caddyfile --config {dir}/config", `
{
	admin off
	auto_https off
	log json {
		output file {dir}/json.log
		format json
		level debug
	}
	log console {
		output file {dir}/console.log
		format console
		level debug
	}
}
http://:{port} {
	bind 127.0.0.1
	log
	error 403
}
`, []string{"json.log", "console.log"}},
	{"haproxy", "-db -f {dir}/config", `
frontend web
	mode http
	bind 127.0.0.1:{port}
	timeout client 5s
	log stdout format raw local0
	option httplog
	capture request header Host len 64
	capture request header Referer len 128
	capture request header User-Agent len 256
	http-request deny
`, []string{"stdout.log"}},
}

func TestLogsOfRealServers(t *testing.T) {
	const target = `/caf%C3%A9?q="a"&b=1`
	for _, server := range servers {
		t.Run(server.program, func(t *testing.T) {
			dir, port := t.TempDir(), testenv.FreePort(t)
			fill := strings.NewReplacer("{dir}", dir, "{port}", port).Replace
			if err := os.WriteFile(filepath.Join(dir, "config"), []byte(fill(server.config)), 0o644); err != nil {
				t.Fatal(err)
			}
			// HAProxy writes no file itself.
			shell := []string{"-c", `exec "$@" >"$HOME/stdout.log"`, "sh", testenv.Program(t, server.program)}
			testenv.Start(t, dir, "sh", append(shell, strings.Fields(fill(server.arguments))...)...)
			request, _ := http.NewRequest("GET", "http://127.0.0.1:"+port+target, nil)
			request.Header.Set("User-Agent", googlebot)
			request.Header.Set("Referer", "http://127.0.0.1:"+port+"/from")
			request.Close = true
			testenv.Eventually(t, func() error {
				response, err := new(http.Transport).RoundTrip(request)
				if err != nil {
					return err
				}
				return response.Body.Close()
			})
			for _, name := range server.logs {
				testenv.Eventually(t, func() error {
					text, _ := os.ReadFile(filepath.Join(dir, name))
					got := ""
					c, err := Read(bytes.NewReader(text), Options{Since: time.Now().AddDate(0, 0, -1)}, func(r Request) error {
						got += fmt.Sprintln(r.URL, r.Agent, r.Status)
						return nil
					})
					if err != nil || c.Unread > 0 || got != fmt.Sprintln(target, googlebot, 403) {
						return fmt.Errorf("%s: got %q, %+v, %v from\n%s", name, got, c, err, text)
					}
					return nil
				})
			}
		})
	}
}
