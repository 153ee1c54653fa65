package cpp

import (
	"fmt"
	"go/ast"
	"go/token"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/console/internal/limits"
)

// A parser walks through tokens, the last of which is the end of the text. Brackets are matched beforehand, so
// anything can be stepped over without being understood.
type parser struct {
	src    string
	file   *File
	tokens []lexeme
	at     int
	depth  int // of the tree that is being built

	excerpt bool     // statements may stand outside a function
	doubts  []lexeme // where something was stepped over that may be no C++ at all
}

// unreadable is the panic with which a parser gives up on a statement or a member. attempt recovers it.
type unreadable struct{}

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

func (p *parser) matchBrackets() {
	var open []*lexeme
	for i := range p.tokens {
		switch t := &p.tokens[i]; t.text {
		case "(", "[", "{":
			open = append(open, t)
			p.checkDepth(len(open), *t)
		case ")", "]", "}":
			if len(open) == 0 {
				refuse(p.place(*t), "this %s closes nothing", t.text)
			}
			last := open[len(open)-1]
			if closers[last.text] != t.text {
				refuse(p.place(*t), "this %s comes before the %s of line %d is closed", t.text, last.text, last.line)
			}
			last.closer, open = int32(i), open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		last := open[len(open)-1]
		refuse(p.place(*last), "this %s is never closed with %s", last.text, closers[last.text])
	}
}

func (p *parser) checkDepth(depth int, at lexeme) {
	if depth > limits.CppNesting {
		refuse(p.place(at), "this nests more than %d levels deep", limits.CppNesting)
	}
}

// deepen counts a level of the tree. The caller puts depth back.
func (p *parser) deepen() {
	p.depth++
	p.checkDepth(p.depth, p.peek())
}

func (p *parser) restoreDepth(depth int) { p.depth = depth }

// attempt reports whether read got to its end. If it did not, nothing has been consumed.
func (p *parser) attempt(read func()) (ok bool) {
	at, depth, doubts := p.at, p.depth, p.doubts
	defer func() {
		if ok {
			return
		}
		if r := recover(); r != (unreadable{}) {
			panic(r)
		}
		p.at, p.depth, p.doubts = at, depth, doubts
	}()
	read()
	return true
}

func (p *parser) doubt() { p.doubts = append(p.doubts, p.peek()) }

func (p *parser) ahead(n int) lexeme  { return p.tokens[min(p.at+n, len(p.tokens)-1)] }
func (p *parser) peek() lexeme        { return p.ahead(0) }
func (p *parser) previous() lexeme    { return p.tokens[max(p.at-1, 0)] }
func (p *parser) is(text string) bool { return p.tokens[p.at].text == text }
func (p *parser) pos() token.Pos      { return position(p.peek().offset) }

// lastPos is the position of the last byte that has been read.
func (p *parser) lastPos() token.Pos { return position(p.previous().end() - 1) }

func position(offset int32) token.Pos { return token.Pos(offset) + 1 }

func (p *parser) next() lexeme {
	t := p.peek()
	p.at = min(p.at+1, len(p.tokens)-1)
	return t
}

func (p *parser) accept(text string) bool {
	found := p.is(text)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(text string) lexeme {
	need(p.is(text))
	return p.next()
}

func need(ok bool) {
	if !ok {
		panic(unreadable{})
	}
}

// skip steps over a token or, if it is a bracket, over all that it holds.
func (p *parser) skip() {
	p.at = max(p.at, int(p.peek().closer))
	p.next()
}

// atCloser reports whether the brackets that the parser is in, or the text, end here.
func (p *parser) atCloser() bool {
	return p.is(")") || p.is("]") || p.is("}") || p.peek().kind == endOfText
}

// skipTo steps up to one of some single characters, or to the end of the enclosing brackets.
func (p *parser) skipTo(stops string) {
	for !p.atCloser() && (len(p.peek().text) != 1 || !strings.Contains(stops, p.peek().text)) {
		p.skip()
	}
}

// skipItem steps over a statement or a member: through a semicolon, or a block.
func (p *parser) skipItem() {
	p.skipTo(";{")
	if !p.atCloser() {
		p.skip()
	}
}

func (p *parser) place(t lexeme) decl.Pos { return decl.Pos{File: p.file.Name, Line: int(t.line)} }

func (p *parser) note(at lexeme, format string, args ...any) {
	p.file.notes = append(p.file.notes, decl.Note{Pos: p.place(at), Text: fmt.Sprintf(format, args...)})
}

func (p *parser) text(first, last lexeme) string {
	return p.src[first.offset:max(first.offset, last.end())]
}

func (p *parser) code(first, last lexeme, list ...ast.Stmt) *decl.Code {
	base := position(first.offset)
	body := &ast.BlockStmt{Lbrace: base, List: list, Rbrace: position(last.end() - 1)}
	return &decl.Code{Pos: p.place(first), Src: p.text(first, last), Base: base, Body: body, Cpp: true}
}

// value makes code of what read returns. If that cannot be read, it steps up to one of stops.
func (p *parser) value(stops string, read func() ast.Expr) *decl.Code {
	first := p.peek()
	var e ast.Expr
	if !p.attempt(func() { e = read() }) {
		p.doubt()
		p.skipTo(stops)
		e = &ast.BadExpr{From: position(first.offset), To: p.lastPos() + 1}
	}
	return p.code(first, p.previous(), &ast.ExprStmt{X: e})
}

func set(words string) map[string]bool {
	all := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		all[word] = true
	}
	return all
}

// isMacro reports whether a name is spelt as a macro's is: UE_LOG, or DECLARE_DELEGATE_OneParam.
func isMacro(name string) bool {
	head, _, _ := strings.Cut(name, "_")
	return len(head) > 1 && len(name) > 3 && head[0] >= 'A' && head[0] <= 'Z' && head == strings.ToUpper(head)
}
