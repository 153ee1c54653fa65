package cppgen

import (
	"cmp"
	"go/ast"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

// A method is a function of an object, as far as a call needs to know it.
type method struct {
	name   string
	params []typ
	result typ
	owner  typ // the class that first declares it, if that is not the engine's
	isRPC  bool
}

func (p *Printer) method(of typ, name string) (m method, found bool) {
	for class := of.class; class != nil && of.kind == isObject; class = class.Super {
		t := p.ofClass(class)
		if t.d == nil || t.d.Function(name) == nil {
			continue
		}
		fn := t.d.Function(name)
		m = method{name: functionName(fn.Name), result: p.resolve(fn.Result), owner: t, isRPC: len(fn.Specifiers) > 0}
		for _, param := range fn.Params {
			m.params = append(m.params, p.resolve(param.Type))
		}
		found = true
	}
	if found || of.goType == nil {
		m.name = cmp.Or(m.name, name)
		return m, found
	}
	for goMethod := range of.goType.Methods() {
		if !strings.EqualFold(goMethod.Name, name) {
			continue
		}
		for i := 1; i < goMethod.Type.NumIn(); i++ {
			m.params = append(m.params, p.ofGo(goMethod.Type.In(i)))
		}
		if m.name = goMethod.Name; goMethod.Type.NumOut() > 0 {
			m.result = p.ofGo(goMethod.Type.Out(0))
		}
		if m.name == "RestartPlayer" { // Unreal's takes any controller
			m.params[0] = p.named("Controller")
		}
		return m, true
	}
	return method{name: name}, false
}

func (b *body) arguments(m method, args []ast.Expr) string {
	var texts []string
	for i, arg := range args {
		texts = append(texts, b.as(arg, append(m.params[min(i, len(m.params)):], typ{})[0]).text)
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

func (b *body) call(e *ast.CallExpr, want typ) value {
	on, name := operand("this", b.self), decl.NameOf(e.Fun)
	if member, ok := e.Fun.(*ast.SelectorExpr); ok {
		name = member.Sel.Name
		switch holder := decl.NameOf(member.X); {
		case strings.EqualFold(holder, "Super"):
			return b.callSuper(name, e.Args)
		case holder != "" && holder == b.archive:
			return b.callArchive(name, e.Args)
		}
		on = b.expr(member.X, typ{})
	} else if m, isOwn := b.method(b.self, name); !isOwn || m.owner.d == nil && strings.EqualFold(name, "SetActive") {
		if v, ok := b.builtin(strings.ToLower(name), e, want); ok {
			return v
		} else if t := b.resolve(e.Fun); t.kind != isUnknown && len(e.Args) == 1 {
			return b.cast(e.Args[0], t)
		}
	}
	has := func(name string) func(typ) bool {
		return func(t typ) bool { _, ok := b.method(t, name); return ok }
	}
	if !has(name)(on.typ) && strings.Contains(strings.ToLower(name), "timer") && len(e.Args) > 0 {
		function := strings.Trim(b.code.Text(e.Args[0]), `"`)
		return b.timer(strings.ToLower(name), b.narrow(on, has(function)), function, e.Args[1:])
	}
	on = b.narrow(on, has(name))
	m, _ := b.method(on.typ, name)
	if on.kind == isObject {
		b.use(on.typ)
	}
	return operand(on.arrow()+m.name+b.arguments(m, e.Args), m.result)
}

func (b *body) callSuper(name string, args []ast.Expr) value {
	if b.hook != nil && strings.EqualFold(name, b.hook.Name) {
		return operand(b.super, b.result)
	}
	m, _ := b.method(b.ofClass(b.self.class.Super), name)
	if m.isRPC {
		m.name += implementation
	}
	return operand("Super::"+m.name+b.arguments(m, args), m.result)
}

func (b *body) callArchive(name string, args []ast.Expr) value {
	if len(args) == 0 {
		return operand("Ar."+pick(strings.EqualFold(name, "IsSaving"), "IsSaving", "IsLoading")+"()", boolType)
	}
	v, rest := b.place(args[0]), ""
	if v.constant {
		v = b.store("Value", v)
	}
	if len(args) > 1 {
		rest = ", " + b.as(args[1], intType).text
	}
	switch call := pick(rest != "", "SerializeInt", "SerializeIntPacked"); {
	case strings.EqualFold(name, "Serialize"):
		b.serialize(v)
	case strings.EqualFold(name, "SerializeBits"):
		b.line("Ar.SerializeBits(&%s%s);", v.text, rest)
	case v.name == "uint32":
		b.line("Ar.%s(%s%s);", call, v.text, rest)
	default:
		wide := b.store("Wide"+strings.Trim(capital(rootOf(args[0])+"_"), "_"),
			operand("static_cast<uint32>("+v.text+")", b.named("uint32")))
		b.line("Ar.%s(%s%s);", call, wide.text, rest)
		b.line("if (Ar.IsLoading())")
		b.block("", func() { b.line("%s = static_cast<%s>(%s);", v.text, b.spell(v.typ), wide.text) })
	}
	return value{}
}

func (b *body) cast(e ast.Expr, to typ) value {
	switch v := b.expr(e, to); {
	case to.kind == isObject || v.isText() || v.name == to.name:
		return b.convert(v, to)
	case to.isText() && v.kind == isInt:
		return b.convert(operand("FString::FromInt("+v.text+")", stringType), to)
	case to.isText():
		return b.convert(operand("LexToString("+v.text+")", stringType), to)
	case to.kind == isStruct:
		return operand(b.spell(to)+"("+v.text+")", to)
	default:
		return operand("static_cast<"+b.spell(to)+">("+v.text+")", to)
	}
}

// timer gives each function that is timed a handle, in the first class that names it.
func (b *body) timer(call string, on value, function string, args []ast.Expr) value {
	m, _ := b.method(on.typ, function)
	handle, manager := m.name+"Timer", "GetWorld()->GetTimerManager()."
	if b.self.isA("Actor") {
		manager = "GetWorldTimerManager()."
	}
	if !slices.Contains(b.timers, handle) && !b.inheritsTimer(function) {
		b.timers = append(b.timers, handle)
	}
	b.includes["TimerManager.h"] = true
	switch call {
	case "settimer":
		rest := b.arguments(method{params: []typ{floatType, boolType}}, args)[1:]
		return operand(manager+"SetTimer("+handle+", "+on.text+", &"+on.name+"::"+m.name+", "+rest, typ{})
	case "cleartimer":
		return operand(manager+"ClearTimer("+handle+")", typ{})
	case "istimeractive":
		return operand(manager+"IsTimerActive("+handle+")", boolType)
	}
	return operand(manager+"GetTimerRemaining("+handle+")", floatType)
}

func (b *body) inheritsTimer(function string) bool {
	times := func(fn *decl.Function) bool {
		for n := range ast.Preorder(fn.Code.Body) {
			call, ok := n.(*ast.CallExpr)
			if ok && len(call.Args) > 0 && strings.Contains(strings.ToLower(fn.Code.Text(call.Fun)), "timer") &&
				strings.EqualFold(strings.Trim(fn.Code.Text(call.Args[0]), `"`), function) {
				return true
			}
		}
		return false
	}
	for class := b.self.class.Super; class != nil; class = class.Super {
		if d := b.ofClass(class).d; d != nil && d.Cpp == nil && slices.ContainsFunc(d.Functions, times) {
			return true
		}
	}
	return false
}
