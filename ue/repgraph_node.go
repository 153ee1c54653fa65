package ue

import (
	"reflect"
	"strings"
)

// ReplicationGraphNode is a pointer to any struct that embeds UReplicationGraphNode and has a
// GatherActorListsForConnection. It may override the other methods.
type ReplicationGraphNode interface {
	// GatherActorListsForConnection adds to params the lists that one connection should consider now.
	// It runs for every connection in every frame, so it should hand over lists that it already has.
	GatherActorListsForConnection(params *FConnectionGatherActorListParameters)
	// NotifyAddNetworkActor and NotifyRemoveNetworkActor are called by the graph's routing. Removing an
	// actor that the node does not hold does nothing.
	NotifyAddNetworkActor(info *FGlobalActorReplicationInfo)
	NotifyRemoveNetworkActor(info *FGlobalActorReplicationInfo)
	// PrepareForReplication runs on each global node once a frame, before any connection gathers.
	PrepareForReplication()
	// GetAllActorsInNode_Debugging returns what the node holds, for tools to show.
	GetAllActorsInNode_Debugging() FActorRepList
	// GetName returns what reports call the node.
	GetName() string

	node() *UReplicationGraphNode
}

// UReplicationGraphNode is what every node embeds.
type UReplicationGraphNode struct {
	// Name is taken from the node's type when it joins a graph, unless it is set by then.
	Name  string
	Graph *UReplicationGraph // set when it joins one
}

func (n *UReplicationGraphNode) node() *UReplicationGraphNode { return n }

// GetName returns Name.
func (n *UReplicationGraphNode) GetName() string { return n.Name }

// NotifyAddNetworkActor does nothing.
func (n *UReplicationGraphNode) NotifyAddNetworkActor(*FGlobalActorReplicationInfo) {}

// NotifyRemoveNetworkActor does nothing.
func (n *UReplicationGraphNode) NotifyRemoveNetworkActor(*FGlobalActorReplicationInfo) {}

// PrepareForReplication does nothing.
func (n *UReplicationGraphNode) PrepareForReplication() {}

// GetAllActorsInNode_Debugging returns none.
func (n *UReplicationGraphNode) GetAllActorsInNode_Debugging() FActorRepList { return nil }

func (g *UReplicationGraph) adopt(node ReplicationGraphNode) ReplicationGraphNode {
	base := node.node()
	base.Graph = g
	if base.Name == "" {
		base.Name = reflect.TypeOf(node).Elem().Name()
		if _, short, found := strings.Cut(base.Name, "ReplicationGraphNode_"); found {
			base.Name = short
		}
	}
	return node
}

// FConnectionGatherActorListParameters is a question to the nodes, and collects their answers. It is valid
// only during the call that it is passed to.
type FConnectionGatherActorListParameters struct {
	Viewer              FNetViewer
	ConnectionManager   *UNetReplicationGraphConnection
	ReplicationFrameNum int

	graph                  *UReplicationGraph
	lists, fastSharedLists []gatheredList         // none is empty; an actor may be in several
	asked                  *UReplicationGraphNode // the node that is answering
}

// A gatheredList is a node's own list, and not a copy.
type gatheredList struct {
	actors   FActorRepList
	node     *UReplicationGraphNode
	unculled bool // its actors are in range wherever they are
}

// reset starts a connection's frame: params is a new question, with no answers yet.
func (params *FConnectionGatherActorListParameters) reset(g *UReplicationGraph, viewer FNetViewer) {
	params.graph, params.Viewer = g, viewer
	params.ConnectionManager, params.ReplicationFrameNum = g.managers[viewer.Connection], g.ReplicationGraphFrame
	params.ConnectionManager.resume(g.ReplicationGraphFrame)
	params.lists, params.fastSharedLists = params.lists[:0], params.fastSharedLists[:0]
}

// GatherFrom asks a node for its lists, and credits them to it if it has a name.
func (params *FConnectionGatherActorListParameters) GatherFrom(node ReplicationGraphNode) {
	parent := params.asked
	if node.node().Name != "" {
		params.asked = node.node()
	}
	node.GatherActorListsForConnection(params)
	params.asked = parent
}

// AddReplicationActorList offers actors to the connection. Each must still be within its cull distance.
func (params *FConnectionGatherActorListParameters) AddReplicationActorList(actors FActorRepList) {
	params.add(&params.lists, actors, false)
}

// AddUnculledActorList offers actors however far away they are. In Unreal a node would set each one's cull
// distance to 0 on this connection.
func (params *FConnectionGatherActorListParameters) AddUnculledActorList(actors FActorRepList) {
	params.add(&params.lists, actors, true)
}

// AddFastSharedActorList offers actors to the FastShared path alone.
func (params *FConnectionGatherActorListParameters) AddFastSharedActorList(actors FActorRepList) {
	params.add(&params.fastSharedLists, actors, false)
}

func (params *FConnectionGatherActorListParameters) add(lists *[]gatheredList, actors FActorRepList, unculled bool) {
	if len(actors) > 0 {
		*lists = append(*lists, gatheredList{actors, params.asked, unculled})
	}
}

// locate brings WorldLocation up to date for an actor that no grid keeps track of.
func (info *FGlobalActorReplicationInfo) locate(frame int) {
	if !info.inGrid && info.locatedFrame != int32(frame) {
		info.WorldLocation, info.locatedFrame = info.Actor.GetActorLocation(), int32(frame)
	}
}

func (params *FConnectionGatherActorListParameters) distanceSquaredTo(info *FGlobalActorReplicationInfo) float32 {
	return info.WorldLocation.Sub(params.Viewer.ViewLocation).SizeSquared()
}
