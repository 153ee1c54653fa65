//go:build !js

package socket

import (
	"errors"
	"net"
	"slices"
	"sync/atomic"
)

// A receiveQueue is filled by a goroutine that does nothing but read, which takes the system calls out of
// the frame. The goroutine never touches the engine: only bytes cross over.
type receiveQueue struct {
	waiting   chan arrival
	overflows atomic.Int64
	stopped   chan struct{}
}

type arrival struct {
	data []byte
	from string
}

func startReceiving(s *UDP, capacity int) *receiveQueue {
	q := &receiveQueue{waiting: make(chan arrival, capacity), stopped: make(chan struct{})}
	go func() {
		defer close(q.stopped)
		for {
			// Any other error is about one datagram, and the next may be fine.
			data, from, err := s.read()
			if err == nil {
				q.push(data, from)
			} else if errors.Is(err, net.ErrClosed) {
				return
			}
		}
	}()
	return q
}

// push keeps a copy of a datagram or, if the queue is full, drops it. Everything above the socket copes
// with loss already, and a queue without a limit would let any sender fill the memory.
func (q *receiveQueue) push(data []byte, from string) {
	select {
	case q.waiting <- arrival{slices.Clone(data), from}:
	default:
		q.overflows.Add(1)
	}
}

// pop returns the oldest datagram, without waiting for one.
func (q *receiveQueue) pop() (data []byte, from string, ok bool) {
	select {
	case a := <-q.waiting:
		return a.data, a.from, true
	default:
		return nil, "", false
	}
}
