package ue

import (
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/replbook/replbook/ue/object"
)

// FRepLayout is a type, flattened into the leaves that replicate. There is one for each class and for
// each RPC, not one for each object. Both ends build the same, so a leaf can be named on the wire by its
// position, which is called its handle.
type FRepLayout struct {
	Owner *object.UStruct
	// Parents has an entry for each replicated property, or each element of a fixed one. Conditions and
	// OnReps belong to these. For a class, it is indexed by RepIndex.
	Parents []FRepParentCmd
	// Cmds has an entry for each leaf. A dynamic array's is followed by the leaves of one element, however
	// many it holds, and then by a REPCMD_Return.
	Cmds []*FRepLayoutCmd

	// handleToCmdIndex says where in Cmds handle h is, at h-1. The two numberings part at the first dynamic array.
	handleToCmdIndex []int
	shadowType       reflect.Type     // a struct of just the replicated properties
	fastArrays       []*FRepParentCmd // those that are listed, in order
	roles            []*FRepParentCmd // an actor's RemoteRole and Role; empty for any other class
	recent           changelistPool
}

// FRepParentCmd is one property of the class.
type FRepParentCmd struct {
	Name       string // with its index, if it is an element of a fixed array
	Property   *UProperty
	ArrayIndex int
	// CmdStart and CmdEnd bound its entries in Cmds. A fast array has none.
	CmdStart, CmdEnd int
	// IsLifetime says that GetLifetimeReplicatedProps listed it. If not, it has handles and is never sent.
	IsLifetime bool
	isRole     bool // it differs between connections, and so has no part in the shared history
	FDoRepLifetimeParams

	offset, shadowOffset uintptr
	repNotify            *UFunction     // nil if it has no OnRep
	fastArray            *FRepLayoutCmd // describes a fast array as one value, for its items' sake; otherwise nil
	warnedOfEarlyWrite   bool
	fieldIndex           int // a fast array's place in NetFields
}

// ERepLayoutCmdType says how a leaf is compared, copied and serialized.
type ERepLayoutCmdType uint8

// The types of leaf.
const (
	REPCMD_DynamicArray ERepLayoutCmdType = iota
	REPCMD_Return                         // ends the Cmds of a dynamic array's element
	REPCMD_Property                       // a struct that travels whole, as one with NetSerialize does
	REPCMD_PropertyBool
	REPCMD_PropertyInt
	REPCMD_PropertyFloat
	REPCMD_PropertyByte // an enum
	REPCMD_PropertyString
	REPCMD_PropertyName
	REPCMD_PropertyObject
)

func (t ERepLayoutCmdType) String() string {
	return "REPCMD_" + [...]string{
		"DynamicArray", "Return", "Property", "PropertyBool", "PropertyInt", "PropertyFloat",
		"PropertyByte", "PropertyString", "PropertyName", "PropertyObject",
	}[t]
}

// FRepLayoutCmd is one leaf: the smallest thing that is compared and sent. Inside a dynamic array, its
// name, offsets and handle are all relative to the element.
type FRepLayoutCmd struct {
	Type           ERepLayoutCmdType
	Offset         uintptr // in the object
	ShadowOffset   uintptr // in a shadow buffer
	RelativeHandle int
	EndCmd         int // where in Cmds the next leaf is: for a dynamic array, past its REPCMD_Return

	valueShape // how big the value is, and what is inside it

	ParentIndex int
	Name        string // such as Ammo, Pos.X or Slots[2]
	Property    *UProperty

	// A dynamic array has these too.
	ElementSize      uintptr
	handleToCmdIndex []int // where in Cmds the leaves of its element are; never empty
}

// GetObjectClassRepLayout returns a class's layout, and builds it the first time.
func (d *UNetDriver) GetObjectClassRepLayout(class *UClass) *FRepLayout {
	layout := d.RepLayoutMap[&class.UStruct]
	if layout == nil {
		layout = new(FRepLayout)
		layout.InitFromObjectClass(class)
		if d.settings.AutoRegisterReplicatedProperties {
			layout.registerForgotten(class)
		}
		d.RepLayoutMap[&class.UStruct] = layout
	}
	return layout
}

// InitFromObjectClass builds the layout of a class. This is all the reflection that its properties will
// ever need.
func (l *FRepLayout) InitFromObjectClass(class *UClass) {
	l.Owner = &class.UStruct
	l.Parents = make([]FRepParentCmd, 0, len(class.ClassReps))
	shadowOffsets := l.layOutShadow(class)
	var leaves []*FRepLayoutCmd
	for _, rep := range class.ClassReps {
		l.addParent(&leaves, rep.Property, rep.Index, shadowOffsets[rep.Property])
	}
	l.handleToCmdIndex = l.buildHandleToCmdIndexTable_r(0)
	for _, listed := range class.Lifetime {
		parent := &l.Parents[listed.RepIndex]
		parent.IsLifetime, parent.FDoRepLifetimeParams = true, listed.FDoRepLifetimeParams
	}
	for i := range l.Parents {
		l.linkParent(class, &l.Parents[i])
	}
}

// registerForgotten lists, with no condition, each property that GetLifetimeReplicatedProps left out.
func (l *FRepLayout) registerForgotten(class *UClass) {
	l.fastArrays, l.roles = nil, nil
	for i := range l.Parents {
		l.Parents[i].IsLifetime = true
		l.linkParent(class, &l.Parents[i])
	}
}

// addParent adds a property, or one element of a fixed array, and its Cmds.
func (l *FRepLayout) addParent(leaves *[]*FRepLayoutCmd, p *UProperty, index int, shadowOffset uintptr) {
	within := uintptr(index) * p.ElementType().Size()
	parent := FRepParentCmd{
		Name: elementName(p, index), Property: p, ArrayIndex: index, CmdStart: len(l.Cmds),
		offset: p.Offset + within, shadowOffset: shadowOffset + within,
	}
	if p.Kind == object.KindStruct && p.Struct.FastArrayItems != nil {
		parent.fastArray = newCmd(p, parent.Name, parent.offset)
		parent.fastArray.ShadowOffset = parent.shadowOffset
	} else {
		l.InitFromProperty_r(leaves, p, parent.Name, parent.offset, parent.shadowOffset)
	}
	parent.CmdEnd = len(l.Cmds)
	l.Parents = append(l.Parents, parent)
}

// InitFromProperty_r adds the Cmds of one value. Handles count along leaves, which each dynamic array starts
// afresh. A plain struct vanishes into its members, which is why they can arrive apart.
func (l *FRepLayout) InitFromProperty_r(
	leaves *[]*FRepLayoutCmd, p *UProperty, name string, offset, shadowOffset uintptr,
) {
	if p.Kind == object.KindStruct && !p.Struct.NetSerialize {
		for _, m := range replicatedMembers(p.Struct) {
			l.InitFromProperty_r(leaves, m.property, name+"."+m.name, offset+m.offset, shadowOffset+m.offset)
		}
		return
	}
	cmd := newCmd(p, name, offset)
	l.Cmds = append(l.Cmds, cmd)
	*leaves = append(*leaves, cmd)
	cmd.RelativeHandle = len(*leaves)
	cmd.ShadowOffset = shadowOffset
	cmd.ParentIndex = len(l.Parents)

	if cmd.Type == REPCMD_DynamicArray {
		var elementLeaves []*FRepLayoutCmd
		l.InitFromProperty_r(&elementLeaves, p.Array.Inner, "", 0, 0)
		l.Cmds = append(l.Cmds, &FRepLayoutCmd{Type: REPCMD_Return, ParentIndex: cmd.ParentIndex})
	}
	cmd.EndCmd = len(l.Cmds)
}

// buildHandleToCmdIndexTable_r lists where each leaf is, from Cmds[start] to the end of its element or of
// the layout. It gives each dynamic array among them a table of its own.
func (l *FRepLayout) buildHandleToCmdIndexTable_r(start int) (table []int) {
	for at := start; at < len(l.Cmds) && l.Cmds[at].Type != REPCMD_Return; at = l.Cmds[at].EndCmd {
		table = append(table, at)
		if cmd := l.Cmds[at]; cmd.Type == REPCMD_DynamicArray {
			cmd.handleToCmdIndex = l.buildHandleToCmdIndexTable_r(at + 1)
		}
	}
	return table
}

// layOutShadow builds the type of the class's shadow buffers, and returns each property's offset in it.
func (l *FRepLayout) layOutShadow(class *UClass) map[*UProperty]uintptr {
	var fields []reflect.StructField
	var properties []*UProperty
	for _, p := range class.PropertyLink {
		if p.Replicated {
			fields = append(fields, reflect.StructField{Name: fmt.Sprint("Property", p.RepIndex), Type: p.Type})
			properties = append(properties, p)
		}
	}
	l.shadowType = reflect.StructOf(fields)
	offsets := map[*UProperty]uintptr{}
	for i, p := range properties {
		offsets[p] = l.shadowType.Field(i).Offset
	}
	return offsets
}

// linkParent finds what a property needs beyond its leaves.
func (l *FRepLayout) linkParent(class *UClass, parent *FRepParentCmd) {
	p := parent.Property
	if p.RepNotifyFunc != "" {
		parent.repNotify = class.FindFunction(p.RepNotifyFunc)
	}
	switch {
	case parent.fastArray != nil && parent.IsLifetime:
		parent.fieldIndex = slices.Index(class.NetFields, object.NetField{Property: p})
		l.fastArrays = append(l.fastArrays, parent)
	case p.Type == reflect.TypeFor[ENetRole]() && p.Owner.Type == reflect.TypeFor[AActor]():
		parent.isRole = true
		l.roles = append(l.roles, parent)
	}
}

// cmdOf returns the leaf that has a handle, outside any dynamic array.
func (l *FRepLayout) cmdOf(handle int) *FRepLayoutCmd { return l.Cmds[l.handleToCmdIndex[handle-1]] }

// elementCmd decodes a handle inside a dynamic array. Handles there run on from element to element, as
// if the array were one long struct.
func (l *FRepLayout) elementCmd(array *FRepLayoutCmd, handle int) (index int, leaf *FRepLayoutCmd) {
	leavesPerElement := len(array.handleToCmdIndex)
	index = (handle - 1) / leavesPerElement
	within := (handle - 1) % leavesPerElement
	return index, l.Cmds[array.handleToCmdIndex[within]]
}

// leaves yields the Cmds from start up to end, and steps over those of a dynamic array's element.
func (l *FRepLayout) leaves(start, end int) iter.Seq[*FRepLayoutCmd] {
	return func(yield func(*FRepLayoutCmd) bool) {
		for at := start; at < end; at = l.Cmds[at].EndCmd {
			if !yield(l.Cmds[at]) {
				return
			}
		}
	}
}

// hasReferences reports whether any of the layout's values may hold a NetGUID.
func (l *FRepLayout) hasReferences() bool {
	return slices.ContainsFunc(l.Cmds, func(cmd *FRepLayoutCmd) bool { return cmd.hasReferences })
}

func elementName(p *UProperty, index int) string {
	if p.Type.Kind() == reflect.Array {
		return fmt.Sprintf("%s[%d]", p.Name, index)
	}
	return p.Name
}

// An element says where a leaf is: in which dynamic array, and at what index. The zero value is in none.
type element struct {
	array string // its path, such as Items or Bags[2].Items
	index int
}

// path names a leaf of the element. It is slow, so call it only when somebody will read the name.
func (e element) path(leaf *FRepLayoutCmd) string {
	if e.array == "" {
		return leaf.Name
	}
	return fmt.Sprintf("%s[%d]%s", e.array, e.index, leaf.Name)
}

// pathIf is path if the name is wanted, and otherwise costs nothing.
func (e element) pathIf(wanted bool, leaf *FRepLayoutCmd) string {
	if !wanted {
		return leaf.Name
	}
	return e.path(leaf)
}
