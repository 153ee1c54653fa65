package world

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/cpp"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/console/internal/explain"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/output"
	"github.com/replbook/replbook/ue/handler"
	"github.com/replbook/replbook/ue/shooter"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
)

// Host is what every world of a session is given.
type Host struct {
	Classes func(*ue.Classes) error
	Graphs  map[string]func() ue.UReplicationDriver
	Views   *explain.Settings
	Emit    func(...output.Block)
	Trace   func(machine string, event trace.Event) // may be nil
}

// A Project is what outlives a world. Its slices are replaced and never modified, so a copy is a snapshot.
type Project struct {
	Declarations decl.List
	Sources      []Source  // the C++ so far
	Linked       decl.List // what that declares, even if the prompt has declared it anew since
	Map          []Placement
	Recordings   Recordings
	Config       []string // KEY=VALUE, from ini files
}

// A Placement is one actor of the map. It names its class, since each world has classes of its own.
type Placement struct {
	Class, Label  string
	Settings      []string // each is Field=value
	Map, Sublevel string   // empty for the first map, and for the persistent level
}

// Setup is the arguments of `new`.
type Setup struct {
	Mode     sim.Mode
	Clients  int
	Seed     uint64
	Settings ue.NetSettings
	Graph    string
	Iris     Iris

	Pawn, Controller, PlayerState, GameState, GameMode string // class names; empty for the game mode's choice

	TransitionMap string

	Encryption, Reliability bool

	RateCaps  [2]int                           // MaxClientRate and MaxInternetClientRate, or 0 for one not given
	Emulation socket.FPacketSimulationSettings // of every link, once the first clients are in

	Live *Live // nil in a simulation
}

// DefaultSetup returns the setup of a plain `new`.
func DefaultSetup() Setup {
	return Setup{Clients: 2, Seed: 1, Settings: ue.DefaultNetSettings(), Graph: NoGraph}
}

// NoGraph is the name for leaving replication to UNetDriver.
const NoGraph = "none"

// graphs returns what `new graph=` can choose, by lower-case name: the built-in graphs, and the user's.
func (h Host) graphs() map[string]func() ue.UReplicationDriver {
	all := map[string]func() ue.UReplicationDriver{
		NoGraph:   nil,
		"basic":   func() ue.UReplicationDriver { return new(ue.UBasicReplicationGraph) },
		"shooter": func() ue.UReplicationDriver { return new(shooter.UShooterReplicationGraph) },
	}
	for name, graph := range h.Graphs {
		all[strings.ToLower(name)] = graph
	}
	return all
}

// GraphNames returns the names of the replication graphs.
func (h Host) GraphNames() []string { return slices.Sorted(maps.Keys(h.graphs())) }

// simConfig describes a server with no clients: they join one by one, each with its token.
func (w *World) simConfig(project Project) (config sim.Config, err error) {
	setup, settings := w.Setup, w.Setup.Settings
	graph, known := w.host.graphs()[strings.ToLower(setup.Graph)]
	if !known {
		return config, fmt.Errorf("graph must be %s, not %q", text.List(w.host.GraphNames(), "or"), setup.Graph)
	}
	if err := setup.CheckIris(); err != nil {
		return config, err
	}
	settings.MaxClientRate = setup.maxClientRate()
	if setup.Encryption {
		settings.EncryptionKey = keyFor(issuedToken)
	}
	if setup.Reliability {
		settings.HandlerComponents = func() []handler.HandlerComponent {
			return []handler.HandlerComponent{new(handler.ReliabilityHandlerComponent)}
		}
	}
	config = sim.Config{
		Classes: w.classes, Mode: setup.Mode, Seed: setup.Seed, TickRate: w.TickRate(), Settings: &settings,
		ReplicationDriver: graph, Trace: w.hear, BeforeStart: w.attach,
	}
	if setup.UsesIris() {
		config.ReplicationSystem = w.newIris
	}
	if setup.Live != nil {
		outside := setup.Live.Outside
		if outside.Socket != nil {
			w.tap = tap{Socket: outside.Socket, world: w}
			outside.Socket = &w.tap
		}
		config.Outside = &outside
	}
	config.Game, err = w.game(project)
	return config, err
}

func (w *World) game(project Project) (game ue.Game, err error) {
	find := func(name string) (class *ue.UClass) {
		if name != "" && err == nil {
			class, err = w.FindClass(name)
		}
		return class
	}
	game = ue.Game{
		Pawn: find(w.Setup.Pawn), PlayerController: find(w.Setup.Controller), PlayerState: find(w.Setup.PlayerState),
		GameState: find(w.Setup.GameState), GameMode: find(w.Setup.GameMode),
	}
	for _, p := range project.Map {
		edit := func(actor *ue.AActor) {
			for _, setting := range p.Settings {
				if err := w.Lang.Apply(&actor.UObject, setting); err != nil {
					w.fail(fmt.Errorf("placing %s: %v", p.Label, err))
				}
			}
		}
		game.Map = append(game.Map, ue.PlacedActor{
			Class: find(p.Class), Name: ue.FName(p.Label), Edit: edit,
			Map: ue.FName(p.Map), Sublevel: ue.FName(p.Sublevel),
		})
	}
	game.TransitionMap = ue.FName(w.Setup.TransitionMap)
	if err == nil && game.TransitionMap != "" && !game.HasMap(game.TransitionMap) {
		err = fmt.Errorf("there is no map called %[1]s; `place Class label map %[1]s` makes one", game.TransitionMap)
	}
	return game, err
}

// A Source is a file of C++, or a paste.
type Source struct {
	*cpp.File
	Bytes int
}
