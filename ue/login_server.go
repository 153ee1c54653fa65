package ue

import (
	"fmt"

	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// EClientLoginState is how far a connection's login has come.
type EClientLoginState uint8

// The states of a login, in order.
const (
	EClientLoginState_Invalid      EClientLoginState = iota // no Hello yet
	EClientLoginState_LoggingIn                             // challenged
	EClientLoginState_Welcomed                              // accepted, and loading the map
	EClientLoginState_ReceivedJoin                          // playing
)

// A gameServer is the server's side of the login. In Unreal these are methods of UWorld.
type gameServer struct{ world *UWorld }

func (gameServer) NotifyAcceptedConnection(*UNetConnection) {}

// NotifyControlMessage takes each message in its turn. One out of turn ends the connection, or a
// client could skip PreLogin by sending NMT_Join first.
func (s gameServer) NotifyControlMessage(c *UNetConnection, message wire.ControlMessage) {
	switch m := message.(type) {
	case *wire.NMT_Hello:
		inTurn := c.AdvanceLogin(m, EClientLoginState_LoggingIn)
		if inTurn {
			s.challenge(c, m)
		}
	case *wire.NMT_Login:
		inTurn := c.AdvanceLogin(m, EClientLoginState_Welcomed)
		if inTurn {
			s.welcomePlayer(c, m.RequestURL)
		}
	case *wire.NMT_Netspeed:
		c.SetNetSpeed(int(m.Rate))
	case *wire.NMT_Join:
		inTurn := c.AdvanceLogin(m, EClientLoginState_ReceivedJoin)
		if inTurn {
			s.joinPlayer(c)
		}
	default:
		c.RejectControlMessage(m)
	}
}

func (s gameServer) challenge(c *UNetConnection, hello *wire.NMT_Hello) {
	accepted := c.AcceptHello(hello)
	if accepted {
		c.SendControlMessage(&wire.NMT_Challenge{Challenge: fmt.Sprintf("%08X", s.world.random.Uint32())})
	}
}

func (s gameServer) welcomePlayer(c *UNetConnection, options string) {
	mode := s.world.gameMode
	refusal := mode.callPreLogin(options)
	if refusal != "" {
		c.Refuse(refusal)
		return
	}
	c.RequestURL, c.welcomedTo = options, s.world.level
	c.ClientWorldPackageName = mapPackage(s.world.context.LastURL.Map)
	gameName := mode.GetClass().GetPathName()
	c.SendControlMessage(&wire.NMT_Welcome{Map: string(c.ClientWorldPackageName), GameName: gameName})
}

// joinPlayer gives a client its controller. If the server has set off since the welcome, the client is sent after it.
func (s gameServer) joinPlayer(c *UNetConnection) {
	w := s.world
	behind := c.welcomedTo != w.level || w.IsInSeamlessTravel()
	mustFollow := behind || w.context.NextURL != nil
	c.welcomedTo = nil
	if behind {
		c.startTravelling()
	}
	player := w.gameMode.SpawnPlayActor(c, c.RequestURL)
	if mustFollow && IsValid(player) {
		player.follow()
	}
}

func (s gameServer) NotifyConnectionClosed(c *UNetConnection) {
	if c.PlayerController != nil {
		s.world.gameMode.removePlayer(c.PlayerController)
	}
}

// AdvanceLogin moves the login on to the next state, which message m asks for. If next is not the
// next, it closes the connection and returns false.
func (c *UNetConnection) AdvanceLogin(m wire.ControlMessage, next EClientLoginState) bool {
	if c.ClientLoginState+1 != next {
		c.RejectControlMessage(m)
		return false
	}
	c.ClientLoginState = next
	return true
}

// RejectControlMessage deals with a message that has no place in the login. One that only tells us something is
// logged. Any other closes the connection.
func (c *UNetConnection) RejectControlMessage(message wire.ControlMessage) {
	note := c.Address + " sent " + wire.MessageName(message)
	switch m := message.(type) {
	case *wire.NMT_DebugText:
		c.Driver.World.warn(nil, fmt.Sprintf("%s: %.200q", note, m.Text))
	case *wire.NMT_GameSpecific, *wire.NMT_PCSwap, *wire.NMT_ActorChannelFailure:
		c.Driver.World.warn(nil, note+", which is ignored")
	default:
		c.close(trace.BadData, "it sent "+wire.MessageName(m)+" out of turn")
	}
}

// Refuse tells a client why it may not stay, and closes its connection.
func (c *UNetConnection) Refuse(reason string) { c.refuse(trace.Refused, reason) }

func (c *UNetConnection) refuse(cause trace.CloseCause, reason string) {
	c.SendControlMessage(&wire.NMT_Failure{Error: reason})
	c.close(cause, reason)
}

// AcceptHello checks a client's version and starts any encryption. If it returns false, the
// connection has been refused.
func (c *UNetConnection) AcceptHello(hello *wire.NMT_Hello) bool {
	if ours := c.Driver.networkVersion(); hello.NetworkVersion != ours {
		c.SendControlMessage(&wire.NMT_Upgrade{NetworkVersion: ours})
		c.close(trace.VersionMismatch, versionMismatch(hello.NetworkVersion, ours))
		return false
	}
	if c.Driver.settings.EncryptionKey == nil {
		return true
	}
	err := c.setEncryptionKey(hello.EncryptionToken)
	if err != nil {
		c.refuse(trace.NoEncryptionKey, err.Error())
		return false
	}
	// The ack goes in the clear, and everything after it does not.
	c.SendControlMessage(&wire.NMT_EncryptionAck{})
	c.FlushNet()
	c.enableEncryption()
	return true
}

func versionMismatch(client, server uint32) string {
	if client^server == streamsSalt {
		return "one end replicates with Iris and the other does not: turn it on for both, or for neither"
	}
	return fmt.Sprintf("the client's network version is %d and the server's is %d: their classes or builds differ",
		client, server)
}
