package journal

import "github.com/replbook/replbook/ue/trace"

// IrisLink is what Iris reports of one actor on one connection.
type IrisLink struct {
	Scoped     Fact[trace.Scoped]
	ScopeSince Stamp // when it last came into scope, or went out of it
	Claim      Fact[trace.Prioritized]
	HeldBack   Fact[trace.HeldBack]
	Huge       Fact[trace.HugeObject]
}

func (j *Journal) recordIris(m *machine, event trace.Event) (packet *Packet, worthKeeping bool) {
	switch e := event.(type) {
	case trace.Scoped:
		return nil, j.scoped(j.link(m, e.Actor, e.Conn), e)
	case trace.Prioritized:
		peer, claim := j.peer(m, e.Conn), fact(j, e, nil)
		if len(peer.Claims) > 0 && peer.Claims[0].Frame != claim.Frame {
			peer.Claims = peer.Claims[:0]
		}
		j.link(m, e.Actor, e.Conn).Claim, peer.Claims = claim, append(peer.Claims, claim)
		return nil, false
	case trace.HeldBack:
		j.link(m, e.Actor, e.Conn).HeldBack = fact(j, e, nil)
	case trace.HugeObject:
		j.link(m, e.Actor, e.Conn).Huge = fact(j, e, nil)
	case trace.AttachmentLost:
		return j.peer(m, e.Conn).outgoing[WireId(e.PacketId)], true
	case trace.AttachmentHeld:
		return m.reading, true
	}
	return nil, true
}

// scoped files a verdict, and reports whether it is news: the frames of hysteresis that are left are not.
func (j *Journal) scoped(link *Link, e trace.Scoped) bool {
	before := link.Scoped
	link.Scoped = fact(j, e, nil)
	if !before.Happened() || before.Event.Rule.InScope() != e.Rule.InScope() {
		link.ScopeSince = j.now
	}
	return before.Event.Rule != e.Rule
}
