// Package world is one simulation as the console's user sees it: with labels for its actors, rules
// for its packets, an interpreter to act on it and a journal of what it has done.
package world

import (
	"cmp"
	"context"
	"fmt"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/caveat"
	"github.com/replbook/replbook/ue/console/internal/explain"
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/lang"
	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/trace"
)

// A World lasts from one `new` to the next.
type World struct {
	Setup    Setup
	Sim      *sim.Sim
	Current  *sim.Machine // where statements run
	Lang     *lang.Interp
	Journal  *journal.Journal
	Views    *explain.Views
	Caveats  *caveat.Watcher
	Upcoming []Placement // the map that the next world will have
	// Spared, if set, is told of each packet that is sent and matches no rule.
	Spared func(*journal.Packet)
	// Witness, if set, is called from wherever a machine reports an event, or game code prints.
	Witness func()

	replays
	unapplied []IrisClassConfig // those whose class has yet to be declared

	host       Host
	classes    *ue.Classes
	labels     labelSet
	rules      []Rule
	placements []Placement        // the maps that this world has
	placed     map[string]*label  // of each placed actor that has been loaded, by lower-case name
	loadTimes  map[string]float64 // of clients that have yet to join
	tap        tap                // on a real network

	listeners  map[*sim.Machine]trace.Listener
	population map[*sim.Machine]int // live actors
	loggingIn  string               // the number of the player whose pawn is about to be spawned
	arrivals   map[string]bool      // the numbers of the players who have had no pawn since they joined or travelled
	rawBunches int
	beacons    int // how many have connected, for their ports

	mentioned map[*label]bool // by the statement that is running
	warned    map[string]bool // likewise

	spawned []*ue.AActor // by the entry that Try is running; nil if it runs none
	memory  memory
	ctx     context.Context
	events  int // heard so far

	changed bool
	failure error
}

// New starts a world, and runs it until its clients have logged in and it has settled.
func New(ctx context.Context, host Host, project Project, setup Setup) (w *World, err error) {
	w = &World{
		Setup: setup, Upcoming: project.Map, host: host, labels: newLabelSet(), arrivals: map[string]bool{},
		placements: project.Map, placed: map[string]*label{}, loadTimes: map[string]float64{},
		listeners: map[*sim.Machine]trace.Listener{}, population: map[*sim.Machine]int{}, warned: map[string]bool{},
	}
	w.inherited, w.made = project.Recordings, map[string]*take{}
	if w.classes, err = host.NewClasses(); err != nil {
		return nil, err
	}
	w.Lang, w.Journal = lang.New(langHost{w}, w.classes), journal.New(journalSession{w})
	w.Journal.Iris = setup.UsesIris()
	w.Caveats = w.newCaveats()
	w.SetContext(ctx)
	w.Views = explain.New(w.Journal, host.Views)
	if err := w.Lang.Define(project.Declarations...); err != nil {
		return nil, err
	}
	config, err := w.simConfig(project)
	if err != nil {
		return nil, err
	}
	if _, err := sim.New(config); err != nil {
		return nil, err
	}
	for range setup.Clients {
		if _, err := w.Join(Joiner{}); err != nil {
			return nil, err
		}
	}
	for settler := w.Sim.NewSettler(); setup.Clients > 0 && w.failure == nil && !settler.Step(); {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	w.Sim.Network.SetEmulation("", setup.Emulation)
	w.SetContext(context.Background())
	w.TakeChanged()
	return w, w.TakeFailure()
}

// attach takes hold of the simulation before any game code has run.
func (w *World) attach(s *sim.Sim) {
	w.Sim, w.Current, w.labels.sim = s, s.Server, s
	s.Network.Intercept = w.intercept
}

// hear passes on an event of a machine or, if that is nil, of the link.
func (w *World) hear(m *sim.Machine, event trace.Event) {
	listener := w.listeners[m]
	if listener == nil {
		if listener = w.Journal.Link(); m != nil {
			listener = w.Journal.Listener(m.Name)
		}
		w.listeners[m] = listener
	}
	machine := ""
	if m != nil {
		machine = m.Name
		w.observe(m, event)
		w.Caveats.Hear(m.Name, m.World, event)
		w.witness()
	}
	if w.host.Trace != nil {
		w.host.Trace(machine, event)
	}
	listener(event)
	w.checkContext()
}

func (w *World) witness() {
	if w.Witness != nil {
		w.Witness()
	}
}

// Frame returns how many frames have begun.
func (w *World) Frame() int { return w.Sim.Frame }

// TickRate returns how many frames make a second.
func (w *World) TickRate() int { return w.Setup.Settings.NetServerMaxTickRate }

// Now returns the frame and the simulated time.
func (w *World) Now() (frame int, seconds float64) {
	if w.Sim == nil {
		return 0, 0
	}
	return w.Frame(), float64(w.Frame()) / float64(w.TickRate())
}

// checkRoom refuses to let a machine have so many more actors, and the world so many more clients.
func (w *World) checkRoom(m *sim.Machine, moreActors, moreClients int) error {
	actors := w.population[m] + moreActors
	if actors > limits.Actors {
		return fmt.Errorf("%s would have more than %s, which is the limit", m.Name, text.Count(limits.Actors, "actor"))
	}
	if w.Sim == nil || m != w.Sim.Server {
		return nil
	}
	if clients := len(w.Sim.Clients) + moreClients; actors*clients > limits.Pairs {
		return fmt.Errorf("%s times %s is more than %s, which is the limit; "+
			"`replrepl bench` runs bigger worlds, untraced",
			text.Count(actors, "actor"), text.Count(clients, "client"), text.Count(limits.Pairs, "pair"))
	}
	return nil
}

func (w *World) countActor(m *sim.Machine) {
	w.population[m]++
	if err := w.checkRoom(m, 0, 0); err != nil {
		panic(limits.Refusal(err.Error()))
	}
}

// NextRawNumber numbers the raw bunches of this world, from 1.
func (w *World) NextRawNumber() int {
	w.rawBunches++
	return w.rawBunches
}

// MarkChanged notes that the world is no longer as the history left it.
func (w *World) MarkChanged() { w.changed = true }

// TakeChanged reports whether anything has changed since it was last called.
func (w *World) TakeChanged() bool {
	changed := w.Lang.TakeChanged() || w.changed
	w.changed = false
	return changed
}

func (w *World) fail(err error) { w.changed, w.failure = true, cmp.Or(w.failure, err) }

// TakeFailure returns the first error of a declared function that the engine called, if there has been one.
func (w *World) TakeFailure() error {
	err := w.failure
	w.failure = nil
	return err
}
