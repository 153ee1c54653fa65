package object

import (
	"errors"
	"fmt"
	"path"
	"reflect"
	"strings"
	"sync"
	"unicode"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/released"
)

// Register describes a Go struct type, and any parent that is not yet registered, as a class.
// Registering a type again changes nothing. An error names the class, the member and the remedy.
func (c *Classes) Register(t reflect.Type) (*UClass, error) {
	if class := c.byType[t]; class != nil {
		return class, nil
	}
	if !isObjectType(t) {
		return nil,
			fmt.Errorf("class %v: its first field must be its parent class, embedded by value, such as ue.AActor", t)
	}
	var parent *UClass
	if t != reflect.TypeFor[UObject]() {
		var err error
		parent, err = c.Register(t.Field(0).Type)
		if err != nil {
			return nil, err
		}
	}
	class := c.newClass(scriptPackage(t), className(t), parent)
	class.Type, class.native = t, t
	c.byType[t] = class
	err := class.readGoType()
	if err != nil {
		delete(c.byType, t)
		return nil, fmt.Errorf("class %s: %w", t.Name(), err)
	}
	c.add(class)
	return class, nil
}

func isObjectType(t reflect.Type) bool {
	for t != reflect.TypeFor[UObject]() {
		if t.Kind() != reflect.Struct || t.NumField() == 0 || !t.Field(0).Anonymous {
			return false
		}
		t = t.Field(0).Type
	}
	return true
}

// className drops the prefix, as Unreal's reflection does: AWeapon's class is "Weapon".
func className(t reflect.Type) string {
	if name := t.Name(); len(name) > 1 && (name[0] == 'A' || name[0] == 'U') && unicode.IsUpper(rune(name[1])) {
		return name[1:]
	}
	return t.Name()
}

// scriptPackage names the package that holds a native class, after the Go package that declares it.
func scriptPackage(t reflect.Type) string {
	switch name := path.Base(t.PkgPath()); name {
	case "object":
		return "/Script/CoreUObject"
	case "ue":
		return "/Script/Engine"
	default:
		return "/Script/" + strings.ToUpper(name[:1]) + name[1:]
	}
}

func (c *UClass) readGoType() error {
	if c.classes.FindObject(c.outer, c.name) != nil {
		return errors.New("another class of that name is registered; rename one")
	}
	err := c.readMethods()
	if err != nil {
		return err
	}
	// The reflection system's own types have no properties: their fields describe other classes.
	describesClasses := c.embeds(reflect.TypeFor[UStruct]())
	for i := 1; i < c.Type.NumField() && !describesClasses; i++ {
		err := c.readField(c.Type.Field(i))
		if err != nil {
			return err
		}
	}
	return c.link()
}

// methodTables holds a map[string]reflect.Method for each Go type that has been read without error. Reading them is
// most of the cost of a new set of classes, and gives the same every time. No table is changed once it is here.
var methodTables sync.Map

// readMethods catches an override with the wrong signature, which Go would accept as a new method
// that merely hides the parent's.
func (c *UClass) readMethods() error {
	if table, ok := methodTables.Load(c.native); ok {
		c.methods = table.(map[string]reflect.Method)
		return nil
	}
	c.methods = map[string]reflect.Method{}
	for method := range reflect.PointerTo(c.native).Methods() {
		c.methods[method.Name] = method
	}
	err := c.checkOverrides()
	if err == nil {
		methodTables.Store(c.native, c.methods)
	}
	return err
}

func (c *UClass) checkOverrides() error {
	if c.Super == nil {
		return nil
	}
	for inherited := range reflect.PointerTo(c.Super.native).Methods() {
		own, ok := c.methods[inherited.Name]
		overrides := ok && signature(own) == signature(inherited)
		if !overrides && !released.MayHide(c.Super.native, inherited.Name) {
			return fmt.Errorf("%s hides the parent's method of that name; to override it, declare it as %v, "+
				"and otherwise rename it",
				inherited.Name, signature(inherited))
		}
	}
	return nil
}

// signature returns a method's type without its receiver.
func signature(m reflect.Method) reflect.Type {
	var in, out []reflect.Type
	for i := 1; i < m.Type.NumIn(); i++ {
		in = append(in, m.Type.In(i))
	}
	for i := range m.Type.NumOut() {
		out = append(out, m.Type.Out(i))
	}
	return reflect.FuncOf(in, out, m.Type.IsVariadic())
}

func (c *UClass) readField(field reflect.StructField) error {
	tag, err := parseTag(field)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", field.Name, err)
	case tag.flags != 0:
		return c.readRPC(field, tag)
	case tag.notReplicated:
		return fmt.Errorf("%s: NotReplicated is for the members of a struct; a class's field simply goes untagged",
			field.Name)
	case !field.IsExported():
		return nil
	}
	p, err := NewProperty(field.Type)
	if err != nil && tag.replicated {
		return fmt.Errorf("%s: %w", field.Name, err)
	} else if err != nil {
		return nil // an ordinary Go field, which the engine need not understand
	}
	p.Name, p.Offset, p.Replicated, p.RepNotifyFunc = field.Name, field.Offset, tag.replicated, tag.repNotify
	err = c.addProperty(p)
	if err != nil {
		return err
	}
	return c.readRepNotify(p)
}

func (c *UClass) readRepNotify(p *UProperty) error {
	method, ok := c.methods[p.RepNotifyFunc]
	if !ok {
		return nil // link reports a missing one
	}
	var params []*UProperty
	switch signature(method) {
	case reflect.FuncOf(nil, nil, false):
	case reflect.FuncOf([]reflect.Type{p.Type}, nil, false):
		params = append(params, p.Named("old"))
	default:
		return badRepNotify(p)
	}
	fn := NewFunction(method.Name, params)
	fn.Func = callMethod(method.Name)
	return c.addFunction(fn)
}

func (c *UClass) readRPC(field reflect.StructField, tag fieldTag) error {
	t := field.Type
	if t.Kind() != reflect.Func || t.NumOut() > 0 || t.IsVariadic() {
		return fmt.Errorf("%s: an RPC is a func field with fixed parameters and no result, "+
			"such as func(dir ue.FVector)", field.Name)
	}
	if c.FindFunction(field.Name) != nil {
		return fmt.Errorf("%s: the parent declares it already; to override it, write only %[1]s_Implementation",
			field.Name)
	}
	var in []reflect.Type
	var params []*UProperty
	for i := range t.NumIn() {
		p, err := NewProperty(t.In(i))
		if err != nil {
			return fmt.Errorf("%s: parameter %d: %w", field.Name, i+1, err)
		}
		in, params = append(in, t.In(i)), append(params, p.Named(tag.paramName(i)))
	}
	fn := NewFunction(field.Name, params)
	fn.FunctionFlags, fn.thunk = tag.flags, &UProperty{Type: t, Offset: field.Offset}

	if err := c.requireMethod(field.Name, "_Implementation", reflect.FuncOf(in, nil, false)); err != nil {
		return err
	}
	fn.Func = callMethod(field.Name + "_Implementation")
	if tag.flags&FUNC_NetValidate != 0 {
		if err := c.requireMethod(field.Name, "_Validate",
			reflect.FuncOf(in, []reflect.Type{reflect.TypeFor[bool]()}, false)); err != nil {
			return err
		}
		validate := callMethod(field.Name + "_Validate")
		fn.Validate = func(o *UObject, args []reflect.Value) bool { return validate(o, args).Bool() }
	} else if _, ok := c.methods[field.Name+"_Validate"]; ok && c.FindLaterFunction(field.Name) == nil {
		return fmt.Errorf("%s: its _Validate would never run; add WithValidation to its tag", field.Name)
	}
	if released.IsLaterRPC(c.Type, field.Name) {
		return c.addLaterFunction(fn)
	}
	return c.addFunction(fn)
}

func (c *UClass) requireMethod(rpc, suffix string, want reflect.Type) error {
	if method, ok := c.methods[rpc+suffix]; !ok || signature(method) != want {
		return fmt.Errorf("%s: add the method %s%s, as %v", rpc, rpc, suffix, want)
	}
	return nil
}

// NewFunction describes a function with the given parameters, which it copies and lays out as the
// members of one struct: the _Parms that Unreal's header tool would write.
func NewFunction(name string, params []*UProperty) *UFunction {
	fn := &UFunction{}
	fn.name = core.FName(name)
	fn.Type, fn.PropertyLink = layOut(nil, params)
	return fn
}
