package detector

import (
	"github.com/replbook/replbook/ue/console/internal/why"
	"github.com/replbook/replbook/ue/trace"
)

// A timer changes the game by itself, which would void every promise, so these fire before the next question.
var _ = register(mechanism{
	name: "timers",
	crate: `func Bump() { Local += 1 }
		func Arm() { SetTimer(Bump, 0.1) }`,
	moves: append(commands("if @ != nil { @.Arm() }; run 4"),
		move{line: "on c% if @ != nil { @.Arm() }; run 4", isCommand: true, mistake: "client wrote"}),
	subjects: []string{"@.Bump", "@.Arm", "@.Local"},
	injections: []injection{
		inject("the server's alone", "a.Arm() | run 9", "a.Local c1", why.ByTimer).saying("in a.Arm"),
		inject("pending", "a.Arm()", "a.Bump", why.TimerPending),
		inject("died", "a.Arm() | a.Destroy() | run 9", "a.Bump", why.TimerDied),
		inject("life span", "a.SetLifeSpan(0.1) | run 1s", "a c1", why.Occasions[trace.OfLifeSpan], why.LifeSpanSet),
	},
})

var _ = register(mechanism{
	name: "players",
	declares: `class Record : PlayerState { var Kills int Replicated }
		class Match : GameMode { }`,
	moves: statements("if pawn% != nil { pawn%.Destroy() }", "if pc% != nil { pc%.UnPossess() }",
		"if pc% != nil && pawn1 != nil { pc%.Possess(pawn1) }", "if pc% != nil && pc%.Pawn == nil { "+
			"gamemode.RestartPlayer(pc%) }"),
	subjects: []string{"pc%.Pawn", "pawn%.Controller", "pawn%.Role", "pawn%.Owner", "pawn%", "pc%.Possess"},
	injections: []injection{
		inject("no respawn", "pawn1.Destroy() | run 9", "pc1.Pawn c1", why.NotRespawned),
		inject("no class", "gamemode.DefaultPawnClass = nil | join | run 1s", "pawn3",
			why.Restarts[trace.RestartNoClass]),
		inject("returned", "join name=Ada | run 1s | ps3.Kills = 5 | leave c3 | run 1s | join name=Ada | run "+
			"2s", "ps4.Kills c1",
			why.KeptState).in("gamemode=Match playerstate=Record"),
	},
})

var _ = register(mechanism{
	name:     "short lives",
	declares: "class Shot : Actor bReplicates bNetTemporary { var Power int Replicated }",
	crate:    "var Fired Shot",
	moves: statements("@.Fired = SpawnActor(Shot); @.Fired.Power = #; @.Friend = @.Fired",
		"if @.Fired != nil { @.Fired.Power = # }",
		"if @.Fired != nil { @.Fired.Destroy() }", "if @ != a && a != nil { @.AttachToActor(a) }",
		"@.DetachFromActor()"),
	subjects: []string{"Shot_1", "Shot_2", "Shot_1.Power", "@.Fired.Power", "@.Friend", "@.Location"},
})
