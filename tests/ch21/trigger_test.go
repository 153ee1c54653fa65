// These tests pass as they are. To make them an exercise: replrepl exercise start 21.4
package ch21

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
)

// pull samples a trigger in frames 1 to last, loses the client's packets of some of them, and returns what was fired.
func pull(t *testing.T, last int, pressed, lost func(frame int) bool) []uint8 {
	g := play.Start(t, 1, ue.Register[ATrigger])
	trigger := ue.SpawnActor[ATrigger](g.Server.World)
	trigger.SetOwner(g.Controller(g.Clients[0]))
	g.Settle()
	frame := 0
	g.Network.Intercept = func(d *socket.Datagram) {
		if d.From == "c1" && frame <= last && lost(frame) {
			g.Network.Drop(d, trace.ByRule)
		}
	}
	for frame = 1; frame <= last; frame++ {
		play.On(g, 1, trigger).Sample(pressed(frame))
		g.Step()
	}
	g.Step()
	return trigger.Fired
}

func during(first, last int) func(int) bool {
	return func(frame int) bool { return first <= frame && frame <= last }
}

func TestEachPressFiresOnce(t *testing.T) {
	defer blank.Catch(t)
	odd := func(frame int) bool { return frame%2 == 1 }
	assert.Equal(t, []uint8{1, 3, 5}, pull(t, 5, odd, during(0, 0)),
		"a press is repeated in 32 calls, so the server must remember how far it has got")
	assert.Equal(t, []uint8{1, 3, 5}, pull(t, 6, odd, during(1, 5)),
		"one call that gets through settles all the frames before it, oldest first")
}

func TestARunOfLossesIsMadeGood(t *testing.T) {
	defer blank.Catch(t)
	assert.Equal(t, []uint8{10, 11}, pull(t, 45, during(10, 11), during(10, 40)),
		"32 bits hold this frame and the 31 before it")
	assert.Equal(t, []uint8{11}, pull(t, 45, during(10, 11), during(10, 41)),
		"a longer run loses only the presses that have fallen out of the history")
}

func TestTheFrameNumberWraps(t *testing.T) {
	defer blank.Catch(t)
	assert.Equal(t, []uint8{254, 255, 0, 1}, pull(t, 260, during(254, 257), during(253, 258)),
		"a number that wraps cannot be compared with <: subtract, or count up to it")
}
