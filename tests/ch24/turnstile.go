// Package ch24 holds the tests and exercises of chapter 24, on Blueprints.
package ch24

import "github.com/replbook/replbook/ue"

// ATurnstile counts the people who have gone through it. It was a Blueprint once.
type ATurnstile struct {
	ue.AActor
	Count int32 `ue:"ReplicatedUsing=OnRep_Count"`

	// What this machine's player has seen and heard.
	Display, Clicks int32
}

// Construct lets the turnstile sleep.
func (s *ATurnstile) Construct() {
	s.AActor.Construct()
	s.BReplicates, s.NetDormancy = true, ue.DORM_DormantAll
}

// GetLifetimeReplicatedProps makes Count push-based, as a Blueprint's variables are.
func (s *ATurnstile) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	s.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME_WITH_PARAMS(out, &s.Count, ue.FDoRepLifetimeParams{BIsPushBased: true})
}

// Admit lets one person through. An overlap calls it, on every machine.
func (s *ATurnstile) Admit() {
	if !s.HasAuthority() {
		return
	}
	s.FlushNetDormancy()
	s.Count++
	ue.MARK_PROPERTY_DIRTY(s, &s.Count)
	s.OnRep_Count()
}

// OnRep_Count brings the display up to date, and clicks.
func (s *ATurnstile) OnRep_Count() {
	if s.HasActorBegunPlay() {
		s.Clicks += s.Count - s.Display
	}
	s.Display = s.Count
}
