package cppgen

import (
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
)

// A virtual is a hook as Unreal declares it. One that is not in virtuals has the prompt's own parameters.
type virtual struct {
	name   string // if it differs
	params string // with a # before each that the prompt's hook has too
	suffix string
}

const (
	toViewer = "#const FVector& ViewPos, %const FVector& ViewDir, #AActor* Viewer, %AActor* ViewTarget, " +
		"UActorChannel* InChannel, %float Time, bool bLowBandwidth"
	implementation = "_Implementation"
)

var virtuals = map[string]virtual{
	"Tick":           {params: "#float DeltaTime"},
	"EndPlay":        {params: "const EEndPlayReason::Type EndPlayReason"},
	"PreReplication": {params: "IRepChangedPropertyTracker& ChangedPropertyTracker"},
	"IsNetRelevantFor": {
		params: "#const AActor* RealViewer, #const AActor* ViewTarget, #const FVector& SrcLocation", suffix: " const",
	},
	"GetNetPriority":                 {params: strings.ReplaceAll(toViewer, "%", "#")},
	"GetNetDormancy":                 {params: strings.ReplaceAll(toViewer, "%", "")},
	"IsSupportedForNetworking":       {suffix: " const"},
	"GetReplicationCondition":        {suffix: " const"},
	"AllowActorComponentToReplicate": {params: "#const UActorComponent* ComponentToReplicate", suffix: " const"},
	"PossessedBy":                    {params: "#AController* NewController"},
	"PreLogin": {
		params: "#const FString& Options, const FString& Address, const FUniqueNetIdRepl& UniqueId, " +
			"FString& ErrorMessage",
	},
	"PostLogin":                        {params: "#APlayerController* NewPlayer"},
	"Logout":                           {params: "#AController* Exiting"},
	"CopyProperties":                   {params: "#APlayerState* PlayerState"},
	"OverrideWith":                     {params: "#APlayerState* PlayerState"},
	"HandleStartingNewPlayer":          {name: implementation, params: "#APlayerController* NewPlayer"},
	"PlayerCanRestart":                 {name: implementation, params: "#APlayerController* Player"},
	"ChoosePlayerStart":                {name: implementation, params: "#AController* Player"},
	"GetDefaultPawnClassForController": {name: implementation, params: "#AController* InController"},
	"SpawnDefaultPawnFor":              {name: implementation, params: "#AController* NewPlayer, #AActor* StartSpot"},
	"ReadyToStartMatch":                {name: implementation},
	"ReadyToEndMatch":                  {name: implementation},
	"OnClientConnected": {
		params: "#AOnlineBeaconClient* NewClientActor, UNetConnection* ClientConnection",
	},
	"NotifyClientDisconnected":   {params: "#AOnlineBeaconClient* LeavingClientActor"},
	"GetSeamlessTravelActorList": {params: "#bool bToTransition, TArray<AActor*>& ActorList"},
}

var componentTick = virtual{
	name: "Component", params: "#float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction",
}

// A signature is a function as C++ declares it.
type signature struct {
	name, result, suffix string
	params, names        []string
	passed               []value // the parameters that the prompt's function may have
}

func (s signature) String() string {
	return s.name + "(" + strings.Join(s.params, ", ") + ")" + s.suffix
}

func (s signature) callOfSuper() string {
	return "Super::" + s.name + "(" + strings.Join(s.names, ", ") + ")"
}

func (s *signature) add(spelt, name string, t typ) {
	s.params, s.names = append(s.params, spelt+" "+name), append(s.names, name)
	s.passed = append(s.passed, operand(name, t))
}

func (c *class) hookOf(fn *decl.Function) *hook.Hook {
	h := hook.Find(fn.Name)
	if h == nil || h.OfItem() || h.Yields && !c.self.class.FindFunction(fn.Name).Overrides {
		return nil
	}
	return h
}

func (u *unit) isReferenceType(t hook.Type) typ {
	if elem, isList := strings.CutPrefix(string(t), "[]"); isList {
		return arrayOf(u.named(elem))
	} else if t == hook.PawnClass {
		class := u.named("Pawn")
		class.kind = isClass
		return class
	}
	return u.named(string(t))
}

func (c *class) signatureOfHook(h *hook.Hook) signature {
	v, differs := virtuals[h.Name]
	if h == hook.Tick && !c.self.isA("Actor") {
		v = componentTick
	}
	s := signature{name: h.Name + v.name, result: "void", suffix: v.suffix}
	switch {
	case h.Result == hook.PawnClass:
		s.result = "UClass*"
	case h.Result != "" && h.Mode == hook.Instead:
		s.result = c.spell(c.isReferenceType(h.Result))
	}
	for _, param := range h.Params {
		if t := c.isReferenceType(param.Type); !differs {
			s.add(c.spellParameter(t, false), capital(param.Name), t)
		}
	}
	for param := range strings.SplitSeq(v.params, ", ") {
		words := strings.Fields(strings.NewReplacer("#", "", "const ", "", "*", "", "&", "").Replace(param))
		if len(words) == 0 {
			break
		}
		s.params, s.names = append(s.params, strings.TrimPrefix(param, "#")), append(s.names, words[1])
		if param[0] == '#' {
			s.passed = append(s.passed, operand(words[1], c.named(words[0])))
		}
	}
	return s
}

func (c *class) printFunction(fn *decl.Function) {
	b := c.newBody(fn, &c.source)
	h, s, callsSuper := c.hookOf(fn), signature{}, false
	if h != nil {
		s, callsSuper = c.signatureOfHook(h), h.Mode != hook.Instead
		c.overrides.line("virtual %s %v override;", s.result, s)
		b.hook, b.super, b.isConst = h, s.callOfSuper(), s.suffix != ""
	} else {
		s, callsSuper = c.declare(fn, b)
	}
	if h == nil && len(fn.Code.Body.List) == 0 && !callsSuper {
		c.source.line("%s %s::%v {}\n", s.result, c.name, s)
		return
	}
	c.source.line("%s %s::%v", s.result, c.name, s)
	c.source.block("\n", func() {
		if callsSuper {
			b.line("%s;", s.callOfSuper())
		}
		if h == hook.PreLogin {
			b.line("if (!ErrorMessage.IsEmpty())")
			b.block("", func() { b.line("return;") })
		}
		b.taken = append(b.taken, s.names...)
		for i, param := range fn.Params {
			b.receive(param, s.passed[i], strings.Contains(s.String(), "& "+s.passed[i].text))
		}
		b.statements(fn.Code.Body.List)
	})
}

// receive gives a parameter to the body. It may be declared with a narrower class, or be changed though it is const.
func (b *body) receive(param *decl.Variable, passed value, isReference bool) {
	t := b.resolve(param.Type)
	narrows := t.kind == isObject && passed.class != nil && !passed.class.IsChildOf(t.class)
	if !b.code.Mentions([]string{param.Name}) || !narrows && (!isReference || !b.changes(b.code.Body, param.Name)) {
		b.bind(param.Name, passed)
		return
	}
	name := b.fresh(param.Name)
	b.line("%s%s %s = %s;", b.constness(t), b.spell(t), name, b.convert(passed, t).text)
	b.bind(param.Name, operand(name, t))
}

func (b *body) constness(t typ) string {
	if b.isConst && t.kind == isObject {
		return "const "
	}
	return ""
}

// declare writes the prototype of a function that is no hook, and returns the signature of its body.
func (c *class) declare(fn *decl.Function, b *body) (s signature, callsSuper bool) {
	rpcName, validates := decl.CutSuffixFold(fn.Name, "_Validate")
	defined, inherited := c.self.class.FindFunction(rpcName), c.self.class.Super.FindFunction(rpcName)
	s = signature{name: functionName(fn.Name), result: "void"}
	if b.result.kind != isUnknown {
		s.result = c.spell(b.result)
	}
	isRPC := defined.FunctionFlags != 0 || inherited != nil && inherited.FunctionFlags != 0
	for _, param := range fn.Params {
		t := c.resolve(param.Type)
		s.add(c.spellParameter(t, !isRPC && b.changes(fn.Code.Body, param.Name)), b.freshParameter(param.Name, t), t)
	}
	isOnRep := c.isOnRep(c.self.class, fn.Name)
	switch w := &c.prototypes; {
	case validates && inherited == nil:
		return s, false // the header tool declares it
	case inherited != nil || c.isOnRep(c.self.class.Super, fn.Name):
		if isRPC && !validates {
			s.name += implementation
		}
		w.line("virtual %s %v override;", s.result, s)
		return s, isOnRep && !isRPC
	case isRPC || isOnRep:
		w.gap()
		w.line("UFUNCTION(%s)", specifiersOf(fn))
		w.line("%s%s %v;", c.virtualIfOverridden(fn), s.result, s)
		w.gap()
	default:
		w.line("%s%s %v;", c.virtualIfOverridden(fn), s.result, s)
	}
	if isRPC {
		s.name += implementation
	}
	return s, false
}

func (c *class) isOnRep(of *object.UClass, function string) bool {
	for _, property := range of.PropertyLink {
		if strings.EqualFold(property.RepNotifyFunc, function) {
			return true
		}
	}
	return false
}

func (c *class) virtualIfOverridden(fn *decl.Function) string {
	overrides := func(d *decl.Declaration) bool {
		child := c.classes.FindClass(d.Name)
		return d != c.d && d.Kind == decl.Class && d.Function(fn.Name) != nil && child.IsChildOf(c.self.class)
	}
	if slices.ContainsFunc(c.all, overrides) && len(fn.Specifiers) == 0 {
		return "virtual "
	}
	return ""
}

func specifiersOf(fn *decl.Function) string {
	var words []string
	for _, word := range []string{"Server", "Client", "NetMulticast", "Remote"} {
		if has(fn.Specifiers, word) || word == "Remote" && strings.EqualFold(decl.NameOf(fn.Result), word) {
			words = append(words, word, pick(has(fn.Specifiers, "Reliable"), "Reliable", "Unreliable"))
		}
	}
	if has(fn.Specifiers, "WithValidation") {
		words = append(words, "WithValidation")
	}
	return strings.Join(words, ", ")
}
