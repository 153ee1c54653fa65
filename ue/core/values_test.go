package core

import (
	"encoding/hex"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func serializeString(ar *FArchive, s *string) { ar.SerializeString("s", s) }

func TestStrings(t *testing.T) {
	for text, want := range map[string]string{
		"": "00000000", "hi": "03000000686900", "é": "feffffffe9000000", "😀": "fdffffff3dd800de0000",
		"a\x00": "03000000610000",
	} {
		got, w := roundTrip(t, text, serializeString)
		require.Equal(t, text, got)
		require.Equal(t, want, hex.EncodeToString(w.GetData()))
	}
}

func TestStringNeedsNoNUL(t *testing.T) {
	r := NewBitReader([]byte("\x02\x00\x00\x00hi"), 48)
	var s string
	r.SerializeString("s", &s)
	require.Equal(t, "hi", s)
}

func TestStringLengthIsCheckedBeforeAllocating(t *testing.T) {
	for _, length := range []string{"\xff\xff\xff\x7f", "\x00\x00\x00\x80"} {
		data := []byte(length + "abc")
		require.Zero(t, testing.AllocsPerRun(1, func() {
			r := NewBitReader(data, 56)
			var s string
			if r.SerializeString("s", &s); r.Err() == nil {
				t.Fail()
			}
		}))
	}
}

func TestNames(t *testing.T) {
	for _, name := range []FName{"", "Door", "Door_3", "Door_0", "Door_03", "Door_", "_1", "7", "Door_99999999999",
		"Door_+1", "Tür_2"} {
		got, _ := roundTrip(t, name, func(ar *FArchive, n *FName) { ar.SerializeName("n", n) })
		require.Equal(t, name, got)
	}
	text, number := FName("Door_3").split()
	require.Equal(t, "Door", text)
	require.Equal(t, int32(4), number)

	got, w := roundTrip(t, FName("Actor"), func(ar *FArchive, n *FName) { ar.SerializeHardcodedName("n", n) })
	require.Equal(t, FName("Actor"), got)
	require.Equal(t, []byte{0x99, 0x01}, w.GetData())
}

func TestPackedVectors(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for _, c := range []struct {
		in, out FVector
		bits    int
	}{
		{FVector{}, FVector{}, 5 + 3*2},
		{FVector{0.5, -0.5, -1.5}, FVector{1, 0, -1}, 5 + 3*2},
		{FVector{100, -200, 3.4}, FVector{100, -200, 3}, 4 + 3*9},
		{FVector{1e9, -inf, nan}, FVector{1<<20 - 1, -1 << 20, 0}, 5 + 3*21},
	} {
		got, w := roundTrip(t, FVector_NetQuantize(c.in), func(ar *FArchive, v *FVector_NetQuantize) {
			v.NetSerialize(ar)
		})
		require.Equal(t, c.out, FVector(got))
		require.Equal(t, c.bits, w.GetNumBits(), "%v", c.in)
	}
}

func TestQuantizationErrorIsAtMostHalfAStep(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float32Range(-1, 1).Draw(t, "x")
		tenths, _ := roundTrip(t, FVector_NetQuantize10{Y: 5000 * x}, func(ar *FArchive, v *FVector_NetQuantize10) {
			v.NetSerialize(ar)
		})
		require.InDelta(t, 5000*x, tenths.Y, 0.0505)
		normal, _ := roundTrip(t, FVector_NetQuantizeNormal{Z: x}, func(ar *FArchive, v *FVector_NetQuantizeNormal) {
			v.NetSerialize(ar)
		})
		require.InDelta(t, x, normal.Z, 0.51/32767)
	})
}

func TestRotators(t *testing.T) {
	got, w := roundTrip(t, FRotator{-90, 359.9, 450}, func(ar *FArchive, r *FRotator) { r.SerializeCompressed(ar) })
	require.Equal(t, FRotator{270, 0, 90}, got)
	require.Equal(t, 3+2*8, w.GetNumBits())

	got, w = roundTrip(t, FRotator{Yaw: 45, Roll: float32(math.Inf(1))}, func(ar *FArchive, r *FRotator) {
		r.NetSerialize(ar)
	})
	require.Equal(t, FRotator{Yaw: 45}, got)
	require.Equal(t, 3+16, w.GetNumBits())
}

func TestVectorArithmetic(t *testing.T) {
	v := FVector{3, 0, 4}
	require.Equal(t, "{6, -0.5, 8}", v.Add(v).Sub(FVector{Y: 0.5}).String())
	require.Equal(t, float32(5), v.Size())
	require.False(t, v.IsNormalized())
	require.True(t, v.GetSafeNormal().IsNormalized())
	require.True(t, FVector{X: 1e-5}.GetSafeNormal().IsZero())
	require.True(t, FVector{Z: float32(math.Inf(-1))}.ContainsNaN())
	require.InDelta(t, 1, FRotator{Yaw: 90}.Vector().Y, 1e-6)
	require.InDelta(t, 1, FRotator{Pitch: 90}.Vector().Z, 1e-6)
}
