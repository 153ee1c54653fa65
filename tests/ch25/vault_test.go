// These tests pass as they are. To make them an exercise: replrepl exercise start 25
package ch25

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
)

// stocked returns a sleeping vault in which team 1 has 10 gold and team 2 has 20. Push model is on.
func stocked(t *testing.T) (*play.Game, *AVault) {
	settings, classes := ue.DefaultNetSettings(), play.Classes(t, ue.Register[AVault])
	settings.LoseWritesBeforeFlush = true
	g := play.StartWith(t, sim.Config{Classes: classes, Clients: 1, Settings: &settings})
	actor := g.Server.World.SpawnActorDeferred(classes.FindClass("Vault"))
	vault := ue.Cast[AVault](actor)
	vault.Shares = []FShare{{1, 10}, {2, 20}}
	vault.OnRep_Shares()
	actor.FinishSpawning()
	g.Settle()
	return g, vault
}

const (
	isSent   = "a sleeper must be flushed before the write, and a push-based property marked"
	hostsMap = "the server gets no OnRep, and its own map must follow too"
)

func TestADepositReachesEveryMap(t *testing.T) {
	defer blank.Catch(t)
	g, vault := stocked(t)
	vault.Deposit(1, 5)
	vault.Deposit(2, 1)
	vault.Deposit(3, 7)
	assert.Len(t, vault.Shares, 3, "a team has one entry, as a key has in a map")
	assert.EqualValues(t, 15, vault.GoldOf(1), hostsMap)
	g.Settle()
	client := play.On(g, 1, vault)
	assert.Equal(t, vault.Shares, client.Shares, isSent)
	assert.Equal(t, []int32{15, 21, 7}, []int32{client.GoldOf(1), client.GoldOf(2), client.GoldOf(3)},
		"a client's map comes from the array")
}

func TestARemovedKeyLeavesEveryMap(t *testing.T) {
	defer blank.Catch(t)
	g, vault := stocked(t)
	vault.Shares = vault.Shares[1:]
	vault.OnRep_Shares()
	assert.Zero(t, vault.GoldOf(1), "nothing announces a removal: the entry is just not in the array any more")
	assert.EqualValues(t, 20, play.On(g, 1, vault).GoldOf(2), "a client's map comes from the array")
}

func TestARobberyIsSeenEverywhere(t *testing.T) {
	defer blank.Catch(t)
	g, vault := stocked(t)
	vault.Rob(1)
	assert.Zero(t, vault.GoldOf(1), hostsMap)
	g.Settle()
	assert.Equal(t, []FShare{{2, 20}}, play.On(g, 1, vault).Shares, isSent)
	vault.Rob(2)
	assert.Empty(t, vault.Shares, "any team can be robbed")
}
