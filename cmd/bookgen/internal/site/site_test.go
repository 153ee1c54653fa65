package site

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/cmd/bookgen/internal/record"
	"github.com/replbook/replbook/walkthroughs"
)

func TestPagesHoldWhatAuthorsAskedFor(t *testing.T) {
	files := build(t, sample(t, nil))
	for name, wants := range map[string][]string{
		"01-sample.html": {
			`<a class="name" href="source/ue/layout.go.html#L4" title="FRepLayout lists a class&#39;s properties.">` +
				`<code>FRepLayout</code></a>`,
			`<code>bDirty</code></a>, never <code>Ammo</code>, in a TArray&lt;int&gt;.`,
			`<aside class="predict">`,
			"<summary>Run <code>step</code></summary>",
			`data-walkthrough="walkthroughs/01-sample.md" data-first="`,
			"&lt;script&gt;alert(1)",
			`<a href="source/ue/layout.go.html#L10">layout.go:10</a>`,
			"The loss shows in a <em>later</em> ack.</figcaption>",
			"<b>PacketId</b>",
			`<td class="number">1,200</td>`,
			"31 ms · default",
			"Mark what was lost",
			`<a href="walkthroughs/01-sample.html">Try it`,
		},
		"walkthroughs/01-sample.html": {`transcript" id="lost-update"`, `<h2 id="lost-update-1">`,
			`<a href="../01-sample.html">Read the chapter`},
		"clinic/index.html": {
			`One of everything</h2><ul><li><a href="../clinic/never.html">My change never arrives`,
		},
		"reference/names.html":   {`ReceivedNak</a> <small>ch.&nbsp;<a href="../01-sample.html#`},
		"assets/search-index.js": {`"url":"02-other.html#why-so"`},
	} {
		for _, want := range wants {
			assert.Contains(t, string(files[name]), want, name)
		}
	}
	assert.NotContains(t, string(files["01-sample.html"]), "keep-alive")
	assert.NotContains(t, string(files["01-sample.html"]), "<style")
}

func TestHelpGetsTheSameFramesAsAPage(t *testing.T) {
	shown := string(fragment("A <b>\n\n    code\n\n| a |\n|---|\n| b |\n"))
	for _, want := range []string{"A &lt;b&gt;", `<div class="code"><pre>`, `<div class="scroll"><table>`} {
		assert.Contains(t, shown, want)
	}
}

func TestEveryLinkIsRelativeAndLeadsSomewhere(t *testing.T) {
	files := build(t, sample(t, nil))
	link := regexp.MustCompile(` (?:href|src)="([^"#]*)#?([^"]*)"`)
	for name, content := range files {
		for _, match := range link.FindAllStringSubmatch(string(content), -1) {
			target := name
			if match[1] != "" {
				target = path.Join(path.Dir(name), match[1])
			}
			require.NotNil(t, files[target], "%s has%s", name, match[0])
			assert.True(t, match[2] == "" || strings.Contains(string(files[target]), ` id="`+match[2]+`"`),
				"%s has%s", name, match[0])
		}
	}
}

// shown returns the text of the code that a directive produces.
func shown(t *testing.T, directive string) string {
	files := build(t, sample(t, map[string]string{"book/03-x.md": "# X\n\n" + directive}))
	return stripTags(regexp.MustCompile(`(?s)<pre>.*</pre>`).FindString(string(files["03-x.html"])))
}

func TestParts(t *testing.T) {
	const signature = "func (l *FRepLayout) ReceivedNak(history []int, id int) int { "
	for directive, want := range map[string]string{
		"[Listing: ReceivedNak from `for _,` to marked++](x)": signature +
			`// … for _, sent := range history { if sent == id { // "<lost>" marked++ } } // … }`,
		"[Listing: ReceivedNak until `for _,`](x)":     signature + "marked := 0 // … }",
		"[Listing: ReceivedNak\nfrom `l.BDirty =`](x)": signature + "// … l.BDirty = marked > 0 return marked }",
		"[Listing: BDirty, FRepLayout nodoc](x)":       "BDirty bool type FRepLayout struct { BDirty bool Ammo int }",

		"[Transcript: lost-update from stack to stack](../walkthroughs/01-sample.md)": "server> stack " +
			"FRepLayout.ReceivedNak layout.go:10",
		"[Transcript: lost-update until stack commands](../walkthroughs/01-sample.md)": "server> gun.Ammo = 29 " +
			"server> step",
	} {
		assert.Equal(t, want, shown(t, directive), directive)
	}
}

func TestASequenceJoinsBlocksAndChoosesPackets(t *testing.T) {
	drawn := func(files map[string][]byte) []string {
		return regexp.MustCompile(`>#\d+`).FindAllString(string(files["03-x.html"]), -1)
	}
	files := build(t, sample(t, map[string]string{"book/03-x.md": "# X\n\n" +
		"[Sequence: sweep, lost-update from `ack 62`](../walkthroughs/01-sample.md#sweep)"}))
	assert.Equal(t, slices.Repeat([]string{">#66", ">#70", ">#74"}, 2), drawn(files), "once for each screen")

	files = build(t, sample(t, map[string]string{"book/03-x.md": "# X\n\n" +
		"[Sequence: lost-update carrying `keep, ack`](../walkthroughs/01-sample.md)"}))
	assert.Equal(t, slices.Repeat([]string{">#61", ">#66"}, 2), drawn(files))
}

func TestEveryMistakeIsReportedWithItsLine(t *testing.T) {
	const lesson = "(../walkthroughs/01-sample.md)"
	mistakes := [][2]string{
		{"[Listing: FRepLayout.RecievedNak](x)",
			"no symbol FRepLayout.RecievedNak; did you mean ue.FRepLayout.ReceivedNak?"},
		{"[Listing: ReceivedNak from `while`](x)", "from `while`: no such line in ReceivedNak"},
		{"[Listing: ReceivedNak form x](x)", `unknown option "form"`},
		{"[Listing: ReceivedNak from](x)", `the option "from" needs a value`},
		{"[Listing: ReceivedNak]", "a directive is a link"},
		{"[Listng: ReceivedNak](../ue/layout.go)", "there is no directive Listng"},
		{"As here: [Listing: ReceivedNak](../ue/layout.go)", "a directive starts a paragraph of its own"},
		{"Read [this](09-gone.md).", "dead link 09-gone.md"},
		{"Read [this](../../outside.md).", "dead link ../../outside.md"},
		{"- [this](02-other.md#why)", "book/02-other.md has no anchor #why; it has: the-other-chapter why-so"},
		{"[Transcript: lost]" + lesson, "walkthroughs/01-sample.md has no block lost; it has: lost-update sweep"},
		{"[Packet: lost-update carrying door]" + lesson, "none of the 6 packets of lost-update fits"},
		{"[Packet: lost-update focus Id]" + lesson, `packet 58 has no field "Id"`},
		{"[Sequence: lost-update machines c9]" + lesson, `no machine "c9"`},
		{"[Sequence: lost-update frames 1..2]" + lesson, "the diagram would have 0 packets"},
		{"[Sequence: lost-update from door]" + lesson, "from `door`: no packet carries that"},
		{"[Chart: sweep logy]" + lesson, `"0" in column "resent" has no place on a logarithmic axis`},
		{"[Table: sweep columns lost]" + lesson, `no column "lost"`},
		{"[Exercises: 3](../tests/ch03)", "chapter 3 has no exercises"},
		{"![x](figures/gone.svg)", "there is no figure book/figures/gone.svg"},
		{"```repl", "this REPL block cannot run"},
	}
	text := "# X"
	for _, mistake := range mistakes {
		text += "\n\n" + mistake[0]
	}
	_, err := Build(sample(t, map[string]string{"book/03-x.md": text}))
	require.Error(t, err)
	for i, mistake := range mistakes {
		assert.Contains(t, err.Error(), sprintf("book/03-x.md:%d: ", 3+2*i)+mistake[1])
	}
}

func TestAStaleOrFailingLessonFailsTheBuildOnce(t *testing.T) {
	in := sample(t, map[string]string{"book/03-x.md": "# X\n\n[Transcript: sweep](../walkthroughs/01-sample.md)\n\n" +
		"[Transcript: sweep](../walkthroughs/01-sample.md)"})
	in.Only = []string{"03-"}
	in.Record = func(lesson *walkthroughs.Lesson) (*record.Recording, error) {
		live, err := walkthroughs.Parse(lesson.File,
			[]byte(strings.Replace(string(lesson.Markdown()), "frame 30", "frame 31", 1)))
		return &record.Recording{Live: live}, err
	}
	_, err := Build(in)
	require.ErrorContains(t, err, "walkthroughs/01-sample.md:17: the output has changed")
	assert.Equal(t, 1, strings.Count(err.Error(), "has changed"))

	in.Record = func(*walkthroughs.Lesson) (*record.Recording, error) {
		return nil, errors.New("x.md:1: no such class")
	}
	_, err = Build(in)
	assert.EqualError(t, err, "x.md:1: no such class")
}

func TestADraftHoldsOnlyItsPagesAndToleratesUnwrittenOnes(t *testing.T) {
	in := sample(t, map[string]string{
		"book/03-x.md": "\uFEFF# X\r\n\r\n[later](09-later.md#soon)", "book/04-y.md": "[Listing: Nothing](x)",
	})
	in.Only = []string{"03-"}
	files := build(t, in)
	assert.Contains(t, files, "03-x.html")
	assert.NotContains(t, files, "04-y.html")

	in.Only = []string{"99-"}
	_, err := Build(in)
	assert.EqualError(t, err, `no page's path contains "99-"`)
}
