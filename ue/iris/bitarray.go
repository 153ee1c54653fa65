package iris

import (
	"iter"
	"math/bits"
	"slices"
)

// FNetBitArray is a set of small numbers, such as the indices of objects, with one bit for each. Two sets are
// combined 64 members at a time. The zero value is empty, and every bit past the end is clear.
type FNetBitArray []uint64

const wordBits = 64

// Word returns bits 64w to 64w+63.
func (a FNetBitArray) Word(w int) uint64 {
	if uint(w) < uint(len(a)) {
		return a[w]
	}
	return 0
}

// setWord replaces bits 64w to 64w+63, and grows the array if it must.
func (a *FNetBitArray) setWord(w int, word uint64) { *at((*[]uint64)(a), w) = word }

// Get reports whether bit i is set.
func (a FNetBitArray) Get(i uint32) bool { return a.Word(int(i/wordBits))>>(i%wordBits)&1 != 0 }

// Set sets bit i, and grows the array if it must.
func (a *FNetBitArray) Set(i uint32) { *at((*[]uint64)(a), int(i/wordBits)) |= 1 << (i % wordBits) }

// Clear clears bit i.
func (a FNetBitArray) Clear(i uint32) {
	if w := int(i / wordBits); w < len(a) {
		a[w] &^= 1 << (i % wordBits)
	}
}

// SetTo sets or clears bit i.
func (a *FNetBitArray) SetTo(i uint32, set bool) {
	if set {
		a.Set(i)
	} else {
		a.Clear(i)
	}
}

// Reset clears every bit, and keeps the memory.
func (a FNetBitArray) Reset() { clear(a) }

// Any reports whether a bit is set.
func (a FNetBitArray) Any() bool {
	return slices.ContainsFunc(a, func(word uint64) bool { return word != 0 })
}

// Count returns how many bits are set.
func (a FNetBitArray) Count() (n int) {
	for _, word := range a {
		n += bits.OnesCount64(word)
	}
	return n
}

// All yields the set bits, lowest first. The loop may clear the bit that it is given.
func (a FNetBitArray) All() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for w, word := range a {
			for ; word != 0; word &= word - 1 {
				if !yield(lowestIn(w, word)) {
					return
				}
			}
		}
	}
}

// lowestIn returns the index of the lowest set bit of a word, which is word w of its array.
func lowestIn(w int, word uint64) uint32 { return uint32(w*wordBits + bits.TrailingZeros64(word)) }

// appendBits appends the index of each set bit of a word, which is word w of its array.
func appendBits(list []uint32, w int, word uint64) []uint32 {
	for ; word != 0; word &= word - 1 {
		list = append(list, lowestIn(w, word))
	}
	return list
}

// at returns element i of a dense table, which grows with zero values to hold it.
func at[T any](table *[]T, i int) *T {
	if i >= len(*table) {
		*table = append(*table, make([]T, i+1-len(*table))...)
	}
	return &(*table)[i]
}

// An indexList is a set for few members out of many, in ascending order. Walking it costs what it holds.
type indexList []objectIndex

func (l indexList) with(i objectIndex) indexList {
	if place, found := slices.BinarySearch(l, i); !found {
		return slices.Insert(l, place, i)
	}
	return l
}

func (l indexList) without(i objectIndex) indexList {
	if place, found := slices.BinarySearch(l, i); found {
		return slices.Delete(l, place, place+1)
	}
	return l
}
