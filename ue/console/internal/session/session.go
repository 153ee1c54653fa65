// Package session runs the console's entries: it holds the commands, and the history that makes
// every one of them undoable.
//
// The engine is deterministic, so the history is the whole state. Nothing is ever copied or rolled
// back: to undo, the session starts a fresh world and silently replays what is to be kept.
package session

import (
	"context"
	"errors"
	"fmt"

	"github.com/replbook/replbook/ue/console/internal/cpp"

	"github.com/replbook/replbook/ue/console/internal/explain"
	"github.com/replbook/replbook/ue/console/internal/lang"
	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/console/internal/script"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/internal/world"
	"github.com/replbook/replbook/ue/console/output"
)

// ErrExpect marks the error of an `expect` that did not hold.
var ErrExpect = errors.New("expect failed")

// A Session is a world and the history that made it.
type Session struct {
	state
	config Config
	views  *explain.Settings // the trace level is the user's, so it outlives worlds and undoing

	scriptName string // of the script that is running, if one is

	muted   bool // a replay is under way
	nesting int  // of on blocks and scripts
	pasting bool // the latest entry came with a prompt, or was the output of one that did

	toldOfLog map[string]bool // while a log file is being pasted: the messages that have been explained

	section      string // the heading of the ini section that the latest entry was in, if it was
	tour         *tour
	replayedFile []byte // that of the record being replayed
	draft        []byte // an edit that failed, which the next `edit` reopens
}

// state is what a replay rebuilds.
type state struct {
	project world.Project
	checker *lang.Checker // nil until something is declared
	world   *world.World
	history []record
}

// New returns a session with the default world.
func New(config Config) (*Session, error) {
	s := newSession(config)
	return s, s.replay(context.Background(), nil)
}

// newSession returns a session that has no world until it replays a history.
func newSession(config Config) *Session {
	return &Session{config: config, views: &explain.Settings{}}
}

// World returns the present world, for the tests of other packages.
func (s *Session) World() *world.World { return s.world }

// Prompt names the current machine.
func (s *Session) Prompt() string { return s.world.Current.Name + "> " }

// Exec runs one entry.
func (s *Session) Exec(ctx context.Context, input string) error {
	if script.Size(input, limits.EntryBytes) > limits.EntryBytes {
		return fmt.Errorf("this entry has %s; the limit is %s",
			text.Count(len(input), "byte"), text.Number(limits.EntryBytes))
	}
	clean := s.clean(s.withSection(input))
	if s.tour != nil && s.tour.isNext(input) {
		return s.advanceTour(ctx, clean != "")
	}
	if s.isPastedOutput(clean) {
		return nil
	}
	err := s.transact(ctx, clean)
	if errors.Is(err, errQuit) {
		s.cause(output.Effect{Kind: output.Quit})
		return nil
	}
	if line := lineOf(err); line > 0 {
		return fmt.Errorf("line %d: %w", line+1, err)
	}
	return err
}

// RunScript runs each entry of a script, up to the first that fails or to `quit`.
func (s *Session) RunScript(ctx context.Context, name string, src []byte) error {
	decoded, err := script.Decode(src)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	defer func(outer string) { s.scriptName = outer }(s.scriptName)
	s.scriptName = name
	for _, entry := range joinDeclarations(script.Entries(s.clean(decoded))) {
		err := s.transact(ctx, entry.String())
		if errors.Is(err, errQuit) {
			break
		}
		if refusal, ok := errors.AsType[*cpp.Error](err); ok && refusal.File == name {
			return err
		} else if err != nil {
			return fmt.Errorf("%s:%d: %w", name, entry.Line+lineOf(err), lineError{err, 0})
		}
	}
	return nil
}

// transact runs one entry as a unit: `back` undoes all of it, and if it fails none of it stays.
func (s *Session) transact(ctx context.Context, entry string) error {
	if s.world.IsLive() { // packets cannot be called back
		return inOwnWords(ctx, s.world.Try(func() error { return s.guarded(ctx, entry) }), "stopped")
	}
	before := s.state
	err := s.guarded(ctx, entry)
	if err == nil || errors.Is(err, errQuit) || errors.As(err, new(stopped)) {
		s.group(len(before.history), entry)
		return err
	}
	err = inOwnWords(ctx, err, "stopped halfway through, so the world is as it was before this entry")
	if s.world.TakeChanged() || s.world != before.world || len(s.history) != len(before.history) {
		if lost := s.replay(context.WithoutCancel(ctx), before.history); lost != nil {
			return fmt.Errorf("%w\nand the world could not be restored: %v", err, lost)
		}
	}
	return err
}

// guarded turns a panic into an error. Exercises run the learner's own engine, so panics are expected.
func (s *Session) guarded(ctx context.Context, entry string) (err error) {
	nesting := s.nesting
	defer func() {
		if r := recover(); r != nil {
			s.nesting, err = nesting, panicError(r)
			if s.world != nil {
				s.world.MarkChanged()
			}
		}
	}()
	return s.runAll(ctx, entry, false)
}
