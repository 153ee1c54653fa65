//go:build proof

package site

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// allNamed checks the names that the browser itself works out for a screen reader. A sign alone is no name.
func (b liveTab) allNamed(where string) {
	b.t.Helper()
	tree, err := chromedp.Call(b.ctx, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
	require.NoError(b.t, err)
	roles := strings.Fields("button link textbox searchbox combobox slider checkbox DisclosureTriangle " +
		"dialog application image log")
	controls := 0
	for _, node := range tree.Nodes {
		if node.Ignored || !slices.Contains(roles, strings.Trim(string(node.Role.Value), `"`)) {
			continue
		}
		controls++
		require.NotNil(b.t, node.Name, "%s: a %s", where, node.Role.Value)
		assert.Regexp(b.t, `[\pL\pN]`, string(node.Name.Value), "%s: a %s", where, node.Role.Value)
	}
	assert.NotZero(b.t, controls, where)
}

func TestProofEveryControlHasAName(t *testing.T) {
	b := newLiveTab(t)
	for _, screen := range [][]chromedp.EmulateViewportOption{nil, {chromedp.EmulateTouch, chromedp.EmulateMobile}} {
		width := int64(1280)
		if screen != nil {
			width = 375
		}
		b.do(chromedp.EmulateViewport(width, 800, screen...))
		for _, page := range strings.Fields("index source/ue/layout.go reference/names clinic/never 01-sample") {
			b.do(chromedp.Navigate(b.site + page + ".html"))
			b.allNamed(page)
		}
		b.click(".find")
		b.allNamed("search")

		b.do(chromedp.Navigate(b.site + "03-live.html"))
		b.click(".run-live")
		b.shows(".onward", "show gun")
		b.enter("save a.repl", "Download")
		for _, view := range []string{".tab-actors", ".tab-bits", ".tab-map", ".shelf"} {
			b.click(view)
			b.shows(".frame", "frame")
			b.allNamed(view)
		}
	}
}

func TestProofAChapterSuitsEveryScreenAndPaper(t *testing.T) {
	b := newLiveTab(t)
	visible := func(selector string) string {
		return `[...document.querySelectorAll("` + selector + `")].filter((e) => e.checkVisibility())`
	}
	b.do(chromedp.Navigate(b.site+"01-sample.html"), chromedp.EmulateViewport(1280, 800))
	b.eventually(visible(".outline") + `.length && !` + visible(".fit, .phone") + `.length`)

	b.do(chromedp.Click(chromedp.CSS(".byte [data-f]")), chromedp.KeyEvent(kb.ArrowRight))
	b.eventually(`/^PacketId = 9121.*The packet's number/.test(document.querySelector(".packet-readout").textContent)`)
	b.run(`[...document.querySelectorAll(".packet li")].findLast((row) => row.dataset.note != row.dataset.f).click()`)
	b.eventually(`/from bit \d+\. \w/.test(document.querySelector(".packet-readout").textContent)`)

	const scale = `(svg) => svg.clientWidth / svg.viewBox.baseVal.width`
	b.do(chromedp.EmulateViewport(375, 800))
	b.eventually(`Math.min(...` + visible(".fig") + `.map(` + scale + `)).toFixed(2) == 0.88`)
	b.eventually(`document.documentElement.scrollWidth <= 375`)
	b.eventually(`Math.min(...` + visible(".phone .fig") + `.map(` + scale + `), 2).toFixed(1) == 1`)
	for _, cued := range []string{".listing:has(.more)", "figure:has(.picture.more)"} {
		b.eventually(`getComputedStyle(document.querySelector("` + cued + `"), "::after").content.includes("scroll")`)
	}
	b.click(".picture.more + .fit")
	b.eventually(visible(".fitted:not(.more) .fig") + `.map(` + scale + `)[0] < 0.88`)

	answers := visible("details:not([open], .numbers) > :not(summary)") + `.length`
	b.eventually(answers + ` == 0`)
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	require.NoError(t, err)
	b.eventually(answers + ` > 0`)
}
