// Package excerpt lends the console's C++ front end to the book's generator, so that the console need not export it.
package excerpt

// Cpp is C++ that a page quotes: whole files, or members and statements by themselves.
type Cpp struct {
	Line  int // of the page
	Text  string
	Wrong bool // it shows a mistake on purpose, so only its syntax counts
}

// A Checker reads a page's excerpts together, and is stricter than `replrepl check`, which trusts that its files
// compile. Each line of the error begins "page:line: ".
type Checker func(page string, excerpts []Cpp) error

// NewChecker is set by package console, which the caller must import.
var NewChecker func() (Checker, error)
