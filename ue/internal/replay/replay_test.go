package replay

import (
	"bytes"
	"encoding/binary"
	"os"
	"runtime/metrics"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func sample() *Recording {
	r := New("mätch", "/Game/Arena", "5.0", 77)
	r.LengthMS = 3000
	bell := Group{Index: 1, Path: "/Script/Game.Bell", Size: 5, Fields: []Field{{1, 11, "Rung"}, {4, 44, "Note_2"}}}
	r.Frames = []Frame{
		{Seconds: 0.5, Groups: []Group{bell, {Index: 2, Path: "Bell_ClassNetCache", Size: 1}},
			Exports: [][]byte{{6, 0}}, Levels: []string{"/Game/Cave"}, Packets: [][]byte{{1}, {2, 3}}},
		{Seconds: 1, Groups: []Group{{Index: 2, Fields: []Field{{0, 9, "Ring"}}}}},
		{Seconds: 3, Packets: [][]byte{{4}}},
	}
	r.Events = []Event{{"labels", "prompt", "", 5, []byte("bell")}}
	r.Checkpoints = []Checkpoint{{
		NextFrame: 2, Destroyed: []string{"/Game/Arena.door"}, GUIDs: []GUID{{3, 5, "bell"}}, Groups: []Group{bell},
		Frame: Frame{Seconds: 2, Packets: [][]byte{{5}}},
	}}
	return r
}

func TestARecordingIsReadAsItWasWritten(t *testing.T) {
	want := sample()
	got, err := Read(want.Bytes())
	require.NoError(t, err)
	want.endMS = want.LengthMS
	assert.Equal(t, want, got)
	assert.Nil(t, got.CheckpointBefore(1.9))
	assert.Same(t, &got.Checkpoints[0], got.CheckpointBefore(2))
}

func TestAFileCutAnywhereGivesItsWholeFramesAndSaysThatItIsCut(t *testing.T) {
	whole := sample()
	file, most := whole.Bytes(), 0
	for size := 4; size < len(file); size++ {
		r, err := Read(file[:size])
		if err != nil {
			require.ErrorContains(t, err, "its header is cut short", "at %d", size)
			continue
		}
		require.ErrorContains(t, r.Damage, "cut short", "at %d", size)
		require.GreaterOrEqual(t, len(r.Frames), most)
		most = len(r.Frames)
		require.Equal(t, whole.Frames[:most], append([]Frame{}, r.Frames...))
	}
	assert.Equal(t, 2, most)
}

func TestARefusalGivesEveryCauseAndTheHeader(t *testing.T) {
	for want, change := range map[string]func(*Header){
		"Oodle":                     func(h *Header) { h.Compressed = true },
		"encrypted; and it is comp": func(h *Header) { h.FileVersion, h.Encrypted, h.Compressed = 6, true, true },
		"file version 7, not 5":     func(h *Header) { h.FileVersion = 7 },
		"demo version 19, not 14)":  func(h *Header) { h.DemoVersion = 19 },
		"network version 5, not 11": func(h *Header) { h.EngineNetworkVersion = 5 },
		"later replrepl wrote it":   func(h *Header) { h.Format = Format + 1 },
	} {
		r := sample()
		change(&r.Header)
		_, err := Read(r.Bytes())
		var refusal *Refusal
		require.ErrorAs(t, err, &refusal, want)
		assert.ErrorContains(t, err, want)
		assert.Equal(t, "mätch", refusal.Header.Title)
	}
}

func TestNothingIsBelievedOfALayoutThatDoesNotFit(t *testing.T) {
	file := sample().Bytes()
	file[4] = 6 // whose flag for encryption falls on other bytes
	file[bytes.Index(file, []byte{0x3d, 0xa1, 0xf5, 0x2c})-8] = 1
	_, err := Read(file)
	var refusal *Refusal
	require.ErrorAs(t, err, &refusal)
	assert.Equal(t, Header{FileVersion: 6}, refusal.Header)
	assert.NotContains(t, err.Error(), "encrypted")
}

func TestAHugeLengthAnywhereAllocatesLittle(t *testing.T) {
	file := sample().Bytes()
	for _, huge := range []uint32{0x7fffffff, 0x80000001, 0x0effffff, 0x05000000} {
		for at := 4; at+4 <= len(file); at++ {
			bad := slices.Clone(file)
			binary.LittleEndian.PutUint32(bad[at:], huge)
			require.Less(t, allocatedBy(func() { _, _ = Read(bad) }), uint64(1<<20), "%#x at %d", huge, at)
		}
	}
}

func allocatedBy(f func()) uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	before := sample[0].Value.Uint64()
	f()
	metrics.Read(sample)
	return sample[0].Value.Uint64() - before
}

func TestUnrealsRecordingSurvivesBeingWrittenAgain(t *testing.T) {
	file, err := os.ReadFile("../../../../shared/unreal/replays/shootergame.replay")
	if err != nil {
		t.Skip("Unreal's recording is not here; see CONTRIBUTING.md")
	}
	r, err := Read(file)
	require.NoError(t, err)
	require.NoError(t, r.Damage)
	require.Len(t, r.Checkpoints, 2)
	again, err := Read(r.Bytes())
	require.NoError(t, err)
	assert.Equal(t, r, again)

	var table Table
	table.Add(r.Checkpoints[1].Groups)
	state := table.Find("/Script/ShooterGame.ShooterGameState")
	array, _ := state.Field(22)
	element, _ := state.Field(23)
	assert.Equal(t, array.Checksum, Checksum("TeamScores", "TArray", 0, 0))
	assert.Equal(t, element.Checksum, Checksum("TeamScores", "int32", 0, array.Checksum))
}
