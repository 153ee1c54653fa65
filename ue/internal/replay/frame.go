package replay

import (
	"fmt"
	"math"

	"github.com/replbook/replbook/ue/core"
)

// serialize moves a frame.
//
//	| level | seconds | new fields | new NetGUIDs | new sublevels | external data ... 0 | packets ... 0 |
func (f *Frame) serialize(ar *core.FArchive, h *Header) {
	ar.SerializeInt32("", &f.Level)
	ar.SerializeFloat("", &f.Seconds)
	if !(f.Seconds >= 0 && f.Seconds <= math.MaxUint32/1000) {
		ar.SetError(fmt.Errorf("a frame's time is %v seconds", f.Seconds))
	}
	serializeNewFields(ar, &f.Groups)
	list(ar, packed, &f.Exports, blob)
	f.serializeSublevels(ar, h)
	serializeExternalData(ar)
	terminated(ar, &f.Packets, func(ar *core.FArchive, packet *[]byte) bool {
		if h.hasLevelIndices() {
			packed(ar, new(uint32))
		}
		blob(ar, packet)
		return len(*packet) > 0
	})
}

func (f *Frame) serializeSublevels(ar *core.FArchive, h *Header) {
	list(ar, packed, &f.Levels, func(ar *core.FArchive, name *string) {
		text(ar, name)
		if h.hasLevelIndices() {
			return
		}
		packageToLoad := *name
		text(ar, &packageToLoad)
		for _, v := range [...]float32{0, 0, 0, 1, 0, 0, 0, 1, 1, 1} { // the transform that moves nothing
			ar.SerializeFloat("", &v)
		}
	})
	if h.hasLevelIndices() {
		core.SerializeBits(ar, "", new(uint64), 64)
	}
}

// serializeExternalData writes none, and skips what it reads: only the game that attached it knows what it means.
func serializeExternalData(ar *core.FArchive) {
	for ar.Err() == nil {
		var bits uint32
		packed(ar, &bits)
		if bits == 0 {
			return
		}
		packed(ar, new(uint32)) // whose it is
		sizedBytes(ar, new([]byte), (bits-1)/8+1)
	}
}

// serialize moves the body of a checkpoint.
//
//	| level | destroyed actors | NetGUIDs | fields | a frame |
func (c *Checkpoint) serialize(ar *core.FArchive, h *Header) {
	level := c.Frame.Level
	ar.SerializeInt32("", &level)
	list(ar, u32, &c.Destroyed, text)
	list(ar, u32, &c.GUIDs, func(ar *core.FArchive, g *GUID) {
		packed(ar, &g.GUID)
		packed(ar, &g.Outer)
		text(ar, &g.Name)
		u32(ar, new(uint32))            // a checksum of its class
		ar.SerializeByte("", new(byte)) // whether to load it
	})
	list(ar, u32, &c.Groups, serializeWholeGroup)
	c.Frame.serialize(ar, h)
}
