package lang

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/console/internal/limits"
)

// wrapper turns statements into a file, which is what go/parser reads.
const wrapper = "package p;func _(){"

func parseStatements(src string, firstLine int) *decl.Code {
	if len(src) > limits.EntryBytes {
		failAt(firstLine, "one entry may be %d KB long at most", limits.EntryBytes>>10)
	}
	src = blankHashComments(src)
	scan(src, firstLine) // it has better words for unbalanced brackets, and keeps a } from closing the wrapper
	c := &decl.Code{Pos: decl.Pos{Line: firstLine}, Src: src, Base: token.Pos(1 + len(wrapper))}
	file, err := parser.ParseFile(token.NewFileSet(), "", wrapper+src+"\n}", parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		failSyntax(c, token.Pos(list[0].Pos.Offset+1), list[0].Msg)
	}
	c.Body = file.Decls[0].(*ast.FuncDecl).Body
	checkSyntax(c)
	return c
}

func failSyntax(c *decl.Code, pos token.Pos, message string) {
	rest := c.Excerpt(pos)
	switch {
	case strings.TrimSpace(c.Src[c.Offset(pos):]) == "":
		failAt(c.At(pos).Line, "syntax error: the line ends before the statement does")
	case strings.HasPrefix(rest, ">") && strings.HasSuffix(c.Src[:c.Offset(pos)], "-"):
		message = "write a dot where C++ has ->"
	case strings.HasPrefix(rest, "{") && strings.HasPrefix(message, "expected operand"):
		message = "put the type before the braces, as in FVector{1, 2, 3}"
	case strings.HasPrefix(message, "expected ';'"):
		message = "the statement should have ended before this"
	}
	failAt(c.At(pos).Line, "syntax error at `%s`: %s", rest, message)
}

// parseExpression makes src, which must be one expression, the frame's code.
func (f *frame) parseExpression(src string) ast.Expr {
	f.code = parseStatements(src, 0)
	return expressionOf(f.code)
}

func expressionOf(c *decl.Code) ast.Expr {
	if len(c.Body.List) == 0 {
		failAt(c.Line, "an expression is missing, such as gun.Ammo == 30")
	}
	if s, ok := c.Body.List[0].(*ast.AssignStmt); ok && s.Tok == token.ASSIGN {
		failAt(c.Line, "`%s` assigns; to compare, write ==", c.Text(s))
	}
	s, ok := c.Body.List[0].(*ast.ExprStmt)
	if !ok || len(c.Body.List) > 1 {
		failAt(c.Line, "`%s` is not one expression", decl.Shorten(strings.TrimSpace(c.Src)))
	}
	return s.X
}

// checkSyntax refuses the parts of Go that the language leaves out, before anything has run.
func checkSyntax(c *decl.Code) {
	var path []ast.Node
	ast.Inspect(c.Body, func(n ast.Node) bool {
		if n == nil {
			path = path[:len(path)-1]
			return true
		}
		if why := unsupported(n, path); why != "" {
			failAt(c.At(n.Pos()).Line, "`%s`: %s", c.Text(n), why)
		}
		if path = append(path, n); len(path) > maxNesting {
			failAt(c.At(n.Pos()).Line, "this nests more than %d levels deep; break it up with variables", maxNesting)
		}
		return true
	})
}

func unsupported(n ast.Node, path []ast.Node) string {
	const pointers = "there are no pointers here: an object is always a reference, and is written by its bare name"
	switch n := n.(type) {
	case *ast.GoStmt, *ast.SelectStmt, *ast.SendStmt, *ast.ChanType, *ast.DeferStmt:
		return "goroutines, channels and defer are not part of this language"
	case *ast.FuncLit, *ast.FuncType:
		return "a function must be a member of a class; see `help declarations`"
	case *ast.MapType:
		return "there are no maps, which cannot replicate; use an array of structs"
	case *ast.StructType, *ast.InterfaceType, *ast.TypeSpec, *ast.IndexListExpr:
		return "declare a type on a line of its own, with struct, enum or class"
	case *ast.TypeAssertExpr, *ast.TypeSwitchStmt:
		return "to cast, write Door(x), which is nil unless x is a Door"
	case *ast.StarExpr:
		return pointers
	case *ast.UnaryExpr:
		if n.Op == token.AND || n.Op == token.ARROW || n.Op == token.TILDE {
			return pointers
		}
	case *ast.LabeledStmt:
		return "statements cannot be labelled (an enum's value is written Phase.Playing, or just Playing)"
	case *ast.GenDecl:
		if n.Tok == token.CONST {
			return "there are no constants; use var, or declare an enum"
		}
	case *ast.BranchStmt:
		return misplacedBranch(n, path)
	}
	return ""
}

func misplacedBranch(s *ast.BranchStmt, path []ast.Node) string {
	if s.Label != nil || s.Tok != token.BREAK && s.Tok != token.CONTINUE {
		return "only a plain break or continue can jump"
	}
	for _, outer := range path {
		switch outer.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			return ""
		case *ast.SwitchStmt:
			if s.Tok == token.BREAK {
				return ""
			}
		}
	}
	return "it is not inside a loop"
}

// blankHashComments turns each line that starts with # into spaces, which keeps every offset.
func blankHashComments(src string) string {
	lines := strings.Split(src, "\n")
	for i, line := range lines {
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			lines[i] = strings.Repeat(" ", len(line))
		}
	}
	return strings.Join(lines, "\n")
}

// Parses reports whether src has the form of statements.
func Parses(src string) bool { return catch(func() { parseStatements(src, 0) }) == nil }
