package simulation

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/socket"
)

// act does one random thing.
func (g *game) act() {
	thing := g.liveThing()
	switch roll := g.random.IntN(100); {
	case roll < 7 || thing == nil:
		g.spawn()
	case roll < 55:
		thing.FlushNetDormancy()
		g.write(thing)
	case roll < 72:
		thing.FlushNetDormancy()
		g.flushPassengers()
		g.rearrange(thing)
	case roll < 92:
		g.call(thing)
	case roll < 95:
		g.movePlayer()
	default:
		g.disturb()
	}
}

// flushPassengers wakes whatever is attached, since it may be about to move. A graph's grid places a sleeper
// once, and does not notice one that is carried off.
func (g *game) flushPassengers() {
	needed := g.isTwin || g.Server.World.GetNetDriver().ReplicationDriver != nil || g.iris() != nil
	for _, thing := range g.things {
		if needed && thing.GetAttachParentActor() != nil {
			thing.FlushNetDormancy()
		}
	}
}

// liveThing returns one of the server's things that still replicates, or nil.
func (g *game) liveThing() *AThing {
	return pick(g, slices.DeleteFunc(slices.Clone(g.things), func(t *AThing) bool { return !replicating(t) }))
}

func replicating(t *AThing) bool { return ue.IsValid(t) && !t.BTearOff && !t.BNetTemporary }

func (g *game) somewhere() ue.FVector {
	return ue.FVector{X: float32(g.random.IntN(3) * 20_000), Y: float32(g.random.IntN(2000))}
}

func (g *game) spawn() {
	class := ue.StaticClass[AThing](g.Server.World.Classes())
	if g.chance(25) {
		class = ue.StaticClass[ALandmark](g.Server.World.Classes())
	}
	thing := ue.Cast[AThing](g.Server.World.SpawnActorDeferred(class))
	thing.Location, thing.BNetTemporary = g.somewhere(), g.chance(8)
	thing.NetUpdateFrequency = pick(g, []float32{100, 100, 10, 2})
	thing.NetDormancy = pick(g, []ue.ENetDormancy{ue.DORM_Awake, ue.DORM_DormantAll})
	g.write(thing)
	thing.FinishSpawning()
	g.things = append(g.things, thing)
}

// write changes one property. Small numbers make it likely that a value goes back to what it was.
func (g *game) write(t *AThing) {
	small := int32(g.random.IntN(9))
	pick(g, []func(){
		func() { t.Count = small },
		func() { t.Big, t.Ratio = int64(g.random.Uint64()), g.random.Float32() },
		func() { t.Flag, t.Mood = !t.Flag, EMood(small%3) },
		func() { t.Title = strings.Repeat(pick(g, []string{"", "ab", "é世🙂"}), pick(g, []int{1, 2, 400})) },
		func() { t.Tag = ue.FName(fmt.Sprint("Tag_", small)) },
		func() { t.Fixed[small%3] = small },
		func() {
			t.Grid = edit(g, t.Grid, func(row *[]int32) { *row = edit(g, *row, func(n *int32) { *n = small }) })
		},
		func() { g.writeSlot(&t.Main) },
		func() { t.Slots = edit(g, t.Slots, g.writeSlot) },
		func() { t.Seal = FSeal{small, g.liveThing()} },
		func() { g.writePurse(&t.Purse) },
		func() { g.writePurse(&t.Purse) },
		func() { t.Friend = g.liveThing() },
		func() { t.Lent = g.anyPart(g.liveThing()) },
		func() { t.Pushed = small; ue.MARK_PROPERTY_DIRTY(t, &t.Pushed) },
		func() { t.Pose, t.Gated, t.gate = small, small, g.chance(50) },
		func() { g.anyPart(t).Wear = small },
		func() { g.anyPart(t).Peer = g.liveThing() },
		func() { g.newSecret(t) },
	})()
}

// edit grows or shrinks a slice, or changes one of its elements.
func edit[T any](g *game, slice []T, change func(*T)) []T {
	if len(slice) == 0 || g.chance(35) {
		slice = append(slice, *new(T))
	}
	at := g.random.IntN(len(slice))
	if g.chance(25) {
		return slices.Delete(slice, at, at+1)
	}
	change(&slice[at])
	return slice
}

func (g *game) writeSlot(s *FSlot) {
	s.Local++
	pick(g, []func(){
		func() { s.Holder = g.liveThing() },
		func() { s.Tags = edit(g, s.Tags, func(tag *int16) { *tag = int16(-g.next()) }) },
		func() { s.Pair[g.random.IntN(2)]++ },
	})()
}

func (g *game) writePurse(p *FPurse) {
	p.Coins = edit(g, p.Coins, func(coin *FCoin) {
		coin.Worth, coin.Mint = g.next(), g.liveThing()
		p.MarkItemDirty(&coin.FFastArraySerializerItem)
	})
	p.MarkArrayDirty()
}

func (g *game) anyPart(t *AThing) *UPart {
	if t == nil {
		return nil
	}
	return pick(g, append([]*UPart{t.Core}, t.Parts...))
}

// newSecret gives a thing a value that says who may see it, so that a packet alone can show a leak.
func (g *game) newSecret(t *AThing) {
	owner := "nobody"
	if c := t.GetNetConnection(); c != nil {
		owner = c.Address
	}
	t.Secret = fmt.Sprintf("%s%s/%d", secretMark, owner, g.next())
}

// rearrange changes what a thing is, has or belongs to.
func (g *game) rearrange(t *AThing) {
	switch roll := g.random.IntN(100); {
	case roll < 20:
		t.Parts = append(t.Parts, ue.NewObject[UPart](t))
	case roll < 32 && len(t.Parts) > 0:
		t.Parts[0].DestroyComponent()
		t.Parts = t.Parts[1:]
	case roll < 45:
		t.SetOwner(nil)
		if m := pick(g, g.owners()); m != nil && g.chance(70) {
			t.SetOwner(g.Controller(m))
		}
		g.newSecret(t)
	case roll < 58:
		t.DetachFromActor()
		t.Location = g.somewhere()
	case roll < 64:
		t.AttachToActor(g.liveThing())
	case roll < 82:
		t.SetNetDormancy(pick(g, []ue.ENetDormancy{ue.DORM_Awake, ue.DORM_DormantAll}))
	case roll < 86 && !t.IsNetStartupActor():
		t.TearOff()
	case !t.IsNetStartupActor() || g.chance(30):
		t.Destroy()
	}
}

// A debt is a numbered call that must run on a machine, unless one of the two ends goes first.
type debt struct {
	log    string
	n      int32
	on     *sim.Machine
	player *sim.Machine
	actor  *ue.AActor
}

func (g *game) number(log string) int32 {
	g.calls[log]++
	return g.calls[log]
}

func (g *game) call(t *AThing) {
	if g.chance(40) {
		log := t.GetName()
		n := g.number(log)
		t.Announce(log, n, g.liveThing())
		t.Sparkle(t.Location)
		for _, m := range g.players() {
			if t.BAlwaysRelevant && m.World.GetGameState() != nil {
				g.owed = append(g.owed, debt{log, n, m, m, &t.AActor})
			}
		}
		return
	}
	m := pick(g, g.players())
	if m == nil || m.World.GetGameState() == nil {
		return
	}
	hero := ue.Cast[AHero](g.Controller(m).Pawn)
	log := "to " + m.Name
	hero.ToClient(log, g.number(log))
	g.owed = append(g.owed, debt{log, g.calls[log], m, m, &hero.AActor})
	if own := sim.Copy(g.Sim, m, hero); own != nil && own.GetNetConnection() != nil {
		log = "from " + m.Name
		own.ToServer(log, g.number(log))
		g.owed = append(g.owed, debt{log, g.calls[log], g.Server, m, &hero.AActor})
	}
	// These race with the closing of their channels, and with changes of owner.
	for _, copied := range actorsOf[AThing](m) {
		if copied.GetNetConnection() != nil {
			copied.Poke(copied.Core, make([]int32, pick(g, []int{0, 3, 300})))
		}
	}
}

func (g *game) movePlayer() {
	if m := pick(g, g.players()); m != nil {
		g.Controller(m).Pawn.Location = g.somewhere()
	}
}

// disturb changes the link, or who is on it.
func (g *game) disturb() {
	m := pick(g, g.Clients)
	switch roll := g.random.IntN(100); {
	case roll < 45:
		g.Network.SetEmulation(pick(g, []string{"", m.Name}), socket.FPacketSimulationSettings{
			PktLoss: g.random.IntN(51), PktDup: g.random.IntN(20), PktOrder: g.random.IntN(2),
			PktLag: g.random.IntN(150), PktLagVariance: g.random.IntN(40),
		})
		for _, m := range g.Clients {
			g.Network.SetCut(m.Name, false)
		}
	case roll < 60:
		g.Network.SetCut(m.Name, true)
	case roll < 80 && g.Connection(m) != nil:
		g.Connection(m).SetNetSpeed(pick(g, []int{5_000, 20_000, 100_000}))
	case roll < 80 && g.isTwin: // whether a client joins must not depend on how far another's handshake has come
	case roll < 92 && len(g.Clients) < 5:
		_, err := g.Join(sim.JoinOptions{})
		require.NoError(g.t, err)
	case roll >= 96 && !g.isTwin:
		g.Leave(m)
		g.left[m] = true
	}
}

func (g *game) mend() {
	g.Network.SetEmulation("", socket.FPacketSimulationSettings{})
	for _, m := range g.Clients {
		g.Network.SetCut(m.Name, false)
		if c := g.Connection(m); c != nil {
			c.SetNetSpeed(100_000)
		}
	}
}
