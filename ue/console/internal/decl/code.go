package decl

import (
	"go/ast"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// Code is statements together with their text, which messages quote. A value is one expression statement.
//
// C++ keeps its own names, and uses go/ast as follows.
//
//	a->b, a.b           SelectorExpr
//	A::B                one Ident, named "A::B"
//	T*, T&, F<A, B>     StarExpr, UnaryExpr with AND, IndexListExpr; const is dropped
//	T x[4]              ArrayType
//	T x = v, T x(v)     DeclStmt. The type of auto is an Ident, and a constant's Tok is CONST
//	{a, .b = c}, T{a}   CompositeLit
//	a = b, a += b       BinaryExpr, even as a statement; so is a, b
//	TEXT("a"), 1.f      a BasicLit that Go would accept, in a ParenExpr; one that keeps its f
//	++a, ~a             UnaryExpr with INC and XOR
//	a++, c ? a : b      calls of the names below
//	(T)x                a call of static_cast<T>
//	for (T x : a)       RangeStmt whose Key is the type and whose Value is the name
//	while, do           ForStmt; that of a do is inside a LabeledStmt
//	switch              each clause runs on into the next
//	a lambda            FuncLit, whose one type parameter is the text of its captures
//	anything else       BadStmt or BadExpr
type Code struct {
	Pos  // where Src begins
	Src  string
	Base token.Pos // the position of Src's first byte
	Body *ast.BlockStmt
	Cpp  bool // it follows C++'s rules
}

// The operators of C++ that appear as calls.
const (
	Conditional   = "?:"
	PostIncrement = "++"
	PostDecrement = "--"
)

// Value returns the expression of code that is a value.
func (c *Code) Value() ast.Expr { return c.Body.List[0].(*ast.ExprStmt).X }

// Offset returns where in Src a position is.
func (c *Code) Offset(pos token.Pos) int { return min(max(int(pos-c.Base), 0), len(c.Src)) }

// At returns the file and line of a position.
func (c *Code) At(pos token.Pos) Pos {
	return Pos{c.File, c.Line + strings.Count(c.Src[:c.Offset(pos)], "\n")}
}

// Text returns a node as it was written, cut short if it is long.
func (c *Code) Text(n ast.Node) string {
	start := c.Offset(n.Pos())
	return Shorten(c.Src[start:max(start, c.Offset(n.End()))])
}

// Excerpt returns the rest of the line from pos.
func (c *Code) Excerpt(pos token.Pos) string {
	line, _, _ := strings.Cut(c.Src[c.Offset(pos):], "\n")
	return Shorten(strings.TrimSpace(line))
}

// Statement returns as much of the statement at pos as is on its first line: not the next, nor the end of its block.
func (c *Code) Statement(pos token.Pos) string {
	line, _, _ := strings.Cut(c.Src[c.Offset(pos):], "\n")
	file := token.NewFileSet().AddFile("", -1, len(line))
	var s scanner.Scanner
	s.Init(file, []byte(line), nil, scanner.ScanComments)
	for depth := 0; ; {
		at, kind, text := s.Scan()
		switch kind {
		case token.LPAREN, token.LBRACE:
			depth++
		case token.RPAREN, token.RBRACE:
			depth--
		}
		// The three clauses of Go's for, and the two of its if, are not in brackets.
		ends := kind == token.SEMICOLON && depth <= 0 && (c.Cpp || !hasClauses.MatchString(line))
		if ends || kind == token.RBRACE && depth < 0 || kind == token.EOF || strings.HasPrefix(text, "//") {
			return Shorten(strings.TrimRight(line[:file.Offset(at)], "; {\t\r"))
		}
	}
}

var hasClauses = regexp.MustCompile(`^(for|if|switch)\b`)

// Mentions reports whether the code has any of some names, in any case.
func (c *Code) Mentions(names []string) bool {
	for node := range ast.Preorder(c.Body) {
		ident, ok := node.(*ast.Ident)
		if ok && slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, ident.Name) }) {
			return true
		}
	}
	return false
}

// Shorten cuts text to a length that a message can quote.
func Shorten(text string) string {
	const most = 120
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}
