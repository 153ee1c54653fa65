package payload

import "github.com/replbook/replbook/ue/core"

// A Block is a content block. ue/channel_actor_block.go writes them, and has the layout.
type Block[O any] struct {
	HasProperties, IsActor, StablyNamed bool
	Subobject, Class                    Reference[O]
	Body                                core.FBitReader
}

// Deletes reports whether the block is an order to delete its subobject, and so has no body.
func (b *Block[O]) Deletes() bool { return !b.IsActor && !b.StablyNamed && b.Class.GUID == 0 }

// ReadBlock reads a block into b, and leaves its body unread. Only a server says how to come by a subobject.
func (r *Resolver[O]) ReadBlock(bunch *core.FBitReader, fromServer bool, b *Block[O]) {
	ar := &bunch.FArchive
	*b = Block[O]{StablyNamed: true}
	ar.SerializeBool("bHasRepLayout", &b.HasProperties)
	ar.SerializeBool("bIsActor", &b.IsActor)
	if !b.IsActor {
		b.Subobject = r.ReadReference(ar, "subobject")
	}
	if !b.IsActor && fromServer {
		ar.SerializeBool("bStablyNamed", &b.StablyNamed)
	}
	if !b.StablyNamed {
		b.Class = r.ReadReference(ar, "subobject class")
	}
	if !b.Deletes() {
		b.Body = ReadSized(bunch)
	}
}

// ReadSized reads a length in bits, and returns a reader over that many.
func ReadSized(r *core.FBitReader) core.FBitReader {
	var length uint32
	r.SerializeIntPacked("NumPayloadBits", &length)
	return r.Sub(int(min(length, 1<<30)))
}
