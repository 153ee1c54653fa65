package replay

// Package demo makes and plays recordings, and package ue has the connections. These are what passes between them.

// Unloaded goes before a sublevel's name, in a frame of ours, to say that it has gone.
const Unloaded = "-"

// A Recorder is a transport that writes a replay. The engine knows one by this method, and calls it as it makes the
// driver.
type Recorder interface {
	RecordFrom(Source)
}

// A Player is a transport that reads a replay, and is known likewise.
type Player interface {
	MapName() string
	PlayThrough(Sink)
}

// A Source is the connection that a recording is made through. Its packets go to its driver's transport.
type Source interface {
	// EndFrame flushes the packets, counts them as acked, and returns a frame with the tables that they need.
	EndFrame() Frame
	// SaveCheckpoint must follow an EndFrame. It sends a checkpoint's packets, and returns the rest of it. One that is
	// not whole lacks an actor that was too big for a bunch.
	SaveCheckpoint() (checkpoint Checkpoint, actors int, whole bool)
}

// A Sink is the driver that a recording is played through. After an error it reads nothing until Rewind.
type Sink interface {
	ReadFrame(*Frame) error
	// Rewind destroys all that has been read.
	Rewind()
	// LoadCheckpoint must follow a Rewind.
	LoadCheckpoint(*Checkpoint) error
	// FastForward runs read as one jump, which moves by some seconds.
	FastForward(seconds float64, read func())
	// SetTimeDilation scales the world's time. At 0 nothing ticks.
	SetTimeDilation(float64)
}
