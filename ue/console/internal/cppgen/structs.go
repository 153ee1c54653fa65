package cppgen

import (
	"cmp"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/internal/hook"
)

func (u *unit) printEnum() {
	u.header.line("UENUM()")
	u.header.line("enum class %s : uint8", u.name)
	u.header.block(";", func() {
		for _, value := range u.d.EnumValues {
			u.header.line("%s,", value)
		}
	})
}

const serializerParameters = "(FArchive& Ar, UPackageMap* Map, bool& bOutSuccess)"

func serializesItself(d *decl.Declaration) bool {
	return has(d.Settings, "NetSerialize") || len(d.Functions) > 0
}

func (u *unit) printStruct() {
	h, self := &u.header, u.named(u.d.Name)
	h.line("USTRUCT()")
	if u.isItem(self) {
		h.line("struct %s : public FFastArraySerializerItem", u.name)
	} else {
		h.line("struct %s", u.name)
	}
	h.block(";", func() {
		h.line("GENERATED_BODY()")
		if u.isItem(self) && len(u.d.Variables) > 0 {
			u.printItemConstructors(self)
		}
		for _, v := range u.d.Variables {
			h.gap()
			if has(v.Specifiers, "NotReplicated") {
				h.line("UPROPERTY(NotReplicated)")
			} else {
				h.line("UPROPERTY()")
			}
			u.printMember(v)
		}
		if serializesItself(u.d) {
			h.gap()
			h.line("bool NetSerialize%s;", serializerParameters)
		}
	})
	if serializesItself(u.d) {
		u.printTraits(u.name, "WithNetSerializer")
		u.printSerializer(self)
	}
}

// printItemConstructors stands in for the braces that a struct with no parent can be made with.
func (u *unit) printItemConstructors(self typ) {
	var params, sets []string
	for _, f := range u.fieldsOf(self) {
		if f.kind != isFixed {
			params = append(params, u.spellParameter(f.typ, false)+" In"+f.name)
			sets = append(sets, f.name+"(In"+f.name+")")
		}
	}
	u.header.gap()
	u.header.line("%s() = default;", u.name)
	if len(params) > 0 {
		u.header.line("%s(%s) : %s {}", u.name, strings.Join(params, ", "), strings.Join(sets, ", "))
	}
}

// printMember declares a variable, with its initial value if that needs no statement.
func (u *unit) printMember(v *decl.Variable) {
	t, initial := u.ofVariable(u.d, v), ""
	declared := u.spellMember(t) + " " + v.Name
	switch {
	case t.kind == isFixed:
		declared, initial = u.spellMember(t.element())+" "+v.Name+"["+itoa(t.length)+"]", "{}"
	case t.kind != isObject:
		initial = u.zero(t)
	}
	if v.Initial != nil && t.kind != isFast {
		initial = cmp.Or(u.newBody(nil, &writer{}).initializer(v.Initial, t), initial)
	}
	if u.mutable[v.Name] {
		declared = "mutable " + declared
	}
	if initial != "" {
		declared += " = " + initial
	}
	u.header.line("%s;", declared)
}

func (u *unit) printTraits(name, trait string) {
	u.header.gap()
	u.header.line("template<>")
	u.header.line("struct TStructOpsTypeTraits<%s> : public TStructOpsTypeTraitsBase2<%[1]s>", name)
	u.header.block(";", func() { u.header.line("enum { %s = true };", trait) })
}

func (u *unit) printSerializer(self typ) {
	u.source.line("bool %s::NetSerialize%s", u.name, serializerParameters)
	u.source.block("", func() {
		b := u.newBody(nil, &u.source)
		b.returns = "return true;"
		b.line("bOutSuccess = true;")
		for _, fn := range u.d.Functions {
			b.code, b.archive = fn.Code, fn.Params[0].Name
			b.statements(fn.Code.Body.List)
		}
		for i, f := range u.fieldsOf(self) {
			if len(u.d.Functions) == 0 && !has(u.d.Variables[i].Specifiers, "NotReplicated") {
				b.serialize(operand(f.name, f.typ))
			}
		}
		b.line("return true;")
	})
}

// serialize writes a value as a property of its type is written, which << alone does not do for every type.
func (b *body) serialize(v value) {
	switch {
	case v.kind == isBool:
		b.line("Ar.SerializeBits(&%s, 1);", v.text)
	case v.kind == isEnum:
		b.line("Ar.SerializeBits(&%s, %d);", v.text, max(1, bitsFor(len(valuesOf(v.typ))-1)))
	case v.kind == isFixed:
		for i := range v.length {
			b.serialize(operand(v.text+"["+itoa(i)+"]", v.element()))
		}
	case v.kind == isStruct && v.d != nil && !serializesItself(v.d):
		for i, f := range b.fieldsOf(v.typ) {
			if !has(v.d.Variables[i].Specifiers, "NotReplicated") {
				b.serialize(operand(v.text+"."+f.name, f.typ))
			}
		}
	case v.kind == isStruct:
		b.line("%s.NetSerialize(Ar, Map, bOutSuccess);", v.text)
	default:
		b.line("Ar << %s;", v.text)
	}
}

// itemCallbacks returns the class's functions that the engine calls for the items of a fast array.
func (u *unit) itemCallbacks(v *decl.Variable) (callbacks []*decl.Function) {
	for _, fn := range u.d.Functions {
		if array, h := hook.FindForItem(fn.Name); h != nil && strings.EqualFold(array, v.Name) {
			callbacks = append(callbacks, fn)
		}
	}
	return callbacks
}

// functionName is what C++ calls a function. It differs only where the prompt's name is one that the engine looks for.
func functionName(name string) string {
	array, h := hook.FindForItem(name)
	switch h {
	case hook.PostReplicatedAdd:
		return "OnAddedTo" + array
	case hook.PostReplicatedChange:
		return "OnChangedIn" + array
	case hook.PreReplicatedRemove:
		return "OnRemovingFrom" + array
	}
	return name
}

// printFastArray declares the struct around a fast array's items. It passes the engine's calls on to its owner.
func (u *unit) printFastArray(v *decl.Variable) {
	h, t, callbacks := &u.header, u.ofVariable(u.d, v), u.itemCallbacks(v)
	const parameters = "(const TArrayView<int32>& Indices, int32 FinalSize)"
	h.line("USTRUCT()")
	h.line("struct %s : public FFastArraySerializer", t.name)
	h.block(";", func() {
		h.line("GENERATED_BODY()\n")
		h.line("UPROPERTY()")
		h.line("TArray<%s> Items;\n", u.use(t.element()))
		if len(callbacks) > 0 {
			h.line("UPROPERTY(NotReplicated)")
			h.line("TObjectPtr<class %s> Owner;\n", u.name)
		}
		for _, fn := range callbacks {
			_, callback := hook.FindForItem(fn.Name)
			h.line("void %s%s;", callback.Name, parameters)
			u.source.line("void %s::%s%s", t.name, callback.Name, parameters)
			u.source.block("\n", func() {
				u.source.line("for (const int32 Index : Indices)")
				u.source.block("", func() {
					u.source.line("Owner->%s(%s);", functionName(fn.Name), pick(len(fn.Params) > 0, "Items[Index]", ""))
				})
			})
		}
		h.gap()
		h.line("bool NetDeltaSerialize(FNetDeltaSerializeInfo& DeltaParms)")
		h.block("", func() {
			h.line("return FastArrayDeltaSerialize<%s, %s>(Items, DeltaParms, *this);", t.elem.name, t.name)
		})
	})
	u.printTraits(t.name, "WithNetDeltaSerializer")
	h.gap()
}
