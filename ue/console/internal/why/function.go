package why

import (
	"slices"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// The findings about a function that is neither an RPC nor an OnRep.
var (
	IsHook     = cause("", chRoles, "The engine calls {path}. It runs {machines}, {when}.")
	IsOrdinary = cause("", chProperties, "{path} is an ordinary function: it is not an RPC, and no property is "+
		"ReplicatedUsing it. It runs only where it is called.")
	IsUncalled = cause("", chRoles, "Unreal calls {path}, but this engine does not, so here it runs only where "+
		"your own code calls it. `help hooks` lists what the engine does call.")
	IsMethod   = cause("", chRoles, "{path} is not an RPC, so it runs only on the machine that calls it.{rule}")
	LastRan    = remark("{name}.{path} last ran on {client} in frame {ran}{doer}.")
	NeverRan   = remark("It has not run on {machines}.")
	NoneCalled = remark("No statement has called it{on}. What Go code calls, the engine's included, leaves no record.")
)

// methodRules says what becomes of the engine's methods on the wrong machine.
var methodRules = map[string]string{
	"Possess": " Possession is the server's to give: a client asks for it with a Server RPC on its controller, " +
		"and hears of it in OnRep_Pawn.",
	"UnPossess": " Possession is the server's to end.",
	"Destroy": " Only the machine with authority can destroy an actor. The server's Destroy reaches every " +
		"client.",
	"SetReplicates":    " Only the server's call counts.",
	"SetOwner":         " Only the server's Owner gives an actor an owning connection.",
	"AttachToActor":    " Attachment replicates from the server alone.",
	"SetActorLocation": " Movement replicates from the server alone, and only with bReplicateMovement.",
	"ForceNetUpdate":   " It does nothing on a client.",
	"FlushNetDormancy": " It does nothing on a client.",
	"SetNetDormancy":   " Only the server's call counts.",
}

// function explains where a hook, a declared function or one of the engine's methods runs, and has run.
func (q *inquiry) function() {
	h := hookOf(q.Object, q.Path)
	switch {
	case h != nil:
		q.find(IsHook, placeOf(h))
		q.advise(h)
	case q.Function == nil:
		q.find(IsMethod, word("rule", methodRules[q.Path]))
	case isUncalled(q.Object, q.Path):
		q.find(IsUncalled)
	default:
		q.find(IsOrdinary)
	}
	q.runs(h)
	q.noLogin(h)
	q.timers()
}

func isUncalled(o *object.UObject, function string) bool {
	return slices.ContainsFunc(hook.FindUncalled(function), func(u hook.Uncalled) bool { return is(o, u.On) })
}

// runs tells of the function's last run on each machine. Its absence is news only if every run is recorded.
func (q *inquiry) runs(h *hook.Hook) {
	const most = 3
	var never []string
	ran, recorded := 0, q.Function != nil && !q.Object.GetClass().IsNative()
	for _, machine := range q.j.Machines() {
		twin := q.j.On(q.Object, machine)
		facts := q.j.Facts(twin)
		run, callback := facts.Runs[q.Path], facts.Callbacks[q.Path]
		recorded = recorded || callback.Happened()
		switch {
		case q.client != "" && q.client != machine:
		case run == nil && !callback.Happened():
			never = append(never, the(machine))
		case ran == most:
		case run != nil && run.Warning.Text != "" && q.Function == nil:
			q.ignoredCall(run)
			ran++
		default:
			deed := journal.Deed{Stamp: callback}
			if run != nil {
				deed = run.Deed
			}
			q.on(machine, func() { q.find(LastRan, q.when(Ran, twin, q.Path, deed.Stamp), q.doer(deed, "")) })
			if run != nil {
				q.timerBehind(run)
			}
			ran++
		}
	}
	switch {
	case len(never) > 0 && recorded:
		q.find(NeverRan, word("machines", orList(never, most)))
	case ran == 0 && h == nil && q.client == "":
		q.find(NoneCalled, word("on", ""))
	case ran == 0 && h == nil:
		q.find(NoneCalled, word("on", " on "+the(q.client)))
	}
}

func orList(machines []string, most int) string {
	if len(machines) > most {
		return text.Some(machines, most-1)
	}
	return text.List(machines, "or")
}

// The findings about an OnRep.
var (
	OnRepNotOnServer = cause("FRepLayout.CallRepNotifies", chProperties, "The engine does not call {function} on the "+
		"server, not even for a listen server's host: in C++ an OnRep runs when a value is received, and the server "+
		"receives none.")
	CallItYourself = remark(" Call it yourself after changing {property}.")
	OnRepNeverRan  = remark("{function} has not run on {client}. It runs when {property} arrives.")
	OnRepSkipped   = remark("{property} arrived on {client} in frame {notified}, but {function} did not run: " +
		"{client} had that value already.")
	AlwaysWould  = remark(" With REPNOTIFY_Always it would run anyway.")
	HadWrittenIt = remark(" {client} had set it itself in frame {wrote}{doer}.")
	OnRepRan     = remark("{function}({args}) last ran on {client} in frame {notified}.")
	OnRepEarly   = remark(" That was before BeginPlay: an actor's first properties are applied, and their OnReps " +
		"run, before it begins play. Other actors arrive in no promised order, so the GameState, a PlayerState or " +
		"any reference may still be nil then.")
	StartedRight = remark("An OnRep runs only when a value arrives, so it does not run for one that starts out right.")
	AlwaysNoHelp = remark(" REPNOTIFY_Always does not make the server send more.")
)

// onRep explains why an OnRep has run, or has not. Of several properties that share it, the one that notified
// last becomes the subject.
func (q *inquiry) onRep() {
	name, twin := q.Path, q.twin()
	facts := q.j.Facts(twin)
	for _, p := range notifiers(q.Object, name) {
		if q.Property == nil || lastNotified(facts, p.Name).Seq > lastNotified(facts, q.Path).Seq {
			q.Property, q.Path = p, p.Name
		}
	}
	if q.client == server && (q.calledByEngine(name) || q.serversRepNotify(word("function", name))) {
		return
	} else if q.client == server {
		q.find(OnRepNotOnServer, word("function", name))
		defer q.inheritedVariable(word("function", name), twin)
		if run := facts.Runs[name]; run != nil {
			q.find(LastRan, word("path", name), q.when(Ran, twin, name, run.Stamp), q.doer(run.Deed, ""))
		} else {
			q.find(CallItYourself)
		}
		return
	}
	q.lastNotify(word("function", name))
	q.property()
	if q.findings[len(q.findings)-1].Cause == Unknown || !q.hasFound(ClassDefault, MapValue) {
		return
	}
	q.find(StartedRight)
	if l, _ := lifetime(q.Object.GetClass(), q.Property); l.RepNotifyCondition == object.REPNOTIFY_Always {
		q.find(AlwaysNoHelp)
	}
}

func (q *inquiry) lastNotify(function detail) {
	twin := q.twin()
	facts := q.j.Facts(twin)
	notified := facts.Notified[q.Path]
	frame := q.when(Notified, twin, q.Path, notified.Stamp)
	switch {
	case !q.isHere(q.client), q.notifiedByNode(function):
	case !notified.Happened():
		q.find(OnRepNeverRan, function)
	case notified.Event.Skipped:
		q.find(OnRepSkipped, function, frame)
		if write := facts.Wrote[q.Path]; write.Happened() && write.Seq < notified.Seq {
			q.find(HadWrittenIt, q.when(Wrote, twin, q.Path, write.Stamp), q.doer(write, ""))
		}
		q.find(AlwaysWould)
	default:
		q.find(OnRepRan, function, frame, word("args", q.value(notified.Event.Args)))
		began := q.beganPlay(twin)
		if hookOf(twin, hook.BeginPlay.Name) != nil && (!began.Happened() || began.Seq > notified.Seq) {
			q.find(OnRepEarly)
		}
	}
}

func (q *inquiry) beganPlay(o *object.UObject) journal.Stamp {
	return q.j.Facts(o).Callbacks[hook.BeginPlay.Name]
}

// The findings about BeginPlay.
var (
	NotBegun = cause("", chActorChannel, "{name} has not begun play on {client}. A client's actors wait until the "+
		"GameState has arrived, and says that play has begun.")
	MatchNotBegun = cause("", chActorChannel, "{name} has not begun play on the server, nor has any actor: the game "+
		"mode has not started play. One that has a match does so in StartMatch.")
	NotBegunAlone    = remark("{name} has not begun play on {client}, although other actors have.")
	BeganAfterValues = cause("", chActorChannel, "BeginPlay ran on {client} in frame {ran}, after {name}'s first "+
		"properties and their OnReps. References to actors that had not arrived were nil. It runs again each time "+
		"that the actor is spawned anew.")
	BeganLuckily = cause("", chActorChannel, "BeginPlay ran on {client} in frame {ran}, and the server's first update "+
		"of {name} had come in frame {arrived}. That was luck: a placed actor waits for the GameState, and not for "+
		"its own values.")
	BeganWithMap = cause("", chActorChannel, "BeginPlay ran on {client} in frame {ran}, before any update of {name} "+
		"had come.")
	Began = cause("", chActorChannel, "BeginPlay ran on {client} in frame {ran}. It runs on every machine that has "+
		"the actor.")
	PlacedDoesNotWait = remark(" A placed actor does not wait for the server: it begins play with the map's values. " +
		"Act on the server's in an OnRep.")
)

// beginPlay tells when a copy began play, and what it could see.
func (q *inquiry) beginPlay() {
	twin := q.twin()
	facts, began := q.j.Facts(twin), q.beganPlay(twin)
	ran, placed := q.when(Ran, twin, q.Path, began), q.isPlaced() && q.client != server
	switch first := facts.FirstReceived; {
	case !q.isHere(q.client):
		q.outOfSight()
	case twin == nil || !began.Happened() && !q.has():
		q.Path = ""
		q.object()
	case !began.Happened() && q.j.HasBegunPlay(q.client):
		q.find(NotBegunAlone)
		q.unknown("what it is waiting for")
	case !began.Happened() && q.client == server:
		q.find(MatchNotBegun)
	case !began.Happened():
		q.find(NotBegun)
	case facts.Created.Event.Origin == trace.SpawnedByServer:
		q.find(BeganAfterValues, ran)
	case placed && first.Happened() && first.Seq < began.Seq:
		q.find(BeganLuckily, ran, q.when(Arrived, twin, "", first))
	case placed:
		q.find(BeganWithMap, ran)
		q.find(PlacedDoesNotWait)
	default:
		q.find(Began, ran)
	}
}
