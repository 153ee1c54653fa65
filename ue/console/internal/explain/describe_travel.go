package explain

import (
	"slices"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/trace"
)

func (v *Views) describeTravel(l *line) {
	switch e := l.Event.(type) {
	case trace.TravelStarted:
		describeDeparture(l, e)
	case trace.MapLeft:
		var kept []string
		for _, actor := range e.Kept {
			kept = append(kept, v.j.Name(actor))
		}
		l.set(catConnections, nil, "", "leaves %s", e.Map)
		if len(kept) > 0 {
			slices.Sort(kept)
			l.text += ", keeping " + text.Some(kept, 7)
		}
	case trace.MapLoading:
		l.set(catConnections, nil, "", "loads %s in the background, for %s", e.Map, text.Seconds(e.Seconds))
		if e.Blocking {
			l.set(catConnections, nil, "", "loads %s, and does nothing else for %s", e.Map, text.Seconds(e.Seconds))
		}
	case trace.MapLoaded:
		l.set(catConnections, nil, "", "is in %s", e.Map)
		if e.Transition {
			l.text += ", the transition map"
		}
	case trace.ClientArrived:
		l.set(catConnections, nil, "", "hears that %s has arrived", v.j.Machine(e.Conn))
		if e.Early {
			l.text += ", ahead of it"
		}
	case trace.ObjectDestroyed:
		if v.j.End(journal.Base(e.Object)).Rule.Occasion == trace.OfTravel {
			l.set(catActors, e.Object, "", "%s ends with the map", v.j.Name(e.Object))
		}
	case trace.Replaced:
		l.set(catActors, e.New, "", "%s is replaced by a new actor", v.j.Name(e.Old))
	}
}

func describeDeparture(l *line, e trace.TravelStarted) {
	switch {
	case e.Trip == trace.TripSeamless:
		l.set(catConnections, nil, "", "sets off for %s, seamlessly", e.To)
	case e.Trip == trace.TripAlone:
		l.set(catConnections, nil, "", "will open %s, alone", e.To)
	case l.Machine != server:
		l.set(catConnections, nil, "", "is told to log in again")
	default:
		l.set(catConnections, nil, "", "will travel to %s in %s", e.To, text.Seconds(e.Seconds))
	}
}
