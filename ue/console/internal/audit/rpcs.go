package audit

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

// checkRPCs finds what the header tool or the linker would refuse.
func (p *project) checkRPCs(d *decl.Declaration) {
	seesBodies := p.hasAllBodies(d) && !strings.Contains(d.Source, "PURE_VIRTUAL") && !has(d.Cpp.Specifiers, "Abstract")
	for _, fn := range d.Functions {
		if kindOf(fn) == "" {
			continue
		}
		if fn.Result != nil {
			p.find(badRPC, fn.Pos, "%s is an RPC, and cannot return a value. Answer with a property, or another RPC.",
				fn.Name)
		}
		if fn.Cpp.Static {
			p.find(badRPC, fn.Pos, "%s is an RPC, and cannot be static: it travels on its actor's channel.", fn.Name)
		}
		if has(fn.Specifiers, "Reliable") == has(fn.Specifiers, "Unreliable") {
			p.find(badRPC, fn.Pos, "%s is an RPC, and must be either Reliable or Unreliable.", fn.Name)
		}
		for _, param := range fn.Params {
			p.checkParameter(d, fn, param)
		}
		if seesBodies && !has(fn.Cpp.Specifiers, "CustomThunk") && p.uses[fn.Name]&inOwnMacro == 0 {
			p.checkDefined(d, fn)
		}
		p.checkValidate(d, fn)
	}
}

func (p *project) checkParameter(d *decl.Declaration, fn *decl.Function, param *decl.Variable) {
	p.checkTravelling(param, 0)
	_, isReference := param.Type.(*ast.UnaryExpr)
	switch name := decl.NameOf(param.Type); {
	case param.Cpp.Const:
	case isReference && !strings.Contains(d.Source, "UPARAM"):
		p.find(badRPC, param.Pos, "%s is a reference that is not const, but nothing comes back from the RPC %s.",
			param.Name, fn.Name)
	case name == "FString" || name == "TArray":
		p.find(badRPC, param.Pos, "The RPC %s must take %s as const %s&.",
			fn.Name, param.Name, decl.TypeText(param.Type))
	}
}

func (p *project) checkDefined(d *decl.Declaration, fn *decl.Function) {
	isMissing := func(name string) bool {
		return !p.qualified[member{d.Cpp.Name, name}] &&
			!slices.ContainsFunc(p.overloads(d, name), func(fn *decl.Function) bool { return fn.Code != nil })
	}
	isRenamed := func(specifier string) bool { return decl.Find(fn.Specifiers, specifier).Value != nil }
	if fn.Code == nil && !isRenamed(kindOf(fn)) && isMissing(fn.Name+"_Implementation") {
		p.find(badRPC, fn.Pos, "%s is an RPC, but no file defines %s::%[1]s_Implementation.", fn.Name, d.Cpp.Name)
	}
	if has(fn.Specifiers, "WithValidation") && !isRenamed("WithValidation") && isMissing(fn.Name+"_Validate") {
		p.find(badRPC, fn.Pos, "%s is WithValidation, but no file defines %s::%[1]s_Validate.", fn.Name, d.Cpp.Name)
	}
}

func (p *project) checkValidate(d *decl.Declaration, rpc *decl.Function) {
	for _, fn := range p.functions[member{d.Cpp.Name, rpc.Name + "_Validate"}] {
		if fn.Code == nil || len(fn.Code.Body.List) != 1 || strings.Contains(fn.Code.Src, "#") ||
			p.isParent[d.Cpp.Name] {
			continue
		}
		result, ok := fn.Code.Body.List[0].(*ast.ReturnStmt)
		if ok && len(result.Results) == 1 && decl.NameOf(result.Results[0]) == "false" {
			p.find(badRPC, fn.Code.At(result.Pos()),
				"%s always returns false, so every client that calls %s is disconnected.",
				fn.Name, rpc.Name)
		}
	}
}
