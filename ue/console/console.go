// Package console is the REPL without its terminal: a line goes in, and blocks and effects come out.
//
// It touches no file, clock or network of its own, so it also runs in a browser, and the same
// entries always give the same output. Whatever it needs from outside is handed in through Options.
package console

import (
	"context"
	"io"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/recording"
	"github.com/replbook/replbook/ue/console/internal/script"
	"github.com/replbook/replbook/ue/console/internal/session"
	"github.com/replbook/replbook/ue/console/output"
	"github.com/replbook/replbook/ue/trace"
)

// Options configure a Console. Every field may be left out; a command that needs one says so.
type Options struct {
	Out   io.Writer // receives the output as a terminal shows it
	Color bool      // Out is a terminal that understands ANSI colours
	// Show receives the same output as blocks, for a front end that lays them out itself.
	Show func(output.Block)
	// Effect hears what an entry does besides showing blocks, as it happens.
	Effect func(output.Effect)

	// Seed, unless it is 0, replaces the seed of every world, even one that `new` names.
	Seed uint64
	// With holds options of `new`, such as "engine=5.5". They are added to the first world and to every `new`,
	// and win over its own.
	With string
	// Classes registers your own Go classes. It is called afresh for each new world.
	Classes func(*ue.Classes) error
	// Graphs are your own replication graphs, by the name that `new graph=` takes.
	Graphs map[string]func() ue.UReplicationDriver

	// Trace hears every event of every world, replays included. The link's come with an empty machine.
	Trace func(machine string, event trace.Event)

	// Files serves save, load and capture.
	Files Files
	// Editor lets the user change a script, and returns the result.
	Editor func(script []byte) ([]byte, error)
	// Source returns the source text of one of the engine's symbols, such as FRepLayout.ReceivedNak.
	Source func(symbol string) (string, error)
	// Lessons are what `tour` walks through.
	Lessons []Lesson
	// Clinic is what `clinic` searches. Each entry's title is a symptom.
	Clinic []Lesson
}

// Files is a place to keep whole files. Reading one that is not there must give fs.ErrNotExist.
type Files interface {
	ReadFile(name string) ([]byte, error)
	WriteFile(name string, data []byte) error
}

// A Lesson is a guided walk through some entries.
type Lesson struct {
	Name    string // such as 01-one-actor, which `tour 1` and `tour one-actor` both find
	Title   string
	Steps   []Step
	Closing string // Markdown, shown after the last step
}

// A Step is one entry of a lesson.
type Step struct {
	Prose string // Markdown that leads up to it; may be empty
	Input string
}

// ErrExpect is what errors.Is finds in the error of an `expect` that did not hold.
var ErrExpect = session.ErrExpect

// ErrIncompleteReplay is in the error of a `decode` that has shown what it could of a damaged replay.
var ErrIncompleteReplay = recording.ErrIncomplete

// A Console is one session: a world, and the history that made it. It is for one goroutine at a time.
type Console struct{ session *session.Session }

// New returns a console with a dedicated server and two clients, logged in.
func New(o Options) (*Console, error) {
	config := session.Config{
		Show: o.show, Effect: o.Effect, Seed: o.Seed, Classes: o.Classes, Graphs: o.Graphs, Trace: o.Trace,
		With: o.With, Files: o.Files, Editor: o.Editor, Source: o.Source,
	}
	config.Lessons, config.Clinic = sessionLessons(o.Lessons), sessionLessons(o.Clinic)
	s, err := session.New(config)
	if err != nil {
		return nil, err
	}
	return &Console{s}, nil
}

func (o Options) show(block output.Block) {
	if o.Out != nil {
		_, _ = io.WriteString(o.Out, block.Terminal(output.Columns, o.Color)) // not being shown is no reason to fail
	}
	if o.Show != nil {
		o.Show(block)
	}
}

func sessionLessons(lessons []Lesson) (converted []session.Lesson) {
	for _, l := range lessons {
		lesson := session.Lesson{Name: l.Name, Title: l.Title, Closing: l.Closing}
		for _, step := range l.Steps {
			lesson.Steps = append(lesson.Steps, session.Step(step))
		}
		converted = append(converted, lesson)
	}
	return converted
}

// Exec runs one whole entry, which may span lines. An empty one advances a tour.
//
// An entry that fails changes nothing, and its error is returned, not printed. One that ctx stops
// returns an error that wraps the context's. It keeps the frames that it has run, unless it was stopped
// inside one too heavy to finish: then it has failed.
func (c *Console) Exec(ctx context.Context, input string) error { return c.session.Exec(ctx, input) }

// RunScript runs each entry of a script, up to the first that fails or to `quit`. The script may be
// UTF-8, or UTF-16 with a byte order mark, and may be a pasted transcript. An error begins "name:line: ".
func (c *Console) RunScript(ctx context.Context, name string, src []byte) error {
	return c.session.RunScript(ctx, name, src)
}

// Prompt names the current machine: "server> ".
func (c *Console) Prompt() string { return c.session.Prompt() }

// History returns entries that lead a new console to this world: those that `history` lists.
func (c *Console) History() []string { return c.session.History() }

// Entries is a History that leaves a new console with the same things to undo: it reaches back past each
// reset, and what `back` undoes at once is one entry.
func (c *Console) Entries() []string { return c.session.Entries() }

// Depth measures the history. It rises with each entry that is recorded, and `back` returns it to what it was.
func (c *Console) Depth() int { return c.session.Depth() }

// Complete returns the words that could replace line[start:], where line is what stands before the
// cursor. Each begins with line[start:], apart from case.
func (c *Console) Complete(line string) (start int, options []string) {
	return c.session.Complete(line)
}

// Incomplete reports whether input awaits more lines: it has an open {, or ends in a line that needs one.
func Incomplete(input string) bool { return script.Incomplete(input) }

// A Command describes one command, as `help` does.
type Command struct {
	Name    string
	Group   string // the heading that it is listed under
	Usage   string // a line for each form
	Summary string // one short sentence
	Details string // Markdown paragraphs; may be empty
	Example string // a script that runs in a fresh console
}

// Commands returns every command, in the order that `help` lists them.
func Commands() []Command {
	var all []Command
	for _, c := range session.Commands() {
		all = append(all, Command(c))
	}
	return all
}

// Topic returns what `help` says on something that is not a command, such as "statements", in Markdown.
func Topic(name string) (text string, ok bool) { return session.Topic(name) }
