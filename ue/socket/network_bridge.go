package socket

import "errors"

// Bridge puts the Network's emulation in front of another socket, such as a real one. What is sent or
// received through the result can be lost, delayed and duplicated as on the Network itself, and otherwise
// passes at once. Its address is what the Network calls this end. A Network has one bridge at most.
func (n *Network) Bridge(address string, outside Socket) (Socket, error) {
	if n.bridge != nil {
		return nil, errors.New("the network has a bridge already")
	}
	inside, err := n.Listen(address)
	if err != nil {
		return nil, err
	}
	n.bridge = &bridge{network: n, address: address, inside: inside, outside: outside}
	return n.bridge, nil
}

// maxDelayed bounds what a flood can leave waiting out its PktLag.
const maxDelayed = 4096

type bridge struct {
	network         *Network
	address         string
	inside, outside Socket
	err             error // from the latest datagram to leave
}

func (b *bridge) SendTo(data []byte, to string) error {
	b.pass(data, b.address, to)
	err := b.err
	b.err = nil
	return err
}

func (b *bridge) RecvFrom() (data []byte, from string, ok bool) {
	for range maxDelayed {
		data, from, ok = b.inside.RecvFrom()
		if ok {
			return data, from, true
		}
		data, from, ok = b.outside.RecvFrom()
		if !ok {
			break
		}
		b.pass(data, from, b.address)
	}
	return nil, "", false
}

func (b *bridge) pass(data []byte, from, to string) {
	if len(b.network.inFlight) < maxDelayed {
		b.network.send(data, from, to)
		b.network.Advance(0)
	}
}

// forward sends a datagram that has come through the emulation on its real way.
func (b *bridge) forward(d *Datagram) {
	b.err = b.outside.SendTo(d.Data, d.To)
	b.network.spare = append(b.network.spare, d)
}

// Close first lets out what is still delayed, since a goodbye may be among it.
func (b *bridge) Close() error {
	for _, d := range b.network.InFlight() {
		d.arrival = b.network.now
	}
	b.network.Advance(0)
	return errors.Join(b.inside.Close(), b.outside.Close())
}
