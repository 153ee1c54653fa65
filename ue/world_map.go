package ue

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Game is what is played: the rules, and the map. Each class that is left nil is the game mode's choice.
type Game struct {
	GameMode, GameState, PlayerController, PlayerState, Pawn *UClass
	// Map lists the placed actors, of every map and sublevel. Each machine loads them for itself.
	Map []PlacedActor
	// TransitionMap is where seamless travel stops on its way. If it names none of the maps, an empty one serves.
	TransitionMap FName
}

// A PlacedActor is one actor in a map.
type PlacedActor struct {
	Class *UClass
	Name  FName
	// Edit, if set, changes its fields as a level designer would. It runs once every actor of its
	// level exists, and must do the same on every machine.
	Edit func(*AActor)
	// Map and Sublevel say where it is. Left empty, they mean FirstMap and the persistent level. A sublevel's Edits run
	// each time that it is loaded.
	Map, Sublevel FName
}

// FirstMap is the map that a game starts in.
const FirstMap FName = "Floor"

func (p *PlacedActor) mapName() FName { return cmp.Or(p.Map, FirstMap) }

// Maps returns FirstMap, and then each other map in which something is placed.
func (g *Game) Maps() []FName {
	maps := []FName{FirstMap}
	for _, placed := range g.Map {
		if !slices.ContainsFunc(maps, placed.mapName().IsEqual) {
			maps = append(maps, placed.Map)
		}
	}
	return maps
}

// HasMap reports whether name is one of Maps, in any case.
func (g *Game) HasMap(name FName) bool { return slices.ContainsFunc(g.Maps(), name.IsEqual) }

// GetMapName returns the name of the map that the world has, such as Floor.
func (w *UWorld) GetMapName() FName { return w.level.name }

func checkLevelName(name FName) error {
	const longest = 100
	isOdd := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	if len(name) > longest || strings.ContainsFunc(string(name), isOdd) {
		return fmt.Errorf("%.100q cannot name a level: use up to %d letters, digits and _", name, longest)
	}
	return nil
}

func (g *Game) check(classes *Classes) error {
	errs := []error{
		checkClass[AGameModeBase](classes, "the game mode", g.GameMode),
		checkClass[AGameStateBase](classes, "the game state", g.GameState),
		checkClass[APlayerController](classes, "the player controller", g.PlayerController),
		checkClass[APlayerState](classes, "the player state", g.PlayerState),
		checkClass[APawn](classes, "the pawn", g.Pawn),
	}
	names, maps := map[string]bool{}, g.Maps()
	for i, placed := range g.Map {
		name := foldName(placed.mapName() + "." + placed.Name)
		if names[name] || placed.Name == "" || placed.Class == nil {
			err := fmt.Errorf("placed actor %d (%q) needs a class, and a name of its own", i+1, placed.Name)
			errs = append(errs, err)
		}
		names[name] = true
		if slices.ContainsFunc(maps, placed.Sublevel.IsEqual) {
			errs = append(errs, fmt.Errorf("%s cannot be both a map and a sublevel", placed.Sublevel))
		}
		errs = append(errs, checkLevelName(placed.Map), checkLevelName(placed.Sublevel))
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
	gm := w.initGame()
	w.startPlay()
	if mode != NM_DedicatedServer {
		gm.SpawnPlayActor(nil, gm.OptionsString)
	}
}

func (w *UWorld) initGame() *AGameModeBase {
	gm := w.spawnGameMode()
	w.spawnGameState(gm)
	w.loadMap()
	return gm
}

func (w *UWorld) startPlay() {
	if match := Cast[AGameMode](w.gameMode); match != nil {
		match.SetMatchState(MatchState_WaitingToStart)
	}
	w.beginPlay()
}

func (w *UWorld) spawnGameMode() *AGameModeBase {
	game, url := w.config.Game, w.context.LastURL
	class, _ := w.gameModeClass(url) // checked before the travel began
	gm := Cast[AGameModeBase](w.SpawnActorDeferred(cmp.Or(class, StaticClass[AGameModeBase](w.Classes()))))
	gm.OptionsString = url.options()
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
	state.adopt()
	state.FinishSpawning()
	if isA[AGameMode](gm.GetClass()) != isA[AGameState](state.GetClass()) {
		w.warn(state, "GameMode goes with GameState, and GameModeBase with GameStateBase. Mixed, no match state "+
			"reaches the clients, and in Unreal their actors may never begin play")
	}
}

// setMap gives the world the levels of a map, with no actors in them yet.
func (w *UWorld) setMap(name FName) {
	w.level = newLevel(w.Classes(), name)
	w.streaming = streamingLevels{
		byPackage: map[string]*ULevelStreaming{}, byActor: map[string]*ULevelStreaming{}, inBuild: map[string]FName{},
	}
	for _, placed := range w.config.Game.Map {
		if placed.Sublevel == "" {
			continue
		}
		w.streaming.inBuild[foldName(mapsFolder+placed.Sublevel)] = mapsFolder + placed.Sublevel
		if !placed.mapName().IsEqual(name) {
			continue
		}
		sublevel := w.GetStreamingLevel(placed.Sublevel)
		if sublevel == nil {
			sublevel = w.addStreamingLevel(placed.Sublevel, nil)
		}
		sublevel.contents = append(sublevel.contents, placed)
		w.streaming.byActor[foldName(placed.Name)] = sublevel
	}
}

// loadMap makes the actors of the persistent level. A server starts with every sublevel too, and a client with none.
func (w *UWorld) loadMap() {
	w.loadLevel(w.level, w.persistentActors())
	if w.netMode == NM_Client {
		return
	}
	for _, sublevel := range w.streaming.all {
		sublevel.wanted = true
		sublevel.show()
	}
}

// persistentActors returns what is placed in the persistent level of the world's map.
func (w *UWorld) persistentActors() []PlacedActor {
	return slices.DeleteFunc(slices.Clone(w.config.Game.Map), func(placed PlacedActor) bool {
		return placed.Sublevel != "" || !placed.mapName().IsEqual(w.level.name)
	})
}
