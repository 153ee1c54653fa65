// Package journaltest is a stand-in for a world, for tests that feed a journal events of their own.
package journaltest

import (
	"errors"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/trace"
)

// AGun is the class of the world's one actor.
type AGun struct {
	ue.AActor
	Ammo   int32      `ue:"Replicated"`
	Target *ue.AActor `ue:"Replicated"`
	Fire   func()     `ue:"Server,Reliable"`
}

// GetLifetimeReplicatedProps lists both properties.
func (g *AGun) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	g.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &g.Ammo)
	ue.DOREPLIFETIME(out, &g.Target)
}

// Fire_Implementation does nothing.
func (g *AGun) Fire_Implementation() {}

// A World has a server and c1, logged in, and each has a copy of an actor labelled gun.
type World struct {
	Journal        *journal.Journal
	Frame          int
	Server, Client trace.Listener
	Gun, Twin      *AGun // the server's copy, and c1's

	Here []string // the machines in this process

	sent     int
	settings ue.NetSettings
}

// New returns a world in its first frame.
func New() *World {
	classes := ue.NewClasses()
	if err := ue.Register[AGun](classes); err != nil {
		panic(err)
	}
	class := ue.StaticClass[AGun](classes)
	w := &World{Frame: 1, Gun: ue.Cast[AGun](class.NewObject(nil, "Gun_0")),
		Twin: ue.Cast[AGun](class.NewObject(nil, "Gun_0"))}
	w.Gun.RemoteRole = ue.ROLE_SimulatedProxy
	w.settings = ue.DefaultNetSettings()
	w.Here = []string{"server", "c1"}
	w.Journal = journal.New(w)
	w.Server, w.Client = w.Journal.Listener("server"), w.Journal.Listener("c1")
	w.Server(trace.ConnectionOpened{Conn: "c1"})
	w.Server(trace.PlayerJoined{Conn: "c1"})
	w.Client(trace.ConnectionOpened{Conn: "server"})
	w.Client(trace.PlayerJoined{Conn: "server"})
	w.Server(trace.ObjectCreated{Object: &w.Gun.UObject})
	w.Client(trace.ObjectCreated{Object: &w.Twin.UObject, Origin: trace.SpawnedByServer})
	w.Journal.Unread()
	return w
}

// Send puts a packet of bunches on the link. Its id is its number.
func (w *World) Send(from, to string, bunches ...trace.Bunch) *journal.Packet {
	w.sent++
	w.Journal.Listener(from)(trace.PacketSent{Conn: trace.Conn(to), PacketId: w.sent, Bunches: bunches,
		Data: []byte{1}})
	w.Journal.Link()(trace.Datagram{Number: w.sent, From: from, To: to})
	return w.Journal.Packet(w.sent)
}

// Befall reports a fate for a packet, as the user's doing.
func (w *World) Befall(p *journal.Packet, fate trace.Fate) {
	w.Journal.Link()(trace.Datagram{Number: p.Number, From: p.From, To: p.To, Fate: fate, Cause: trace.ByHand})
}

// Deliver hands a packet over, and has its receiver accept it and its bunches.
func (w *World) Deliver(p *journal.Packet) {
	w.Befall(p, trace.Delivered)
	receiver, conn := w.Journal.Listener(p.To), trace.Conn(p.From)
	receiver(trace.PacketReceived{Conn: conn, PacketId: p.PacketId})
	for _, b := range p.Bunches {
		receiver(trace.BunchReceived{Conn: conn, PacketId: p.PacketId, ChIndex: b.ChIndex, ChSequence: b.ChSequence,
			Reliable: b.Reliable})
	}
}

// Now implements journal.Session, as do the methods below.
func (w *World) Now() (int, float64)            { return w.Frame, float64(w.Frame) / 30 }
func (w *World) Machines() []string             { return w.Here }
func (w *World) Machine(conn trace.Conn) string { return string(conn) }
func (w *World) Watched(*ue.UObject) bool       { return true }

func (w *World) Settings() *ue.NetSettings { return &w.settings }

func (w *World) Label(o *ue.UObject) string {
	if o == &w.Gun.UObject || o == &w.Twin.UObject {
		return "gun"
	}
	return ""
}

func (w *World) Find(label string) (*ue.UObject, error) {
	if label != "gun" {
		return nil, errors.New("no such label")
	}
	return &w.Gun.UObject, nil
}

func (w *World) Copy(o *ue.UObject, machine string) *ue.UObject {
	if w.Label(o) == "" {
		return nil
	}
	return map[string]*ue.UObject{"server": &w.Gun.UObject, "c1": &w.Twin.UObject}[machine]
}
