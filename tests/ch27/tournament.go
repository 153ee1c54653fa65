package ch27

import (
	"fmt"
	"strconv"

	"github.com/replbook/replbook/ue"
)

// AStanding is a player's place in a tournament. Its Score is for the present round alone.
type AStanding struct {
	ue.APlayerState
	Total   float32 `ue:"Replicated"` // the scores of the rounds that are over
	Team    int32   `ue:"Replicated"`
	HasFlag bool    `ue:"Replicated"`
}

// GetLifetimeReplicatedProps lists all three.
func (s *AStanding) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	s.APlayerState.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &s.Total)
	ue.DOREPLIFETIME(out, &s.Team)
	ue.DOREPLIFETIME(out, &s.HasFlag)
}

// CopyProperties fills in the next round's player state.
func (s *AStanding) CopyProperties(to *ue.APlayerState) {
	s.APlayerState.CopyProperties(to)
	next := ue.Cast[AStanding](to)
	next.Total, next.Team = s.Total, s.Team
}

// ATournament plays each round in a map of its own.
type ATournament struct{ ue.AGameModeBase }

// Round returns how many rounds have been played before this one.
func (t *ATournament) Round() int {
	round, _ := strconv.Atoi(ue.ParseOption(t.OptionsString, "Round")) // the first has no such option
	return round
}

// NextRound ends this round, and begins the next in the named map.
func (t *ATournament) NextRound(mapName string) error {
	url := fmt.Sprint(mapName, "?SeamlessTravel?Round=", t.Round()+1)
	if err := t.GetWorld().ServerTravel(url, false); err != nil {
		return err
	}
	for _, player := range t.GetWorld().GetGameState().PlayerArray {
		ue.Cast[AStanding](player).Total += player.Score
	}
	return nil
}
