// Package ch12 holds the tests of chapter 12, and a squad whose members come and go.
package ch12

import (
	"slices"

	"github.com/replbook/replbook/ue"
)

// ARanger replicates to whoever is near, and is in one squad at most.
type ARanger struct {
	ue.AActor
	markedBy *ASquad
}

// Construct makes the ranger replicate.
func (r *ARanger) Construct() {
	r.AActor.Construct()
	r.BReplicates = true
}

// ASquad is sent to everybody. A client draws a marker over each member that it has.
type ASquad struct {
	ue.AActor
	Members []*ARanger `ue:"ReplicatedUsing=OnRep_Members"`
	Markers []*ARanger // this machine's, in any order
	Chimes  int        // how many markers have appeared here
}

// Construct makes the squad replicate at any distance.
func (s *ASquad) Construct() {
	s.AActor.Construct()
	s.BReplicates, s.BAlwaysRelevant = true, true
}

// GetLifetimeReplicatedProps lists Members.
func (s *ASquad) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	s.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &s.Members)
}

// OnRep_Members runs on a client.
func (s *ASquad) OnRep_Members() {
	s.Markers = slices.DeleteFunc(s.Markers, func(r *ARanger) bool { return !slices.Contains(s.Members, r) })
	for _, member := range s.Members {
		if member != nil && !slices.Contains(s.Markers, member) {
			s.Markers = append(s.Markers, member)
			s.Chimes++
			member.markedBy = s
		}
	}
}

// EndPlay runs when this machine's copy of the ranger is destroyed.
func (r *ARanger) EndPlay() {
	if squad := r.markedBy; squad != nil {
		squad.Markers = slices.DeleteFunc(squad.Markers, func(marked *ARanger) bool { return marked == r })
	}
}
