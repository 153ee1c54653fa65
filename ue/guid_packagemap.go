package ue

import (
	"errors"
	"fmt"

	"github.com/replbook/replbook/ue/internal/payload"
	"github.com/replbook/replbook/ue/trace"
)

// UPackageMapClient is one connection's view of the NetGUID cache: which paths the other end has been told.
// A path is long and a NetGUID short, so the path goes along only until a packet that held it is acked.
//
// An export bunch leads the bunch that needs it, as its first piece:
//
//	| 0 | count | export ... |        export:  | NetGUID | flags | [outer, as an export | name] |
//	  1    32                                    packed      8            if flags has 1
type UPackageMapClient struct {
	Connection *UNetConnection

	cache    *FNetGUIDCache
	acked    map[FNetworkGUID]bool // static NetGUIDs whose paths have arrived
	pending  []pendingExport       // in order of packet
	reader   referenceReader
	resolver payload.Resolver[*UObject]
}

// An export is a stably named object, whose path the other end may need.
type export struct {
	guid   FNetworkGUID
	object *UObject
}

type pendingExport struct {
	packetId int
	guid     FNetworkGUID
	acked    map[FNetworkGUID]bool // where to record its arrival
}

// maxExports is the most that one export bunch may hold.
const maxExports = 2048

func newPackageMap(c *UNetConnection) *UPackageMapClient {
	m := &UPackageMapClient{Connection: c, cache: c.Driver.GuidCache, acked: map[FNetworkGUID]bool{}}
	m.reader.UPackageMapClient = m
	m.resolver = payload.Resolver[*UObject]{
		Referenced: func(guid uint32) *UObject { return m.cache.GetObjectFromNetGUID(FNetworkGUID(guid)) },
		Known:      func(guid uint32) *UObject { return m.cache.ObjectLookup[FNetworkGUID(guid)].Object },
		Exported:   m.receivedExport,
	}
	return m
}

// IsNetGUIDAuthority reports whether this is the server's end.
func (m *UPackageMapClient) IsNetGUIDAuthority() bool { return m.Connection.Driver.IsServer() }

// IsExportAcked reports whether the other end is known to have the path of a stably named object.
func (m *UPackageMapClient) IsExportAcked(guid FNetworkGUID, o *UObject) bool {
	return m.ackedFor(export{guid, o})[guid]
}

// ackedFor returns where the arrival of an export is recorded, or nil if it is not worth recording. A client
// forgets the paths inside a spawned actor once it has gone, so those count only while its channel is open.
func (m *UPackageMapClient) ackedFor(e export) map[FNetworkGUID]bool {
	if e.guid.IsStatic() {
		return m.acked
	}
	ch := m.Connection.ActorChannels[outerActor(e.object)]
	if ch == nil || !ch.OpenAcked || ch.Closing {
		return nil
	}
	return ch.knownExports()
}

func (ch *UActorChannel) knownExports() map[FNetworkGUID]bool {
	if ch.ackedExports == nil {
		ch.ackedExports = map[FNetworkGUID]bool{}
	}
	return ch.ackedExports
}

// writeExportBunches writes the exports into as few pieces as hold them.
func (m *UPackageMapClient) writeExportBunches(ch *UChannel, exports []export) (pieces []*FOutBunch) {
	const headerBits = 1 + 32
	c := m.Connection
	for len(exports) > 0 {
		entries := c.newBunch()
		count := int32(0)
		for ; int(count) < len(exports); count++ {
			entry := c.newBunch()
			m.writeExport(&entry.FArchive, "export", exports[count], true)
			fits := count == 0 || headerBits+entries.GetNumBits()+entry.GetNumBits() <= c.maxBunchBits
			if fits {
				entries.absorb(entry)
			}
			c.Driver.releaseBunch(entry)
			if !fits {
				break
			}
		}
		piece, isReplay := ch.newBunch(), false
		piece.BHasPackageMapExports = true
		piece.SerializeBool("bHasRepLayoutExport", &isReplay)
		piece.SerializeInt32("NumGUIDsInBunch", &count)
		piece.absorb(entries)
		c.Driver.releaseBunch(entries)
		piece.references.exports = append(piece.references.exports, exports[:count]...)
		pieces, exports = append(pieces, piece), exports[count:]
	}
	return pieces
}

// writeExport writes a NetGUID with as much of its path as the other end lacks.
func (m *UPackageMapClient) writeExport(ar *FArchive, label string, e export, withPath bool) {
	ar.BeginGroup(label)
	serializeGUID(ar, "NetGUID", &e.guid)
	if e.guid != 0 {
		var flags uint8
		if withPath {
			flags = m.pathFlags()
		}
		ar.SerializeByte("ExportFlags", &flags)
	}
	if e.guid == 0 || !withPath {
		ar.EndGroup("")
		return
	}
	name := e.object.GetName()
	outer := export{object: e.object.GetOuter()}
	outer.guid = m.cache.GetOrAssignNetGUID(live(outer.object))
	m.writeExport(ar, "outer", outer, m.needsPath(outer))
	ar.SerializeString("ObjectName", &name)
	m.writeReplayChecksum(ar, e.object)
	ar.EndGroup(name)
}

// needsPath reports whether a reference to the object must be accompanied by its path.
func (m *UPackageMapClient) needsPath(e export) bool {
	if !m.IsNetGUIDAuthority() {
		return e.guid == unassignedGUID
	}
	return e.guid != 0 && e.object.IsNameStableForNetworking() && !m.ackedFor(e)[e.guid]
}

// sentExports notes the packet that some exports went in, and those of their outers with them.
func (m *UPackageMapClient) sentExports(on *UChannel, exports []export, packetId int) {
	c := m.Connection
	for _, e := range exports {
		if c.Driver.trace != nil {
			c.Driver.trace(trace.GUIDExported{Conn: c.name(), Object: e.object, GUID: uint32(e.guid)})
		}
		for ; e.object != nil && m.needsPath(e); e = m.outerOf(e) {
			if acked := m.ackedFor(e); acked != nil {
				m.pending = append(m.pending, pendingExport{packetId, e.guid, acked})
			} else if own := c.ActorChannels[outerActor(e.object)]; own != nil && &own.UChannel == on && !on.isOpen() {
				own.knownExports()[e.guid] = true // it is part of the spawn, and counts from when that is acked
			}
		}
	}
}

func (m *UPackageMapClient) outerOf(e export) export {
	outer := e.object.GetOuter()
	return export{m.cache.NetGUIDLookup[outer], outer}
}

// settleExports learns a packet's fate. A lost export needs nothing done: it simply has not been acked, so
// the next reference to its object will take it along again.
func (m *UPackageMapClient) settleExports(packetId int, delivered bool) {
	for len(m.pending) > 0 && m.pending[0].packetId <= packetId {
		e := m.pending[0]
		m.pending = m.pending[1:]
		if delivered {
			e.acked[e.guid] = true
		}
	}
}

// ReceiveNetGUIDBunch reads a bunch of exports into the cache.
func (m *UPackageMapClient) ReceiveNetGUIDBunch(bunch *FInBunch) error {
	var isReplay bool
	var count int32
	bunch.SerializeBool("bHasRepLayoutExport", &isReplay)
	bunch.SerializeInt32("NumGUIDsInBunch", &count)
	switch {
	case m.IsNetGUIDAuthority():
		return errors.New("only the server may export NetGUIDs")
	case isReplay:
		return errors.New("it is a replay's table of fields")
	case count < 0 || count > maxExports:
		return fmt.Errorf("it holds %d exports, and the limit is %d", count, maxExports)
	}
	for i := int32(0); i < count && bunch.Err() == nil; i++ {
		m.resolver.ReadExport(&bunch.FArchive)
	}
	return bunch.Err()
}

// receivedExport is given a path that has been read. A client records it. A server only looks it up among
// what it has: it returns the object, and nothing is loaded or made for the asking.
func (m *UPackageMapClient) receivedExport(e payload.Export[*UObject]) *UObject {
	guid, name := FNetworkGUID(e.GUID), FName(e.Name)
	switch {
	case guid != unassignedGUID && !m.IsNetGUIDAuthority():
		m.cache.RegisterNetGUIDFromPath_Client(guid, FNetworkGUID(e.Outer.GUID), name)
	case e.Outer.Object != nil || e.Outer.GUID == 0:
		return live(m.Connection.Driver.World.findObject(e.Outer.Object, name))
	}
	return nil
}

func serializeGUID(ar *FArchive, name string, guid *FNetworkGUID) {
	ar.SerializeIntPacked(name, (*uint32)(guid))
}
