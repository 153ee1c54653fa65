// These tests pass as they are. To make them an exercise: replrepl exercise start 3
package ch03

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
)

// enlist spawns a soldier, and has c1 possess it.
func enlist(t *testing.T) (*play.Game, *ASoldier) {
	g := play.Start(t, 2, ue.Register[ASoldier])
	soldier := ue.SpawnActor[ASoldier](g.Server.World)
	soldier.Face = 7
	g.Controller(g.Clients[0]).Possess(soldier)
	g.Settle()
	return g, soldier
}

func TestEverybodySeesHealth(t *testing.T) {
	defer blank.Catch(t)
	g, soldier := enlist(t)
	soldier.Health = 80
	g.Settle()
	assert.EqualValues(t, 80, play.On(g, 1, soldier).Health, "a property with no condition goes to the owner")
	assert.EqualValues(t, 80, play.On(g, 2, soldier).Health,
		"a property with no condition goes to the other players too")
	assert.NotNil(t, play.On(g, 2, soldier).PlayerState, "the parent's properties are listed by the parent's method")
}

func TestGrenadesAreASecret(t *testing.T) {
	defer blank.Catch(t)
	g, soldier := enlist(t)
	soldier.Grenades = 3
	g.Settle()
	assert.EqualValues(t, 3, play.On(g, 1, soldier).Grenades, "the owner must be sent the grenades")
	assert.Zero(t, play.On(g, 2, soldier).Grenades, "whatever is sent to a client, its player can read")

	late := g.Latecomer()
	assert.Zero(t, play.On(g, late, soldier).Grenades, "a late joiner's first update must keep the secret too")
}

func TestAnOldLeanIsNotEchoed(t *testing.T) {
	defer blank.Catch(t)
	g, soldier := enlist(t)
	play.On(g, 1, soldier).Lean = 20 // the player has leant further
	soldier.Lean = 10                // than the server has yet heard
	g.Settle()
	assert.EqualValues(t, 20, play.On(g, 1, soldier).Lean,
		"the server's value is older than the owner's, and must not overwrite it")
	assert.EqualValues(t, 10, play.On(g, 2, soldier).Lean, "the others have only the server to tell them")

	soldier.ReplicatedMovement.BRepPhysics, soldier.Lean = true, 5
	g.Settle()
	assert.EqualValues(t, 20, play.On(g, 1, soldier).Lean, "the owner's lean must stand even while physics replicates")
}

func TestTheFaceIsSentOnce(t *testing.T) {
	defer blank.Catch(t)
	g, soldier := enlist(t)
	soldier.Face = 8
	g.Settle()
	assert.EqualValues(t, 7, play.On(g, 2, soldier).Face, "the face comes with the spawn, and never again")
	assert.EqualValues(t, 7, play.On(g, 1, soldier).Face,
		"the owner too is sent the face with the spawn, and only then")
}
