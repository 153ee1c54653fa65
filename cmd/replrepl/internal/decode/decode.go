// Package decode labels datagrams that come from outside a simulation: from a capture file, or
// pasted as hex.
package decode

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/wire"
)

// ErrUndecodable means that the input was read, but held datagrams that made no sense.
var ErrUndecodable = errors.New("could not be decoded")

var profiles = []wire.Profile{wire.UE421, wire.UE50}

// Print labels its input, which is a capture file or hex. Of a capture, it shows the datagrams to and from the
// server's port.
func Print(out io.Writer, input []byte, profile wire.Profile, port uint16) error {
	if profile == wire.UE55 {
		profile = wire.UE50 // it has the same packets
	}
	r := &report{out: out, profile: profile, port: port, fit: map[wire.Profile]int{}, skipped: map[string][]int{}}
	switch {
	case isCapture(input):
		return r.printCapture(input)
	case startsWith(input, "PK\x03\x04", "7z\xbc\xaf", "\x28\xb5\x2f\xfd", "\x04\x22\x4d\x18", "\xfd7zXZ"):
		return errors.New("the input is compressed, and not with gzip; unpack it first") // zip, 7z, zstd, lz4, xz
	}
	text, ok := asText(input)
	if !ok {
		return errors.New("the input is not a pcap, a pcapng or text")
	}
	return r.printHex(text)
}

func (r *report) printHex(text string) error {
	runs, err := parseHex(text)
	if err != nil {
		return err
	}
	for i, run := range runs {
		f := recognize(run.data)
		f.number = i + 1
		if len(runs) > 1 {
			f.place = fmt.Sprint("line ", run.line)
		}
		r.add(f)
	}
	return r.verdict()
}

func (r *report) printCapture(file []byte) error {
	uses := map[uint16]int{}
	err := readCapture(file, func(f frame) {
		if f.skip != "" || f.from.Port() == r.port || f.to.Port() == r.port {
			r.add(f)
			return
		}
		uses[f.from.Port()]++
		uses[f.to.Port()]++
	})
	verdict := r.verdict()
	if r.shown == 0 && len(uses) > 0 {
		verdict = fmt.Errorf("no datagram in the capture uses port %d; its busiest port is %d, so try -port %[2]d",
			r.port, busiest(uses))
	}
	return cmp.Or(err, verdict)
}

// busiest prefers the lower of two equal ports, since a client's is usually a high one.
func busiest(uses map[uint16]int) uint16 {
	return slices.MaxFunc(slices.Sorted(maps.Keys(uses)), func(a, b uint16) int { return uses[a] - uses[b] })
}

// dissectEitherWay is for a datagram whose sender is unknown. That matters to one rare field, the
// server's frame time.
func dissectEitherWay(data []byte, profile wire.Profile) (*core.Labels, error) {
	labels, err := wire.Dissect(data, profile, false)
	if err != nil {
		if fromServer, err := wire.Dissect(data, profile, true); err == nil {
			return fromServer, nil
		}
	}
	return labels, err
}

func decodesAtAll(data []byte) bool {
	return slices.ContainsFunc(profiles, func(p wire.Profile) bool {
		_, err := dissectEitherWay(data, p)
		return err == nil
	})
}
