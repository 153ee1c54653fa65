package ch23

import (
	"testing"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/trace"
	"github.com/stretchr/testify/assert"
)

// ADesk lists its plan by hand, and for its owner alone unless it is careless.
type ADesk struct {
	AWarRoom
	careless bool
}

func (d *ADesk) Construct() {
	d.AWarRoom.Construct()
	d.BReplicateUsingRegisteredSubObjectList = false
}

func (d *ADesk) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	d.AWarRoom.GetLifetimeReplicatedProps(out)
	ue.RESET_REPLIFETIME_CONDITION(out, &d.Plans, ue.COND_OwnerOnly)
}

func (d *ADesk) ReplicateSubobjects(channel *ue.UActorChannel) {
	if channel.RepFlags().BNetOwner || d.careless {
		channel.ReplicateSubobject(d.Plans[red])
	}
}

func TestTheOldHookKnowsWhoseTurnItIs(t *testing.T) {
	defer blank.Catch(t)
	for careless, leaks := range map[bool]int{false: 0, true: 1} {
		g := play.Start(t, 3, ue.Register[UPlan], ue.Register[ADesk])
		desk := ue.SpawnActor[ADesk](g.Server.World)
		desk.SetOwner(&player(g, 1).AActor)
		desk.Plans[red], desk.careless = ue.NewObject[UPlan](desk), careless
		g.Settle()
		assert.NotNil(t, play.On(g, 1, desk).Plans[red], "the owner has the pointer and the object")
		assert.Nil(t, play.On(g, 2, desk).Plans[red], "the child class has made the pointer owner-only")
		assert.Len(t, plansOn(g, 2, &desk.AWarRoom), leaks, "only the listing decides who has the object")
		assert.Len(t, play.Events[trace.Warning](g, 0), leaks, "a leak is reported once, however many it reaches")
	}
}

// UDrawer makes and registers a plan when it is ready.
type UDrawer struct {
	ue.UActorComponent
}

func (d *UDrawer) Construct() {
	d.BReplicates, d.BReplicateUsingRegisteredSubObjectList = true, true
}

func (d *UDrawer) GetReplicationCondition() ue.ELifetimeCondition { return ue.COND_SkipOwner }

func (d *UDrawer) ReadyForReplication() {
	if d.GetOwner().HasAuthority() {
		plan := ue.NewObject[UPlan](d)
		plan.Text = "north"
		d.AddReplicatedSubObject(plan)
	}
}

func TestAComponentChoosesItsConditionAndRegistersWhenReady(t *testing.T) {
	defer blank.Catch(t)
	g := play.Start(t, 2, ue.Register[UPlan], ue.Register[UDrawer], ue.Register[AWarRoom])
	room := ue.SpawnActor[AWarRoom](g.Server.World)
	room.SetOwner(&player(g, 1).AActor)
	drawer := ue.NewObject[UDrawer](room)
	g.Settle()
	assert.Nil(t, play.On(g, 1, drawer), "the component's condition keeps all of it from the owner")
	assert.Empty(t, plansOn(g, 1, room), "a component's condition covers its list")
	assert.Equal(t, []string{"north"}, plansOn(g, 2, room), "ReadyForReplication put the plan on the list")
}
