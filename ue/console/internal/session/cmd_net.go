package session

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/internal/world"
	"github.com/replbook/replbook/ue/sim"
)

var netCommand = &command{
	name:    "net",
	usage:   "net [CLIENT] SETTING=VALUE ...\nnet [CLIENT] off\nnet",
	summary: "Sets Unreal's network emulation: loss, lag and bandwidth",
	details: `
It acts in both directions, on one client's link or on all. Settings that you leave out stay as they
are. Alone, ´net´ shows them.

- ´PktLoss´, ´PktDup´: the percentage of packets lost, or delivered twice.
- ´PktLag´, ´PktLagVariance´: milliseconds each way, and how far either side of that.
- ´PktOrder=1´: packets may overtake one another.
- ´NetSpeed´: bytes a second that each end allows itself. The default is 100,000.`,
	example: `
net PktLag=100
net c1 PktLoss=10 NetSpeed=10000
net
net off`,
	effect:   changes,
	complete: anyOf(netOptions.complete, clients, keywords("off")),
	run:      net,
}

var netOptions = options[world.Link]{
	numberOption("PktLoss", 0, 100, func(l *world.Link) *int { return &l.PktLoss }),
	numberOption("PktDup", 0, 100, func(l *world.Link) *int { return &l.PktDup }),
	numberOption("PktLag", 0, limits.LagMillis, func(l *world.Link) *int { return &l.PktLag }),
	numberOption("PktLagVariance", 0, limits.LagMillis, func(l *world.Link) *int { return &l.PktLagVariance }),
	numberOption("PktOrder", 0, 1, func(l *world.Link) *int { return &l.PktOrder }),
	numberOption("NetSpeed", 1800, 100_000_000, func(l *world.Link) *int { return &l.NetSpeed }),
}

func net(c *call) error {
	// The empty name is the link that later clients will get. It comes first, since it resets the rest.
	hosts, words := append([]string{""}, c.world.Machines()[1:]...), c.words
	if len(words) > 0 && clientPattern.MatchString(words[0]) {
		if c.world.IsLive() {
			return fmt.Errorf("on a real network `net` acts on all of this process's traffic; "+
				"leave out %s, or type it at that machine's prompt", words[0])
		}
		client, err := c.world.FindClient(words[0])
		if err != nil {
			return err
		}
		hosts, words = []string{client.Name}, words[1:]
	}
	if len(words) == 0 {
		c.effect = looks
		c.listLinks()
		return nil
	}
	links := make([]world.Link, len(hosts))
	for i, host := range hosts {
		links[i] = c.world.Link(host)
		for _, word := range words {
			if strings.EqualFold(word, "off") {
				links[i] = c.world.DefaultLink()
			} else if err := netOptions.apply(&links[i], word); err != nil {
				return err
			}
		}
	}
	for i, host := range hosts {
		c.world.SetLink(host, links[i])
	}
	return nil
}

var clientPattern = regexp.MustCompile(`^(?i)(server|c[0-9]+)$`)

func (s *Session) listLinks() {
	var t text.Table
	t.Row("", "PktLoss", "PktDup", "PktLag", "PktLagVariance", "PktOrder", "NetSpeed", "")
	names := s.world.Machines()[1:]
	if s.world.IsLive() {
		names = []string{""}
	}
	for _, name := range names {
		l, state := s.world.Link(name), ""
		if s.world.Sim.Network.IsCut(name) {
			state = "cut"
		}
		cells := text.Cells(text.Plain, name, fmt.Sprint(l.PktLoss, "%"), fmt.Sprint(l.PktDup, "%"),
			fmt.Sprint(l.PktLag, " ms"),
			fmt.Sprint(l.PktLagVariance, " ms"), fmt.Sprint(l.PktOrder), text.Number(l.NetSpeed)+" B/s")
		t.Styled(append(cells, text.Alert(state))...)
	}
	if t.Len() == 1 {
		s.say("There is no client, and so no link.")
		return
	}
	s.emit(t.Block())
}

const cutExample = `
cut c1
spawn Weapon gun
run 1s
mend c1
settle
on c1 expect gun != nil`

var cutCommand = &command{
	name:     "cut",
	usage:    "cut CLIENT",
	summary:  "Loses everything to and from a client, until `mend`",
	details:  "Neither end is told. After 60 seconds of silence, each gives the other up.",
	example:  cutExample,
	effect:   changes,
	complete: positional(clients, nil),
	run:      func(c *call) error { return setCut(c, true, "is cut already") },
}

var mendCommand = &command{
	name:     "mend",
	usage:    "mend CLIENT",
	summary:  "Restores a link that was cut",
	example:  cutExample,
	effect:   changes,
	complete: positional(clients, nil),
	run:      func(c *call) error { return setCut(c, false, "is not cut") },
}

func setCut(c *call, cut bool, pointless string) error {
	client, err := c.onlyClient()
	if err != nil {
		return err
	}
	if c.world.Sim.Network.IsCut(client.Name) == cut {
		return fmt.Errorf("%s's link %s", client.Name, pointless)
	}
	c.world.Sim.Network.SetCut(client.Name, cut)
	return nil
}

// onlyClient reads the arguments of a command whose usage is CLIENT.
func (c *call) onlyClient() (*sim.Machine, error) {
	if err := c.want(1, 1, "a client, such as c1"); err != nil {
		return nil, err
	}
	return c.world.FindClient(c.words[0])
}
