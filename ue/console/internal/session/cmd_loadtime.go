package session

import (
	"fmt"
	"strings"
	"time"

	"github.com/replbook/replbook/ue/console/internal/text"
)

var loadtimeCommand = &command{
	name:    "loadtime",
	usage:   "loadtime MACHINE|all 2s\nloadtime",
	summary: "Sets how long a machine takes to load a map or a level",
	details: `
Loading takes no time until you say otherwise. The machine may be the next client to join, and ´all´
includes those that join later. Alone, ´loadtime´ lists the times. ´new´ forgets them.`,
	example: `
place Weapon trophy sublevel Cave
new
loadtime c1 2s
LoadStreamLevel("Cave")
run 1s
on c1 expect trophy == nil
on c2 expect trophy != nil`,
	effect: changes,
	yields: true,
	complete: func(s *Session, before []string, _ string) []string {
		if len(before) > 0 {
			return nil
		}
		return append(s.world.Machines(), "all")
	},
	run: loadtime,
}

func loadtime(c *call) error {
	if len(c.words) == 0 {
		c.effect = looks
		var t text.Table
		for _, m := range c.world.All() {
			t.Row(m.Name, text.Seconds(m.World.LoadSeconds))
		}
		c.emit(t.Block())
		return nil
	}
	if err := c.want(2, 2, "a machine and a time"); err != nil {
		return err
	}
	const longest = 10 * time.Minute
	d, err := time.ParseDuration(strings.ToLower(c.words[1]))
	if err != nil || d < 0 || d > longest {
		return fmt.Errorf("%q is not a time from 0 to 10 minutes, such as 2s or 500ms", c.words[1])
	}
	return c.world.SetLoadTime(c.words[0], d.Seconds())
}
