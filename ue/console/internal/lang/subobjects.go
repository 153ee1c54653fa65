package lang

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/object"
)

// The registered list is all methods of actors and components. This file has the rest: groups, and conditions that
// are chosen after a property is declared.

var (
	conditionType = typeFor[object.ELifetimeCondition]()
	flagsType     = typeFor[ue.FReplicationFlags]()
)

// newerNames came after the first release, so they give way to a script's own.
var newerNames table[bool]

func init() {
	for _, b := range []builtin{
		{`RegisterSubObjectInGroup(item, "Red")`, 2, 2, true, groupFunction(ue.RegisterSubObjectInGroup)},
		{`UnregisterSubObjectFromGroup(item, "Red")`, 2, 2, true, groupFunction(ue.UnregisterSubObjectFromGroup)},
		{"SetDynamicCondition(gun.Ammo, COND_OwnerOnly)", 2, 2, true, setDynamicCondition},
	} {
		name, _, _ := strings.Cut(b.example, "(")
		builtins.set(name, b)
		newerNames.set(name, true)
	}
	newerNames.set(object.COND_Dynamic.String(), true)
	newerNames.set(object.COND_NetGroup.String(), true)
}

func groupFunction(do func(ue.Object, ue.FName)) func(*frame, *ast.CallExpr) value {
	return func(f *frame, e *ast.CallExpr) value {
		o := f.evalAs(e.Args[0], objectType, "the subobject").live()
		if o == nil || !isGameObject(o) || isA[ue.AActor](o.GetClass()) {
			fail("%s is not a live subobject; a player joins a group with pc1.IncludeInNetConditionGroup",
				f.code.Text(e.Args[0]))
		}
		group := f.groupName(e.Args[1])
		f.change()
		f.in.spend(engineSteps)
		f.engine(f.code.Text(e.Fun), func() { do(o, group) })
		return value{}
	}
}

// groupName takes the engine's own two groups without quotes, as C++ does.
func (f *frame) groupName(e ast.Expr) ue.FName {
	name := ue.FName(f.code.Text(e))
	if _, taken := f.lookUp(string(name)); !taken && (name == ue.NetGroupOwner || name == ue.NetGroupReplay) {
		return name
	}
	return ue.FName(f.evalAs(e, stringType, "the group's name").String())
}

func setDynamicCondition(f *frame, e *ast.CallExpr) value {
	v := f.replicatedProperty(e.Args[0])
	condition := f.evalAs(e.Args[1], conditionType, "the condition").Interface().(object.ELifetimeCondition)
	f.change()
	var err error
	f.engine("SetDynamicCondition", func() { err = ue.SetDynamicCondition(v.owner, v.property, condition) })
	if err != nil {
		fail("%v", err)
	}
	return value{}
}

// resetCondition takes a class's setting if it is one such as Score.COND_Never, and reports whether it was.
func (b *classBuilder) resetCondition(s decl.Setting) bool {
	if len(s.Path) != 2 || s.Value != nil {
		return false
	}
	condition := slices.IndexFunc(conditions, func(name string) bool { return strings.EqualFold(name, s.Path[1]) })
	p := b.property(s.Path[0])
	switch {
	case condition < 0:
		return false
	case p == nil:
		failAt(s.Line, "%s has no property %s%s", b.Parent.GetName(), s.Path[0],
			suggest.Hint(s.Path[0], propertyNames(b.Parent.PropertyLink)))
	case p.Struct != nil && p.Struct.FindProperty(s.Path[1]) != nil, !p.Replicated && p.Kind == object.KindObject:
		return false // it may be a member that has a condition's name
	case !p.Replicated || b.Parent.FindProperty(p.Name) == nil:
		failAt(s.Line, "%s is not an inherited, replicated property; write a variable's own condition after its type",
			p.Name)
	}
	b.Resets = append(b.Resets, object.ConditionReset{Property: p, Condition: object.ELifetimeCondition(condition)})
	return true
}
