package journal

import (
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/trace"
)

// A Timer is the latest state of the timer for one function of one object.
type Timer struct {
	Fact[trace.Timer]
	Set Deed
}

// IsPending reports whether the timer is still to fire.
func (t Timer) IsPending() bool {
	return t.Happened() && (t.Event.Action == trace.TimerSet || t.Event.Action == trace.TimerFired && t.Event.Loops)
}

// recordFramework files the events of timers and of the game mode.
func (j *Journal) recordFramework(m *machine, event trace.Event) {
	switch e := event.(type) {
	case trace.Timer:
		facts := j.touch(m, e.Object)
		timer := Timer{fact(j, e, nil), facts.Timers[e.Function].Set}
		if e.Action == trace.TimerSet {
			timer.Set = j.deed(m)
		}
		put(&facts.Timers, e.Function, timer)
	case trace.Callback:
		if e.Name == hook.PossessedBy.Name && len(e.Args.Objects) == 1 {
			j.touch(m, e.Args.Objects[0]).Possessed = Base(e.Object)
		}
	case trace.PlayerRestart:
		j.touch(m, e.Controller).Restart = fact(j, e, nil)
	case trace.ServerClock:
		const kept = 64 // enough to outlast the trip to a client
		facts := j.touch(m, e.GameState)
		facts.Clock = Last(append(facts.Clock, fact(j, e, nil)), kept)
	case trace.PlayerReturned:
		j.touch(m, e.Copy).Returned = j.now
	}
}

// TimerBehind returns the timer that began a run, if one did.
func (j *Journal) TimerBehind(run *Run) (Timer, bool) {
	timer := j.Facts(run.Object).Timers[run.Function]
	return timer, run.ByTimer && timer.Set.Seq < run.Seq
}
