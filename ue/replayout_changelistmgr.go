package ue

import (
	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// FRepChangelistState_MAX_CHANGE_HISTORY is how many changelists an object's shared history holds.
const FRepChangelistState_MAX_CHANGE_HISTORY = 64

// FReplicationChangelistMgr is what a server keeps about one object for all connections. It is why a
// hundred clients cost one comparison.
type FReplicationChangelistMgr struct {
	RepLayout *FRepLayout
	State     FRepChangelistState
	Tracker   FRepChangedPropertyTracker

	lastReplicationFrame int // of the latest comparison
	comparedBefore       bool
	// shadowIsBlank is set if the shadow says nothing of what clients have, so the first comparison must report
	// everything
	shadowIsBlank bool
	marks         object.DirtyBits // push model's, taken from the object and not yet compared
	shared        sharedProperties
}

// sharedProperties is one changelist, serialized once for every connection that needs it. The bits stay true
// until a comparison finds a change.
type sharedProperties struct {
	changed Changelist // nil if there are none
	bits    FOutBunch
}

// begin returns an empty bunch, for the bits of a changelist.
func (s *sharedProperties) begin(d *UNetDriver, changed Changelist) *FOutBunch {
	if s.bits.Labels == nil {
		s.bits.Labels = d.newLabels()
	}
	s.bits.Reset()
	s.bits.trace.Items, s.changed = nil, changed
	return &s.bits
}

// FRepChangelistState is an object's shadow, and the history of how it came to be so.
type FRepChangelistState struct {
	// StaticBuffer is the shadow: the replicated values as of the last comparison.
	StaticBuffer mem.Addr
	// ChangeHistory is a ring that holds the changelists from HistoryStart up to HistoryEnd. Those two
	// only ever rise. Together the entries cover every change since the object was made.
	ChangeHistory            []Changelist
	HistoryStart, HistoryEnd int
}

// GetReplicationChangeListMgr returns a server's record of an object, and makes it the first time. The
// shadow starts as the archetype, since that is what a client will build its copy from.
func (d *UNetDriver) GetReplicationChangeListMgr(o *UObject) *FReplicationChangelistMgr {
	if mgr := d.ReplicationChangeListMap[o]; mgr != nil {
		return mgr
	}
	return d.newChangelistMgr(o, o.GetArchetype())
}

func (d *UNetDriver) newChangelistMgr(o, known *UObject) *FReplicationChangelistMgr {
	layout := d.GetObjectClassRepLayout(o.GetClass())
	mgr := &FReplicationChangelistMgr{RepLayout: layout, Tracker: FRepChangedPropertyTracker{object: o}}
	mgr.State.StaticBuffer = layout.newShadow(known)
	d.ReplicationChangeListMap[o] = mgr
	return mgr
}

// takeMapValuesAsKnown starts a placed actor's shadows from its values in the map, which every client has.
func (d *UNetDriver) takeMapValuesAsKnown(o *UObject) {
	d.newChangelistMgr(o, o)
	for _, inner := range o.Subobjects() {
		if inner.IsNameStableForNetworking() {
			d.takeMapValuesAsKnown(inner)
		}
	}
}

// Update compares the object, unless another connection has had that done in this frame.
func (m *FReplicationChangelistMgr) Update(d *UNetDriver) {
	if m.lastReplicationFrame == d.ReplicationFrame {
		return
	}
	changed := m.RepLayout.CompareProperties(d, m)
	m.lastReplicationFrame = d.ReplicationFrame
	m.comparedBefore = true
	if len(changed) == 0 {
		return
	}
	m.shared.changed = nil // bits that were written from the old values
	merged := m.State.add(changed)
	if merged && d.trace != nil {
		d.trace(trace.HistoryMerged{Object: m.Tracker.object})
	}
}

// takeMarks returns push model's marks since this driver last compared the object. The object has only one set, so
// whichever driver clears it leaves a copy with each of the others.
func (m *FReplicationChangelistMgr) takeMarks(d *UNetDriver) object.DirtyBits {
	o := m.Tracker.object
	if d.replay != nil && d.World.GetNetDriver() != nil { // a recording leaves them, so as not to disturb the game
		marks := m.marks | object.PeekDirty(o)
		m.marks = 0
		return marks
	}
	fresh := object.TakeDirty(o)
	if fresh != 0 {
		for _, driver := range d.World.netDrivers {
			if other := driver.ReplicationChangeListMap[o]; other != nil {
				other.marks |= fresh
			}
		}
	}
	marks := m.marks | fresh
	m.marks = 0
	return marks
}

// At returns the changelist with a number from HistoryStart up to HistoryEnd.
func (s *FRepChangelistState) At(number int) Changelist { return *s.slot(number) }

func (s *FRepChangelistState) slot(number int) *Changelist {
	return &s.ChangeHistory[number%FRepChangelistState_MAX_CHANGE_HISTORY]
}

// add appends a changelist. A full ring makes room by merging its two oldest entries, and says so. What
// is lost is only when those changes happened, so a client that joins late still hears of them all.
func (s *FRepChangelistState) add(changed Changelist) (merged bool) {
	if s.HistoryEnd-s.HistoryStart == FRepChangelistState_MAX_CHANGE_HISTORY {
		*s.slot(s.HistoryStart + 1) = MergeChangelists(*s.slot(s.HistoryStart), *s.slot(s.HistoryStart + 1))
		s.HistoryStart++
		merged = true
	}
	if len(s.ChangeHistory) < FRepChangelistState_MAX_CHANGE_HISTORY {
		s.ChangeHistory = append(s.ChangeHistory, nil)
	}
	*s.slot(s.HistoryEnd) = changed
	s.HistoryEnd++
	return merged
}

// since returns everything that changed after the first so many changelists, or perhaps more.
func (s *FRepChangelistState) since(first int) (changed Changelist) {
	for number := max(first, s.HistoryStart); number < s.HistoryEnd; number++ {
		changed = MergeChangelists(changed, *s.slot(number))
	}
	return changed
}
