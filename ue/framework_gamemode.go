package ue

import (
	"fmt"
	"strings"
)

// GameMode is a pointer to any struct that descends from AGameModeBase, with the methods that it may
// override. It may also override HandleStartingNewPlayer, PlayerCanRestart, ChoosePlayerStart,
// GetDefaultPawnClassForController and SpawnDefaultPawnFor.
type GameMode interface {
	Actor
	// PreLogin may refuse a player, by returning why. The options look like "?Name=Ada?Team=1".
	PreLogin(options string) (refusal string)
	// PostLogin runs once a player has a controller. It is the first moment at which RPCs on it work.
	PostLogin(player *APlayerController)
	// Logout runs before a departed player's controller and player state are destroyed.
	Logout(player *APlayerController)
}

// AGameModeBase is the rules of the game. It exists on the server alone.
type AGameModeBase struct {
	AInfo
	GameStateClass        *UClass
	PlayerControllerClass *UClass
	PlayerStateClass      *UClass
	DefaultPawnClass      *UClass // nil gives players no pawn
	// BUseSeamlessTravel is read by ServerTravel, so it is the game mode that is being left that decides.
	BUseSeamlessTravel bool
	OptionsString      string // those of the URL that the server travelled to, for ParseOption

	nextPlayerId int32 // the last one given; a host is 0
	bots         int32 // how many have had a player state
	pawnsSpawned int   // which says whose turn it is among the player starts
}

// Construct chooses the engine's own classes.
func (gm *AGameModeBase) Construct() {
	gm.AInfo.Construct()
	classes := gm.GetClass().Classes()
	gm.GameStateClass = StaticClass[AGameStateBase](classes)
	gm.PlayerControllerClass = StaticClass[APlayerController](classes)
	gm.PlayerStateClass = StaticClass[APlayerState](classes)
	gm.DefaultPawnClass = StaticClass[APawn](classes)
}

// PreLogin accepts everybody.
func (gm *AGameModeBase) PreLogin(string) string { return "" }

// SpawnPlayActor gives a player a controller and a player state, and then runs PostLogin. A host has
// no connection.
func (gm *AGameModeBase) SpawnPlayActor(connection *UNetConnection, options string) *APlayerController {
	player := Cast[APlayerController](gm.world.SpawnActorDeferred(gm.PlayerControllerClass))
	state := Cast[APlayerState](gm.world.SpawnActorDeferred(gm.PlayerStateClass))
	if connection != nil {
		gm.nextPlayerId++
		state.PlayerId = gm.nextPlayerId
	}
	state.Owner, state.PlayerName = &player.AActor, playerName(options, state.PlayerId)
	player.PlayerState, player.RemoteRole = state, ROLE_AutonomousProxy
	player.setPlayer(connection, connection == nil)
	player.FinishSpawning()
	state.FinishSpawning()
	gm.ReplicateStreamingStatus(player)
	gm.callPostLogin(player)
	return player
}

func playerName(options string, id int32) string {
	const longest = 64
	if name := []rune(ParseOption(options, "Name")); len(name) > 0 {
		return string(name[:min(len(name), longest)])
	}
	return fmt.Sprint("Player", id)
}

// ParseOption returns the value of key in options such as "?Name=Ada?Team=1", or "".
func ParseOption(options, key string) string {
	for option := range strings.SplitSeq(options, "?") {
		if name, value, _ := strings.Cut(option, "="); strings.EqualFold(name, key) {
			return value
		}
	}
	return ""
}

// PostLogin starts the player off.
func (gm *AGameModeBase) PostLogin(player *APlayerController) { gm.callHandleStartingNewPlayer(player) }

// Logout does nothing.
func (gm *AGameModeBase) Logout(*APlayerController) {}

// GetNumPlayers counts the players who have a controller and have not left.
func (gm *AGameModeBase) GetNumPlayers() (players int32) {
	for _, actor := range gm.world.actors {
		if player := Cast[APlayerController](actor.alive()); player != nil && player.hasPlayer() {
			players++
		}
	}
	return players
}
