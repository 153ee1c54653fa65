package iris

import (
	"slices"

	"github.com/replbook/replbook/ue"
)

// A relation is how an object stands to one connection, which is all that conditions are judged on.
type relation uint8

const (
	isInitial relation = 1 << iota
	isOwner
	isSimulated
	hasPhysics
	relationCount
)

func (r relation) allows(condition ue.ELifetimeCondition) bool {
	return ue.FReplicationFlags{
		BNetInitial: r&isInitial != 0, BNetOwner: r&isOwner != 0,
		BNetSimulated: r&isSimulated != 0, BRepPhysics: r&hasPhysics != 0,
	}.Allows(condition)
}

// conditionMasks holds, for each relation, the members that may be sent. Judging every condition is then one AND.
type conditionMasks [relationCount]uint64

func (masks *conditionMasks) add(bits uint64, condition ue.ELifetimeCondition) {
	for r := range relationCount {
		if r.allows(condition) {
			masks[r] |= bits
		}
	}
}

// A standing is what a root's relations are worked out from, as of its latest poll.
type standing struct {
	owner      connIndex
	autonomous bool // for its owner
	physics    bool
	delta      bool // it is delta-compressed
	tornOff    bool
}

func (s *standing) relationTo(conn connIndex) (r relation) {
	if s.owner == conn {
		r |= isOwner
	}
	if s.owner != conn || !s.autonomous {
		r |= isSimulated
	}
	if s.physics {
		r |= hasPhysics
	}
	return r
}

// readConditions takes in an object's active overrides and dynamic conditions.
func (o *replicatedObject) readConditions() {
	for i := range o.fragments {
		f := &o.fragments[i]
		f.active = 0
		var masks conditionMasks
		for j := range f.descriptor.members {
			m := &f.descriptor.members[j]
			condition, active := o.source.Condition(m.RepIndex)
			if active {
				f.active |= m.bits
			}
			masks.add(m.bits, condition)
		}
		if masks != *f.conditions {
			f.conditions = new(masks)
		}
	}
}

// allowsSubobject judges the conditions of a subobject and of its component, given the root's relation.
func (w *FReplicationWriter) allowsSubobject(o *replicatedObject, r relation) bool {
	l := &o.listing
	return l.Object != nil && w.judge(l.Component, l.ComponentCondition, r) && w.judge(l.Object, l.Condition, r)
}

func (w *FReplicationWriter) judge(o *ue.UObject, condition ue.ELifetimeCondition, r relation) bool {
	if condition != ue.COND_NetGroup {
		return r.allows(condition)
	}
	return slices.ContainsFunc(ue.GetSubObjectNetConditionGroups(o), func(group ue.FName) bool {
		if group.IsEqual(ue.NetGroupOwner) {
			return r&isOwner != 0
		}
		player := w.connection.PlayerController
		return player != nil && player.IsMemberOfNetConditionGroup(group)
	})
}
