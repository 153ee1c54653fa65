// These tests pass as they are. To make them an exercise: replrepl exercise start 9.3
package ch09

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
)

// bob floats a new buoy at each height in turn, and returns how many times the client's had to change.
func bob(t *testing.T, heights ...float32) (updates int) {
	t.Helper()
	g := play.Start(t, 1, ue.Register[ABuoy])
	buoy := ue.SpawnActor[ABuoy](g.Server.World)
	g.Settle()
	seen := play.On(g, 1, buoy)
	for _, height := range heights {
		before := seen.Shown
		buoy.Float(height)
		g.Run(2)
		require.Equal(t, height, buoy.Height, "the server's own height must stay exact")
		require.InDelta(t, height, seen.Shown, Slack, "small steps add up: measure from what the client was last sent")
		if seen.Shown != before {
			updates++
		}
	}
	return updates
}

func TestARippleIsSentOnceAtAnyHeight(t *testing.T) {
	defer blank.Catch(t)
	for level := float32(-9); level <= 9; level += 0.5 {
		ripple := slices.Repeat([]float32{level - 0.125, level + 0.125}, 4)
		require.LessOrEqual(t, bob(t, ripple...), 1,
			"any difference from the shadow is sent, and rounding makes one if a ripple crosses a step: %v", level)
	}
}

func TestNothingIsSentWithinTheSlack(t *testing.T) {
	defer blank.Catch(t)
	assert.Zero(t, bob(t, 0.5, Slack, -Slack, 0), "a client that is within Slack, or at it, needs no update")
}

func TestATideIsFollowedBothWays(t *testing.T) {
	defer blank.Catch(t)
	for _, step := range []float32{0.125, -0.125} {
		var tide []float32
		for i := range 90 {
			tide = append(tide, float32(i+1)*step)
		}
		assert.LessOrEqual(t, bob(t, tide...), 11, "an update should buy the whole of Slack before the next is needed")
	}
}
