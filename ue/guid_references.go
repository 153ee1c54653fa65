package ue

import (
	"errors"
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/trace"
)

// SerializeObject moves a reference, from inside a struct's NetSerialize. T is a class.
func SerializeObject[T any](ar *FArchive, name string, reference **T) {
	accepts := func(o *UObject) bool { return Cast[T](o) != nil }
	if _, isObject := any(*reference).(Object); !isObject {
		ar.SetError(fmt.Errorf("%s: %T is not a reference to an object", name, *reference))
		return
	}
	serializeReference(ar, name, mem.As[*UObject](mem.Of(reference)), accepts)
}

func serializeReference(ar *FArchive, name string, reference **UObject, accepts func(*UObject) bool) {
	switch references := ar.PackageMap.(type) {
	case *referenceWriter:
		references.SerializeObject(ar, name, *reference)
	case *referenceReader:
		*reference = references.readReference(ar, name, accepts)
	default:
		ar.SetError(errors.New(name + ": a reference can travel only over a connection"))
	}
}

// A referenceWriter is the package map as one outgoing bunch sees it: it gathers the exports that the
// bunch's references need.
type referenceWriter struct {
	*UPackageMapClient
	exports  []export
	subject  *UObject // whose properties or call are being written
	function string   // if it is a call
}

// SerializeObject writes a reference as its NetGUID. An object that cannot have one is written as nil, and
// that is final: nothing will be sent later to put it right.
func (w *referenceWriter) SerializeObject(ar *FArchive, name string, o *UObject) {
	o = live(o)
	guid := w.cache.GetOrAssignNetGUID(o)
	if guid == 0 && o != nil {
		w.warnUnsupported(name, o)
	}
	w.writeGUID(ar, name, guid, o)
}

func (w *referenceWriter) warnUnsupported(name string, o *UObject) {
	c, d := w.Connection, w.Connection.Driver
	if d.trace != nil {
		d.trace(trace.ReferenceLost{
			Conn: c.name(), Object: traced(w.subject), Name: name, Function: w.function,
			State: trace.RefUnsupported, Target: o,
		})
	}
	d.World.warn(o, "FNetGUIDCache::SupportsObject: "+o.GetClass().GetName()+" "+o.GetName()+
		" NOT Supported. A reference to it is sent as null.")
}

// writeGUID writes an object's NetGUID, and sees to it that the other end will know what that stands for.
func (w *referenceWriter) writeGUID(ar *FArchive, name string, guid FNetworkGUID, o *UObject) {
	if guid == unassignedGUID {
		w.writeExport(ar, name, export{guid, o}, true) // a client has no number for it, and writes the path instead
		return
	}
	serializeGUID(ar, name, &guid)
	labelGUID(ar, guid, o)
	if w.needsPath(export{guid, o}) {
		w.addExport(export{guid, o})
	}
}

func labelGUID(ar *FArchive, guid FNetworkGUID, o *UObject) {
	if ar.Labels != nil && guid != 0 {
		ar.Describe(fmt.Sprintf("NetGUID %d (%s)", guid, o.GetName()))
	}
}

func (w *referenceWriter) addExport(e export) {
	if !slices.Contains(w.exports, e) {
		w.exports = append(w.exports, e)
	}
}

// A referenceReader is the package map as an incoming bunch sees it: it notes each NetGUID that is read.
type referenceReader struct {
	*UPackageMapClient
	loaded   []loadedGUID
	subject  *UObject // whose properties or call are being read; nil keeps missing objects out of the trace
	function string   // if it is a call
	claimed  int      // bytes that the bunch's arrays have grown by
}

// A loadedGUID is a NetGUID that was read, and the object that it stood for at the time, if any.
type loadedGUID struct {
	guid   FNetworkGUID
	object *UObject
}

// beginReading readies an archive for a new bunch or call.
func (m *UPackageMapClient) beginReading(ar *FArchive) *referenceReader {
	m.reader.claimed = 0
	return m.continueReading(ar, nil)
}

// continueReading readies it for the next value.
func (m *UPackageMapClient) continueReading(ar *FArchive, subject *UObject) *referenceReader {
	m.reader.loaded, m.reader.subject, m.reader.function = m.reader.loaded[:0], subject, ""
	ar.PackageMap = &m.reader
	return &m.reader
}

// InternalLoadObject reads a reference. The object is nil if this machine does not have it, or not yet.
func (r *referenceReader) InternalLoadObject(ar *FArchive, name string) (*UObject, FNetworkGUID) {
	reference := r.resolver.ReadReference(ar, name)
	return reference.Object, FNetworkGUID(reference.GUID)
}

// readReference reads the value of a property or a parameter, which must be of a class that it accepts.
func (r *referenceReader) readReference(ar *FArchive, name string, accepts func(*UObject) bool) *UObject {
	o, guid := r.InternalLoadObject(ar, name)
	if guid == 0 {
		return nil
	}
	r.loaded = append(r.loaded, loadedGUID{guid, o})
	if o != nil && accepts(o) && !isTemplate(o) {
		return o
	}
	if c := r.Connection; c.Driver.trace != nil && r.subject != nil {
		event := trace.ReferenceLost{Conn: c.name(), Object: r.subject, Name: name, Function: r.function}
		event.State, event.GUID = trace.RefUnmapped, uint32(guid)
		if o != nil {
			event.State, event.Target = trace.RefWrongClass, o
		} else if guid.IsStatic() {
			event.State, event.Path = trace.RefNotFound, r.cache.pathOf(guid)
		}
		c.Driver.trace(event)
	}
	return nil
}

// isTemplate reports whether o is an actor class's default object, or part of one. It is in no world, so
// game code that was handed one as an actor could crash, or change the defaults of every later spawn.
func isTemplate(o *UObject) bool {
	actor := outerActor(o)
	return actor != nil && actor.world == nil
}

// anyUnmapped reports whether a spawned object that was named has yet to arrive.
func (r *referenceReader) anyUnmapped() bool {
	return slices.ContainsFunc(r.loaded, func(l loadedGUID) bool { return l.object == nil && l.guid.IsDynamic() })
}
