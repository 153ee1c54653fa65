package audit

import (
	"go/ast"
	"go/token"
	"iter"
	"slices"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

// A body is a function with the declaration that has it.
type body struct {
	*decl.Function
	in *decl.Declaration
}

// A change is what a statement does to the thing that its target names.
type change struct {
	target ast.Expr
	method string // of TArray; "" for an assignment
}

const (
	adders   = "Add AddUnique Emplace Insert Append Push AddDefaulted Add_GetRef AddDefaulted_GetRef Emplace_GetRef"
	removers = "Remove RemoveAt RemoveAtSwap RemoveSwap RemoveSingle RemoveSingleSwap RemoveAll RemoveAllSwap " +
		"Pop Empty Reset"
)

var assignments = []token.Token{
	token.ASSIGN, token.ADD_ASSIGN, token.SUB_ASSIGN, token.MUL_ASSIGN, token.QUO_ASSIGN, token.REM_ASSIGN,
	token.AND_ASSIGN, token.OR_ASSIGN, token.XOR_ASSIGN, token.SHL_ASSIGN, token.SHR_ASSIGN,
}

func changes(code *decl.Code) iter.Seq[change] {
	return func(yield func(change) bool) {
		for n := range ast.Preorder(code.Body) {
			if c := changeOf(n); c.target != nil && !yield(c) {
				return
			}
		}
	}
}

func changeOf(n ast.Node) change {
	switch n := n.(type) {
	case *ast.BinaryExpr:
		if slices.Contains(assignments, n.Op) {
			return change{target: n.X}
		}
	case *ast.UnaryExpr:
		if n.Op == token.INC || n.Op == token.DEC {
			return change{target: n.X}
		}
	case *ast.CallExpr:
		name, on := callee(n)
		if name == decl.PostIncrement || name == decl.PostDecrement {
			return change{target: n.Args[0]}
		} else if isOneOf(name, adders) || isOneOf(name, removers) {
			return change{on, name}
		}
	}
	return change{}
}

// A scope resolves the names of one body.
type scope struct {
	*project
	body
	locals map[string]ast.Expr // what a reference refers to; nil for any other local
}

func (p *project) scopeOf(b body) scope {
	s := scope{p, b, map[string]ast.Expr{}}
	declare := func(name string, t, refersTo ast.Expr) {
		_, isReference := t.(*ast.UnaryExpr)
		if _, again := s.locals[name]; again || !isReference {
			refersTo = nil
		}
		s.locals[name] = refersTo
	}
	for _, param := range b.Params {
		declare(param.Name, nil, nil)
	}
	for n := range ast.Preorder(b.Code.Body) {
		switch n := n.(type) {
		case *ast.ValueSpec:
			declare(n.Names[0].Name, n.Type, append(slices.Clone(n.Values), nil)[0])
		case *ast.RangeStmt:
			declare(decl.NameOf(n.Value), n.Key, &ast.IndexExpr{X: n.X})
		case *ast.Field:
			for _, name := range n.Names {
				declare(name.Name, nil, nil)
			}
		}
	}
	return s
}

// path returns the member of this that an expression lies in, then the members inside that. An element is a nil.
// The path is empty if the expression lies elsewhere, or behind a pointer, or inside a type that is out of sight.
func (s scope) path(e ast.Expr, depth int) []*decl.Variable {
	if depth == deepest {
		return nil
	}
	if refersTo, isLocal := s.locals[decl.NameOf(e)]; isLocal {
		return s.path(refersTo, depth+1)
	}
	if v := s.variable(s.in, ownName(e)); v != nil {
		return []*decl.Variable{v}
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return s.path(e.X, depth+1)
	case *ast.IndexExpr:
		if outer := s.path(e.X, depth+1); outer != nil {
			return append(outer, nil)
		}
	case *ast.SelectorExpr:
		outer := s.path(e.X, depth+1)
		for _, holder := range slices.Backward(outer) {
			if holder == nil {
				continue
			} else if v := s.variable(s.structOf(holder), e.Sel.Name); v != nil {
				return append(outer, v)
			} else if containsAny(decl.TypeText(holder.Type), "FVector FRotator") {
				return outer
			}
			break
		}
	}
	return nil
}

// runsEarly reports whether a function is likely to run before the object is first sent, when all of it goes.
func runsEarly(b body) bool {
	return b.Cpp.Constructor ||
		containsAny(b.Name, "BeginPlay Init Construct PostLoad PostActorCreated Setup OnRegister")
}

// runsOnClients reports whether a function's name says that it changes a client's copy, which needs no mark.
func runsOnClients(b body) bool {
	return containsAny(b.Name, "OnRep Replicated Serialize Predict Client Local")
}

func (p *project) checkMarks() {
	var bodies []body
	for _, d := range p.all {
		for _, fn := range d.Functions {
			if fn.Code != nil {
				bodies = append(bodies, body{fn, d})
			}
		}
	}
	graph, reported := newCallGraph(bodies), map[*decl.Variable]bool{}
	isSpared := graph.onlyCalledBy(func(b body) bool { return runsEarly(b) || runsOnClients(b) })
	marksAnyhow := graph.around(func(word string) bool {
		return soundsLikeMark(word) || word == "IncrementArrayReplicationKey"
	})
	marksItems := graph.around(func(word string) bool { return soundsLikeMark(word) && word != "MarkArrayDirty" })
	for _, b := range bodies {
		if isSpared[b.Function] {
			continue
		}
		s := p.scopeOf(b)
		for c := range changes(b.Code) {
			if path := s.path(c.target, 0); path != nil && !reported[path[0]] && p.isNeverMarked(path[0]) {
				reported[path[0]] = true
				p.find(neverMarked, b.Code.At(c.target.Pos()),
					"%s is push-based and changes here, but nothing marks it dirty, so with push model on the change "+
						"is not sent. Add MARK_PROPERTY_DIRTY_FROM_NAME(ThisClass, %[1]s, this).", path[0].Name)
			}
		}
		if !marksItems[b.Name] && !handsOut(b) {
			s.checkFastArrays(marksAnyhow[b.Name])
		}
	}
}

func (p *project) isNeverMarked(v *decl.Variable) bool {
	listings := p.listings[v]
	isPolled := func(l listing) bool { return !l.PushBased || isOneOf(l.Condition, "COND_InitialOnly COND_Never") }
	return len(listings) > 0 && !slices.ContainsFunc(listings, isPolled) && !p.isFastArray(p.structOf(v)) &&
		p.uses[v.Name]&(inMark|inOwnMacro) == 0 && !p.marksAny
}

// handsOut reports whether a function may leave the marking to a caller that is out of sight, or to a macro.
func handsOut(b body) bool {
	switch b.Result.(type) {
	case *ast.UnaryExpr, *ast.StarExpr:
		return true
	}
	return hasWord(b.Code.Src, isUnknownMacro)
}

// checkFastArrays reports the first edit in a body that marks no item.
func (s scope) checkFastArrays(marksArray bool) {
	adds := hasWord(s.Code.Src, func(word string) bool { return isOneOf(word, adders) })
	for c := range changes(s.Code) {
		items, inside := s.itemsIn(s.path(c.target, 0))
		at := s.Code.At(c.target.Pos())
		switch {
		case items == nil:
			continue
		case len(inside) > 0 && (!marksArray || !adds && len(inside) > 1):
			s.find(editNotMarked, at, "An item of the fast array's %s changes here, and MarkItemDirty is not called, "+
				"so the change is not sent.", items.Name)
		case len(inside) > 0 || marksArray:
			continue
		case isOneOf(c.method, adders):
			s.find(editNotMarked, at, "An item is added to the fast array's %s, and MarkItemDirty is not called, "+
				"so it is not sent.", items.Name)
		default:
			s.find(editNotMarked, at, "The fast array's %s loses items here, and MarkArrayDirty is not called, "+
				"so clients keep them.", items.Name)
		}
		return
	}
}

// itemsIn returns the items of a replicated fast array that a path goes through, and the rest of the path.
func (s scope) itemsIn(path []*decl.Variable) (items *decl.Variable, inside []*decl.Variable) {
	holder := s.in
	if len(path) == 0 || s.in.Kind == decl.Class && !isTagged(path[0]) {
		return nil, nil
	}
	for i, v := range path {
		if v == nil {
			continue
		} else if has(v.Specifiers, "NotReplicated") {
			return nil, nil
		}
		if items == nil && s.isFastArray(holder) && s.isItem(s.structOf(v)) && decl.NameOf(v.Type) == "TArray" {
			items, inside = v, path[i+1:]
		}
		holder = s.structOf(v)
	}
	return items, inside
}
