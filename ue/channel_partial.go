package ue

import (
	"errors"
	"fmt"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// split cuts a bunch into pieces that each fit a packet, led by any exports that it needs. If one piece
// of an unreliable bunch is lost, all are wasted, so past a threshold the whole goes reliably.
func (ch *UChannel) split(whole *FOutBunch) []*FOutBunch {
	c := ch.Connection
	pieces := c.PackageMap.writeExportBunches(ch, whole.references.exports)
	size := c.maxBunchBits &^ 7 // all but the last hold whole bytes
	for from := 0; from == 0 || from < whole.GetNumBits(); from += size {
		piece := ch.newBunch()
		piece.AppendRange(&whole.FBitWriter, from, min(size, whole.GetNumBits()-from))
		pieces = append(pieces, piece)
	}
	threshold := c.Driver.settings.PartialBunchReliableThreshold
	tooMany := threshold > 0 && len(pieces) > threshold && ch.ChType == wire.CHTYPE_Actor &&
		ch.hasRoomFor(len(pieces), false)
	for i, piece := range pieces {
		first, last := i == 0, i == len(pieces)-1
		piece.BPartial, piece.BPartialInitial, piece.BPartialFinal = true, first, last
		piece.BOpen, piece.BClose, piece.CloseReason = whole.BOpen && first, whole.BClose && last, whole.CloseReason
		piece.BReliable, piece.holdsCall = whole.BReliable || tooMany, whole.holdsCall
		piece.trace.Items, piece.trace.Piece, piece.trace.Pieces = whole.trace.Items, i+1, len(pieces)
	}
	c.Driver.releaseBunch(whole)
	return pieces
}

// An assembly is a partial bunch that is still missing pieces.
type assembly struct {
	payload core.FBitWriter
	header  wire.BunchHeader // of the first piece
	last    int              // the latest piece's sequence, or for unreliable ones its packet id
}

// continuedBy reports whether a piece is the next. Unreliable pieces have no sequence, but they are sent
// back to back, so the next is in the same packet or the one after.
func (a *assembly) continuedBy(piece *FInBunch) bool {
	if a == nil || a.header.BReliable != piece.BReliable {
		return false
	}
	if piece.BReliable {
		return piece.ChSequence == a.last+1
	}
	return piece.PacketId == a.last || piece.PacketId == a.last+1
}

// assemble adds a piece, and returns the whole bunch if that was the last. It reports false if the piece
// had to be discarded.
func (ch *UChannel) assemble(piece *FInBunch) (whole *FInBunch, accepted bool) {
	c, reliableUnderWay := ch.Connection, ch.assembly != nil && ch.assembly.header.BReliable
	switch {
	case piece.BPartialInitial && !reliableUnderWay:
		ch.assembly = &assembly{header: piece.BunchHeader}
	case !piece.BPartialInitial && ch.assembly.continuedBy(piece):
	case piece.BReliable:
		ch.protocolError(errors.New("a reliable piece does not continue the bunch before it"))
		return nil, true
	default:
		if !reliableUnderWay {
			ch.assembly = nil
		}
		return nil, c.discard(piece, "it is a piece of a bunch that cannot be put together")
	}
	a := ch.assembly
	err := a.add(piece)
	if err != nil {
		ch.protocolError(err)
		return nil, true
	}
	if !piece.BPartialFinal {
		c.traceBunch(piece, trace.BunchAssembling)
		return nil, true
	}
	ch.assembly = nil
	whole = &FInBunch{a.payload.Reader(), piece.BunchHeader, piece.PacketId}
	whole.BOpen = a.header.BOpen
	return whole, true
}

func (a *assembly) add(piece *FInBunch) error {
	a.last = piece.PacketId
	if piece.BReliable {
		a.last = piece.ChSequence
	}
	switch bits := piece.GetBitsLeft(); {
	case piece.BHasPackageMapExports && piece.BPartialFinal:
		return errors.New("a bunch ends in its exports")
	case piece.BHasPackageMapExports:
		// They were read on arrival.
	case !piece.BPartialFinal && bits%8 != 0:
		return errors.New("a piece other than the last does not hold whole bytes")
	case a.payload.GetNumBits()+bits > 8*wire.NetMaxConstructedPartialBunchSizeBytes:
		return fmt.Errorf("a partial bunch is over %d bytes", wire.NetMaxConstructedPartialBunchSizeBytes)
	default:
		a.payload.AppendUnread(&piece.FBitReader)
	}
	return nil
}
