package ue

import (
	"errors"
	"fmt"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// ReceivedRawPacket takes a datagram from the connection's address. The PacketHandler unwraps it, and
// calls ReceivedPacket with what is inside.
func (c *UNetConnection) ReceivedRawPacket(datagram []byte) {
	if c.State == USOCK_Closed {
		return
	}
	err := c.Handler.Incoming(datagram, c.Driver.World.TimeSeconds)
	if err != nil {
		c.Driver.traceIgnored(c.Address, err.Error())
	}
}

// ReceivedPacket reads one packet: the fate of our own that it reports, and then its bunches.
func (c *UNetConnection) ReceivedPacket(packet *core.FBitReader) {
	if c.State != USOCK_Open {
		return
	}
	accepted := c.acceptPacket(packet)
	if !accepted {
		return
	}
	skipAck := false
	for c.State == USOCK_Open && c.acks.NextBunch(packet) {
		bunch := c.readBunch(packet)
		if bunch == nil {
			break
		}
		kept := c.receivedBunch(bunch)
		if !kept && c.Driver.settings.WithholdAcks {
			skipAck = true
		}
	}
	if err := packet.Err(); err != nil {
		c.protocolError("a packet is malformed", err)
	}
	if c.State == USOCK_Open {
		c.acks.EndPacket(skipAck)
		if c.Driver.trace != nil && !skipAck {
			c.packetEvent.Acks = append(c.packetEvent.Acks, c.InPacketId)
		}
	}
}

// acceptPacket reads the header. A packet that is late is dropped whole: to its sender it is lost, and
// whatever mattered in it will come again.
func (c *UNetConnection) acceptPacket(packet *core.FBitReader) bool {
	size := (packet.GetBitsLeft() + 7) / 8
	err := wire.StripStopBit(packet)
	if err != nil {
		c.protocolError("a packet is malformed", err)
		return false
	}
	arrival := c.acks.ReadHeader(packet)
	switch arrival.Verdict {
	case wire.Accepted:
		c.LastReceiveTime = c.Driver.World.TimeSeconds
		if c.Driver.trace != nil {
			c.Driver.trace(trace.PacketReceived{
				Conn: c.name(), PacketId: arrival.PacketId, Size: size, Skipped: arrival.Missed,
			})
		}
		return true
	case wire.OutOfOrder:
		c.Driver.traceIgnored(c.Address, fmt.Sprintf("its id, %d, is not above the last accepted, %d",
			wire.Wrap(arrival.PacketId, wire.MAX_PACKETID), wire.Wrap(c.InPacketId, wire.MAX_PACKETID)))
	case wire.Wrapped:
		c.Driver.traceIgnored(c.Address, fmt.Sprintf(
			"its id, %d, is %d ahead of the last accepted, so it is taken for an old packet whose id has wrapped",
			wire.Wrap(arrival.PacketId, wire.MAX_PACKETID), arrival.PacketId-c.InPacketId))
	case wire.InvalidAck:
		c.Driver.traceIgnored(c.Address, "its header acks a packet that was never sent")
	default:
		c.protocolError("a packet's header is malformed", packet.Err())
	}
	return false
}

// readBunch reads the next bunch's header and finds its payload. It returns nil if the packet is bad.
func (c *UNetConnection) readBunch(packet *core.FBitReader) *FInBunch {
	bunch := &c.incoming
	c.serializeBunchHeader(&packet.FArchive, &bunch.BunchHeader)
	bunch.FBitReader, bunch.PacketId = packet.Sub(bunch.NumBits), c.InPacketId
	if packet.Err() != nil {
		return nil
	}
	c.growChannels(bunch.ChIndex)
	if bunch.BReliable {
		next := c.InReliable[bunch.ChIndex] + 1 // a buffer of 512 needs every sequence on both sides of this one
		bunch.ChSequence = wire.MakeRelative(bunch.ChSequence, next, wire.MAX_CHSEQUENCE)
	}
	return bunch
}

// receivedBunch takes a bunch to its channel. It returns false if the bunch had to be discarded, in
// which case the packet must not be acked: its sender would take the ack to cover this bunch too.
func (c *UNetConnection) receivedBunch(bunch *FInBunch) bool {
	if bunch.BReliable && bunch.ChSequence <= c.InReliable[bunch.ChIndex] {
		c.traceBunch(bunch, trace.BunchDuplicate)
		return true
	}
	if bunch.BHasPackageMapExports {
		// Exports are read on arrival, even ahead of their turn. An ack then proves that they are known.
		err := c.PackageMap.ReceiveNetGUIDBunch(bunch)
		if err != nil {
			c.protocolError("a NetGUID export is bad", err)
			return true
		}
	}
	channel, err := c.channelFor(bunch)
	switch {
	case err != nil:
		c.protocolError(fmt.Sprint("channel ", bunch.ChIndex), err)
		return true
	case channel == nil:
		return c.discard(bunch, "its channel is not open")
	}
	return channel.ReceivedRawBunch(bunch)
}

// channelFor finds a bunch's channel. A reliable bunch may create it, since the one that opens it is
// sure to come. An unreliable one gets nil.
func (c *UNetConnection) channelFor(bunch *FInBunch) (*UChannel, error) {
	channel := c.Channels[bunch.ChIndex]
	switch {
	case channel != nil && !channel.peerClosed:
		return channel, nil
	case !bunch.BReliable:
		return nil, nil
	case c.Driver.IsServer():
		return nil, errors.New("a client may not open a channel")
	case channel != nil:
		channel.free() // the server has reused the index, so it did get our answer to its close
	}
	return c.acceptChannel(bunch.ChIndex, bunch.ChType)
}

func (c *UNetConnection) discard(bunch *FInBunch, reason string) bool {
	c.traceBunch(bunch, trace.BunchDiscarded)
	if c.Driver.trace != nil && c.Driver.settings.WithholdAcks {
		c.Driver.trace(trace.AckWithheld{
			Conn: c.name(), PacketId: c.InPacketId, ChIndex: bunch.ChIndex, Reason: reason,
		})
	}
	return false
}

func (c *UNetConnection) traceBunch(bunch *FInBunch, fate trace.BunchFate) {
	if c.Driver.trace == nil {
		return
	}
	event := trace.BunchReceived{
		Conn: c.name(), PacketId: bunch.PacketId, ChIndex: bunch.ChIndex,
		ChSequence: bunch.ChSequence, Reliable: bunch.BReliable, Fate: fate,
	}
	if fate == trace.BunchWaiting {
		event.WaitingFor = c.InReliable[bunch.ChIndex] + 1
	}
	if channel := c.Channels[bunch.ChIndex]; channel != nil {
		event.Actor = channel.tracedActor()
	}
	c.Driver.trace(event)
}
