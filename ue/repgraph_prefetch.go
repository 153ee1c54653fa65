package ue

import "github.com/replbook/replbook/ue/internal/mem"

// Much of a large server's frame is spent in waiting for memory. In a small loop with no hard-to-guess branch, a
// processor waits for many loads at once; in the real work it waits for each in turn. So before a stage we
// read a word from each part of what it will use. Nothing here changes what is sent.
type prefetcher struct {
	sum      int // keeps the compiler from removing the loads
	channels []*UActorChannel
}

// lists readies the gathered actors for culling.
func (p *prefetcher) lists(lists []gatheredList) {
	sum := 0
	for i := range lists {
		for _, info := range lists[i].actors {
			sum += int(info.locatedFrame)
		}
	}
	p.sum = sum
}

// records readies the connection's record of each actor in range.
func (p *prefetcher) records(m *UNetReplicationGraphConnection, inRange []candidate) {
	sum := 0
	for i := range inRange {
		info := inRange[i].info
		if on := m.Find(info); on != nil {
			sum += on.gatheredFrame + info.revision
		}
	}
	p.sum = sum
}

// turns readies the actors that have yet to be compared in this frame, and the channels that may have news.
func (p *prefetcher) turns(params *FConnectionGatherActorListParameters, turns []prioritizedActor) {
	c, channels, sum := params.Viewer.Connection, p.channels[:0], 0
	for i := range turns {
		on := turns[i].on
		if info := on.global; info.LastPreReplicationFrame != params.ReplicationFrameNum && info.mgr != nil {
			sum += info.touch()
		}
		if on.Channel != nil && !on.isQuiet(c) {
			channels = append(channels, on.Channel)
		}
	}
	for _, ch := range channels {
		sum += ch.touch()
	}
	clear(channels)
	p.sum, p.channels = sum, channels
}

func (info *FGlobalActorReplicationInfo) touch() int {
	a, mgr := info.Actor, info.mgr
	sum := len(a.Subobjects()) + int(a.Role) + int(a.RemoteRole) + int(a.NetDormancy) + int(a.stage) + int(a.LastNetGUID)
	sum += int(a.NetPriority) + int(a.ReplicatedMovement.Rotation.Yaw) + a.netInfo.driver.ReplicationFrame
	if history := mgr.State.ChangeHistory; len(history) > 0 {
		sum += len(history[mgr.State.HistoryEnd%len(history)])
	}
	if bits := mgr.shared.bits.GetData(); len(bits) > 0 {
		sum += int(bits[0])
	}
	return sum + int(*mem.As[byte](mgr.State.StaticBuffer)) + mgr.Tracker.revision + mgr.shared.bits.PacketId + len(mgr.shared.bits.references.exports)
}

func (ch *UActorChannel) touch() int {
	r, history := &ch.storage.replicator, &ch.storage.history
	return ch.ChIndex + cap(ch.InRec) + len(ch.replicators) + cap(ch.heldCalls) + r.RepState.HistoryEnd + len(r.RepState.written) +
		len(r.RepState.PreOpenAckHistory) + len(r.fastArrays) + len(r.remoteFunctions) +
		history[0].OutPacketIdRange.Last + len(history[1].Changed)
}
