package ue

import (
	"reflect"

	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/object"
)

// GetFunctionRepLayout returns the layout of an RPC's parameters, and builds it the first time.
func (d *UNetDriver) GetFunctionRepLayout(fn *UFunction) *FRepLayout {
	layout := d.RepLayoutMap[&fn.UStruct]
	if layout == nil {
		layout = new(FRepLayout)
		layout.InitFromFunction(fn)
		layout.handleToCmdIndex = layout.buildHandleToCmdIndexTable_r(0) // for replays, where parameters have handles
		d.RepLayoutMap[&fn.UStruct] = layout
	}
	return layout
}

// InitFromFunction builds a layout whose parents are a function's parameters.
func (l *FRepLayout) InitFromFunction(fn *UFunction) {
	l.Owner = &fn.UStruct
	var leaves []*FRepLayoutCmd
	for _, p := range fn.PropertyLink {
		for i := range p.ArrayDim {
			l.addParent(&leaves, p, i, 0)
		}
	}
}

// SendPropertiesForRPC writes a call's arguments. There are no handles, since every parameter is there and
// in order, and no shadow: each is compared with zero, and if it is zero costs one bit.
func (l *FRepLayout) SendPropertiesForRPC(ar *FArchive, args []reflect.Value) {
	l.serializeParameters(ar, l.parametersOf(args))
}

func (l *FRepLayout) parametersOf(args []reflect.Value) mem.Addr {
	parms := mem.New(l.Owner.Type)
	for i, p := range l.Owner.PropertyLink {
		parms.Add(p.Offset).Value(p.Type).Set(args[i])
	}
	return parms
}

// ReceivePropertiesForRPC reads a call's arguments.
func (l *FRepLayout) ReceivePropertiesForRPC(ar *FArchive) []reflect.Value {
	parms := l.newParameters()
	l.serializeParameters(ar, parms)
	return l.argumentsIn(parms)
}

func (l *FRepLayout) argumentsIn(parms mem.Addr) []reflect.Value {
	args := make([]reflect.Value, len(l.Owner.PropertyLink))
	for i, p := range l.Owner.PropertyLink {
		args[i] = parms.Add(p.Offset).Value(p.Type)
	}
	return args
}

// serializeParameters writes or reads the parameters at parms. When reading, they start as newParameters.
func (l *FRepLayout) serializeParameters(ar *FArchive, parms mem.Addr) {
	zero := l.newParameters()
	for _, parent := range l.Parents {
		sent := parent.Property.Kind == object.KindBool // a bool is its own flag
		if !sent {
			for cmd := range l.leaves(parent.CmdStart, parent.CmdEnd) {
				sent = sent || !PropertiesAreIdentical(cmd, parms.Add(cmd.Offset), zero.Add(cmd.Offset))
			}
			ar.SerializeBool("parameter is not zero", &sent)
		}
		if sent {
			for cmd := range l.leaves(parent.CmdStart, parent.CmdEnd) {
				cmd.serialize(ar, cmd.Name, parms.Add(cmd.Offset))
			}
		}
	}
}
