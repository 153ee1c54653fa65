package bridge

import (
	"fmt"

	"github.com/replbook/replbook/cmd/bookgen/internal/figure"
	"github.com/replbook/replbook/ue/console"
)

// viewFrames is how far back the timeline reaches.
const viewFrames = 45

// view leaves out the packets' bits, which the page asks for one packet at a time.
func (b *Bridge) view() *console.Snapshot {
	v := b.console.Recent(viewFrames)
	for i := range v.Packets {
		v.Packets[i].Data, v.Packets[i].Labels = nil, nil
	}
	return &v
}

// dissect returns the book's own figure of a packet.
func (b *Bridge) dissect(number int) (string, error) {
	for _, p := range b.console.Snapshot().Packets {
		if p.Number == number {
			packet := figure.Packet{Number: p.Number, From: p.From, To: p.To, Data: p.Data, Fields: p.Labels}
			return figure.Dissect(packet, figure.PacketStyle{}), nil
		}
	}
	return "", fmt.Errorf("packet %d is too old to draw; its bits are in the REPL's output", number)
}
