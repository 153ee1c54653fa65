package world

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/beacon"
	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/shooter"
)

// NewClasses returns the classes that are written in Go: the engine's, the sample game's and the user's.
func (h Host) NewClasses() (*ue.Classes, error) {
	classes := ue.NewClasses()
	err := shooter.Register(classes)
	if err == nil {
		err = beacon.Register(classes)
	}
	if err == nil && h.Classes != nil {
		err = h.Classes(classes)
	}
	return classes, err
}

// IsEngineClass reports whether a class is the framework's, and not a game's.
func IsEngineClass(class *ue.UClass) bool {
	engine := reflect.TypeFor[ue.AActor]().PkgPath()
	return class.IsNative() &&
		slices.Contains([]string{engine, engine + "/object", engine + "/character"}, class.Type.PkgPath())
}

// ClassNames returns the names of the classes that can be spawned.
func (w *World) ClassNames() []string {
	var names []string
	for _, class := range w.classes.All() {
		if ue.Cast[ue.AActor](class.GetDefaultObject()) != nil {
			names = append(names, class.GetName())
		}
	}
	return names
}

// FindClass returns a class by name.
func (w *World) FindClass(name string) (*ue.UClass, error) {
	if class := w.classes.FindClass(name); class != nil {
		return class, nil
	}
	hint := suggest.Hint(name, w.ClassNames())
	if hint == "" {
		hint = "; `help declarations` shows how to declare one"
	}
	return nil, fmt.Errorf("there is no class %q%s", name, hint)
}

// FindActorClass is FindClass for a class that must be an actor's.
func (w *World) FindActorClass(name string) (*ue.UClass, error) {
	class, err := w.FindClass(name)
	if err == nil && ue.Cast[ue.AActor](class.GetDefaultObject()) == nil {
		return nil, fmt.Errorf("%s is not an actor's class; "+
			"such an object lives inside an actor, as a component or from NewObject", class.GetName())
	}
	return class, err
}
