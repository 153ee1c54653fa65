package demo_test

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/demo"
	"github.com/replbook/replbook/ue/internal/replay"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

type FPeal struct {
	Notes []int32
	By    *ue.AActor
}

type ABell struct {
	ue.AActor
	Rung  int32   `ue:"ReplicatedUsing=OnRep_Rung"`
	Peals []FPeal `ue:"Replicated"`

	Ring func(peals []FPeal, loud bool) `ue:"NetMulticast,Reliable,Params=Peals bLoud"`

	heard, notified int
	last            []FPeal
}

func (b *ABell) Construct() {
	b.AActor.Construct()
	b.BReplicates = true
}

func (b *ABell) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	b.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &b.Rung)
	ue.DOREPLIFETIME(out, &b.Peals)
}

func (b *ABell) OnRep_Rung() { b.notified++ }

func (b *ABell) Ring_Implementation(peals []FPeal, _ bool) { b.heard, b.last = b.heard+1, peals }

const second = 30 // frames

func newGame(t testing.TB, config sim.Config) *sim.Sim {
	config.Classes = ue.NewClasses()
	require.NoError(t, ue.Register[ABell](config.Classes))
	config.Game.Map = []ue.PlacedActor{
		{Class: ue.StaticClass[ABell](config.Classes), Name: "tower"},
		{Class: ue.StaticClass[ABell](config.Classes), Name: "crypt", Sublevel: "Cave"},
	}
	s, err := sim.New(config)
	require.NoError(t, err)
	return s
}

func record(t testing.TB, s *sim.Sim, play func()) []byte {
	recording, err := demo.StartRecordingReplay(s.Server.World, "test")
	require.NoError(t, err)
	play()
	recording.StopRecordingReplay()
	return recording.Bytes()
}

func play(t testing.TB, s *sim.Sim, file []byte) *demo.UDemoNetDriver {
	playback, err := s.PlayReplay(file)
	require.NoError(t, err)
	return playback
}

func placed(m *sim.Machine, name ue.FName) *ABell {
	return ue.Cast[ABell](m.World.FindPlacedActor(name))
}

// countUp has some bells change in every frame.
func countUp(s *sim.Sim, bells, frames int) {
	all := []*ABell{placed(s.Server, "tower")}
	for range bells - 1 {
		all = append(all, ue.SpawnActor[ABell](s.Server.World))
	}
	for range frames {
		for _, bell := range all {
			bell.Rung++
		}
		s.Step()
	}
}

func TestRecordingChangesNoLiveByte(t *testing.T) {
	traffic := func(recorded bool) [sha256.Size]byte {
		settings := ue.DefaultNetSettings()
		settings.Jitter, settings.DemoCheckpointUploadDelayInSeconds = true, 1
		s, sent := newGame(t, sim.Config{Clients: 2, Settings: &settings}), []byte{}
		s.Network.Intercept = func(d *socket.Datagram) { sent = append(sent, d.Data...) }
		game := func() {
			countUp(s, 3, 2*second)
			placed(s.Server, "tower").Ring(nil, true)
			s.Run(second)
		}
		if recorded {
			record(t, s, game)
		} else {
			game()
		}
		return sha256.Sum256(sent)
	}
	assert.Equal(t, traffic(false), traffic(true))
}

func TestNestedArraysAndReferencesPlayUnderEachEngineAndMode(t *testing.T) {
	for _, profile := range []ue.Profile{wire.UE421, wire.UE55} {
		for _, mode := range []sim.Mode{sim.Dedicated, sim.Listen, sim.Standalone} {
			settings := ue.NetSettingsFor(profile)
			s := newGame(t, sim.Config{Mode: mode, Settings: &settings})
			tower := placed(s.Server, "tower")
			peals := []FPeal{{}, {Notes: make([]int32, 3000), By: &tower.AActor}, {Notes: []int32{7}}}
			play(t, s, record(t, s, func() {
				tower.Peals = peals
				for range 600 { // more than a reliable buffer holds
					tower.Ring(nil, false)
				}
				tower.Ring(peals, true)
				s.Run(10)
			}))
			s.Run(10)
			played := placed(s.Demo, "tower")
			assert.Equal(t, 601, played.heard, mode)
			for _, got := range [][]FPeal{played.Peals, played.last} {
				require.Len(t, got, 3)
				assert.Len(t, got[1].Notes, 3000)
				assert.Same(t, &played.AActor, got[1].By)
				assert.Equal(t, []int32{7}, got[2].Notes)
			}
			assert.Nil(t, s.Demo.World.GetAuthGameMode())
			assert.Equal(t, ue.NM_Client, played.GetNetMode())
		}
	}
}

func TestTheRecordingRateIsTheSlowerOfTheDriversAndTheActors(t *testing.T) {
	for frequency, want := range map[float32]int{100: 80, 2: 20} {
		s := newGame(t, sim.Config{})
		placed(s.Server, "tower").NetUpdateFrequency = frequency
		play(t, s, record(t, s, func() { countUp(s, 1, 10*second) }))
		s.Run(10 * second)
		assert.InDelta(t, want, placed(s.Demo, "tower").notified, 2)
	}
}

func TestAJumpReadsAtMostOneIntervalWhereverItLands(t *testing.T) {
	frames := 0
	s := newGame(t, sim.Config{Trace: func(_ *sim.Machine, e trace.Event) {
		if progress, ok := e.(trace.ReplayProgress); ok && progress.Step == trace.ReplayFrameRead {
			frames++
		}
	}})
	s.Server.World.Settings.DemoCheckpointUploadDelayInSeconds = 2
	playback := play(t, s, record(t, s, func() { countUp(s, 1, 20*second) }))
	for _, seconds := range []float64{19.9, 1.9, 20, 0, 7.3, 7.9, 7.1, 13} {
		frames = 0
		require.NoError(t, playback.GotoTimeInSeconds(seconds))
		assert.LessOrEqual(t, frames, 2*8+1, seconds)
		tower := placed(s.Demo, "tower")
		assert.InDelta(t, seconds*second-2, tower.Rung, 2.01, seconds)
		assert.True(t, tower.HasActorBegunPlay())
		assert.InDelta(t, seconds, s.Demo.World.GetGameState().GetServerWorldTimeSeconds(), 0.01)
	}
	assert.Equal(t, 1, placed(s.Demo, "tower").notified, "a jump runs an OnRep once")
	assert.ErrorContains(t, playback.GotoTimeInSeconds(21), "from 0 to 20 s")
}

func TestAPlaybackFollowsTheServersLevels(t *testing.T) {
	s := newGame(t, sim.Config{})
	s.Server.World.Settings.DemoCheckpointUploadDelayInSeconds = 1
	playback := play(t, s, record(t, s, func() {
		placed(s.Server, "crypt").Rung = 5
		s.Run(2 * second)
		require.NoError(t, s.Server.World.UnloadStreamLevel("Cave"))
		s.Run(2 * second)
		require.NoError(t, s.Server.World.LoadStreamLevel("Cave"))
		s.Run(1)
		placed(s.Server, "crypt").Rung = 6
		s.Run(2 * second)
	}))
	state := func() string {
		if crypt := placed(s.Demo, "crypt"); crypt != nil {
			return fmt.Sprint(crypt.Rung)
		}
		return "away"
	}
	want := map[float64]string{1.5: "5", 3.5: "away", 5.5: "6"}
	for _, seconds := range []float64{5.5, 3.5, 1.5} {
		require.NoError(t, playback.GotoTimeInSeconds(seconds))
		assert.Equal(t, want[seconds], state())
	}
	for _, seconds := range []float64{3.5, 5.5} {
		s.Run(2 * second)
		assert.Equal(t, want[seconds], state())
	}
}

func TestTravelEndsARecordingAndLeavesItWhole(t *testing.T) {
	for _, url := range []string{"Floor?SeamlessTravel", "Floor?NoSeamlessTravel"} {
		s := newGame(t, sim.Config{Clients: 1})
		recording, err := demo.StartRecordingReplay(s.Server.World, "test")
		require.NoError(t, err)
		countUp(s, 2, second)
		require.NoError(t, s.Server.World.ServerTravel(url, false))
		s.Run(6 * second)
		assert.False(t, recording.IsRecording(), url)
		assert.True(t, s.Connected(s.Clients[0]))
		playback := play(t, s, recording.Bytes())
		require.NoError(t, playback.GotoTimeInSeconds(playback.GetDemoTotalTime()))
		assert.InDelta(t, second, placed(s.Demo, "tower").Rung, 4)
	}
}

func TestPauseAndSpeed(t *testing.T) {
	s := newGame(t, sim.Config{})
	playback := play(t, s, record(t, s, func() { s.Run(5 * second) }))
	require.NoError(t, playback.SetDemoPlayTimeDilation(2))
	s.Run(second)
	playback.SetPaused(true)
	s.Run(second)
	assert.InDelta(t, 2, playback.GetDemoCurrentTime(), 1e-9)
	assert.InDelta(t, 2, s.Demo.World.TimeSeconds, 1e-9)
}

func TestAClientCannotRecordAndAServerOnlyOnce(t *testing.T) {
	s := newGame(t, sim.Config{Clients: 1})
	_, err := demo.StartRecordingReplay(s.Clients[0].World, "test")
	assert.ErrorContains(t, err, "only a server")
	record(t, s, func() {
		_, err = demo.StartRecordingReplay(s.Server.World, "test")
		assert.ErrorContains(t, err, "already")
	})
}

func sampleFile(t testing.TB) []byte {
	s := newGame(t, sim.Config{Mode: sim.Listen})
	s.Server.World.Settings.DemoCheckpointUploadDelayInSeconds = 0.3
	return record(t, s, func() {
		tower := placed(s.Server, "tower")
		tower.Peals = []FPeal{{Notes: []int32{1, 2}, By: &tower.AActor}}
		tower.Ring(tower.Peals, true)
		countUp(s, 2, 15)
		tower.Destroy()
		s.Run(10)
	})
}

// playThrough may fail in any way but a panic.
func playThrough(s *sim.Sim, file []byte) {
	playback, err := s.PlayReplay(file)
	if err != nil {
		return
	}
	s.Run(2)
	for _, part := range []float64{0.3, 1, 0.6} {
		_ = playback.GotoTimeInSeconds(part * playback.GetDemoTotalTime())
		s.Run(2)
	}
}

func quiet(*sim.Machine, trace.Event) {}

func TestADamagedRecordingStopsWithoutAPanic(t *testing.T) {
	file, random, s := sampleFile(t), rand.New(rand.NewPCG(1, 2)), newGame(t, sim.Config{Trace: quiet})
	for range 1500 {
		bad := slices.Clone(file)
		bad[random.IntN(len(bad))] ^= 1 << random.IntN(8)
		require.NotPanics(t, func() { playThrough(s, bad) })
	}
	recording, err := replay.Read(file)
	require.NoError(t, err)
	recording.Frames[1].Packets[0] = []byte{0}
	assert.ErrorContains(t, play(t, s, recording.Bytes()).GotoTimeInSeconds(0.2), "the frame at 0.13 s cannot be read")
}

func FuzzPlayReplay(f *testing.F) {
	f.Add(sampleFile(f))
	s := newGame(f, sim.Config{Trace: quiet})
	f.Fuzz(func(_ *testing.T, file []byte) { playThrough(s, file) })
}

// BenchmarkReplay has 100 actors that change in every frame. A jump lands just short of the last checkpoint but one,
// which is as far as can be from the one before.
func BenchmarkReplay(b *testing.B) {
	for _, seconds := range []int{90, 900} {
		s := newGame(b, sim.Config{})
		file := record(b, s, func() { countUp(s, 100, seconds*second) })
		b.Run(fmt.Sprint("record/", seconds, "s"), func(b *testing.B) {
			for b.Loop() {
				s := newGame(b, sim.Config{})
				record(b, s, func() { countUp(s, 100, seconds*second) })
			}
			b.ReportMetric(float64(len(file)), "bytes")
		})
		b.Run(fmt.Sprint("play/", seconds, "s"), func(b *testing.B) {
			for b.Loop() {
				s := newGame(b, sim.Config{})
				play(b, s, file)
				s.Run(seconds * second)
			}
		})
		b.Run(fmt.Sprint("jump/", seconds, "s"), func(b *testing.B) {
			playback := play(b, s, file)
			for i := 0; b.Loop(); i++ {
				require.NoError(b, playback.GotoTimeInSeconds(float64(seconds)-0.2-float64(i%2*30)))
			}
		})
	}
}
