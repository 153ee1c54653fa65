// These tests pass as they are. To make them an exercise: replrepl exercise start 13
package ch13

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/trace"
)

func TestTheOrderOfCallbacksAtASpawn(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	chest := ue.SpawnActor[AChest](g.Server.World)
	chest.Gold, chest.Lock.Code, chest.Location = 50, 7, ue.FVector{X: 300}
	g.Settle()

	copied := play.On(g, 1, chest)
	require.NotNil(t, copied, "the first bunch spawns the actor")
	assert.Equal(t, chest.Location, copied.Location)
	assert.Equal(t, []string{
		"PreNetReceive", "PostNetReceive", "OnRep_Gold", "PostRepNotifies", "OnRep_Code", "PostNetInit", "BeginPlay",
	},
		copied.Log, "values first, then OnReps, and BeginPlay last")
	assert.EqualValues(t, 7, copied.CodeSeen, "an OnRep sees the whole bunch, later blocks included")
}

func TestALaterUpdateDoesNotBeginPlayAgain(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	chest, copied := newChest(g)
	copied.Log, chest.Gold = nil, 60
	g.Settle()
	assert.Equal(t, []string{
		"PreNetReceive", "PostNetReceive", "OnRep_Gold", "PostRepNotifies",
	}, copied.Log, "an actor is born once")
}

func TestAComponentMadeLaterComesAndGoes(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	chest, copied := newChest(g)
	extra := ue.NewObject[ULock](chest)
	extra.Code = 3
	g.DropNext("c1", "Code")
	g.Settle()
	require.NotNil(t, play.On(g, 1, extra), "a subobject's first block creates it, and is reliable")
	assert.EqualValues(t, 3, play.On(g, 1, extra).CodeAtBeginPlay,
		"a new component begins play, once it has its values")

	g.DropNextIf("c1", func(item trace.Item) bool { return item.Kind == trace.ItemDeleteSubobject })
	extra.DestroyComponent()
	g.Settle()
	assert.Len(t, copied.Subobjects(), 1, "a subobject's deletion is reliable")
}

func TestAComponentMadeOnBothSidesExistsTwice(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	chest, copied := newChest(g)
	ue.NewObject[ULock](chest)
	ue.NewObject[ULock](copied)
	g.Settle()
	assert.Len(t, chest.Subobjects(), 2)
	assert.Len(t, copied.Subobjects(), 3, "nothing says that the client's own is the server's")
}

func TestAPlainObjectTravelsOnlyIfItIsListed(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	chest, copied := newChest(g)
	chest.Gems, chest.HideGems = []*UGem{ue.NewObject[UGem](chest)}, true
	chest.Gems[0].Carats = 24
	g.Settle()
	assert.Equal(t, []*UGem{nil}, copied.Gems, "a reference names an object, and does not send it")

	chest.HideGems = false
	g.Settle()
	require.NotNil(t, copied.Gems[0], "the waiting reference finds it")
	assert.EqualValues(t, 24, copied.Gems[0].Carats)
}

func TestWhatAComponentCosts(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	chest, _ := newChest(g)
	bits := func(property *int32) int {
		g.Forget()
		*property++
		g.Settle()
		for _, packet := range play.Events[trace.PacketSent](g, 0) {
			if len(packet.Bunches) > 0 {
				require.Len(t, packet.Bunches, 1, "the lock's name went with the spawn, and is not exported again")
				return packet.Bunches[0].Bits
			}
		}
		return 0
	}
	assert.Equal(t, 9, bits(&chest.Lock.Code)-bits(&chest.Gold), "a component's block also holds a NetGUID and a flag")
}

func TestAnAttachedActorFollowsForNothing(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	cart, cartCopy := newChest(g)
	box, boxCopy := newChest(g)
	box.Location = ue.FVector{X: 50}
	box.AttachToActor(cart)
	g.Settle()
	assert.Same(t, &cartCopy.AActor, boxCopy.GetAttachParentActor())

	boxCopy.Log, cart.Location = nil, ue.FVector{X: 3000}
	g.Settle()
	assert.Equal(t, ue.FVector{X: 3050}, boxCopy.GetActorLocation())
	assert.Empty(t, boxCopy.Log, "the offset has not changed, so the box is sent nothing")

	box.DetachFromActor()
	cart.Location = ue.FVector{}
	g.Settle()
	assert.Nil(t, boxCopy.GetAttachParentActor())
	assert.Equal(t, ue.FVector{X: 3050}, boxCopy.GetActorLocation(), "a detached actor stays where it was dropped")
}

func TestAnAttachmentWaitsForItsParent(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	box, boxCopy := newChest(g)
	g.DropNextIf("c1", func(item trace.Item) bool { return item.Kind == trace.ItemSpawn })
	cart := ue.SpawnActor[AChest](g.Server.World)
	g.Run(1)
	box.AttachToActor(cart)
	g.Run(2)
	require.Nil(t, play.On(g, 1, cart))
	assert.Nil(t, boxCopy.GetAttachParentActor())
	g.Settle()
	assert.Same(t, &play.On(g, 1, cart).AActor, boxCopy.GetAttachParentActor(),
		"the parent is a reference like any other")
}

func join(t *testing.T, g *play.Game) *sim.Machine {
	late, err := g.Join(sim.JoinOptions{})
	require.NoError(t, err)
	g.Settle()
	return late
}

func TestABlockWithNothingToApplyIsNotTheLast(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	chest, copied := newChest(g)
	first, second := ue.NewObject[ULock](chest), ue.NewObject[ULock](chest)
	g.Settle()
	first.DestroyComponent()
	second.DestroyComponent()
	g.Settle()
	assert.Len(t, copied.Subobjects(), 1, "a deletion is a block with no object, and more blocks may follow it")
}

func TestABadBlockSpoilsItsBunch(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	_, copied := newChest(g)
	var w core.FBitWriter
	w.SerializeBool("has properties", new(true))
	w.SerializeBool("is the actor's", new(true))
	w.SerializeIntPacked("length, too short for even one handle", new(uint32))
	bunch := ue.FInBunch{FBitReader: w.Reader()}
	copied.Log = nil
	g.Clients[0].ServerConnection().FindActorChannel(copied).ProcessBunch(&bunch)
	assert.Error(t, bunch.Err(), "only the bunch's error closes the connection, so pass on what ReceivedBunch returns")
	assert.NotContains(t, copied.Log, "PostNetReceive", "game code must not be shown half an update")
}
