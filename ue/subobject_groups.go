package ue

import (
	"slices"

	"github.com/replbook/replbook/ue/object"
)

// A net condition group is only a name. A COND_NetGroup subobject goes to each player who shares one with it.
// Membership is the server's own, and never replicates.

// The engine decides who is in these two groups.
const (
	NetGroupOwner  FName = "NetGroupOwner"  // the connection that owns the subobject's actor
	NetGroupReplay FName = "NetGroupReplay" // replay recordings, and so no live player
)

// RegisterSubObjectInGroup puts a subobject in one more group. It counts only if its condition is COND_NetGroup.
func RegisterSubObjectInGroup(subobject Object, group FName) {
	if o := live(object.Base(subobject)); outerActor(o) != nil {
		rules := outerActor(o).rulesFor(o)
		rules.groups = withGroup(rules.groups, group)
	}
}

// UnregisterSubObjectFromGroup takes it out again. Clients keep the copies that they have.
func UnregisterSubObjectFromGroup(subobject Object, group FName) {
	if rules := rulesOf(object.Base(subobject)); rules != nil {
		rules.groups = withoutGroup(rules.groups, group)
	}
}

// GetSubObjectNetConditionGroups returns a subobject's groups. The caller must not change the slice.
func GetSubObjectNetConditionGroups(subobject Object) []FName {
	if rules := rulesOf(object.Base(subobject)); rules != nil {
		return rules.groups
	}
	return nil
}

// IncludeInNetConditionGroup has the player sent a group's subobjects, from each actor's next turn. It wakes no
// dormant actor.
func (pc *APlayerController) IncludeInNetConditionGroup(group FName) {
	switch {
	case group.IsEqual(NetGroupOwner) || group.IsEqual(NetGroupReplay):
		Warn(pc, "IncludeInNetConditionGroup did nothing: the engine decides who is in "+string(group))
	case !pc.HasAuthority():
		Warn(pc, "IncludeInNetConditionGroup has no effect on a client: only the server's controller is asked")
		fallthrough
	default:
		pc.netConditionGroups = withGroup(pc.netConditionGroups, group)
	}
}

// RemoveFromNetConditionGroup stops the updates. The player keeps the copies that it has.
func (pc *APlayerController) RemoveFromNetConditionGroup(group FName) {
	pc.netConditionGroups = withoutGroup(pc.netConditionGroups, group)
}

// IsMemberOfNetConditionGroup reports whether the player has been included in a group.
func (pc *APlayerController) IsMemberOfNetConditionGroup(group FName) bool {
	return slices.ContainsFunc(pc.netConditionGroups, group.IsEqual)
}

// GetNetConditionGroups returns the player's groups. The caller must not change the slice.
func (pc *APlayerController) GetNetConditionGroups() []FName { return pc.netConditionGroups }

func withGroup(groups []FName, group FName) []FName {
	if slices.ContainsFunc(groups, group.IsEqual) {
		return groups
	}
	return append(groups, group)
}

// withoutGroup makes a new slice, so that a caller may remove groups while it ranges over them.
func withoutGroup(groups []FName, group FName) []FName {
	return slices.DeleteFunc(slices.Clone(groups), group.IsEqual)
}
