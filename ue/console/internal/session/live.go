package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/world"
	"github.com/replbook/replbook/ue/sim"
)

// liveCommands are those that make do with one machine, whose time cannot be stopped or turned back.
var liveCommands = []string{
	"statement", "spawn", "cvar", "step", "run", "net", "show", "actors", "expect", "log", "packets", "packet",
	"bits", "stat", "trace", "layout", "owner", "stack", "source", "capture", "help", "quit",
	"servertravel", "open", "disconnect", "reconnect",
}

// loginSeconds is how long a live client waits for its login. Unreal's minute is too long to stare at.
const loginSeconds = 5

// GoLive replaces the world with one machine on a real network.
func (s *Session) GoLive(live *world.Live, name string) (tickRate int, err error) {
	setup := s.world.Setup
	switch {
	case s.world.IsLive():
		return 0, errors.New("this console is on a real network already")
	case setup.Mode == sim.Standalone:
		return 0, errors.New("a standalone game has no network; leave `standalone` out of `new`")
	case setup.Encryption:
		return 0, errors.New("`encryption=on` uses a key that is printed in the source, " +
			"and would protect nothing on a real network; leave it out of `new`")
	case strings.Contains(name, "?"):
		return 0, errors.New("a name cannot contain a ?, which separates login options")
	case name != "":
		live.Options = "?Name=" + name
	}
	if live.Server != "" {
		setup.Settings.InitialConnectTimeout = loginSeconds
	}
	played := slices.ContainsFunc(s.history[lastWorld(s.history)+1:], func(r record) bool {
		return r.effect == changes
	})
	setup.Clients, setup.Live = 0, live
	if err := s.begin(context.Background(), setup); err != nil {
		return 0, err
	}
	if s.history, s.tour = nil, nil; played {
		s.say("Only declarations, the map and the settings of `new` carry over. " +
			"Use `place` for an actor that should be there from the start.")
	}
	return s.world.TickRate(), nil
}

// Joined reports whether a live machine is in the game, or why it never will be.
func (s *Session) Joined() (bool, error) { return s.world.Joined() }

// Close shuts down the first machine, which on a real network is the only one.
func (s *Session) Close() error { return s.world.Sim.Server.World.Shutdown() }

// Tick runs one frame of a live world, between two entries.
func (s *Session) Tick() (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = panicError(r)
		}
	}()
	if !s.world.IsLive() {
		return errors.New("a simulated world moves only by its commands, such as `step`")
	}
	joined := s.world.HasPlayed()
	s.world.StepNow()
	if joined {
		s.emit(s.world.Views.Narrate()...)
	} else {
		s.emit(s.world.Views.NarrateQuietly()...)
	}
	s.emit(s.world.Caveats.Take()...)
	return s.world.TakeFailure()
}

// checkLive refuses what cannot be done on a real network.
func (c *call) checkLive() error {
	switch {
	case !c.world.IsLive() || slices.Contains(liveCommands, c.command.name):
		return nil
	case c.command == unrealCommand || c.command == pastedLog:
		return nil
	case c.command == declaration:
		return errors.New("the other machines would not know this declaration; " +
			"put it in a script, and start each with `-load FILE`")
	}
	return fmt.Errorf("`%s` needs the simulator, which has every machine in one process and can stop time; "+
		"run `replrepl` alone for that. On a real network there are statements, and %s",
		c.command.name, strings.Join(liveCommands[1:], ", "))
}
