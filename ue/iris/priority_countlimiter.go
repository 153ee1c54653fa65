package iris

import (
	"cmp"
	"slices"

	"github.com/replbook/replbook/ue"
)

// ENetObjectCountLimiterMode says how a count limiter picks a frame's objects.
type ENetObjectCountLimiterMode uint8

// The modes.
const (
	ENetObjectCountLimiterMode_RoundRobin ENetObjectCountLimiterMode = iota // the next ones, changed or not
	ENetObjectCountLimiterMode_Fill                                         // the changed ones that have waited longest
)

// UNetObjectCountLimiter gives a priority of 1 to a few of its objects in each frame, and 0 to the rest. It suits a
// hundred player states, none of which is urgent.
type UNetObjectCountLimiter struct {
	BaseNetObjectPrioritizer
	Mode                        ENetObjectCountLimiterMode
	MaxObjectCount              int
	BEnableOwnedObjectsFastLane bool // a connection's own objects always pass, and are not counted

	objects indexList
	first   int // RoundRobin: the place in objects at which this frame's turn starts
	frame   int
	picked  []map[objectIndex]int // Fill: by connIndex, the frame in which each object last passed
}

// NewNetObjectCountLimiter returns one that lets two objects through in each frame, and their owners' besides.
func NewNetObjectCountLimiter(mode ENetObjectCountLimiterMode) *UNetObjectCountLimiter {
	return &UNetObjectCountLimiter{Mode: mode, MaxObjectCount: 2, BEnableOwnedObjectsFastLane: true}
}

// AddConnection starts a connection for which nothing has been picked.
func (l *UNetObjectCountLimiter) AddConnection(id int) { *at(&l.picked, id) = map[objectIndex]int{} }

// RemoveConnection forgets what was picked for it.
func (l *UNetObjectCountLimiter) RemoveConnection(id int) { l.picked[id] = nil }

// AddObject makes the object one of those that take turns.
func (l *UNetObjectCountLimiter) AddObject(i uint32, _ *ue.AActor) { l.objects = l.objects.with(i) }

// RemoveObject forgets the object's turns, since its index will be used again.
func (l *UNetObjectCountLimiter) RemoveObject(i uint32) {
	l.objects = l.objects.without(i)
	for _, picked := range l.picked {
		delete(picked, i)
	}
}

// PrePrioritize moves the turn on.
func (l *UNetObjectCountLimiter) PrePrioritize() {
	l.frame++
	l.first = (l.first + max(l.MaxObjectCount, 0)) % max(len(l.objects), 1)
}

// Prioritize lets this frame's few through.
func (l *UNetObjectCountLimiter) Prioritize(params *FNetObjectPrioritizationParams) {
	var queue []int // places in params
	for n, i := range params.ObjectIndices {
		switch {
		case l.BEnableOwnedObjectsFastLane && params.IsOwned(i):
			params.Priorities[n] = 1
		case l.Mode == ENetObjectCountLimiterMode_Fill:
			queue = append(queue, n)
		case l.hasTurn(i):
			params.Priorities[n] = 1
		}
	}
	l.fill(params, queue)
}

func (l *UNetObjectCountLimiter) hasTurn(i objectIndex) bool {
	place, _ := slices.BinarySearch(l.objects, i)
	return (place-l.first+len(l.objects))%len(l.objects) < l.MaxObjectCount
}

func (l *UNetObjectCountLimiter) fill(params *FNetObjectPrioritizationParams, queue []int) {
	picked := l.picked[params.ConnectionId]
	slices.SortStableFunc(queue, func(a, b int) int {
		return cmp.Compare(picked[params.ObjectIndices[a]], picked[params.ObjectIndices[b]])
	})
	for _, n := range queue[:min(len(queue), max(l.MaxObjectCount, 0))] {
		params.Priorities[n], picked[params.ObjectIndices[n]] = 1, l.frame
	}
}
