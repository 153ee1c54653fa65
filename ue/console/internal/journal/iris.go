package journal

import (
	"maps"

	"github.com/replbook/replbook/ue/trace"
)

// An actor's time in scope is filed as a channel's life is, from Link.Opened to Link.Closed, and each poll that
// reaches a connection is a Link.Turn.

// IrisLink is what else Iris reports of one actor on one connection.
type IrisLink struct {
	Scoped     Fact[trace.Scoped]
	ScopeSince Stamp // when it last came into scope, or went out of it
	Entered    Stamp // when it came into the scope in which it was last created
	Claim      Fact[trace.Prioritized]
	HeldBack   Fact[trace.HeldBack]
	Huge       Fact[trace.HugeObject]

	owed, paid Stamp // when it last came to have something to send, and last had nothing left
}

// IsOwed reports whether the writer may have something of the actor's still to send.
func (l *Link) IsOwed() bool { return l.owed.Seq > l.paid.Seq }

// irisMachine is what joins one machine's events under Iris.
type irisMachine struct {
	attached      map[int]*Call // by serial, the latest
	longestPeriod float64
}

// keptAttachments bounds how many calls can be followed at once.
const keptAttachments = 1 << 14

// LongestPollPeriod returns the most seconds for which Iris has put off a poll.
func (j *Journal) LongestPollPeriod() float64 { return j.machine(Server).longestPeriod }

func (j *Journal) recordIris(m *machine, event trace.Event) (packet *Packet, worthKeeping bool) {
	switch e := event.(type) {
	case trace.Scoped:
		return nil, j.scoped(j.link(m, e.Actor, e.Conn), e)
	case trace.Prioritized:
		j.prioritized(m, e)
		return nil, false
	case trace.HeldBack:
		j.link(m, e.Actor, e.Conn).HeldBack = fact(j, e, nil)
	case trace.ReplicationBegun:
		link := j.link(m, e.Actor, e.Conn)
		link.Opened, link.Entered = fact(j, trace.ChannelOpened{Conn: e.Conn, Actor: e.Actor}, nil), link.ScopeSince
	case trace.ReplicationEnded:
		link := j.link(m, e.Actor, e.Conn)
		if link.Closed.Seq <= link.Opened.Seq || link.Closed.Event.Reason != e.Reason { // else it is a repeat
			link.Closed = fact(j, trace.ChannelClosed{Conn: e.Conn, Actor: e.Actor, Reason: e.Reason}, nil)
		}
		link.paid = j.now
	case trace.HugeObject:
		j.hugeObject(m, e)
	case trace.AttachmentMade:
		j.attachmentMade(m, e)
		return nil, false
	case trace.AttachmentLost:
		j.owe(m, e.Object, e.Conn)
		return j.peer(m, e.Conn).outgoing[WireId(e.PacketId)], true
	case trace.AttachmentHeld:
		j.attachmentHeld(m, e)
		return m.reading, true
	}
	return nil, true
}

// observeIris takes what Iris means by the events that it shares with the classic system.
func (j *Journal) observeIris(m *machine, event trace.Event) {
	switch e := event.(type) {
	case trace.RegistryWalked:
		link := j.link(m, e.Owner, e.Conn)
		link.Turn, link.owed = j.now, j.now // GateUnchanged follows if there is nothing to send
	case trace.PropertiesMarked:
		j.owe(m, e.Object, e.Conn)
	case trace.TurnScheduled:
		m.longestPeriod = max(m.longestPeriod, e.Seconds)
	case trace.Decision:
		if e.Gate == trace.GateSent || e.Gate == trace.GateUnchanged {
			j.link(m, e.Actor, e.Conn).paid = j.now
		}
	}
}

func (j *Journal) owe(m *machine, o trace.Object, conn trace.Conn) {
	j.link(m, ActorOf(Base(o)), conn).owed = j.now
}

// scoped files a verdict, and reports whether it is news: the frames of hysteresis that are left are not.
func (j *Journal) scoped(link *Link, e trace.Scoped) bool {
	before := link.Scoped
	link.Scoped = fact(j, e, nil)
	if !before.Happened() || before.Event.Rule.InScope() != e.Rule.InScope() {
		link.ScopeSince = j.now
	}
	return before.Event.Rule != e.Rule
}

func (j *Journal) prioritized(m *machine, e trace.Prioritized) {
	peer, link, claim := j.peer(m, e.Conn), j.link(m, e.Actor, e.Conn), fact(j, e, nil)
	if len(peer.Claims) > 0 && peer.Claims[0].Frame != claim.Frame {
		peer.Claims = peer.Claims[:0]
	}
	link.Claim, link.owed, peer.Claims = claim, j.now, append(peer.Claims, claim)
}

func (j *Journal) attachmentMade(m *machine, e trace.AttachmentMade) {
	if call := j.touch(m, e.Object).Calls[e.Function]; call != nil {
		call.IsAttachment = true
		put(&m.attached, e.Serial, call)
	}
	if e.Serial%keptAttachments == 0 {
		maps.DeleteFunc(m.attached, func(serial int, _ *Call) bool { return serial <= e.Serial-keptAttachments/2 })
	}
}

// attachmentSent is callSent for a call that has a serial.
func (j *Journal) attachmentSent(m *machine, e trace.CallSent) {
	link, to := j.link(m, e.Object, e.Conn), j.peer(m, e.Conn).Name
	leg := &Leg{To: to} // a call that has been forgotten still takes its place in a packet
	if call := m.attached[e.Serial]; call != nil {
		if call.Leg(to) == nil {
			call.Legs = append(call.Legs, leg)
		}
		leg = call.Leg(to)
		leg.reliable = call.Made.Event.Reliable
	}
	if leg.Delivery == nil { // else this is about a repeat, and the first may have arrived
		leg.Sent = fact(j, e, nil)
	}
	switch e.Outcome {
	case trace.CallAttached:
		j.owe(m, e.Object, e.Conn)
	case trace.CallWritten:
		put(&link.written, e.Function, Last(append(link.written[e.Function], leg), keptLegs))
	}
}

// attachmentHeld notes that the packet's calls on an actor may be waiting. Those that are not will be reported as run.
func (j *Journal) attachmentHeld(m *machine, e trace.AttachmentHeld) {
	p := j.peer(m, e.Conn).incoming[WireId(e.PacketId)]
	if p == nil {
		return
	}
	for _, leg := range p.calls {
		if !leg.Received.Happened() && j.isCopyOf(m, ActorOf(Base(leg.Sent.Event.Object)), e.Actor) {
			leg.Held = j.now
		}
	}
}

func (j *Journal) isCopyOf(m *machine, theirs, ours trace.Object) bool {
	return j.Original(Base(theirs)) == j.Original(Base(ours)) || j.On(Base(theirs), m.name) == Base(ours)
}

// attachmentBeingRead is legBeingRead under Iris, where a call may run long after its packet was read.
func (j *Journal) attachmentBeingRead(m *machine, p *Packet, e trace.CallReceived) *Leg {
	for _, leg := range p.calls {
		sent := leg.Sent.Event
		if !leg.Received.Happened() && sent.Function == e.Function && j.isCopyOf(m, sent.Object, e.Object) {
			return leg
		}
	}
	return nil
}
