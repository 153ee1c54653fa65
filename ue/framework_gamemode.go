package ue

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
)

// GameMode is a pointer to any struct that descends from AGameModeBase, with the methods that it may
// override.
type GameMode interface {
	Actor
	// PreLogin may refuse a player, by returning why. The options look like "?Name=Ada?Team=1".
	PreLogin(options string) (refusal string)
	// PostLogin runs once a player has a controller. It is the first moment at which RPCs on it work.
	PostLogin(player *APlayerController)
	// Logout runs before a departed player's actors are destroyed.
	Logout(player *APlayerController)
}

// AGameModeBase is the rules of the game. It exists on the server alone.
type AGameModeBase struct {
	AInfo
	GameStateClass        *UClass
	PlayerControllerClass *UClass
	PlayerStateClass      *UClass
	DefaultPawnClass      *UClass // nil gives players no pawn

	nextPlayerId int32
}

// Construct chooses the engine's own classes.
func (gm *AGameModeBase) Construct() {
	gm.AInfo.Construct()
	classes := gm.GetClass().Classes()
	gm.GameStateClass, gm.PlayerControllerClass = StaticClass[AGameStateBase](classes), StaticClass[APlayerController](classes)
	gm.PlayerStateClass, gm.DefaultPawnClass = StaticClass[APlayerState](classes), StaticClass[APawn](classes)
}

// PreLogin accepts everybody.
func (gm *AGameModeBase) PreLogin(string) string { return "" }

func (gm *AGameModeBase) callPreLogin(options string) string {
	refusal := gm.Self().(GameMode).PreLogin(options)
	if fn := object.Override(&gm.UObject, hook.PreLogin); fn != nil && refusal == "" {
		refusal = callScript(&gm.UObject, fn, reflect.ValueOf(options)).String()
	}
	return refusal
}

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
	gm.world.callHook(&gm.UObject, hook.PostLogin, func() { gm.Self().(GameMode).PostLogin(player) }, reflect.ValueOf(player))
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

// PostLogin gives the player a pawn.
func (gm *AGameModeBase) PostLogin(player *APlayerController) { gm.RestartPlayer(player) }

// RestartPlayer spawns a default pawn near the origin, and has the player possess it.
func (gm *AGameModeBase) RestartPlayer(player *APlayerController) {
	if gm.DefaultPawnClass == nil || !IsValid(player) {
		return
	}
	pawn := gm.world.SpawnActorDeferred(gm.DefaultPawnClass)
	if state := player.PlayerState; state != nil {
		pawn.Location = FVector{X: float32(state.PlayerId % 4 * 200), Y: float32(state.PlayerId / 4 % 4 * 200)}
	}
	pawn.FinishSpawning()
	player.Possess(pawn)
}

// Logout does nothing.
func (gm *AGameModeBase) Logout(*APlayerController) {}

func (gm *AGameModeBase) removePlayer(player *APlayerController) {
	player.connection = nil
	gm.world.callHook(&gm.UObject, hook.Logout, func() { gm.Self().(GameMode).Logout(player) }, reflect.ValueOf(player))
	if IsValid(player.Pawn) {
		player.Pawn.Destroy()
	}
	player.Destroy()
}
