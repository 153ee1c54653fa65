package ue

import (
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// SendBunch sends a bunch, in pieces if it must, and takes it over from the caller. It returns the
// packets that it went in, or false if it was refused.
func (ch *UChannel) SendBunch(bunch *FOutBunch) (FPacketIdRange, bool) {
	c := ch.Connection
	if ch.Closing || c.State != USOCK_Open {
		c.Driver.releaseBunch(bunch)
		return noPackets, false
	}
	if bunch.isTooBig() {
		ch.refuse(bunch)
		return noPackets, false
	}
	bunch.BOpen = ch.OpenedLocally && !ch.isOpen()
	bunch.BReliable = bunch.BReliable || bunch.BOpen || bunch.BClose
	header := bunch.BunchHeader

	c.PackageMap.divertExports(ch, bunch)
	pieces := []*FOutBunch{bunch}
	if bunch.GetNumBits() > c.maxBunchBits || len(bunch.references.exports) > 0 {
		pieces = ch.split(bunch)
	}
	if pieces[0].BReliable && !ch.hasRoomFor(len(pieces), header.BClose) {
		ch.overflow(len(ch.OutRec) + len(pieces))
		return noPackets, false
	}
	packets := FPacketIdRange{First: ch.SendBunchInner(pieces[0])}
	for _, piece := range pieces[1:] {
		ch.SendBunchInner(piece)
	}
	packets.Last = c.OutPacketId

	if header.BOpen {
		ch.OpenPacketId = packets
	}
	if header.BClose {
		ch.Closing = true
		if !ch.peerClosed {
			ch.traceClosed(header.CloseReason, true)
		}
	}
	if c.IsReplay() {
		ch.answerInternally()
	}
	return packets, true
}

// SendBunchInner sends a bunch that fits in a packet. A reliable one gets the channel's next sequence,
// and is kept until it is acked.
func (ch *UChannel) SendBunchInner(bunch *FOutBunch) (packetId int) {
	c := ch.Connection
	if bunch.BReliable {
		c.OutReliable[ch.ChIndex]++
		bunch.ChSequence = c.OutReliable[ch.ChIndex]
		ch.OutRec = append(ch.OutRec, bunch)
		c.passAcksTo(ch)
	}
	packetId = c.SendRawBunch(bunch)
	if bunch.BHasPackageMapExports {
		c.PackageMap.sentExports(ch, bunch.references.exports, packetId)
	}
	if !bunch.BReliable {
		c.Driver.releaseBunch(bunch)
	}
	return packetId
}

// hasRoomFor keeps the last slot of the reliable buffer for a closing bunch.
func (ch *UChannel) hasRoomFor(pieces int, closing bool) bool {
	total, limit := len(ch.OutRec)+pieces, ch.Connection.profile.ReliableBuffer()
	return total < limit || closing && total == limit
}

// overflow ends the connection. Dropping a reliable bunch would break the channel's promise, and
// holding it would let one slow client take all the server's memory.
func (ch *UChannel) overflow(count int) {
	ch.traceOverflow()
	ch.Connection.close(trace.ReliableOverflow, fmt.Sprintf(
		"Outgoing reliable buffer overflow: channel %d would have %d unacked reliable bunches, and the limit is %d",
		ch.ChIndex, count, ch.Connection.profile.ReliableBuffer()-1))
}

// isTooBig reports whether the other end would not be willing to put the bunch together. Writing one fails only
// for an array that is too long.
func (b *FOutBunch) isTooBig() bool {
	return b.GetNumBits() > 8*wire.NetMaxConstructedPartialBunchSizeBytes || b.Err() != nil
}

// refuse gives up a bunch that is too big.
func (ch *UChannel) refuse(bunch *FOutBunch) {
	const limit = wire.NetMaxConstructedPartialBunchSizeBytes
	c, size := ch.Connection, (bunch.GetNumBits()+7)/8
	if c.Driver.trace != nil {
		bunch.trace.Items = firstOfEachProperty(bunch.trace.Items)
		refusal := trace.BunchRefused{Conn: c.name(), Bunch: bunch.describe(), Bytes: size, Limit: limit}
		if err := bunch.Err(); err != nil {
			refusal.Reason = err.Error()
		}
		c.Driver.trace(refusal)
	}
	if actorChannel := ch.ActorChannel(); actorChannel != nil {
		c.Driver.World.logWarning(actorChannel.Actor,
			"Attempted to send bunch exceeding max allowed size: no update is sent while it is over 64 KB")
	}
	c.Driver.releaseBunch(bunch)
}

// ReceivedAcks notes that a packet arrived, and lets go of reliable bunches from the front of OutRec.
// One behind an unacked bunch stays: the other end has it, but cannot have acted on it yet.
func (ch *UChannel) ReceivedAcks(packetId int) {
	for _, bunch := range ch.OutRec {
		if bunch.PacketId == packetId {
			bunch.ReceivedAck = true
		}
	}
	done := 0
	for _, bunch := range ch.OutRec {
		if !bunch.ReceivedAck {
			break
		}
		if !bunch.BPartial || bunch.BPartialFinal {
			ch.OpenAcked = true // the first whole bunch that is acked is the one that opened the channel
		}
		ch.Connection.Driver.releaseBunch(bunch)
		done++
	}
	if done > 0 {
		ch.OutRec = slices.Delete(ch.OutRec, 0, done)
		ch.finishIfClosed()
	}
}

// ReceivedNak writes a lost packet's reliable bunches into a new packet, as they were and with their
// old sequences. The packet itself is never sent again.
func (ch *UChannel) ReceivedNak(packetId int) {
	c := ch.Connection
	for _, bunch := range ch.OutRec {
		if bunch.PacketId == packetId && !bunch.ReceivedAck && c.Driver.settings.ResendReliable {
			ch.traceResend(bunch)
			c.SendRawBunch(bunch)
		}
	}
	ch.kind.lostPacket(packetId)
}

func (ch *UChannel) traceResend(bunch *FOutBunch) {
	if c := ch.Connection; c.Driver.trace != nil {
		bunch.trace.Resend = true
		c.Driver.trace(trace.BunchResent{Conn: c.name(), LostIn: bunch.PacketId, Bunch: bunch.describe()})
	}
}
