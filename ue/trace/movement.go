package trace

import "github.com/replbook/replbook/ue/core"

// A Move is one step of a player's character, as one machine ran it. The owner and the server each
// report their own, and the TimeStamp pairs them.
type Move struct {
	TimeStamp, DeltaTime float32
	Acceleration         core.FVector
	Flags                uint8

	Start, End                 core.FVector
	StartVelocity, EndVelocity core.FVector
	StartMode, EndMode         string
	MaxSpeed                   float32
	Blocker                    Object // the volume that it ran into or stood on, or nil
}

// A MovePredicted is a move that the owner has made and saved, and will send.
type MovePredicted struct {
	Character Object
	Move      Move
}

// A MoveSimulated is a client's move, run by the server.
type MoveSimulated struct {
	Character Object
	Move      Move
	// Claimed is the time since the last move, by the client's clock. Move.DeltaTime may be less.
	Claimed  float32
	TooEarly bool // it was cut short because the client's clock is ahead of the server's
}

// A MoveDiscarded is a move whose timestamp was not newer than Latest, or was no time at all.
type MoveDiscarded struct {
	Character         Object
	TimeStamp, Latest float32
}

// A MoveForced is the server moving a character itself, for the seconds that its owner has been silent.
type MoveForced struct {
	Character  Object
	Seconds    float32
	Start, End core.FVector
}

// A MoveChecked is the server's verdict on where the client said that the move just simulated ended.
type MoveChecked struct {
	Character      Object
	TimeStamp      float32
	ClientLocation core.FVector
	ClientMode     string
	Error, Limit   float32 // in centimetres
	Good           bool
}

// A MoveTrusted takes a MoveChecked's place, on a server that has been told to correct nothing.
type MoveTrusted struct {
	Character      Object
	TimeStamp      float32
	ClientLocation core.FVector
	Error          float32 // in centimetres
	Adopted        bool    // the server then put its copy at ClientLocation
}

// A MoveCorrected is the owner's handling of a ClientAdjustPosition.
type MoveCorrected struct {
	Character Object
	TimeStamp float32
	Ignored   bool // it names no saved move, and the rest is zero
	Replayed  int  // how many moves were made again
	// Before and After are where the character stood on the player's screen.
	Before, After         core.FVector
	ModeBefore, ModeAfter string
}

// Changed reports whether the player could tell. The corrections that follow the first of a run change nothing.
func (e MoveCorrected) Changed() bool { return e.Before != e.After || e.ModeBefore != e.ModeAfter }

func (MovePredicted) event() {}
func (MoveSimulated) event() {}
func (MoveDiscarded) event() {}
func (MoveForced) event()    {}
func (MoveTrusted) event()   {}
func (MoveChecked) event()   {}
func (MoveCorrected) event() {}
