//go:build !js

package socket

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"syscall"
)

// UDP is a Socket on a real network. Its addresses are numeric: "127.0.0.1:7777", "[::1]:7777".
type UDP struct {
	conn   *net.UDPConn
	raw    syscall.RawConn
	buffer [maxDatagram + 1]byte // only one goroutine ever reads
	queue  *receiveQueue         // nil if the game's goroutine does
}

const (
	// maxDatagram is more than any packet of ours. A longer datagram is dropped, not cut short.
	maxDatagram = 2048
	// kernelBuffer is the room that we ask for, to hold what arrives between two frames.
	kernelBuffer = 1 << 20
	// defaultQueue is for systems on which the game's goroutine cannot read without waiting.
	defaultQueue = 1024
)

// ListenUDP opens a socket at host:port. If queue is 0, RecvFrom reads from the system. Otherwise a
// goroutine does, and keeps up to that many datagrams for RecvFrom.
func ListenUDP(address string, queue int) (*UDP, error) {
	local, err := resolve(address)
	if err != nil {
		return nil, err
	}
	return listen(local, queue)
}

// DialUDP opens a socket from which to reach a server, on any free port. It also returns the server's
// address as RecvFrom will spell it. Nothing is sent, so an absent server is no error.
func DialUDP(server string, queue int) (s *UDP, resolved string, err error) {
	remote, err := resolve(server)
	if err != nil {
		return nil, "", err
	}
	if remote.Port == 0 {
		return nil, "", fmt.Errorf("%q names no port to connect to", server)
	}
	// "Every interface" is where a server listens, and never where its answers come from.
	if remote.IP.Equal(net.IPv6unspecified) {
		remote.IP = net.IPv6loopback
	} else if remote.IP == nil || remote.IP.IsUnspecified() {
		remote.IP = net.IPv4(127, 0, 0, 1)
	}
	local := new(net.UDPAddr)
	if remote.IP.Equal(net.IPv6loopback) || remote.IP.Equal(net.IPv4(127, 0, 0, 1)) {
		local.IP = remote.IP // so a local game opens no port to the outside
	}
	s, err = listen(local, queue)
	return s, spell(remote.AddrPort()), err
}

func resolve(address string) (*net.UDPAddr, error) {
	resolved, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot use %q as host:port: %w", address, err)
	}
	return resolved, nil
}

func listen(local *net.UDPAddr, queue int) (*UDP, error) {
	if queue < 0 {
		return nil, fmt.Errorf("a receive queue cannot hold %d datagrams", queue)
	}
	conn, err := net.ListenUDP("udp", local)
	if errors.Is(err, errAddressInUse) {
		return nil, fmt.Errorf("UDP port %d is already in use, perhaps by another server: %w",
			local.Port, errAddressInUse)
	} else if err != nil {
		return nil, err
	}
	s := &UDP{conn: conn}
	s.raw, err = conn.SyscallConn()
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	_ = conn.SetReadBuffer(kernelBuffer) // a smaller one only loses more of a burst
	if queue == 0 && !canPeek {
		queue = defaultQueue
	}
	if queue > 0 {
		s.queue = startReceiving(s, queue)
	}
	return s, nil
}

// spell gives each peer one name. A socket on both families sees 10.0.0.1 as ::ffff:10.0.0.1.
func spell(address netip.AddrPort) string {
	return netip.AddrPortFrom(address.Addr().Unmap(), address.Port()).String()
}

// Address returns where the socket listens.
func (s *UDP) Address() string { return s.conn.LocalAddr().String() }

// SendTo implements Socket.
func (s *UDP) SendTo(data []byte, to string) error {
	address, err := netip.ParseAddrPort(to)
	if err == nil {
		_, err = s.conn.WriteToUDPAddrPort(data, address)
	}
	return err
}

// RecvFrom implements Socket. It never waits: a frame cannot stop for a packet that may not come.
func (s *UDP) RecvFrom() (data []byte, from string, ok bool) {
	if s.queue != nil {
		return s.queue.pop()
	}
	if !s.hasPending() {
		return nil, "", false
	}
	data, from, err := s.read()
	return data, from, err == nil
}

// read waits for a datagram. One that is too long comes back empty, as no packet is.
func (s *UDP) read() (data []byte, from string, err error) {
	n, sender, err := s.conn.ReadFromUDPAddrPort(s.buffer[:])
	if n > maxDatagram {
		n = 0
	}
	return s.buffer[:max(n, 0)], spell(sender), err
}

// Overflows returns how many datagrams the receive goroutine has dropped because its queue was full.
func (s *UDP) Overflows() int {
	if s.queue == nil {
		return 0
	}
	return int(s.queue.overflows.Load())
}

// Close implements Socket. It waits for the receive goroutine to end, and may be called again.
func (s *UDP) Close() error {
	err := s.conn.Close()
	if s.queue != nil {
		<-s.queue.stopped
	}
	if errors.Is(err, net.ErrClosed) {
		return nil
	}
	return err
}
