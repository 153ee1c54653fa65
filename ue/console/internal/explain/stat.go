package explain

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/output"
	"github.com/replbook/replbook/ue/trace"
)

// Stat shows the traffic since the world began or since `stat net reset`.
func (v *Views) Stat(args []string) (text.Blocks, error) {
	switch strings.ToLower(strings.Join(args, " ")) {
	case "net reset", "reset":
		v.j.ResetStats()
		return nil, nil
	case "net actors", "actors":
		return text.Blocks{v.statHeading(), v.updates()}, nil
	case "net", "":
	default:
		return nil, errors.New("write stat net, stat net actors or stat net reset")
	}
	stats := v.j.Stats
	out := fmt.Sprintf("The server made %s", text.Count(stats.Comparisons, "property comparison"))
	if stats.ComparisonsSkipped > 0 {
		out += fmt.Sprintf(", and the push model saved %s", text.Number(stats.ComparisonsSkipped))
	}
	var table text.Table
	v.tallies(&table, "class", "bunches", stats.Classes)
	v.tallies(&table, "property", "updates", stats.Properties)
	v.tallies(&table, "RPC", "calls", stats.Calls)
	return text.Blocks{v.statHeading(), v.traffic(), text.Say("%s.", out), table.Block()}, nil
}

func (v *Views) statHeading() output.Block {
	frame, now := v.j.Now()
	return text.Say("Over %s (%s):", text.Count(frame-v.j.Stats.SinceFrame, "frame"), seconds(now-v.j.Stats.SinceTime))
}

func (v *Views) traffic() output.Block {
	const most = 16
	frame, now := v.j.Now()
	frames, elapsed := max(frame-v.j.Stats.SinceFrame, 1), now-v.j.Stats.SinceTime
	var table text.Table
	table.Header("route", "packets", "bytes", "bytes/s", "lost", "ping", "saturated")
	left := 0
	for _, machine := range v.j.Machines() {
		for _, peer := range v.j.Peers(machine) {
			t := peer.Traffic
			if t.PacketsOut == 0 && !peer.IsOpen() {
				continue
			}
			if table.Len() > most {
				left++
				continue
			}
			rate, ping := "-", "-"
			if elapsed > 0 {
				rate = rounded(float64(t.BytesOut) / elapsed)
			}
			if t.Ping() > 0 {
				ping = seconds(t.Ping())
			}
			table.Row(machine+" → "+string(peer.Conn), text.Number(t.PacketsOut), text.Number(t.BytesOut), rate,
				share(t.Lost, t.Lost+t.Acked), ping, share(t.SaturatedFrames, frames))
		}
	}
	if left > 0 {
		table.Row(fmt.Sprintf("… and %d more", left))
	}
	return table.Block()
}

func share(part, whole int) string {
	if part == 0 {
		return "0"
	}
	return fmt.Sprintf("%s (%.0f%%)", text.Number(part), 100*float64(part)/float64(whole))
}

// tallies adds the heaviest few of one kind of payload to a table.
func (v *Views) tallies(table *text.Table, kind, unit string, tallies map[string]journal.Tally) {
	const most = 6
	names := slices.SortedFunc(maps.Keys(tallies), func(a, b string) int {
		return cmp.Or(tallies[b].Bits-tallies[a].Bits, strings.Compare(a, b))
	})
	for i, name := range names {
		if i == 0 {
			table.Header(kind, unit, "bytes")
		}
		if i == most {
			table.Row(fmt.Sprintf("  … and %d more", len(names)-most))
			break
		}
		table.Row("  "+name, text.Number(tallies[name].Count), text.Number((tallies[name].Bits+7)/8))
	}
}

// updates lists how often each actor sent something.
func (v *Views) updates() output.Block {
	const most = 30
	counts := map[string]int{}
	for actor, n := range v.j.Stats.Updates {
		counts[v.j.Name(actor)] += n
	}
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], len(a)-len(b), strings.Compare(a, b))
	})
	if len(names) == 0 {
		return text.Say("No actor has sent anything.")
	}
	var table text.Table
	table.Header("actor", "updates")
	for _, name := range names[:min(len(names), most)] {
		table.Row(name, text.Number(counts[name]))
	}
	if len(names) > most {
		table.Row(fmt.Sprintf("… and %s more", text.Number(len(names)-most)))
	}
	return table.Block()
}

// Priorities shows the latest list that the server sorted for a client, and how far down it got.
func (v *Views) Priorities(args []string) (text.Blocks, error) {
	const most = 24
	if len(args) != 1 || strings.EqualFold(args[0], server) {
		return nil, errors.New("the server sorts a list for each client; name one, as in: priorities c1")
	}
	client, ok := v.machine(args[0])
	if !ok {
		return nil, v.noSuchMachine(args[0])
	}
	peer := v.j.Peer(server, client)
	if len(peer.Priorities) == 0 {
		return text.Blocks{text.Say("The server has not sorted any actors for %s; `why %[1]s` may say why.", client)}, nil
	}
	list := slices.SortedStableFunc(slices.Values(peer.Priorities), func(a, b trace.Decision) int { return a.Rank - b.Rank })
	// A long list is shown at its top, and around the place where the bandwidth ran out.
	cut := slices.IndexFunc(list, func(d trace.Decision) bool { return d.Gate == trace.GateSaturated })
	var table text.Table
	table.Header("rank", "actor", "priority", "outcome")
	skipping := false
	for i, d := range list {
		shown := len(list) <= most || i < most/2 || max(i-cut, cut-i) < most/6 || i == len(list)-1
		if shown {
			table.Row(fmt.Sprint(d.Rank), v.j.Name(d.Actor), priorityText(d.Priority), outcomeText(d))
		} else if !skipping {
			table.Row("…")
		}
		skipping = !shown
	}
	heading := text.Say("In frame %d the server took %s for %s in this order:",
		peer.PrioritiesFrame, text.Count(len(list), "actor"), client)
	return text.Blocks{heading, table.Block()}, nil
}

func priorityText(p float64) string {
	if max(p, -p) >= 100 {
		return rounded(p)
	}
	return fmt.Sprintf("%.3g", p)
}

func outcomeText(d trace.Decision) string {
	switch d.Gate {
	case trace.GateSent:
		return "sent " + text.Count((d.Bits+7)/8, "byte")
	case trace.GateUnchanged:
		return "nothing to send"
	case trace.GateSaturated:
		return "no bandwidth left; it has waited " + seconds(d.Seconds)
	}
	return gates[d.Gate].brief
}
