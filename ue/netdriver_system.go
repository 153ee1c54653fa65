package ue

import "reflect"

// A ReplicationSystem decides, for one driver, which actors go to which connections and when. The driver keeps the
// connections and the list of actors, and passes on whatever happens to them. The default is the classic loop of
// netdriver_replicate.go, and a UReplicationDriver, such as a graph, is another. Package iris has a third.
//
// An implementation embeds BaseReplicationSystem, so that it still compiles when this interface grows.
type ReplicationSystem interface {
	// InitForNetDriver is called once, before any actor or connection is added. A client's hears only of calls.
	InitForNetDriver(driver *UNetDriver)
	AddClientConnection(c *UNetConnection)
	// RemoveClientConnection is called between frames, when the connection's channels have been freed.
	RemoveClientConnection(c *UNetConnection)

	// AddNetworkActor and RemoveNetworkActor bracket the time for which the driver replicates an actor. During both
	// calls, and between them, UNetDriver.FindNetworkObjectInfo finds it.
	AddNetworkActor(actor *AActor)
	RemoveNetworkActor(actor *AActor)
	// These pass on the calls of an actor that has been added.
	ForceNetUpdate(actor *AActor)
	FlushNetDormancy(actor *AActor)
	NotifyActorDormancyChange(actor *AActor, old ENetDormancy)
	NotifyActorTearOff(actor *AActor)
	// FlushDormancyForConnection says that one client has lost its copy of an actor, which may have been asleep there.
	FlushDormancyForConnection(actor *AActor, c *UNetConnection)

	// NotifyActorChannelOpened and NotifyActorChannelFreed bracket the life of each channel, whoever opened it. Its
	// actor may have been removed by the time that it is freed.
	NotifyActorChannelOpened(channel *UActorChannel)
	NotifyActorChannelFreed(channel *UActorChannel)

	// ProcessRemoteFunction is offered each outgoing call, and reports whether it has taken it. One that it leaves
	// goes on the actor's channel, and if it is a multicast, to each connection for which WantsMulticast is true.
	ProcessRemoteFunction(actor *AActor, target *UObject, fn *UFunction, args []reflect.Value) bool
	WantsMulticast(actor *AActor, fn *UFunction, viewer *FNetViewer) bool

	// ServerReplicateActors runs once a frame, if the driver has a client.
	ServerReplicateActors(dt float64)
	// Backlog returns an actor that has been owed a turn since the mark, or the zero value.
	Backlog(since Mark) Backlog

	isReplicationSystem()
}

// BaseReplicationSystem is a ReplicationSystem that replicates nothing. Embed it, and override what you need.
type BaseReplicationSystem struct{}

func (BaseReplicationSystem) InitForNetDriver(*UNetDriver)                         {}
func (BaseReplicationSystem) AddClientConnection(*UNetConnection)                  {}
func (BaseReplicationSystem) RemoveClientConnection(*UNetConnection)               {}
func (BaseReplicationSystem) AddNetworkActor(*AActor)                              {}
func (BaseReplicationSystem) RemoveNetworkActor(*AActor)                           {}
func (BaseReplicationSystem) ForceNetUpdate(*AActor)                               {}
func (BaseReplicationSystem) FlushNetDormancy(*AActor)                             {}
func (BaseReplicationSystem) NotifyActorDormancyChange(*AActor, ENetDormancy)      {}
func (BaseReplicationSystem) NotifyActorTearOff(*AActor)                           {}
func (BaseReplicationSystem) FlushDormancyForConnection(*AActor, *UNetConnection)  {}
func (BaseReplicationSystem) NotifyActorChannelOpened(*UActorChannel)              {}
func (BaseReplicationSystem) NotifyActorChannelFreed(*UActorChannel)               {}
func (BaseReplicationSystem) WantsMulticast(*AActor, *UFunction, *FNetViewer) bool { return false }
func (BaseReplicationSystem) ServerReplicateActors(float64)                        {}
func (BaseReplicationSystem) Backlog(Mark) Backlog                                 { return Backlog{} }
func (BaseReplicationSystem) isReplicationSystem()                                 {}

func (BaseReplicationSystem) ProcessRemoteFunction(*AActor, *UObject, *UFunction, []reflect.Value) bool {
	return false
}

// replication returns the system in charge. A game may set ReplicationDriver on a driver that it has just made, so
// that field is read each time.
func (d *UNetDriver) replication() ReplicationSystem {
	if d.ReplicationDriver == nil {
		return d.system
	}
	d.delegate.UReplicationDriver = d.ReplicationDriver
	return &d.delegate
}

// GetReplicationSystem returns the system that the driver was given, or else the classic loop.
func (d *UNetDriver) GetReplicationSystem() ReplicationSystem { return d.system }

// ServerReplicateActors decides who gets what this frame, and sends it.
func (d *UNetDriver) ServerReplicateActors(dt float64) {
	d.ReplicationFrame++
	d.applyDormancyEnable()
	d.replication().ServerReplicateActors(dt)
}
