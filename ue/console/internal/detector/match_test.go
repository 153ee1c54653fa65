package detector

import (
	"github.com/replbook/replbook/ue/console/internal/why"
	"github.com/replbook/replbook/ue/trace"
)

const (
	trusting = "spawn Character ch | pc1.Possess(ch) | run 1s | trust := ch.CharacterMovement | " +
		"trust.bIgnoreClientMovementErrorChecksAndCorrection = true | "
	accepting = "trust.bServerAcceptClientAuthoritativePosition = true | "
	leaping   = "on c1 ch.Location.X += 300 | run 1s | "
	doubting  = "trust.bIgnoreClientMovementErrorChecksAndCorrection = false | run 1s"
)

var _ = register(mechanism{
	name:     "a match",
	declares: "class Waiting : GameMode bDelayedStart { }",
	moves:    commands("run 3s"),
	subjects: []string{"gamestate.GetServerWorldTimeSeconds"},
	blames:   map[*why.Cause]string{why.OnceTrusted: "trusted"},
	injections: []injection{
		inject("waiting", "run 1", "pawn1 c1", why.Restarts[trace.RestartRefused]).
			in("gamemode=Waiting").saying("WaitingToStart"),
		inject("missed start", "gamemode.EndMatch() | join | run 2s", "gamestate.HandleMatchHasStarted c3",
			why.NeverRan, why.HookAdvice).in("gamemode=GameMode"),
		inject("by hand", "run 1", "gamestate.OnRep_MatchState server", why.OnRepByEngine).in("gamemode=GameMode"),
		inject("early clock", "run 1", "gamestate.GetServerWorldTimeSeconds c1", why.ClockUnheard),
		inject("late clock", "run 5s | join | run 2s", "gamestate.GetServerWorldTimeSeconds c3",
			why.ClockBehind, why.ClockWasStale),
		inject("bot", "spawn Pawn drone | drone.SpawnDefaultController() | drone.Destroy()", "AIController_1 server",
			why.Occasions[trace.OfPawnEnding]),
		inject("adopted", trusting+accepting+leaping+doubting, "ch.ClientAdjustPosition", why.OnceTrusted),
		inject("only ignored", trusting+leaping+doubting, "ch.ClientAdjustPosition", why.EndedApart).saying("300 cm"),
	},
})
