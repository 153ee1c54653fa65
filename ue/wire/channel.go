package wire

import (
	"fmt"
	"strconv"

	"github.com/replbook/replbook/ue/core"
)

// EChannelType says what kind of channel to create for an index that is not in use.
type EChannelType uint8

// The channel types.
const (
	CHTYPE_None EChannelType = iota
	CHTYPE_Control
	CHTYPE_Actor
	CHTYPE_File
	CHTYPE_Voice
	// CHTYPE_DataStream is never sent: both ends have that channel from the start.
	CHTYPE_DataStream
)

var channelNames = [...]core.FName{"None", "Control", "Actor", "File", "Voice"}

func (t EChannelType) String() string {
	if t == CHTYPE_DataStream {
		return "DataStream"
	}
	if int(t) < len(channelNames) {
		return string(channelNames[t])
	}
	return strconv.Itoa(int(t))
}

// serialize moves the type as three bits in 4.21, and as a name in 5.0.
func (t *EChannelType) serialize(ar *core.FArchive, p Profile) {
	if p.usesPacketNotify() {
		t.serializeName(ar)
		return
	}
	core.SerializeBits(ar, "ChType", t, 3)
	if int(*t) >= len(channelNames) {
		ar.SetError(fmt.Errorf("unknown channel type %d", uint8(*t)))
	}
	if ar.Labels != nil {
		ar.Describe(t.String())
	}
}

func (t *EChannelType) serializeName(ar *core.FArchive) {
	name := core.FName(t.String())
	ar.SerializeHardcodedName("ChName", &name)
	for i, known := range channelNames {
		if known == name {
			*t = EChannelType(i)
			return
		}
	}
	ar.SetError(fmt.Errorf("unknown channel name %.40q", name))
}

// EChannelCloseReason tells the receiver of a closing bunch what to do with the channel's actor.
type EChannelCloseReason uint8

// The reasons to close a channel.
const (
	EChannelCloseReason_Destroyed EChannelCloseReason = iota
	EChannelCloseReason_Dormancy
	EChannelCloseReason_LevelUnloaded
	EChannelCloseReason_Relevancy
	EChannelCloseReason_TearOff

	closeReasonLimit = 15
)

func (r EChannelCloseReason) String() string {
	names := [...]string{"Destroyed", "Dormancy", "LevelUnloaded", "Relevancy", "TearOff"}
	if int(r) < len(names) {
		return names[r]
	}
	return strconv.Itoa(int(r))
}

// serialize moves the reason. In 4.21 it is one bit, so any reason but Dormancy loads as Destroyed.
func (r *EChannelCloseReason) serialize(ar *core.FArchive, p Profile) {
	if p.usesPacketNotify() {
		reason := uint32(*r)
		ar.SerializeInt("CloseReason", &reason, closeReasonLimit)
		*r = EChannelCloseReason(reason)
		if ar.Labels != nil {
			ar.Describe(r.String())
		}
		return
	}
	dormant := *r == EChannelCloseReason_Dormancy
	ar.SerializeBool("bDormant", &dormant)
	if dormant {
		*r = EChannelCloseReason_Dormancy
	}
}
