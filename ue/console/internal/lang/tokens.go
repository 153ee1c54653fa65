package lang

import (
	"go/scanner"
	"go/token"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

// A word is one of Go's tokens. Declarations and settings are not Go, but are made of its tokens.
type word struct {
	tok        token.Token
	text       string
	start, end int // offsets into the source
	line       int
	closer     int // for an opening bracket: the index of the word that closes it
}

var closers = map[token.Token]token.Token{
	token.LPAREN: token.RPAREN, token.LBRACK: token.RBRACK, token.LBRACE: token.RBRACE,
}

// scan splits src into words, the last of them EOF, and checks that its brackets balance.
func scan(src string, firstLine int) []word {
	file := token.NewFileSet().AddFile("", -1, len(src))
	lineOf := func(offset int) int { return firstLine + file.PositionFor(file.Pos(offset), false).Line - 1 }
	var s scanner.Scanner
	s.Init(file, []byte(src), func(at token.Position, message string) {
		if strings.Contains(message, "rune literal") {
			message = "text goes in double quotes"
		}
		failAt(lineOf(at.Offset), "syntax error: %s", message)
	}, 0)
	var words []word
	for len(words) == 0 || words[len(words)-1].tok != token.EOF {
		pos, tok, text := s.Scan()
		if text == "" && tok != token.EOF {
			text = tok.String()
		}
		start := file.Offset(pos)
		words = append(words, word{
			tok: tok, text: text, start: start, end: min(start+len(text), len(src)), line: lineOf(start),
		})
	}
	matchBrackets(words)
	return words
}

func matchBrackets(words []word) {
	var open []*word
	for i := range words {
		switch w := &words[i]; w.tok {
		case token.LPAREN, token.LBRACK, token.LBRACE:
			if open = append(open, w); len(open) > maxNesting {
				failAt(w.line, "this nests more than %d levels deep; break it up with variables", maxNesting)
			}
		case token.RPAREN, token.RBRACK, token.RBRACE:
			if len(open) == 0 {
				failAt(w.line, "syntax error: %s closes nothing", w.text)
			}
			last := open[len(open)-1]
			if closers[last.tok] != w.tok {
				failAt(w.line, "syntax error: %s comes before %s is closed with %s",
					w.text, last.text, closers[last.tok])
			}
			last.closer, open = i, open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		last := open[len(open)-1]
		failAt(last.line, "syntax error: %s is never closed with %s", last.text, closers[last.tok])
	}
}

// A reader walks through words.
type reader struct {
	src     string
	words   []word
	at      int
	subject string // what is being read, to begin an error with: "class Door: Open: "
}

func newReader(src string) *reader {
	src = blankHashComments(src)
	return &reader{src: src, words: scan(src, 0)}
}

func (r *reader) peek() word { return r.words[r.at] }

func (r *reader) next() word {
	w := r.peek()
	r.at = min(r.at+1, len(r.words)-1)
	return w
}

func (r *reader) accept(tok token.Token) bool {
	if r.peek().tok != tok {
		return false
	}
	r.next()
	return true
}

func (r *reader) acceptName(name string) bool {
	return strings.EqualFold(r.peek().text, name) && r.accept(r.peek().tok)
}

// atEnd reports whether a member or a line ends here.
func (r *reader) atEnd() bool {
	tok := r.peek().tok
	return tok == token.SEMICOLON || tok == token.RBRACE || tok == token.EOF
}

func (r *reader) skipSeparators() {
	for r.peek().tok == token.SEMICOLON {
		r.next()
	}
}

func (r *reader) fail(format string, args ...any) {
	failAt(r.words[max(r.at-1, 0)].line, "%s"+format, append([]any{r.subject}, args...)...)
}

func (r *reader) expected(what string) {
	w := r.next()
	found := "`" + decl.Shorten(w.text) + "`"
	if w.tok == token.EOF || w.text == "\n" {
		found = "the end of the line"
	}
	failAt(w.line, "%sexpected %s, but found %s", r.subject, what, found)
}

func (r *reader) expect(tok token.Token, what string) word {
	if r.peek().tok != tok {
		r.expected(what)
	}
	return r.next()
}

func (r *reader) name(what string) string { return r.expect(token.IDENT, what).text }

// expression reads a value that other words may follow, as in `= 2 * 7 Replicated`. It ends where
// one operand follows another. With beforeBlock, it also ends at the braces that end the line.
func (r *reader) expression(beforeBlock bool) *decl.Code {
	first, afterOperand := r.at, false
	for !r.atEnd() {
		w := r.peek()
		if w.tok.IsLiteral() && afterOperand && r.words[r.at-1].tok != token.RBRACK || beforeBlock && r.atLastBlock() {
			break
		}
		if w.tok == token.IDENT && afterOperand && r.words[r.at+1].tok != token.LBRACE &&
			r.words[r.at+1].tok != token.LPAREN {
			break // after an index, and not the element type of []int{1}
		}
		r.at = max(r.at, w.closer) + 1
		afterOperand = w.tok.IsLiteral() || w.closer > 0
	}
	if r.at == first {
		r.expected("a value after =")
	}
	text := r.src[r.words[first].start:r.words[r.at-1].end]
	if r.words[first].tok == token.LBRACE {
		text = inferredType + text
	}
	return r.parse(text, r.words[first].line, true)
}

func (r *reader) atLastBlock() bool {
	if r.peek().tok != token.LBRACE {
		return false
	}
	after := r.words[r.peek().closer+1].tok
	return after == token.SEMICOLON || after == token.EOF
}

// parse parses a part of the source as Go, with the subject in front of any error.
func (r *reader) parse(src string, line int, isExpression bool) (c *decl.Code) {
	if err := catch(func() {
		if c = parseStatements(src, line); isExpression {
			expressionOf(c)
		}
	}); err != nil {
		failAt(err.Line, "%s%s", r.subject, err.Message)
	}
	return c
}
