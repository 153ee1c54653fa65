// These tests pass as they are. To make them an exercise: replrepl exercise start 12.4
package ch12

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
)

var beyondTheHills = ue.FVector{X: 50_000}

// muster returns a squad of two that c1 has been sent. The second ranger is too far off for c1 to have.
func muster(t *testing.T) (g *play.Game, squad *ASquad, near, far *ARanger) {
	g = play.Start(t, 1, ue.Register[ASquad], ue.Register[ARanger])
	squad = ue.SpawnActor[ASquad](g.Server.World)
	near, far = ue.SpawnActor[ARanger](g.Server.World), ue.SpawnActor[ARanger](g.Server.World)
	far.Location = beyondTheHills
	squad.Members = []*ARanger{far, near}
	g.Settle()
	return g, squad, near, far
}

// requireMarkers checks that c1 marks its own copies of just these rangers.
func requireMarkers(t *testing.T, g *play.Game, squad *ASquad, idea string, rangers ...*ARanger) {
	t.Helper()
	markers := play.On(g, 1, squad).Markers
	require.Equal(t, len(rangers), len(markers), idea)
	for _, ranger := range rangers {
		require.True(t, slices.Contains(markers, play.On(g, 1, ranger)), idea)
	}
}

func TestAMarkerAppearsWithItsRanger(t *testing.T) {
	defer blank.Catch(t)
	g, squad, near, far := muster(t)
	requireMarkers(t, g, squad, "a member that this client lacks is a nil in the array", near)
	far.Location = ue.FVector{}
	g.Settle()
	requireMarkers(t, g, squad, "the OnRep runs again for the whole array when one reference is mapped", near, far)
	assert.Equal(t, 2, play.On(g, 1, squad).Chimes, "a marker that was there already has not appeared")
}

func TestAMarkerGoesWithItsRanger(t *testing.T) {
	defer blank.Catch(t)
	g, squad, near, far := muster(t)
	far.Location, near.Location = ue.FVector{}, beyondTheHills
	g.Run(7 * g.TickRate())
	requireMarkers(t, g, squad, "no OnRep runs when a reference's object goes: the object must say so itself", far)
	near.Location = ue.FVector{}
	g.Settle()
	requireMarkers(t, g, squad, "a ranger who comes back is a new copy", near, far)
	assert.Equal(t, 3, play.On(g, 1, squad).Chimes, "each marker that appears chimes once")
}

func TestOnlyMembersAreMarked(t *testing.T) {
	defer blank.Catch(t)
	g, squad, near, _ := muster(t)
	recruit, stranger := ue.SpawnActor[ARanger](g.Server.World), ue.SpawnActor[ARanger](g.Server.World)
	squad.Members = []*ARanger{recruit}
	g.Settle()
	requireMarkers(t, g, squad, "a ranger can leave the array and stay in the world", recruit)
	near.Destroy()
	stranger.Destroy()
	g.Settle()
	requireMarkers(t, g, squad, "the end of a ranger who is no member changes nothing", recruit)
}
