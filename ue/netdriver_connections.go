package ue

import (
	"slices"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/handler"
	"github.com/replbook/replbook/ue/trace"
)

// A Transport is where one driver's datagrams come from and go to. Its methods are those that a subclass of Unreal's
// UNetDriver overrides. UIpNetDriver is the one for a socket.
//
// An implementation embeds UIpNetDriver or BaseTransport, so that it still compiles when this interface grows.
type Transport interface {
	// InitBase is called once, before the driver has any connection. An error means that there is no driver.
	InitBase(driver *UNetDriver) error
	// TickDispatch hands each datagram that has arrived to its connection's ReceivedRawPacket. On a server it also
	// decides who gets a connection, and calls AddClientConnection.
	TickDispatch()
	// LowLevelSend sends a datagram, or loses it. It must not keep data.
	LowLevelSend(address string, data []byte)
	// LowLevelDestroy is called when the driver shuts down, after its last datagram.
	LowLevelDestroy() error

	isTransport()
}

// BaseTransport is a Transport that hears nothing, and loses every datagram. Embed it, and override what you need.
type BaseTransport struct{}

func (BaseTransport) InitBase(*UNetDriver) error  { return nil }
func (BaseTransport) TickDispatch()               {}
func (BaseTransport) LowLevelSend(string, []byte) {}
func (BaseTransport) LowLevelDestroy() error      { return nil }
func (BaseTransport) isTransport()                {}

// FindConnection returns the connection to an address, or nil.
func (d *UNetDriver) FindConnection(address string) *UNetConnection { return d.byAddress[address] }

// Connections returns a server's connections, or a client's one until it has been cleaned up.
func (d *UNetDriver) Connections() []*UNetConnection {
	if c := d.ServerConnection; c != nil && !c.cleanedUp {
		return []*UNetConnection{c}
	}
	return d.ClientConnections
}

// connectTo gives a client's driver its one connection, and starts the handshake.
func (d *UNetDriver) connectTo(server string) {
	c := d.newConnection(server)
	d.ServerConnection = c
	c.Handler = handler.NewClient(&d.endpoint, server, c.ReceivedPacket, d.handlerComponents()...)
	c.Handler.BeginHandshaking(d.World.TimeSeconds, c.open)
}

// AddClientConnection is where a server first spends memory on a client.
func (d *UNetDriver) AddClientConnection(pass *handler.Pass) {
	c := d.newConnection(pass.Address)
	c.Handler = handler.NewServer(&d.endpoint, pass, c.ReceivedPacket, d.handlerComponents()...)
	c.inheritDeaths()
	d.ClientConnections = append(d.ClientConnections, c)
	d.replication().AddClientConnection(c)
	c.open()
}

// inheritDeaths has a new client told of the map's actors that are gone already.
func (c *UNetConnection) inheritDeaths() {
	for _, death := range c.Driver.DestroyedStartupActors {
		if c.isToldOf(death) {
			c.DestroyedStartupOrDormantActors = append(c.DestroyedStartupOrDormantActors, death)
		}
	}
}

func (d *UNetDriver) handlerComponents() (components []handler.HandlerComponent) {
	if d.settings.HandlerComponents != nil {
		components = d.settings.HandlerComponents()
	}
	if d.settings.EncryptionKey != nil {
		components = append(components, new(handler.FEncryptionComponent))
	}
	return components
}

// removeClosedConnections runs between frames. A connection can close from deep inside one of its own
// channels, where it would not be safe to take it apart.
func (d *UNetDriver) removeClosedConnections() {
	for _, c := range d.Connections() {
		if c.State != USOCK_Closed || c.cleanedUp {
			continue
		}
		delete(d.byAddress, c.Address)
		d.ClientConnections = without(d.ClientConnections, c)
		c.cleanUp()
		if d.IsServer() {
			d.replication().RemoveClientConnection(c)
		}
		d.notify.NotifyConnectionClosed(c)
	}
}

// without returns a copy of a list that lacks an element, so that a loop over the original is not disturbed.
func without[T comparable](list []T, element T) []T {
	return slices.DeleteFunc(slices.Clone(list), func(other T) bool { return other == element })
}

// sendHandlerPacket sends a datagram that the PacketHandler made of its own accord.
func (d *UNetDriver) sendHandlerPacket(address string, datagram *core.FBitWriter) {
	d.sendTo(address, datagram, trace.PacketSent{Handshake: true})
}

// sendTo hands a datagram to the transport.
func (d *UNetDriver) sendTo(address string, datagram *core.FBitWriter, event trace.PacketSent) {
	if d.trace != nil {
		event.Conn = trace.Conn(address)
		event.Data, event.Labels = slices.Clone(datagram.GetData()), slices.Clone(datagram.Labels.List)
		d.trace(event)
	}
	d.Transport.LowLevelSend(address, datagram.GetData())
}

func (d *UNetDriver) traceIgnored(from, reason string) {
	if d.trace != nil {
		d.trace(trace.PacketIgnored{Conn: trace.Conn(from), Reason: reason})
	}
}
