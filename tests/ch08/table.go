package ch08

import "github.com/replbook/replbook/ue"

// A table has Seats places, and keeps one for Patience seconds while its player loads the map.
const (
	Seats    = 3
	Patience = 10
)

// ACardTable is a game mode that must not promise more seats than it has. A real one would also turn away a player
// who arrives after their seat has been given to another.
type ACardTable struct {
	ue.AGameModeBase
	kept map[string]float64
}

// Construct starts with no seat kept.
func (t *ACardTable) Construct() {
	t.AGameModeBase.Construct()
	t.kept = map[string]float64{}
}

// PreLogin returns a reason to refuse the player, or nothing.
func (t *ACardTable) PreLogin(options string) string {
	name, now := ue.ParseOption(options, "Name"), t.GetWorld().TimeSeconds
	taken := int(t.GetNumPlayers())
	for other, since := range t.kept {
		if now-since >= Patience {
			delete(t.kept, other)
		} else if other != name {
			taken++
		}
	}
	if taken >= Seats {
		return "The table is full"
	}
	t.kept[name] = now
	return ""
}

// PostLogin runs once the player has loaded the map, and has a controller.
func (t *ACardTable) PostLogin(player *ue.APlayerController) {
	t.AGameModeBase.PostLogin(player)
	delete(t.kept, player.PlayerState.PlayerName)
}
