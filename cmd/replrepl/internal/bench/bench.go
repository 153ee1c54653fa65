// Package bench measures the engine under fixed workloads. It uses the public API alone, as a game would.
package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"time"
)

// Options choose a workload and its size.
type Options struct {
	Workload string  // "arena" or "island"
	Driver   string  // "graph", "iris" or "legacy"
	Scale    float64 // multiplies the actors
	Clients  int     // 0 means the workload's own number
	Frames   int     // how many to measure, after a third as many to warm up
	Cores    int     // for Iris; 0 means 1
	Progress io.Writer
}

// A Result is what a run of frames measured.
type Result struct {
	Workload            string  `json:"workload"`
	Scale               float64 `json:"scale"`
	Driver              string  `json:"driver"`
	Actors              int     `json:"actors"`
	Clients             int     `json:"clients"`
	FrameMsP50          float64 `json:"frame_ms_p50"`
	FrameMsP99          float64 `json:"frame_ms_p99"`
	BytesPerClientFrame int     `json:"bytes_per_client_frame"`
	ActorsOnClient0     int     `json:"actors_on_client0"`
	PeakRSSMB           int     `json:"peak_rss_mb"`
	AllocsPerFrame      int     `json:"allocs_per_frame"`
}

// Run times the server's frames, and fails unless the clients end up with the right values.
func Run(ctx context.Context, o Options) (Result, error) {
	if o.Frames < 1 {
		return Result{}, fmt.Errorf("-frames must be at least 1, not %d", o.Frames)
	}
	if o.Cores < 0 || o.Cores > runtime.NumCPU() {
		return Result{}, fmt.Errorf("-cores must be from 1 to this machine's %d, not %d", runtime.NumCPU(), o.Cores)
	}
	if o.Cores > 1 && o.Driver != "iris" {
		return Result{}, errors.New("-cores needs -driver iris: the others use one core")
	}
	progress := &progress{out: o.Progress, last: time.Now()}
	g, err := newGame(ctx, o, progress)
	if err != nil {
		return Result{}, err
	}
	runtime.GC() // of what the setting up left behind
	warmUp := o.Frames / 3
	var samples []sample
	for frame := range warmUp + o.Frames {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		progress.say("frame %d of %d", frame+1, warmUp+o.Frames)
		samples = append(samples, g.frame(frame))
	}
	if err := g.check(); err != nil {
		return Result{}, err
	}
	return g.summarize(o, samples[warmUp:]), nil
}

// A sample is what one of the server's frames cost.
type sample struct {
	took          time.Duration
	allocs, bytes int
}

// frame runs one frame. Only the server's part is timed: reading acks, the game's writes, and replication.
func (g *game) frame(number int) sample {
	var before, after runtime.MemStats
	server := g.sim.Server.World
	g.sim.Network.Advance(dt)
	g.bytesSent = 0

	runtime.ReadMemStats(&before)
	start := time.Now()
	server.TickDispatch(dt)
	g.step(number)
	server.TickActors(dt)
	server.TickFlush(dt)
	took := time.Since(start)
	runtime.ReadMemStats(&after)

	g.tickClients()
	return sample{took, int(after.Mallocs - before.Mallocs), g.bytesSent}
}

func (g *game) summarize(o Options, samples []sample) Result {
	var times []float64
	var allocs, bytes int
	for _, s := range samples {
		times = append(times, math.Round(s.took.Seconds()*1e6)/1e3)
		allocs, bytes = allocs+s.allocs, bytes+s.bytes
	}
	slices.Sort(times)
	n, clients := len(samples), len(g.sim.Clients)
	return Result{
		Workload: o.Workload, Scale: o.Scale, Driver: o.Driver, Actors: len(g.bodies), Clients: clients,
		FrameMsP50: times[n/2], FrameMsP99: times[n*99/100], BytesPerClientFrame: bytes / n / clients,
		ActorsOnClient0: countBodies(g.sim.Clients[0].World), PeakRSSMB: int(peakMemory() >> 20),
		AllocsPerFrame: allocs / n,
	}
}

// progress says what a long run is doing, every few seconds.
type progress struct {
	out  io.Writer
	last time.Time
}

func (p *progress) say(format string, args ...any) {
	if p.out != nil && time.Since(p.last) > 3*time.Second {
		p.last = time.Now()
		fmt.Fprintf(p.out, format+"\n", args...)
	}
}
