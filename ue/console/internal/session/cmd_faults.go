package session

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/internal/world"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/wire"
)

var dropCommand = faultCommand(world.Drop, "", "Loses a packet", `
With a number, it acts on a packet in flight. With ´next´, it sets a rule for the next N packets that
match. X is an actor, ´actor.Property´, ´actor.Function´, or a control message such as ´NMT_Hello´.
´numbered´ picks one that has yet to be sent. Otherwise a bare ack or a keep-alive matches too.
Alone, it lists the rules that are waiting;
´drop off´ removes them.`, `
spawn Weapon gun
settle
drop next to c1 carrying gun.Ammo
gun.Ammo = 29
step 5`)

var holdCommand = faultCommand(world.Hold, "", "Keeps a packet in flight until `release`", `
Packets are picked as for ´drop´. Once a later packet has overtaken it, a held packet is of no use.`, `
spawn Weapon gun
hold next to c1 carrying gun
step 2
release
step`)

var dupCommand = faultCommand(world.Duplicate, "", "Delivers a packet twice", `
Packets are picked as for ´drop´.`, `
spawn Weapon gun
dup next to c1 carrying gun
step 2`)

var corruptCommand = faultCommand(world.Corrupt, " [bit=N]", "Flips one bit of a packet", `
Packets are picked as for ´drop´. ´packet´ shows what each bit is for. Without ´bit=´, or if the packet
is too short for it, the seed picks one.`, `
spawn Weapon gun
corrupt next to c1 carrying gun bit=3
step 2`)

func faultCommand(fault world.Fault, extra, summary, details, example string) *command {
	return &command{
		name: string(fault),
		usage: fmt.Sprintf("%s NUMBER%s\n"+
			"%[1]s next [N] [to MACHINE] [from MACHINE] [carrying X] [numbered N]%[2]s\n%[1]s [off]",
			fault, extra),
		summary: summary, details: details, example: example,
		effect:   changes,
		complete: completeFault,
		run:      func(c *call) error { return runFault(c, world.Rule{Fault: fault, Count: 1, Bit: -1}) },
	}
}

func completeFault(s *Session, before []string, word string) []string {
	if len(before) == 0 {
		return append(packetsInFlight(s, before, word), "next", "off")
	}
	switch strings.ToLower(before[len(before)-1]) {
	case "to", "from":
		return machines(s, before, word)
	case "carrying":
		return labels(s, before, word)
	}
	return []string{"to", "from", "carrying"}
}

func packetsInFlight(s *Session, _ []string, _ string) (numbers []string) {
	for _, d := range s.world.Sim.Network.InFlight() {
		numbers = append(numbers, fmt.Sprint(d.Number))
	}
	return slices.Compact(numbers)
}

func runFault(c *call, rule world.Rule) (err error) {
	if last := len(c.words) - 1; last > 0 && rule.Fault == world.Corrupt {
		if bit, found := strings.CutPrefix(strings.ToLower(c.words[last]), "bit="); found {
			if rule.Bit, err = number("bit", bit, 0, 8*wire.MAX_PACKET_SIZE-1); err != nil {
				return err
			}
			c.words = c.words[:last]
		}
	}
	switch {
	case len(c.words) == 0:
		c.effect = looks
		c.listRules()
	case strings.EqualFold(c.args, "off"):
		c.say("Removed %s.", text.Count(c.world.RemoveRules(rule.Fault), "rule"))
	case startsWithDigit(c.words[0]):
		return applyFault(c, rule)
	case strings.EqualFold(c.words[0], "next"):
		return addRule(c, rule)
	default:
		return c.misuse("%s takes a packet's number or `next`, not %q", rule.Fault, c.words[0])
	}
	return nil
}

func applyFault(c *call, rule world.Rule) error {
	if err := c.want(1, 1, ""); err != nil {
		return err
	}
	d, err := c.inFlight(c.words[0])
	if err != nil {
		return err
	}
	if rule.Bit >= 8*len(d.Data) {
		return fmt.Errorf("packet %d has only bits 0 to %d", d.Number, 8*len(d.Data)-1)
	}
	c.world.Apply(rule, d)
	return nil
}

// inFlight finds a packet by its number.
func (s *Session) inFlight(word string) (*socket.Datagram, error) {
	n, err := number("a packet's number", word, 1, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	for _, d := range s.world.Sim.Network.InFlight() {
		if d.Number == n {
			return d, nil
		}
	}
	problem := fmt.Sprintf("packet %d is not in flight", n)
	if p := s.world.Journal.Packet(n); p != nil {
		problem = fmt.Sprintf("packet %d has been %s already", n, p.Status())
	}
	if numbers := packetsInFlight(s, nil, ""); len(numbers) > 0 {
		return nil, fmt.Errorf("%s; in flight now: %s", problem, text.Clip(strings.Join(numbers, ", "), 50))
	}
	return nil, fmt.Errorf("%s, and nothing is in flight now", problem)
}

func addRule(c *call, rule world.Rule) (err error) {
	words := c.words[1:]
	if len(words) > 0 && startsWithDigit(words[0]) {
		if rule.Count, err = number("N", words[0], 1, limits.Frames); err != nil {
			return err
		}
		words = words[1:]
	}
	for ; len(words) > 0; words = words[2:] {
		i, err := choice("the next word", words[0], "to", "from", "carrying", "numbered")
		if err != nil {
			return c.misuse("%v", err)
		}
		if len(words) == 1 {
			return c.misuse("something must follow %q", words[0])
		}
		if clauses := []*string{&rule.To, &rule.From, &rule.Carrying}; i < len(clauses) {
			*clauses[i] = words[1]
		} else if rule.Number, err = number("a packet's number", words[1], 1, math.MaxInt32); err != nil {
			return err
		}
	}
	return c.world.AddRule(rule)
}

func (s *Session) listRules() {
	rules := s.world.Rules()
	if len(rules) == 0 {
		s.say("No rule is waiting for a packet.")
	}
	for _, rule := range rules {
		s.emit(text.Indent(2, text.Code(rule.String())))
	}
}

var releaseCommand = &command{
	name:     "release",
	usage:    "release [NUMBER]",
	summary:  "Lets held packets go",
	details:  "They arrive in the next frame, ahead of any later packets that are still in flight.",
	example:  holdCommand.example,
	effect:   changes,
	complete: packetsInFlight,
	run: func(c *call) error {
		if err := c.want(0, 1, ""); err != nil {
			return err
		}
		held := slices.DeleteFunc(c.world.Sim.Network.InFlight(), func(d *socket.Datagram) bool {
			return !d.Held || c.args != "" && c.args != fmt.Sprint(d.Number)
		})
		if len(held) == 0 {
			return fmt.Errorf("no %s is being held", strings.TrimSpace("packet "+c.args))
		}
		for _, d := range held {
			c.world.Sim.Network.Release(d)
		}
		return nil
	},
}
