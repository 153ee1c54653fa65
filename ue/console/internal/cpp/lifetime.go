package cpp

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

const lifetimeFunction = "GetLifetimeReplicatedProps"

var travelSpecifiers = set("server client netmulticast remote reliable unreliable withvalidation")

// translate says in the prompt's words what the macros and GetLifetimeReplicatedProps say.
func translate(d *decl.Declaration) {
	for _, fn := range d.Functions {
		for _, s := range fn.Cpp.Specifiers {
			if travelSpecifiers[strings.ToLower(s.Path[0])] {
				fn.Specifiers = append(fn.Specifiers, s)
			}
		}
		if fn.Name == lifetimeFunction && fn.Code != nil {
			d.Cpp.Lifetime = readLifetime(fn.Code)
		}
	}
	listings := map[string]decl.Listing{}
	if lifetime := d.Cpp.Lifetime; lifetime != nil {
		if !lifetime.CallsSuper {
			d.Settings = append(d.Settings, flag(lifetime.Pos, "NoSuperLifetime"))
		}
		for _, entry := range lifetime.Entries {
			listings[entry.Property] = entry
			if d.Variable(entry.Property) == nil { // it is inherited
				d.Settings = append(d.Settings,
					decl.Setting{Pos: entry.Pos, Path: []string{entry.Property, entry.Condition}})
			}
		}
	}
	if d.Kind == decl.Struct && slices.Contains(d.Cpp.Traits, "WithNetSerializer") {
		d.Settings = append(d.Settings, flag(d.Pos, "NetSerialize"))
	}
	for _, v := range d.Variables {
		if d.Kind == decl.Class {
			v.Specifiers = replicationOf(v, listings)
		} else if d.Kind == decl.Struct && (!v.Cpp.Reflected || decl.Find(v.Cpp.Specifiers, "NotReplicated") != nil) {
			v.Specifiers = []decl.Setting{flag(v.Pos, "NotReplicated")}
		}
	}
}

func flag(at decl.Pos, name string) decl.Setting { return decl.Setting{Pos: at, Path: []string{name}} }

func replicationOf(v *decl.Variable, listings map[string]decl.Listing) (specifiers []decl.Setting) {
	using := decl.Find(v.Cpp.Specifiers, "ReplicatedUsing")
	switch {
	case using != nil && using.Value != nil:
		specifiers = append(specifiers, *using)
	case decl.Find(v.Cpp.Specifiers, "Replicated") != nil:
		specifiers = append(specifiers, flag(v.Pos, "Replicated"))
	default:
		return nil
	}
	entry, listed := listings[v.Name]
	if !listed {
		return append(specifiers, flag(v.Pos, "NoLifetime"))
	}
	if entry.Condition != "COND_None" {
		specifiers = append(specifiers, flag(entry.Pos, entry.Condition))
	}
	if entry.NotifyAlways && using != nil {
		specifiers = append(specifiers, flag(entry.Pos, "REPNOTIFY_Always"))
	}
	if entry.PushBased {
		specifiers = append(specifiers, flag(entry.Pos, "PushModel"))
	}
	return specifiers
}

// A lifetimeReader follows GetLifetimeReplicatedProps from top to bottom. That function is a list in all but name.
type lifetimeReader struct {
	decl.Lifetime
	code   *decl.Code
	params map[string]decl.Listing // the FDoRepLifetimeParams so far, by variable
}

func readLifetime(code *decl.Code) *decl.Lifetime {
	r := lifetimeReader{Lifetime: decl.Lifetime{Pos: code.Pos}, code: code, params: map[string]decl.Listing{}}
	r.read(code.Body)
	return &r.Lifetime
}

func (r *lifetimeReader) read(s ast.Stmt) {
	understood := true
	switch s := s.(type) {
	case *ast.EmptyStmt:
	case *ast.BlockStmt:
		for _, inner := range s.List {
			r.read(inner)
		}
	case *ast.DeclStmt:
		for _, spec := range s.Decl.(*ast.GenDecl).Specs {
			spec := spec.(*ast.ValueSpec)
			params, ok := r.options(append(spec.Values, &ast.CompositeLit{})[0])
			if delete(r.params, spec.Names[0].Name); ok {
				r.params[spec.Names[0].Name] = params
			}
		}
	case *ast.ExprStmt:
		understood = r.readExpression(s.X)
	default:
		understood = false
	}
	if !understood {
		r.Unread = append(r.Unread, r.code.At(s.Pos()))
	}
}

func (r *lifetimeReader) readExpression(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.BinaryExpr:
		member, ok := e.X.(*ast.SelectorExpr)
		if !ok || e.Op != token.ASSIGN {
			return false
		}
		params, ok := r.params[decl.NameOf(member.X)]
		if !ok || !setOption(&params, member.Sel.Name, e.Y) {
			delete(r.params, decl.NameOf(member.X))
			return false
		}
		r.params[decl.NameOf(member.X)] = params
		return true
	case *ast.CallExpr:
		name := decl.NameOf(e.Fun)
		if strings.HasSuffix(name, "::"+lifetimeFunction) {
			r.CallsSuper = true
			return true
		}
		return r.readMacro(name, e)
	}
	return false
}

func (r *lifetimeReader) readMacro(macro string, e *ast.CallExpr) bool {
	disables := strings.HasPrefix(macro, "DISABLE_REPLICATED_")
	lists := strings.HasPrefix(macro, "DOREPLIFETIME") || strings.HasPrefix(macro, "RESET_REPLIFETIME")
	if !disables && !lists || len(e.Args) < 2 || strings.Contains(macro, "ACTIVE_OVERRIDE") {
		return false
	}
	options := ast.Expr(&ast.CompositeLit{Elts: e.Args[2:]})
	if strings.Contains(macro, "WITH_PARAMS") && len(e.Args) == 3 {
		options = e.Args[2]
	}
	entry, ok := r.options(options)
	entry.Pos, entry.Macro = r.code.At(e.Pos()), macro
	entry.Class, entry.Property = decl.NameOf(e.Args[0]), decl.NameOf(e.Args[1])
	if disables {
		entry.Condition = "COND_Never"
	}
	if ok {
		r.Entries = append(r.Entries, entry)
	}
	return ok
}

// options works out an FDoRepLifetimeParams.
func (r *lifetimeReader) options(e ast.Expr) (params decl.Listing, ok bool) {
	var values []ast.Expr
	switch e := ast.Unparen(e).(type) {
	case *ast.CompositeLit:
		values = e.Elts
	case *ast.CallExpr:
		if values = e.Args; decl.NameOf(e.Fun) != "FDoRepLifetimeParams" {
			return params, false
		}
	default:
		params, ok = r.params[decl.NameOf(e)]
		return params, ok
	}
	params.Condition = "COND_None"
	for i, value := range values {
		name := []string{"Condition", "RepNotifyCondition", "bIsPushBased", ""}[min(i, 3)]
		if pair, named := value.(*ast.KeyValueExpr); named {
			name, value = decl.NameOf(pair.Key), pair.Value
		}
		if !setOption(&params, name, value) {
			return params, false
		}
	}
	return params, true
}

func setOption(params *decl.Listing, name string, e ast.Expr) bool {
	switch value := decl.Unqualified(decl.NameOf(e)); {
	case name == "Condition" && strings.HasPrefix(value, "COND_"):
		params.Condition = value
	case name == "RepNotifyCondition" && strings.HasPrefix(value, "REPNOTIFY_"):
		params.NotifyAlways = value == "REPNOTIFY_Always"
	case name == "bIsPushBased" && (value == "true" || value == "false"):
		params.PushBased = value == "true"
	default:
		return false
	}
	return true
}
