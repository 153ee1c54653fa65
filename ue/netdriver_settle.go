package ue

import "fmt"

// A Mark is a moment in a driver's life, from which to ask whether everything has had its turn.
type Mark struct {
	frame      int // the driver's ReplicationFrame
	graphFrame int // its graph's own clock, if it has one
	time       float64
}

// Frame returns the driver's ReplicationFrame at the mark.
func (m Mark) Frame() int { return m.frame }

// Mark returns the present moment.
func (d *UNetDriver) Mark() Mark {
	mark := Mark{frame: d.ReplicationFrame, time: d.World.TimeSeconds}
	if graph := d.graph(); graph != nil {
		mark.graphFrame = graph.ReplicationGraphFrame
	}
	return mark
}

// A Backlog is one thing that a driver has yet to finish. Its zero value is nothing.
type Backlog struct {
	What   string   // such as "a reliable bunch is unacked"
	Object *UObject // whose it is, if anyone's
	Conn   *UNetConnection
	// RunsGameCode says that finishing it may change any actor, even one that has had its turn.
	RunsGameCode bool
}

// Backlog returns something that is unfinished, so that a test can run a world until it is at rest.
// Acks, keep-alives and background calls do not count, nor does an actor that is being left out.
func (d *UNetDriver) Backlog(since Mark) (backlog Backlog) {
	if d.replay != nil {
		return Backlog{} // nobody waits for a file
	}
	if l := d.World.pendingLevel(); l != nil {
		return Backlog{What: "the level " + l.GetName() + " is streaming", RunsGameCode: true}
	}
	for _, c := range d.Connections() {
		b := c.backlog(since)
		b.Conn = c
		if b.RunsGameCode {
			return b
		} else if b.What != "" && backlog.What == "" {
			backlog = b
		}
	}
	if backlog.What != "" || len(d.ClientConnections) == 0 {
		return backlog
	}
	return d.replication().Backlog(since)
}

// turnOwedTo returns the backlog of an actor that is waiting for its turn, or for a nil one nothing.
func turnOwedTo(actor *AActor) Backlog {
	if actor == nil {
		return Backlog{}
	}
	return Backlog{What: "it has not had its turn", Object: &actor.UObject}
}

func (c *UNetConnection) backlog(since Mark) (backlog Backlog) {
	d := c.Driver
	switch {
	case c.State == USOCK_Closed:
		return Backlog{What: "the connection is closing", RunsGameCode: true}
	case c.travelling:
		return Backlog{What: "the client is travelling", RunsGameCode: true}
	case !c.isPlaying() || d.IsServer() && c.PlayerController != nil && c.PlayerController.awaitsAcknowledgement():
		return Backlog{What: "the login is not finished", RunsGameCode: true}
	case c.lastCallPacketId > c.OutAckPacketId:
		return Backlog{What: "a call is in flight", RunsGameCode: true}
	case d.World.TimeSeconds-c.LastReceiveTime > maxSilence:
		backlog.What = fmt.Sprintf("nothing has arrived for %.1f s", d.World.TimeSeconds-c.LastReceiveTime)
	case c.saturatedFrame == d.ReplicationFrame && d.IsServer():
		backlog.What = "the connection is saturated"
	}
	for _, ch := range c.Channels {
		if ch == nil {
			continue
		}
		if b := ch.backlog(since); b.RunsGameCode {
			return b
		} else if backlog.What == "" {
			backlog = b
		}
	}
	return backlog
}

func (ch *UChannel) backlog(since Mark) (b Backlog) {
	if data, ok := ch.kind.(*UDataStreamChannel); ok {
		b.What, b.Object, b.RunsGameCode = data.stream.Backlog()
		return b
	}
	actorChannel, _ := ch.kind.(*UActorChannel)
	if actorChannel != nil && actorChannel.Actor != nil {
		b.Object = &actorChannel.Actor.UObject
	}
	switch {
	case len(ch.OutRec) > 0:
		b.What, b.RunsGameCode = "a reliable bunch is unacked", ch.holdsUnackedCall()
	case ch.Closing:
		b.What = "its channel is closing"
	case actorChannel == nil || !ch.OpenedLocally || actorChannel.LastUpdateTime <= since.time:
	case !actorChannel.isUpToDate():
		b.What = "a change is unacked, or a call is queued"
	case actorChannel.wantsDormancy:
		b.What = "it is falling asleep"
	}
	return b
}

func (ch *UChannel) holdsUnackedCall() bool {
	for _, bunch := range ch.OutRec {
		if bunch.holdsCall {
			return true
		}
	}
	return false
}
