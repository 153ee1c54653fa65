package ue

import (
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// udpOverheadBytes is what IPv4 and UDP add to each packet. It counts against the connection's rate.
const udpOverheadBytes = 28

// SendRawBunch adds a bunch to the packet being filled, and returns that packet's id. The packet leaves
// when it is full, or at the end of the frame.
func (c *UNetConnection) SendRawBunch(bunch *FOutBunch) (packetId int) {
	bunch.NumBits = bunch.GetNumBits()
	ar := c.MakeRoom(c.profile.MaxBunchHeaderBits() + bunch.NumBits)
	ar.BeginGroup("bunch")
	c.acks.BeginBunch(ar)
	c.serializeBunchHeader(ar, &bunch.BunchHeader)
	c.SendBuffer.Append(&bunch.FBitWriter)
	ar.EndGroup("")
	if c.Driver.trace != nil {
		c.packetEvent.Bunches = append(c.packetEvent.Bunches, bunch.describe())
	}
	if bunch.holdsCall {
		c.lastCallPacketId = c.OutPacketId
	}
	bunch.PacketId = c.OutPacketId
	return c.OutPacketId
}

// MakeRoom returns the send buffer, having flushed it if numBits more would not fit.
func (c *UNetConnection) MakeRoom(numBits int) *core.FArchive {
	if c.SendBuffer.GetNumBits()+numBits > c.maxSendBufferBits {
		c.FlushNet()
	}
	c.TimeSensitive = true
	return &c.SendBuffer.FArchive
}

// FlushNet sends the packet being filled, even an empty one, and begins the next.
func (c *UNetConnection) FlushNet() {
	if c.State != USOCK_Open {
		c.SendBuffer.Reset()
		return
	}
	now, packet := c.Driver.World.TimeSeconds, &c.Driver.packet
	c.packetEvent.PacketId, c.packetEvent.KeepAlive = c.OutPacketId, !c.TimeSensitive && !c.acks.HasUnsentAcks()
	packet.Reset()
	err := c.acks.WriteHeader(&packet.FArchive, now)
	if err == nil {
		packet.Append(&c.SendBuffer)
		wire.WriteStopBit(&packet.FArchive)
		err = c.LowLevelSend(packet)
	}
	c.SendBuffer.Reset()
	c.packetEvent, c.TimeSensitive, c.LastSendTime = trace.PacketSent{}, false, now
	c.sendTimes[c.OutPacketId%len(c.sendTimes)] = now
	c.OutPacketId++
	if err != nil {
		c.close(trace.TimedOut, err.Error())
	}
}

// LowLevelSend passes a finished packet through the PacketHandler to the socket.
func (c *UNetConnection) LowLevelSend(packet *core.FBitWriter) error {
	if c.IsReplay() { // it has no handler
		c.Driver.sendTo(c.Address, packet, c.packetEvent)
		return nil
	}
	datagram, err := c.Handler.Outgoing(packet)
	if err != nil {
		return err
	}
	c.QueuedBits += 8 * (len(datagram.GetData()) + udpOverheadBytes)
	c.Driver.sendTo(c.Address, datagram, c.packetEvent)
	return nil
}

// ReceivedAck learns that one of this end's packets arrived.
func (c *UNetConnection) ReceivedAck(packetId int) {
	var ping float64
	if c.OutPacketId-packetId <= len(c.sendTimes) {
		ping = c.Driver.World.TimeSeconds - c.sendTimes[packetId%len(c.sendTimes)]
		if c.AvgLag == 0 {
			c.AvgLag = ping
		}
		c.AvgLag += (ping - c.AvgLag) / 16
	}
	if c.Driver.trace != nil {
		c.Driver.trace(trace.PacketAcked{Conn: c.name(), PacketId: packetId, Ping: ping})
	}
	c.PackageMap.settleExports(packetId, true)
	if c.dataStream != nil {
		c.dataStream.settle(packetId, true)
	}
	waiting := c.awaitingAck
	c.awaitingAck = waiting[:0]
	for _, ch := range waiting {
		ch.ReceivedAcks(packetId)
		ch.awaitsAck = false
		if len(ch.OutRec) > 0 {
			c.passAcksTo(ch)
		}
	}
	c.freeFinishedChannels()
}

// passAcksTo has the channel told of the next ack. Most channels have nothing reliable in flight, and need not be.
func (c *UNetConnection) passAcksTo(ch *UChannel) {
	if !ch.awaitsAck {
		ch.awaitsAck = true
		c.awaitingAck = append(c.awaitingAck, ch)
	}
}

// ReceivedNak learns that one of this end's packets was lost, and tells every channel.
func (c *UNetConnection) ReceivedNak(packetId int) {
	if c.Driver.trace != nil {
		c.Driver.trace(trace.PacketLost{Conn: c.name(), PacketId: packetId})
	}
	c.PackageMap.settleExports(packetId, false)
	for _, ch := range c.Channels {
		if ch != nil {
			ch.ReceivedNak(packetId)
		}
	}
}
