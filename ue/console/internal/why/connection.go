package why

import (
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/trace"
)

// CloseCauses holds what follows the engine's own account of a close.
var CloseCauses = map[trace.CloseCause]*Cause{
	trace.ClosedLocally: cause("UNetConnection.Close", chConnecting, "That is the orderly way to part: the other end "+
		"is told, and need not wait for a timeout."),
	trace.ClosedByPeer: cause("UChannel.ReceivedRawBunch", chConnecting, "That was the other end's decision."),
	trace.TimedOut: cause("UNetConnection.Tick", chPackets, "Even an idle connection sends keep-alives, so a long "+
		"silence means that the link or the other machine is gone."),
	trace.Refused: cause("AGameModeBase.PreLogin", chConnecting, "The server's PreLogin or Login turned the player "+
		"down."),
	trace.NoEncryptionKey: cause("UNetConnection.AcceptHello", chConnecting, "Both ends must find the same key for "+
		"the token in NMT_Hello. That comes before PreLogin."),
	trace.VersionMismatch: cause("UNetConnection.AcceptHello", chConnecting, "NMT_Hello carries a network version, "+
		"and both ends must have the same one."),
	trace.BadData: cause("UNetConnection.ReceivedPacket", chPackets, "Nothing that follows a malformed packet can be "+
		"trusted, so that one connection is closed."),
	trace.ReliableOverflow: cause("UChannel.SendBunch", chChannels, "A channel keeps each reliable bunch until it is "+
		"acked, and each piece of a big one counts. When its buffer is full it may neither drop one nor wait, so the "+
		"connection goes. Send fewer, spread them over frames, or make them unreliable."),
	trace.MissingLevelPackage: cause("UNetConnection.UpdateLevelVisibility", chLevels, "A client may report only "+
		"levels that the server knows. The usual cause is a level instance whose made-up name differs between "+
		"machines: give it the same name on each, and load it on the server first."),
	trace.Travelled: cause("UWorld.Browse", chTravel, "A hard travel ends every connection that a machine has."),
	trace.FailedValidation: cause("FObjectReplicator.ReceivedRPC", chCalls, "A _Validate that returns false is taken "+
		"as cheating. To refuse an honest mistake, return early from the RPC's body instead."),
}

const advanceLogin = "UNetConnection.AdvanceLogin"

// The findings about a connection.
var (
	NoClients  = remark("The server has no clients; `join` adds one.")
	Connected  = cause("", chPackets, "{client} has been connected since frame {joined}.")
	RoundTrip  = remark(" The last round trip took {ping}, and {losses} known to be lost.")
	Silent     = remark("Nothing has come from {other} for {seconds}. If that goes on, the connection times out.")
	DropSeen   = remark("Packet {lost} ({route}, {contents}) was lost{how}.")
	IgnoreSeen = remark("{receiver} ignored a packet in frame {dropped}: {reason}.")
	HoldSeen   = remark("Packet {held} ({route}, {contents}) is being held; `release` lets it go.")

	ClosedFirst   = remark("{closer} closed its connection to {other} in frame {closed}: {reason}.")
	ChannelFilled = remark(" That channel is {name}'s, and most of what filled it was {cargo}.")
	ChannelOf     = remark(" That channel is {name}'s.")
	ClosedSecond  = remark("{closer} closed its own end in frame {closed}: {reason}.")
	CloseUnheard  = remark("{other} has not heard of it yet.")
	BeaconOnly    = cause("", chBeacons, "{client} is not in the game. It has had a beacon's connection since frame "+
		"{greeted}, and that carries the beacon alone.")

	AwaitsController = cause(advanceLogin, chConnecting, "The server logged {client} in, in frame {joined}, but its "+
		"controller has not reached it yet.")
	LoggingIn = cause(advanceLogin, chConnecting, "{client} is still logging in. The last message to get through was "+
		"{message}, which reached {other} in frame {greeted}.")
	AwaitsHello = cause(advanceLogin, chConnecting, "{client} finished the handshake in frame {greeted}, and its "+
		"NMT_Hello has not reached the server yet.")
	InHandshake = cause("", chConnecting, "{client} is still in the handshake. It last sent the {step} packet, in "+
		"frame {greeted}, and will repeat it until it is answered.")
	NotStarted = cause("", chConnecting, "{client} has not sent anything yet; `step` lets it begin.")

	InDebt = cause(isNetReady, chPriority, "The connection to {client} is saturated: it is {debt} in debt, and earns "+
		"{speed} bytes a second.")
	DebtLasts = remark(" No actor is updated for the {seconds} that paying it off takes. Reliable RPCs are sent " +
		"regardless, and add to it.")
	SpentOn    = remark(" Most of the last second's traffic was {cargo}.")
	Unanswered = cause(isNetReady, chPackets, "The server sends {client} no updates, because {count} of its packets "+
		"are unanswered, which is as many as one header can ack. Bandwidth is not the cause, so NetSpeed and "+
		"NetPriority will not help. It takes a long round trip, or a silence, at a high tick rate; updates go on as "+
		"acks come in.")
)

// ends returns the server's view of the connection asked about, and the client's.
func (q *inquiry) ends() (servers, clients *journal.Peer) {
	return q.j.Peer(server, q.client), q.j.Peer(q.client, server)
}

// connection explains a client's connection: why it closed, how far its login is, or how it fares.
func (q *inquiry) connection() {
	if q.client == server {
		q.find(NoClients)
		return
	}
	if q.disconnected() {
		return
	}
	machine, here := server, q.j.Peer(server, q.client)
	if !q.isHere(server) {
		machine, here = q.client, q.j.Peer(q.client, server)
	}
	q.find(Connected, between(Joined, machine, here.Name, nil, here.Joined))
	if t := here.Traffic; here.Ping > 0 {
		verb := "are"
		if t.Lost == 1 {
			verb = "is"
		}
		losses := fmt.Sprintf("%d of %s %s", t.Lost, text.Count(t.Lost+t.Acked, "packet"), verb)
		q.find(RoundTrip, word("ping", text.Seconds(here.Ping)), word("losses", losses))
	}
	if silence := -q.left(here.Heard, 0); silence > 1 && !q.notReady() {
		q.find(Silent, word("other", the(here.Name)), word("seconds", text.Seconds(silence)))
	}
	q.seamlessProgress()
	q.recentMishap()
	q.recentlyIgnored()
	q.saturation()
}

// disconnected explains a connection that has closed, or has not logged in yet.
func (q *inquiry) disconnected() bool {
	servers, clients := q.ends()
	switch {
	case q.midTravel():
	case servers.Closed.Happened() && (!clients.Closed.Happened() || servers.Closed.Seq < clients.Closed.Seq):
		q.closed(server, servers, clients)
	case clients.Closed.Happened():
		q.closed(q.client, clients, servers)
	case servers.Beacon.Happened() && q.actor() != nil && journal.IsBeacon(q.actor()):
		return false
	case servers.Beacon.Happened():
		q.find(BeaconOnly, q.onLink(Greeted, nil, servers.Beacon))
	case q.isHere(server) && !servers.Joined.Happened() || q.isHere(q.client) && !clients.Joined.Happened():
		q.login(servers, clients)
		q.recentMishap()
	default:
		return false
	}
	return true
}

// closed explains a close, from the end that closed first.
func (q *inquiry) closed(closer string, first, second *journal.Peer) {
	other := word("other", the(first.Name))
	closing := func(machine string, end *journal.Peer) detail {
		frame := between(Closed, machine, end.Name, nil, end.Closed.Stamp)
		return all(frame, word("closer", the(machine)), word("reason", end.Closed.Event.Reason))
	}
	q.find(ClosedFirst, other, closing(closer, first))
	if first.Closed.Event.Cause == trace.ReliableOverflow {
		q.overflow(first.Overflow)
	}
	if !q.droppedByTravel(closer, first) {
		q.find(CloseCauses[first.Closed.Event.Cause])
	}
	switch {
	case second.Closed.Happened():
		q.find(ClosedSecond, closing(first.Name, second))
	case q.isHere(first.Name):
		q.find(CloseUnheard, other)
	}
}

func (q *inquiry) overflow(o journal.Overflow) {
	actor := journal.Base(o.Event.Actor)
	switch name := word("name", q.name(actor)); {
	case actor == nil:
	case o.Most.Object == nil:
		q.find(ChannelOf, name)
	default:
		q.find(ChannelFilled, name, word("cargo", q.cargo(o.Most)))
	}
}

func (q *inquiry) login(servers, clients *journal.Peer) {
	last, receiver, sender := servers.Message, server, q.client
	if clients.Message.Seq > last.Seq {
		last, receiver, sender = clients.Message, q.client, server
	}
	switch handshake := clients.Handshake; {
	case servers.Joined.Happened():
		q.find(AwaitsController, q.onLink(Joined, nil, servers.Joined))
	case last.Happened():
		q.find(LoggingIn, word("message", last.Event.Name), word("other", the(receiver)),
			between(Greeted, receiver, sender, nil, last.Stamp))
	case clients.Opened.Happened():
		q.find(AwaitsHello, between(Greeted, q.client, server, nil, clients.Opened))
	case handshake.Happened():
		q.find(InHandshake, word("step", handshake.Event.Step.String()),
			between(Greeted, q.client, server, nil, handshake.Stamp))
	case q.isHere(q.client):
		q.find(NotStarted)
	default:
		q.outOfSight()
	}
}

const lately = 2 // seconds

// recentMishap mentions the last packet of the connection that the link lost or holds, if that was lately.
func (q *inquiry) recentMishap() {
	for _, p := range slices.Backward(q.j.Packets()) {
		if q.left(p.Stamp, lately) < 0 {
			return
		}
		status := p.Status()
		if p.From != q.client && p.To != q.client || status != "dropped" && status != "held" {
			continue
		}
		packet := all(word("route", p.From+" → "+p.To), word("contents", q.summarise(p)))
		if status == "held" {
			q.find(HoldSeen, packet, parcel{}.in(Held, p))
		} else {
			q.find(DropSeen, packet, parcel{}.in(Lost, p), word("how", howLost(p)))
		}
		return
	}
}

// recentlyIgnored mentions the last packet that either end dropped on arrival, if that was lately.
func (q *inquiry) recentlyIgnored() {
	receiver, end := server, q.j.Peer(server, q.client)
	if clients := q.j.Peer(q.client, server); clients.Ignored.Seq > end.Ignored.Seq {
		receiver, end = q.client, clients
	}
	if ignored := end.Ignored; ignored.Happened() && q.left(ignored.Stamp, lately) >= 0 {
		q.find(IgnoreSeen, word("receiver", the(receiver)), word("reason", ignored.Event.Reason),
			between(Dropped, receiver, end.Name, nil, ignored.Stamp))
	}
}

// notReady explains a connection that the server passes over.
func (q *inquiry) notReady() bool {
	peer := q.j.Peer(server, q.client)
	if !peer.NotReady.Happened() || peer.NotReady.Frame < q.frame() {
		return false
	}
	silence := "It has not logged in yet."
	if peer.Joined.Happened() {
		silence = fmt.Sprintf("It has been silent for %s.", text.Seconds(peer.NotReady.Event.Seconds))
	}
	q.find(Gates[trace.GateConnectionNotReady], word("silence", silence))
	return true
}

// saturation explains a connection that has just had no room for an update.
func (q *inquiry) saturation() bool {
	saturated := q.j.Peer(server, q.client).Saturated
	e := saturated.Event
	switch {
	case !saturated.Happened() || saturated.Frame < q.frame()-1:
		return false
	case e.Unanswered > 0:
		q.find(Unanswered, word("count", text.Number(e.Unanswered)))
		return true
	}
	debt := (e.QueuedBits + 7) / 8
	q.find(InDebt, word("debt", text.Count(debt, "byte")), word("speed", text.Number(e.NetSpeed)))
	if wait := float64(debt) / float64(max(e.NetSpeed, 1)); wait > 0.1 {
		q.find(DebtLasts, word("seconds", text.Seconds(wait)))
	}
	if most := q.j.Spending(server, q.client); most.Object != nil {
		q.find(SpentOn, word("cargo", q.cargo(most)))
	}
	return true
}
