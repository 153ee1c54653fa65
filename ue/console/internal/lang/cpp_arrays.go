package lang

import (
	"reflect"
	"strings"

	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/object"
)

// editArray changes an array in place, given whole numbers, so that its items keep their identities. The last of
// those numbers may be left out, and is then 1.
func (f *frame) editArray(c *cppCall, edit func(list value, i, n int)) value {
	list, first, second := c.receiver, f.coerced(f.argument(c, 0), intType), makeInt(intType, 1)
	if len(c.args) > 1 && !strings.HasPrefix(f.code.Text(c.args[1]), "EAllowShrinking") {
		second = f.coerced(f.argument(c, 1), intType)
	}
	for _, v := range []value{list, first, second} {
		if u := f.in.unknownIn(v); u != nil {
			return f.spoil(list, u)
		}
	}
	if list.Kind() != reflect.Slice || !list.settable {
		fail("changing that array is not modelled")
	} else if list.owner == nil && list.cell != nil && list.cell.born != f.in.cpp.doubt {
		return f.spoil(list, f.in.cpp.doubted)
	} else if list.owner != nil {
		f.change()
	}
	edit(list, int(first.Int()), int(second.Int()))
	if list.owner != nil && isGameObject(list.owner) {
		f.in.host.Wrote(list.owner, list.property, true)
		f.noteWrite(list)
	}
	return value{}
}

func (f *frame) checkRange(list value, from, to int) {
	if from < 0 || from > to || to > list.Len() {
		f.stop("index %d is out of range, for the length is %d, and Unreal would crash", from, list.Len())
	}
	f.in.spend((list.Len() - from) * int(list.Type().Elem().Size()) / bytesPerStep)
}

func insertDefaulted(f *frame, c *cppCall) value {
	return f.editArray(c, func(list value, i, n int) {
		f.checkRange(list, i, i)
		size := int(list.Type().Elem().Size())
		if n < 0 || (list.Len()+n)*size > maxValueSize {
			f.stop("an array may take from 0 to %d MB", maxValueSize>>20)
		}
		extra, end := f.makeArray(list.t, n), list.Len()
		list.Set(reflect.AppendSlice(list.Value, extra.Value))
		reflect.Copy(list.Slice(i+n, end+n), list.Slice(i, end))
		reflect.Copy(list.Slice(i, i+n), extra.Value)
		f.claim(list, n*size)
		for at := i; at < i+n; at++ {
			f.initialize(f.in.element(list, at), nil)
		}
	})
}

func removeElements(f *frame, c *cppCall) value {
	return f.editArray(c, func(list value, i, n int) {
		f.checkRange(list, i, i+n)
		list.Set(reflect.AppendSlice(list.Slice(0, i), list.Slice(i+n, list.Len())))
	})
}

func swapElements(f *frame, c *cppCall) value {
	return f.editArray(c, func(list value, i, j int) {
		if min(i, j) < 0 || max(i, j) >= list.Len() {
			f.checkRange(list, max(i, j), -1)
		}
		reflect.Swapper(list.Interface())(i, j)
	})
}

// markFastArray marks whatever it is given, as Unreal does: marking a copy of an item does nothing for the item.
func markFastArray(f *frame, c *cppCall) value {
	array := c.receiver
	if array.t.Struct.FastArrayItems == nil {
		return value{}
	}
	return f.strict("the mark", func() value {
		serializer := mem.As[object.FFastArraySerializer](mem.OfValue(array.Value))
		if f.change(); c.name == "MarkArrayDirty" {
			serializer.MarkArrayDirty()
		} else if item := f.argument(c, 0); item.unknown == nil && itemIdentity(item) != nil {
			serializer.MarkItemDirty(itemIdentity(item))
		} else {
			f.in.needKnown(item)
		}
		markOwner(array)
		return value{}
	})
}
