package ue

import "slices"

// UReplicationGraphNode_DormancyNode holds actors that want to sleep. Each connection that asks gets a copy of
// the list, from which an actor drops once it is asleep there. A thousand sleepers end up as an empty list.
type UReplicationGraphNode_DormancyNode struct {
	UReplicationGraphNode_ActorList
	copies []*UReplicationGraphNode_ConnectionDormancyNode // at most one for each connection
}

// UReplicationGraphNode_ConnectionDormancyNode is that copy: the sleepers that one connection still needs.
type UReplicationGraphNode_ConnectionDormancyNode struct {
	UReplicationGraphNode_ActorList
	connection *UNetReplicationGraphConnection
}

// NotifyAddNetworkActor adds the actor, and starts to watch its dormancy.
func (n *UReplicationGraphNode_DormancyNode) NotifyAddNetworkActor(info *FGlobalActorReplicationInfo) {
	info.watchers = append(info.watchers, n)
	n.add(info)
}

// NotifyRemoveNetworkActor takes the actor from the list and every copy.
func (n *UReplicationGraphNode_DormancyNode) NotifyRemoveNetworkActor(info *FGlobalActorReplicationInfo) {
	info.unwatch(n)
	n.remove(info)
}

// add and remove are for a grid, which watches an actor once for all its cells.
func (n *UReplicationGraphNode_DormancyNode) add(info *FGlobalActorReplicationInfo) {
	n.ReplicationActorList.Add(info)
	n.dormancyChanged(info, nil)
}

func (n *UReplicationGraphNode_DormancyNode) remove(info *FGlobalActorReplicationInfo) {
	n.ReplicationActorList.Remove(info)
	for _, own := range n.copies {
		own.ReplicationActorList.Remove(info)
	}
}

// GatherActorListsForConnection offers the connection's copy, which it makes the first time.
func (n *UReplicationGraphNode_DormancyNode) GatherActorListsForConnection(
	params *FConnectionGatherActorListParameters,
) {
	own := n.findCopy(params.ConnectionManager)
	if own == nil {
		own = n.addCopy(params.ConnectionManager)
	}
	own.GatherActorListsForConnection(params)
}

func (n *UReplicationGraphNode_DormancyNode) findCopy(
	m *UNetReplicationGraphConnection,
) *UReplicationGraphNode_ConnectionDormancyNode {
	for _, own := range n.copies {
		if own.connection == m {
			return own
		}
	}
	return nil
}

// addCopy gives a connection a list of the node's actors that are not yet asleep on it.
func (n *UReplicationGraphNode_DormancyNode) addCopy(
	m *UNetReplicationGraphConnection,
) *UReplicationGraphNode_ConnectionDormancyNode {
	own := &UReplicationGraphNode_ConnectionDormancyNode{connection: m}
	for _, info := range n.ReplicationActorList {
		if !m.IsAsleep(info) {
			own.ReplicationActorList.Add(info)
		}
	}
	n.dropOrphanedCopies()
	n.copies = append(n.copies, own)
	return own
}

// dormancyChanged drops an actor from the copies where it sleeps, and puts it back in the others.
func (n *UReplicationGraphNode_DormancyNode) dormancyChanged(
	info *FGlobalActorReplicationInfo, on *UNetReplicationGraphConnection,
) {
	for _, own := range n.copies {
		switch list := &own.ReplicationActorList; {
		case on != nil && on != own.connection:
		case own.connection.IsAsleep(info):
			list.Remove(info)
		case !slices.Contains(*list, info):
			list.Add(info)
		}
	}
}

// dropOrphanedCopies forgets the connections that have gone.
func (n *UReplicationGraphNode_DormancyNode) dropOrphanedCopies() {
	n.copies = slices.DeleteFunc(n.copies, func(own *UReplicationGraphNode_ConnectionDormancyNode) bool {
		return own.connection.gone
	})
}
