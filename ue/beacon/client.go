package beacon

import (
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// Client is a pointer to any struct that descends from AOnlineBeaconClient, with the methods that it may
// override.
type Client interface {
	ue.Actor
	// GetBeaconType names the host object that should serve it.
	GetBeaconType() string
	// OnConnected runs on the client, at the first moment at which Server RPCs work.
	OnConnected()
	// OnFailure runs on the client if the connection cannot be made, or ends without its asking.
	OnFailure()
}

// AOnlineBeaconClient is the one actor of a beacon's connection. It stands where a player controller would:
// it owns the connection, so RPCs on it work both ways. Unlike any other replicated actor, it is spawned
// by the client first.
type AOnlineBeaconClient struct {
	AOnlineBeacon
	// FailureReason says why OnFailure ran.
	FailureReason string

	ClientOnConnected func() `ue:"Client,Reliable"`

	connection  *ue.UNetConnection
	connected   bool
	beaconOwner *AOnlineBeaconHostObject // on the host
}

// Construct keeps the actor to its own connection.
func (b *AOnlineBeaconClient) Construct() {
	b.AOnlineBeacon.Construct()
	b.BOnlyRelevantToOwner = true
}

// InitClient starts to connect to the host at an address. The world need not have been started, but it
// must be ticked. On success the beacon owns the socket, and closes it when the connection ends.
func (b *AOnlineBeaconClient) InitClient(s socket.Socket, host string) error {
	if b.NetDriverName != "" {
		return errInitialized
	}
	driver, err := b.GetWorld().InitConnect(b.freeDriverName(), s, host, clientNotify{b})
	if err != nil {
		return err
	}
	b.adopt(driver)
	b.connection = driver.ServerConnection
	return nil
}

// GetNetConnection ends the search for an owning connection, as a player controller's does.
func (b *AOnlineBeaconClient) GetNetConnection() *ue.UNetConnection { return b.connection }

// GetBeaconType returns the class's name.
func (b *AOnlineBeaconClient) GetBeaconType() string { return b.GetClass().GetName() }

// GetBeaconOwner returns the host object that spawned this twin, and on the client nil.
func (b *AOnlineBeaconClient) GetBeaconOwner() *AOnlineBeaconHostObject { return b.beaconOwner }

// IsConnected reports whether the handshake is over, and the connection is still open.
func (b *AOnlineBeaconClient) IsConnected() bool {
	return b.connected && b.connection != nil && b.connection.State == ue.USOCK_Open
}

// ClientOnConnected_Implementation runs OnConnected.
func (b *AOnlineBeaconClient) ClientOnConnected_Implementation() {
	b.connected = true
	b.CallHook(hook.OnConnected.Name, b.Self().(Client).OnConnected)
}

// OnConnected does nothing.
func (b *AOnlineBeaconClient) OnConnected() {}

// OnFailure does nothing.
func (b *AOnlineBeaconClient) OnFailure() {}

// DestroyBeacon closes the connection and destroys the actor. It may be called from an RPC.
func (b *AOnlineBeaconClient) DestroyBeacon() {
	if b.connection != nil {
		b.connection.Close()
	}
	b.Role = ue.ROLE_Authority
	if b.RemoteRole == ue.ROLE_Authority {
		b.RemoteRole = ue.ROLE_None
	}
	b.shutDown()
	b.Destroy()
}

// clientNotify is the client's side of the beacon handshake.
type clientNotify struct{ *AOnlineBeaconClient }

func (clientNotify) NotifyAcceptedConnection(c *ue.UNetConnection) { c.SendHello("") }

// NotifyControlMessage answers each of the host's two messages.
func (b clientNotify) NotifyControlMessage(c *ue.UNetConnection, message wire.ControlMessage) {
	if !ue.IsValid(b.AOnlineBeaconClient) {
		c.Close()
		return
	}
	beaconType := b.Self().(Client).GetBeaconType()
	switch m := message.(type) {
	case *wire.NMT_BeaconWelcome:
		inTurn := c.AdvanceLogin(m, ue.EClientLoginState_LoggingIn)
		if inTurn {
			c.SendControlMessage(&wire.NMT_Netspeed{Rate: int32(c.CurrentNetSpeed)})
			c.SendControlMessage(&wire.NMT_BeaconJoin{BeaconType: beaconType})
		}
	case *wire.NMT_BeaconAssignGUID:
		inTurn := c.AdvanceLogin(m, ue.EClientLoginState_Welcomed)
		if inTurn {
			b.becomeCopy(c, ue.FNetworkGUID(m.NetGUID))
			c.SendControlMessage(&wire.NMT_BeaconNetGUIDAck{BeaconType: beaconType})
		}
	default:
		c.RejectControlMessage(m)
	}
}

// becomeCopy files this actor under the twin's NetGUID. When the twin's channel opens, the engine finds
// that it has the actor already, and spawns nothing.
func (b *AOnlineBeaconClient) becomeCopy(c *ue.UNetConnection, guid ue.FNetworkGUID) {
	c.Driver.GuidCache.RegisterNetGUID_Client(guid, &b.UObject)
	c.OwningActor = &b.AActor
	b.Role, b.RemoteRole = ue.ROLE_AutonomousProxy, ue.ROLE_Authority
}

// NotifyConnectionClosed makes the actor the client's own again, with whatever it has learned.
func (b clientNotify) NotifyConnectionClosed(c *ue.UNetConnection) {
	b.connection, b.LastNetGUID = nil, 0
	b.Role, b.RemoteRole = ue.ROLE_Authority, ue.ROLE_None
	b.shutDown()
	if c.CloseCause != trace.ClosedLocally && ue.IsValid(b.AOnlineBeaconClient) {
		b.FailureReason = c.CloseReason
		b.CallHook(hook.OnFailure.Name, b.Self().(Client).OnFailure)
	}
}
