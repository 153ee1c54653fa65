package lang

import (
	"slices"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

// maxDefaults bounds the bytes in the arrays and strings of a struct's defaults, since every new value copies them.
const maxDefaults = 1 << 10

func (in *Interp) defineStruct(d *decl.Declaration) {
	options := readSpecifiers(d.Settings, netSerialize)
	var members []*object.UProperty
	for _, v := range d.Variables {
		within(v.Name, v.Line, func() {
			if len(v.Specifiers) > 0 && hasPrefixFold(v.Specifiers[0].Path[0], "Replicated") {
				fail("a struct's members replicate with it; remove the specifier, or make it NotReplicated")
			}
			member := in.resolveType(v.Type).Named(v.Name)
			member.NotReplicated = readSpecifiers(v.Specifiers, "NotReplicated").has("NotReplicated")
			members = appendMember(members, member)
		})
	}
	t := object.StructProperty(object.NewScriptStruct(d.Name, members, options.has(netSerialize)))
	in.setDefaults(t, d)
	in.types.set(d.Name, t)
	for _, fn := range d.Functions {
		within(fn.Name, fn.Line, func() { in.addSerializer(t, fn) })
	}
}

// setDefaults works out, once, what each value of a struct starts as.
func (in *Interp) setDefaults(t *object.UProperty, d *decl.Declaration) {
	given := slices.ContainsFunc(d.Variables, func(v *decl.Variable) bool { return v.Initial != nil })
	if !given && !slices.ContainsFunc(t.Struct.PropertyLink, (*object.UProperty).HasDefaults) {
		return
	}
	f, defaults := &frame{in: in}, zero(t)
	for i, v := range d.Variables {
		within(v.Name, v.Line, func() {
			member := defaults.member(t.Struct.PropertyLink[i])
			member.t.InitializeValue(member.Value)
			if v.Initial != nil {
				member.Set(f.settingValue(decl.Setting{Path: []string{v.Name}, Value: v.Initial}, member.t).Value)
			}
			if heapSize(defaults.Value) > maxDefaults {
				fail("a struct's defaults may hold %d KB of arrays and text at most; "+
					"give this default to the variable that holds the struct", maxDefaults>>10)
			}
		})
	}
	t.Struct.Defaults = defaults.Value
}

// fresh returns a new value of type t: zero, but for the defaults of the structs in it.
func fresh(t *object.UProperty) value {
	v := zero(t)
	t.InitializeValue(v.Value)
	return v
}

// initializeElements gives the elements of a new dynamic array their struct's defaults.
func (f *frame) initializeElements(array value) {
	inner := elementOf(array.t)
	if !inner.HasDefaults() {
		return
	}
	size := int64(array.Len()) * int64(checkSize(fresh(inner)))
	if size > maxValueSize {
		failTooLarge()
	}
	f.in.spend(int(size / bytesPerStep))
	for i := range array.Len() {
		inner.InitializeValue(array.Index(i))
	}
}
