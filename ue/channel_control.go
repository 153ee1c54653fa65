package ue

import (
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// UControlChannel is channel 0. It carries the login, reliably, and closing it closes the connection.
type UControlChannel struct{ UChannel }

// SendControlMessage sends one message on the control channel.
func (c *UNetConnection) SendControlMessage(message wire.ControlMessage) {
	if c.State != USOCK_Open {
		return
	}
	ch := c.Channels[controlChannelIndex]
	bunch := ch.newBunch()
	bunch.BReliable = true
	wire.WriteControlMessage(&bunch.FArchive, message)
	bunch.note(trace.Item{Kind: trace.ItemMessage, Name: wire.MessageName(message), Bits: bunch.GetNumBits()})
	ch.SendBunch(bunch)
}

// ReceivedBunch hands each message in a bunch to whoever runs the login.
func (ch *UControlChannel) ReceivedBunch(bunch *FInBunch) error {
	c := ch.Connection
	for !bunch.AtEnd() && c.State == USOCK_Open {
		message, err := wire.ReadControlMessage(&bunch.FArchive)
		if err != nil {
			return err
		}
		if c.Driver.trace != nil {
			c.Driver.trace(trace.MessageReceived{Conn: c.name(), Name: wire.MessageName(message)})
		}
		handled := false
		if !c.Driver.IsServer() {
			handled = c.receivedAnswerToHello(message)
		}
		if !handled {
			c.Driver.notify.NotifyControlMessage(c, message)
		}
	}
	return nil
}

func (ch *UControlChannel) closedByPeer(*FInBunch) {
	ch.Connection.close(trace.ClosedByPeer, "the other end closed it")
}

func (*UControlChannel) lostPacket(int) {}
func (*UControlChannel) freed()         {}
