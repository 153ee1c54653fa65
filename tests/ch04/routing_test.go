// These tests pin the routing tables. For the exercises: replrepl exercise start 4
package ch04

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
)

// An AThing has a call of each kind, reliable and not, and counts those that run on this machine.
type AThing struct {
	ue.AActor
	ran int

	Server            func() `ue:"Server"`
	Client            func() `ue:"Client"`
	Multicast         func() `ue:"NetMulticast"`
	ReliableServer    func() `ue:"Server,Reliable"`
	ReliableClient    func() `ue:"Client,Reliable"`
	ReliableMulticast func() `ue:"NetMulticast,Reliable"`
}

func (a *AThing) Construct() {
	a.AActor.Construct()
	a.BReplicates = true
}

func (a *AThing) Server_Implementation()            { a.ran++ }
func (a *AThing) Client_Implementation()            { a.ran++ }
func (a *AThing) Multicast_Implementation()         { a.ran++ }
func (a *AThing) ReliableServer_Implementation()    { a.ran++ }
func (a *AThing) ReliableClient_Implementation()    { a.ran++ }
func (a *AThing) ReliableMulticast_Implementation() { a.ran++ }

// Machines by number. As an owner, the server is a listen server's host.
const (
	nobody = iota - 1
	server
	c1
	c2
)

var routes = []struct {
	name          string
	caller, owner int
	runsOn        [3]string // for a Server, a Client and a NetMulticast call
}{
	{"the server calls, c1 owns", server, c1, [3]string{"server", "c1", "server c1 c2"}},
	{"the server calls, the host owns", server, server, [3]string{"server", "server", "server c1 c2"}},
	{"the server calls, nobody owns", server, nobody, [3]string{"server", "server", "server c1 c2"}},
	{"c1 calls, c1 owns", c1, c1, [3]string{"server", "c1", "c1"}},
	{"c1 calls, c2 owns", c1, c2, [3]string{"", "c1", "c1"}},
	{"c1 calls, the host owns", c1, server, [3]string{"", "c1", "c1"}},
	{"c1 calls, nobody owns", c1, nobody, [3]string{"", "c1", "c1"}},
}

func newThing(g *play.Game, owner int) *AThing {
	thing := ue.SpawnActor[AThing](g.Server.World)
	if owner != nobody {
		thing.SetOwner(g.Controller(g.Machines()[owner]).Pawn)
	}
	g.Settle()
	return thing
}

// whereItRan settles, and names each machine once for every call that has run there since it was last asked.
func whereItRan(g *play.Game, thing *AThing) string {
	g.Settle()
	var names []string
	for n, machine := range g.Machines() {
		for copied := play.On(g, n, thing); copied.ran > 0; copied.ran-- {
			names = append(names, machine.Name)
		}
	}
	return strings.Join(names, " ")
}

func TestEveryCellOfBothTables(t *testing.T) {
	for mode, kind := range map[sim.Mode]string{sim.Dedicated: "dedicated", sim.Listen: "listen"} {
		for _, route := range routes {
			if mode == sim.Dedicated && route.owner == server {
				continue // it has no host
			}
			t.Run(fmt.Sprint(kind, ": ", route.name), func(t *testing.T) {
				defer blank.Catch(t)
				g := play.StartWith(t, sim.Config{
					Classes: play.Classes(t, ue.Register[AThing]), Mode: mode, Clients: 2,
				})
				thing := newThing(g, route.owner)
				from := play.On(g, route.caller, thing)
				for i, call := range []func(){from.Server, from.Client, from.Multicast, from.ReliableServer,
					from.ReliableClient, from.ReliableMulticast} {
					call()
					assert.Equal(t, route.runsOn[i%3], whereItRan(g, thing), "a %s call, reliable: %t",
						[]string{"Server", "Client", "NetMulticast"}[i%3], i >= 3)
				}
			})
		}
	}
}

func TestTheServerJudgesOwnershipForItself(t *testing.T) {
	defer blank.Catch(t)
	g := play.Start(t, 2, ue.Register[AThing])
	thing := newThing(g, c1)
	forged := play.On(g, c2, thing)
	forged.SetOwner(play.On(g, c2, g.Controller(g.Clients[1])))
	require.NotNil(t, forged.GetNetConnection(), "c2 believes that it owns the thing, so it sends the call")
	forged.ReliableServer()
	assert.Empty(t, whereItRan(g, thing), "the server follows its own chain of owners")
}

func TestACallInFlightCanLoseItsOwner(t *testing.T) {
	defer blank.Catch(t)
	g := play.Start(t, 2, ue.Register[AThing])
	thing := newThing(g, c1)
	play.On(g, c1, thing).ReliableServer()
	thing.SetOwner(nil)
	assert.Empty(t, whereItRan(g, thing), "reliable means that it arrives, not that it runs")
	assert.True(t, g.Connected(g.Clients[0]), "the client did nothing wrong")
}

func TestOnlyTwoUnreliableMulticastsFitInAnUpdate(t *testing.T) {
	defer blank.Catch(t)
	g := play.Start(t, 1, ue.Register[AThing])
	thing := newThing(g, nobody)
	for range 3 {
		thing.Multicast()
	}
	assert.Equal(t, "server server server c1 c1", whereItRan(g, thing),
		"net.MaxRPCPerNetUpdate drops the rest, on a perfect link too")
}
