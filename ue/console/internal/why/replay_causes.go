package why

// The demo machine is in the past, so nothing here compares it with the server's present, and nothing is promised.

const (
	chReplays      = 28
	tickDemoRecord = "recorder.TickDemoRecord"
	gotoTime       = "UDemoNetDriver.GotoTimeInSeconds"
)

// Cued is the claim that something is at a time in the recording. Its citation has that time, as words, for a Value.
const Cued Claim = "cued"

// The findings about the demo machine.
var (
	Playing = cause("", chReplays, "demo is playing the recording {recording}. It is a client whose server is a file, "+
		"so it has no link to the game, no game mode and no player.")
	PlaybackEnded  = remark("It has come to the end, and stands still until a `demoscrub`.")
	PlaybackFailed = remark("The playback has stopped: {reason}.")
	MadeElsewhere  = cause("", chReplays, "I do not know what the server left out of this recording, or what it holds "+
		"further on: this world did not record {name}. `decode {recording}` lists what is in it.")

	PlayedSpawn   = cause("", chReplays, "demo has {name}, which the recording spawned at {cued}.")
	PlayedWithMap = cause("", chReplays, "demo has {name}, which it loaded with the map.")
	PlayedOwn     = cause("", chReplays, "demo made {name} for itself. It is not in the recording.")
	PlayedPart    = cause("", chReplays, "demo has {name}, as a part of {actor}.")
	NotPlayed     = remark("demo has no {name} now.")
	RemadeByJump  = cause(gotoTime, chReplays, "A jump made this copy of {actor} anew, {origin}. It has "+
		"only what replicates: whatever an earlier copy had worked out for itself is gone.")
	LeftOutAsOwn = cause("recorder.shouldReplicateActor", chReplays, "A player's controller is never "+
		"recorded: it replicates to its own player alone, and a recording is nobody's.")
	LeftOutByFlag = cause("recorder.shouldReplicateActor", chReplays, "{actor} had "+
		"bRelevantForNetworkReplays off, so the recording has nothing of it.")
	LeftOutAsLocal = cause(tickDemoRecord, chReplays, "{actor} did not replicate while the recording was "+
		"made, and a recording holds only what does. That is why a playback has no game mode.")
	SpawnsLater  = cause("", chReplays, "The recording has it from {cued}, which demo has not reached.")
	EndedEarlier = cause("", chReplays, "The recording removes it at {cued}, which demo has passed.")
	LetGoEarlier = cause(gotoTime, chReplays, "{actor} was torn off or temporary, and its channel closed at {cued}. "+
		"demo began from a later checkpoint, which like a late joiner gets no such actor.")
	LevelNotPlayed = cause("", chReplays, "It is in a sublevel that the server had not loaded at this time in the "+
		"recording, and demo follows the server's levels.")
	MadeTooLate   = cause("", chReplays, "The server made {name} after the recording.")
	NeverInAFrame = cause(tickDemoRecord, chReplays, "No frame of the recording has anything of {name}. It "+
		"is written at demo.RecordHz, and takes an actor that is awake and replicating then.")
	SubobjectWithheld = cause(canReplicate, chReplays, "{barred} was listed with {condition}, which kept it out of "+
		"the recording's updates: {rule}")

	ClockOnDemo    = remark("On demo it is set by each {property} that is played, and moved by as much as each jump.")
	PlayedValue    = remark("demo has {theirs}.")
	ValueFromFrame = cause("", chReplays, " The recording last wrote {property} there at {cued}.")
	ValueFromJump  = cause(gotoTime, chReplays, " It was last written by the checkpoint at {cued}.")
	ValueUnread    = cause("", chReplays, " Nothing that it has read since this copy was made has set "+
		"{property}.")
	WroteOnDemo = remark(" Code on demo has set it since, in frame {wrote}.")
	ValueLater  = cause("", chReplays, "The recording has a value for it at {cued}, which demo has not "+
		"reached.")
	ValueNever = cause(tickDemoRecord, chReplays, "No frame of the recording has a value for it. A frame "+
		"holds only what differs from the last, and the first, what differs from the class's default.")
	ValueRetyped = cause("FObjectReplicator.findField", chReplays, "The recording has a {property} of "+
		"another type, whose bits are stepped over.")
	ValueNotTagged = cause("", chReplays, "{property} is not replicated, so no recording holds it. Only "+
		"code that runs on demo can set it there.")
	ValueWithheld = cause(filterChangeList, chReplays, "{property} is {condition}, which kept a value out "+
		"of the recording: {rule}")
	ValueInactive = cause(filterChangeList, chReplays, "An active override had {property} switched off, "+
		"which kept a value out of the recording.")

	OnlyMulticasts = cause("AActor.processRemoteFunction", chReplays, "{path} is not a multicast, and only "+
		"multicasts are recorded. Any other call goes by its actor's owning connection, and a recording owns "+
		"nothing.")
	CallPlayed = cause("", chReplays, "{function} last ran on demo's copy when the recording reached "+
		"{cued}.")
	CallJumped = cause("FObjectReplicator.skipsCall", chReplays, "The recording calls {function} at "+
		"{cued}, and a jump passed over that without running it (demo.FastForwardIgnoreRPCs).")
	CallBefore = cause(gotoTime, chReplays, "The recording calls {function} at {cued}, which this copy "+
		"never read: a jump began from a later checkpoint, and a checkpoint holds no calls.")
	CallLater = cause("", chReplays, "The recording calls {function} at {cued}, which demo has not "+
		"reached.")
	CallNever      = cause("", chReplays, "No frame of the recording has a call of {function} on {name}.")
	CallCrowdedOut = cause("FObjectReplicator.QueueRemoteFunctionBunch", chReplays, "The recording dropped "+
		"at least one: it is unreliable, and only {limit} may wait for one recorded update "+
		"(net.MaxRPCPerNetUpdate).")

	RanOnDemo    = cause("", chReplays, "{path} last ran on demo's copy in frame {ran}.")
	NotRunOnDemo = cause("", chReplays, "{path} has not run on demo's present copy.")
)

// replayRules says why each condition is false for a recording.
var replayRules = map[string]string{
	"COND_OwnerOnly":      "a recording owns nothing. COND_ReplayOrOwner lets it in.",
	"COND_InitialOrOwner": "a recording owns nothing, so it has only the value from when a channel opened.",
	"COND_InitialOnly":    "it has only the value from when a channel opened.",
	"COND_AutonomousOnly": "every actor is a simulated proxy to a recording.",
	"COND_NetGroup":       "a recording is in none of its groups.",
	"COND_Never":          "that is sent to nobody.",
}
