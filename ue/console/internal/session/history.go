package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/console/internal/script"
	"github.com/replbook/replbook/ue/console/internal/world"
)

// A record is one call in the history.
type record struct {
	text    string
	machine string // the machine that `on` chose for it, if it did
	effect  effect
	project world.Project // as the call found it, so that a replay can start at the last `new`
	file    []byte        // what it read from disk, if a replay must not read that again
	entry   string        // what the user typed, on the first record that it gave rise to
}

// line returns the record as an entry that does the same.
func (r record) line() string {
	if r.machine == "" || r.effect == prepares {
		return r.text
	}
	return "on " + r.machine + " " + r.text
}

// group makes the records from first onwards one step for `back`.
func (s *Session) group(first int, entry string) {
	for i := first; i < len(s.history); i++ {
		s.history[i].entry, entry = entry, ""
	}
}

// lastWorld returns where in history the current world begins, or -1 if it is the initial one.
func lastWorld(history []record) int {
	for i, r := range slices.Backward(history) {
		if r.effect == begins {
			return i
		}
	}
	return -1
}

// replay silently makes the state what history leads to. If it fails, the state is as it was.
func (s *Session) replay(ctx context.Context, history []record) (err error) {
	before, muted, nesting := s.state, s.muted, s.nesting
	defer func() {
		if r := recover(); r != nil {
			err = panicError(r)
		}
		if s.muted, s.nesting = muted, nesting; err != nil {
			s.state = before
		}
	}()
	s.muted, s.nesting, s.state = true, 0, state{}
	first := lastWorld(history)
	if first < 0 {
		err = s.beginWith(ctx, nil)
	} else {
		err = s.begin(ctx, world.DefaultSetup()) // only somewhere for the `new` to run
	}
	if err != nil {
		return err
	}
	if first >= 0 {
		s.project = history[first].project
	}
	defer func() { s.replayedFile = nil }()
	for _, r := range history[max(first, 0):] {
		s.replayedFile = r.file
		if err := s.runAll(ctx, r.line(), false); err != nil {
			// Only its text is kept: nothing here was the user's expectation, or is work to keep.
			return fmt.Errorf("replaying `%s`: %w", firstLine(r.line()), cmp.Or(ctx.Err(), errors.New(err.Error())))
		}
	}
	s.history = slices.Clip(history) // so that what is appended cannot overwrite a longer history's end
	return nil
}

// History returns the entries that have changed anything since the last reset.
func (s *Session) History() []string {
	var lines []string
	for _, r := range s.history {
		if lines = append(lines, script.Unpack(r.line())); strings.EqualFold(r.text, "reset") {
			lines = nil
		}
	}
	return lines
}

// Entries returns the whole history, with the records that one `back` undoes joined, as far as an entry may be long.
func (s *Session) Entries() []string {
	var entries []string
	var entry strings.Builder
	for i, r := range s.history {
		entry.WriteString(script.Unpack(r.line()))
		rest := s.history[i+1:]
		if len(rest) > 0 && rest[0].entry == "" && entry.Len()+len(rest[0].line()) < limits.EntryBytes {
			entry.WriteByte('\n')
			continue
		}
		entries = append(entries, entry.String())
		entry.Reset()
	}
	return entries
}

// Depth returns how many records the history holds.
func (s *Session) Depth() int { return len(s.history) }

// historyScript returns the history, an entry a line.
func (s *Session) historyScript() string { return strings.Join(append(s.History(), ""), "\n") }

// savedScript returns a script that leads from any state to this one.
func (s *Session) savedScript() string { return script.Header + "\nreset\n" + s.historyScript() }

func firstLine(entry string) string {
	entry = script.Unpack(entry)
	if line, _, more := strings.Cut(strings.TrimSpace(entry), "\n"); more {
		return line + " …"
	}
	return strings.TrimSpace(entry)
}
