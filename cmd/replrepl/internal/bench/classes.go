package bench

import (
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/iris"
	"github.com/replbook/replbook/ue/shooter"
)

// ABody is every actor of both workloads.
type ABody struct {
	ue.AActor
	X      float32 `ue:"Replicated"`
	Y      float32 `ue:"Replicated"`
	Z      float32 `ue:"Replicated"`
	Health int32   `ue:"Replicated"`
	Team   uint8   `ue:"Replicated"`
}

// Construct leaves the moving to the workload.
func (b *ABody) Construct() {
	b.AActor.Construct()
	b.BReplicates, b.BCanEverTick, b.Health = true, false, 100
}

// GetLifetimeReplicatedProps lists all five, to be compared in every frame: none is push-based.
func (b *ABody) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	b.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &b.X)
	ue.DOREPLIFETIME(out, &b.Y)
	ue.DOREPLIFETIME(out, &b.Z)
	ue.DOREPLIFETIME(out, &b.Health)
	ue.DOREPLIFETIME(out, &b.Team)
}

func (b *ABody) moveTo(x, y float64) {
	b.X, b.Y = float32(x), float32(y)
	b.Location = ue.FVector{X: b.X, Y: b.Y}
}

func countBodies(w *ue.UWorld) (n int) {
	for _, actor := range w.Actors() {
		if ue.Cast[ABody](actor) != nil {
			n++
		}
	}
	return n
}

// ABenchGameMode gives players no pawn. Each sees from its controller, which follows a body.
type ABenchGameMode struct{ ue.AGameModeBase }

// Construct turns the pawn off.
func (gm *ABenchGameMode) Construct() {
	gm.AGameModeBase.Construct()
	gm.DefaultPawnClass = nil
}

// graph is the sample game's, with a grid that covers the map and updates every mover in every frame.
type graph struct {
	shooter.UShooterReplicationGraph
	corner float32
}

func (g *graph) InitGlobalGraphNodes() {
	g.UShooterReplicationGraph.InitGlobalGraphNodes()
	g.GridNode.SpatialBias = ue.FVector{X: g.corner, Y: g.corner}
	g.GridNode.CreateDynamicNodeOverride = func() ue.ReplicationGraphNode {
		return new(ue.UReplicationGraphNode_ActorList)
	}
}

func (g *graph) route(class *ue.UClass, alwaysRelevant bool) {
	policy := shooter.Spatialize_Dormancy
	if alwaysRelevant {
		policy = shooter.RelevantAllConnections
	}
	g.SetMappingPolicy(class, policy)
}

// everyFrame has Iris update every mover in every frame too. Its default sphere would send far ones less often.
var everyFrame = iris.FObjectReplicationBridgePrioritizerConfig{ClassName: "Body", PrioritizerName: iris.NameNone}
