package cpp

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

// build is what #if sees: a development build of a game, without the editor. Any other name is 0, as in C++.
var build = map[string]int64{
	"WITH_EDITOR": 0, "WITH_EDITORONLY_DATA": 0, "UE_EDITOR": 0, "UE_BUILD_SHIPPING": 0, "UE_BUILD_TEST": 0,
	"UE_BUILD_DEBUG": 0, "UE_BUILD_DEVELOPMENT": 1, "WITH_SERVER_CODE": 1, "WITH_ENGINE": 1, "WITH_PUSH_MODEL": 1,
	"UE_WITH_IRIS": 1,
	"CPP":          1, "ENGINE_MAJOR_VERSION": 5, "ENGINE_MINOR_VERSION": 5,
}

// A conditional is an #if that is still open.
type conditional struct {
	line   int32
	live   bool   // its present branch is being read
	done   bool   // one of its branches has been, or it is itself left out
	unsure string // a name in its condition whose value is not known
}

type preprocessor struct {
	*parser
	open    []conditional
	defined map[string]int64
}

// preprocess returns the tokens that #if leaves in. No macro is expanded, and no file is included.
func (p *parser) preprocess(firstLine int) []lexeme {
	pre := preprocessor{parser: p, defined: map[string]int64{}}
	l := lexer{file: p.file.Name, src: p.src, line: firstLine}
	tokens := make([]lexeme, 0, len(p.src)/6)
	for startsLine := true; ; {
		t := l.next()
		switch {
		case t.kind == endOfText:
			if len(pre.open) > 0 {
				refuse(p.place(lexeme{line: pre.open[0].line}), "this #if is never closed with #endif")
			}
			return append(tokens, t)
		case t.text == "#" && startsLine:
			pre.directive(t, restOfLine(&l))
			continue
		case t.kind == newline:
		case pre.isLive():
			tokens = append(tokens, t)
		default:
			pre.leaveOut(t)
		}
		startsLine = t.kind == newline
	}
}

func restOfLine(l *lexer) (words []lexeme) {
	for {
		t := l.next()
		if t.kind == newline || t.kind == endOfText {
			return append(words, lexeme{offset: t.offset, line: t.line})
		}
		words = append(words, t)
	}
}

func (p *preprocessor) isLive() bool { return len(p.open) == 0 || p.open[len(p.open)-1].live }

// leaveOut speaks up if replication hangs on a name that the project's build may define.
func (p *preprocessor) leaveOut(t lexeme) {
	c := &p.open[len(p.open)-1]
	matters := slices.Contains([]string{"UCLASS", "UPROPERTY", "UFUNCTION"}, t.text) ||
		strings.HasPrefix(t.text, "DOREP")
	if c.unsure != "" && matters {
		p.note(lexeme{line: c.line}, "%s is not defined in this file, so what depends on it is left out.", c.unsure)
		c.unsure = ""
	}
}

func (p *preprocessor) directive(hash lexeme, words []lexeme) {
	switch name := words[0].text; name {
	case "if", "ifdef", "ifndef":
		p.open = append(p.open, conditional{line: hash.line, done: !p.isLive()})
		p.branch(name, words[1:])
	case "elif", "else", "endif":
		if len(p.open) == 0 {
			refuse(p.place(hash), "this #%s has no #if", name)
		} else if name == "endif" {
			p.open = p.open[:len(p.open)-1]
		} else {
			p.branch(name, words[1:])
		}
	case "define":
		if p.isLive() && words[1].kind == identifier {
			p.define(words[1], words[2:])
		}
	}
}

func (p *preprocessor) branch(directive string, words []lexeme) {
	c := &p.open[len(p.open)-1]
	_, isOwn := p.defined[words[0].text]
	_, isBuilt := build[words[0].text]
	switch {
	case c.done:
		c.live = false
	case directive == "else":
		c.live = true
	case directive == "ifdef" || directive == "ifndef":
		c.live = (isOwn || isBuilt) == (directive == "ifdef")
		if !isOwn && !isBuilt {
			c.unsure = words[0].text
		}
	default:
		n, _ := constant(p.lineExpression(words), func(e ast.Expr) (int64, bool) { return p.lookUp(e, c), true })
		c.live = n != 0
	}
	c.done = c.done || c.live
}

// lookUp gives a value to a name or a call in the condition of c.
func (p *preprocessor) lookUp(e ast.Expr, c *conditional) int64 {
	call, _ := e.(*ast.CallExpr)
	if call != nil && len(call.Args) > 0 {
		if name := decl.NameOf(call.Fun); name != "defined" {
			return truth(strings.HasPrefix(name, "UE_VERSION_") && isOlder(call) == strings.Contains(name, "OLDER"))
		}
		e = call.Args[0]
	}
	n, known := p.defined[decl.NameOf(e)]
	if !known {
		n, known = build[decl.NameOf(e)]
	}
	if !known {
		c.unsure = decl.NameOf(e)
	}
	if call != nil {
		return truth(known)
	}
	return n
}

// isOlder reports whether the build is older than the version that a call gives.
func isOlder(call *ast.CallExpr) bool {
	var version []int64
	for _, arg := range call.Args {
		n, _ := constant(arg, nil)
		version = append(version, n)
	}
	return slices.Compare([]int64{build["ENGINE_MAJOR_VERSION"], build["ENGINE_MINOR_VERSION"], 0}, version) < 0
}

// lineExpression returns the words of a directive as an expression, or nil.
func (p *preprocessor) lineExpression(words []lexeme) (e ast.Expr) {
	defer func() {
		if r := recover(); r != nil {
			if _, unbalanced := r.(*Error); !unbalanced { // which a macro may be
				panic(r)
			}
		}
	}()
	line := &parser{src: p.src, file: &File{}, tokens: words}
	line.matchBrackets()
	if !line.attempt(func() { e = line.expression() }) || line.peek().kind != endOfText {
		return nil
	}
	return e
}

// define makes a constant of a macro that is one.
func (p *preprocessor) define(name lexeme, body []lexeme) {
	if body[0].text == "(" && body[0].offset == name.end() {
		p.defineFunction(name, body)
		return
	}
	e := p.lineExpression(body)
	p.defined[name.text], _ = constant(e, nil)
	if e != nil {
		v := &decl.Variable{Pos: p.place(name), Name: name.text, Type: ast.NewIdent("auto")}
		v.Initial, v.Cpp.Const = p.code(body[0], body[len(body)-2], &ast.ExprStmt{X: e}), true
		p.file.variables = append(p.file.variables, scoped[*decl.Variable]{"", v})
	}
}

// defineFunction makes a function of a macro that is an expression. Any other that could change something becomes a
// function that cannot be read, so that a body stops there, and does not skip it.
func (p *preprocessor) defineFunction(name lexeme, words []lexeme) {
	fn := &decl.Function{Pos: p.place(name), Name: name.text, Result: ast.NewIdent("auto")}
	fn.Cpp.Macro = true
	end := slices.IndexFunc(words, func(t lexeme) bool { return t.text == ")" })
	if end < 0 {
		return
	}
	for _, t := range words[:end] {
		if t.kind == identifier {
			reference := &ast.UnaryExpr{Op: token.AND, X: ast.NewIdent("auto")}
			fn.Params = append(fn.Params, &decl.Variable{Pos: fn.Pos, Name: t.text, Type: reference})
		}
	}
	body := words[end+1:]
	acts := func(t lexeme) bool { return slices.Contains([]string{"return", "=", "+=", "-=", "++", "--"}, t.text) }
	if e := p.lineExpression(body); e != nil {
		fn.Code = p.code(body[0], body[len(body)-2], &ast.ReturnStmt{Return: e.Pos(), Results: []ast.Expr{e}})
	} else if slices.ContainsFunc(body, acts) {
		fn.Code = p.code(name, name, &ast.BadStmt{From: position(name.offset), To: position(name.end())})
	} else {
		return
	}
	p.file.functions = append(p.file.functions, scoped[*decl.Function]{"", fn})
}
