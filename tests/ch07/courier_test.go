// These tests pass as they are. To make them an exercise: replrepl exercise start 7.4
package ch07

import (
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
)

func hireCourier(t *testing.T) (*play.Game, *ACourier) {
	g := play.Start(t, 1, ue.Register[ACourier])
	courier := ue.SpawnActor[ACourier](g.Server.World)
	courier.SetOwner(&g.Pawn(1).AActor)
	g.Settle()
	return g, courier
}

// handOver gives the courier a thousand pages, and returns them.
func handOver(courier *ACourier) (pages []string) {
	for i := range 1000 {
		pages = append(pages, strconv.Itoa(i))
	}
	courier.Waiting = append(courier.Waiting, pages...)
	return pages
}

func requireDelivered(t *testing.T, g *play.Game, courier *ACourier, pages []string, idea string) {
	t.Helper()
	require.True(t, g.Connected(g.Clients[0]), "a channel's 256th unacked call closes the connection")
	received := play.On(g, 1, courier).Received
	require.Equal(t, len(pages), len(received), idea)
	assert.True(t, slices.Equal(pages, received), "reliable calls on one actor run in the order of calling")
}

// pagesInAnOutage cuts the link for some seconds, and returns how many unacked bunches the channel then holds.
func pagesInAnOutage(t *testing.T, g *play.Game, courier *ACourier) int {
	t.Helper()
	g.Network.SetCut("c1", true)
	g.Run(10 * g.TickRate())
	require.True(t, g.Connected(g.Clients[0]), "any steady rate fills the buffer in an outage: only answers make room")
	g.Network.SetCut("c1", false)
	return len(g.Connection(g.Clients[0]).ActorChannels[&courier.AActor].OutRec)
}

func TestAThousandPagesArriveInASecond(t *testing.T) {
	defer blank.Catch(t)
	g, courier := hireCourier(t)
	pages := handOver(courier)
	g.Run(g.TickRate())
	requireDelivered(t, g, courier, pages, "each page that arrives makes room for another, and many can travel at once")
}

func TestTheCourierWaitsOutAnOutage(t *testing.T) {
	defer blank.Catch(t)
	g, courier := hireCourier(t)
	var pages []string
	for range 2 {
		pages = append(pages, handOver(courier)...)
		assert.Equal(t, Window, pagesInAnOutage(t, g, courier), "a full window of pages is on its way, and no more")
		g.Run(2 * g.TickRate())
		requireDelivered(t, g, courier, pages, "the channel resends what was lost, and its answers restart the flow")
	}
}

func TestAnswersToNothingMakeNoRoom(t *testing.T) {
	defer blank.Catch(t)
	g, courier := hireCourier(t)
	for range 50 {
		play.On(g, 1, courier).ServerGotPage()
	}
	g.Settle()
	handOver(courier)
	assert.Equal(t, Window, pagesInAnOutage(t, g, courier), "a client can make a Server call whenever it likes")
}

func TestOneAnswerMakesRoomForOnePage(t *testing.T) {
	defer blank.Catch(t)
	g, courier := hireCourier(t)
	courier.Waiting = []string{"the cover"}
	g.Step()
	handOver(courier)
	g.Run(2)
	assert.Equal(t, Window, pagesInAnOutage(t, g, courier), "an answer for one page says nothing of those behind it")
}
