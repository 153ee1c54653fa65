package world

import (
	"errors"
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/sim"
)

// All returns the machines, the server first. A client that has left is still one.
func (w *World) All() []*sim.Machine { return w.Sim.Machines() }

// Machines returns their names.
func (w *World) Machines() []string {
	var names []string
	for _, m := range w.All() {
		names = append(names, m.Name)
	}
	return names
}

// NextClient returns the name that the next client to join will have.
func (w *World) NextClient() string { return fmt.Sprint("c", len(w.All())) }

// Machine returns a machine by name, or nil.
func (w *World) Machine(name string) *sim.Machine {
	for _, m := range w.Shown() {
		if strings.EqualFold(m.Name, name) {
			return m
		}
	}
	return nil
}

// FindMachine is Machine with an error that lists those there are.
func (w *World) FindMachine(name string) (*sim.Machine, error) {
	if m := w.Machine(name); m != nil {
		return m, nil
	}
	if strings.EqualFold(name, journal.Demo) {
		return nil, errors.New("there is no machine demo until `demoplay` plays a recording")
	}
	names := w.Machines()
	if last := len(names) - 1; last > 3 {
		names = []string{names[0], names[1] + " to " + names[last]}
	}
	return nil, fmt.Errorf("there is no machine %q; this world has %s", name, text.List(names, "and"))
}

// FindClient is FindMachine for a machine that must not be the server.
func (w *World) FindClient(name string) (*sim.Machine, error) {
	m, err := w.FindMachine(name)
	if err == nil && m.Number == 0 {
		return nil, errors.New("name a client, such as c1, and not the server")
	}
	if err == nil && m == w.Sim.Demo {
		return nil, errNoLink
	}
	return m, err
}

// MachineOf returns the machine that runs a world.
func (w *World) MachineOf(world *ue.UWorld) *sim.Machine {
	for _, m := range w.Sim.Clients {
		if m.World == world {
			return m
		}
	}
	if w.Sim.Demo != nil && w.Sim.Demo.World == world {
		return w.Sim.Demo
	}
	return w.Sim.Server
}

// CopyOn returns one machine's live copy of an actor or a subobject, or nil.
func (w *World) CopyOn(world *ue.UWorld, o *ue.UObject) *ue.UObject {
	return w.CopyOf(w.MachineOf(world), o)
}

// IsConnected reports whether a machine is in the game, as the server always is.
func (w *World) IsConnected(m *sim.Machine) bool { return m == w.Sim.Server || w.Sim.Connected(m) }
