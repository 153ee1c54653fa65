package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"

	"github.com/replbook/replbook/cmd/replrepl/internal/bench"
)

var benchCommand = subcommand{
	name:    "bench",
	args:    "arena|island|bunches [flags]",
	summary: "measures the engine under a fixed workload",
	details: `
  arena    16 clients see all of 1,000 actors, and 100 move in each frame
  island   100 clients among 50,000 actors: 2,100 move, and the rest sleep
  bunches  reliable 64-byte bunches on one channel; it takes no flag but -json

Everything runs on one core, unless -cores says otherwise. In arena and island
only the server's frame is timed, and the run fails unless every client ends up
with the right values.
`,
	run: runBench,
}

func runBench(ctx context.Context, flags *flag.FlagSet, args []string) error {
	o := bench.Options{Progress: os.Stderr}
	flags.StringVar(&o.Driver, "driver", "graph", "graph, iris, or legacy for UNetDriver's own loop")
	flags.Float64Var(&o.Scale, "scale", 1, "multiplies the actors; on the island it adds land and sleepers")
	flags.IntVar(&o.Clients, "clients", 0, "how many clients, if not the workload's own number")
	flags.IntVar(&o.Frames, "frames", 300, "frames to measure, after a third as many to warm up")
	flags.IntVar(&o.Cores, "cores", 1, "with -driver iris, how many cores share the work of separate connections")
	asJSON := flags.Bool("json", false, "print one line of JSON")
	names, err := parseFlags(flags, args)
	if err != nil {
		return err
	}
	if len(names) != 1 {
		return usageError(flags, errors.New("name one workload: arena, island or bunches"))
	}
	runtime.GOMAXPROCS(max(1, min(o.Cores, runtime.NumCPU())))
	if o.Workload = names[0]; o.Workload == "bunches" {
		return runBunches(ctx, flags, *asJSON)
	}
	r, err := bench.Run(ctx, o)
	if err != nil {
		return err
	}
	if *asJSON {
		return json.NewEncoder(os.Stdout).Encode(r)
	}
	fmt.Printf("%s, %s driver: %d actors, %d clients\n", r.Workload, r.Driver, r.Actors, r.Clients)
	fmt.Printf("  server frame   %.3f ms median, %.3f ms at the 99th percentile\n", r.FrameMsP50, r.FrameMsP99)
	fmt.Printf("  sent           %d bytes a frame to each client\n", r.BytesPerClientFrame)
	fmt.Printf("  first client   holds %d actors\n", r.ActorsOnClient0)
	fmt.Printf("  memory         %d MB at the peak, clients included; %d allocations a server frame\n",
		r.PeakRSSMB, r.AllocsPerFrame)
	return nil
}

func runBunches(ctx context.Context, flags *flag.FlagSet, asJSON bool) (err error) {
	flags.Visit(func(f *flag.Flag) {
		if f.Name != "json" {
			err = usageError(flags, fmt.Errorf("bunches does not take -%s", f.Name))
		}
	})
	if err != nil {
		return err
	}
	const flushes = 50_000
	r, err := bench.Bunches(ctx, flushes)
	if err != nil {
		return err
	}
	if asJSON {
		return json.NewEncoder(os.Stdout).Encode(r)
	}
	fmt.Printf("%.2f million reliable bunches a second\n", float64(r.BunchesPerS)/1e6)
	return nil
}
