package recording

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/payload"
	"github.com/replbook/replbook/ue/wire"
)

const unrealsPath = "../../../../../shared/unreal/replays/shootergame.replay"

func unrealsFile(t testing.TB) []byte {
	file, err := os.ReadFile(unrealsPath)
	if err != nil {
		t.Skip("Unreal's recording is not here; see CONTRIBUTING.md")
	}
	return file
}

func decoded(t testing.TB, file []byte) *Decoded {
	d, _, err := Decode(t.Context(), file)
	require.NoError(t, err)
	return d
}

// story returns the lines with single spaces between their columns.
func story(t testing.TB, d *Decoded, only string) (lines []string) {
	blocks, err := d.Story(t.Context(), Selection{To: math.Inf(1), Only: only, Lines: math.MaxInt})
	require.NoError(t, err)
	for _, row := range blocks[0].Rows[1:] {
		lines = append(lines, row[0].String()+" "+row[2].String()+" "+row[3].String())
	}
	return lines
}

func summary(d *Decoded) string {
	return strings.Join(strings.Fields(text.Terminal(d.Summary(15)...)), " ")
}

// eachPacket visits the labels of the stream's packets, and then of the checkpoints'.
func eachPacket(t testing.TB, d *Decoded, visit func(labels []core.Label, data []byte)) {
	labelling := func() *reader {
		r := newReader(d.names)
		r.labelled = func(int) bool { return true }
		r.dissected = func(_ string, labels []core.Label, data []byte) { visit(labels, data) }
		return r
	}
	require.NoError(t, d.play(t.Context(), labelling(), func() bool { return true }))
	for i := range d.file.Checkpoints {
		labelling().readCheckpoint(&d.file.Checkpoints[i])
	}
}

func TestEveryBitOfUnrealsRecordingHasOneLabel(t *testing.T) {
	d, packets := decoded(t, unrealsFile(t)), 0
	require.NoError(t, d.Err())
	eachPacket(t, d, func(labels []core.Label, data []byte) {
		packets++
		next := 0
		for _, label := range labels {
			if !label.Group {
				require.Equal(t, next, label.Offset, "packet %d, %s", packets, label.Name)
				next += label.Width
			}
		}
		require.Equal(t, 8*len(data), next, "packet %d", packets)
	})
	assert.Equal(t, 926+2, packets)
}

// Reading would not notice a writer that chose a wider size class than Unreal's, or a flag that it leaves clear.
func TestOurWritersGiveUnrealsBits(t *testing.T) {
	d, counts := decoded(t, unrealsFile(t)), map[string]int{}
	var pawn, rocket quantizations
	for key, k := range d.names.kinds {
		if k.movement != nil && strings.Contains(key.group.Path, "Rocket") {
			rocket = k.movement
		} else if k.movement != nil {
			pawn = k.movement
		}
	}
	eachPacket(t, d, func(labels []core.Label, data []byte) {
		owner := ""
		for _, label := range labels {
			var serialize func(*core.FArchive)
			switch label.Name {
			case "content block":
				owner = label.Value
				continue
			case "bunch header":
				serialize = new(wire.BunchHeader).SerializeForReplay
			case "bSerializeLocation":
				serialize = new(payload.SpawnInfo).Serialize
			case "ReplicatedMovement":
				m := pawn[0]
				if strings.Contains(owner, "Rocket") {
					m = rocket[0]
				}
				serialize = m.NetSerialize
			default:
				continue
			}
			theirs := core.NewBitReader(data, 8*len(data))
			theirs.Sub(label.Offset)
			rest := theirs
			serialize(&rest.FArchive)
			var want, got core.FBitWriter
			read := theirs.Sub(rest.Pos() - label.Offset)
			want.AppendUnread(&read)
			serialize(&got.FArchive)
			require.Equal(t, want.GetNumBits(), got.GetNumBits(), label)
			require.Equal(t, want.GetData(), got.GetData(), label)
			counts[label.Name]++
		}
	})
	assert.Equal(t, map[string]int{"bunch header": 1133, "bSerializeLocation": 48, "ReplicatedMovement": 747}, counts)
}

// These are the figures that chapter 28 and the fidelity page quote.
func TestUnrealsRecordingIsAsTheBookSays(t *testing.T) {
	d := decoded(t, unrealsFile(t))
	for _, want := range []string{
		"engine Unreal 4.23.0", "map /Game/Maps/Sanctuary", "length 70.6 s",
		"4,323 frames, 926 packets, 1,079 bunches, 239,776 bits",
		"checkpoint 1 at 30 s: 1 packet, 27 bunches", "checkpoint 2 at 60 s: 1 packet, 27 bunches",
		"Every bit of every packet is accounted for.",
		"BotPawn_C 2 406 90,667 PlayerPawn_C 2 407 85,594",
		"BotPawn_C.ReplicatedMovement 404 53,732 PlayerPawn_C.ReplicatedMovement 321 43,628",
		"ReplayLastTransformUpdateTimeStamp 406 19,488", "ReplayLastTransformUpdateTimeStamp 405 19,440",
		"RPC calls bits ShooterPlayerState.BroadcastDeath 2 196",
	} {
		assert.Contains(t, summary(d), want)
	}
	assert.Len(t, unrealsFile(t), 134_288)
	assert.Len(t, d.stream.actors, 36)
	assert.Len(t, d.stream.byCall, 1)
	all := story(t, d, "")
	for _, want := range []string{
		"0.400 ShooterGameState#12 Role = ROLE_Authority",
		"0.400 ShooterGameState#12 RemoteRole = ROLE_SimulatedProxy",
		"0.541 WorldInfo_0 Role = ROLE_Authority",
		"15.009 BotPawn_C#20 Controller = #10",
		"38.044 ProjRocket_C#38 is spawned at {-1651.8, 24958.2, 326.6}",
		"38.044 ProjRocket_C#38 ReplicatedMovement = at {-1652, 24958, 327} facing {357.1875, 274.21875, 0} " +
			"moving {166, -1991, -96}",
		"39.020 ProjRocket_C#38 bExploded = true", "40.997 ProjRocket_C#38 is destroyed",
		"39.273 PlayerPawn_C#24 Health = 35",
		"49.821 PlayerPawn_C#24 bTearOff = true", "49.821 PlayerPawn_C#24 is torn off",
		"49.821 WeapGun_C#32 is destroyed", "49.821 WeapLauncher_C#36 is destroyed",
		"50.012 ShooterPlayerState#8 Score = 2",
		"50.312 ShooterGameState#12 TeamScores = {1 long: [0]=1}",
	} {
		assert.Contains(t, all, want)
	}
	assert.True(t, strings.HasPrefix(story(t, d, "BroadcastDeath")[0], "49.821 ShooterPlayerState#6 "))
	for key := range d.names.kinds {
		assert.NotContains(t, key.field.Name, "Ammo")
	}
	blocks, err := d.Packet(t.Context(), 634)
	require.NoError(t, err)
	packet := strings.Join(strings.Fields(text.Terminal(blocks...)), " ")
	for _, want := range []string{
		"19 bytes", "0 37 bunch header channel 2, reliable, 108 bits", "37 108 content block",
		"47 1 0 FieldNetIndex 0 (BroadcastDeath)", "(KillerPlayerState)", "(KillerDamageType)", "(KilledPlayerState)",
		"ShooterPlayerState#8?", "ShooterPlayerState#6?", "Default__DmgType_Instant_C",
		"56 89 properties", "145 1 1 stop bit", "146 6 000000 padding",
	} {
		assert.Contains(t, packet, want)
	}
}

func TestHalfOfUnrealsRecordingShowsWhatItHolds(t *testing.T) {
	file := unrealsFile(t)
	whole, half := decoded(t, file), decoded(t, file[:len(file)/2])
	assert.ErrorIs(t, half.Err(), ErrIncomplete)
	assert.ErrorContains(t, half.Err(), "cut short")
	assert.Zero(t, half.stream.problems)
	clock := story(t, half, "RemainingTime")
	assert.Greater(t, len(clock), 30)
	assert.Equal(t, story(t, whole, "RemainingTime")[:len(clock)], clock)
}
