//go:build !js

package ue

import (
	"errors"

	"github.com/replbook/replbook/ue/socket"
)

// ListenUDP is Listen on a real port, such as "127.0.0.1:7777", "[::1]:7777" or, for every interface,
// ":7777". It returns the address that it got, which for port 0 has the port that the system chose.
func (w *UWorld) ListenUDP(address string, mode ENetMode) (string, error) {
	s, err := socket.ListenUDP(address, w.Settings.ReceiveQueue)
	if err != nil {
		return "", err
	}
	err = w.Listen(s, mode)
	if err != nil {
		return "", errors.Join(err, s.Close())
	}
	return s.Address(), nil
}

// ConnectUDP is Connect to a real server, given as host:port.
func (w *UWorld) ConnectUDP(server, options string) error {
	s, resolved, err := w.dialUDP(server)
	if err != nil {
		return err
	}
	err = w.Connect(s, resolved, options)
	if err != nil {
		return errors.Join(err, s.Close())
	}
	if w.config.Dial == nil {
		w.config.Dial = w.dialUDP
	}
	return nil
}

func (w *UWorld) dialUDP(server string) (socket.Socket, string, error) {
	return socket.DialUDP(server, w.Settings.ReceiveQueue)
}
