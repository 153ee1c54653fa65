package object

import (
	"fmt"
	"hash/crc32"
	"io"
	"reflect"
	"strings"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/released"
)

// Classes is everything that a build of the game contains: its classes and its assets. It stands
// for the executable, so machines in one process may share it. Register everything before the
// worlds that use it run on more than one goroutine.
type Classes struct {
	all     []*UClass // in order of registration, so parents come first
	byType  map[reflect.Type]*UClass
	byName  map[string]*UClass     // by foldCase; the latest of each name
	objects map[objectKey]*UObject // packages, classes, default objects and assets
}

type objectKey struct {
	outer *UObject
	name  string // lower case
}

func keyOf(outer *UObject, name core.FName) objectKey {
	return objectKey{outer, strings.ToLower(string(name))}
}

// NewClasses returns a registry that holds only Object and Class.
func NewClasses() *Classes {
	c := &Classes{byType: map[reflect.Type]*UClass{}, byName: map[string]*UClass{}, objects: map[objectKey]*UObject{}}
	// Classes and packages are objects too, so the first few are made before their own classes.
	_, err := c.Register(reflect.TypeFor[UClass]())
	if err != nil {
		panic(err)
	}
	for _, class := range c.all {
		class.class, class.outer.class = c.ByType(reflect.TypeFor[UClass]()), c.all[0]
	}
	return c
}

// All returns every class, parents before their children. The caller must not change the slice.
func (c *Classes) All() []*UClass { return c.all }

// ByType returns the class registered for a Go struct type, or nil.
func (c *Classes) ByType(t reflect.Type) *UClass { return c.byType[t] }

// FindClass returns a class by name, in any case and with or without its A or U, or nil. A scripted
// class hides a native one of its name.
func (c *Classes) FindClass(name string) *UClass {
	class := c.byName[foldCase(core.FName(name))]
	if class == nil && len(name) > 1 && strings.ContainsRune("AUau", rune(name[0])) {
		class = c.byName[foldCase(core.FName(name[1:]))]
	}
	return class
}

// FindObject returns the package (if outer is nil), class, default object or asset of that name.
func (c *Classes) FindObject(outer *UObject, name core.FName) *UObject {
	return c.objects[keyOf(outer, name)]
}

// Asset returns the asset at a path such as "/Game/Meshes/Crate", and adds it to the build if it is
// new. An asset here has no content: it is something that every machine can find by name.
func (c *Classes) Asset(path string) *UObject {
	return c.findOrAdd(c.findOrAdd(nil, core.FName(path)), core.FName(path[strings.LastIndex(path, "/")+1:]))
}

func (c *Classes) findOrAdd(outer *UObject, name core.FName) *UObject {
	o := c.FindObject(outer, name)
	if o == nil {
		o = &UObject{class: c.byType[reflect.TypeFor[UObject]()], outer: outer, name: name, nameStable: true}
		o.self = o
		c.objects[keyOf(outer, name)] = o
	}
	return o
}

// newClass starts a class in the named package. Only add makes it findable.
func (c *Classes) newClass(packageName, name string, parent *UClass) *UClass {
	class := &UClass{classes: c}
	class.UObject = UObject{
		self: class, class: c.byType[reflect.TypeFor[UClass]()],
		outer: c.findOrAdd(nil, core.FName(packageName)), name: core.FName(name), nameStable: true,
	}
	class.inherit(parent)
	return class
}

func (c *Classes) add(class *UClass) {
	c.all = append(c.all, class)
	c.byName[foldCase(class.name)] = class
	c.objects[keyOf(class.outer, class.name)] = &class.UObject
	c.objects[keyOf(class.outer, class.defaultObject.name)] = class.defaultObject
}

// Checksum summarises everything about the classes that the wire depends on. Properties travel with
// no type and no length, so two builds whose checksums differ must not talk.
func (c *Classes) Checksum() uint32 {
	var total uint32
	for _, class := range c.all {
		if released.IsNewClass(class.Type) {
			continue // a game that does not use it must still be able to talk to its earlier builds
		}
		sum := crc32.NewIEEE()
		writeWords(sum, class.GetPathName())
		for _, field := range class.NetFields {
			if field.Function == nil {
				writeShape(sum, field.Property)
				continue
			}
			writeWords(sum, field.Name(), fmt.Sprint(field.Function.FunctionFlags))
			for _, param := range field.Function.PropertyLink {
				writeShape(sum, param)
			}
		}
		// Handles follow the order of ClassReps, and a property that is not listed still takes some.
		listed := class.Lifetime
		for index, rep := range class.ClassReps {
			writeWords(sum, rep.Property.Name)
			if len(listed) > 0 && listed[0].RepIndex == index {
				listed = listed[1:]
			} else {
				writeWords(sum, "unlisted")
			}
		}
		total += sum.Sum32() // a sum, so that the order of registration does not matter
	}
	return total
}

func writeShape(w io.Writer, p *UProperty) {
	writeWords(w, p.Name, fmt.Sprint(p.Kind, p.ElementType().Kind(), p.ArrayDim, p.NotReplicated))
	switch p.Kind {
	case KindEnum:
		writeWords(w, p.Enum.Names...)
	case KindArray:
		writeShape(w, p.Array.Inner)
	case KindStruct:
		writeWords(w, p.Struct.GetName(), fmt.Sprint(p.Struct.NetSerialize))
		for _, member := range p.Struct.PropertyLink {
			writeShape(w, member)
		}
	}
}

func writeWords(hash io.Writer, words ...string) {
	_, _ = io.WriteString(hash, strings.Join(words, " ")+"\n") // a hash never fails
}
