package console

import (
	"io"

	"github.com/replbook/replbook/ue/console/internal/world"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/socket"
)

// Live is what a console needs to be one machine of a real game.
type Live struct {
	Socket socket.Socket
	// Server is the address to connect to. If it is empty, the console serves.
	Server string
	Name   string // a client's player name; may be empty
	// Random supplies secrets. It should be crypto/rand.Reader.
	Random io.Reader
	// Wait returns when the next frame is due. Commands that run frames, such as `step`, call it.
	Wait func()
}

// GoLive replaces the simulated world with one machine on a real network. It keeps the declarations, the
// map and the settings of the last `new`. From then on commands that need the simulator are refused, and
// of an entry that fails only the actors that it spawned are undone. Call Tick tickRate times a second, and
// Close at the end.
func (c *Console) GoLive(l Live) (tickRate int, err error) {
	live := &world.Live{Outside: sim.Outside{Socket: l.Socket, Server: l.Server, Random: l.Random}, Wait: l.Wait}
	return c.session.GoLive(live, l.Name)
}

// Tick runs one frame of a live console, and narrates it. The error is that of a declared function.
func (c *Console) Tick() error { return c.session.Tick() }

// Joined reports whether a live console is in the game, as a server always is. The error says why a client
// that is not never will be.
func (c *Console) Joined() (bool, error) { return c.session.Joined() }

// Close tells the other machines that a live console is leaving, and closes its socket.
func (c *Console) Close() error { return c.session.Close() }
