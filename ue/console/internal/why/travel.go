package why

import (
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

const (
	seamlessTick    = "FSeamlessTravelHandler.Tick"
	handleTraveller = "AGameModeBase.HandleSeamlessTravelPlayer"
)

// These fill their blank with a frame of a machine's travel.
const (
	SetOff  Claim = "setoff"
	Loading Claim = "loading" // a load began
	Entered Claim = "entered" // a map
)

func onTrip(claim Claim, machine string, at journal.Stamp) detail {
	return between(claim, machine, "", nil, at)
}

// The findings about a connection and a travel.
var (
	StillLoading = cause("UWorld.LoadMap", chTravel, "{loader} has been loading {map} since frame {loading}, "+
		"which takes it {seconds}. Until that is over it neither ticks, nor reads a packet, nor sends one.")
	AwaitsServer = cause("UWorld.Browse", chTravel, "{client} is trying to log in, and the server, which set "+
		"off for {map} in frame {setoff}, takes no new connections until it is there.")
	OpenedAlone = cause("UWorld.Browse", chTravel, "The server opened {map} in frame {setoff}, as `open` and "+
		"Open Level do. That takes one machine there, and tells no client to follow. Use ServerTravel.")
	NeverFollowed = cause("AGameModeBase.ProcessServerTravel", chTravel, "The server began a hard travel in "+
		"frame {setoff}, and gave its clients {seconds} to hear of it. No ClientTravel ran on {client} in "+
		"that time, so it has not followed; `reconnect` would.")
	WentAlone = cause("UWorld.Browse", chTravel, "{client} opened {map} in frame {setoff}, and plays there by "+
		"itself. To take everybody, have the server call ServerTravel; `reconnect` goes back.")
	LoadedTooLong = cause("UNetConnection.Tick", chTravel, "{client} began to load {map} in frame {loading}, "+
		"which takes it {seconds}, and could send nothing meanwhile. Raise InitialConnectTimeout, or travel "+
		"seamlessly.")
	ServerTooSlow = cause("UNetConnection.Tick", chTravel, "The server began to load {map} in frame "+
		"{loading}, which takes it {seconds}, and could answer nobody meanwhile. Raise InitialConnectTimeout, "+
		"or travel seamlessly.")

	InTransit    = remark("{traveller} set off for {map} in frame {setoff}, and has not arrived.")
	NotToldYet   = remark("The server's ClientTravel has not reached {client} yet.")
	ArrivalUnder = remark("{client} arrived in frame {entered}, and its ServerNotifyLoadedWorld has not " +
		"reached the server.")
)

func (q *inquiry) load(machine string) detail {
	load := q.j.Journey(machine).Loading
	return all(onTrip(Loading, machine, load.Stamp), word("loader", the(machine)), word("map", load.Event.Map),
		word("seconds", text.Seconds(load.Event.Seconds)))
}

func departure(machine string, trip journal.Fact[trace.TravelStarted]) detail {
	return all(onTrip(SetOff, machine, trip.Stamp), word("traveller", the(machine)), word("map", trip.Event.To),
		word("seconds", text.Seconds(trip.Event.Seconds)))
}

func isBlocked(t journal.Journey) bool { return t.IsLoading() && t.Loading.Event.Blocking }

// midTravel explains a login that is waiting for a map, at either end.
func (q *inquiry) midTravel() bool {
	servers, clients := q.ends()
	ours, theirs := q.j.Journey(server), q.j.Journey(q.client)
	switch {
	case servers.Closed.Happened() || clients.Closed.Happened() || q.client == server:
		return false
	case isBlocked(theirs):
		q.find(StillLoading, q.load(q.client))
	case servers.Opened.Happened() || !clients.Handshake.Happened() || !ours.IsUnderway():
		return false
	case ours.Started.Event.Trip == trace.TripSeamless:
		return false
	default:
		q.find(AwaitsServer, departure(server, ours.Started))
		if isBlocked(ours) {
			q.find(StillLoading, q.load(server))
		}
	}
	return true
}

// droppedByTravel explains a close that a travel or a load has brought about.
func (q *inquiry) droppedByTravel(closer string, end *journal.Peer) bool {
	ours, theirs := q.j.Journey(server), q.j.Journey(q.client)
	closed := end.Closed
	spans := func(t journal.Journey) bool {
		load := t.Loading
		return load.Event.Blocking && load.Seq < closed.Seq && load.Time+load.Event.Seconds >= closed.Time
	}
	isLatest := ours.Started.Happened() && ours.Started.Seq < closed.Seq
	switch travelled := closed.Event.Cause == trace.Travelled; {
	case closed.Event.Cause == trace.TimedOut && closer == server && spans(theirs):
		q.find(LoadedTooLong, q.load(q.client))
	case closed.Event.Cause == trace.TimedOut && closer != server && spans(ours):
		q.find(ServerTooSlow, q.load(server))
	case travelled && closer != server && theirs.Started.Event.Trip == trace.TripAlone && theirs.Started.Happened() &&
		theirs.Started.Seq < closed.Seq:
		q.find(WentAlone, departure(q.client, theirs.Started))
	case !travelled || closer != server || !isLatest:
		return false
	case ours.Started.Event.Trip == trace.TripAlone:
		q.find(OpenedAlone, departure(server, ours.Started))
	case q.isHere(q.client) && theirs.Started.Seq < ours.Started.Seq:
		q.find(NeverFollowed, departure(server, ours.Started))
	default:
		return false
	}
	return true
}

// isInTransit reports whether the server has begun a seamless travel that is not over for the client.
func (q *inquiry) isInTransit() bool {
	ours, peer := q.j.Journey(server), q.j.Peer(server, q.client)
	if ours.Started.Event.Trip != trace.TripSeamless || !peer.Joined.Happened() {
		return false
	}
	return ours.IsUnderway() || peer.Welcomed.Seq < ours.Loaded.Seq && !peer.Arrived.Happened()
}

// isTravelAhead reports whether a travel has begun that will overturn whatever could be promised.
func (q *inquiry) isTravelAhead() bool {
	return q.j.Journey(server).IsUnderway() || q.j.Journey(q.client).IsUnderway() || q.isInTransit()
}

// travelEnded returns when the client was last let into the server's map, after a seamless travel.
func (q *inquiry) travelEnded() journal.Stamp {
	if q.isInTransit() {
		return journal.Stamp{}
	}
	return later(q.j.Peer(server, q.client).Arrived.Stamp, q.j.Journey(server).Loaded.Stamp)
}

// awaitsTravel explains an actor that a seamless travel keeps from the client, unless more than that does.
func (q *inquiry) awaitsTravel(d decision) bool {
	if !q.isInTransit() || d.Event.Gate == trace.GateNotReplicated && d.Happened() {
		return false
	}
	if is(q.Object, hook.PlayerController) && d.Event.Gate != trace.GateClientTravelling {
		return false
	}
	q.find(Gates[trace.GateClientTravelling])
	q.seamlessProgress()
	return true
}

// seamlessProgress says who has yet to arrive.
func (q *inquiry) seamlessProgress() {
	if !q.isInTransit() {
		return
	}
	ours, theirs := q.j.Journey(server), q.j.Journey(q.client)
	if ours.IsUnderway() {
		q.find(InTransit, departure(server, ours.Started))
	}
	switch {
	case !q.isHere(q.client) || q.j.Peer(server, q.client).Arrived.Happened():
	case theirs.Started.Seq < ours.Started.Seq:
		q.find(NotToldYet)
	case theirs.IsUnderway():
		q.find(InTransit, departure(q.client, theirs.Started))
	case !ours.IsUnderway():
		q.find(ArrivalUnder, onTrip(Entered, q.client, theirs.Loaded.Stamp))
	}
}

// The findings about an actor that a travel has ended.
var (
	LeftWithMap = cause("UWorld.Browse", chTravel, "{name} ended in frame {destroyed}, when the server left "+
		"its map. It had EndPlay, and not Destroyed.")
	PlacedStays = remark(" A placed actor is part of its map, and never travels.")
	NotListed   = cause(seamlessTick, chTravel, " A seamless travel keeps controllers and player states, and "+
		"of the rest only what the game mode's GetSeamlessTravelActorList names, on both legs.")
	NothingKept = remark(" A hard travel keeps no actor at all.")
	StillInMap  = remark(" {client}'s copy goes when the server's news reaches it, or when it leaves that map " +
		"too.")
)

func (q *inquiry) leftBehind() {
	q.find(LeftWithMap, q.ended(q.Object))
	ours := q.j.Journey(server)
	switch end := q.j.End(q.Object); {
	case q.isPlaced():
		q.find(PlacedStays)
	case ours.Started.Seq > end.Seq: // that was an earlier travel
	case ours.Started.Event.Trip == trace.TripSeamless:
		q.find(NotListed)
	default:
		q.find(NothingKept)
	}
}

// goesWithMap reports whether the subject ended with the server's map, and says what that means for a copy.
func (q *inquiry) goesWithMap() bool {
	if q.j.End(q.Object).Rule.Occasion != trace.OfTravel {
		return false
	}
	if q.has() {
		q.find(StillInMap)
	}
	return true
}

// EarlierLoad is for a client that is still in a map which the server has since loaded again.
var EarlierLoad = cause("", chTravel, "{client} loaded its copy in frame {created}, and the server has loaded that "+
	"map "+
	"anew since. The two are different actors of one name, and nothing passes between them.")

func (q *inquiry) fromEarlierLoad() bool {
	twin := journal.ActorOf(q.twin())
	created := q.j.Facts(twin).Created
	isOlder := created.Seq < q.birth().Seq && created.Seq < q.j.Journey(server).Left.Seq
	if !q.isPlaced() || !created.Happened() || !isOlder ||
		q.j.Journey(q.client).Loaded.Seq > q.j.Journey(server).Started.Seq {
		return false
	}
	q.find(EarlierLoad, q.when(Created, twin, "", created.Stamp))
	if !q.disconnected() {
		q.seamlessProgress()
	}
	return true
}

// The findings about a value that an actor's predecessor had.
var (
	WasBefore = remark("Before the server came to {map}, in frame {entered}, {path} was {value}. That was " +
		"another actor, {earlier}.")
	NotCopied = cause("APlayerState.CopyProperties", chTravel, " A seamless travel gives each player a new "+
		"player state, which has only what the old one's CopyProperties gives it. Copy {property} there.")
	ScoreIsReset = cause("APlayerState.CopyProperties", chTravel, " The old player state's Score is reset "+
		"before CopyProperties runs. Keep a running total in a property of your own, and copy that.")
	NotHandedOver = cause(handleTraveller, chTravel, " The new game mode replaced the controller, and the new "+
		"one has only what SeamlessTravelTo gives it.")
	MadeAfresh = cause(seamlessTick, chTravel, " Each map makes its own game mode, game state, pawns and "+
		"placed actors. Keep the value in a player state, or in an actor that GetSeamlessTravelActorList "+
		"names.")
	HardForgets = cause("UWorld.Browse", chTravel, " That travel was a hard one, which keeps no actor and "+
		"calls no CopyProperties. Travel seamlessly, or pass the value as an option of the URL.")
	NoLoginOnTravel = cause(handleTraveller, chTravel, "The server came here by seamless travel, in frame "+
		"{entered}. The players that it brought never logged out, so they get no PreLogin or PostLogin. "+
		"HandleStartingNewPlayer runs for them and for new players alike.")
)

// lostInTravel points out a property that is as its actor began, and was not in the last map's actor of that label.
func (q *inquiry) lostInTravel() {
	ours, facts := q.j.Journey(server), q.j.Facts(q.Object)
	old := journal.Base(facts.Replaces.Event.Old)
	if old == nil && q.Object == q.actor() {
		old = q.earlier()
	}
	crossed := old != nil && q.j.Facts(old).Created.Seq < ours.Loaded.Seq && ours.Loaded.Seq < q.birth().Seq &&
		q.j.End(old).Seq > ours.Before.Seq && ours.Before.Happened()
	if !crossed || !q.lives(q.Object) || !q.isUntouched() {
		return
	}
	was, differs := q.lastValue(old)
	if !differs {
		return
	}
	q.find(WasBefore, onTrip(Entered, server, ours.Loaded.Stamp), word("map", ours.Loaded.Event.Map),
		word("path", q.Property.Name), word("value", q.value(was)), word("earlier", q.name(old)))
	switch replaced := facts.Replaces.Happened(); {
	case ours.Before.Event.Trip != trace.TripSeamless:
		q.find(HardForgets)
	case !replaced:
		q.find(MadeAfresh)
	case !is(q.Object, hook.PlayerState):
		q.find(NotHandedOver)
	case q.isScore():
		q.find(ScoreIsReset)
	default:
		q.find(NotCopied)
	}
}

func (q *inquiry) isScore() bool {
	return is(q.Object, hook.PlayerState) && q.Property.Name == "Score" && q.Property.Owner.IsNative()
}

// isUntouched reports whether the property is the game's own, or the score, and has the value that it started with.
func (q *inquiry) isUntouched() bool {
	if q.Property.Owner.GetOuter().GetName() == "/Script/Engine" && !q.isScore() {
		return false
	}
	differs := q.differsFromStart()
	for _, leaf := range journal.Leaves(q.Object, q.Property) {
		if differs(leaf) {
			return false
		}
	}
	return !q.j.Facts(q.Object).Wrote[q.Property.Name].Happened()
}

// lastValue returns what another actor ended with in the subject's property, and whether the subject's differs.
func (q *inquiry) lastValue(old *object.UObject) (was trace.Text, differs bool) {
	p := old.GetClass().FindProperty(q.Property.Name)
	if p == nil {
		return was, false
	}
	was = journal.Value(old, p)
	if changed := q.j.Facts(old).Changed[p.Name]; q.isScore() && changed.Happened() {
		was = changed.Event.New
	}
	now := journal.Value(q.Object, q.Property)
	return was, was.Format != now.Format
}

// noLogin follows an answer about a hook of the login, under a game mode that began with travellers.
func (q *inquiry) noLogin(h *hook.Hook) {
	ours := q.j.Journey(server)
	if (h == hook.PostLogin || h == hook.PreLogin) && ours.Before.Event.Trip == trace.TripSeamless &&
		q.lives(q.Object) &&
		q.birth().Seq > ours.Loaded.Seq {
		q.find(NoLoginOnTravel, onTrip(Entered, server, ours.Loaded.Stamp))
	}
}
