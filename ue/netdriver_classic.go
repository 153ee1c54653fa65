package ue

import (
	"slices"

	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// classicLoop is the ReplicationSystem that a driver has unless it is given another. Its stages are methods of
// UNetDriver, as they are in Unreal, and it keeps what it knows of an actor in the driver's FNetworkObjectInfo.
type classicLoop struct {
	BaseReplicationSystem
	driver *UNetDriver
}

func (loop *classicLoop) InitForNetDriver(driver *UNetDriver) { loop.driver = driver }

// ServerReplicateActors runs the four stages. Its cost is the number of actors that are awake times the number of
// connections, which is what a replication graph exists to avoid.
func (loop *classicLoop) ServerReplicateActors(dt float64) {
	d := loop.driver
	viewers := d.ServerReplicateActors_PrepConnections()
	if len(viewers) == 0 {
		return
	}
	considered := d.ServerReplicateActors_BuildConsiderList(dt)
	for i := range viewers {
		viewer := &viewers[i]
		prioritized := d.ServerReplicateActors_PrioritizeActors(viewer, considered)
		d.ServerReplicateActors_ProcessPrioritizedActors(viewer, prioritized)
	}
}

// AddClientConnection lists every actor again, since none is asleep on the new connection.
func (loop *classicLoop) AddClientConnection(*UNetConnection) {
	for _, actor := range loop.driver.World.actors {
		loop.driver.markActive(actor)
	}
}

func (loop *classicLoop) AddNetworkActor(actor *AActor)  { loop.driver.markActive(actor) }
func (loop *classicLoop) FlushNetDormancy(actor *AActor) { loop.driver.markActive(actor) }

func (loop *classicLoop) FlushDormancyForConnection(actor *AActor, _ *UNetConnection) {
	loop.driver.markActive(actor)
}

// NotifyActorChannelOpened gives a sleeper whose channel an RPC has opened the turns that it needs to close it again.
func (loop *classicLoop) NotifyActorChannelOpened(channel *UActorChannel) {
	loop.driver.markActive(channel.Actor)
}

func (loop *classicLoop) ForceNetUpdate(actor *AActor) {
	loop.driver.FindNetworkObjectInfo(actor).NextUpdateTime = 0
}

// WantsMulticast applies relevancy to a multicast. In 4.21 a reliable one goes to everybody, and opens a channel to do
// it. Later engines ask for relevancy, or at least a channel that is still open.
func (loop *classicLoop) WantsMulticast(actor *AActor, fn *UFunction, viewer *FNetViewer) bool {
	settings := loop.driver.settings
	if viewer.isRelevant(actor) {
		return true
	}
	if !fn.HasAnyFunctionFlags(object.FUNC_NetReliable) || actor.BOnlyRelevantToOwner {
		return false
	}
	if settings.MulticastNeedsRelevancy || settings.Profile.MulticastNeedsRelevancy() {
		channel := viewer.Connection.ActorChannels[actor]
		return settings.AllowReliableMulticastToNonRelevantChannels && channel != nil && !channel.Closing
	}
	return true
}

func (loop *classicLoop) Backlog(since Mark) Backlog {
	for _, info := range loop.driver.networkObjects.active {
		if !info.removed && (info.lastTurn <= since.frame || info.BPendingNetUpdate) {
			return turnOwedTo(info.Actor)
		}
	}
	return Backlog{}
}

// markActive puts an actor in the active list, unless it is there already or the driver does not replicate it.
func (d *UNetDriver) markActive(actor *AActor) {
	info := d.FindNetworkObjectInfo(actor)
	if info != nil && !info.active {
		info.active = true
		d.networkObjects.active = append(d.networkObjects.active, info)
	}
}

// pruneActiveList drops the actors that need no more turns, and keeps the rest in order.
func (d *UNetDriver) pruneActiveList() {
	list := &d.networkObjects
	for _, info := range list.active {
		info.active = !d.leavesActiveList(info)
	}
	list.active = slices.DeleteFunc(list.active, func(info *FNetworkObjectInfo) bool { return !info.active })
}

// leavesActiveList reports whether an actor has gone, or is asleep everywhere.
func (d *UNetDriver) leavesActiveList(info *FNetworkObjectInfo) bool {
	if info.removed {
		return true
	}
	if info.Actor.NetDormancy == DORM_Initial && info.Actor.IsNetStartupActor() {
		d.traceGate(info.Actor, nil, trace.Decision{Gate: trace.GateDormantInitial})
		return true
	}
	return len(info.DormantConnections) >= len(d.ClientConnections)
}
