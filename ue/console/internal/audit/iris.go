package audit

import (
	"go/ast"
	"slices"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

// An ignoredOverride is a virtual function that Iris does not call.
type ignoredOverride struct {
	rule    rule
	instead string
	// successors are the calls that do its job. A project that has any may keep the override for the classic system.
	successors string
}

var ignoredOverrides = map[string]ignoredOverride{
	"IsNetRelevantFor": {irisRelevancy, "Use a filter or a group",
		"SetFilter SetConnectionFilter AddToGroup AddDependentActor AddDependentObject UNetObjectFilter"},
	"GetNetPriority": {irisIgnores, "Use SetStaticPriority or a prioritizer",
		"SetStaticPriority SetPrioritizer UNetObjectPrioritizer"},
}

// unconfirmedOverrides are those of which no source says so.
const unconfirmedOverrides = "GetNetDormancy IsReplicationPausedForConnection OnActorChannelOpen OnSerializeNewActor"

func (p *project) checkIris() {
	for _, d := range p.all {
		for _, fn := range d.Functions {
			switch {
			case d.Kind == decl.Class && !onlyCallsSuper(fn):
				p.checkOverride(d, fn)
			case d.Kind == decl.Struct && d.Cpp.Reflected:
				p.checkSerializer(d, fn)
			}
		}
	}
}

func (p *project) checkOverride(d *decl.Declaration, fn *decl.Function) {
	name := d.Cpp.Name + "::" + fn.Name
	switch o, isIgnored := ignoredOverrides[fn.Name]; {
	case !fn.Cpp.Override:
	case isIgnored && fn.Code != nil && !p.mentions(o.successors):
		p.find(o.rule, fn.Pos, "Iris never calls %s. %s.", name, o.instead)
	case isIgnored:
		p.note(o.rule, fn.Pos, "Iris never calls %s, so something else must do its job.", name)
	case fn.Name == "ReplicateSubobjects" && !p.mentions("AddReplicatedSubObject") && p.hasAllBodies(d):
		p.find(irisSubobjects, fn.Pos, "Iris never calls %s, so what it writes does not replicate. Pass each object "+
			"to AddReplicatedSubObject.", name)
	case fn.Name == "ReplicateSubobjects" && !p.registersSubobjects(d):
		p.note(irisSubobjects, fn.Pos, "Iris never calls %s. What it writes replicates only if it is also passed to "+
			"AddReplicatedSubObject.", name)
	case isOneOf(fn.Name, unconfirmedOverrides):
		p.note(irisIgnores, fn.Pos, "Iris is believed not to call %s; that is unconfirmed.", name)
	}
}

func (p *project) registersSubobjects(d *decl.Declaration) bool {
	return slices.ContainsFunc(p.lineage(d), func(d *decl.Declaration) bool {
		return hasWord(d.Source, func(word string) bool { return word == "AddReplicatedSubObject" })
	})
}

// onlyCallsSuper reports whether a body is one statement, which passes the question on.
func onlyCallsSuper(fn *decl.Function) bool {
	if fn.Code == nil || len(fn.Code.Body.List) != 1 {
		return false
	}
	var e ast.Expr
	switch statement := fn.Code.Body.List[0].(type) {
	case *ast.ExprStmt:
		e = statement.X
	case *ast.ReturnStmt:
		if len(statement.Results) == 1 {
			e = statement.Results[0]
		}
	}
	call, isCall := e.(*ast.CallExpr)
	return isCall && decl.NameOf(call.Fun) == "Super::"+fn.Name
}

func (p *project) checkSerializer(d *decl.Declaration, fn *decl.Function) {
	switch name := d.Cpp.Name; {
	case p.count[name+"NetSerializer"] > 0 || p.uses[name]&inOwnMacro != 0:
	case fn.Name == "NetSerialize":
		p.note(irisIgnores, fn.Pos, "Unreal's Iris is believed to warn of %s::NetSerialize, and to send the struct "+
			"member by member, unless it has an FNetSerializer; that is unconfirmed. Ours does call it.", name)
	case fn.Name == "NetDeltaSerialize" && !isOneOf(p.root(d), "FFastArraySerializer FIrisFastArraySerializer"):
		p.note(irisIgnores, fn.Pos, "Iris is believed not to call %s::NetDeltaSerialize; that is unconfirmed.", name)
	}
}
