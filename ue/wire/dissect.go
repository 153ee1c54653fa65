package wire

import (
	"encoding/hex"
	"fmt"

	"github.com/replbook/replbook/ue/core"
)

// Dissect labels a datagram without the connection that it belongs to, using the functions that a
// connection reads it with. It assumes the default PacketHandler stack. Actor payloads stay opaque,
// since only a class's layout says where one property ends and the next begins.
//
// Every bit gets a label. After an error, those that could not be read share one.
func Dissect(datagram []byte, p Profile, fromServer bool) (*core.Labels, error) {
	labels := new(core.Labels)
	whole := core.NewBitReader(datagram, 8*len(datagram))
	whole.Labels = labels
	content, err := Unterminate(datagram)
	if err == nil {
		content = whole.Sub(content.GetBitsLeft())
		err = dissectContent(&content, p, fromServer)
	}
	if err == nil {
		Terminate(&whole.FArchive)
	} else if at := labels.FirstUnlabelled(8 * len(datagram)); at >= 0 {
		labels.List = append(labels.List, core.Label{Name: "unread", Offset: at, Width: 8*len(datagram) - at})
	}
	return labels, err
}

func dissectContent(r *core.FBitReader, p Profile, fromServer bool) error {
	if SerializeIsHandshake(&r.FArchive, false) {
		_, err := ReadHandshake(r, p)
		return err
	}
	packet := *r
	err := StripStopBit(&packet)
	if err != nil {
		return err
	}
	r.Sub(packet.GetBitsLeft())
	err = dissectPacket(&packet, p, fromServer)
	if err != nil {
		return err
	}
	WriteStopBit(&r.FArchive) // on a reader, this reads it
	return nil
}

func dissectPacket(r *core.FBitReader, p Profile, fromServer bool) error {
	if p.usesPacketNotify() {
		new(notifyHeader).serialize(&r.FArchive, fromServer)
	} else {
		serializePacketId(&r.FArchive, new(int))
	}
	for !r.AtEnd() {
		if !p.usesPacketNotify() && r.PeekBit() {
			new(ackRecord).serialize(&r.FArchive, fromServer)
		} else {
			dissectBunch(r, p)
		}
	}
	return r.Err()
}

func dissectBunch(r *core.FBitReader, p Profile) {
	r.BeginGroup("bunch")
	defer r.EndGroup("")
	if !p.usesPacketNotify() {
		serializeIsAck(&r.FArchive, false)
	}
	var header BunchHeader
	header.Serialize(&r.FArchive, p)
	if r.Err() == nil && header.NumBits > r.GetBitsLeft() {
		r.SetError(fmt.Errorf("a bunch claims %d bits, and the packet has %d left", header.NumBits, r.GetBitsLeft()))
	}
	start := r.Pos()
	payload := r.Sub(header.NumBits)
	if header.ChIndex == 0 && !header.BPartial {
		for !payload.AtEnd() {
			_, err := ReadControlMessage(&payload.FArchive)
			r.SetError(err)
		}
	} else if !payload.AtEnd() {
		r.Label("payload", start, preview(&payload))
	}
}

// preview returns the first unread bytes of r, in hex.
func preview(r *core.FBitReader) string {
	const shown = 20
	var w core.FBitWriter
	w.AppendUnread(r)
	if data := w.GetData(); len(data) > shown {
		return hex.EncodeToString(data[:shown]) + "…"
	}
	return hex.EncodeToString(w.GetData())
}
