package audit

import (
	"go/ast"
	"go/token"
	"iter"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

func (p *project) checkBodies(d *decl.Declaration) {
	onReps := map[string]bool{}
	for _, v := range d.Variables {
		onReps[onRepOf(v)] = true
	}
	for _, fn := range d.Functions {
		if fn.Code == nil {
			continue
		}
		if isOneOf(fn.Name, "Tick TickComponent PlayerTick") && p.ticksEveryFrame(d) {
			p.checkTick(d, fn, map[*decl.Function]bool{})
		}
		rpc := p.rpc(d, fn.Name)
		if rpc != nil {
			p.checkRecursion(fn, rpc)
		}
		if onReps[fn.Name] || rpc != nil && isOneOf(kindOf(rpc), "Client NetMulticast") {
			p.checkGameMode(fn)
		}
	}
}

// certain yields the plain statements that run whenever a block does, given that each condition which passes a test
// comes out the right way. It ends where the block may return for another reason.
func certain(block *ast.BlockStmt, holds func(ast.Expr) bool) iter.Seq[ast.Stmt] {
	var walk func(s ast.Stmt, yield func(ast.Stmt) bool) bool
	walk = func(s ast.Stmt, yield func(ast.Stmt) bool) bool {
		switch s := s.(type) {
		case *ast.ExprStmt, *ast.DeclStmt:
			return yield(s)
		case *ast.BlockStmt:
			return !slices.ContainsFunc(s.List, func(inner ast.Stmt) bool { return !walk(inner, yield) })
		case *ast.IfStmt:
			if holds(s.Cond) { // either branch may be the one that is always taken
				body := walk(s.Body, yield) || isBareReturn(s.Body)
				return body && (s.Else == nil || walk(s.Else, yield))
			}
		}
		return !mayLeave(s)
	}
	return func(yield func(ast.Stmt) bool) {
		more := true
		walk(block, func(s ast.Stmt) bool { more = more && yield(s); return more })
	}
}

func isBareReturn(block *ast.BlockStmt) bool {
	if len(block.List) != 1 {
		return false
	}
	_, returns := block.List[0].(*ast.ReturnStmt)
	return returns
}

func mayLeave(s ast.Stmt) bool {
	for n := range ast.Preorder(s) {
		switch n.(type) {
		case *ast.ReturnStmt, *ast.BadStmt:
			return true
		}
	}
	return false
}

func never(ast.Expr) bool { return false }

// plainCalls yields the calls that are certain, and are whole statements. It ends at a macro, which may return.
func plainCalls(code *decl.Code, holds func(ast.Expr) bool) iter.Seq[*ast.CallExpr] {
	return func(yield func(*ast.CallExpr) bool) {
		for s := range certain(code.Body, holds) {
			if s, ok := s.(*ast.ExprStmt); ok {
				if call, ok := s.X.(*ast.CallExpr); ok && (mayReturn(call) || !yield(call)) {
					return
				}
			}
		}
	}
}

func mayReturn(call *ast.CallExpr) bool {
	name := decl.NameOf(call.Fun)
	return isUnknownMacro(name) && !containsAny(name, "SCOPE")
}

// asksRole reports whether a condition only asks which machine this is, so that it is the same in every frame.
func asksRole(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return asksRole(e.X)
	case *ast.UnaryExpr:
		return e.Op == token.NOT && asksRole(e.X)
	case *ast.BinaryExpr:
		return asksRole(e.X) && asksRole(e.Y)
	case *ast.CallExpr:
		name, _ := callee(e)
		return isOneOf(name, `HasAuthority IsLocallyControlled IsLocalController IsLocalPlayerController GetLocalRole
			GetRemoteRole GetOwnerRole GetNetMode IsNetMode`)
	}
	name := decl.Unqualified(decl.NameOf(e))
	return name == "Role" || strings.HasPrefix(name, "ROLE_") || strings.HasPrefix(name, "NM_")
}

// ticksEveryFrame reports whether nothing in a class slows its tick, or turns it off.
func (p *project) ticksEveryFrame(d *decl.Declaration) bool {
	return !slices.ContainsFunc(p.lineage(d), func(d *decl.Declaration) bool {
		turnedOff := strings.Contains(strings.ReplaceAll(d.Source, " ", ""), "bCanEverTick=false")
		return turnedOff || containsAny(d.Source, "TickInterval TickEnabled SetTickFunctionEnable")
	})
}

func (p *project) checkTick(d *decl.Declaration, fn *decl.Function, seen map[*decl.Function]bool) {
	seen[fn] = true
	for call := range plainCalls(fn.Code, asksRole) {
		name := ownName(call.Fun)
		rpc, own := p.rpc(d, name), p.overloads(d, name)
		switch {
		case rpc != nil && has(rpc.Specifiers, "Reliable"):
			p.find(reliableInTick, fn.Code.At(call.Pos()),
				"The reliable RPC %s is called on every tick. If acks stop for a few seconds its calls fill the "+
					"buffer, and the connection is closed. Make it Unreliable, or use a property.", name)
		case rpc == nil && len(own) == 1 && own[0].Code != nil && !seen[own[0]] && len(seen) < deepest:
			p.checkTick(d, own[0], seen)
		}
	}
}

// checkRecursion finds the override that calls Super::Fire for Super::Fire_Implementation.
func (p *project) checkRecursion(fn, rpc *decl.Function) {
	for call := range plainCalls(fn.Code, never) {
		if name := ownName(call.Fun); name == "Super::"+rpc.Name || name == rpc.Name {
			p.find(badRPC, fn.Code.At(call.Pos()), "%s calls the RPC again, and so this function, without end. "+
				"The parent's body is Super::%s_Implementation.", name, rpc.Name)
		}
	}
}

// checkGameMode finds GetAuthGameMode()->X in a function that clients run.
func (p *project) checkGameMode(fn *decl.Function) {
	for call := range plainCalls(fn.Code, never) {
		_, on := callee(call)
		getter, isCall := on.(*ast.CallExpr)
		if !isCall {
			continue
		}
		if name, _ := callee(getter); name == "GetAuthGameMode" || name == "UGameplayStatics::GetGameMode" {
			p.find(noGameMode, fn.Code.At(call.Pos()), "%s runs on clients, where %s is null.", fn.Name, name)
		}
	}
}
