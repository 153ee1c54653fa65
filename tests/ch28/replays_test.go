// These tests pass as they are. To make them an exercise: replrepl exercise start 28
package ch28

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/demo"
	"github.com/replbook/replbook/ue/sim"
)

const second = 30 // frames

// recordAndPlay records whatever game does, with a checkpoint every two seconds, and starts to play it.
func recordAndPlay(t *testing.T, s *sim.Sim, game func()) *demo.UDemoNetDriver {
	s.Server.World.Settings.DemoCheckpointUploadDelayInSeconds = 2
	recording, err := demo.StartRecordingReplay(s.Server.World, "match")
	require.NoError(t, err)
	game()
	recording.StopRecordingReplay()
	playback, err := s.PlayReplay(recording.Bytes())
	require.NoError(t, err)
	return playback
}

func TestTheKillCamSeesWhatItShould(t *testing.T) {
	defer blank.Catch(t)
	classes := ue.NewClasses()
	require.NoError(t, ue.Register[ASniper](classes),
		"list each property once, with a condition that a property can have")
	s, err := sim.New(sim.Config{Classes: classes, Clients: 2, Game: ue.Game{Pawn: ue.StaticClass[ASniper](classes)}})
	require.NoError(t, err)
	sniper := ue.Cast[ASniper](s.Controller(s.Clients[0]).Pawn)
	sniper.Radio = "hold"
	recordAndPlay(t, s, func() {
		s.Run(5)
		sniper.Breath, sniper.Zoom, sniper.Taunt, sniper.Radio, sniper.Glint = 3, 8, "gg", "go left", true
		sniper.Location.Z = 500
		s.Run(second)
	})
	s.Run(second)

	owner, enemy := sim.Copy(s, s.Clients[0], sniper), sim.Copy(s, s.Clients[1], sniper)
	var replay *ASniper
	for _, actor := range s.Demo.World.Actors() {
		if played := ue.Cast[ASniper](actor); played != nil && played.Location.Z == 500 {
			replay = played
		}
	}
	require.NotNil(t, replay, "the pawn's own properties must replicate too: call the parent's version")
	who := func(has func(*ASniper) bool) [3]bool { return [3]bool{has(owner), has(enemy), has(replay)} }
	const order = " (the owner, an enemy, the replay)"
	assert.Equal(t, [3]bool{true, false, true}, who(func(s *ASniper) bool { return s.Breath == 3 }),
		"Breath is for its player and for the replay, and a replay owns nothing"+order)
	assert.Equal(t, [3]bool{false, false, true}, who(func(s *ASniper) bool { return s.Zoom == 8 }),
		"Zoom must cost the live players nothing"+order)
	assert.Equal(t, [3]bool{true, true, false}, who(func(s *ASniper) bool { return s.Taunt == "gg" }),
		"Taunt is for every player, and a replay is one more client unless a condition says otherwise"+order)
	assert.Equal(t, [3]bool{true, false, false}, who(func(s *ASniper) bool { return s.Radio != "" }),
		"Radio is for its player alone"+order)
	assert.Equal(t, [3]bool{false, true, false}, who(func(s *ASniper) bool { return s.Glint }),
		"Glint is for the other players, and a replay too sees a simulated proxy"+order)
}

func TestTheMinimapIsRightAtAnyMoment(t *testing.T) {
	defer blank.Catch(t)
	classes := ue.NewClasses()
	require.NoError(t, ue.Register[AFlag](classes))
	s, err := sim.New(sim.Config{Classes: classes, Clients: 1})
	require.NoError(t, err)
	held := func(m *sim.Machine) [3]int { return ue.GetSubsystem[Minimap](m.World).Held }
	spawn := func(team int32) *AFlag {
		flag := ue.Cast[AFlag](s.Server.World.SpawnActorDeferred(ue.StaticClass[AFlag](classes)))
		flag.Team = team
		flag.FinishSpawning()
		return flag
	}

	// What the minimap should show in the middle of each second.
	want := [][3]int{{1, 1, 0}, {0, 1, 1}, {0, 1, 2}, {0, 2, 1}, {0, 0, 2}, {0, 0, 2}}
	var hill, mill, ford *AFlag
	hill, mill = spawn(0), spawn(1)
	playback := recordAndPlay(t, s, func() {
		for i, change := range []func(){
			func() {}, func() { hill.Team = 2 }, func() { ford = spawn(2) }, func() { ford.Team = 1 },
			func() { mill.Team = 2; s.Run(5); ford.Team = 2; s.Run(5); hill.Destroy() }, func() {},
		} {
			end := s.Frame + second
			change()
			s.Run(end - s.Frame)
			require.Equal(t, want[i], held(s.Clients[0]),
				"on a live client, a new flag's OnRep comes before its BeginPlay, and only if Team is not 0")
		}
	})

	for _, at := range []int{5, 0, 3, 4, 1, 2, 4, 3} {
		require.NoError(t, playback.GotoTimeInSeconds(float64(at)+0.9))
		require.Equal(t, want[at], held(s.Demo), "a jump destroys the flags and makes new ones, which begin play "+
			"before their OnReps; those run once, at the end, with the value from before them all as old")
	}
	s.Run(second)
	assert.Equal(t, want[4], held(s.Demo), "playing on after a jump is like any other client's life")

	require.NoError(t, playback.GotoTimeInSeconds(0.5))
	require.NoError(t, playback.GotoTimeInSeconds(4.05))
	require.NoError(t, playback.GotoTimeInSeconds(1.5))
	assert.Equal(t, want[1], held(s.Demo), "each jump must take off the minimap exactly what was put on it")
}

func TestAFlagThatChangesAndGoesWithinAJumpIsNotLeftBehind(t *testing.T) {
	defer blank.Catch(t)
	classes := ue.NewClasses()
	require.NoError(t, ue.Register[AFlag](classes))
	s, err := sim.New(sim.Config{Classes: classes})
	require.NoError(t, err)
	flag := ue.SpawnActor[AFlag](s.Server.World)
	playback := recordAndPlay(t, s, func() {
		s.Run(10)
		flag.Team = 1
		s.Run(10)
		flag.Destroy()
		s.Run(10)
	})
	require.NoError(t, playback.GotoTimeInSeconds(1))
	assert.Equal(t, [3]int{}, ue.GetSubsystem[Minimap](s.Demo.World).Held,
		"a flag that is destroyed during a jump never gets the OnRep that was put off, so its Team may not be "+
			"the one that it was counted for")
}
