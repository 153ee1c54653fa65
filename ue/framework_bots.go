package ue

import (
	"cmp"
	"fmt"

	"github.com/replbook/replbook/ue/trace"
)

// firstBotId keeps bots out of the players' numbers. It stands in for Unreal's replicated bIsABot.
const firstBotId = 1 << 20

// AAIController is a bot's controller. It exists on the server alone, so on a client a bot's pawn has no
// Controller, and is simulated like any other player's.
type AAIController struct {
	AController
	// BWantsPlayerState puts the bot on the scoreboard. It is read when the controller begins play.
	BWantsPlayerState bool
}

// IsSupportedForNetworking is true, though no client is sent the controller: in Unreal's own bytes, a bot's pawn
// names it by a NetGUID, which then never arrives.
func (c *AAIController) IsSupportedForNetworking() bool { return true }

// BeginPlay spawns the bot's player state, if it wants one.
func (c *AAIController) BeginPlay() {
	gm := c.world.gameMode
	if !c.BWantsPlayerState || gm == nil {
		return
	}
	gm.bots++
	state := Cast[APlayerState](c.world.SpawnActorDeferred(gm.PlayerStateClass))
	state.Owner, state.PlayerId, state.PlayerName = &c.AActor, firstBotId+gm.bots, fmt.Sprint("Bot", gm.bots)
	c.PlayerState = state
	state.FinishSpawning()
}

// SpawnDefaultController gives the pawn a controller of its AIControllerClass, unless it has one. It does
// nothing on a client.
func (p *APawn) SpawnDefaultController() {
	class := cmp.Or(p.AIControllerClass, StaticClass[AAIController](p.world.Classes()))
	switch {
	case IsValid(p.Controller) || p.world.netMode == NM_Client:
	case !isA[AController](class) || isA[APlayerController](class):
		p.world.warn(p, "SpawnDefaultController did nothing: AIControllerClass must descend from AIController")
	default:
		controller := Cast[AController](p.world.SpawnActorDeferred(class))
		controller.FinishSpawning()
		controller.Possess(p)
	}
}

// DetachFromControllerPendingDestroy frees the controller of a pawn that is dying. A bot that is not on the
// scoreboard has nothing more to do, and is destroyed.
func (p *APawn) DetachFromControllerPendingDestroy() {
	controller := p.GetController()
	if controller == nil || controller.Pawn != p {
		return
	}
	controller.UnPossess()
	if Cast[AAIController](controller) != nil && !IsValid(controller.PlayerState) {
		controller.traceConsequence(trace.OfPawnEnding, p)
		controller.Destroy()
	}
}
