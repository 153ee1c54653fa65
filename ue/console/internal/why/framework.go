package why

import (
	"strings"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// The findings about timers.
var (
	TimerPending = remark("A timer on {client}, set in frame {timed}{doer}, will call it in {left}. Timers do not " +
		"replicate: each machine has its own.")
	TimerCleared = remark("Its timer on {client} was cleared in frame {timed}.")
	TimerDied    = cause("FTimerManager.fire", chMatch, "Its timer on {client}, set in frame {timed}, ended with "+
		"{name} before it was due.")
	ByTimer     = remark(" A timer called {function}, which {client} had set for itself in frame {timed}{doer}.")
	LifeSpanSet = remark(" That was set in frame {timed}{doer}.")
)

// timers tells of the timers for the subject, a function, that have not fired.
func (q *inquiry) timers() {
	const most = 3
	told := 0
	for _, machine := range q.j.Machines() {
		twin := q.j.On(q.Object, machine)
		timer := q.j.Facts(twin).Timers[q.Path]
		if told == most || q.client != "" && q.client != machine {
			continue
		}
		client, set := word("client", the(machine)), q.when(Timed, twin, q.Path, timer.Set.Stamp)
		switch {
		case timer.IsPending() && q.lives(twin):
			left := text.Seconds(q.left(timer.Stamp, float64(timer.Event.Seconds)))
			q.find(TimerPending, client, set, q.doer(timer.Set, "SetTimer"), word("left", left))
		case timer.IsPending():
			q.find(TimerDied, client, set)
		case timer.Event.Action == trace.TimerCleared:
			q.find(TimerCleared, client, q.when(Timed, twin, q.Path, timer.Stamp))
		default:
			continue
		}
		told++
	}
}

// timerBehind says who set the timer that began a run.
func (q *inquiry) timerBehind(run *journal.Run) bool {
	timer, began := q.j.TimerBehind(run)
	if began {
		q.find(ByTimer, word("function", run.Function), word("client", the(run.Machine)), q.doer(timer.Set, "SetTimer"),
			q.when(Timed, run.Object, run.Function, timer.Set.Stamp))
	}
	return began
}

// lifeSpan says who gave the subject the life span that has ended it.
func (q *inquiry) lifeSpan() {
	function := hook.LifeSpanExpired.Name
	if set := q.j.Facts(q.actor()).Timers[function].Set; set.HasDoer() {
		q.find(LifeSpanSet, q.when(Timed, q.actor(), function, set.Stamp), q.doer(set, "SetLifeSpan"))
	}
}

const (
	restartPlayer = "AGameModeBase.RestartPlayer"
	chMatch       = 22
)

// Restarts holds the reasons for which a game mode spawned no pawn. Blanks: restarted, state.
var Restarts = map[trace.RestartOutcome]*Cause{
	trace.RestartRefused: cause("AGameModeBase.HandleStartingNewPlayer", chMatch, "The game mode gave {name} no pawn "+
		"in frame {restarted}: PlayerCanRestart said no{state}."),
	trace.RestartHasPawn: cause(restartPlayer, chMatch, "The game mode gave {name} no new pawn in frame {restarted}, "+
		"because it still had one. Destroy that, or call UnPossess, first."),
	trace.RestartNoClass: cause(restartPlayer, chMatch, "The game mode gave {name} no pawn in frame {restarted}: it "+
		"had no class of pawn for that player. Set its DefaultPawnClass."),
}

// OnRepByEngine is for an OnRep that the engine runs on the server too.
var OnRepByEngine = cause("AGameState.SetMatchState", chMatch, "A server gets no OnReps, but the game state calls "+
	"{function} there by hand. It last did so in frame {ran}.")

func (q *inquiry) calledByEngine(onRep string) bool {
	called := q.j.Facts(q.Object).Callbacks[onRep]
	if called.Happened() && is(q.Object, hook.GameState) {
		q.find(OnRepByEngine, word("function", onRep), q.when(Ran, q.Object, onRep, called))
		return true
	}
	return false
}

// The other findings about a player's pawn and state.
var (
	NotRespawned = cause(restartPlayer, chMatch, "Nothing has called RestartPlayer for {name} since. The engine never "+
		"respawns a player by itself.")
	KeptState = cause("APlayerState.CopyProperties", chMatch, "{name} is not the state that its player had before "+
		"leaving, but a copy, which it was given on its return in frame {returned}. That has only what CopyProperties "+
		"copied, and nothing has set {property} on it. Override CopyProperties to keep it.")
)

// restart explains why the game mode last gave a controller no pawn, if that still stands.
func (q *inquiry) restart(controller *object.UObject) bool {
	facts := q.j.Facts(controller)
	e, refusal := facts.Restart.Event, Restarts[facts.Restart.Event.Outcome]
	if refusal == nil || facts.Changed["Pawn"].Seq > facts.Restart.Seq && e.Outcome == trace.RestartHasPawn {
		return false
	}
	state := ""
	if e.MatchState != "" {
		state = ", and the match's state was " + e.MatchState
	}
	q.about(controller, func() {
		q.find(refusal, q.when(Restarted, controller, "", facts.Restart.Stamp), word("state", state))
	})
	return true
}

// notYetMade explains a player's label that has no actor.
func (q *inquiry) notYetMade() {
	q.find(NotYetMade, word("label", q.Name))
	number := strings.TrimLeft(strings.ToLower(q.Name), "abcdefghijklmnopqrstuvwxyz")
	if controller, _ := q.j.Find("pc" + number); controller != nil {
		q.restart(controller)
	} else if client, err := q.j.FindMachine("c" + number); err == nil {
		q.on(client, func() { q.disconnected() })
	}
}

// frameworkRule adds the rule of the game mode's that is behind the server's own value, if one is.
func (q *inquiry) frameworkRule() {
	facts := q.j.Facts(q.Object)
	switch {
	case q.Path == "Pawn" && is(q.Object, hook.Controller):
		if targetOf(journal.Value(q.Object, q.Property)) == nil && !q.restart(q.Object) {
			q.lostPawn()
		}
	case q.Path == "ReplicatedWorldTimeSeconds" && is(q.Object, hook.GameStateBase):
		q.clockOfClient()
	case facts.Returned.Happened() && q.isDeclared() && !facts.Wrote[q.Property.Name].Happened():
		q.find(KeptState, q.when(Returned, q.Object, "", facts.Returned))
	}
}

// lostPawn explains a controller whose last pawn has been destroyed.
func (q *inquiry) lostPawn() {
	facts := q.j.Facts(q.Object)
	pawn := facts.Possessed
	if end := q.j.End(pawn); end.Happened() && end.Seq > facts.Restart.Seq && q.lives(q.Object) {
		q.about(pawn, q.destroyed)
		q.find(NotRespawned)
	}
}
