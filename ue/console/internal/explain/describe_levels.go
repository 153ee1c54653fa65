package explain

import (
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/trace"
)

func (v *Views) describeLevel(l *line) {
	switch e := l.Event.(type) {
	case trace.LevelRequested:
		if e.ByServer && l.Machine != server {
			l.set(catActors, nil, "", "is told to %s %s", map[bool]string{true: "load", false: "unload"}[e.Wanted],
				e.Level)
		}
	case trace.LevelStreamed:
		describeStreaming(l, e)
	case trace.LevelReported:
		switch client := v.j.Machine(e.Conn); {
		case e.Visible:
			l.set(catActors, nil, "", "hears that %s shows %s", client, e.Level)
		case !e.Assumed:
			l.set(catActors, nil, "", "hears that %s no longer shows %s", client, e.Level)
		}
	case trace.LevelDataIgnored:
		l.set(catActors, nil, "", "ignores a bunch on channel %d: %s is not here", e.ChIndex, e.Level)
	case trace.ObjectCreated:
		if e.Sublevel != "" && e.Origin == trace.LoadedWithMap {
			class := journal.Base(e.Object).GetClass().GetName()
			l.set(catActors, e.Object, "", "%s loaded with %s (%s)", v.j.Name(e.Object), e.Sublevel, class)
		}
	case trace.ObjectDestroyed:
		if v.j.Facts(journal.Base(e.Object)).Destroyed.Rule.Occasion == trace.OfLevelUnloading {
			l.set(catActors, e.Object, "", "%s goes with its level", v.j.Name(e.Object))
		}
	}
}

func describeStreaming(l *line, e trace.LevelStreamed) {
	switch {
	case e.State == trace.LevelShown:
		l.set(catActors, nil, "", "shows %s", e.Level)
	case e.State == trace.LevelUnloaded:
		l.set(catActors, nil, "", "unloads %s", e.Level)
	case e.State == trace.LevelWaiting:
		l.set(catActors, nil, "", "has loaded %s, and waits for the server to answer its last report", e.Level)
	case e.Seconds > 0:
		l.set(catActors, nil, "", "begins to load %s, which takes %s", e.Level, text.Seconds(e.Seconds))
	}
}

// isLaterCall reports whether a function is one of the RPCs that the engine has gained since its first release.
func isLaterCall(on trace.Object, function string) bool {
	o := journal.Base(on)
	return o != nil && o.GetClass().FindLaterFunction(function) != nil && o.GetClass().FindFunction(function) == nil
}
