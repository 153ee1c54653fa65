package ue

import (
	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// FRepState_MAX_CHANGE_HISTORY is how many unacked updates of one object a connection keeps apart.
const FRepState_MAX_CHANGE_HISTORY = 32

// FRepState is one connection's progress with one object.
type FRepState struct {
	// LastChangelistIndex is how many of the shared history's changelists have been dealt with.
	LastChangelistIndex int
	// ChangeHistory is a ring of the unreliable updates whose fate is not yet settled, from HistoryStart up
	// to HistoryEnd. It grows by powers of two, up to FRepState_MAX_CHANGE_HISTORY.
	ChangeHistory            []FRepChangedHistory
	HistoryStart, HistoryEnd int
	NumNaks                  int // how many of those have Resend set

	// ConditionMap says which conditions hold for this connection.
	ConditionMap    [object.COND_Max]bool
	flags           FReplicationFlags // what it was built from
	hasConditionMap bool              // false until the first update
	trackerRevision int               // of the active overrides, when it was built

	savedRole, savedRemoteRole ENetRole // as last sent

	written Changelist // in the update being written, until recordSend
	marked  Changelist // to go in the next, whether or not they change again
	// InactiveChangelist holds the changes that a condition has kept back.
	InactiveChangelist Changelist
	// PreOpenAckHistory holds what has gone unreliably since a reliable update that is still unacked.
	PreOpenAckHistory Changelist

	// On a client, StaticBuffer holds the values from before the update, of the properties in RepNotifies.
	StaticBuffer mem.Addr
	RepNotifies  []*FRepParentCmd
}

// FRepChangedHistory is one update that has been sent: which leaves, and in which packets.
type FRepChangedHistory struct {
	OutPacketIdRange FPacketIdRange
	Changed          Changelist
	Resend           bool // one of the packets was lost
}

// At returns the entry with a number from HistoryStart up to HistoryEnd.
func (s *FRepState) At(number int) *FRepChangedHistory {
	return &s.ChangeHistory[number&(len(s.ChangeHistory)-1)]
}

// BuildChangelist works out what to send to one connection: what has changed since its last update, and
// what it has lost, less whatever its conditions keep back.
func (l *FRepLayout) BuildChangelist(r *FObjectReplicator, flags FReplicationFlags) Changelist {
	state, shared := &r.RepState, &r.changelistMgr.State
	l.UpdateChangelistHistory(r)
	if r.conditionsAreStale(flags) {
		l.RebuildConditionalProperties(r, flags)
	}
	if state.LastChangelistIndex == shared.HistoryEnd && len(state.marked) == 0 {
		return nil
	}
	changed := shared.since(state.LastChangelistIndex)
	state.LastChangelistIndex = shared.HistoryEnd
	changed = l.FilterChangeList(r, state.withMarked(changed))

	if len(changed) > 0 && state.HistoryEnd-state.HistoryStart == FRepState_MAX_CHANGE_HISTORY {
		// There is no room to track one more. Assume the worst of them all, and send them as one.
		r.mark(state.drainHistory(), trace.ResendOverflow)
		changed = l.FilterChangeList(r, state.withMarked(changed))
	}
	state.written = changed
	return changed
}

// withMarked adds the marked leaves to a changelist, and clears the marks.
func (s *FRepState) withMarked(changed Changelist) Changelist {
	if s.marked != nil {
		changed = MergeChangelists(changed, s.marked)
		s.marked = nil
	}
	return changed
}

// UpdateChangelistHistory retires the updates whose fate is now known, and marks the leaves of the lost.
func (l *FRepLayout) UpdateChangelistHistory(r *FObjectReplicator) {
	state := &r.RepState
	for ; state.HistoryStart < state.HistoryEnd; state.HistoryStart++ {
		entry := state.At(state.HistoryStart)
		if entry.OutPacketIdRange.Last > r.Connection.OutAckPacketId {
			return
		}
		if entry.Resend {
			state.marked = MergeChangelists(state.marked, entry.Changed)
			state.NumNaks--
		}
	}
}

// ReceivedNak marks the update that was in a lost packet. Nothing is resent here, and the lost values never
// will be: the object's next update carries those leaves as they are by then.
func (l *FRepLayout) ReceivedNak(r *FObjectReplicator, packetId int) {
	state := &r.RepState
	for number := state.HistoryStart; number < state.HistoryEnd; number++ {
		entry := state.At(number)
		if !entry.Resend && entry.OutPacketIdRange.InRange(packetId) {
			entry.Resend = true
			state.NumNaks++
			l.traceNak(r, entry, packetId)
		}
	}
}

func (l *FRepLayout) traceNak(r *FObjectReplicator, entry *FRepChangedHistory, packetId int) {
	if r.Connection.Driver.trace != nil {
		r.traceMarked(l.Paths(entry.Changed), trace.ResendNak, packetId)
	}
}

// recordSend files the changelist that has just gone out. A reliable one needs no record, since its
// channel will see it through.
func (s *FRepState) recordSend(send sendRecord) {
	written := s.written
	s.written = nil
	switch {
	case len(written) == 0 || send.reliable:
	case send.packets == noPackets:
		s.marked = MergeChangelists(s.marked, written)
	default:
		if s.HistoryEnd-s.HistoryStart == len(s.ChangeHistory) {
			s.growHistory()
		}
		*s.At(s.HistoryEnd) = FRepChangedHistory{OutPacketIdRange: send.packets, Changed: written}
		s.HistoryEnd++
		if send.mayRace {
			s.PreOpenAckHistory = MergeChangelists(s.PreOpenAckHistory, written)
		}
	}
}

// growHistory doubles the ring. Most never need more than the updates of one round trip.
func (s *FRepState) growHistory() {
	old := *s
	s.ChangeHistory = make([]FRepChangedHistory, max(2, 2*len(old.ChangeHistory)))
	for number := s.HistoryStart; number < s.HistoryEnd; number++ {
		*s.At(number) = *old.At(number)
	}
}

// drainHistory empties the ring, and returns everything that was in it.
func (s *FRepState) drainHistory() (changed Changelist) {
	for ; s.HistoryStart < s.HistoryEnd; s.HistoryStart++ {
		changed = MergeChangelists(changed, s.At(s.HistoryStart).Changed)
	}
	s.NumNaks = 0
	return changed
}

// Marked returns the leaves that will go in the next update even if they have not changed again.
func (s *FRepState) Marked() Changelist { return s.marked }

func (s *FRepState) isUpToDate(ackedPacketId int) bool {
	settled := s.HistoryStart == s.HistoryEnd || s.At(s.HistoryEnd-1).OutPacketIdRange.Last <= ackedPacketId
	return settled && s.NumNaks == 0 && len(s.marked) == 0 && len(s.PreOpenAckHistory) == 0
}
