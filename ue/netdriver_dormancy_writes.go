package ue

import (
	"reflect"
	"slices"

	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/trace"
)

// Unreal may take a sleeper's values as its baseline when it wakes, and so lose a write that came before. We keep
// the shadow and lose nothing, which would teach the wrong order. So we look for such writes, and say so.

// reviewWritesWhileAsleep runs just before an actor is flushed or woken.
func (a *AActor) reviewWritesWhileAsleep() {
	for d := range a.replicatingDrivers() {
		asleepOn := d.FindNetworkObjectInfo(a).DormantConnections
		asleepInMap := a.NetDormancy == DORM_Initial && a.IsNameStableForNetworking()
		if d.settings.DormancyEnable && (len(asleepOn) > 0 || asleepInMap) {
			d.reviewWrites(a, &a.UObject, asleepOn, lastWritten(a, asleepOn))
		}
	}
}

// lastWritten returns what a sleeper's last turns wrote. The shadow of a subobject that they all passed over was out
// of date already, and so proves nothing.
func lastWritten(actor *AActor, asleepOn []*UNetConnection) map[*UObject]bool {
	written := map[*UObject]bool{}
	for _, c := range asleepOn {
		for _, r := range c.DormantReplicatorMap[actor] {
			written[r.Object] = written[r.Object] || !r.passedOver
		}
	}
	return written
}

// reviewWrites looks at the game's own properties in a sleeper, or in one of its subobjects.
func (d *UNetDriver) reviewWrites(actor *AActor, o *UObject, asleepOn []*UNetConnection, written map[*UObject]bool) {
	for _, inner := range o.Subobjects() {
		d.reviewWrites(actor, inner, asleepOn, written)
	}
	mgr := d.ReplicationChangeListMap[o]
	if mgr == nil || len(asleepOn) > 0 && o != &actor.UObject && !written[o] {
		return
	}
	mgr.marks = mgr.takeMarks(d) // they are still for the next comparison
	for i := range mgr.RepLayout.Parents {
		parent := &mgr.RepLayout.Parents[i]
		unmarked := parent.BIsPushBased && d.settings.IsPushModelEnabled && mgr.comparedBefore && !mgr.marks.Has(i)
		if !parent.IsLifetime || unmarked || parent.fastArray != nil {
			continue
		}
		for at := parent.CmdStart; at < parent.CmdEnd; at = mgr.RepLayout.Cmds[at].EndCmd {
			d.reviewLeaf(mgr, parent, mgr.RepLayout.Cmds[at])
		}
	}
	for i := 0; len(mgr.RepLayout.fastArrays) > 0 && i < len(asleepOn); i++ {
		for _, r := range asleepOn[i].DormantReplicatorMap[actor] {
			if r.Object == o && !r.passedOver {
				d.reviewFastArrays(r)
			}
		}
	}
}

func (d *UNetDriver) reviewLeaf(mgr *FReplicationChangelistMgr, parent *FRepParentCmd, cmd *FRepLayoutCmd) {
	o := mgr.Tracker.object
	now, was := mem.Of(o).Add(cmd.Offset), mgr.State.StaticBuffer.Add(cmd.ShadowOffset)
	if !cmd.wasWritten(now, was) || isEngines(parent.Property) {
		return
	}
	d.warnOfEarlyWrite(o, parent, d.settings.LoseWritesBeforeFlush)
	if !d.settings.LoseWritesBeforeFlush {
		return
	}
	if d.trace != nil {
		d.trace(trace.WriteLost{Object: o, Path: cmd.Name, Value: cmd.text(now)})
	}
	cmd.copy(was, now)
	mgr.shared.changed = nil // bits that were written from the old values
}

// wasWritten reports whether a value differs from its shadow by more than the death of an object that it names.
func (cmd *FRepLayoutCmd) wasWritten(now, was mem.Addr) bool {
	switch {
	case !cmd.hasReferences:
		return !PropertiesAreIdentical(cmd, now, was)
	case cmd.Type == REPCMD_PropertyObject:
		return live(*mem.As[*UObject](now)) != live(*mem.As[*UObject](was))
	case cmd.Type == REPCMD_DynamicArray:
		written := now.Len() != was.Len()
		for i := 0; !written && i < now.Len(); i++ {
			written = cmd.parts[0].wasWritten(now.Index(i, cmd.ElementSize), was.Index(i, cmd.ElementSize))
		}
		return written
	}
	return slices.ContainsFunc(cmd.parts, func(member *FRepLayoutCmd) bool {
		return member.wasWritten(now.Add(member.Offset), was.Add(member.Offset))
	})
}

// reviewFastArrays only warns: a fast array has no shadow to lose a write in.
func (d *UNetDriver) reviewFastArrays(r *FObjectReplicator) {
	for i, parent := range r.RepLayout.fastArrays {
		state := &r.fastArrays[i]
		if state.current && state.arrayKey != parent.fastArrayIn(r.Object).serializer.ArrayReplicationKey {
			d.warnOfEarlyWrite(r.Object, parent, false)
		}
	}
}

// isEngines reports whether a property is one that the engine writes, in an order that a game cannot choose.
func isEngines(p *UProperty) bool {
	return p.Owner.IsNative() && p.Owner.Type.PkgPath() == reflect.TypeFor[AActor]().PkgPath()
}

// warnOfEarlyWrite warns once for each property of a class.
func (d *UNetDriver) warnOfEarlyWrite(o *UObject, parent *FRepParentCmd, lost bool) {
	if parent.warnedOfEarlyWrite || d.replay != nil {
		return
	}
	parent.warnedOfEarlyWrite = true
	outcome := "It is sent here, but Unreal may lose it."
	if lost {
		outcome = "It is lost, as it may be in Unreal."
	}
	d.World.warn(o, parent.Name+" was written while asleep, before the flush. "+outcome+" Flush first, and then write.")
}
