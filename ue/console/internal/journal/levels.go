package journal

import (
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// A Level is what is known about one sublevel on one machine.
type Level struct {
	State     Fact[trace.LevelStreamed]  // it has not Happened for one that has never been asked for
	Requested Fact[trace.LevelRequested] // the latest wish, whoever's it was
	Told      Stamp                      // on a client, when the server's latest word arrived

	actors []*object.UObject // made since it was last shown
}

// Level returns what is known about a machine's sublevel, which may be nothing.
func (j *Journal) Level(machine, name string) Level {
	if level := j.machine(machine).levels[name]; level != nil {
		return *level
	}
	return Level{}
}

// SublevelOf returns the name of the sublevel that an object is in, or "".
func (j *Journal) SublevelOf(o *object.UObject) string {
	return j.Facts(ActorOf(o)).Created.Event.Sublevel
}

func (m *machine) level(name string) *Level {
	if m.levels[name] == nil {
		put(&m.levels, name, &Level{})
	}
	return m.levels[name]
}

func (j *Journal) recordLevel(m *machine, event trace.Event) {
	switch e := event.(type) {
	case trace.MapLeft:
		m.levels = nil
	case trace.LevelRequested:
		level := m.level(e.Level)
		level.Requested = fact(j, e, nil)
		if e.ByServer {
			level.Told = j.now
		}
	case trace.LevelStreamed:
		level := m.level(e.Level)
		level.State = fact(j, e, nil)
		if e.State == trace.LevelShown {
			for _, actor := range level.actors {
				j.unnumber(m, actor)
			}
			level.actors = nil
		}
	case trace.ObjectCreated:
		if e.Sublevel != "" && e.Origin == trace.LoadedWithMap {
			m.level(e.Sublevel).actors = append(m.level(e.Sublevel).actors, Base(e.Object))
		}
	case trace.LevelReported:
		peer := j.peer(m, e.Conn)
		put(&peer.Levels, e.Level, fact(j, e, nil))
		for _, actor := range m.level(e.Level).actors {
			if e.Visible {
				j.eachLink(actor, peer.Name, startAfresh)
			}
		}
	}
}

// unnumber stops a NetGUID from leading to an object whose level has been loaded again.
func (j *Journal) unnumber(m *machine, o *object.UObject) {
	if guid := j.Facts(o).GUID; m.byGUID[guid] == o {
		delete(m.byGUID, guid)
	}
	for _, inner := range o.Subobjects() {
		j.unnumber(m, inner)
	}
}

// startAfresh forgets what was sent to a copy that has gone. A graph says only once that an actor has never woken.
func startAfresh(_ *object.UObject, link *Link) {
	fresh := Link{waiting: link.waiting, written: link.written}
	if link.Decision.Event.Gate == trace.GateDormantInitial {
		fresh.Decision, fresh.Since = link.Decision, link.Since
	}
	*link = fresh
}
