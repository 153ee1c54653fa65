package trace

// A Recorded wraps an event of a replay's recording driver. That driver has shadows, NetGUIDs and a connection of its
// own, so its events say nothing of the game's.
type Recorded struct {
	Event Event
}

// A ReplayStep is one thing that a replay's driver does.
type ReplayStep uint8

// The steps of a recording, and then of a playback.
const (
	ReplayStarted         ReplayStep = iota // the recording has begun
	ReplayFrameWritten                      // it holds whatever has been Recorded since the last
	ReplayCheckpointSaved                   // of Count actors
	ReplayStopped                           // Reason says why, unless the game asked

	ReplayFrameRead // its packets follow
	ReplayRewound   // the replicated actors are about to be destroyed, and the checkpoint at Seconds loaded
	ReplayJumpBegun // towards Seconds
	ReplayJumpEnded // at Seconds, after Count frames; the OnReps that were put off follow
	ReplayEnded     // Reason says why, unless the recording ran out
)

// A ReplayProgress reports a step, at a time that counts from the start of the recording.
type ReplayProgress struct {
	Step    ReplayStep
	Seconds float64
	Count   int
	Reason  string
}

// An Omission is why a recording lacks an actor.
type Omission uint8

// The omissions.
const (
	OmittedController Omission = iota // it is a player's controller
	OmittedByFlag                     // bRelevantForNetworkReplays is false
)

// A ReplayOmitted reports an actor that replicates, and that a recording leaves out.
type ReplayOmitted struct {
	Actor    Object
	Omission Omission
}

// A ReplayCallSkipped reports a recorded call that did not run, because a jump passed over it.
type ReplayCallSkipped struct {
	Object   Object
	Function string
}

// A ReplayFieldSkipped reports a recorded property, parameter or call that this build cannot use. Each is reported
// once, for the first object that has it.
type ReplayFieldSkipped struct {
	Object  Object
	Name    string
	Retyped bool // the name is there, with another type
}

func (Recorded) event()           {}
func (ReplayProgress) event()     {}
func (ReplayOmitted) event()      {}
func (ReplayCallSkipped) event()  {}
func (ReplayFieldSkipped) event() {}
