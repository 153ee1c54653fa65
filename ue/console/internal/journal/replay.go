package journal

import (
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// Demo is the name of the machine that plays a recording. It is not among Machines, since it is not in the game.
const Demo = "demo"

// A Cue is a Stamp that also has a time in a recording.
type Cue struct {
	Stamp
	Seconds    float64
	Checkpoint bool // a playback was starting again from that time, and not reading a frame
}

// A Span is the first and the latest of something in a recording.
type Span struct{ First, Last Cue }

func (s Span) with(cue Cue) Span {
	if !s.First.Happened() {
		s.First = cue
	}
	return Span{s.First, cue}
}

// A Tape is what the server reported while it made one recording.
type Tape struct {
	Stopped Stamp
	objects map[*object.UObject]*Taped
	pending []trace.Bunch // since the last frame, which will give them their time
}

// Taped is what a recording has of one of the server's objects, and what it was denied.
type Taped struct {
	GUID     uint32
	Listed   bool // the driver has taken it as one that replicates
	Omitted  Fact[trace.ReplayOmitted]
	Barred   Fact[trace.SubobjectBarred] // the latest time that a condition kept a whole subobject out
	Spawned  Cue
	Closed   Cue                 // by its destruction, or with its level
	LetGo    Cue                 // by a tear-off, or as a temporary
	Values   map[string]Span     // by property
	Calls    map[string]Span     // by function
	Filtered map[string]Withheld // by property
	Dropped  map[string]Fact[trace.CallSent]
}

// Withheld is the latest change of a property that a condition kept out of a recording.
type Withheld struct {
	Stamp
	Event trace.PropertyFiltered
}

// Of returns what the recording has of an object, which may be nothing. t may be nil.
func (t *Tape) Of(o *object.UObject) *Taped {
	if t == nil || t.objects[o] == nil {
		return &Taped{}
	}
	return t.objects[o]
}

func (t *Tape) touch(o trace.Object) *Taped {
	if t.objects[Base(o)] == nil {
		put(&t.objects, Base(o), &Taped{})
	}
	return t.objects[Base(o)]
}

// A Playback is what the demo machine has reported.
type Playback struct {
	Name    string
	Tape    *Tape // nil unless this world made the recording
	Started Stamp
	At      Cue // what it has read up to
	Rewound Cue // its latest start from a checkpoint, or from the beginning
	Ended   Fact[trace.ReplayProgress]
	Shown   map[string]bool // the sublevels that it has now
	Missed  map[classMember]trace.ReplayFieldSkipped

	jumping bool
}

type classMember struct {
	class *object.UClass
	name  string
}

// WasRetyped reports whether the playback has met a property of an object's class, recorded with another type.
func (p *Playback) WasRetyped(o *object.UObject, property string) bool {
	return p.Missed[classMember{o.GetClass(), property}].Retyped
}

// Played is what a playback has done to one of its objects.
type Played struct {
	Made, Ended  Cue
	Values       map[string]Cue // the latest, by property
	Ran, Skipped map[string]Cue // likewise, by function
}

// BeginTape files the recording events that follow in a new tape, and returns it.
func (j *Journal) BeginTape() *Tape {
	j.tape = &Tape{}
	return j.tape
}

// SetPlayback says what the demo machine is about to play, or with nil that it has gone.
func (j *Journal) SetPlayback(p *Playback) {
	if j.playback = p; p != nil && !p.Started.Happened() {
		j.tick()
		p.Started = j.now
	}
}

// Playback returns what the demo machine is playing, or nil.
func (j *Journal) Playback() *Playback { return j.playback }

func (j *Journal) cue(seconds float64) Cue {
	return Cue{Stamp: j.now, Seconds: float64(float32(seconds))} // as a file has it
}

// recordReplay sees each event first. It reports whether it has dealt with it, and if so whether to keep it.
func (j *Journal) recordReplay(m *machine, event trace.Event) (done, worthKeeping bool) {
	if m.name == Demo && j.playback != nil {
		return j.recordPlayback(m, event)
	}
	return j.recordTape(event)
}

func (j *Journal) recordTape(event trace.Event) (done, worthKeeping bool) {
	t := j.tape
	switch e := event.(type) {
	case trace.Recorded:
		return true, t != nil && j.taped(t, e.Event)
	case trace.ReplayOmitted:
		if t != nil {
			t.touch(e.Actor).Omitted = fact(j, e, nil)
		}
		return true, false
	case trace.ReplayProgress:
		if e.Step == trace.ReplayFrameWritten && t != nil {
			t.stamp(j.cue(e.Seconds))
		} else if e.Step == trace.ReplayStopped && t != nil {
			t.Stopped = j.now
		}
		return true, e.Step != trace.ReplayFrameWritten
	}
	return false, false
}

func (j *Journal) taped(t *Tape, event trace.Event) (worthKeeping bool) {
	const stream = "replay" // and not a checkpoint's connection
	switch e := event.(type) {
	case trace.GUIDAssigned:
		t.touch(e.Object).GUID = e.GUID
	case trace.Roused:
		t.touch(e.Actor).Listed = true
	case trace.PropertyFiltered:
		if e.Conn == stream {
			put(&t.touch(e.Object).Filtered, e.Property, Withheld{j.now, e})
		}
		return e.Conn == stream
	case trace.SubobjectBarred:
		if e.Conn == stream {
			t.touch(e.Object).Barred = fact(j, e, nil)
		}
	case trace.CallSent:
		dropped := e.Outcome == trace.CallOverLimit
		if dropped {
			put(&t.touch(e.Object).Dropped, e.Function, fact(j, e, nil))
		}
		return dropped
	case trace.PacketSent:
		if e.Conn != stream {
			return false
		}
		t.pending = append(t.pending, e.Bunches...)
		for _, bunch := range e.Bunches {
			if bunch.Piece <= 1 && len(bunch.Items) > 0 && Base(bunch.Actor) != nil {
				bunch.Items = j.worthTelling(bunch.Items)
				one := trace.PacketSent{Bunches: []trace.Bunch{bunch}}
				j.keep(&Entry{Machine: Server, Event: trace.Recorded{Event: one}})
			}
		}
	}
	return false
}

// worthTelling returns the first few of a recorded bunch's items. It leaves out the engine's own properties of a placed
// actor, which a recording begins by writing one and all.
func (j *Journal) worthTelling(items []trace.Item) (told []trace.Item) {
	const most = 8
	isPlaced := items[0].Kind == trace.ItemSpawn && Base(items[0].Object).IsNameStableForNetworking()
	for _, item := range items {
		p := Base(item.Object).GetClass().FindProperty(PropertyOf(item.Name))
		if len(told) < most && !(isPlaced && p != nil && steers(p)) {
			told = append(told, item)
		}
	}
	return told
}

// stamp files the contents of a frame.
func (t *Tape) stamp(cue Cue) {
	for _, bunch := range t.pending {
		for _, item := range bunch.Items {
			t.touch(item.Object).file(item, cue)
			isLast := item.Value.Format == "TearOff" && item.Kind == trace.ItemClose
			if isLast || item.Kind == trace.ItemSpawn && bunch.Close {
				t.touch(item.Object).LetGo = cue
			}
		}
	}
	t.pending = nil
}

func (t *Taped) file(item trace.Item, cue Cue) {
	switch property := PropertyOf(item.Name); {
	case item.Kind == trace.ItemProperty:
		put(&t.Values, property, t.Values[property].with(cue))
	case item.Kind == trace.ItemCall:
		put(&t.Calls, item.Name, t.Calls[item.Name].with(cue))
	case (item.Kind == trace.ItemSpawn || item.Kind == trace.ItemSubobject) && !t.Spawned.Happened():
		t.Spawned = cue
	case item.Kind == trace.ItemDeleteSubobject, item.Kind == trace.ItemClose && item.Value.Format == "Destroyed",
		item.Kind == trace.ItemClose && item.Value.Format == "LevelUnloaded":
		t.Closed = cue
	}
}

// recordPlayback files an event of the demo machine. It reports whether that is all that is to be done with it: the
// file's packets and NetGUIDs are none of the game's, and must not be joined to them.
func (j *Journal) recordPlayback(m *machine, event trace.Event) (done, worthKeeping bool) {
	p := j.playback
	at := Cue{j.now, p.At.Seconds, p.At.Checkpoint}
	switch e := event.(type) {
	case trace.ReplayProgress:
		j.progress(p, e)
		return true, e.Step != trace.ReplayFrameRead
	case trace.ReplayCallSkipped:
		put(&j.touch(m, e.Object).Played.Skipped, e.Function, at)
		return true, true
	case trace.ReplayFieldSkipped:
		put(&p.Missed, classMember{Base(e.Object).GetClass(), PropertyOf(e.Name)}, e)
		return true, true
	case trace.PropertyReceived:
		if !e.Late {
			put(&j.touch(m, e.Object).Played.Values, PropertyOf(e.Path), at)
		}
		j.arrived(m, e)
		return true, !p.jumping && j.Identity(e.Old) != j.Identity(e.New) // a placed actor starts with every value
	case trace.RepNotify:
		if e.Skipped {
			j.recordObject(m, e)
		}
		return e.Skipped, false
	case trace.CallReceived:
		if e.Outcome == trace.CallRan {
			put(&j.touch(m, e.Object).Played.Ran, e.Function, at)
		}
	case trace.LevelStreamed:
		put(&p.Shown, e.Level, e.State == trace.LevelShown)
	case trace.ObjectCreated:
		j.touch(m, e.Object).Played.Made = at
	case trace.ObjectDestroyed:
		j.touch(m, e.Object).Played.Ended = at
	case trace.GUIDAssigned, trace.PacketSent, trace.PacketReceived, trace.PacketAcked, trace.BunchReceived,
		trace.ChannelOpened, trace.ChannelClosed, trace.ChannelFreed, trace.ConnectionClosed:
		return true, false
	}
	return false, false
}

func (j *Journal) progress(p *Playback, e trace.ReplayProgress) {
	switch e.Step {
	case trace.ReplayFrameRead:
		p.At = j.cue(e.Seconds)
	case trace.ReplayRewound:
		p.At = Cue{j.now, e.Seconds, true}
		p.Rewound = p.At
	case trace.ReplayJumpBegun:
		p.jumping, p.Ended = true, Fact[trace.ReplayProgress]{}
	case trace.ReplayJumpEnded:
		p.jumping, p.At.Checkpoint = false, false
	case trace.ReplayEnded:
		p.Ended = fact(j, e, nil)
	}
}
