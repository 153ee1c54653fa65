package lang

import (
	"fmt"
	"go/ast"
	"reflect"
	"strings"

	"github.com/replbook/replbook/ue"
)

// theReplicationSystem is what C++ holds of the system, and of its bridge. There a handle is the object or the name
// that it stands for.
type theReplicationSystem struct{}

// irisTypes are those that a variable may be declared with, to hold what these calls return.
var irisTypes = []string{"UReplicationSystem", "UActorReplicationBridge", "UEngineReplicationBridge",
	"UObjectReplicationBridge", "FNetRefHandle"}

func init() {
	const util, system = "FReplicationSystemUtil::", "theReplicationSystem."
	addCppBuiltin(util+"GetReplicationSystem "+util+"GetActorReplicationBridge UNetDriver.GetReplicationSystem "+
		system+"GetReplicationBridge "+system+"GetReplicationBridgeAs", func(f *frame, _ *cppCall) value {
		if f.serversIris() == nil {
			return makeObject(nil)
		}
		return value{Value: reflect.ValueOf(&theReplicationSystem{})}
	})
	addCppBuiltin(system+"GetReplicatedRefHandle "+system+"GetFilterHandle "+system+"GetPrioritizerHandle",
		func(f *frame, c *cppCall) value { return f.argument(c, 0) })
	addCppBuiltin(system+"FindGroup", func(f *frame, c *cppCall) value {
		name, s := f.coerce(f.argument(c, 0), stringType), f.serversIris()
		if s == nil || s.FindGroup(ue.FName(name.String())) == 0 {
			return makeString("")
		}
		return name
	})
	addCppBuiltin(system+"CreateGroup", func(f *frame, c *cppCall) value {
		name := makeString("")
		if len(c.args) > 0 {
			name = f.coerce(f.argument(c, 0), stringType)
		}
		for n := 1; name.String() == "" || name.String() == "None"; n++ {
			if free := fmt.Sprint("Group", n); f.serversIris().FindGroup(ue.FName(free)) == 0 {
				name = makeString(free)
			}
		}
		if !f.callIris("CreateGroup", evaluatedAll([]value{name}), irisCalls["CreateGroup"]) {
			return makeString("")
		}
		return name
	})
	addCppBuiltin("UNetConnection.GetConnectionId", func(f *frame, c *cppCall) value {
		id := 0
		if s := f.serversIris(); s != nil {
			id = s.GetConnectionId(c.receiver.Interface().(*ue.UNetConnection))
		}
		return makeInt(intType, int64(id))
	})
	for spellings, name := range map[string]string{
		util + "SetStaticPriority " + system + "SetStaticPriority":        "SetStaticPriority",
		util + "AddDependentActor " + system + "AddDependentObject":       "AddDependentActor",
		util + "RemoveDependentActor " + system + "RemoveDependentObject": "RemoveDependentActor",
		system + "AddExclusionFilterGroup " + system + "AddGroupFilter":   "AddExclusionFilterGroup",
	} {
		addCppBuiltin(spellings, forwardToIris(name))
	}
	for name := range strings.FieldsSeq("SetFilter SetPrioritizer DestroyGroup AddInclusionFilterGroup AddToGroup " +
		"RemoveFromGroup SetGroupFilterStatus SetDeltaCompressionStatus") {
		addCppBuiltin(system+name, forwardToIris(name))
	}
}

// forwardToIris leaves out the arguments that the prompt's function lacks, such as a scheduling hint.
func forwardToIris(name string) func(*frame, *cppCall) value {
	return func(f *frame, c *cppCall) value {
		b, _ := builtins.get(name)
		return f.strict("the call of "+name, func() value {
			args := f.arguments(c)[:min(len(c.args), b.most)]
			b.checkArguments(name, &ast.CallExpr{Args: args})
			return makeBool(f.callIris(name, args, irisCalls[name]))
		})
	}
}

// A connectionHandle is FConnectionHandle, which later engines put between a connection and its id.
type connectionHandle struct{ id value }

func init() {
	addCppBuiltin("UNetConnection.GetConnectionHandle", func(f *frame, c *cppCall) value {
		return value{Value: reflect.ValueOf(&connectionHandle{cppBuiltins["UNetConnection.GetConnectionId"](f, c)})}
	})
	addCppBuiltin("connectionHandle.GetParentConnectionId", func(_ *frame, c *cppCall) value {
		return c.receiver.Interface().(*connectionHandle).id
	})
}
