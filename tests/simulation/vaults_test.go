package simulation

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
)

// A URelic is a subobject on a registered list. The server's copy remembers what was done to it.
type URelic struct {
	ue.UObject
	Age   int32  `ue:"Replicated"`
	Purse FPurse `ue:"Replicated"`

	vault     *AVault
	condition ue.ELifetimeCondition
	group     ue.FName
	inDrawer  bool
	state     relicState
	// shown holds the clients that its conditions have ever allowed.
	shown map[*sim.Machine]bool
}

type relicState int

const (
	listed relicState = iota
	removed
	endedOnPeers
	tornOff
)

func (r *URelic) IsSupportedForNetworking() bool { return true }

func (r *URelic) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	ue.DOREPLIFETIME(out, &r.Age)
	ue.DOREPLIFETIME(out, &r.Purse)
}

// A lister is an actor or a component.
type lister interface {
	AddReplicatedSubObject(ue.Object, ...ue.ELifetimeCondition)
	RemoveReplicatedSubObject(ue.Object)
	DestroyReplicatedSubObjectOnRemotePeers(ue.Object)
	TearOffReplicatedSubObjectOnRemotePeers(ue.Object)
}

func (r *URelic) lister() lister {
	if r.inDrawer {
		return r.vault.drawer
	}
	return r.vault
}

// AVault has a list of its own, and a component with another. The component starts as its owner's alone.
type AVault struct {
	ue.AActor
	Code int32 `ue:"Replicated"`

	drawer                         *UPart
	drawerCondition, codeCondition ue.ELifetimeCondition
}

func (v *AVault) Construct() {
	v.AActor.Construct()
	v.BReplicates, v.BAlwaysRelevant, v.BReplicateUsingRegisteredSubObjectList = true, true, true
	v.drawer, v.drawerCondition = ue.CreateDefaultSubobject[UPart](v, "Drawer"), ue.COND_OwnerOnly
	v.drawer.BReplicateUsingRegisteredSubObjectList = true
}

func (v *AVault) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	v.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME_CONDITION(out, &v.Code, ue.COND_Dynamic)
	ue.DISABLE_REPLICATED_PROPERTY(out, &v.BHidden)
}

func (v *AVault) AllowActorComponentToReplicate(*ue.UActorComponent) ue.ELifetimeCondition {
	return ue.COND_OwnerOnly
}

// A vaultGame is a game of registered lists.
type vaultGame struct {
	*game
	vaults []*AVault
	relics []*URelic
}

var (
	audiences = []ue.ELifetimeCondition{ue.COND_None, ue.COND_OwnerOnly, ue.COND_SkipOwner, ue.COND_Never}
	teams     = []ue.FName{"Red", "Blue"}
)

// playVaults checks that nobody is ever sent a subobject that was never for them, and that in the end everybody has
// what is for them, and nothing that has been destroyed.
func playVaults(t testing.TB, seed uint64, more ...func(*sim.Config)) {
	g := &vaultGame{game: newGame(t, seed, nil, drivers[seed/2%uint64(len(drivers))], more...)}
	for _, dormancy := range []ue.ENetDormancy{ue.DORM_Awake, ue.DORM_DormantAll, ue.DORM_DormantAll} {
		vault := ue.SpawnActor[AVault](g.Server.World)
		vault.BHidden = true
		vault.SetNetDormancy(dormancy)
		g.vaults = append(g.vaults, vault)
	}
	for range 10 * g.TickRate() {
		if g.chance(60) {
			g.act()
		}
		g.noteAudiences()
		g.Step()
		g.noteAudiences() // a login may have ended in that frame
	}
	g.mend()
	g.rest()
	for _, m := range g.players() {
		g.checkVaults(m)
		for _, relic := range g.relics {
			g.checkRelic(m, relic)
		}
	}
}

func (g *vaultGame) act() {
	vault, relic, player := pick(g.game, g.vaults), pick(g.game, g.relics), pick(g.game, g.players())
	switch roll := g.random.IntN(100); {
	case roll < 12 || relic == nil:
		g.addRelic(vault)
	case roll < 65 && ue.IsValid(relic):
		g.changeRelic(relic)
	case roll < 78:
		vault.FlushNetDormancy()
		vault.Code, vault.drawer.Wear = g.next(), g.next()
	case roll < 84:
		vault.FlushNetDormancy()
		vault.drawerCondition, vault.codeCondition = pick(g.game, audiences), pick(g.game, audiences)
		vault.SetReplicatedComponentNetCondition(&vault.drawer.UActorComponent, vault.drawerCondition)
		ue.DOREPDYNAMICCONDITION_SETCONDITION_FAST(vault, &vault.Code, vault.codeCondition)
	case roll < 88 && player != nil:
		vault.FlushNetDormancy()
		vault.SetOwner(g.Controller(player))
	case roll < 94 && player != nil:
		g.Controller(player).RemoveFromNetConditionGroup(pick(g.game, teams))
		g.Controller(player).IncludeInNetConditionGroup(pick(g.game, teams))
		g.flushVaults()
	default:
		g.disturb()
		g.flushVaults() // an owner may have left
	}
}

func (g *vaultGame) flushVaults() {
	for _, vault := range g.vaults {
		vault.FlushNetDormancy()
	}
}

func (g *vaultGame) addRelic(vault *AVault) {
	vault.FlushNetDormancy()
	relic := ue.NewObject[URelic](vault)
	relic.vault, relic.inDrawer, relic.shown = vault, g.chance(30), map[*sim.Machine]bool{}
	relic.Age, relic.condition, relic.group = g.next(), pick(g.game, audiences[:3]), pick(g.game, teams)
	if g.chance(30) {
		relic.condition = ue.COND_NetGroup
	}
	ue.RegisterSubObjectInGroup(relic, relic.group)
	relic.lister().AddReplicatedSubObject(relic, relic.condition)
	g.relics = append(g.relics, relic)
}

func (g *vaultGame) changeRelic(r *URelic) {
	r.vault.FlushNetDormancy()
	switch roll := g.random.IntN(100); {
	case roll < 35:
		r.Age = g.next()
	case roll < 55:
		r.Purse.Coins = edit(g.game, r.Purse.Coins, func(coin *FCoin) {
			coin.Worth = g.next()
			r.Purse.MarkItemDirty(&coin.FFastArraySerializerItem)
		})
		r.Purse.MarkArrayDirty()
	case r.state == tornOff:
	case roll < 72:
		r.lister().AddReplicatedSubObject(r, r.condition)
		r.state = listed
	case roll < 80 && r.state == listed:
		r.lister().RemoveReplicatedSubObject(r)
		r.state = removed
	case roll < 92:
		r.lister().DestroyReplicatedSubObjectOnRemotePeers(r)
		r.state = endedOnPeers
	case roll < 95 && r.state == listed:
		r.lister().TearOffReplicatedSubObjectOnRemotePeers(r)
		r.state = tornOff
	default:
		r.lister().RemoveReplicatedSubObject(r)
		ue.DestroySubobject(r)
	}
}

// allows works a condition out without the engine.
func (g *vaultGame) allows(m *sim.Machine, vault *AVault, condition ue.ELifetimeCondition) bool {
	owns := g.Connection(m) != nil && vault.GetNetConnection() == g.Connection(m)
	return condition == ue.COND_None || condition == ue.COND_OwnerOnly && owns ||
		condition == ue.COND_SkipOwner && !owns
}

func (g *vaultGame) isFor(m *sim.Machine, r *URelic) bool {
	if r.state != listed || !ue.IsValid(r) || r.inDrawer && !g.allows(m, r.vault, r.vault.drawerCondition) {
		return false
	}
	if player := g.Controller(m); r.condition == ue.COND_NetGroup && player != nil {
		return slices.Contains(player.GetNetConditionGroups(), r.group)
	}
	return g.allows(m, r.vault, r.condition)
}

func (g *vaultGame) noteAudiences() {
	for _, m := range g.Clients {
		for _, relic := range g.relics {
			relic.shown[m] = relic.shown[m] || g.isFor(m, relic)
		}
	}
}

func (g *vaultGame) checkVaults(m *sim.Machine) {
	for _, vault := range g.vaults {
		copied, where := sim.Copy(g.Sim, m, vault), fmt.Sprintf("%s on %s", vault.GetName(), m.Name)
		require.False(g.t, copied.BHidden, "a disabled property of %s", where)
		if g.allows(m, vault, vault.codeCondition) {
			require.Equal(g.t, vault.Code, copied.Code, where)
		}
		if g.allows(m, vault, vault.drawerCondition) {
			require.Equal(g.t, vault.drawer.Wear, copied.drawer.Wear, where)
		}
		if vault.NetDormancy == ue.DORM_DormantAll {
			require.Nil(g.t, g.Connection(m).ActorChannels[&vault.AActor], "%s has not fallen asleep", where)
		}
	}
}

func (g *vaultGame) checkRelic(m *sim.Machine, relic *URelic) {
	copied, where := sim.Copy(g.Sim, m, relic), fmt.Sprintf("%s on %s", relic.GetPathName(), m.Name)
	worths := func(r *URelic) (all []int32) {
		for _, coin := range r.Purse.Coins {
			all = append(all, coin.Worth)
		}
		return all
	}
	switch {
	case !relic.shown[m] || relic.state == endedOnPeers || !ue.IsValid(relic):
		require.Nil(g.t, copied, where)
	case g.isFor(m, relic):
		require.NotNil(g.t, copied, where)
		require.Equal(g.t, relic.Age, copied.Age, where)
		require.ElementsMatch(g.t, worths(relic), worths(copied), where)
	}
}
