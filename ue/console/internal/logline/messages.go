package logline

// A Message is one that Unreal logs. The fidelity page says which of these wordings are confirmed.
type Message struct {
	Phrase  string // the part that does not vary
	Opening string // how it begins, if that is neither Phrase nor the name of a function
	Meaning string // Markdown, with ´ for a backtick, and blanks for explain
	Clinic  string // the file of its entry, if it has one
	Chapter int
}

// Messages are tried in order.
var Messages = []Message{{
	Phrase: "No owning connection for", Clinic: "server-rpc-does-nothing", Chapter: 4,
	Meaning: "The call to {Function|an RPC} was dropped on the machine that made it. It travels over the connection " +
		"of the player who owns {actor|the actor}, and here the chain of owners leads to no such player. A client " +
		"can call the server only through what it owns: its controller, its pawn, or an actor that the server has " +
		"given it with ´SetOwner´.",
}, {
	Phrase: "while actor is being destroyed", Opening: "Remote function",
	Clinic: "death-effect-never-plays", Chapter: 14,
	Meaning: "The call to {function|an RPC} was dropped, because ´Destroy´ had been called on its actor already. " +
		"Make the call first, and make it reliable.",
}, {
	Phrase: "NOT Supported", Clinic: "rpc-argument-is-null", Chapter: 12,
	Meaning: "A property or an argument points to an object that the other machine has no way to find: it is not " +
		"replicated, and has no name that is the same everywhere. It arrives as null. Replicate that object, or " +
		"send the data in it.",
}, {
	Phrase: "Connection TIMED OUT", Chapter: 6,
	Meaning: "Nothing arrived from the other end for {Threshold|too many} seconds, so this end closed the " +
		"connection. The link may be down, or the other machine may have stopped ticking: in a long load, at a " +
		"breakpoint, or in a crash. Read that machine's log for the same moment.",
}, {
	Phrase: "Your connection to the host has been lost", Opening: "Network Failure", Chapter: 8,
	Meaning: "The client's connection has closed. This line follows any close, and gives no cause. Look at the " +
		"warnings just before it, and at the server's log.",
}, {
	Phrase: "Host closed the connection", Opening: "Network Failure", Chapter: 8,
	Meaning: "The host shut its net driver down. It quit, or it opened a level, which leaves the clients behind. " +
		"To take them along, use ´ServerTravel´.",
}, {
	Phrase: "Reliable partial bunch overflows reliable buffer", Clinic: "reliable-overflow", Chapter: 7,
	Meaning: "One large reliable message was cut into more pieces than its channel had room for, and the " +
		"connection is closed. Send less at a time, and wait for an answer between the parts.",
}, {
	Phrase: "Reliable buffer overflow", Opening: "Closing connection", Clinic: "reliable-overflow", Chapter: 7,
	Meaning: "A channel had too many reliable messages waiting for their acks, and the connection is closed. The " +
		"call that did not fit was {function|an RPC}, but the cause is whatever filled the channel: usually a " +
		"reliable RPC that is called every frame.",
}, {
	Phrase: "Outgoing reliable buffer overflow", Opening: "Network Failure", Clinic: "reliable-overflow", Chapter: 7,
	Meaning: "A channel had too many reliable messages waiting for their acks, and the connection is closed. " +
		"Look for a reliable RPC that is called every frame, or a very large one.",
}, {
	Phrase: "Attempted to send bunch exceeding max allowed size", Clinic: "big-array-actor-never-appears", Chapter: 7,
	Meaning: "One actor's update, or one call, is over 64 KB, and was not sent. Look for a big array.",
}, {
	Phrase: "Received a partial bunch exceeding max allowed size", Clinic: "big-array-actor-never-appears", Chapter: 7,
	Meaning: "The other end sent one update, or one call, that is larger than this end will put together. Look " +
		"for a big array.",
}, {
	Phrase: "Stably named sub-object not found", Opening: "ReadContentBlockHeader", Clinic: "objects-null-or-twice",
	Chapter: 13,
	Meaning: "The server sent an update for {Component|a component} by name, expecting this machine to have made " +
		"its own, and it has none of that name. Look for a default subobject that only the server creates, or " +
		"that this machine has destroyed.",
}, {
	Phrase: "ReadContentBlockPayload FAILED", Chapter: 13,
	Meaning: "A part of an actor's update could not be read, and the connection is closed. The cause is in the " +
		"line before this one, which is often about a subobject that was not found.",
}, {
	Phrase: "SerializeNewActor failed to find", Chapter: 13,
	Meaning: "The server opened a channel for an actor that this machine can neither find nor spawn. A placed " +
		"actor is missing from its copy of the map, or the class of a spawned one could not be loaded. Check that " +
		"both ends have the same content.",
}, {
	Phrase: "Server connection received: ActorChannelFailure", Chapter: 13,
	Meaning: "A client has told the server that it could neither find nor spawn an actor. That client's log says " +
		"more, in a line about ´SerializeNewActor´.",
}, {
	Phrase: "Unable to resolve default guid from client", Opening: "InternalLoadObject", Clinic: "rpc-argument-is-null",
	Chapter: 12,
	Meaning: "A client passed {ObjectName|an object} to a Server RPC by name, and the server has nothing of that " +
		"name: it exists on the client alone. The argument is null.",
}, {
	Phrase: "ReceivePropertiesForRPC - Mismatch read", Chapter: 14,
	Meaning: "The arguments of {Function|an RPC} did not take up the bits that were sent for them. Either the two " +
		"ends were built from different code, or a struct's ´NetSerialize´ does not read what it writes.",
}, {
	Phrase: "Replicator.ReceivedBunch failed", Chapter: 14,
	Meaning: "An update or a call for {RepObj|an object} was refused, and the connection is closed. It could not be " +
		"read, or an RPC's ´_Validate´ returned false. The lines before this one should say which.",
}, {
	Phrase: "Client connecting with invalid version", Opening: "NotifyControlMessage", Chapter: 8,
	Meaning: "A client was turned away at its first message, because its network version is not the server's. " +
		"The two are different builds.",
}, {
	Phrase: "saved moves (timing out or very bad ping?)", Opening: "Hit limit of", Chapter: 19,
	Meaning: "The client has made so many moves without an answer from the server that it has thrown them away. " +
		"The link is down or saturated, or the server is not running this character's moves.",
}, {
	Phrase: "TimeStamp expired", Chapter: 19,
	Meaning: "A move reached the server after a later one had been run, and was ignored. Now and then that is " +
		"harmless: packets overtake one another.",
}, {
	Phrase: "could not resolve the new relative movement base actor", Opening: "ClientAdjustPosition_Implementation",
	Clinic: "reference-null-at-first", Chapter: 19,
	Meaning: "The server corrected a character's position relative to what it stands on, and this client cannot " +
		"tell which object that is, so it ignored the correction. The floor must be replicated, or be part of the " +
		"map. Movement bases are not modelled here.",
}, {
	Phrase: "that was not tagged to replicate", Opening: "Attempt to replicate property",
	Clinic: "replicated-property-never-arrives", Chapter: 3,
	Meaning: "´GetLifetimeReplicatedProps´ lists {property|a property}, but its ´UPROPERTY´ says neither " +
		"´Replicated´ nor ´ReplicatedUsing´. It needs both the tag and the listing.",
}, {
	Phrase: "was not registered in GetLifetimeReplicatedProps", Opening: "Property ",
	Clinic: "replicated-property-never-arrives", Chapter: 3,
	Meaning: "A property is tagged ´Replicated´, and ´GetLifetimeReplicatedProps´ does not list it. Add its " +
		"´DOREPLIFETIME´ or, if it is inherited, the call to ´Super´.",
}}
