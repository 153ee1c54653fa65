// Package prompt joins a console to the computer that it runs on: the keyboard, the screen, the disk and the clock.
// Package ue/terminal is the part of it that other programs may use.
package prompt

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/chzyer/readline"

	"github.com/replbook/replbook/ue/console"
)

const historyLimit = 5000

// A terminal is the interactive prompt: line editing around a console.
type terminal struct {
	keys    keyReader
	input   *readline.CancelableStdin // reads keys
	lines   *readline.Instance
	width   func() int // of the screen, in columns
	console prompter
	editor  editor

	leavesOnInterrupt bool // Ctrl-C at an empty prompt ends the program

	// Readline completes and paints on a goroutine of its own.
	continued   atomic.Bool // a { is open
	reading     atomic.Bool // a prompt is up, and keys reach readline
	promptWidth atomic.Int32
}

// A prompter is a console, with or without a clock.
type prompter interface {
	Exec(ctx context.Context, entry string) error
	Prompt() string
	Complete(line string) (start int, options []string)
	hasQuit() bool
}

// Run opens the prompt, or runs standard input as a script if that is not a terminal.
func Run(options console.Options) error {
	defer EnableEscapes()()
	if IsTerminal(os.Stdin) {
		return converse(options)
	}
	script, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	c, err := NewConsole(options, os.Stdout)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program, whatever it is doing
	return c.RunScript(ctx, "stdin", script)
}

func converse(options console.Options) error {
	t, err := newTerminal()
	if err != nil {
		return err
	}
	defer t.close()
	if options.Editor == nil {
		options.Editor = t.editor.edit
	}
	c, err := NewConsole(options, t)
	if err != nil {
		return err
	}
	t.console = c
	fmt.Println("Dedicated server, 2 clients, 30 Hz. New here? Type `tour`.")
	fmt.Println("The rules are Unreal 4.21's. On Unreal 5? Type `new engine=5.5`.")
	backup, previous := startBackup(homeFolder())
	if previous != "" {
		fmt.Println(paint(faint, "To have your last world back: load "+previous))
	}
	err = t.loop(func() { backup.keep(c.History()) })
	if saved := backup.finish(); saved {
		fmt.Println("To have this world back: load", backup.file)
	}
	return err
}

func newTerminal() (*terminal, error) {
	t := &terminal{keys: keyReader{terminal: os.Stdin}}
	config := &readline.Config{Stdout: os.Stdout, FuncGetWidth: screenWidth}
	if dir := homeFolder(); dir != "" {
		config.HistoryFile = filepath.Join(dir, "history")
	}
	t.adapt(config)
	return t, t.open(config)
}

func (t *terminal) open(config *readline.Config) (err error) {
	t.input = readline.NewCancelableStdin(&t.keys)
	config.Stdin, config.AutoComplete, config.Listener = t.input, t, t
	config.HistoryLimit, config.HistorySearchFold, config.EOFPrompt = historyLimit, true, "\n"
	t.width = config.FuncGetWidth
	if t.lines, err = readline.NewEx(config); err != nil {
		return err
	}
	return t.lines.SaveHistory("") // without a history file or this, readline panics when a search is given up
}

// endInput ends the loop as the end of a file would. Unlike close, it is safe on another goroutine.
func (t *terminal) endInput() { t.input.Close() }

// close ends the input first, or readline would wait for a key.
func (t *terminal) close() {
	t.endInput()
	t.lines.Close()
}

// loop runs entries until the user leaves.
func (t *terminal) loop(afterEntry func()) error {
	// Held throughout, so that a Ctrl-C just after a command ends cannot end the program.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	for !t.console.hasQuit() {
		entry, err := t.readEntry()
		switch empty := strings.TrimSpace(entry) == ""; {
		case errors.Is(err, readline.ErrInterrupt):
			if empty && t.leavesOnInterrupt {
				return nil
			} else if empty {
				fmt.Println("To leave, press Ctrl-D or type `quit`.")
			}
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		default:
			t.exec(entry, interrupts)
			afterEntry()
		}
	}
	return nil
}

// readEntry reads lines until their braces balance.
func (t *terminal) readEntry() (string, error) {
	prompt := t.console.Prompt()
	t.lines.SetPrompt(paint(bold, prompt))
	t.promptWidth.Store(int32(len(prompt)))
	t.continued.Store(false)
	entry, err := t.readLine()
	for err == nil && console.Incomplete(entry) {
		t.lines.SetPrompt(paint(faint, fmt.Sprintf("%*s", len(prompt), "... ")))
		t.continued.Store(true)
		var line string
		line, err = t.readLine()
		entry += "\n" + line
		if errors.Is(err, io.EOF) {
			err = readline.ErrInterrupt // Ctrl-D gives up the entry, not the world
		}
	}
	return entry, err
}

func (t *terminal) readLine() (string, error) {
	defer t.reading.Store(false)
	return t.lines.Readline()
}

// OnChange is called with no key once the terminal is ready for a line.
func (t *terminal) OnChange(_ []rune, _ int, key rune) (newLine []rune, newCursor int, replace bool) {
	if key == 0 {
		t.reading.Store(true)
	}
	return nil, 0, false
}

// Write prints above the prompt, if there is one. Readline's own idea of that lags, and it would
// draw a prompt while a command runs, when control keys are not its to read.
func (t *terminal) Write(p []byte) (int, error) {
	if t.reading.Load() {
		return t.lines.Stdout().Write(p)
	}
	return os.Stdout.Write(p)
}

// exec runs one entry, until it is done or Ctrl-C is pressed.
func (t *terminal) exec(entry string, interrupts <-chan os.Signal) {
	select {
	case <-interrupts: // meant for an earlier command
	default:
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		select {
		case <-interrupts:
			cancel()
		case <-ctx.Done():
		}
	}()
	err := t.console.Exec(ctx, entry)
	switch {
	case err != nil && ctx.Err() != nil:
		fmt.Printf("\nCtrl-C: %v.\n", err)
	case err != nil:
		fmt.Fprintln(t, paint(red, "error:"), err)
	}
	if kept := t.editor.finish(err); kept != "" {
		fmt.Println("Your edit is kept in", kept)
	}
}

// Do completes the word before the cursor. Readline can only append, so what is
// typed keeps its case; names are matched without regard to case anyway.
func (t *terminal) Do(line []rune, cursor int) (endings [][]rune, typed int) {
	before := string(line[:cursor])
	if strings.TrimSpace(before) == "" && (before != "" || t.continued.Load()) {
		return [][]rune{[]rune("    ")}, 0 // indentation, typed or pasted
	}
	start, options := t.console.Complete(before)
	word := before[start:]
	for _, option := range options {
		fits := len(option)+2 <= t.width() // readline divides by how many fit in a row
		if fits && len(option) >= len(word) && strings.EqualFold(option[:len(word)], word) {
			endings = append(endings, []rune(option[len(word):]))
		}
	}
	return endings, len([]rune(word))
}

// homeFolder returns where the typed lines and the worlds are kept between runs, or "" if there is no such place.
func homeFolder() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	dir = filepath.Join(dir, "replrepl")
	if os.MkdirAll(dir, 0o700) != nil {
		return ""
	}
	return dir
}
