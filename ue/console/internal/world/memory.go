package world

import (
	"fmt"

	"github.com/replbook/replbook/ue/console/internal/lang"
	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/console/internal/text"
)

var errMemory = limits.Refusal(fmt.Sprintf("the properties of this world's objects would take more than %s MB, "+
	"which is the limit; use fewer actors, or shorter arrays", text.Number(limits.PropertyBytes>>20)))

// memory estimates the bytes in the properties of every machine's objects. It hears of growth, but not of
// what is freed, so near the limit it counts afresh.
type memory struct {
	counted int // at the last count
	claimed int // since
}

// claim notes that properties have grown, and refuses if they take too much.
func (w *World) claim(bytes int) error {
	const leastBetweenCounts = limits.PropertyBytes / 16 // or a world near the limit would do nothing but count
	m := &w.memory
	m.claimed += bytes
	if m.counted+m.claimed <= limits.PropertyBytes || m.claimed < leastBetweenCounts {
		return nil
	}
	if w.countMemory() > limits.PropertyBytes {
		return errMemory
	}
	return nil
}

// checkMemory refuses a number of new objects of one size before any is made.
func (w *World) checkMemory(count, size int) error {
	room := limits.PropertyBytes - min(int64(count)*int64(size), limits.PropertyBytes+1)
	if int64(w.memory.counted+w.memory.claimed) > room && int64(w.countMemory()) > room {
		return errMemory
	}
	return nil
}

func (w *World) countMemory() int {
	w.memory = memory{}
	for _, m := range w.Shown() {
		for _, actor := range m.World.Actors() {
			w.memory.counted += lang.ObjectSize(&actor.UObject)
		}
	}
	return w.memory.counted
}
