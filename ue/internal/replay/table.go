package replay

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/hardcoded"
)

// A Group names the numbers that stand for a class's properties, for its RPCs, or for one RPC's parameters. A
// live connection needs none, since both ends are one build. A recording must outlive the build that made it.
type Group struct {
	Index  uint32
	Path   string // in a frame, empty unless this is the group's first appearance
	Size   uint32 // how many handles there are, named yet or not
	Fields []Field
}

// A Field is the name of one handle. A property's handle is one greater in a packet, where 0 ends a list.
type Field struct {
	Handle, Checksum uint32
	Name             string
}

// Checksum is Unreal's for a property: a CRC of its name, its C++ type and its place in a fixed array, which
// starts from the checksum of the struct or array that it is in, or from 0.
func Checksum(name, cppType string, staticArrayIndex, parent uint32) uint32 {
	data := make([]byte, 0, 256)
	for _, r := range strings.ToLower(name + cppType) {
		data = binary.LittleEndian.AppendUint32(data, uint32(r))
	}
	return crc32.Update(parent, crc32.IEEETable, binary.LittleEndian.AppendUint32(data, staticArrayIndex))
}

// A Table gathers the groups as a recording announces them. Its zero value is empty.
type Table struct {
	byIndex map[uint32]*KnownGroup
	byPath  map[string]*KnownGroup
}

// A KnownGroup is all that has been announced of a group.
type KnownGroup struct {
	Path   string
	Size   uint32
	fields map[uint32]Field
}

// Field returns the field that has a handle, if it has been named. g may be nil.
func (g *KnownGroup) Field(handle uint32) (Field, bool) {
	if g == nil {
		return Field{}, false
	}
	field, ok := g.fields[handle]
	return field, ok
}

// Add takes in the groups of a frame or a checkpoint. Fields of a group that was never given a path are dropped.
func (t *Table) Add(groups []Group) {
	if t.byIndex == nil {
		t.byIndex, t.byPath = map[uint32]*KnownGroup{}, map[string]*KnownGroup{}
	}
	for _, group := range groups {
		known := t.byIndex[group.Index]
		if group.Path != "" && (known == nil || known.Path != group.Path) {
			known = &KnownGroup{Path: group.Path, Size: group.Size, fields: map[uint32]Field{}}
			t.byIndex[group.Index], t.byPath[group.Path] = known, known
		}
		if known == nil {
			continue
		}
		for _, field := range group.Fields {
			known.fields[field.Handle] = field
		}
	}
}

// Find returns the group with a path, or nil.
func (t *Table) Find(path string) *KnownGroup { return t.byPath[path] }

// serializeField moves a flag, and if that is set, a field. It reports the flag.
func serializeField(ar *core.FArchive, present bool, f *Field) bool {
	if !flag(ar, present, 8) {
		return false
	}
	ar.SerializeIntPacked("", &f.Handle)
	u32(ar, &f.Checksum)
	if flag(ar, false, 8) { // a name that is compiled into Unreal
		var index uint32
		packed(ar, &index)
		f.Name = hardcoded.Name(index)
		return true
	}
	var number int32
	ar.SerializeString("", &f.Name)
	ar.SerializeInt32("", &number)
	if number > 0 {
		f.Name += fmt.Sprint("_", number-1)
	}
	return true
}

// serializeNewFields moves a frame's additions to the table, which has an entry for each field.
func serializeNewFields(ar *core.FArchive, groups *[]Group) {
	var entries []Group
	for _, group := range *groups {
		entries = append(entries, group)
		for i := 1; i < len(group.Fields); i++ {
			entries = append(entries, Group{Index: group.Index, Fields: group.Fields[i:]})
		}
	}
	list(ar, packed, &entries, serializeEntry)
	if ar.IsSaving() {
		return
	}
	for _, entry := range entries {
		if last := len(*groups) - 1; last >= 0 && (*groups)[last].Index == entry.Index && entry.Path == "" {
			(*groups)[last].Fields = append((*groups)[last].Fields, entry.Fields...)
		} else {
			*groups = append(*groups, entry)
		}
	}
}

// serializeEntry moves a group with its first field.
func serializeEntry(ar *core.FArchive, g *Group) {
	var isNew uint32
	if g.Path != "" {
		isNew = 1
	}
	packed(ar, &g.Index)
	packed(ar, &isNew)
	if isNew != 0 {
		ar.SerializeString("", &g.Path)
		packed(ar, &g.Size)
	}
	var field Field
	if len(g.Fields) > 0 {
		field = g.Fields[0]
	}
	if serializeField(ar, len(g.Fields) > 0, &field) && ar.IsLoading() {
		g.Fields = []Field{field}
	}
}

// serializeWholeGroup moves a checkpoint's group, which has a place for every handle.
func serializeWholeGroup(ar *core.FArchive, g *Group) {
	ar.SerializeString("", &g.Path)
	packed(ar, &g.Index)
	packed(ar, &g.Size)
	unwritten := slices.SortedFunc(slices.Values(g.Fields), func(a, b Field) int {
		return cmp.Compare(a.Handle, b.Handle)
	})
	for handle := uint32(0); handle < g.Size && ar.Err() == nil; handle++ {
		var field Field
		present := len(unwritten) > 0 && unwritten[0].Handle == handle
		if present {
			field, unwritten = unwritten[0], unwritten[1:]
		}
		if serializeField(ar, present, &field) && ar.IsLoading() {
			g.Fields = append(g.Fields, field)
		}
	}
}
