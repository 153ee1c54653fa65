package journal

import (
	"slices"

	"github.com/replbook/replbook/ue/trace"
)

// keptLegs bounds the queues of calls on their way, in case the engine discards some unannounced.
const keptLegs = 1024

// A Call follows one call of an RPC to every machine that it was meant for.
type Call struct {
	Made   Fact[trace.CallMade]
	Nth    int                // among the calls of this function, on this object, in this frame; from 1
	Owners trace.OwnersWalked // of the caller's copy, if they decided its route
	Legs   []*Leg
	// IsAttachment says that Iris has taken it, though it may have no leg until the frame ends.
	IsAttachment bool
}

// A Leg is a call's journey to one machine.
type Leg struct {
	To       string // empty if it found no connection
	Sent     Fact[trace.CallSent]
	Closed   Fact[trace.ChannelClosed] // if its channel closed while it was queued
	Refused  *Refusal                  // if the update that it was written into was
	Delivery *Delivery                 // nil until it is in a packet
	Received Fact[trace.CallReceived]
	Owners   trace.OwnersWalked    // at the end that dropped it for want of ownership
	Lost     []trace.ReferenceLost // the references among its arguments that the receiver lacked
	Held     Stamp                 // under Iris, when it arrived ahead of an earlier reliable call

	reliable bool
}

func (j *Journal) callMade(m *machine, e trace.CallMade) {
	facts := j.touch(m, e.Object)
	call := &Call{Made: fact(j, e, nil), Nth: 1, Owners: m.takeOwners()}
	if before := facts.Calls[e.Function]; before != nil && before.Made.Frame == j.now.Frame {
		call.Nth += before.Nth
	}
	put(&facts.Calls, e.Function, call)
}

func (j *Journal) callSent(m *machine, e trace.CallSent) {
	call, owners := j.touch(m, e.Object).Calls[e.Function], m.takeOwners()
	if e.Serial != 0 {
		j.attachmentSent(m, e)
		return
	}
	if call == nil {
		return
	}
	if e.Conn == "" {
		call.Legs = append(call.Legs, &Leg{Sent: fact(j, e, nil), Owners: owners})
		return
	}
	link, to := j.link(m, e.Object, e.Conn), j.peer(m, e.Conn).Name
	leg := call.Leg(to)
	// A second word on a connection is about the oldest call that was told to wait, which need not
	// be the latest call.
	if waiting := link.waiting[e.Function]; len(waiting) > 0 && !call.expectsWord(to) {
		next := nextToLeave(waiting)
		leg = waiting[next]
		link.waiting[e.Function] = slices.Delete(waiting, next, next+1)
	} else if leg == nil {
		leg = &Leg{To: to}
		call.Legs = append(call.Legs, leg)
	}
	leg.Sent = fact(j, e, nil)
	switch e.Outcome {
	case trace.CallQueued, trace.CallAwaitingChannel:
		put(&link.waiting, e.Function, Last(append(link.waiting[e.Function], leg), keptLegs))
	case trace.CallWritten:
		put(&link.written, e.Function, Last(append(link.written[e.Function], leg), keptLegs))
	}
}

// expectsWord reports whether the engine has yet to say what it does with the call on a connection.
func (c *Call) expectsWord(to string) bool {
	switch c.Made.Event.Route {
	case trace.RouteMulticast:
		return c.Leg(to) == nil
	case trace.RouteRemote:
		return len(c.Legs) == 0
	}
	return false
}

// nextToLeave finds the call that a second word is about. All that await a channel are dealt with before
// any that is queued on it.
func nextToLeave(waiting []*Leg) int {
	awaitsChannel := func(leg *Leg) bool { return leg.Sent.Event.Outcome == trace.CallAwaitingChannel }
	return max(0, slices.IndexFunc(waiting, awaitsChannel))
}

// dropQueued ends the calls that were queued on a channel which has closed.
func (l *Link) dropQueued(closed Fact[trace.ChannelClosed]) {
	for function, waiting := range l.waiting {
		l.waiting[function] = slices.DeleteFunc(waiting, func(leg *Leg) bool {
			queued := leg.Sent.Event.Outcome == trace.CallQueued
			if queued {
				leg.Closed = closed
			}
			return queued
		})
	}
}

// Leg returns the call's journey to a machine, or nil.
func (c *Call) Leg(to string) *Leg {
	for _, leg := range c.Legs {
		if leg.To == to {
			return leg
		}
	}
	return nil
}

func (j *Journal) callReceived(m *machine, e trace.CallReceived) *Packet {
	facts, p := j.touch(m, e.Object), j.peer(m, e.Conn).incoming[WireId(e.PacketId)]
	leg := facts.takeDelayed(e)
	if leg == nil && j.Iris && m.name != Demo && p != nil {
		leg = j.attachmentBeingRead(m, p, e)
	} else if leg == nil {
		leg = j.legBeingRead(m, e)
	}
	owners, lost := m.takeOwners(), m.takeLost()
	if leg == nil {
		return p
	}
	leg.Received, leg.Owners, leg.Lost = fact(j, e, p), owners, lost
	if e.Outcome == trace.CallDelayed {
		facts.delayed = Last(append(facts.delayed, leg), keptLegs)
	}
	return p
}

func (f *Facts) takeDelayed(e trace.CallReceived) *Leg {
	if len(f.delayed) == 0 || e.Outcome == trace.CallDelayed || f.delayed[0].Received.Event.Function != e.Function {
		return nil
	}
	leg := f.delayed[0]
	f.delayed = f.delayed[1:]
	return leg
}

// legBeingRead finds a call in the bunch that a machine is acting on.
func (j *Journal) legBeingRead(m *machine, e trace.CallReceived) *Leg {
	if m.applying == nil {
		return nil
	}
	for _, leg := range m.applying.calls {
		if leg.Received.Happened() || leg.Sent.Event.Function != e.Function {
			continue
		}
		if len(m.applying.calls) == 1 || j.On(Base(leg.Sent.Event.Object), m.name) == Base(e.Object) {
			return leg
		}
	}
	return nil
}
