package session

import (
	"strings"

	"github.com/replbook/replbook/ue/console/internal/script"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/output"
)

var useCommand = &command{
	name:    "use",
	usage:   "use MACHINE",
	summary: "Moves the prompt to another machine",
	details: "Labels then mean that machine's copies. Time still passes for all machines together.",
	example: `
use c1
expect pawn1.Role == ROLE_AutonomousProxy`,
	effect:   changes,
	complete: positional(machines, nil),
	run: func(c *call) error {
		if err := c.want(1, 1, "a machine"); err != nil {
			return err
		}
		m, err := c.world.FindMachine(c.words[0])
		if err == nil {
			c.world.Current = m
		}
		return err
	},
}

var onCommand = &command{
	name:    "on",
	usage:   "on MACHINE LINE\non MACHINE { LINE; LINE ... }\non all LINE",
	summary: "Runs a line or a block on another machine",
	details: "´all´ runs it on each machine in turn.",
	example: `
on c2 expect pawn1.Role == ROLE_SimulatedProxy
on all pawn1.Role`,
	complete: anyOf(machines, keywords("all")),
	run:      runOn,
}

// runOn is never recorded itself: each call inside it is, with its machine.
func runOn(c *call) error {
	name, body := script.Cut(c.args)
	if body == "" {
		return c.want(2, 2, "a machine, and something to run there")
	}
	if block, ok := script.Block(body); ok {
		body = block
	}
	w, home := c.world, c.world.Current
	defer func() { w.Current = home }()
	run := func() error { return c.nested(func() error { return c.runAll(c.ctx, body, true) }) }
	if strings.EqualFold(name, "all") {
		return c.onAll(run)
	}
	m, err := w.FindMachine(name)
	if err != nil {
		return err
	}
	w.Current = m
	return run()
}

// onAll runs something on each machine, and shows its output beside that machine's name.
func (s *Session) onAll(run func() error) error {
	var t text.Table
	show := s.config.Show
	defer func() {
		s.config.Show = show
		s.emit(t.Block())
	}()
	for _, m := range s.world.Shown() {
		s.world.Current = m
		s.config.Show = func(b output.Block) { addBeside(&t, m.Name, b) }
		if err := run(); err != nil {
			return err
		}
	}
	return nil
}

// addBeside adds a row for each line of a block. Narration does not name the machine a second time.
func addBeside(t *text.Table, machine string, b output.Block) {
	b.Indent = 0
	for i, row := range b.Rows {
		if b.Kind == output.Narration && strings.TrimSpace(row[0].String()) == machine {
			b.Rows[i] = row[1:]
		}
	}
	for _, line := range b.Lines() {
		t.Styled(text.Plain(machine), line.Text)
	}
}
