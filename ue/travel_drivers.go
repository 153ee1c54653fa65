package ue

import (
	"cmp"
	"errors"

	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
)

// A hard travel ends the game's net driver. A gameNet holds what the next one is made from.
type gameNet struct {
	socket    socket.Socket // the game driver's, which outlives it; nil if the machine has never had one
	listening bool          // the socket is one that clients know the address of
	// The next server driver numbers on from here. Unreal's starts again, but then a debugger that watches every
	// machine could not tell a straggler's old actors from the server's new ones.
	lastStatic, lastDynamic FNetworkGUID
}

// checkBrowse finds out, while there is still a caller to tell, whether the machine could get to a URL.
func (w *UWorld) checkBrowse(url FURL) error {
	serves := url.Host == "" && w.netModeAt(url) != NM_Standalone
	switch {
	case !w.started:
		return errors.New("the world has not started; call Listen, Connect or StartStandalone first")
	case url.Host != "" && w.netMode == NM_DedicatedServer:
		return errors.New("a dedicated server cannot join another server")
	case url.Host != "" && w.net.socket == nil && w.config.Dial == nil:
		return errors.New("this machine has no socket to connect from; set WorldConfig.Dial")
	case serves && w.net.socket == nil:
		return errors.New("this machine has no socket to listen on; start it with Listen")
	case serves && w.config.ReplicationDriver != nil && w.config.NewReplicationDriver == nil:
		return errors.New("a new net driver needs a new replication driver; set WorldConfig.NewReplicationDriver")
	}
	return nil
}

// closeConnections tells every peer that this machine is going. A server runs Logout for each player.
func (w *UWorld) closeConnections(url FURL) {
	reason := "it is leaving for " + string(url.Map)
	if url.Host != "" {
		reason = "it is starting a new connection"
	}
	for _, d := range w.NetDrivers() {
		for _, c := range d.Connections() {
			c.close(trace.Travelled, reason)
		}
		d.removeClosedConnections()
	}
}

func (w *UWorld) removeNetDrivers() {
	for _, d := range w.NetDrivers() {
		if d.NetDriverName != "" || w.net.socket == nil {
			w.failTravel(d.Shutdown())
		} else if d.IsServer() {
			w.net.lastStatic, w.net.lastDynamic = d.GuidCache.lastStatic, d.GuidCache.lastDynamic
		}
	}
	w.netDrivers = nil
}

// listenAgain makes a server's next driver, at the address that the last one had.
func (w *UWorld) listenAgain() error {
	w.drainIdleSocket()
	config := NetDriverConfig{
		Transport: &UIpNetDriver{Socket: w.net.socket}, ReplicationSystem: w.newReplicationSystem(),
	}
	if w.config.NewReplicationDriver != nil {
		config.ReplicationDriver = w.config.NewReplicationDriver()
	}
	d, err := w.createNetDriver(config, true)
	if err != nil {
		return err
	}
	cache := d.GuidCache
	cache.lastStatic, cache.lastDynamic = cmp.Or(w.net.lastStatic, cache.lastStatic), w.net.lastDynamic
	w.net.listening = true
	return nil
}

// connectAgain makes a client's next driver. It takes a new port if it can, so that whatever is still in flight on
// the old connection cannot be taken for part of the new one.
func (w *UWorld) connectAgain(url FURL) error {
	w.netMode = NM_Client
	if w.config.Dial != nil && !w.net.listening {
		fresh, server, err := w.config.Dial(url.Host)
		if err != nil {
			return err
		}
		if w.net.socket != nil {
			w.failTravel(w.net.socket.Close())
		}
		w.net.socket, url.Host = fresh, server
	}
	return w.connect(url, url.options())
}

// drainIdleSocket throws away what arrives while the game has no driver, as a closed port would.
func (w *UWorld) drainIdleSocket() {
	if w.net.socket == nil || w.GetNetDriver() != nil {
		return
	}
	for range maxDatagramsPerFrame {
		_, _, ok := w.net.socket.RecvFrom()
		if !ok {
			return
		}
	}
}
