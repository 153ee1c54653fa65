package prompt

import (
	"errors"
	"io"
	"regexp"
	"strings"
)

const (
	escape = "\x1b"
	cancel = "\a" // Ctrl-G closes a search or a list of completions, and otherwise does nothing

	// Readline takes Delete for Ctrl-D, which leaves if the line is empty. So the line is not: a space is typed
	// before the Ctrl-D, and rubbed out after it.
	deleteKey = cancel + " \x04\x7f"

	// Readline takes Ctrl-Space for the end of the input. At Ctrl-Z it waits to be resumed, for ever if no shell
	// has suspended it. Ctrl-T panics on a line of one letter. The rest it would put in the line, unseen.
	unusedKeys = "\x00\x1a\x14\x0f\x11\x16\x18\x1c\x1d\x1e\x1f"
)

// renamedKeys are those that readline gets wrong, or knows in another spelling.
var renamedKeys = map[string]string{
	escape:    cancel,
	"\x1b[3~": deleteKey,
	"\x1b[1~": "\x1b[H", "\x1b[7~": "\x1b[H", // Home
	"\x1b[4~": "\x1b[F", "\x1b[8~": "\x1b[F", // End
	"\x1b[1;5D": "\x1bb", "\x1b[1;5C": "\x1bf", // Ctrl-Left and Ctrl-Right move by words
	"\v":   cancel + "\v", // Ctrl-K panics while a completion is being chosen
	"\r\n": "\r",
}

// keyPattern matches the first key in what one read of the terminal gave. A terminal sends each key whole, so an
// Esc at the end is the Esc key. Alt-B is an Esc and a b, but with more behind it, it is Esc and typing ahead.
var keyPattern = regexp.MustCompile(`(?s)^(?:\x1b\[[0-?]*[ -/]*[@-~]|\x1bO[A-DFHP-S]|\x1b[bfd\x7f]$|\r\n|.)`)

// translate turns one read of the terminal into the keys that make readline do what the user meant.
func translate(input string) string {
	if strings.ContainsAny(input, "\r\n") {
		// A tab that comes along with a line's end was pasted, and does not ask for completion.
		input = strings.ReplaceAll(input, "\t", " ")
	}
	var keys strings.Builder
	for input != "" {
		key := keyPattern.FindString(input)
		input = input[len(key):]
		if renamed, ok := renamedKeys[key]; ok {
			key = renamed
		}
		if !strings.ContainsAny(key, unusedKeys) {
			keys.WriteString(key)
		}
	}
	return keys.String()
}

// A keyReader stands between the terminal and readline.
type keyReader struct {
	terminal io.Reader
	endless  bool // the terminal is a Windows console, where os.File reports Ctrl-Z as the end of the file
	pending  strings.Reader
}

func (r *keyReader) Read(p []byte) (int, error) {
	for r.pending.Len() == 0 {
		n, err := r.terminal.Read(p)
		if n == 0 && err != nil && !(r.endless && errors.Is(err, io.EOF)) {
			return 0, err
		}
		r.pending.Reset(translate(string(p[:n])))
	}
	return r.pending.Read(p)
}
