package ch28

import "github.com/replbook/replbook/ue"

// An ASniper is a player's pawn in a game with a kill cam.
type ASniper struct {
	ue.APawn
	Breath int32  `ue:"Replicated"` // how long the player can hold still
	Zoom   int32  `ue:"Replicated"` // set by the player's own machine
	Taunt  string `ue:"Replicated"`
	Radio  string `ue:"Replicated"`
	Glint  bool   `ue:"Replicated"`
}

// GetLifetimeReplicatedProps says who gets what.
func (s *ASniper) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	s.APawn.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME_CONDITION(out, &s.Breath, ue.COND_ReplayOrOwner)
	ue.DOREPLIFETIME_CONDITION(out, &s.Zoom, ue.COND_ReplayOnly)
	ue.DOREPLIFETIME_CONDITION(out, &s.Taunt, ue.COND_SkipReplay)
	ue.DOREPLIFETIME_CONDITION(out, &s.Radio, ue.COND_OwnerOnly)
	ue.DOREPLIFETIME_CONDITION(out, &s.Glint, ue.COND_SimulatedOnlyNoReplay)
}
