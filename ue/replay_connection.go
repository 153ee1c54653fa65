package ue

import (
	"errors"
	"math"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/replay"
	"github.com/replbook/replbook/ue/wire"
)

// A replay's driver has one connection, whose other end is a file. Package demo decides what is recorded and when it
// is played. The files named replay_*.go are what that needs of the engine's insides.

// replayState is what a replay's driver has beyond any other.
type replayState struct {
	fields fieldTable

	// A recording has these.
	exports       [][]byte // the NetGUIDs that the next frame is to announce
	staticExports [][]byte // every static one so far, for checkpoints

	// A playback has these.
	missingClasses map[string]bool
	fastForwarding bool
	putOff         []*FObjectReplicator // those that owe OnReps for a jump
}

func newReplayState() *replayState {
	return &replayState{fields: fieldTable{groups: map[groupKey]*fieldGroup{}}, missingClasses: map[string]bool{}}
}

// IsReplay reports whether the connection is a recording's or a playback's.
func (c *UNetConnection) IsReplay() bool { return c.Driver.replay != nil }

// IsPlayingReplay reports whether the world's server is a recording.
func (w *UWorld) IsPlayingReplay() bool {
	d := w.GetNetDriver()
	return d != nil && d.replay != nil
}

// newReplayConnection returns a connection that is open at once: a file needs no handshake and no login.
func (d *UNetDriver) newReplayConnection(address string) *UNetConnection {
	c := d.newConnection(address)
	c.PacketIds = wire.InitSequence(1, 1)
	c.acks = internalAcks{&c.PacketIds}
	const slack = 64 // for the stop bit, and a bunch header that is longer than 4.21's
	c.maxSendBufferBits = 8*replay.MaxPacket - slack
	c.maxBunchBits = c.maxSendBufferBits - c.profile.MaxBunchHeaderBits()
	c.QueuedBits = math.MinInt32 // a credit that is never spent: a file cannot be saturated
	c.State = USOCK_Open
	c.createStaticChannels()
	return c
}

// serializeBunchHeader moves a header in the connection's form.
func (c *UNetConnection) serializeBunchHeader(ar *FArchive, header *wire.BunchHeader) {
	if !c.IsReplay() {
		header.Serialize(ar, c.profile)
		return
	}
	header.SerializeForReplay(ar)
	switch {
	case ar.IsSaving() || ar.Err() != nil:
	case header.ChIndex == controlChannelIndex:
		ar.SetError(errors.New("a recording has no login, and so no use for channel 0"))
	case header.BReliable: // a file keeps its order, so each is the next
		c.growChannels(header.ChIndex)
		header.ChSequence = wire.Wrap(c.InReliable[header.ChIndex]+1, wire.MAX_CHSEQUENCE)
	}
}

// clockedConnections returns none of a replay's: a file never times out, and is flushed a recorded frame at a time.
func (d *UNetDriver) clockedConnections() []*UNetConnection {
	if d.replay != nil {
		return nil
	}
	return d.Connections()
}

// ackInternally ends a frame. Whatever has been sent has arrived, so nothing is ever resent.
func (c *UNetConnection) ackInternally() {
	c.freeFinishedChannels()
	if c.TimeSensitive {
		c.FlushNet()
	}
	c.OutAckPacketId = c.OutPacketId - 1
	c.ReceivedAck(c.OutAckPacketId)
}

// answerInternally does at once, for the bunch just sent, what a client would do a round trip later. It acks a
// reliable one, and answers a close.
func (ch *UChannel) answerInternally() {
	ch.peerClosed = ch.peerClosed || ch.Closing
	for len(ch.OutRec) > 0 {
		ch.ReceivedAcks(ch.OutRec[0].PacketId)
	}
}

// internalAcks is the ack scheme of a file, which loses nothing and keeps its order. It puts nothing in a packet.
type internalAcks struct{ *wire.PacketIds }

func (internalAcks) WriteHeader(*core.FArchive, float64) error { return nil }
func (internalAcks) BeginBunch(*core.FArchive)                 {}
func (internalAcks) HasUnsentAcks() bool                       { return false }
func (internalAcks) IsSequenceWindowFull() bool                { return false }
func (internalAcks) NextBunch(r *core.FBitReader) bool         { return !r.AtEnd() }
func (internalAcks) EndPacket(bool)                            {}

func (a internalAcks) ReadHeader(*core.FBitReader) wire.Arrival {
	a.InPacketId++
	return wire.Arrival{Verdict: wire.Accepted, PacketId: a.InPacketId}
}

// noLogin is whom a replay's driver works for.
type noLogin struct{}

func (noLogin) NotifyAcceptedConnection(*UNetConnection)                  {}
func (noLogin) NotifyControlMessage(*UNetConnection, wire.ControlMessage) {}
func (noLogin) NotifyConnectionClosed(*UNetConnection)                    {}
