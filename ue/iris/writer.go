package iris

import (
	"github.com/replbook/replbook/ue/trace"
)

// FReplicationWriter knows what one connection still lacks. It holds no values: only a word of change mask for each
// state in scope, and a record of the bits that each unacked packet took.
type FReplicationWriter struct {
	*link
	reader *FReplicationReader
	ready  bool // the client has logged in, and has been heard from lately

	infos   infoTable
	spare   []*objectInfo
	offered []objectIndex // to be treated as having just entered scope
	waiting []objectIndex // the roots that have something to send
	// waitingIsStale says that one of those has ended since the list was last swept.
	waitingIsStale bool
	// upToDate are the roots that the client has, and of which it has been sent all that it may have. Those that are
	// in owesShared too lack this frame's shared update, which is not in their change masks.
	upToDate, owesShared FNetBitArray
	// temporaries are the roots with bNetTemporary that have been created in this frame, and so are to end.
	temporaries []*objectInfo

	// ending holds the roots that have left infos, until the client has acked their end. Meanwhile their handles,
	// which are counted here with those of ending subobjects, are not created again.
	ending        []*objectInfo
	endingHandles map[FNetRefHandle]int

	scheduled            []scheduled // this frame's, most urgent first
	isScheduled          bool        // they are ready, and writing has not begun
	nextScheduled        int
	nextEnding           int
	huge                 hugeObject
	exportedIn           map[uint32]int       // for each unacked token, the latest record that has it
	record               *replicationRecord   // of the packet being written
	records              []*replicationRecord // of those in flight, oldest first
	spareRecords         []*replicationRecord
	written, lastSettled int // the numbers of the latest record, and of the latest whose fate is known
}

// An objectInfo is one object on one connection.
type objectInfo struct {
	changeMask uint64 // of its first state: what has changed since it was last sent here
	object     *replicatedObject
	calls      *attachmentQueue // a root's; nil until it has had one
	lastRecord int              // the latest that holds anything of it
	index      objectIndex      // its root's

	state     creationState
	waiting   bool // a root: it is in the writer's list
	oversized bool // a root: its state is too big to send, until it changes again
	wantsHuge bool // a root: it did not fit a packet, and another huge object was on its way
	end       endReason
	endSent   bool

	moreMasks  []uint64      // of its other states
	subobjects []*objectInfo // a root's
	serial     int           // a root's: of the newest subobject that it has an info for
	root       *objectInfo   // a subobject's
	baselines  *baselines
	withheld   []uint64 // if tracing: the bits of each state that have been reported as kept back
}

type creationState uint8

const (
	neverSent     creationState = iota
	pendingCreate               // its creation was reported lost, though it may have arrived
	waitOnCreateConfirmation
	created
)

func (info *objectInfo) mask(state int) *uint64 {
	if state == 0 {
		return &info.changeMask
	}
	return &info.moreMasks[state-1]
}

func (info *objectInfo) rootInfo() *objectInfo {
	if info.root != nil {
		return info.root
	}
	return info
}

// An infoTable finds a root's info by its index, in two loads. A page exists only where something is in scope.
type infoTable []*[64]*objectInfo

func (t infoTable) get(index objectIndex) *objectInfo {
	if page := int(index / 64); page < len(t) && t[page] != nil {
		return t[page][index%64]
	}
	return nil
}

func (t *infoTable) set(index objectIndex, info *objectInfo) {
	page := int(index / 64)
	for len(*t) <= page {
		*t = append(*t, nil)
	}
	if (*t)[page] == nil {
		(*t)[page] = new([64]*objectInfo)
	}
	(*t)[page][index%64] = info
}

// newInfo takes infos from blocks, so that those of one connection lie together.
func (w *FReplicationWriter) newInfo(o *replicatedObject) *objectInfo {
	if len(w.spare) == 0 {
		block := make([]objectInfo, 32)
		for i := range block {
			w.spare = append(w.spare, &block[len(block)-1-i])
		}
	}
	last := len(w.spare) - 1
	info := w.spare[last]
	w.spare, info.object, info.index = w.spare[:last], o, o.index
	if len(o.fragments) > 1 {
		info.moreMasks = make([]uint64, len(o.fragments)-1)
	}
	for i := range o.fragments {
		*info.mask(i) = o.fragments[i].changed
	}
	return info
}

// UpdateScope starts and stops objects, as the filters have decided. The system calls it.
func (w *FReplicationWriter) UpdateScope() {
	entered, left := w.system.scope.changes(w.id)
	for _, index := range left {
		if info := w.infos.get(index); info != nil {
			w.beginEnding(info, endLeftScope)
		}
	}
	for _, index := range entered {
		w.startReplication(index)
	}
	for _, index := range w.offered {
		w.startReplication(index)
	}
	w.offered = w.offered[:0]
	w.takeNotices()
}

func (w *FReplicationWriter) startReplication(index objectIndex) {
	root := &w.system.bridge.roots[index]
	switch {
	case root.info == nil || w.infos.get(index) != nil || !w.system.scope.scopeOf(w.id).Get(index):
	case root.actor.BTearOff:
		w.traceGate(root.actor, trace.GateTornOff)
	case root.actor.BNetTemporary && w.connection.SentTemporaries[root.actor]:
		w.traceGate(root.actor, trace.GateTemporarySent)
	case root.object != nil:
		info := w.newInfo(root.object)
		w.infos.set(index, info)
		w.updateSubobjects(info)
		w.wait(info)
		w.traceVisit(info)
	}
}

// UpdateDirtyChangeMasks hands this frame's changes to the connection. One AND finds which of 64 objects are both
// dirty and in scope, and one OR gives each its changes. The system calls it.
func (w *FReplicationWriter) UpdateDirtyChangeMasks() {
	s := w.system
	scope, travelling := s.scope.scopeOf(w.id), w.engine.Holds(nil)
	for _, word := range s.dirtyWords {
		dirty := s.dirty[word] & scope.Word(word)
		if dirty != 0 && !travelling {
			dirty &^= w.takeShared(word, dirty)
		}
		for ; dirty != 0; dirty &= dirty - 1 {
			if info := w.infos.get(lowestIn(word, dirty)); info != nil {
				w.updateChangeMasks(info)
			}
		}
	}
}

func (w *FReplicationWriter) updateChangeMasks(info *objectInfo) {
	changed := info.takeDirty()
	if info.object.serial > 0 {
		changed = w.updateSubobjects(info) || changed
	}
	info.oversized = info.oversized && !changed
	if w.hasChanges(info) {
		w.wait(info)
	}
	w.traceVisit(info)
	if info.object.tornOff {
		w.beginEnding(info, endTornOff)
	}
}

func (info *objectInfo) takeDirty() (changed bool) {
	for i := range info.object.fragments {
		dirty := info.object.fragments[i].dirty
		*info.mask(i) |= dirty
		changed = changed || dirty != 0
	}
	return changed
}

// updateSubobjects gives a root's info one for each new subobject, and passes on the others' changes and ends.
func (w *FReplicationWriter) updateSubobjects(root *objectInfo) (changed bool) {
	kept := root.subobjects[:0]
	for _, info := range root.subobjects {
		changed = info.takeDirty() || changed
		if end := info.object.end; end != notEnding && info.end == notEnding {
			changed = true
			if info.state == neverSent {
				w.release(info)
				continue
			}
			info.end = end
			w.endingHandles[info.object.handle]++
		}
		kept = append(kept, info)
	}
	for _, o := range root.object.subobjects {
		if o.serial > root.serial && o.end == notEnding {
			info := w.newInfo(o)
			info.root, kept = root, append(kept, info)
		}
	}
	root.subobjects, root.serial = kept, root.object.serial
	return changed
}

// wait lists a root as having something to send.
func (w *FReplicationWriter) wait(root *objectInfo) {
	if root.end != notEnding {
		return
	}
	w.fallBehind(root)
	if !root.waiting {
		root.waiting, w.waiting = true, append(w.waiting, root.index)
	}
}

// relationOf returns how a root stands to the connection.
func (w *FReplicationWriter) relationOf(root *objectInfo) relation {
	r := root.object.relationTo(w.id)
	if root.state != created {
		r |= isInitial
	}
	return r
}

// hasChanges reports whether there is anything but calls to send, of a root or its subobjects.
func (w *FReplicationWriter) hasChanges(root *objectInfo) bool {
	if !w.isServer {
		return false
	}
	r := w.relationOf(root)
	if root.lacks(r) {
		return true
	}
	for _, info := range root.subobjects {
		if info.end != notEnding && !info.endSent || w.maySend(info, r) && info.lacks(r) {
			return true
		}
	}
	return false
}

// lacks reports whether the client is still to be sent the object, or some member of it that it may have.
func (info *objectInfo) lacks(r relation) bool {
	for i := range info.object.fragments {
		if *info.mask(i)&info.object.fragments[i].allowed(r&^isInitial) != 0 {
			return true
		}
	}
	return info.state < waitOnCreateConfirmation
}

func (w *FReplicationWriter) maySend(subobject *objectInfo, r relation) bool {
	return subobject.end == notEnding && w.allowsSubobject(subobject.object, r) && !w.awaitsEnd(subobject)
}

// awaitsEnd reports whether the object's creation must wait for the end of an earlier one with the same handle.
func (w *FReplicationWriter) awaitsEnd(info *objectInfo) bool {
	return info.state == neverSent && info.end == notEnding && w.endingHandles[info.object.handle] > 0
}
