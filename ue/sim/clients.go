package sim

import (
	"errors"
	"fmt"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/socket"
)

// JoinOptions say how a client differs from the usual.
type JoinOptions struct {
	// Options are those of its login, such as "?Name=Ada".
	Options string
	// Settings, if set, edits its settings, which start as the server's are now.
	Settings func(*ue.NetSettings)
}

// Join adds the next client, and starts its handshake. The login takes some frames.
func (s *Sim) Join(options JoinOptions) (*Machine, error) {
	if s.config.Mode == Standalone {
		return nil, errors.New("a standalone game has no network for a client to join")
	}
	m, err := s.AddMachine(options.Settings)
	if err != nil {
		return nil, err
	}
	sock, err := s.Network.Listen(m.Name)
	if err != nil {
		return nil, err
	}
	m.socket = sock
	return m, m.World.Connect(sock, s.Server.Name, options.Options)
}

// AddMachine adds the next client with a world that has not started, and so is not in the game. A beacon
// can run there. If edit is set, it changes the machine's settings.
func (s *Sim) AddMachine(edit func(*ue.NetSettings)) (*Machine, error) {
	settings, number := s.Server.World.Settings, len(s.Clients)+1
	if edit != nil {
		edit(&settings)
	}
	m, err := s.newMachine(fmt.Sprint("c", number), number, settings)
	if err == nil {
		s.Clients = append(s.Clients, m)
	}
	return m, err
}

// Leave makes a client disconnect. The server finds out from its last packet, or failing that by timeout.
func (s *Sim) Leave(m *Machine) {
	if c := m.ServerConnection(); c != nil {
		c.Close()
	}
}

// Roam changes the address that a client's packets come from, and returns the new one. Neither end is told.
func (s *Sim) Roam(m *Machine) (string, error) {
	m.last++
	return m.address(m.last), s.Network.Rebind(m.socket, m.address(m.last))
}

func (m *Machine) address(number int) string {
	const firstPort = 50000
	if number == 0 {
		return m.Name
	}
	return fmt.Sprint(m.Name, ":", firstPort+number)
}

// dial gives a client a new port, for its connection after a hard travel.
func (s *Sim) dial(m *Machine, server string) (socket.Socket, string, error) {
	m.last++
	sock, err := s.Network.Listen(m.address(m.last))
	if err == nil {
		m.socket, m.first = sock, m.last
	}
	return sock, server, err
}

// ServerConnection returns a client's connection to the game, open or not, or nil if it never had one.
func (m *Machine) ServerConnection() *ue.UNetConnection {
	if driver := m.World.GetNetDriver(); driver != nil {
		return driver.ServerConnection
	}
	return nil
}

// Connection returns the server's connection to a client, or nil if it has none.
func (s *Sim) Connection(m *Machine) *ue.UNetConnection {
	driver := s.Server.World.GetNetDriver()
	if driver == nil {
		return nil
	}
	for number := m.first; number <= m.last; number++ {
		if c := driver.FindConnection(m.address(number)); c != nil {
			return c
		}
	}
	return nil
}

// Connected reports whether a client has logged in, and neither end has closed the connection since.
func (s *Sim) Connected(m *Machine) bool {
	far, near := s.Connection(m), m.ServerConnection()
	if far == nil || near == nil {
		return false
	}
	return far.State == ue.USOCK_Open && near.State == ue.USOCK_Open && near.PlayerController != nil
}

// Controller returns the server's controller of a machine's player, or nil.
func (s *Sim) Controller(m *Machine) *ue.APlayerController {
	if m == s.Server {
		return m.World.GetFirstPlayerController()
	}
	if c := s.Connection(m); c != nil {
		return c.PlayerController
	}
	return nil
}
