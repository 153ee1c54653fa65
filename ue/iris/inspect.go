package iris

import (
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/internal/irisview"
)

// An inspector is a system as the console sees it, and no game does.
type inspector struct{ *UReplicationSystem }

func init() {
	irisview.Of = func(system ue.ReplicationSystem) irisview.Inspector {
		return inspector{system.(*UReplicationSystem)}
	}
}

func (s inspector) Protocol(class *ue.UClass) (states []irisview.State) {
	for _, d := range s.bridge.protocolOf(class).ReplicationStateDescriptors {
		state := irisview.State{Array: d.kind != plainState}
		for _, m := range d.members {
			view := irisview.Member{
				FDoRepLifetimeParams: m.FDoRepLifetimeParams, Name: m.Name, Property: m.Property.Property,
			}
			if m.serializer != nil {
				view.Width = m.serializer.width
			}
			state.Members = append(state.Members, view)
		}
		states = append(states, state)
	}
	return states
}

func (s inspector) Object(o *ue.UObject) irisview.Object {
	index := s.bridge.indexOf(o)
	if index == 0 || s.scope == nil {
		return irisview.Object{Object: o}
	}
	root := &s.bridge.roots[index]
	view := irisview.Object{
		Object: o, Handle: uint32(s.driver.GuidCache.NetGUIDLookup[o]), Index: int(index), Delta: root.delta,
	}
	view.Filter, view.Prioritizer = s.scope.describe(index)
	if s.bridge.awake.Get(index) {
		view.PollPeriod = pollPeriod(root.actor.NetUpdateFrequency, s.driver.World.Settings.NetServerMaxTickRate)
	}
	if r := s.bridge.find(o); r != nil {
		view.States = s.Protocol(o.GetClass())
		for i := range r.fragments {
			r.fragments[i].inspect(r, view.States[i].Members)
		}
	}
	return view
}

func (b *replicationBridge) find(o *ue.UObject) *replicatedObject {
	if index := b.indices[o]; index != 0 {
		return b.roots[index].object
	}
	return b.subobjects[o]
}

func (s *scoping) describe(i objectIndex) (filter, prioritizer string) {
	switch o := &s.objects[i]; {
	case s.connectionFilters[i] != nil:
		filter = "by connection"
	case o.filter == ToOwnerFilterHandle:
		filter = "ToOwner"
	case o.filter == InvalidNetObjectFilterHandle:
		filter = string(NameNone)
	default:
		filter = string(s.filters.names[o.filter-1])
	}
	if handle := s.objects[i].prioritizer; handle != InvalidNetObjectPrioritizerHandle {
		return filter, string(s.prioritizers.names[handle-1])
	}
	return filter, fmt.Sprint("static ", s.objects[i].staticPriority)
}

func (f *FReplicationFragment) inspect(o *replicatedObject, views []irisview.Member) {
	for i, m := range f.descriptor.members {
		view := &views[i]
		switch view.Changed = f.changed&m.bits != 0; {
		case !view.Changed:
			continue
		case f.descriptor.kind != plainState:
			for e := range f.dynamic {
				view.Quantized = append(view.Quantized, f.dynamic[e].Reader())
			}
			continue
		case m.serializer == nil:
			view.Quantized = append(view.Quantized, f.dynamic[m.dynamic].Reader())
		default:
			view.Word = f.words[i]
		}
		view.Value = o.source.Text(m.RepIndex)
		if m.IsRemoteRole {
			view.Value.Format = ue.ENetRole(view.Word).String()
		}
	}
}

func (s inspector) Info(o *ue.UObject, c *ue.UNetConnection) *irisview.Info {
	id := s.GetConnectionId(c)
	if id == 0 {
		return nil
	}
	w := &s.streams[id].writer
	root := w.infos.get(s.bridge.indexOf(o))
	if root == nil {
		return nil
	}
	for _, info := range append([]*objectInfo{root}, root.subobjects...) {
		if info.object.object == o {
			return w.inspect(info)
		}
	}
	return nil
}

func (w *FReplicationWriter) inspect(info *objectInfo) *irisview.Info {
	view := &irisview.Info{
		Creation:    [...]string{"never sent", "lost, and to be sent again", "sent, and unacked", "acked"}[info.state],
		HasBaseline: info.baselines != nil && info.baselines.acked != noBaseline,
	}
	w.spellOutShared()
	r := w.relationOf(info.rootInfo())
	for i := range info.object.fragments {
		view.ChangeMasks = append(view.ChangeMasks, *info.mask(i))
		view.Allowed = append(view.Allowed, info.object.fragments[i].allowed(r))
	}
	for place, record := range w.records {
		masks := make([]uint64, len(view.ChangeMasks))
		for _, change := range record.changes {
			if change.info == info {
				masks[change.state] |= change.changeMask
			}
		}
		if slices.Max(masks) != 0 {
			view.InFlight = append(view.InFlight, irisview.Record{Back: len(w.records) - 1 - place, ChangeMasks: masks})
		}
	}
	for call := range info.calls.all {
		if call.sent {
			view.Unacked = append(view.Unacked, call.fn.GetName())
		} else {
			view.Unsent = append(view.Unsent, call.fn.GetName())
		}
	}
	return view
}
