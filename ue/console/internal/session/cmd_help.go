package session

import (
	"errors"
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/output"
)

var helpCommand = &command{
	name:     "help",
	aliases:  []string{"?"},
	usage:    "help [COMMAND | TOPIC]",
	summary:  "Lists the commands, or explains one with an example",
	example:  "help drop",
	complete: positional(func(*Session, []string, string) []string { return helpWords() }, nil),
	run:      help,
}

func helpWords() []string { return append(commandNames(), topicNames()...) }

func help(c *call) error {
	if len(c.words) == 0 {
		c.listCommands()
		return nil
	}
	word := c.words[0]
	if command := findCommand(word); command != nil {
		c.emit(text.Listing(text.Bold(command.usage)), text.Remark())
		c.printHelp(command.summary+".\n\n"+markdown(command.details), command.example)
		return nil
	}
	if t := findTopic(word); t != nil {
		c.printHelp(markdown(t.text), t.example)
		return nil
	}
	hint := suggest.Hint(word, helpWords())
	if hint == "" {
		hint = "; `help` lists what there is"
	}
	return fmt.Errorf("there is no help on %q%s", word, hint)
}

func (s *Session) listCommands() {
	const nameWidth = 12
	for _, g := range table {
		list := output.Block{Kind: output.Table, Indent: 2}
		for _, c := range g.commands {
			name := append(text.Literal(c.name), text.Plain(text.Pad("", nameWidth-len(c.name)))...)
			list.Rows = append(list.Rows, []output.Text{name, text.Plain(c.summary)})
		}
		s.emit(text.Remark(text.Bold(g.title)), list)
	}
	s.emit(text.Remark())
	s.emit(text.Markdown("Any other line is a Go statement, such as `gun.Ammo = 29`, or a declaration. " +
		"`help drop` explains one command, with an example. There is also help on " + text.List(topicNames(), "and") + ".")...)
}

func (s *Session) printHelp(prose, example string) {
	s.emit(text.Markdown(prose)...)
	s.emit(text.Remark(), text.Remark(text.Bold("Example")))
	s.emit(text.Indent(4, text.Listing(text.Literal(strings.TrimSpace(example)))))
}

var sourceCommand = &command{
	name:    "source",
	usage:   "source SYMBOL",
	summary: "Shows the source of one of the engine's functions or types",
	details: "´why´, ´next´ and ´stack´ name the functions that decide things. Unreal's spelling, with ´::´, works too.",
	example: "source FRepLayout.ReceivedNak",
	run: func(c *call) error {
		if err := c.want(1, 1, "the name of a function or a type"); err != nil {
			return err
		}
		if c.config.Source == nil {
			return errors.New("this console has no source text to show")
		}
		source, err := c.config.Source(strings.TrimSuffix(strings.ReplaceAll(c.args, "::", "."), "()"))
		return c.view(text.Blocks{text.Code(strings.ReplaceAll(strings.TrimRight(source, "\n"), "\t", "    "))}, err)
	},
}
