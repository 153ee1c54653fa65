package cppgen

import (
	"fmt"
	"go/ast"
	"strings"
)

const irisUtil = "UE::Net::FReplicationSystemUtil::"

// irisCalls has the method of UReplicationSystem for each of the prompt's functions. A letter says what each argument
// must be turned into: see irisArgument.
var irisCalls = map[string]struct{ method, args string }{
	"setfilter": {"SetFilter", "hf"}, "setprioritizer": {"SetPrioritizer", "hp"},
	"setstaticpriority": {"SetStaticPriority", "hv"}, "setdeltacompressionstatus": {"SetDeltaCompressionStatus", "hd"},
	"adddependentactor": {"AddDependentActor", "aa"}, "removedependentactor": {"RemoveDependentActor", "aa"},
	"creategroup": {"CreateGroup", "n"}, "destroygroup": {"DestroyGroup", "g"},
	"addexclusionfiltergroup": {"AddExclusionFilterGroup", "g"},
	"addinclusionfiltergroup": {"AddInclusionFilterGroup", "g"},
	"addtogroup":              {"AddToGroup", "gh"}, "removefromgroup": {"RemoveFromGroup", "gh"},
	"setgroupfilterstatus": {"SetGroupFilterStatus", "gcs"},
}

func (b *body) irisBuiltin(name string, e *ast.CallExpr, _ typ) value {
	if name == "setconnectionfilter" {
		return operand("/* To do: UReplicationSystem::SetConnectionFilter, with a bit for each connection */", typ{})
	}
	call, isIris := irisCalls[name]
	if !isIris || len(e.Args) != len(call.args) {
		return value{}
	}
	var args []string
	for i, arg := range e.Args {
		args = append(args, b.irisArgument(call.args[i], arg))
	}
	b.includes["Net/Iris/ReplicationSystem/ReplicationSystemUtil.h"] = true
	text := call.method + "(" + strings.Join(args, ", ") + ")"
	if call.args == "aa" {
		return operand(irisUtil+text, typ{})
	}
	b.includes["Iris/ReplicationSystem/ReplicationSystem.h"] = true
	b.line("if (UReplicationSystem* Iris = %sGetReplicationSystem(%s))", irisUtil, b.owningActor())
	return operand("\tIris->"+text, typ{})
}

func (b *body) owningActor() string {
	return pick(b.self.isA("Actor"), "this", "GetTypedOuter<AActor>()")
}

func (b *body) irisArgument(kind byte, e ast.Expr) string {
	status := func(enum string) string {
		allow, disallow := "UE::Net::"+enum+"::Allow", "UE::Net::"+enum+"::Disallow"
		if condition := b.as(e, boolType).text; condition != "true" && condition != "false" {
			return fmt.Sprintf("(%s) ? %s : %s", condition, allow, disallow)
		}
		return pick(b.code.Text(e) == "true", allow, disallow)
	}
	switch kind {
	case 'h':
		b.includes["Net/Iris/ReplicationSystem/EngineReplicationBridge.h"] = true
		return fmt.Sprintf("%sGetActorReplicationBridge(%s)->GetReplicatedRefHandle(%s)", irisUtil, b.owningActor(),
			b.expr(e, typ{}).text)
	case 'f':
		if b.code.Text(e) == `"ToOwner"` {
			return "UE::Net::ToOwnerFilterHandle"
		}
		return "Iris->GetFilterHandle(" + b.as(e, nameType).text + ")"
	case 'p':
		return "Iris->GetPrioritizerHandle(" + b.as(e, nameType).text + ")"
	case 'g':
		return "Iris->FindGroup(" + b.as(e, nameType).text + ")"
	case 'n':
		return b.as(e, nameType).text
	case 'v':
		return b.as(e, floatType).text
	case 'c':
		b.includes["Engine/NetConnection.h"] = true
		return b.expr(e, typ{}).arrow() + "GetNetConnection()->GetConnectionId()"
	case 's':
		return status("ENetFilterStatus")
	case 'd':
		return status("ENetObjectDeltaCompressionStatus")
	}
	return b.expr(e, typ{}).text
}
