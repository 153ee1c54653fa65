package beacon

import (
	"reflect"
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/internal/hook"
)

// HostObject is a pointer to any struct that descends from AOnlineBeaconHostObject, with the methods that
// it may override.
type HostObject interface {
	ue.Actor
	// OnClientConnected runs at the first moment at which Client RPCs on the twin work.
	OnClientConnected(client *AOnlineBeaconClient)
	// NotifyClientDisconnected runs before the twin of a client that had connected is destroyed.
	NotifyClientDisconnected(client *AOnlineBeaconClient)
}

// AOnlineBeaconHostObject serves one type of beacon. It outlives its clients, so it is the place for what
// they share, such as a list of reserved seats. It exists on the host alone.
type AOnlineBeaconHostObject struct {
	ue.AActor
	ClientBeaconActorClass *ue.UClass
	// ClientActors are the twins, oldest first.
	ClientActors []*AOnlineBeaconClient
}

// Construct hides the actor, which has no place in the world.
func (o *AOnlineBeaconHostObject) Construct() {
	o.AActor.Construct()
	o.BHidden = true
}

// GetBeaconType returns the type that ClientBeaconActorClass asks for.
func (o *AOnlineBeaconHostObject) GetBeaconType() string {
	return o.ClientBeaconActorClass.GetDefaultObject().Self().(Client).GetBeaconType()
}

// OnClientConnected does nothing.
func (o *AOnlineBeaconHostObject) OnClientConnected(*AOnlineBeaconClient) {}

// NotifyClientDisconnected does nothing.
func (o *AOnlineBeaconHostObject) NotifyClientDisconnected(*AOnlineBeaconClient) {}

// DisconnectClient closes a twin's connection. The twin is destroyed in the next frame.
func (o *AOnlineBeaconHostObject) DisconnectClient(client *AOnlineBeaconClient) {
	if client != nil && client.connection != nil {
		client.connection.Close()
	}
}

// spawnBeaconActor makes a twin that belongs to the connection and its driver, and does not replicate yet.
func (o *AOnlineBeaconHostObject) spawnBeaconActor(c *ue.UNetConnection) *AOnlineBeaconClient {
	twin := ue.Cast[AOnlineBeaconClient](o.GetWorld().SpawnActorDeferred(o.ClientBeaconActorClass))
	twin.NetDriverName, twin.BReplicates = c.Driver.NetDriverName, false
	twin.connection, twin.beaconOwner = c, o
	o.ClientActors = append(o.ClientActors, twin)
	twin.FinishSpawning()
	return twin
}

func (o *AOnlineBeaconHostObject) clientConnected(twin *AOnlineBeaconClient) {
	method := func() { o.Self().(HostObject).OnClientConnected(twin) }
	o.CallHook(hook.OnClientConnected.Name, method, reflect.ValueOf(twin))
}

func (o *AOnlineBeaconHostObject) removeClient(twin *AOnlineBeaconClient) {
	isTwin := func(other *AOnlineBeaconClient) bool { return other == twin }
	o.ClientActors = slices.DeleteFunc(slices.Clone(o.ClientActors), isTwin)
	twin.connection = nil
	if twin.connected {
		method := func() { o.Self().(HostObject).NotifyClientDisconnected(twin) }
		o.CallHook(hook.NotifyClientDisconnected.Name, method, reflect.ValueOf(twin))
	}
	twin.Destroy()
}
