package recording

import (
	"errors"
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/payload"
	"github.com/replbook/replbook/ue/internal/replay"
)

// A list says whose properties are being read.
type list struct {
	owner *object
	group *replay.KnownGroup
	array uint32 // the checksum of the array that they are an element of, or 0
	depth int
}

const maxArrayDepth = 16

// found hears a property, with the bits of its handle, length and value.
type found func(name, value string, bits int)

// readProperties reads an object's, or an RPC's arguments.
//
//	| 0 | handle | length | value | ... | 0 |
func (r *reader) readProperties(bits *core.FBitReader, l list, each found) {
	var checksums bool
	bits.BeginGroup("properties")
	bits.SerializeBool("bEnablePropertyChecksum", &checksums)
	if checksums {
		bits.SetError(errors.New("it has checksums between its properties, a debugging aid that we have not seen"))
	}
	r.readList(bits, l, each)
	bits.EndGroup("")
}

func (r *reader) readList(bits *core.FBitReader, l list, each found) {
	for {
		var handle uint32
		start := bits.Pos()
		bits.SerializeIntPacked("handle", &handle)
		if handle == 0 {
			return
		}
		field := fieldOf(l.group, handle-1)
		if bits.Labels != nil {
			bits.Describe(fmt.Sprintf("%d (%s)", handle, field.Name))
		}
		content := payload.ReadSized(bits)
		if bits.Err() != nil {
			return
		}
		value := r.readValue(&content, l, field)
		bits.SetError(content.Err())
		each(field.Name, value, bits.Pos()-start)
	}
}

// readArray reads a new length, and the elements that changed.
//
//	| length | index + 1 | a list | ... | 0 |
func (r *reader) readArray(bits *core.FBitReader, l list, array replay.Field) string {
	if l.array, l.depth = array.Checksum, l.depth+1; l.depth > maxArrayDepth {
		bits.SetError(fmt.Errorf("arrays are nested more than %d deep", maxArrayDepth))
	}
	var length, index uint32
	var changes []string
	bits.SerializeIntPacked("ArrayNum", &length)
	for bits.SerializeIntPacked("index + 1", &index); index != 0; bits.SerializeIntPacked("index + 1", &index) {
		r.readList(bits, l, func(name, value string, _ int) {
			member := strings.TrimLeft(strings.TrimPrefix(name, array.Name), "[].")
			changes = append(changes, strings.TrimSuffix(fmt.Sprintf("[%d].%s", index-1, member), ".")+"="+value)
		})
	}
	if !bits.AtEnd() {
		bits.SetError(fmt.Errorf("%d bits are left over after the array %s", bits.GetBitsLeft(), array.Name))
	}
	return strings.TrimSuffix(fmt.Sprintf("{%d long: %s", length, strings.Join(changes, ", ")), ": ") + "}"
}
