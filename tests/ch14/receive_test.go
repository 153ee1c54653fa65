// These tests pass as they are. To make them an exercise: replrepl exercise start 14.3
package ch14

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
)

func delayUnmapped(s *ue.NetSettings) { s.DelayUnmappedRPCs = true }

func TestAnArgumentThatHasNotArrivedIsNil(t *testing.T) {
	defer blank.Catch(t)
	g, s := start(t)
	s.Present(newSpeaker(g))
	assert.Equal(t, []string{"present false"}, inTheEnd(g),
		"by default a call runs once, on arrival, with what there is")
}

func TestADelayedCallKeepsItsPlace(t *testing.T) {
	defer blank.Catch(t)
	g, s := start(t, delayUnmapped)
	guest := newSpeaker(g)
	s.Present(guest)
	s.Tell("next")
	s.Glance(guest)
	assert.Equal(t, []string{"glance false", "present true", "next"}, inTheEnd(g),
		"a reliable call waits for its objects, later reliable calls wait behind it, and an unreliable one never waits")
}

func TestAClosingChannelRunsWhatWasWaiting(t *testing.T) {
	defer blank.Catch(t)
	g, s := start(t, delayUnmapped)
	absent := ue.SpawnActor[ASpeaker](g.Server.World)
	absent.Location = ue.FVector{X: 50_000}
	s.Present(absent)
	g.Run(60)
	assert.Empty(t, heard(g.Clients[0]), "an irrelevant actor may never come")
	s.Destroy()
	assert.Equal(t, []string{"present false"}, inTheEnd(g))
}

func TestTheServerChecksTheOwnerOnArrival(t *testing.T) {
	defer blank.Catch(t)
	g, s := start(t)
	copied := play.On(g, 1, s)
	copied.Ask("mine")
	g.Settle()
	s.SetOwner(nil)
	copied.Ask("no longer mine")
	g.Settle()
	assert.Equal(t, []string{"mine"}, heard(g.Server), "what the client believes about ownership proves nothing")
	assert.True(t, g.Connected(g.Clients[0]), "an honest client can be out of date, so it is not thrown out")
}

func TestFailedValidationEndsTheConnection(t *testing.T) {
	defer blank.Catch(t)
	g, s := start(t)
	play.On(g, 1, s).Ask("")
	g.Run(5)
	assert.Empty(t, heard(g.Server), "_Validate comes before _Implementation")
	assert.False(t, g.Connected(g.Clients[0]))
}
