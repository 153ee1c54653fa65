// These tests pass as they are. To make them an exercise: replrepl exercise start 12.3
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

func TestAReferenceWaitsForItsObject(t *testing.T) {
	defer blank.Catch(t)
	g, compass := start(t, 1)
	copied := play.On(g, 1, compass)
	compass.Prey = spawnFarAway(g)
	g.Settle()
	assert.Nil(t, copied.Prey, "a reference does not bring its object along")
	assert.Empty(t, copied.OldPrey, "nil to nil is no change")

	g.Forget()
	compass.Prey.Location = ue.FVector{}
	g.Settle()
	require.NotNil(t, copied.Prey, "the client must read the reference again when its object arrives")
	assert.Same(t, play.On(g, 1, compass.Prey), copied.Prey)
	assert.Equal(t, []*AAnimal{nil}, copied.OldPrey,
		"the arrival runs the OnRep, which is given the nil that was there")
	for _, e := range play.Events[trace.PropertyReceived](g, 1) {
		assert.True(t, e.Path != "Prey" || e.Late, "the server does not send a reference again when its object arrives")
	}
}

func TestAReferenceFollowsItsObjectOutAndBack(t *testing.T) {
	defer blank.Catch(t)
	g, compass := start(t, 1)
	copied, stag := play.On(g, 1, compass), ue.SpawnActor[AAnimal](g.Server.World)
	g.Settle()
	compass.Prey = stag
	g.Settle()

	for trip := 1; trip <= 2; trip++ {
		sendAway(g, stag)
		assert.Nil(t, copied.Prey, "a reference is cleared when its object goes")
		assert.Len(t, copied.OldPrey, trip, "an arrival runs the OnRep, and a departure does not")
		stag.Location = ue.FVector{}
		g.Settle()
		require.NotNil(t, copied.Prey, "the NetGUID is remembered for as long as the property holds it")
		assert.Same(t, play.On(g, 1, stag), copied.Prey, "a NetGUID whose actor comes back stands for the new copy")
		assert.Nil(t, copied.OldPrey[len(copied.OldPrey)-1], "the OnRep is given the nil that the departure left")
	}
}

func TestReferencesWaitInsideStructsAndArrays(t *testing.T) {
	defer blank.Catch(t)
	g, compass := start(t, 1)
	copied, stag := play.On(g, 1, compass), spawnFarAway(g)
	compass.Last, compass.Seen = FSighting{stag, 1}, []FSighting{{stag, 2}}
	g.Settle()
	compass.Seen = append(compass.Seen, make([]FSighting, 100)...) // the client's array has to move
	g.Settle()
	assert.Equal(t, FSighting{nil, 2}, copied.Seen[0], "the rest of a struct does not wait")

	stag.Location = ue.FVector{}
	g.Settle()
	assert.Same(t, play.On(g, 1, stag), copied.Last.Who, "a struct's member is filled in")
	assert.Same(t, play.On(g, 1, stag), copied.Seen[0].Who,
		"an element is found by its index, wherever the array now is")

	sendAway(g, stag)
	assert.Nil(t, copied.Last.Who, "a reference is cleared when its object goes")
	assert.Nil(t, copied.Seen[0].Who, "a reference is cleared when its object goes")
}

func TestANewValueEndsTheWait(t *testing.T) {
	defer blank.Catch(t)
	g, compass := start(t, 1)
	copied, stag, boar := play.On(g, 1, compass), spawnFarAway(g), ue.SpawnActor[AAnimal](g.Server.World)
	compass.Prey, compass.Seen = stag, []FSighting{{stag, 1}}
	g.Settle()
	compass.Prey, compass.Seen = boar, nil
	g.Settle()
	stag.Location = ue.FVector{}
	g.Settle()
	assert.Same(t, play.On(g, 1, boar), copied.Prey, "a late arrival must not undo a newer value")
	assert.Empty(t, copied.Seen)
}

// FTrack is an item of a fast array, with a reference in it.
type FTrack struct {
	ue.FFastArraySerializerItem
	Who *AAnimal
}

type FTracks struct {
	ue.FFastArraySerializer
	Items []FTrack
}

// ATracker writes down each time that game code hears of an update.
type ATracker struct {
	ACompass
	Tracks FTracks  `ue:"Replicated"`
	Lead   *AAnimal `ue:"ReplicatedUsing=OnRep_Lead"`
	Log    []string
}

func (a *ATracker) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	a.ACompass.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &a.Tracks)
	ue.DOREPLIFETIME_WITH_PARAMS(out, &a.Lead, ue.FDoRepLifetimeParams{RepNotifyCondition: ue.REPNOTIFY_Always})
}

func (a *ATracker) OnRep_Lead() { a.Log = append(a.Log, "OnRep") }

func (a *ATracker) PreNetReceive() { a.Log = append(a.Log, "PreNetReceive") }

func (*FTrack) PostReplicatedChange(owner *ue.UObject) {
	tracker := ue.Cast[ATracker](owner)
	tracker.Log = append(tracker.Log, "PostReplicatedChange")
}

func TestOnlyAnArrivalCallsGameCode(t *testing.T) {
	defer blank.Catch(t)
	g := play.Start(t, 1, ue.Register[AAnimal], ue.Register[ATracker])
	tracker, stag := ue.SpawnActor[ATracker](g.Server.World), spawnFarAway(g)
	tracker.Lead, tracker.Tracks.Items = stag, []FTrack{{Who: stag}}
	tracker.Tracks.MarkArrayDirty()
	g.Settle()
	copied := play.On(g, 1, tracker)
	copied.Log, stag.Location = nil, ue.FVector{}
	g.Settle()
	assert.Equal(t, []string{"PreNetReceive", "PostReplicatedChange", "OnRep"}, copied.Log,
		"an arrival begins like any update, and a fast array's item hears of it through ref.changed")

	copied.Log = nil
	sendAway(g, stag)
	assert.Empty(t, copied.Log, "a departure calls no game code")
	tracker.Last.Times++
	g.Settle()
	assert.NotContains(t, copied.Log, "OnRep", "a departure queues no OnRep either, for the next update to run")
}

func TestEachReferenceIsLookedAt(t *testing.T) {
	defer blank.Catch(t)
	g := play.Start(t, 1, ue.Register[AAnimal], ue.Register[ATracker])
	tracker, stag := ue.SpawnActor[ATracker](g.Server.World), spawnFarAway(g)
	tracker.Prey, tracker.Seen = spawnFarAway(g), []FSighting{{stag, 1}}
	tracker.Tracks.Items = []FTrack{{Who: stag}}
	tracker.Tracks.MarkArrayDirty()
	g.Settle()
	play.On(g, 1, tracker).Seen = nil // by the client's own game code
	stag.Location = ue.FVector{}
	assert.NotPanics(t, g.Settle, "`locate` reports false for an element that has gone")
	assert.NotNil(t, play.On(g, 1, tracker).Tracks.Items[0].Who,
		"a reference that is unaffected, or whose element has gone, does not end the search")
}
