package browser

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/websocket"

	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

// firefox drives one tab over WebDriver BiDi, with real clicks and keys. It names controls as page does.
type firefox struct {
	t         *testing.T
	socket    *websocket.Conn
	lastID    int
	tab       string
	downloads string
}

type bidiParams = map[string]any

// firefoxPrefs keep the browser off the network, but for the test's own servers, whose addresses need no DNS.
var firefoxPrefs = map[string]any{
	"app.normandy.enabled":                       false,
	"app.update.disabledForTesting":              true,
	"browser.download.alwaysOpenPanel":           false,
	"browser.download.folderList":                2,
	"browser.newtabpage.enabled":                 false,
	"browser.region.network.url":                 "",
	"browser.safebrowsing.downloads.enabled":     false,
	"browser.safebrowsing.malware.enabled":       false,
	"browser.safebrowsing.phishing.enabled":      false,
	"datareporting.healthreport.uploadEnabled":   false,
	"datareporting.policy.dataSubmissionEnabled": false,
	"dom.push.connection.enabled":                false,
	"extensions.getAddons.cache.enabled":         false,
	"extensions.update.enabled":                  false,
	"media.gmp-manager.updateEnabled":            false,
	"network.captive-portal-service.enabled":     false,
	"network.connectivity-service.enabled":       false,
	"network.dns.disabled":                       true,
	"network.proxy.type":                         0,
	"network.trr.mode":                           5,
	"services.settings.server":                   "data:,#remote-settings-dummy/v1",
}

func findFirefox(t *testing.T) string {
	for _, name := range []string{os.Getenv("FIREFOX"), "firefox-esr", "firefox"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	testenv.Missing(t, "needs Firefox on PATH, or its path in FIREFOX")
	return ""
}

func (f *firefox) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *firefox) newProfile() string {
	profile := f.t.TempDir()
	prefs := fmt.Sprintf("user_pref(\"browser.download.dir\", %q);\n", f.downloads)
	for name, value := range firefoxPrefs {
		prefs += fmt.Sprintf("user_pref(%q, %#v);\n", name, value)
	}
	f.check(os.WriteFile(filepath.Join(profile, "user.js"), []byte(prefs), 0o600))
	return profile
}

// bidiAddress reads Firefox's log until it says where it listens.
func (f *firefox) bidiAddress(log *os.File) string {
	f.check(log.SetReadDeadline(time.Now().Add(patience)))
	var said []string
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if address, ok := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); ok {
			f.check(log.SetReadDeadline(time.Time{}))
			go io.Copy(io.Discard, log)
			return address
		}
		said = append(said, lines.Text())
	}
	f.t.Fatalf("Firefox did not start:\n%s", strings.Join(said, "\n"))
	return ""
}

func startFirefox(t *testing.T) *firefox {
	const origin = "http://localhost"
	f := &firefox{t: t, downloads: t.TempDir()}
	command := exec.Command(findFirefox(t), "--headless", "--no-remote", "--profile", f.newProfile(),
		"--remote-debugging-port", "0", "--remote-allow-origins", origin, "about:blank")
	// Without the last, a release build ignores services.settings.server.
	command.Env = append(os.Environ(), "HOME="+t.TempDir(), "MOZ_REMOTE_SETTINGS_DEVTOOLS=1")
	log, logWriter, err := os.Pipe()
	f.check(err)
	command.Stderr = logWriter
	f.check(command.Start())
	logWriter.Close()
	t.Cleanup(func() {
		command.Process.Kill()
		command.Wait()
		log.Close()
	})

	f.socket, err = websocket.Dial(f.bidiAddress(log)+"/session", "", origin)
	f.check(err)
	t.Cleanup(func() { f.socket.Close() })
	f.call("session.new", bidiParams{"capabilities": bidiParams{}}, new(any))
	f.call("script.addPreloadScript", bidiParams{"functionDeclaration": "() => " + keepNotices}, new(any))
	var tree struct{ Contexts []struct{ Context string } }
	f.call("browsingContext.getTree", bidiParams{}, &tree)
	f.tab = tree.Contexts[0].Context
	f.do("browsingContext.setViewport", bidiParams{"viewport": bidiParams{"width": 1366, "height": 768}})
	return f
}

// call sends a command. No event is subscribed to, so the next message is its reply.
func (f *firefox) call(method string, params bidiParams, result any) {
	f.t.Helper()
	f.lastID++
	f.check(f.socket.SetDeadline(time.Now().Add(patience)))
	f.check(websocket.JSON.Send(f.socket, bidiParams{"id": f.lastID, "method": method, "params": params}))
	var reply struct {
		Error, Message string
		Result         json.RawMessage
	}
	f.check(websocket.JSON.Receive(f.socket, &reply))
	if reply.Error != "" {
		f.t.Fatalf("%s: %s: %s", method, reply.Error, reply.Message)
	}
	f.check(json.Unmarshal(reply.Result, result))
}

// do sends a command to the tab.
func (f *firefox) do(method string, params bidiParams) {
	f.t.Helper()
	params["context"] = f.tab
	f.call(method, params, new(any))
}

// await waits until an expression is true or an element, and returns the element's reference.
func (f *firefox) await(expression string) bidiParams {
	f.t.Helper()
	script := fmt.Sprintf(`(async () => {%s
		for (const end = Date.now() + %d; Date.now() < end; await new Promise((done) => setTimeout(done, 20))) {
			const value = document.querySelector("#verdict") && !document.querySelector("[aria-busy=true]") && (%s);
			if (value) return value;
		}
		throw new Error(document.body.innerText.slice(0, 1500));
	})()`, prelude, patience.Milliseconds()/2, expression)
	var reply struct {
		Type             string
		Result           struct{ SharedID string }
		ExceptionDetails struct{ Text string }
	}
	f.call("script.evaluate", bidiParams{"expression": script, "awaitPromise": true, "target": bidiParams{"context": f.tab}}, &reply)
	if reply.Type != "success" {
		f.t.Fatalf("waited for %s, but got:\n%s", expression, reply.ExceptionDetails.Text)
	}
	return bidiParams{"sharedId": reply.Result.SharedID}
}

func (f *firefox) shows(selector, text string) {
	f.t.Helper()
	f.await(fmt.Sprintf(`document.querySelector(%q)?.innerText.includes(%q)`, selector, text))
}

func (f *firefox) click(name string) {
	f.t.Helper()
	element := f.await(fmt.Sprintf(`find(%[1]q)?.scrollIntoView({block: "center"}) ?? find(%[1]q)`, name))
	f.do("input.performActions", bidiParams{"actions": []bidiParams{{"type": "pointer", "id": "mouse", "actions": []bidiParams{
		{"type": "pointerMove", "x": 0, "y": 0, "origin": bidiParams{"type": "element", "element": element}},
		{"type": "pointerDown", "button": 0},
		{"type": "pointerUp", "button": 0},
	}}}})
}

func (f *firefox) fill(name, text string) {
	f.t.Helper()
	f.click(name)
	f.await(`document.activeElement.select() ?? true`)
	var keys []bidiParams
	for _, key := range text {
		keys = append(keys, bidiParams{"type": "keyDown", "value": string(key)}, bidiParams{"type": "keyUp", "value": string(key)})
	}
	f.do("input.performActions", bidiParams{"actions": []bidiParams{{"type": "key", "id": "keyboard", "actions": keys}}})
}

func (f *firefox) openFile(content string) {
	f.t.Helper()
	path := filepath.Join(f.t.TempDir(), "shop.txt")
	f.check(os.WriteFile(path, []byte(content), 0o600))
	f.do("input.setFiles", bidiParams{"element": f.await(`document.querySelector("#open-robots")`), "files": []string{path}})
	f.shows(".notice", "Opened")
}

func (f *firefox) download() string {
	f.t.Helper()
	f.click("Download")
	path := filepath.Join(f.downloads, "robots.txt")
	for start := time.Now(); time.Since(start) < patience; time.Sleep(20 * time.Millisecond) {
		if data, _ := os.ReadFile(path); len(data) > 0 {
			f.check(os.Remove(path))
			return string(data)
		}
	}
	f.t.Fatal("nothing was downloaded")
	return ""
}

func TestMainFlowInFirefox(t *testing.T) {
	t.Parallel()
	addresses := theRig(t).addresses
	browser := startFirefox(t)
	for _, transport := range transports {
		t.Run(transport, func(t *testing.T) {
			f := *browser
			f.t = t
			f.do("browsingContext.navigate", bidiParams{"url": addresses[transport], "wait": "complete"})
			f.openFile("# Shop\r\nUser-agent: *\r\nDisallow: /old/\r\n")
			f.fill("Path of rule 1", "/cart/")
			f.shows(".cm-content", "Disallow: /cart/")
			f.fill("css #url", "/cart/pay")
			f.shows("#verdict", "Disallowed")

			f.do("browsingContext.reload", bidiParams{"wait": "complete"})
			f.shows(".deciding", "Disallow: /cart/")
			f.shows("#results", "No mistakes found")
			if got, want := f.download(), "# Shop\r\nUser-agent: *\r\nDisallow: /cart/\r\n"; got != want {
				t.Errorf("downloaded %q, want %q", got, want)
			}

			f.openFile(manyRules(600))
			f.await(linesInView + " >= 22")
		})
	}
}
