package simulation

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/trace"
)

const secretMark = "secret for "

// watch checks each packet as it is sent.
func (g *game) watch(m *sim.Machine, event trace.Event) {
	switch e := event.(type) {
	case trace.PacketSent:
		labels := core.Labels{List: e.Labels}
		if bit := labels.FirstUnlabelled(8 * len(e.Data)); bit >= 0 {
			g.t.Fatalf("bit %d of a packet has no label:\n%s", bit, labels.Tree(e.Data))
		}
		if len(e.Data) > 1024 {
			g.t.Fatalf("a packet has %d bytes", len(e.Data))
		}
		g.checkSecrets(e)
	case trace.Warning:
		require.NotContains(g.t, e.Text, "before the flush", "these games always flush first")
	case trace.ConnectionClosed:
		require.NotEqual(g.t, trace.BadData, e.Cause, "%s: %s", m.Name, e.Reason)
	}
}

// checkSecrets looks through the bytes themselves, at every bit offset, and takes the engine's word for nothing.
func (g *game) checkSecrets(packet trace.PacketSent) {
	for shift := range 8 {
		reader := core.NewBitReader(packet.Data, 8*len(packet.Data))
		reader.Sub(shift)
		shifted := make([]byte, reader.GetBitsLeft()/8)
		reader.SerializeBytes("", shifted)
		for _, after := range bytes.Split(shifted, []byte(secretMark))[1:] {
			// A secret that is cut by the end of a piece is followed by something else.
			if owner, _, whole := bytes.Cut(after[:min(len(after), 3)], []byte("/")); whole {
				require.Equal(g.t, string(packet.Conn), string(owner),
					"an owner-only value is in a packet to someone else")
			}
		}
	}
}

// checkConverged compares every client with the server: first where they stand, then with all in range.
func (g *game) checkConverged() {
	g.destroyStrays()
	g.rest()
	g.compareWorlds(false)
	for _, thing := range actorsOf[AThing](g.Server) {
		thing.FlushNetDormancy()
		thing.DetachFromActor()
		thing.Location = ue.FVector{X: float32(g.random.IntN(1000))}
	}
	g.patrol()
	g.rest()
	g.compareWorlds(true)
}

// patrol takes every player to where each unreported death was, and then to the origin. A graph tells a client
// of a sleeper's destruction only when it comes near, and a parent may have carried the sleeper anywhere.
func (g *game) patrol() {
	for _, m := range g.players() {
		pawn, c := g.Controller(m).Pawn, g.Connection(m)
		for _, death := range slices.Clone(c.DestroyedStartupOrDormantActors) {
			if slices.Contains(c.DestroyedStartupOrDormantActors, death) {
				pawn.Location = death.DestroyedPosition
				g.Run(g.TickRate() / 2)
			}
		}
		pawn.Location = ue.FVector{}
	}
}

// destroyStrays ends the torn-off and temporary actors, which each machine must do for itself.
func (g *game) destroyStrays() {
	for _, m := range g.Machines() {
		for _, thing := range actorsOf[AThing](m) {
			if !replicating(thing) {
				require.True(g.t, thing.Destroy(), "%s cannot destroy its %s", m.Name, thing.GetName())
			}
		}
	}
}

func (g *game) compareWorlds(allInRange bool) {
	for _, m := range g.players() {
		pawn := g.Controller(m).Pawn
		for _, thing := range actorsOf[AThing](g.Server) {
			near := thing.GetAttachParentActor() == nil && thing.Location.Sub(pawn.Location).Size() < 10_000
			if near || thing.BAlwaysRelevant {
				g.compareThing(m, thing, allInRange)
			}
		}
		for _, copied := range actorsOf[AThing](m) {
			original := g.Original(copied)
			if g.MachineOf(original) != g.Server || !ue.IsValid(original) {
				require.False(g.t, allInRange,
					"%s still has %s, which the server has destroyed", m.Name, copied.GetName())
			}
		}
	}
}

func (g *game) compareThing(m *sim.Machine, thing *AThing, allInRange bool) {
	where := fmt.Sprintf("%s on %s", thing.GetName(), m.Name)
	copied := sim.Copy(g.Sim, m, thing)
	require.NotNil(g.t, copied, where)
	// The server's references are read as this client should see them. Parts of things that are out of its
	// range may rightly be stale, so they count only when all are in range.
	want := g.describe(thing, allInRange, func(o ue.Object) *ue.UObject { return g.CopyOf(m, liveOnly(o)) })
	got := g.describe(copied, allInRange, liveOnly)
	require.Equal(g.t, want, got, where)
	if thing.GetNetConnection() == g.Connection(m) {
		require.Equal(g.t, thing.Secret, copied.Secret, where)
		require.Same(g.t, m.ServerConnection(), copied.GetNetConnection(), where)
	} else {
		require.Equal(g.t, thing.Pose, copied.Pose, where)
	}
	if thing.gate {
		require.Equal(g.t, thing.Gated, copied.Gated, where)
	}
	if allInRange {
		require.Equal(g.t, thing.GetActorLocation(), copied.GetActorLocation(), where)
	}
}

func liveOnly(o ue.Object) *ue.UObject {
	if !ue.IsValid(o) {
		return nil
	}
	return ue.Cast[ue.UObject](o)
}

// describe lists a thing's unconditional properties, with each reference as resolve gives it.
func (g *game) describe(t *AThing, withOthers bool, resolve func(ue.Object) *ue.UObject) []string {
	own := func(o ue.Object) string {
		if found := resolve(o); found != nil {
			return found.GetPathName()
		}
		return "nil"
	}
	ref := func(o ue.Object) string {
		if !withOthers {
			return "-"
		}
		return own(o)
	}
	lines := []string{
		fmt.Sprint(t.Count, t.Big, t.Ratio, t.Flag, t.Mood, t.Fixed, t.Grid, t.Pushed), t.Title, string(t.Tag),
		fmt.Sprint("refs ", t.Seal.Serial, ref(t.Seal.Signer), " ", ref(t.Friend), " ", ref(t.Lent)),
		fmt.Sprint("subobjects ", len(t.Subobjects())),
	}
	for _, slot := range append([]FSlot{t.Main}, t.Slots...) {
		lines = append(lines, fmt.Sprint("slot ", ref(slot.Holder), slot.Tags, slot.Pair))
	}
	for _, part := range append([]*UPart{t.Core}, t.Parts...) {
		require.NotNil(g.t, part, "a part of %s", t.GetName())
		lines = append(lines, fmt.Sprint("part ", own(part), " ", part.Wear, " ", ref(part.Peer)))
	}
	var coins []string
	for _, coin := range t.Purse.Coins {
		coins = append(coins, fmt.Sprint("coin ", coin.Worth, " ", ref(coin.Mint)))
	}
	slices.Sort(coins) // a fast array does not keep its order
	return append(lines, coins...)
}

// checkCalls checks that reliable calls ran in order, never twice, and wherever they were owed.
func (g *game) checkCalls() {
	heard := func(m *sim.Machine) map[string][]int32 { return ue.Cast[ALogbook](m.World.GetGameState()).heard }
	for _, m := range append(g.players(), g.Server) {
		for log, numbers := range heard(m) {
			for i := 1; i < len(numbers); i++ {
				require.Less(g.t, numbers[i-1], numbers[i], "%s on %s", log, m.Name)
			}
		}
	}
	for _, d := range g.owed {
		if g.Connected(d.player) && ue.IsValid(d.actor) {
			require.Contains(g.t, heard(d.on)[d.log], d.n, "%s on %s", d.log, d.on.Name)
		}
	}
}

// checkNothingLeaks destroys every thing. What is left must be what the players alone account for.
func (g *game) checkNothingLeaks() {
	for _, thing := range actorsOf[AThing](g.Server) {
		thing.Destroy()
	}
	g.rest()
	for _, m := range append(g.players(), g.Server) {
		driver, replicated := m.World.GetNetDriver(), 0
		require.Empty(g.t, actorsOf[AThing](m), m.Name)
		for _, actor := range m.World.Actors() {
			if actor.LastNetGUID != 0 {
				replicated++
			}
		}
		dynamic := 0
		for guid := range driver.GuidCache.ObjectLookup {
			if guid.IsDynamic() {
				dynamic++
			}
		}
		require.Equal(g.t, replicated, dynamic, "dynamic NetGUIDs on %s", m.Name)
		require.LessOrEqual(g.t, len(driver.ReplicationChangeListMap), len(m.World.Actors()), m.Name)
		for _, c := range driver.Connections() {
			g.checkConnectionIsBare(c)
		}
	}
}

func (g *game) checkConnectionIsBare(c *ue.UNetConnection) {
	staticChannels := 2
	if g.iris() != nil {
		staticChannels++
	}
	open := slices.DeleteFunc(slices.Clone(c.Channels), func(ch *ue.UChannel) bool { return ch == nil })
	require.Len(g.t, c.ActorChannels, len(open)-staticChannels, c.Address)
	for actor := range c.ActorChannels {
		require.True(g.t, ue.IsValid(actor), "%s has a channel for %s", c.Address, actor.GetName())
	}
	require.Empty(g.t, c.DormantReplicatorMap, c.Address)
	require.Empty(g.t, c.SentTemporaries, c.Address)
	require.Empty(g.t, c.DestroyedStartupOrDormantActors, c.Address)
}
