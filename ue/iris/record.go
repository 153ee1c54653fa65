package iris

import (
	"slices"

	"github.com/replbook/replbook/ue/trace"
)

// A replicationRecord says what one packet took. It holds bits of change masks, and no values: after a loss it is the
// current ones that go out.
type replicationRecord struct {
	number  int // counts the writer's records
	changes []changeRecord
	shared  []sharedRecord // changes too, in a shorter form, until somebody needs to read them
	events  []event
}

type changeRecord struct {
	info       *objectInfo
	changeMask uint64
	state      int
}

// An event is anything in a packet whose ack matters as well as its loss.
type event struct {
	kind   eventKind
	info   *objectInfo
	call   *attachment
	number int // a token's handle; or a part's index, plus maxParts times its huge object's sequence
}

type eventKind uint8

const (
	sentCreation eventKind = iota
	sentEnd
	sentCall
	sentToken
	sentBaseline
	sentPart
)

func (r *replicationRecord) add(e event) { r.events = append(r.events, e) }

func (r *replicationRecord) reset() {
	clear(r.events)
	r.changes, r.shared, r.events = r.changes[:0], r.shared[:0], r.events[:0]
}

func (w *FReplicationWriter) beginRecord() {
	if last := len(w.spareRecords) - 1; w.record == nil && last >= 0 {
		w.record, w.spareRecords = w.spareRecords[last], w.spareRecords[:last]
	} else if w.record == nil {
		w.record = new(replicationRecord)
	}
	w.record.number = w.written + 1
}

func (w *FReplicationWriter) keepRecord() {
	w.records, w.record = append(w.records, w.record), nil
	w.written++
}

// commit moves what a batch took from the change masks into a record.
func (w *FReplicationWriter) commit(b *batch, record *replicationRecord) {
	b.root.lastRecord, b.root.wantsHuge = record.number, false
	for _, change := range b.record.changes {
		*change.info.mask(change.state) &^= change.changeMask
	}
	record.changes = append(record.changes, b.record.changes...)
	for _, token := range b.exported {
		w.exportedIn[token.GUID] = record.number
		record.add(event{kind: sentToken, number: int(token.GUID)})
	}
	w.traceSent(b)
	for _, e := range b.record.events {
		w.sent(e, record.number)
		record.add(e)
	}
	b.root.calls.sweep()
}

func (w *FReplicationWriter) sent(e event, recordNumber int) {
	switch info := e.info; e.kind {
	case sentCreation:
		if info.state == neverSent && info.root == nil && info.end == notEnding && info.object.actor.BNetTemporary {
			w.temporaries = append(w.temporaries, info)
		}
		info.state, info.lastRecord = waitOnCreateConfirmation, recordNumber
	case sentEnd:
		info.endSent = true
	case sentCall:
		e.call.sent = true
		w.traceCall(e.call.quantizedCall, trace.CallWritten)
	case sentBaseline:
		info.baselines.send(w.system.driver.ReplicationFrame)
	}
}

// ProcessDeliveryNotification learns the fate of the oldest packet in flight. An ack for plain updates needs nothing
// done: their bits left the change masks when they were written. The data stream calls it.
func (w *FReplicationWriter) ProcessDeliveryNotification(packetId int, delivered bool) {
	if !delivered {
		w.spellOutShared()
	}
	record := w.records[0]
	w.records, w.lastSettled = slices.Delete(w.records, 0, 1), record.number
	if delivered {
		w.handleDelivered(record)
	} else {
		w.handleLostChanges(record, packetId)
		w.handleLostEvents(record, packetId)
	}
	record.reset()
	w.spareRecords = append(w.spareRecords, record)
}

func (w *FReplicationWriter) handleDelivered(record *replicationRecord) {
	var bereft []*objectInfo // the roots that have lost a subobject
	rootEnded := false
	for _, e := range record.events {
		switch e.kind {
		case sentCreation:
			e.info.state = created
		case sentEnd:
			w.ended(e.info)
			if root := e.info.root; root == nil {
				rootEnded = true
			} else if len(bereft) == 0 || bereft[len(bereft)-1] != root {
				bereft = append(bereft, root)
			}
		case sentCall:
			e.call.acked = true
			e.info.calls.sweep()
			if e.info.calls.hasUnsent() {
				w.wait(e.info) // the window has moved on
			}
		case sentToken:
			w.engine.Ack(uint32(e.number))
			delete(w.exportedIn, uint32(e.number))
		case sentBaseline:
			e.info.baselines.settle(true)
		case sentPart:
			w.settlePart(e.number, true)
		}
	}
	for _, root := range bereft {
		w.sweepEnded(&root.subobjects)
		w.wait(root) // a successor may have been waiting
	}
	if rootEnded {
		w.sweepEnded(&w.ending)
	}
}

// handleLostChanges puts a lost packet's bits back in their change masks, except those that a later packet has taken.
func (w *FReplicationWriter) handleLostChanges(record *replicationRecord, packetId int) {
	if !w.system.driver.World.Settings.MarkNaks {
		return
	}
	inFlight := w.takenAgain(record)
	for _, change := range record.changes {
		lost := change.changeMask &^ inFlight[stateKey{change.info, change.state}]
		if lost != 0 {
			*change.info.mask(change.state) |= lost
			w.wait(change.info.rootInfo())
			w.traceMarked(change.info, change.state, lost, trace.ResendNak, packetId)
		}
	}
}

type stateKey struct {
	info  *objectInfo
	state int
}

// takenAgain returns the bits that the packets still in flight hold, of the states that a lost one held.
func (w *FReplicationWriter) takenAgain(lost *replicationRecord) map[stateKey]uint64 {
	taken := make(map[stateKey]uint64, len(lost.changes))
	for _, change := range lost.changes {
		taken[stateKey{change.info, change.state}] = 0
	}
	for _, record := range w.records {
		for _, change := range record.changes {
			key := stateKey{change.info, change.state}
			if mask, wanted := taken[key]; wanted {
				taken[key] = mask | change.changeMask
			}
		}
	}
	return taken
}

func (w *FReplicationWriter) handleLostEvents(record *replicationRecord, packetId int) {
	for _, e := range record.events {
		switch info := e.info; {
		case e.kind == sentCreation && info.state != created && info.lastRecord == record.number:
			info.state = pendingCreate
		case e.kind == sentEnd:
			info.endSent = false
		case e.kind == sentCall && e.call.reliable && w.system.driver.World.Settings.ResendReliable:
			e.call.sent = false
			w.traceCallLost(e.call.quantizedCall, packetId)
		case e.kind == sentToken:
			delete(w.exportedIn, uint32(e.number))
			continue
		case e.kind == sentBaseline:
			info.baselines.settle(false)
			continue
		case e.kind == sentPart:
			w.settlePart(e.number, false)
			continue
		default:
			continue
		}
		w.wait(e.info.rootInfo())
	}
}

// takeBackInFlight marks whatever of a root's is unacked, as if it had all been lost.
func (w *FReplicationWriter) takeBackInFlight(root *objectInfo) {
	for _, record := range w.records {
		for _, change := range record.changes {
			if change.info.rootInfo() == root {
				*change.info.mask(change.state) |= change.changeMask
			}
		}
	}
}
