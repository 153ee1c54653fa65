package why

import (
	"cmp"
	"slices"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// A journey is one call on its way to one machine. The inquiry's client is the one at either end.
type journey struct {
	*inquiry
	*journal.Leg
	call   *journal.Call
	caller string
	copy   *object.UObject // the caller's
}

// call tells what became of the last call of an RPC. Naming a machine narrows that to its own last call, or
// else to what reached it.
func (q *inquiry) call() {
	call, caller := q.lastCall()
	if call == nil {
		q.uncalled()
		return
	}
	made, sort := call.Made.Event, "an unreliable "
	if made.Reliable {
		sort = "a reliable "
	}
	who := word("caller", the(caller))
	q.find(LastCalled, who, word("sort", sort+made.Kind),
		q.when(Called, journal.Base(made.Object), q.Path, call.Made.Stamp))
	if call.Nth > 1 {
		q.find(OneOfMany, word("calls", text.Count(call.Nth, "call")))
	}
	q.find(RouteOf(made), who, word("kind", made.Kind), word("owners", q.owners(call.Owners)))
	switch {
	case is(q.actor(), hook.GameModeBase) && made.Route != trace.RouteStandalone:
		q.find(GameModeIsServers)
	case made.Route == trace.RouteMulticast && q.j.HasHost():
		q.find(HostHearsToo)
	case made.Route == trace.RouteHostOrUnowned && len(call.Owners.Owners) == 0:
		q.laterOwner(call, caller)
	}
	q.legs(call, caller)
}

func (q *inquiry) lastCall() (last *journal.Call, caller string) {
	for _, machine := range q.j.Machines() {
		call := q.j.Facts(q.j.On(q.Object, machine)).Calls[q.Path]
		if call != nil && machine == q.client && machine != server {
			return call, machine
		}
		if call != nil && (last == nil || call.Made.Seq > last.Made.Seq) {
			last, caller = call, machine
		}
	}
	return last, caller
}

// uncalled turns to the earlier actors of the subject's label, if the present one has had no call.
func (q *inquiry) uncalled() {
	for earlier := q.aside(); earlier.earlier() != nil; {
		earlier.Object = earlier.earlier()
		if call, _ := earlier.lastCall(); call != nil {
			q.find(OnlyEarlier)
			q.Object = earlier.Object
			q.call()
			return
		}
	}
	q.find(NeverCalled)
}

func (q *inquiry) legs(call *journal.Call, caller string) {
	const most = 4
	legs, narrowed := call.Legs, q.client != "" && q.client != server && caller == server
	if narrowed {
		legs = slices.DeleteFunc(slices.Clone(legs), func(leg *journal.Leg) bool {
			return leg.To != q.client && leg.To != ""
		})
	}
	for _, leg := range legs[:min(len(legs), most)] {
		client := caller
		if caller == server {
			client = leg.To
		}
		way := journey{q, leg, call, caller, journal.Base(call.Made.Event.Object)}
		q.on(client, way.follow)
	}
	if len(legs) > most {
		q.find(MoreClients, word("clients", text.Count(len(legs)-most, "more client")))
	}
	switch route := call.Made.Event.Route; {
	case call.IsAttachment && len(call.Legs) == 0 && !q.hasUpdatedSince(call.Made.Stamp):
		q.find(AwaitsFilters)
	case route == trace.RouteMulticast && !q.latecomers(call) && narrowed && len(legs) == 0:
		if servers, _ := q.ends(); !servers.Joined.Happened() || servers.Closed.Happened() {
			q.find(NotConnected)
		}
	case route == trace.RouteRemote && len(legs) == 0 && len(call.Legs) > 0:
		q.find(OwnerAlone, word("kind", call.Made.Event.Kind), word("owner", call.Legs[0].To))
	}
}

func (w journey) callee() string { return cmp.Or(w.To, server) }

func (w journey) parties() detail {
	return all(word("caller", the(w.caller)), word("callee", the(w.callee())))
}

func (w journey) parcel() parcel {
	return parcel{w.copy, w.Path, journal.Shape(w.Sent.Event.Args)}
}

// there returns the callee's latest copy.
func (w journey) there() *object.UObject { return w.j.On(w.Object, w.callee()) }

// follow takes a call as far as it has come.
func (w journey) follow() {
	defer func(g Goal) { w.goal = g }(w.goal)
	w.goal = Goal{TheCall, w.callee(), w.copy, w.Path}
	switch outcome := w.Sent.Event.Outcome; {
	case w.Received.Happened():
		w.received()
	case outcome == trace.CallAttached:
		w.attached()
	case outcome != trace.CallWritten && outcome != trace.CallQueued && outcome != trace.CallAwaitingChannel:
		w.dropped()
	case w.Refused != nil:
		w.find(InRefusedUpdate, w.parties(), w.onLink(Refused, w.actor(), w.Refused.Stamp))
	case outcome == trace.CallQueued && (w.Closed.Happened() || !w.lives(w.Object)):
		w.queuedInVain()
	case w.connectionGone():
	case w.Delivery != nil:
		w.inTransit()
	default:
		w.find(Outcomes[outcome], w.parties(), unless(!w.isSureToRun()))
		if outcome == trace.CallQueued && !w.leftOut() {
			w.about(w.actor(), func() { w.blocked() })
		}
	}
}

// isSureToRun reports whether a call that reaches the other machine will find its object there.
func (w journey) isSureToRun() bool {
	return w.call.Made.Event.Reliable && w.lives(w.there()) && w.lives(w.Object) && w.j.Settings().ResendReliable &&
		w.channel().Closed.Seq < w.channel().Opened.Seq && (!w.isIris() || w.isSureUnderIris())
}

// dropped explains a call that its sender gave up at once.
func (w journey) dropped() {
	sent := w.Sent.Event
	switch {
	case sent.Outcome == trace.CallNoOwningConnection && w.call.Made.Event.Kind == "Remote":
		w.find(RemoteUnowned, w.parties(), word("owners", w.owners(w.Owners)))
		return
	case sent.Outcome == trace.CallNoOwningConnection && w.caller == server:
		w.ownerClosed()
		return
	case sent.Unanswered > 0:
		w.find(WindowWasFull, w.parties(), word("count", text.Number(sent.Unanswered)))
		return
	case sent.Outcome == trace.CallNoOwningConnection && w.j.Peer(w.caller, server).Closed.Happened():
		w.find(DidNotRun, w.parties())
		w.disconnected()
		return
	}
	relevancy := w.relevancy(sent.Relevancy)
	if sent.Relevancy.Rule == trace.RuleUntested {
		relevancy = "the replication graph was not gathering it there"
	}
	w.find(Outcomes[sent.Outcome], w.parties(), word("limit", text.Number(sent.Limit)), word("relevancy", relevancy),
		word("owners", w.owners(w.Owners)))
	switch {
	case sent.Outcome == trace.CallNoOwningConnection && !w.laterOwner(w.call, w.caller):
		w.serversOwner()
		w.find(CallThroughOwned, w.parties())
	case sent.Outcome == trace.CallOutOfScope:
		w.outOfScope()
	case sent.Outcome == trace.CallNoChannel && w.caller != server && w.isIris():
		w.madeByClient()
	case sent.Outcome == trace.CallNoChannel && w.caller != server:
		w.clientsChannel()
	case sent.Outcome == trace.CallNoChannel && !w.lives(w.actor()):
		w.about(w.actor(), w.destroyed)
	case sent.Outcome == trace.CallNoChannel:
		w.about(w.actor(), func() { w.blocked() })
	}
}

// clientsChannel explains why a client had no channel for an actor.
func (w journey) clientsChannel() {
	actor := journal.ActorOf(w.copy)
	closed := w.j.Facts(actor).To(server).Closed
	w.find(ClientsOpenNone)
	if closed.Event.Reason == "Dormancy" && closed.Seq < w.call.Made.Seq {
		w.find(ChannelSlept, between(Shut, w.caller, server, actor, closed.Stamp))
	} else {
		w.madeByClient()
	}
}

// laterOwner points out that the caller's copy was given an owner after the call.
func (q *inquiry) laterOwner(call *journal.Call, caller string) bool {
	actor := journal.ActorOf(journal.Base(call.Made.Event.Object))
	facts := q.j.Facts(actor)
	changed := facts.Changed["Owner"]
	if caller == server && changed.Seq > call.Made.Seq && targetOf(changed.Event.New) != nil {
		q.find(OwnerSetLater, q.when(Changed, actor, "Owner", changed.Stamp))
		return true
	}
	for _, leaf := range []string{"Owner", "Controller"} {
		// Another player's controller never arrives, so one that has is this client's.
		if got := facts.Received[leaf]; got.Seq > call.Made.Seq && is(targetOf(got.Event.New), hook.PlayerController) {
			q.find(OwnerCameLater, word("leaf", leaf), q.when(Arrived, actor, leaf, got.Stamp))
			return true
		}
	}
	return false
}

// serversOwner names an owner that the client cannot see.
func (w journey) serversOwner() {
	changed := w.j.Facts(w.actor()).Changed["Owner"]
	owner := targetOf(changed.Event.New)
	if w.lives(owner) && len(w.Owners.Owners) == 0 && !w.lives(w.j.On(owner, w.caller)) {
		w.find(OwnerUnseen, word("owner", w.name(owner)))
	}
}

// ownerClosed explains a Client RPC that was routed to a connection which could no longer take it.
func (w journey) ownerClosed() {
	w.find(OwnerClosed)
	for _, peer := range w.j.Peers(server) {
		closed := peer.Closed
		if closed.Happened() && closed.Frame == w.call.Made.Frame && closed.Seq < w.call.Made.Seq {
			w.find(SeeConnection, word("other", peer.Name))
		}
	}
}

// queuedInVain explains an unreliable multicast that was still waiting when its object or its channel ended.
func (w journey) queuedInVain() {
	if end := w.j.End(w.Object); w.Closed.Happened() && (!end.Happened() || w.Closed.Seq < end.Seq) {
		w.find(QueuedInVain, w.parties(), word("end", "its channel closed ("+w.Closed.Event.Reason+")"))
		return
	}
	w.find(QueuedInVain, w.parties(), word("end", w.name(w.Object)+" was destroyed"))
	w.destroyed()
	w.find(MakeItReliable)
}

// connectionGone explains a call whose connection closed under it.
func (w journey) connectionGone() bool {
	if servers, clients := w.ends(); !servers.Closed.Happened() && !clients.Closed.Happened() {
		return false
	}
	if w.isHere(w.callee()) {
		w.find(HasNotRun, w.parties())
	}
	return w.disconnected()
}

func (w journey) inTransit() {
	here := w.isHere(w.callee())
	if here {
		w.find(HasNotRun, w.parties())
	} else {
		w.find(CalleeAway, w.parties())
	}
	goal := w.goal
	if !w.isSureToRun() {
		w.goal = Goal{}
	}
	holdup := w.delivery("It", w.parcel(), w.Delivery)
	w.goal = goal
	switch there, read := w.there(), w.Delivery.Last().Fate; {
	case holdup == noHoldup && !here:
		w.find(CallAcked, w.parcel().in(Carried, w.Delivery.Brought()))
	case holdup == noHoldup && (!w.lives(there) || w.j.Facts(there).Created.Seq > read.Seq):
		w.find(NoReceiver, w.parties(), w.parcel().in(Brought, w.Delivery.Brought()))
	case holdup == noHoldup && w.isIris() && w.notRun():
	case holdup == noHoldup:
		w.unknown("why its bunch was read, and the call was not")
	case holdup != underway && !w.Delivery.Reliable:
		w.find(NeverResent, unless(w.Delivery.Missing().Latest.Status() == "held"))
	}
}

// latecomers names the clients whose copy is younger than a multicast.
func (q *inquiry) latecomers(call *journal.Call) bool {
	var late []string
	for _, client := range q.j.Clients() {
		leg, twin := call.Leg(client), q.j.On(q.actor(), client)
		joinedLater := leg == nil && q.j.Peer(server, client).Joined.Seq > call.Made.Seq
		respawned := leg != nil && leg.Received.Happened() && q.j.Facts(twin).Created.Seq > leg.Received.Seq
		if (joinedLater || respawned) && q.lives(twin) && (q.client == "" || q.client == server || q.client == client) {
			late = append(late, client)
		}
	}
	switch len(late) {
	case 0:
		return false
	case 1:
		q.find(Latecomers, word("copies", "copy that "+late[0]+" now has"))
	default:
		q.find(Latecomers, word("copies", "copies now on "+text.Some(late, 3)))
	}
	return true
}
