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
		assert.True(t, e.Path != "Prey" || e.Late, "the server does not send it again")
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
		assert.Len(t, copied.OldPrey, trip, "and that runs no OnRep")
		stag.Location = ue.FVector{}
		g.Settle()
		require.NotNil(t, copied.Prey, "the NetGUID is remembered for as long as the property holds it")
		assert.Same(t, play.On(g, 1, stag), copied.Prey, "it now stands for a new copy")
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
