package session

import (
	"errors"
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/wire"
)

var sendCommand = &command{
	name: "send",
	usage: "send [CLIENT] reliable | unreliable BYTES [count=N] [channel=N] [name=WORD]\nsend CLIENT open\n" +
		"send [CLIENT] close channel=N",
	summary: "Sends raw bunches, with no actor in the way",
	details: `
It sends from the current machine: the server names a client, and a client need not name the server.
Each bunch is numbered, and its bytes spell its name and number: ´#1´, ´#2´. Every connection has raw
channel 1. The server can ´open´ more, which the client hears of with their first bunch.`,
	example: `
send c1 reliable 100 count=3
on c1 send unreliable 20
step 2`,
	effect:   changes,
	complete: anyOf(clients, keywords(sendVerbs...), sendOptions.complete),
	run:      send,
}

var sendVerbs = []string{"reliable", "unreliable", "open", "close"}

// A rawOrder is the arguments of send.
type rawOrder struct {
	bytes, count, channel int
	name                  string
}

const firstRawChannel = 1

var sendOptions = options[rawOrder]{
	numberOption("count", 1, limits.RawBunches, func(o *rawOrder) *int { return &o.count }),
	numberOption("channel", 1, wire.DEFAULT_MAX_CHANNEL_SIZE, func(o *rawOrder) *int { return &o.channel }),
	textOption("name", func(o *rawOrder) *string { return &o.name }),
}

func send(c *call) error {
	end, err := c.ownEnd()
	if err != nil {
		return err
	}
	if err := c.want(1, len(c.words), text.List(sendVerbs, "or")); err != nil {
		return err
	}
	i, err := choice("the next word", c.words[0], sendVerbs...)
	if err != nil {
		return c.misuse("%v", err)
	}
	verb := sendVerbs[i]
	order, err := parseRawOrder(c.words[1:])
	switch channel := end.RawChannel(order.channel); {
	case err != nil:
		return err
	case verb == "open":
		return openRaw(c, end)
	case channel == nil || channel.Closing:
		return fmt.Errorf("%s has no open raw channel %d to %s; `channels` lists them",
			c.world.Current.Name, order.channel, c.world.Peer(end))
	case verb == "close" && order.channel == firstRawChannel:
		return errors.New("raw channel 1 lasts as long as its connection; name another, with channel=N")
	case verb == "close":
		channel.Close(wire.EChannelCloseReason_Destroyed)
		return nil
	case order.bytes == 0:
		return c.misuse("send needs a size in bytes")
	default:
		return sendRaw(c, channel, order, verb == "reliable")
	}
}

func parseRawOrder(words []string) (order rawOrder, err error) {
	order = rawOrder{count: 1, channel: firstRawChannel}
	for _, word := range words {
		if strings.Contains(word, "=") {
			err = sendOptions.apply(&order, word)
		} else {
			order.bytes, err = number("a bunch's size in bytes", word, 1, wire.NetMaxConstructedPartialBunchSizeBytes)
		}
		if err != nil {
			return order, err
		}
	}
	if order.bytes*order.count > limits.RawBytes {
		return order, fmt.Errorf("one send carries at most %s", text.Count(limits.RawBytes, "byte"))
	}
	return order, nil
}

func openRaw(c *call, end *ue.UNetConnection) error {
	if err := c.want(1, 1, ""); err != nil {
		return err
	}
	channel, err := end.OpenRawChannel()
	if err == nil {
		c.say("Raw channel %d is ready: `send %s reliable 10 channel=%[1]d`.", channel.ChIndex, c.world.Peer(end))
	}
	return err
}

func sendRaw(c *call, channel *ue.RawChannel, order rawOrder, reliable bool) error {
	c.world.MarkChanged()
	for range order.count {
		name := order.name
		if name == "" || order.count > 1 {
			name += fmt.Sprint("#", c.world.NextRawNumber())
		}
		data := make([]byte, order.bytes)
		copy(data, name)
		err := channel.Send(name, data, reliable)
		if channel.Connection.State == ue.USOCK_Closed {
			return nil // overflowing the reliable buffer is an experiment, and narration reports it
		}
		if err != nil {
			return err
		}
	}
	return nil
}
