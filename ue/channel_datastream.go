package ue

import (
	"errors"
	"slices"

	"github.com/replbook/replbook/ue/internal/seam"
	"github.com/replbook/replbook/ue/wire"
)

// UDataStreamChannel is the one channel that Iris uses, for every object. Its bunches are all unreliable, and none is
// larger than a packet: the stream learns the fate of each, and decides for itself what to send again.
type UDataStreamChannel struct {
	UChannel
	stream   seam.UDataStream
	inFlight []int // the packet of each bunch whose fate is unknown, oldest first
	packet   seam.Packet
}

const dataStreamChannelIndex = rawChannelIndex + 1

// openDataStream gives both ends the channel from the start, if the driver's system wants one.
func (c *UNetConnection) openDataStream() {
	if c.Driver.streams == nil {
		return
	}
	ch := new(UDataStreamChannel)
	c.initChannel(&ch.UChannel, ch, dataStreamChannelIndex, wire.CHTYPE_DataStream, false)
	ch.OpenAcked = true
	ch.stream = c.Driver.streams.OpenStream(c.Address, streamConnection{c})
	c.dataStream = ch
}

// Tick lets the stream fill packets, until it has no more to say or the bandwidth is spent.
func (ch *UDataStreamChannel) Tick() {
	c := ch.Connection
	ch.stream.BeginWrite()
	for c.IsNetReady() {
		more := ch.writeBunch()
		if !more {
			break
		}
		if c.IsNetReady() {
			c.FlushNet() // what comes next did not fit
		}
	}
	ch.stream.EndWrite()
}

// writeBunch offers the stream what is left of the packet being filled.
func (ch *UDataStreamChannel) writeBunch() (more bool) {
	c, bunch := ch.Connection, ch.newBunch()
	used := c.SendBuffer.GetNumBits()
	ch.packet = seam.Packet{
		FBitWriter: &bunch.FBitWriter, Room: c.maxBunchBits - used, MaxRoom: c.maxBunchBits,
		Budget: -c.QueuedBits - used,
	}
	more = ch.stream.WriteData(&ch.packet)
	if bunch.GetNumBits() > 0 {
		bunch.holdsCall, bunch.trace.Items = ch.packet.HoldsCall, ch.packet.Items
		ch.inFlight = append(ch.inFlight, c.SendRawBunch(bunch))
	}
	c.Driver.releaseBunch(bunch)
	return more
}

// settle passes on a packet's fate, if it held one of the channel's bunches.
func (ch *UDataStreamChannel) settle(packetId int, delivered bool) {
	for len(ch.inFlight) > 0 && ch.inFlight[0] == packetId {
		ch.inFlight = slices.Delete(ch.inFlight, 0, 1)
		ch.stream.ProcessPacketDeliveryStatus(packetId, delivered)
	}
}

// ReceivedBunch hands the stream its share of a packet.
func (ch *UDataStreamChannel) ReceivedBunch(bunch *FInBunch) error {
	if bunch.BReliable {
		return errors.New("a data stream has no reliable bunches")
	}
	ch.Connection.PackageMap.beginReading(&bunch.FArchive)
	ch.stream.ReadData(&bunch.FBitReader, bunch.PacketId)
	return bunch.Err()
}

func (ch *UDataStreamChannel) lostPacket(packetId int) { ch.settle(packetId, false) }
func (*UDataStreamChannel) closedByPeer(*FInBunch)     {}
func (*UDataStreamChannel) freed()                     {}

// callsAreAcked reports whether the other end has an actor, and every reliable call that has been made on it.
func (c *UNetConnection) callsAreAcked(actor *AActor) bool {
	if c.dataStream != nil {
		return c.dataStream.stream.CallsAreAcked(&actor.UObject)
	}
	channel := c.ActorChannels[actor]
	return channel != nil && len(channel.OutRec) == 0
}

// streamsSalt sets the network version of a driver with data streams apart, since one without could not read it.
const streamsSalt = 0x49524953

func (d *UNetDriver) networkVersion() uint32 {
	if d.streams != nil {
		return d.settings.NetworkVersion ^ streamsSalt
	}
	return d.settings.NetworkVersion
}

// usesDataStreams reports whether the game replicates with Iris.
func (w *UWorld) usesDataStreams() bool {
	d := w.GetNetDriver()
	return d != nil && d.streams != nil
}
