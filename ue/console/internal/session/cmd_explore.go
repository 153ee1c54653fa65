package session

import (
	"errors"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/output"
)

var exploreCommand = &command{
	name:    "explore",
	usage:   "explore [K] [all] [FILE]",
	summary: "Asks whether packet loss can break a script's expectations",
	details: `
It runs this world's history again and again, or with a FILE that script's last world, dropping packets
in every way up to K of them (1 if you do not say), fewest first. It stops at the first run that fails,
and prints that run as a script. Your own world is not touched, and Ctrl-C stops the search.

It drops only packets that carry a bunch. With ´all´ it drops bare acks and keep-alives too, which takes
far longer. The login that ´new´ runs is left alone; to explore one, use ´join´.`,
	example: `
spawn Weapon gun
settle
gun.Ammo = 29
settle
on c1 expect gun.Ammo == 29
explore 2`,
	complete: positional(keywords("all"), keywords("all")),
	run:      runExplore,
}

func runExplore(c *call) (err error) {
	most, words := 1, c.words
	if len(words) > 0 && startsWithDigit(words[0]) && !strings.Contains(words[0], ".") {
		if most, err = number("K", words[0], 1, limits.ExploreDrops); err != nil {
			return err
		}
		words = words[1:]
	}
	search := explorer{ctx: c.ctx, config: c.config, history: c.history}
	if len(words) > 0 && strings.EqualFold(words[0], "all") {
		search.everyPacket, words = true, words[1:]
	}
	switch {
	case len(words) > 1:
		return c.misuse("explore does not expect %q", words[1])
	case len(words) == 1:
		if err := search.load(fileName(words[0])); err != nil {
			return err
		}
	}
	expects := func(r record) bool { return strings.Contains(strings.ToLower(r.text), "expect") }
	if !slices.ContainsFunc(search.experiment(), expects) {
		return errors.New("there is nothing to break: `explore` needs an `expect` that holds, since the last `new`")
	}
	if c.muted {
		return nil
	}
	c.cause(output.Effect{Kind: output.Searched})
	search.progress = func(line string) { c.emit(text.Remark(text.Dim(line))) }
	broken, err := search.run(most)
	if err == nil {
		c.reportExploration(&search, broken, most)
	}
	return err
}

func (s *Session) reportExploration(search *explorer, broken *outcome, most int) {
	which := "that carry a bunch"
	if search.everyPacket {
		which = "of any kind"
	}
	if broken == nil {
		s.say("Nothing broke. Tried %s of dropping up to %s, among those %s.",
			text.Count(search.tried, "way"), text.Count(most, "packet"), which)
		return
	}
	s.say("Dropping %s breaks it, and no fewer will do (%s tried):",
		text.Count(len(broken.drops), "packet"), text.Count(search.tried, "way"))
	s.emit(text.Indent(2, text.Remark(text.Alert(broken.err.Error()))))
	s.say("This script shows it:")
	s.emit(text.Indent(2, text.Code(search.script(broken))))
}
