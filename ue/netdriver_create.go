package ue

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/replbook/replbook/ue/handler"
	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/internal/replay"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/socket"
)

// NetDriverConfig describes a driver by its parts. Only Transport is required.
type NetDriverConfig struct {
	Name      FName
	Transport Transport
	// Server, if set, is the address that the driver connects to. Otherwise it accepts connections.
	Server string
	// Notify runs the login. In a world that has called Listen, nil lets players into the same game.
	Notify FNetworkNotify
	// ReplicationSystem or ReplicationDriver, if one is set, replaces the classic loop. Each serves one driver.
	ReplicationSystem ReplicationSystem
	ReplicationDriver UReplicationDriver
	// ShouldReplicateActor, if set, chooses the driver's actors, which other drivers may replicate too. Its answer for
	// an actor must not change. Without it, the driver takes those whose NetDriverName is its Name.
	ShouldReplicateActor func(*AActor) bool

	replay *replayState
}

// CreateNamedNetDriver adds a driver to the world. A server's starts with the actors that are replicating already.
func (w *UWorld) CreateNamedNetDriver(config NetDriverConfig) (*UNetDriver, error) {
	switch transport := config.Transport.(type) {
	case replay.Recorder:
		return w.createRecordingDriver(config, transport)
	case replay.Player:
		return w.createPlaybackDriver(config, transport)
	}
	isServer := config.Server == ""
	game := w.GetNetDriver()
	if config.Notify == nil && !(isServer && game != nil && game.IsServer()) {
		return nil, errors.New("the net driver needs a Notify, unless it lets players into a game that is listening")
	}
	return w.createNetDriver(config, isServer)
}

// InitListen adds a driver that accepts connections on s. Listen makes the game's; call this for another.
func (w *UWorld) InitListen(name FName, s socket.Socket, notify FNetworkNotify) (*UNetDriver, error) {
	return w.createNetDriver(NetDriverConfig{Name: name, Transport: &UIpNetDriver{Socket: s}, Notify: notify}, true)
}

// InitConnect adds a driver that connects to a server. Connect makes the game's; call this for another.
func (w *UWorld) InitConnect(name FName, s socket.Socket, server string, notify FNetworkNotify) (*UNetDriver, error) {
	config := NetDriverConfig{Name: name, Transport: &UIpNetDriver{Socket: s}, Server: server, Notify: notify}
	return w.createNetDriver(config, false)
}

func (w *UWorld) createNetDriver(config NetDriverConfig, isServer bool) (*UNetDriver, error) {
	switch {
	case w.FindNamedNetDriver(config.Name) != nil:
		return nil, fmt.Errorf("the world already has a net driver named %q", config.Name)
	case config.Transport == nil:
		return nil, errors.New("a net driver needs a Transport, such as a UIpNetDriver")
	case config.ReplicationSystem != nil && config.ReplicationDriver != nil:
		return nil, errors.New("a net driver takes a ReplicationSystem or a ReplicationDriver, and not both")
	}
	d := w.newNetDriver(config, isServer)
	err := d.Transport.InitBase(d)
	if err != nil {
		return nil, err
	}
	w.netDrivers = append(w.netDrivers, d)
	d.replication().InitForNetDriver(d)
	switch {
	case isServer:
		d.addExistingActors()
	case d.replay != nil:
		d.ServerConnection = d.newReplayConnection("replay")
	default:
		d.connectTo(config.Server)
	}
	return d, nil
}

func (w *UWorld) newNetDriver(config NetDriverConfig, isServer bool) *UNetDriver {
	d := &UNetDriver{
		World: w, NetDriverName: config.Name, Transport: config.Transport, ReplicationDriver: config.ReplicationDriver,
		RepLayoutMap:             map[*object.UStruct]*FRepLayout{},
		ReplicationChangeListMap: map[*UObject]*FReplicationChangelistMgr{},

		settings: &w.Settings, trace: w.trace, isServer: isServer,
		notify:               cmp.Or[FNetworkNotify](config.Notify, gameServer{w}),
		system:               cmp.Or[ReplicationSystem](config.ReplicationSystem, &classicLoop{}),
		shouldReplicateActor: config.ShouldReplicateActor,
		dormancyEnabled:      w.Settings.DormancyEnable,
		byAddress:            map[string]*UNetConnection{},
		networkObjects:       networkObjectList{all: map[*AActor]*FNetworkObjectInfo{}},
	}
	d.replay = config.replay
	if d.replay != nil && isServer {
		d.trace = w.recordedTrace()
	}
	d.delegate.driver = d
	d.GuidCache = newNetGUIDCache(d)
	d.endpoint = handler.Endpoint{
		Profile: w.Settings.Profile, LowLevelSend: d.sendHandlerPacket, Random: w.config.Random, Trace: w.trace,
		Warn: func(text string) { w.warn(nil, text) },
	}
	d.packet.Labels = d.newLabels()
	d.joinSystem()
	return d
}

// addExistingActors catches up a driver that starts in the middle of a game. Its clients will load the map as it was,
// so it must also learn what has become of that.
func (d *UNetDriver) addExistingActors() {
	for _, actor := range d.World.Actors() {
		if actor.HasAuthority() && actor.RemoteRole != ROLE_None && d.carries(actor) {
			d.addNetworkActor(actor)
			d.takeMapValuesAsUnknown(&actor.UObject)
		}
	}
	for _, actor := range d.World.destroyedPlacedActors() {
		d.NotifyActorDestroyed(actor)
		d.forget(&actor.UObject)
	}
}

// takeMapValuesAsUnknown has every property of a placed actor sent. Any of them may differ from the map, which the
// server no longer has.
func (d *UNetDriver) takeMapValuesAsUnknown(o *UObject) {
	if !o.IsNameStableForNetworking() {
		return
	}
	mgr := d.GetReplicationChangeListMgr(o)
	mgr.State.StaticBuffer = mem.New(mgr.RepLayout.shadowType)
	mgr.shadowIsBlank = true
	for _, inner := range o.Subobjects() {
		d.takeMapValuesAsUnknown(inner)
	}
}

// destroyedPlacedActors returns the actors that were loaded with the map and have gone, in the map's order.
func (w *UWorld) destroyedPlacedActors() (gone []*AActor) {
	collect := func(l *level, contents []PlacedActor) {
		for _, placed := range contents {
			if actor := l.find(placed.Name); actor != nil && actor.IsPendingKill() && actor.HasAuthority() {
				gone = append(gone, actor)
			}
		}
	}
	collect(w.level, w.persistentActors())
	for _, sublevel := range w.streaming.all {
		collect(sublevel.level, sublevel.contents)
	}
	return gone
}
