package explain

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/internal/why"
	"github.com/replbook/replbook/ue/trace"
)

func (v *Views) describeIris(l *line) {
	switch e := l.Event.(type) {
	case trace.Scoped:
		v.describeScope(l, e)
	case trace.HeldBack:
		l.set(catGates, e.Actor, "", "%s for %s: its priority has added up to %s, and it waits for 1",
			v.j.Name(e.Actor), v.j.Machine(e.Conn), text.Priority(e.Priority))
	case trace.ReplicationBegun:
		l.set(catChannels, e.Actor, "", "%s begins to replicate %s", v.j.Name(e.Actor), v.way(e.Locally, e.Conn))
	case trace.ReplicationEnded:
		l.set(catChannels, e.Actor, "", "%s ends replicating %s (%s)", v.j.Name(e.Actor), v.way(e.Locally, e.Conn),
			e.Reason)
	case trace.AttachmentLost:
		l.set(max(catLosses, callCategory(e.Object, e.Function)), e.Object, e.Function, "%s will be sent again",
			v.call(e.Object, e.Function, e.Args))
	case trace.AttachmentHeld:
		l.set(catLosses, e.Actor, "", "a call on %s is early, and waits for that actor's reliable call %d",
			v.j.Name(e.Actor), e.WaitingFor)
	case trace.HugeObject:
		if e.Acked {
			l.set(catActors, e.Actor, "", "%s has acked every part of %s", v.j.Machine(e.Conn), v.j.Name(e.Actor))
			return
		}
		l.set(catActors, e.Actor, "", "%s is a huge object for %s: %s, in %s", v.j.Name(e.Actor), v.j.Machine(e.Conn),
			text.Count((e.Bits+7)/8, "byte"), text.Count(e.Parts, "part"))
	}
}

func (v *Views) way(sending bool, conn trace.Conn) string {
	if sending {
		return "to " + v.j.Machine(conn)
	}
	return "from the server"
}

func (v *Views) describeScope(l *line, e trace.Scoped) {
	name, client, rule := v.j.Name(e.Actor), v.j.Machine(e.Conn), why.ScopeBrief(v.j, e)
	switch {
	case e.Rule == trace.ScopeHysteresis: // or an actor would vanish unannounced
		l.set(catActors, e.Actor, "", "%s leaves %s's scope in %s: filter %s has dropped it", name, client,
			text.Count(e.Frames, "frame"), e.Name)
	case e.Rule.InScope():
		l.set(catGates, e.Actor, "", "%s is in %s's scope: %s", name, client, rule)
	default:
		l.set(catGates, e.Actor, "", "%s is out of %s's scope: %s", name, client, rule)
	}
	if e.Distance > e.CullDistance {
		l.text += fmt.Sprintf(" (%s units away; the cull distance is %s)", text.Rounded(e.Distance),
			text.Rounded(e.CullDistance))
	}
}

// claims is Priorities under Iris.
func (v *Views) claims(peer *journal.Peer) text.Blocks {
	const most = 24
	sum := func(c journal.Fact[trace.Prioritized]) float64 { return c.Event.Gain + c.Event.Carried }
	list := slices.SortedStableFunc(slices.Values(peer.Claims), func(a, b journal.Fact[trace.Prioritized]) int {
		return cmp.Compare(sum(b), sum(a))
	})
	var table text.Table
	table.Header("actor", "by", "carried", "gained", "outcome")
	for i, claim := range list {
		if len(list) > most && i >= most/2 && i < len(list)-most/2 {
			if i == most/2 {
				table.Row("…")
			}
			continue
		}
		e := claim.Event
		by, gain := cmp.Or(e.Prioritizer, "static"), text.Priority(e.Gain)
		if e.ViewTarget {
			by, gain = "view target", "most"
		}
		table.Row(v.j.Name(e.Actor), by, text.Priority(e.Carried), gain, v.outcomeOfClaim(claim, peer.Name))
	}
	heading := text.Say("In frame %d, %s had something to send to %s. An actor goes once it has a priority of 1.",
		list[0].Frame, text.Count(len(list), "actor"), peer.Name)
	return text.Blocks{heading, table.Block()}
}

func (v *Views) outcomeOfClaim(claim journal.Fact[trace.Prioritized], client string) string {
	switch link := v.j.Facts(journal.Base(claim.Event.Actor)).To(client); {
	case link.HeldBack.Seq > claim.Seq:
		return "held back"
	case link.Decision.Seq < claim.Seq || link.Decision.Frame != claim.Frame:
		return ""
	case link.Decision.Event.Gate == trace.GateSaturated:
		return "no bandwidth left"
	case link.Decision.Event.Gate == trace.GateDormant:
		return "sent, and now dormant"
	default:
		return outcomeText(link.Decision.Event)
	}
}
