package ue

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/replay"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// A fieldGroup is this build's names for one row of numbers: a class's leaves, an RPC's parameters, or a class's
// fields. A recording announces each name before it first uses the number, and a playback matches the two by name.
type fieldGroup struct {
	path   string
	fields []namedField   // by this build's number
	byName map[string]int // in lower case
	index  uint32         // in the recording, from 1; 0 until it has been announced
	missed map[string]bool
}

type namedField struct {
	name      string
	checksum  uint32         // of its name and its type
	array     *FRepLayoutCmd // the dynamic array whose element has this leaf, if any
	announced bool
}

// A groupKey has a layout for leaves or parameters, and none for a class's fields.
type groupKey struct {
	class  *UClass
	layout *FRepLayout
}

// fieldTable holds a replay driver's groups.
type fieldTable struct {
	groups map[groupKey]*fieldGroup
	// A recording has these two.
	whole []replay.Group // by index
	fresh []replay.Group // what the next frame is to announce
	// A playback has this.
	recorded replay.Table
}

func (t *fieldTable) group(key groupKey, describe func(*fieldGroup)) *fieldGroup {
	g := t.groups[key]
	if g == nil {
		g = &fieldGroup{byName: map[string]int{}, missed: map[string]bool{}}
		describe(g)
		for number, field := range g.fields {
			g.byName[strings.ToLower(field.name)] = number
		}
		t.groups[key] = g
	}
	return g
}

// namesOf returns the group of an object's own layout, or of the layout of one of its RPCs.
func (c *UNetConnection) namesOf(o *UObject, l *FRepLayout) *fieldGroup {
	class := o.GetClass()
	return c.Driver.replay.fields.group(groupKey{class, l}, func(g *fieldGroup) {
		g.path, g.fields = class.GetPathName(), make([]namedField, len(l.Cmds))
		if l.Owner != &class.UStruct {
			g.path += ":" + l.Owner.GetName()
		}
		g.nameLeaves(l, l.handleToCmdIndex, "", nil)
	})
}

func (g *fieldGroup) nameLeaves(l *FRepLayout, table []int, prefix string, array *FRepLayoutCmd) {
	for _, at := range table {
		cmd := l.Cmds[at]
		name, cppType := prefix+cmd.Name, "TArray"
		if cmd.Type == REPCMD_DynamicArray {
			g.nameLeaves(l, cmd.handleToCmdIndex, name+"[]", cmd)
		} else {
			cppType = cmd.cppType()
		}
		g.fields[at] = namedField{name: name, checksum: replay.Checksum(name, cppType, 0, 0), array: array}
	}
}

// fieldsOf returns the group of a class's RPCs and fast arrays.
func (t *fieldTable) fieldsOf(class *UClass) *fieldGroup {
	return t.group(groupKey{class: class}, func(g *fieldGroup) {
		g.path = class.GetName() + "_ClassNetCache"
		for number := range len(class.NetFields) + len(class.LaterFunctions) {
			field, _ := class.NetField(number)
			cppType := ""
			if p := field.Property; p != nil {
				cppType = newCmd(p, p.Name, 0).cppType()
			}
			checksum := replay.Checksum(field.Name(), cppType, 0, 0)
			g.fields = append(g.fields, namedField{name: field.Name(), checksum: checksum})
		}
	})
}

// cppType spells the type of a value that travels whole, with all that its bits depend on. It is part of the
// file's format.
func (cmd *FRepLayoutCmd) cppType() string {
	switch p := cmd.Property; {
	case cmd.Type == REPCMD_PropertyByte && p.ElementType() == reflect.TypeFor[ENetRole]():
		return "TEnumAsByte<ENetRole>"
	case cmd.Type == REPCMD_PropertyByte && p.Enum.Width() == 8:
		return "uint8"
	case cmd.Type == REPCMD_PropertyByte:
		return fmt.Sprint("uint8:", p.Enum.Width())
	case cmd.Type == REPCMD_DynamicArray:
		return "TArray<" + cmd.parts[0].cppType() + ">"
	case cmd.hasOwnFormat:
		return p.Struct.Type.Name()
	case cmd.Type == REPCMD_Property:
		members := ""
		for _, m := range cmd.parts {
			members += m.cppType() + " " + m.Name + ";"
		}
		return "struct{" + members + "}"
	case cmd.kind == reflect.Float32:
		return "float"
	case cmd.kind == reflect.Float64:
		return "double"
	case cmd.Type == REPCMD_PropertyString:
		return "FString"
	case cmd.Type == REPCMD_PropertyName:
		return "FName"
	case cmd.Type == REPCMD_PropertyObject:
		return "UObject*"
	}
	return cmd.kind.String()
}

// announce sees to it that the recording names a number before the packet that uses it.
func (t *fieldTable) announce(g *fieldGroup, number int) {
	field := &g.fields[number]
	if field.announced {
		return
	}
	field.announced = true
	news := replay.Group{Index: g.index}
	if g.index == 0 {
		g.index = uint32(len(t.whole) + 1)
		news = replay.Group{Index: g.index, Path: g.path, Size: uint32(len(g.fields))}
		t.whole = append(t.whole, news)
	}
	news.Fields = []replay.Field{{Handle: uint32(number), Checksum: field.checksum, Name: field.name}}
	t.fresh = append(t.fresh, news)
	t.whole[g.index-1].Fields = append(t.whole[g.index-1].Fields, news.Fields...)
}

// findField turns a recording's number into this build's. It fails for a field that has since been removed, renamed
// or given another type.
func (r *FObjectReplicator) findField(in *core.FBitReader, g *fieldGroup, recorded int) (number int, found bool) {
	d := r.Connection.Driver
	field, named := d.replay.fields.recorded.Find(g.path).Field(uint32(recorded))
	if !named {
		in.SetError(fmt.Errorf("the recording has no name for number %d of %s", recorded, g.path))
		return 0, false
	}
	number, found = g.byName[strings.ToLower(field.Name)]
	if found && g.fields[number].checksum == field.Checksum {
		return number, true
	}
	if !g.missed[field.Name] {
		g.missed[field.Name] = true
		d.World.report(trace.ReplayFieldSkipped{Object: r.Object, Name: printable(field.Name), Retyped: found})
	}
	return 0, false
}

// writeNamedFieldHeader is serializeFieldHeader for a recording, where the index is one of a group's numbers.
func (d *UNetDriver) writeNamedFieldHeader(body *FOutBunch, class *UClass, index, length int) {
	g, number := d.replay.fields.fieldsOf(class), uint32(index)
	d.replay.fields.announce(g, index)
	body.SerializeInt("FieldNetIndex", &number, uint32(max(len(g.fields), 2)))
	writePacked(body, "NumPayloadBits", length)
}

// readNamedFieldHeader returns the zero field for one that this build lacks.
func (r *FObjectReplicator) readNamedFieldHeader(body *core.FBitReader, length *uint32) (field object.NetField) {
	d, class := r.Connection.Driver, r.Object.GetClass()
	g := d.replay.fields.fieldsOf(class)
	var recorded, size uint32
	if known := d.replay.fields.recorded.Find(g.path); known != nil {
		size = known.Size
	}
	body.SerializeInt("FieldNetIndex", &recorded, max(size, 2))
	body.SerializeIntPacked("NumPayloadBits", length)
	if number, found := r.findField(body, g, int(recorded)); found {
		field, _ = class.NetField(number)
	}
	return field
}
