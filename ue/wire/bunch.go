package wire

import (
	"fmt"
	"strconv"

	"github.com/replbook/replbook/ue/core"
)

// A BunchHeader says which channel a payload is for, and what the channel must do with it. A field
// in brackets is sent only under the condition below it.
//
//	| control | [open close] | [reason] | paused | reliable | channel index |
//	    1         1    1        1 or 4       1         1         8 to 24
//	             control         close
//
//	| exports | must be mapped | partial | [sequence] | [initial final] | [type] | length |
//	    1             1             1          10            1      1     3 or name   13
//	                                        reliable         partial    reliable or open
type BunchHeader struct {
	BOpen                 bool
	BClose                bool
	CloseReason           EChannelCloseReason // 4.21 can only say Dormancy or not
	BIsReplicationPaused  bool
	BReliable             bool
	ChIndex               int
	BHasPackageMapExports bool
	BHasMustBeMappedGUIDs bool
	BPartial              bool
	ChSequence            int // loaded as sent, modulo MAX_CHSEQUENCE: see MakeRelative
	BPartialInitial       bool
	BPartialFinal         bool
	ChType                EChannelType
	NumBits               int // of the payload that follows
}

// Serialize moves the header. Loading sets the fields that were not sent to zero.
func (h *BunchHeader) Serialize(ar *core.FArchive, p Profile) { h.serialize(ar, p, false) }

// SerializeForReplay moves the header as a replay has it, under any profile. A file loses nothing and keeps its
// order, so there is no sequence, and its packets are twice the size, so the length has one more bit.
func (h *BunchHeader) SerializeForReplay(ar *core.FArchive) { h.serialize(ar, UE50, true) }

func (h *BunchHeader) serialize(ar *core.FArchive, p Profile, inReplay bool) {
	lengthBits := bunchLengthBits
	if inReplay {
		lengthBits++
	}
	if ar.IsLoading() {
		*h = BunchHeader{}
	}
	ar.BeginGroup("bunch header")
	control := h.BOpen || h.BClose // both are rare, so one bit usually stands for the two
	ar.SerializeBool("bControl", &control)
	if control {
		ar.SerializeBool("bOpen", &h.BOpen)
		ar.SerializeBool("bClose", &h.BClose)
	}
	if h.BClose {
		h.CloseReason.serialize(ar, p)
	}
	ar.SerializeBool("bIsReplicationPaused", &h.BIsReplicationPaused)
	ar.SerializeBool("bReliable", &h.BReliable)
	h.serializeChIndex(ar)
	ar.SerializeBool("bHasPackageMapExports", &h.BHasPackageMapExports)
	ar.SerializeBool("bHasMustBeMappedGUIDs", &h.BHasMustBeMappedGUIDs)
	ar.SerializeBool("bPartial", &h.BPartial)
	if h.BReliable && !inReplay {
		core.SerializeBits(ar, "ChSequence", &h.ChSequence, chSequenceBits)
	}
	if h.BPartial {
		ar.SerializeBool("bPartialInitial", &h.BPartialInitial)
		ar.SerializeBool("bPartialFinal", &h.BPartialFinal)
	}
	if h.BReliable || h.BOpen { // either may be the first that the receiver hears of the channel
		h.ChType.serialize(ar, p)
	}
	core.SerializeBits(ar, "BunchDataBits", &h.NumBits, lengthBits)
	if ar.Labels != nil {
		ar.EndGroup(h.summary(!inReplay))
	}
}

func (h *BunchHeader) serializeChIndex(ar *core.FArchive) {
	index := uint32(h.ChIndex)
	ar.SerializeIntPacked("ChIndex", &index)
	if index >= DEFAULT_MAX_CHANNEL_SIZE {
		ar.SetError(fmt.Errorf("channel index %d is beyond the last, %d", index, DEFAULT_MAX_CHANNEL_SIZE-1))
		return
	}
	h.ChIndex = int(index)
}

// String sums up the header as it is sent: "channel 2, reliable 153, open, 48 bits".
func (h *BunchHeader) String() string { return h.summary(true) }

func (h *BunchHeader) summary(withSequence bool) string {
	s := "channel " + strconv.Itoa(h.ChIndex)
	switch {
	case !h.BReliable:
		s += ", unreliable"
	case withSequence:
		s += ", reliable " + strconv.Itoa(Wrap(h.ChSequence, MAX_CHSEQUENCE))
	default:
		s += ", reliable"
	}
	if h.BOpen {
		s += ", open"
	}
	if h.BClose {
		s += ", close"
	}
	if h.BPartial {
		s += ", " + h.piece() + " piece"
	}
	return s + ", " + strconv.Itoa(h.NumBits) + " bits"
}

func (h *BunchHeader) piece() string {
	switch {
	case h.BPartialInitial && h.BPartialFinal:
		return "only"
	case h.BPartialInitial:
		return "first"
	case h.BPartialFinal:
		return "last"
	}
	return "middle"
}
