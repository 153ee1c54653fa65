package core

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/replbook/replbook/ue/internal/format"
)

// Integer is any Go integer type.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// SerializeBits moves the low width bits of an integer. A signed value keeps its sign only when
// width is the full size of its type.
func SerializeBits[T Integer](ar *FArchive, name string, v *T, width int) {
	got := T(ar.bits(uint64(*v), width))
	if ar.loading {
		*v = got
	}
	if ar.Labels != nil {
		ar.Label(name, ar.pos-width, fmt.Sprint(got))
	}
}

// SerializeBool moves one bit. Most fields are flags, so it touches the byte itself, where other
// methods go through put and get.
func (ar *FArchive) SerializeBool(name string, v *bool) {
	at, mask := uint(ar.pos)>>3, byte(1)<<(ar.pos&7)
	switch {
	case ar.loading && ar.pos < ar.end:
		*v = ar.data[at]&mask != 0
	case ar.loading:
		*v = false
		ar.SetError(ErrOverflow)
		return
	default:
		if at >= uint(len(ar.data)) {
			ar.grow()
		}
		b := ar.data[at] & (mask - 1)
		if *v {
			b |= mask
		}
		ar.data[at] = b
	}
	ar.pos++
	if ar.Labels != nil {
		ar.labelBool(name, *v)
	}
}

func (ar *FArchive) labelBool(name string, v bool) {
	value := "0"
	if v {
		value = "1"
	}
	ar.Label(name, ar.pos-1, value)
}

// SerializeByte moves 8 bits.
func (ar *FArchive) SerializeByte(name string, v *uint8) { SerializeBits(ar, name, v, 8) }

// SerializeInt32 moves 32 bits.
func (ar *FArchive) SerializeInt32(name string, v *int32) { SerializeBits(ar, name, v, 32) }

// SerializeFloat moves the 32 bits of an IEEE 754 single.
func (ar *FArchive) SerializeFloat(name string, v *float32) {
	raw := ar.bits(uint64(math.Float32bits(*v)), 32)
	if ar.loading {
		*v = math.Float32frombits(uint32(raw))
	}
	if ar.Labels != nil {
		ar.Label(name, ar.pos-32, formatFloat(*v))
	}
}

// SerializeDouble moves the 64 bits of an IEEE 754 double.
func (ar *FArchive) SerializeDouble(name string, v *float64) {
	raw := ar.bits(math.Float64bits(*v), 64)
	if ar.loading {
		*v = math.Float64frombits(raw)
	}
	if ar.Labels != nil {
		ar.Label(name, ar.pos-64, strconv.FormatFloat(*v, 'g', -1, 64))
	}
}

// SerializeBytes moves exactly len(data) bytes, with no length in front.
func (ar *FArchive) SerializeBytes(name string, data []byte) {
	start := ar.pos
	ar.bytes(data)
	if ar.Labels != nil {
		const shown = 20
		text := hex.EncodeToString(data[:min(len(data), shown)])
		if len(data) > shown {
			text += fmt.Sprintf("… (%d bytes)", len(data))
		}
		ar.Label(name, start, text)
	}
}

func (ar *FArchive) bytes(data []byte) {
	if !ar.loading {
		for from := 0; from < 8*len(data); from += wordBits {
			n := min(wordBits, 8*len(data)-from)
			ar.put(peek(data, from, n), n)
		}
		return
	}
	for ; len(data) >= 8; data = data[wordBits/8:] {
		binary.LittleEndian.PutUint64(data, ar.get(wordBits))
	}
	for i := range data {
		data[i] = byte(ar.get(8))
	}
}

// SerializeInt moves a value that both ends know to be below limit. Bits go out from the lowest,
// and stop as soon as setting the next one would reach the limit: the reader can work that out
// too, so the width need not be sent, and may depend on the value.
func (ar *FArchive) SerializeInt(name string, v *uint32, limit uint32) {
	start := ar.pos
	var sum uint64
	for bit := 0; sum+(1<<bit) < uint64(limit); bit++ {
		sum |= ar.bits(uint64(*v>>bit), 1) << bit
	}
	ar.finishInt(name, start, v, sum)
}

// SerializeIntPacked moves a value with no known limit, in groups of eight bits: one that says
// whether another group follows, and seven of the value, lowest first.
func (ar *FArchive) SerializeIntPacked(name string, v *uint32) {
	start := ar.pos
	var sum uint64
	for shift, more := 0, true; more; shift += 7 {
		rest := uint64(*v) >> shift
		group := (rest & 0x7f) << 1
		if rest > 0x7f {
			group |= 1
		}
		group = ar.bits(group, 8)
		sum |= (group >> 1) << shift
		more = group&1 == 1
		if sum > math.MaxUint32 || more && shift == 28 {
			ar.SetError(errPackedTooLong)
			sum, more = 0, false
		}
	}
	ar.finishInt(name, start, v, sum)
}

var errPackedTooLong = errors.New("a packed integer does not fit in 32 bits")

func (ar *FArchive) finishInt(name string, start int, v *uint32, got uint64) {
	if ar.loading {
		*v = uint32(got)
	}
	if ar.Labels != nil {
		ar.Label(name, start, strconv.FormatUint(got, 10))
	}
}

func formatFloat(f float32) string { return format.Float(float64(f), 32) }
