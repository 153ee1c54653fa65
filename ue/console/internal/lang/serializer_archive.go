package lang

import (
	"errors"
	"fmt"
	"go/ast"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// An archive is one run of a struct's NetSerialize, and the value of its parameter.
type archive struct {
	*core.FArchive
	self      value
	world     *ue.UWorld
	rehearsal *rehearsal // nil if the bits are real

	fields []field            // so far, in a rehearsal
	read   []trace.MemberRead // the members that loading has set
}

// A field is what one call of the archive moved.
type field struct {
	name        string
	member      *object.UProperty // that it is, or is part of; nil for a local variable
	start, bits int
	aside       bool // it holds references: see rehearsal
}

var archiveCalls = []string{
	"Serialize(x)", "SerializeBits(x, 7)", "SerializeInt(x, 100)", "SerializeIntPacked(x)", "IsSaving()", "IsLoading()",
}

// member finds one of the struct's by its bare name. Its place has a property, and no owner.
func (a *archive) member(name string) (value, bool) {
	if a == nil || a.self.t.Struct.FindProperty(name) == nil {
		return value{}, false
	}
	v := a.self.member(a.self.t.Struct.FindProperty(name))
	v.place = place{settable: true, whole: true, property: v.t}
	return v, true
}

// noteStore records that the function has set target, if that is a member and this is a reading.
func (a *archive) noteStore(target value, how trace.MemberRead) {
	if a == nil || a.IsSaving() || target.property == nil {
		return
	}
	if !target.whole {
		how = trace.MemberRead{}
	}
	how.Name = target.property.Name
	a.read = append(slices.DeleteFunc(a.read, func(m trace.MemberRead) bool { return m.Name == how.Name }), how)
}

func (f *frame) isArchive(v value) bool {
	return f.archive != nil && v.Type() == reflect.TypeFor[*archive]()
}

func (f *frame) callArchive(name string, e *ast.CallExpr) value {
	i := slices.IndexFunc(archiveCalls, func(example string) bool { return hasPrefixFold(example, name+"(") })
	if i < 0 {
		fail("an archive has no function %s; it has %s", name, strings.Join(archiveCalls, ", "))
	}
	name, params, _ := strings.Cut(strings.TrimSuffix(archiveCalls[i], ")"), "(")
	count := len(strings.Fields(params))
	builtin{example: archiveCalls[i], least: count, most: count}.checkArguments(name, e)
	if count == 0 {
		return makeBool(f.archive.IsLoading() == (name == "IsLoading"))
	}
	f.serializeField(name, e)
	return value{}
}

func (f *frame) serializeField(call string, e *ast.CallExpr) {
	a, x := f.archive, f.fieldArgument(e.Args[0])
	moved := field{name: f.code.Text(e.Args[0]), member: x.property, start: a.Pos()}
	var how trace.MemberRead
	switch {
	case call != "Serialize":
		how = f.serializeNarrow(call, moved.name, x, e)
	case a.rehearsal != nil && contains(x.t, object.KindObject):
		moved.aside = true
		f.passAside(x)
	default:
		f.in.spend(engineSteps + checkSize(x)/4)
		f.engine(call, func() { ue.NetSerializeItem(a.FArchive, moved.name, x.t, x.Value) })
	}
	a.noteStore(x, how)
	if moved.bits = a.Pos() - moved.start; a.rehearsal != nil {
		a.fields = append(a.fields, moved)
	}
}

// fieldArgument evaluates what is to be written, or read into.
func (f *frame) fieldArgument(e ast.Expr) value {
	x := f.eval(e)
	switch {
	case x.t == nil:
		fail("%s cannot be serialized; pass a member or a variable", f.code.Text(e))
	case f.archive.IsSaving() && x.owner == nil && x.property != nil && x.property.NotReplicated:
		fail("%s is NotReplicated, so the server keeps no copy of it to send; remove that specifier", x.property.Name)
	case f.archive.IsSaving() && x.constant:
		return f.settle(x)
	case f.archive.IsSaving():
	case !x.settable:
		fail("when loading, %s has nowhere to put what is read; pass a member or a variable", f.code.Text(e))
	case x.owner != nil || x.global:
		f.change()
	}
	return x
}

// serializeNarrow moves a whole number in fewer bits than its type has. The bits that do not fit are dropped.
func (f *frame) serializeNarrow(call, name string, x value, e *ast.CallExpr) trace.MemberRead {
	if !x.isInteger() && x.kind() != object.KindBool {
		fail("%s takes a whole number, a bool or an enum, and %s is of type %s; use Serialize, or convert it first",
			call, name, typeName(x.t))
	}
	a, n := f.archive, uint64(0)
	if x.isInteger() {
		n = uint64(x.int())
	} else if x.Bool() {
		n = 1
	}
	low, size := uint32(n), 8*int(x.Type().Size())
	var how trace.MemberRead
	switch call {
	case "SerializeBits":
		width := f.integer(e.Args[1], "the number of bits")
		if width < 0 || width > size {
			fail("%s has %d bits, so from 0 to %[2]d of them can be serialized, and not %d", name, size, width)
		}
		core.SerializeBits(a.FArchive, name, &n, width)
		if width < size {
			how = trace.MemberRead{Call: fmt.Sprintf("%s(%s, %d)", call, name, width), Highest: 1<<width - 1}
		}
	case "SerializeInt":
		limit := f.evalAs(e.Args[1], int64Type, "the limit").Int()
		if limit < 1 || limit > math.MaxUint32 {
			fail("SerializeInt's limit is one more than the highest value: from 1 to %d, and not %d",
				uint32(math.MaxUint32), limit)
		}
		a.SerializeInt(name, &low, uint32(limit))
		n = uint64(low)
		how = trace.MemberRead{Call: fmt.Sprintf("%s(%s, %d)", call, name, limit), Highest: uint64(limit - 1)}
	default:
		a.SerializeIntPacked(name, &low)
		n = uint64(low)
	}
	if a.IsLoading() && x.isInteger() {
		x.Set(makeInt(x.t, int64(n)).Value)
	} else if a.IsLoading() {
		x.SetBool(n != 0)
	}
	return how
}

func (f *frame) passAside(x value) {
	a, trial := f.archive, f.archive.rehearsal
	switch {
	case a.IsSaving():
		trial.aside = append(trial.aside, f.copy(x))
	case len(trial.aside) > 0 && trial.aside[0].Type() == x.Type():
		x.Set(trial.aside[0].Value)
		trial.aside = trial.aside[1:]
	default:
		a.SetError(errors.New("no such reference was written"))
	}
}
