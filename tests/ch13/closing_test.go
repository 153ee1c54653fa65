// These tests pass as they are. To make them an exercise: replrepl exercise start 13.2
package ch13

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
)

func TestDestroyTakesNoPropertiesAlong(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	chest, copied := newChest(g)
	chest.Gold = 99
	chest.Destroy()
	g.Settle()
	assert.False(t, ue.IsValid(copied), "closing the channel destroys the copy")
	assert.Zero(t, copied.Gold, "the actor never had another turn")
}

func TestALateJoinerIsToldOfAPlacedActorsEnd(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	g.Server.World.FindPlacedActor("Hoard").Destroy()
	g.Settle()
	assert.Nil(t, g.Clients[0].World.FindPlacedActor("Hoard"))
	assert.Nil(t, join(t, g).World.FindPlacedActor("Hoard"), "the map still has it, so each newcomer needs a notice")
}

func TestTearOffHandsTheCopyOver(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	chest, copied := newChest(g)
	g.DropNext("c1", "Code")
	chest.Lock.Code = 7
	g.Run(1)
	chest.Gold = 99
	chest.TearOff()
	g.Settle()
	require.True(t, ue.IsValid(copied), "a torn-off copy outlives its channel")
	assert.EqualValues(t, 99, copied.Gold, "a torn-off actor has one last update")
	assert.EqualValues(t, 7, copied.Lock.Code, "the last update takes along whatever is still unacked")
	assert.True(t, copied.HasAuthority(), "a torn-off copy is the client's own")
	assert.Equal(t, ue.ROLE_None, copied.RemoteRole, "a torn-off copy has no counterpart any more")
	assert.Equal(t, "TornOff", copied.Log[len(copied.Log)-1], "a torn-off copy is told so, after the OnReps")

	assert.Nil(t, play.On(g, join(t, g).Number, chest), "a newcomer never gets a torn-off actor")
	chest.Destroy()
	g.Settle()
	assert.True(t, ue.IsValid(copied), "nothing joins a torn-off copy to its original")
}

func TestATemporaryIsSentOnce(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	spark := ue.SpawnActor[AChest](g.Server.World)
	spark.BNetTemporary, spark.Gold = true, 9
	g.DropNext("c1", "Gold")
	g.Settle()
	copied := play.On(g, 1, spark)
	require.NotNil(t, copied, "the bunch that opens its channel also closes it, and must not destroy it")

	spark.Gold = 1
	g.Settle()
	spark.Destroy()
	g.Settle()
	assert.EqualValues(t, 9, copied.Gold, "a temporary is never updated")
	assert.True(t, ue.IsValid(copied), "a temporary is not told of its original's end")
	assert.True(t, copied.Destroy(), "a client may destroy a copy only if that is marked as a temporary")
}

func TestASleepingCopyIsKept(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	chest, copied := newChest(g)
	chest.SetNetDormancy(ue.DORM_DormantAll)
	g.Settle()
	assert.True(t, ue.IsValid(copied), "a close for dormancy leaves the copy alone")
	assert.NotEmpty(t, g.Clients[0].ServerConnection().DormantReplicatorMap[&copied.AActor],
		"a sleeper's replicators must outlive its channel, or its references would never be filled in")
}

// ASignpost counts the times that it is told to point.
type ASignpost struct {
	AChest
	Point  func(at *ASignpost) `ue:"NetMulticast,Reliable"`
	Points int
}

func (s *ASignpost) Point_Implementation(*ASignpost) { s.Points++ }

func TestACloseRunsTheCallsThatWereWaiting(t *testing.T) {
	defer blank.Catch(t)
	g := play.Start(t, 1, ue.Register[ASignpost])
	g.Clients[0].World.Settings.DelayUnmappedRPCs = true
	near, far := ue.SpawnActor[ASignpost](g.Server.World), ue.SpawnActor[ASignpost](g.Server.World)
	far.Location.X = 50_000
	g.Settle()
	copied := play.On(g, 1, near)
	near.Point(far)
	g.Run(5)
	require.Zero(t, copied.Points, "the call waits for an actor that the client lacks")
	near.Destroy()
	g.Run(5)
	assert.Equal(t, 1, copied.Points,
		"a reliable call must run before its actor goes, with whatever arguments there are")
}
