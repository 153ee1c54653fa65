package ue

import (
	"slices"

	"github.com/replbook/replbook/ue/trace"
)

// ReplicationGraph is a pointer to any struct that embeds UReplicationGraph, with the methods that it
// may override. Hand a new one to WorldConfig.ReplicationDriver.
type ReplicationGraph interface {
	UReplicationDriver

	// InitGlobalActorClassSettings fills in GlobalActorReplicationInfoMap. It runs first.
	InitGlobalActorClassSettings()
	// InitGlobalGraphNodes adds the nodes that every connection gathers from.
	InitGlobalGraphNodes()
	// InitConnectionGraphNodes adds the nodes that are one connection's own.
	InitConnectionGraphNodes(connection *UNetReplicationGraphConnection)
	// RouteAddNetworkActorToNodes gives a new actor to the nodes that are to list it, and reports whether
	// there were any.
	RouteAddNetworkActorToNodes(info *FGlobalActorReplicationInfo) bool
	// RouteRemoveNetworkActorToNodes takes it from them again.
	RouteRemoveNetworkActorToNodes(info *FGlobalActorReplicationInfo)

	// Base returns the embedded graph.
	Base() *UReplicationGraph
}

// UReplicationGraph replicates from lists that last from frame to frame. Where UNetDriver asks every actor
// about every connection, it asks a few nodes, and never looks at an actor that none of them returns.
//
// It has no nodes of its own. A game embeds it and adds some, as UBasicReplicationGraph does.
type UReplicationGraph struct {
	NetDriver                     *UNetDriver
	GlobalGraphNodes              []ReplicationGraphNode
	Connections                   []*UNetReplicationGraphConnection // oldest first
	GlobalActorReplicationInfoMap FGlobalActorReplicationInfoMap
	// ReplicationGraphFrame is the graph's clock. It counts frames, where UNetDriver counts seconds.
	ReplicationGraphFrame int

	// DestructInfoMaxDistanceSquared is how near a viewer must be to hear of a death that no channel
	// reports. The notice waits until it is.
	DestructInfoMaxDistanceSquared float32
	FastSharedPathConstants        FFastSharedPathConstants

	self     ReplicationGraph                                    // the game's own type, for its overrides
	managers map[*UNetConnection]*UNetReplicationGraphConnection // each of Connections
	// newActors have been added since the nodes were last prepared.
	newActors []*FGlobalActorReplicationInfo
	capture   *fastSharedCapture // set only while a FastSharedReplicationFunc runs

	// These belong to the connection that is being served, and are kept for their memory.
	params      FConnectionGatherActorListParameters
	inRange     []candidate
	prioritized []prioritizedActor
}

// Base returns g. It is how a tool reaches the graph inside a game's own type.
func (g *UReplicationGraph) Base() *UReplicationGraph { return g }

// InitForNetDriver sets the defaults, and then has the game build its graph.
func (g *UReplicationGraph) InitForNetDriver(driver *UNetDriver) {
	g.NetDriver, g.self = driver, driver.ReplicationDriver.(ReplicationGraph)
	g.managers = map[*UNetConnection]*UNetReplicationGraphConnection{}
	g.DestructInfoMaxDistanceSquared = 15_000 * 15_000
	g.FastSharedPathConstants = FFastSharedPathConstants{DistanceRequirementPct: 0.1, MaxBitsPerFrame: 2048}
	g.self.InitGlobalActorClassSettings()
	g.self.InitGlobalGraphNodes()
}

// InitGlobalActorClassSettings takes each class's period and cull distance from its defaults.
func (g *UReplicationGraph) InitGlobalActorClassSettings() {
	g.GlobalActorReplicationInfoMap.InitClassInfoFunc = g.ClassInfoFromDefaults
}

// InitGlobalGraphNodes adds none.
func (g *UReplicationGraph) InitGlobalGraphNodes() {}

// InitConnectionGraphNodes adds none.
func (g *UReplicationGraph) InitConnectionGraphNodes(*UNetReplicationGraphConnection) {}

// RouteAddNetworkActorToNodes offers the actor to every global node.
func (g *UReplicationGraph) RouteAddNetworkActorToNodes(info *FGlobalActorReplicationInfo) bool {
	for _, node := range g.GlobalGraphNodes {
		node.NotifyAddNetworkActor(info)
	}
	return len(g.GlobalGraphNodes) > 0
}

// RouteRemoveNetworkActorToNodes takes the actor from every global node.
func (g *UReplicationGraph) RouteRemoveNetworkActorToNodes(info *FGlobalActorReplicationInfo) {
	for _, node := range g.GlobalGraphNodes {
		node.NotifyRemoveNetworkActor(info)
	}
}

// AddGlobalGraphNode adds a node that every connection gathers from.
func (g *UReplicationGraph) AddGlobalGraphNode(node ReplicationGraphNode) {
	g.GlobalGraphNodes = append(g.GlobalGraphNodes, g.adopt(node))
}

// AddConnectionGraphNode adds a node that one connection gathers from.
func (g *UReplicationGraph) AddConnectionGraphNode(
	node ReplicationGraphNode, connection *UNetReplicationGraphConnection,
) {
	connection.ConnectionGraphNodes = append(connection.ConnectionGraphNodes, g.adopt(node))
}

// AddNetworkActor is the one time that the graph decides where an actor belongs.
func (g *UReplicationGraph) AddNetworkActor(actor *AActor) {
	info := g.GlobalActorReplicationInfoMap.add(g.NetDriver.FindNetworkObjectInfo(actor))
	g.newActors = append(g.newActors, info)
	// An actor with a NetGUID has replicated before, and may still have channels.
	if g.NetDriver.GuidCache.NetGUIDLookup[&actor.UObject] != 0 {
		for _, m := range g.Connections {
			if channel := m.NetConnection.ActorChannels[actor]; channel != nil {
				g.NotifyActorChannelOpened(channel)
			}
		}
	}
	if actor.BTearOff {
		g.NotifyActorTearOff(actor)
	} else {
		info.routed = g.self.RouteAddNetworkActorToNodes(info)
	}
}

// RemoveNetworkActor forgets an actor that has been destroyed, or has stopped replicating.
func (g *UReplicationGraph) RemoveNetworkActor(actor *AActor) {
	info := g.GlobalActorReplicationInfoMap.Get(actor)
	info.network.unculled = !info.inGrid
	g.unroute(info)
	g.GlobalActorReplicationInfoMap.remove(info)
}

func (g *UReplicationGraph) unroute(info *FGlobalActorReplicationInfo) {
	if info.routed {
		info.routed = false
		g.self.RouteRemoveNetworkActorToNodes(info)
	}
}

// Reroute takes every actor of a class from its nodes, calls change, and adds them again with their
// class's settings worked out afresh. Unreal has nothing like it: it is for experiments.
func (g *UReplicationGraph) Reroute(class *UClass, change func()) {
	actors := &g.GlobalActorReplicationInfoMap
	affected := slices.DeleteFunc(actors.All(), func(info *FGlobalActorReplicationInfo) bool {
		return !info.Actor.IsA(class) || info.Actor.BTearOff
	})
	for _, info := range affected {
		g.unroute(info)
	}
	change()
	clear(actors.derived)
	for _, info := range affected {
		info.Settings = actors.GetClassInfo(info.Actor.GetClass())
		info.routed = g.self.RouteAddNetworkActorToNodes(info)
	}
}

// ForceNetUpdate makes the actor due, and moves it up the order. Some node must still gather it.
func (g *UReplicationGraph) ForceNetUpdate(actor *AActor) {
	g.GlobalActorReplicationInfoMap.Get(actor).ForceNetUpdateFrame = g.ReplicationGraphFrame + 1
}

// FlushNetDormancy wakes the actor on every connection, and has its nodes list it again.
func (g *UReplicationGraph) FlushNetDormancy(actor *AActor) {
	info := g.GlobalActorReplicationInfoMap.Get(actor)
	for _, on := range info.onConnection {
		if on != nil {
			on.BDormantOnConnection = false
		}
	}
	info.readDormancy()
}

// NotifyActorDormancyChange lets the actor's nodes move it between their lists.
func (g *UReplicationGraph) NotifyActorDormancyChange(actor *AActor, _ ENetDormancy) {
	g.GlobalActorReplicationInfoMap.Get(actor).readDormancy()
}

// NotifyActorTearOff takes the actor from its nodes. Each connection that has it keeps it for one last update.
func (g *UReplicationGraph) NotifyActorTearOff(actor *AActor) {
	info := g.GlobalActorReplicationInfoMap.Get(actor)
	g.unroute(info)
	for _, m := range g.Connections {
		m.TearOffNode.NotifyAddNetworkActor(info)
	}
}

// WantsMulticast goes by channels and distance, and asks no node. A client that has the actor open gets the
// call. So does one within its cull distance, unless the actor is another player's or was routed nowhere.
func (g *UReplicationGraph) WantsMulticast(actor *AActor, viewer *FNetViewer) bool {
	info, c := g.GlobalActorReplicationInfoMap.Get(actor), viewer.Connection
	switch channel := c.ActorChannels[actor]; {
	case channel != nil && !channel.Closing:
		return true
	case actor.BOnlyRelevantToOwner:
		return viewer.answer(actor.virtual.GetNetConnection() == c, trace.RuleOnlyOwner)
	case info == nil || !info.routed && c.DormantReplicatorMap[actor] == nil:
		return false
	}
	viewer.why = info.relevancyAt(actor.GetActorLocation().Sub(viewer.ViewLocation).SizeSquared())
	return viewer.why.Relevant
}
