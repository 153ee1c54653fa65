// These tests pass as they are. To make them an exercise: replrepl exercise start 5.4
package ch05

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/ue/core"
)

func writeHit(hit *FHit) *core.FBitWriter {
	var out core.FBitWriter
	hit.Serialize(&out.FArchive)
	return &out
}

// sendHit writes a hit, and reads it over what the receiver had from the last one.
func sendHit(t *testing.T, hit FHit) (arrived FHit, bits int) {
	out := writeHit(&hit)
	in := core.NewBitReader(out.GetData(), out.GetNumBits())
	arrived = FHit{Landed: !hit.Landed, Health: 7, Zone: 3, Heading: 45}
	arrived.Serialize(&in.FArchive)
	require.NoError(t, in.Err(), "the reader must ask for no more bits than the writer gave")
	require.Equal(t, out.GetNumBits(), in.Pos(), "the reader must stop where the writer did")
	return arrived, out.GetNumBits()
}

func TestEveryHitFitsInTwentyBits(t *testing.T) {
	defer blank.Catch(t)
	for health := int32(-100); health <= 100; health++ {
		for zone := range uint32(5) {
			hit := FHit{Landed: true, Health: health, Zone: zone}
			arrived, bits := sendHit(t, hit)
			require.Equal(t, hit, arrived, "a bounded integer runs from 0 to one below its limit")
			require.LessOrEqual(t, bits, 20, "a value with known limits needs only the bits that tell it apart")
		}
	}
}

func TestAHeadingPointsTheSameWay(t *testing.T) {
	defer blank.Catch(t)
	for heading := float32(-800); heading <= 800; heading += 0.25 {
		arrived, bits := sendHit(t, FHit{Landed: true, Heading: heading})
		off := math.Abs(math.Remainder(float64(arrived.Heading-heading), 360))
		require.LessOrEqual(t, off, 0.75, "send the nearest step of a turn: %v arrived as %v", heading, arrived.Heading)
		require.LessOrEqual(t, bits, 20, "an angle is a fraction of one turn, however many turns it is written with")
	}
}

func TestAMissIsOneBit(t *testing.T) {
	defer blank.Catch(t)
	arrived, bits := sendHit(t, FHit{Health: -30, Zone: 2, Heading: 90})
	assert.Equal(t, 1, bits, "a flag in front can say that nothing follows")
	assert.Equal(t, FHit{}, arrived, "what is not sent keeps the reader's old value, unless the reader clears it")
}

func TestWritingLeavesTheHitAlone(t *testing.T) {
	defer blank.Catch(t)
	for _, landed := range []bool{true, false} {
		hit := FHit{Landed: landed, Health: -30, Zone: 2, Heading: -100.1}
		before := hit
		writeHit(&hit)
		assert.Equal(t, before, hit, "one function goes both ways, so store only while the archive is loading")
	}
}

func TestAnyBitsMakeAPossibleHit(t *testing.T) {
	defer blank.Catch(t)
	for pattern := range uint32(1 << 20) {
		in := core.NewBitReader([]byte{byte(pattern), byte(pattern >> 8), byte(pattern >> 16)}, 20)
		var hit FHit
		hit.Serialize(&in.FArchive)
		if hit.Health < -100 || hit.Health > 100 || hit.Zone > 4 {
			require.FailNow(t, fmt.Sprintf("read %+v", hit),
				"a stranger chooses the bits, and only a bounded integer keeps its limit")
		}
	}
}
