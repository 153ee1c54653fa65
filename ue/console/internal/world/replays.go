package world

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/demo"
	"github.com/replbook/replbook/ue/internal/replay"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/trace"
)

// Recordings are replay files, by lower-case name. A map of them is replaced and never modified.
type Recordings map[string][]byte

var errNoLink = errors.New("name a client, such as c1: demo plays a recording, and has no link to the server")

// replays is a world's recordings, and its playback.
type replays struct {
	inherited Recordings
	made      map[string]*take // by lower-case name
	latest    *take

	Playback    *demo.UDemoNetDriver // nil unless the demo machine is there
	Checkpoints []float64            // the times of its recording's
	playing     string
	labelOf     map[ue.FNetworkGUID]string
	guidsOf     map[string][]ue.FNetworkGUID // by lower-case label, oldest first
}

// A take is a recording that this world has made, or is making.
type take struct {
	*demo.UDemoNetDriver // nil until its first frame has been written
	name                 string
	tape                 *journal.Tape
	unfiled              []replay.Event // labels from that frame
}

// Record starts to record the server, in place of any recording of that name.
func (w *World) Record(name string) error {
	if driver, busy := w.Recording(); driver != nil {
		return fmt.Errorf("%s is being recorded already; `demostop` ends it", busy)
	}
	before, t := w.latest, &take{name: name, tape: w.Journal.BeginTape()}
	w.latest = t
	driver, err := demo.StartRecordingReplay(w.Sim.Server.World, name)
	if err != nil {
		w.latest = before
		return err
	}
	w.MarkChanged()
	t.UDemoNetDriver, w.made[strings.ToLower(name)] = driver, t
	t.fileLabels()
	return nil
}

// Recording returns the recording that is being made, and its name, or nil.
func (w *World) Recording() (*demo.UDemoNetDriver, string) {
	if t := w.latest; t != nil && t.IsRecording() {
		return t.UDemoNetDriver, t.name
	}
	return nil, ""
}

// noteRecorded keeps the label of each spawned actor that a recording takes, so that it works in any later world.
func (w *World) noteRecorded(event trace.Event) {
	assigned, ok := event.(trace.GUIDAssigned)
	if o := journal.Base(assigned.Object); ok && w.latest != nil && !o.IsNameStableForNetworking() && w.Label(o) != "" {
		guid := strconv.AppendUint(nil, uint64(assigned.GUID), 10)
		w.latest.unfiled = append(w.latest.unfiled, replay.Event{Metadata: w.Label(o), Data: guid})
		w.latest.fileLabels()
	}
}

func (t *take) fileLabels() {
	for ; t.UDemoNetDriver != nil && len(t.unfiled) > 0; t.unfiled = t.unfiled[1:] {
		t.AddEvent(replay.LabelEvents, t.unfiled[0].Metadata, t.unfiled[0].Data)
	}
}

// RecordingNames returns the names of this world's recordings and of those that it inherited, in order.
func (w *World) RecordingNames() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(w.inherited)), maps.Keys(w.made))
	slices.Sort(names)
	return slices.Compact(names)
}

// RecordingFile returns a recording as it stands, or nil.
func (w *World) RecordingFile(name string) []byte {
	if t := w.made[strings.ToLower(name)]; t != nil {
		return t.Bytes()
	}
	return w.inherited[strings.ToLower(name)]
}

// AddRecordingsTo returns some recordings together with those that this world has made, as they stand.
func (w *World) AddRecordingsTo(others Recordings) Recordings {
	all := Recordings{}
	maps.Copy(all, others)
	for name, t := range w.made {
		all[name] = t.Bytes()
	}
	return all
}

// Play starts the demo machine on a file, which is the recording of that name if there is one.
func (w *World) Play(name string, file []byte) error {
	recording, err := replay.Read(file)
	if err != nil {
		return err
	}
	old, oldMachine, oldPlayback := w.replays, w.Sim.Demo, w.Journal.Playback()
	playback := &journal.Playback{Name: name}
	if t := w.made[strings.ToLower(name)]; t != nil {
		playback.Tape = t.tape
	}
	w.Journal.SetPlayback(playback)
	w.readLabels(recording.Events)
	if w.Playback, err = w.Sim.PlayReplay(file); err != nil {
		w.replays = old
		w.Journal.SetPlayback(oldPlayback)
		return err
	}
	w.playing, w.Checkpoints = name, nil
	for _, checkpoint := range recording.Checkpoints {
		w.Checkpoints = append(w.Checkpoints, float64(checkpoint.Frame.Seconds))
	}
	w.retireDemo(oldMachine, w.Sim.Demo)
	return nil
}

func (w *World) readLabels(events []replay.Event) {
	w.labelOf, w.guidsOf = map[ue.FNetworkGUID]string{}, map[string][]ue.FNetworkGUID{}
	for _, event := range events {
		if guid := ue.FNetworkGUID(event.Labelled()); guid != 0 && namePattern.MatchString(event.Metadata) {
			key := strings.ToLower(event.Metadata)
			w.labelOf[guid], w.guidsOf[key] = event.Metadata, append(w.guidsOf[key], guid)
		}
	}
}

// Playing returns the name of what the demo machine plays, or an error if there is no such machine.
func (w *World) Playing() (string, error) {
	if w.Playback == nil {
		return "", errors.New("nothing is being played; `demoplay NAME` starts a recording")
	}
	return w.playing, nil
}

// StopPlaying removes the demo machine.
func (w *World) StopPlaying() {
	old := w.Sim.Demo
	w.Sim.StopReplay()
	w.Journal.SetPlayback(nil)
	w.Playback, w.labelOf, w.guidsOf = nil, nil, nil
	w.retireDemo(old, w.Sim.Server)
}

// retireDemo switches a demo machine off, with no game code run, so that nothing goes on referring to its actors.
func (w *World) retireDemo(old, successor *sim.Machine) {
	w.MarkChanged()
	if old == nil {
		return
	}
	for _, actor := range old.World.Actors() {
		actor.MarkPendingKill()
	}
	delete(w.listeners, old)
	delete(w.population, old)
	if w.Current == old {
		w.Current = successor
	}
}

// isSpectatorFree reports whether that label is nobody's, or was only an earlier playback's.
func (w *World) isSpectatorFree() bool {
	l := w.labels.named("spectator")
	return !w.Lang.IsVariable("spectator") && (l == nil || w.Sim.MachineOf(l.original) == nil)
}

func (w *World) isOnDemo(o *ue.UObject) bool {
	return w.Sim.Demo != nil && ue.WorldOf(o) == w.Sim.Demo.World
}

// recordedLabel returns the label that an actor of the demo machine had when it was recorded, or "".
func (w *World) recordedLabel(o *ue.UObject) string {
	if !w.isOnDemo(o) || ue.Cast[ue.AActor](o) == nil {
		return ""
	}
	return w.labelOf[ue.FNetworkGUID(o.LastNetGUID)]
}

// playedAs returns the demo machine's newest actor that was recorded with a label. It may know the label and have none.
func (w *World) playedAs(name string) (o *ue.UObject, known bool) {
	guids := w.guidsOf[strings.ToLower(name)]
	for _, guid := range slices.Backward(guids) {
		if driver := w.Sim.Demo.World.GetNetDriver(); driver != nil && o == nil {
			o = driver.GuidCache.ObjectLookup[guid].Object
		}
	}
	return o, len(guids) > 0
}

// CopyOf returns a machine's live copy of an actor or a subobject, or nil. Between a recording and the game, spawned
// actors are matched by label, and their spawned subobjects by this world's record of their NetGUIDs.
func (w *World) CopyOf(m *sim.Machine, o *ue.UObject) *ue.UObject {
	if m == w.Sim.Demo == w.isOnDemo(o) || ue.WorldOf(o) == nil {
		return w.Sim.CopyOf(m, o)
	}
	isActor := ue.Cast[ue.AActor](o) != nil
	var twin *ue.UObject
	switch {
	case isActor && o.IsNameStableForNetworking():
		return w.Sim.CopyOf(m, o)
	case isActor && m == w.Sim.Demo:
		twin, _ = w.playedAs(w.Label(o))
	case isActor && w.labels.named(w.recordedLabel(o)) != nil:
		twin = w.Sim.CopyOf(m, w.labels.named(w.recordedLabel(o)).original)
	case !isActor:
		twin = w.subobjectAcross(m, o)
	}
	if twin == nil || twin.GetClass() != o.GetClass() {
		return nil
	}
	return twin
}

func (w *World) subobjectAcross(m *sim.Machine, o *ue.UObject) *ue.UObject {
	outer, tape := w.CopyOf(m, o.GetOuter()), w.Journal.Playback().Tape
	if outer == nil {
		return nil
	}
	for _, inner := range outer.Subobjects() {
		played, live := inner, o
		if m != w.Sim.Demo {
			played, live = o, inner
		}
		sameName := o.IsNameStableForNetworking() && inner.GetName() == o.GetName()
		if sameName || played.LastNetGUID != 0 && played.LastNetGUID == tape.Of(w.Sim.Original(live)).GUID {
			return inner
		}
	}
	return nil
}

// Shown returns the machines that a table has columns for: All, and then the demo machine if there is one.
func (w *World) Shown() []*sim.Machine {
	if w.Sim.Demo == nil {
		return w.All()
	}
	return append(w.All(), w.Sim.Demo)
}

// playedOnly returns the demo machine's recorded actors that no other machine has a copy of.
func (w *World) playedOnly() (actors []*ue.UObject) {
	if w.Sim.Demo == nil {
		return nil
	}
	for _, actor := range w.Sim.Demo.World.Actors() {
		o := &actor.UObject
		if name := w.recordedLabel(o); name != "" {
			if l := w.labels.named(name); l == nil || w.CopyOf(w.Sim.Demo, l.original) != o {
				actors = append(actors, o)
			}
		}
	}
	return actors
}
