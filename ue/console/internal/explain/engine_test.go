package explain_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/walkthroughs"
)

// start returns a function that types an entry into a fresh console, and returns what it printed.
func start(t testing.TB) func(entry string) string {
	var out bytes.Buffer
	c, err := walkthroughs.NewConsole(&out)
	require.NoError(t, err)
	return func(entry string) string {
		out.Reset()
		require.NoError(t, c.Exec(t.Context(), entry), entry)
		return out.String()
	}
}

func TestStackIsTheEnginesOwnInUnrealsNames(t *testing.T) {
	do := start(t)
	for _, entry := range []string{"spawn Weapon gun", "settle", "drop next to c1 carrying gun.Ammo", "gun.Ammo = 29",
		"run 8"} {
		do(entry)
	}
	for words, innermost := range map[string]string{
		"":                   "FRepLayout::CallRepNotifies",
		"marked for resend":  "FRepLayout::ReceivedNak",
		"gun spawned server": "UWorld::addActor",
	} {
		rows := strings.Split(strings.TrimSpace(do("stack "+words)), "\n")
		assert.Equal(t, innermost, strings.Fields(rows[1])[0], words)
		for _, row := range rows[1:] {
			assert.Regexp(t, `^  [\w:]+ +ue/[\w/]+\.go:\d+$`, row)
		}
	}
	assert.Contains(t, do("stack gun spawned server"), ", server: gun spawned")
	assert.Regexp(t, `(?s)UActorChannel::ProcessBunch.*UNetDriver::TickDispatch`, do("stack c2 gun BeginPlay"))
}

func BenchmarkAThousandActors(b *testing.B) {
	for name, class := range map[string]string{
		"idle": "class Thing : Actor bReplicates { var N int Replicated }",
		"changing": "class Thing : Actor bReplicates { var N int Replicated; func Tick(dt float) { if HasAuthority() " +
			"{ N++ } } }",
	} {
		b.Run(name, func(b *testing.B) {
			do := start(b)
			for _, entry := range []string{class, "spawn Thing t count=1000", "run 2s"} {
				do(entry)
			}
			for b.Loop() {
				do("run 1s")
			}
		})
	}
}

func BenchmarkThirtyTwoClientsWatchEachOthersPawns(b *testing.B) {
	do := start(b)
	do("class Hero : Pawn { var N int Replicated; func Tick() { if HasAuthority() { N++ } } }")
	for b.Loop() {
		do("new clients=32 pawn=Hero")
	}
}
