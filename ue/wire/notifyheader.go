package wire

import (
	"fmt"

	"github.com/replbook/replbook/ue/core"
)

const (
	// MaxSequenceHistoryLength is how many packets one 5.0 header can report on.
	MaxSequenceHistoryLength = 256

	historyWordBits     = 32
	maxHistoryWords     = MaxSequenceHistoryLength / historyWordBits
	jitterClockBits     = 10
	maxNotifyHeaderBits = 4 + 2*packetIdBits + MaxSequenceHistoryLength + 1 + jitterClockBits + 1 + 8
)

// sequenceHistory holds the fates of recent packets, newest in bit 0. A set bit means delivered.
type sequenceHistory [maxHistoryWords]uint32

// push makes every packet one older, and adds a new one.
func (h *sequenceHistory) push(delivered bool) {
	var carry uint32
	if delivered {
		carry = 1
	}
	for i, word := range h {
		h[i], carry = word<<1|carry, word>>(historyWordBits-1)
	}
}

// isDelivered reports on the packet that is age before the newest. What is forgotten counts as
// lost, which at worst causes a needless resend.
func (h *sequenceHistory) isDelivered(age int) bool {
	return age < MaxSequenceHistoryLength && h[age/historyWordBits]>>(age%historyWordBits)&1 == 1
}

// A notifyHeader starts a 5.0 packet. Bunches follow it directly, until the bits run out.
//
//	| words − 1 | AckedSeq | Seq | history | has info | [jitter clock | has frame time | [frame time]]
//	      4          14      14   32 a word      1            10               1               8
type notifyHeader struct {
	words       int // how much of history is sent
	ackedSeq    int
	seq         int
	history     sequenceHistory
	hasInfo     bool
	jitterClock int
	frameTime   frameTime
}

func (h *notifyHeader) serialize(ar *core.FArchive, fromServer bool) {
	ar.BeginGroup("packet header")
	extraWords := h.words - 1
	core.SerializeBits(ar, "HistoryWordCount-1", &extraWords, 4)
	h.words = extraWords + 1
	if h.words > maxHistoryWords {
		ar.SetError(fmt.Errorf("an ack history of %d words, where the most is %d", h.words, maxHistoryWords))
		h.words = 0
	}
	core.SerializeBits(ar, "AckedSeq", &h.ackedSeq, packetIdBits)
	core.SerializeBits(ar, "Seq", &h.seq, packetIdBits)
	for i := range h.words {
		core.SerializeBits(ar, "History", &h.history[i], historyWordBits)
		if ar.Labels != nil {
			ar.Describe(fmt.Sprintf("%032b", h.history[i]))
		}
	}
	ar.SerializeBool("bHasPacketInfo", &h.hasInfo)
	if h.hasInfo {
		core.SerializeBits(ar, "JitterClockTime", &h.jitterClock, jitterClockBits)
		h.frameTime.serialize(ar, fromServer)
	}
	if ar.Labels != nil {
		ar.EndGroup(fmt.Sprintf("packet %d, acks up to %d", Wrap(h.seq, MAX_PACKETID), Wrap(h.ackedSeq, MAX_PACKETID)))
	}
}
