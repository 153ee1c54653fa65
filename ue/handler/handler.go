// Package handler is the layer between a connection and its socket. A PacketHandler passes each
// packet through a stack of components, any of which may wrap it, drop it, or send packets of its
// own. The handshake and encryption are such components, and the connection knows of neither.
//
// Nothing here reads a clock or a global random source: both are handed in.
package handler

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// An Endpoint is what all the handlers on one socket share.
type Endpoint struct {
	Profile wire.Profile
	// LowLevelSend sends a datagram that a component made of its own accord. The writer is valid
	// only during the call, and has labels when Trace is set.
	LowLevelSend func(address string, datagram *core.FBitWriter)
	// Random supplies secrets and nonces. On a real network it must be crypto/rand.Reader.
	Random io.Reader
	Trace  trace.Listener // may be nil
	// Warn, if set, is told of a warning in place of Trace.
	Warn func(text string)
}

func (e *Endpoint) send(address string, packet *core.FBitWriter) {
	wire.Terminate(&packet.FArchive)
	e.LowLevelSend(address, packet)
}

// A PacketHandler is one connection's stack of components. Packets go out through them in order,
// and come in through them in reverse. The last is always the handshake, so its bit leads the
// datagram. Both ends must have the same stack, and a component serves only one handler.
type PacketHandler struct {
	endpoint  *Endpoint
	address   string
	isServer  bool
	ports     []Port
	stateless StatelessConnectHandlerComponent
	received  func(packet *core.FBitReader)
	now       float64
	incoming  core.FBitReader // kept here so that passing its address does not allocate
}

// NewClient returns a handler for a connection to the server at address. It hands each unwrapped
// packet to received, which must not keep the reader. Call BeginHandshaking next.
func NewClient(
	e *Endpoint, address string, received func(*core.FBitReader), components ...HandlerComponent,
) *PacketHandler {
	h := &PacketHandler{endpoint: e, address: address, received: received}
	h.initialize(components)
	return h
}

// NewServer returns a handler for a client that has passed the challenge, and tells the client so.
func NewServer(
	e *Endpoint, pass *Pass, received func(*core.FBitReader), components ...HandlerComponent,
) *PacketHandler {
	h := &PacketHandler{endpoint: e, address: pass.Address, received: received, isServer: true}
	h.initialize(components)
	h.stateless.accept(pass.Cookie, false)
	return h
}

func (h *PacketHandler) initialize(components []HandlerComponent) {
	components = append(slices.Clone(components), &h.stateless)
	h.ports = make([]Port, len(components))
	for i, component := range components {
		h.ports[i] = Port{handler: h, index: i, component: component}
	}
	for i, component := range components {
		if active, ok := component.(ActiveComponent); ok {
			active.Initialize(&h.ports[i])
		}
	}
}

// BeginHandshaking sends a client's first packet. Tick repeats it as needed, and onComplete is
// called once, when the connection may start to send.
func (h *PacketHandler) BeginHandshaking(now float64, onComplete func()) {
	h.now = now
	h.stateless.begin(onComplete)
}

// IsFullyInitialized reports whether the handshake is done.
func (h *PacketHandler) IsFullyInitialized() bool { return h.stateless.initialized }

// Cookie returns the cookie that the connection was made with. It gives the first packet ids, and
// identifies the connection in a restart.
func (h *PacketHandler) Cookie() wire.Cookie { return h.stateless.authorisedCookie }

// Restart moves a server's handler to its client's new address, and tells the client so.
func (h *PacketHandler) Restart(address string) {
	h.address = address
	h.stateless.accept(h.Cookie(), true)
}

// GetEncryptionComponent returns the stack's encryption component, or nil.
func (h *PacketHandler) GetEncryptionComponent() *FEncryptionComponent {
	for i := range h.ports {
		if encryption, ok := h.ports[i].component.(*FEncryptionComponent); ok {
			return encryption
		}
	}
	return nil
}

// GetTotalReservedPacketBits returns the most that Outgoing adds to a packet, short of padding.
func (h *PacketHandler) GetTotalReservedPacketBits() int {
	total := 1 // the stop bit
	for i := range h.ports {
		total += h.ports[i].component.GetReservedPacketBits()
	}
	return total
}

// Tick lets the components act on the time, in seconds.
func (h *PacketHandler) Tick(now float64) {
	h.now = now
	for i := range h.ports {
		if active, ok := h.ports[i].component.(ActiveComponent); ok {
			active.Tick(now)
		}
	}
}

// Outgoing wraps a packet, and returns the datagram for the caller to send. That has labels if the
// packet has, and is valid until the handler is next used. An error should end the connection.
func (h *PacketHandler) Outgoing(packet *core.FBitWriter) (*core.FBitWriter, error) {
	datagram, err := h.wrap(packet, 0)
	if err != nil {
		return nil, err
	}
	wire.Terminate(&datagram.FArchive)
	return datagram, nil
}

// wrap takes a packet out through the components from first on.
func (h *PacketHandler) wrap(packet *core.FBitWriter, first int) (*core.FBitWriter, error) {
	for i := first; i < len(h.ports); i++ {
		port := &h.ports[i]
		out := port.wrapped.reset(packet.Labels != nil)
		err := port.component.Outgoing(out, packet)
		if err != nil {
			return nil, err
		}
		packet = out
	}
	if packet.GetNumBits() >= 8*h.endpoint.Profile.MaxPacket() {
		return nil, fmt.Errorf("a wrapped packet of %d bits does not fit in a datagram: "+
			"a handler component must reserve all that it adds", packet.GetNumBits())
	}
	return packet, nil
}

// Incoming unwraps a datagram, and hands on the packet in it, if there is one. An error says why
// the datagram was dropped. It is no reason to close, since anyone can forge a sender's address.
func (h *PacketHandler) Incoming(datagram []byte, now float64) (err error) {
	h.now = now
	h.incoming, err = open(datagram, h.endpoint.Profile)
	if err != nil {
		return err
	}
	return h.unwrap(&h.incoming, len(h.ports)-1)
}

// unwrap takes a packet in through the components from last down.
func (h *PacketHandler) unwrap(packet *core.FBitReader, last int) error {
	for i := last; i >= 0; i-- {
		err := h.ports[i].component.Incoming(packet)
		if err == nil {
			err = packet.Err()
		}
		if errors.Is(err, ErrConsumed) {
			return nil
		}
		if err != nil {
			return err
		}
	}
	h.received(packet)
	return nil
}

var errOversized = errors.New("larger than any packet")

func open(datagram []byte, p wire.Profile) (core.FBitReader, error) {
	if len(datagram) > p.MaxPacket() {
		return core.FBitReader{}, errOversized
	}
	return wire.Unterminate(datagram)
}
