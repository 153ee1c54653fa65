package ue

import (
	"maps"
	"slices"

	"github.com/replbook/replbook/ue/trace"
)

// startTravelling holds back every actor but the player's own controller, until the client is in the server's map.
func (c *UNetConnection) startTravelling() {
	c.travelling, c.ClientWorldPackageName = true, ""
}

// HasClientLoadedCurrentWorld reports, on the server, whether the player's machine is in the same map.
func (pc *APlayerController) HasClientLoadedCurrentWorld() bool {
	c, w := pc.connection, pc.world
	if c == nil || !c.travelling {
		return true
	}
	return !w.IsInSeamlessTravel() && c.ClientWorldPackageName.IsEqual(mapPackage(w.GetMapName()))
}

// ServerNotifyLoadedWorld_Implementation hears that a client has arrived. If the server has too, the player starts.
// If not, PostSeamlessTravel will find the name here.
func (pc *APlayerController) ServerNotifyLoadedWorld_Implementation(worldPackageName FName, mapGUID uint32) {
	c, w := pc.connection, pc.world
	if c == nil || !c.travelling || FNetworkGUID(mapGUID) != c.Driver.GuidCache.mapGUID {
		return // the server has set off again since
	}
	c.ClientWorldPackageName = worldPackageName
	c.forgetLevels()
	w.report(trace.ClientArrived{Conn: c.name(), Early: w.IsInSeamlessTravel()})
	if pc.HasClientLoadedCurrentWorld() {
		w.gameMode.callHandleSeamlessTravelPlayer(&pc.AController)
	}
}

// forgetLevels starts a client's reports afresh. Those before its arrival were about another map's sublevels.
func (c *UNetConnection) forgetLevels() {
	for _, name := range slices.Sorted(maps.Keys(c.ClientVisibleLevelNames)) {
		c.removeVisibleLevel(name, true)
	}
	c.unackedLevels = nil
}

// PostSeamlessTravel starts the players who were quicker than the server, the host and the bots among them.
func (gm *AGameModeBase) PostSeamlessTravel() {
	controllers := actorsOf[AController](gm.world)
	for _, controller := range controllers {
		gm.countTraveller(controller)
	}
	for _, controller := range controllers {
		player := Cast[APlayerController](controller)
		if controller.travelled && (player == nil || player.HasClientLoadedCurrentWorld()) {
			gm.callHandleSeamlessTravelPlayer(controller)
		}
	}
}

// HandleSeamlessTravelPlayer does for a player who has travelled what a login does for a new one. It returns the
// player's controller, which may be a new one.
func (gm *AGameModeBase) HandleSeamlessTravelPlayer(controller *AController) *AController {
	gm.countArrival(controller)
	player := Cast[APlayerController](controller)
	if player != nil && gm.replacesController(player) {
		player = gm.replaceController(player)
		controller = &player.AController
	} else {
		gm.replacePlayerState(controller)
	}
	if player != nil {
		gm.InitSeamlessTravelPlayer(player)
		gm.callHandleStartingNewPlayer(player)
	}
	return controller
}

// replacesController is true if the new game mode wants another class. One without a match always replaces it.
func (gm *AGameModeBase) replacesController(player *APlayerController) bool {
	return Cast[AGameMode](gm) == nil || player.GetClass() != gm.PlayerControllerClass
}

func (gm *AGameModeBase) replaceController(old *APlayerController) *APlayerController {
	fresh := Cast[APlayerController](gm.world.SpawnActorDeferred(gm.PlayerControllerClass))
	gm.world.report(trace.Replaced{Old: &old.UObject, New: &fresh.UObject})
	fresh.RemoteRole = ROLE_AutonomousProxy
	fresh.PlayerState = gm.spawnSuccessor(old.PlayerState, &fresh.AController)
	fresh.FinishSpawning()
	fresh.PlayerState.FinishSpawning()
	old.callSeamlessTravelTo(fresh)
	fresh.callSeamlessTravelFrom(old)
	gm.SwapPlayerControllers(old, fresh)
	return fresh
}

// replacePlayerState gives a controller that stays a new player state. There is always a new one, of the class
// that the new game mode wants.
func (gm *AGameModeBase) replacePlayerState(controller *AController) {
	old := controller.PlayerState
	controller.PlayerState = gm.spawnSuccessor(old, controller)
	controller.PlayerState.FinishSpawning()
	old.passOn(controller.PlayerState)
}

func (gm *AGameModeBase) spawnSuccessor(old *APlayerState, owner *AController) *APlayerState {
	state := Cast[APlayerState](gm.world.SpawnActorDeferred(gm.PlayerStateClass))
	state.Owner = &owner.AActor
	if IsValid(old) {
		gm.world.report(trace.Replaced{Old: &old.UObject, New: &state.UObject})
	}
	return state
}

// SeamlessTravelTo does nothing. It is where a controller hands its successor what that should keep.
func (pc *APlayerController) SeamlessTravelTo(*APlayerController) {}

// SeamlessTravelFrom takes over the old controller's player state.
func (pc *APlayerController) SeamlessTravelFrom(old *APlayerController) {
	if IsValid(old) {
		old.PlayerState.passOn(pc.PlayerState)
	}
}

// passOn ends a player state that has travelled. Its Score belongs to the last match, and is reset before the copy.
func (ps *APlayerState) passOn(successor *APlayerState) {
	if !IsValid(ps) || !IsValid(successor) {
		return
	}
	ps.Score = 0
	ps.callCopyProperties(successor)
	ps.traceConsequence(trace.OfReplacement, successor)
	ps.Destroy()
}

// SwapPlayerControllers gives a player's connection to a new controller, and destroys the old one. The client
// changes over when the new one arrives.
func (gm *AGameModeBase) SwapPlayerControllers(old, fresh *APlayerController) {
	if !IsValid(old) || !IsValid(fresh) || old == fresh || !old.hasPlayer() {
		return
	}
	fresh.takePlayerFrom(old)
	old.callPawnLeavingGame()
	old.traceConsequence(trace.OfReplacement, fresh)
	old.Destroy()
}

// takePlayerFrom runs at both ends of a swap.
func (pc *APlayerController) takePlayerFrom(old *APlayerController) {
	pc.bindPlayer(old.connection, old.isLocal)
	old.connection, old.isLocal = nil, false
}

// InitSeamlessTravelPlayer lets the new map's actors through to a player.
func (gm *AGameModeBase) InitSeamlessTravelPlayer(player *APlayerController) {
	if !IsValid(player) {
		return
	}
	if c := player.connection; c != nil {
		c.travelling = false
	}
	player.callPostSeamlessTravel()
	gm.ReplicateStreamingStatus(player)
}

// PostSeamlessTravel does nothing.
func (pc *APlayerController) PostSeamlessTravel() {}

// countTraveller notes a controller that has come from the last map with a player, or with a bot's player state.
func (gm *AGameModeBase) countTraveller(controller *AController) {
	player, match := Cast[APlayerController](controller), Cast[AGameMode](gm)
	if player == nil {
		controller.travelled = controller.HasActorBegunPlay() && IsValid(controller.PlayerState)
		return
	}
	controller.travelled = player.hasPlayer()
	if controller.travelled && match != nil {
		match.NumTravellingPlayers++
	}
}

// countArrival moves a player from the one count to the other.
func (gm *AGameModeBase) countArrival(controller *AController) {
	if match := Cast[AGameMode](gm); match != nil && controller.travelled && controller.IsPlayerController() {
		match.NumTravellingPlayers--
		match.NumPlayers++
	}
	controller.travelled = false
}

// adopt makes this the world's game state, and lists the players who were here before it.
func (gs *AGameStateBase) adopt() {
	gs.world.gameState, gs.PlayerArray = gs, nil
	for _, state := range actorsOf[APlayerState](gs.world) {
		if state.HasActorBegunPlay() && state.RemoteRole != ROLE_None {
			gs.PlayerArray = append(gs.PlayerArray, state)
		}
	}
}
