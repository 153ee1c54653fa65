package ue

import (
	"errors"
	"fmt"

	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// A RawChannel carries bytes that mean nothing to the engine. It shows what a channel does with no
// actor in the way. Every connection has one from the start, in the place of Unreal's voice channel.
type RawChannel struct {
	UChannel
	// OnReceive, if set, is given each bunch's bytes, which are valid only during the call.
	OnReceive func(data []byte, reliable bool)

	buffer []byte
}

// RawChannel returns the open raw channel at an index, or nil. The one at index 1 is always there.
func (c *UNetConnection) RawChannel(index int) *RawChannel {
	if index < 0 || index >= len(c.Channels) || c.Channels[index] == nil {
		return nil
	}
	raw, _ := c.Channels[index].kind.(*RawChannel)
	return raw
}

// OpenRawChannel makes another raw channel, which the client hears of with its first bunch.
func (c *UNetConnection) OpenRawChannel() (*RawChannel, error) {
	index := c.freeChannelIndex()
	if index < 0 || !c.Driver.IsServer() {
		return nil, errors.New("only a server can open a channel, on an open connection that has a free index")
	}
	ch := new(RawChannel)
	c.initChannel(&ch.UChannel, ch, index, wire.CHTYPE_Voice, true)
	return ch, nil
}

// Send sends data as one bunch. The name is only for the trace.
func (ch *RawChannel) Send(name string, data []byte, reliable bool) error {
	bunch := ch.newBunch()
	bunch.BReliable, bunch.holdsCall = reliable, true
	bunch.SerializeBytes("data", data)
	bunch.note(trace.Item{Kind: trace.ItemRaw, Name: name, Bits: 8 * len(data)})
	_, sent := ch.SendBunch(bunch)
	if sent {
		return nil
	}
	if len(data) > wire.NetMaxConstructedPartialBunchSizeBytes {
		return fmt.Errorf("a bunch may hold %d bytes, not %d", wire.NetMaxConstructedPartialBunchSizeBytes, len(data))
	}
	return errors.New("the channel or its connection is closed")
}

// ReceivedBunch passes the bytes on.
func (ch *RawChannel) ReceivedBunch(bunch *FInBunch) error {
	if bunch.BClose && ch.ChIndex == rawChannelIndex {
		return errors.New("the first raw channel cannot be closed")
	}
	if bunch.BClose && bunch.AtEnd() {
		return nil
	}
	ch.buffer = append(ch.buffer[:0], make([]byte, bunch.GetBitsLeft()/8)...)
	bunch.SerializeBytes("data", ch.buffer)
	if c := ch.Connection; c.Driver.trace != nil {
		c.Driver.trace(trace.RawReceived{
			Conn: c.name(), ChIndex: ch.ChIndex, Reliable: bunch.BReliable, Data: append([]byte(nil), ch.buffer...),
		})
	}
	if ch.OnReceive != nil {
		ch.OnReceive(ch.buffer, bunch.BReliable)
	}
	return nil
}

func (*RawChannel) lostPacket(int)         {}
func (*RawChannel) closedByPeer(*FInBunch) {}
func (*RawChannel) freed()                 {}
