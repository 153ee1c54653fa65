package inspect

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/shooter"
)

// A Router is a graph that routes by a policy for each class, as the sample game's does.
type Router interface {
	GetMappingPolicy(*ue.UClass) shooter.EClassRepNodeMapping
	SetMappingPolicy(*ue.UClass, shooter.EClassRepNodeMapping)
}

// GraphOf returns a world's replication graph, or nil.
func GraphOf(w *ue.UWorld) (graph ue.ReplicationGraph) {
	if driver := w.GetNetDriver(); driver != nil {
		graph, _ = driver.ReplicationDriver.(ue.ReplicationGraph)
	}
	return graph
}

// FindNode returns a graph's first global node of type T, or nil. The graph may be nil.
func FindNode[T ue.ReplicationGraphNode](graph ue.ReplicationGraph) (none T) {
	if graph != nil {
		for _, node := range graph.Base().GlobalGraphNodes {
			if found, ok := node.(T); ok {
				return found
			}
		}
	}
	return none
}

func (in Inspector) grid() *ue.UReplicationGraphNode_GridSpatialization2D {
	return FindNode[*ue.UReplicationGraphNode_GridSpatialization2D](GraphOf(in.Sim.Server.World))
}

// Graph shows the global nodes and what each holds.
func (in Inspector) Graph(graph ue.ReplicationGraph) text.Blocks {
	var t text.Table
	t.Header("node", "holds")
	for _, node := range graph.Base().GlobalGraphNodes {
		t.Row(node.GetName(), in.actorList(node.GetAllActorsInNode_Debugging()))
	}
	return text.Blocks{t.Block()}
}

// GraphClasses shows the settings of each class that has an actor in the graph.
func (in Inspector) GraphClasses(graph ue.ReplicationGraph) text.Blocks {
	actors := &graph.Base().GlobalActorReplicationInfoMap
	var t text.Table
	t.Header("class", "policy", "cull", "period", "timeout")
	var shown []*ue.UClass
	for _, info := range actors.All() {
		class := info.Actor.GetClass()
		if slices.Contains(shown, class) {
			continue
		}
		shown = append(shown, class)
		settings, policy, cull, timeout := actors.GetClassInfo(class), "·", "none", "never"
		if router, ok := graph.(Router); ok {
			policy = router.GetMappingPolicy(class).String()
		}
		if settings.CullDistanceSquared > 0 {
			cull = units(math.Sqrt(float64(settings.CullDistanceSquared)))
		}
		if settings.ActorChannelFrameTimeout > 0 {
			timeout = fmt.Sprint(settings.ActorChannelFrameTimeout)
		}
		t.Row(class.GetName(), policy, cull, fmt.Sprint(settings.ReplicationPeriodFrame), timeout)
	}
	return append(text.Blocks{t.Block()}, note(text.Plain("The period and the timeout are in frames."))...)
}

// GraphConnection shows what is one connection's own: its nodes, and the cell that its viewer stands in.
func (in Inspector) GraphConnection(m *ue.UNetReplicationGraphConnection) text.Blocks {
	var t text.Table
	t.Header("node", "holds")
	if grid := in.grid(); grid != nil && m.NetConnection.OwningActor != nil {
		at := grid.CellAt(ue.NewNetViewer(m.NetConnection).ViewLocation)
		cell := grid.Cell(at)
		if name := cellName(at); cell == nil {
			t.Row(name, in.actorList(nil))
		} else {
			t.Row(name+" static", in.actorList(cell.UReplicationGraphNode_ActorList.GetAllActorsInNode_Debugging()))
			t.Row(name+" dynamic", in.actorList(cell.DynamicNode.GetAllActorsInNode_Debugging()))
			t.Row(name+" dormant", in.sleeperList(m, cell.DormancyNode.ReplicationActorList))
		}
	}
	for _, node := range m.ConnectionGraphNodes {
		t.Row(node.GetName(), in.actorList(node.GetAllActorsInNode_Debugging()))
	}
	return text.Blocks{t.Block()}
}

func cellName(at ue.GridCoord) string { return fmt.Sprintf("GridCell(%d,%d)", at.X, at.Y) }

func (in Inspector) sleeperList(m *ue.UNetReplicationGraphConnection, list ue.FActorRepList) string {
	if len(list) == 0 {
		return in.actorList(nil)
	}
	awake := slices.DeleteFunc(slices.Clone(list), m.IsAsleep)
	return fmt.Sprintf("%s; %d asleep here", in.actorList(list), len(list)-len(awake))
}

func (in Inspector) actorList(list ue.FActorRepList) string {
	const most = 4
	var names []string
	for _, info := range list[:min(len(list), most)] {
		names = append(names, in.Name(&info.Actor.UObject))
	}
	switch {
	case len(list) == 0:
		return "·"
	case len(list) > most:
		return fmt.Sprintf("%s and %s more", strings.Join(names[:most-2], ", "), text.Number(len(list)-most+2))
	}
	return strings.Join(names, ", ")
}

// drawCells rules the edges of a grid's cells behind whatever is drawn, and returns a sentence about them.
func (p *plan) drawCells(grid *ue.UReplicationGraphNode_GridSpatialization2D) string {
	const narrowest = 6 // columns
	cellAt := func(column, row int) ue.GridCoord {
		return grid.CellAt(ue.FVector{
			X: float32(p.centreX + float64((float64(column-planColumns/2)+0.5)*p.unitsPerColumn)),
			Y: float32(p.centreY + float64((float64(row-planRows/2)+0.5)*2*p.unitsPerColumn)),
		})
	}
	cellAt(0, 0) // a grid takes its default CellSize when first asked
	if float64(grid.CellSize) < narrowest*p.unitsPerColumn {
		return " The grid's cells are too small to draw."
	}
	first, last := p.usedRows()
	for row := first; row <= last; row++ {
		for column := range planColumns {
			here, before := cellAt(column, row), cellAt(column-1, row-1)
			switch cell := &p.cells[row][column]; {
			case *cell != 0:
			case here.X != before.X && here.Y != before.Y:
				*cell = '┼'
			case here.X != before.X:
				*cell = '│'
			case here.Y != before.Y:
				*cell = '─'
			}
		}
	}
	return fmt.Sprintf(" The lines are the grid's cells, %s wide.", units(float64(grid.CellSize)))
}
