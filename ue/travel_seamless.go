package ue

import "github.com/replbook/replbook/ue/trace"

// emptyMap is where a machine is when it is in no map of the game's.
const emptyMap FName = "Untitled"

// FSeamlessTravelHandler takes one machine to a map in two legs, by way of a small one, so that it never holds two
// big maps and is never without a world. Packets flow throughout. Each machine has its own, and none waits for another.
type FSeamlessTravelHandler struct {
	bTransitionInProgress bool
	bSwitchedToDefaultMap bool    // the first leg is over
	loadedAt              float64 // when the destination will have loaded
}

// IsInSeamlessTravel reports whether this machine is on either leg.
func (w *UWorld) IsInSeamlessTravel() bool {
	return w.context.SeamlessTravelHandler.bTransitionInProgress
}

// SeamlessTravel starts this machine's first leg, in the next frame. Games call ServerTravel.
func (w *UWorld) SeamlessTravel(url FURL) {
	w.report(trace.TravelStarted{Trip: trace.TripSeamless, To: string(url.Map)})
	w.context.LastURL = url
	w.context.SeamlessTravelHandler = FSeamlessTravelHandler{bTransitionInProgress: true}
	for _, d := range w.netDrivers {
		if d.replay != nil {
			w.failTravel(d.Shutdown()) // a recording is of one map
		} else if d.IsServer() {
			d.GuidCache.reserveMapGUID()
		}
	}
}

// Tick runs whichever leg is due.
func (h *FSeamlessTravelHandler) Tick(w *UWorld) {
	switch {
	case !h.bTransitionInProgress:
	case !h.bSwitchedToDefaultMap:
		w.leaveMap(w.survivors(true))
		w.enterTransitionMap()
		h.bSwitchedToDefaultMap, h.loadedAt = true, w.TimeSeconds+w.LoadSeconds
	case w.reached(h.loadedAt):
		w.leaveMap(w.survivors(false))
		h.bTransitionInProgress = false
		w.enterDestination()
	}
}

// survivors returns the actors that go on to the next map. It is asked again for the second leg.
func (w *UWorld) survivors(toTransition bool) map[*AActor]bool {
	var listed []*AActor
	if gm := w.gameMode; gm != nil {
		listed = gm.callGetSeamlessTravelActorList(toTransition)
	}
	if player := w.GetFirstPlayerController(); player != nil {
		listed = append(listed, player.callGetSeamlessTravelActorList(toTransition)...)
	}
	for _, actor := range w.Actors() {
		if actor.alwaysTravels(toTransition) {
			listed = append(listed, actor)
		}
	}
	keep := map[*AActor]bool{}
	for _, actor := range listed {
		if w.canTravel(actor) {
			keep[actor] = true
		}
	}
	return keep
}

// alwaysTravels is true of what no list may leave behind. That includes all that a client has from the server, which
// is for the server to destroy.
func (a *AActor) alwaysTravels(toTransition bool) bool {
	if controller := Cast[AController](a); controller != nil && a.HasAuthority() {
		return controller.IsPlayerController() || IsValid(controller.PlayerState)
	}
	if a == ActorOf(a.world.gameMode) {
		return toTransition
	}
	isServers := a.RemoteRole == ROLE_Authority && !a.BNetTemporary && a.NetDriverName == ""
	return isServers && !a.IsNetStartupActor() && a.sublevel == nil
}

// canTravel is false of an actor that is part of its map.
func (w *UWorld) canTravel(actor *AActor) bool {
	if !IsValid(actor) || actor.world != w {
		return false
	}
	if actor.sublevel != nil || w.FindPlacedActor(FName(actor.GetName())) == actor {
		w.warn(actor, "it is listed for seamless travel, but only a spawned actor in the persistent level can travel")
		return false
	}
	return true
}

// GetSeamlessTravelActorList keeps the players' states all the way, and the game state as far as the transition map.
// An override appends to what this returns.
func (gm *AGameModeBase) GetSeamlessTravelActorList(toTransition bool) (actors []*AActor) {
	for _, controller := range actorsOf[AController](gm.world) {
		actors = append(actors, ActorOf(controller.PlayerState))
	}
	if toTransition {
		actors = append(actors, ActorOf(gm.world.gameState))
	}
	return actors
}

// GetSeamlessTravelActorList keeps nothing. It is where a player's machine lists actors that it has spawned itself.
func (pc *APlayerController) GetSeamlessTravelActorList(bool) []*AActor { return nil }

// enterTransitionMap loads the small map. Play does not begin there.
func (w *UWorld) enterTransitionMap() {
	name, isMap := w.findMap(string(w.config.Game.TransitionMap))
	if !isMap {
		name = emptyMap
	}
	w.moveTo(name)
	w.report(trace.MapLoaded{Map: string(name), Transition: true})
	if isMap {
		w.loadMap()
	}
	if player := w.GetFirstPlayerController(); player != nil {
		player.callNotifyLoadedWorld(false)
	}
	if w.LoadSeconds > 0 {
		w.report(trace.MapLoading{Map: string(w.context.LastURL.Map), Seconds: w.LoadSeconds})
	}
}

// enterDestination is the end of a machine's travel. A server starts a new game around the players that it has
// brought. A client has only the map so far, and says so.
func (w *UWorld) enterDestination() {
	old := w.gameMode
	w.gameMode, w.gameState = nil, nil
	w.moveTo(w.context.LastURL.Map)
	w.report(trace.MapLoaded{Map: string(w.GetMapName())})
	if old == nil {
		w.loadMap()
		w.notifyArrival()
		return
	}
	gm := w.initGame()
	gm.nextPlayerId, gm.bots = old.nextPlayerId, old.bots
	w.notifyArrival()
	gm.callPostSeamlessTravel()
	w.startPlay()
}

// notifyArrival tells the player at this machine, and then that player's server.
func (w *UWorld) notifyArrival() {
	player := w.GetFirstPlayerController()
	if player == nil {
		return
	}
	player.callNotifyLoadedWorld(true)
	if c := player.connection; c != nil {
		player.ServerNotifyLoadedWorld(mapPackage(w.GetMapName()), uint32(c.Driver.GuidCache.mapGUID))
	}
}

// NotifyLoadedWorld does nothing.
func (pc *APlayerController) NotifyLoadedWorld(worldPackageName FName, finalDest bool) {}

// followSeamlessly starts a client's travel, or starts it again if the server has moved on meanwhile.
func (c *UNetConnection) followSeamlessly(text string, mapGUID FNetworkGUID) error {
	w := c.Driver.World
	url, err := w.resolveURL(text, TRAVEL_Relative)
	if err != nil {
		c.close(trace.MissingLevelPackage, err.Error())
		return err
	}
	c.Driver.GuidCache.mapGUID, c.expectsController = mapGUID, true
	w.SeamlessTravel(url)
	return nil
}
