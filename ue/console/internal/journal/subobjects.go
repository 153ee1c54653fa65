package journal

import "github.com/replbook/replbook/ue/trace"

// RegistryFacts is what game code has done about a subobject and the registered lists.
type RegistryFacts struct {
	Registry Fact[trace.RegistryChanged] // the latest change
	// When its copies were last to be destroyed, and last left to themselves.
	DestroyedOnPeers, TornOffOnPeers Stamp
}

// RegistryLink is what the registered lists have done on one connection.
type RegistryLink struct {
	Walked Stamp // of an actor or a component: when its list was last used
	Barred Barring
}

// A Barring is the latest time that a condition kept a whole subobject back.
type Barring struct {
	Fact[trace.SubobjectBarred]
	Owners trace.OwnersWalked
}

func (j *Journal) recordRegistry(m *machine, event trace.Event) {
	switch e := event.(type) {
	case trace.RegistryChanged:
		facts := j.touch(m, e.Object)
		facts.Registry = fact(j, e, nil)
		switch e.Change {
		case trace.RegistryDestroyedOnPeers:
			facts.DestroyedOnPeers = j.now
		case trace.RegistryTornOffOnPeers:
			facts.TornOffOnPeers = j.now
		}
	case trace.RegistryWalked:
		j.link(m, e.Owner, e.Conn).Walked = j.now
	case trace.SubobjectBarred:
		j.link(m, e.Object, e.Conn).Barred = Barring{fact(j, e, nil), m.takeOwners()}
	}
}
