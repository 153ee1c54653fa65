package explain

import (
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/trace"
)

func (v *Views) describeFramework(l *line) {
	switch e := l.Event.(type) {
	case trace.NodeRan:
		l.set(catProperties, e.Object, e.Property, "the Set node for %s calls %s()",
			v.member(e.Object, e.Property), e.RepNotify)
	case trace.Timer:
		v.describeTimer(l, e)
	case trace.PlayerStateKept:
		l.set(catActors, e.Copy, "", "%s is kept as a copy of %s, in case %s returns",
			v.j.Name(e.Copy), v.j.Name(e.Original), e.PlayerName)
	case trace.PlayerReturned:
		l.set(catActors, e.Copy, "", "%s has been here before, and gets the kept player state", v.j.Name(e.Controller))
	case trace.MoveTrusted:
		l.set(catMoves, e.Character, "", "%s's move %.3f is not checked: its owner says %s, which is %s off",
			v.j.Name(e.Character), e.TimeStamp, text.Vector(e.ClientLocation), text.Centimetres(e.Error))
	}
}

// describeTimer leaves out the timers of Go code, which have no name to show.
func (v *Views) describeTimer(l *line, e trace.Timer) {
	if e.Function == "" {
		return
	}
	timer, wait := v.member(e.Object, e.Function), text.Seconds(float64(e.Seconds))
	switch {
	case e.Action == trace.TimerFired:
		l.set(catCallbacks, e.Object, e.Function, "the timer for %s fires", timer)
	case e.Action == trace.TimerCleared:
		l.set(catCallbacks, e.Object, e.Function, "the timer for %s is cleared", timer)
	case e.Loops:
		l.set(catCallbacks, e.Object, e.Function, "a timer will call %s every %s", timer, wait)
	default:
		l.set(catCallbacks, e.Object, e.Function, "a timer will call %s in %s", timer, wait)
	}
}
