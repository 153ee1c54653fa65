package ue

import (
	"reflect"

	"github.com/replbook/replbook/ue/internal/profile"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

const (
	absorbed = object.FunctionCallspace_Absorbed
	local    = object.FunctionCallspace_Local
	remote   = object.FunctionCallspace_Remote
)

// GetFunctionCallspace decides whether a call on the actor runs here, is sent, both or neither.
func (a *AActor) GetFunctionCallspace(fn *UFunction) FunctionCallspace {
	return a.callspaceFor(&a.UObject, fn)
}

// CallRemoteFunction hands a call to the net driver.
func (a *AActor) CallRemoteFunction(fn *UFunction, args []reflect.Value) {
	a.processRemoteFunction(&a.UObject, fn, args)
}

// callspaceFor decides for a call on target, which is the actor or one of its components.
func (a *AActor) callspaceFor(target *UObject, fn *UFunction) FunctionCallspace {
	if !fn.HasAnyFunctionFlags(object.FUNC_Net) || a.world == nil {
		return local
	}
	if a.world.receivedCall == fn {
		a.world.receivedCall = nil
		return local // it has just arrived, and this is where it was sent
	}
	callspace, route := a.route(fn)
	if route == trace.RouteHostOrUnowned {
		a.traceOwners()
	}
	if a.world.trace != nil {
		a.world.trace(trace.CallMade{
			Object: target, Function: fn.GetName(), Kind: rpcKind(fn),
			Reliable: fn.HasAnyFunctionFlags(object.FUNC_NetReliable), Route: route,
		})
	}
	return callspace
}

// route holds the rules, in order. A client's lack of ownership is not among them: such a call is
// routed as remote, and then finds no connection to travel on.
func (a *AActor) route(fn *UFunction) (FunctionCallspace, trace.Route) {
	mode := a.GetNetMode()
	onServer := mode != NM_Client
	switch {
	case fn.HasAnyFunctionFlags(object.FuncRemote):
		return a.routeRemote(fn)
	case a.IsPendingKill():
		return local, trace.RouteDying
	case mode == NM_Standalone:
		return a.standaloneCallspace(fn), trace.RouteStandalone
	case fn.HasAnyFunctionFlags(object.FUNC_NetMulticast) && onServer && a.RemoteRole != ROLE_None:
		return local | remote, trace.RouteMulticast
	case fn.HasAnyFunctionFlags(object.FUNC_NetMulticast):
		return local, trace.RouteMulticastLocal
	case fn.HasAnyFunctionFlags(object.FUNC_NetServer) == onServer:
		return local, trace.RouteAlreadyThere
	case a.HasAuthority() && a.virtual.GetNetConnection() == nil:
		if player := a.GetNetOwner(); player != nil && !player.IsLocalController() {
			return absorbed, trace.RoutePlayerGone
		}
		return local, trace.RouteHostOrUnowned
	case a.RemoteRole == ROLE_None:
		return absorbed, trace.RouteNotReplicated
	}
	return remote, trace.RouteRemote
}

// routeRemote decides for a Remote RPC, which never runs where it is called.
func (a *AActor) routeRemote(fn *UFunction) (FunctionCallspace, trace.Route) {
	if engine := a.world.Settings.Profile; !profile.RemoteRPCs[engine] {
		a.world.warn(a, fn.GetName()+" is a Remote RPC, which would not compile in Unreal "+engine.String()+
			". Use engine 5.5, or a Server RPC and a Client RPC.")
	}
	if a.IsPendingKill() || a.GetNetMode() == NM_Standalone || a.RemoteRole == ROLE_None {
		return absorbed, trace.RouteNotReplicated
	}
	return remote, trace.RouteRemote
}

func rpcKind(fn *UFunction) string {
	switch {
	case fn.HasAnyFunctionFlags(object.FuncRemote):
		return "Remote"
	case fn.HasAnyFunctionFlags(object.FUNC_NetServer):
		return "Server"
	case fn.HasAnyFunctionFlags(object.FUNC_NetClient):
		return "Client"
	}
	return "NetMulticast"
}
