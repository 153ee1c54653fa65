// These tests pass as they are. To make them an exercise: replrepl exercise start 10.2
package ch10

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/trace"
)

// arrivals lists the values of one of the tank's properties that have reached client n.
func arrivals(g *play.Game, n int, property string) (values []string) {
	for _, received := range play.Events[trace.PropertyReceived](g, n) {
		if received.Path == property {
			values = append(values, received.New.Format)
		}
	}
	return values
}

func TestANakResendsOnlyWhatWasLost(t *testing.T) {
	defer blank.Catch(t)
	g, tank := deploy(t, 2)
	g.DropNext("c1", "Shells")
	tank.Shells = 9
	g.Step()
	drive(g, tank, 1)
	require.Nil(t, g.Sim.Settle(), "an update whose fate is known must leave the history, and NumNaks if it was lost")
	assert.Equal(t, []string{"9"}, arrivals(g, 1, "Shells"), "the leaves of a lost update must go again")
	assert.Equal(t, []string{"499"}, arrivals(g, 1, "Fuel"), "an update in another packet was not lost")
	assert.Equal(t, []string{"9"}, arrivals(g, 2, "Shells"),
		"one client's loss is no reason to send anything again to another")
	assert.Zero(t, repState(g, tank).NumNaks, "NumNaks counts the entries that are still waiting to be resent")
}

func TestALostValueIsNeverResent(t *testing.T) {
	defer blank.Catch(t)
	g, tank := deploy(t, 1)
	g.DropNext("c1", "Fuel")
	drive(g, tank, 2)
	g.Settle()
	assert.Equal(t, []string{"498", "498"}, arrivals(g, 1, "Fuel"),
		"a history holds handles, so what goes again is the current value")
}

func TestEveryLossInARowIsRepaired(t *testing.T) {
	defer blank.Catch(t)
	g, tank := deploy(t, 1)
	g.DropNext("c1", "Shells")
	g.DropNext("c1", "Armour")
	tank.Shells = 9
	g.Step()
	tank.Armour = 3
	g.Settle()
	copied := play.On(g, 1, tank)
	assert.Equal(t, []int32{9, 3}, []int32{copied.Shells, copied.Armour},
		"one ack can reveal two losses, and both count")
}

func TestWithoutNaksALossIsForEver(t *testing.T) {
	defer blank.Catch(t)
	g, tank := deploy(t, 1)
	g.Server.World.Settings.MarkNaks = false
	g.DropNext("c1", "Shells")
	tank.Shells = 9
	g.Settle()
	assert.EqualValues(t, 10, play.On(g, 1, tank).Shells,
		"the shadow has 9, so no comparison will find this change again")
}

func TestAConnectionsFullHistoryIsSentAgainAsOne(t *testing.T) {
	defer blank.Catch(t)
	g, tank := deploy(t, 1)
	state := repState(g, tank)
	g.Network.SetCut("c1", true)
	tank.Shells = 9
	drive(g, tank, 32)
	assert.Equal(t, 32, state.HistoryEnd-state.HistoryStart, "an update is kept until its fate is known")
	drive(g, tank, 1)
	assert.Equal(t, 1, state.HistoryEnd-state.HistoryStart, "the 33rd unacked update takes the place of them all")

	g.Network.SetCut("c1", false)
	g.Settle()
	assert.EqualValues(t, 9, play.On(g, 1, tank).Shells,
		"an update that replaces a full history must carry all its leaves: their naks will find no entry")
}

func TestTheRefreshUndoesALateReliableUpdate(t *testing.T) {
	defer blank.Catch(t)
	shellsSeen := func(refresh bool) []string {
		g, tank := deploy(t, 1)
		g.Server.World.Settings.RefreshAfterAck = refresh
		g.DropNext("c1", "Shells")
		tank.radio, tank.Shells = ue.NewObject[URadio](tank), 20
		g.Step()
		tank.Shells = 19
		g.Settle()
		return arrivals(g, 1, "Shells")
	}
	assert.Equal(t, []string{"19", "20"}, shellsSeen(false),
		"a reliable bunch is resent with its old values, and arrives last")
	assert.Equal(t, []string{"19", "20", "19"}, shellsSeen(true),
		"what was sent while it was unacked must go once more")
}

func TestTheRefreshCoversALostSpawn(t *testing.T) {
	defer blank.Catch(t)
	shells := func(refresh bool) int32 {
		g, _ := deploy(t, 1)
		g.Server.World.Settings.RefreshAfterAck, g.Clients[0].World.Settings.WithholdAcks = refresh, false
		g.DropNextIf("c1", func(item trace.Item) bool { return item.Kind == trace.ItemSpawn })
		tank := ue.SpawnActor[ATank](g.Server.World)
		g.Step()
		tank.Shells = 9
		g.Settle()
		return play.On(g, 1, tank).Shells
	}
	assert.EqualValues(t, 10, shells(false), "the update found no channel and was discarded, yet its packet was acked")
	assert.EqualValues(t, 9, shells(true), "an ack from before the spawn's proves nothing")
}

func TestAnUpdateMaySpanPackets(t *testing.T) {
	defer blank.Catch(t)
	g, tank := deploy(t, 1)
	c := g.Connection(g.Clients[0])
	r, known := c.ActorChannels[&tank.AActor].FindReplicator(&tank.UObject), c.OutAckPacketId
	shells, fuel := ue.Changelist{{Handle: 12}}, ue.Changelist{{Handle: 13}}
	state := &r.RepState
	state.HistoryStart, state.HistoryEnd, state.ChangeHistory = 0, 2, []ue.FRepChangedHistory{
		{OutPacketIdRange: ue.FPacketIdRange{First: known - 1, Last: known}, Changed: shells},
		{OutPacketIdRange: ue.FPacketIdRange{First: known, Last: known + 1}, Changed: fuel},
	}
	r.RepLayout.ReceivedNak(r, known-1)
	r.RepLayout.ReceivedNak(r, known)
	assert.Equal(t, 2, state.NumNaks, "NumNaks counts entries, and one that loses two packets is still one")

	r.RepLayout.UpdateChangelistHistory(r)
	assert.Equal(t, 1, state.HistoryStart,
		"an entry is retired as soon as its last packet's fate is known, and no sooner")
	assert.Equal(t, shells, state.Marked(), "a lost entry's leaves are marked when it is retired")
	assert.Equal(t, 1, state.NumNaks, "NumNaks counts only the entries that are still in the history")
}
