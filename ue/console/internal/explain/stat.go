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
	"github.com/replbook/replbook/ue/console/internal/why"
	"github.com/replbook/replbook/ue/console/output"
	"github.com/replbook/replbook/ue/trace"
)

// Stat shows the traffic since the world began or since `stat net reset`.
func (v *Views) Stat(args []string) (text.Blocks, error) {
	if len(args) > 0 && strings.EqualFold(args[0], "net") {
		args = args[1:]
	}
	word := strings.ToLower(strings.Join(args, " "))
	switch client, isMachine := v.machine(word); {
	case word == "reset":
		v.j.ResetStats()
		return nil, nil
	case word == "actors":
		return text.Blocks{v.statHeading(), v.updates()}, nil
	case word == "" || client == server:
		return slices.Concat(v.traffic(""), text.Blocks{v.comparisons(), v.payload(v.j.Stats.Payload)}), nil
	case isMachine:
		return append(v.traffic(client), v.payload(v.j.Stats.ByClient[client])), nil
	}
	return nil, errors.New("write stat net, stat net c1, stat net actors or stat net reset")
}

func (v *Views) comparisons() output.Block {
	stats := v.j.Stats
	made := "The server made " + text.Count(stats.Comparisons, "property comparison")
	if stats.ComparisonsSkipped > 0 {
		made += ", and the push model saved " + text.Number(stats.ComparisonsSkipped)
	}
	return text.Say("%s.", made)
}

func (v *Views) payload(sent journal.Payload) output.Block {
	var table text.Table
	addTallies(&table, "class", map[bool]string{false: "bunches", true: "batches"}[v.j.Iris], sent.Classes)
	addTallies(&table, "property", "updates", sent.Properties)
	addTallies(&table, "RPC", "calls", sent.Calls)
	return table.Block()
}

func (v *Views) statHeading() output.Block {
	frame, now := v.j.Now()
	return text.Say("Over %s (%s):", text.Count(frame-v.j.Stats.SinceFrame, "frame"),
		text.Seconds(now-v.j.Stats.SinceTime))
}

// A flow is the traffic in one direction of one connection, or a sum of such.
type flow struct {
	name           string
	packets, bytes int
	sender         *journal.Traffic // nil for a sum, or if the sender is in another process
}

// flows returns what went from the server and what went to it, for one client or, if that is "", for all.
func (v *Views) flows(client string) (down, up []flow) {
	add := func(from string, f flow) {
		if from == server {
			down = append(down, f)
		} else {
			up = append(up, f)
		}
	}
	for _, machine := range v.j.Machines() {
		for _, peer := range v.j.Peers(machine) {
			t := &peer.Traffic
			if t.PacketsOut == 0 && !peer.IsOpen() || client != "" && client != machine && client != peer.Name {
				continue
			}
			if slices.Contains(v.j.Machines(), peer.Name) {
				add(machine, flow{machine + " → " + string(peer.Conn), t.PacketsOut, t.BytesOut, t})
			} else { // all that is known of the other direction is what arrived
				add(machine, flow{machine + " → " + peer.Name, t.PacketsOut, t.BytesOut, t})
				add(peer.Name, flow{peer.Name + " → " + machine, t.PacketsIn, t.BytesIn, nil})
			}
		}
	}
	return down, up
}

func total(name string, flows []flow) flow {
	sum := flow{name: name}
	for _, f := range flows {
		sum.packets, sum.bytes = sum.packets+f.packets, sum.bytes+f.bytes
	}
	return sum
}

func (v *Views) traffic(client string) text.Blocks {
	const most = 8 // routes in each direction
	const udpOverhead = 28
	down, up := v.flows(client)
	totals := []flow{total("server → all", down), total("all → server", up)}
	var table text.Table
	table.Header("route", "packets", "bytes", "bytes/s", "lost", "ping", "saturated")
	for _, flows := range [][]flow{down, up} {
		for _, f := range flows[:min(len(flows), most)] {
			table.Row(v.flowCells(f)...)
		}
		if len(flows) > most {
			table.Row(fmt.Sprintf("… and %d more; `stat net CLIENT` shows any one", len(flows)-most))
		}
	}
	if len(down) > 1 {
		table.Header(v.flowCells(totals[0])...)
		table.Header(v.flowCells(totals[1])...)
	}
	blocks := text.Blocks{v.statHeading(), table.Block()}
	if sent := totals[0]; sent.packets > 0 && v.elapsed() > 0 {
		blocks = append(blocks, text.Say("With the %d bytes that UDP and IP add to each packet, the server sent %s "+
			"bytes/s.",
			udpOverhead, v.rate(sent.bytes+udpOverhead*sent.packets)))
	}
	return blocks
}

func (v *Views) flowCells(f flow) []string {
	cells := []string{f.name, text.Number(f.packets), text.Number(f.bytes), v.rate(f.bytes)}
	t := f.sender
	if t == nil {
		return append(cells, "")
	}
	ping := "-"
	if t.Ping() > 0 {
		ping = text.Seconds(t.Ping())
	}
	frame, _ := v.j.Now()
	return append(cells, share(t.Lost, t.Lost+t.Acked), ping,
		share(t.SaturatedFrames, max(frame-v.j.Stats.SinceFrame, 1)))
}

func (v *Views) elapsed() float64 {
	_, now := v.j.Now()
	return now - v.j.Stats.SinceTime
}

func (v *Views) rate(bytes int) string {
	if v.elapsed() <= 0 {
		return "-"
	}
	return text.Rounded(float64(bytes) / v.elapsed())
}

func share(part, whole int) string {
	if part == 0 {
		return "0"
	}
	return fmt.Sprintf("%s (%.0f%%)", text.Number(part), 100*float64(part)/float64(whole))
}

// addTallies adds the heaviest few of one kind of payload to a table.
func addTallies(table *text.Table, kind, unit string, tallies map[string]journal.Tally) {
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
	client, err := v.j.FindMachine(args[0])
	if err != nil {
		return nil, err
	}
	peer := v.j.Peer(server, client)
	if len(peer.Claims) > 0 {
		return v.claims(peer), nil
	}
	if len(peer.Priorities) == 0 {
		return text.Blocks{text.Say("The server has not sorted any actors for %s; `why %[1]s` may say "+
			"why.", client)}, nil
	}
	list := slices.SortedStableFunc(slices.Values(peer.Priorities), func(a, b trace.Decision) int {
		return a.Rank - b.Rank
	})
	// A long list is shown at its top, and around the place where the bandwidth ran out.
	cut := slices.IndexFunc(list, func(d trace.Decision) bool { return d.Gate == trace.GateSaturated })
	var table text.Table
	table.Header("rank", "actor", "priority", "outcome")
	skipping := false
	for i, d := range list {
		shown := len(list) <= most || i < most/2 || max(i-cut, cut-i) < most/6 || i == len(list)-1
		if shown {
			table.Row(fmt.Sprint(d.Rank), v.j.Name(d.Actor), text.Priority(d.Priority), outcomeText(d))
		} else if !skipping {
			table.Row("…")
		}
		skipping = !shown
	}
	heading := text.Say("In frame %d the server took %s for %s in this order:",
		peer.PrioritiesFrame, text.Count(len(list), "actor"), client)
	return text.Blocks{heading, table.Block()}, nil
}

func outcomeText(d trace.Decision) string {
	switch d.Gate {
	case trace.GateSent:
		return "sent " + text.Count((d.Bits+7)/8, "byte")
	case trace.GateUnchanged:
		return "nothing to send"
	case trace.GateSaturated:
		return "no bandwidth left; it has waited " + text.Seconds(d.Seconds)
	}
	return why.Gates[d.Gate].Brief
}
