// These tests pass as they are. To make them an exercise: replrepl exercise start 19.4
package ch19

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/character"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/socket"
)

// A leap is an acrobat's game, over a link of 100 ms each way.
type leap struct {
	*play.Game
	server, owner *AAcrobat
}

// leaping starts a game in which c1's acrobat jumped half a second ago, and has begun to come down.
func leaping(t *testing.T, jumpSpeed float32) leap {
	classes := play.Classes(t, character.Register, ue.Register[UAcrobatMovement], ue.Register[AAcrobat])
	g := play.StartWith(t, sim.Config{
		Classes: classes, Clients: 1, Game: ue.Game{Pawn: ue.StaticClass[AAcrobat](classes)},
	})
	server := ue.Cast[AAcrobat](g.Pawn(1))
	l := leap{g, server, play.On(g, 1, server)}
	l.server.CharacterMovement.JumpZVelocity, l.owner.CharacterMovement.JumpZVelocity = jumpSpeed, jumpSpeed
	g.Network.SetEmulation("", socket.FPacketSimulationSettings{PktLag: 100})
	g.Run(second)
	g.Forget()
	l.owner.Jump()
	g.Run(second / 2)
	return l
}

// jump presses the key for a frame, and returns the owner's upward speed after it.
func (l leap) jump() float32 {
	l.owner.Jump()
	l.Step()
	return l.owner.Velocity.Z
}

const frameOfGravity = 980.0 / second

func TestAnAcrobatJumpsOnceInTheAir(t *testing.T) {
	defer blank.Catch(t)
	for _, speed := range []float32{420, 480} {
		l := leaping(t, speed)
		assert.InDelta(t, speed-15*frameOfGravity, l.owner.Velocity.Z, 1,
			"the first jump is an ordinary one, and nothing more happens until the key is pressed again")
		for range 2 {
			assert.InDelta(t, speed-frameOfGravity, l.jump(), 1,
				"after each landing there is one jump in the air, which sets the upward speed to JumpZVelocity")
			l.Run(5)
			assert.InDelta(t, speed-7*frameOfGravity, l.jump(), 1,
				"with its second jump spent, an acrobat ignores the key and falls as any character does")
			l.Run(2 * second)
			assert.Equal(t, character.MOVE_Walking, l.owner.CharacterMovement.MovementMode, "an acrobat must land")
			l.jump()
			l.Run(second / 2)
		}
		assert.Zero(t, wrongMoves(l.Game), "the server must make the same jumps, in the same moves")
	}
}

func TestTheSecondJumpSurvivesAReplay(t *testing.T) {
	defer blank.Catch(t)
	l := leaping(t, 420)

	l.server.Location.Y += 100 // the correction is about a move before the jump, and arrives after it
	l.jump()
	l.Run(4)

	assert.InDelta(t, 100, l.owner.Location.Y, 0.1, "the owner takes the server's position")
	assert.InDelta(t, 420-5*frameOfGravity, l.owner.Velocity.Z, 1,
		"a replay starts from before the jump: "+
			"the memory of having jumped must be something that a correction restores")
}

func TestACorrectionGivesNoThirdJump(t *testing.T) {
	defer blank.Catch(t)
	l := leaping(t, 420)
	l.jump()
	l.Run(4)

	l.server.Location.Y += 100 // this one is about a move after the jump
	l.Run(6)

	assert.InDelta(t, 420-12*frameOfGravity, l.jump(), 1,
		"a correction from after the second jump must say that it is spent")
}

func TestAnAcrobatWhoNeverJumpedHasOneJumpInTheAir(t *testing.T) {
	defer blank.Catch(t)
	l := leaping(t, 420)
	l.Run(second)

	l.server.Location.Z = 2000
	l.Run(second / 2)

	assert.InDelta(t, 420-frameOfGravity, l.jump(), 1, "a fall from a ledge leaves the jump in the air unspent")
}

func TestAnAcrobatFallsByTheMovesOwnTime(t *testing.T) {
	defer blank.Catch(t)
	l := leaping(t, 420)
	before := l.jump()

	l.owner.CharacterMovement.MoveAutonomous(0.1, 0, ue.FVector{})

	assert.InDelta(t, before-98, l.owner.Velocity.Z, 1, "moves differ in length, and each must fall for its own dt")
}
