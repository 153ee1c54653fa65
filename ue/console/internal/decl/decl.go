// Package decl is the tree of classes, structs and enums, free of the syntax that they were written in.
//
// The prompt's syntax (package lang) and Unreal's C++ (package cpp) both parse to it, and package lang runs it.
// Types and bodies are go/ast nodes; code.go says how C++ fits into those. A tree never changes once it is
// made, and belongs to no world, so it can be defined again in each new one.
package decl

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"
)

// A Pos is a line of a file, from 1. With no file it is a line of an entry at the prompt, from 0.
type Pos struct {
	File string
	Line int
}

func (p Pos) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// A Kind is what a declaration declares.
type Kind string

// The kinds.
const (
	Class     Kind = "class"
	Struct    Kind = "struct"
	Enum      Kind = "enum"
	Namespace Kind = "namespace" // C++'s free functions and constants
)

// A Declaration is a class, a struct, an enum or a namespace.
type Declaration struct {
	Pos
	Kind   Kind
	Name   string // a class's has no prefix: Door
	Source string // all of its text, to tell whether a later one differs

	Parent     string
	Settings   []Setting // defaults such as bReplicates, and specifiers such as NoSuperLifetime
	Variables  []*Variable
	Functions  []*Function
	EnumValues []string // by number; a number that is not used has ""

	Cpp *CppType // nil unless it was read from C++
}

// A Variable is a class's variable or component, a struct's member, or a function's parameter.
type Variable struct {
	Pos
	Name       string
	Type       ast.Expr
	Initial    *Code     // nil if it has none
	Specifiers []Setting // in the prompt's words, such as COND_OwnerOnly and NoLifetime; a component's defaults
	Component  bool

	Cpp CppMember
}

// A Function is a member of a class, a struct or a namespace. An RPC's code is its _Implementation.
type Function struct {
	Pos
	Name       string
	Params     []*Variable
	Result     ast.Expr  // nil if it has none
	Specifiers []Setting // those that make it an RPC
	Code       *Code     // nil if C++ declares it, and no file defines it

	Cpp CppMember
}

// A Setting is Name=value, or a bare name.
type Setting struct {
	Pos
	Path  []string // Lock.Code has two parts
	Value *Code    // nil for a bare name
}

// Find returns the setting of that name, in any case, or nil.
func Find(settings []Setting, name string) *Setting {
	for i, s := range settings {
		if len(s.Path) == 1 && strings.EqualFold(s.Path[0], name) {
			return &settings[i]
		}
	}
	return nil
}

// Key is the name in lower case. No two declarations of one world have the same.
func (d *Declaration) Key() string { return strings.ToLower(d.Name) }

// Variable returns the variable of that name, in any case, or nil.
func (d *Declaration) Variable(name string) *Variable {
	for _, v := range d.Variables {
		if strings.EqualFold(v.Name, name) {
			return v
		}
	}
	return nil
}

// Function returns the first function of that name, in any case, or nil.
func (d *Declaration) Function(name string) *Function {
	for _, fn := range d.Functions {
		if strings.EqualFold(fn.Name, name) {
			return fn
		}
	}
	return nil
}

// A List is declarations of which no two have the same name.
type List []*Declaration

// With returns a new list, in which each of more has been added or has replaced the one of its name.
func (all List) With(more ...*Declaration) List {
	places := map[string]int{}
	var merged List
	for _, d := range slices.Concat(all, more) {
		if i, replaces := places[d.Key()]; replaces {
			merged[i] = d
		} else {
			places[d.Key()], merged = len(merged), append(merged, d)
		}
	}
	return merged
}

// An Index holds declarations under their keys.
type Index map[string]*Declaration

// Index returns an index of the list.
func (all List) Index() Index {
	index := make(Index, len(all))
	for _, d := range all {
		index[d.Key()] = d
	}
	return index
}

// Find returns the declaration of the given name, in any case and with or without a class's prefix, or nil.
func (all Index) Find(name string) *Declaration {
	name = strings.ToLower(name)
	if d := all[name]; d != nil || !strings.HasPrefix(name, "a") && !strings.HasPrefix(name, "u") {
		return d
	}
	if d := all[name[1:]]; d != nil && d.Kind == Class {
		return d
	}
	return nil
}
