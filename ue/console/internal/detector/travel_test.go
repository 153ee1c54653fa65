package detector

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/ue/console/internal/why"
	"github.com/replbook/replbook/ue/trace"
)

const (
	hardly     = "servertravel Floor?NoSeamlessTravel"
	seamlessly = "servertravel Floor?SeamlessTravel"
)

// travel goes from the one map to itself, where every name is met again. Its game mode is chosen by the URL.
var _ = register(mechanism{
	name: "travel",
	declares: `class Ticket : PlayerState { var Seat int Replicated; var Miles int Replicated
		func CopyProperties(to Ticket) { to.Miles = Miles } }
		class Ferry : GameModeBase PlayerStateClass=Ticket {
		func GetSeamlessTravelActorList() []Actor {
			var kept []Actor
			for _, crate := range GetAllActorsOfClass(Crate) {
				if crate.Packed && !crate.IsNetStartupActor() { kept = append(kept, crate) }
			}
			return kept
		}
		}`,
	crate:    "var Packed bool",
	moves:    statements("@.Packed = true"),
	subjects: []string{"@.Packed"},
	injections: []injection{
		inject("not copied", "servertravel Floor?game=Ferry?SeamlessTravel | run 2s | ps1.Seat = # | "+
			""+seamlessly+" | run 3s",
			"ps1.Seat c1", why.WasBefore, why.NotCopied),
		inject("score", "ps1.Score = # | run 2s | "+seamlessly+" | run 3s", "ps1.Score c1", why.ScoreIsReset),
		inject("hard", "ps1.Score = # | run 2s | "+hardly+" | run 8s", "ps1.Score c1", why.HardForgets),
		inject("no login", seamlessly+" | run 2s", "gamemode.PostLogin", why.NoLoginOnTravel),
		inject("not listed", seamlessly+" | run 2s", "a c1", why.LeftWithMap, why.NotListed),
		inject("slow client", "loadtime c1 2s | "+seamlessly+" | run 1s", "gamestate c1",
			why.Gates[trace.GateClientTravelling], why.InTransit),
		inject("pause", hardly+" | run 2s", "c1", why.AwaitsServer),
		inject("loading", "loadtime c1 3s | "+hardly+" | run 7s", "placed c1", why.StillLoading),
		inject("open", "open Floor | run 1s", "c1", why.OpenedAlone),
		inject("alone", "on c1 open Floor | run 1s", "c1", why.WentAlone),
		inject("unheard", "cut c1 | "+hardly+" | run 5s", "c1", why.NeverFollowed),
		inject("timeout", "loadtime c1 9s | "+hardly+" | run 14s", "c1",
			why.LoadedTooLong).in("InitialConnectTimeout=7"),
		inject("slow server", "loadtime server 9s | "+hardly+" | run 9s", "c1", why.ServerTooSlow).
			in("InitialConnectTimeout=7"),
	},
})

// trips is not registered: the other mechanisms' moves take it for granted that the players and the game mode exist.
var trips = &mechanism{
	moves: append(statements("@.Packed = true", "@.Packed = true", "@.Plain = #", "@.Plain = #", "@.Plain = #",
		"@.Destroy()",
		"@.SetNetDormancy(DORM_DormantAll)", "if ps% != nil { ps%.Score = # }",
		"if ps% != nil { ps%.Score = # }"), commands(
		"servertravel Floor?game=Ferry?SeamlessTravel", "servertravel Floor?game=Ferry?SeamlessTravel", hardly,
		"loadtime c% 1s", "loadtime server 500ms", "on c% reconnect", "on c% disconnect", "open Floor",
		"spawn Crate a", "spawn Crate b", "spawn Crate c",
	)...),
	subjects: []string{"c%", "@", "@.Plain", "pawn%", "ps%", "pc%", "ps%.Score", "gamemode.PostLogin"},
}

func TestRandomTravels(t *testing.T) {
	total, seed := newTally(), *firstSeed
	for ; total.answers < *wanted/2 && total.lies < 10; seed++ {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			g := newGame(t, seed, total, "ServerTravelPause=1 "+systemOf(seed))
			g.playWith(5, trips, levels, badLinks)
		})
	}
	t.Logf("%d games: %d answers; %d false, %d not known", seed-*firstSeed, total.answers, total.lies, total.unknown)
	assert.Less(t, total.unknown*100, total.answers, `"I do not know" must be under 1% of answers`)
}
