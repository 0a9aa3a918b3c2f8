// Package browser tests the page in Chromium and Firefox. It is a module of its own, so that
// users of the library do not inherit its driver. The package modules runs it.
package browser

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

// rig is what the browser tests share: Chromium, and the page under both transports,
// each from an installed binary that runs outside the checkout.
type rig struct {
	browser   context.Context
	binary    string
	addresses map[string]string // by transport
	siteDir   string
}

var transports = []string{"serve", "wasm"}

var cleanUps []func()

func TestMain(m *testing.M) {
	flag.DurationVar(&patience, "patience", patience, "how long to wait for the page before a test fails")
	// A test often waits for a frame or a timer, so one to a core leaves the cores idle. The command line still overrides this.
	flag.Set("test.parallel", strconv.Itoa(min(3*runtime.GOMAXPROCS(0), 8)))
	m.Run()
	for i := len(cleanUps) - 1; i >= 0; i-- {
		cleanUps[i]()
	}
}

func findChromium() string {
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func chromiumOptions() []chromedp.ExecAllocatorOption {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findChromium()), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true))
	// Each window would otherwise start renderers for an address bar that nobody sees, and a spare one.
	options = append(options, chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"+
		"PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess,"+
		"BackForwardCache")) // which would keep every page that a test has left
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium does not start as root with it
	}
	return options
}

func theRig(t testing.TB) *rig {
	t.Helper()
	testenv.Slow(t, "drives a browser")
	if findChromium() == "" {
		testenv.Missing(t, "needs Chromium on PATH, or its path in CHROMIUM")
	}
	r, err := buildRig()
	if err != nil {
		t.Fatal(err)
	}
	return r
}

var buildRig = sync.OnceValues(func() (*rig, error) {
	dir, err := os.MkdirTemp("", "robotsmith-test-")
	if err != nil {
		return nil, err
	}
	cleanUps = append(cleanUps, func() { os.RemoveAll(dir) })
	binary, err := testenv.Install(dir)
	if err != nil {
		return nil, err
	}
	served, stop, err := testenv.Serve(binary, "--allow-private")
	if err != nil {
		return nil, err
	}
	cleanUps = append(cleanUps, stop)

	r := &rig{binary: binary, siteDir: filepath.Join(dir, "www", "sub", "folder")}
	build := exec.Command(binary, "site", r.siteDir)
	build.Dir = dir
	if out, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("site: %w: %s", err, out)
	}
	static := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(dir, "www"))))
	cleanUps = append(cleanUps, static.Close)
	r.addresses = map[string]string{"serve": served, "wasm": static.URL + "/sub/folder/"}

	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), chromiumOptions()...)
	browser, stopBrowser := chromedp.NewContext(allocator)
	cleanUps, r.browser = append(cleanUps, stopAllocator, stopBrowser), browser
	return r, chromedp.Do(browser)
})

// onBoth runs a test on a fresh page under each transport, side by side. It is for what a transport
// could change, such as bytes or the order of answers. Any other test opens "serve", which costs half
// as much, or "wasm" if no other test makes its calls there.
func onBoth(t *testing.T, test func(*testing.T, *page)) {
	for _, transport := range transports {
		t.Run(transport, func(t *testing.T) {
			t.Parallel()
			test(t, open(t, transport))
		})
	}
}
