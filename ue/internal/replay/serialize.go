package replay

import "github.com/replbook/replbook/ue/core"

// Everything in the container takes whole bytes. Nothing is allocated by a count until its bytes are known to
// be there.

func u32(ar *core.FArchive, v *uint32)    { core.SerializeBits(ar, "", v, 32) }
func packed(ar *core.FArchive, v *uint32) { ar.SerializeIntPacked("", v) }
func text(ar *core.FArchive, v *string)   { ar.SerializeString("", v) }

// flag moves a bool that takes a number of bits, and returns it.
func flag(ar *core.FArchive, set bool, width int) bool {
	var v uint32
	if set {
		v = 1
	}
	core.SerializeBits(ar, "", &v, width)
	return v != 0
}

// list moves a count and that many items. Loading grows the list by one item at a time.
func list[T any](ar *core.FArchive, count func(*core.FArchive, *uint32), items *[]T, item func(*core.FArchive, *T)) {
	n := uint32(len(*items))
	count(ar, &n)
	for i := uint32(0); i < n && ar.Err() == nil; i++ {
		if ar.IsLoading() {
			*items = append(*items, *new(T))
		}
		item(ar, &(*items)[i])
	}
}

// terminated moves items that have no count. The item function reports false for the zero item, which ends them.
func terminated[T any](ar *core.FArchive, items *[]T, item func(*core.FArchive, *T) bool) {
	for i := 0; ar.Err() == nil; i++ {
		var next T
		if i < len(*items) {
			next = (*items)[i]
		}
		if !item(ar, &next) {
			return
		}
		if ar.IsLoading() {
			*items = append(*items, next)
		}
	}
}

// blob moves a 32-bit size and that many bytes.
func blob(ar *core.FArchive, data *[]byte) {
	size := uint32(len(*data))
	u32(ar, &size)
	sizedBytes(ar, data, size)
}

func sizedBytes(ar *core.FArchive, data *[]byte, size uint32) {
	if ar.IsLoading() && ar.Require(bitsIn(size)) {
		*data = make([]byte, size)
	}
	ar.SerializeBytes("", *data)
}

// bitsIn cannot overflow: a size beyond any file's stays beyond it.
func bitsIn(size uint32) int { return 8 * int(min(size, MaxFileBytes+1)) }
