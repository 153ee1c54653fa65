package world

import (
	"errors"
	"fmt"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/beacon"
	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/sim"
)

// BeaconHostLabel is the label of the server's AOnlineBeaconHost.
const BeaconHostLabel = "beaconhost"

// BeaconAddress returns where that host listens.
func (w *World) BeaconAddress() string { return fmt.Sprint(w.Sim.Server.Name, ":", beacon.DefaultPort) }

// FindBeaconClass is FindClass for a class that must descend from T, which is called parent.
func FindBeaconClass[T any](w *World, name, parent string) (*ue.UClass, error) {
	class, err := w.FindClass(name)
	if err == nil && ue.Cast[T](class.GetDefaultObject()) == nil {
		return nil, fmt.Errorf("%s does not descend from %s", class.GetName(), parent)
	}
	return class, err
}

// HostBeacon serves one more class of beacon through a new host object, and starts the host if need be.
func (w *World) HostBeacon(client, object *ue.UClass) (*beacon.AOnlineBeaconHostObject, error) {
	host, err := w.beaconHost()
	if err != nil {
		return nil, err
	}
	if host.GetHost(client.GetName()) != nil {
		return nil, fmt.Errorf("the host serves beacons of type %s already", client.GetName())
	}
	w.MarkChanged()
	o := ue.Cast[beacon.AOnlineBeaconHostObject](w.Sim.Server.World.SpawnActorDeferred(object))
	o.ClientBeaconActorClass = client
	o.FinishSpawning()
	return o, host.RegisterHost(o)
}

func (w *World) beaconHost() (*beacon.AOnlineBeaconHost, error) {
	if l := w.labels.named(BeaconHostLabel); l != nil {
		if host := ue.Cast[beacon.AOnlineBeaconHost](l.original); host != nil && ue.IsValid(host) {
			return host, nil
		}
	}
	if err := w.CheckFree(BeaconHostLabel); err != nil {
		return nil, err
	}
	s, err := w.Sim.Network.Listen(w.BeaconAddress())
	if err != nil {
		return nil, err
	}
	w.MarkChanged()
	w.labels.next = BeaconHostLabel
	host := ue.SpawnActor[beacon.AOnlineBeaconHost](w.Sim.Server.World)
	host.PauseBeaconRequests(false)
	return host, host.InitHost(s)
}

// ConnectBeacon spawns a beacon on a client or, if m is nil, on a new machine that is not in the game.
func (w *World) ConnectBeacon(class *ue.UClass, label string, m *sim.Machine) (_ *sim.Machine, err error) {
	if w.Setup.Encryption {
		return nil, errors.New("this world's connections are encrypted, and a beacon has no token; " +
			"start one without `encryption=on`")
	}
	if m == nil && len(w.Sim.Clients) == limits.Clients {
		return nil, fmt.Errorf("this world has %d clients, which is the limit; name one of them", limits.Clients)
	}
	if w.MarkChanged(); m == nil {
		if m, err = w.Sim.AddMachine(nil); err != nil {
			return nil, err
		}
	}
	w.beacons++
	s, err := w.Sim.Network.Listen(fmt.Sprint(m.Name, ":", w.beacons))
	if err != nil {
		return nil, err
	}
	w.labels.next = label
	client := ue.Cast[beacon.AOnlineBeaconClient](m.World.SpawnActorDeferred(class))
	client.FinishSpawning()
	return m, client.InitClient(s, w.BeaconAddress())
}

// beaconEnds returns the host's and the client's end of a machine's first beacon connection, or nils.
func (w *World) beaconEnds(m *sim.Machine) (ours, theirs *ue.UNetConnection) {
	for _, driver := range m.World.NetDrivers() {
		c := driver.ServerConnection
		if twin := ue.Cast[beacon.AOnlineBeaconClient](w.Sim.CopyOf(w.Sim.Server, c.OwningActor)); twin != nil {
			return twin.GetNetConnection(), c
		}
	}
	return nil, nil
}

// joinTwins gives a host's twin the label of the client's beacon, once the two share a NetGUID.
func (w *World) joinTwins(o *ue.UObject) {
	mine, twins := w.labels.byOriginal[o], w.labels.of(o)
	if mine != nil && twins != nil && twins != mine {
		w.labels.merge(twins, mine)
	}
}
