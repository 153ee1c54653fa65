package ue

import "slices"

// UReplicationGraphNode_GridCell holds every actor that might be in range of a viewer inside one square.
type UReplicationGraphNode_GridCell struct {
	UReplicationGraphNode_ActorList // the static actors that are awake
	DynamicNode                     ReplicationGraphNode
	DormancyNode                    UReplicationGraphNode_DormancyNode

	population int // how many actors the three hold; the grid drops a cell at 0
}

// A cellList says which of a cell's three lists an actor is in.
type cellList uint8

const (
	staticList cellList = iota
	dynamicList
	dormantList
)

// GatherActorListsForConnection offers all three lists.
func (n *UReplicationGraphNode_GridCell) GatherActorListsForConnection(params *FConnectionGatherActorListParameters) {
	n.UReplicationGraphNode_ActorList.GatherActorListsForConnection(params)
	params.GatherFrom(n.DynamicNode)
	params.GatherFrom(&n.DormancyNode)
}

// GetAllActorsInNode_Debugging returns the actors of all three.
func (n *UReplicationGraphNode_GridCell) GetAllActorsInNode_Debugging() FActorRepList {
	static := n.UReplicationGraphNode_ActorList.GetAllActorsInNode_Debugging()
	dynamic := n.DynamicNode.GetAllActorsInNode_Debugging()
	return slices.Concat(static, dynamic, n.DormancyNode.ReplicationActorList)
}

func (n *UReplicationGraphNode_GridCell) add(info *FGlobalActorReplicationInfo, list cellList) {
	n.population++
	switch list {
	case staticList:
		n.NotifyAddNetworkActor(info)
	case dynamicList:
		n.DynamicNode.NotifyAddNetworkActor(info)
	case dormantList:
		n.DormancyNode.add(info)
	}
}

func (n *UReplicationGraphNode_GridCell) remove(info *FGlobalActorReplicationInfo, list cellList) {
	n.population--
	switch list {
	case staticList:
		n.NotifyRemoveNetworkActor(info)
	case dynamicList:
		n.DynamicNode.NotifyRemoveNetworkActor(info)
	case dormantList:
		n.DormancyNode.remove(info)
	}
}

// GridCoord names a cell, counting from the grid's SpatialBias.
type GridCoord struct{ X, Y int32 }

// everywhere names the one cell that every viewer reads. It takes the actors whose squares would cover too
// many of the others.
var everywhere = GridCoord{-1, -1}

// A cellRange is a rectangle of cells, both corners included.
type cellRange struct{ first, last GridCoord }

var noCells = cellRange{first: GridCoord{1, 1}}

func (r cellRange) contains(at GridCoord) bool {
	return r.first.X <= at.X && at.X <= r.last.X && r.first.Y <= at.Y && at.Y <= r.last.Y
}

// all yields each cell of the range.
func (r cellRange) all(yield func(GridCoord) bool) {
	for x := r.first.X; x <= r.last.X; x++ {
		for y := r.first.Y; y <= r.last.Y; y++ {
			if !yield(GridCoord{x, y}) {
				return
			}
		}
	}
}
