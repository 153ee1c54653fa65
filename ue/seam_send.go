package ue

import (
	"reflect"
	"slices"

	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/internal/payload"
	"github.com/replbook/replbook/ue/internal/seam"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// streamEngine is the seam.Engine of one driver: what Iris borrows in order to send.
type streamEngine struct {
	driver *UNetDriver
	// references belongs to a connection that has acked nothing, so what it writes will do for any.
	references referenceWriter

	comparison comparison // the poll that is under way
	changes    Changelist
	elements   []int
}

// joinSystem introduces the driver to a system that has data streams.
func (d *UNetDriver) joinSystem() {
	if user, ok := d.system.(seam.User); ok {
		engine := &streamEngine{driver: d, comparison: comparison{trace: d.trace}}
		engine.references.UPackageMapClient = newPackageMap(&UNetConnection{Driver: d})
		d.streams = user.Join(engine)
	}
}

func (e *streamEngine) Properties(class *UClass) (list []seam.Property) {
	for i, parent := range e.driver.GetObjectClassRepLayout(class).Parents {
		if parent.IsLifetime {
			list = append(list, seam.Property{
				FDoRepLifetimeParams: parent.FDoRepLifetimeParams, RepIndex: i, Name: parent.Name,
				Property: parent.Property, Offset: parent.offset, ShadowOffset: parent.shadowOffset,
				Size: parent.Property.ElementType().Size(), IsRemoteRole: parent.isRole && parent.Name == "RemoteRole",
			})
		}
	}
	return list
}

// Subobjects keeps the order of ReplicateRegisteredSubObjects, and calls no ReplicateSubobjects.
func (e *streamEngine) Subobjects(list []seam.Subobject, o *UObject) []seam.Subobject {
	actor := outerActor(o)
	list = e.appendList(list, actor.list(), seam.Subobject{})
	for component := range actor.components() {
		if component.BReplicates {
			self, condition := &component.UObject, component.netCondition
			list = e.appendList(list, component.list(), seam.Subobject{Component: self, ComponentCondition: condition})
			list = append(list, seam.Subobject{Object: self, Condition: condition})
		}
	}
	return list
}

func (e *streamEngine) appendList(list []seam.Subobject, from subObjectList, next seam.Subobject) []seam.Subobject {
	for entry := range (*from.registry).all() {
		switch o := entry.object; {
		case o.IsPendingKill():
			Warn(o, destroyedWhileListed)
			from.remove(o)
		case !e.driver.GuidCache.SupportsObject(o):
			Warn(o, "it is not replicated as a subobject: IsSupportedForNetworking must be true")
		default:
			next.Object, next.Condition = o, entry.condition
			list = append(list, next)
		}
	}
	return list
}

func (e *streamEngine) TraceOwners(actor *UObject) { outerActor(actor).traceOwners() }

// begin empties a quantized value, and returns its archive.
func (e *streamEngine) begin(out *seam.Quantized, subject *UObject, function string) *FArchive {
	if out.Labels == nil {
		out.Labels = e.driver.newLabels()
	}
	out.Reset()
	out.PackageMap, out.Tokens, out.Items = &e.references, out.Tokens[:0], nil
	e.references.exports, e.references.subject, e.references.function = e.references.exports[:0], subject, function
	return &out.FArchive
}

// end adds the tokens for the references that were written.
func (e *streamEngine) end(out *seam.Quantized) {
	for _, named := range e.references.exports {
		out.Tokens = e.driver.GuidCache.appendTokens(out.Tokens, named)
	}
}

// appendTokens adds the path of a stably named object, outermost step first.
func (c *FNetGUIDCache) appendTokens(tokens []seam.Token, e export) []seam.Token {
	if e.guid == 0 || !e.object.IsNameStableForNetworking() {
		return tokens
	}
	outer := export{object: e.object.GetOuter()}
	outer.guid = c.GetOrAssignNetGUID(outer.object)
	token := seam.Token{GUID: uint32(e.guid), Outer: uint32(outer.guid), Name: e.object.GetName(), Object: e.object}
	return append(c.appendTokens(tokens, outer), token)
}

func (e *streamEngine) QuantizeName(out *seam.Quantized, o *UObject) {
	e.begin(out, o, "")
	cache := e.driver.GuidCache
	out.Tokens = cache.appendTokens(out.Tokens, export{cache.GetOrAssignNetGUID(o), o})
}

func (e *streamEngine) QuantizeHeader(out *seam.Quantized, o *UObject) {
	e.QuantizeName(out, o)
	ar, stablyNamed := &out.FArchive, o.IsNameStableForNetworking()
	actor, isActor := o.Self().(Actor)
	switch {
	case !isActor:
		ar.SerializeBool("bStablyNamed", &stablyNamed)
		if !stablyNamed {
			e.references.SerializeObject(ar, "subobject class", &o.GetClass().UObject)
		}
	case !stablyNamed:
		a := actor.actor()
		e.references.SerializeObject(ar, "archetype", a.GetArchetype())
		e.references.SerializeObject(ar, "level", a.GetOuter())
		info := payload.SpawnInfo{Location: a.GetActorLocation(), Velocity: a.Velocity, Rotation: a.Rotation}
		info.Serialize(ar)
	}
	if isActor {
		ar.SerializeBool("bNetTemporary", &actor.actor().BNetTemporary)
	}
	e.end(out)
}

func (e *streamEngine) QuantizeCall(
	out *seam.Quantized, target *UObject, fn *UFunction, args []reflect.Value,
) (text trace.Text) {
	ar, class := e.begin(out, target, fn.GetName()), target.GetClass()
	isActor, index := Cast[AActor](target) != nil, uint32(class.NetFieldIndex(fn))
	ar.SerializeBool("bIsActor", &isActor)
	if !isActor {
		e.references.SerializeObject(ar, "subobject", target)
	}
	ar.SerializeIntPacked("function", &index)
	ar.Describe(fn.GetName())
	e.driver.GetFunctionRepLayout(fn).SendPropertiesForRPC(ar, args)
	e.end(out)
	if e.driver.trace != nil {
		text = textOfArgs(fn.PropertyLink, args)
		out.Items = []trace.Item{
			{Kind: trace.ItemCall, Object: target, Name: fn.GetName(), Value: text, Bits: out.GetNumBits()},
		}
	}
	return text
}

// A streamSource is a seam.Source. It keeps the driver's shadow of the object, and no history of changelists.
type streamSource struct {
	*streamEngine
	mgr *FReplicationChangelistMgr
}

func (e *streamEngine) Source(o *UObject) seam.Source {
	return &streamSource{e, e.driver.GetReplicationChangeListMgr(o)}
}

func (s *streamSource) Shadow() mem.Addr { return s.mgr.State.StaticBuffer }

func (s *streamSource) BeginPoll() seam.Poll {
	s.comparison.begin(s.mgr.RepLayout, s.driver, s.mgr)
	s.mgr.comparedBefore = true
	return seam.Poll{Marks: s.comparison.dirty, Unknown: s.comparison.isNewElement, Revision: s.mgr.Tracker.revision}
}

func (s *streamSource) EndPoll() { s.comparison.traceCompared() }

func (s *streamSource) Refresh(repIndex int) (changed bool, elements []int) {
	l, c := s.mgr.RepLayout, &s.comparison
	parent, data, shadow := &l.Parents[repIndex], mem.Of(c.object), s.Shadow()
	if parent.isRole {
		quiet := *c // the trace knows the roles as they stand for each connection
		quiet.trace = nil
		return len(quiet.compareLeaf(nil, l.Cmds[parent.CmdStart], 0,
			data.Add(parent.offset), shadow.Add(parent.shadowOffset))) > 0, nil
	}
	s.changes, s.elements = s.changes[:0], s.elements[:0]
	for at := parent.CmdStart; at < parent.CmdEnd; at = l.Cmds[at].EndCmd {
		cmd := l.Cmds[at]
		s.changes = c.compareLeaf(s.changes, cmd, 0, data.Add(cmd.Offset), shadow.Add(cmd.ShadowOffset))
	}
	if len(s.changes) > 0 && parent.Property.Kind == object.KindArray {
		for _, change := range s.changes[0].Elements {
			index, _ := l.elementCmd(l.Cmds[parent.CmdStart], change.Handle)
			s.elements = append(s.elements, index)
		}
	}
	return len(s.changes) > 0, slices.Compact(s.elements)
}

func (s *streamSource) Condition(repIndex int) (condition ELifetimeCondition, active bool) {
	parent, r := &s.mgr.RepLayout.Parents[repIndex], FObjectReplicator{Object: s.mgr.Tracker.object}
	return r.ConditionOf(parent), s.mgr.Tracker.IsActive(parent.Property)
}

func (s *streamSource) Quantize(out *seam.Quantized, repIndex, index int) {
	l, o := s.mgr.RepLayout, s.mgr.Tracker.object
	parent, traced := &l.Parents[repIndex], s.driver.trace != nil
	s.begin(out, o, "")
	switch {
	case parent.fastArray != nil:
		array, path := parent.fastArrayIn(o), "item"
		if traced {
			path = array.itemPath(array.item(index).ReplicationID)
		}
		s.quantizeLeaf(out, array.itemCmd, path, array.at(index))
	case index >= 0:
		array := l.Cmds[parent.CmdStart]
		at := mem.Of(o).Add(array.Offset).Index(index, array.ElementSize)
		for _, i := range array.handleToCmdIndex {
			leaf := l.Cmds[i]
			s.quantizeLeaf(out, leaf, element{array.Name, index}.pathIf(traced, leaf), at.Add(leaf.Offset))
		}
	default:
		for leaf := range l.leaves(parent.CmdStart, parent.CmdEnd) {
			s.quantizeLeaf(out, leaf, leaf.Name, mem.Of(o).Add(leaf.Offset))
		}
	}
	s.end(out)
}

func (s *streamSource) quantizeLeaf(out *seam.Quantized, leaf *FRepLayoutCmd, path string, at mem.Addr) {
	start := out.GetNumBits()
	leaf.serialize(&out.FArchive, path, at)
	if s.driver.trace != nil {
		out.Items = append(out.Items, trace.Item{
			Kind: trace.ItemProperty, Object: s.mgr.Tracker.object, Name: path, Value: leaf.text(at),
			Bits: out.GetNumBits() - start,
		})
	}
}

func (s *streamSource) Text(repIndex int) trace.Text {
	parent := &s.mgr.RepLayout.Parents[repIndex]
	return textOf(parent.Property, s.Shadow().Add(parent.shadowOffset).Value(parent.Property.ElementType()))
}
