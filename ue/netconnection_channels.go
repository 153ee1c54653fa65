package ue

import (
	"fmt"

	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// The two channels that every connection has from the start. The second is voice in Unreal.
const (
	controlChannelIndex = iota
	rawChannelIndex
)

func (c *UNetConnection) createStaticChannels() {
	control := new(UControlChannel)
	c.initChannel(&control.UChannel, control, controlChannelIndex, wire.CHTYPE_Control, !c.Driver.IsServer())
	raw := new(RawChannel)
	c.initChannel(&raw.UChannel, raw, rawChannelIndex, wire.CHTYPE_Voice, false)
	raw.OpenAcked = true
	c.openDataStream()
}

func (c *UNetConnection) growChannels(index int) {
	for len(c.Channels) <= index {
		c.Channels = append(c.Channels, nil)
		c.OutReliable, c.InReliable = append(c.OutReliable, c.initOutReliable), append(c.InReliable, c.initInReliable)
	}
}

// freeChannelIndex returns the lowest index not in use, which is the cheapest to send, or −1.
func (c *UNetConnection) freeChannelIndex() int {
	for c.firstFreeIndex < len(c.Channels) && c.Channels[c.firstFreeIndex] != nil {
		c.firstFreeIndex++
	}
	if c.State != USOCK_Open || c.firstFreeIndex == wire.DEFAULT_MAX_CHANNEL_SIZE {
		return -1
	}
	return c.firstFreeIndex
}

func (c *UNetConnection) initChannel(
	ch *UChannel, kind channelKind, index int, chType wire.EChannelType, openedLocally bool,
) {
	c.growChannels(index)
	*ch = UChannel{
		Connection: c, ChIndex: index, ChType: chType, OpenedLocally: openedLocally, OpenPacketId: noPackets,
		kind: kind,
	}
	c.Channels[index] = ch
	if c.Driver.trace != nil {
		c.Driver.trace(trace.ChannelOpened{Conn: c.name(), ChIndex: index, Actor: ch.tracedActor()})
	}
}

// acceptChannel makes the client's end of a channel that the server has opened.
func (c *UNetConnection) acceptChannel(index int, chType wire.EChannelType) (*UChannel, error) {
	switch chType {
	case wire.CHTYPE_Actor:
		ch := new(UActorChannel)
		c.initChannel(&ch.UChannel, ch, index, chType, false)
	case wire.CHTYPE_Voice:
		ch := new(RawChannel)
		c.initChannel(&ch.UChannel, ch, index, chType, false)
	default:
		return nil, fmt.Errorf("a channel of type %v cannot be opened", chType)
	}
	return c.Channels[index], nil
}

// createActorChannel makes the server's end of a channel. It returns nil if no index is free.
func (c *UNetConnection) createActorChannel(actor *AActor) *UActorChannel {
	index := c.freeChannelIndex()
	if index < 0 {
		return nil
	}
	ch := newServerChannel(actor)
	c.initChannel(&ch.UChannel, ch, index, wire.CHTYPE_Actor, true)
	return ch
}

// OpenActorChannel gives a replicated actor a channel on a server's connection, or returns nil if no
// index is free. The client hears of it with the first ReplicateActor.
func (c *UNetConnection) OpenActorChannel(actor *AActor) *UActorChannel {
	ch := c.createActorChannel(actor)
	if ch != nil {
		ch.SetChannelActor(actor)
		c.Driver.replication().NotifyActorChannelOpened(ch)
	}
	return ch
}

// FindActorChannel returns an actor's channel on this connection, or nil. It may be closing.
func (c *UNetConnection) FindActorChannel(actor Actor) *UActorChannel {
	return c.ActorChannels[Cast[AActor](actor)]
}

// freeFinishedChannels frees the channels whose close has been both acked and answered. Freeing can
// send, so it waits until nobody is walking a list of channels.
func (c *UNetConnection) freeFinishedChannels() {
	for len(c.finished) > 0 {
		ch := c.finished[0]
		c.finished = c.finished[1:]
		ch.free()
	}
}
