package ue

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue/trace"
)

// Game is what is played: the rules, and the map. Each class that is left nil is the game mode's choice.
type Game struct {
	GameMode, GameState, PlayerController, PlayerState, Pawn *UClass
	// Map lists the actors placed in the level. Every machine loads it for itself.
	Map []PlacedActor
}

// A PlacedActor is one actor in a map.
type PlacedActor struct {
	Class *UClass
	Name  FName
	// Edit, if set, changes its fields as a level designer would. It runs once every placed actor
	// exists, and must do the same on every machine.
	Edit func(*AActor)
}

// mapName is the one level that there is.
const mapName = "/Game/Maps/Floor"

// A level is the outer of a world's actors, and finds the placed ones by name.
type level struct {
	pack, object *UObject
	placed       map[string]*AActor // by lower-case name; a destroyed one stays
}

func newLevel(classes *Classes) level {
	plain := StaticClass[UObject](classes)
	pack := plain.NewObject(nil, mapName)
	l := level{pack, plain.NewSubobject(pack, "PersistentLevel"), map[string]*AActor{}}
	l.pack.SetNetAddressable()
	l.object.SetNetAddressable()
	return l
}

func (g *Game) check(classes *Classes) error {
	errs := []error{
		checkClass[AGameModeBase](classes, "the game mode", g.GameMode),
		checkClass[AGameStateBase](classes, "the game state", g.GameState),
		checkClass[APlayerController](classes, "the player controller", g.PlayerController),
		checkClass[APlayerState](classes, "the player state", g.PlayerState),
		checkClass[APawn](classes, "the pawn", g.Pawn),
	}
	names := map[string]bool{"": true}
	for i, placed := range g.Map {
		name := strings.ToLower(string(placed.Name))
		if names[name] || placed.Class == nil {
			err := fmt.Errorf("placed actor %d (%q) needs a class, and a name of its own", i+1, placed.Name)
			errs = append(errs, err)
		}
		names[name] = true
		errs = append(errs, checkClass[AActor](classes, "a placed actor", placed.Class))
	}
	return errors.Join(errs...)
}

func checkClass[T any](classes *Classes, role string, class *UClass) error {
	if class != nil && !isA[T](class) {
		parent := StaticClass[T](classes)
		return fmt.Errorf("%s cannot be %s: it does not descend from %s", class.GetName(), role, parent.GetName())
	}
	return nil
}

// startGame is how a server begins: the rules, the map, play, and the host's own player if it has one.
func (w *UWorld) startGame(mode ENetMode) {
	w.netMode = mode
	gm := w.spawnGameMode()
	w.spawnGameState(gm)
	w.loadMap()
	if match := Cast[AGameMode](gm); match != nil {
		match.SetMatchState(MatchState_WaitingToStart)
	}
	w.beginPlay()
	if mode != NM_DedicatedServer {
		gm.SpawnPlayActor(nil, "")
	}
}

func (w *UWorld) spawnGameMode() *AGameModeBase {
	game := w.config.Game
	gm := Cast[AGameModeBase](w.SpawnActorDeferred(cmp.Or(game.GameMode, StaticClass[AGameModeBase](w.Classes()))))
	gm.GameStateClass = cmp.Or(game.GameState, gm.GameStateClass)
	gm.PlayerControllerClass = cmp.Or(game.PlayerController, gm.PlayerControllerClass)
	gm.PlayerStateClass = cmp.Or(game.PlayerState, gm.PlayerStateClass)
	gm.DefaultPawnClass = cmp.Or(game.Pawn, gm.DefaultPawnClass)
	w.gameMode = gm
	gm.FinishSpawning()
	return gm
}

func (w *UWorld) spawnGameState(gm *AGameModeBase) {
	state := Cast[AGameStateBase](w.SpawnActorDeferred(gm.GameStateClass))
	state.GameModeClass, state.BReplicatedHasBegunPlay = gm.GetClass(), true
	state.FinishSpawning()
	if isA[AGameMode](gm.GetClass()) != isA[AGameState](state.GetClass()) {
		w.warn(state, "GameMode goes with GameState, and GameModeBase with GameStateBase. Mixed, no match state "+
			"reaches the clients, and in Unreal their actors may never begin play")
	}
}

func (w *UWorld) loadMap() {
	var loaded []*AActor
	for _, placed := range w.config.Game.Map {
		actor := w.addActor(placed.Class, placed.Name, trace.LoadedWithMap)
		w.level.placed[strings.ToLower(string(placed.Name))] = actor
		loaded = append(loaded, actor)
	}
	for i, placed := range w.config.Game.Map {
		if placed.Edit != nil {
			placed.Edit(loaded[i])
		}
	}
	for _, actor := range loaded {
		w.startPlacedActor(actor)
	}
}

// startPlacedActor decides what a placed actor is to this machine. One that clients load too has the
// same name everywhere, so it never has to be spawned over the network.
func (w *UWorld) startPlacedActor(actor *AActor) {
	if actor.BNetLoadOnClient {
		actor.SetNetAddressable()
	}
	switch {
	case w.netMode != NM_Client:
		actor.FinishSpawning()
		for driver := range actor.replicatingDrivers() {
			if actor.BNetLoadOnClient {
				driver.takeMapValuesAsKnown(&actor.UObject)
			}
		}
	case actor.BNetLoadOnClient:
		actor.Role, actor.RemoteRole, actor.stage = ROLE_None, ROLE_Authority, stageReady
		if actor.BReplicates {
			actor.Role = ROLE_SimulatedProxy
		}
	default:
		actor.destroy()
	}
}

// FindPlacedActor returns this machine's copy of the map's actor of that name, or nil.
func (w *UWorld) FindPlacedActor(name FName) *AActor {
	return w.level.placed[strings.ToLower(string(name))].alive()
}

// findObject looks one name of a path up. It only ever finds: nothing is loaded or made for the asking.
func (w *UWorld) findObject(outer *UObject, name FName) *UObject {
	switch {
	case outer == nil && name.IsEqual(mapName):
		return w.level.pack
	case outer == w.level.object:
		if actor := w.FindPlacedActor(name); actor != nil && actor.IsNetStartupActor() {
			return &actor.UObject
		}
		return nil
	case outer != nil && outer.FindSubobject(name) != nil:
		return outer.FindSubobject(name)
	}
	return w.Classes().FindObject(outer, name)
}
