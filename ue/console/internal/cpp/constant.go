package cpp

import (
	"go/ast"
	"go/token"
	"strconv"
)

// constant works out a whole number before anything runs, for #if or an enum. If lookUp is not nil, it is asked
// about names and calls.
func constant(e ast.Expr, lookUp func(ast.Expr) (int64, bool)) (int64, bool) {
	switch e := e.(type) {
	case *ast.BasicLit:
		n, err := strconv.ParseInt(e.Value, 0, 64)
		return n, err == nil
	case *ast.ParenExpr:
		return constant(e.X, lookUp)
	case *ast.UnaryExpr:
		x, ok := constant(e.X, lookUp)
		n, known := map[token.Token]int64{token.NOT: truth(x == 0), token.SUB: -x, token.ADD: x, token.XOR: ^x}[e.Op]
		return n, ok && known
	case *ast.BinaryExpr:
		x, okX := constant(e.X, lookUp)
		y, okY := constant(e.Y, lookUp)
		n, known := map[token.Token]int64{
			token.ADD: x + y, token.SUB: x - y, token.MUL: x * y, token.SHL: x << uint8(y), token.OR: x | y,
			token.AND: x & y, token.LAND: truth(x != 0 && y != 0), token.LOR: truth(x != 0 || y != 0),
			token.EQL: truth(x == y), token.NEQ: truth(x != y), token.LSS: truth(x < y), token.LEQ: truth(x <= y),
			token.GTR: truth(x > y), token.GEQ: truth(x >= y),
		}[e.Op]
		return n, okX && okY && known
	case *ast.Ident, *ast.CallExpr:
		if lookUp != nil {
			return lookUp(e)
		}
	}
	return 0, false
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}
