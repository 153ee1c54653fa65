// Package caveat notices when a run relies on a way in which this engine is kinder, or stricter, than Unreal.
// Each is a row of the fidelity page's "Where a result may not carry over", and is told once in a world.
package caveat

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/internal/profile"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// A caveat is a format, whose one verb takes what the run relied on.
type caveat string

const (
	merging caveat = "%s was kicked at an exact count. Unreal merges small reliable calls that are made together, so " +
		"there it may take many more."
	tearOff caveat = "%s's last update was lost and sent again, since here it rides in the reliable close. In Unreal " +
		"a tear-off's last update may stay lost."
	build caveat = "%s was refused for its network version, which here covers the classes. Unreal's does not: a " +
		"build whose classes differ may get in, and then misread properties."
	clock caveat = "%s's move was cut short because its client's clock is ahead. In Unreal that check is off until " +
		"you enable bMovementTimeDiscrepancyDetection and its resolution."
	unlisted caveat = "%s is not listed, so it stays put. The newest engines list it for you, and send it to " +
		"everybody; `new net.AutoRegisterReplicatedProperties=1` does that here."
	turns caveat = "%s has its turns at exact intervals, on machines that tick in step. In Unreal each machine keeps " +
		"its own time, and turns are spread at random, as with `new jitter=on`."
	plainObject caveat = "%s replicates because at this prompt a plain Object is supported for networking. In C++ it " +
		"is not, until you override IsSupportedForNetworking to return true."
	arrayNotify caveat = "%s's OnRep ran although this client had written to the array. In Unreal, an array that a " +
		"client has resized can miss its OnRep when only an element changes."
	longArray caveat = "%s has more than 2,048 elements. Until 4.26, Unreal refuses that unless you raise " +
		"net.MaxRepArraySize."
)

// A Watcher follows one world.
type Watcher struct {
	Name func(trace.Object) string
	// Machine names the other end of a connection.
	Machine func(trace.Conn) string
	// IsSupportedUnasked reports whether the interpreter has written a class's IsSupportedForNetworking for it.
	IsSupportedUnasked func(*ue.UClass) bool
	// Iris says that the game replicates with it.
	Iris bool

	told    []caveat
	waiting text.Blocks
	edited  map[ownArray]bool
	burst   burst
}

// A burst is the latest run of calls that one machine wrote to one connection in one frame.
type burst struct {
	machine string
	conn    trace.Conn
	time    float64
	calls   int
}

// An ownArray is an array with an OnRep, in a client's copy.
type ownArray struct {
	object   *ue.UObject
	property string
}

// Take returns what has not been shown yet.
func (w *Watcher) Take() text.Blocks {
	notes := w.waiting
	w.waiting = nil
	return notes
}

func (w *Watcher) tell(c caveat, subject string) {
	if !slices.Contains(w.told, c) {
		w.told = append(w.told, c)
		w.waiting = append(w.waiting, text.Paragraph(text.Dim("Our model: "+fmt.Sprintf(string(c), subject))))
	}
}

// Hear takes in an event of one machine.
func (w *Watcher) Hear(machine string, world *ue.UWorld, event trace.Event) {
	switch e := event.(type) {
	case trace.CallSent:
		if next := (burst{machine, e.Conn, world.TimeSeconds, w.burst.calls}); next != w.burst {
			w.burst = burst{machine, e.Conn, world.TimeSeconds, 0}
		}
		w.burst.calls++
	case trace.ConnectionClosed:
		w.closed(machine, world, e)
	case trace.BunchResent:
		actor := ue.Cast[ue.AActor](journal.Base(e.Bunch.Actor))
		if e.Bunch.Close && actor != nil && actor.BTearOff && slices.ContainsFunc(e.Bunch.Items, isGamesProperty) {
			w.tell(tearOff, w.Name(e.Bunch.Actor))
		}
	case trace.MoveSimulated:
		if e.TooEarly {
			w.tell(clock, w.Name(e.Character))
		}
	case trace.PropertyChanged:
		w.changed(&world.Settings, journal.Base(e.Object), e.Path)
	case trace.RepNotify:
		if !e.Skipped && w.edited[ownArray{journal.Base(e.Object), e.Property}] {
			w.tell(arrayNotify, w.Name(e.Object)+"."+e.Property)
		}
	}
}

func isGamesProperty(item trace.Item) bool {
	return item.Kind == trace.ItemProperty && !strings.EqualFold(item.Name, "bTearOff")
}

func (w *Watcher) closed(machine string, world *ue.UWorld, e trace.ConnectionClosed) {
	client := machine
	if world.GetNetMode() != ue.NM_Client {
		client = w.Machine(e.Conn)
	}
	inBurst := w.burst.calls > 1 && w.burst == burst{machine, e.Conn, world.TimeSeconds, w.burst.calls}
	switch {
	case e.Cause == trace.ReliableOverflow && inBurst && !w.Iris:
		w.tell(merging, client)
	case e.Cause == trace.VersionMismatch && !strings.Contains(e.Reason, "Iris"):
		w.tell(build, client)
	}
}

// changed follows a change that the server has found.
func (w *Watcher) changed(settings *ue.NetSettings, o *ue.UObject, path string) {
	class := o.GetClass()
	if class.IsNative() {
		return
	}
	p := class.FindProperty(journal.PropertyOf(path))
	if p == nil || p.Owner.IsNative() {
		return
	}
	limit := profile.ArrayLimit[settings.Profile]
	if limit > 0 && p.Name == path && p.Type.Kind() == reflect.Slice && p.ValueIn(o).Len() > limit {
		w.tell(longArray, w.Name(o)+"."+path)
	}
	if !slices.Contains(w.told, plainObject) && w.IsSupportedUnasked(class) {
		w.tell(plainObject, w.Name(o))
	}
	actor := ue.Cast[ue.AActor](journal.ActorOf(o))
	waits := actor != nil && actor.NetUpdateFrequency < float32(settings.NetServerMaxTickRate)
	if waits && !settings.Jitter && !w.Iris && settings.Profile >= ue.UE55 {
		w.tell(turns, w.Name(&actor.UObject))
	}
}

// Wrote follows a write by the user's code.
func (w *Watcher) Wrote(world *ue.UWorld, o *ue.UObject, p *ue.UProperty) {
	switch {
	case world == nil || !p.Replicated:
	case world.GetNetMode() == ue.NM_Client:
		if p.RepNotifyFunc != "" && p.Type.Kind() == reflect.Slice && !slices.Contains(w.told, arrayNotify) {
			if w.edited == nil {
				w.edited = map[ownArray]bool{}
			}
			w.edited[ownArray{o, p.Name}] = true
		}
	case world.Settings.Profile >= ue.UE55 && !world.Settings.AutoRegisterReplicatedProperties:
		isIt := func(l object.FLifetimeProperty) bool { return l.RepIndex == p.RepIndex }
		if !slices.ContainsFunc(o.GetClass().Lifetime, isIt) {
			w.tell(unlisted, w.Name(o)+"."+p.Name)
		}
	}
}
