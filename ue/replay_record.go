package ue

import (
	"bytes"
	"errors"
	"hash/crc32"
	"maps"
	"slices"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/payload"
	"github.com/replbook/replbook/ue/internal/replay"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// createRecordingDriver adds a driver whose one connection acks everything, and whose events come wrapped in
// trace.Recorded.
func (w *UWorld) createRecordingDriver(config NetDriverConfig, recorder replay.Recorder) (*UNetDriver, error) {
	switch {
	case !w.started || w.netMode == NM_Client:
		return nil, errors.New("only a server or a standalone game can record; a client cannot, here")
	case w.IsTravelling():
		return nil, errors.New("the game is between two maps; record when it has arrived")
	}
	config.Notify, config.replay = noLogin{}, newReplayState()
	d, err := w.createNetDriver(config, true)
	if err != nil {
		return nil, err
	}
	c := d.newReplayConnection("replay")
	d.ClientConnections = append(d.ClientConnections, c)
	c.inheritDeaths()
	recorder.RecordFrom(replaySource{c})
	return d, nil
}

// recordedTrace returns the listener of a recording driver.
func (w *UWorld) recordedTrace() trace.Listener {
	if w.trace == nil {
		return nil
	}
	return func(event trace.Event) { w.trace(trace.Recorded{Event: event}) }
}

// standaloneCallspace keeps a call on this machine, unless it is a multicast and a recording has its actor.
func (a *AActor) standaloneCallspace(fn *UFunction) FunctionCallspace {
	for driver := range a.replicatingDrivers() {
		if driver.replay != nil && fn.HasAnyFunctionFlags(object.FUNC_NetMulticast) {
			return local | remote
		}
	}
	return local
}

// divertExports takes a recorded bunch's exports, which go in its frame's table and not in a bunch of their own.
func (m *UPackageMapClient) divertExports(ch *UChannel, bunch *FOutBunch) {
	if m.Connection.IsReplay() && m.IsNetGUIDAuthority() {
		m.exportToFrame(ch, bunch.references.exports)
		bunch.references.exports = bunch.references.exports[:0]
	}
}

// exportToFrame writes paths ahead of the frame's packets. Once there, they are as good as acked.
func (m *UPackageMapClient) exportToFrame(ch *UChannel, exports []export) {
	c, state := m.Connection, m.Connection.Driver.replay
	for _, e := range exports {
		if !m.needsPath(e) {
			continue
		}
		entry := c.newBunch()
		m.writeExport(&entry.FArchive, "export", e, true)
		state.exports = append(state.exports, bytes.Clone(entry.GetData()))
		if e.guid.IsStatic() && c == c.Driver.ClientConnections[0] {
			state.staticExports = append(state.staticExports, state.exports[len(state.exports)-1])
		}
		c.Driver.releaseBunch(entry)
		m.sentExports(ch, []export{e}, c.OutPacketId)
		m.settleExports(c.OutPacketId, true)
	}
}

// pathFlags returns the flags of an export that has a path.
func (m *UPackageMapClient) pathFlags() uint8 {
	if m.Connection.IsReplay() {
		return payload.HasPath | payload.HasChecksum
	}
	return payload.HasPath
}

// writeReplayChecksum lets a reader that has none of the game's classes tell which one a placed actor is of.
func (m *UPackageMapClient) writeReplayChecksum(ar *FArchive, o *UObject) {
	if m.Connection.IsReplay() {
		checksum := crc32.ChecksumIEEE([]byte(o.GetClass().GetPathName()))
		core.SerializeBits(ar, "NetworkChecksum", &checksum, 32)
	}
}

// replaySource is a recording's connection, as package demo drives it.
type replaySource struct{ c *UNetConnection }

func (s replaySource) EndFrame() (frame replay.Frame) {
	state := s.c.Driver.replay
	s.c.ackInternally()
	frame.Groups, frame.Exports = state.fields.fresh, state.exports
	state.fields.fresh, state.exports = nil, nil
	return frame
}

// SaveCheckpoint writes what a client would be sent if it joined now, through a connection made for the purpose.
func (s replaySource) SaveCheckpoint() (checkpoint replay.Checkpoint, actors int, whole bool) {
	stream, d := s.c, s.c.Driver
	joiner := d.newReplayConnection("checkpoint")
	joiner.PackageMap.acked = maps.Clone(stream.PackageMap.acked)
	whole = true
	for _, actor := range d.World.Actors() {
		if ch := stream.ActorChannels[actor]; ch != nil && ch.isOpen() {
			whole = joiner.resendAll(actor, ch.ChIndex, ch.replicators) && whole
			joiner.exportAgain(ch)
			actors++
		} else if asleep := stream.DormantReplicatorMap[actor]; asleep != nil {
			whole = joiner.resendAll(actor, len(stream.Channels), asleep) && whole
			joiner.ActorChannels[actor].Close(wire.EChannelCloseReason_Dormancy)
			joiner.freeFinishedChannels()
			actors++
		}
	}
	joiner.ackInternally()
	delete(d.byAddress, joiner.Address)
	return d.takeCheckpointTables(), actors, whole
}

// resendAll opens an actor's channel, and writes all that the recording has been sent on it. The values come from the
// shadows, with no comparison and no game code, so the frames that follow carry on from exactly here.
func (c *UNetConnection) resendAll(actor *AActor, index int, known []*FObjectReplicator) (sent bool) {
	ch := newServerChannel(actor)
	c.initChannel(&ch.UChannel, ch, index, wire.CHTYPE_Actor, true)
	ch.SetChannelActor(actor)
	bunch, flags := ch.newBunch(), ch.replicationFlags()
	bunch.references.SerializeNewActor(bunch, actor)
	for _, old := range known {
		if old.Object.IsPendingKill() {
			continue
		}
		fresh := ch.findOrCreateReplicator(old.Object)
		fresh.changelistMgr.lastReplicationFrame = c.Driver.ReplicationFrame
		fresh.ReplicateProperties(bunch, flags)
		old.doubtItemsOf(fresh)
	}
	_, sent = ch.SendBunch(bunch)
	return sent
}

// doubtItemsOf makes up for fast arrays having no shadow. A checkpoint may hold an item that the frames have yet to
// mention, and they must then delete it even if they never add it.
func (r *FObjectReplicator) doubtItemsOf(checkpoint *FObjectReplicator) {
	for i := range r.fastArrays {
		state := &r.fastArrays[i]
		for id := range checkpoint.fastArrays[i].items {
			if _, sent := state.items[id]; !sent && state.items != nil {
				state.doubt([]int32{id})
			}
		}
	}
}

// exportAgain repeats the paths inside a spawned actor that later frames will take as known.
func (c *UNetConnection) exportAgain(stream *UActorChannel) {
	for _, guid := range slices.Sorted(maps.Keys(stream.ackedExports)) {
		if o := c.Driver.GuidCache.ObjectLookup[guid].Object; o != nil {
			c.PackageMap.exportToFrame(&stream.UChannel, []export{{guid, o}})
		}
	}
}

// takeCheckpointTables gives a checkpoint every name and path so far, since a jump reads no frame before it.
func (d *UNetDriver) takeCheckpointTables() (checkpoint replay.Checkpoint) {
	checkpoint.Groups = slices.Clone(d.replay.fields.whole)
	checkpoint.Frame.Exports = slices.Concat(d.replay.staticExports, d.replay.exports)
	d.replay.exports = nil
	for _, death := range d.DestroyedStartupActors {
		checkpoint.Destroyed = append(checkpoint.Destroyed, death.actor.GetPathName())
	}
	return checkpoint
}
