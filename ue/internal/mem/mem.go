// Package mem is the engine's only use of unsafe.
//
// Unreal reaches a property by adding its offset to the object's address. Doing the same lets one
// FRepLayout compare and write any class with no reflection and no allocation. It is sound because
// every offset and size comes from reflect, for the very type found at that address, and because a
// class's base is its first field, so an object has one address whichever class it is seen as.
package mem

import (
	"reflect"
	"unsafe"
)

// An Addr is the address of a value whose type the holder knows. It keeps that value alive.
type Addr struct{ p unsafe.Pointer }

// Of returns the address that p holds.
func Of[T any](p *T) Addr { return Addr{unsafe.Pointer(p)} }

// New allocates a zero value of type t.
func New(t reflect.Type) Addr { return Addr{reflect.New(t).UnsafePointer()} }

// OfValue returns the address of an addressable value.
func OfValue(v reflect.Value) Addr { return Addr{v.Addr().UnsafePointer()} }

// As views the value at a as a T.
func As[T any](a Addr) *T { return (*T)(a.p) }

// Add returns the address of a member, offset bytes into the value at a.
func (a Addr) Add(offset uintptr) Addr { return Addr{unsafe.Add(a.p, offset)} }

// Sub returns how many bytes past base a lies.
func (a Addr) Sub(base Addr) uintptr { return uintptr(a.p) - uintptr(base.p) }

// SameBytes reports whether the first size bytes at a and b are equal.
func (a Addr) SameBytes(b Addr, size uintptr) bool {
	return unsafe.String((*byte)(a.p), size) == unsafe.String((*byte)(b.p), size)
}

// CopyBytes copies size bytes from src to a. They must hold no pointer.
func (a Addr) CopyBytes(src Addr, size uintptr) {
	copy(unsafe.Slice((*byte)(a.p), size), unsafe.Slice((*byte)(src.p), size))
}

// Value returns the value at a, of type t, as a settable reflect.Value.
func (a Addr) Value(t reflect.Type) reflect.Value { return reflect.NewAt(t, a.p).Elem() }

// sliceHeader is how Go lays out a slice of any type.
type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// Len returns the length of the slice at a.
func (a Addr) Len() int { return (*sliceHeader)(a.p).len }

// Index returns the address of an element of the slice at a, whose elements are size bytes each.
func (a Addr) Index(i int, size uintptr) Addr {
	slice := (*sliceHeader)(a.p)
	if i < 0 || i >= slice.len {
		panic("mem: index out of range")
	}
	return Addr{unsafe.Add(slice.data, uintptr(i)*size)}
}

// Resize sets the length of the slice at a, of type t. New elements are zero.
func (a Addr) Resize(t reflect.Type, n int) {
	old := a.Len()
	if n == old {
		return
	}
	slice := a.Value(t)
	slice.Grow(max(0, n-old))
	slice.SetLen(max(n, old))
	for i := min(n, old); i < max(n, old); i++ {
		slice.Index(i).SetZero()
	}
	slice.SetLen(n)
}
