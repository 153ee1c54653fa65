//go:build proof

package exercise

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"
)

// A mutator makes every version of a function that is one slip away from it.
type mutator struct {
	*function
	prefix   string // of each name
	versions []*version
	names    map[string]int
	inputs   map[string][]ast.Expr
	guards   []splice // make each loop give up in the end
}

// A splice replaces the source between two positions.
type splice struct {
	from, to token.Pos
	text     string
}

// slips gives the operators that each is mistaken for.
var slips = map[token.Token][]token.Token{
	token.LSS: {token.LEQ}, token.LEQ: {token.LSS}, token.GTR: {token.GEQ}, token.GEQ: {token.GTR},
	token.EQL: {token.NEQ}, token.NEQ: {token.EQL}, token.LAND: {token.LOR}, token.LOR: {token.LAND},
	token.ADD: {token.SUB}, token.SUB: {token.ADD}, token.MUL: {token.QUO}, token.QUO: {token.MUL},
	token.SHL: {token.SHR}, token.SHR: {token.SHL}, token.AND: {token.OR}, token.OR: {token.AND},
	token.ADD_ASSIGN: {token.SUB_ASSIGN, token.ASSIGN}, token.SUB_ASSIGN: {token.ADD_ASSIGN, token.ASSIGN},
	token.OR_ASSIGN: {token.ASSIGN}, token.INC: {token.DEC}, token.DEC: {token.INC},
	token.BREAK: {token.CONTINUE}, token.CONTINUE: {token.BREAK},
}

var opposites = map[string]string{"min": "max", "max": "min", "true": "false", "false": "true"}

func mutate(f *function, prefix string) []*version {
	m := &mutator{function: f, prefix: prefix, names: map[string]int{}, inputs: map[string][]ast.Expr{}}
	for node := range ast.Preorder(f.decl.Body) {
		if loop, ok := node.(*ast.ForStmt); ok {
			m.guards = append(m.guards, splice{loop.Body.Lbrace + 1, loop.Body.Lbrace + 1, "exerciseTurn(&turnsMade);"})
		}
	}
	var inputs []string
	ast.PreorderStack(f.decl.Body, nil, func(node ast.Node, stack []ast.Node) bool {
		if len(stack) == 0 {
			return true
		}
		if name := m.narrator(node); name != "" {
			m.drop(node, silent, name)
			return false
		}
		switch node := node.(type) {
		case ast.Stmt:
			m.statement(node, stack[len(stack)-1])
		case ast.Expr:
			if m.isWording(node) {
				return false
			}
			m.expression(node, stack[len(stack)-1])
			if text := m.text(node); m.isInput(node, stack[len(stack)-1]) {
				if m.inputs[text] = append(m.inputs[text], node); len(m.inputs[text]) == 1 {
					inputs = append(inputs, text)
				}
			}
		}
		return true
	})
	for _, text := range inputs {
		m.freeze(text)
	}
	return m.versions
}

// narrator returns the name of the function that node calls, if node is a statement that only reports to the REPL.
func (m *mutator) narrator(node ast.Node) string {
	if statement, ok := node.(*ast.ExprStmt); ok {
		if call, ok := statement.X.(*ast.CallExpr); ok {
			name := m.text(call.Fun)
			if name = name[strings.LastIndex(name, ".")+1:]; strings.HasPrefix(name, "trace") || name == "report" {
				return name
			}
		}
	}
	return ""
}

// isWording reports whether x makes an error's text, or is a word of the narration.
func (m *mutator) isWording(x ast.Expr) bool {
	if call, ok := x.(*ast.CallExpr); ok {
		return m.text(call.Fun) == "fmt.Errorf"
	}
	_, isLiteral := x.(*ast.CompositeLit)
	return (isLiteral || m.info.Types[x].Value != nil) && strings.HasPrefix(m.text(x), "trace.")
}

func (m *mutator) statement(s ast.Stmt, parent ast.Node) {
	switch s := s.(type) {
	case *ast.IfStmt:
		m.negate(s.Cond)
	case *ast.CaseClause:
		for _, condition := range s.List {
			m.negate(condition)
		}
	case *ast.AssignStmt:
		if m.isWording(s.Rhs[0]) {
			return
		}
		m.operator(s, s.TokPos, s.Tok)
		if s.Tok != token.DEFINE && len(s.Lhs) == 1 {
			m.drop(s, mutant, "")
		} else if s.Tok != token.DEFINE {
			for _, target := range s.Lhs {
				m.add(target, "drop the assignment to "+m.text(target), splice{target.Pos(), target.End(), "_"})
			}
		}
	case *ast.IncDecStmt:
		m.operator(s, s.TokPos, s.Tok)
		m.drop(s, mutant, "")
	case *ast.BranchStmt:
		m.operator(s, s.TokPos, s.Tok)
	case *ast.ExprStmt, *ast.DeferStmt:
		m.drop(s, mutant, "")
	}
	switch s.(type) {
	case *ast.BranchStmt, *ast.ReturnStmt:
		// To drop the only statement of an if is to make its condition false, which another mutant does.
		if block, ok := parent.(*ast.BlockStmt); ok && len(block.List) > 1 {
			m.drop(s, mutant, "")
		}
	}
}

func (m *mutator) expression(x ast.Expr, parent ast.Node) {
	typed := m.info.Types[x]
	if !typed.IsValue() || m.isTarget(x, parent) {
		return
	}
	if binary, ok := x.(*ast.BinaryExpr); ok {
		m.operator(x, binary.OpPos, binary.Op)
	}
	if call, ok := x.(*ast.CallExpr); ok && opposites[m.text(call.Fun)] != "" {
		m.replace(call.Fun, call, opposites[m.text(call.Fun)])
	}
	basic, _ := typed.Type.Underlying().(*types.Basic)
	_, isNamed := types.Unalias(typed.Type).(*types.Named)
	switch _, isLiteral := x.(*ast.BasicLit); {
	case basic == nil:
	case basic.Info()&types.IsBoolean != 0:
		m.boolean(x, parent)
	case isNamed && m.constant(x) != nil:
		m.swap(x)
	case isLiteral && typed.Value.Kind() == constant.Float:
		value, _ := constant.Float64Val(typed.Value)
		m.replace(x, parent, fmt.Sprint(cmp.Or(2*value, 1)))
		m.replace(x, parent, fmt.Sprint(cmp.Or(value/2, -1)))
	case isLiteral && typed.Value.Kind() == constant.Int:
		value, _ := constant.Int64Val(typed.Value)
		m.replace(x, parent, fmt.Sprint(value+1))
		m.replace(x, parent, fmt.Sprint(value-1))
	case basic.Info()&types.IsInteger != 0 && !isNamed && m.isHandedOn(x, parent):
		m.replace(x, parent, m.text(x)+"+1")
		m.replace(x, parent, m.text(x)+"-1")
	}
}

// boolean makes a condition, and each part of one, always true and always false.
func (m *mutator) boolean(x ast.Expr, parent ast.Node) {
	if m.info.Types[x].Value != nil {
		m.replace(x, parent, opposites[m.text(x)])
		return
	}
	values := []string{"true", "false"}
	switch parent := parent.(type) {
	case *ast.ParenExpr, *ast.UnaryExpr, *ast.ExprStmt:
		return
	case *ast.ReturnStmt:
		if call, ok := x.(*ast.CallExpr); ok && slices.ContainsFunc(call.Args, m.isWording) {
			return // it passes a verdict on, and tells the REPL why
		}
	case *ast.ForStmt:
		values = values[1:]
	case *ast.BinaryExpr: // the other value decides the whole, which has its own mutant
		values = map[token.Token][]string{token.LAND: values[:1], token.LOR: values[1:]}[parent.Op]
	}
	for _, value := range values {
		// The condition stays, unevaluated, so that its variables are still used.
		text := fmt.Sprintf("(%s %s (%s))", value, map[string]string{"true": "||", "false": "&&"}[value], m.text(x))
		m.add(x, m.text(x)+" => "+value, splice{x.Pos(), x.End(), text})
	}
}

func (m *mutator) negate(condition ast.Expr) {
	if binary, ok := condition.(*ast.BinaryExpr); !ok || binary.Op != token.EQL && binary.Op != token.NEQ {
		m.replace(condition, condition, "!("+m.text(condition)+")")
	}
}

func (m *mutator) operator(node ast.Node, at token.Pos, operator token.Token) {
	for _, slip := range slips[operator] {
		m.change(node, splice{at, at + token.Pos(len(operator.String())), slip.String()})
	}
}

func (m *mutator) constant(x ast.Expr) *types.Const {
	if selector, ok := x.(*ast.SelectorExpr); ok {
		x = selector.Sel
	}
	id, _ := x.(*ast.Ident)
	c, _ := m.info.Uses[id].(*types.Const)
	return c
}

// swap puts each other constant of the same type in the place of x.
func (m *mutator) swap(x ast.Expr) {
	c := m.constant(x)
	if _, isNamed := types.Unalias(c.Type()).(*types.Named); !isNamed {
		return
	}
	for _, name := range c.Pkg().Scope().Names() {
		other, ok := c.Pkg().Scope().Lookup(name).(*types.Const)
		if ok && types.Identical(other.Type(), c.Type()) && constant.Compare(other.Val(), token.NEQ, c.Val()) {
			text := strings.TrimSuffix(m.text(x), c.Name()) + name
			m.add(x, c.Name()+" => "+name, splice{x.Pos(), x.End(), text})
		}
	}
}

// isTarget reports whether x is written to, or has its address taken.
func (m *mutator) isTarget(x ast.Expr, parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.AssignStmt:
		return slices.Contains(parent.Lhs, x)
	case *ast.UnaryExpr:
		return parent.Op == token.AND
	case *ast.IncDecStmt:
		return true
	}
	return false
}

// isHandedOn reports whether x is a whole argument, result, count or assigned value: where an off-by-one goes. One
// that has a literal term gets its off-by-ones from that.
func (m *mutator) isHandedOn(x ast.Expr, parent ast.Node) bool {
	if sum, ok := x.(*ast.BinaryExpr); ok && (sum.Op == token.ADD || sum.Op == token.SUB) {
		if _, isLiteral := sum.Y.(*ast.BasicLit); isLiteral {
			return false
		}
	}
	switch parent := parent.(type) {
	case *ast.CallExpr:
		return !m.info.Types[parent.Fun].IsType() && m.text(parent.Fun) != "make"
	case *ast.AssignStmt, *ast.ReturnStmt, *ast.RangeStmt, *ast.KeyValueExpr:
		return true
	}
	return false
}

// isInput reports whether x reads a number or a string from a parameter or a field.
func (m *mutator) isInput(x ast.Expr, parent ast.Node) bool {
	typed := m.info.Types[x]
	if !typed.IsValue() || typed.Value != nil || m.isTarget(x, parent) {
		return false
	}
	if basic, ok := typed.Type.Underlying().(*types.Basic); !ok || basic.Info()&types.IsOrdered == 0 {
		return false
	}
	if id, ok := x.(*ast.Ident); ok {
		variable, ok := m.info.Uses[id].(*types.Var)
		return ok && variable.Kind() == types.ParamVar
	}
	_, isField := x.(*ast.SelectorExpr)
	return isField
}

// freeze gives an input, throughout the run, the first value that it has. That is an answer with a number in it that
// was copied from the tests.
func (m *mutator) freeze(input string) {
	var splices []splice
	for _, x := range m.inputs[input] {
		splices = append(splices, splice{x.Pos(), x.Pos(), "exerciseFrozen("}, splice{x.End(), x.End(), ")"})
	}
	m.keep(&version{kind: mutant, name: "hard-code " + input}, m.inputs[input][0], splices)
}

func (m *mutator) drop(s ast.Node, kind versionKind, narrator string) {
	v := &version{kind: kind, name: "drop " + m.text(s), narrator: narrator}
	for _, text := range []string{"if false {" + m.text(s) + "}", ""} { // a for's last clause cannot be an if
		if splices := []splice{{s.Pos(), s.End(), text}}; m.accepts(m.spliced(splices)) {
			m.keep(v, s, splices)
			return
		}
	}
}

// replace puts text in the place of x, and names the mutant by how context changes.
func (m *mutator) replace(x, context ast.Node, text string) {
	const longestContext = 50
	if _, isCase := context.(*ast.CaseClause); isCase || len(m.text(context)) > longestContext {
		context = x
	}
	m.change(context, splice{x.Pos(), x.End(), text})
}

func (m *mutator) change(context ast.Node, s splice) {
	after := m.between(context.Pos(), s.from) + s.text + m.between(s.to, context.End())
	m.add(context, m.text(context)+" => "+after, s)
}

// add keeps a mutant if it compiles.
func (m *mutator) add(at ast.Node, name string, splices ...splice) {
	if m.accepts(m.spliced(splices)) {
		m.keep(&version{kind: mutant, name: name}, at, splices)
	}
}

func (m *mutator) keep(v *version, at ast.Node, splices []splice) {
	text := m.spliced(slices.Concat(m.guards, splices))
	if m.guards != nil {
		text = "var turnsMade int; _ = turnsMade;" + text
	}
	v.bodies = []body{{fn: m.symbol, text: text}}
	v.place = fmt.Sprintf("%s:%d", path.Base(m.symbol.File), m.set.Position(at.Pos()).Line)
	v.name = m.prefix + oneLine(v.name)
	if m.names[v.name]++; m.names[v.name] > 1 {
		v.name += fmt.Sprintf(" #%d", m.names[v.name])
	}
	m.versions = append(m.versions, v)
}

// spliced returns the function's body with the splices made. One that lies inside another is left out.
func (m *mutator) spliced(splices []splice) string {
	var out strings.Builder
	at := m.decl.Body.Lbrace + 1
	slices.SortStableFunc(splices, func(a, b splice) int { return int(a.from - b.from) })
	for _, s := range splices {
		if s.from >= at {
			out.WriteString(m.between(at, s.from) + s.text)
			at = s.to
		}
	}
	return out.String() + m.between(at, m.decl.Body.Rbrace)
}
