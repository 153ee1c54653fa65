package ue

import (
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// UChannel is one of the independent streams of bunches on a connection. Its reliable bunches arrive
// once and in order, and a loss on one channel holds up no other.
//
// Closing takes a closing bunch each way. Until both have arrived the index is not reused, so nothing
// meant for an old channel can reach a new one.
type UChannel struct {
	Connection *UNetConnection
	ChIndex    int // Connection.Channels holds it there, until it is freed
	ChType     wire.EChannelType

	OpenedLocally bool // for an actor's channel, this is the server's end
	OpenAcked     bool // the other end's opening bunch has been read, or ours has been acked
	Closing       bool // our closing bunch has been sent
	peerClosed    bool // theirs has been read
	awaitsAck     bool // it is in the connection's awaitingAck
	// OpenPacketId is the packets that first took our opening bunch. It is noPackets until then, and for ever if
	// the other end opened the channel.
	OpenPacketId FPacketIdRange

	// OutRec holds the reliable bunches sent and not yet acked, and InRec those that came ahead of
	// their turn. Both are in order of sequence.
	OutRec []*FOutBunch
	InRec  []*FInBunch

	assembly *assembly // the partial bunch being put together, if any
	kind     channelKind
}

// A channelKind is what a channel's bunches are for. In Unreal these are UChannel's virtual functions.
type channelKind interface {
	// ReceivedBunch reads a whole bunch, in its turn. An error ends the connection.
	ReceivedBunch(bunch *FInBunch) error
	// lostPacket deals with any unreliable bunch that was in a lost packet.
	lostPacket(packetId int)
	// closedByPeer runs after the other end's closing bunch has been read.
	closedByPeer(bunch *FInBunch)
	// freed runs when the channel has left its connection.
	freed()
}

// newBunch returns an empty, unreliable bunch for the channel.
func (ch *UChannel) newBunch() *FOutBunch {
	bunch := ch.Connection.newBunch()
	bunch.ChIndex, bunch.ChType = ch.ChIndex, ch.ChType
	if bunch.Labels != nil {
		bunch.trace.Actor = ch.tracedActor()
	}
	return bunch
}

// isOpen reports whether the channel's opening bunch has been sent or read.
func (ch *UChannel) isOpen() bool { return ch.OpenAcked || ch.OpenPacketId != noPackets }

// IsNetReady reports whether the channel has room in its reliable buffer, and its connection bandwidth.
func (ch *UChannel) IsNetReady() bool {
	return len(ch.OutRec) < ch.Connection.profile.ReliableBuffer()-1 && ch.Connection.IsNetReady()
}

// Close sends the channel's closing bunch. It reports false if there was no need, because the other
// end has never heard of the channel.
func (ch *UChannel) Close(reason wire.EChannelCloseReason) bool {
	switch {
	case ch.Closing:
	case !ch.isOpen() && ch.ChIndex != controlChannelIndex:
		ch.free()
		return false
	default:
		bunch := ch.newBunch()
		bunch.BClose, bunch.CloseReason = true, reason
		if !ch.peerClosed {
			bunch.note(trace.Item{
				Kind: trace.ItemClose, Object: ch.tracedActor(), Value: trace.Text{Format: reason.String()},
			})
		}
		ch.SendBunch(bunch)
	}
	return true
}

// receivedClose answers the other end's close, or takes it as the answer to ours.
func (ch *UChannel) receivedClose(bunch *FInBunch) {
	ch.peerClosed = true
	if !ch.Closing {
		ch.traceClosed(bunch.CloseReason, false)
		ch.kind.closedByPeer(bunch)
		ch.Close(bunch.CloseReason)
	}
	ch.finishIfClosed()
	ch.Connection.freeFinishedChannels()
}

func (ch *UChannel) finishIfClosed() {
	if ch.Closing && ch.peerClosed && len(ch.OutRec) == 0 {
		ch.Connection.finished = append(ch.Connection.finished, ch)
	}
}

// free gives the channel's index back.
func (ch *UChannel) free() {
	c := ch.Connection
	if c.Channels[ch.ChIndex] != ch {
		return
	}
	c.Channels[ch.ChIndex], c.firstFreeIndex = nil, min(c.firstFreeIndex, ch.ChIndex)
	ch.Closing, ch.OutRec, ch.InRec = true, nil, nil
	if c.Driver.trace != nil {
		c.Driver.trace(trace.ChannelFreed{Conn: c.name(), ChIndex: ch.ChIndex})
	}
	ch.kind.freed()
}

// ActorChannel returns the channel as an actor channel, or nil if it is another kind.
func (ch *UChannel) ActorChannel() *UActorChannel {
	actorChannel, _ := ch.kind.(*UActorChannel)
	return actorChannel
}

func (ch *UChannel) tracedActor() trace.Object {
	if actorChannel := ch.ActorChannel(); actorChannel != nil {
		return traced(actorChannel.Actor)
	}
	return nil
}

func (ch *UChannel) traceClosed(reason wire.EChannelCloseReason, locally bool) {
	if c := ch.Connection; c.Driver.trace != nil {
		c.Driver.trace(trace.ChannelClosed{
			Conn: c.name(), ChIndex: ch.ChIndex, Actor: ch.tracedActor(), Reason: reason.String(), Locally: locally,
		})
	}
}
