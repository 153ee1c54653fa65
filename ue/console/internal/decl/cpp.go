package decl

import (
	"go/ast"
	"strings"
)

// A CppType is what only C++ says of a declaration. Its classes have Unreal's defaults, and not the prompt's.
type CppType struct {
	Name       string // as it is spelt there: ADoor
	Reflected  bool   // UCLASS, USTRUCT or UENUM stands before it
	Specifiers []Setting
	Interfaces []string  // the parents after the first
	Lifetime   *Lifetime // nil if no file defines its GetLifetimeReplicatedProps
	Traits     []string  // of a struct: those that its TStructOpsTypeTraits makes true, such as WithNetSerializer
}

// A CppMember is what only C++ says of a variable or a function.
type CppMember struct {
	Reflected  bool      // UPROPERTY or UFUNCTION stands before it
	Specifiers []Setting // all of that macro's, as written

	Const       bool // of a variable itself, of what a reference refers to, or of a function
	Static      bool
	Virtual     bool
	Override    bool
	Constructor bool
	Template    bool
	Macro       bool // a #define with parameters
}

// A Lifetime is a class's GetLifetimeReplicatedProps.
type Lifetime struct {
	Pos
	CallsSuper bool
	Entries    []Listing
	Unread     []Pos // statements that may list something, and that only running them would settle
}

// A Listing is one DOREPLIFETIME, or one of its kin.
type Listing struct {
	Pos
	Macro        string
	Class        string // as written
	Property     string
	Condition    string // such as COND_None; COND_Never if the macro disables it
	NotifyAlways bool
	PushBased    bool
}

// A Note is something that the user should know about a line of C++: that it was left out, or has a stand-in.
type Note struct {
	Pos
	Text string // whole sentences
}

// NameOf returns the name that e is, or that of the template which it instantiates, or "".
func NameOf(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.IndexListExpr:
		return NameOf(e.X)
	}
	return ""
}

// CutName splits A::B::C into A::B and C.
func CutName(name string) (qualifier, last string) {
	if i := strings.LastIndex(name, "::"); i >= 0 {
		return name[:i], name[i+2:]
	}
	return "", name
}

// Unqualified returns the C of A::B::C.
func Unqualified(name string) string {
	_, last := CutName(name)
	return last
}

// CutSuffixFold is strings.CutSuffix in any case, for a name that is more than its suffix.
func CutSuffixFold(name, suffix string) (before string, found bool) {
	if cut := len(name) - len(suffix); cut > 0 && strings.EqualFold(name[cut:], suffix) {
		return name[:cut], true
	}
	return name, false
}

// TypeText writes a type of C++, without const.
func TypeText(t ast.Expr) string {
	switch t := t.(type) {
	case *ast.Ident:
		return t.Name
	case *ast.BasicLit:
		return t.Value
	case *ast.StarExpr:
		return TypeText(t.X) + "*"
	case *ast.UnaryExpr:
		return TypeText(t.X) + "&"
	case *ast.ArrayType:
		return TypeText(t.Elt) + "[" + TypeText(t.Len) + "]"
	case *ast.IndexListExpr:
		var arguments []string
		for _, argument := range t.Indices {
			arguments = append(arguments, TypeText(argument))
		}
		return TypeText(t.X) + "<" + strings.Join(arguments, ", ") + ">"
	}
	return "…"
}
