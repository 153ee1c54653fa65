package ue

import (
	"cmp"
	"fmt"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/handler"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// EConnectionState is whether packets can flow.
type EConnectionState uint8

// The states of a connection.
const (
	USOCK_Pending EConnectionState = iota // a client's, during the handshake
	USOCK_Open
	USOCK_Closed
)

// UNetConnection is one end of the link between a client and its server. It turns bunches into
// numbered packets and back, and finds out which of its packets arrived. It resends nothing itself:
// it tells each channel of a loss, and the channel decides what that is worth.
type UNetConnection struct {
	Driver     *UNetDriver
	Address    string // of the other end
	State      EConnectionState
	Handler    *handler.PacketHandler
	PackageMap *UPackageMapClient

	// CloseCause and CloseReason say why the connection closed.
	CloseCause  trace.CloseCause
	CloseReason string

	ClientLoginState EClientLoginState
	RequestURL       string             // the options of the login
	PlayerController *APlayerController // nil until the login ends, and on a beacon's connection
	OwningActor      *AActor            // the controller, or the beacon

	wire.PacketIds
	SendBuffer    core.FBitWriter // the acks and bunches of the packet being filled
	TimeSensitive bool            // it holds something that should leave this frame

	LastSendTime, LastReceiveTime float64
	AvgLag                        float64 // a running average of the round trip, in seconds
	CurrentNetSpeed               int     // bytes a second
	// QueuedBits is how far sending has run ahead of CurrentNetSpeed. Nothing is really queued: it is a
	// debt, and while it is positive no actor is replicated.
	QueuedBits int

	// Channels is indexed by ChIndex, with nil for a free one. OutReliable and InReliable hold, for each
	// index, the last reliable sequence sent and delivered, and carry on when the index is reused.
	Channels                []*UChannel
	OutReliable, InReliable []int
	// ActorChannels holds each actor's channel, until its close has been answered.
	ActorChannels map[*AActor]*UActorChannel
	// DormantReplicatorMap keeps what is known of a sleeper's copy, while it has no channel.
	DormantReplicatorMap            map[*AActor][]*FObjectReplicator
	SentTemporaries                 map[*AActor]bool
	DestroyedStartupOrDormantActors []*FActorDestructionInfo // notices still to send
	// ClientVisibleLevelNames holds, on a server, the package of each sublevel that the client says it is showing.
	ClientVisibleLevelNames map[FName]bool
	// ClientWorldPackageName is, on a server, the client's map. It is empty while that is on its way to another.
	ClientWorldPackageName FName
	travelling             bool    // server: from a seamless ClientTravel until the new game mode has taken the player
	welcomedTo             *level  // server: during a login, the load of the map that NMT_Welcome named
	expectsController      bool    // client: a seamless travel may yet replace its controller
	unackedLevels          []FName // those that it has unloaded, and has not had an answer about

	dataStream *UDataStreamChannel // nil unless the driver's system has data streams

	acks                            wire.Acks
	profile                         wire.Profile
	initOutReliable, initInReliable int              // where the sequences of a new index start
	maxSendBufferBits, maxBunchBits int              // what fits a packet, after the handler's share
	awaitingAck                     []*UChannel      // those whose OutRec is not empty
	finished                        []*UChannel      // closed at both ends, and about to be freed
	firstFreeIndex                  int              // no lower index is free
	sendTimes                       [256]float64     // of the latest packets, by id modulo its length
	incoming                        FInBunch         // the bunch being read, kept here to save allocating it
	incomingBody                    core.FBitReader  // likewise, the body of its current content block
	packetEvent                     trace.PacketSent // what SendBuffer holds, if tracing

	connectTime      float64 // when it was made
	lastCallPacketId int     // the latest packet that held a call which a world at rest would not make
	saturatedFrame   int     // the latest ReplicationFrame in which it ran out of bandwidth, or -1
	cleanedUp        bool    // it has closed, and its channels have been freed
}

func (d *UNetDriver) newConnection(address string) *UNetConnection {
	c := &UNetConnection{
		Driver: d, Address: address, profile: d.settings.Profile,
		connectTime: d.World.TimeSeconds, LastReceiveTime: d.World.TimeSeconds, LastSendTime: d.World.TimeSeconds,
		ActorChannels:           map[*AActor]*UActorChannel{},
		DormantReplicatorMap:    map[*AActor][]*FObjectReplicator{},
		SentTemporaries:         map[*AActor]bool{},
		ClientVisibleLevelNames: map[FName]bool{},
		saturatedFrame:          -1,
	}
	c.PackageMap = newPackageMap(c)
	c.SendBuffer.Labels = d.newLabels()
	c.SetNetSpeed(d.settings.ConfiguredInternetSpeed)
	d.byAddress[address] = c
	return c
}

// open starts the connection once the handshake is over. The first packet ids come from the cookie,
// which a stranger forging this address has never seen.
func (c *UNetConnection) open() {
	incoming, outgoing := c.Handler.Cookie().InitialSequences()
	if c.Driver.IsServer() {
		incoming, outgoing = outgoing, incoming
	}
	c.PacketIds, c.lastCallPacketId = wire.InitSequence(incoming, outgoing), outgoing-1
	c.initInReliable, c.initOutReliable = incoming%wire.MAX_CHSEQUENCE, outgoing%wire.MAX_CHSEQUENCE
	c.acks = c.profile.NewAcks(c, &c.PacketIds, c.Driver.IsServer())
	reserved := c.Handler.GetTotalReservedPacketBits()
	c.maxSendBufferBits = c.profile.MaxSendBufferBits(reserved)
	c.maxBunchBits = c.profile.GetMaxSingleBunchSizeBits(reserved)
	c.State, c.LastReceiveTime = USOCK_Open, c.Driver.World.TimeSeconds
	if c.Driver.trace != nil {
		c.Driver.trace(trace.ConnectionOpened{Conn: c.name(), OutFirst: outgoing, InFirst: incoming})
	}
	c.createStaticChannels()
	c.Driver.notify.NotifyAcceptedConnection(c)
}

func (c *UNetConnection) name() trace.Conn { return trace.Conn(c.Address) }

func (c *UNetConnection) isPlaying() bool {
	return c.State == USOCK_Open && (c.OwningActor.alive() != nil || c.IsReplay())
}

// Tick runs at the end of each frame. It sends the packet, if there is reason to, and pays off some
// of the connection's debt.
func (c *UNetConnection) Tick(dt float64) {
	w, settings := c.Driver.World, c.Driver.settings
	c.checkTimeouts()
	if c.State == USOCK_Closed {
		return
	}
	if c.State == USOCK_Open {
		c.ackUnloadedLevels()
		if c.dataStream != nil {
			c.dataStream.Tick()
		}
		urgent := (c.TimeSensitive || c.acks.HasUnsentAcks()) && !c.acks.IsSequenceWindowFull()
		if urgent || w.reached(c.LastSendTime+settings.KeepAliveTime) {
			c.FlushNet()
		}
	}
	c.Handler.Tick(w.TimeSeconds)

	// At most two frames' worth can be saved up, so a quiet minute does not buy a flood.
	earned := int(float64(c.CurrentNetSpeed) * 8 * dt)
	c.QueuedBits = max(c.QueuedBits-earned, -2*earned)
}

func (c *UNetConnection) checkTimeouts() {
	d, w := c.Driver, c.Driver.World
	initial := cmp.Or(d.InitialConnectTimeout, d.settings.InitialConnectTimeout)
	silence := cmp.Or(d.ConnectionTimeout, d.settings.ConnectionTimeout)
	if c.ClientLoginState == EClientLoginState_Welcomed {
		silence = max(silence, initial) // a client that is loading cannot speak
	}
	switch {
	case c.State == USOCK_Pending && w.reached(c.connectTime+initial):
		c.close(trace.TimedOut, fmt.Sprintf("the server did not answer in %g s", initial))
	case w.reached(c.LastReceiveTime + silence):
		c.close(trace.TimedOut, fmt.Sprintf("nothing arrived for %g s", silence))
	case c.OwningActor == nil && w.reached(c.connectTime+initial):
		c.close(trace.TimedOut, fmt.Sprintf("the login took more than %g s", initial))
	case c.OwningActor != nil && c.OwningActor.IsPendingKill() && !c.expectsController:
		c.close(trace.ClosedLocally, "the actor that owned the connection was destroyed")
	}
}

// SetNetSpeed sets the rate, in bytes a second, within what the settings allow.
func (c *UNetConnection) SetNetSpeed(rate int) {
	const slowest = 1800
	c.CurrentNetSpeed = max(min(rate, c.Driver.settings.MaxClientRate), slowest)
}

// IsNetReady reports whether the connection has bandwidth left. The check comes between actors, so one
// actor can overspend; reliable calls and resends do not ask at all.
func (c *UNetConnection) IsNetReady() bool {
	return c.State == USOCK_Open && c.QueuedBits+c.SendBuffer.GetNumBits() <= 0 && !c.acks.IsSequenceWindowFull()
}

// noteSaturated records that an actor was passed over this frame for lack of bandwidth.
func (c *UNetConnection) noteSaturated() {
	d := c.Driver
	if d.trace != nil && c.saturatedFrame != d.ReplicationFrame {
		debt := c.QueuedBits + c.SendBuffer.GetNumBits()
		d.trace(trace.Saturated{
			Conn: c.name(), QueuedBits: debt, NetSpeed: c.CurrentNetSpeed, Unanswered: c.unanswered(),
		})
	}
	c.saturatedFrame = d.ReplicationFrame
}

// Close ends the connection. The other end is told once; if that packet is lost, it will time out.
func (c *UNetConnection) Close() { c.close(trace.ClosedLocally, "the game closed it") }

func (c *UNetConnection) close(cause trace.CloseCause, reason string) {
	if c.State == USOCK_Closed || c.CloseReason != "" {
		return
	}
	c.CloseCause, c.CloseReason = cause, reason
	if c.CloseReason == "" {
		c.CloseReason = "no reason was given"
	}
	if c.Driver.trace != nil {
		c.Driver.trace(trace.ConnectionClosed{Conn: c.name(), Cause: cause, Reason: c.CloseReason})
	}
	if c.State == USOCK_Open && cause != trace.ClosedByPeer {
		c.Channels[controlChannelIndex].Close(wire.EChannelCloseReason_Destroyed)
		c.FlushNet()
	}
	c.State = USOCK_Closed
}

// protocolError closes the connection for something that it sent. No other connection is affected.
func (c *UNetConnection) protocolError(where string, err error) {
	c.close(trace.BadData, where+": "+err.Error())
}

func (c *UNetConnection) cleanUp() {
	c.cleanedUp = true
	for _, ch := range c.Channels {
		if ch != nil {
			ch.free()
		}
	}
	for actor := range c.DormantReplicatorMap {
		c.Driver.forgetDormantConnection(actor, c)
	}
	clear(c.DormantReplicatorMap)
	clear(c.SentTemporaries)
	c.DestroyedStartupOrDormantActors = nil
}
