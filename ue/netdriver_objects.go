package ue

import (
	"slices"

	"github.com/replbook/replbook/ue/trace"
)

// FNetworkObjectInfo is what one server's driver keeps about one replicated actor. The actor does not point back, so
// that any number of drivers can replicate it, each at its own pace.
type FNetworkObjectInfo struct {
	Actor *AActor
	// NextUpdateTime is when the classic loop next considers the actor. There is one for all connections.
	NextUpdateTime        float64
	LastNetReplicateTime  float64 // when it last had something to send
	OptimalNetUpdateDelta float64 // its interval under adaptive frequency
	// BPendingNetUpdate says that some connection missed the actor's last turn, so it gets another at once.
	BPendingNetUpdate bool
	// DormantConnections are those on which it is asleep, each once. A flush empties the list.
	DormantConnections []*UNetConnection

	driver       *UNetDriver
	mgr          *FReplicationChangelistMgr // the actor's entry in ReplicationChangeListMap; nil until it is needed
	lastTurn     int                        // the ReplicationFrame of its last turn in the classic loop
	reportedTurn int                        // the last turn after which GateNotDue has been reported
	active       bool                       // it is in the active list
	// removed says that the driver has let go of the actor. Game code can cause that in the middle of a frame, so a
	// list may still hold the record. An actor that replicates again gets a new one.
	removed bool
	// unculled is set by a graph as it removes an actor that clients had at any distance.
	unculled bool
}

func (info *FNetworkObjectInfo) changelistMgr() *FReplicationChangelistMgr {
	if info.mgr == nil {
		info.mgr = info.driver.GetReplicationChangeListMgr(&info.Actor.UObject)
	}
	return info.mgr
}

// A networkObjectList holds the actors that a driver replicates.
type networkObjectList struct {
	all map[*AActor]*FNetworkObjectInfo
	// active are those that the classic loop must look at, in the order in which they were listed. The point of
	// dormancy is to get out of it: an actor that is asleep on every connection costs nothing a frame.
	active     []*FNetworkObjectInfo
	considered []*FNetworkObjectInfo // this frame's consider list, kept for its buffer
	priorities []FActorPriority      // likewise, for one connection

	exposures []*FRepParentCmd // the owner-only pointers that have drawn their warning
}

// FindNetworkObjectInfo returns the driver's record of an actor, or nil if it is not replicating that actor.
func (d *UNetDriver) FindNetworkObjectInfo(actor *AActor) *FNetworkObjectInfo {
	return d.networkObjects.all[actor]
}

// carries reports whether an actor is the driver's to replicate, whenever it replicates at all.
func (d *UNetDriver) carries(actor *AActor) bool {
	if d.shouldReplicateActor != nil {
		return d.shouldReplicateActor(actor)
	}
	return actor.NetDriverName == d.NetDriverName
}

// notifyReplicatesChanged adds an actor to the driver or removes it, to match its RemoteRole.
func (d *UNetDriver) notifyReplicatesChanged(actor *AActor) {
	if !d.IsServer() || !d.carries(actor) {
		return
	}
	if actor.RemoteRole == ROLE_None || actor.IsPendingKill() {
		d.removeNetworkActor(actor)
		d.traceGate(actor, nil, trace.Decision{Gate: trace.GateNotReplicated})
	} else if d.FindNetworkObjectInfo(actor) == nil {
		d.addNetworkActor(actor)
	}
}

func (d *UNetDriver) addNetworkActor(actor *AActor) {
	d.networkObjects.all[actor] = &FNetworkObjectInfo{
		Actor: actor, driver: d, LastNetReplicateTime: d.World.TimeSeconds,
	}
	d.traceRoused(actor, trace.ReplicationStarted)
	d.replication().AddNetworkActor(actor)
	d.refuseInitialDormancyIfDisabled(actor)
}

func (d *UNetDriver) removeNetworkActor(actor *AActor) {
	info := d.FindNetworkObjectInfo(actor)
	if info == nil {
		return
	}
	d.replication().RemoveNetworkActor(actor)
	delete(d.networkObjects.all, actor)
	info.removed = true
}

// forgetDormantConnection notes that an actor is no longer asleep on a connection, if it was.
func (d *UNetDriver) forgetDormantConnection(actor *AActor, c *UNetConnection) {
	info := d.FindNetworkObjectInfo(actor)
	if info == nil {
		return
	}
	if i := slices.Index(info.DormantConnections, c); i >= 0 {
		info.DormantConnections = slices.Delete(info.DormantConnections, i, i+1)
	}
}

// traceGate reports a decision about an actor, for one connection or with a nil c for all.
func (d *UNetDriver) traceGate(actor *AActor, c *UNetConnection, decision trace.Decision) {
	if d.trace == nil {
		return
	}
	decision.Actor = traced(actor)
	decision.Partial = decision.Gate == trace.GateDormant && actor.NetDormancy == DORM_DormantPartial
	if c != nil {
		decision.Conn = c.name()
	}
	d.trace(decision)
}
