package iris

import (
	"cmp"
	"math"
	"slices"

	"github.com/replbook/replbook/ue"
)

// UNetObjectGridWorldLocFilter allows an object to the viewers within its cull distance, exactly.
//
// An object is filed in every cell that its cull distance touches, so a viewer need only read its own cell. Even that
// is too much to read in every frame, so here, unlike in Unreal, each object and each viewer has an anchor, which
// moves only when it has strayed by more than a leash. Two anchors that are well within the cull distance, or well
// beyond it, settle the matter until one of them moves. Only the objects on the edge are measured in every frame.
type UNetObjectGridWorldLocFilter struct {
	BaseNetObjectFilter
	locations *[]worldLocation
	anchors   []anchor // by objectIndex
	cells     gridCells
	views     []gridView // by connIndex

	updated FNetBitArray  // since the latest PostFilter
	strayed []objectIndex // since the latest PreFilter
	moves   []anchorMove  // what that did
}

// leash is how far an object or a viewer may be from its anchor, in centimetres.
const leash = 500

// An anchor stands for an object. The zero value is beyond every viewer.
type anchor struct {
	worldLocation
	innerSquared, outerSquared float32 // the cull distance, less and more two leashes
}

type anchorMove struct {
	index         objectIndex
	before, after anchor
	reachSquared  float32 // from after: a viewer that is further away was beyond both
}

// A gridView is one connection's place in the grid.
type gridView struct {
	anchored bool
	anchor   ue.FVector
	edge     []edgeEntry // exactly the objects whose zone is onEdge, in order of index
}

// An edgeEntry remembers its object's place and its verdict. Most objects stand still, so a view reads its edge from
// end to end, and seldom has to fetch anything else.
type edgeEntry struct {
	worldLocation
	index          objectIndex
	known, allowed bool
}

// A zone is what two anchors say about an object and a viewer: how many of the object's two circles hold the viewer.
type zone uint8

const (
	beyond zone = iota
	onEdge
	within
)

func newGridFilter(locations *[]worldLocation) *UNetObjectGridWorldLocFilter {
	return &UNetObjectGridWorldLocFilter{locations: locations}
}

func newAnchor(l worldLocation) anchor {
	cull := math.Sqrt(float64(l.cullSquared))
	margin := 2*leash + 1 + cull/1e5 // and a little for rounding
	inner, outer := max(cull-margin, 0), cull+margin
	return anchor{l, float32(inner * inner), float32(outer * outer)}
}

func newAnchorMove(i objectIndex, before, after anchor) anchorMove {
	outer := math.Sqrt(float64(max(before.outerSquared, after.outerSquared)))
	reach := (outer + float64(after.at.Sub(before.at).Size())) * 1.01
	return anchorMove{i, before, after, float32(reach * reach)}
}

// zoneFrom counts the circles that the viewer is in. That compiles to no jump, so the processor has nothing to guess
// wrongly, and can fetch the next anchors while it waits for this one.
func (a *anchor) zoneFrom(viewer ue.FVector) (outer zone) {
	var inner zone
	distanceSquared := a.at.Sub(viewer).SizeSquared()
	if distanceSquared < a.outerSquared {
		outer = 1
	}
	if distanceSquared < a.innerSquared {
		inner = 1
	}
	return outer + inner
}

// hasStrayed is true of a place that is not a number, too. Some leashes are a little shorter than others, by the index
// of the object or the connection, or a crowd that set off together would all need new anchors in one frame.
func hasStrayed(now, anchor ue.FVector, index int) bool {
	length := float32(leash - index%32*leash/100)
	return !(now.Sub(anchor).SizeSquared() <= length*length)
}

// AddConnection starts a view that has seen nothing.
func (g *UNetObjectGridWorldLocFilter) AddConnection(id int) { *at(&g.views, id) = gridView{} }

// RemoveConnection forgets the connection's view.
func (g *UNetObjectGridWorldLocFilter) RemoveConnection(id int) { g.views[id] = gridView{} }

// AddObject has the object filed in the next PreFilter.
func (g *UNetObjectGridWorldLocFilter) AddObject(i uint32, _ *ue.AActor) {
	at(&g.anchors, int(i))
	g.cells.members.Set(i)
	g.strayed = append(g.strayed, i)
}

// RemoveObject takes the object out of its cells, and off the edge of every view.
func (g *UNetObjectGridWorldLocFilter) RemoveObject(i uint32) {
	g.cells.refile(i, &g.anchors[i], &anchor{})
	g.cells.members.Clear(i)
	g.anchors[i] = anchor{}
	for id := range g.views {
		g.views[id].setOnEdge(i, false)
	}
}

// UpdateObject has the object filed again if it has strayed, or its cull distance has changed.
func (g *UNetObjectGridWorldLocFilter) UpdateObject(i uint32) {
	g.updated.Set(i)
	now, a := &(*g.locations)[i], &g.anchors[i]
	if hasStrayed(now.at, a.at, int(i)) || now.cullSquared != a.cullSquared {
		g.strayed = append(g.strayed, i)
	}
}

// PreFilter moves the anchors of the objects that have strayed: once, for all connections.
func (g *UNetObjectGridWorldLocFilter) PreFilter() {
	g.moves = emptied(g.moves, len(g.strayed))
	for _, i := range g.strayed {
		if g.cells.members.Get(i) {
			before, after := g.anchors[i], newAnchor((*g.locations)[i])
			g.cells.refile(i, &before, &after)
			g.anchors[i] = after
			g.moves = append(g.moves, newAnchorMove(i, before, after))
		}
	}
	g.strayed = emptied(g.strayed, 0)
}

// emptied returns a list to fill again. The room that a map's worth of new objects once took is not kept.
func emptied[T any](list []T, room int) []T {
	const kept = 1 << 12
	if cap(list) < room || cap(list) > max(room, kept) {
		return make([]T, 0, max(room, kept))
	}
	return list[:0]
}

// Filter catches up with the anchors that have moved, and then measures the objects on the edge.
func (g *UNetObjectGridWorldLocFilter) Filter(params *FNetObjectFilteringParams) {
	view, eye := &g.views[params.ConnectionId], params.View.ViewLocation
	if view.anchored {
		g.followObjects(params, view)
	}
	if !view.anchored || hasStrayed(eye, view.anchor, params.ConnectionId) {
		g.moveViewer(params, view, eye)
	}
	g.measureEdge(params, view, eye)
}

// PostFilter forgets who has moved: every view has seen that.
func (g *UNetObjectGridWorldLocFilter) PostFilter() { g.updated.Reset() }

func (g *UNetObjectGridWorldLocFilter) measureEdge(params *FNetObjectFilteringParams, view *gridView, eye ue.FVector) {
	locations, updated := *g.locations, g.updated
	for e := range view.edge {
		entry := &view.edge[e]
		if !entry.known || updated.Get(entry.index) {
			entry.worldLocation = locations[entry.index]
		}
		if near := entry.at.Sub(eye).SizeSquared() < entry.cullSquared; near != entry.allowed || !entry.known {
			entry.known, entry.allowed = true, near
			params.SetAllowed(entry.index, near)
		}
	}
}

func (g *UNetObjectGridWorldLocFilter) followObjects(params *FNetObjectFilteringParams, view *gridView) {
	for m := range g.moves {
		move := &g.moves[m]
		if move.after.at.Sub(view.anchor).SizeSquared() > move.reachSquared {
			continue
		}
		if before, after := move.before.zoneFrom(view.anchor), move.after.zoneFrom(view.anchor); before != after {
			view.rezone(params, move.index, after)
		}
	}
}

// moveViewer reads the cell that the viewer's anchor leaves, and the one that it comes to.
func (g *UNetObjectGridWorldLocFilter) moveViewer(params *FNetObjectFilteringParams, view *gridView, to ue.FVector) {
	from, anchored := view.anchor, view.anchored
	read := func(objects indexList) {
		for _, i := range objects {
			a := &g.anchors[i]
			if after := a.zoneFrom(to); !anchored || after != a.zoneFrom(from) {
				view.rezone(params, i, after)
			}
		}
	}
	if anchored && cellAt(from) != cellAt(to) {
		read(g.cells.lists[cellAt(from)])
	}
	read(g.cells.lists[cellAt(to)])
	read(g.cells.everywhere)
	view.anchor, view.anchored = to, true
}

func (v *gridView) rezone(params *FNetObjectFilteringParams, i objectIndex, now zone) {
	v.setOnEdge(i, now == onEdge)
	if now != onEdge {
		params.SetAllowed(i, now == within)
	}
}

func (v *gridView) setOnEdge(i objectIndex, isOn bool) {
	place, wasOn := slices.BinarySearchFunc(v.edge, i, func(e edgeEntry, i objectIndex) int {
		return cmp.Compare(e.index, i)
	})
	if isOn && !wasOn {
		v.edge = slices.Insert(v.edge, place, edgeEntry{index: i})
	} else if wasOn && !isOn {
		v.edge = slices.Delete(v.edge, place, place+1)
	}
}
