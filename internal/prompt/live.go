package prompt

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/replbook/replbook/ue/console"
)

// A Start is what a real game's world is made from. Either may be empty.
type Start struct {
	Load   string // the name of a script, which is run first
	Engine string
	Iris   bool
}

// Play runs one machine of a real game until its user leaves.
func Play(interrupted context.Context, start Start, greeting string, live console.Live) (err error) {
	terminated, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	g := &liveGame{out: io.Discard} // the script's own run is simulated, and of no interest
	if err := g.load(interrupted, start); err != nil {
		return err
	}
	g.out, live.Random = os.Stdout, rand.Reader
	if err := g.start(live); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, g.close()) }()
	ctx, cancel := context.WithCancel(interrupted)
	defer cancel()
	context.AfterFunc(terminated, cancel)

	if err := g.join(ctx); ctx.Err() != nil {
		return nil
	} else if err != nil {
		return fmt.Errorf("cannot join %s: %w", live.Server, err)
	}
	fmt.Println(greeting)
	if IsTerminal(os.Stdin) {
		return g.prompt(terminated)
	}
	return g.follow(ctx, os.Stdin, live.Server == "")
}

// A liveGame is a console with a clock. The engine is for one goroutine at a time, so frames and entries
// take turns.
type liveGame struct {
	turn    sync.Mutex
	console *Console
	out     io.Writer
	frames  *time.Ticker
	closed  bool
}

func (g *liveGame) Write(p []byte) (int, error) { return g.out.Write(p) }

func (g *liveGame) load(ctx context.Context, start Start) (err error) {
	name, options := start.Load, console.Options{}
	if start.Engine != "" {
		options.With = "engine=" + start.Engine
	}
	if start.Iris {
		options.With += " iris=on"
	}
	g.console, err = NewConsole(options, g)
	if err != nil || name == "" {
		return err
	}
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	return g.console.RunScript(ctx, name, text)
}

func (g *liveGame) start(live console.Live) error {
	live.Wait = func() { <-g.frames.C }
	tickRate, err := g.console.GoLive(live)
	if err == nil {
		g.frames = time.NewTicker(time.Second / time.Duration(tickRate))
	}
	return err
}

// join runs frames until the login is over, and then leaves them running.
func (g *liveGame) join(ctx context.Context) error {
	for ctx.Err() == nil {
		if joined, err := g.console.Joined(); err != nil {
			return err
		} else if joined {
			go g.keepTime()
			return nil
		}
		<-g.frames.C
		g.tick()
	}
	return ctx.Err()
}

func (g *liveGame) keepTime() {
	for <-g.frames.C; g.tick(); {
		<-g.frames.C
	}
}

// tick runs a frame, unless the game is over. A fault in a declared function does not end it.
func (g *liveGame) tick() (running bool) {
	g.turn.Lock()
	defer g.turn.Unlock()
	if g.closed {
		return false
	}
	if err := g.console.Tick(); err != nil {
		fmt.Fprintln(g.out, paint(red, "error:"), err)
	}
	return true
}

func (g *liveGame) close() error {
	g.turn.Lock()
	defer g.turn.Unlock()
	g.closed = true
	return g.console.Close()
}

// Exec, Prompt, Complete and hasQuit are the console's, each in its turn.

func (g *liveGame) Exec(ctx context.Context, entry string) error {
	g.turn.Lock()
	defer g.turn.Unlock()
	return g.console.Exec(ctx, entry)
}

func (g *liveGame) Prompt() string {
	g.turn.Lock()
	defer g.turn.Unlock()
	return g.console.Prompt()
}

func (g *liveGame) Complete(line string) (start int, options []string) {
	g.turn.Lock()
	defer g.turn.Unlock()
	return g.console.Complete(line)
}

func (g *liveGame) hasQuit() bool {
	g.turn.Lock()
	defer g.turn.Unlock()
	return g.console.hasQuit()
}

// prompt reads entries from the terminal. Narration appears above the line that is being typed.
func (g *liveGame) prompt(terminated context.Context) error {
	t, err := newTerminal()
	if err != nil {
		return err
	}
	defer t.close()
	t.console, t.leavesOnInterrupt = g, true
	g.setOutput(t)
	defer g.setOutput(os.Stdout)
	defer context.AfterFunc(terminated, t.endInput)()
	return t.loop(func() {})
}

func (g *liveGame) setOutput(out io.Writer) {
	g.turn.Lock()
	defer g.turn.Unlock()
	g.out = out
}

// follow runs entries as they come from a pipe or a file. After the last, a server stays until ctx ends.
func (g *liveGame) follow(ctx context.Context, in io.Reader, stay bool) error {
	done := make(chan error, 1)
	go func() { done <- g.execAll(ctx, in) }()
	select {
	case err := <-done:
		if !errors.Is(err, io.EOF) && ctx.Err() == nil {
			return err
		}
		if stay {
			<-ctx.Done()
		}
	case <-ctx.Done():
	}
	return nil
}

// execAll returns nil at `quit`, and io.EOF at the end of the input.
func (g *liveGame) execAll(ctx context.Context, in io.Reader) error {
	lines, entry, first := bufio.NewReader(in), "", 1
	for number := 1; ; number++ {
		line, readErr := lines.ReadString('\n')
		entry += strings.TrimPrefix(line, "\ufeff")
		if readErr == nil && console.Incomplete(entry) {
			continue
		}
		if err := g.Exec(ctx, entry); err != nil {
			return fmt.Errorf("stdin:%d: %w", first, err)
		}
		if g.hasQuit() {
			return nil
		}
		if readErr != nil {
			return readErr
		}
		entry, first = "", number+1
	}
}
