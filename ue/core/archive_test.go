package core

import (
	"encoding/hex"
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestRecordedPrimitives(t *testing.T) {
	file, err := os.ReadFile("../../../shared/unreal/vectors/peer-primitives.json")
	if os.IsNotExist(err) {
		t.Skip("the recorded vectors are not here")
	}
	require.NoError(t, err)
	var recording struct {
		Vectors []struct {
			Op, Hex    string
			Value, Max uint32
			Bits       int
		}
	}
	require.NoError(t, json.Unmarshal(file, &recording))
	require.NotEmpty(t, recording.Vectors)
	for _, v := range recording.Vectors {
		serialize := func(ar *FArchive, n *uint32) { ar.SerializeIntPacked("n", n) }
		if v.Op == "int" {
			serialize = func(ar *FArchive, n *uint32) { ar.SerializeInt("n", n, v.Max) }
		}
		got, w := roundTrip(t, v.Value, serialize)
		require.Equal(t, v.Value, got, "%+v", v)
		require.Equal(t, v.Bits, w.GetNumBits(), "%+v", v)
		require.Equal(t, v.Hex, hex.EncodeToString(w.GetData()), "%+v", v)
	}
}

// roundTrip saves a value and loads it again. It also checks that the load uses every bit, that
// every bit is labelled, and that every truncation is an error.
func roundTrip[T any](t require.TestingT, value T, serialize func(*FArchive, *T)) (T, *FBitWriter) {
	w := &FBitWriter{FArchive{Labels: new(Labels)}}
	serialize(&w.FArchive, &value)
	require.NoError(t, w.Err())
	require.Equal(t, -1, w.Labels.FirstUnlabelled(w.GetNumBits()))
	for n := range w.GetNumBits() {
		r := NewBitReader(w.GetData(), n)
		serialize(&r.FArchive, new(T))
		require.ErrorIs(t, r.Err(), ErrOverflow)
	}
	var got T
	r := w.Reader()
	serialize(&r.FArchive, &got)
	require.NoError(t, r.Err())
	require.True(t, r.AtEnd())
	return got, w
}

func TestBitsGoLowFirstAndUnaligned(t *testing.T) {
	var w FBitWriter
	flag, n := true, 0x1234
	w.SerializeBool("flag", &flag)
	SerializeBits(&w.FArchive, "n", &n, 14)
	require.Equal(t, []byte{0x69, 0x24}, w.GetData())
}

func TestAnyWidthsRoundTrip(t *testing.T) {
	var w FBitWriter // reused, so that stale bits would show
	rapid.Check(t, func(t *rapid.T) {
		widths := rapid.SliceOf(rapid.IntRange(0, 64)).Draw(t, "widths")
		var want []uint64
		w.Reset()
		for _, width := range widths {
			v := rapid.Uint64().Draw(t, "v")
			SerializeBits(&w.FArchive, "v", &v, width)
			want = append(want, v<<(64-width)>>(64-width))
		}
		r := NewBitReader(w.GetData(), w.GetNumBits())
		for i, width := range widths {
			var got uint64
			SerializeBits(&r.FArchive, "v", &got, width)
			require.Equal(t, want[i], got)
		}
		require.NoError(t, r.Err())
	})
}

func TestAppendRangeCopiesExactlyThoseBits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := rapid.SliceOfN(rapid.Byte(), 0, 80).Draw(t, "data")
		from := rapid.IntRange(0, 8*len(data)).Draw(t, "from")
		n := rapid.IntRange(0, 8*len(data)-from).Draw(t, "n")
		lead := rapid.IntRange(0, 20).Draw(t, "lead")
		var src, got, want FBitWriter
		src.SerializeBytes("data", data)
		got.put(math.MaxUint64, lead)
		got.AppendRange(&src, from, n)
		want.put(math.MaxUint64, lead)
		for i := from; i < from+n; i++ {
			want.put(uint64(data[i/8]>>(i%8)), 1)
		}
		require.Equal(t, want.GetNumBits(), got.GetNumBits())
		require.Equal(t, want.GetData(), got.GetData())
	})
}

func TestBytesRoundTripAtAnyOffset(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := rapid.SliceOfN(rapid.Byte(), 0, 40).Draw(t, "data")
		lead := rapid.IntRange(0, 9).Draw(t, "lead")
		var w FBitWriter
		w.put(0, lead)
		w.SerializeBytes("data", data)
		r := w.Reader()
		r.Sub(lead)
		got := make([]byte, len(data))
		r.SerializeBytes("data", got)
		require.Equal(t, data, got)
		require.True(t, r.AtEnd())
	})
}

func TestBoundedIntegerWidthDependsOnTheValue(t *testing.T) {
	for _, c := range []struct{ value, limit, bits uint32 }{
		{0, 1, 0}, {0, 3, 2}, {1, 3, 1}, {7, 15, 3}, {8, 24, 4}, {2048, 10240, 13},
		{math.MaxUint32 - 1, math.MaxUint32, 32},
	} {
		got, w := roundTrip(t, c.value, func(ar *FArchive, v *uint32) { ar.SerializeInt("n", v, c.limit) })
		require.Equal(t, c.value, got)
		require.Equal(t, int(c.bits), w.GetNumBits(), "%+v", c)
	}
}

func TestPackedIntegerMustFitIn32Bits(t *testing.T) {
	for _, data := range []string{"\x01\x01\x01\x01\x01\x00", "\xff\xff\xff\xff\x20"} {
		r := NewBitReader([]byte(data), 48)
		r.SerializeIntPacked("n", new(uint32))
		require.ErrorIs(t, r.Err(), errPackedTooLong)
	}
}

func TestErrorsStick(t *testing.T) {
	r := NewBitReader([]byte{0xff}, 8)
	r.SerializeInt32("too wide", new(int32))
	flag := true
	r.SerializeBool("flag", &flag)
	require.False(t, flag)
	require.False(t, r.PeekBit())
	require.Zero(t, r.GetBitsLeft())
	require.ErrorIs(t, r.Err(), ErrOverflow)
}

func TestSubIsBoundedAndCloneIsPrivate(t *testing.T) {
	data := []byte{0xf0, 0xff}
	r := NewBitReader(data, 16)
	r.Sub(4)
	sub := r.Sub(8)
	clone := sub.Clone()
	data[0] = 0
	var b uint8
	clone.SerializeByte("b", &b)
	require.Equal(t, uint8(0xff), b)
	SerializeBits(&sub.FArchive, "too wide", new(int), 9)
	require.Error(t, sub.Err())
	require.NoError(t, r.Err())
	require.Equal(t, 4, r.GetBitsLeft())
	for _, n := range []int{-1, 5} {
		r := r
		sub := r.Sub(n)
		require.Error(t, r.Err())
		require.True(t, sub.AtEnd())
	}
}

func TestLabelsFollowTheirBitsAndAreCutWithThem(t *testing.T) {
	src := FBitWriter{FArchive{Labels: new(Labels)}}
	flag, n := true, 300
	src.BeginGroup("pair")
	src.SerializeBool("flag", &flag)
	SerializeBits(&src.FArchive, "n", &n, 20)
	src.EndGroup("both")
	dst := FBitWriter{FArchive{Labels: new(Labels)}}
	dst.Append(&src)
	dst.AppendRange(&src, 3, 4)
	require.Equal(t, strings.TrimPrefix(`
  bit width  as sent           field        value
    0    21                    pair         both
    0     1  1                   flag       1
    1    20  001101001000000…    n          300
   21     4                    pair (part)  both
   21     4  1101                n (part)   300
`, "\n"), dst.Labels.Tree(dst.GetData()))
	require.Equal(t, -1, dst.Labels.FirstUnlabelled(25))
	dst.put(0, 1)
	dst.SerializeBool("after a gap", &flag)
	require.Equal(t, 25, dst.Labels.FirstUnlabelled(27))
}

func FuzzReader(f *testing.F) {
	f.Add([]byte("\x00\x03\x00\x00\x00hi\x00"))
	f.Add([]byte("\x00\x00\x00\x00\x80"))
	f.Add([]byte("\x01\x04\x00\x00\x00\x00\x00\x02\x03\x04\x05\x06\xff\xff\xff\xff\xff"))
	f.Fuzz(func(t *testing.T, data []byte) {
		r := NewBitReader(data, 8*len(data))
		r.Labels = new(Labels)
		for ar := &r.FArchive; !r.AtEnd(); {
			var op uint8
			ar.SerializeByte("op", &op)
			var v FVector
			var n uint32
			switch op % 7 {
			case 0:
				ar.SerializeString("s", new(string))
			case 1:
				ar.SerializeName("name", new(FName))
			case 2:
				(*FVector_NetQuantize100)(&v).NetSerialize(ar)
			case 3:
				(*FVector_NetQuantizeNormal)(&v).NetSerialize(ar)
			case 4:
				new(FRotator).NetSerialize(ar)
			case 5:
				ar.SerializeIntPacked("n", new(uint32))
			case 6:
				ar.SerializeInt("n", &n, uint32(op))
			}
			require.False(t, v.ContainsNaN())
			require.LessOrEqual(t, n, max(uint32(op), 1)-1)
		}
		if r.Err() == nil {
			require.Equal(t, -1, r.Labels.FirstUnlabelled(8*len(data)))
		}
		require.NotEmpty(t, r.Labels.Tree(data))
	})
}

func TestTreeLinesUpWideNames(t *testing.T) {
	labels := Labels{List: []Label{{Name: "Ammo", Value: "1"}, {Name: "弹药", Value: "2"}, {Name: "スピード", Value: "3"}}}
	require.Equal(t, strings.TrimPrefix(`
  bit width  field     value
    0     0  Ammo      1
    0     0  弹药      2
    0     0  スピード  3
`, "\n"), labels.Tree(nil))
}
