package lang

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

// mayChangeValue reports whether an unknown method could change the array, the string or the struct that it is of.
func mayChangeValue(c *cppCall) bool {
	return c.isStatement || hasVerb(c.name, "Add Append Emplace Find Insert Normalize Pop Remove Set")
}

func hasVerb(name, verbs string) bool {
	return slices.ContainsFunc(strings.Fields(verbs), func(verb string) bool { return strings.HasPrefix(name, verb) })
}

// couldReplicate reports whether calling a function on an object of class could change what is sent.
func (in *Interp) couldReplicate(class *object.UClass, name string) bool {
	if fn := class.FindFunction(name); fn != nil && fn.HasAnyFunctionFlags(object.FUNC_Net) {
		return true
	}
	r, found := findRoutine(in.classScopes(class), name, nil)
	if !found || r.isLibrary {
		return in.nativeType(class).methods.has(name) && !isGetter(name) && isA[ue.AActor](class)
	}
	isOwn := func(field object.NetField) bool { return !slices.Contains(goClassOf(class).NetFields, field) }
	return !r.Function.Cpp.Const && !isGetter(name) && slices.ContainsFunc(class.NetFields, isOwn)
}

func goClassOf(class *object.UClass) *object.UClass {
	for !class.IsNative() {
		class = class.Super
	}
	return class
}

// callUnknown skips a call. Its signature is not known either, so a variable that it could fill in becomes unknown.
func (f *frame) callUnknown(c *cppCall, why string) value {
	const readers = "Add Apply Attach Broadcast Draw Execute Has Is Log Play Print Set Spawn Stop " +
		"FMath:: UKismetMathLibrary:: UE_ DRAW_ TRACE_ SCOPE_"
	f.checkArchive(c, why)
	result := unknownBecause("%s", why)
	if c.template != nil {
		result.unknown.t = f.in.pointerTo(c.template)
	}
	_, name := decl.CutName(c.name)
	reads := hasVerb(name[strings.LastIndexByte(name, '_')+1:], readers) || hasVerb(c.name, readers) ||
		isTypeName(c.name)
	for i, arg := range f.arguments(c) {
		v := valueOf(arg)
		if v.t == nil || !v.settable || c.written == nil || f.isConstant(c.written[i]) {
			continue
		}
		isLocal := v.owner == nil && v.cell != nil && (v.kind() != object.KindObject || v.pointer() == nil)
		if v.address && !isThis(c.written[i]) || !reads && isLocal ||
			c.isStatement && hasVerb(name, "Get") && v.kind() != object.KindObject {
			f.spoil(v, unknownBecause("%s may be filled in by %s, which is not modelled", f.code.Text(arg),
				name).unknown)
		}
	}
	return result
}

func isThis(e ast.Expr) bool { return decl.NameOf(e) == "this" }

// isTypeName reports whether a name is spelt as a struct's is, or begins with one: FQuat, FQuat::Slerp.
func isTypeName(name string) bool {
	return len(name) > 1 && (name[0] == 'F' || name[0] == 'T') && name[1] >= 'A' && name[1] <= 'Z'
}

func (f *frame) isConstant(e ast.Expr) bool {
	for member, ok := e.(*ast.SelectorExpr); ok; member, ok = e.(*ast.SelectorExpr) {
		e = member.X
	}
	local := findVariable(f.locals, decl.NameOf(e), exactly)
	return local != nil && local.isConst
}
