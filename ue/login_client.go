package ue

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// UPendingNetGame is the client's side of the login.
type UPendingNetGame struct {
	world   *UWorld
	options string
}

// NotifyAcceptedConnection opens the login, as soon as the handshake is over.
func (g *UPendingNetGame) NotifyAcceptedConnection(c *UNetConnection) {
	c.SendHello(ParseOption(g.options, "EncryptionToken"))
}

// NotifyControlMessage answers each of the server's messages with the next of the client's.
func (g *UPendingNetGame) NotifyControlMessage(c *UNetConnection, message wire.ControlMessage) {
	switch m := message.(type) {
	case *wire.NMT_Challenge:
		inTurn := c.AdvanceLogin(m, EClientLoginState_LoggingIn)
		if inTurn {
			c.SendControlMessage(&wire.NMT_Login{
				ClientResponse: "0", RequestURL: g.options, OnlinePlatformName: "NULL",
			})
		}
	case *wire.NMT_Welcome:
		inTurn := c.AdvanceLogin(m, EClientLoginState_Welcomed)
		if inTurn {
			c.SendControlMessage(&wire.NMT_Netspeed{Rate: int32(c.CurrentNetSpeed)})
			g.loadAndJoin(c, m.Map)
		}
	default:
		c.RejectControlMessage(m)
	}
}

// loadAndJoin loads the server's map, and then asks for a controller. The server hears nothing in between.
func (g *UPendingNetGame) loadAndJoin(c *UNetConnection, packageName string) {
	w := g.world
	name, isMap := w.findMap(packageName)
	if !isMap {
		c.close(trace.MissingLevelPackage, w.errNoMap(packageName).Error())
		return
	}
	moved := name != w.GetMapName()
	if moved {
		w.moveTo(name)
	}
	w.context.LastURL.Map = name
	w.loadBlocking(func() {
		if moved || w.LoadSeconds > 0 {
			w.report(trace.MapLoaded{Map: string(name)})
		}
		w.loadMap()
		c.SendControlMessage(&wire.NMT_Join{})
		c.ClientLoginState = EClientLoginState_ReceivedJoin
	})
}

// NotifyConnectionClosed destroys what the server had spawned here. Unreal goes further, and loads
// another map.
func (g *UPendingNetGame) NotifyConnectionClosed(*UNetConnection) {
	for _, actor := range g.world.Actors() {
		if actor.RemoteRole == ROLE_Authority && !actor.IsNetStartupActor() && actor.NetDriverName == "" {
			actor.destroy()
		}
	}
}

// SendHello sends a client's first message. The token names the encryption key, if there is to be one.
func (c *UNetConnection) SendHello(token string) {
	if c.Driver.settings.EncryptionKey != nil {
		err := c.setEncryptionKey(token)
		if err != nil {
			c.close(trace.NoEncryptionKey, err.Error())
			return
		}
	}
	c.SendControlMessage(&wire.NMT_Hello{
		IsLittleEndian: 1, NetworkVersion: c.Driver.networkVersion(), EncryptionToken: token,
	})
}

// receivedAnswerToHello handles the messages that mean the same to a game's client and a beacon's. It
// reports whether m was one.
func (c *UNetConnection) receivedAnswerToHello(message wire.ControlMessage) bool {
	switch m := message.(type) {
	case *wire.NMT_Upgrade:
		c.close(trace.VersionMismatch, versionMismatch(c.Driver.networkVersion(), m.NetworkVersion))
	case *wire.NMT_Failure:
		c.close(trace.Refused, printable(m.Error))
	case *wire.NMT_EncryptionAck:
		c.enableEncryption()
	default:
		return false
	}
	return true
}

func (c *UNetConnection) setEncryptionKey(token string) error {
	key := c.Driver.settings.EncryptionKey(token)
	if key == nil {
		return fmt.Errorf("there is no encryption key for the token %.40q", token)
	}
	return c.Handler.GetEncryptionComponent().SetEncryptionKey(key)
}

func (c *UNetConnection) enableEncryption() {
	err := errors.New("the server encrypts, and this client has no key")
	if encryption := c.Handler.GetEncryptionComponent(); encryption != nil {
		err = encryption.EnableEncryption()
	}
	if err != nil {
		c.close(trace.NoEncryptionKey, err.Error())
	}
}

// printable makes the other end's words safe to show: a terminal would obey their control characters.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
