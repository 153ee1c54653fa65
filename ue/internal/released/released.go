// Package released remembers which names the engine's classes had when they were first released.
//
// A game may have used any other name for something of its own. So where hiding an old member is refused as a
// mistake, hiding a newer one is allowed, and the game's name wins.
package released

import (
	"path"
	"reflect"
	"slices"
	"strings"
)

const engine = "github.com/replbook/replbook/ue"

var packages = []string{engine, engine + "/object", engine + "/character", engine + "/beacon", engine + "/shooter"}

// row returns the first members of class t, and whether it is one of ours that has been released.
func row(t reflect.Type) (names string, ok bool) {
	names, ok = members[path.Base(t.PkgPath())+"."+t.Name()]
	return names, ok && slices.Contains(packages, t.PkgPath())
}

// IsNewClass reports whether t is a class of package ue that the first release lacked.
func IsNewClass(t reflect.Type) bool {
	_, ok := row(t)
	return !ok && t.PkgPath() == engine
}

// CouldHave reports whether a game written for the first release could have a class of Go type t.
func CouldHave(t reflect.Type) bool { return !slices.ContainsFunc(lineage(t), IsNewClass) }

// MayHide reports whether a child of class t may have a member of its own by the name of one that it inherits.
func MayHide(t reflect.Type, member string) bool {
	isMember := func(name string) bool { return strings.EqualFold(name, member) }
	for _, class := range slices.Backward(lineage(t)) {
		if slices.ContainsFunc(namesOf(class), isMember) {
			first, ok := row(class)
			return ok && CouldHave(t) && !slices.ContainsFunc(strings.Fields(first), isMember)
		}
	}
	return false
}

// IsLaterRPC reports whether class t has been released, and had no RPC of that name then.
func IsLaterRPC(t reflect.Type, name string) bool {
	first, ok := row(t)
	return ok && !slices.Contains(strings.Fields(first), name+"_Implementation")
}

// lineage returns t and then its parents, each of which is embedded as its child's first field.
func lineage(t reflect.Type) []reflect.Type {
	if t.NumField() == 0 || !t.Field(0).Anonymous {
		return []reflect.Type{t}
	}
	return append([]reflect.Type{t}, lineage(t.Field(0).Type)...)
}

func namesOf(t reflect.Type) (names []string) {
	for field := range t.Fields() {
		if field.IsExported() {
			names = append(names, field.Name)
		}
	}
	for method := range reflect.PointerTo(t).Methods() {
		names = append(names, method.Name)
	}
	return names
}
