package prompt

import (
	"os"

	"github.com/chzyer/readline"

	"github.com/replbook/replbook/ue/console/output"
)

// IsTerminal reports whether a person is at the other end of f, and not a file or a pipe.
func IsTerminal(f *os.File) bool { return readline.IsTerminal(int(f.Fd())) }

// screenWidth is never zero, as a container's terminal may claim to be. Readline would hang at the Left key.
func screenWidth() int {
	if width := readline.GetScreenWidth(); width > 0 {
		return width
	}
	return 80
}

// proseWidth follows the window, but a file or a pipe gets the same text wherever it is written.
func proseWidth() int {
	if !IsTerminal(os.Stdout) {
		return output.Columns
	}
	return min(screenWidth()-1, output.Columns)
}

func useColor() bool {
	return takesEscapes(os.Stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

const (
	bold  = "1"
	faint = "2"
	red   = "31"
)

func paint(style, text string) string {
	if !useColor() {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}
