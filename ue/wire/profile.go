// Package wire holds the formats below the channels: datagram, handshake, packet, ack, bunch header
// and control message. Each format is one Serialize function that writes, reads and labels it.
//
// It also holds every difference between the engine profiles' formats, so that nothing above it has
// to ask which one is in use.
package wire

import (
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/internal/profile"
)

// Limits that the profiles share.
const (
	// MAX_PACKETID is where packet ids wrap: 14 bits are sent.
	MAX_PACKETID = 1 << packetIdBits
	// MAX_CHSEQUENCE is where a channel's reliable sequence wraps: 10 bits are sent.
	MAX_CHSEQUENCE = 1 << chSequenceBits
	// RELIABLE_BUFFER is 4.21's and 5.0's. See Profile.ReliableBuffer.
	RELIABLE_BUFFER = 256
	// MAX_PACKET_SIZE is the largest datagram, in bytes.
	MAX_PACKET_SIZE = 1024
	// NetMaxConstructedPartialBunchSizeBytes is the largest bunch that may be sent in pieces.
	NetMaxConstructedPartialBunchSizeBytes = 64 * 1024
	// DEFAULT_MAX_CHANNEL_SIZE is the most channels that a connection can have.
	DEFAULT_MAX_CHANNEL_SIZE = 32767
	// MAX_PACKET_TRAILER_BITS is what ends a packet: the connection's stop bit.
	MAX_PACKET_TRAILER_BITS = 1
)

const (
	packetIdBits    = 14
	chSequenceBits  = 10
	bunchLengthBits = 13 // enough to count the bits of MAX_PACKET_SIZE
)

// A Profile is the version of the protocol that both ends speak. It is never sent, so ends whose
// formats differ cannot even finish a handshake.
type Profile uint8

// The profiles. The zero value is UE421.
const (
	UE421 Profile = iota // ack records, channel types, a dormant bit
	UE50                 // FNetPacketNotify, channel names, close reasons, handshake restart
	UE55                 // the packets of UE50, with Unreal 5's rules for gameplay
)

// ParseProfile is the reverse of String.
func ParseProfile(s string) (Profile, error) {
	if i := slices.Index(profile.Names[:], s); i >= 0 {
		return Profile(i), nil
	}
	last := len(profile.Names) - 1
	return UE421, fmt.Errorf("unknown engine %q: use %s or %s",
		s, strings.Join(profile.Names[:last], ", "), profile.Names[last])
}

func (p Profile) String() string { return profile.Names[p.column()] }

// column returns where the profile stands in the table of differences. A number that names none is UE421.
func (p Profile) column() Profile {
	if int(p) >= len(profile.Names) {
		return UE421
	}
	return p
}

func (p Profile) usesPacketNotify() bool { return profile.PacketNotify[p.column()] }

// ReliableBuffer returns the most reliable bunches that a channel holds, unacked or out of order.
func (p Profile) ReliableBuffer() int { return profile.ReliableBuffer[p.column()] }

// MaxPacket returns the size of the largest datagram, in bytes.
func (Profile) MaxPacket() int { return MAX_PACKET_SIZE }

// MaxPacketHeaderBits returns the room to keep for a packet's header.
func (p Profile) MaxPacketHeaderBits() int {
	if p.usesPacketNotify() {
		return maxNotifyHeaderBits
	}
	return packetIdBits
}

// MaxBunchHeaderBits returns the room to keep for all that goes before a bunch's payload.
func (p Profile) MaxBunchHeaderBits() int {
	if p.usesPacketNotify() {
		return 256
	}
	return 1 + 64 // IsAck, and the header
}

// MaxSendBufferBits returns how many bits of acks and bunches fit in one packet, given the bits
// that the PacketHandler reserves.
func (p Profile) MaxSendBufferBits(handlerBits int) int {
	return 8*p.MaxPacket() - handlerBits - p.MaxPacketHeaderBits() - MAX_PACKET_TRAILER_BITS
}

// GetMaxSingleBunchSizeBits returns the largest payload that is sent whole.
func (p Profile) GetMaxSingleBunchSizeBits(handlerBits int) int {
	return p.MaxSendBufferBits(handlerBits) - p.MaxBunchHeaderBits()
}

// MulticastNeedsRelevancy reports whether a reliable multicast, too, is kept from the connections
// to which its actor is not relevant.
func (p Profile) MulticastNeedsRelevancy() bool { return profile.MulticastNeedsRelevancy[p.column()] }

// CanRestartHandshake reports whether a connection can follow its client to a new address.
func (p Profile) CanRestartHandshake() bool { return profile.HandshakeRestart[p.column()] }
