package walkthroughs

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/console"
)

// parrot is a console that prints what follows "say" and fails on anything else.
type parrot struct{ out bytes.Buffer }

func (p *parrot) Prompt() string { return "server> " }

func (p *parrot) Exec(_ context.Context, input string) error {
	text, ok := strings.CutPrefix(input, "say ")
	if !ok {
		return errors.New("no such command")
	}
	p.out.WriteString(text + "\n")
	return nil
}

// markdown lets a raw string hold fences, written as three percent signs.
func markdown(s string) []byte { return []byte(strings.ReplaceAll(s, "%%%", fence)) }

func runOnParrot(t *testing.T, src string) (recorded, live *Lesson, err error) {
	t.Helper()
	recorded, err = Parse("a.md", markdown(src))
	require.NoError(t, err)
	var p parrot
	live, err = recorded.Run(t.Context(), &p, &p.out, nil)
	return recorded, live, err
}

const sample = `# A door

%%%repl open
server> class Door : Actor { // }
    func F() { print("}") }
}
c1> step
frame 1

frame 2
%%%
Not run:
~~~md
%%%repl
~~~
%%%repl typo fails
server> stpe
%%%
The end.
`

func TestParse(t *testing.T) {
	for _, src := range []string{sample, "\uFEFF" + strings.ReplaceAll(sample, "\n", "\r\n")} {
		l, err := Parse("walkthroughs/01-door.md", markdown(src))
		require.NoError(t, err)
		assert.Equal(t, "A door", l.Title)
		assert.Equal(t, "01-door", l.Slug())
		require.Len(t, l.Blocks, 2)
		assert.Equal(t, []Entry{
			{Prompt: "server> ", Input: "class Door : Actor { // }\n    func F() { print(\"}\") }\n}", Line: 4},
			{Prompt: "c1> ", Input: "step", Output: "frame 1\n\nframe 2\n", Line: 7},
		}, l.Block("open").Entries)
		assert.True(t, l.Block("typo").Fails)
		assert.Equal(t, string(markdown(sample)), string(l.Markdown()))
	}
}

func TestParseErrors(t *testing.T) {
	for src, want := range map[string]string{
		"\n%%%repl\nserver> a\n": "a.md:2: this block is never closed",
		"%%%go\n":                "a.md:1: this block is never closed",
		"%%%repl\nserver> a\nProse\n%%%repl\n%%%": "a.md:1: this block is not closed before the next opens at line 4",
		"%%%repl\nstep\n%%%":                      "a.md:2: a block starts with a prompt",
		"%%%repl\nserver> if x {\n%%%":            "a.md:2: this entry's { is never closed",
		"%%%repl a b\n":                           `a.md:1: unexpected "b"`,
		"  %%%repl\n":                             "a.md:1: open a block with",
		"%%%repl a\nc1> x\n%%%\n%%%repl a\n":      `a.md:4: the block at line 1 is also named "a"`,
	} {
		_, err := Parse("a.md", markdown(src))
		assert.ErrorContains(t, err, want)
	}
}

func TestRunErrors(t *testing.T) {
	for src, want := range map[string]string{
		"%%%repl\nserver> say a\nserver> b\n%%%": "a.md:3: no such command",
		"%%%repl fails\nserver> say a\n%%%":      `a.md:1: this block is marked "fails", but no entry failed`,
		"%%%repl\nc1> say a\n%%%":                `a.md:2: the prompt here is "server> ", not "c1> "`,
	} {
		_, _, err := runOnParrot(t, src)
		assert.ErrorContains(t, err, want)
	}
}

func TestUpdateRewritesOnlyWhatChanged(t *testing.T) {
	recorded, live, err := runOnParrot(t, `%%%repl fails
server> say world.go:120
world.go:99
server> say new
old
server> say c1> looks like an entry
server> oops
%%%
`)
	require.NoError(t, err)
	require.ErrorContains(t, recorded.Compare(live), "a.md:4: the output has changed")

	want := `%%%repl fails
server> say world.go:120
world.go:99
server> say new
new
server> say c1> looks like an entry
 c1> looks like an entry
server> oops
error: no such command
%%%
`
	assert.Equal(t, string(markdown(want)), string(recorded.Updated(live).Markdown()))
	recorded, live, err = runOnParrot(t, want)
	require.NoError(t, err)
	assert.NoError(t, recorded.Compare(live))
}

func TestRunCallsBackAfterEachBlock(t *testing.T) {
	l, err := Parse("a.md", markdown("%%%repl\nserver> say 1\n%%%\n%%%repl\nserver> say 2\n%%%"))
	require.NoError(t, err)
	var p parrot
	var seen []string
	_, err = l.Run(t.Context(), &p, &p.out, func(b *Block) error {
		seen = append(seen, b.Entries[0].Output+p.out.String())
		return nil
	})
	require.NoError(t, err)
	assert.Equal(t, []string{"1\n1\n", "2\n2\n"}, seen)
}

func TestATourShowsProseOnceBeforeItsBlock(t *testing.T) {
	l, err := Parse("walkthroughs/01-door.md",
		markdown("# A door\n\nKnock.\n%%%repl\nserver> a\nout\nserver> b\n%%%\nBye.\n"))
	require.NoError(t, err)
	assert.Equal(t, console.Lesson{
		Name: "01-door", Title: "A door", Closing: "Bye.",
		Steps: []console.Step{{Prose: "Knock.", Input: "a"}, {Input: "b"}},
	}, l.Tour())
}
