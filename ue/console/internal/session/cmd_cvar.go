package session

import (
	"strings"

	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/internal/world"
)

var cvarCommand = &command{
	name:    "cvar",
	usage:   "cvar [NAME [VALUE]]",
	summary: "Reads a console variable, or sets it on every machine",
	details: `
Alone, it lists them. Those under ´book.´ are not Unreal's: each breaks one mechanism, to show the
failure that it prevents. ´new´ restores the defaults.`,
	example: "cvar net.MaxRPCPerNetUpdate 5",
	complete: positional(func(s *Session, _ []string, _ string) []string {
		return world.VariableNames(s.world.Settings())
	}, nil),
}

func init() { cvarCommand.run = cvar } // it runs entries, and the dispatch of those refers to it

func cvar(c *call) error {
	c.words = strings.Fields(strings.Replace(c.args, "=", " ", 1))
	if err := c.want(0, 2, ""); err != nil {
		return err
	}
	if len(c.words) > 0 && irisOptions.has(c.words[0]) {
		return c.runAll(c.ctx, strings.Join(c.words, " "), false)
	}
	if len(c.words) == 2 {
		c.effect = changes
		return c.world.SetVariable(c.words[0], c.words[1])
	}
	variables := c.world.Settings().ConsoleVariables()
	if len(c.words) == 1 {
		v, err := world.FindVariable(c.world.Settings(), c.words[0])
		if err != nil {
			return err
		}
		variables = append(variables[:0], v)
	}
	for _, v := range variables {
		c.emit(text.Remark(text.Literal(v.Name), text.Plain(" = "+v.Get())), text.Indent(4, text.Say("%s", v.Help)))
	}
	return nil
}
