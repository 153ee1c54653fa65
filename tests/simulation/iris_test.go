package simulation

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/iris"
	"github.com/replbook/replbook/ue/sim"
)

func TestRandomGamesUnderIris(t *testing.T) {
	for _, seed := range []uint64{1, 2, 3, 12} {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			playUnderIris(t, seed)
			newTour(t, seed, underIris).tour()
		})
	}
}

func playUnderIris(t testing.TB, seed uint64) {
	play(t, seed, nil, underIris)
	require.Equal(t, playTwin(t, seed, nil), playTwin(t, seed, nil, underIris),
		"the classic loop is expected, and Iris actual")
	playVaults(t, seed, underIris)
	playStreaming(t, seed, underIris)
}

func underIris(config *sim.Config) {
	config.ReplicationDriver, config.ReplicationSystem = nil, iris.New
}

func (g *game) iris() *iris.UReplicationSystem { return iris.GetReplicationSystem(g.Server.World) }

// compressSome has the landmarks delta-compressed, with a new baseline every few frames.
func (g *game) compressSome() {
	if s := g.iris(); s != nil {
		s.MinimumNumberOfFramesBetweenBaselines = 5
		s.EnableDeltaCompression(ue.StaticClass[ALandmark](g.Server.World.Classes()))
	}
}

// filterNothing is Iris's way to turn off the test of distance.
func (g *game) filterNothing() {
	if s := g.iris(); s != nil {
		config := iris.FObjectReplicationBridgeFilterConfig{ClassName: "Actor", DynamicFilterName: "None"}
		require.NoError(g.t, s.AddFilterConfig(config))
	}
}
