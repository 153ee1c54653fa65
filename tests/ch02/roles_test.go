// These tests pin the rules of chapter 2. For its exercises: replrepl exercise start 2
package ch02

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
)

// roles returns an actor's Role on the server, c1 and c2, with ROLE_None where there is no copy.
func roles(g *play.Game, actor ue.Actor) (found [3]ue.ENetRole) {
	for n := range found {
		if copied := play.On(g, n, ue.ActorOf(actor)); copied != nil {
			found[n] = copied.Role
		}
	}
	return found
}

const (
	absent     = ue.ROLE_None
	simulated  = ue.ROLE_SimulatedProxy
	autonomous = ue.ROLE_AutonomousProxy
	authority  = ue.ROLE_Authority
)

func TestWhoHasWhichActor(t *testing.T) {
	defer blank.Catch(t)
	g := play.Start(t, 2)
	player := g.Controller(g.Clients[0])
	assert.Equal(t, [3]ue.ENetRole{authority, absent, absent}, roles(g, g.Server.World.GetAuthGameMode()),
		"the rules stay on the server")
	assert.Equal(t, [3]ue.ENetRole{authority, simulated, simulated}, roles(g, g.Server.World.GetGameState()),
		"everybody has the game state")
	assert.Equal(t, [3]ue.ENetRole{authority, autonomous, absent}, roles(g, player),
		"only its own player has a controller")
	assert.Equal(t, [3]ue.ENetRole{authority, simulated, simulated}, roles(g, player.PlayerState),
		"everybody has every player state")
	assert.Equal(t, [3]ue.ENetRole{authority, autonomous, simulated}, roles(g, player.Pawn),
		"the role is lowered for all but the owner")
}

func TestOwningIsNotDriving(t *testing.T) {
	defer blank.Catch(t)
	g := play.Start(t, 2, ue.Register[ACrate])
	crate := ue.SpawnActor[ACrate](g.Server.World)
	crate.SetOwner(g.Pawn(1))
	g.Settle()
	assert.Same(t, g.Connection(g.Clients[0]), crate.GetNetConnection(),
		"the chain of owners leads through the pawn to its player")
	assert.Equal(t, [3]ue.ENetRole{authority, simulated, simulated}, roles(g, crate),
		"an owner does not make an actor autonomous")
}

func TestPossessingMovesTheRole(t *testing.T) {
	defer blank.Catch(t)
	g := play.Start(t, 2)
	player := g.Controller(g.Clients[0])
	body, tank := player.Pawn, ue.SpawnActor[ue.APawn](g.Server.World)
	player.Possess(tank)
	g.Settle()
	assert.Equal(t, [3]ue.ENetRole{authority, autonomous, simulated}, roles(g, tank), "the new pawn is driven")
	assert.Equal(t, [3]ue.ENetRole{authority, simulated, simulated}, roles(g, body),
		"the pawn that was left is simulated everywhere")
	assert.Nil(t, body.GetNetConnection(), "a pawn that is no longer possessed has no owning connection")
}

func TestAClientHasAuthorityOverWhatItSpawns(t *testing.T) {
	defer blank.Catch(t)
	g := play.Start(t, 2, ue.Register[ACrate])
	crate := ue.SpawnActor[ACrate](g.Clients[0].World)
	g.Settle()
	require.True(t, crate.HasAuthority(), "authority means being the original, not being on the server")
	assert.Zero(t, countCrates(g.Server.World), "actors replicate from the server only")
}
