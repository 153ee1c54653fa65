package ue

import (
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue/trace"
)

// ULevelStreaming is one machine's handle on a sublevel. It lasts as long as the map, while the level's actors come and
// go. Nothing about it replicates: machines tell each other of it by RPC.
type ULevelStreaming struct {
	PackageName FName // such as /Game/Maps/Cave; the only thing by which two machines can tell that they mean the same

	world    *UWorld
	level    *level
	contents []PlacedActor
	actors   []*AActor // made since it was last unloaded, destroyed ones too
	state    trace.LevelState
	visible  bool    // it is LevelShown, and all its actors have been made
	readyAt  float64 // when the load in progress ends

	wanted     bool // it should be shown
	mustUnload bool // it has been asked to go, and must, even if it has been asked back since
	commanded  bool // a server has told, or a client has been told, the latest change of wanted

	reported bool // client: the last report said that it was visible
	unacked  bool // client: the server has yet to answer a report that it is not
	// retiredGUIDs holds, on a server, the NetGUIDs of the actors that have gone. Those that are loaded in their
	// place get the same again, so a client never has two numbers for one path.
	retiredGUIDs map[retiredPath]FNetworkGUID
}

// streamingLevels is the sublevels of a world's present map.
type streamingLevels struct {
	all       []*ULevelStreaming
	byPackage map[string]*ULevelStreaming // by lower-case name
	byActor   map[string]*ULevelStreaming // by the lower-case name of each placed actor
	inBuild   map[string]FName            // the package of every map's sublevels, by its lower-case name
	instances int                         // how many names LoadLevelInstance has made up
	// reportedTo is the controller through which a client has been reporting.
	reportedTo *APlayerController
}

func (s *streamingLevels) find(packageName FName) *ULevelStreaming {
	return s.byPackage[foldName(packageName)]
}

func (w *UWorld) addStreamingLevel(name FName, contents []PlacedActor) *ULevelStreaming {
	l := &ULevelStreaming{
		PackageName: mapsFolder + name, world: w, level: newLevel(w.Classes(), name), contents: contents,
		retiredGUIDs: map[retiredPath]FNetworkGUID{},
	}
	l.level.streaming = l
	w.streaming.all = append(w.streaming.all, l)
	w.streaming.byPackage[foldName(l.PackageName)] = l
	for _, placed := range contents {
		w.streaming.byActor[foldName(placed.Name)] = l
	}
	return l
}

// GetName returns the level's short name, such as Cave.
func (l *ULevelStreaming) GetName() string { return string(l.level.name) }

// NumPlacedActors returns how many actors the level has when it has just been loaded.
func (l *ULevelStreaming) NumPlacedActors() int { return len(l.contents) }

// IsLevelVisible reports whether the level's actors are in this machine's world.
func (l *ULevelStreaming) IsLevelVisible() bool { return l.visible }

// IsStreamingStatePending reports whether the level is on its way in or out.
func (l *ULevelStreaming) IsStreamingStatePending() bool {
	return l.wanted != l.visible || l.mustUnload
}

// GetStreamingLevels returns the map's sublevels, loaded or not, in a slice of the caller's own.
func (w *UWorld) GetStreamingLevels() []*ULevelStreaming { return slices.Clone(w.streaming.all) }

// GetStreamingLevel returns one of the map's sublevels, by its short name or its package's, or nil.
func (w *UWorld) GetStreamingLevel(name FName) *ULevelStreaming {
	if l := w.streaming.find(name); l != nil {
		return l
	}
	return w.streaming.find(mapsFolder + name)
}

// GetStreamingLevel returns the sublevel that the actor is in, or nil if it is in the persistent level, as whatever
// SpawnActor makes is.
func (a *AActor) GetStreamingLevel() *ULevelStreaming { return a.sublevel }

// LoadStreamLevel starts to load a sublevel, which is shown LoadSeconds later. A client loads it for itself. A server
// tells every client to as well, and any that joins later.
func (w *UWorld) LoadStreamLevel(name FName) error { return w.streamLevel(name, true) }

// UnloadStreamLevel takes a sublevel's actors out of the world, in the next frame. A server tells every client to as
// well. If the level is loaded again, they come back as the map has them.
func (w *UWorld) UnloadStreamLevel(name FName) error { return w.streamLevel(name, false) }

func (w *UWorld) streamLevel(name FName, wanted bool) error {
	l := w.GetStreamingLevel(name)
	if l == nil {
		return fmt.Errorf("the map %s has no sublevel called %q", w.level.name, name)
	}
	l.want(wanted, w.netMode != NM_Client)
	if w.netMode == NM_Client {
		return nil
	}
	for _, driver := range w.netDrivers {
		for _, c := range driver.ClientConnections {
			if player := c.PlayerController; IsValid(player) && c.isPlaying() && !c.travelling {
				player.ClientUpdateLevelStreamingStatus(l.PackageName, wanted, wanted)
			}
		}
	}
	return nil
}

func (l *ULevelStreaming) want(wanted, commanded bool) {
	l.wanted, l.commanded = wanted, commanded
	l.mustUnload = l.mustUnload || !wanted && l.state != trace.LevelUnloaded
	if l.world.trace != nil {
		l.world.trace(trace.LevelRequested{Level: l.GetName(), Wanted: wanted, ByServer: commanded})
	}
}

// LoadLevelInstance starts to load one more copy of a sublevel, moved by offset, on this machine alone. Its actors'
// names begin with the instance's and an underscore. With no name it gets a numbered one, which another machine will
// choose too only if that has loaded the same instances in the same order.
func (w *UWorld) LoadLevelInstance(sublevel FName, offset FVector, name FName) (*ULevelStreaming, error) {
	source := w.GetStreamingLevel(sublevel)
	if source == nil {
		return nil, fmt.Errorf("the map %s has no sublevel called %q", w.level.name, sublevel)
	}
	if name == "" {
		w.streaming.instances++
		name = FName(fmt.Sprint(source.GetName(), "_LevelInstance_", w.streaming.instances))
	}
	if err := checkLevelName(name); err != nil {
		return nil, err
	}
	if w.GetStreamingLevel(name) != nil || w.config.Game.HasMap(name) {
		return nil, fmt.Errorf("there is a level called %s already; give the instance another name", name)
	}
	var contents []PlacedActor
	for _, placed := range source.contents {
		moved := placed.inInstance(name, offset)
		if w.level.find(moved.Name) != nil || w.streaming.byActor[foldName(moved.Name)] != nil {
			return nil, fmt.Errorf("there is an actor called %s already; give the instance another name", moved.Name)
		}
		contents = append(contents, moved)
	}
	l := w.addStreamingLevel(name, contents)
	l.want(true, false)
	return l, nil
}

func (p PlacedActor) inInstance(instance FName, offset FVector) PlacedActor {
	edit := p.Edit
	p.Name = instance + "_" + p.Name
	p.Edit = func(actor *AActor) {
		if edit != nil {
			edit(actor)
		}
		actor.Location = actor.Location.Add(offset)
	}
	return p
}

// UpdateLevelStreaming runs once a frame, before the actors tick.
func (w *UWorld) UpdateLevelStreaming() {
	w.reportLevelsToNewController()
	for _, l := range w.streaming.all {
		l.UpdateStreamingState()
	}
}

// UpdateStreamingState takes the level as far towards what is wanted as it can go in this frame.
func (l *ULevelStreaming) UpdateStreamingState() {
	w := l.world
	if l.mustUnload {
		l.unload()
		l.report()
	}
	if !l.wanted || l.visible {
		return
	}
	if l.state == trace.LevelUnloaded {
		l.readyAt = w.TimeSeconds + w.LoadSeconds
		l.enter(trace.LevelLoading)
	}
	switch {
	case !w.reached(l.readyAt):
	case l.unacked:
		l.enter(trace.LevelWaiting)
	default:
		l.show()
		l.report()
	}
}

func (l *ULevelStreaming) enter(state trace.LevelState) {
	w, changed := l.world, l.state != state
	l.state = state
	if changed && w.trace != nil {
		w.trace(trace.LevelStreamed{
			Level: l.GetName(), State: state, Seconds: max(l.readyAt-w.TimeSeconds, 0),
			ByServer: l.commanded && w.netMode == NM_Client,
		})
	}
}

// show makes the level's actors. They begin play with the map's values: a client has not yet told the server that it
// has them.
func (l *ULevelStreaming) show() {
	l.enter(trace.LevelShown)
	l.world.loadLevel(l.level, l.contents)
	l.visible = true
	for _, driver := range l.world.netDrivers {
		driver.GuidCache.revision++ // a reference may be waiting for one of them
	}
	for _, actor := range l.actors {
		actor.dispatchBeginPlay()
	}
}

// unload takes the level's actors out of the world. They are not destroyed: no client is told of a death, and nothing
// is remembered of those that were.
func (l *ULevelStreaming) unload() {
	l.mustUnload, l.visible = false, false
	l.enter(trace.LevelUnloaded)
	for _, driver := range l.world.netDrivers {
		driver.NotifyStreamingLevelUnload(l)
	}
	for _, actor := range l.actors {
		if !actor.beingDestroyed {
			actor.traceConsequence(trace.OfLevelUnloading, l.level.pack)
			actor.leaveWorld()
		}
	}
	for _, driver := range l.world.netDrivers {
		driver.DestroyedStartupActors = slices.DeleteFunc(driver.DestroyedStartupActors, diedIn(l.PackageName))
	}
	l.world.playerStarts = slices.DeleteFunc(l.world.playerStarts, func(a *AActor) bool { return a.sublevel == l })
	l.actors = nil
	clear(l.level.placed)
}

func (l *ULevelStreaming) add(actor *AActor) {
	if len(l.actors) == cap(l.actors) { // a client spawns some each time that they become relevant
		l.actors = slices.DeleteFunc(slices.Clone(l.actors), (*AActor).IsPendingKill)
		l.actors = slices.Grow(l.actors, len(l.actors))
	}
	actor.sublevel, l.actors = l, append(l.actors, actor)
}

// pendingLevel returns a sublevel that is on its way in or out, or nil.
func (w *UWorld) pendingLevel() *ULevelStreaming {
	if i := slices.IndexFunc(w.streaming.all, (*ULevelStreaming).IsStreamingStatePending); i >= 0 {
		return w.streaming.all[i]
	}
	return nil
}
