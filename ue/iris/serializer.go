package iris

import (
	"math/bits"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/object"
)

// FNetSerializer is how values of one type travel, if each fits a word. Only quantizing and dequantizing touch a game
// object. Serializing sees the word alone, so it is cheap enough to do for every connection.
//
// A string, a struct or a reference has none. It is quantized to the very bits that the classic system would send,
// by its own NetSerialize if it has one, and those are copied to each connection.
type FNetSerializer struct {
	quantize   func(value mem.Addr) uint64
	dequantize func(value mem.Addr, word uint64)
	width      int
}

// serializerFor returns the serializer of a property's type, or nil.
func serializerFor(p *ue.UProperty) *FNetSerializer {
	switch p.Kind {
	case object.KindBool:
		return newSerializer[uint8](1)
	case object.KindEnum:
		return newSerializer[uint8](p.Enum.Width())
	case object.KindInt, object.KindFloat:
		return numberSerializers[p.ElementType().Size()]
	}
	return nil
}

// numberSerializers is by size in bytes. A float travels as the integer that has the same bits.
var numberSerializers = [...]*FNetSerializer{
	1: newSerializer[uint8](8), 2: newSerializer[uint16](16),
	4: newSerializer[uint32](32), 8: newSerializer[uint64](64),
}

func newSerializer[T uint8 | uint16 | uint32 | uint64](width int) *FNetSerializer {
	return &FNetSerializer{
		quantize:   func(value mem.Addr) uint64 { return uint64(*mem.As[T](value)) },
		dequantize: func(value mem.Addr, word uint64) { *mem.As[T](value) = T(word) },
		width:      width,
	}
}

// Serialize writes or reads a quantized value.
func (s *FNetSerializer) Serialize(ar *ue.FArchive, name string, word *uint64) {
	core.SerializeBits(ar, name, word, s.width)
}

// SerializeDelta moves a value as its difference from one that both ends have: a count of bits, and then that many.
// The sign goes in the lowest, so that a small step either way is a small number.
func (s *FNetSerializer) SerializeDelta(ar *ue.FArchive, name string, word *uint64, baseline uint64) {
	if s.width < 16 {
		s.Serialize(ar, name, word)
		return
	}
	unused := 64 - s.width
	difference := int64(*word-baseline) << unused >> unused
	folded := uint64(difference<<1 ^ difference>>63)
	highest := max(bits.Len64(folded), 1) - 1
	core.SerializeBits(ar, "highest bit of the difference", &highest, bits.Len(uint(s.width-1)))
	core.SerializeBits(ar, name, &folded, highest+1)
	*word = (baseline + (folded>>1 ^ -(folded & 1))) << unused >> unused
}
