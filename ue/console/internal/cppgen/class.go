package cppgen

import (
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
)

// A class is a unit whose functions have been written, and are yet to be declared.
type class struct {
	*unit
	self       typ
	overrides  writer // the declarations of the constructor, and of the engine's virtuals
	prototypes writer
}

func (u *unit) printClass() {
	c := &class{unit: u, self: u.named(u.d.Name)}
	c.overrides.depth, c.prototypes.depth = 1, 1
	for _, v := range u.d.Variables {
		if has(v.Specifiers, "FastArray") {
			u.printFastArray(v)
		}
	}
	c.printConstructor()
	c.printLifetime()
	c.printNetworkingHooks()
	for _, fn := range u.d.Functions {
		if c.hookOf(fn) != hook.ReplicateSubobjects {
			c.printFunction(fn)
		}
	}
	if c.self.class.IsBlueprint() {
		u.header.line("// %s is a Blueprint. This C++ does by hand what its Set nodes do.", u.d.Name)
	}
	u.header.line("UCLASS()")
	u.header.line("class %s : public %s", u.name, u.use(u.ofClass(c.self.class.Super)))
	u.header.block(";", c.printMembers)
}

func (c *class) printMembers() {
	h := &c.header
	h.line("GENERATED_BODY()")
	if len(c.overrides.lines)+len(c.d.Variables)+len(c.prototypes.lines) == 0 {
		return
	}
	h.lines = append(append(h.lines, "", "public:"), c.overrides.lines...)
	h.gap()
	for _, v := range c.d.Variables {
		macro := c.propertyMacro(v)
		if macro != "" {
			h.gap()
			h.line("%s", macro)
		}
		if c.printMember(v); macro != "" {
			h.gap()
		}
	}
	for _, handle := range c.timers {
		h.line("FTimerHandle %s;", handle)
	}
	h.gap()
	h.lines = append(h.lines, c.prototypes.lines...)
}

func (c *class) property(v *decl.Variable) *object.UProperty {
	return c.self.class.FindProperty(v.Name)
}

func (c *class) propertyMacro(v *decl.Variable) string {
	property, t := c.property(v), c.ofVariable(c.d, v)
	for t.elem != nil {
		t = t.element()
	}
	switch {
	case v.Component:
		return "UPROPERTY(VisibleAnywhere)"
	case property.RepNotifyFunc != "":
		return "UPROPERTY(ReplicatedUsing = " + c.self.class.FindFunction(property.RepNotifyFunc).GetName() + ")"
	case property.Replicated:
		return "UPROPERTY(Replicated)"
	case t.kind == isObject || t.kind == isClass || t.kind == isStruct && t.d != nil: // for the garbage collector
		return "UPROPERTY()"
	}
	return ""
}

// conditionIn returns the condition among some words, or "".
func conditionIn(words ...string) string {
	for _, name := range object.COND_None.EnumNames() {
		if name != "" && slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, name) }) {
			return name
		}
	}
	return ""
}

// resets reports whether a setting is one such as Health.COND_Never.
func resets(s decl.Setting) bool {
	return len(s.Path) == 2 && s.Value == nil && conditionIn(s.Path[1]) != ""
}

func (c *class) printConstructor() {
	w := writer{depth: 1}
	b := c.newBody(nil, &w)
	if fn := c.d.Function("Tick"); fn != nil && c.self.isA("Actor") {
		b.line("PrimaryActorTick.bCanEverTick = true;")
	} else if fn != nil {
		b.line("PrimaryComponentTick.bCanEverTick = true;")
	}
	for _, v := range c.d.Variables {
		t := c.ofVariable(c.d, v)
		if len(c.itemCallbacks(v)) > 0 {
			b.line("%s.Owner = this;", v.Name)
		}
		if v.Component {
			b.line("%s = CreateDefaultSubobject<%s>(TEXT(%[1]q));", v.Name, c.use(t))
			for _, s := range v.Specifiers {
				b.setting(append([]string{v.Name}, s.Path...), s.Value)
			}
		} else if v.Initial != nil && (t.kind == isFast || c.newBody(nil, &writer{}).initializer(v.Initial, t) == "") {
			b.setting([]string{v.Name}, v.Initial)
		}
	}
	for _, s := range c.d.Settings {
		if c.self.class.FindProperty(s.Path[0]) != nil && !resets(s) {
			b.setting(s.Path, s.Value)
		}
	}
	if len(w.lines) > 0 {
		c.overrides.line("%s();", c.name)
		c.source.line("%s::%[1]s()", c.name)
		c.source.block("\n", func() { c.source.lines = append(c.source.lines, w.lines...) })
	}
}

const lifetimeSignature = "GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const"

func (c *class) printLifetime() {
	noSuper := has(c.d.Settings, "NoSuperLifetime")
	isTagged := func(v *decl.Variable) bool { return c.property(v).Replicated }
	if !noSuper && !slices.ContainsFunc(c.d.Variables, isTagged) && !slices.ContainsFunc(c.d.Settings, resets) {
		return
	}
	w := &c.source
	c.includes["Net/UnrealNetwork.h"] = true
	c.overrides.line("virtual void %s override;", lifetimeSignature)
	w.line("void %s::%s", c.name, lifetimeSignature)
	w.block("\n", func() {
		if noSuper {
			w.line("// Super::GetLifetimeReplicatedProps is not called.")
		} else {
			w.line("Super::GetLifetimeReplicatedProps(OutLifetimeProps);")
		}
		for _, s := range c.d.Settings {
			if resets(s) {
				c.printReset(c.self.class.FindProperty(s.Path[0]), conditionIn(s.Path[1]))
			}
		}
		for _, v := range c.d.Variables {
			if isTagged(v) {
				c.printListing(v)
			}
		}
	})
}

func (c *class) printReset(property *object.UProperty, condition string) {
	owner, name := c.ofClass(property.Owner).name, spelling(property.Name, property.Owner.IsNative())
	if condition == "COND_Never" {
		c.source.line("DISABLE_REPLICATED_PROPERTY(%s, %s);", owner, name)
	} else {
		c.source.line("RESET_REPLIFETIME_CONDITION(%s, %s, %s);", owner, name, condition)
	}
}

func (c *class) printListing(v *decl.Variable) {
	var words []string
	for _, s := range v.Specifiers {
		words = append(words, s.Path[0])
	}
	w, condition, always := &c.source, conditionIn(words...), has(v.Specifiers, "REPNOTIFY_Always")
	switch {
	case has(v.Specifiers, "NoLifetime"):
		w.line("// %s is not listed.", v.Name)
	case has(v.Specifiers, "PushModel"):
		w.gap()
		w.line("FDoRepLifetimeParams %sParams;", v.Name)
		w.line("%sParams.bIsPushBased = true;", v.Name)
		if condition != "" {
			w.line("%sParams.Condition = %s;", v.Name, condition)
		}
		if always {
			w.line("%sParams.RepNotifyCondition = REPNOTIFY_Always;", v.Name)
		}
		w.line("DOREPLIFETIME_WITH_PARAMS_FAST%s(%s, %s, %[3]sParams);",
			staticArray(c.ofVariable(c.d, v)), c.name, v.Name)
	case always && condition == "":
		w.line("DOREPLIFETIME_CONDITION_NOTIFY(%s, %s, COND_None, REPNOTIFY_Always);", c.name, v.Name)
	case always:
		w.line("DOREPLIFETIME_CONDITION_NOTIFY(%s, %s, %s, REPNOTIFY_Always);", c.name, v.Name, condition)
	case condition != "":
		w.line("DOREPLIFETIME_CONDITION(%s, %s, %s);", c.name, v.Name, condition)
	default:
		w.line("DOREPLIFETIME(%s, %s);", c.name, v.Name)
	}
}

// staticArray is the end of the name of a macro's form for a fixed array.
func staticArray(t typ) string {
	if t.kind == isFixed {
		return "_STATIC_ARRAY"
	}
	return ""
}

// printNetworkingHooks writes the two overrides that the prompt gives to subobjects and their holders.
func (c *class) printNetworkingHooks() {
	if c.self.class.Super.Super == nil && c.d.Function("IsSupportedForNetworking") == nil {
		c.overrides.line("virtual bool IsSupportedForNetworking() const override { return true; }")
	}
	fn := c.d.Function("ReplicateSubobjects")
	holds := func(v *decl.Variable) bool { return has(v.Specifiers, "Subobjects") }
	if fn == nil && !slices.ContainsFunc(c.d.Variables, holds) {
		return
	}
	const signature = "ReplicateSubobjects(UActorChannel* Channel, FOutBunch* Bunch, FReplicationFlags* RepFlags)"
	c.includes["Engine/ActorChannel.h"] = true
	c.overrides.line("virtual bool %s override;", signature)
	c.source.line("bool %s::%s", c.name, signature)
	c.source.block("\n", func() {
		b := c.newBody(fn, &c.source)
		b.returns, b.sendsSubobjects = "return bWrote;", true
		b.line("bool bWrote = Super::ReplicateSubobjects(Channel, Bunch, RepFlags);")
		for _, v := range c.d.Variables {
			if holds(v) {
				b.sendSubobjects(operand(v.Name, c.ofVariable(c.d, v)))
			}
		}
		if fn == nil {
			b.line("%s", b.returns)
			return
		}
		for _, param := range fn.Params {
			flags := c.resolve(param.Type)
			flags.kind = isNative
			b.bind(param.Name, operand("RepFlags", flags))
		}
		b.statements(fn.Code.Body.List)
	})
}

func (b *body) sendSubobjects(v value) {
	switch v = items(v); {
	case v.kind == isObject:
		b.line("bWrote |= Channel->ReplicateSubobject(%s, *Bunch, *RepFlags);", v.text)
	case v.isList():
		each := b.fresh("Each")
		b.line("for (%s %s : %s)", b.spellParameter(v.element(), false), each, v.text)
		b.block("", func() { b.sendSubobjects(operand(each, v.element())) })
	default:
		for _, f := range b.fieldsOf(v.typ) {
			if b.holdsObjects(f.typ) {
				b.sendSubobjects(operand(v.text+"."+f.name, f.typ))
			}
		}
	}
}

func (p *Printer) holdsObjects(t typ) bool {
	return t.kind == isObject || t.isList() && p.holdsObjects(t.element()) ||
		slices.ContainsFunc(p.fieldsOf(t), func(f field) bool { return p.holdsObjects(f.typ) })
}
