// Package ch29 holds the game code of the exercises on Iris.
package ch29

import (
	"fmt"

	"github.com/replbook/replbook/ue"
)

// AScoreboard counts a team's points, and puts up a banner for each award.
type AScoreboard struct {
	ue.AActor
	Score int32 `ue:"Replicated"`

	MulticastCheer func(a, b int32) `ue:"NetMulticast,Reliable"`

	Banners []string // what this machine has shown, oldest first
}

// Construct has every client told.
func (s *AScoreboard) Construct() {
	s.AActor.Construct()
	s.BReplicates, s.BAlwaysRelevant = true, true
}

// GetLifetimeReplicatedProps lists the score, which is all that a late joiner needs.
func (s *AScoreboard) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	s.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &s.Score)
}

// Award adds points, on the server, and has every machine cheer.
func (s *AScoreboard) Award(points int32) {
	s.MulticastCheer(s.Score, s.Score+points)
	s.Score += points
}

// MulticastCheer_Implementation shows one award.
func (s *AScoreboard) MulticastCheer_Implementation(a, b int32) {
	s.ShowBanner(a, b)
}

// ShowBanner puts up the score before an award, and after it.
func (s *AScoreboard) ShowBanner(before, after int32) {
	s.Banners = append(s.Banners, fmt.Sprint(before, " to ", after))
}
