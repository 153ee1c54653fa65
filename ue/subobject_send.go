package ue

import (
	"slices"

	"github.com/replbook/replbook/ue/trace"
)

// DoSubObjectReplication adds the actor's subobjects to the update being written, in one of two ways: the engine
// walks a list, or it asks the actor.
func (ch *UActorChannel) DoSubObjectReplication() {
	if ch.update == nil {
		return
	}
	for _, replicator := range ch.replicators[1:] {
		replicator.passedOver = true // until ReplicateSubobject says otherwise
	}
	if actor := ch.Actor; actor.BReplicateUsingRegisteredSubObjectList {
		ch.ReplicateRegisteredSubObjects()
	} else {
		actor.virtual.ReplicateSubobjects(ch)
		ch.replicateScriptedSubobjects(&actor.UObject)
	}
	ch.warnOfExposedSubobjects()
}

// ReplicateRegisteredSubObjects writes the actor's list, and then each component after its own subobjects. A
// component that this connection may not have keeps those back too.
func (ch *UActorChannel) ReplicateRegisteredSubObjects() {
	ch.replicateList(ch.Actor.list())
	for component := range ch.Actor.components() {
		component.prepareForReplication()
		if !component.BReplicates {
			ch.traceListing(&component.UObject, trace.ListingUnreplicated)
			continue
		}
		if !ch.CanSubObjectReplicateToClient(&component.UObject, component.netCondition) {
			continue
		}
		if component.BReplicateUsingRegisteredSubObjectList {
			ch.replicateList(component.list())
		} else {
			component.virtual().ReplicateSubobjects(ch)
			ch.replicateScriptedSubobjects(&component.UObject)
		}
		ch.ReplicateSubobject(component)
	}
}

const destroyedWhileListed = "it was destroyed while on the registered list, which crashes Unreal after a garbage " +
	"collection; call RemoveReplicatedSubObject first"

func (ch *UActorChannel) replicateList(list subObjectList) {
	ch.traceWalked(list)
	for entry := range (*list.registry).all() {
		if o := entry.object; o.IsPendingKill() {
			Warn(o, destroyedWhileListed)
			list.remove(o)
		} else if ch.CanSubObjectReplicateToClient(o, entry.condition) {
			ch.ReplicateSubobject(o)
		}
	}
}

// CanSubObjectReplicateToClient judges a subobject's condition by the same flags as a property's. It is asked
// afresh at every turn, and nothing is remembered: a client that is refused keeps whatever it has.
func (ch *UActorChannel) CanSubObjectReplicateToClient(o *UObject, condition ELifetimeCondition) bool {
	allowed := ch.flags.Allows(condition)
	if condition == COND_NetGroup {
		allowed = slices.ContainsFunc(GetSubObjectNetConditionGroups(o), ch.isInGroup)
	}
	if !allowed {
		ch.traceBarred(o, condition)
	}
	return allowed
}

func (ch *UActorChannel) isInGroup(group FName) bool {
	if group.IsEqual(NetGroupOwner) {
		return ch.flags.BNetOwner
	}
	if group.IsEqual(NetGroupReplay) {
		return ch.flags.BReplay
	}
	player := ch.Connection.PlayerController
	return player != nil && player.IsMemberOfNetConditionGroup(group)
}

// RepFlags says how the actor stands to this connection. It is for ReplicateSubobjects, to which Unreal passes it.
func (ch *UActorChannel) RepFlags() FReplicationFlags { return ch.flags }

func (ch *UActorChannel) traceWalked(list subObjectList) {
	if d := ch.Connection.Driver; d.trace != nil {
		d.trace(trace.RegistryWalked{Conn: ch.Connection.name(), Owner: list.owner})
	}
}

func (ch *UActorChannel) traceBarred(o *UObject, condition ELifetimeCondition) {
	c := ch.Connection
	if c.Driver.trace == nil {
		return
	}
	event := trace.SubobjectBarred{Conn: c.name(), Object: o, Condition: condition.String()}
	for _, group := range GetSubObjectNetConditionGroups(o) {
		event.Groups = append(event.Groups, string(group))
	}
	ch.Actor.traceOwners()
	c.Driver.trace(event)
}
