//go:build proof

package site

import (
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The parts share one browser. Each starts with nothing kept.
func TestProofTheReadersWorkIsNeverLost(t *testing.T) {
	b := newLiveTab(t)
	for _, part := range []struct {
		name string
		run  func(liveTab)
	}{
		{"a failed download is tried again", retrying},
		{"reloading, leaving and choosing others", keeping},
		{"a chapter's experiments", keepingInAChapter},
		{"what cannot be kept or replayed", keepingBadly},
		{"a saved script", openingAScript},
		{"a link made by the release", releasedLink},
		{"Back is the same for whoever has the link", backInALink},
		{"double clicks, focus and Ctrl-C", clumsyHands},
		{"the predicted marker", prediction},
	} {
		t.Run(part.name, func(t *testing.T) {
			b := b.with(t)
			b.do(chromedp.Navigate(b.site + "index.html"))
			b.run(`localStorage.clear(); sessionStorage.clear()`)
			part.run(b)
		})
	}
}

func (b liveTab) playground(fragment string) {
	b.t.Helper()
	b.do(chromedp.Navigate(b.site + "playground.html" + fragment))
	b.shows(".frame", "frame")
}

func (b liveTab) reload() {
	b.t.Helper()
	b.do(chromedp.Reload())
	b.shows(".frame", "frame")
}

// choose clicks the button among the experiments that holds some text.
func (b liveTab) choose(text string) {
	b.t.Helper()
	b.click(".shelf")
	b.run(fmt.Sprintf(`[...document.querySelectorAll(".experiments li button")]
		.find((button) => button.textContent.includes(%q)).click()`, text))
}

func (b liveTab) kept() string {
	return b.value(`import("./assets/live/shelf.js")` +
		`.then((shelf) => shelf.all().map((e) => e.script.at(-1)).join("|"))`)
}

func retrying(b liveTab) {
	var asked atomic.Int32
	var hold sync.Mutex
	files, err := engine()
	require.NoError(b.t, err)
	b.routes.HandleFunc("/a/book/live/console.wasm.gz", func(w http.ResponseWriter, _ *http.Request) {
		hold.Lock()
		defer hold.Unlock()
		if asked.Add(1) <= 2 {
			http.Error(w, "busy", http.StatusServiceUnavailable)
			return
		}
		_, _ = w.Write(files["live/console.wasm.gz"])
	})
	b.do(chromedp.Navigate(b.site + "playground.html" + fragmentOf(b.t, []string{"spawn Weapon sent Ammo=4"})))
	b.shows(".note", "answered 503")
	b.run(`document.querySelector(".retry").click()`)
	b.eventually(`!document.querySelector(".loading") && document.querySelector(".retry")`)
	b.enter("sent.Ammo * 11", "44")
	assert.EqualValues(b.t, 3, asked.Load())

	// What is typed during a download that then fails must not take the kept experiment's place.
	asked.Store(1)
	hold.Lock()
	b.do(chromedp.Reload())
	b.keys("step 7" + kb.Enter)
	hold.Unlock()
	b.shows(".note", "did not run: step 7")
	b.click(".note [data-command]")
	b.shows(".entry kbd", "step 7")
	b.enter("sent.Ammo * 3", "12")
}

func keeping(b liveTab) {
	b.playground("")
	b.enter("gun.Ammo = 11", "")
	b.keys("half a thou")
	b.reload()
	b.shows(".actors", "11")
	b.eventually(`document.querySelector(".live textarea").value == "half a thou"`)
	b.keys(strings.Repeat(kb.Backspace, len("half a thou")))

	b.do(chromedp.Navigate(b.site + "index.html"))
	b.run(`history.back()`)
	b.shows(".log kbd", "gun.Ammo = 11")

	b.choose("Reliable calls")
	b.shows(".onward", "bell.Ring(2)")
	b.click(".onward")
	b.shows(".onward", "step 2")
	b.choose("Drive with lag")
	b.choose("An empty world")
	b.shows(".onward", "tour")
	assert.Equal(b.t, "bell.Ring(2)|gun.Ammo = 11", b.kept(), "a starter that was only looked at is not kept")

	b.choose("bell.Ring(2)")
	b.shows(".onward", "step 2")
	b.choose("gun.Ammo = 11")
	b.shows(".log kbd", "gun.Ammo = 11")
	b.run(`history.back()`)
	b.shows(".log kbd", "bell.Ring(2)")

	b.click(".shelf")
	b.click(".kept .delete")
	assert.Equal(b.t, "gun.Ammo = 11", b.kept())
	b.click(".kept .delete") // which now restores it
	assert.Equal(b.t, "bell.Ring(2)|gun.Ammo = 11", b.kept())
}

func keepingInAChapter(b liveTab) {
	const back, later = `[data-command="back"]`, "#later ~ figure .run-live"
	b.do(chromedp.Navigate(b.site + "03-live.html"))
	b.click(".run-live")
	for _, move := range [][2]string{
		{".onward", "gun.Ammo = 28"}, {".onward", "gun.Ammo = 27"}, {back, "gun.Ammo = 28"}, {back, "step"},
		{".onward", "show gun"},
	} {
		b.shows(".frame", "frame")
		b.click(move[0])
		b.shows(".onward", move[1])
	}
	b.enter("gun.Ammo = 3", "")
	b.click(back)
	b.shows(".entry:last-child", "Undid: gun.Ammo = 3")
	b.shows(".onward", "show gun")
	b.enter("gun.Ammo = 4", "")

	b.run(`document.querySelector("` + later + `").click()`)
	b.shows(".log details", "gun.Ammo = 27")
	assert.NotContains(b.t, b.value(`document.querySelector(".log").textContent`), "explore")

	b.do(chromedp.Reload())
	b.click(later)
	b.shows(".return", "Return")
	b.click(".return")
	b.shows(".log kbd", "gun.Ammo = 4")
	b.shows(".onward", "show gun")
}

func keepingBadly(b liveTab) {
	const key = `localStorage["replbook.experiment.old"]`
	b.run(key + ` = JSON.stringify({ version: 1, name: "Old", time: 1, script: ["step", "gone", ["step", 9]] });
		localStorage["replbook.experiment.junk"] = "{"`)
	before := b.value(key)
	b.playground("#kept=old")
	b.shows(".note", "still kept whole")
	b.enter("step 3", "")
	assert.Equal(b.t, before, b.value(key))
	assert.Equal(b.t, "step 3|step", b.kept())

	// Another tab changes the experiment that this one has open.
	b.run(`import("./assets/live/shelf.js").then((shelf) => shelf.keep({ ...shelf.all()[0], script: ["theirs"] }))`)
	b.enter("step 4", "")
	assert.Equal(b.t, "step 4|theirs|step", b.kept())

	b.run(`Storage.prototype.setItem = () => { throw new Error("full") }`)
	b.keys("step 5" + kb.Enter)
	b.shows(".note", "storage is off or full")
}

func openingAScript(b liveTab) {
	open := func(name string, text []byte) {
		file := filepath.Join(b.t.TempDir(), name)
		require.NoError(b.t, os.WriteFile(file, text, 0o666))
		b.click(".shelf")
		b.do(chromedp.SetUploadFiles(chromedp.CSS(".experiments input"), []string{file}))
	}
	b.playground("")
	open("broken.repl", []byte("step\nstpe\n"))
	b.shows(".entry .alarm", "broken.repl:2")

	open("my gun; 2.repl", []byte("\uFEFFreset\r\nspawn Weapon mine Ammo=12\r\nsettle\r\n"))
	b.shows(".actors", "mine")
	b.reload()
	b.enter("on c1 mine.Ammo * 2", "24")

	released, err := fs.ReadFile(checkout, "tests/release/testdata/saved.repl")
	require.NoError(b.t, err)
	open("saved.repl", released)
	b.shows(".entry kbd", "saved.repl")
	b.eventually(`!document.querySelector(".entry .output > .alarm")`)
}

func releasedLink(b liveTab) {
	link, err := fs.ReadFile(checkout, "tests/release/testdata/link.txt")
	require.NoError(b.t, err)
	b.playground(strings.TrimSpace(string(link)))
	b.shows(".note", "a shared experiment")
	b.eventually(`document.querySelector("kbd.check") && !document.querySelector(".entry .output > .alarm")`)
	b.eventually(`document.querySelector(".live").dataset.view == "map"`)
}

func backInALink(b liveTab) {
	frame := func() string { return b.value(`document.querySelector(".frame").textContent`) }
	goBack := func() (frames []string) {
		for range 12 {
			b.enter("back", "Undid")
			frames = append(frames, frame())
		}
		return frames
	}
	script := append([]string{"step 5", "reset", "step 2; step 3"}, slices.Repeat([]string{"step"}, 10)...)
	b.playground(fragmentOf(b.t, script))
	b.click(`[data-command="back"]`)
	b.enter("step", "")
	b.click(".share")
	b.shows(".note", "replays the whole experiment")
	link, senders := b.value(`document.querySelector(".shared").hash`), goBack()
	b.follow(link, "a shared experiment")
	assert.Equal(b.t, senders, goBack())
}

func clumsyHands(b liveTab) {
	b.playground("")
	var x, y float64
	_, err := fmt.Sscan(b.value(`{ const box = document.querySelector(".cards .drop").getBoundingClientRect();
		(box.x + 5) + " " + (box.y + 5) }`), &x, &y)
	require.NoError(b.t, err)
	b.do(chromedp.MouseClickXY(x, y))
	b.shows(".entry:last-child", "dropped by you")
	b.eventually(`document.activeElement.matches(".cards .dropped .what")`)
	b.eventually(fmt.Sprintf(`document.elementFromPoint(%v, %v).matches(".drop")`, x, y))
	b.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	b.enter("step", "")
	assert.Equal(b.t, "1", b.value(`String(document.querySelectorAll(".trail.dropped").length)`))

	b.keys("run 100000" + kb.Enter)
	b.eventually(`!document.querySelector(".stop").hidden`)
	b.run(`document.querySelector(".home").dispatchEvent(
		new KeyboardEvent("keydown", { key: "c", ctrlKey: true, bubbles: true }))`)
	b.shows(".entry:last-child", "stopped after")
}

func prediction(b liveTab) {
	b.playground(fragmentOf(b.t, []string{"new pawn=Character", "net PktLag=400", "move pawn1 east"}) + "&view=map")
	for range 12 {
		b.enter("step 12", "")
		b.eventually(`document.querySelector(".predicted circle").getBoundingClientRect().right <
			document.querySelector(".map > svg").getBoundingClientRect().right`)
	}
}
