package session

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/output"
)

var backCommand = &command{
	name:    "back",
	aliases: []string{"undo"},
	usage:   "back [N]",
	summary: "Undoes the last N entries that changed anything",
	details: `
The engine is deterministic, so going back is starting again and replaying the rest. Run the same
frames a second time and you get the same packets, down to the bit. Looking does not count as a change.`,
	example: `
spawn Weapon gun
gun.Ammo = 0
back
expect gun.Ammo == 30`,
	effect: travels,
	run:    back,
}

func back(c *call) (err error) {
	count := 1
	if err = c.want(0, 1, ""); err == nil && len(c.words) == 1 {
		count, err = number("N", c.words[0], 1, math.MaxInt32)
	}
	if err != nil {
		return err
	}
	var undone []string
	keep, changed := len(c.history), false
	for ; keep > 0 && len(undone) < count; keep-- {
		r := c.history[keep-1]
		if changed = changed || r.effect != marks; changed && r.entry != "" {
			undone, changed = append(undone, r.entry), false
		}
	}
	switch {
	case len(undone) == 0:
		return errors.New("there is nothing to undo")
	case len(undone) < count:
		return fmt.Errorf("there is less to undo than that; `back %d` goes to the start", len(undone))
	}
	if err := c.replay(c.ctx, c.history[:keep]); err != nil {
		return err
	}
	for _, entry := range undone {
		c.emit(text.Remarkf("Undid: %s", text.Clip(firstLine(entry), text.Columns-7)))
	}
	return nil
}

var historyCommand = &command{
	name:    "history",
	usage:   "history",
	summary: "Lists the entries that made this world",
	details: "These are what ´save´ writes: whatever changed anything since the last ´reset´, " +
		"and each ´expect´ that held.",
	example: `
spawn Weapon gun
on c1 expect gun == nil
history`,
	run: func(c *call) error {
		listed := text.Say("Nothing has happened yet.")
		if lines := c.historyScript(); lines != "" {
			listed = text.Code(lines)
		}
		return c.view(text.Blocks{listed}, c.want(0, 0, ""))
	},
}

var rerunCommand = &command{
	name:    "rerun",
	usage:   "rerun",
	summary: "Runs this world again, with the latest declarations and map",
	details: `
It repeats everything from the last ´new´ onwards, and shows it. An ´expect´ that no longer holds is
reported and passed over, since a different result is what you were after.`,
	example: `
class Chest : Actor { var Gold int = 5 Replicated }
spawn Chest chest
settle
class Chest : Actor bReplicates { var Gold int = 5 Replicated }
rerun
on c1 expect chest.Gold == 5`,
	effect: travels,
	run:    rerun,
}

func rerun(c *call) error {
	if err := c.want(0, 0, ""); err != nil {
		return err
	}
	first := lastWorld(c.history)
	again := slices.Clone(c.history[first+1:])
	if first < 0 || strings.EqualFold(c.history[first].text, "reset") {
		again = slices.Insert(again, 0, record{text: "new"})
	} else {
		again = slices.Insert(again, 0, c.history[first])
	}
	for _, r := range again {
		if r.effect == prepares {
			continue // it has had its effect on the project
		}
		c.echo(r.line())
		if err := c.transact(c.ctx, r.line()); errors.Is(err, ErrExpect) {
			c.emit(text.Remark(text.Alert(err.Error())))
		} else if err != nil {
			return fmt.Errorf("rerunning `%s`: %w", firstLine(r.line()), lineError{err, 0})
		}
	}
	return nil
}

// echo shows an entry as if it had been typed.
func (s *Session) echo(entry string) {
	s.emit(output.Block{Kind: output.Echo, Rows: [][]output.Text{{append(text.Dim(s.Prompt()), text.Bold(entry)...)}}})
}
