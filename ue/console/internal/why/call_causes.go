package why

import "github.com/replbook/replbook/ue/trace"

const (
	callspace     = "AActor.GetFunctionCallspace"
	processRemote = "UNetDriver.ProcessRemoteFunction"
	receivedRPC   = "FObjectReplicator.ReceivedRPC"
)

// Routes holds a cause for each route. Blanks: caller, kind, owners.
var Routes = map[trace.Route]*Cause{
	trace.RouteDying: cause(callspace, chCalls,
		"{actor} had been destroyed, and a destroyed actor sends nothing, so it ran on {caller} alone.",
	).briefly("runs here alone: its actor is destroyed"),
	trace.RouteStandalone: cause(callspace, chCalls,
		"A standalone game has no network, so it ran where it was called.",
	).briefly("runs here: there is no network"),
	trace.RouteMulticast: cause(callspace, chCalls,
		"A multicast runs on the server too, so it ran there at once.",
	).briefly("runs here, and is multicast"),
	trace.RouteMulticastLocal: cause(callspace, chCalls,
		"It ran on {caller} alone. Only the server can multicast, and only on an actor that replicates.",
	).briefly("runs here alone: it cannot be multicast"),
	trace.RouteAlreadyThere: cause(callspace, chCalls,
		"A {kind} RPC called on {caller} is already on its own side, so it ran there as a plain call, and nothing "+
			"was sent.",
	).briefly("runs here: this is the side that it is for"),
	trace.RouteHostOrUnowned: cause(callspace, chCalls,
		"It ran on {caller}, and nothing was sent: {actor} had no owning connection to send it on.{owners}",
	).briefly("runs here: no remote player owns its actor"),
	trace.RoutePlayerGone: cause(callspace, chCalls,
		"It ran nowhere: the player who owned {actor} has left.",
	).briefly("is absorbed: its player has left"),
	trace.RouteNotReplicated: cause(callspace, chCalls,
		"It ran nowhere: {actor} does not replicate, so it has no counterpart on the other machine.",
	).briefly("is absorbed: its actor does not replicate"),
	trace.RouteRemote: cause(callspace, chCalls, "").briefly("is called, to run on the other machine"),
}

// Outcomes holds a cause for each outcome of a call. Blanks: caller, callee, reached, limit, relevancy, owners.
var Outcomes = map[trace.CallOutcome]*Cause{
	trace.CallWritten: cause(processRemote, chInsideRPC,
		"It is in a bunch for {callee}, which leaves at the end of the frame.",
	).promising(Comes).briefly("is written into a bunch"),
	trace.CallQueued: cause(processRemote, chInsideRPC,
		"It is queued for {callee}. An unreliable multicast waits for {actor}'s next update, and goes after its "+
			"properties.",
	).briefly("waits, to follow the properties"),
	trace.CallAwaitingChannel: cause(processRemote, chInsideRPC,
		"It is waiting: {actor}'s last channel to {callee} is closing, and a new one can open when that is acked.",
	).briefly("waits for a channel"),
	trace.CallNoOwningConnection: cause(processRemote, chCalls,
		"It was dropped on {caller}: No owning connection. A client can call a Server RPC only on an actor that "+
			"it owns.{owners}",
	).promising(Never).briefly("is dropped: no owning connection"),
	trace.CallNoChannel: cause(processRemote, chInsideRPC,
		"It was dropped on {caller}: {actor} had no channel to {callee}, and none could be opened.",
	).promising(Never).briefly("is dropped: its actor has no channel"),
	trace.CallIrrelevant: cause(processRemote, chCalls,
		"It was not sent to {callee}, to which {actor} was not relevant: {relevancy}. A call is never made up for "+
			"later; what must last belongs in a replicated property.",
	).promising(Never).briefly("is not sent: its actor is not relevant"),
	trace.CallSaturated: cause(isNetReady, chPriority,
		"It was dropped on {caller}: it is unreliable, and the connection to {callee} was saturated.",
	).promising(Never).briefly("is dropped: the connection is saturated"),
	trace.CallOverLimit: cause("FObjectReplicator.QueueRemoteFunctionBunch", chInsideRPC,
		"It was not sent to {callee}: net.MaxRPCPerNetUpdate lets {limit} calls of one unreliable multicast wait "+
			"for an update, and that many were waiting already.",
	).promising(Never).briefly("is dropped by net.MaxRPCPerNetUpdate"),
	trace.CallTooBig: cause("UChannel.SendBunch", chChannels,
		"It was refused on {caller}: it is too big. A bunch holds at most {limit} bytes, and an array's length is "+
			"limited too. Send the data in parts, a few in each frame.",
	).promising(Never).briefly("is refused: it is too big"),
	trace.CallUnsupported: cause("FNetGUIDCache.SupportsObject", chReferences,
		"It was dropped on {caller}: the subobject that it was called on does not replicate and has no stable "+
			"name, so {callee} could not be told which is meant.",
	).promising(Never).briefly("is dropped: its object has no NetGUID"),
	trace.CallLevelNotVisible: cause(hasLevel, chLevels,
		"It was not sent to {callee}, which had not reported the sublevel of {actor} as visible. That holds for a "+
			"reliable call too, and it is never made up for later.",
	).promising(Never).briefly("is not sent: that client does not show its level"),
	trace.CallAttached: cause(attachCall, chIris,
		"It is attached to {actor} for {callee}, and goes in that actor's next batch, after any properties.",
	).briefly("is attached to its actor"),
	trace.CallOutOfScope: cause(attachCall, chMovingToIris,
		"It was dropped on {caller}: Iris was not replicating {name} to {callee}. That holds for a reliable call "+
			"too, and it is never made up for later.",
	).promising(Never).briefly("is dropped: its object is out of scope"),

	trace.CallRan: cause(receivedRPC, chCalls,
		"It ran on {callee} in frame {reached}.",
	).briefly("runs"),
	trace.CallDelayed: cause(receivedRPC, chReferences,
		"It reached {callee} in frame {reached}, and waits there under net.DelayUnmappedRPCs until the objects in "+
			"it, and in the calls before it, have arrived.",
	).briefly("waits for a reference"),
	trace.CallNotOwner: cause(receivedRPC, chCalls,
		"The server ignored it in frame {reached}: by the server's own account, {caller} did not own {actor} when "+
			"it arrived.{owners}",
	).briefly("is ignored: its sender is not the owner"),
	trace.CallWrongDirection: cause(receivedRPC, chCalls,
		"It was ignored in frame {reached}: {callee} does not accept that kind of RPC from {caller}.",
	).briefly("is ignored: it does not travel that way"),
	trace.CallFailedValidation: cause(receivedRPC, chCalls,
		"{path}_Validate returned false on {callee} in frame {reached}, so it did not run, and {caller} was "+
			"disconnected.",
	).briefly("fails validation"),
}

// The other findings about a call.
var (
	NeverCalled  = remark("{name}.{path} has not been called on any machine here.")
	OnlyEarlier  = remark("Nothing has called {path} on the present {name}, so this is about the one before it.")
	LastCalled   = remark("{caller} last called {name}.{path}, {sort} RPC, in frame {called}.")
	OneOfMany    = remark(" This is about the last of {calls} in that frame.")
	HostHearsToo = remark(" The host is a player, so code that also plays the effect directly plays it twice for the " +
		"host.")
	MoreClients  = remark("It was meant for {clients} too; name one to ask about it.")
	OwnerAlone   = remark("A {kind} RPC goes to the owning connection alone, which was {owner}'s.")
	NotConnected = remark("{client} was not in the game at the time, so it was not sent there.")

	CallThroughOwned = remark(" Call it through an actor that {caller} does own, such as its controller or pawn.")
	OwnerCameLater   = remark(" The call came too early: its {leaf} arrived in frame {arrived}.")
	OwnerSetLater    = remark(" The call came too early: the server found its new Owner in frame {changed}.")
	OwnerUnseen      = remark(" On the server its Owner is {owner}.")
	OwnerClosed      = cause(processRemote, chCalls, "It was dropped on the server: No owning connection. The "+
		"connection that owned {name} had just closed.")
	SeeConnection   = remark(" See `why {other}`.")
	ClientsOpenNone = remark(" A client never opens one.")
	ChannelSlept    = cause("", chDormancy, " The last closed in frame {shut}, when {actor} fell dormant. Call "+
		"through an actor that stays awake, such as the player's controller.")
	WindowWasFull = cause(isNetReady, chPackets, "It was dropped on {caller}: it is unreliable, and {count} packets "+
		"to {callee} were unanswered, which is as many as may be. Bandwidth was not the cause.").promising(Never)
	QueuedInVain = cause("FObjectReplicator.QueueRemoteFunctionBunch", chInsideRPC, "It never went to {callee}. An "+
		"unreliable multicast waits for {actor}'s next update, and none came before {end}.").promising(Never)
	MakeItReliable = remark(" A reliable multicast is sent at once, so make it Reliable; or let the actor live " +
		"a little longer, with its mesh hidden.")
	InRefusedUpdate = cause("UChannel.SendBunch", chChannels, "It never went to {callee}: it was written into an "+
		"update that was refused in frame {refused}, for being too big.").promising(Never)

	DidNotRun  = remark("It did not run on {callee}.")
	HasNotRun  = remark("It has not run on {callee}.")
	CalleeAway = remark("{callee} is in another process.")
	CallAcked  = remark(" It has acked packet {carried}, which carried the call.")
	NoReceiver = cause("UActorChannel.ProcessBunch", chInsideRPC, " Its bunch arrived in packet {brought}, but "+
		"{callee} had no live copy of {name} to run it on.").promising(Never)
	NeverResent = cause("", chCalls, "An unreliable call is never sent again.").promising(Never)

	CameIn        = remark(" It came in packet {brought}.")
	CameResent    = remark(" Packet {missed} was lost with it, and it was sent again in packet {brought}.")
	CameAndWaited = remark(" It arrived in frame {landed}, and waited for an earlier reliable bunch of its channel.")
	OrderIsLocal  = cause("UChannel.ReceivedRawBunch", chInsideRPC, "Reliable calls keep their order on one actor's "+
		"channel alone, so calls on other actors may have overtaken it.")

	ArgumentsDiffer = remark("It was called with ({here}), and ran with ({there}).")
	ArgumentRounded = cause("", chBits, " A parameter's type rounds it on the wire, or leaves parts out.")
	RunsOnlyOnce    = remark(" A property would be filled in later, but a call runs only once.")
	DelayIt         = remark(" `cvar net.DelayUnmappedRPCs 1` makes a client hold a reliable call until its objects " +
		"have arrived.")
	SawOldValue = cause(processRemote, chInsideRPC, "On {callee} it ran before that frame's change to {leaves}, and "+
		"so saw the older value. A call is written when it is made, and properties at the end of the frame. Pass the "+
		"value as an argument, or act in its OnRep.")
	Latecomers = cause("", chCalls, "It never ran on the {copies}, which came later. A multicast is an event, and is "+
		"not kept for those who join or come back in range. What must last belongs in a replicated property, with an "+
		"OnRep.")
)
