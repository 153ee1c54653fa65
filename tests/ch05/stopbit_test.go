// These tests pass as they are. To make them an exercise: replrepl exercise start 5.3
package ch05

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/wire"
)

func TestTheStopBitGivesTheLengthInBits(t *testing.T) {
	defer blank.Catch(t)
	for _, bit := range []bool{false, true} {
		for length := range 20 {
			var w core.FBitWriter
			for range length {
				w.SerializeBool("bit", &bit)
			}
			wire.Terminate(&w.FArchive)

			r, err := wire.Unterminate(w.GetData())
			assert.NoError(t, err, "any 1 in the last byte can be the stop bit, its lowest too")
			assert.Equal(t, length, r.GetBitsLeft(),
				"the data is all that comes before the highest 1 of the last byte, and not that 1")
		}
	}
}

func TestADatagramWithNoStopBitIsRefused(t *testing.T) {
	defer blank.Catch(t)
	for _, datagram := range [][]byte{{}, {0}, {0xff, 0}} {
		_, err := wire.Unterminate(datagram)
		assert.ErrorIs(t, err, wire.ErrNoStopBit,
			"%v: padding is under a byte long, so a good datagram never ends in a zero byte", datagram)
	}
}
