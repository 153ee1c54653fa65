package ue

import (
	"errors"
	"fmt"

	"github.com/replbook/replbook/ue/handler"
	"github.com/replbook/replbook/ue/socket"
)

// UIpNetDriver is the Transport that deals in addresses. UDP has no connections: one socket hears everybody, and the
// sender's address is all that says whose a datagram is. The simulated link has addresses too, and is served alike.
type UIpNetDriver struct {
	Socket socket.Socket // closed when the driver shuts down

	driver    *UNetDriver
	handshake *handler.Connectionless // only a server has one
}

// InitBase readies a server to answer handshakes.
func (ip *UIpNetDriver) InitBase(driver *UNetDriver) (err error) {
	if ip.Socket == nil {
		return errors.New("a UIpNetDriver needs a Socket")
	}
	if ip.driver != nil {
		return errors.New("this UIpNetDriver already serves a driver; make a new one")
	}
	ip.driver = driver
	if driver.IsServer() {
		ip.handshake, err = handler.NewConnectionless(&driver.endpoint, driver.World.TimeSeconds)
	}
	return err
}

// maxDatagramsPerFrame keeps a flood from holding a frame up for ever.
const maxDatagramsPerFrame = 1 << 16

// TickDispatch empties the socket, and takes each datagram to its sender's connection.
func (ip *UIpNetDriver) TickDispatch() {
	ip.tickHandshake()
	for range maxDatagramsPerFrame {
		data, from, ok := ip.Socket.RecvFrom()
		if !ok {
			break
		}
		if c := ip.driver.FindConnection(from); c != nil {
			c.ReceivedRawPacket(data)
		} else {
			ip.receivedFromStranger(data, from)
		}
	}
}

// tickHandshake lets a server change the secret behind its cookies, when that is due.
func (ip *UIpNetDriver) tickHandshake() {
	if ip.handshake != nil {
		ip.handshake.Tick(ip.driver.World.TimeSeconds)
	}
}

// receivedFromStranger makes a connection only for an address that has passed the handshake.
func (ip *UIpNetDriver) receivedFromStranger(data []byte, from string) {
	d := ip.driver
	if !d.IsServer() {
		d.traceIgnored(from, "it is not from a connected server")
		return
	}
	if d.World.context.NextURL != nil && d.NetDriverName == "" {
		d.traceIgnored(from, "the server is about to travel, and takes no new connections")
		return
	}
	pass, err := ip.handshake.IncomingConnectionless(from, data, d.World.TimeSeconds)
	switch {
	case err != nil:
		d.traceIgnored(from, err.Error())
	case pass == nil: // the handshake is not over
	case pass.Restart:
		ip.moveConnection(pass)
	case len(d.ClientConnections) >= d.settings.MaxConnections:
		d.traceIgnored(from, fmt.Sprintf("the server is full, with %d connections", len(d.ClientConnections)))
	default:
		d.AddClientConnection(pass)
	}
}

// moveConnection follows a client whose address has changed, and which has shown its old cookie.
func (ip *UIpNetDriver) moveConnection(pass *handler.Pass) {
	d := ip.driver
	for _, c := range d.ClientConnections {
		if c.Handler.Cookie().Equal(pass.Cookie) {
			delete(d.byAddress, c.Address)
			d.byAddress[pass.Address] = c
			c.Address = pass.Address
			c.Handler.Restart(pass.Address)
			return
		}
	}
	d.traceIgnored(pass.Address, "it asks to restart a connection that this server does not have")
}

// LowLevelSend gives a datagram to the socket. One that the socket refuses is just another lost packet.
func (ip *UIpNetDriver) LowLevelSend(address string, data []byte) {
	err := ip.Socket.SendTo(data, address)
	if err != nil {
		ip.driver.World.warn(nil, "a packet could not be sent: "+err.Error())
	}
}

// LowLevelDestroy closes the socket.
func (ip *UIpNetDriver) LowLevelDestroy() error { return ip.Socket.Close() }

func (*UIpNetDriver) isTransport() {}
