package ue

import (
	"errors"
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue/trace"
)

// ReceivedRawBunch takes a bunch in the order of arrival, and passes it on in the order of sending. It
// returns false if the bunch was discarded, so that its packet must not be acked.
func (ch *UChannel) ReceivedRawBunch(bunch *FInBunch) bool {
	c := ch.Connection
	if bunch.BReliable && bunch.ChSequence != c.InReliable[ch.ChIndex]+1 {
		ch.holdEarlyBunch(bunch)
		return true
	}
	accepted := ch.ReceivedNextBunch(bunch)
	// That may have filled the gap that others were waiting behind.
	for len(ch.InRec) > 0 && ch.InRec[0].ChSequence == c.InReliable[ch.ChIndex]+1 && c.State == USOCK_Open {
		next := ch.InRec[0]
		ch.InRec = ch.InRec[1:]
		ch.ReceivedNextBunch(next)
	}
	return accepted
}

func (ch *UChannel) holdEarlyBunch(bunch *FInBunch) {
	c := ch.Connection
	at, held := slices.BinarySearchFunc(ch.InRec, bunch.ChSequence, func(b *FInBunch, sequence int) int {
		return b.ChSequence - sequence
	})
	switch {
	case held:
		c.traceBunch(bunch, trace.BunchDuplicate)
	case len(ch.InRec) >= ch.Connection.profile.ReliableBuffer():
		ch.protocolError(fmt.Errorf("more than %d reliable bunches are out of order", len(ch.InRec)))
	default:
		c.traceBunch(bunch, trace.BunchWaiting)
		ch.InRec = slices.Insert(ch.InRec, at, bunch.clone())
	}
}

// ReceivedNextBunch takes a bunch whose turn has come, and delivers it once it is whole.
func (ch *UChannel) ReceivedNextBunch(bunch *FInBunch) bool {
	c := ch.Connection
	if bunch.BReliable {
		c.InReliable[ch.ChIndex] = bunch.ChSequence
	}
	if bunch.BPartial {
		whole, accepted := ch.assemble(bunch)
		if whole == nil {
			return accepted
		}
		bunch = whole
	}
	switch {
	case bunch.BOpen && (ch.isOpen() || ch.OpenedLocally || !bunch.BReliable), ch.peerClosed:
		ch.protocolError(errors.New("a bunch opens it twice, or follows its close"))
	case bunch.BClose && !bunch.BReliable:
		ch.protocolError(errors.New("its close is not reliable"))
	case !bunch.BOpen && !ch.isOpen() && !bunch.BReliable:
		return c.discard(bunch, "the bunch that opens its channel has not arrived")
	case !bunch.BOpen && !ch.isOpen() && !bunch.BClose:
		ch.protocolError(errors.New("its first bunch does not open it"))
	default:
		ch.ReceivedSequencedBunch(bunch)
	}
	return true
}

// ReceivedSequencedBunch hands a whole bunch to whatever the channel is for.
func (ch *UChannel) ReceivedSequencedBunch(bunch *FInBunch) {
	ch.OpenAcked = ch.OpenAcked || bunch.BOpen
	ch.Connection.traceBunch(bunch, trace.BunchDelivered)
	err := ch.kind.ReceivedBunch(bunch)
	if err != nil {
		ch.protocolError(err)
	} else if bunch.BClose {
		ch.receivedClose(bunch)
	}
}

func (ch *UChannel) protocolError(err error) {
	ch.Connection.protocolError(fmt.Sprint("channel ", ch.ChIndex), err)
}
