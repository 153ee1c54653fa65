package recording

import (
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/replay"
	"github.com/replbook/replbook/ue/wire"
)

func packed(w *core.FBitWriter, values ...uint32) {
	for _, v := range values {
		w.SerializeIntPacked("", &v)
	}
}

func packet(header wire.BunchHeader, content *core.FBitWriter, from, n int) []byte {
	var w core.FBitWriter
	header.ChIndex, header.ChType, header.BReliable, header.NumBits = 1, wire.CHTYPE_Actor, true, n
	header.SerializeForReplay(&w.FArchive)
	w.AppendRange(content, from, n)
	wire.Terminate(&w.FArchive)
	return w.GetData()
}

// lamp is a file such as another game might write: an actor from the map, whose one bunch is in two pieces. It has
// an int32 that says 7, and the same bits again under a checksum that matches no type.
func lamp(name string) *replay.Recording {
	var export, bunch core.FBitWriter
	flags, actorWithProperties, noChecksums := uint8(1), 3, false
	packed(&export, 3)
	export.SerializeByte("", &flags)
	packed(&export, 0)
	export.SerializeString("", &name)

	packed(&bunch, 3)
	core.SerializeBits(&bunch.FArchive, "", &actorWithProperties, 2)
	packed(&bunch, 1+2*48+8)
	bunch.SerializeBool("", &noChecksums)
	for handle, seven := uint32(1), int32(7); handle <= 2; handle++ {
		packed(&bunch, handle, 32)
		bunch.SerializeInt32("", &seven)
	}
	packed(&bunch, 0)

	r := replay.New("lamp", "/Game/Hall", "", 1)
	r.Format, r.Branch, r.LengthMS = 0, "theirs", 1000
	r.Frames = []replay.Frame{{
		Seconds: 0.5, Exports: [][]byte{export.GetData()},
		Groups: []replay.Group{{Index: 1, Path: "/Game/Lamp.Lamp_C", Size: 2, Fields: []replay.Field{
			{Handle: 0, Checksum: replay.Checksum("Oil", "int32", 0, 0), Name: "Oil"},
			{Handle: 1, Checksum: replay.Checksum("Wick", "FWick", 0, 0), Name: "Wick"},
		}}},
		Packets: [][]byte{
			packet(wire.BunchHeader{BOpen: true, BPartial: true, BPartialInitial: true}, &bunch, 0, 64),
			packet(wire.BunchHeader{BPartial: true, BPartialFinal: true}, &bunch, 64, bunch.GetNumBits()-64),
		},
	}}
	return r
}

func TestPiecesAreJoinedAndOnlyKnownTypesGetValues(t *testing.T) {
	d := decoded(t, lamp("Lamp_12").Bytes())
	require.NoError(t, d.Err())
	assert.Equal(t, []string{
		"0.500 Lamp_12 is found in the map",
		"0.500 Lamp_12 Oil = 7",
		"0.500 Lamp_12 Wick = <32 bits: 11100000000000000000000000000000>",
	}, story(t, d, ""))
	assert.Contains(t, summary(d), "Lamp_C 1 1 123")
	blocks, err := d.Packet(t.Context(), 2)
	require.NoError(t, err)
	assert.Regexp(t, `(?s)piece.*pieces, joined.*Oil +7`, text.Terminal(blocks...))
}

func TestAFilesTextCannotCommandTheTerminal(t *testing.T) {
	r := lamp("\x1b[2Jlamp\n")
	r.Title = "\x1b]0;x\a"
	d := decoded(t, r.Bytes())
	assert.Contains(t, story(t, d, "")[1], "0.500 \ufffd[2Jlamp\ufffd field 0 = <32 bits")
	blocks, err := d.Packet(t.Context(), 2)
	require.NoError(t, err)
	assert.NotContains(t, summary(d)+text.Terminal(blocks...), "\x1b")
}

func TestABadPacketIsReportedAndTheRestIsRead(t *testing.T) {
	r := lamp("Lamp")
	r.Frames[0].Packets = slices.Insert(r.Frames[0].Packets, 0, []byte{0xff, 0xff})
	d := decoded(t, r.Bytes())
	assert.ErrorIs(t, d.Err(), ErrIncomplete)
	assert.ErrorContains(t, d.Err(), "1 part had to be skipped, the first at 0.500 s, in packet 1")
	assert.NotContains(t, summary(d), "Every bit")
	assert.Contains(t, story(t, d, ""), "0.500 Lamp Oil = 7")
}

func TestARefusalComesWithTheHeader(t *testing.T) {
	r := lamp("Lamp")
	r.Compressed = true
	_, header, err := Decode(t.Context(), r.Bytes())
	assert.ErrorContains(t, err, "Oodle")
	assert.Regexp(t, `(?s)Unreal 4\.23\.0.*/Game/Hall.*1 s`, text.Terminal(header...))
}

func FuzzDecode(f *testing.F) {
	f.Add(lamp("Lamp").Bytes())
	ours, err := os.ReadFile("../../../../tests/release/testdata/format1.replay")
	require.NoError(f, err)
	f.Add(ours)
	if file, err := os.ReadFile(unrealsPath); err == nil {
		f.Add(file[:5000])
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		d, _, err := Decode(t.Context(), file)
		if err != nil {
			return
		}
		_, err = d.Story(t.Context(), Selection{To: math.Inf(1), Lines: 10})
		require.NoError(t, err)
		require.NotContains(t, summary(d), "\x1b")
		eachPacket(t, d, func(labels []core.Label, data []byte) {
			if d.Err() == nil {
				require.Equal(t, -1, (&core.Labels{List: labels}).FirstUnlabelled(8*len(data)-7))
			}
		})
	})
}

// BenchmarkDecode reads Unreal's recording, played several times over.
func BenchmarkDecode(b *testing.B) {
	r, err := replay.Read(unrealsFile(b))
	require.NoError(b, err)
	once := r.Frames
	for _, times := range []int{1, 10, 100} {
		r.Frames = slices.Repeat(once, times)
		file := r.Bytes()
		b.Run(fmt.Sprint(times, "x"), func(b *testing.B) {
			b.SetBytes(int64(len(file)))
			for b.Loop() {
				require.NoError(b, decoded(b, file).Err())
			}
		})
	}
}
