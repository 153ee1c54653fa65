package journal

import (
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// record files an event under the things that it is about. It returns the packet that the event
// concerns, and whether it deserves an Entry: those that repeat in every frame do not.
func (j *Journal) record(m *machine, event trace.Event) (packet *Packet, worthKeeping bool) {
	if done, worthKeeping := j.recordReplay(m, event); done {
		return nil, worthKeeping
	}
	if j.Iris {
		j.observeIris(m, event)
	}
	switch e := event.(type) {
	case trace.Decision:
		return nil, j.decided(m, e)
	case trace.Compared:
		facts := j.touch(m, e.Object)
		facts.Compared = fact(j, e, nil)
		facts.noteArrayKeys(Base(e.Object), j.now)
		j.Stats.Comparisons += e.Count
		j.Stats.ComparisonsSkipped += len(e.Skipped)
		return nil, false
	case trace.Saturated:
		return nil, j.saturated(j.peer(m, e.Conn), e)
	case trace.PacketSent:
		return j.sent(m, e), true
	case trace.MovePredicted, trace.MoveSimulated, trace.MoveForced, trace.MoveChecked, trace.MoveCorrected,
		trace.MoveTrusted:
		return nil, j.recordMove(m, event)
	case trace.CallMade:
		j.callMade(m, e)
	case trace.CallSent:
		j.callSent(m, e)
	case trace.NodeRan:
		j.nodeRan(m, e)
		return nil, e.RepNotify != ""
	case trace.StructRead:
		m.structRead(e)
		return nil, false
	case trace.CallReceived:
		m.takeReadings()
		return j.callReceived(m, e), true
	case trace.PropertyReceived:
		return j.arrived(m, e), true
	case trace.PropertyFiltered:
		j.filtered(m, e)
	case trace.RegistryChanged, trace.RegistryWalked, trace.SubobjectBarred:
		j.recordRegistry(m, event)
		return nil, false
	case trace.Scoped, trace.Prioritized, trace.HeldBack, trace.ReplicationBegun, trace.ReplicationEnded,
		trace.AttachmentMade, trace.AttachmentLost, trace.AttachmentHeld, trace.HugeObject:
		return j.recordIris(m, event)
	case trace.BunchRefused:
		return nil, j.refused(m, e)
	case trace.Consequence, trace.Roused, trace.TurnScheduled, trace.OwnersWalked, trace.SubobjectListed,
		trace.RelevancyRetested, trace.NoticeQueued, trace.ChannelOverflowed:
		j.recordCause(m, event)
		return nil, false
	default:
		j.recordTravel(m, event)
		j.recordConnection(m, event)
		j.recordObject(m, event)
		j.recordFramework(m, event)
		j.recordLevel(m, event)
		return j.recordPacket(m, event), true
	}
	return nil, true
}

// recordCause files the events that only `why` reads.
func (j *Journal) recordCause(m *machine, event trace.Event) {
	switch e := event.(type) {
	case trace.Consequence:
		j.touch(m, e.Actor).consequence = fact(j, e, nil)
	case trace.Roused:
		j.roused(m, e)
	case trace.TurnScheduled:
		j.touch(m, e.Actor).Scheduled = fact(j, e, nil)
	case trace.RelevancyRetested:
		j.link(m, e.Actor, e.Conn).Tested = j.now
	case trace.OwnersWalked:
		m.owners = e
	case trace.SubobjectListed:
		link := j.link(m, e.Object, e.Conn)
		link.Listed = fact(j, e, nil)
		if e.Listing == trace.ListingWritten {
			link.Written = j.now
		}
	case trace.NoticeQueued:
		j.link(m, e.Actor, e.Conn).Notice = j.now
	case trace.ChannelOverflowed:
		j.overflowed(m, e)
	}
}

func (j *Journal) recordConnection(m *machine, event trace.Event) {
	switch e := event.(type) {
	case trace.HandshakeSent:
		j.peer(m, e.Conn).Handshake = fact(j, e, nil)
	case trace.HandshakeCompleted:
		if e.Restart {
			j.followPeer(m, e.Conn)
		}
	case trace.ConnectionOpened:
		peer := j.peer(m, e.Conn)
		peer.Opened, peer.Joined, peer.Closed = j.now, Stamp{}, Fact[trace.ConnectionClosed]{}
	case trace.MessageReceived:
		j.peer(m, e.Conn).Message = fact(j, e, m.reading)
		if e.Name == "NMT_BeaconAssignGUID" || e.Name == "NMT_BeaconNetGUIDAck" {
			j.peer(m, e.Conn).Beacon = j.now
		}
	case trace.PlayerJoined:
		if e.Conn != "" {
			j.peer(m, e.Conn).Joined = j.now
		} else if m.name == Server {
			j.hasHost = true
		}
	case trace.ConnectionClosed:
		j.peer(m, e.Conn).Closed = fact(j, e, nil)
	case trace.ChannelOpened:
		if Base(e.Actor) != nil {
			link := j.link(m, e.Actor, e.Conn)
			link.Opened, link.wakes = fact(j, e, nil), link.Closed.Event.Reason == "Dormancy"
			put(&j.peer(m, e.Conn).channels, e.ChIndex, link)
		}
	case trace.ChannelClosed:
		if Base(e.Actor) != nil {
			closed := fact(j, e, nil)
			j.link(m, e.Actor, e.Conn).Closed = closed
			j.eachLink(Base(e.Actor), j.peer(m, e.Conn).Name, func(_ *object.UObject, l *Link) { l.dropQueued(closed) })
		}
	case trace.ChannelFreed:
		if channels := j.peer(m, e.Conn).channels; channels[e.ChIndex] != nil {
			channels[e.ChIndex].Freed = j.now
			delete(channels, e.ChIndex)
		}
	}
}

func (j *Journal) recordObject(m *machine, event trace.Event) {
	switch e := event.(type) {
	case trace.ObjectCreated:
		j.touch(m, e.Object).Created = fact(j, e, nil)
		if e.Origin == trace.LoadedWithMap && m.name == Server {
			m.loaded = append(m.loaded, Base(e.Object))
		}
	case trace.ObjectDestroyed:
		j.objectDestroyed(m, Base(e.Object))
	case trace.GUIDAssigned:
		j.touch(m, e.Object).GUID = e.GUID
		m.byGUID[e.GUID] = Base(e.Object)
	case trace.Callback:
		put(&j.touch(m, e.Object).Callbacks, e.Name, j.now)
		if e.Name == "BeginPlay" {
			m.playing = true
			for ; len(m.loaded) > 0; m.loaded = m.loaded[1:] {
				j.noteMapValues(m, m.loaded[0])
			}
		}
	case trace.DormancyChanged:
		j.touch(m, e.Actor).Dormancy = fact(j, e, nil)
	case trace.WriteLost:
		put(&j.touch(m, e.Object).Lost, e.Path, fact(j, e, nil))
	case trace.PropertyChanged:
		j.changed(m, e)
	case trace.PropertiesMarked:
		link := j.link(m, e.Object, e.Conn)
		for _, path := range e.Paths {
			put(&link.Marked, path, fact(j, e, nil))
		}
	case trace.RepNotify:
		put(&j.touch(m, e.Object).Notified, e.Property, fact(j, e, nil))
	case trace.ReferenceLost:
		j.referenceLost(m, e)
	case trace.Warning:
		if j.running != nil {
			j.running.Warning = e
			put(&j.warned, j.running.Function, j.running)
		}
	}
}

func (j *Journal) recordPacket(m *machine, event trace.Event) *Packet {
	switch e := event.(type) {
	case trace.PacketReceived:
		return j.received(m, e)
	case trace.PacketIgnored:
		p := j.ignored(m, e)
		j.peer(m, e.Conn).Ignored = fact(j, e, p)
		return p
	case trace.PacketAcked:
		return j.acked(j.peer(m, e.Conn), e)
	case trace.PacketLost:
		return j.lost(m, e)
	case trace.AckWithheld:
		p := j.peer(m, e.Conn).incoming[WireId(e.PacketId)]
		if p != nil {
			p.Withheld = e.Reason
		}
		return p
	case trace.BunchReceived:
		return j.bunchReceived(m, e)
	case trace.BunchResent:
		return j.peer(m, e.Conn).outgoing[WireId(e.LostIn)]
	case trace.PropertiesMarked:
		if e.Cause == trace.ResendNak {
			return j.peer(m, e.Conn).outgoing[WireId(e.PacketId)]
		}
	}
	return nil
}

// put sets a key of a map that is made on first use. Most objects never need most of theirs.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
