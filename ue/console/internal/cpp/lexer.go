package cpp

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

type kind uint8

const (
	endOfText kind = iota
	identifier
	number
	quoted // a string or a character, without its prefix
	punctuation
	newline // only the preprocessor sees one
)

type lexeme struct {
	text   string
	offset int32
	line   int32
	closer int32 // for an opening bracket: the index of the token that closes it
	kind   kind
}

func (t lexeme) end() int32 { return t.offset + int32(len(t.text)) }

// A > is always a token by itself, since it may close a template. The parser joins >> and >=.
var operators = strings.Fields("<<= ... :: -> ++ -- << <= == != && || += -= *= /= %= &= |= ^= ##")

type lexer struct {
	file     string
	src      string
	at, line int
}

func (l *lexer) next() lexeme {
	l.skipSpace()
	rest := l.src[l.at:]
	first, size := utf8.DecodeRuneInString(rest)
	switch {
	case rest == "":
		return l.take(endOfText, 0)
	case first == '\n':
		return l.take(newline, 1)
	case first == '"' || first == '\'':
		return l.take(quoted, quotedLength(rest))
	case isDigit(rest[0]) || first == '.' && len(rest) > 1 && isDigit(rest[1]):
		return l.take(number, numberLength(rest))
	case isLetter(first):
		return l.word(rest)
	}
	for _, op := range operators {
		if op[0] == rest[0] && strings.HasPrefix(rest, op) {
			return l.take(punctuation, len(op))
		}
	}
	return l.take(punctuation, size)
}

func (l *lexer) take(k kind, length int) lexeme {
	t := lexeme{kind: k, text: l.src[l.at : l.at+length], offset: int32(l.at), line: int32(l.line)}
	l.skip(length)
	return t
}

func (l *lexer) skip(length int) {
	l.line += strings.Count(l.src[l.at:l.at+length], "\n")
	l.at += length
}

func (l *lexer) skipSpace() {
	for {
		rest := l.src[l.at:]
		first, size := utf8.DecodeRuneInString(rest)
		switch {
		case first != '\n' && unicode.IsSpace(first), first == '\uFEFF', first == '\u200B', first == '\x1A':
			l.at += size
		case strings.HasPrefix(rest, "\\\n"):
			l.skip(2)
		case strings.HasPrefix(rest, "//"):
			comment, _, _ := strings.Cut(rest, "\n")
			l.at += len(comment)
		case strings.HasPrefix(rest, "/*"):
			l.skip(2 + l.through(rest[2:], "*/", "this comment"))
		default:
			return
		}
	}
}

// through returns the length of text up to the end of closer.
func (l *lexer) through(text, closer, what string) int {
	i := strings.Index(text, closer)
	if i < 0 {
		refuse(decl.Pos{File: l.file, Line: l.line}, "%s is never closed with %s", what, decl.Shorten(closer))
	}
	return i + len(closer)
}

func (l *lexer) word(rest string) lexeme {
	length := strings.IndexFunc(rest, func(r rune) bool { return !isLetter(r) && !unicode.IsDigit(r) })
	if length < 0 {
		return l.take(identifier, len(rest))
	}
	if rest[length] == '"' {
		switch rest[:length] {
		case "L", "u", "U", "u8":
			l.at += length
			return l.take(quoted, quotedLength(rest[length:]))
		case "R", "LR", "u8R":
			tag := rest[length+1 : length+l.through(rest[length:], "(", "this raw string")-1]
			return l.take(quoted, l.through(rest, ")"+tag+`"`, "this raw string"))
		}
	}
	return l.take(identifier, length)
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(r rune) bool { return r == '_' || unicode.IsLetter(r) }

// quotedLength ends a string that does not close at the end of its line: it may be prose after #if 0.
func quotedLength(s string) int {
	for i := 1; i < len(s); i++ {
		switch s[i] {
		case s[0]:
			return i + 1
		case '\n':
			return i
		case '\\':
			i++
		}
	}
	return len(s)
}

func numberLength(s string) int {
	for i := 1; i < len(s); i++ {
		c := s[i]
		isSign := (c == '+' || c == '-') && s[i-1]|0x20 == 'e' && s[1]|0x20 != 'x'
		if !isDigit(c) && !isSign && c != '.' && c != '\'' && (c >= utf8.RuneSelf || !isLetter(rune(c))) {
			return i
		}
	}
	return len(s)
}
