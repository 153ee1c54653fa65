package sim

import (
	"errors"
	"io"

	"github.com/replbook/replbook/ue/socket"
)

// Outside makes a simulation one machine of a game whose others are in other processes. That machine is
// the Sim's Server, even if it is a client, and is then called "client". The Network's emulation acts on
// its real traffic. The caller keeps time, and such a run cannot be repeated.
type Outside struct {
	Socket socket.Socket
	// Server is the address to connect to. If it is empty, this machine serves.
	Server  string
	Options string // of a client's login
	// Random supplies secrets, which a seed would give away. It should be crypto/rand.Reader.
	Random io.Reader
}

func (o *Outside) isClient() bool { return o != nil && o.Server != "" }

func (c Config) checkOutside() error {
	if o := c.Outside; o != nil && (o.Socket == nil || o.Random == nil || c.Clients > 0 || c.Mode == Standalone) {
		return errors.New("a machine on a real network needs a Socket and Random, " +
			"has no simulated clients, and is not standalone")
	}
	return nil
}

// firstSocket returns the socket of the simulation's first machine.
func (s *Sim) firstSocket() (socket.Socket, error) {
	if o := s.config.Outside; o != nil {
		return s.Network.Bridge(s.Server.Name, o.Socket)
	}
	return s.Network.Listen(s.Server.Name)
}
