package handler

import (
	"errors"
	"slices"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

const (
	retryInterval   = 1.0  // seconds between a client's repeats
	restartInterval = 10.0 // a request to restart is easily forged, so a client heeds few
	maxAnswered     = 64
)

var (
	errNotInitialized = errors.New("data before the handshake was done")
	errUnexpectedStep = errors.New("a handshake packet that this end did not expect")
	errUnknownAck     = errors.New("a handshake ack for a cookie that this client never sent")
	errRestartTooSoon = errors.New("a second request to restart the handshake within 10 s")
)

// StatelessConnectHandlerComponent is a connection's part in the handshake. For a client that is
// all of it: ask for a cookie, echo it, and repeat until acked. A server has no connection until
// the echo has been checked (see Connectionless), so all that is left for it here is the ack.
type StatelessConnectHandlerComponent struct {
	port             *Port
	initialized      bool
	authorisedCookie wire.Cookie

	// The rest is the client's.
	handshaking   bool // from the first packet to the ack, and again during a restart
	onComplete    func()
	challenge     wire.Handshake // the latest, or zero
	challengeTime float64
	answered      []wire.Cookie // any of them may be the one that the server accepts
	lastSendTime  float64
	nextRestart   float64
}

// Initialize implements ActiveComponent.
func (c *StatelessConnectHandlerComponent) Initialize(port *Port) { c.port = port }

// GetReservedPacketBits implements HandlerComponent.
func (*StatelessConnectHandlerComponent) GetReservedPacketBits() int { return 1 }

// Outgoing marks a packet as data.
func (*StatelessConnectHandlerComponent) Outgoing(out, packet *core.FBitWriter) error {
	wire.SerializeIsHandshake(&out.FArchive, false)
	out.Append(packet)
	return nil
}

// Incoming lets data through once the handshake is done, and consumes handshake packets.
func (c *StatelessConnectHandlerComponent) Incoming(packet *core.FBitReader) error {
	if !wire.SerializeIsHandshake(&packet.FArchive, false) {
		if !c.initialized {
			return errNotInitialized
		}
		return nil
	}
	h, err := wire.ReadHandshake(packet, c.port.handler.endpoint.Profile)
	switch {
	case err != nil:
		return err
	case c.port.IsServer():
		return c.repeatAck(h)
	case h.IsRestartRequest:
		return c.receivedRestartRequest()
	case c.handshaking && h.Timestamp > 0:
		return c.receivedChallenge(h)
	case c.handshaking && h.Timestamp < 0:
		return c.receivedAck(h)
	case c.initialized:
		return ErrConsumed // a late copy
	}
	return errUnexpectedStep
}

// Tick repeats a client's last packet. The server remembers nothing, so it can repeat nothing, and
// recovery from every loss is up to the client.
func (c *StatelessConnectHandlerComponent) Tick(now float64) {
	switch {
	case !c.handshaking || now-c.lastSendTime < retryInterval:
	case c.challenge.Timestamp == 0:
		c.sendInitial(trace.HandshakeSent{Again: true})
	case now-c.challengeTime >= MIN_COOKIE_LIFETIME:
		c.sendInitial(trace.HandshakeSent{Expired: true})
	default:
		c.sendResponse(trace.HandshakeSent{Again: true})
	}
}

func (c *StatelessConnectHandlerComponent) begin(onComplete func()) {
	c.handshaking, c.onComplete = true, onComplete
	c.sendInitial(trace.HandshakeSent{})
}

func (c *StatelessConnectHandlerComponent) sendInitial(event trace.HandshakeSent) {
	c.challenge = wire.Handshake{}
	event.Step, event.Restart = trace.HandshakeInitial, c.initialized
	c.send(wire.Handshake{BRestartHandshake: c.initialized}, event)
}

func (c *StatelessConnectHandlerComponent) receivedChallenge(challenge wire.Handshake) error {
	c.challenge, c.challengeTime = challenge, c.port.Now()
	c.answered = append(c.answered, challenge.Cookie)
	if len(c.answered) > maxAnswered {
		c.answered = slices.Delete(c.answered, 0, 1)
	}
	c.sendResponse(trace.HandshakeSent{})
	return ErrConsumed
}

func (c *StatelessConnectHandlerComponent) sendResponse(event trace.HandshakeSent) {
	response := c.challenge
	response.BRestartHandshake, response.HasOrigCookie = c.initialized, c.initialized
	response.OrigCookie = c.authorisedCookie
	event.Step, event.Restart = trace.HandshakeResponse, c.initialized
	c.send(response, event)
}

func (c *StatelessConnectHandlerComponent) receivedAck(ack wire.Handshake) error {
	restart := c.initialized
	if !slices.Contains(c.answered, ack.Cookie) && (!restart || ack.Cookie != c.authorisedCookie) {
		return errUnknownAck
	}
	c.handshaking, c.answered = false, nil
	if restart {
		c.complete(c.authorisedCookie, true)
		return ErrConsumed
	}
	c.complete(ack.Cookie, false)
	if c.onComplete != nil {
		c.onComplete()
	}
	return ErrConsumed
}

// receivedRestartRequest handles word that the server does not know our address, as happens when a
// router gives us another port.
func (c *StatelessConnectHandlerComponent) receivedRestartRequest() error {
	switch {
	case !c.initialized:
		return errUnexpectedStep
	case c.handshaking:
		return ErrConsumed
	case c.port.Now() < c.nextRestart:
		return errRestartTooSoon
	}
	c.handshaking, c.nextRestart = true, c.port.Now()+restartInterval
	c.sendInitial(trace.HandshakeSent{})
	return ErrConsumed
}

// accept ends a server's handshake.
func (c *StatelessConnectHandlerComponent) accept(cookie wire.Cookie, restart bool) {
	c.complete(cookie, restart)
	c.sendAck(trace.HandshakeSent{Restart: restart})
}

// repeatAck answers a client that is still shaking hands, and so must have missed the ack.
func (c *StatelessConnectHandlerComponent) repeatAck(h wire.Handshake) error {
	if h.IsRestartRequest || h.Timestamp < 0 {
		return errUnexpectedStep // only servers send these, and two must not keep each other talking
	}
	c.sendAck(trace.HandshakeSent{Again: true})
	return ErrConsumed
}

func (c *StatelessConnectHandlerComponent) sendAck(event trace.HandshakeSent) {
	event.Step = trace.HandshakeAck
	c.send(wire.Handshake{SecretId: 1, Timestamp: -1, Cookie: c.authorisedCookie}, event)
}

func (c *StatelessConnectHandlerComponent) complete(cookie wire.Cookie, restart bool) {
	c.initialized, c.authorisedCookie = true, cookie
	if listener := c.port.handler.endpoint.Trace; listener != nil {
		server, client := cookie.InitialSequences()
		listener(trace.HandshakeCompleted{
			Conn: c.port.conn(), Restart: restart, ServerSequence: server, ClientSequence: client,
		})
	}
}

func (c *StatelessConnectHandlerComponent) send(h wire.Handshake, event trace.HandshakeSent) {
	c.lastSendTime, event.Conn = c.port.Now(), c.port.conn()
	c.port.handler.endpoint.sendHandshake(&c.port.own, h, event)
}

func (e *Endpoint) sendHandshake(b *buffer, h wire.Handshake, event trace.HandshakeSent) {
	packet := b.reset(e.Trace != nil)
	wire.SerializeIsHandshake(&packet.FArchive, true)
	h.Serialize(&packet.FArchive, e.Profile)
	if e.Trace != nil {
		e.Trace(event)
	}
	e.send(string(event.Conn), packet)
}
