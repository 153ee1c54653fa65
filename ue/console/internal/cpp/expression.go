package cpp

import (
	"go/ast"
	"go/token"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

type operator struct {
	token      token.Token
	precedence int
}

const assignment = 1 // the lowest precedence, which ?: shares

var (
	binaryOperators = map[string]operator{
		"=": {token.ASSIGN, 1}, "+=": {token.ADD_ASSIGN, 1}, "-=": {token.SUB_ASSIGN, 1}, "*=": {token.MUL_ASSIGN, 1},
		"/=": {token.QUO_ASSIGN, 1}, "%=": {token.REM_ASSIGN, 1}, "&=": {token.AND_ASSIGN, 1},
		"|=": {token.OR_ASSIGN, 1}, "^=": {token.XOR_ASSIGN, 1}, "<<=": {token.SHL_ASSIGN, 1},
		">>=": {token.SHR_ASSIGN, 1}, "?": {token.ILLEGAL, 1},
		"||": {token.LOR, 2}, "&&": {token.LAND, 3}, "|": {token.OR, 4}, "^": {token.XOR, 5}, "&": {token.AND, 6},
		"==": {token.EQL, 7}, "!=": {token.NEQ, 7},
		"<": {token.LSS, 8}, "<=": {token.LEQ, 8}, ">": {token.GTR, 8}, ">=": {token.GEQ, 8},
		"<<": {token.SHL, 9}, ">>": {token.SHR, 9}, "+": {token.ADD, 10}, "-": {token.SUB, 10},
		"*": {token.MUL, 11}, "/": {token.QUO, 11}, "%": {token.REM, 11},
	}
	unaryOperators = map[string]token.Token{
		"!": token.NOT, "-": token.SUB, "+": token.ADD, "~": token.XOR, "&": token.AND, "*": token.MUL,
		"++": token.INC, "--": token.DEC,
	}
	numberTypes = set("bool float double int8 int16 int32 int64 uint8 uint16 uint32 uint64")
)

// expression reads one with no comma operator.
func (p *parser) expression() ast.Expr { return p.binary(assignment) }

func (p *parser) binary(lowest int) ast.Expr {
	defer p.restoreDepth(p.depth)
	x := p.unary()
	for {
		text, tokens := p.operatorText()
		op := binaryOperators[text]
		if op.precedence < lowest {
			return x
		}
		p.deepen()
		at := p.pos()
		p.at += tokens
		switch {
		case text == "?":
			yes := p.expression()
			p.expect(":")
			x = p.operatorCall(decl.Conditional, x, yes, p.expression())
		case op.precedence == assignment:
			x = &ast.BinaryExpr{X: x, OpPos: at, Op: op.token, Y: p.expression()}
		default:
			x = &ast.BinaryExpr{X: x, OpPos: at, Op: op.token, Y: p.binary(op.precedence + 1)}
		}
	}
}

// operatorText returns the operator that is next, and how many tokens make it.
func (p *parser) operatorText() (text string, tokens int) {
	text, tokens = p.peek().text, 1
	for text == ">" || text == ">>" {
		t := p.ahead(tokens)
		if t.offset != p.ahead(tokens-1).end() || binaryOperators[text+t.text].precedence == 0 || t.text == "" {
			break
		}
		text, tokens = text+t.text, tokens+1
	}
	return text, tokens
}

func (p *parser) operatorCall(name string, args ...ast.Expr) ast.Expr {
	return &ast.CallExpr{Fun: &ast.Ident{NamePos: args[0].Pos(), Name: name}, Args: args, Rparen: p.lastPos()}
}

func (p *parser) unary() ast.Expr {
	defer p.restoreDepth(p.depth)
	p.deepen()
	at := p.pos()
	if op, ok := unaryOperators[p.peek().text]; ok {
		if p.next(); op == token.MUL {
			return &ast.StarExpr{Star: at, X: p.unary()}
		}
		return &ast.UnaryExpr{OpPos: at, Op: op, X: p.unary()}
	}
	if t := p.castType(); t != nil {
		cast := &ast.IndexListExpr{X: &ast.Ident{NamePos: at, Name: "static_cast"}, Indices: []ast.Expr{t}}
		return &ast.CallExpr{Fun: cast, Args: []ast.Expr{p.unary()}, Rparen: p.lastPos()}
	}
	return p.postfix(p.primary())
}

// castType reads (T) if an operand follows it. Which names are types is not known, so (a) - b is a difference.
func (p *parser) castType() ast.Expr {
	start := p.at
	if !p.accept("(") {
		return nil
	}
	if t := p.typ(new(decl.CppMember), 0); t != nil && p.accept(")") {
		_, isName := t.(*ast.Ident)
		after := p.peek()
		_, isUnary := unaryOperators[after.text]
		startsOperand := after.kind == identifier || after.kind == number || after.kind == quoted || after.text == "("
		if startsOperand || isUnary && (!isName || numberTypes[decl.NameOf(t)]) {
			return t
		}
	}
	p.at = start
	return nil
}

func (p *parser) postfix(x ast.Expr) ast.Expr {
	for {
		at := p.pos()
		switch {
		case p.is("("):
			x = &ast.CallExpr{Fun: x, Lparen: at, Args: p.list(), Rparen: p.lastPos()}
		case p.accept("["):
			x = &ast.IndexExpr{X: x, Lbrack: at, Index: p.expression(), Rbrack: position(p.expect("]").offset)}
		case p.accept(".") || p.accept("->"):
			p.accept("template")
			name := p.name()
			need(name != nil)
			x = p.instantiated(&ast.SelectorExpr{X: x, Sel: name})
		case p.is("++") || p.is("--"):
			x = p.operatorCall(p.next().text, x)
		default:
			return x
		}
		p.deepen()
	}
}

// instantiated reads the <T> of Cast<T>(x). In a < b > c no bracket follows.
func (p *parser) instantiated(x ast.Expr) ast.Expr {
	if !p.is("<") {
		return x
	}
	start, t := p.at, p.templateArguments(x, 0)
	if t != nil && (p.is("(") || p.is("{")) {
		return t
	} else if t != nil && p.is("::") { // TNumericLimits<float>::Max
		name := p.name()
		need(name != nil)
		return &ast.SelectorExpr{X: t, Sel: name}
	}
	p.at = start
	return x
}

// list reads values between the brackets that are next.
func (p *parser) list() (values []ast.Expr) {
	for p.next(); !p.atCloser(); {
		if p.accept(".") {
			key := &ast.Ident{NamePos: p.pos(), Name: p.next().text}
			need(p.accept("=") || p.is("{"))
			values = append(values, &ast.KeyValueExpr{Key: key, Value: p.expression()})
		} else {
			values = append(values, p.expression())
		}
		need(p.accept(",") || p.atCloser())
	}
	p.next()
	return values
}

func (p *parser) braces(t ast.Expr) ast.Expr {
	return &ast.CompositeLit{Type: t, Lbrace: p.pos(), Elts: p.list(), Rbrace: p.lastPos()}
}

func (p *parser) primary() ast.Expr {
	at := p.pos()
	switch t := p.peek(); {
	case t.kind == number:
		return numberLiteral(p.next())
	case t.kind == quoted || t.text == "TEXT" && p.ahead(2).kind == quoted:
		return p.textLiteral()
	case t.text == "{":
		return p.braces(nil)
	case t.text == "[":
		return p.lambda()
	case p.accept("("):
		return &ast.ParenExpr{Lparen: at, X: p.expression(), Rparen: position(p.expect(")").offset)}
	case t.text == "this" || t.text == "true" || t.text == "false" || t.text == "nullptr":
		return &ast.Ident{NamePos: at, Name: p.next().text}
	case p.accept("new") || p.accept("sizeof"):
		p.skipTo(",;")
		return &ast.BadExpr{From: at, To: p.lastPos() + 1}
	}
	name := p.name()
	need(name != nil)
	x := p.instantiated(name)
	if p.is("{") {
		return p.braces(x)
	}
	return x
}

// numberLiteral drops a whole number's suffix. A float keeps its f, which says that it is no double.
func numberLiteral(t lexeme) ast.Expr {
	text := strings.ToLower(strings.ReplaceAll(t.text, "'", ""))
	if !strings.HasPrefix(text, "0x") && strings.ContainsAny(text, ".ef") {
		return &ast.BasicLit{ValuePos: position(t.offset), Kind: token.FLOAT, Value: strings.TrimSuffix(text, "l")}
	}
	return &ast.BasicLit{ValuePos: position(t.offset), Kind: token.INT, Value: strings.TrimRight(text, "ul")}
}

// textLiteral joins neighbouring strings, with or without TEXT, and quotes them as Go does.
func (p *parser) textLiteral() ast.Expr {
	literal := &ast.BasicLit{ValuePos: p.pos(), Kind: token.STRING}
	if strings.HasPrefix(p.peek().text, "'") {
		literal.Kind, literal.Value = token.CHAR, p.next().text
		return literal
	}
	var text strings.Builder
	for open := 0; ; {
		switch {
		case p.peek().kind == quoted:
			text.WriteString(unquote(p.next().text))
		case p.is("TEXT") && p.ahead(1).text == "(":
			p.at, open = p.at+2, open+1
		case open > 0:
			p.expect(")")
			open--
		default:
			literal.Value = strconv.Quote(text.String())
			return &ast.ParenExpr{Lparen: literal.ValuePos, X: literal, Rparen: p.lastPos()} // it has the true extent
		}
	}
}

func unquote(s string) string {
	if open, end := strings.IndexByte(s, '('), strings.LastIndexByte(s, ')'); s[0] != '"' && 0 <= open && open < end {
		return s[open+1 : end]
	}
	if text, err := strconv.Unquote(s); err == nil {
		return text
	}
	return strings.Trim(s, `"`)
}

func (p *parser) lambda() ast.Expr {
	fn := &ast.FuncLit{Type: &ast.FuncType{Func: p.pos(), Params: &ast.FieldList{}}}
	first := p.peek()
	p.skip()
	fn.Type.TypeParams = &ast.FieldList{List: []*ast.Field{{Type: ast.NewIdent(p.text(first, p.previous()))}}}
	if p.is("(") {
		for _, param := range p.parameters() {
			field := &ast.Field{Names: []*ast.Ident{ast.NewIdent(param.Name)}, Type: param.Type}
			fn.Type.Params.List = append(fn.Type.Params.List, field)
		}
	}
	p.skipTo("{;")
	fn.Body = p.block()
	return fn
}
