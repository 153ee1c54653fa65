package beacon

import (
	"errors"
	"fmt"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/wire"
)

// AOnlineBeaconHost listens for beacons, and hands each to the host object of its type.
type AOnlineBeaconHost struct {
	AOnlineBeacon

	accepting bool
	objects   map[string]*AOnlineBeaconHostObject         // by beacon type
	twins     map[*ue.UNetConnection]*AOnlineBeaconClient // from NMT_BeaconJoin on
}

// Construct makes a host that serves nothing, and is paused.
func (h *AOnlineBeaconHost) Construct() {
	h.AOnlineBeacon.Construct()
	h.objects, h.twins = map[string]*AOnlineBeaconHostObject{}, map[*ue.UNetConnection]*AOnlineBeaconClient{}
}

// InitHost listens on a socket, which the host then owns. It refuses everybody until
// PauseBeaconRequests(false), which leaves time to register the host objects.
func (h *AOnlineBeaconHost) InitHost(s socket.Socket) error {
	if h.NetDriverName != "" {
		return errInitialized
	}
	driver, err := h.GetWorld().InitListen(h.freeDriverName(), s, hostNotify{h})
	if err == nil {
		h.adopt(driver)
	}
	return err
}

// PauseBeaconRequests refuses new beacons, or accepts them again. Those that are connected stay.
func (h *AOnlineBeaconHost) PauseBeaconRequests(pause bool) { h.accepting = !pause }

// RegisterHost serves one more type of beacon.
func (h *AOnlineBeaconHost) RegisterHost(object HostObject) error {
	o := ue.Cast[AOnlineBeaconHostObject](object)
	if o == nil || !isBeaconClientClass(o.ClientBeaconActorClass) {
		return errors.New("a host object's ClientBeaconActorClass must descend from AOnlineBeaconClient")
	}
	if h.GetHost(o.GetBeaconType()) != nil {
		return fmt.Errorf("the host serves beacons of type %s already", o.GetBeaconType())
	}
	h.objects[o.GetBeaconType()] = o
	return nil
}

func isBeaconClientClass(class *ue.UClass) bool {
	return class != nil && ue.Cast[AOnlineBeaconClient](class.GetDefaultObject()) != nil
}

// UnregisterHost stops serving a type of beacon, and disconnects those of that type.
func (h *AOnlineBeaconHost) UnregisterHost(beaconType string) {
	if o := h.GetHost(beaconType); o != nil {
		for _, twin := range o.ClientActors {
			o.DisconnectClient(twin)
		}
	}
	delete(h.objects, beaconType)
}

// GetHost returns the host object for a type of beacon, or nil.
func (h *AOnlineBeaconHost) GetHost(beaconType string) *AOnlineBeaconHostObject {
	if o := h.objects[beaconType]; ue.IsValid(o) {
		return o
	}
	return nil
}

// DestroyBeacon disconnects every client, closes the socket and destroys the actor.
func (h *AOnlineBeaconHost) DestroyBeacon() {
	h.shutDown()
	h.Destroy()
}

// hostNotify is the host's side of the beacon handshake.
type hostNotify struct{ *AOnlineBeaconHost }

func (hostNotify) NotifyAcceptedConnection(*ue.UNetConnection) {}

// NotifyControlMessage takes each message in its turn. NMT_Login is not among them: nobody gets into
// the game through this port.
func (h hostNotify) NotifyControlMessage(c *ue.UNetConnection, message wire.ControlMessage) {
	switch m := message.(type) {
	case *wire.NMT_Hello:
		h.answerHello(c, m)
	case *wire.NMT_Netspeed:
		c.SetNetSpeed(int(m.Rate))
	case *wire.NMT_BeaconJoin:
		inTurn := c.AdvanceLogin(m, ue.EClientLoginState_Welcomed)
		if inTurn {
			h.spawnTwin(c, m.BeaconType)
		}
	case *wire.NMT_BeaconNetGUIDAck:
		inTurn := c.AdvanceLogin(m, ue.EClientLoginState_ReceivedJoin)
		if inTurn {
			h.connectTwin(c)
		}
	default:
		c.RejectControlMessage(m)
	}
}

// answerHello welcomes a client of the right version. Each step that fails has closed the connection.
func (h *AOnlineBeaconHost) answerHello(c *ue.UNetConnection, hello *wire.NMT_Hello) {
	if !h.accepting {
		c.Refuse("the beacon host is paused")
		return
	}
	inTurn := c.AdvanceLogin(hello, ue.EClientLoginState_LoggingIn)
	if !inTurn {
		return
	}
	accepted := c.AcceptHello(hello)
	if accepted {
		c.SendControlMessage(&wire.NMT_BeaconWelcome{})
	}
}

// spawnTwin makes the host's end of a beacon, and tells the client its NetGUID. The twin must not
// replicate yet: if its channel opened before that message arrived, the client would spawn a second actor.
func (h *AOnlineBeaconHost) spawnTwin(c *ue.UNetConnection, beaconType string) {
	object := h.GetHost(beaconType)
	if object == nil {
		c.Refuse(fmt.Sprintf("the host serves no beacon of type %.64q", beaconType))
		return
	}
	twin := object.spawnBeaconActor(c)
	h.twins[c] = twin
	if !ue.IsValid(twin) {
		c.Refuse("the host turned the beacon away")
		return
	}
	guid := c.Driver.GuidCache.AssignNewNetGUID_Server(&twin.UObject)
	c.SendControlMessage(&wire.NMT_BeaconAssignGUID{NetGUID: uint32(guid)})
}

// connectTwin runs once the client is known to have the NetGUID.
func (h *AOnlineBeaconHost) connectTwin(c *ue.UNetConnection) {
	twin := h.twins[c]
	if !ue.IsValid(twin) {
		c.Refuse("the host turned the beacon away")
		return
	}
	c.OwningActor, twin.connected = &twin.AActor, true
	twin.SetReplicates(true)
	twin.SetAutonomousProxy(true)
	twin.ClientOnConnected()
	twin.beaconOwner.clientConnected(twin)
}

func (h hostNotify) NotifyConnectionClosed(c *ue.UNetConnection) {
	if twin := h.twins[c]; twin != nil {
		delete(h.twins, c)
		twin.beaconOwner.removeClient(twin)
	}
}
