package prompt

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
)

// An editor lets the user change a script in their own editor.
type editor struct {
	file string // holds the last edit until the console has accepted it
}

func (e *editor) edit(script []byte) ([]byte, error) {
	file, err := os.CreateTemp("", "history-*.repl")
	if err != nil {
		return nil, err
	}
	e.file = file.Name()
	_, err = file.Write(script)
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	words := editorCommand()
	cmd := exec.Command(words[0], append(words[1:], e.file)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		if cmd.Process == nil {
			e.finish(nil) // it never opened, so there is no edit to keep
		}
		return nil, fmt.Errorf("the editor %s failed (set EDITOR to choose another): %w", words[0], err)
	}
	return os.ReadFile(e.file)
}

// finish is told how a command ended. It keeps an edit that the console refused, and returns where.
func (e *editor) finish(result error) (kept string) {
	kept, e.file = e.file, ""
	if result == nil && kept != "" {
		os.Remove(kept)
		return ""
	}
	return kept
}

// editorCommand returns a program and its arguments, as in EDITOR="code --wait".
func editorCommand() []string {
	fallback := "vi"
	if runtime.GOOS == "windows" {
		fallback = "notepad"
	}
	command := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), fallback)
	if _, err := exec.LookPath(command); err == nil {
		return []string{command} // perhaps a path with spaces
	}
	if quoted, ok := strings.CutPrefix(command, `"`); ok {
		program, args, _ := strings.Cut(quoted, `"`)
		return append([]string{program}, strings.Fields(args)...)
	}
	return strings.Fields(command)
}
