package ue

import (
	"fmt"
	"iter"
	"slices"

	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// A subObjectRegistry is an actor's or a component's registered list: what ReplicateSubobjects would have written,
// kept as data. Adding or removing takes the same time however long it is. A nil one is empty.
type subObjectRegistry struct {
	entries  []*registration // in order of adding; removed ones linger until they are half of it
	byObject map[*UObject]*registration
}

// A registration is one subobject on a list, and which connections it is for.
type registration struct {
	object    *UObject // nil once it has been removed
	condition ELifetimeCondition
}

func (r *subObjectRegistry) find(o *UObject) *registration {
	if r == nil {
		return nil
	}
	return r.byObject[o]
}

func (r *subObjectRegistry) add(entry *registration) {
	r.entries, r.byObject[entry.object] = append(r.entries, entry), entry
}

func (r *subObjectRegistry) remove(entry *registration) {
	delete(r.byObject, entry.object)
	entry.object = nil
	if len(r.entries) > 2*len(r.byObject) { // into a new slice, since all may be walking the old
		r.entries = slices.Collect(r.all())
	}
}

func (r *subObjectRegistry) all() iter.Seq[*registration] {
	return func(yield func(*registration) bool) {
		if r == nil {
			return
		}
		for _, entry := range r.entries {
			if entry.object != nil && !yield(entry) {
				return
			}
		}
	}
}

// AddReplicatedSubObject has an object inside the actor replicate with it, to the connections for which a condition
// holds. With no condition, that is all of them. The actor needs BReplicateUsingRegisteredSubObjectList.
func (a *AActor) AddReplicatedSubObject(subobject Object, condition ...ELifetimeCondition) {
	a.list().add(object.Base(subobject), condition)
}

// RemoveReplicatedSubObject stops its updates. Clients keep their copies as they are, until the server destroys
// the object. It must be called before that.
func (a *AActor) RemoveReplicatedSubObject(subobject Object) { a.list().remove(object.Base(subobject)) }

// IsReplicatedSubObjectRegistered reports whether the object is on the actor's own list.
func (a *AActor) IsReplicatedSubObjectRegistered(subobject Object) bool {
	return a.registry.find(object.Base(subobject)) != nil
}

// IsUsingRegisteredSubObjectList reports whether the list has taken the place of ReplicateSubobjects.
func (a *AActor) IsUsingRegisteredSubObjectList() bool {
	return a.BReplicateUsingRegisteredSubObjectList
}

// AddReplicatedSubObject is the actor's, for the component's own list. A connection must be allowed the component
// as well. Both the component and its actor need BReplicateUsingRegisteredSubObjectList.
func (c *UActorComponent) AddReplicatedSubObject(subobject Object, condition ...ELifetimeCondition) {
	c.list().add(object.Base(subobject), condition)
}

// RemoveReplicatedSubObject is the actor's, for the component's own list.
func (c *UActorComponent) RemoveReplicatedSubObject(subobject Object) {
	c.list().remove(object.Base(subobject))
}

// IsReplicatedSubObjectRegistered reports whether the object is on the component's list.
func (c *UActorComponent) IsReplicatedSubObjectRegistered(subobject Object) bool {
	return c.registry.find(object.Base(subobject)) != nil
}

// IsUsingRegisteredSubObjectList reports the component's own flag, whatever its actor's is.
func (c *UActorComponent) IsUsingRegisteredSubObjectList() bool {
	return c.BReplicateUsingRegisteredSubObjectList
}

// A subObjectList is what an actor and a component have in common, as the owner of a registry.
type subObjectList struct {
	owner    *UObject
	registry **subObjectRegistry // the owner's field, which is nil until something is added
	used     bool                // every flag that it needs is set
}

func (a *AActor) list() subObjectList {
	return subObjectList{&a.UObject, &a.registry, a.BReplicateUsingRegisteredSubObjectList}
}

func (c *UActorComponent) list() subObjectList {
	actor := c.GetOwner()
	used := c.BReplicateUsingRegisteredSubObjectList && actor != nil && actor.BReplicateUsingRegisteredSubObjectList
	return subObjectList{&c.UObject, &c.registry, used}
}

func (l subObjectList) add(o *UObject, conditions []ELifetimeCondition) {
	entry := &registration{object: o}
	if len(conditions) > 0 {
		entry.condition = conditions[0]
	}
	if refusal := l.refusal(entry, len(conditions)); refusal != "" {
		Warn(l.owner, "AddReplicatedSubObject did nothing: "+refusal)
		return
	}
	if *l.registry == nil {
		*l.registry = &subObjectRegistry{byObject: map[*UObject]*registration{}}
	}
	if (*l.registry).find(o) == nil {
		(*l.registry).add(entry)
	}
	l.trace(o, trace.RegistryAdded)
	if !l.used {
		Warn(l.owner, "AddReplicatedSubObject has no effect: the list is not used unless the actor sets "+
			"bReplicateUsingRegisteredSubObjectList, and a component's list needs it on the component too")
	}
}

// refusal says why an entry cannot go on the list, or is empty.
func (l subObjectList) refusal(entry *registration, conditions int) string {
	o := live(entry.object)
	switch old := (*l.registry).find(o); {
	case o == nil:
		return "the subobject is nil, or has been destroyed"
	case Cast[AActor](o) != nil:
		return o.GetName() + " is an actor, and replicates on a channel of its own"
	case outerActor(o) != outerActor(l.owner):
		return o.GetName() + " is not inside this actor; make it with the actor or one of its components as its outer"
	case conditions > 1:
		return "a subobject has one condition"
	case !suitsSubobjects(entry.condition):
		return fmt.Sprintf("%v is not a condition for a subobject", entry.condition)
	case old != nil && old.condition != entry.condition:
		return fmt.Sprintf("%s is registered already, as %v; remove it first", o.GetName(), old.condition)
	}
	return ""
}

func suitsSubobjects(condition ELifetimeCondition) bool {
	return condition <= COND_NetGroup && condition != COND_Custom && condition != COND_Dynamic
}

func (l subObjectList) remove(o *UObject) {
	if entry := (*l.registry).find(o); entry != nil {
		(*l.registry).remove(entry)
		l.trace(o, trace.RegistryRemoved)
	}
}

func (l subObjectList) trace(o *UObject, change trace.RegistryChange) {
	if w := WorldOf(l.owner); w != nil && w.trace != nil {
		w.trace(trace.RegistryChanged{Owner: l.owner, Object: o, Change: change})
	}
}
