package ue

import (
	"slices"

	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// FReplicationFlags is how an actor stands to one connection, which is all that conditions are judged on.
type FReplicationFlags struct {
	BNetInitial   bool // this is the channel's first bunch
	BNetOwner     bool // the connection owns the actor
	BNetSimulated bool // its copy is a simulated proxy
	BRepPhysics   bool // its movement is simulated physics
	BReplay       bool // the connection is a recording's
	// Role and RemoteRole are the actor's, after any downgrade for this connection.
	Role, RemoteRole ENetRole
}

// Allows reports whether a property with the given condition may be sent.
func (f FReplicationFlags) Allows(condition ELifetimeCondition) bool {
	switch condition {
	case COND_InitialOnly:
		return f.BNetInitial
	case COND_OwnerOnly:
		return f.BNetOwner
	case COND_SkipOwner:
		return !f.BNetOwner
	case COND_SimulatedOnly:
		return f.BNetSimulated
	case COND_AutonomousOnly:
		return !f.BNetSimulated
	case COND_SimulatedOrPhysics:
		return f.BNetSimulated || f.BRepPhysics
	case COND_InitialOrOwner:
		return f.BNetInitial || f.BNetOwner
	case COND_Never:
		return false
	}
	return f.allowsForReplays(condition)
}

// allowsForReplays judges the conditions that tell a recording from a player. Any other holds.
func (f FReplicationFlags) allowsForReplays(condition ELifetimeCondition) bool {
	switch condition {
	case COND_ReplayOnly:
		return f.BReplay
	case COND_SkipReplay:
		return !f.BReplay
	case COND_ReplayOrOwner:
		return f.BReplay || f.BNetOwner
	case COND_SimulatedOnlyNoReplay:
		return !f.BReplay && f.BNetSimulated
	case COND_SimulatedOrPhysicsNoReplay:
		return !f.BReplay && (f.BNetSimulated || f.BRepPhysics)
	}
	return true
}

// FRepChangedPropertyTracker holds an object's active overrides. There is one for all connections, so an
// override cannot tell them apart.
type FRepChangedPropertyTracker struct {
	object   *UObject
	inactive []int // the RepIndex of each property that is turned off
	revision int   // advances with each change to that, or to a dynamic condition
}

// SetCustomIsActiveOverride turns the replication of one of the object's properties off or on.
func (t *FRepChangedPropertyTracker) SetCustomIsActiveOverride(p *UProperty, active bool) {
	switch at := slices.Index(t.inactive, p.RepIndex); {
	case active && at >= 0:
		t.inactive = slices.Delete(t.inactive, at, at+1)
	case !active && at < 0:
		t.inactive = append(t.inactive, p.RepIndex)
	default:
		return
	}
	t.revision++
}

// IsActive reports whether a property's replication is on.
func (t *FRepChangedPropertyTracker) IsActive(p *UProperty) bool {
	return len(t.inactive) == 0 || !slices.Contains(t.inactive, p.RepIndex)
}

// allows reports whether the connection may be sent a property.
func (r *FObjectReplicator) allows(parent *FRepParentCmd) bool {
	return r.RepState.ConditionMap[r.ConditionOf(parent)] && r.changelistMgr.Tracker.IsActive(parent.Property)
}

// conditionsAreStale reports whether anything that the ConditionMap was built from has changed.
func (r *FObjectReplicator) conditionsAreStale(flags FReplicationFlags) bool {
	state := &r.RepState
	return !state.hasConditionMap || state.flags != flags || state.trackerRevision != r.changelistMgr.Tracker.revision
}

// RebuildConditionalProperties runs when the actor's standing with the connection has changed. Changes that
// were kept back get another chance.
func (l *FRepLayout) RebuildConditionalProperties(r *FObjectReplicator, flags FReplicationFlags) {
	state := &r.RepState
	for condition := range object.COND_Max {
		state.ConditionMap[condition] = flags.Allows(condition)
	}
	state.rememberBasis(flags, &r.changelistMgr.Tracker)

	released, stillWithheld := l.partition(r, state.InactiveChangelist)
	state.InactiveChangelist = stillWithheld
	r.mark(released, trace.ResendCondition)

	l.markChangedRoles(state)
}

func (s *FRepState) rememberBasis(flags FReplicationFlags, tracker *FRepChangedPropertyTracker) {
	s.flags, s.trackerRevision, s.hasConditionMap = flags, tracker.revision, true
}

// markChangedRoles does for one connection's two roles what the comparison does for every other property.
func (l *FRepLayout) markChangedRoles(state *FRepState) {
	for _, parent := range l.roles {
		cmd := l.Cmds[parent.CmdStart]
		saved, current := state.role(cmd)
		if parent.IsLifetime && *saved != current {
			*saved = current
			changed := append(l.newChangelist(), Change{Handle: cmd.RelativeHandle})
			state.marked = MergeChangelists(state.marked, l.finishChangelist(changed))
		}
	}
}

// role returns, for one of the two role leaves, where the value last sent is kept, and the current one.
func (s *FRepState) role(cmd *FRepLayoutCmd) (saved *ENetRole, current ENetRole) {
	if cmd.Name == "Role" {
		return &s.savedRole, s.flags.Role
	}
	return &s.savedRemoteRole, s.flags.RemoteRole
}

// FilterChangeList returns the changes that the connection may have, and remembers the rest. A condition
// is only ever a filter: it cannot cause a property to be sent that has not changed.
func (l *FRepLayout) FilterChangeList(r *FObjectReplicator, changed Changelist) Changelist {
	allowed, withheld := l.partition(r, changed)
	if len(withheld) > 0 {
		r.RepState.InactiveChangelist = MergeChangelists(r.RepState.InactiveChangelist, withheld)
		for _, change := range withheld {
			r.traceFiltered(l.parentOf(change))
		}
	}
	return allowed
}

func (l *FRepLayout) parentOf(change Change) *FRepParentCmd {
	return &l.Parents[l.cmdOf(change.Handle).ParentIndex]
}

// partition splits a changelist by whether the connection may have each leaf.
func (l *FRepLayout) partition(r *FObjectReplicator, changed Changelist) (allowed, withheld Changelist) {
	isWithheld := func(change Change) bool { return !r.allows(l.parentOf(change)) }
	if !slices.ContainsFunc(changed, isWithheld) {
		return changed, nil
	}
	pick := func(wanted bool) Changelist {
		list := l.newChangelist()
		for _, change := range changed {
			if isWithheld(change) == wanted {
				list = append(list, change)
			}
		}
		return l.finishChangelist(list)
	}
	return pick(false), pick(true)
}

func (r *FObjectReplicator) traceFiltered(parent *FRepParentCmd) {
	if c, flags := r.Connection, r.RepState.flags; c.Driver.trace != nil {
		outerActor(r.Object).traceOwners()
		c.Driver.trace(trace.PropertyFiltered{
			Conn: c.name(), Object: r.Object, Property: parent.Property.Name, Condition: r.ConditionOf(parent).String(),
			Dynamic:  parent.Condition == COND_Dynamic,
			Inactive: !r.changelistMgr.Tracker.IsActive(parent.Property),
			Initial:  flags.BNetInitial, Owner: flags.BNetOwner, Simulated: flags.BNetSimulated,
		})
	}
}
