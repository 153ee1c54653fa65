package site

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/cmd/bookgen/internal/publish"
)

// findBrowser skips the test if none of the programs is on the PATH, unless REQUIRE_BROWSER is set.
func findBrowser(t *testing.T, names ...string) string {
	for _, name := range names {
		if found, err := exec.LookPath(name); err == nil {
			return found
		}
	}
	require.Empty(t, os.Getenv("REQUIRE_BROWSER"), "none of %q is on the PATH", names)
	t.Skipf("none of %q is on the PATH", names)
	return ""
}

// browser starts Chromium.
func browser(t *testing.T) context.Context {
	program := findBrowser(t, "chromium", "chromium-browser", "google-chrome")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-back-forward-cache", true)) // so that going back loads the page anew
	ctx, cancel := context.WithTimeout(context.Background(), 15*time.Minute) // a hang, not a speed limit
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

// patience is how long a step may take before it counts as a hang.
const patience = 40 * time.Second

// A tab fails its test at the end if any page has logged a message or thrown.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func newTab(t *testing.T) tab {
	b := tab{t, browser(t)}
	messages := chromedp.Console(b.ctx)
	t.Cleanup(func() {
		b.run(`console.log("the end")`)
		for message, err := range messages {
			require.NoError(t, err)
			require.Equal(t, "the end", message.Text, "the pages should log nothing")
			break
		}
	})
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	require.NoError(b.t, chromedp.Do(ctx, steps...))
}

func (b tab) run(script string) {
	b.t.Helper()
	b.do(chromedp.Evaluate[chromedp.Void](script))
}

func (b tab) eventually(condition string) {
	b.t.Helper()
	require.Eventually(b.t, func() bool {
		holds, err := chromedp.Run(b.ctx,
			chromedp.Evaluate[bool](`document.readyState == "complete" && !!(`+condition+`)`))
		return holds && err == nil // a page that is being left fails
	}, patience, 50*time.Millisecond, condition)
}

func TestReadingFromFilesInABrowser(t *testing.T) {
	dir, in := t.TempDir(), sample(t, map[string]string{movedTable: sampleMove})
	in.Engine = map[string][]byte{} // a page at file:// never asks for it
	require.NoError(t, publish.Write(dir, build(t, in)))
	b := newTab(t)
	do, eventually := b.do, b.eventually

	do(chromedp.Navigate("file:///"+strings.TrimPrefix(filepath.ToSlash(dir), "/")+"/index.html"),
		chromedp.KeyEvent(kb.ArrowRight))
	eventually(`document.title.startsWith("1. One of everything")`)

	b.run(`document.querySelector(".run-live").click()`)
	eventually(`document.querySelector(".live-absent").textContent.includes("cannot run from a file")`)

	do(chromedp.Focus(chromedp.CSS(".packet-fields")), chromedp.KeyEvent(kb.ArrowDown+kb.ArrowDown))
	eventually(`document.querySelector(".packet-readout").textContent.startsWith("PacketId = 9121")`)
	eventually(`[...document.querySelectorAll(".byte .lit")].map(run => run.textContent).join("") == "10000101110001"`)

	do(chromedp.Click(chromedp.CSS(".theme")), chromedp.EmulateViewport(360, 700))
	eventually(`getComputedStyle(document.body).backgroundColor == "rgb(25, 26, 29)"`)
	eventually(`document.documentElement.scrollWidth <= 360`)

	do(chromedp.Click(chromedp.CSS(".find")), chromedp.KeyEvent("Zeppelin"))
	eventually(`document.querySelector(".search mark").textContent == "zeppelin"`)
	do(chromedp.KeyEvent(kb.Enter))
	eventually(`location.href.endsWith("02-other.html#why-so")`)

	b.run(`window.left = true; location.href = "01-sample.html#gone"`)
	eventually(`!window.left && location.href.endsWith("02-other.html#why-so")`)
}
