package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/output"
)

var helpCommand = &command{
	name:    "help",
	aliases: []string{"?"},
	usage:   "help [COMMAND | TOPIC | NAME]",
	summary: "Lists the commands, or explains one with an example",
	details: `
A NAME is a class, a member, a condition, an enum or a console variable: ´help Weapon´, ´help FlushNetDormancy´,
´help Weapon.Ammo´, ´help COND_OwnerOnly´.`,
	example:  "help drop",
	complete: positional(func(s *Session, _ []string, word string) []string { return s.helpWords(word) }, nil),
	run:      help,
}

// helpWords leaves out the engine's hundreds of names until something is typed.
func (s *Session) helpWords(typed string) []string {
	words := append(commandNames(), topicNames()...)
	if typed == "" {
		return words
	}
	for _, c := range conditions {
		words = append(words, c.String())
	}
	return slices.Concat(words, s.world.ClassNames(), s.world.Lang.MemberNames())
}

func help(c *call) error {
	if len(c.words) == 0 {
		c.listCommands()
		return nil
	}
	word := c.words[0]
	if command := findCommand(word); command != nil {
		c.emit(text.Listing(text.Bold(command.usage)), text.Remark())
		c.printHelp(command.summary+".\n\n"+markdown(command.details), command.example)
		if members := c.findMembers(word); members != nil && word != command.name { // Owner is a property too
			c.emit(append(text.Blocks{text.Remark()}, c.helpOnMembers(members)...)...)
		}
		return nil
	}
	if t := findTopic(word); t != nil {
		c.printHelp(markdown(t.text), t.example)
		return nil
	}
	if blocks := c.helpOnName(word); blocks != nil {
		return c.view(blocks, nil)
	}
	hint := suggest.Hint(word[strings.LastIndexAny(word, ".:")+1:], c.helpWords(word))
	if hint == "" {
		hint = "; `help` lists what there is"
	}
	return fmt.Errorf("there is no help on %q%s", word, hint)
}

func (s *Session) listCommands() {
	const nameWidth = 14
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
		"`help drop` explains one command, with an example. There is also help on " + text.List(topicNames(), "and") +
		", and on any class or member, as in `help Weapon`.")...)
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
	details: "´why´, ´next´ and ´stack´ name the functions that decide things. " +
		"Unreal's spelling, with ´::´, works too.",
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
