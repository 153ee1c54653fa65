package iris

import (
	"math/bits"
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/core"
)

// maxDeltaCompressedObjects bounds the memory of baselines, which is for each connection.
const maxDeltaCompressedObjects = 2048

// SetDeltaCompressionStatus lets an actor's numbers travel as differences from values that the client is known to
// have. It is only a permission, since there is a limit to the number of such actors.
func (s *UReplicationSystem) SetDeltaCompressionStatus(handle FNetRefHandle, enabled bool) {
	if index := s.indexOf(handle); index != 0 {
		s.bridge.setDelta(index, enabled)
	}
}

// EnableDeltaCompression does that for each actor of a class that begins to replicate from now on.
func (s *UReplicationSystem) EnableDeltaCompression(class *ue.UClass) {
	s.bridge.deltaClasses = append(s.bridge.deltaClasses, class)
}

func (b *replicationBridge) setDelta(index objectIndex, enabled bool) {
	switch root := &b.roots[index]; {
	case enabled && !root.delta && b.deltaObjects < maxDeltaCompressedObjects:
		root.delta = true
		b.deltaObjects++
	case !enabled && root.delta:
		root.delta = false
		b.deltaObjects--
	}
}

// baselines are two copies of a root's first state, as one client has them. Batches are written against the acked
// one, while the other is on its way. A new one is the old with one batch's members laid over it.
type baselines struct {
	words   [2][]uint64
	acked   int // noBaseline until one is
	pending bool
	sentAt  int // the frame of the latest
}

const noBaseline = 2

// successor returns the place of the baseline that follows one.
func successor(baseline int) int { return (baseline + 1) % 2 }

// serializeBaseline says what the members are written against, and returns that, or nil if they go in full.
//
//	| bDeltaCompressed | [baseline | bIsNewBaseline] |
func (w *FReplicationWriter) serializeBaseline(b *batch, ar *ue.FArchive, mask uint64, r relation) []uint64 {
	root, s := b.root, w.system
	if !flag(ar, "bDeltaCompressed", root.object.delta) {
		return nil
	}
	if root.baselines == nil {
		root.baselines = &baselines{acked: noBaseline}
	}
	all, f := root.baselines, &root.object.fragments[0]
	core.SerializeBits(ar, "baseline", &all.acked, 2)
	var old []uint64
	if all.acked != noBaseline {
		old = all.words[all.acked]
	}
	due := old == nil || s.driver.ReplicationFrame-all.sentAt >= s.MinimumNumberOfFramesBetweenBaselines
	if flag(ar, "bIsNewBaseline", due && !all.pending) {
		next := copyBaseline(&all.words[successor(all.acked)], old, len(f.words))
		for ; mask != 0; mask &= mask - 1 {
			i := bits.TrailingZeros64(mask)
			next[i] = f.wordFor(i, r)
		}
		b.record.add(event{kind: sentBaseline, info: root})
	}
	return old
}

func copyBaseline(to *[]uint64, from []uint64, length int) []uint64 {
	*to = slices.Grow((*to)[:0], length)[:length]
	clear(*to)
	copy(*to, from)
	return *to
}

func (all *baselines) send(frame int) { all.pending, all.sentAt = true, frame }

func (all *baselines) settle(delivered bool) {
	all.pending = false
	if delivered {
		all.acked = successor(all.acked)
	}
}
