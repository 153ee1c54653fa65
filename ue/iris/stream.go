package iris

import (
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/seam"
	"github.com/replbook/replbook/ue/trace"
)

// A replicationDataStream is one connection's UDataStream. Each end has both halves, since a client sends calls.
type replicationDataStream struct {
	*link
	writer FReplicationWriter
	reader FReplicationReader
}

// A link is what the two halves share.
type link struct {
	system     *UReplicationSystem
	id         connIndex
	connection *ue.UNetConnection
	engine     seam.Connection
	isServer   bool
}

func (l *link) name() trace.Conn { return trace.Conn(l.connection.Address) }

// OpenStream gives a new connection the lowest id that is free.
func (b *replicationBridge) OpenStream(address string, c seam.Connection) seam.UDataStream {
	s := b.system
	id := 1 + slices.Index(s.streams[1:], nil)
	if id == 0 {
		id, s.streams = len(s.streams), append(s.streams, nil)
	}
	l := &link{s, id, s.driver.FindConnection(address), c, s.driver.IsServer()}
	stream := &replicationDataStream{link: l}
	stream.writer = FReplicationWriter{
		link: l, reader: &stream.reader, ready: !l.isServer,
		endingHandles: map[FNetRefHandle]int{}, exportedIn: map[uint32]int{},
	}
	stream.reader = FReplicationReader{link: l, writer: &stream.writer, objects: map[FNetRefHandle]*receivedObject{}}
	s.streams[id] = stream
	if l.isServer {
		s.scope.addConnection(id, l.connection)
	}
	return stream
}

func (d *replicationDataStream) BeginWrite()                     { d.writer.beginWrite() }
func (d *replicationDataStream) WriteData(out *seam.Packet) bool { return d.writer.write(out) }
func (d *replicationDataStream) EndWrite()                       { d.writer.endWrite() }

func (d *replicationDataStream) ProcessPacketDeliveryStatus(packetId int, delivered bool) {
	d.writer.ProcessDeliveryNotification(packetId, delivered)
}

func (d *replicationDataStream) ReadData(in *core.FBitReader, packetId int) {
	d.reader.Read(in, packetId)
}

func (d *replicationDataStream) Ending(yield func(*ue.UObject) bool) {
	for _, root := range d.writer.ending {
		if !yield(root.object.object) {
			return
		}
	}
}

func (d *replicationDataStream) CallsAreAcked(actor *ue.UObject) bool {
	info := d.writer.infos.get(d.system.bridge.indices[actor])
	return info != nil && info.state == created && !info.calls.holdsReliable()
}

func (d *replicationDataStream) Backlog() (what string, o *ue.UObject, runsGameCode bool) {
	w := &d.writer
	note := func(info *objectInfo, text string) {
		if !runsGameCode && info.calls.holdsForeground() {
			what, o, runsGameCode = "a call is queued or unacked", info.object.object, true
		} else if what == "" && text != "" {
			what, o = text, info.object.object
		}
	}
	for _, index := range w.waiting {
		if info := w.infos.get(index); info != nil && w.hasChanges(info) && !info.oversized {
			note(info, "a change is waiting to be sent")
		} else if info != nil {
			note(info, "")
		}
	}
	for _, info := range w.ending {
		note(info, "its end is unacked")
	}
	if w.huge.root != nil {
		note(w.huge.root, "a huge object is on its way")
	}
	w.spellOutShared()
	for _, record := range w.records {
		for _, change := range record.changes {
			note(change.info, "a change is unacked")
		}
		for _, event := range record.events {
			if event.kind == sentCall {
				note(event.info, "")
			} else if event.info != nil {
				note(event.info, "a change is unacked")
			}
		}
	}
	return what, o, runsGameCode
}
