// These tests pass as they are. To make them an exercise: replrepl exercise start 4
package ch04

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
)

// newBarrel starts a listen server with one client, and spawns a barrel.
func newBarrel(t *testing.T) (*play.Game, *ABarrel) {
	g := play.StartWith(t, sim.Config{Classes: play.Classes(t, ue.Register[ABarrel]), Mode: sim.Listen, Clients: 1})
	barrel := ue.SpawnActor[ABarrel](g.Server.World)
	g.Settle()
	return g, barrel
}

func TestWitnessesHearOneWhoosh(t *testing.T) {
	defer blank.Catch(t)
	g, barrel := newBarrel(t)
	barrel.Ignite()
	g.Settle()
	assert.Equal(t, 1, play.On(g, 1, barrel).Whooshes, "a multicast reaches the clients that are there")
	assert.True(t, play.On(g, 1, barrel).Flames, "a client lights its flames in the OnRep")
	assert.Equal(t, 1, barrel.Whooshes, "a multicast runs on the server too, with no help")
	assert.True(t, barrel.Flames, "no OnRep runs on the server, unless the server calls it")
}

func TestALateJoinerSeesOnlyTheFlames(t *testing.T) {
	defer blank.Catch(t)
	g, barrel := newBarrel(t)
	barrel.Ignite()
	late := play.On(g, g.Latecomer(), barrel)
	assert.True(t, late.Flames, "a call is not kept for those who come later, and a property is")
	assert.Zero(t, late.Whooshes, "an OnRep runs for late joiners, so it is no place for a one-off sound")
}

func TestALostPacketCostsOnlyTheWhoosh(t *testing.T) {
	defer blank.Catch(t)
	g, barrel := newBarrel(t)
	g.DropNext("c1", "MulticastWhoosh")
	barrel.Ignite()
	g.Settle()
	assert.True(t, play.On(g, 1, barrel).Flames, "a lost property is sent again")
	assert.Zero(t, play.On(g, 1, barrel).Whooshes, "a lost unreliable call is not")
}
