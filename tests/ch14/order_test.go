// These tests pass as they are. To make them an exercise: replrepl exercise start 14.2
package ch14

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/trace"
)

func TestReliableCallsOnOneActorKeepTheirOrder(t *testing.T) {
	defer blank.Catch(t)
	g, s := start(t)
	g.DropNext("c1", "Say")
	s.Say("multicast")
	g.Run(1)
	s.Horn.Blow("component")
	s.Tell("client")
	assert.Equal(t, []string{"multicast", "component", "client"}, inTheEnd(g), "all three share one channel's sequence")
}

func TestCallsOnTwoActorsDoNot(t *testing.T) {
	defer blank.Catch(t)
	g, s := start(t)
	other := newSpeaker(g)
	g.Settle()
	g.DropNext("c1", "Say")
	s.Say("first")
	g.Run(1)
	other.Say("second")
	assert.Equal(t, []string{"second", "first"}, inTheEnd(g), "one channel does not wait for another")
}

func TestUnreliableAndReliableCalls(t *testing.T) {
	for name, c := range map[string]struct {
		lose string
		want []string
	}{
		"keep their order with no loss":                     {"", []string{"1", "2", "3", "4"}},
		"an unreliable one overtakes a lost reliable one":   {"Tell", []string{"2", "4", "1", "3"}},
		"a lost unreliable one does not run after the rest": {"Whisper", []string{"1", "3", "4"}},
	} {
		t.Run(name, func(t *testing.T) {
			defer blank.Catch(t)
			g, s := start(t)
			if c.lose != "" {
				g.DropNext("c1", c.lose)
			}
			s.Tell("1")
			g.Run(1)
			s.Whisper("2")
			g.Run(1)
			s.Tell("3")
			s.Whisper("4")
			assert.Equal(t, c.want, inTheEnd(g))
		})
	}
}

func TestWithinAFrameCallsComeFirstAndQueuedMulticastsLast(t *testing.T) {
	defer blank.Catch(t)
	g, s := start(t)
	s.Echo()
	s.Topic = "new"
	s.ReadOut()
	s.Whisper("whisper")
	assert.Equal(t, []string{"read old", "whisper", "echo new", "OnRep"}, inTheEnd(g),
		"a queued multicast is in the update's own bunch: after its values, and before its OnReps")
}

func TestUnderLossPropertiesAndCallsComeInEitherOrder(t *testing.T) {
	defer blank.Catch(t)
	g, s := start(t)
	g.DropNext("c1", "Topic")
	s.Topic = "new"
	g.Run(1)
	s.ReadOut()
	assert.Equal(t, []string{"read old", "OnRep"}, inTheEnd(g), "a call does not wait for an earlier property")

	g, s = start(t)
	g.DropNext("c1", "ReadOut")
	s.ReadOut()
	g.Run(1)
	s.Topic = "new"
	assert.Equal(t, []string{"OnRep", "read new"}, inTheEnd(g), "a property does not wait for an earlier call")
}

func TestOnlyTwoOfAMulticastFitInAnUpdate(t *testing.T) {
	defer blank.Catch(t)
	g, s := start(t)
	for _, word := range []string{"1", "2", "3"} {
		s.Mutter("mutter " + word)
		s.Hum("hum " + word)
		s.Horn.Toot("toot " + word)
	}
	assert.Len(t, heard(g.Server), 9, "the server runs them all")
	assert.Equal(t, []string{"mutter 1", "hum 1", "mutter 2", "hum 2", "toot 1", "toot 2"}, inTheEnd(g),
		"the first two of each function, on each object, are kept")
	outcomes := map[trace.CallOutcome]int{}
	for _, sent := range play.Events[trace.CallSent](g, 0) {
		outcomes[sent.Outcome]++
	}
	assert.Equal(t, 6, outcomes[trace.CallQueued], "each call that is queued must be reported")
	assert.Equal(t, 3, outcomes[trace.CallOverLimit], "each call that is dropped must be finished, with its outcome")
	s.Mutter("later")
	assert.Contains(t, inTheEnd(g), "later", "each update starts the count again")
}

func TestTheLimitIsASettingAndSparesOtherCalls(t *testing.T) {
	defer blank.Catch(t)
	g, s := start(t, func(s *ue.NetSettings) { s.MaxRPCPerNetUpdate = 1 })
	for range 2 {
		s.Mutter("mutter")
		s.Say("say")
		s.Whisper("whisper")
	}
	assert.Equal(t, []string{"say", "whisper", "say", "whisper", "mutter"}, inTheEnd(g),
		"net.MaxRPCPerNetUpdate caps unreliable multicasts alone")
}

func TestAQueuedMulticastWaitsForItsActorsTurn(t *testing.T) {
	defer blank.Catch(t)
	g, s := start(t)
	s.NetUpdateFrequency = 1
	g.Run(2)
	s.Mutter("mutter")
	s.Say("say")
	g.Run(10)
	assert.Equal(t, []string{"say"}, heard(g.Clients[0]), "only the queue depends on NetUpdateFrequency")
	assert.Equal(t, []string{"say", "mutter"}, inTheEnd(g))
}

func TestACallOpensItsChannel(t *testing.T) {
	defer blank.Catch(t)
	g, _ := start(t)
	s := newSpeaker(g)
	s.Topic = "first"
	s.ReadOut()
	s.Topic = "second"
	assert.Equal(t, []string{"OnRep", "read first", "OnRep"}, inTheEnd(g),
		"the actor goes ahead of the call, as it stands at that moment")
}

func TestAReliableCallOutrunsDestroy(t *testing.T) {
	defer blank.Catch(t)
	g, s := start(t)
	g.DropNext("c1", "Say")
	s.Mutter("queued")
	s.Say("last words")
	s.Destroy()
	assert.Equal(t, []string{"last words"}, inTheEnd(g),
		"the close waits its turn in the sequence, but there is no update to empty the queue")
}
