// Package ch26 holds the tests and exercises of chapter 26, on level streaming.
package ch26

import "github.com/replbook/replbook/ue"

// AStash is placed in a sublevel, which the server unloads when nobody is near.
type AStash struct {
	ue.AActor
	Gold int32 `ue:"Replicated"`
}

// A Ledger is what one machine remembers of its stashes, by name. It lasts as long as the world.
type Ledger struct {
	Gold    map[string]int32
	Smashed map[string]bool
}

// Construct leaves a stash asleep, since most are never touched.
func (s *AStash) Construct() {
	s.AActor.Construct()
	s.BReplicates, s.NetDormancy = true, ue.DORM_Initial
}

// GetLifetimeReplicatedProps lists the gold.
func (s *AStash) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	s.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &s.Gold)
}

// Take removes some gold. Only the server calls it.
func (s *AStash) Take(gold int32) {
	s.FlushNetDormancy()
	s.Gold -= gold
}

func (s *AStash) ledger() *Ledger {
	ledger := ue.GetSubsystem[Ledger](s.GetWorld())
	if ledger.Gold == nil {
		*ledger = Ledger{map[string]int32{}, map[string]bool{}}
	}
	return ledger
}

// BeginPlay runs on each machine, each time that it shows the stash's level.
func (s *AStash) BeginPlay() {
	gold, known := s.ledger().Gold[s.GetName()]
	switch {
	case !s.HasAuthority():
	case s.ledger().Smashed[s.GetName()]:
		s.Destroy()
	case known && gold != s.Gold:
		s.FlushNetDormancy()
		s.Gold = gold
	}
}

// EndPlay runs however the stash goes.
func (s *AStash) EndPlay() {
	s.ledger().Gold[s.GetName()] = s.Gold
}

// Destroyed follows EndPlay, sometimes.
func (s *AStash) Destroyed() {
	s.ledger().Smashed[s.GetName()] = true
}
