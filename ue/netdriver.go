package ue

import (
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/handler"
	"github.com/replbook/replbook/ue/internal/seam"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// FNetworkNotify is whoever a driver works for: the game, or a beacon. It runs the login.
type FNetworkNotify interface {
	// NotifyAcceptedConnection is called on both ends when the handshake is over.
	NotifyAcceptedConnection(c *UNetConnection)
	NotifyControlMessage(c *UNetConnection, message wire.ControlMessage)
	// NotifyConnectionClosed is called in the first frame after a connection has closed.
	NotifyConnectionClosed(c *UNetConnection)
}

// UNetDriver holds a client's one connection, or a server's many, and whatever those share. Below it, a Transport
// moves datagrams. Beside it, a ReplicationSystem decides what a server sends. Drivers in one world share only the
// actors: each has its own NetGUIDs, shadows and records.
type UNetDriver struct {
	World            *UWorld
	NetDriverName    FName           // unique in the world; the game's is empty
	Transport        Transport       // never nil; a *UIpNetDriver, unless the driver was given another
	ServerConnection *UNetConnection // on a client; it stays after it has closed
	// ClientConnections are a server's, oldest first. A closed one stays until the next TickDispatch.
	ClientConnections []*UNetConnection
	// ReplicationDriver, if set, replicates in place of the classic loop. It must not change once there is an actor.
	ReplicationDriver UReplicationDriver
	// InitialConnectTimeout and ConnectionTimeout, unless they are 0, replace the world's settings.
	InitialConnectTimeout, ConnectionTimeout float64

	GuidCache    *FNetGUIDCache
	RepLayoutMap map[*object.UStruct]*FRepLayout // one for each class or function, made when first needed
	// ReplicationChangeListMap holds, on a server, what is shared about each object that has been sent.
	ReplicationChangeListMap map[*UObject]*FReplicationChangelistMgr
	// ReplicationFrame counts the rounds of replication. An object is compared at most once in each.
	ReplicationFrame int

	settings  *NetSettings // the world's
	trace     trace.Listener
	notify    FNetworkNotify
	endpoint  handler.Endpoint           // what every connection's PacketHandler sends through
	byAddress map[string]*UNetConnection // each of Connections, by its Address
	isServer  bool
	replay    *replayState // nil unless the driver records or plays one

	dispatching  bool // TickDispatch is running
	shuttingDown bool // Shutdown was called meanwhile, and is to be finished

	system               ReplicationSystem    // in charge unless there is a ReplicationDriver: call replication
	streams              seam.System          // that system, if it has data streams in place of actor channels
	delegate             delegatedReplication // stands for that ReplicationDriver
	shouldReplicateActor func(*AActor) bool   // nil for a driver that goes by NetDriverName
	dormancyEnabled      bool                 // net.DormancyEnable, as last acted on

	networkObjects         networkObjectList
	DestroyedStartupActors []*FActorDestructionInfo // kept for clients that have yet to join
	referencers            referencers              // a client's replicators that hold references

	spareBunches []*FOutBunch
	packet       core.FBitWriter // the packet being flushed
}

// newLabels returns somewhere for an archive to record its fields, or nil if nobody is listening.
func (d *UNetDriver) newLabels() *core.Labels {
	if d.trace == nil {
		return nil
	}
	return new(core.Labels)
}

// IsServer reports whether the driver accepts connections.
func (d *UNetDriver) IsServer() bool { return d.isServer }

// TickDispatch begins a frame: it reads every datagram that has arrived. Properties are applied and
// RPCs run from in here, before any actor ticks.
func (d *UNetDriver) TickDispatch() {
	d.dispatching = true
	d.removeClosedConnections()
	d.Transport.TickDispatch()
	if !d.IsServer() {
		d.UpdateUnmappedObjects()
	}
	d.dispatching = false
	if d.shuttingDown {
		d.finishShutdown()
	}
}

// TickFlush ends a frame: a server replicates its actors, and each connection sends what it has gathered.
func (d *UNetDriver) TickFlush(dt float64) {
	if len(d.ClientConnections) > 0 {
		d.ServerReplicateActors(dt)
	}
	for _, c := range d.clockedConnections() {
		c.Tick(dt)
	}
}

// Shutdown closes every connection and the transport. A driver other than the game's also leaves its world. Called
// while a packet is being read, as from an RPC, it leaves the taking apart to the end of TickDispatch.
func (d *UNetDriver) Shutdown() error {
	for _, c := range d.Connections() {
		c.Close()
	}
	d.shuttingDown = d.dispatching
	if d.shuttingDown {
		return nil
	}
	d.removeClosedConnections()
	if d.NetDriverName != "" {
		d.World.netDrivers = without(d.World.netDrivers, d)
	}
	return d.Transport.LowLevelDestroy()
}

// finishShutdown has no caller to return an error to, so it warns.
func (d *UNetDriver) finishShutdown() {
	err := d.Shutdown()
	if err != nil {
		d.World.warn(nil, "the socket could not be closed: "+err.Error())
	}
}

// forget drops what the driver keeps about a destroyed object and its subobjects.
func (d *UNetDriver) forget(o *UObject) {
	for _, inner := range o.Subobjects() {
		d.forget(inner)
	}
	delete(d.ReplicationChangeListMap, o)
	d.GuidCache.forget(o)
	if c := d.ServerConnection; c != nil {
		delete(c.DormantReplicatorMap, Cast[AActor](o))
	}
}
