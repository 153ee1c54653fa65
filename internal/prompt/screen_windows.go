package prompt

import (
	"os"
	"slices"

	"github.com/chzyer/readline"
	"golang.org/x/sys/windows"
)

// EnableEscapes has the console obey the escape sequences in standard output, where it would print them.
func EnableEscapes() (restore func()) {
	undo := changeMode(os.Stdout, windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING, 0)
	return func() { _ = undo() }
}

func takesEscapes(f *os.File) bool {
	var mode uint32
	err := windows.GetConsoleMode(windows.Handle(f.Fd()), &mode)
	return err == nil && mode&windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING != 0
}

// changeMode does nothing to a file that is not a console.
func changeMode(f *os.File, set, unset uint32) (undo func() error) {
	handle := windows.Handle(f.Fd())
	var mode uint32
	if windows.GetConsoleMode(handle, &mode) != nil {
		return func() error { return nil }
	}
	_ = windows.SetConsoleMode(handle, mode&^unset|set) // takesEscapes tells whether it worked
	return func() error { return windows.SetConsoleMode(handle, mode) }
}

// adapt has the console send keys as every other terminal does. Readline's own reader for Windows takes AltGr
// for Alt, so that many keyboards cannot type a [, and it knows neither Delete, Home nor End.
func (t *terminal) adapt(config *readline.Config) {
	const cooked = windows.ENABLE_ECHO_INPUT | windows.ENABLE_LINE_INPUT | windows.ENABLE_PROCESSED_INPUT
	undo := func() error { return nil }
	config.FuncMakeRaw = func() error {
		undo = changeMode(os.Stdin, windows.ENABLE_VIRTUAL_TERMINAL_INPUT, cooked)
		return nil
	}
	config.FuncExitRaw = func() error { return undo() }
	config.Painter = edgePainter{t}
	t.keys.endless = true
}

// An edgePainter takes the cursor to the next row when a line exactly fills one. Readline does that itself on
// other systems, but expects a Windows console to wrap at once, which one that obeys escapes does not.
type edgePainter struct{ *terminal }

func (p edgePainter) Paint(line []rune, _ int) []rune {
	rows := readline.SplitByLine(int(p.promptWidth.Load()), p.width(), line)
	if rows[len(rows)-1] != "" {
		return line
	}
	return slices.Concat(line, []rune(" \b"))
}
