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

// A porch is a door, and c1's visitor standing at it. Both are the server's copies.
type porch struct {
	*play.Game
	visitor *AVisitor
	door    *ADoor
}

func newPorch(t *testing.T) porch {
	classes := play.Classes(t, ue.Register[ADoor], ue.Register[AVisitor])
	g := play.StartWith(t, sim.Config{
		Classes: classes, Clients: 2, Game: ue.Game{Pawn: ue.StaticClass[AVisitor](classes)},
	})
	p := porch{g, ue.Cast[AVisitor](g.Pawn(1)), ue.SpawnActor[ADoor](g.Server.World)}
	p.door.Location = p.visitor.Location
	g.Settle()
	return p
}

// push makes the call on c1. It has not arrived when push returns.
func (p porch) push(angle int32) {
	play.On(p.Game, 1, p.visitor).ServerPush(play.On(p.Game, 1, p.door), angle)
}

func TestAPushMovesTheDoorForEverybody(t *testing.T) {
	defer blank.Catch(t)
	p := newPorch(t)
	for _, angle := range []int32{90, 45, 0} {
		p.push(angle)
		p.Settle()
		assert.Equal(t, angle, play.On(p.Game, 2, p.door).Angle,
			"the call changes the server's door, and the property tells the rest")
	}
}

func TestAnImpossibleAngleIsACheat(t *testing.T) {
	defer blank.Catch(t)
	for _, angle := range []int32{-1, 91} {
		p := newPorch(t)
		p.push(angle)
		p.Settle()
		assert.Zero(t, p.door.Angle, "arguments are whatever the client says they are")
		assert.False(t, p.Connected(p.Clients[0]), "no honest client sends %d, so validation should fail", angle)
		assert.True(t, p.Connected(p.Clients[1]), "only the caller is thrown out")
	}
}

func TestBeingOutOfReachIsNot(t *testing.T) {
	defer blank.Catch(t)
	p := newPorch(t)
	p.push(90)
	p.visitor.Location.Y += Reach + 1 // a blast throws the visitor back while the call is on its way
	p.Settle()
	assert.Zero(t, p.door.Angle, "the server judges reach by its own world")
	assert.True(t, p.Connected(p.Clients[0]),
		"an honest client acts on an old world: refuse the call, but keep the player")
}

func TestNorIsPushingADoorThatHasGone(t *testing.T) {
	defer blank.Catch(t)
	p := newPorch(t)
	p.push(90)
	p.door.Destroy()
	assert.NotPanics(t, p.Settle, "an actor that is destroyed while the call is on its way arrives as nil")
	assert.True(t, p.Connected(p.Clients[0]), "a nil door is bad luck, not cheating")
}

func TestADoorAtArmsLengthMoves(t *testing.T) {
	defer blank.Catch(t)
	p := newPorch(t)
	p.door.Location.Y = p.visitor.Location.Y + Reach
	p.push(90)
	p.Settle()
	assert.EqualValues(t, 90, p.door.Angle, "a door that is exactly Reach away is within reach")
}
