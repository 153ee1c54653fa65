package ue

import (
	"fmt"
	"math"
	"slices"
)

// UReplicationGraphNode_GridSpatialization2D divides the ground into squares. An actor is entered in every cell
// that its cull distance reaches, so that a viewer need read only the cell that it stands in.
//
// Set the exported fields before adding an actor.
type UReplicationGraphNode_GridSpatialization2D struct {
	UReplicationGraphNode
	CellSize    float32 // 0 means 10,000
	SpatialBias FVector // the lowest corner of cell (0, 0); Z is not used
	// CreateDynamicNodeOverride, if set, makes each cell's node for moving actors, in place of three
	// frequency buckets.
	CreateDynamicNodeOverride func() ReplicationGraphNode
	// BNeedsRebuild says that SpatialBias has moved, so that every actor must be placed again.
	BNeedsRebuild bool

	cells      map[GridCoord]*UReplicationGraphNode_GridCell // those that hold anything
	placements map[*FGlobalActorReplicationInfo]*placement
	dynamic    []*placement // placed again in every frame
	pending    []*placement // placed once more in the next frame, since game code has just touched them
	clamped    []*UClass    // those whose actors never move the bias
}

// A placement is one actor's place in a grid.
type placement struct {
	info  *FGlobalActorReplicationInfo
	grid  *UReplicationGraphNode_GridSpatialization2D
	cells cellRange // exactly the cells that list it; noCells until the grid is next prepared
	list  cellList  // which list of each

	movesAwake, movesAsleep bool // when the grid must watch it
	inDynamic               bool // it is in the grid's dynamic list
	removed                 bool // the pending and dynamic lists drop it when they next come to it
}

// AddActor_Static adds an actor that never moves. It is placed once, and costs nothing after that.
func (n *UReplicationGraphNode_GridSpatialization2D) AddActor_Static(info *FGlobalActorReplicationInfo) {
	n.addActor(&placement{info: info})
}

// AddActor_Dynamic adds an actor that is placed again in every frame.
func (n *UReplicationGraphNode_GridSpatialization2D) AddActor_Dynamic(info *FGlobalActorReplicationInfo) {
	n.addActor(&placement{info: info, movesAwake: true, movesAsleep: true})
}

// AddActor_Dormancy adds an actor that is dynamic while awake, and static while it wants to sleep.
func (n *UReplicationGraphNode_GridSpatialization2D) AddActor_Dormancy(info *FGlobalActorReplicationInfo) {
	n.addActor(&placement{info: info, movesAwake: true})
}

// NotifyAddNetworkActor is AddActor_Dormancy, which suits any actor.
func (n *UReplicationGraphNode_GridSpatialization2D) NotifyAddNetworkActor(info *FGlobalActorReplicationInfo) {
	n.AddActor_Dormancy(info)
}

func (n *UReplicationGraphNode_GridSpatialization2D) addActor(p *placement) {
	if n.placements == nil {
		n.cells = map[GridCoord]*UReplicationGraphNode_GridCell{}
		n.placements = map[*FGlobalActorReplicationInfo]*placement{}
	}
	n.NotifyRemoveNetworkActor(p.info)
	p.grid, p.cells = n, noCells
	n.placements[p.info], n.pending = p, append(n.pending, p)
	p.info.watchers, p.info.inGrid = append(p.info.watchers, p), true
}

// NotifyRemoveNetworkActor removes an actor, however it was added.
func (n *UReplicationGraphNode_GridSpatialization2D) NotifyRemoveNetworkActor(info *FGlobalActorReplicationInfo) {
	if p := n.placements[info]; p != nil {
		n.move(p, noCells, p.list)
		delete(n.placements, info)
		info.unwatch(p)
		p.removed, info.inGrid = true, false
	}
}

// PrepareForReplication places the actors that may have moved. Few will have crossed a line.
func (n *UReplicationGraphNode_GridSpatialization2D) PrepareForReplication() {
	for _, p := range n.pending {
		n.place(p)
		if p.list == dynamicList && !p.inDynamic {
			p.inDynamic, n.dynamic = true, append(n.dynamic, p)
		}
	}
	n.pending = n.pending[:0]
	n.dynamic = slices.DeleteFunc(n.dynamic, func(p *placement) bool {
		n.place(p)
		p.inDynamic = p.list == dynamicList && !p.removed
		return !p.inDynamic
	})
	if n.BNeedsRebuild {
		n.rebuild()
	}
}

// GatherActorListsForConnection reads the viewer's cell, and no other.
func (n *UReplicationGraphNode_GridSpatialization2D) GatherActorListsForConnection(
	params *FConnectionGatherActorListParameters,
) {
	if cell := n.cells[n.CellAt(params.Viewer.ViewLocation)]; cell != nil {
		params.GatherFrom(cell)
	}
	if cell := n.cells[everywhere]; cell != nil {
		params.GatherFrom(cell)
	}
}

// GetAllActorsInNode_Debugging returns each actor once, oldest first.
func (n *UReplicationGraphNode_GridSpatialization2D) GetAllActorsInNode_Debugging() FActorRepList {
	isElsewhere := func(info *FGlobalActorReplicationInfo) bool { return n.placements[info] == nil }
	return slices.DeleteFunc(n.Graph.GlobalActorReplicationInfoMap.All(), isElsewhere)
}

// CellAt returns the cell that holds a location. Below the bias, that is the nearest on the edge.
func (n *UReplicationGraphNode_GridSpatialization2D) CellAt(location FVector) GridCoord {
	if !(n.CellSize > 0) {
		n.CellSize = 10_000
	}
	offset := location.Sub(n.SpatialBias)
	return GridCoord{cellIndex(offset.X / n.CellSize), cellIndex(offset.Y / n.CellSize)}
}

func cellIndex(cells float32) int32 {
	const last = 1 << 30
	switch {
	case cells >= last:
		return last
	case cells > 0:
		return int32(cells)
	}
	return 0
}

// Cell returns a cell, or nil if no actor reaches it.
func (n *UReplicationGraphNode_GridSpatialization2D) Cell(at GridCoord) *UReplicationGraphNode_GridCell {
	return n.cells[at]
}

// place reads where an actor is now, and files it again if that has made a difference.
func (n *UReplicationGraphNode_GridSpatialization2D) place(p *placement) {
	if p.removed {
		return
	}
	info := p.info
	info.WorldLocation = info.Actor.GetActorLocation()
	if info.WorldLocation.X < n.SpatialBias.X || info.WorldLocation.Y < n.SpatialBias.Y {
		n.HandleActorOutOfSpatialBounds(info)
	}
	cells, list := n.cellsReachedBy(info), p.wantedList()
	if cells != p.cells || list != p.list {
		n.move(p, cells, list)
	}
}

// cellsReachedBy returns the cells that the square round an actor's cull circle touches.
func (n *UReplicationGraphNode_GridSpatialization2D) cellsReachedBy(info *FGlobalActorReplicationInfo) cellRange {
	const widest = 64 // cells
	radius := float32(math.Sqrt(float64(info.Settings.CullDistanceSquared)))
	reach := FVector{X: radius, Y: radius}
	cells := cellRange{n.CellAt(info.WorldLocation.Sub(reach)), n.CellAt(info.WorldLocation.Add(reach))}
	if radius == 0 || 2*radius > widest*n.CellSize {
		return cellRange{everywhere, everywhere}
	}
	return cells
}

func (p *placement) wantedList() cellList {
	switch sleepy := p.info.BWantsToBeDormant; {
	case p.movesAsleep || p.movesAwake && !sleepy:
		return dynamicList
	case sleepy:
		return dormantList
	}
	return staticList
}

// move touches only the cells that the actor leaves or enters.
func (n *UReplicationGraphNode_GridSpatialization2D) move(p *placement, to cellRange, list cellList) {
	for at := range to.all {
		if list != p.list || !p.cells.contains(at) {
			n.makeCell(at).add(p.info, list)
		}
	}
	for at := range p.cells.all {
		if cell := n.cells[at]; list != p.list || !to.contains(at) {
			cell.remove(p.info, p.list)
			if cell.population == 0 {
				delete(n.cells, at)
			}
		}
	}
	p.cells, p.list = to, list
}

func (n *UReplicationGraphNode_GridSpatialization2D) makeCell(at GridCoord) *UReplicationGraphNode_GridCell {
	cell := n.cells[at]
	if cell == nil {
		cell = new(UReplicationGraphNode_GridCell)
		cell.Graph = n.Graph
		if at != everywhere {
			cell.Name = fmt.Sprintf("GridCell(%d,%d)", at.X, at.Y)
		}
		if n.CreateDynamicNodeOverride != nil {
			cell.DynamicNode = n.CreateDynamicNodeOverride()
		} else {
			cell.DynamicNode = new(UReplicationGraphNode_ActorListFrequencyBuckets)
		}
		cell.DynamicNode.node().Graph, n.cells[at] = n.Graph, cell
	}
	return cell
}

// dormancyChanged passes the news to each of the actor's cells. A flush also has it placed again, since the
// game may be about to move it.
func (p *placement) dormancyChanged(info *FGlobalActorReplicationInfo, on *UNetReplicationGraphConnection) {
	if on == nil {
		p.grid.pending = append(p.grid.pending, p)
	}
	everAsleep := len(info.onConnection) > 0 || info.Actor.IsNetStartupActor()
	if everAsleep && p.list == dormantList {
		for at := range p.cells.all {
			p.grid.cells[at].DormancyNode.dormancyChanged(info, on)
		}
	}
}

// AddSpatialRebuildBlacklistClass keeps actors of a class and its descendants from ever moving the bias.
func (n *UReplicationGraphNode_GridSpatialization2D) AddSpatialRebuildBlacklistClass(class *UClass) {
	n.clamped = append(n.clamped, class)
}

// HandleActorOutOfSpatialBounds deals with an actor below the bias, where there are no cells. Either it is left
// in the cells on the edge, or the grid moves under it, and every actor's cells are then wrong.
func (n *UReplicationGraphNode_GridSpatialization2D) HandleActorOutOfSpatialBounds(info *FGlobalActorReplicationInfo) {
	if slices.ContainsFunc(n.clamped, info.Actor.IsA) {
		return
	}
	lower := func(bias *float32, to float32) {
		if to < *bias && to >= -math.MaxFloat32 {
			*bias, n.BNeedsRebuild = to-float32(n.CellSize/2), true
		}
	}
	lower(&n.SpatialBias.X, info.WorldLocation.X)
	lower(&n.SpatialBias.Y, info.WorldLocation.Y)
}

// rebuild places every actor from nothing. With 50,000 of them, that is a frame that players will notice.
func (n *UReplicationGraphNode_GridSpatialization2D) rebuild() {
	for n.BNeedsRebuild { // a static actor that has strayed may move the bias again
		n.BNeedsRebuild = false
		clear(n.cells)
		for _, info := range n.GetAllActorsInNode_Debugging() {
			n.placements[info].cells = noCells
			n.place(n.placements[info])
		}
	}
}
