// Package play is the set-up that the chapters' tests share: a server with clients, and a link that
// loses the packets that a test picks.
package play

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
)

// A Game is a simulation that remembers what its engine reported.
type Game struct {
	*sim.Sim
	t      testing.TB
	events map[*sim.Machine][]trace.Event
	last   trace.PacketSent
	rules  []func(trace.PacketSent) bool
}

// Classes returns the engine's classes and the given ones, such as ue.Register[ADoor].
func Classes(t testing.TB, register ...func(*ue.Classes) error) *ue.Classes {
	t.Helper()
	classes := ue.NewClasses()
	for _, add := range register {
		if err := add(classes); err != nil {
			t.Fatalf("the engine refuses a class: %v", err)
		}
	}
	return classes
}

// Start returns a dedicated server with its clients logged in.
func Start(t testing.TB, clients int, register ...func(*ue.Classes) error) *Game {
	t.Helper()
	return StartWith(t, sim.Config{Classes: Classes(t, register...), Clients: clients})
}

// StartWith is Start for any other kind of game.
func StartWith(t testing.TB, config sim.Config) *Game {
	t.Helper()
	g := &Game{t: t, events: map[*sim.Machine][]trace.Event{}}
	config.Trace = func(m *sim.Machine, event trace.Event) {
		if packet, ok := event.(trace.PacketSent); ok {
			g.last = packet
		}
		g.events[m] = append(g.events[m], event)
	}
	var err error
	g.Sim, err = sim.New(config)
	require.NoError(t, err, "a server must be able to start, and its clients to log in")
	g.Network.Intercept = g.intercept
	return g
}

// Settle runs until everything has arrived, and fails the test if it never does.
func (g *Game) Settle() {
	g.t.Helper()
	if busy := g.Sim.Settle(); busy != nil {
		g.t.Fatalf("a game that is left alone must come to rest, but on %s, %s", busy.Machine.Name, busy.What)
	}
}

// On returns client n's copy of an object, or nil if it has none. Machine 0 is the server.
func On[T any](g *Game, n int, o *T) *T { return sim.Copy(g.Sim, g.Machines()[n], o) }

// Events returns the events of one type that machine n has reported since Forget was last called.
func Events[E trace.Event](g *Game, n int) (found []E) {
	for _, event := range g.events[g.Machines()[n]] {
		if match, ok := event.(E); ok {
			found = append(found, match)
		}
	}
	return found
}

// Pawn returns the server's copy of client n's pawn.
func (g *Game) Pawn(n int) *ue.APawn { return g.Controller(g.Clients[n-1]).Pawn }

// Forget empties the record of events.
func (g *Game) Forget() { clear(g.events) }

// DropNext loses the next packet to a machine that carries the named property, call or message.
func (g *Game) DropNext(to, name string) {
	g.DropNextIf(to, func(item trace.Item) bool {
		return item.Name == name || strings.HasPrefix(item.Name, name+".") || strings.HasPrefix(item.Name, name+"[")
	})
}

// DropNextIf loses the next packet to a machine that carries a matching item.
func (g *Game) DropNextIf(to string, match func(trace.Item) bool) {
	g.rules = append(g.rules, func(packet trace.PacketSent) bool {
		return string(packet.Conn) == to && slices.ContainsFunc(packet.Bunches, func(b trace.Bunch) bool {
			return slices.ContainsFunc(b.Items, match)
		})
	})
}

func (g *Game) intercept(d *socket.Datagram) {
	for i, applies := range g.rules {
		if applies(g.last) {
			g.rules = slices.Delete(g.rules, i, i+1)
			g.Network.Drop(d, trace.ByRule)
			return
		}
	}
}
