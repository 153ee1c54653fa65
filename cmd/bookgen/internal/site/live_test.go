package site

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/cmd/bookgen/internal/live"
	"github.com/replbook/replbook/cmd/bookgen/internal/publish"
	"github.com/replbook/replbook/cmd/bookgen/internal/record"
	"github.com/replbook/replbook/walkthroughs"
)

var (
	checkout = os.DirFS("../../../..")
	engine   = sync.OnceValues(func() (map[string][]byte, error) { return live.Build(checkout, "") })
)

// A liveTab reads a small book that has the real engine, served under a prefix.
type liveTab struct {
	tab
	site   string
	routes *http.ServeMux
}

func newLiveTab(t *testing.T) liveTab {
	b := liveTab{tab: newTab(t)}
	b.site, b.routes = serveLiveBook(t)
	return b
}

// serveLiveBook returns the book's address, and its server's routes for a test to add to.
func serveLiveBook(t *testing.T) (site string, routes *http.ServeMux) {
	in := sample(t, map[string]string{
		"book/03-live.md": "# Live\n\n[Transcript: change until `> expect`](../walkthroughs/03-live.md#change)\n\n" +
			"## Later\n\n[Transcript: later](../walkthroughs/03-live.md#later)\n",
		"walkthroughs/03-live.md": "# Live\n\n```repl\nserver> spawn Weapon gun\nserver> settle\n```\n\n" +
			"```repl change\nserver> gun.Ammo = 29\nserver> step\nserver> expect gun.Ammo == 29\n" +
			"server> show gun\nserver> gun.Ammo = 28\nserver> gun.Ammo = 27\nserver> explore\n```\n\n" +
			"```repl later\nserver> step\n```\n",
	})
	standIn := in.Record
	in.Record = func(lesson *walkthroughs.Lesson) (*record.Recording, error) {
		if lesson.File != "walkthroughs/03-live.md" {
			return standIn(lesson)
		}
		recording, err := record.Lesson(lesson)
		if err == nil {
			recording.Live = lesson // whose text leaves the output out
		}
		return recording, err
	}
	var err error
	in.Engine, err = engine()
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, publish.Write(dir, build(t, in)))
	routes = http.NewServeMux()
	routes.Handle("/a/book/", http.StripPrefix("/a/book", http.FileServer(http.Dir(dir))))
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return server.URL + "/a/book/", routes
}

// with returns the tab for a subtest.
func (b liveTab) with(t *testing.T) liveTab { b.t = t; return b }

func (b liveTab) value(expression string) string {
	b.t.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](expression, chromedp.EvalAwaitPromise))
	require.NoError(b.t, err)
	return text
}

// shows waits until the engine is idle, and an element holds some text.
func (b liveTab) shows(selector, text string) {
	b.t.Helper()
	b.eventually(fmt.Sprintf(`document.querySelector(".live[aria-busy=false]") &&
		[...document.querySelectorAll(%q)].some((e) => e.textContent.includes(%q))`, selector, text))
}

func (b liveTab) click(selector string) {
	b.t.Helper()
	b.eventually(`!document.getAnimations().some((a) => a.playState == "running")`) // or the click would miss
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b liveTab) keys(keys string) {
	b.t.Helper()
	b.do(chromedp.Focus(chromedp.CSS(".live textarea")), chromedp.KeyEvent(keys))
}

// enter types an entry, and waits for its output to hold some text.
func (b liveTab) enter(entry, output string) {
	b.t.Helper()
	b.keys(entry + kb.Enter)
	b.shows(".entry:last-child kbd", entry)
	b.shows(".entry:last-child .output", output)
}

// fragmentOf makes a fragment as share.js documents it. Readers keep links, so this must go on working.
func fragmentOf(t *testing.T, script any) string {
	var packed bytes.Buffer
	w, err := flate.NewWriter(&packed, flate.BestCompression)
	require.NoError(t, err)
	require.NoError(t, json.NewEncoder(w).Encode(script))
	require.NoError(t, w.Close())
	return "#v1=" + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

// follow changes the playground's fragment, and waits for the note that ends the replay.
func (b liveTab) follow(fragment, note string) {
	b.t.Helper()
	b.run(fmt.Sprintf(`document.querySelector(".log").replaceChildren(); location.hash = %q`, fragment))
	b.shows(".log .note", note)
}

func (b liveTab) begin(script ...string) {
	b.t.Helper()
	b.follow(fragmentOf(b.t, script), "a shared experiment")
}

// The parts share one browser, and run in order.
func TestTheLiveREPLInABrowser(t *testing.T) {
	b := newLiveTab(t)
	for _, part := range []struct {
		name string
		run  func(liveTab)
	}{
		{"a packet is dropped, recovers and is shared", dropAndShare},
		{"the prompt", typing},
		{"stopping", stopping},
		{"the map and the sliders", mapAndSliders},
		{"sublevels", sublevels},
		{"the scrub bar", scrubbing},
		{"links", badLinks},
		{"the same output as natively",
			func(b liveTab) { b.sameOutput("book/index.md", "walkthroughs/01-one-actor.md") }},
	} {
		if !t.Run(part.name, func(t *testing.T) { part.run(b.with(t)) }) {
			t.Fatal("the log held:\n" + b.value(`document.querySelector(".log")?.innerText ?? ""`))
		}
	}
}

const c1Ammo = `.actors [data-command="why gun.Ammo c1"]`

func dropAndShare(b liveTab) {
	b.do(chromedp.Navigate(b.site + "03-live.html"))
	assert.Equal(b.t, "", b.value(`performance.getEntriesByType("resource").map((r) => r.name)`+
		`.filter((n) => n.includes("/live/")).join()`),
		"nothing live is loaded before it is wanted")
	b.click(".run-live")
	b.shows(".log summary", "2 earlier commands")
	b.shows(".onward", "show gun")

	b.click(".envelope.in-flight:not(.routine)") // the first is c1's
	b.shows(".entry:last-child", "dropped by you")
	assert.Regexp(b.t, `^drop \d+$`, b.value(`document.querySelector(".entry:last-child kbd").textContent`))
	b.click(`[data-command="step"]`)
	b.shows(`.actors [data-command="why gun.Ammo c2"]:not(.differs)`, "29")
	b.shows(c1Ammo+".differs", "30 ≠")
	b.click(c1Ammo)
	b.shows(".entry:last-child", "which was lost")

	b.click(".cards .dropped .what")
	b.shows(".inspector .packet-head", "server → c1")
	b.do(chromedp.Focus(chromedp.CSS(".inspector .packet-fields")), chromedp.KeyEvent(kb.ArrowDown+kb.ArrowDown))
	b.eventually(`[...document.querySelectorAll(".inspector .byte .lit")]` +
		`.map((run) => run.textContent).join("").length == 14`)

	b.click(".tab-actors")
	b.click(".share")
	b.shows(".note", "replays the whole experiment")
	shared := b.value(`document.querySelector(".shared").href`)
	b.click(".transport .play")
	b.shows(c1Ammo+":not(.differs)", "29")
	b.keys(kb.Escape)
	b.eventually(`!document.querySelector(".live").checkVisibility() && document.activeElement.matches(".run-live")`)

	b.do(chromedp.Navigate(shared))
	b.shows(".log .note", "a shared experiment")
	b.shows(".log", "which was lost")
	b.shows(c1Ammo+".differs", "30 ≠")
	b.click(`[data-command="back"]`)
	b.shows(`.actors [data-command="why gun.Ammo c2"].differs`, "30 ≠")
}

func typing(b liveTab) {
	const line = `document.querySelector(".live textarea").value`
	b.begin("spawn Weapon gun")
	b.keys("gun.Amm" + kb.Tab)
	b.eventually(line + ` == "gun.Ammo"`)
	b.keys(" * 2" + kb.Enter)
	b.shows(".entry:last-child .output", "60")
	b.keys(kb.ArrowUp)
	b.eventually(line + ` == "gun.Ammo * 2"`)
	b.keys(kb.ArrowDown + "on c1 {" + kb.Enter)
	b.eventually(line + `.includes("\n")`)
	b.keys("print(gun == nil) }" + kb.Enter)
	b.shows(".entry:last-child .output", "true")

	b.enter("stpe", "did you mean step?")
	b.enter("source FRepLayout.ReceivedNak", "func (")
	b.enter("save mine.repl", "Download mine.repl")
	assert.Contains(b.t, b.value(`fetch(document.querySelector(".log a[download]").href).then((r) => r.text())`),
		"spawn Weapon gun")
	b.enter("capture mine.pcap", "Download mine.pcap")
	b.enter("quit", "nothing to quit")
	b.enter("tour 3", "Enter runs")
	b.shows(".onward", "spawn Weapon gun")
	b.click(".onward")
	b.shows(".onward", "settle")
	b.enter("tour stop", "No tour")
	b.eventually(`!document.querySelector(".onward")`)
}

func stopping(b liveTab) {
	b.begin("new clients=8", "spawn Weapon gun Ammo=7")
	b.keys("run 100000" + kb.Enter)
	b.keys("gun.Ammo = 8" + kb.Enter)
	b.do(chromedp.Click(chromedp.CSS(".stop:not([hidden])")))
	b.shows(".entry", "stopped after")
	b.shows(".note", "did not run: gun.Ammo = 8")
	b.eventually(`document.activeElement.matches(".live textarea")`)
	assert.NotContains(b.t, b.value(`document.querySelector(".log").textContent`), "context canceled")
	frame := b.value(`document.querySelector(".frame").textContent`)
	b.enter("gun.Ammo", "7")

	// A link holds the frames that were really run.
	b.click(".share")
	b.shows(".note", "replays the whole experiment")
	b.follow(b.value(`document.querySelector(".shared").hash`), "a shared experiment")
	b.shows(".frame", frame)
}

func mapAndSliders(b liveTab) {
	b.begin("spawn Weapon gun", "pawn1.Location = FVector{5000, 0, 0}", "settle")
	b.click(".tab-map")
	b.shows(".cull", "gun's cull distance: 15,000")
	var x, y, radius float64
	const measure = `{
		const box = document.querySelector("[data-actor=pawn1] .reach").getBoundingClientRect();
		const radius = document.querySelector(".cull circle").r.baseVal.value;
		[box.x + box.width / 2, box.y + box.height / 2, radius].join(" ")
	}`
	_, err := fmt.Sscan(b.value(measure), &x, &y, &radius)
	require.NoError(b.t, err)
	b.do(chromedp.DragAndDropXY(x, y, x+radius, y, 3))
	b.shows(".entry:last-child kbd", "pawn1.Location = FVector{")
	b.enter("run 7s", "")
	b.shows("[data-actor=gun]", "not on c1")

	b.do(chromedp.Focus(chromedp.CSS("[name=PktLag]")), chromedp.KeyEvent(kb.ArrowRight))
	b.shows(".entry:last-child kbd", "net PktLag=10")
	b.enter("net PktLoss=25", "")
	b.shows(".sliders output", "25%")

	b.begin("new pawn=Character", "net PktLag=200")
	b.click(".tab-map")
	key := func(event string) {
		b.run(`document.querySelector(".map > svg").dispatchEvent(new KeyboardEvent("` + event +
			`", { code: "KeyW" }))`)
	}
	key("keydown")
	b.eventually(`document.querySelector(".ghost")?.textContent == "predicted on c1"`) // its owner is ahead
	key("keyup")
	b.run(`document.querySelector(".transport .play").click()`)
	b.shows(".log kbd", "move pawn1 north")
	b.shows(".log kbd", "move pawn1 stop")
	b.enter("on c1 pawn1.Location.Y < 0", "true")
}

func sublevels(b liveTab) {
	b.begin("place Weapon gun sublevel Cave", "new")
	b.click(".tab-map")
	b.shows("[data-actor=gun]", "not on c1, c2")
	b.click(`.map-levels [aria-label="Cave on c1: absent"]`)
	b.shows(".entry:last-child kbd", `on c1 LoadStreamLevel("Cave")`)
	b.enter("step", "shows Cave")
	b.shows(".map-levels", "c1: unreported")
	b.enter("step", "hears that c1 shows Cave")
	b.click(`.map-levels [aria-label="Cave on c1: shown"]`)
	b.shows(".map-levels", "c1: unloading")

	b.begin("place Weapon gun map Arena", "new", "loadtime c1 2s", "servertravel Arena?SeamlessTravel", "run 1s")
	b.click(".tab-map")
	b.shows(".map-levels", "server: Arena · c1: Untitled, travelling · c2: Arena")
	b.shows("[data-actor=gun]", "not on c1")
	b.enter("settle", "")
	b.shows(".map-levels", "c1: Arena")
}

func scrubbing(b liveTab) {
	b.begin("new clients=0 demo.CheckpointUploadDelayInSeconds=1", "spawn Weapon gun", "demorec", "run 2500ms",
		"demostop", "demoplay match")
	b.shows(".scrub output", "0.0 of 2.5 s")
	b.eventually(`document.querySelectorAll(".scrub .marks i").length == 2`)
	b.do(chromedp.Focus(chromedp.CSS(".scrub input")), chromedp.KeyEvent(kb.End))
	b.shows(".entry:last-child kbd", "demoscrub 2.5")
	b.shows(".entry:last-child .output", "is at 2.5 s")
	b.click(".scrub button")
	b.shows(".scrub button", "Resume")
	b.enter("demostop", "demo is gone")
	b.eventually(`document.querySelector(".scrub").hidden`)
}

func badLinks(b liveTab) {
	b.follow("#v3=AAAA", "a later edition")
	b.follow(fragmentOf(b.t, []string{"step", "show pawn1"})[:12], "damaged")
	b.follow(fragmentOf(b.t, []int{1}), "damaged")
	b.follow(fragmentOf(b.t, [][]any{{"step", 1e12}}), "over the limit of 200,000 entries")
	b.follow(fragmentOf(b.t, []string{strings.Repeat(" ", 1<<20)}), "over the limit of 64 KB")

	const markup = `<img src=x><b id=made>`
	b.begin(`class Sign : Actor bReplicates { var Text string Replicated }`, `spawn Sign sign Text="`+markup+`"`,
		`print(sign.Text)`, "step", "packet", "save a.repl", "load go.mod")
	b.shows(".entry .output", markup)
	b.shows(".inspector", markup)
	b.shows(".entry .alarm", "reads only what `save` wrote")
	b.click(".tab-actors")
	b.shows(".actors", markup)
	b.eventually(`!document.querySelector(".live img, #made, .live a[download]")`)
}
