package ue

import (
	"math"
	"slices"

	"github.com/replbook/replbook/ue/trace"
)

// FClassReplicationInfo is how a graph treats a class. Each actor gets a copy when it is added, and from
// then on its own NetCullDistanceSquared, NetUpdateFrequency and NetPriority mean nothing.
type FClassReplicationInfo struct {
	CullDistanceSquared    float32 // 0 is no limit
	ReplicationPeriodFrame int32   // frames from one turn to the next
	// ActorChannelFrameTimeout is how many frames past its period an actor may go without being gathered
	// in range, before its channel closes. With 0 it never does.
	ActorChannelFrameTimeout int32

	// These weigh the terms of its priority.
	DistancePriorityScale, StarvationPriorityScale, AccumulatedNetPriorityBias float32

	// FastSharedReplicationFunc, if set, calls one unreliable multicast on the actor, or returns false.
	FastSharedReplicationFunc       func(actor *AActor) bool
	FastPath_ReplicationPeriodFrame int32
}

// NewClassReplicationInfo returns the settings of a class that has been given none.
func NewClassReplicationInfo() FClassReplicationInfo {
	return FClassReplicationInfo{
		ReplicationPeriodFrame: 1, ActorChannelFrameTimeout: 4, FastPath_ReplicationPeriodFrame: 1,
		DistancePriorityScale: 1, StarvationPriorityScale: 1,
	}
}

// ClassInfoFromDefaults translates the settings that UNetDriver reads, as the class default object has them.
func (g *UReplicationGraph) ClassInfoFromDefaults(class *UClass) FClassReplicationInfo {
	defaults, settings := Cast[AActor](class.GetDefaultObject()), NewClassReplicationInfo()
	frames := intervalOf(defaults.NetUpdateFrequency) * float64(g.NetDriver.settings.NetServerMaxTickRate)
	settings.ReplicationPeriodFrame = int32(max(1, math.Round(frames)))
	if !defaults.BAlwaysRelevant && !defaults.BOnlyRelevantToOwner {
		settings.CullDistanceSquared = defaults.NetCullDistanceSquared
	}
	return settings
}

// FGlobalActorReplicationInfo is what a graph keeps about one actor for all connections. Nodes hold these in
// place of actors, so that culling one touches nothing else.
//
// The fields fill three cache lines of 64 bytes, and all that culling reads is in the first.
type FGlobalActorReplicationInfo struct {
	// WorldLocation is where the grid last placed it, or with no grid where it was last gathered.
	WorldLocation     FVector
	BWantsToBeDormant bool  // on every connection; never true while net.DormancyEnable is 0
	inGrid            bool  // a grid keeps WorldLocation up to date
	asleepInMap       bool  // placed in DORM_Initial, and never flushed
	removed           bool  // the graph has let go of it, though a list of this frame's may still hold it
	locatedFrame      int32 // outside a grid, when WorldLocation was last read
	Settings          FClassReplicationInfo

	Actor                   *AActor
	onConnection            []*FConnectionReplicationActorInfo // by each connection's slot; it may be short
	LastPreReplicationFrame int                                // PreReplication runs at most once in a frame
	ForceNetUpdateFrame     int                                // it is due wherever its last turn was before this
	// DependentActorList holds the actors that are gathered whenever this one is in range.
	DependentActorList FActorRepList

	network    *FNetworkObjectInfo // the net driver's record of the same actor
	serial     int                 // how many actors were added before it
	index      int32               // in the map's list
	routed     bool                // the game has given it to a node, and is owed the call that takes it out
	watchers   []dormancyWatcher   // the nodes that hold it and must hear when it sleeps or wakes
	fastShared *fastSharedBunch    // nil until it first takes that path
}

// A dormancyWatcher is a node that files actors by their dormancy.
type dormancyWatcher interface {
	// dormancyChanged reports a change on one connection, or with nil a flush or a new NetDormancy.
	dormancyChanged(info *FGlobalActorReplicationInfo, on *UNetReplicationGraphConnection)
}

func (info *FGlobalActorReplicationInfo) readDormancy() {
	actor := info.Actor
	sleepy := actor.NetDormancy == DORM_DormantAll || actor.NetDormancy == DORM_Initial
	info.BWantsToBeDormant = sleepy && actor.world.Settings.DormancyEnable
	info.asleepInMap = actor.NetDormancy == DORM_Initial && actor.IsNetStartupActor()
	info.tellWatchers(nil)
}

func (info *FGlobalActorReplicationInfo) tellWatchers(on *UNetReplicationGraphConnection) {
	for _, watcher := range info.watchers {
		watcher.dormancyChanged(info, on)
	}
}

func (info *FGlobalActorReplicationInfo) unwatch(watcher dormancyWatcher) {
	info.watchers = slices.DeleteFunc(info.watchers, func(other dormancyWatcher) bool { return other == watcher })
}

// isWithin is the graph's whole test of relevancy.
func (info *FGlobalActorReplicationInfo) isWithin(distanceSquared float32) bool {
	return distanceSquared < info.Settings.CullDistanceSquared || info.Settings.CullDistanceSquared == 0
}

func (info *FGlobalActorReplicationInfo) relevancyAt(distanceSquared float32) trace.Relevancy {
	if info.Settings.CullDistanceSquared == 0 {
		return trace.Relevancy{Relevant: true}
	}
	return trace.Relevancy{
		Relevant: info.isWithin(distanceSquared), Rule: trace.RuleDistance,
		Distance:     math.Sqrt(float64(distanceSquared)),
		CullDistance: math.Sqrt(float64(info.Settings.CullDistanceSquared)),
	}
}

// FGlobalActorReplicationInfoMap holds the settings of each class, and the record of each actor.
type FGlobalActorReplicationInfoMap struct {
	// InitClassInfoFunc, if set, works out the settings of a class that SetClassInfo does not cover.
	InitClassInfoFunc func(class *UClass) FClassReplicationInfo

	explicit map[*UClass]FClassReplicationInfo // from SetClassInfo
	derived  map[*UClass]FClassReplicationInfo // InitClassInfoFunc's answers so far
	byActor  map[*AActor]*FGlobalActorReplicationInfo
	all      []*FGlobalActorReplicationInfo // the same records, in an order that does not depend on a hash
	added    int                            // how many there have ever been
}

// SetClassInfo gives settings to a class and its descendants. Actors that exist keep the ones they have.
func (m *FGlobalActorReplicationInfoMap) SetClassInfo(class *UClass, settings FClassReplicationInfo) {
	if m.explicit == nil {
		m.explicit = map[*UClass]FClassReplicationInfo{}
	}
	m.explicit[class] = settings
}

// GetClassInfo returns the settings that a new actor of the class would get.
func (m *FGlobalActorReplicationInfoMap) GetClassInfo(class *UClass) FClassReplicationInfo {
	for ancestor := class; ancestor != nil; ancestor = ancestor.Super {
		if settings, ok := m.explicit[ancestor]; ok {
			return settings
		}
	}
	if m.InitClassInfoFunc == nil {
		return NewClassReplicationInfo()
	}
	if m.derived == nil {
		m.derived = map[*UClass]FClassReplicationInfo{}
	}
	if _, ok := m.derived[class]; !ok {
		m.derived[class] = m.InitClassInfoFunc(class)
	}
	return m.derived[class]
}

// Get returns an actor's record, or nil if it is nil or is not replicating.
func (m *FGlobalActorReplicationInfoMap) Get(actor Actor) *FGlobalActorReplicationInfo {
	return m.byActor[Cast[AActor](actor)]
}

// All returns every actor's record, oldest first, in a slice of the caller's own.
func (m *FGlobalActorReplicationInfoMap) All() []*FGlobalActorReplicationInfo {
	oldestFirst := func(a, b *FGlobalActorReplicationInfo) int { return a.serial - b.serial }
	return slices.SortedFunc(slices.Values(m.all), oldestFirst)
}

// AddDependentActor has child gathered wherever parent is in range. Route the child to no node.
// It does nothing unless both are replicating.
func (m *FGlobalActorReplicationInfoMap) AddDependentActor(parent, child Actor) {
	to, info := m.Get(parent), m.Get(child)
	if to != nil && info != nil && !slices.Contains(to.DependentActorList, info) {
		to.DependentActorList = slices.DeleteFunc(to.DependentActorList, (*FGlobalActorReplicationInfo).isRemoved)
		to.DependentActorList.Add(info)
	}
}

// RemoveDependentActor undoes AddDependentActor.
func (m *FGlobalActorReplicationInfoMap) RemoveDependentActor(parent, child Actor) {
	if from := m.Get(parent); from != nil {
		from.DependentActorList.Remove(m.Get(child))
	}
}

func (info *FGlobalActorReplicationInfo) isRemoved() bool { return info.removed }

func (m *FGlobalActorReplicationInfoMap) add(network *FNetworkObjectInfo) *FGlobalActorReplicationInfo {
	actor := network.Actor
	info := &FGlobalActorReplicationInfo{
		Actor: actor, WorldLocation: actor.GetActorLocation(), Settings: m.GetClassInfo(actor.GetClass()),
		network: network, serial: m.added, index: int32(len(m.all)),
	}
	info.readDormancy()
	if m.byActor == nil {
		m.byActor = map[*AActor]*FGlobalActorReplicationInfo{}
	}
	m.byActor[actor] = info
	m.all = append(m.all, info)
	m.added++
	return info
}

func (m *FGlobalActorReplicationInfoMap) remove(info *FGlobalActorReplicationInfo) {
	last := m.all[len(m.all)-1]
	m.all[info.index], last.index = last, info.index
	m.all = slices.Delete(m.all, len(m.all)-1, len(m.all))
	delete(m.byActor, info.Actor)
	info.removed = true
}

// FActorRepList is a list of actors in no particular order. Its zero value is empty.
type FActorRepList []*FGlobalActorReplicationInfo

// Add appends an actor.
func (l *FActorRepList) Add(info *FGlobalActorReplicationInfo) { *l = append(*l, info) }

// Remove takes an actor out, if it is there, and moves the last into its place.
func (l *FActorRepList) Remove(info *FGlobalActorReplicationInfo) {
	if i, last := slices.Index(*l, info), len(*l)-1; i >= 0 {
		(*l)[i] = (*l)[last]
		*l = (*l)[:last]
	}
}
