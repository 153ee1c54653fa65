package cppgen

import (
	"fmt"
	"go/ast"
	"go/token"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue/internal/hook"
)

// builtin writes a call of one of the prompt's own functions, by its name in lower case.
func (b *body) builtin(name string, e *ast.CallExpr, want typ) (value, bool) {
	if name == "print" {
		return b.log(e.Args), true
	} else if len(e.Args) == 0 {
		return b.worldGetter(name)
	}
	for _, group := range []func(string, *ast.CallExpr, typ) value{
		b.valueBuiltin, b.objectBuiltin, b.markBuiltin, b.irisBuiltin,
	} {
		if v := group(name, e, want); v.text != "" {
			return v, true
		}
	}
	return value{}, false
}

func (b *body) worldGetter(name string) (value, bool) {
	m, ok := b.method(b.named("Actor"), name)
	switch name {
	case "getworld":
		return operand("GetWorld()", m.result), ok
	case "getnetmode":
		return operand("GetWorld()->GetNetMode()", m.result), ok
	}
	return value{}, false
}

func (b *body) valueBuiltin(name string, e *ast.CallExpr, want typ) value {
	switch first := e.Args[0]; name {
	case "len":
		return length(b.expr(first, typ{}))
	case "make":
		return b.make("Array", e)
	case "append", "remove":
		if array := b.store("Array", items(b.expr(first, want))); array.isList() {
			b.edit(array, e)
			return array
		}
	case "abs":
		v := b.expr(first, typ{})
		return operand("FMath::Abs("+v.text+")", v.typ)
	case "sqrt":
		return operand("FMath::Sqrt("+b.cast(first, floatType).text+")", floatType)
	case "min", "max":
		return b.extreme("FMath::"+capital(name), e.Args, want)
	case "expect":
		return operand("check("+b.as(first, boolType).text+")", typ{})
	case "isvalid":
		return operand("IsValid("+b.expr(first, typ{}).text+")", boolType)
	}
	return value{}
}

// extreme gives every argument one type, which FMath's templates demand.
func (b *body) extreme(function string, args []ast.Expr, want typ) value {
	t, settled := intType, false
	for _, arg := range args {
		if v := b.inPlace(arg, typ{}); t.kind != isFloat && (v.kind == isFloat || !settled && !v.constant) {
			t, settled = v.typ, !v.constant
		}
	}
	if !settled && want.kind == isFloat {
		t = want
	}
	text := ""
	for i, arg := range args {
		v := b.expr(arg, t)
		if v.name != t.name && t.isNumber() {
			v = b.cast(arg, t)
		}
		if i == 0 {
			text = v.text
		} else {
			text = function + "(" + text + ", " + v.text + ")"
		}
	}
	return operand(text, t)
}

// classArgument returns the class that an argument names. If that is only known as it runs, passed is the argument.
func (b *body) classArgument(e ast.Expr) (class typ, passed []string) {
	v := b.expr(e, typ{kind: isClass})
	if v.class == nil {
		v.typ = b.named("Object")
	}
	if v.kind = isObject; !strings.HasSuffix(v.text, "::StaticClass()") {
		passed = []string{v.text}
	}
	return v.typ, passed
}

func (b *body) objectBuiltin(name string, e *ast.CallExpr, _ typ) value {
	switch first, rest := e.Args[0], e.Args[1:]; name {
	case "spawnactor":
		class, args := b.classArgument(first)
		if b.includes["Engine/World.h"] = true; len(rest) > 0 {
			args = append(args, b.as(rest[0], b.named("FVector")).text, "FRotator::ZeroRotator")
		}
		return operand("GetWorld()->SpawnActor<"+b.use(class)+">("+strings.Join(args, ", ")+")", class)
	case "newobject":
		return b.newObject(first, rest)
	case "destroyobject":
		o := b.expr(first, typ{})
		return operand(o.arrow()+pick(o.isA("ActorComponent"), "DestroyComponent()", "MarkAsGarbage()"), typ{})
	case "count", "getallactorsofclass":
		class, found := b.expr(first, typ{kind: isClass}), b.variable("Found", arrayOf(b.named("Actor")))
		b.includes["Kismet/GameplayStatics.h"] = true
		b.line("UGameplayStatics::GetAllActorsOfClass(this, %s, %s);", class.text, found.text)
		if name == "count" {
			return length(found)
		}
		return found
	case "registersubobjectingroup", "unregistersubobjectfromgroup":
		function := pick(name[0] == 'r', "RegisterSubObjectInGroup", "UnregisterSubObjectFromGroup")
		b.includes["Net/Core/Misc/NetConditionGroupManager.h"] = true
		args := b.arguments(method{params: []typ{{}, nameType}}, e.Args)
		return operand("UE::Net::FNetConditionGroupManager::"+function+args, typ{})
	}
	return value{}
}

func (b *body) newObject(classArgument ast.Expr, rest []ast.Expr) value {
	class, passed := b.classArgument(classArgument)
	args := append([]string{"this"}, passed...)
	if len(rest) > 0 {
		args[0] = b.expr(rest[0], typ{}).text
	}
	if len(rest) > 1 {
		args = append(args, b.as(rest[1], nameType).text)
	}
	o := operand("NewObject<"+b.use(class)+">("+strings.Join(args, ", ")+")", class)
	if class.isA("ActorComponent") {
		o = b.store("New"+class.class.GetName(), o)
		b.line("%s->RegisterComponent();", o.text)
	}
	return o
}

func (b *body) markBuiltin(name string, e *ast.CallExpr, _ typ) value {
	if !strings.HasPrefix(name, "mark") && name != "setactive" && name != "setdynamiccondition" {
		return value{}
	}
	v := b.place(e.Args[0])
	switch element, isElement := e.Args[0].(*ast.IndexExpr); {
	case name == "markitemdirty" && isElement:
		return operand(b.expr(element.X, typ{}).text+".MarkItemDirty("+v.text+")", typ{})
	case name == "markarraydirty":
		return operand(v.text+".MarkArrayDirty()", typ{})
	case v.property == nil:
		return value{}
	case name == "markpropertydirty":
		return b.markDirty(v)
	case len(e.Args) < 2:
		return value{}
	}
	macro := "DOREPDYNAMICCONDITION_SETCONDITION_FAST"
	if name == "setactive" && b.hook == hook.PreReplication {
		macro = "DOREPLIFETIME_ACTIVE_OVERRIDE_FAST"
	} else if name == "setactive" {
		macro = "DOREPCUSTOMCONDITION_SETACTIVE_FAST"
	}
	b.includes["Net/UnrealNetwork.h"] = true
	owner, to := b.ofClass(v.property.Owner).name, b.expr(e.Args[1], typ{}).text
	return operand(fmt.Sprintf("%s(%s, %s, %s)", macro, owner, v.property.Name, to), typ{})
}

func (b *body) markDirty(v value) value {
	b.includes["Net/Core/PushModel/PushModel.h"] = true
	return operand(fmt.Sprintf("MARK_PROPERTY_DIRTY_FROM_NAME%s(%s, %s, %s)", staticArray(b.ofProperty(v.property)),
		b.ofClass(v.property.Owner).name, v.property.Name, v.holder.text), typ{})
}

// log is print. It puts a space between its arguments.
func (b *body) log(args []ast.Expr) value {
	var format, values []string
	for _, arg := range args {
		if text, ok := arg.(*ast.BasicLit); ok && text.Kind == token.STRING {
			words, _ := strconv.Unquote(text.Value)
			format = append(format, strings.ReplaceAll(words, "%", "%%"))
			continue
		}
		verb, passed := b.formatted(b.expr(arg, typ{}))
		format, values = append(format, verb), append(values, passed...)
	}
	values = append([]string{"LogTemp", "Log", "TEXT(" + strconv.Quote(strings.Join(format, " ")) + ")"}, values...)
	return operand("UE_LOG("+strings.Join(values, ", ")+")", typ{})
}

// formatted returns the part of a format that shows a value, and the arguments for it.
func (b *body) formatted(v value) (format string, args []string) {
	text := func(s string) (string, []string) { return "%s", []string{"*" + s} }
	switch v = items(v); {
	case v.kind == isInt && strings.HasSuffix(v.name, "64"):
		return "%lld", []string{v.text}
	case v.kind == isInt:
		return "%d", []string{v.text}
	case v.kind == isFloat:
		return "%g", []string{v.text}
	case v.isText():
		return text(asString(v).within(prefix))
	case v.kind == isEnum:
		return text("UEnum::GetValueAsString(" + v.text + ")")
	case v.kind == isObject || v.kind == isClass:
		return text("GetNameSafe(" + v.text + ")")
	case v.isVector() || v.name == "FRotator":
		return text(v.arrow() + "ToString()")
	case v.kind == isStruct:
		var parts []string
		for _, f := range b.fieldsOf(v.typ) {
			part, passed := b.formatted(operand(v.arrow()+f.name, f.typ))
			parts, args = append(parts, f.name+": "+part), append(args, passed...)
		}
		return "{" + strings.Join(parts, ", ") + "}", args
	case v.isList():
		return "[%s]", []string{"*" + b.joined(v)}
	}
	return text("LexToString(" + v.text + ")")
}

// joined returns a string that lists an array's elements.
func (b *body) joined(list value) string {
	all := b.variable("List", stringType)
	b.scoped(func() {
		each := b.fresh("Each")
		b.line("for (%s %s : %s)", b.spellParameter(list.element(), false), each, list.text)
		b.block("", func() {
			format, args := b.formatted(operand(each, list.element()))
			b.line(`%s += FString::Printf(TEXT(%q), %[1]s.IsEmpty() ? TEXT("") : TEXT(", "), %[3]s);`,
				all.text, "%s"+format, strings.Join(args, ", "))
		})
	})
	return all.text
}
