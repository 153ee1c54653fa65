package console

import (
	"math"
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/character"
	"github.com/replbook/replbook/ue/console/internal/inspect"
	"github.com/replbook/replbook/ue/console/internal/world"
)

// How much of a big world a Snapshot holds.
const (
	snapshotActors  = 300
	snapshotPackets = 400
)

// Snapshot returns the world as it is now.
func (c *Console) Snapshot() Snapshot { return c.Recent(math.MaxInt32) }

// Recent is Snapshot with only the notes and packets of the last frames, and the packets still on
// their way. It is cheap enough to take at every frame.
func (c *Console) Recent(frames int) Snapshot {
	in := c.session.Inspector()
	s := Snapshot{TickRate: in.TickRate()}
	s.Frame, s.Seconds = in.Now()
	maps := in.Maps()
	for i, m := range in.All() {
		machine := Machine{
			Name: m.Name, Current: m == in.Current, Connected: in.IsConnected(m), Cut: in.Sim.Network.IsCut(m.Name),
		}
		if maps != nil {
			machine.Map = maps[i]
		}
		if m != in.Sim.Server {
			link := in.Sim.Network.Emulation(m.Name)
			machine.PktLag, machine.PktLoss = link.PktLag, link.PktLoss
		}
		if target := in.ViewTarget(m); target != nil {
			at := drawable(target.GetActorLocation())
			machine.Viewer = &at
		}
		s.Machines = append(s.Machines, machine)
	}
	actors := in.World.Actors()
	for _, o := range actors[:min(len(actors), snapshotActors)] {
		s.Actors = append(s.Actors, snapshotActor(in, o))
	}
	levels, _ := in.Levels()
	for _, level := range levels {
		s.Levels = append(s.Levels, Level(level))
	}
	s.Replay = snapshotReplay(in.World)
	s.Grid = snapshotGrid(in.Sim.Server.World)
	s.Packets = packetsSince(in, s.Frame-frames)
	for _, note := range in.Views.Notes(s.Frame - frames) {
		s.Notes = append(s.Notes, Note(note))
	}
	return s
}

func snapshotReplay(w *world.World) *Replay {
	name, err := w.Playing()
	if err != nil {
		return nil
	}
	p := w.Playback
	return &Replay{
		Name: name, Seconds: p.GetDemoCurrentTime(), Length: p.GetDemoTotalTime(),
		Checkpoints: slices.Clone(w.Checkpoints), Speed: p.GetDemoPlayTimeDilation(), Paused: p.IsPaused(),
	}
}

func snapshotGrid(server *ue.UWorld) *Grid {
	node := inspect.FindNode[*ue.UReplicationGraphNode_GridSpatialization2D](inspect.GraphOf(server))
	if node == nil || !(node.CellSize > 0 && node.CellSize <= math.MaxFloat32) {
		return nil
	}
	return &Grid{CellSize: float64(node.CellSize), Origin: drawable(node.SpatialBias)}
}

func packetsSince(in inspect.Inspector, frame int) (packets []Packet) {
	due, onTheWay := map[int]int{}, map[int]bool{}
	for _, d := range in.Sim.Network.InFlight() {
		if onTheWay[d.Number] = true; !d.Held {
			const rounding = 1e-6
			frames := math.Ceil(in.Sim.Network.Remaining(d)*float64(in.TickRate()) - rounding)
			due[d.Number] = in.Frame() + max(1, int(frames))
		}
	}
	for _, p := range slices.Backward(in.Journal.Packets()) {
		if len(packets) < snapshotPackets && (max(p.Frame, p.Arrived) >= frame || onTheWay[p.Number]) {
			packets = append(packets, Packet{
				Number: p.Number, From: p.From, To: p.To, Sent: p.Frame, Arrived: p.Arrived, Due: due[p.Number],
				Fate: p.Status(), Summary: in.Views.Summary(p), Matters: in.Views.Matters(p),
				Data: slices.Clone(p.Data), Labels: slices.Clone(p.Labels),
			})
		}
	}
	slices.Reverse(packets)
	return packets
}

func snapshotActor(in inspect.Inspector, o *ue.UObject) Actor {
	original := ue.Cast[ue.AActor](o)
	actor := Actor{
		Label: in.Name(o), Class: o.GetClass().GetName(), Watched: in.Watched(o),
		Spatial: world.IsSpatial(original), CullDistance: inspect.CullDistance(original),
	}
	if volume := ue.Cast[character.AVolume](o); volume != nil {
		actor.Extent = drawable(volume.Extent)
	}
	for i, twin := range in.Copies(o) {
		var c Copy
		if twin != nil {
			at := drawable(ue.Cast[ue.AActor](twin).GetActorLocation())
			c = Copy{Exists: true, Location: at, Drawn: at}
		}
		if body := ue.Cast[character.ACharacter](twin); body != nil {
			actor.Character, c.Drawn = true, drawable(body.GetMeshLocation())
		}
		if body := ue.Cast[character.ACharacter](twin); body != nil && body.IsLocallyControlled() {
			actor.Driver = in.All()[i].Name
		}
		actor.Copies = append(actor.Copies, c)
	}
	for _, row := range in.Compare(o, false) {
		property := Property{Name: row.Name, Replicated: row.Replicated}
		for i, value := range row.Values {
			property.Values = append(property.Values, Value{value.Text, value.Differs, in.ByDesign(row, i)})
		}
		actor.Properties = append(actor.Properties, property)
	}
	return actor
}

// drawable puts at the origin what is nowhere: JSON has no NaN and no infinity.
func drawable(at ue.FVector) ue.FVector {
	if at.ContainsNaN() {
		return ue.FVector{}
	}
	return at
}
