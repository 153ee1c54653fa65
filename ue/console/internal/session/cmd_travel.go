package session

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
)

var servertravelCommand = &command{
	name:    "servertravel",
	usage:   "servertravel MAP[?Option=Value ...]",
	summary: "Takes the server to another map, and every client with it",
	details: `
´place Class label map NAME´ makes a map, and the first is called Floor. ´c1´, ´pc1´, ´ps1´ and ´pawn1´ follow
the player. In a class, call ´ServerTravel("Arena")´.

- **Hard** travel is the default. The server waits 4 s (´new ServerTravelPause=4´), ends every actor, and
  listens again. Each client logs in anew, and is dropped if that takes a minute (´new InitialConnectTimeout=60´).
- **Seamless** travel keeps the connections. Give the game mode ´bUseSeamlessTravel´, or add ´?SeamlessTravel´.
  It goes by way of an empty map, or of ´new transitionmap=NAME´.

´?game=Class´ chooses the next game mode, whose ´OptionsString´ has all the options. They are kept from one
´servertravel´ to the next. Loading takes no time unless you set a ´loadtime´.`,
	example: `
place Weapon trophy map Arena
new
servertravel Arena
run 6s
on c1 expect trophy != nil && pawn1 != nil`,
	effect:   changes,
	yields:   true,
	complete: completeMap,
	run: func(c *call) error {
		if err := c.want(1, 1, "a map"); err != nil {
			return err
		}
		if c.world.Current.World.GetNetMode() == ue.NM_Client {
			return errors.New("only the server can take everybody to another map; try `on server servertravel MAP`")
		}
		return c.explainNoMap(c.world.Current.World.ServerTravel(unquote(c.words[0]), false))
	},
}

var openCommand = &command{
	name:    "open",
	usage:   "open MAP[?listen]\nopen server",
	summary: "Takes this machine alone to a map, as Open Level does",
	details: `
A server drops its players, and a host that leaves out ´?listen´ is a server no more. A client leaves the game
for one of its own, and ´open server´ brings it back. In a class, call ´OpenLevel("Arena")´.`,
	example: `
place Weapon trophy map Arena
new listen clients=1
open Arena?listen
settle
expect trophy != nil && !connected(c1)`,
	effect:   changes,
	yields:   true,
	complete: completeMap,
	run: func(c *call) error {
		if err := c.want(1, 1, "a map"); err != nil {
			return err
		}
		url, here := unquote(c.words[0]), c.world.Current.World
		target, options, _ := strings.Cut(url, "?")
		remote := here.GetWorldContext().LastRemoteURL.Host
		listens := ue.FURL{Op: strings.Split(options, "?")}.HasOption("listen")
		switch isServers := strings.EqualFold(target, "server") || target == remote; {
		case isServers && remote != "":
			url = remote + "?" + options
		case strings.Contains(target, ":"):
			return errors.New("this prompt knows only the server that it began with; `replrepl connect` joins another")
		case listens && (remote != "" || c.world.Current == c.world.Sim.Demo):
			return errors.New("at this prompt only the machine called server can host; leave out ?listen")
		case listens && c.world.Setup.Mode == sim.Standalone:
			return errors.New("at this prompt a standalone game has no network; `new listen` starts one that can host")
		}
		return c.explainNoMap(here.OpenLevel(url))
	},
}

var disconnectCommand = &command{
	name:    "disconnect",
	usage:   "disconnect",
	summary: "Leaves the game, for one of this machine's own in the first map",
	details: "On a host, it ends the game for everybody. ´leave´ closes a client's connection, and loads nothing.",
	example: `
on c1 disconnect
settle
on c1 expect GetNetMode() == NM_Standalone
expect pawn1 == nil`,
	effect: changes,
	yields: true,
	run: func(c *call) error {
		if err := c.want(0, 0, ""); err != nil {
			return err
		}
		if c.world.Current.World.GetNetMode() == ue.NM_DedicatedServer {
			return errors.New("a dedicated server has no player to disconnect; try `on c1 disconnect`")
		}
		return c.world.Current.World.Disconnect()
	},
}

var reconnectCommand = &command{
	name:    "reconnect",
	usage:   "reconnect",
	summary: "Has a client log in again, from a new port",
	details: "It works whether or not the client is still connected. ´pc1´, ´ps1´ and ´pawn1´ then mean the new " +
		"actors.",
	example: `
leave c1
settle
on c1 reconnect
settle
on c1 expect pawn1 != nil`,
	effect: changes,
	yields: true,
	run: func(c *call) error {
		if err := c.want(0, 0, ""); err != nil {
			return err
		}
		if err := c.world.Current.World.Reconnect(); err != nil {
			return fmt.Errorf("%w; try `on c1 reconnect`", err)
		}
		return nil
	},
}

// explainNoMap adds, to the error of a travel, that the map which it names has only just been made.
func (c *call) explainNoMap(err error) error {
	name, _, _ := strings.Cut(unquote(c.words[0]), "?")
	for _, p := range c.world.Upcoming {
		if err != nil && strings.EqualFold(p.Map, name) && strings.HasPrefix(err.Error(), "there is no map") {
			return fmt.Errorf("the map %s appears at the next `new`", p.Map)
		}
	}
	return err
}

func completeMap(s *Session, before []string, _ string) []string {
	if len(before) > 0 {
		return nil
	}
	names := []string{string(ue.FirstMap)}
	for _, p := range s.project.Map {
		if p.Map != "" {
			names = append(names, p.Map)
		}
	}
	return names
}

func secondsOption[T any](name string, field func(*T) *float64) option[T] {
	const longest = 600
	return option[T]{name: name, set: func(to *T, value string) error {
		seconds, err := strconv.ParseFloat(strings.TrimSuffix(value, "s"), 64)
		if err != nil || !(seconds >= 0 && seconds <= longest) {
			return fmt.Errorf("%s must be a number of seconds from 0 to %d, not %q", name, longest, value)
		}
		*field(to) = seconds
		return nil
	}}
}
