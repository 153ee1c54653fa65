package bench

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWorkloadsDeliverUnderEveryDriver(t *testing.T) {
	for _, driver := range []string{"graph", "iris", "legacy"} {
		arena, err := Run(t.Context(), Options{Workload: "arena", Driver: driver, Scale: 0.1, Frames: 12})
		require.NoError(t, err)
		assert.Equal(t, 100, arena.ActorsOnClient0)

		island, err := Run(t.Context(), Options{Workload: "island", Driver: driver, Scale: 0.1, Clients: 3, Frames: 12})
		require.NoError(t, err)
		assert.Greater(t, island.BytesPerClientFrame, 1000)
	}
}

func TestAWrongCopyFailsTheRun(t *testing.T) {
	g, err := newGame(t.Context(), Options{Workload: "arena", Driver: "graph", Scale: 0.01}, new(progress))
	require.NoError(t, err)
	g.bodies[3].Health--
	assert.ErrorContains(t, g.check(), "copy of Body_3 is missing or wrong")
}

func TestBadOptionsAreNamed(t *testing.T) {
	for want, o := range map[string]Options{
		"no workload": {Workload: "moon", Driver: "graph", Scale: 1, Frames: 1},
		"-driver":     {Workload: "arena", Driver: "fast", Scale: 1, Frames: 1},
		"-scale must": {Workload: "arena", Driver: "graph", Scale: -1, Frames: 1},
		"movers":      {Workload: "island", Driver: "graph", Scale: 0.01, Frames: 1},
		"-clients":    {Workload: "arena", Driver: "graph", Scale: 1, Clients: 999, Frames: 1},
		"-cores":      {Workload: "arena", Driver: "graph", Scale: 1, Cores: 2, Frames: 1},
		"-frames":     {Workload: "arena", Driver: "graph", Scale: 1},
	} {
		_, err := Run(t.Context(), o)
		assert.ErrorContains(t, err, want)
	}
}

func TestBunchesAllArrive(t *testing.T) {
	_, err := Bunches(t.Context(), 10)
	assert.NoError(t, err)
}

// These time the server alone, and are the ones to profile.

func BenchmarkIrisIsland(b *testing.B)  { benchmarkFrames(b, "island", "iris") }
func BenchmarkIrisArena(b *testing.B)   { benchmarkFrames(b, "arena", "iris") }
func BenchmarkGraphIsland(b *testing.B) { benchmarkFrames(b, "island", "graph") }
func BenchmarkGraphArena(b *testing.B)  { benchmarkFrames(b, "arena", "graph") }

func benchmarkFrames(b *testing.B, workload, driver string) {
	g, err := newGame(b.Context(), Options{Workload: workload, Driver: driver, Scale: 1}, new(progress))
	require.NoError(b, err)
	var total sample
	frames := 0
	for ; b.Loop(); frames++ {
		s := g.frame(frames)
		total.took, total.allocs = total.took+s.took, total.allocs+s.allocs
	}
	b.ReportMetric(float64(total.took.Nanoseconds())/float64(frames), "ns/op")
	b.ReportMetric(float64(total.allocs)/float64(frames), "allocs/frame")
}

func BenchmarkBunches(b *testing.B) {
	result, err := Bunches(b.Context(), b.N)
	require.NoError(b, err)
	b.ReportMetric(float64(result.BunchesPerS), "bunches/s")
}
