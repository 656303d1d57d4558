package browser

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

func run[T any](b *Browser, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

// Do runs any of chromedp's actions.
func (b *Browser) Do(steps ...chromedp.Action[chromedp.Void]) *Browser {
	b.t.Helper()
	_, err := run(b, chromedp.Steps(steps...))
	expect.NoError(b.t, err)
	return b
}

// Open loads an address, as if it were typed.
func (b *Browser) Open(address string) *Browser {
	b.t.Helper()
	return b.Do(chromedp.Navigate(address))
}

// Click clicks the first element that a CSS selector matches. It does not wait for what follows.
func (b *Browser) Click(selector string) *Browser {
	b.t.Helper()
	return b.Await(selector).Do(chromedp.Click(chromedp.CSS(selector)))
}

// Type adds text to a field.
func (b *Browser) Type(selector, text string) *Browser {
	b.t.Helper()
	return b.Await(selector).Do(chromedp.SendKeys(chromedp.CSS(selector), text))
}

// Press sends keys to whatever has the focus. Package chromedp/kb names the special ones.
func (b *Browser) Press(keys string) *Browser {
	b.t.Helper()
	for _, key := range keys {
		// chromedp sends a key's text as an event of its own, which a page cannot prevent as it can a keyboard's.
		events := kb.Encode(key)
		events[0].Text = events[1].Text
		for _, event := range []*input.DispatchKeyEventParams{events[0], events[len(events)-1]} {
			_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, *event)
			expect.NoError(b.t, err)
		}
	}
	return b
}

// Eval gives the value of a JavaScript expression, or of the promise that it is.
func Eval[T any](b *Browser, expression string) T {
	b.t.Helper()
	value, err := run(b, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	expect.NoError(b.t, err)
	return value
}

// Text is what an element shows.
func (b *Browser) Text(selector string) string {
	b.t.Helper()
	return Eval[string](b.Await(selector), fmt.Sprintf("document.querySelector(%q).innerText", selector))
}

// Until waits for a JavaScript expression to be true of a page that has loaded, be it this one or the next.
func (b *Browser) Until(expression string) *Browser {
	b.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		holds, err := run(b, chromedp.Evaluate[bool](`document.readyState === "complete" && Boolean(`+expression+`)`))
		if err == nil && holds {
			return b
		}
		if time.Now().After(deadline) {
			b.t.Fatalf("waited %s for %s (last error: %v); the page shows:\n%s", patience, expression, err, Eval[string](b, "document.body.innerText"))
		}
	}
}

// Await waits until an element is shown that matches a CSS selector and holds all these texts.
func (b *Browser) Await(selector string, texts ...string) *Browser {
	b.t.Helper()
	conditions := []string{"e.checkVisibility()"}
	for _, text := range texts {
		conditions = append(conditions, fmt.Sprintf("e.textContent.includes(%q)", text))
	}
	return b.Until(fmt.Sprintf("[...document.querySelectorAll(%q)].some(e => %s)", selector, strings.Join(conditions, " && ")))
}

// AwaitGone waits until no element is shown that matches a CSS selector.
func (b *Browser) AwaitGone(selector string) *Browser {
	b.t.Helper()
	return b.Until(fmt.Sprintf("![...document.querySelectorAll(%q)].some(e => e.checkVisibility())", selector))
}

// Resize sets the size of the page's window.
func (b *Browser) Resize(width, height int64) *Browser {
	b.t.Helper()
	return b.Do(chromedp.EmulateViewport(width, height))
}

// Dark sets the colour scheme that the system prefers.
func (b *Browser) Dark(dark bool) *Browser {
	b.t.Helper()
	scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: "light"}
	if dark {
		scheme.Value = "dark"
	}
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{scheme}})
	expect.NoError(b.t, err)
	return b
}

// Screenshot writes the window to NAME.png and NAME-dark.png in the directory
// $LANEKEEPER_SCREENSHOTS, if that is set.
func (b *Browser) Screenshot(name string) *Browser {
	b.t.Helper()
	dir := os.Getenv("LANEKEEPER_SCREENSHOTS")
	if dir == "" {
		return b
	}
	expect.NoError(b.t, os.MkdirAll(dir, 0o755))
	for _, suffix := range []string{"-dark", ""} {
		image, err := run(b.Dark(suffix != ""), chromedp.CaptureScreenshot())
		expect.NoError(b.t, err)
		expect.NoError(b.t, os.WriteFile(filepath.Join(dir, name+suffix+".png"), image, 0o644))
	}
	return b
}
