package lang

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

// A Member is a property, a function or a Go field of a class, as help shows it.
type Member struct {
	Class      *object.UClass // the first in its line of descent to have it
	Name       string
	Form       string // as it would be declared, without its specifiers
	Specifiers string
	Symbol     string // its name in the Go source, if it is there
}

// Members returns the properties and RPCs, and the declared functions, that a class adds to its parent's.
func (in *Interp) Members(class *object.UClass) (members []Member) {
	for _, p := range class.PropertyLink {
		if p.Owner == class {
			members = append(members, describeProperty(class, p))
		}
	}
	for _, fn := range class.Functions() {
		isOwn := class.Super == nil || class.Super.FindFunction(fn.GetName()) != fn
		if isOwn && (!class.IsNative() || fn.HasAnyFunctionFlags(object.FUNC_Net)) {
			members = append(members, describeFunction(class, fn))
		}
	}
	return members
}

// FindMembers returns what has a name in a class or, if that is nil, in any.
func (in *Interp) FindMembers(class *object.UClass, name string) (found []Member) {
	for _, c := range in.classes.All() {
		if class != nil && !class.IsChildOf(c) {
			continue
		}
		if _, inherited := in.describeMember(c.Super, name); !inherited {
			if m, ok := in.describeMember(c, name); ok {
				found = append(found, m)
			}
		}
	}
	return found
}

// MemberNames lists what FindMembers can find.
func (in *Interp) MemberNames() (names []string) {
	for _, class := range in.classes.All() {
		if class.IsNative() {
			names = append(names, in.memberNames(class)...)
		}
		for _, m := range in.Members(class) {
			names = append(names, m.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (in *Interp) describeMember(class *object.UClass, name string) (Member, bool) {
	if class == nil {
		return Member{}, false
	}
	if p := class.FindProperty(name); p != nil {
		return describeProperty(class, p), true
	}
	self := reflect.TypeOf(class.GetDefaultObject().Self())
	index, isMethod := in.nativeType(class).methods.get(name)
	if fn := class.FindFunction(name); fn != nil && !isMethod {
		return describeFunction(class, fn), true
	} else if !isMethod {
		return Member{}, false
	}
	method := self.Method(index)
	var params, results []string
	for i := 1; i < method.Type.NumIn(); i++ {
		params = append(params, in.goTypeName(method.Type.In(i)))
	}
	for result := range method.Type.Outs() {
		if result != errorInterface {
			results = append(results, " "+in.goTypeName(result))
		}
	}
	form := fmt.Sprintf("func %s(%s)%s", method.Name, strings.Join(params, ", "), strings.Join(results, ","))
	return Member{Class: class, Name: method.Name, Form: form, Symbol: symbolOf(class, method.Name)}, true
}

func (in *Interp) goTypeName(t reflect.Type) string {
	if known := in.goType(t).t; known != nil {
		return typeName(known)
	}
	return t.String()[strings.LastIndex(t.String(), ".")+1:]
}

func symbolOf(class *object.UClass, member string) string {
	if !class.IsNative() {
		return ""
	}
	return class.Type.Name() + "." + member
}

func describeProperty(class *object.UClass, p *object.UProperty) Member {
	var specifiers []string
	add := func(when bool, word string) {
		if when {
			specifiers = append(specifiers, word)
		}
	}
	add(p.Replicated && p.RepNotifyFunc == "", "Replicated")
	add(p.Replicated && p.RepNotifyFunc != "", "ReplicatedUsing="+p.RepNotifyFunc)
	listed := slices.IndexFunc(class.Lifetime, func(l object.FLifetimeProperty) bool {
		return l.RepIndex == p.RepIndex
	})
	add(p.Replicated && listed < 0, "NoLifetime")
	if p.Replicated && listed >= 0 {
		lifetime := class.Lifetime[listed]
		add(lifetime.Condition != object.COND_None, lifetime.Condition.String())
		add(lifetime.RepNotifyCondition == object.REPNOTIFY_Always, "REPNOTIFY_Always")
		add(lifetime.BIsPushBased && !p.Owner.IsBlueprint(), "PushModel")
	}
	t := p
	if isDeclaredFastArray(p) {
		t, specifiers = p.Struct.FastArrayItems, append(specifiers, "FastArray")
	}
	return Member{class, p.Name, "var " + p.Name + " " + typeName(t), strings.Join(specifiers, " "),
		symbolOf(class, p.Name)}
}

func describeFunction(class *object.UClass, fn *object.UFunction) Member {
	var params []string
	for _, p := range fn.PropertyLink {
		params = append(params, p.Name+" "+typeName(p))
	}
	form := fmt.Sprintf("func %s(%s)", fn.GetName(), strings.Join(params, ", "))
	if fn.Return != nil {
		form += " " + typeName(fn.Return)
	}
	return Member{class, fn.GetName(), form, Specifiers(fn), symbolOf(class, fn.GetName())}
}

// Specifiers returns the words that make a function an RPC.
func Specifiers(fn *object.UFunction) string {
	flags := []object.EFunctionFlags{
		object.FUNC_NetServer, object.FUNC_NetClient, object.FUNC_NetMulticast,
		object.FUNC_NetReliable, object.FUNC_NetValidate,
	}
	var words []string
	for i, word := range []string{"Server", "Client", "NetMulticast", "Reliable", "WithValidation"} {
		if fn.HasAnyFunctionFlags(flags[i]) {
			words = append(words, word)
		}
	}
	if fn.HasAnyFunctionFlags(object.FuncRemote) {
		words = append([]string{"Remote"}, words[2:]...) // in place of both Server and Client
	}
	return strings.Join(words, " ")
}

// DescribeName says in Markdown what a built-in function, a struct, an enum or an enum's value is.
func (in *Interp) DescribeName(name string) (about string, ok bool) {
	if b, ok := builtins.get(name); ok {
		return fmt.Sprintf("A built-in function, as in `%s`. `help statements` has them all.", b.example), true
	}
	t, _ := in.types.get(name)
	if values, ok := in.constants.get(name); ok && t == nil {
		t = values[0].t
	}
	switch kindOf(t) {
	case object.KindEnum:
		return fmt.Sprintf("The enum `%s` has the values %s.", typeName(t), enumValues(t)), true
	case object.KindStruct:
		var members []string
		for _, p := range t.Struct.PropertyLink {
			members = append(members, "`"+p.Name+" "+typeName(p)+"`")
		}
		return fmt.Sprintf("The struct `%s` has the members %s.", typeName(t), strings.Join(members, ", ")), true
	}
	return "", false
}

// IsSpecifier reports whether a word is one of those that declarations use.
func IsSpecifier(word string) bool {
	known := slices.Concat(functionSpecifiers, variableSpecifiers, []string{blueprint, netSerialize, "Archive"})
	return slices.ContainsFunc(known, func(k string) bool {
		return strings.EqualFold(strings.TrimSuffix(k, "="), word)
	})
}

// Declaration returns what a type of this world was defined from, or nil.
func (in *Interp) Declaration(name string) *decl.Declaration {
	d, _ := in.defined.get(name)
	return d
}
