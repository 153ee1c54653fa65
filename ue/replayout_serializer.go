package ue

import (
	"reflect"

	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// NetSerializeItem moves an addressable value of a property's type, in the form that it has inside a struct that
// travels whole. It is for a UScriptStruct's Serializer. The name labels its bits.
func NetSerializeItem(ar *FArchive, name string, p *UProperty, value reflect.Value) {
	cmd := newCmd(p, name, 0)
	for i := range p.ArrayDim {
		cmd.serialize(ar, name, mem.OfValue(value).Add(uintptr(i)*cmd.size))
	}
}

// GetConnection returns the connection whose references the map translates.
func (m *UPackageMapClient) GetConnection() *UNetConnection { return m.Connection }

// callSerializer runs the NetSerialize of a struct that was declared at run time.
func callSerializer(ar *FArchive, s *object.UScriptStruct, at mem.Addr) {
	members := s.Serializer(ar, at.Value(s.Type))
	reader, ok := ar.PackageMap.(*referenceReader)
	if ok && ar.Err() == nil && reader.Connection.Driver.trace != nil {
		reader.Connection.Driver.trace(trace.StructRead{Struct: s.GetName(), Members: members})
	}
}

// initializeElements gives an array's new elements, those from an index on, their struct's defaults.
func initializeElements(array mem.Addr, inner *UProperty, from int) {
	for i := from; i < array.Len() && inner.HasDefaults(); i++ {
		inner.InitializeValue(array.Index(i, inner.Type.Size()).Value(inner.Type))
	}
}

// newParameters returns a function's parameters, each zero but for the defaults of its struct.
func (l *FRepLayout) newParameters() mem.Addr {
	parms := mem.New(l.Owner.Type)
	for _, p := range l.Owner.PropertyLink {
		if p.HasDefaults() {
			p.InitializeValue(parms.Add(p.Offset).Value(p.Type))
		}
	}
	return parms
}
