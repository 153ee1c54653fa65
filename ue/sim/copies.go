package sim

import (
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// No machine can know which of another's objects goes with which of its own. A simulation can, by looking at
// both: that is what these functions do, for tests and for people.

// Copy returns a machine's copy of an object from any machine, or nil if it has none.
func Copy[T any](s *Sim, m *Machine, o *T) *T {
	source, _ := any(o).(ue.Object)
	return ue.Cast[T](s.CopyOf(m, source))
}

// CopyOf is Copy for an object of any class.
func (s *Sim) CopyOf(m *Machine, o ue.Object) *ue.UObject {
	original := s.Original(o)
	if original == nil {
		return nil
	}
	found := original
	if home := s.MachineOf(original); home != nil && home != m {
		found = s.findCopy(m, original)
	}
	if !ue.IsValid(found) {
		return nil
	}
	return found
}

func (s *Sim) findCopy(m *Machine, original *ue.UObject) *ue.UObject {
	actor := ue.Cast[ue.AActor](original)
	switch {
	case actor != nil && actor.IsNetStartupActor():
		return object.Base(m.World.FindPlacedActor(ue.FName(actor.GetName())))
	case actor == nil && original.IsNameStableForNetworking():
		if outer := s.CopyOf(m, original.GetOuter()); outer != nil {
			return outer.FindSubobject(ue.FName(original.GetName()))
		}
	case s.MachineOf(original) == s.Server && !s.isDemo(m):
		if driver := m.World.FindNamedNetDriver(driverName(original)); driver != nil {
			return driver.GuidCache.ObjectLookup[ue.FNetworkGUID(original.LastNetGUID)].Object
		}
	}
	return nil
}

// Original returns the object that all of o's copies stand for: the server's, if o came from there or from the
// map, and otherwise o itself. It may have been destroyed, though only a traced simulation remembers such.
func (s *Sim) Original(o ue.Object) *ue.UObject {
	copied := object.Base(o)
	if world := ue.WorldOf(copied); world == nil || world == s.Server.World {
		return copied
	}
	if original := s.findOriginal(copied); original != nil {
		return original
	}
	return copied
}

func (s *Sim) findOriginal(copied *ue.UObject) *ue.UObject {
	isActor := ue.Cast[ue.AActor](copied) != nil
	switch {
	case isActor && copied.IsNameStableForNetworking():
		if live := s.Server.World.FindPlacedActor(ue.FName(copied.GetName())); live != nil {
			s.origins.place(&live.UObject) // its level may have been loaded again
		}
		return s.origins.placed[copied.GetName()]
	case copied.IsNameStableForNetworking():
		return s.Original(copied.GetOuter()).FindSubobject(ue.FName(copied.GetName()))
	case copied.LastNetGUID == 0 || s.isDemo(s.MachineOf(copied)):
		return nil
	}
	key := netKey{driverName(copied), copied.LastNetGUID}
	if driver := s.Server.World.FindNamedNetDriver(key.driver); driver != nil {
		if original := driver.GuidCache.ObjectLookup[ue.FNetworkGUID(key.guid)].Object; original != nil {
			return original
		}
	}
	return s.origins.find(key)
}

func driverName(o *ue.UObject) ue.FName {
	for ; o != nil; o = o.GetOuter() {
		if actor := ue.Cast[ue.AActor](o); actor != nil {
			return actor.NetDriverName
		}
	}
	return ""
}

type netKey struct {
	driver ue.FName
	guid   uint32
}

// origins remembers the server's objects after the server has let them go.
type origins struct {
	placed map[string]*ue.UObject
	// When recent is full it becomes older, so that a long run keeps only so many.
	recent, older map[netKey]*ue.UObject
}

func (o *origins) rememberPlaced(actors func() []*ue.AActor) {
	for _, actor := range actors() {
		if actor.IsNetStartupActor() {
			o.place(&actor.UObject)
		}
	}
}

func (o *origins) place(actor *ue.UObject) {
	if o.placed == nil {
		o.placed = map[string]*ue.UObject{}
	}
	o.placed[actor.GetName()] = actor
}

func (o *origins) observe(event trace.Event) {
	const kept = 1 << 15
	switch e := event.(type) {
	case trace.ObjectCreated:
		if e.Origin == trace.LoadedWithMap {
			o.place(e.Object.(*ue.UObject))
		}
	case trace.GUIDAssigned:
		if o.recent == nil || len(o.recent) == kept {
			o.older, o.recent = o.recent, map[netKey]*ue.UObject{}
		}
		assigned := e.Object.(*ue.UObject)
		o.recent[netKey{driverName(assigned), e.GUID}] = assigned
	}
}

func (o *origins) find(key netKey) *ue.UObject {
	if found := o.recent[key]; found != nil {
		return found
	}
	return o.older[key]
}
