package prompt

import (
	"flag"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/chzyer/readline"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A keyboard gives one of its strings to each read. An empty one is what a Windows console makes of Ctrl-Z.
type keyboard []string

func (k *keyboard) Read(p []byte) (int, error) {
	if len(*k) == 0 {
		return 0, io.ErrClosedPipe
	}
	n := copy(p, (*k)[0])
	if *k = (*k)[1:]; n == 0 {
		return 0, io.EOF
	}
	return n, nil
}

// fewWords completes from a short list, and is no console otherwise.
type fewWords struct{ prompter }

func (fewWords) Complete(line string) (start int, options []string) {
	return strings.LastIndex(line, " ") + 1, []string{"sa", "sb", "sbs", "sa_name_wider_than_a_narrow_screen"}
}

// sitAt returns the terminal's line editor, with keys waiting.
func sitAt(t *testing.T, width int, keys keyboard) *readline.Instance {
	nothing := func() error { return nil }
	term := &terminal{keys: keyReader{terminal: &keys, endless: true}, console: fewWords{}}
	require.NoError(t, term.open(&readline.Config{
		Prompt: "> ", Stdout: io.Discard, ForceUseInteractive: true, FuncGetWidth: func() int { return width },
		FuncOnWidthChanged: func(func()) {}, FuncMakeRaw: nothing, FuncExitRaw: nothing,
	}))
	t.Cleanup(term.close)
	return term.lines
}

var typists = flag.Int("typists", 200, "how many runs of random keys to try")

// Readline edits on a goroutine of its own, where a panic ends the program. With -v, the last keys logged did it.
func TestOnlyCtrlDLeaves(t *testing.T) {
	choices := strings.Split("s|s|a|b| |世|\t|\t|\t|\x12|\x7f|\x1bb|\x1bf|\x1bd|\x1b\x7f|"+
		"\x1b[3~|\x1b[A|\x1b[B|\x1b[C|\x1b[D", "|")
	for key := range rune(' ') {
		if key != readline.CharDelete {
			choices = append(choices, string(key))
		}
	}
	for seed := range uint64(*typists) {
		random := rand.New(rand.NewPCG(seed, 0))
		var keys keyboard
		for range 60 {
			keys = append(keys, choices[random.IntN(len(choices))])
		}
		t.Logf("%q", keys)
		lines := sitAt(t, 20+random.IntN(30), append(keys, "\x1b", "the end\r"))
		for line, err := "", error(nil); !strings.Contains(line, "the end"); {
			line, err = lines.Readline()
			require.NotErrorIs(t, err, io.EOF, "%q", keys)
		}
	}
}

func TestKeysDoWhatTheySay(t *testing.T) {
	// A bar separates reads.
	for typed, want := range map[string]string{
		"\x1b[3~|\x1b[3~|step":             "step",
		"stop|\x1b[D|\x1b[D|\x1b[3~|e":     "step",
		"step|\x1b[3~":                     "step",
		"\x1b|b|ack":                       "back",
		"\x1b|\x1b|drop":                   "drop",
		"\x1b|O|nRep":                      "OnRep",
		"a|\x1b|[|0]":                      "a[0]",
		"\x1bfoo":                          "foo",
		"\x1bOnRep":                        "OnRep",
		"a c|\x1bb|b ":                     "a b c",
		"a c|\x1b[1;5D|b ":                 "a b c",
		"b|\x1b[1~|a|\x1b[4~|c":            "abc",
		"b|\x1b[H|a|\x1bOF|c":              "abc",
		"\x00|st\x00|ep":                   "step",
		"\x1a|st||\x1c|\x1b[15~|\x1bOP|ep": "step",
		"\x12|zz|\x1b|step":                "step",
		"a[0] = {\xe4\xb8|\x96}\t\r\n":     "a[0] = {世} ",
	} {
		line, err := sitAt(t, 80, strings.Split(typed+"|\r", "|")).Readline()
		assert.NoError(t, err, "%q", typed)
		assert.Equal(t, want, line, "%q", typed)
	}
}

func TestAPastedLineEndsOnce(t *testing.T) {
	assert.Equal(t, "a\rb\r", translate("a\r\nb\r\n"), "a second, empty entry would advance a tour")
}
