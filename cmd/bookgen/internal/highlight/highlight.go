// Package highlight turns code into HTML, a string for each line.
package highlight

import (
	"go/scanner"
	"go/token"
	"go/types"
	"html"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// The style sheet's classes.
const (
	keyword = "k"
	literal = "s"
	number  = "n"
	comment = "c"
	builtin = "t"
)

// Lines highlights code in a language given by name or by file name; an unknown one stays plain.
// In Go, link may return a URL for an identifier, which comes with its qualifier: "wire.FBunch".
func Lines(language, code string, link func(name string) string) []string {
	out := &lines{}
	code = strings.ReplaceAll(code, "\r", "")
	if language == "go" || strings.HasSuffix(language, ".go") {
		out.scanGo(code, link)
	} else {
		out.WriteString(markupOf(snippet{language, code}))
	}
	return strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
}

type lines struct{ strings.Builder }

// add closes the span at each newline, so that every line stands alone.
func (l *lines) add(class, text string) {
	for i, part := range strings.Split(text, "\n") {
		if i > 0 {
			l.WriteByte('\n')
		}
		if class == "" || part == "" {
			l.WriteString(html.EscapeString(part))
		} else {
			l.WriteString(`<span class="` + class + `">` + html.EscapeString(part) + `</span>`)
		}
	}
}

// scanGo uses Go's own scanner: the site holds the whole source, and a lexer made of regular
// expressions would take most of the build's time.
func (l *lines) scanGo(code string, link func(string) string) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(code))
	s.Init(file, []byte(code), nil, scanner.ScanComments)
	done := 0
	for {
		pos, tok, text := s.Scan()
		if tok == token.EOF {
			break
		}
		start := file.Offset(pos)
		class := goClass(tok, text)
		if class == "" && tok != token.IDENT {
			continue
		}
		l.add("", code[done:start])
		done = start + len(text)
		url := ""
		if class == "" && link != nil && token.IsExported(text) {
			url = link(qualifier(code[:start]) + text)
		}
		if url != "" {
			l.WriteString(`<a href="` + html.EscapeString(url) + `" tabindex="-1">` + text + `</a>`)
		} else {
			l.add(class, text)
		}
	}
	l.add("", code[done:])
}

// qualifier returns the "x." that before ends in, if it does.
func qualifier(before string) string {
	if !strings.HasSuffix(before, ".") {
		return ""
	}
	return before[strings.LastIndexAny(before[:len(before)-1], " \t\n.()[]{}*&!,-")+1:]
}

func goClass(tok token.Token, text string) string {
	switch {
	case tok.IsKeyword():
		return keyword
	case tok == token.COMMENT:
		return comment
	case tok == token.STRING || tok == token.CHAR:
		return literal
	case tok == token.IDENT && types.Universe.Lookup(text) != nil:
		return builtin
	case tok != token.IDENT && tok.IsLiteral():
		return number
	}
	return ""
}

// lexed holds the markup of each snippet. The lexers are slow, and a served book is built again after every edit.
var lexed sync.Map

type snippet struct{ language, code string }

func markupOf(s snippet) string {
	if markup, ok := lexed.Load(s); ok {
		return markup.(string)
	}
	var out lines
	out.lex(s.language, s.code)
	lexed.Store(s, out.String())
	return out.String()
}

func (l *lines) lex(language, code string) {
	if lexer := lexers.Get(language); lexer != nil && language != "" {
		if tokens, err := chroma.Tokenise(chroma.Coalesce(lexer), nil, code); err == nil {
			for _, t := range tokens {
				l.add(chromaClass(t.Type), t.Value)
			}
			return
		}
	}
	l.add("", code)
}

func chromaClass(t chroma.TokenType) string {
	switch {
	case t == chroma.KeywordType || t == chroma.NameBuiltin:
		return builtin
	case t.InCategory(chroma.Keyword) || t.InSubCategory(chroma.CommentPreproc):
		return keyword
	case t.InCategory(chroma.Comment):
		return comment
	case t.InSubCategory(chroma.LiteralString):
		return literal
	case t.InSubCategory(chroma.LiteralNumber):
		return number
	}
	return ""
}
