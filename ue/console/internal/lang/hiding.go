package lang

import (
	"go/ast"
	"reflect"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/internal/released"
	"github.com/replbook/replbook/ue/object"
)

// A script's own names win over those that the engine has taken since its first release.

func goTypeOf(class *object.UClass) reflect.Type {
	for !class.IsNative() {
		class = class.Super
	}
	return class.Type
}

// mayHide reports whether the class inherits a member of that name which a script may have used for its own.
func mayHide(class *object.UClass, member string) bool {
	p := class.FindProperty(member)
	return (p == nil || p.Owner.IsNative()) && released.MayHide(goTypeOf(class), member)
}

// yieldingHook returns the newer hook that a declared function overrides, or nil if the function is the script's own.
func (b *classBuilder) yieldingHook(d *decl.Function, declared *body) *hook.Hook {
	h, inherited := hook.Find(d.Name), b.Parent.FindFunction(d.Name)
	switch {
	case h == nil || !h.Yields || !hasHook(b.Parent, h):
		return nil
	case inherited != nil && !inherited.Overrides:
		return nil
	case inherited != nil || !released.CouldHave(goTypeOf(b.Parent)):
		return h
	case len(d.Specifiers) > 0 || b.notifiedBy(d.Name) != nil || !signatureOf(h).accepts(declared):
		return nil
	case b.in.called.has(d.Name):
		return nil
	}
	return h
}

// noteCalls records the names that d's functions call, other than through Super.
func (in *Interp) noteCalls(d *decl.Declaration) {
	if d.Cpp != nil {
		return // in C++, a function with a hook's name overrides it
	}
	for _, fn := range d.Functions {
		for node := range ast.Preorder(fn.Code.Body) {
			if call, ok := node.(*ast.CallExpr); ok {
				in.called.set(calleeName(call), true)
			}
		}
	}
}

func calleeName(call *ast.CallExpr) string {
	switch fun := call.Fun.(type) {
	case *ast.Ident:
		return fun.Name
	case *ast.SelectorExpr:
		if x, _ := fun.X.(*ast.Ident); x == nil || !strings.EqualFold(x.Name, "Super") {
			return fun.Sel.Name
		}
	}
	return ""
}

// hidesMember reports whether a bare name means something of the script's, although self has a member so named.
func (f *frame) hidesMember(name string) bool {
	taken := f.in.IsVariable(name) || f.in.constants.has(name) || f.in.defined.has(name)
	if !taken && f.world != nil {
		_, taken = f.in.host.Label(f.world, name)
	}
	return taken && mayHide(f.self.GetClass(), name)
}

// isCastTo reports whether a call names a declared type, although self has a method so named.
func (f *frame) isCastTo(name string) bool {
	class := f.self.GetClass()
	return f.in.defined.has(name) && class.FindFunction(name) == nil && mayHide(class, name)
}
