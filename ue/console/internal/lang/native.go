package lang

import (
	"fmt"
	"go/ast"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/replbook/replbook/ue/object"
)

var (
	objectInterface = reflect.TypeFor[object.Object]()
	errorInterface  = reflect.TypeFor[error]()
)

// A goType is what the language may reach of a Go type.
type goType struct {
	t       *object.UProperty // nil if no property could hold it
	fields  table[[]int]      // their index paths
	methods table[int]        // their indices
}

func (in *Interp) goType(t reflect.Type) *goType {
	if known := in.goTypes[t]; known != nil {
		return known
	}
	g := &goType{}
	in.goTypes[t] = g
	g.t, _ = object.NewProperty(t)
	for method := range t.Methods() {
		if !isEngineOnly(method.Name) && canCall(method.Type) {
			g.methods.set(method.Name, method.Index)
		}
	}
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() == reflect.Struct {
		for _, field := range reflect.VisibleFields(t) {
			if field.IsExported() && !field.Anonymous && field.Type.Kind() != reflect.Func {
				g.fields.set(field.Name, field.Index)
			}
		}
	}
	return g
}

func (in *Interp) nativeType(class *object.UClass) *goType {
	if class.GetDefaultObject() == nil { // it is being defined, and has its parent's Go type
		class = class.Super
	}
	return in.goType(reflect.TypeOf(class.GetDefaultObject().Self()))
}

// canCall reports whether the language could supply every parameter of a method after its receiver.
func canCall(method reflect.Type) bool {
	for i := 1; i < method.NumIn(); i++ {
		t := method.In(i)
		if _, err := object.NewProperty(t); err != nil && t.Kind() != reflect.Int && !t.Implements(objectInterface) {
			return false
		}
	}
	return true
}

// isGetter reports whether a method's name promises that it changes nothing.
func isGetter(name string) bool {
	if name == "FindInactivePlayer" { // Unreal's name, for a function that swaps two player states
		return false
	}
	verbs := []string{"Get", "Is", "Has", "Can", "Find", "Num", "Actors", "Subobjects"}
	return slices.ContainsFunc(verbs, func(verb string) bool {
		rest, ok := strings.CutPrefix(name, verb)
		return ok && (rest == "" || unicode.IsUpper(rune(rest[0])))
	})
}

// fromGo returns a value that cannot be assigned to. It may share v's arrays.
func (in *Interp) fromGo(v reflect.Value) value {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	switch {
	case !v.IsValid():
		return makeObject(nil)
	case v.Kind() == reflect.Int && fits(v.Int(), intType):
		return makeInt(intType, v.Int())
	case v.Kind() == reflect.Int:
		return makeInt(int64Type, v.Int())
	}
	out := value{Value: reflect.New(v.Type()).Elem(), t: in.goType(v.Type()).t}
	out.Set(v)
	return out
}

// goField reads an exported field of a struct, or of what a pointer that is not nil points to.
func (in *Interp) goField(v reflect.Value, name string) (value, bool) {
	index, ok := in.goType(v.Type()).fields.get(name)
	if !ok {
		return value{}, false
	}
	field, err := reflect.Indirect(v).FieldByIndexErr(index)
	if err != nil || !field.CanInterface() {
		return value{}, false
	}
	return in.fromGo(field), true
}

// callMethod calls a Go method of receiver, if there is one of that name. Unless mayChange, it must
// be a getter: a world, a connection or a class is there to be looked at.
func (f *frame) callMethod(receiver reflect.Value, name string, e *ast.CallExpr, mayChange bool) (value, bool) {
	index, ok := f.in.goType(receiver.Type()).methods.get(name)
	if !ok {
		return value{}, false
	}
	name = receiver.Type().Method(index).Name
	_, onValue := reflect.Indirect(receiver).Type().MethodByName(name) // then it gets a copy, as FVector.Size does
	pure := isGetter(name) || onValue && f.in.goType(reflect.Indirect(receiver).Type()).t != nil
	if !pure && !mayChange {
		fail("%s could change something that can only be looked at from here", name)
	}
	self, _ := reflect.TypeAssert[object.Object](receiver)
	return f.callGo(self, name, receiver.Method(index), e, pure), true
}

func (f *frame) callGo(self object.Object, name string, fn reflect.Value, e *ast.CallExpr, pure bool) value {
	args := f.goArguments(name, fn.Type(), e)
	if !pure {
		f.change()
		f.in.spend(engineSteps)
	}
	if !pure && self != nil && f.world != nil {
		f.in.host.Enter(object.Base(self), name)
		defer f.in.host.Leave()
	}
	var results []reflect.Value
	f.engine(name, func() { results = fn.Call(args) })
	if last := len(results) - 1; last >= 0 && results[last].Type() == errorInterface {
		if !results[last].IsNil() {
			fail("%s: %v", name, results[last].Interface())
		}
		results = results[:last]
	}
	if len(results) == 0 {
		return value{}
	}
	return f.in.fromGo(results[0])
}

func (f *frame) goArguments(name string, fn reflect.Type, e *ast.CallExpr) []reflect.Value {
	params := slices.Collect(fn.Ins())
	if last := len(params) - 1; fn.IsVariadic() {
		params = append(params[:last], slices.Repeat([]reflect.Type{params[last].Elem()}, max(len(e.Args)-last, 0))...)
	}
	if len(e.Args) != len(params) {
		var names []string
		for _, t := range params {
			if described := f.in.goType(t).t; described != nil {
				names = append(names, typeName(described))
			} else {
				names = append(names, goTypeName(t))
			}
		}
		failArguments(name, names, len(e.Args))
	}
	args := make([]reflect.Value, len(params))
	for i, t := range params {
		args[i] = f.toGo(e.Args[i], t, fmt.Sprintf("argument %d of %s", i+1, name))
	}
	return args
}

func (f *frame) toGo(e ast.Expr, t reflect.Type, what string) reflect.Value {
	if described := f.in.goType(t).t; described != nil {
		return f.evalAs(e, described, what).Value
	}
	if t.Kind() == reflect.Int {
		return reflect.ValueOf(f.integer(e, what)).Convert(t)
	}
	v := f.copy(f.eval(e))
	arg := v.Value
	if v.kind() == object.KindObject && t.Kind() == reflect.Interface {
		if v.live() == nil {
			return reflect.Zero(t)
		}
		arg = reflect.ValueOf(v.live().Self())
	}
	if !arg.Type().AssignableTo(t) {
		fail("%s is of type %s, and cannot take %s", what, goTypeName(t), f.describe(v))
	}
	return arg
}

func failArguments(name string, params []string, given int) {
	takes := fmt.Sprint(len(params), " arguments")
	if len(params) == 1 {
		takes = "1 argument"
	}
	fail("%s(%s) takes %s, and was given %d", name, strings.Join(params, ", "), takes, given)
}
