package ue

import (
	"slices"

	"github.com/replbook/replbook/ue/trace"
)

// UNetReplicationGraphConnection is the graph's manager of one connection.
type UNetReplicationGraphConnection struct {
	NetConnection        *UNetConnection
	ConnectionGraphNodes []ReplicationGraphNode
	TearOffNode          *UReplicationGraphNode_TearOff_ForConnection

	// slot is its place in each actor's onConnection. Unreal keeps a map for each connection instead.
	slot        int
	open        []*FConnectionReplicationActorInfo   // those that have a channel, or lately had
	culledFrame map[*FGlobalActorReplicationInfo]int // when each was last culled, if tracing
	lastServed  int                                  // the last frame in which it gathered
	gone        bool                                 // removed, though a node may still have a list for it
}

// FConnectionReplicationActorInfo is what a graph keeps about one actor on one connection.
type FConnectionReplicationActorInfo struct {
	Channel                   *UActorChannel // nil if it has none; it may be closing
	LastRepFrameNum           int            // its last turn here, whether or not that sent anything; 0 is never
	NextReplicationFrameNum   int            // the first frame in which it is due again
	ActorChannelCloseFrameNum int            // 0 is never

	global        *FGlobalActorReplicationInfo
	gatheredFrame int   // when it was last gathered in range
	fastPathFrame int32 // when it is next due on the FastShared path

	BDormantOnConnection bool
	listed               bool       // it is in the connection's open list
	reported             trace.Gate // the latest, if tracing
}

// AddClientConnection gives a connection its manager and its own nodes.
func (g *UReplicationGraph) AddClientConnection(c *UNetConnection) {
	m := &UNetReplicationGraphConnection{
		NetConnection: c, TearOffNode: new(UReplicationGraphNode_TearOff_ForConnection),
		lastServed: g.ReplicationGraphFrame, culledFrame: map[*FGlobalActorReplicationInfo]int{},
	}
	hasItsSlot := func(other *UNetReplicationGraphConnection) bool { return other.slot == m.slot }
	for slices.ContainsFunc(g.Connections, hasItsSlot) {
		m.slot++
	}
	g.Connections, g.managers[c] = append(g.Connections, m), m
	g.AddConnectionGraphNode(m.TearOffNode, m)
	g.self.InitConnectionGraphNodes(m)
}

// RemoveClientConnection leaves nothing of a connection for the next to find in its slot.
func (g *UReplicationGraph) RemoveClientConnection(c *UNetConnection) {
	m := g.managers[c]
	for _, info := range g.GlobalActorReplicationInfoMap.all {
		if m.Find(info) != nil {
			info.onConnection[m.slot] = nil
		}
	}
	m.gone, m.open = true, nil
	delete(g.managers, c)
	g.Connections = without(g.Connections, m)
}

// FindConnectionManager returns a connection's manager, or nil.
func (g *UReplicationGraph) FindConnectionManager(c *UNetConnection) *UNetReplicationGraphConnection {
	return g.managers[c]
}

// Find returns the connection's record of an actor, or nil if it has never needed one.
func (m *UNetReplicationGraphConnection) Find(info *FGlobalActorReplicationInfo) *FConnectionReplicationActorInfo {
	if m.slot < len(info.onConnection) {
		return info.onConnection[m.slot]
	}
	return nil
}

func (m *UNetReplicationGraphConnection) findOrAdd(info *FGlobalActorReplicationInfo) *FConnectionReplicationActorInfo {
	if on := m.Find(info); on != nil {
		return on
	}
	return m.add(info)
}

func (m *UNetReplicationGraphConnection) add(info *FGlobalActorReplicationInfo) *FConnectionReplicationActorInfo {
	if missing := m.slot + 1 - len(info.onConnection); missing > 0 {
		info.onConnection = append(info.onConnection, make([]*FConnectionReplicationActorInfo, missing)...)
	}
	info.onConnection[m.slot] = &FConnectionReplicationActorInfo{global: info}
	return info.onConnection[m.slot]
}

// IsAsleep reports whether an actor is dormant on the connection.
func (m *UNetReplicationGraphConnection) IsAsleep(info *FGlobalActorReplicationInfo) bool {
	on := m.Find(info)
	return info.asleepInMap || on != nil && on.BDormantOnConnection
}

func (m *UNetReplicationGraphConnection) setDormant(on *FConnectionReplicationActorInfo, dormant bool) {
	if on.BDormantOnConnection != dormant {
		on.BDormantOnConnection = dormant
		on.global.tellWatchers(m)
	}
}

// NotifyActorChannelOpened starts a channel's timeout. One that an RPC opened also wakes a sleeper.
func (g *UReplicationGraph) NotifyActorChannelOpened(channel *UActorChannel) {
	m := g.managers[channel.Connection]
	on := m.findOrAdd(g.GlobalActorReplicationInfoMap.Get(channel.Actor))
	on.Channel = channel
	on.keepOpen(g.ReplicationGraphFrame)
	m.setDormant(on, false)
	if !on.listed {
		on.listed, m.open = true, append(m.open, on)
	}
}

// NotifyActorChannelFreed lets the actor have a new channel.
func (g *UReplicationGraph) NotifyActorChannelFreed(channel *UActorChannel) {
	if info := g.GlobalActorReplicationInfoMap.Get(channel.Actor); info != nil {
		g.managers[channel.Connection].findOrAdd(info).Channel = nil
	}
}

// keepOpen puts off the closing of the actor's channel. Nothing ever says that an actor has become
// irrelevant: it just stops being gathered, and this stops being called.
func (on *FConnectionReplicationActorInfo) keepOpen(frame int) {
	settings := &on.global.Settings
	if settings.ActorChannelFrameTimeout <= 0 {
		on.ActorChannelCloseFrameNum = 0 // never
		return
	}
	on.ActorChannelCloseFrameNum = frame + int(settings.ReplicationPeriodFrame+settings.ActorChannelFrameTimeout) + 1
}

// isDue reports whether the actor's period has passed since its last turn here, or ForceNetUpdate has been called.
func (on *FConnectionReplicationActorInfo) isDue(frame int) bool {
	return frame >= on.NextReplicationFrameNum || on.global.ForceNetUpdateFrame > on.LastRepFrameNum
}

func (on *FConnectionReplicationActorInfo) timedOut(frame int) bool {
	return on.ActorChannelCloseFrameNum != 0 && on.ActorChannelCloseFrameNum <= frame
}

// resume does not count against any channel the frames in which the connection was not served.
func (m *UNetReplicationGraphConnection) resume(frame int) {
	if missed := frame - m.lastServed - 1; missed > 0 {
		for _, on := range m.open {
			if on.ActorChannelCloseFrameNum != 0 {
				on.ActorChannelCloseFrameNum += missed
			}
		}
	}
	m.lastServed = frame
}

// closeTimedOutChannels closes the channels of the actors that have not been gathered in range for a while.
func (m *UNetReplicationGraphConnection) closeTimedOutChannels(frame int) {
	m.open = slices.DeleteFunc(m.open, func(on *FConnectionReplicationActorInfo) bool {
		if on.gatheredFrame == frame {
			return false
		}
		on.listed = on.Channel != nil && !on.global.removed
		if on.listed && on.timedOut(frame) && !on.Channel.Closing {
			on.Channel.CloseForRelevancy()
		}
		return !on.listed
	})
}

// findActorOwedATurn returns an actor that some connection has gathered in range since a frame, and that is still
// waiting there for its period to pass; or nil. Once it is due, its node is given one more round in which to offer it.
func (g *UReplicationGraph) findActorOwedATurn(since int) *AActor {
	round := int(roundSeconds * float64(g.NetDriver.settings.NetServerMaxTickRate))
	for _, info := range g.GlobalActorReplicationInfoMap.all {
		for _, m := range g.Connections {
			on := m.Find(info)
			if on == nil || on.gatheredFrame <= since || on.LastRepFrameNum > since || m.IsAsleep(info) {
				continue
			}
			_, barred := m.NetConnection.bars(info.Actor, on.Channel)
			if !barred && g.ReplicationGraphFrame < on.NextReplicationFrameNum+round {
				return info.Actor
			}
		}
	}
	return nil
}
