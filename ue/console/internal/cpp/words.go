package cpp

import "iter"

// Words yields the tokens of text that Parse has accepted, or of a declaration or a body in it. Only comments are left
// out, so it shows what the tree does not: macros' definitions, templates, and both sides of an #if.
func Words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		l := lexer{src: text}
		for t := l.next(); t.kind != endOfText; t = l.next() {
			if t.kind != newline && !yield(t.text) {
				return
			}
		}
	}
}

// IsMacro reports whether a name is spelt as a macro's is.
func IsMacro(name string) bool { return isMacro(name) }
