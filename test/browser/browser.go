// Package browser drives headless Chromium for tests. It reaches nothing but
// loopback. A test fails if a page logs an error, breaks its Content Security
// Policy, opens a dialog or asks for anything elsewhere.
package browser

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

// patience bounds each step. Only a broken run reaches it, so it suits a slow machine.
const patience = 3 * time.Minute

// Browser is one tab. A method ends the test when it fails.
type Browser struct {
	t   testing.TB
	ctx context.Context

	mu                sync.Mutex
	faults, tolerated []string
}

// Start opens the chromium on the PATH until the test ends.
func Start(t testing.TB) *Browser {
	t.Helper()
	testenv.Slow(t, "needs a browser")
	testenv.RequireProgram(t, "chromium")
	b := &Browser{t: t}
	program, err := exec.LookPath("chromium")
	expect.NoError(b.t, err)
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(program), chromedp.StartTimeout(patience), chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // as root, it does not start with one
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("disable-lcd-text", true), chromedp.Flag("font-render-hinting", "none"), // for screenshots
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
	)
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(release)
	ctx, closeTab := chromedp.NewContext(allocator)
	b.ctx = ctx
	expect.NoError(b.t, chromedp.Do(ctx))

	var listeners sync.WaitGroup
	b.listen(&listeners)
	t.Cleanup(func() {
		closeTab()
		listeners.Wait()
		for _, fault := range b.Faults() {
			t.Error("browser:", fault)
		}
	})
	return b.Resize(1440, 900).Dark(false)
}

func (b *Browser) listen(listeners *sync.WaitGroup) {
	messages := chromedp.Console(b.ctx)
	requests := chromedp.Events(b.ctx, network.RequestWillBeSent)
	dialogs := chromedp.Events(b.ctx, page.JavascriptDialogOpening)
	listeners.Go(func() {
		for m, err := range messages {
			if err == nil && (m.Type == chromedp.ConsoleError || m.Type == chromedp.ConsoleException) {
				b.fault(m.Text + " (" + m.URL + ")")
			}
		}
	})
	listeners.Go(func() {
		for e, err := range requests {
			if err == nil && !onLoopback(e.Request.URL) {
				b.fault("a request for " + e.Request.URL)
			}
		}
	})
	listeners.Go(func() {
		for e, err := range dialogs {
			if err == nil {
				b.fault("a dialog that says " + e.Message)
				_, _ = chromedp.Call(b.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{}) // the test fails anyway
			}
		}
	})
}

func onLoopback(address string) bool {
	if !strings.HasPrefix(address, "http") {
		return true
	}
	u, err := url.Parse(address)
	return err == nil && (u.Hostname() == "127.0.0.1" || u.Hostname() == "localhost")
}

func (b *Browser) fault(what string) {
	if b.t.Context().Err() != nil {
		return // the test is over, and its servers stop before the tab closes
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.faults = append(b.faults, what)
}

// Tolerate lets faults pass that hold one of these parts, such as "status of 409".
func (b *Browser) Tolerate(parts ...string) *Browser {
	b.tolerated = append(b.tolerated, parts...)
	return b
}

// Faults are those so far that will fail the test.
func (b *Browser) Faults() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(b.faults), func(fault string) bool {
		return slices.ContainsFunc(b.tolerated, func(part string) bool { return strings.Contains(fault, part) })
	})
}
