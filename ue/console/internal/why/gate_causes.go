package why

import "github.com/replbook/replbook/ue/trace"

const (
	buildConsiderList = "UNetDriver.ServerReplicateActors_BuildConsiderList"
	prioritizeActors  = "UNetDriver.ServerReplicateActors_PrioritizeActors"
	processActors     = "UNetDriver.ServerReplicateActors_ProcessPrioritizedActors"
	graphDefault      = "UReplicationGraph.ReplicateActorListsForConnection_Default"
	replicateActor    = "UActorChannel.ReplicateActor"
	isNetReady        = "UNetConnection.IsNetReady"
)

// Gates holds a cause for each gate. A test fails until a new gate has one. inquiry.decision fills the blanks.
var Gates = map[trace.Gate]*Cause{
	trace.GateNotReplicated: cause("AActor.SetReplicates", chRoles,
		"{name} does not replicate: its RemoteRole is ROLE_None, so it never gets a channel, whatever its "+
			"properties are tagged. Give its class bReplicates, or call {name}.SetReplicates(true) on the server.",
	).promising(Never).briefly("does not replicate"),
	trace.GateNotDue: cause(buildConsiderList, chPriority,
		"{name} is waiting for its turn, which comes in {left}: its NetUpdateFrequency is {frequency} a "+
			"second{slowed}. {name}.ForceNetUpdate() would give it one at once.",
	).promising(GetsTurn).briefly("not due"),
	trace.GateDormantInitial: cause(buildConsiderList, chDormancy,
		"{name} {initial}, so the server never looks at it, and clients keep the map's values. Call "+
			"{name}.FlushNetDormancy() before changing it.",
	).promising(Never).briefly("asleep since the map loaded"),
	trace.GateConnectionNotReady: cause("UNetDriver.ServerReplicateActors_PrepConnections", chRelevancy,
		"The server replicates nothing to {client}: a connection must have logged in, and have been heard from "+
			"lately. {silence}",
	).briefly("the connection is not ready"),
	trace.GateClientTravelling: cause("APlayerController.HasClientLoadedCurrentWorld", chTravel,
		"{name} is held back by a seamless travel: until {client} and the server are both in the new map, "+
			"{client} is sent no actor but its own controller.",
	).briefly("held back until the travel is over"),
	trace.GateChannelClosing: cause(processActors, chActorChannel,
		"{name}'s last channel to {client} is closing, and no new one can open until {client} has acked that.",
	).briefly("its last channel is still closing"),
	trace.GateDormant: cause(prioritizeActors, chDormancy,
		"{name} has been dormant for {client} since frame {since}. Its channel is closed and {client} keeps its "+
			"copy, but the server neither compares it nor tests its relevancy.{partial} Call "+
			"{name}.FlushNetDormancy() before changing it.",
	).promising(Never).briefly("dormant"),
	trace.GateTemporarySent: cause(prioritizeActors, chLastWords,
		"{name} is bNetTemporary: it was sent to {client} once, and is never updated or destroyed there by the "+
			"server.",
	).promising(Never).briefly("temporary, and sent already"),
	trace.GateTornOff: cause(processActors, chLastWords,
		"{name} is torn off. A client that had it now has authority over its own copy, and no other client will "+
			"get one.",
	).promising(Never).briefly("torn off"),
	trace.GateIrrelevant: cause("AActor.IsNetRelevantFor", chRelevancy,
		"{name} is not relevant to {client}, so it is not sent: {relevancy}.{copy}",
	).promising(Never).briefly("not relevant"),
	trace.GateLingering: cause(processActors, chRelevancy,
		"{name} is no longer relevant to {client}: {relevancy}. It is still updated for now; {then} in {left}.",
	).briefly("no longer relevant, and updated a little longer"),
	trace.GateStale: cause(processActors, chRelevancy,
		"{name} is not relevant to {client}: {relevancy}. It was placed in the map, so {client}'s copy is not "+
			"destroyed. It just gets no updates, and will catch up when it is relevant again.",
	).promising(Never).briefly("not relevant, so its copy goes stale"),
	trace.GateSaturated: cause(isNetReady, chPriority,
		"{name} is relevant to {client}, but in frame {decided} the connection was saturated before its turn "+
			"came.{place} It has waited {seconds}, and its priority grows as it waits. Only the ratios between "+
			"priorities count.",
	).briefly("out of bandwidth"),
	trace.GateReliableBufferFull: cause("UChannel.IsNetReady", chChannels,
		"{name}'s channel to {client} is waiting for acks of its reliable bunches, and sends no properties until "+
			"they come.",
	).briefly("its channel awaits acks"),
	trace.GateUnchanged: cause(replicateActor, chRelevancy,
		"{name} is replicating to {client}: {relevancy}. At its last turn, in frame {decided}, it had nothing to "+
			"send.",
	).briefly("replicating"),
	trace.GateSent: cause(replicateActor, chRelevancy,
		"{name} is replicating to {client}: {relevancy}. At its last turn, in frame {decided}, it sent {bytes}.",
	).briefly("replicating"),
	trace.GateLevelNotVisible: cause(hasLevel, chLevels,
		"{name} is in a sublevel that {client} has not reported as visible, so it is not sent, however relevant "+
			"it is.",
	).briefly("in a level that the client does not show"),
	trace.GateEnding: cause(writeStream, chIris,
		"{name} is back in {client}'s scope, but cannot be created there again until {client} has acked the end of "+
			"its last time in scope.",
	).briefly("the end of its last time in scope is not acked yet"),
	trace.GateHugeObject: cause(writeStream, chIris,
		"{name} waits for a huge object: a batch too big for a packet goes in parts, a connection has one such at "+
			"a time, and its actor is sent nothing else until every part is acked.",
	).briefly("waits for a huge object"),
	trace.GateNotRouted: cause("UReplicationGraph.AddNetworkActor", chGraph,
		"The replication graph routed {name} to no node, so nothing will gather it for any client. Under a graph, "+
			"IsNetRelevantFor is never asked: its class needs a route. See `graph classes`.",
	).promising(Never).briefly("routed to no node"),
	trace.GateNotGathered: cause("UReplicationGraph.ServerReplicateActors", chGraph,
		"No node of the replication graph gathers {name} for {client}. Under a graph, IsNetRelevantFor is never "+
			"asked: an actor replicates only while some node lists it, as the grid does near a viewer.{apart} `graph` "+
			"shows which node holds it.",
	).promising(Never).briefly("gathered by no node"),
	trace.GateCulled: cause(graphDefault, chGraph,
		"{node} gathers {name} for {client}, but the graph culls it: {distance}.",
	).promising(Never).briefly("gathered, but too far away"),
	trace.GateNotItsFrame: cause(graphDefault, chGraph,
		"{node} gathers {name} for {client}, but its class's ReplicationPeriodFrame puts its next turn {left} "+
			"away.",
	).promising(GetsTurn).briefly("gathered, but not due"),
	trace.GateFastShared: cause("UReplicationGraph.ReplicateActorListsForConnection_FastShared", chGraph,
		"In frame {decided} {name} went to {client} by the FastShared path alone, which carries one multicast and "+
			"no properties.",
	).briefly("sent by FastShared alone"),
	trace.GateDiedFarAway: cause("UReplicationGraph.sendNearDestructionInfos", chGraph,
		"{client} has no channel for {name}, and the graph holds back the notice until the viewer is within "+
			"{limit} units of where it died (DestructInfoMaxDistanceSquared). The viewer is {away} units from there.",
	).promising(Never).briefly("destroyed too far away to be told"),
}

// The clause that each rule of relevancy answers with. Blanks: it, client, distance, yes.
var rules = map[trace.Rule]string{
	trace.RuleUntested:       "a call opened its channel, and {it} has not been tested for relevancy since",
	trace.RuleOverridden:     "{it} has an IsNetRelevantFor of its own, which answers {yes}",
	trace.RuleAlwaysRelevant: "{it} is bAlwaysRelevant",
	trace.RuleOwned: "{it} is owned by {client}'s controller or pawn, which makes it relevant at any " +
		"distance",
	trace.RuleViewTarget: "{it} is {client}'s view target or was instigated by it, which makes it relevant at any " +
		"distance",
	trace.RuleOnlyOwner: "{it} is relevant to its owner alone (bOnlyRelevantToOwner, as every controller is), and " +
		"{client} is not that owner",
	trace.RuleHidden:         "{it} is hidden and has no collision",
	trace.RuleNoDistanceTest: "bUseDistanceBasedRelevancy is off, so {it} is relevant at any distance",
	trace.RuleDistance:       "{distance}",
}

// The rules behind an actor's not replicating, or its beginning to.
var (
	GameModeIsServers = cause("", chRoles, "A game mode exists only on the server, by design: it holds the rules, and "+
		"what clients must not see. Put what they need in the game state, which every machine has, or in a player "+
		"state. A client reaches the game mode through a Server RPC on its own controller.").promising(Never)
	BotIsServers = cause("", chRoles, "A bot's controller exists only on the server, by design. Put what clients need "+
		"in its pawn, or in a player state.").promising(Never)
	StoppedReplicating = cause("AActor.SetReplicates", chRoles, "{name} has not replicated since frame {stopped}, "+
		"when SetReplicates(false) was called{doer}. A client keeps the copy that it has, as it was.").promising(Never)
	OnlyAssigned = remark(" Its bReplicates was assigned in frame {wrote}, which tells the net driver nothing.")
	StartedLate  = remark("It did not replicate until frame {started}, when SetReplicates(true) was called{doer}.")
)

// The findings that follow a gate's.
var (
	BeforeChange  = remark(" That was before the latest change on the server: `step`, and ask again.")
	TestedEarlier = remark(" Its relevancy was last tested in frame {decided}, before the latest change on the " +
		"server: an actor with a channel is tested about once a second.")
	ControllersArePrivate = remark(" What other players must see of this one belongs in its player state.")
	PriorityIdle          = remark(" The connection has never been saturated, so its NetPriority has made no " +
		"difference: it only decides who goes first.")
	GraphGoesByClass = remark(" Setting {name}.{setting} in frame {wrote} changed nothing: a graph goes by the " +
		"settings that it has for the class.")
	LulledIn     = remark(" SetNetDormancy was last called in frame {ran}{doer}.")
	ChannelHolds = remark(" Most of those hold {cargo}.")

	TurnNextFrame = cause("", chProperties, "{name}'s turn comes at the end of the next frame, in TickFlush: "+
		"`step`.").promising(GetsTurn)
	TurnWhenGathered = cause("", chGraph, "{name}'s turn comes when the graph next gathers it and finds it due, which "+
		"can take a few frames: `step`.").promising(GetsTurn)
	NotGatheredYet = cause("", chGraph, "{name} is in range of {client}, and no node has gathered it yet. A node with "+
		"buckets lists an actor only every few frames: `step`.")
	WrittenByCall = cause("UNetDriver.ProcessRemoteFunction", chInsideRPC, "A call has just opened its channel, so "+
		"the actor was written at once. That bunch leaves at the end of the frame.")

	TooBig = cause("UChannel.SendBunch", chChannels, "{name}'s update for {client} was refused in frame {refused}: it "+
		"is too big. It came to {bytes} bytes, and a bunch holds at most {limit} (64 KB). All that is unsent goes as "+
		"one bunch, so nothing else of {name} gets through either.").promising(Never)
	Unwritable = cause("UChannel.SendBunch", chChannels, "{name}'s update for {client} was refused in frame "+
		"{refused}: it is too big ({reason}). All that is unsent goes as one bunch, so nothing else of {name} gets "+
		"through either.").promising(Never)
	MostlyOf = remark(" Most of it is {cargo}. Send that much in parts, by RPCs spread over frames, or divide it " +
		"among several actors: a client that joins later is sent a whole actor at once.")
)
