package iris

import (
	"math"

	"github.com/replbook/replbook/ue"
)

const (
	cellSize = 20_000 // centimetres, on each side
	// An object that would be filed in more cells than this is on one list that every viewer reads.
	maxCellsPerObject = 100
)

// gridCells file each object wherever a viewer's anchor could be short of beyond it. They ignore height.
type gridCells struct {
	members    FNetBitArray
	lists      map[cell]indexList // no list is empty
	everywhere indexList
}

type cell struct{ x, y int32 }

// A cellBox is the cells from min up to, but not including, end.
type cellBox struct{ min, end cell }

func cellAt(p ue.FVector) cell { return cell{cellAlong(float64(p.X)), cellAlong(float64(p.Y))} }

// cellAlong clamps, so the outermost cells go on for ever.
func cellAlong(coordinate float64) int32 {
	const limit = 1 << 20
	if math.IsNaN(coordinate) {
		return 0
	}
	return int32(min(max(math.Floor(coordinate/cellSize), -limit), limit))
}

func (a *anchor) box() cellBox {
	if !(a.outerSquared > 0) {
		return cellBox{}
	}
	x, y, reach := float64(a.at.X), float64(a.at.Y), math.Sqrt(float64(a.outerSquared))
	return cellBox{
		min: cell{cellAlong(x - reach), cellAlong(y - reach)},
		end: cell{cellAlong(x+reach) + 1, cellAlong(y+reach) + 1},
	}
}

func (b cellBox) isTooWide() bool {
	return int64(b.end.x-b.min.x)*int64(b.end.y-b.min.y) > maxCellsPerObject
}

func (b cellBox) has(c cell) bool {
	return b.min.x <= c.x && c.x < b.end.x && b.min.y <= c.y && c.y < b.end.y
}

func (b cellBox) each(yield func(cell) bool) {
	for x := b.min.x; x < b.end.x; x++ {
		for y := b.min.y; y < b.end.y; y++ {
			if !yield(cell{x, y}) {
				return
			}
		}
	}
}

// refile touches only the cells that an object has come to or left.
func (g *gridCells) refile(i objectIndex, before, after *anchor) {
	from, to := before.box(), after.box()
	if from == to {
		return
	}
	if from.isTooWide() {
		g.everywhere, from = g.everywhere.without(i), cellBox{}
	}
	if to.isTooWide() {
		g.everywhere, to = g.everywhere.with(i), cellBox{}
	}
	for c := range from.each {
		if !to.has(c) {
			g.unfile(c, i)
		}
	}
	for c := range to.each {
		if !from.has(c) {
			put(&g.lists, c, g.lists[c].with(i))
		}
	}
}

func (g *gridCells) unfile(c cell, i objectIndex) {
	g.lists[c] = g.lists[c].without(i)
	if len(g.lists[c]) == 0 {
		delete(g.lists, c)
	}
}
