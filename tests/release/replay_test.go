package release

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/console"
)

func withRecording(t *testing.T, entries ...string) (output string) {
	var out strings.Builder
	files := memoryFiles{"game.repl": stored(t, "format1.repl"), "old.replay": stored(t, "format1.replay")}
	c, err := console.New(console.Options{Files: files, Out: &out})
	require.NoError(t, err)
	for _, entry := range entries {
		require.NoError(t, c.Exec(t.Context(), entry), entry)
	}
	return strings.Join(strings.Fields(out.String()), " ")
}

func TestARecordingInFormat1StillPlays(t *testing.T) {
	const state = `on demo expect bell.Lit && bell.Stats.Health == 2.5 && bell.Stats.Title == "Größe" && ` +
		"bell.Notes[1] == 5 && bell.Pairs[0].Count == 2 && bell.Items[0].Count == 4 && bell.Other == tower && " +
		"bell.Lock.Code == 7 && tower.Lock.Code == 8 && echo.Rung == 6 && bell.Location.Z == 300 && ruin == nil"
	withRecording(t, "load game.repl", "demoplay old.replay",
		"run 500ms", "on demo expect bell.Rung == 0 && ruin != nil",
		"run 1500ms", state, "on demo expect bell.Rung == 1 && bell.Heard == 2",
		"run 3s", "on demo expect bell.Rung == 2 && bell.Heard == 100",
		"demoscrub 3.2", state, "on demo expect bell.Rung == 1 && bell.Heard == 0") // from the checkpoint
}

func TestARecordingInFormat1IsStillDecoded(t *testing.T) {
	output := withRecording(t, "decode old.replay", "decode old.replay story")
	for _, want := range []string{
		"replrepl, as 4.21, in format 1", "4 frames, 4 packets, 14 bunches", "at 3 s: 1 packet, 6 bunches",
		"Every bit of every packet is accounted for.",
		"bell Ring(times=2, by=tower)", "bell Hush()", "ruin is destroyed", "tower.Lock Code = 8", "echo Rung = 6",
		"bell ReplicatedMovement = at {100, 200, 300}", "bell Lit = true", "bell Stats.Health = 2.5",
		`bell Stats.Title = "Größe"`, "bell Notes = {2 long: [0]=4, [1]=5}", "bell Other = tower",
		"bell Pairs = {1 long: [0].Kind=1, [0].Count=2}", "bell Items changes by <224 bits",
		"Strength = 3", "is deleted",
	} {
		require.Contains(t, output, want)
	}
}
