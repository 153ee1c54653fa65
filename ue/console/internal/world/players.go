package world

import (
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/lang"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
)

// observe labels actors as the engine reports them, which is before any of their own code can run.
func (w *World) observe(m *sim.Machine, event trace.Event) {
	switch e := event.(type) {
	case trace.Recorded:
		w.noteRecorded(e.Event)
	case trace.ObjectCreated:
		if actor := ue.Cast[ue.AActor](journal.Base(e.Object)); actor != nil {
			w.created(m, actor, e.Origin)
		}
		if err := w.claim(lang.ObjectSize(journal.Base(e.Object))); err != nil {
			panic(err)
		}
	case trace.ObjectDestroyed:
		if ue.Cast[ue.AActor](journal.Base(e.Object)) != nil {
			w.population[m]--
		}
	case trace.PlayerJoined:
		if m.Number == 0 && !w.isLiveClient() {
			w.joined(e)
		}
	case trace.GUIDAssigned:
		if m.Number > 0 {
			w.joinTwins(journal.Base(e.Object))
		}
	case trace.Callback:
		if m.Number == 0 && e.Name == hook.PossessedBy.Name {
			w.possessed(journal.Base(e.Object))
		} else if e.Name == hook.HandleStartingNewPlayer.Name {
			w.loggingIn = "" // the pawn may be a long time coming, and others may come first
		}
	case trace.PlayerRestart:
		if e.Outcome == trace.RestartSpawning && m.Number == 0 {
			w.restarting(e)
		}
	case trace.Replaced:
		w.replaced(journal.Base(e.Old), journal.Base(e.New))
	case trace.PlayerReturned:
		if number, ok := w.playerNumber(e.Controller); ok {
			w.labels.rename(journal.Base(e.Copy), "ps"+number, false)
		}
	}
}

func (w *World) created(m *sim.Machine, actor *ue.AActor, origin trace.Origin) {
	if w.spawned != nil {
		w.spawned = append(w.spawned, actor)
	}
	w.countActor(m)
	if origin == trace.LoadedWithMap {
		w.labelPlaced(m, &actor.UObject)
		return
	}
	if origin == trace.SpawnedByServer && !w.IsLive() {
		return // a copy, of an actor that has its label
	}
	o, world := &actor.UObject, m.World
	w.labels.add(o)
	switch {
	case m == w.Sim.Demo && world.GetFirstPlayerController() == nil && w.isSpectatorFree():
		w.labels.rename(o, "spectator", false)
	case m.Number != 0 || w.isLiveClient() && origin != trace.SpawnedByServer:
	case ue.Cast[ue.AGameModeBase](o) != nil && world.GetAuthGameMode() == nil:
		w.labels.rename(o, "gamemode", false)
	case ue.Cast[ue.AGameStateBase](o) != nil && w.isNewGameState(world, o):
		w.labels.rename(o, "gamestate", false)
	case w.loggingIn != "" && world.GetAuthGameMode() != nil &&
		o.GetClass() == world.GetAuthGameMode().DefaultPawnClass:
		w.labels.rename(o, "pawn"+w.loggingIn, false)
		w.loggingIn = ""
	}
}

func (w *World) joined(e trace.PlayerJoined) {
	number := 0
	if m := w.Machine(socket.Host(string(e.Conn))); m != nil {
		number = m.Number
	}
	player := ue.Cast[ue.APlayerController](journal.Base(e.Controller))
	if w.IsLive() && e.Conn != "" {
		number = int(player.PlayerState.PlayerId)
		w.admit(e.Conn, number)
	}
	w.loggingIn = fmt.Sprint(number)
	w.arrivals[w.loggingIn] = true
	if player.PlayerState != nil {
		w.labels.rename(&player.PlayerState.UObject, "ps"+w.loggingIn, false)
	}
	w.labels.rename(&player.UObject, "pc"+w.loggingIn, false)
}

// isNewGameState is true of the first game state, and of the one that each later map begins with.
func (w *World) isNewGameState(world *ue.UWorld, o *ue.UObject) bool {
	mode := world.GetAuthGameMode()
	isMaps := mode != nil && !mode.HasActorBegunPlay() && world.GetGameState() == ue.Cast[ue.AGameStateBase](o)
	return isMaps || w.labels.named("gamestate") == nil
}

// replaced passes the label of a controller or a player state that has travelled on to its successor.
func (w *World) replaced(old, fresh *ue.UObject) {
	if l := w.labels.of(old); l != nil && !l.invented {
		w.labels.rename(fresh, l.name, l.watched)
	}
	if number, isPlayer := w.playerNumber(fresh); isPlayer {
		w.arrivals[number] = true
	}
}

// playerNumber returns the N of a controller that is labelled pcN.
func (w *World) playerNumber(controller trace.Object) (string, bool) {
	if m := playerLabelPattern.FindStringSubmatch(w.Label(journal.Base(controller))); m != nil {
		return m[1], true
	}
	return "", false
}

// restarting keeps a player's pawn label for the pawn that is about to be spawned. In a match the label follows
// the player, even while the last pawn is still lying there.
func (w *World) restarting(e trace.PlayerRestart) {
	w.loggingIn = ""
	number, isPlayer := w.playerNumber(e.Controller)
	switch old := w.labels.named("pawn" + number); {
	case !isPlayer:
	case old == nil || w.arrivals[number]:
		w.loggingIn = number
	case e.MatchState != "":
		w.labels.retire(old)
	}
	delete(w.arrivals, number)
}

// possessed passes a player's pawn label on to the next pawn, once the one that had it is dead.
func (w *World) possessed(pawn *ue.UObject) {
	for _, m := range w.All() {
		name := fmt.Sprint("pawn", m.Number)
		player, old := w.Sim.Controller(m), w.labels.named(name)
		if player != nil && player.Pawn == ue.Cast[ue.APawn](pawn) &&
			(old == nil || old.original.IsPendingKill()) {
			w.labels.rename(pawn, name, true)
		}
	}
}

// ViewTarget returns the server's actor that a machine's player sees the world from, or nil.
func (w *World) ViewTarget(m *sim.Machine) *ue.AActor {
	if player := w.Sim.Controller(m); player != nil {
		return player.GetViewTarget()
	}
	return nil
}

// IsViewTarget reports whether some player sees the world from an actor of the server's.
func (w *World) IsViewTarget(actor *ue.AActor) bool {
	return slices.ContainsFunc(w.All(), func(m *sim.Machine) bool { return w.ViewTarget(m) == actor })
}

// IsSpatial reports whether an actor has a place in the world, as controllers and infos do not.
func IsSpatial(actor *ue.AActor) bool {
	return ue.Cast[ue.AInfo](actor) == nil && ue.Cast[ue.AController](actor) == nil
}
