package lang

import (
	"go/ast"
	"go/token"
	"math"
	"reflect"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

// A builtin is a function of the language. It gets its arguments unevaluated, since some are types,
// properties or machines.
type builtin struct {
	example     string
	least, most int // arguments
	inWorld     bool
	run         func(f *frame, e *ast.CallExpr) value
}

const many = math.MaxInt

var builtins table[builtin]

// A variable's initializer cannot name functions that refer back to it.
func init() {
	for _, b := range []builtin{
		{`print("ammo:", gun.Ammo)`, 0, many, true, printValues},
		{"expect(gun.Ammo == 30)", 1, 1, true, expectTrue},
		{"len(bag.Items)", 1, 1, false, length},
		{"append(bag.Items, item)", 1, many, false, appendValues},
		{"remove(bag.Items, 0)", 2, 2, false, removeAt},
		{"make([]int, 10)", 2, 3, false, makeSlice},
		{"abs(x)", 1, 1, false, absolute},
		{"sqrt(x)", 1, 1, false, squareRoot},
		{"min(a, b)", 1, many, false, func(f *frame, e *ast.CallExpr) value { return f.extreme(token.LSS, e) }},
		{"max(a, b)", 1, many, false, func(f *frame, e *ast.CallExpr) value { return f.extreme(token.GTR, e) }},
		{"IsValid(gun)", 1, 1, false, isValid},
		{`Asset("/Game/Meshes/Crate")`, 1, 1, false, findAsset},
		{"SpawnActor(Weapon)", 1, 2, true, spawnActor},
		{"NewObject(Item, outer)", 1, 3, true, newObject},
		{"DestroyObject(item)", 1, 1, true, destroyObject},
		{"count(Weapon)", 1, 1, true, countActors},
		{"GetAllActorsOfClass(Weapon)", 1, 1, true, allActors},
		{"connected(c1)", 1, 1, true, connected},
		{"GetWorld()", 0, 0, true, getWorld},
		{"GetNetMode()", 0, 0, true, getNetMode},
		{"MarkPropertyDirty(gun.Ammo)", 1, 1, true, markPropertyDirty},
		{"MarkItemDirty(bag.Items[i])", 1, 1, true, markItemDirty},
		{"MarkArrayDirty(bag.Items)", 1, 1, true, markArrayDirty},
		{"SetActive(gun.Ammo, false)", 2, 2, true, setActive},
	} {
		name, _, _ := strings.Cut(b.example, "(")
		builtins.set(name, b)
	}
}

func (b builtin) call(f *frame, name string, e *ast.CallExpr) value {
	b.checkArguments(name, e)
	if b.inWorld {
		f.needWorld(name)
	}
	return b.run(f, e)
}

func (b builtin) checkArguments(name string, e *ast.CallExpr) {
	if len(e.Args) < b.least {
		fail("%s needs more arguments, as in %s", name, b.example)
	} else if len(e.Args) > b.most {
		fail("%s was given too many arguments; call it as in %s", name, b.example)
	}
}

func printValues(f *frame, e *ast.CallExpr) value {
	var parts []string
	for _, arg := range e.Args {
		part := f.plain(f.eval(arg))
		f.in.spend(len(part))
		parts = append(parts, part)
	}
	f.in.spend(printSteps)
	if !f.looking {
		f.in.host.Print(f.world, strings.Join(parts, " "))
	}
	return value{}
}

func expectTrue(f *frame, e *ast.CallExpr) value {
	f.expect(e.Args[0])
	return value{}
}

func getWorld(f *frame, _ *ast.CallExpr) value { return f.in.fromGo(reflect.ValueOf(f.world)) }

func getNetMode(f *frame, _ *ast.CallExpr) value {
	return f.in.fromGo(reflect.ValueOf(f.world.GetNetMode()))
}

func length(f *frame, e *ast.CallExpr) value {
	list, _ := f.evalList(e.Args[0])
	return makeInt(intType, int64(list.Len()))
}

func (f *frame) dynamicArray(e ast.Expr) value {
	list := f.copy(f.eval(e))
	if list.t == nil || list.Kind() != reflect.Slice {
		fail("%s is %s, and not a dynamic array", f.code.Text(e), f.describe(list))
	}
	return list
}

func appendValues(f *frame, e *ast.CallExpr) value {
	list := f.dynamicArray(e.Args[0])
	list.Set(reflect.AppendSlice(list.Value, f.appended(list.t, e).Value))
	checkSize(list)
	return list
}

// appended returns what a call of append adds, as an array of type t.
func (f *frame) appended(t *object.UProperty, e *ast.CallExpr) value {
	if !e.Ellipsis.IsValid() {
		return f.arrayLiteral(&ast.CompositeLit{Elts: e.Args[1:]}, t)
	}
	if len(e.Args) != 2 {
		fail("append spreads one array, as in append(a, b...)")
	}
	return f.evalAs(e.Args[1], t, f.code.Text(e.Args[0]))
}

func removeAt(f *frame, e *ast.CallExpr) value {
	list, i := f.dynamicArray(e.Args[0]), f.integer(e.Args[1], "an index")
	if i < 0 || i >= list.Len() {
		fail("index %d is out of range: the length of %s is %d", i, f.code.Text(e.Args[0]), list.Len())
	}
	list.Set(reflect.AppendSlice(list.Slice(0, i), list.Slice(i+1, list.Len())))
	return list
}

func makeSlice(f *frame, e *ast.CallExpr) value {
	t, n := f.in.resolveType(e.Args[0]), f.integer(e.Args[1], "a length")
	if t.Type.Kind() != reflect.Slice || n < 0 {
		fail("make takes a dynamic array's type and a length of 0 or more, as in make([]int, 10)")
	}
	array := f.makeArray(t, n)
	f.initializeElements(array)
	return array
}

func (f *frame) number(e ast.Expr) value {
	v := f.copy(f.eval(e))
	if !v.isNumber() {
		fail("%s is %s, and not a number", f.code.Text(e), f.describe(v))
	}
	return v
}

func absolute(f *frame, e *ast.CallExpr) value {
	v := f.number(e.Args[0])
	if math.Signbit(v.float()) {
		return f.unary(token.SUB, v)
	}
	return v
}

func squareRoot(f *frame, e *ast.CallExpr) value {
	return makeFloat(floatType, math.Sqrt(f.number(e.Args[0]).float()))
}

func (f *frame) extreme(beats token.Token, e *ast.CallExpr) value {
	best := f.number(e.Args[0])
	for _, arg := range e.Args[1:] {
		next := f.number(arg)
		t, constant := resultType(best, next), best.constant && next.constant
		if f.binary(beats, next, best).Bool() {
			best = next
		}
		best = f.cast(best, t)
		best.constant = constant
	}
	return best
}

func isValid(f *frame, e *ast.CallExpr) value {
	return makeBool(f.evalAs(e.Args[0], objectType, "IsValid's argument").live() != nil)
}

func findAsset(f *frame, e *ast.CallExpr) value {
	path := f.evalAs(e.Args[0], stringType, "an asset's path").String()
	inGame := strings.HasPrefix(path, "/Game/") && !hasPrefixFold(path, "/Game/Classes")
	if !inGame || strings.HasSuffix(path, "/") || len(path) > 200 {
		fail(`%q is not an asset's path; write one of up to 200 bytes, such as "/Game/Meshes/Crate"`,
			decl.Shorten(path))
	}
	f.change()
	f.in.spend(spawnSteps)
	return makeObject(f.in.classes.Asset(path))
}

func connected(f *frame, e *ast.CallExpr) value {
	machine := f.code.Text(e.Args[0])
	if _, isName := e.Args[0].(*ast.Ident); !isName {
		machine = f.evalAs(e.Args[0], stringType, "a machine's name").String()
	} else if v, ok := f.lookUp(machine); ok && v.isText() {
		machine = v.String()
	}
	return makeBool(must(f.in.host.Connected(machine)))
}

// replicatedProperty evaluates a replicated property, or a part of one.
func (f *frame) replicatedProperty(e ast.Expr) value {
	v := f.eval(e)
	if v.owner == nil || !v.settable {
		fail("%s is not a property; pass one, such as gun.Ammo", f.code.Text(e))
	} else if !v.property.Replicated {
		class := v.owner.GetClass()
		fail("%s.%s is not replicated; add Replicated to its declaration", class.GetName(), v.property.Name)
	}
	return v
}

func markPropertyDirty(f *frame, e *ast.CallExpr) value {
	v := f.replicatedProperty(e.Args[0])
	f.change()
	v.property.MarkDirty(v.owner)
	return value{}
}
