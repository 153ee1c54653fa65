package wire

import (
	"crypto/subtle"
	"encoding/binary"
	"fmt"

	"github.com/replbook/replbook/ue/core"
)

// A Cookie is a server's signature on a client's address and a time.
type Cookie [20]byte

// Equal compares in constant time, since knowing a connection's cookie is enough to move it.
func (c Cookie) Equal(other Cookie) bool { return subtle.ConstantTimeCompare(c[:], other[:]) == 1 }

// InitialSequences returns each side's first packet id. Taking them from the cookie makes them
// hard to guess, and costs no further round trip.
func (c Cookie) InitialSequences() (server, client int) {
	return Wrap(int(binary.LittleEndian.Uint16(c[0:])), MAX_PACKETID),
		Wrap(int(binary.LittleEndian.Uint16(c[2:])), MAX_PACKETID)
}

// SerializeIsHandshake moves the first bit of a datagram, and returns it.
func SerializeIsHandshake(ar *core.FArchive, isHandshake bool) bool {
	ar.SerializeBool("bHandshakePacket", &isHandshake)
	return isHandshake
}

// A Handshake is what follows a first bit of 1. All four steps have the same layout and size, so a
// server never answers a forged address with more than it was sent.
//
//	4.21            | SecretId | Timestamp | Cookie |
//	                     1          32        160
//	5.0   | restart | SecretId | Timestamp | Cookie | [OrigCookie] |
//	           1         1          64        160         160
//
// Only 5.0 can restart. The server's request for that is the restart bit and nothing more.
type Handshake struct {
	BRestartHandshake bool
	SecretId          uint8   // which of the server's two secrets signed the cookie
	Timestamp         float64 // 0 in the initial packet, negative in the ack
	Cookie            Cookie
	OrigCookie        Cookie // of the connection that a restart should move

	// These two are not sent. They choose a layout, which the reader tells by its size.
	IsRestartRequest bool
	HasOrigCookie    bool
}

// RoundTimestamp returns t as it will be after a trip in a Handshake.
func (p Profile) RoundTimestamp(t float64) float64 {
	if p.CanRestartHandshake() {
		return t
	}
	return float64(float32(t))
}

// Serialize moves the fields. To load, use ReadHandshake, which first works out the layout.
func (h *Handshake) Serialize(ar *core.FArchive, p Profile) {
	if p.CanRestartHandshake() {
		ar.SerializeBool("bRestartHandshake", &h.BRestartHandshake)
	}
	if h.IsRestartRequest {
		return
	}
	core.SerializeBits(ar, "SecretId", &h.SecretId, 1)
	if p.CanRestartHandshake() {
		ar.SerializeDouble("Timestamp", &h.Timestamp)
	} else {
		timestamp := float32(h.Timestamp)
		ar.SerializeFloat("Timestamp", &timestamp)
		h.Timestamp = float64(timestamp)
	}
	ar.SerializeBytes("Cookie", h.Cookie[:])
	if h.HasOrigCookie {
		ar.SerializeBytes("OrigCookie", h.OrigCookie[:])
	}
}

// ReadHandshake reads all that r has left as a handshake.
func ReadHandshake(r *core.FBitReader, p Profile) (Handshake, error) {
	var h Handshake
	switch size := r.GetBitsLeft(); {
	case size == p.handshakeBits():
	case p.CanRestartHandshake() && size == 1 && r.PeekBit():
		h.IsRestartRequest = true
	case p.CanRestartHandshake() && size == p.handshakeBits()+8*len(h.OrigCookie) && r.PeekBit():
		h.HasOrigCookie = true
	default:
		return h, fmt.Errorf("a handshake of %d bits, where engine %s has %d", size+1, p, p.handshakeBits()+1)
	}
	h.Serialize(&r.FArchive, p)
	return h, r.Err()
}

func (p Profile) handshakeBits() int {
	if p.CanRestartHandshake() {
		return 1 + 1 + 64 + 160
	}
	return 1 + 32 + 160
}
