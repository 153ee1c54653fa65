package why

import (
	"cmp"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// askOfDemo answers a question whose last word is the demo machine, and reports whether it was one.
func (a *Asker) askOfDemo(words []string) (answers []Answer, asked bool, err error) {
	isDemo := func(word string) bool { return strings.EqualFold(word, journal.Demo) }
	at := slices.IndexFunc(words, isDemo)
	if a.j.Playback() == nil || at < 0 {
		return nil, false, nil
	}
	if _, err := a.j.Find(journal.Demo); err == nil && (len(words) == 1 || !isDemo(words[1])) {
		return nil, false, nil // the script has an actor of that name
	}
	if len(words) == 1 {
		return a.answers(journal.Subject{}, []string{journal.Demo}, (*inquiry).playback), true, nil
	}
	subject, err := a.subject(words[1-at])
	if err != nil {
		return nil, true, err
	}
	return a.answers(subject, []string{journal.Demo}, (*inquiry).replayed), true, nil
}

func (q *inquiry) playback() {
	p := q.j.Playback()
	q.find(Playing, word("recording", p.Name))
	if reason := p.Ended.Event.Reason; reason != "" {
		q.find(PlaybackFailed, word("reason", reason))
	} else if p.Ended.Happened() {
		q.find(PlaybackEnded)
	}
}

// A viewing is an inquiry about one object in a playback.
type viewing struct {
	*inquiry
	playback *journal.Playback
	twin     *object.UObject // the demo machine's live copy, or nil
	played   journal.Played
	// taped is what the server reported of the very object that twin stands for. It is nil if nothing is known of that.
	taped *journal.Taped
}

func (q *inquiry) replayed() {
	if q.Object == nil {
		q.find(NotPlayed, word("name", q.Name))
		return
	}
	v := viewing{inquiry: q, playback: q.j.Playback(), twin: q.j.Copy(q.Object, journal.Demo)}
	v.played, v.taped = q.j.Facts(v.twin).Played, v.tapeOf(q.Object, v.twin)
	switch {
	case v.twin == nil:
		v.absence()
	case q.Path == "":
		v.presence()
	case q.Property != nil:
		v.value()
	case is(q.Object, hook.GameStateBase) && q.Function == nil && q.Path == "GetServerWorldTimeSeconds":
		q.Property = q.Object.GetClass().FindProperty("ReplicatedWorldTimeSeconds")
		q.find(ClockOnDemo)
		v.value()
	case q.IsRPC():
		v.rpc()
	default:
		v.run()
	}
}

// tapeOf checks by NetGUID that a label has not passed to another actor since the recording.
func (v viewing) tapeOf(o, twin *object.UObject) *journal.Taped {
	tape := v.playback.Tape
	if tape == nil || v.j.Facts(journal.ActorOf(o)).Machine != server {
		return nil
	}
	if copied := journal.ActorOf(twin); copied != nil && copied.LastNetGUID != 0 &&
		copied.LastNetGUID != tape.Of(journal.ActorOf(o)).GUID {
		return nil
	}
	return tape.Of(o)
}

// cued cites a time in the recording.
func cued(o *object.UObject, path string, cue journal.Cue) detail {
	at := text.ReplayTime(cue.Seconds)
	return cite(Citation{Claim: Cued, Object: o, Path: path, Value: at}, at)
}

// isInFile is false of what was recorded after the playback had taken its copy of the recording.
func (v viewing) isInFile(cue journal.Cue) bool {
	return cue.Happened() && cue.Seq < v.playback.Started.Seq
}

// ahead returns one of a span's ends that the playback has yet to read, if there is one.
func (v viewing) ahead(span journal.Span) (journal.Cue, bool) {
	for _, cue := range []journal.Cue{span.First, span.Last} {
		if v.isInFile(cue) && cue.Seconds > v.playback.At.Seconds {
			return cue, true
		}
	}
	return journal.Cue{}, false
}

func (v viewing) elsewhere() { v.find(MadeElsewhere, word("recording", v.playback.Name)) }

func (v viewing) presence() {
	switch made := v.j.Facts(v.twin).Created; {
	case made.Event.Origin == trace.SpawnedByServer:
		v.find(PlayedSpawn, cued(v.twin, "", v.played.Made))
	case journal.ActorOf(v.twin) != v.twin:
		v.find(PlayedPart)
	case made.Event.Origin == trace.LoadedWithMap:
		v.find(PlayedWithMap)
	default:
		v.find(PlayedOwn)
	}
	v.remade()
	v.omitted()
}

// remade reports whether the copy was made by a jump that started again, and says so.
func (v viewing) remade() bool {
	made, rewound := v.j.Facts(journal.ActorOf(v.twin)).Played.Made, v.playback.Rewound
	if !made.Checkpoint {
		return false
	}
	origin := "from the checkpoint"
	if rewound.Seconds == 0 {
		origin = "from the start of the recording"
	}
	v.find(RemadeByJump, word("origin", origin))
	return true
}

// omitted explains an actor that the recording would not take.
func (v viewing) omitted() bool {
	if v.taped == nil {
		return false
	}
	switch actor := v.playback.Tape.Of(v.actor()); {
	case actor.Spawned.Happened():
		return false
	case actor.Omitted.Happened() && actor.Omitted.Event.Omission == trace.OmittedController:
		v.find(LeftOutAsOwn)
	case actor.Omitted.Happened():
		v.find(LeftOutByFlag)
	default:
		return false
	}
	return true
}

func (v viewing) absence() {
	v.find(NotPlayed)
	if reason := v.playback.Ended.Event.Reason; reason != "" {
		v.find(PlaybackFailed, word("reason", reason))
		return
	}
	if v.taped == nil {
		v.elsewhere()
		return
	}
	taped, actor, created := v.taped, v.playback.Tape.Of(v.actor()), v.j.Facts(v.Object).Created
	o := v.Object
	if !taped.Spawned.Happened() && o.IsNameStableForNetworking() || v.isPast(actor.Closed) {
		o, taped = v.actor(), actor // it comes and goes with its actor
	}
	stopped := v.playback.Tape.Stopped
	switch later, isLater := v.ahead(journal.Span{First: taped.Spawned}); {
	case created.Seq > v.playback.Started.Seq || stopped.Happened() && created.Seq > stopped.Seq:
		v.find(MadeTooLate)
	case v.omitted():
	case isLater:
		v.find(SpawnsLater, cued(o, "", later))
	case v.isPast(taped.Closed):
		v.find(EndedEarlier, cued(o, "", taped.Closed))
	case v.isInFile(actor.LetGo) && v.playback.Rewound.Seconds > 0 && actor.LetGo.Seconds <= v.playback.Rewound.Seconds:
		v.find(LetGoEarlier, cued(v.actor(), "", actor.LetGo))
	case v.levelIsAway():
		v.find(LevelNotPlayed)
	case v.isInFile(taped.Spawned):
		v.unknown("why it is gone, since the recording has spawned it and not destroyed it")
	case v.barredFromTape():
	case !actor.Listed:
		v.find(LeftOutAsLocal)
	default:
		v.find(NeverInAFrame)
	}
}

// barredFromTape explains a subobject that its own condition, or its component's, has kept out of the recording.
func (v viewing) barredFromTape() bool {
	for o := v.Object; o != v.actor(); o = o.GetOuter() {
		if barred := v.playback.Tape.Of(o).Barred; barred.Happened() && barred.Seq < v.playback.Started.Seq {
			condition := barred.Event.Condition
			v.find(SubobjectWithheld, word("barred", v.name(o)), word("condition", condition),
				word("rule", replayRule(condition)))
			return true
		}
	}
	return false
}

// levelIsAway reports whether the subject is in a sublevel that the demo machine does not show now.
func (v viewing) levelIsAway() bool {
	sublevel := v.j.Facts(v.actor()).Created.Event.Sublevel
	return sublevel != "" && !v.playback.Shown[sublevel]
}

func (v viewing) isPast(cue journal.Cue) bool {
	return v.isInFile(cue) && cue.Seconds <= v.playback.At.Seconds
}

func (v viewing) value() {
	name := v.Property.Name
	value := journal.Value(v.twin, v.Property)
	theirs := Citation{Claim: Theirs, Machine: journal.Demo, Object: v.twin, Path: name, Value: journal.Shape(value)}
	v.find(PlayedValue, cite(theirs, v.Asker.value(value)))
	read := v.played.Values[name]
	switch {
	case !v.Property.Replicated && !journal.IsMovement(v.Property):
		v.find(ValueNotTagged)
		v.remade()
		v.missedCalls()
		return
	case !v.Property.Replicated:
		v.Property = v.twin.GetClass().FindProperty("ReplicatedMovement") // which is what carries it
		name, read = v.Property.Name, v.played.Values[v.Property.Name]
	}
	switch {
	case read.Checkpoint:
		v.find(ValueFromJump, cued(v.twin, name, read))
	case read.Happened():
		v.find(ValueFromFrame, cued(v.twin, name, read))
	default:
		v.find(ValueUnread)
	}
	if write := v.j.Facts(v.twin).Wrote[name]; write.Seq > read.Seq {
		v.find(WroteOnDemo, v.when(Wrote, v.twin, name, write.Stamp))
	}
	v.restOfValue(name, read.Happened())
}

// restOfValue says what the recording has of a property besides what has been read, and what it was denied.
func (v viewing) restOfValue(name string, read bool) {
	switch {
	case v.playback.WasRetyped(v.twin, name):
		v.find(ValueRetyped)
		return
	case v.taped == nil && !read:
		v.elsewhere()
		return
	case v.taped == nil || v.omitted() || journal.IsRole(name):
		return
	}
	if later, ok := v.ahead(v.taped.Values[name]); ok {
		v.find(ValueLater, cued(v.Object, name, later))
	}
	switch withheld := v.taped.Filtered[name]; {
	case withheld.Happened() && withheld.Seq < v.playback.Started.Seq:
		v.withheldFromTape(withheld.Event)
	case v.barredFromTape():
	case !v.isInFile(v.taped.Values[name].First) && !read:
		v.find(ValueNever)
	}
}

func (v viewing) withheldFromTape(e trace.PropertyFiltered) {
	if e.Inactive {
		v.find(ValueInactive)
		return
	}
	v.find(ValueWithheld, word("condition", e.Condition), word("rule", replayRule(e.Condition)))
}

func replayRule(condition string) string {
	return cmp.Or(replayRules[condition], "it is for live players.")
}

// missedCalls lists the multicasts that this copy did not run, any of which may be what sets an unreplicated value.
func (v viewing) missedCalls() {
	for _, field := range v.twin.GetClass().NetFields {
		if field.Function != nil {
			v.missedCall(field.Name())
		}
	}
}

// missedCall explains a recorded call that a jump kept from this copy, and reports whether there was one.
func (v viewing) missedCall(function string) bool {
	if skipped := v.played.Skipped[function]; skipped.Happened() {
		v.find(CallJumped, word("function", function), cued(v.twin, function, skipped))
		return true
	}
	made := v.j.Facts(journal.ActorOf(v.twin)).Played.Made
	if v.taped == nil || !made.Checkpoint || made.Seconds == 0 {
		return false
	}
	first := v.taped.Calls[function].First
	isBefore := v.isInFile(first) && first.Seconds <= made.Seconds
	if isBefore {
		v.find(CallBefore, word("function", function), cued(v.Object, function, first))
	}
	return isBefore
}

func (v viewing) rpc() {
	function := word("function", v.Path)
	if !v.Function.HasAnyFunctionFlags(object.FUNC_NetMulticast) {
		v.find(OnlyMulticasts)
		return
	}
	ran := v.played.Ran[v.Path]
	if ran.Happened() {
		v.find(CallPlayed, function, cued(v.twin, v.Path, ran))
	}
	told := v.missedCall(v.Path) || ran.Happened()
	if v.taped == nil {
		if !told {
			v.elsewhere()
		}
		return
	}
	calls := v.taped.Calls[v.Path]
	switch later, isLater := v.ahead(calls); {
	case isLater:
		v.find(CallLater, function, cued(v.Object, v.Path, later))
	case told || v.omitted():
	case !v.isInFile(calls.First):
		v.find(CallNever, function)
	default:
		v.unknown("why the recorded call has not run on this copy")
	}
	if dropped := v.taped.Dropped[v.Path]; dropped.Happened() && dropped.Seq < v.playback.Started.Seq {
		v.find(CallCrowdedOut, word("limit", text.Number(dropped.Event.Limit)))
	}
}

// run explains a hook, an OnRep or any other function. An OnRep goes on to its property.
func (v viewing) run() {
	facts := v.j.Facts(v.twin)
	last := facts.Callbacks[v.Path]
	if run := facts.Runs[v.Path]; run != nil {
		last = later(last, run.Stamp)
	}
	properties := notifiers(v.Object, v.Path)
	for _, p := range properties {
		if notified := facts.Notified[p.Name]; !notified.Event.Skipped {
			last = later(last, notified.Stamp)
		}
	}
	switch {
	case last.Happened():
		v.find(RanOnDemo, v.when(Ran, v.twin, v.Path, last))
	case v.isDeclared():
		v.find(NotRunOnDemo)
	case len(properties) == 0:
		v.unknown("whether " + v.Path + " has run on demo")
	}
	for _, p := range properties {
		v.Property = p
		v.value()
	}
}

// isDeclared reports whether the subject is a function of the prompt's, every run of which is reported.
func (v viewing) isDeclared() bool {
	class := v.twin.GetClass()
	for !class.IsNative() {
		class = class.Super
	}
	return v.Function != nil && class.FindFunction(v.Path) == nil
}
