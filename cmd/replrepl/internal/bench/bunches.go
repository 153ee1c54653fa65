package bench

import (
	"context"
	"fmt"
	"time"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
)

// A BunchResult is the throughput of one channel.
type BunchResult struct {
	Workload    string `json:"workload"`
	BunchesPerS int    `json:"bunches_per_s"`
}

// Bunches sends reliable bunches of 64 bytes from a server to a client, 64 to a flush. Both ends are timed.
func Bunches(ctx context.Context, flushes int) (BunchResult, error) {
	const perFlush, rawChannel = 64, 1
	s, err := sim.New(sim.Config{Classes: ue.NewClasses(), Clients: 1})
	if err != nil {
		return BunchResult{}, err
	}
	sender, received := s.Connection(s.Clients[0]).RawChannel(rawChannel), 0
	s.Clients[0].ServerConnection().RawChannel(rawChannel).OnReceive = func(data []byte, _ bool) {
		if len(data) == 64 && data[63] == byte(received) {
			received++
		}
	}
	var data [64]byte
	start := time.Now()
	for sent := 0; sent < flushes*perFlush && (sent%perFlush > 0 || ctx.Err() == nil); {
		data[63] = byte(sent)
		if err := sender.Send("", data[:], true); err != nil {
			return BunchResult{}, err
		}
		sent++
		if sent%perFlush == 0 {
			s.Step()
		}
	}
	s.Step()
	took := time.Since(start)
	if ctx.Err() == nil && received != flushes*perFlush {
		return BunchResult{}, fmt.Errorf("%d of %d bunches arrived in order", received, flushes*perFlush)
	}
	return BunchResult{"bunches", int(float64(received) / took.Seconds())}, ctx.Err()
}
