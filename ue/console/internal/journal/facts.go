package journal

import (
	"reflect"
	"slices"

	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// A Fact is the latest event of its kind about one thing.
type Fact[E trace.Event] struct {
	Stamp
	Event  E
	Packet *Packet // the packet that was being read, if one was
}

func fact[E trace.Event](j *Journal, event E, packet *Packet) Fact[E] {
	return Fact[E]{j.now, event, packet}
}

// Facts is what is known about one machine's copy of an object.
type Facts struct {
	Machine   string
	GUID      uint32 // 0 until it has one
	Created   Fact[trace.ObjectCreated]
	Destroyed Deed // but see End

	// What game code did, and what the engine had it do.
	Wrote     map[string]Write // by property
	Nodes     map[string]Nodes // by property
	Runs      map[string]*Run  // by function
	Callbacks map[string]Stamp // by hook
	Timers    map[string]Timer // by function
	Calls     map[string]*Call // the last that was made here, by function

	RegistryFacts

	// On the server.
	Replaces      Fact[trace.Replaced] // of a controller or a player state that is a traveller's next
	Gate          Fact[trace.Decision] // the latest that was made for all connections, waiting aside
	Started       Deed                 // when it last began to replicate
	Stopped       Deed                 // when it was last found not to
	Woken, Forced Stamp
	Restart       Fact[trace.PlayerRestart] // of a controller
	Possessed     *object.UObject           // the last pawn that a controller took
	Clock         []Fact[trace.ServerClock] // a game state's latest readings, oldest first
	Returned      Stamp                     // when a player state that had been kept was given back
	Scheduled     Fact[trace.TurnScheduled]
	Dormancy      Fact[trace.DormancyChanged]
	Compared      Fact[trace.Compared]
	Changed       map[string]Fact[trace.PropertyChanged] // by leaf
	Lost          map[string]Fact[trace.WriteLost]       // likewise

	Unsupported Fact[trace.ReferenceLost] // the last reference to it that Iris quantized as nil, for everybody

	// On a client.
	FirstReceived Stamp
	Received      map[string]Arrival               // by leaf
	Notified      map[string]Fact[trace.RepNotify] // by property

	Played Played // on the demo machine

	consequence Fact[trace.Consequence]             // until the deed that it announces
	delayed     []*Leg                              // calls that wait for their references, oldest first
	inners      []*object.UObject                   // its latest destroyed subobjects
	links       map[string]*Link                    // by the other machine's name
	mapValues   map[*object.UProperty]reflect.Value // those that differ from the archetype's
	arrayKeys   map[*object.UProperty]seenKey       // of its fast arrays, when it was last compared
	moves       *Moves                              // of a player's character
	label       string                              // remembered, since the session may forget a destroyed object's
}

// A Link is what is known about one object on one connection.
type Link struct {
	// Of an actor.
	Decision Fact[trace.Decision]
	Since    Stamp // when Decision's gate first decided as it does now
	Turn     Stamp // when it was last replicated, with or without anything to send
	Tested   Stamp // when Decision's Relevancy was worked out
	Opened   Fact[trace.ChannelOpened]
	Closed   Fact[trace.ChannelClosed]
	Freed    Stamp
	Born     Stamp     // when the channel opened that made the client's latest copy, and did not just find one
	Latest   *Delivery // on its channel
	Refused  *Refusal  // nil once an update has gone
	Notice   Stamp     // when the notice of its death was queued

	RegistryLink
	IrisLink

	// Of a subobject.
	Listed  Fact[trace.SubobjectListed]
	Written Stamp // the last time that its listing was ListingWritten

	// The bunches that last opened its channel or introduced it, and that closed or deleted it.
	Spawn, Close *Delivery

	Sent        map[string]Sent                         // by leaf
	Marked      map[string]Fact[trace.PropertiesMarked] // by leaf
	Filtered    map[string]Filtering                    // by property
	Unsupported Fact[trace.ReferenceLost]               // the last reference to it that went as nil

	wakes            bool              // the channel that was opened last follows a close for dormancy
	waiting, written map[string][]*Leg // calls not yet in a bunch, and not yet in a packet
}

// Sent is the latest value of a leaf that was put on the wire.
type Sent struct {
	*Delivery
	Path  string
	Value trace.Text
}

// Facts returns what is known about an object, which may be nothing. The caller must not change it.
func (j *Journal) Facts(o *object.UObject) *Facts {
	if facts := j.facts[o]; facts != nil {
		return facts
	}
	return &Facts{}
}

// To returns what is known about the object on the connection to a machine, which may be nothing.
func (f *Facts) To(machine string) *Link {
	if link := f.links[machine]; link != nil {
		return link
	}
	return &Link{}
}

func (j *Journal) touch(m *machine, o trace.Object) *Facts {
	base := Base(o)
	facts := j.facts[base]
	if facts == nil {
		facts = &Facts{Machine: m.name}
		if base != nil {
			j.facts[base] = facts
		}
	}
	return facts
}

func (j *Journal) link(m *machine, o trace.Object, conn trace.Conn) *Link {
	facts, peer := j.touch(m, o), j.peer(m, conn)
	if peer.superseded {
		return &Link{}
	}
	name := peer.Name
	link := facts.links[name]
	if link == nil {
		link = &Link{}
		put(&facts.links, name, link)
	}
	return link
}

// eachLink visits what is known of an actor and of its subobjects on one connection.
func (j *Journal) eachLink(o *object.UObject, to string, visit func(*object.UObject, *Link)) {
	if o == nil {
		return
	}
	facts := j.Facts(o)
	visit(o, facts.To(to))
	for _, inner := range slices.Concat(o.Subobjects(), facts.inners) {
		j.eachLink(inner, to, visit)
	}
}

// decided files a decision, and reports whether it differs from the one before.
func (j *Journal) decided(m *machine, e trace.Decision) bool {
	if e.Conn == "" {
		return j.decidedForAll(m, e)
	}
	peer := j.peer(m, e.Conn)
	if Base(e.Actor) == nil {
		before := peer.NotReady
		peer.NotReady = fact(j, e, nil)
		return !before.Happened() || before.Seq < peer.Served.Seq
	}
	peer.Served, peer.UnderGraph = j.now, peer.UnderGraph || e.Node != ""
	peer.rank(j.now.Frame, e)
	if e.Gate == trace.GateSent {
		j.Stats.Updates[Base(e.Actor)]++
	}
	link := j.link(m, e.Actor, e.Conn)
	before := link.Decision
	link.Decision = fact(j, e, nil)
	if hadTurn(e) && !j.Iris {
		link.Turn = j.now
	}
	if e.Node != "" || e.Relevancy != before.Event.Relevancy || link.Opened.Seq > before.Seq {
		link.Tested = j.now
	}
	if e.Bits > 0 {
		link.Refused = nil
	}
	same := before.Event.Gate == e.Gate || Passed(before.Event.Gate) && Passed(e.Gate)
	if before.Happened() && same {
		return false
	}
	link.Since = j.now
	return true
}

func (j *Journal) decidedForAll(m *machine, e trace.Decision) bool {
	if e.Gate == trace.GateNotDue {
		return false // Scheduled has said so already
	}
	facts := j.touch(m, e.Actor)
	before := facts.Gate
	facts.Gate = fact(j, e, nil)
	if e.Gate == trace.GateNotReplicated {
		facts.Stopped = j.deed(m)
	}
	return e.Gate != trace.GateDormant && (!before.Happened() || before.Event.Gate != e.Gate)
}

// hadTurn reports whether a decision followed an update. An actor falls asleep at the end of one.
func hadTurn(e trace.Decision) bool {
	switch e.Gate {
	case trace.GateSent, trace.GateUnchanged, trace.GateLingering:
		return true
	}
	return e.Gate == trace.GateDormant && e.Rank > 0
}

func (j *Journal) roused(m *machine, e trace.Roused) {
	switch facts := j.touch(m, e.Actor); e.By {
	case trace.ReplicationStarted:
		facts.Started = j.deedTo(m, facts)
	case trace.DormancyEnded:
		facts.Woken = j.now
	case trace.UpdateForced:
		facts.Forced = j.now
	}
}

// Passed reports whether a decision leaves the actor being kept up to date.
func Passed(g trace.Gate) bool {
	return g == trace.GateSent || g == trace.GateUnchanged || g == trace.GateNotItsFrame || g == trace.GateFastShared
}

func (j *Journal) objectDestroyed(m *machine, o *object.UObject) {
	facts := j.touch(m, o)
	if facts.Destroyed.Happened() {
		return
	}
	facts.Destroyed, facts.label = j.deedTo(m, facts), j.label(o)
	if ActorOf(o) != o {
		outer := j.touch(m, o.GetOuter())
		outer.inners = Last(append(outer.inners, o), keptInners)
	}
	if j.destroyed = append(j.destroyed, o); len(j.destroyed) > keptDestroyed {
		j.forget(j.destroyed[0])
		j.destroyed = Last(j.destroyed, keptDestroyed)
	}
}

// End returns the destruction of an object, or of what it was inside. It has not Happened for a live one.
func (j *Journal) End(o *object.UObject) Deed {
	for ; o != nil; o = o.GetOuter() {
		if facts := j.facts[o]; facts != nil && facts.Destroyed.Happened() {
			return facts.Destroyed
		}
	}
	return Deed{}
}

// IsForgotten reports whether an object was destroyed so long ago that nothing is known of it.
func (j *Journal) IsForgotten(o *object.UObject) bool {
	return o.IsPendingKill() && !j.End(o).Happened()
}

func (j *Journal) forget(o *object.UObject) {
	if facts := j.facts[o]; facts != nil {
		if byGUID := j.machine(facts.Machine).byGUID; byGUID[facts.GUID] == o {
			delete(byGUID, facts.GUID)
		}
	}
	delete(j.facts, o)
	delete(j.Stats.Updates, o)
	for _, inner := range o.Subobjects() {
		j.forget(inner)
	}
}
