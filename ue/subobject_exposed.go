package ue

import (
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue/internal/mem"
)

// A condition on a pointer hides the pointer, and not the object. Unreal says nothing of that mistake, and a client
// that is sent the object has no property through which anybody would notice it.

// warnOfExposedSubobjects looks at what this update introduces to a client that does not own the actor. It warns,
// once for each property, if only an owner-only pointer leads there.
func (ch *UActorChannel) warnOfExposedSubobjects() {
	if ch.flags.BNetOwner || !slices.ContainsFunc(ch.replicators[1:], (*FObjectReplicator).isExposing) {
		return
	}
	type pointer struct {
		holder *UObject
		parent *FRepParentCmd
	}
	private, public := map[*UObject]pointer{}, map[*UObject]bool{}
	for _, r := range ch.replicators {
		r.eachPointer(func(parent *FRepParentCmd, target *UObject) {
			if isForOwner(r.ConditionOf(parent)) {
				private[target] = pointer{r.Object, parent}
			} else if target != r.Object {
				public[target] = true
			}
		})
	}
	reported := &ch.Connection.Driver.networkObjects.exposures
	for _, r := range ch.replicators[1:] {
		p, found := private[r.Object]
		if found && r.isExposing() && !public[r.Object] && !slices.Contains(*reported, p.parent) {
			*reported = append(*reported, p.parent)
			Warn(p.holder, fmt.Sprintf("%s is for the owner only, but the %s that it points to is sent to other "+
				"clients too: a condition on a pointer does not cover its object. Give the subobject the "+
				"condition, in AddReplicatedSubObject or ReplicateSubobjects",
				p.parent.Property.Name, r.Object.GetClass().GetName()))
		}
	}
}

func isForOwner(condition ELifetimeCondition) bool {
	return condition == COND_OwnerOnly || condition == COND_ReplayOrOwner
}

// isExposing reports whether the update being written creates the subobject on the client, with properties that the
// client may have, and with no sign that somebody chose its audience.
func (r *FObjectReplicator) isExposing() bool {
	if !r.introducing || r.Object.IsNameStableForNetworking() || len(GetSubObjectNetConditionGroups(r.Object)) > 0 {
		return false
	}
	for i := range r.RepLayout.Parents {
		if parent := &r.RepLayout.Parents[i]; parent.IsLifetime && r.allows(parent) {
			return true
		}
	}
	return false
}

// eachPointer visits every object that a replicated property of the replicator's object refers to.
func (r *FObjectReplicator) eachPointer(visit func(parent *FRepParentCmd, target *UObject)) {
	for i := range r.RepLayout.Parents {
		parent := &r.RepLayout.Parents[i]
		if !parent.IsLifetime {
			continue
		}
		found := func(target *UObject) { visit(parent, target) }
		if parent.fastArray != nil {
			parent.fastArray.eachPointer(mem.Of(r.Object), found)
		}
		for cmd := range r.RepLayout.leaves(parent.CmdStart, parent.CmdEnd) {
			cmd.eachPointer(mem.Of(r.Object), found)
		}
	}
}

func (cmd *FRepLayoutCmd) eachPointer(container mem.Addr, visit func(*UObject)) {
	switch at := container.Add(cmd.Offset); {
	case !cmd.hasReferences:
	case cmd.Type == REPCMD_PropertyObject:
		visit(*mem.As[*UObject](at))
	case cmd.Type == REPCMD_DynamicArray:
		for i := range at.Len() {
			cmd.parts[0].eachPointer(at.Index(i, cmd.ElementSize), visit)
		}
	default:
		for _, part := range cmd.parts {
			part.eachPointer(at, visit)
		}
	}
}
