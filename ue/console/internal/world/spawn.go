package world

import (
	"slices"

	"github.com/replbook/replbook/ue"
)

// Spawn makes an actor for each label on the current machine, with its fields set before BeginPlay. What can
// be refused beforehand is, so that there is nothing to undo.
func (w *World) Spawn(class *ue.UClass, labels, settings []string) error {
	if err := w.checkRoom(w.Current, len(labels), 0); err != nil {
		return err
	}
	size, err := w.Lang.Rehearse(class, labels, settings)
	if err != nil {
		return err
	}
	if err := w.checkMemory(len(labels), size); err != nil {
		return err
	}
	w.MarkChanged()
	for _, name := range labels {
		w.labels.next = name
		actor := w.Current.World.SpawnActorDeferred(class)
		for _, setting := range settings {
			if err := w.Lang.Apply(&actor.UObject, setting); err != nil {
				return err
			}
			w.noteSetting(&actor.UObject, setting)
		}
		actor.FinishSpawning()
	}
	return nil
}

// Try runs an entry on a real network, where there is no replay to undo it. If it fails, the actors that it
// spawned are destroyed and their labels freed. Once a frame has run they stay: other machines have heard of
// them, and they may be a player's.
func (w *World) Try(entry func() error) error {
	frame := w.Frame()
	w.spawned = []*ue.AActor{}
	err := entry()
	spawned := w.spawned
	w.spawned = nil
	if err != nil && w.Frame() == frame {
		w.discard(spawned)
	}
	return err
}

func (w *World) discard(actors []*ue.AActor) {
	gone := map[*label]bool{}
	for _, actor := range slices.Backward(actors) {
		actor.Destroy()
		if l := w.labels.of(&actor.UObject); l != nil {
			gone[l] = true
			w.labels.release(l)
			delete(w.labels.byOriginal, l.original)
		}
	}
	w.labels.all = slices.DeleteFunc(w.labels.all, func(l *label) bool { return gone[l] })
	w.labels.next, w.failure = "", nil
	if len(actors) > 0 {
		w.Journal.Unread() // their short lives are not worth narrating
	}
}
