package lang

import (
	"go/ast"
	"reflect"
	"strings"
)

// Level streaming as C++ spells it. The first argument of each is a world context. A latent action's callback is not
// modelled, and the lines that set one up say so.
func init() {
	addCppBuiltin("UGameplayStatics::LoadStreamLevel", func(f *frame, c *cppCall) value {
		return f.strict("the level", func() value {
			if len(c.args) > 2 && !f.coerce(f.argument(c, 2), boolType).Bool() {
				return value{} // loaded and hidden, which to replication is absent
			}
			return f.streamCpp(loadStreamLevel, f.levelName(c))
		})
	})
	addCppBuiltin("UGameplayStatics::UnloadStreamLevel", func(f *frame, c *cppCall) value {
		return f.strict("the level", func() value { return f.streamCpp(unloadStreamLevel, f.levelName(c)) })
	})
	addCppBuiltin("UGameplayStatics::GetStreamingLevel", func(f *frame, c *cppCall) value {
		f.needWorld(c.name)
		return f.in.fromGo(reflect.ValueOf(f.sublevel(&evaluated{value: f.levelName(c)})))
	})
	addCppBuiltin("ULevelStreamingDynamic::LoadLevelInstance", func(f *frame, c *cppCall) value {
		return f.strict("the level", func() value {
			args := []value{f.levelName(c), f.coerce(f.argument(c, 2), vectorType)}
			if len(c.args) > 5 {
				args = append(args, f.coerce(f.argument(c, 5), stringType))
			}
			f.streamCpp(loadLevelInstance, args...)
			f.write(f.argument(c, 4), makeBool(true))
			all := f.world.GetStreamingLevels()
			return f.in.fromGo(reflect.ValueOf(all[len(all)-1]))
		})
	})
}

// levelName returns a call's second argument without its folder, since every level here is in one.
func (f *frame) levelName(c *cppCall) value {
	name := f.coerce(f.argument(c, 1), stringType).String()
	return makeString(name[strings.LastIndexByte(name, '/')+1:])
}

func (f *frame) streamCpp(prompts func(*frame, *ast.CallExpr) value, args ...value) value {
	f.needWorld("level streaming")
	return prompts(f, &ast.CallExpr{Args: evaluatedAll(args)})
}
