package ue

import (
	"slices"

	"github.com/replbook/replbook/ue/trace"
)

// UReplicationGraphNode_ActorList is the simplest node: one list for whoever asks, and one more for each sublevel.
type UReplicationGraphNode_ActorList struct {
	UReplicationGraphNode
	ReplicationActorList     FActorRepList // of the persistent level
	StreamingLevelCollection FStreamingLevelActorListCollection
}

// NotifyAddNetworkActor adds the actor to the list of its level.
func (n *UReplicationGraphNode_ActorList) NotifyAddNetworkActor(info *FGlobalActorReplicationInfo) {
	if info.Actor.sublevel != nil {
		n.StreamingLevelCollection.AddActor(info)
	} else {
		n.ReplicationActorList.Add(info)
	}
}

// NotifyRemoveNetworkActor takes it out.
func (n *UReplicationGraphNode_ActorList) NotifyRemoveNetworkActor(info *FGlobalActorReplicationInfo) {
	n.ReplicationActorList.Remove(info)
	n.StreamingLevelCollection.RemoveActor(info)
}

// GatherActorListsForConnection offers the list, and those of the sublevels that the client shows.
func (n *UReplicationGraphNode_ActorList) GatherActorListsForConnection(params *FConnectionGatherActorListParameters) {
	params.AddReplicationActorList(n.ReplicationActorList)
	n.StreamingLevelCollection.Gather(params)
}

// GetAllActorsInNode_Debugging returns every level's actors.
func (n *UReplicationGraphNode_ActorList) GetAllActorsInNode_Debugging() FActorRepList {
	return slices.Concat(n.ReplicationActorList, n.StreamingLevelCollection.GetAll_Debug())
}

// UReplicationGraphNode_ActorListFrequencyBuckets deals its actors into buckets, and offers one a frame. With
// three, each actor costs a third as much, and is updated a third as often.
type UReplicationGraphNode_ActorListFrequencyBuckets struct {
	UReplicationGraphNode
	// NumBuckets is read when the first actor is added, and 0 means 3. More than a class's period and
	// timeout together would let its channels close between turns.
	NumBuckets int
	// EnableFastPath offers the other buckets to the FastShared path.
	EnableFastPath bool

	buckets []FActorRepList
}

// bucketOf is the same in every such node, so an actor keeps its rhythm as it moves from cell to cell.
func (n *UReplicationGraphNode_ActorListFrequencyBuckets) bucketOf(info *FGlobalActorReplicationInfo) *FActorRepList {
	if n.buckets == nil {
		if n.NumBuckets <= 0 {
			n.NumBuckets = 3
		}
		n.buckets = make([]FActorRepList, n.NumBuckets)
	}
	return &n.buckets[info.serial%len(n.buckets)]
}

// NotifyAddNetworkActor adds the actor to its bucket.
func (n *UReplicationGraphNode_ActorListFrequencyBuckets) NotifyAddNetworkActor(info *FGlobalActorReplicationInfo) {
	n.bucketOf(info).Add(info)
}

// NotifyRemoveNetworkActor takes it out.
func (n *UReplicationGraphNode_ActorListFrequencyBuckets) NotifyRemoveNetworkActor(info *FGlobalActorReplicationInfo) {
	n.bucketOf(info).Remove(info)
}

// GatherActorListsForConnection offers this frame's bucket.
func (n *UReplicationGraphNode_ActorListFrequencyBuckets) GatherActorListsForConnection(
	params *FConnectionGatherActorListParameters,
) {
	for i, bucket := range n.buckets {
		if i == params.ReplicationFrameNum%len(n.buckets) {
			params.AddReplicationActorList(bucket)
		} else if n.EnableFastPath {
			params.AddFastSharedActorList(bucket)
		}
	}
}

// GetAllActorsInNode_Debugging returns every bucket's actors.
func (n *UReplicationGraphNode_ActorListFrequencyBuckets) GetAllActorsInNode_Debugging() FActorRepList {
	return slices.Concat(n.buckets...)
}

// UReplicationGraphNode_AlwaysRelevant offers its actors at any distance. Besides those that are routed to it,
// it collects every actor of the classes that it has been given.
type UReplicationGraphNode_AlwaysRelevant struct {
	UReplicationGraphNode_ActorList
	classes   []*UClass
	collected FActorRepList
}

// AddAlwaysRelevantClass chooses a class and its descendants. Call it before any actor of it is spawned.
func (n *UReplicationGraphNode_AlwaysRelevant) AddAlwaysRelevantClass(class *UClass) {
	n.classes = append(n.classes, class)
}

// PrepareForReplication brings the collection up to date.
func (n *UReplicationGraphNode_AlwaysRelevant) PrepareForReplication() {
	for _, info := range n.Graph.newActors {
		if slices.ContainsFunc(n.classes, info.Actor.IsA) {
			n.collected.Add(info)
		}
	}
	n.collected = slices.DeleteFunc(n.collected, (*FGlobalActorReplicationInfo).isRemoved)
}

// GatherActorListsForConnection offers them all.
func (n *UReplicationGraphNode_AlwaysRelevant) GatherActorListsForConnection(
	params *FConnectionGatherActorListParameters,
) {
	params.AddUnculledActorList(n.ReplicationActorList)
	params.AddUnculledActorList(n.collected)
	n.StreamingLevelCollection.gather(params, true)
}

// GetAllActorsInNode_Debugging returns them all.
func (n *UReplicationGraphNode_AlwaysRelevant) GetAllActorsInNode_Debugging() FActorRepList {
	return slices.Concat(n.ReplicationActorList, n.collected, n.StreamingLevelCollection.GetAll_Debug())
}

// UReplicationGraphNode_AlwaysRelevant_ForConnection is one connection's own list, to which it adds the
// controller and the view target. A graph without one never finishes a login.
type UReplicationGraphNode_AlwaysRelevant_ForConnection struct {
	UReplicationGraphNode_ActorList
	viewers FActorRepList
}

// GatherActorListsForConnection offers the list, and the player's own two actors.
func (n *UReplicationGraphNode_AlwaysRelevant_ForConnection) GatherActorListsForConnection(
	params *FConnectionGatherActorListParameters,
) {
	n.viewers = n.viewers[:0]
	for _, actor := range [...]*AActor{params.Viewer.InViewer, params.Viewer.ViewTarget} {
		info := params.graph.GlobalActorReplicationInfoMap.byActor[actor]
		if info != nil && !slices.Contains(n.viewers, info) {
			n.viewers.Add(info)
		}
	}
	params.AddUnculledActorList(n.viewers)
	params.AddUnculledActorList(n.ReplicationActorList)
	n.StreamingLevelCollection.gather(params, true)
}

// GetAllActorsInNode_Debugging returns what it last offered.
func (n *UReplicationGraphNode_AlwaysRelevant_ForConnection) GetAllActorsInNode_Debugging() FActorRepList {
	return slices.Concat(n.viewers, n.ReplicationActorList, n.StreamingLevelCollection.GetAll_Debug())
}

// UReplicationGraphNode_TearOff_ForConnection holds torn-off actors, which have left every other node, until
// their last update has gone out. The graph gives each connection one.
type UReplicationGraphNode_TearOff_ForConnection struct {
	UReplicationGraphNode_ActorList
}

// NotifyAddNetworkActor adds the actor to the one list, whatever its level.
func (n *UReplicationGraphNode_TearOff_ForConnection) NotifyAddNetworkActor(info *FGlobalActorReplicationInfo) {
	n.ReplicationActorList.Add(info)
}

// GatherActorListsForConnection offers those that the client has, and has not been told about.
func (n *UReplicationGraphNode_TearOff_ForConnection) GatherActorListsForConnection(
	params *FConnectionGatherActorListParameters,
) {
	c := params.Viewer.Connection
	n.ReplicationActorList = slices.DeleteFunc(n.ReplicationActorList, func(info *FGlobalActorReplicationInfo) bool {
		gate, barred := c.bars(info.Actor, c.ActorChannels[info.Actor])
		return info.removed || barred && gate != trace.GateChannelClosing
	})
	params.AddUnculledActorList(n.ReplicationActorList)
}

// An OwnerNode offers each of its actors to the owning connection alone. Unreal has no such stock node. It
// reads the owners every frame, so an actor that changes hands needs no routing again.
type OwnerNode struct {
	UReplicationGraphNode_ActorList
	owned []FActorRepList // by each connection's slot
}

// NotifyAddNetworkActor adds the actor to the one list, whatever its level.
func (n *OwnerNode) NotifyAddNetworkActor(info *FGlobalActorReplicationInfo) {
	n.ReplicationActorList.Add(info)
}

// PrepareForReplication sorts the actors by owning connection.
func (n *OwnerNode) PrepareForReplication() {
	for i := range n.owned {
		n.owned[i] = n.owned[i][:0]
	}
	for _, info := range n.ReplicationActorList {
		if m := n.Graph.FindConnectionManager(info.Actor.virtual.GetNetConnection()); m != nil {
			n.listOf(m).Add(info)
		}
	}
}

func (n *OwnerNode) listOf(m *UNetReplicationGraphConnection) *FActorRepList {
	for len(n.owned) <= m.slot {
		n.owned = append(n.owned, nil)
	}
	return &n.owned[m.slot]
}

// GatherActorListsForConnection offers what the connection owns.
func (n *OwnerNode) GatherActorListsForConnection(params *FConnectionGatherActorListParameters) {
	params.AddUnculledActorList(*n.listOf(params.ConnectionManager))
}
