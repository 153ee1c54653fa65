// Package ch23 holds the tests and exercises of chapter 23, on inventories and abilities.
package ch23

import "github.com/replbook/replbook/ue"

// UPlan is one team's secret.
type UPlan struct {
	ue.UObject
	Text string `ue:"Replicated"`
}

// IsSupportedForNetworking lets a plan have a NetGUID.
func (p *UPlan) IsSupportedForNetworking() bool { return true }

// GetLifetimeReplicatedProps lists the text.
func (p *UPlan) GetLifetimeReplicatedProps(out *ue.LifetimeProps) { ue.DOREPLIFETIME(out, &p.Text) }

// Teams names the two teams, by number.
var Teams = [2]ue.FName{"Red", "Blue"}

// AWarRoom holds a plan for each team. It sleeps between changes.
type AWarRoom struct {
	ue.AActor
	Plans [2]*UPlan `ue:"Replicated"` // nil until that team has written one
}

// Construct has the room use the registered list.
func (r *AWarRoom) Construct() {
	r.AActor.Construct()
	r.BReplicates, r.BAlwaysRelevant, r.NetDormancy = true, true, ue.DORM_DormantAll
	r.BReplicateUsingRegisteredSubObjectList = true
}

// GetLifetimeReplicatedProps lists the pointers, for everybody.
func (r *AWarRoom) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	r.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &r.Plans)
}

// Write sets the text of a team's plan.
func (r *AWarRoom) Write(team int, text string) {
	r.FlushNetDormancy()
	if r.Plans[team] == nil {
		r.Plans[team] = ue.NewObject[UPlan](r)
		r.AddReplicatedSubObject(r.Plans[team], ue.COND_NetGroup)
		ue.RegisterSubObjectInGroup(r.Plans[team], Teams[team])
	}
	r.Plans[team].Text = text
}

// Enlist puts a player in one team, and so out of the other.
func (r *AWarRoom) Enlist(player *ue.APlayerController, team int) {
	r.FlushNetDormancy()
	player.IncludeInNetConditionGroup(Teams[team])
	other := 1 - team
	if !player.IsMemberOfNetConditionGroup(Teams[other]) {
		return
	}
	player.RemoveFromNetConditionGroup(Teams[other])
	if old := r.Plans[other]; old != nil {
		r.DestroyReplicatedSubObjectOnRemotePeers(old)
		ue.DestroySubobject(old)
		r.Plans[other] = nil
		r.Write(other, old.Text)
	}
}
