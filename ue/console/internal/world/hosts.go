package world

import (
	"fmt"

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
		return s.Sim.CopyOf(m, o)
	}
	return nil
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
	if l == nil {
		return nil, h.w.isAwaited(name)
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

// Wrote explains the commonest mistake there is, which Unreal accepts without a word.
func (h langHost) Wrote(o *ue.UObject, p *ue.UProperty, inBody bool) {
	actor := ue.Cast[ue.AActor](journal.ActorOf(o))
	if inBody || actor == nil {
		return
	}
	h.w.Watch(&actor.UObject)
	if name := h.w.Name(o) + "." + p.Name; p.Replicated && !actor.HasAuthority() && actor.GetWorld().GetNetMode() == ue.NM_Client && !h.w.warned[name] {
		h.w.warned[name] = true
		h.Echo(fmt.Sprintf("Only %s's own copy of %s has changed: properties never travel from a client.",
			h.w.MachineOf(actor.GetWorld()).Name, name))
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
	err := w.Lang.Exec(statements)
	if w.Lang.TakeChanged() {
		w.changed = true
		for l := range w.mentioned {
			l.watched = true
		}
	}
	return err
}
