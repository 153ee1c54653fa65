package lang

import (
	"go/ast"
	"reflect"
	"strings"

	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/object"
)

// A fastArray is the two halves of a fast array property.
type fastArray struct {
	serializer *object.FFastArraySerializer
	items      value
}

func newFastArray(v value) *fastArray {
	items := v.t.Struct.FastArrayItems
	return &fastArray{
		serializer: mem.As[object.FFastArraySerializer](mem.OfValue(v.Value)),
		items:      value{Value: items.MemberOf(v.Value), t: items},
	}
}

func (a *fastArray) isItems(v value) bool { return v.Type() == a.items.Type() }
func (a *fastArray) isItem(v value) bool  { return v.Type() == a.items.Type().Elem() }

func isDeclaredFastArray(p *object.UProperty) bool {
	return p.Struct != nil && p.Struct.FastArrayItems != nil && strings.HasPrefix(p.Struct.GetName(), "[]")
}

// asItems lets the prompt use a fast array of C++ as it does its own, unless the struct itself is wanted.
func (in *Interp) asItems(v value, want *object.UProperty) value {
	if v.kind() != object.KindStruct || v.t.Struct.FastArrayItems == nil || kindOf(want) == object.KindStruct ||
		in.cpp.scopes[v.t.Struct.GetName()] == nil {
		return v
	}
	items := v.member(v.t.Struct.FastArrayItems)
	items.whole = v.whole
	return items
}

// itemIdentity returns the header of a struct that can go in a fast array, or nil.
func itemIdentity(v value) *object.FFastArraySerializerItem {
	if v.Kind() != reflect.Struct || v.NumField() == 0 ||
		v.Field(0).Type() != reflect.TypeFor[object.FFastArraySerializerItem]() {
		return nil
	}
	return mem.As[object.FFastArraySerializerItem](mem.OfValue(v.Value))
}

func forgetIdentity(item value) { *itemIdentity(item) = object.FFastArraySerializerItem{} }

// guardIdentities is called before an assignment, and its result after. Items keep their identities
// as they move about in a fast array, but a second copy of one, or one from elsewhere, is a new item.
func (f *frame) guardIdentities(target value) (after func()) {
	a := target.fast
	if a == nil || !a.isItems(target) && !a.isItem(target) {
		return func() {}
	}
	f.in.spend(a.items.Len() / 4)
	unclaimed := map[int32]bool{}
	for i := range a.items.Len() {
		unclaimed[itemIdentity(f.in.element(a.items, i)).ReplicationID] = true
	}
	return func() {
		for i := range a.items.Len() {
			item := f.in.element(a.items, i)
			if id := itemIdentity(item).ReplicationID; unclaimed[id] {
				delete(unclaimed, id)
			} else {
				forgetIdentity(item)
			}
		}
	}
}

func markItemDirty(f *frame, e *ast.CallExpr) value {
	item := f.eval(e.Args[0])
	if item.fast == nil || !item.settable || !item.fast.isItem(item) {
		fail("%s is not an item in a fast array; "+
			"pass the element itself and not a copy, as in MarkItemDirty(bag.Items[i])",
			f.code.Text(e.Args[0]))
	}
	f.change()
	item.fast.serializer.MarkItemDirty(itemIdentity(item))
	markOwner(item)
	return value{}
}

func markArrayDirty(f *frame, e *ast.CallExpr) value {
	array := f.eval(e.Args[0])
	if array.kind() == object.KindStruct && array.t.Struct.FastArrayItems != nil {
		array = array.member(array.t.Struct.FastArrayItems)
	}
	if array.fast == nil || !array.settable || !array.fast.isItems(array) {
		fail("%s is not a fast array; "+
			"an ordinary array needs no marking, and FastArray in its declaration makes it one",
			f.code.Text(e.Args[0]))
	}
	f.change()
	array.fast.serializer.MarkArrayDirty()
	markOwner(array)
	return value{}
}

// markOwner lets one mark serve a fast array that also uses the push model.
func markOwner(v value) {
	if v.owner != nil && v.property.Replicated {
		v.property.MarkDirty(v.owner)
	}
}

// itemItself returns the item that a fast array's callback was handed, if it is in the array and not a copy.
func (f *frame) itemItself(arg reflect.Value) (value, bool) {
	if f.body.itemsOf == "" || !arg.CanAddr() {
		return value{}, false
	}
	property := f.self.GetClass().FindProperty(f.body.itemsOf)
	items := propertyOf(f.self, property)
	if items.Len() == 0 {
		return value{}, false
	}
	offset := mem.OfValue(arg).Sub(mem.OfValue(items.Index(0)))
	if offset >= uintptr(items.Len())*arg.Type().Size() {
		return value{}, false
	}
	index := int(offset / arg.Type().Size())
	parameter := f.copy(f.in.element(items, index))
	id := itemIdentity(parameter).ReplicationID
	// The callback may move the item, so it is found anew at each use. If it is gone, the copy stands in.
	parameter.follow = func() (value, bool) {
		items := propertyOf(f.self, property)
		for tried := range items.Len() {
			f.in.spend(1)
			at := (index + tried) % items.Len()
			if item := f.in.element(items, at); itemIdentity(item).ReplicationID == id {
				index = at
				return item, true
			}
		}
		return value{}, false
	}
	parameter.settable = true
	return parameter, true
}

// current returns what a variable stands for now.
func (v *variable) current() value {
	if v.follow != nil {
		if item, ok := v.follow(); ok {
			item.follow = v.follow
			return item
		}
	}
	return v.value
}
