package world

import (
	"fmt"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
)

// A Link is the state of the network between the server and a client.
type Link struct {
	socket.FPacketSimulationSettings
	NetSpeed int
}

// DefaultLink returns a perfect link.
func (w *World) DefaultLink() Link { return Link{NetSpeed: w.Setup.Settings.ConfiguredInternetSpeed} }

// Link returns a client's link or, for the empty name, the one that later clients will get.
func (w *World) Link(client string) Link {
	m := w.Sim.Server
	if client != "" {
		m = w.Machine(client)
	}
	return Link{w.Sim.Network.Emulation(client), m.World.Settings.ConfiguredInternetSpeed}
}

// SetLink is the reverse of Link. Setting the empty name's emulation also sets every client's.
func (w *World) SetLink(client string, link Link) {
	w.Sim.Network.SetEmulation(client, link.FPacketSimulationSettings)
	server := &w.Sim.Server.World.Settings
	server.MaxClientRate = max(server.MaxClientRate, link.NetSpeed)
	if client == "" {
		server.ConfiguredInternetSpeed = link.NetSpeed // a client's settings start as the server's
		if w.IsLive() {
			for _, c := range w.liveConnections() {
				c.SetNetSpeed(link.NetSpeed)
			}
		}
		return
	}
	m := w.Machine(client)
	m.World.Settings.MaxClientRate, m.World.Settings.ConfiguredInternetSpeed = server.MaxClientRate, link.NetSpeed
	for _, c := range []*ue.UNetConnection{w.Sim.Connection(m), m.ServerConnection()} {
		if c != nil {
			c.SetNetSpeed(link.NetSpeed)
		}
	}
}

// Ends returns the server's and the client's end of a connection, which must both be open.
func (w *World) Ends(client *sim.Machine) (ours, theirs *ue.UNetConnection, err error) {
	ours, theirs = w.Sim.Connection(client), client.ServerConnection()
	if theirs == nil {
		ours, theirs = w.beaconEnds(client)
	}
	if ours == nil || theirs == nil || ours.State != ue.USOCK_Open || theirs.State != ue.USOCK_Open {
		return nil, nil, fmt.Errorf("%s has no open connection: `why %[1]s`", client.Name)
	}
	return ours, theirs, nil
}

// Peer returns the name of the machine at the other end of a connection.
func (w *World) Peer(c *ue.UNetConnection) string {
	return journalSession{w}.Machine(trace.Conn(c.Address))
}
