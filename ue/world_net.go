package ue

import (
	"errors"
	"slices"

	"github.com/replbook/replbook/ue/socket"
)

var errStarted = errors.New("the world has been started already; make a new one")

// StartStandalone starts a game with one local player and no network.
func (w *UWorld) StartStandalone() error {
	if w.started {
		return errStarted
	}
	w.started, w.context.LastURL = true, FURL{Map: FirstMap}
	w.startGame(NM_Standalone)
	return nil
}

// Listen starts a server on a socket. The mode is NM_DedicatedServer or NM_ListenServer.
func (w *UWorld) Listen(s socket.Socket, mode ENetMode) error {
	switch {
	case w.started:
		return errStarted
	case mode != NM_DedicatedServer && mode != NM_ListenServer:
		return errors.New("a server's mode is NM_DedicatedServer or NM_ListenServer, not " + mode.String())
	}
	config := NetDriverConfig{Transport: &UIpNetDriver{Socket: s}, ReplicationDriver: w.config.ReplicationDriver}
	if config.ReplicationDriver == nil && w.config.NewReplicationDriver != nil {
		config.ReplicationDriver = w.config.NewReplicationDriver()
	}
	config.ReplicationSystem = w.newReplicationSystem()
	_, err := w.createNetDriver(config, true)
	if err != nil {
		return err
	}
	w.started, w.net, w.context.LastURL = true, gameNet{socket: s, listening: true}, FURL{Map: FirstMap}
	if mode == NM_ListenServer {
		w.context.LastURL.Op = []string{"listen"}
	}
	w.startGame(mode)
	return nil
}

// Connect starts a client's handshake with the server at an address. The login follows as the world
// ticks, and has ended when GetFirstPlayerController is not nil. The options look like "?Name=Ada";
// the one called EncryptionToken goes in the Hello.
func (w *UWorld) Connect(s socket.Socket, server, options string) error {
	if w.started {
		return errStarted
	}
	w.started, w.netMode, w.net.socket = true, NM_Client, s
	return w.connect(FURL{Host: server}.withOptions(options), options)
}

func (w *UWorld) connect(url FURL, options string) error {
	w.context.LastURL, w.context.LastRemoteURL = url, url
	_, err := w.createNetDriver(NetDriverConfig{
		Transport: &UIpNetDriver{Socket: w.net.socket}, Server: url.Host,
		Notify: &UPendingNetGame{world: w, options: options}, ReplicationSystem: w.newReplicationSystem(),
	}, false)
	return err
}

// newReplicationSystem returns the system for a new game driver, or nil for the classic loop.
func (w *UWorld) newReplicationSystem() ReplicationSystem {
	if w.config.NewReplicationSystem == nil {
		return nil
	}
	return w.config.NewReplicationSystem()
}

// GetNetDriver returns the game's driver, which a standalone world does not have.
func (w *UWorld) GetNetDriver() *UNetDriver { return w.FindNamedNetDriver("") }

// FindNamedNetDriver returns a driver by name, or nil. The game's has the empty name.
func (w *UWorld) FindNamedNetDriver(name FName) *UNetDriver {
	for _, driver := range w.netDrivers {
		if driver.NetDriverName == name {
			return driver
		}
	}
	return nil
}

// NetDrivers returns the game's driver and any others, in a slice of the caller's own.
func (w *UWorld) NetDrivers() []*UNetDriver { return slices.Clone(w.netDrivers) }

// Shutdown tells the other end of every connection that it is over, and closes the sockets.
func (w *UWorld) Shutdown() error {
	var errs []error
	if w.net.socket != nil && w.GetNetDriver() == nil {
		errs = append(errs, w.net.socket.Close())
	}
	w.net, w.context = gameNet{}, FWorldContext{LastURL: w.context.LastURL}
	for _, driver := range w.netDrivers {
		errs = append(errs, driver.Shutdown())
	}
	return errors.Join(errs...)
}
