package bench

import (
	"fmt"
	"math"

	"github.com/replbook/replbook/ue"
)

// A body is an actor, and the circle that it walks if it is a mover.
type body struct {
	*ABody
	homeX, homeY, phase float64
}

// A workload is a world and what changes in it. Its random numbers come from a generator that is easy to write
// in any language, so that another system can be given the very same world.
type workload struct {
	clients, actors int
	half            float64 // half the width of the map
	alwaysRelevant  bool

	// populate calls add for each actor. step makes one frame's writes.
	populate func(add func(x, y float64, asleep bool))
	step     func(frame int)

	bodies  []body
	viewers []*ue.APlayerController // the first bodies are where these see from
	seed    uint32
}

func newWorkload(name string, scale float64) (*workload, error) {
	const largest = 100
	if !(scale > 0 && scale <= largest) {
		return nil, fmt.Errorf("-scale must be above 0 and at most %d, not %v", largest, scale)
	}
	w := &workload{seed: 1}
	switch name {
	case "arena":
		w.arena(scale)
	case "island":
		w.island(scale)
		if w.actors <= movers {
			return nil, fmt.Errorf("-scale %v gives %d actors, and the island has %d movers alone; use 0.05 or more",
				scale, w.actors, movers)
		}
	default:
		return nil, fmt.Errorf("there is no workload %q: choose arena, island or bunches", name)
	}
	return w, nil
}

// arena is a small match: everybody sees everything, and a tenth of it moves in each frame.
func (w *workload) arena(scale float64) {
	w.clients, w.actors, w.half, w.alwaysRelevant = 16, int(math.Ceil(1000*scale)), 5000, true
	w.populate = func(add func(x, y float64, asleep bool)) {
		for range w.actors {
			add(w.around(0, w.half), w.around(0, w.half), false)
		}
	}
	w.step = func(frame int) {
		for i := frame % 10; i < len(w.bodies); i += 10 {
			w.bodies[i].move(frame)
		}
	}
}

// The island's first bodies are its players, then the townsfolk, then those who roam. The rest sleep.
const (
	players   = 100
	townsfolk = 1000
	movers    = 2100
)

// island is a battle royale: players crowd into ten towns, on a map that is mostly sleepers.
func (w *workload) island(scale float64) {
	w.clients, w.actors, w.half = players, int(math.Ceil(50_000*scale)), 150_000*math.Sqrt(scale)
	w.populate = func(add func(x, y float64, asleep bool)) {
		var towns [10][2]float64
		for i := range towns {
			towns[i] = [2]float64{w.around(0, 120_000), w.around(0, 120_000)}
		}
		for i := range w.actors {
			switch town := towns[i%len(towns)]; {
			case i < players:
				add(w.around(town[0], 5000), w.around(town[1], 5000), false)
			case i < players+townsfolk:
				add(w.around(town[0], 10_000), w.around(town[1], 10_000), false)
			default:
				add(w.around(0, w.half), w.around(0, w.half), i >= movers)
			}
		}
	}
	w.step = func(frame int) {
		for i := range movers {
			w.bodies[i].move(frame)
		}
		w.placeViewers()
		for range 50 {
			sleeper := w.bodies[movers+int(w.random()*float64(len(w.bodies)-movers))]
			sleeper.FlushNetDormancy()
			sleeper.Health--
		}
	}
}

func (b *body) move(frame int) {
	sin, cos := math.Sincos(b.phase + float64(frame)*0.01)
	b.moveTo(b.homeX+2000*cos, b.homeY+2000*sin)
}

func (w *workload) placeViewers() {
	for i, viewer := range w.viewers {
		viewer.Location = w.bodies[i%len(w.bodies)].Location
	}
}

func (w *workload) random() float64 {
	w.seed = w.seed*1664525 + 1013904223
	return float64(w.seed) / (1 << 32)
}

func (w *workload) around(centre, radius float64) float64 { return centre + (2*w.random()-1)*radius }
