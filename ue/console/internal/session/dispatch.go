package session

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/lang"
	"github.com/replbook/replbook/ue/console/internal/script"
	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/console/output"
)

// runAll runs the commands, declarations and statements of an entry, or of an `on` block, in order.
func (s *Session) runAll(ctx context.Context, entry string, inOn bool) error {
	if script.Unclosed(entry) {
		return errors.New("a { is never closed")
	}
	pieces := joinDeclarations(script.Statements(entry))
	var calls []*call
	for _, piece := range pieces {
		c := s.parse(ctx, piece.Text)
		if c.command.effect == travels && len(pieces) > 1 || c.command.topLevel() && inOn {
			return lineError{fmt.Errorf("`%s` must stand on a line of its own", c.command.name), piece.Line - 1}
		}
		if err := c.checkLive(); err != nil {
			return lineError{err, piece.Line - 1}
		}
		c.inOn, calls = inOn, append(calls, c)
	}
	moved := 0 // the line on which a command has just moved the prompt, or replaced its world
	for i, c := range calls {
		if ctx.Err() != nil {
			return stopped{interrupted(ctx, "stopped")}
		}
		piece := pieces[i]
		if c.command.topLevel() {
			moved = piece.Line
		}
		if piece.Line == moved || c.effect == prepares {
			piece.Machine = ""
		}
		if err := s.runAs(piece.Machine, c); err != nil {
			return lineError{err, piece.Line - 1 + lineOf(err)}
		}
	}
	return nil
}

// run makes one call, and records it if a replay would need it.
func (s *Session) run(c *call) error {
	if c.effect == begins {
		s.project.Recordings = s.world.AddRecordingsTo(s.project.Recordings)
	}
	project := s.project
	s.world.SetContext(c.ctx)
	defer s.world.SetContext(context.Background()) // on a real network, frames run on between entries
	err := c.defineDeferred()
	if err == nil {
		err = c.command.run(c)
	}
	if err == nil {
		err = s.world.TakeFailure()
	}
	if err != nil && !errors.As(err, new(stopped)) {
		return err
	}
	s.world.ConfigureIris()
	s.emit(s.world.Views.NarrateAtPrompt()...)
	s.emit(s.world.Caveats.Take()...)
	if c.effect == travels {
		s.cause(output.Effect{Kind: output.HistoryRewritten})
	}
	if s.world.TakeChanged() && c.effect < changes {
		c.effect = changes
	}
	if c.effect != looks && c.effect != travels && !s.world.IsLive() {
		r := record{text: c.text, effect: c.effect, project: project, file: c.file}
		if c.inOn {
			r.machine = s.world.Current.Name
		}
		s.history = append(s.history, r)
	}
	return err
}

// A command's name is followed by its arguments, and not by what would make it a variable's.
var (
	commandPattern    = regexp.MustCompile(`(?s)^([A-Za-z]+|\?)(\s.*|)$|^(?i:(expect))([(!].*)$`)
	assignmentPattern = regexp.MustCompile(`^([-+*/%&|^:]?=|\+\+|--)`)
	wordsPattern      = regexp.MustCompile(`^(\w+)($|\s+[\w"])`)
)

func (s *Session) parse(ctx context.Context, piece string) *call {
	c := &call{Session: s, ctx: ctx, text: piece}
	c.command, c.args = classify(piece)
	if s.isUnreal(piece, c.command) {
		c.command = unrealCommand
	}
	if c.command.yields && s.world.Lang.Knows(c.command.name) && !startsWithWord(c.args) {
		c.command, c.args = statement, piece
	}
	if c.command != statement && c.command != declaration {
		c.words = script.Words(c.args)
	}
	c.effect = c.command.effect
	return c
}

// classify decides whether a piece of an entry is a command, a declaration or a statement.
func classify(piece string) (_ *command, args string) {
	if script.IsPacked(piece) {
		return cppDeclaration, ""
	}
	if excerpt, ok := script.CutExcerpt(piece); ok && excerpt.IsLog {
		return pastedLog, excerpt.Text
	} else if ok {
		return pastedIni, excerpt.Text
	}
	if lang.IsDeclaration(piece) {
		return declaration, piece
	}
	if m := commandPattern.FindStringSubmatch(piece); m != nil {
		args := strings.TrimSpace(m[2] + m[4])
		if command := findCommand(m[1] + m[3]); command != nil && !assignmentPattern.MatchString(args) {
			return command, args
		}
	}
	return statement, piece
}

var statement = &command{name: "statement", run: func(c *call) error {
	if m := wordsPattern.FindStringSubmatch(c.text); m != nil && isName(m[1]) && !c.world.Lang.Knows(m[1]) {
		return c.unknownWord(m[1], m[2] == "")
	}
	c.world.Lang.SetContext(c.ctx)
	return c.markUnmet(c.world.Exec(c.text))
}}

func (s *Session) unknownWord(word string, alone bool) error {
	if s.world.Machine(word) != nil {
		return fmt.Errorf("%s is a machine; try `use %[1]s`, or `on %[1]s` before a line", word)
	}
	what, candidates := "command", commandNames()
	if alone {
		what, candidates = "command or name", append(candidates, s.world.Lang.Names()...)
	}
	hint := suggest.Hint(word, candidates)
	if hint == "" {
		hint = "; `help` lists the commands"
	}
	return fmt.Errorf("there is no %s %q%s", what, word, hint)
}

var namePattern = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)

func isName(word string) bool { return namePattern.MatchString(word) }

// startsWithWord reports whether a command's arguments could not continue a statement that began with a name.
func startsWithWord(args string) bool { return wordPattern.MatchString(args) }

var wordPattern = regexp.MustCompile(`^(?:[\pL_"?]|/Game/)`)
