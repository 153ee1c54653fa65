package session

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/console/internal/script"
	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/internal/world"
	"github.com/replbook/replbook/ue/console/output"
	"github.com/replbook/replbook/ue/internal/profile"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/wire"
)

var newCommand = &command{
	name:    "new",
	usage:   "new [dedicated | listen | standalone] [OPTION=VALUE ...]",
	summary: "Starts a fresh world, with its clients logged in",
	details: `
Declarations and the map are kept. To watch a login from its first packet, say ´clients=0´ and then ´join´.

- ´clients=2´, ´seed=1´, ´tickrate=30´: these are the defaults.
- ´pawn=´, ´controller=´, ´playerstate=´, ´gamestate=´, ´gamemode=´: a class of your own.
- ´engine=5.5´: Unreal 5's rules and defaults. There are also ´4.21´, the default, and ´5.0´.
  See ´help engines´.
- ´iris=on´: replicate with Iris, which needs ´engine=5.5´. See ´help iris´.
- ´multicast=5.0´: one of those rules alone, under which a reliable multicast respects relevancy.
- ´graph=none´, ´basic´ or ´shooter´: the replication graph to use. See ´help graph´.
- ´transitionmap=NAME´, ´ServerTravelPause=4´, ´InitialConnectTimeout=60´: see ´help servertravel´.
- ´jitter=on´: Unreal's random spread of update times.
- ´encryption=on´, ´reliability=on´: add that component to every PacketHandler.
- Any console variable, such as ´net.DelayUnmappedRPCs=1´. A new world has the defaults otherwise.`,
	example:  "new listen clients=1 tickrate=60",
	effect:   begins,
	complete: completeNew,
	run:      runNew,
}

var (
	modeWords  = []string{sim.Dedicated: "dedicated", sim.Listen: "listen", sim.Standalone: "standalone"}
	modeTitles = []string{
		sim.Dedicated: "Dedicated server", sim.Listen: "Listen server", sim.Standalone: "Standalone game",
	}
)

var newOptions = options[world.Setup]{
	numberOption("clients", 0, limits.Clients, func(s *world.Setup) *int { return &s.Clients }),
	{name: "seed", set: func(s *world.Setup, value string) error {
		seed, err := number("seed", value, 0, math.MaxInt32)
		s.Seed = uint64(seed)
		return err
	}},
	numberOption("tickrate", 1, limits.TickRate, func(s *world.Setup) *int { return &s.Settings.NetServerMaxTickRate }),
	{"engine", profile.Names[:], func(s *world.Setup, value string) error {
		engine, err := wire.ParseProfile(value)
		s.Settings = ue.NetSettingsFor(engine)
		return err
	}},
	{"multicast", []string{"4.21", "5.0"}, func(s *world.Setup, value string) error {
		later, err := choice("multicast", value, "4.21", "5.0")
		s.Settings.MulticastNeedsRelevancy = later == 1
		return err
	}},
	{"iris", []string{"on", "off"}, func(s *world.Setup, value string) error {
		s.Iris.Variable = false
		return switchOption("iris", func(s *world.Setup) *bool { return &s.Iris.Option }).set(s, value)
	}},
	textOption("graph", func(s *world.Setup) *string { return &s.Graph }),
	textOption("pawn", func(s *world.Setup) *string { return &s.Pawn }),
	textOption("controller", func(s *world.Setup) *string { return &s.Controller }),
	textOption("playerstate", func(s *world.Setup) *string { return &s.PlayerState }),
	textOption("gamestate", func(s *world.Setup) *string { return &s.GameState }),
	textOption("gamemode", func(s *world.Setup) *string { return &s.GameMode }),
	textOption("transitionmap", func(s *world.Setup) *string { return &s.TransitionMap }),
	initialConnectTimeout,
	secondsOption("ServerTravelPause", func(s *world.Setup) *float64 { return &s.Settings.ServerTravelPause }),
	switchOption("jitter", func(s *world.Setup) *bool { return &s.Settings.Jitter }),
	switchOption("encryption", func(s *world.Setup) *bool { return &s.Encryption }),
	switchOption("reliability", func(s *world.Setup) *bool { return &s.Reliability }),
}

func completeNew(s *Session, before []string, word string) []string {
	switch name, _, hasValue := strings.Cut(strings.ToLower(word), "="); {
	case !hasValue:
		return append(newOptions.complete(s, before, word), modeWords...)
	case name == "graph":
		return prefixed("graph=", s.host().GraphNames())
	case slices.Contains([]string{"pawn", "controller", "playerstate", "gamestate", "gamemode"}, name):
		return prefixed(name+"=", s.world.ClassNames())
	}
	return newOptions.complete(s, before, word)
}

func runNew(c *call) error {
	if err := c.beginWith(c.ctx, c.words); err != nil {
		return err
	}
	c.announce()
	return nil
}

// beginWith starts the world that some words of `new` describe, with the options that every world is given.
func (s *Session) beginWith(ctx context.Context, words []string) error {
	setup, err := parseSetup(slices.Concat(s.project.Config, words, script.Words(s.config.With)))
	if err != nil {
		return err
	}
	return s.begin(ctx, setup)
}

func parseSetup(words []string) (world.Setup, error) {
	const unsaid = -1
	setup := world.DefaultSetup()
	clients := setup.Clients
	setup.Clients = unsaid
	for _, word := range engineFirst(words) {
		var err error
		switch name, _, isOption := strings.Cut(word, "="); {
		case slices.Contains(modeWords, strings.ToLower(word)):
			setup.Mode = sim.Mode(slices.Index(modeWords, strings.ToLower(word)))
		case !isOption && suggest.Closest(word, modeWords) != "":
			err = fmt.Errorf("there is no mode %q%s", word, suggest.Hint(word, modeWords))
		case strings.Contains(name, ".") || isConfigKey(name):
			err = applyConfig(&setup, word)
		default:
			err = newOptions.apply(&setup, word)
		}
		if err != nil {
			return setup, err
		}
	}
	if setup.Mode == sim.Standalone {
		if clients = 0; setup.Clients > 0 {
			return setup, fmt.Errorf("a standalone game has no clients; use `new listen clients=%d`", setup.Clients)
		}
	}
	if setup.Clients == unsaid {
		setup.Clients = clients
	}
	return setup, nil
}

// engineFirst moves engine= ahead of the other words, since it brings the defaults that they override.
func engineFirst(words []string) []string {
	var engines, rest []string
	for _, word := range words {
		if strings.HasPrefix(strings.ToLower(word), "engine=") {
			engines = append(engines, word)
		} else {
			rest = append(rest, word)
		}
	}
	return append(engines, rest...)
}

func (s *Session) host() world.Host {
	return world.Host{
		Classes: s.config.Classes, Graphs: s.config.Graphs, Views: s.views, Emit: s.emit, Trace: s.config.Trace,
	}
}

// begin replaces the world, unless the new one cannot be made.
func (s *Session) begin(ctx context.Context, setup world.Setup) error {
	setup.Seed = cmp.Or(s.config.Seed, setup.Seed)
	w, err := world.New(ctx, s.host(), s.project, setup)
	if err == nil {
		s.world = w
		s.cause(output.Effect{Kind: output.WorldReplaced})
		s.emit(w.Views.NarrateQuietly()...)
	}
	return err
}

// announce describes a new world.
func (s *Session) announce() {
	setup := s.world.Setup
	parts := []string{modeTitles[setup.Mode]}
	if setup.Mode != sim.Standalone {
		parts = append(parts, text.Count(setup.Clients, "client"))
	}
	parts = append(parts, fmt.Sprint(s.world.TickRate(), " Hz"))
	if setup.Settings.Profile != ue.UE421 {
		parts = append(parts, "engine "+setup.Settings.Profile.String())
	}
	if setup.UsesIris() {
		parts = append(parts, "Iris")
	}
	if !strings.EqualFold(setup.Graph, world.NoGraph) {
		parts = append(parts, setup.Graph+" graph")
	}
	if setup.Encryption {
		parts = append(parts, "encrypted")
	}
	if placed := len(s.project.Map); placed > 0 {
		parts = append(parts, text.Count(placed, "placed actor"))
	}
	s.say("%s.", strings.Join(parts, ", "))
	s.announceIris()
	for _, m := range s.world.All()[1:] {
		if !s.world.IsConnected(m) {
			s.say("%s is not connected: `why %[1]s`.", m.Name)
		}
	}
}

var resetCommand = &command{
	name:    "reset",
	usage:   "reset",
	summary: "Starts again, and forgets declarations and the map too",
	example: "reset",
	effect:  begins,
	run: func(c *call) error {
		if err := c.want(0, 0, ""); err != nil {
			return err
		}
		c.project = world.Project{}
		return runNew(c)
	},
}
