package object

// DirtyBits records which push-based properties of one object have been marked since they were last
// compared. Properties past the 63rd share a bit, which costs comparisons and loses nothing.
type DirtyBits uint64

func dirtyBit(repIndex int) uint64 { return 1 << min(repIndex, 63) }

// Has reports whether the property with the given RepIndex may have been marked.
func (d DirtyBits) Has(repIndex int) bool { return uint64(d)&dirtyBit(repIndex) != 0 }

// MarkDirty marks a replicated property of o, in all its elements if it is a fixed array.
func (p *UProperty) MarkDirty(o *UObject) {
	for i := range min(p.ArrayDim, 64) {
		o.dirty |= dirtyBit(p.RepIndex + i)
	}
}

// PeekDirty returns o's marks, and leaves them.
func PeekDirty(o *UObject) DirtyBits { return DirtyBits(o.dirty) }

// TakeDirty returns o's marks and clears them.
func TakeDirty(o *UObject) DirtyBits {
	dirty := o.dirty
	o.dirty = 0
	return DirtyBits(dirty)
}

// IsDirty reports whether a replicated property of o may have been marked since it was last compared.
func (p *UProperty) IsDirty(o *UObject) bool { return DirtyBits(o.dirty).Has(p.RepIndex) }
