// These tests pass as they are. To make them an exercise: replrepl exercise start 12
package ch12

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/trace"
)

func guidCache(w *ue.UWorld) *ue.FNetGUIDCache { return w.GetGameState().GetNetDriver().GuidCache }

func TestTheServerNumbersEachObjectOnce(t *testing.T) {
	defer blank.Catch(t)
	g := play.Start(t, 0, ue.Register[AAnimal])
	cache, stag := guidCache(g.Server.World), ue.SpawnActor[AAnimal](g.Server.World)

	guid := cache.GetOrAssignNetGUID(&stag.UObject)
	assert.True(t, guid.IsDynamic(), "a spawned actor gets an even number")
	assert.Equal(t, guid, cache.GetOrAssignNetGUID(&stag.UObject), "an object keeps its number")
	assert.True(t, cache.GetOrAssignNetGUID(&stag.GetClass().UObject).IsStatic(),
		"a class is found by path, and gets an odd one")
	assert.Zero(t, cache.GetOrAssignNetGUID(nil), "nil is 0")
}

func TestAClientNumbersNothing(t *testing.T) {
	defer blank.Catch(t)
	g, _ := start(t, 1)
	world := g.Clients[0].World
	decoy, tower := ue.SpawnActor[AAnimal](world), world.FindPlacedActor("Tower")
	guid := guidCache(world).GetOrAssignNetGUID(&decoy.UObject)
	assert.False(t, guid.IsDynamic(), "a number that a client made up would mean something else to the server")
	assert.Zero(t, guid, "an actor that a client has spawned has no path that the server could find, so it goes as nil")
	assert.EqualValues(t, 1, guidCache(world).GetOrAssignNetGUID(&tower.UObject),
		"a client sends a stably named object as 1, and its path")
}

func TestWhatEveryMachineLoadsNeedNotReplicate(t *testing.T) {
	defer blank.Catch(t)
	g, compass := start(t, 1)
	copied, classes := play.On(g, 1, compass), g.Server.World.Classes()

	compass.Target, compass.Kind = &g.Server.World.FindPlacedActor("Tower").UObject, ue.StaticClass[ALandmark](classes)
	g.Settle()
	assert.Same(t, &g.Clients[0].World.FindPlacedActor("Tower").UObject, copied.Target,
		"a placed actor is found by its path")
	assert.Same(t, compass.Kind, copied.Kind, "a class is found by its path")

	compass.Target = classes.Asset("/Game/Icons/Antlers")
	g.Settle()
	assert.Same(t, compass.Target, copied.Target, "an asset is found by its path")
}

func TestWhatCannotBeNamedIsSentAsNil(t *testing.T) {
	defer blank.Catch(t)
	g, compass := start(t, 1)
	cairn := ue.SpawnActor[ALandmark](g.Server.World)
	compass.Target = &cairn.UObject
	g.Settle()
	assert.Zero(t, guidCache(g.Server.World).NetGUIDLookup[&cairn.UObject],
		"an object that no client could have gets no number")

	cairn.SetReplicates(true)
	g.Settle()
	require.NotNil(t, play.On(g, 1, cairn), "once an actor replicates, the server can number it")
	assert.Nil(t, play.On(g, 1, compass).Target, "the client was sent 0, so it is not waiting for anything")
}

// exports points the compass at an object afresh, and counts how often its path is sent to a client.
func exports(g *play.Game, compass *ACompass, o *ue.UObject, to trace.Conn) (count int) {
	compass.Target = nil
	g.Settle()
	g.Forget()
	compass.Target = o
	g.Settle()
	for _, e := range play.Events[trace.GUIDExported](g, 0) {
		if e.Conn == to && e.Object == trace.Object(o) {
			count++
		}
	}
	return count
}

func TestAPathIsSentUntilItIsAcked(t *testing.T) {
	defer blank.Catch(t)
	g, compass := start(t, 1)
	icon := g.Server.World.Classes().Asset("/Game/Icons/Antlers")

	g.DropNext("c1", "Target")
	assert.Equal(t, 2, exports(g, compass, icon, "c1"), "a lost path must go again, with the property's resend")
	assert.Same(t, icon, play.On(g, 1, compass).Target)
	assert.Zero(t, exports(g, compass, icon, "c1"), "once a path has been acked, the number is enough")
	assert.Same(t, icon, play.On(g, 1, compass).Target)
}

func TestOneAckDoesNotVouchForALaterPacket(t *testing.T) {
	defer blank.Catch(t)
	g, compass := start(t, 1)
	classes := g.Server.World.Classes()
	compass.Kind = ue.StaticClass[ALandmark](classes)
	g.Run(1)
	g.DropNext("c1", "Target")
	compass.Target = classes.Asset("/Game/Icons/Antlers")
	g.Settle()
	assert.Same(t, compass.Target, play.On(g, 1, compass).Target,
		"an ack settles only the exports up to its own packet")
}

func TestAnAddressableObjectIsFoundByItsName(t *testing.T) {
	for name, frames := range map[string]int{"made in time": 0, "made after the reference arrived": 90} {
		t.Run(name, func(t *testing.T) {
			defer blank.Catch(t)
			g, compass := start(t, 1)
			copied := play.On(g, 1, compass)
			ue.NewObject[ue.UActorComponent](compass) // so that the two machines have not made the same things
			compass.Target = newNeedle(compass)
			g.Run(frames)
			needle := newNeedle(copied)
			g.Settle()
			assert.Same(t, needle, copied.Target, "each machine makes its own, and the name joins them")
		})
	}
}

func TestAClientKeepsAPathWhileItsActorLives(t *testing.T) {
	defer blank.Catch(t)
	g, compass := start(t, 1)
	original := newNeedle(compass)
	require.Equal(t, 1, exports(g, compass, original, "c1"), "a path goes with the first reference")
	compass.Target = nil
	g.Run(90)

	needle := newNeedle(play.On(g, 1, compass))
	require.Zero(t, exports(g, compass, original, "c1"), "a path that has been acked is not sent again")
	assert.Same(t, needle, play.On(g, 1, compass).Target, "the server will not send an acked path again")
}

func newNeedle(compass *ACompass) *ue.UObject {
	needle := ue.NewNamedObject[ue.UActorComponent](compass, "Needle")
	needle.SetNetAddressable()
	return &needle.UObject
}
