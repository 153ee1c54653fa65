// Package replay reads and writes Unreal's replay files: the container around a recording's packets. Each part
// is one function that moves it in both directions. book/reference/replay-files.md has the layout.
//
// It writes what Unreal 4.23 writes, whatever the engine profile, since those are the bytes that it was checked on.
package replay

import (
	"cmp"
	"slices"
	"strconv"
)

const (
	// Format is the version of what this engine puts in the container. Raise it with any change to the bytes
	// of a recording, and go on reading the earlier ones.
	Format = 1
	// MaxPacket is the size of the largest packet, in bytes.
	MaxPacket = 2048
	// MaxFileBytes is the size of the largest file that Read takes.
	MaxFileBytes = 100 << 20
)

// A Recording is all that a replay file holds.
type Recording struct {
	Header
	Frames      []Frame
	Checkpoints []Checkpoint // in order of time
	Events      []Event
	// Damage says why the file could not be read to its end. What came before that point is whole.
	Damage error

	endMS uint32 // where the last data chunk that was read says that it ends
}

// New returns an empty recording of ours.
func New(title, mapPath, profile string, networkVersion uint32) *Recording {
	return &Recording{Header: Header{
		FileVersion: fileVersion, DemoVersion: demoVersion, EngineNetworkVersion: engineNetworkVersion,
		Title: title, NetworkVersion: networkVersion, Levels: []Level{{Path: mapPath}},
		Engine: [3]uint16{4, 23, 0}, Branch: ourBranch, Format: Format, Profile: profile,
	}}
}

// A Frame is what was recorded at one moment: what the tables gained, and then the packets that rely on it.
type Frame struct {
	Level   int32 // an index into Header.Levels
	Seconds float32
	Groups  []Group
	Exports [][]byte // each is one NetGUID and its path, in the form that an export bunch has
	Levels  []string // sublevels
	Packets [][]byte
}

// An Event is a game's note of its own, which a viewer can list without playing anything.
type Event struct {
	ID, Group, Metadata string
	TimeMS              uint32
	Data                []byte
}

// LabelEvents is the group of the events by which a recording keeps the prompt's labels for its actors. The metadata
// of one is a label, and its data a NetGUID in decimal.
const LabelEvents = "label"

// Labelled returns the NetGUID that the event gives a label to, or 0.
func (e *Event) Labelled() uint32 {
	guid, err := strconv.ParseUint(string(e.Data), 10, 32)
	if e.Group != LabelEvents || err != nil {
		return 0
	}
	return uint32(guid)
}

// A Checkpoint is what a viewer needs in order to start in the middle.
type Checkpoint struct {
	NextFrame int      // the index of the first frame after it
	Destroyed []string // the paths of the map's actors that are gone
	GUIDs     []GUID   // every path exported so far
	Groups    []Group  // the whole table of fields
	Frame     Frame    // its packets open a channel for each actor
}

// A GUID is a NetGUID and the last part of its path.
type GUID struct {
	GUID, Outer uint32
	Name        string
}

// CheckpointBefore returns the last checkpoint that is no later than a time, or nil.
func (r *Recording) CheckpointBefore(seconds float32) *Checkpoint {
	after, _ := slices.BinarySearchFunc(r.Checkpoints, seconds, func(c Checkpoint, seconds float32) int {
		return cmp.Or(cmp.Compare(c.Frame.Seconds, seconds), -1)
	})
	if after == 0 {
		return nil
	}
	return &r.Checkpoints[after-1]
}
