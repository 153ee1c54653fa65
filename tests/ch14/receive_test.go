// These tests pass as they are. To make them an exercise: replrepl exercise start 14.3
package ch14

import (
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/trace"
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

func TestACallWithNothingToWaitForRunsAtOnce(t *testing.T) {
	defer blank.Catch(t)
	g, s := start(t, delayUnmapped)
	s.Present(s)
	s.Whisper("whisper")
	assert.Equal(t, []string{"present true", "whisper"}, inTheEnd(g),
		"only a missing object, or a call that is waiting already, delays a call")
}

func TestAClientDoesNotCheckTheOwner(t *testing.T) {
	defer blank.Catch(t)
	g, s := start(t)
	s.SetOwner(nil)
	g.Settle()
	s.Say("to all")
	assert.Equal(t, []string{"to all"}, inTheEnd(g), "a multicast is for clients that do not own its actor too")
}

// force sends a call as a modified game would, without asking where it ought to run.
func force(s *ASpeaker, function, word string) {
	s.GetNetDriver().ProcessRemoteFunction(&s.AActor, &s.UObject, s.GetClass().FindFunction(function),
		[]reflect.Value{reflect.ValueOf(word)})
}

func TestACallThatGoesTheWrongWayIsIgnored(t *testing.T) {
	defer blank.Catch(t)
	g, s := start(t)
	force(play.On(g, 1, s), "Tell", "a Client RPC")
	force(play.On(g, 1, s), "Whisper", "an unreliable one")
	force(s, "Ask", "a Server RPC")
	assert.Empty(t, inTheEnd(g), "a client runs no Server RPC that it is sent")
	assert.Empty(t, heard(g.Server), "a modified client can send any call, and the server runs only Server RPCs")
	assert.True(t, g.Connected(g.Clients[0]), "a call that goes the wrong way is ignored, and is no error")
}

// AIntercom has a call that either end may make.
type AIntercom struct {
	ASpeaker
	Buzz func(word string) `ue:"Remote,Reliable"`
}

func (i *AIntercom) Buzz_Implementation(word string) { i.say(word) }

func TestARemoteCallGoesEitherWay(t *testing.T) {
	defer blank.Catch(t)
	g, s := start(t)
	intercom := ue.SpawnActor[AIntercom](g.Server.World)
	intercom.SetOwner(s)
	g.Settle()
	intercom.Buzz("down")
	play.On(g, 1, intercom).Buzz("up")
	assert.Equal(t, []string{"down"}, inTheEnd(g), "a FuncRemote function has no wrong way")
	assert.Equal(t, []string{"up"}, heard(g.Server), "a FuncRemote function has no wrong way")
}

func TestArgumentsThatCannotBeReadEndTheConnection(t *testing.T) {
	defer blank.Catch(t)
	g, s := start(t)
	g.Forget()
	play.On(g, 1, s).Ask("garbled")
	g.Clients[0].ServerConnection().FlushNet()
	labels, inFlight := play.Events[trace.PacketSent](g, 1)[0].Labels, g.Network.InFlight()
	word := labels[slices.IndexFunc(labels, func(l core.Label) bool { return l.Value == `"garbled"` })]
	g.Network.Corrupt(inFlight[len(inFlight)-1], word.Offset+6, trace.ByHand) // a bit of the string's length
	g.Run(5)
	closed := play.Events[trace.ConnectionClosed](g, 0)
	require.Len(t, closed, 1, "return the error of readArguments, which closes the connection")
	assert.Equal(t, trace.BadData, closed[0].Cause, "a call whose arguments are unreadable must not be run")
}

func TestAServerDelaysNoCall(t *testing.T) {
	defer blank.Catch(t)
	g, s := start(t, delayUnmapped)
	mirror, copied := newMirror(t, g)
	copied.Objects(play.On(g, 1, s), nil, nil, nil, make([]*ASpeaker, 2))
	s.Destroy()
	g.Run(5)
	assert.NotEmpty(t, mirror.Got, "an object that the server lacks will never come, so only a client waits")
}
