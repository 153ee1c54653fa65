// Package sim runs a server and its clients in one process, as Play In Editor does. Each machine has a
// world of its own, and they share nothing but datagrams on a simulated link. A run depends only on its
// configuration and on the calls made, so it can always be repeated.
package sim

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math/rand/v2"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
)

// A Mode is what kind of server a simulation has.
type Mode uint8

// The modes.
const (
	Dedicated Mode = iota
	Listen
	Standalone
)

// Config describes a simulation. Only Classes is required.
type Config struct {
	Classes  *ue.Classes
	Mode     Mode
	Clients  int
	Seed     uint64
	TickRate int // frames a second; 0 means 30
	Game     ue.Game
	Settings *ue.NetSettings
	// ReplicationDriver, if set, makes the server's replication graph.
	ReplicationDriver func() ue.UReplicationDriver
	// ReplicationSystem, if set, makes each machine's replication system, such as iris.New.
	ReplicationSystem func() ue.ReplicationSystem
	// Trace, if set, hears every machine's events, and with a nil machine the link's.
	Trace func(*Machine, trace.Event)
	// BeforeStart, if set, is given the simulation before any game code has run.
	BeforeStart func(*Sim)
	// Outside, if set, puts the simulation on a real network.
	Outside *Outside
}

// A Sim is a running simulation.
type Sim struct {
	Server  *Machine
	Clients []*Machine // c1 first; one that has left stays in the list
	Demo    *Machine   // nil unless a replay is being played
	Network *socket.Network
	Frame   int // how many frames have begun

	config  Config
	phase   int // how many phases of the current frame have run; 0 between frames
	origins origins
}

// A Machine is the server or one client.
type Machine struct {
	Name   string // "server", "c1", "c2": also its address on the Network
	Number int    // 0 for the server
	World  *ue.UWorld

	socket socket.Socket // a client's, for the game
	// Its addresses are numbered from 0. Its present socket has had those from first to last.
	first, last int
}

// New starts a server, and runs until its clients have logged in and everything has settled. A client that
// was refused, or a game that never comes to rest, is no error.
func New(config Config) (*Sim, error) {
	config.TickRate = cmp.Or(config.TickRate, 30)
	if config.TickRate < 0 || config.Clients < 0 {
		return nil, fmt.Errorf("the tick rate (%d) and the number of clients (%d) cannot be negative",
			config.TickRate, config.Clients)
	}
	if err := config.checkOutside(); err != nil {
		return nil, err
	}
	s := &Sim{config: config, Network: socket.NewNetwork(config.Seed)}
	if config.Trace != nil && config.Outside == nil {
		s.Network.Trace = func(e trace.Event) { config.Trace(nil, e) }
	}
	err := s.startServer()
	if err != nil {
		return nil, err
	}
	for range config.Clients {
		_, err := s.Join(JoinOptions{})
		if err != nil {
			return nil, err
		}
	}
	if config.Clients > 0 {
		s.Settle()
	}
	return s, nil
}

func (s *Sim) startServer() (err error) {
	settings := ue.DefaultNetSettings()
	if s.config.Settings != nil {
		settings = *s.config.Settings
	}
	settings.NetServerMaxTickRate = s.config.TickRate
	name := "server"
	if s.config.Outside.isClient() {
		name = "client"
	}
	s.Server, err = s.newMachine(name, 0, settings)
	if err != nil {
		return err
	}
	if s.config.BeforeStart != nil {
		s.config.BeforeStart(s)
	}
	defer s.origins.rememberPlaced(s.Server.World.Actors)
	if s.config.Mode == Standalone {
		return s.Server.World.StartStandalone()
	}
	mode := ue.NM_DedicatedServer
	if s.config.Mode == Listen {
		mode = ue.NM_ListenServer
	}
	sock, err := s.firstSocket()
	if err != nil {
		return err
	}
	if o := s.config.Outside; o.isClient() {
		return s.Server.World.Connect(sock, o.Server, o.Options)
	}
	return s.Server.World.Listen(sock, mode)
}

func (s *Sim) newMachine(name string, number int, settings ue.NetSettings) (m *Machine, err error) {
	var seed [32]byte
	binary.LittleEndian.PutUint64(seed[:], s.config.Seed)
	binary.LittleEndian.PutUint64(seed[8:], uint64(number))
	m = &Machine{Name: name, Number: number}
	config := ue.WorldConfig{
		Classes: s.config.Classes, Game: s.config.Game, Settings: &settings, Random: rand.NewChaCha8(seed),
		NewReplicationSystem: s.config.ReplicationSystem,
	}
	if s.config.Outside != nil {
		config.Random = s.config.Outside.Random
	}
	if s.config.Trace != nil {
		config.Trace = func(e trace.Event) {
			if number == 0 {
				s.origins.observe(e)
			}
			s.config.Trace(m, e)
		}
	}
	if number == 0 {
		config.NewReplicationDriver = s.config.ReplicationDriver
	} else if number != demoNumber {
		config.Dial = func(server string) (socket.Socket, string, error) { return s.dial(m, server) }
	}
	m.World, err = ue.NewWorld(config)
	return m, err
}

// Machines returns the server and then the clients.
func (s *Sim) Machines() []*Machine { return append([]*Machine{s.Server}, s.Clients...) }

// MachineOf returns the machine that an object is on, or nil for a class or an asset.
func (s *Sim) MachineOf(o ue.Object) *Machine {
	world := ue.WorldOf(o)
	if world == s.Server.World {
		return s.Server
	}
	for _, m := range s.Clients {
		if m.World == world {
			return m
		}
	}
	if s.Demo != nil && s.Demo.World == world {
		return s.Demo
	}
	return nil
}
