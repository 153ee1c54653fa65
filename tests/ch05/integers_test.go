// These tests pass as they are. To make them an exercise: replrepl exercise start 5
package ch05

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/ue/core"
)

func TestABoundedIntegerStopsWhenTheNextBitCannotBeSet(t *testing.T) {
	defer blank.Catch(t)
	for _, c := range []struct {
		value, limit uint32
		width        int
		because      string
	}{
		{1, 10, 4, "1 + 8 is below 10, so the reader cannot tell 1 from 9 without the fourth bit"},
		{2, 10, 3, "2 + 8 is not below 10: the limit itself is not a possible value"},
		{5, 10, 3, "5 + 8 is not below 10, so the fourth bit must be 0 and is not sent"},
		{9, 10, 4, "9 needs its fourth bit"},
		{3, 16, 4, "under a power of two, every value has the same width"},
		{0, 1, 0, "with one possible value, there is nothing to say"},
	} {
		var w core.FBitWriter
		w.SerializeInt("n", &c.value, c.limit)
		assert.Equal(t, c.width, w.GetNumBits(), "%d under a limit of %d: %s", c.value, c.limit, c.because)
	}
}

func TestTheReaderStopsWhereTheWriterDid(t *testing.T) {
	defer blank.Catch(t)
	const limit = 24
	var w core.FBitWriter
	for value := range uint32(limit) {
		w.SerializeInt("n", &value, limit)
	}
	r := w.Reader()
	for want := range uint32(limit) {
		var got uint32
		r.SerializeInt("n", &got, limit)
		assert.Equal(t, want, got,
			"the reader does not know the value, so only bits already moved may decide when to stop")
	}
	assert.True(t, r.AtEnd(), "the reader must take exactly the bits that were written")
}

func TestAPackedIntegerSpendsEightBitsOnSeven(t *testing.T) {
	defer blank.Catch(t)
	for _, c := range []struct {
		value uint32
		bytes []byte
	}{
		{0, []byte{0x00}},
		{127, []byte{0xfe}},
		{128, []byte{0x01, 0x02}},
		{300, []byte{0x59, 0x04}},
		{math.MaxUint32, []byte{0xff, 0xff, 0xff, 0xff, 0x1e}},
	} {
		var w core.FBitWriter
		w.SerializeIntPacked("n", &c.value)
		assert.Equal(t, c.bytes, w.GetData(),
			"%d: bit 0 of a group says that another follows, and the last group is the last that is needed", c.value)

		var got uint32
		r := core.NewBitReader(c.bytes, 8*len(c.bytes))
		r.SerializeIntPacked("n", &got)
		assert.Equal(t, c.value, got, "groups come lowest first, with seven bits of the value in each")
	}
}

func TestAPackedIntegerMayNotGoOnForEver(t *testing.T) {
	defer blank.Catch(t)
	for because, data := range map[string][]byte{
		"a sixth group cannot belong to a 32-bit number":   {1, 1, 1, 1, 1, 0},
		"the fifth group has room for four bits, not five": {1, 1, 1, 1, 0x20},
	} {
		r := core.NewBitReader(data, 8*len(data))
		r.SerializeIntPacked("n", new(uint32))
		assert.Error(t, r.Err(), because)
	}
}

// labelsOf writes a flag and two integers, and returns how the integers were labelled.
func labelsOf(serialize func(ar *core.FArchive, name string, v *uint32)) []core.Label {
	var w core.FBitWriter
	w.Labels = new(core.Labels)
	w.SerializeBool("flag", new(true))
	serialize(&w.FArchive, "gold", new(uint32(3)))
	serialize(&w.FArchive, "gems", new(uint32(5)))
	return w.Labels.List[1:]
}

var twoBytes = []core.Label{
	{Name: "gold", Value: "3", Offset: 1, Width: 8}, {Name: "gems", Value: "5", Offset: 9, Width: 8},
}

const labelled = "finishInt labels the bits from start onward, so note ar.pos before the first is moved"

func TestABoundedIntegerLabelsItsBits(t *testing.T) {
	defer blank.Catch(t)
	bounded := func(ar *core.FArchive, name string, v *uint32) { ar.SerializeInt(name, v, 256) }
	assert.Equal(t, twoBytes, labelsOf(bounded), labelled)
}

func TestAPackedIntegerLabelsItsBits(t *testing.T) {
	defer blank.Catch(t)
	assert.Equal(t, twoBytes, labelsOf((*core.FArchive).SerializeIntPacked), labelled)
}
