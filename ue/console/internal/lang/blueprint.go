package lang

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

const blueprint = "Blueprint"

// needsCpp has the specifiers that the Blueprint editor does not offer, each with what to do instead.
var needsCpp = []struct{ specifier, remedy string }{
	{"FastArray", "its arrays are the plain kind"},
	{"Subobjects", "use components or actors"},
	{"NoLifetime", "it lists every replicated variable by itself"},
	{noSuperLifetime, "it always lists its parent's variables"},
	{"PushModel", "its variables are all push-based already"},
	{"REPNOTIFY_Always", "a value that arrives calls the RepNotify only if it differs"},
	{"WithValidation", "check the arguments at the start of the event"},
	{"Remote", "an event is Server, Client or NetMulticast"},
}

// isBlueprint reports whether a class is declared as one. So is a Blueprint's child, which C++ could not be.
func isBlueprint(d *decl.Declaration, parent *object.UClass) bool {
	return parent.IsBlueprint() || slices.ContainsFunc(d.Settings, func(s decl.Setting) bool {
		return saysBlueprint(d, parent, s)
	})
}

// saysBlueprint is false where the word sets a script's own flag of that name.
func saysBlueprint(d *decl.Declaration, parent *object.UClass, s decl.Setting) bool {
	return len(s.Path) == 1 && s.Value == nil && strings.EqualFold(s.Path[0], blueprint) &&
		d.Variable(blueprint) == nil && parent.FindProperty(blueprint) == nil
}

// checkBlueprint refuses what could not be made in the Blueprint editor.
func (b *classBuilder) checkBlueprint() {
	refuseCpp(b.d.Settings)
	for _, v := range b.d.Variables {
		within(v.Name, v.Line, func() { refuseCpp(v.Specifiers) })
	}
	for _, fn := range b.d.Functions {
		within(fn.Name, fn.Line, func() {
			refuseCpp(b.withRemote(fn).Specifiers)
			if p := b.notifiedBy(fn.Name); p != nil && len(fn.Params) > 0 {
				fail("a Blueprint's RepNotify is not given the old value; keep that in a variable of its own")
			}
		})
	}
	for _, p := range b.properties {
		if fn := b.Parent.FindFunction(p.RepNotifyFunc); fn != nil && len(fn.PropertyLink) > 0 {
			fail("%s: %s takes an old value, which a Blueprint's RepNotify is not given; name another function",
				p.Name, p.RepNotifyFunc)
		}
	}
}

func refuseCpp(specifiers []decl.Setting) {
	for _, option := range needsCpp {
		if s := decl.Find(specifiers, option.specifier); s != nil && s.Value == nil {
			fail("a Blueprint has no %s: %s. Remove it, or move this to a parent that is not a Blueprint",
				option.specifier, option.remedy)
		}
	}
}

// isNode reports whether a write to target is a Blueprint's: the code is in one, or only one could name the variable.
func (f *frame) isNode(target value) bool {
	return target.owner != nil && (target.property.Owner.IsBlueprint() || f.body != nil && f.body.blueprint)
}

// runNode makes a write as the node would that stands for it.
func (f *frame) runNode(target value, write func()) {
	node := ue.RunInPlaceNode
	if target.whole {
		node = ue.RunSetNode
	}
	var failure *Error
	f.engine("Set", func() { node(target.owner, target.property, func() { failure = catch(write) }) })
	if failure != nil {
		panic(failure)
	}
}

// isRemoval reports whether an assignment is `a = remove(a, i)`, which is an array's Remove Index node.
func (f *frame) isRemoval(lhs, rhs ast.Expr) bool {
	call, ok := rhs.(*ast.CallExpr)
	return ok && len(call.Args) == 2 && f.code.Text(call.Fun) == "remove" && samePath(lhs, call.Args[0])
}
