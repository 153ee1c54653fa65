package lang

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/iris"
	"github.com/replbook/replbook/ue/object"
)

// Iris's calls take actors, controllers and names here, where Unreal's take handles and ids.
func init() {
	for _, b := range []struct {
		example     string
		least, most int
		run         func(*irisCall) error
	}{
		{`SetFilter(crate, "None")`, 2, 2, setFilter},
		{"SetConnectionFilter(crate, pc1, pc2)", 1, many, setConnectionFilter},
		{"SetStaticPriority(crate, 1)", 2, 2, setStaticPriority},
		{`SetPrioritizer(crate, "CountLimiter")`, 2, 2, setPrioritizer},
		{"AddDependentActor(pawn1, gun)", 2, 2, func(c *irisCall) error {
			return c.AddDependentObject(c.handle(0), c.handle(1), iris.EDependentObjectSchedulingHint_Default)
		}},
		{"RemoveDependentActor(pawn1, gun)", 2, 2, func(c *irisCall) error {
			return c.RemoveDependentObject(c.handle(0), c.handle(1))
		}},
		{`CreateGroup("Red")`, 1, 1, func(c *irisCall) error {
			_, err := c.CreateGroup(c.name(0))
			return err
		}},
		{`DestroyGroup("Red")`, 1, 1, func(c *irisCall) error { return c.DestroyGroup(c.group()) }},
		{`AddExclusionFilterGroup("Red")`, 1, 1, func(c *irisCall) error {
			return c.AddExclusionFilterGroup(c.group())
		}},
		{`AddInclusionFilterGroup("Red")`, 1, 1, func(c *irisCall) error {
			return c.AddInclusionFilterGroup(c.group())
		}},
		{`AddToGroup("Red", crate)`, 2, 2, func(c *irisCall) error { return c.AddToGroup(c.group(), c.handle(1)) }},
		{`RemoveFromGroup("Red", crate)`, 2, 2, func(c *irisCall) error {
			return c.RemoveFromGroup(c.group(), c.handle(1))
		}},
		{`SetGroupFilterStatus("Red", pc1, true)`, 3, 3, setGroupFilterStatus},
		{"SetDeltaCompressionStatus(crate, true)", 2, 2, func(c *irisCall) error {
			c.SetDeltaCompressionStatus(c.handle(0), c.f.convert(c.args[1], boolType, "the status").Bool())
			return nil
		}},
	} {
		name, _, _ := strings.Cut(b.example, "(")
		builtins.set(name, builtin{b.example, b.least, b.most, true, func(f *frame, e *ast.CallExpr) value {
			f.callIris(name, e.Args, b.run)
			return value{}
		}})
		newerNames.set(name, true)
		irisCalls[name] = b.run
	}
}

var irisCalls = map[string]func(*irisCall) error{}

// An irisCall is one call on a server's system.
type irisCall struct {
	*iris.UReplicationSystem
	f    *frame
	args []value
	err  error // the first argument that names nothing
}

// serversIris returns the system of the frame's world, or nil unless that is a server which runs Iris.
func (f *frame) serversIris() *iris.UReplicationSystem {
	if f.world == nil || f.world.GetNetMode() == ue.NM_Client {
		return nil
	}
	return iris.GetReplicationSystem(f.world)
}

// callIris does nothing where there is no system, so that one game runs with Iris and without. In a class's code a
// refusal is only a warning, as Unreal's calls return false.
func (f *frame) callIris(name string, args []ast.Expr, run func(*irisCall) error) (done bool) {
	c := &irisCall{UReplicationSystem: f.serversIris(), f: f}
	about := f.self
	for _, arg := range args {
		v := f.copy(f.eval(arg))
		if c.args = append(c.args, v); about == nil && v.kind() == object.KindObject {
			about = v.live()
		}
	}
	f.change()
	if c.UReplicationSystem == nil {
		if f.self == nil && !f.code.Cpp {
			f.in.host.Echo(name + " does nothing here: it is for a server that replicates with Iris.")
		}
		return false
	}
	f.in.spend(engineSteps)
	if about != nil && isGameObject(about) {
		f.in.host.Enter(about, name)
		defer f.in.host.Leave()
	}
	err := run(c)
	switch err = cmp.Or(c.err, err); {
	case err != nil && f.self == nil:
		fail("%s: %v", name, err)
	case err != nil:
		ue.Warn(f.self, name+" did nothing: "+err.Error())
	}
	return err == nil
}

func (c *irisCall) refuse(format string, args ...any) {
	c.err = cmp.Or(c.err, fmt.Errorf(format, args...))
}

func (c *irisCall) name(i int) ue.FName {
	return ue.FName(c.f.convert(c.args[i], stringType, "the name").String())
}

func (c *irisCall) object(i int) *object.UObject {
	v := c.args[i]
	if v.kind() != object.KindObject {
		fail("argument %d is %s, and not an actor", i+1, c.f.describe(v))
	}
	return v.live()
}

func (c *irisCall) handle(i int) (handle iris.FNetRefHandle) {
	o := c.object(i)
	if o == nil {
		c.refuse("argument %d is nil", i+1)
	} else if handle = c.GetReplicatedRefHandle(o); handle == 0 {
		c.refuse("%s is not replicating", c.f.in.host.Name(o))
	}
	return handle
}

func (c *irisCall) group() iris.FNetObjectGroupHandle {
	handle := c.FindGroup(c.name(0))
	if handle == 0 {
		c.refuse("there is no group %.80q: CreateGroup makes one", c.name(0))
	}
	return handle
}

// connection takes an id, or any actor that a player owns. It returns 0 for the host, who needs nothing sent.
func (c *irisCall) connection(i int) int {
	if c.args[i].kind() != object.KindObject {
		return int(c.f.convert(c.args[i], intType, "the connection's id").Int())
	}
	actor := ue.Cast[ue.AActor](c.object(i))
	if actor == nil {
		c.refuse("argument %d is not a player's controller", i+1)
		return 0
	}
	id := c.GetConnectionId(actor.Self().(ue.Actor).GetNetConnection())
	if id == 0 && ue.Cast[ue.APlayerController](actor) == nil {
		c.refuse("%s has no owning connection", c.f.in.host.Name(&actor.UObject))
	}
	return id
}

const toOwner = "ToOwner"

func setFilter(c *irisCall) error {
	name := c.name(1)
	filter := c.GetFilterHandle(name)
	switch {
	case name == toOwner:
		filter = iris.ToOwnerFilterHandle
	case filter == iris.InvalidNetObjectFilterHandle && name != iris.NameNone && name != "":
		return fmt.Errorf("the filter must be None, Spatial, NotRouted or ToOwner, not %.80q", name)
	}
	return c.SetFilter(c.handle(0), filter)
}

func setConnectionFilter(c *irisCall) error {
	var allowed iris.FNetBitArray
	for i := 1; i < len(c.args); i++ {
		id := c.connection(i)
		if id < 0 || id > c.f.world.Settings.MaxConnections {
			return fmt.Errorf("there is no connection %d", id)
		}
		allowed.Set(uint32(id))
	}
	if c.err != nil {
		return c.err
	}
	return c.SetConnectionFilter(c.handle(0), allowed, iris.ENetFilterStatus_Allow)
}

func setStaticPriority(c *irisCall) error {
	return c.SetStaticPriority(c.handle(0), float32(c.f.convert(c.args[1], floatType, "the priority").Float()))
}

func setPrioritizer(c *irisCall) error {
	name := c.name(1)
	if name == "Default" {
		name = iris.DefaultPrioritizer
	}
	prioritizer := c.GetPrioritizerHandle(name)
	if prioritizer == iris.InvalidNetObjectPrioritizerHandle {
		return errors.New("the prioritizer must be Default, OwnerBoost or CountLimiter; for none, SetStaticPriority")
	}
	return c.SetPrioritizer(c.handle(0), prioritizer)
}

func setGroupFilterStatus(c *irisCall) error {
	group, id, status := c.group(), c.connection(1), iris.ENetFilterStatus_Disallow
	if c.f.convert(c.args[2], boolType, "the status").Bool() {
		status = iris.ENetFilterStatus_Allow
	}
	if id == 0 {
		return nil
	}
	return c.SetGroupFilterStatus(group, id, status)
}
