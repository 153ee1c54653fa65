package ue

import "reflect"

// UReplicationDriver replaces ServerReplicateActors: it decides which actors go to which connections,
// and in what order. Channels, properties and packets work as they do without one.
type UReplicationDriver interface {
	// InitForNetDriver is called once, before any actor or connection is added.
	InitForNetDriver(driver *UNetDriver)
	AddClientConnection(c *UNetConnection)
	RemoveClientConnection(c *UNetConnection)
	AddNetworkActor(actor *AActor)
	RemoveNetworkActor(actor *AActor)

	// These pass on the actor's calls of the same names.
	ForceNetUpdate(actor *AActor)
	FlushNetDormancy(actor *AActor)
	NotifyActorDormancyChange(actor *AActor, old ENetDormancy)
	NotifyActorTearOff(actor *AActor)

	// NotifyActorChannelOpened and NotifyActorChannelFreed bracket the life of each channel, whoever
	// opened it. Its actor may have been removed by the time that it is freed.
	NotifyActorChannelOpened(channel *UActorChannel)
	NotifyActorChannelFreed(channel *UActorChannel)
	// ProcessRemoteFunction is offered each outgoing call, and reports whether it has taken it.
	ProcessRemoteFunction(actor *AActor, target *UObject, fn *UFunction, args []reflect.Value) bool
	// WantsMulticast reports whether a multicast on the actor goes to the viewer's connection.
	WantsMulticast(actor *AActor, viewer *FNetViewer) bool

	// ServerReplicateActors runs once a frame.
	ServerReplicateActors(dt float64)
}

// delegatedReplication makes a ReplicationSystem of a UReplicationDriver, which has all but a few of the methods.
type delegatedReplication struct {
	UReplicationDriver
	driver *UNetDriver
}

func (*delegatedReplication) isReplicationSystem() {}

func (r *delegatedReplication) WantsMulticast(actor *AActor, _ *UFunction, viewer *FNetViewer) bool {
	return r.UReplicationDriver.WantsMulticast(actor, viewer)
}

// FlushDormancyForConnection has to wake the actor everywhere, for a driver that is not a graph.
func (r *delegatedReplication) FlushDormancyForConnection(actor *AActor, c *UNetConnection) {
	if graph := r.driver.graph(); graph != nil {
		graph.flushDormancyForConnection(actor, c)
	} else if actor.NetDormancy > DORM_Awake {
		r.FlushNetDormancy(actor)
	}
}

// roundSeconds is the time that a replication driver is given to come round to every actor. A node may offer its
// actors in turns, and cannot be asked when the next is.
const roundSeconds = 1.1

func (r *delegatedReplication) Backlog(since Mark) Backlog {
	if !r.driver.World.reached(since.time + roundSeconds) {
		return Backlog{What: "the replication graph has not been round every actor"}
	}
	if graph := r.driver.graph(); graph != nil {
		return turnOwedTo(graph.findActorOwedATurn(since.graphFrame))
	}
	return Backlog{}
}

// graph returns the driver's replication graph, or nil if it has none.
func (d *UNetDriver) graph() *UReplicationGraph {
	if graph, ok := d.ReplicationDriver.(ReplicationGraph); ok {
		return graph.Base()
	}
	return nil
}
