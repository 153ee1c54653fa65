package ue

import (
	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// CompareProperties finds what has changed in an object since it was last compared, and brings the shadow
// up to date. The engine is never told of an assignment: this is the only way in which it learns of one.
func (l *FRepLayout) CompareProperties(d *UNetDriver, mgr *FReplicationChangelistMgr) Changelist {
	c := newComparison(l, d, mgr)
	data, shadow := mem.Of(c.object), mgr.State.StaticBuffer
	changed := l.newChangelist()
	for i := range l.Parents {
		parent := &l.Parents[i]
		if !c.needsComparing(parent, i) {
			continue
		}
		for at := parent.CmdStart; at < parent.CmdEnd; at = l.Cmds[at].EndCmd {
			cmd := l.Cmds[at]
			now, was := data.Add(cmd.Offset), shadow.Add(cmd.ShadowOffset)
			changed = c.compareLeaf(changed, cmd, cmd.RelativeHandle, now, was)
		}
	}
	c.traceCompared()
	return l.finishChangelist(changed)
}

// A comparison is one run of CompareProperties.
type comparison struct {
	layout *FRepLayout
	object *UObject
	// dirty holds push model's marks. They are all set if the marks cannot be trusted: when push model is off,
	// and at an object's first comparison.
	dirty object.DirtyBits

	element      element // that is being compared, if any
	isNewElement bool    // the shadow did not have it

	trace      trace.Listener
	changelist int // the number that the result will have
}

func newComparison(l *FRepLayout, d *UNetDriver, mgr *FReplicationChangelistMgr) comparison {
	c := comparison{trace: d.trace}
	c.begin(l, d, mgr)
	return c
}

func (c *comparison) begin(l *FRepLayout, d *UNetDriver, mgr *FReplicationChangelistMgr) {
	c.layout, c.object, c.dirty = l, mgr.Tracker.object, mgr.takeMarks(d)
	c.changelist = mgr.State.HistoryEnd + 1
	c.isNewElement = mgr.shadowIsBlank && !mgr.comparedBefore
	if !d.settings.IsPushModelEnabled || !mgr.comparedBefore {
		c.dirty = ^object.DirtyBits(0)
	}
}

// needsComparing reports whether a property is worth looking at.
func (c *comparison) needsComparing(parent *FRepParentCmd, repIndex int) bool {
	if !parent.IsLifetime || parent.isRole {
		return false
	}
	return !parent.BIsPushBased || c.dirty.Has(repIndex)
}

// compareLeaf adds a leaf to changed if what it is now differs from what it was, in the shadow.
func (c *comparison) compareLeaf(changed Changelist, cmd *FRepLayoutCmd, handle int, now, was mem.Addr) Changelist {
	if !c.isNewElement && PropertiesAreIdentical(cmd, now, was) {
		return changed
	}
	if cmd.Type == REPCMD_DynamicArray {
		return append(changed, Change{Handle: handle, Elements: c.compareElements(cmd, now, was)})
	}
	c.traceChanged(cmd, was, now)
	cmd.copy(was, now)
	return append(changed, Change{Handle: handle})
}

// compareElements compares an array position by position, so removing its first element changes all
// the rest. Every leaf of an added element counts as changed, even a zero: a client that missed a shrink
// may still hold something else there.
func (c *comparison) compareElements(array *FRepLayoutCmd, value, shadow mem.Addr) (changed Changelist) {
	oldLength := shadow.Len()
	c.traceResized(array, oldLength, value.Len())
	shadow.Resize(array.Property.ElementType(), value.Len())

	inner := c.inside(array)
	handle := 0
	for i := range value.Len() {
		inner.element.index = i
		inner.isNewElement = i >= oldLength
		now, was := value.Index(i, array.ElementSize), shadow.Index(i, array.ElementSize)
		for _, at := range array.handleToCmdIndex {
			cmd := c.layout.Cmds[at]
			handle++
			changed = inner.compareLeaf(changed, cmd, handle, now.Add(cmd.Offset), was.Add(cmd.Offset))
		}
	}
	return changed
}

// inside returns a comparison for the elements of an array.
func (c *comparison) inside(array *FRepLayoutCmd) comparison {
	inner := *c
	inner.element = element{array: c.element.pathIf(c.trace != nil, array)}
	return inner
}

func (c *comparison) traceChanged(cmd *FRepLayoutCmd, old, value mem.Addr) {
	if c.trace != nil {
		c.traceChange(cmd, cmd.text(old), cmd.text(value))
	}
}

func (c *comparison) traceResized(array *FRepLayoutCmd, old, length int) {
	if c.trace != nil && old != length {
		c.traceChange(array, textOfLength(old), textOfLength(length))
	}
}

func (c *comparison) traceChange(cmd *FRepLayoutCmd, old, value trace.Text) {
	c.trace(trace.PropertyChanged{
		Object: c.object, Path: c.element.path(cmd), Old: old, New: value, Changelist: c.changelist,
	})
}

// traceCompared reports how many properties were compared, and which were not for want of a mark.
func (c *comparison) traceCompared() {
	if c.trace == nil {
		return
	}
	event := trace.Compared{Object: c.object}
	for i := range c.layout.Parents {
		switch parent := &c.layout.Parents[i]; {
		case c.needsComparing(parent, i):
			event.Count++
		case parent.IsLifetime && !parent.isRole:
			event.Skipped = append(event.Skipped, parent.Name)
		}
	}
	c.trace(event)
}

// newShadow returns a shadow buffer that holds the replicated values of source.
func (l *FRepLayout) newShadow(source *UObject) mem.Addr {
	shadow := mem.New(l.shadowType)
	for cmd := range l.leaves(0, len(l.Cmds)) {
		cmd.copy(shadow.Add(cmd.ShadowOffset), mem.Of(source).Add(cmd.Offset))
	}
	return shadow
}
