// These tests pass as they are. To make them an exercise: replrepl exercise start 1
package ch01

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
)

// litLantern starts a server with two clients, and spawns a lantern on the server.
func litLantern(t *testing.T) (*play.Game, *ALantern) {
	g := play.Start(t, 2, ue.Register[ALantern])
	lantern := ue.SpawnActor[ALantern](g.Server.World)
	lantern.Lit = true
	g.Settle()
	require.NotNil(t, play.On(g, 1, lantern), "the server sends only those actors that ask to replicate")
	return g, lantern
}

func TestEachClientGetsALantern(t *testing.T) {
	defer blank.Catch(t)
	g, lantern := litLantern(t)
	for client := 1; client <= 2; client++ {
		copied := play.On(g, client, lantern)
		assert.EqualValues(t, 100, copied.Oil, "a new lantern holds 100 oil, on every machine")
		assert.True(t, copied.Lit, "a tag is not enough: a property must also be listed")
	}
}

func TestALostUpdateIsMadeGood(t *testing.T) {
	defer blank.Catch(t)
	g, lantern := litLantern(t)
	g.DropNext("c1", "Oil")
	lantern.Oil = 60
	g.Run(2)
	assert.EqualValues(t, 60, play.On(g, 2, lantern).Oil, "a tag is not enough: a property must also be listed")
	assert.EqualValues(t, 100, play.On(g, 1, lantern).Oil, "c1's packet was lost, so it still has the default")
	g.Settle()
	assert.EqualValues(t, 60, play.On(g, 1, lantern).Oil, "the server sends a lost property again")
}

func TestTheLanternCanStillBeHidden(t *testing.T) {
	defer blank.Catch(t)
	g, lantern := litLantern(t)
	lantern.BHidden = true
	g.Run(2)
	assert.True(t, play.On(g, 1, lantern).BHidden,
		"an override must call the parent's, or AActor's own properties stop replicating")
}
