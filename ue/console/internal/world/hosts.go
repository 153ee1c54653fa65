package world

import (
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
)

// journalSession is the world as the journal sees it.
type journalSession struct{ *World }

func (s journalSession) Machine(c trace.Conn) string {
	if s.IsLive() {
		return s.Setup.Live.peerName(c)
	}
	return socket.Host(string(c))
}

func (s journalSession) Copy(o *ue.UObject, machine string) *ue.UObject {
	if m := s.World.Machine(machine); m != nil {
		return s.CopyOf(m, o)
	}
	return nil
}

func (s journalSession) Find(name string) (*ue.UObject, error) {
	if o := s.Lang.Referent(name); ue.WorldOf(o) != nil {
		return s.Sim.Original(o), nil
	}
	if variable, _, _ := strings.Cut(name, "["); s.Lang.IsVariable(variable) && s.labels.named(name) == nil {
		return nil, fmt.Errorf("%s holds no actor, nor any object inside one", name)
	}
	return s.World.Find(name)
}

// langHost is the world as statements see it.
type langHost struct{ w *World }

func (h langHost) World() *ue.UWorld {
	if h.w.Current == nil {
		return nil
	}
	return h.w.Current.World
}

func (h langHost) Label(world *ue.UWorld, name string) (*ue.UObject, bool) {
	l := h.w.labels.named(name)
	played, recorded := h.w.playedAs(name)
	if recorded && world == h.w.Sim.Demo.World {
		return played, true
	}
	if l == nil {
		return nil, recorded || h.w.isAwaited(name) || h.w.isElsewhere(name)
	}
	if h.w.mentioned != nil {
		h.w.mentioned[l] = true
	}
	return h.w.CopyOn(world, l.original), true
}

func (h langHost) Labels() []string          { return h.w.Labels() }
func (h langHost) Name(o *ue.UObject) string { return h.w.Name(o) }

func (h langHost) CopyOn(world *ue.UWorld, o *ue.UObject) *ue.UObject { return h.w.CopyOn(world, o) }

func (h langHost) Connected(machine string) (bool, error) {
	if h.w.IsLive() {
		return h.w.isLiveConnected(machine), nil
	}
	m, err := h.w.FindClient(machine)
	return err == nil && h.w.IsConnected(m), err
}

func (h langHost) Print(world *ue.UWorld, text string) {
	h.w.Journal.Print(h.w.MachineOf(world).Name, text)
	h.w.witness()
}

func (h langHost) Claim(bytes int) error { return h.w.claim(bytes) }

func (h langHost) Echo(value string) {
	h.w.host.Emit(append(h.w.Views.NarrateAtPrompt(), text.Remarkf("%s", value))...)
}

func (h langHost) machineOf(o *ue.UObject) string { return h.w.MachineOf(ue.WorldOf(o)).Name }

func (h langHost) Enter(o *ue.UObject, function string) {
	h.w.Journal.Enter(h.machineOf(o), o, function)
}
func (h langHost) Leave() { h.w.Journal.Leave() }

// Wrote also explains the commonest mistake there is, which Unreal accepts without a word.
func (h langHost) Wrote(o *ue.UObject, p *ue.UProperty, inBody bool) {
	if ue.WorldOf(o) != nil {
		h.w.Journal.Wrote(h.machineOf(o), o, p, inBody)
	}
	actor := ue.Cast[ue.AActor](journal.ActorOf(o))
	if actor != nil {
		h.w.Caveats.Wrote(actor.GetWorld(), o, p)
	}
	if inBody || actor == nil {
		return
	}
	h.w.Watch(&actor.UObject)
	name := h.w.Name(o) + "." + p.Name
	if p.Replicated && !actor.HasAuthority() && actor.GetWorld().GetNetMode() == ue.NM_Client && !h.w.warned[name] {
		h.w.warned[name] = true
		h.Echo(fmt.Sprintf("Only %s's own copy of %s has changed: properties never travel from a client.",
			h.w.MachineOf(actor.GetWorld()).Name, name))
	}
}

// noteSetting records one of spawn's settings as the write that it is.
func (w *World) noteSetting(actor *ue.UObject, setting string) {
	path, _, _ := strings.Cut(setting, "=")
	if p := actor.GetClass().FindProperty(journal.PropertyOf(path)); p != nil {
		w.Journal.Wrote(w.Current.Name, actor, p, false)
	}
}

func (h langHost) Failed(world *ue.UWorld, err error) {
	h.w.fail(fmt.Errorf("on %s, in frame %d: %v", h.w.MachineOf(world).Name, h.w.Frame(), err))
}

// Exec runs statements on the current machine. If they change anything, the actors that they name
// are watched from then on.
func (w *World) Exec(statements string) error {
	w.mentioned, w.warned = map[*label]bool{}, map[string]bool{}
	defer func() { w.mentioned = nil }()
	var err error
	w.Journal.AtPrompt(func() { err = w.Lang.Exec(statements) })
	if w.Lang.TakeChanged() {
		w.Journal.Acted(w.Current.Name)
		w.changed = true
		for l := range w.mentioned {
			l.watched = true
		}
	}
	return err
}
