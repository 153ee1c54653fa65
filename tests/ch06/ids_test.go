// These tests pass as they are. To make them an exercise: replrepl exercise start 6
package ch06

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/ue/wire"
)

func TestAnIdMeansTheNearestCounter(t *testing.T) {
	defer blank.Catch(t)
	for _, c := range []struct {
		last, sent, want int
		because          string
	}{
		{100, 101, 101, "the usual case is the next one"},
		{100, 98, 98, "a late packet is just behind, and not nearly a whole lap ahead"},
		{16383, 2, 16386, "after the wrap, a small id is a newer packet"},
		{16386, 16380, 16380, "just after the wrap, a large id is an older packet"},
		{100_000, 1700, 100_004, "the counter keeps its laps"},
		{0, 8191, 8191, "less than half a lap ahead is ahead"},
		{0, 8192, -8192, "exactly half a lap counts as behind"},
	} {
		assert.Equal(t, c.want, wire.MakeRelative(c.sent, c.last, wire.MAX_PACKETID), "%d after %d: %s", c.sent,
			c.last, c.because)
	}
}

func TestACircleMayHaveAnySize(t *testing.T) {
	defer blank.Catch(t)
	assert.Equal(t, 3, wire.BestSignedDifference(1, 1022, 1024), "a channel's sequences wrap sooner: go by modulus")
}
