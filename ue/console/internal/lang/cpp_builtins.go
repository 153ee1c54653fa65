package lang

import (
	"fmt"
	"go/ast"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

// cppBuiltins is the part of Unreal's library that cannot be written in C++; library.h has the rest. A method is under
// its holder's name and a dot.
var cppBuiltins = map[string]func(*frame, *cppCall) value{}

func addCppBuiltin(names string, run func(*frame, *cppCall) value) {
	for name := range strings.FieldsSeq(names) {
		cppBuiltins[name] = run
	}
}

func init() {
	addCppBuiltin("Cast CastChecked ExactCast", func(f *frame, c *cppCall) value {
		return f.castTo(f.argument(c, 0), c.template)
	})
	addCppBuiltin("static_cast StaticCast const_cast", staticCast)
	addCppBuiltin("check checkf checkSlow verify verifyf", checkCondition)
	addCppBuiltin("UE_LOG", logMessage)
	addCppBuiltin("FString::Printf", func(f *frame, c *cppCall) value {
		return makeString(f.printf(f.arguments(c), true))
	})
	addCppBuiltin("theEngine.AddOnScreenDebugMessage", func(f *frame, c *cppCall) value { return f.logArgument(c, 3) })
	addCppBuiltin("UKismetSystemLibrary::PrintString", func(f *frame, c *cppCall) value { return f.logArgument(c, 1) })
	addCppBuiltin("LexToString UEnum::GetValueAsString", valueAsString)
	addCppBuiltin("FString.Len", func(f *frame, c *cppCall) value {
		return makeInt(intType, int64(len([]rune(f.copy(c.receiver).String()))))
	})
	addCppBuiltin("FString.StartsWith", textTest(strings.HasPrefix))
	addCppBuiltin("FString.EndsWith", textTest(strings.HasSuffix))
	addCppBuiltin("FString.Contains", textTest(strings.Contains))
	addCppBuiltin("TArray.Num", func(f *frame, c *cppCall) value {
		f.in.needKnown(c.receiver)
		return makeInt(intType, int64(c.receiver.Len()))
	})
	addCppBuiltin("TArray.InsertDefaulted", insertDefaulted)
	addCppBuiltin("TArray.RemoveAt", removeElements)
	addCppBuiltin("TArray.Empty TArray.Reset", func(f *frame, c *cppCall) value {
		return f.write(c.receiver, zero(c.receiver.t))
	})
	addCppBuiltin("TArray.Swap", swapElements)
	addCppBuiltin("struct.MarkItemDirty struct.MarkArrayDirty", markFastArray)
	addCppBuiltin("FMath::FRand", func(f *frame, _ *cppCall) value {
		f.change()
		return makeFloat(floatType, float64(f.in.cpp.random.Float32()))
	})
	for name, fn := range map[string]func(float64) float64{
		"Sqrt": math.Sqrt, "Sin": math.Sin, "Cos": math.Cos, "Tan": math.Tan, "Asin": math.Asin, "Acos": math.Acos,
		"Atan": math.Atan, "Exp": math.Exp, "Loge": math.Log, "FloorToFloat": math.Floor, "CeilToFloat": math.Ceil,
	} {
		addCppBuiltin("FMath::"+name, func(f *frame, c *cppCall) value {
			return makeFloat(floatType, fn(f.float(c, 0)))
		})
	}
	for name, fn := range map[string]func(x, y float64) float64{"Pow": math.Pow, "Atan2": math.Atan2,
		"Fmod": math.Mod} {
		addCppBuiltin("FMath::"+name, func(f *frame, c *cppCall) value {
			return makeFloat(floatType, fn(f.float(c, 0), f.float(c, 1)))
		})
	}
}

func (f *frame) argument(c *cppCall, i int) value {
	if i >= len(c.args) {
		fail("%s with so few arguments is not modelled", c.name)
	}
	return f.eval(f.arguments(c)[i])
}

func (f *frame) float(c *cppCall, i int) float64 {
	return f.coerce(f.argument(c, i), doubleType).Float()
}

func staticCast(f *frame, c *cppCall) value {
	v, t := f.argument(c, 0), f.in.cppType(c.template)
	if pointer, ok := c.template.(*ast.StarExpr); ok && v.kind() == object.KindObject {
		return f.castTo(v, pointer.X)
	} else if t == nil && decl.NameOf(c.template) != "void" {
		return unknownBecause("%s is not modelled", decl.TypeText(c.template))
	}
	return f.bound(c.template, evaluatedAs(c.args[0], v))
}

func checkCondition(f *frame, c *cppCall) value {
	holds, u := f.truth(f.argument(c, 0))
	if u != nil {
		return u.as(nil)
	} else if !holds {
		f.stop("the check fails, and Unreal would crash")
	}
	return value{}
}

func logMessage(f *frame, c *cppCall) value {
	if len(c.args) < 3 {
		fail("UE_LOG with so few arguments is not modelled")
	}
	prefix := decl.NameOf(c.args[0]) + ": "
	switch verbosity := decl.NameOf(c.args[1]); verbosity {
	case "Verbose", "VeryVerbose":
		return value{}
	case "Log":
	default:
		prefix += verbosity + ": "
	}
	return f.log(prefix + f.printf(c.args[2:], false))
}

func (f *frame) logArgument(c *cppCall, i int) value {
	return f.log(f.coerce(f.argument(c, i), stringType).String())
}

func (f *frame) log(message string) value {
	if f.in.spend(printSteps); f.in.cpp.doubt == nil && f.world != nil && !f.looking {
		f.in.host.Print(f.world, message)
	}
	return value{}
}

var conversion = regexp.MustCompile(`%%|%([-+ 0#]*\d{0,2}(?:\.\d{1,2})?)(?:hh?|ll?|z)?([a-zA-Z])`)

// printf formats as C does. Unless it needs them all, a value that is unknown is printed as such.
func (f *frame) printf(args []ast.Expr, needsAll bool) string {
	format := f.coerce(f.eval(args[0]), stringType).String()
	return conversion.ReplaceAllStringFunc(format, func(spec string) string {
		if args = args[1:]; spec == "%%" || len(args) == 0 {
			args = append([]ast.Expr{nil}, args...)
			return strings.Replace(spec, "%%", "%", 1)
		}
		v, parts := f.eval(args[0]), conversion.FindStringSubmatch(spec)
		if !needsAll && (f.in.unknownIn(v) != nil || !v.IsValid()) {
			return "(unknown)"
		}
		switch verb := parts[2]; verb {
		case "d", "i", "u":
			return fmt.Sprintf("%"+parts[1]+"d", f.coerce(v, int64Type).Int())
		case "x", "X":
			return fmt.Sprintf("%"+parts[1]+verb, f.coerce(v, int64Type).Int())
		case "f", "e", "g":
			if !strings.Contains(parts[1], ".") {
				verb = ".6" + verb // Go's %g would show every digit
			}
			return fmt.Sprintf("%"+parts[1]+verb, f.coerce(v, doubleType).Float())
		}
		return fmt.Sprintf("%"+parts[1]+"s", f.plain(f.copy(v)))
	})
}

func valueAsString(f *frame, c *cppCall) value {
	v := f.copy(f.argument(c, 0))
	if v.kind() == object.KindEnum && f.in.cpp.scopes[v.t.Enum.Name] != nil {
		return makeString(v.t.Enum.Name + "::" + f.plain(v))
	}
	return makeString(f.plain(v))
}

func textTest(test func(s, part string) bool) func(*frame, *cppCall) value {
	return func(f *frame, c *cppCall) value {
		part := f.coerce(f.argument(c, 0), stringType).String()
		return makeBool(test(strings.ToLower(f.copy(c.receiver).String()), strings.ToLower(part)))
	}
}

func firstOf[T any](list []T, matches func(T) bool) (none T) {
	if i := slices.IndexFunc(list, matches); i >= 0 {
		return list[i]
	}
	return none
}
