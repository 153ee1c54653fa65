// Package ch25 holds the tests and exercises of chapter 25, on bringing your own code.
package ch25

import (
	"slices"

	"github.com/replbook/replbook/ue"
)

// FShare is one team's gold.
type FShare struct{ Team, Gold int32 }

// AVault keeps each team's gold. Its author wanted a replicated TMap.
type AVault struct {
	ue.AActor
	Shares []FShare `ue:"ReplicatedUsing=OnRep_Shares"`

	gold map[int32]int32 // by team; each machine keeps its own
}

// Construct lets the vault sleep.
func (v *AVault) Construct() {
	v.AActor.Construct()
	v.BReplicates, v.NetDormancy = true, ue.DORM_DormantAll
}

// GetLifetimeReplicatedProps makes Shares push-based.
func (v *AVault) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	v.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME_WITH_PARAMS(out, &v.Shares, ue.FDoRepLifetimeParams{BIsPushBased: true})
}

// GoldOf is what the game asks, on any machine.
func (v *AVault) GoldOf(team int32) int32 { return v.gold[team] }

// Deposit adds to a team's gold, on the server. The amount is above 0.
func (v *AVault) Deposit(team, gold int32) {
	v.FlushNetDormancy()
	i := slices.IndexFunc(v.Shares, func(s FShare) bool { return s.Team == team })
	if i < 0 {
		v.Shares = append(v.Shares, FShare{team, gold})
	} else {
		v.Shares[i].Gold += gold
	}
	ue.MARK_PROPERTY_DIRTY(v, &v.Shares)
	v.OnRep_Shares()
}

// OnRep_Shares brings the map up to date.
func (v *AVault) OnRep_Shares() {
	v.gold = map[int32]int32{}
	for _, share := range v.Shares {
		v.gold[share.Team] = share.Gold
	}
}

// Rob takes all of a team's gold, on the server.
func (v *AVault) Rob(team int32) {
	v.FlushNetDormancy()
	v.Shares = slices.DeleteFunc(v.Shares, func(s FShare) bool { return s.Team == team })
	ue.MARK_PROPERTY_DIRTY(v, &v.Shares)
	v.OnRep_Shares()
}
