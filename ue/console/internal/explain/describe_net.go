package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/trace"
)

func (v *Views) describeConnection(l *line) {
	switch e := l.Event.(type) {
	case trace.HandshakeSent:
		l.set(catHandshake, nil, "", "handshake: sends the %s to %s%s", e.Step, v.j.Machine(e.Conn), handshakeRemark(e))
	case trace.HandshakeCompleted:
		l.set(catHandshake, nil, "", "handshake with %s complete: packet ids start at %d from the server, %d from "+
			"the client",
			v.j.Machine(e.Conn), e.ServerSequence, e.ClientSequence)
		if e.Restart {
			l.set(catConnections, nil, "", "connection to %s carries on, with the client at its new "+
				"address", v.j.Machine(e.Conn))
		}
	case trace.SecretRotated:
		l.set(catHandshake, nil, "", "signs its cookies with a new secret (slot %d)", e.SecretId)
	case trace.EncryptionEnabled:
		l.set(catHandshake, nil, "", "encrypts its packets to %s from now on", v.j.Machine(e.Conn))
	case trace.HandlerResent:
		l.set(catHandshake, nil, "", "ReliabilityHandlerComponent sends its packet %d to %s again", e.Sequence,
			v.j.Machine(e.Conn))
	case trace.ConnectionOpened:
		l.set(catHandshake, nil, "", "connection to %s open", v.j.Machine(e.Conn))
	case trace.MessageReceived:
		l.set(catControl, nil, e.Name, "%s from %s", e.Name, v.j.Machine(e.Conn))
	case trace.PlayerJoined:
		player := l.Machine
		if l.Machine == server && e.Conn != "" {
			player = v.j.Machine(e.Conn)
		}
		l.set(catConnections, nil, "", "%s has joined, with controller %s", player, v.j.Name(e.Controller))
	case trace.ConnectionClosed:
		l.set(catConnections, nil, "", "connection to %s closed: %s", v.j.Machine(e.Conn), e.Reason)
		if isKick(e) {
			l.category = catPrints
		}
	case trace.Saturated:
		l.set(catConnections, nil, "", "connection to %s is saturated: %s in debt, at %s bytes a second",
			v.j.Machine(e.Conn), text.Count((e.QueuedBits+7)/8, "byte"), text.Number(e.NetSpeed))
		if e.Unanswered > 0 {
			l.set(catConnections, nil, "", "connection to %s is held up: %d of its packets are unanswered",
				v.j.Machine(e.Conn), e.Unanswered)
		}
	case trace.ChannelOpened:
		l.set(catChannels, e.Actor, "", "%s with %s opens", v.channel(e.ChIndex, e.Actor), v.j.Machine(e.Conn))
	case trace.ChannelClosed:
		l.set(catChannels, e.Actor, "", "%s with %s closes (%s)", v.channel(e.ChIndex, e.Actor), v.j.Machine(e.Conn),
			e.Reason)
		if e.Reason == "Dormancy" && !e.Locally { // nothing else would show that the bunch arrived
			l.set(catActors, e.Actor, "", "%s stays, and its channel closes: it is dormant", v.j.Name(e.Actor))
		}
	case trace.ChannelFreed:
		l.set(catChannels, nil, "", "channel %d with %s is free again", e.ChIndex, v.j.Machine(e.Conn))
	case trace.RawReceived:
		l.set(catRaw, nil, "", "channel %d delivers %s", e.ChIndex, rawText(e))
	}
}

func handshakeRemark(e trace.HandshakeSent) string {
	switch {
	case e.Expired:
		return " anew, since its cookie has expired"
	case e.Again:
		return " again"
	case e.Restart:
		return ", to move to a new address"
	}
	return ""
}

// rawText shows raw bytes as text if that is what they begin with.
func rawText(e trace.RawReceived) string {
	size := fmt.Sprintf("%s, %s", text.Count(len(e.Data), "byte"), reliability(e.Reliable))
	end := slices.IndexFunc(e.Data, func(b byte) bool { return b < ' ' || b > '~' })
	if end < 0 {
		end = len(e.Data)
	}
	if words := strings.TrimSpace(string(e.Data[:end])); words != "" {
		return fmt.Sprintf("%q (%s)", text.Clip(words, longestValue), size)
	}
	return size
}

func (v *Views) channel(index int, actor trace.Object) string {
	if journal.Base(actor) == nil {
		return fmt.Sprint("channel ", index)
	}
	return fmt.Sprintf("channel %d (%s)", index, v.j.Name(actor))
}

// packetName names a packet by its number if it is still known, and otherwise by its wire id.
func packetName(p *journal.Packet, id int) string {
	if p == nil {
		return fmt.Sprint("the packet with id ", journal.WireId(id))
	}
	return fmt.Sprint("packet ", p.Number)
}

func packetAndId(p *journal.Packet, id int) string {
	if p == nil {
		return packetName(p, id)
	}
	return fmt.Sprintf("packet %d (id %d)", p.Number, journal.WireId(id))
}

func (v *Views) describePacket(l *line, s *Settings) {
	p := l.Packet
	// What befalls a packet is told along with the packet itself, and otherwise only on request.
	along := func(otherwise category) category {
		if p != nil && v.matters(p, s) {
			return catLosses
		}
		return otherwise
	}
	switch e := l.Event.(type) {
	case trace.PacketSent:
		v.describeSent(l, s)
	case trace.Datagram:
		l.set(along(catPackets), nil, "", "packet %d", p.Number)
		l.who, l.alert = route(p), faultText(e)
	case trace.PacketReceived:
		l.set(catAcks, nil, "", "receives %s from %s", packetAndId(p, e.PacketId), v.j.Machine(e.Conn))
		if e.Skipped > 0 {
			l.text += fmt.Sprintf(", after a gap of %d", e.Skipped)
		}
	case trace.PacketIgnored:
		name := "a packet"
		if p != nil {
			name = packetName(p, 0)
		}
		l.set(along(catAcks), nil, "", "ignores %s from %s: %s", name, v.j.Machine(e.Conn), e.Reason)
	case trace.PacketAcked:
		l.set(catAcks, nil, "", "%s acked %s", v.j.Machine(e.Conn), packetAndId(p, e.PacketId))
	case trace.PacketLost:
		fate := "was lost"
		if p != nil && p.Status() != "dropped" && p.Simulated {
			fate = "counts as lost"
		}
		l.set(along(catAcks), nil, "", "%s acked a later packet, so %s %s", v.j.Machine(e.Conn),
			packetAndId(p, e.PacketId), fate)
	case trace.AckWithheld:
		l.set(along(catBunches), nil, "", "will not ack %s: %s", packetName(p, e.PacketId), e.Reason)
	case trace.BunchResent:
		l.set(along(catBunches), nil, "", "%s", v.resendText(e.Bunch))
	case trace.BunchRefused:
		size := fmt.Sprintf("%s bytes, and the limit is %s", text.Number(e.Bytes), text.Number(e.Limit))
		l.set(catPrints, nil, "", "%s is refused: %s", v.bunchName(e.Bunch), cmp.Or(e.Reason, size))
	case trace.BunchReceived:
		v.describeBunch(l, e, s)
	}
}

func (v *Views) bunchName(b trace.Bunch) string {
	if v.j.Iris && journal.Base(b.Actor) != nil {
		return "a batch of " + v.j.Name(b.Actor)
	}
	if b.Reliable {
		return fmt.Sprintf("reliable bunch %d of %s", journal.WireSequence(b.ChSequence), v.channel(b.ChIndex, b.Actor))
	}
	return "an unreliable bunch of " + v.channel(b.ChIndex, b.Actor)
}

func (v *Views) resendText(b trace.Bunch) string {
	if len(b.Items) == 0 {
		return v.bunchName(b) + " sent again"
	}
	what := strings.TrimSuffix(v.itemText(b, b.Items[0]), " (reliable)")
	if b.Pieces > 0 { // without a number, its pieces merge into one remedy
		return what + " sent again"
	}
	return fmt.Sprintf("%s sent again (reliable bunch %d)", what, journal.WireSequence(b.ChSequence))
}

var bunchFates = map[trace.BunchFate]string{
	trace.BunchDelivered:  "is delivered",
	trace.BunchWaiting:    "is early, and waits in InRec",
	trace.BunchDuplicate:  "has been seen before, and is dropped",
	trace.BunchAssembling: "is a piece, and is kept until the rest has come",
	trace.BunchDiscarded:  "is of no use, and is dropped",
}

func (v *Views) describeBunch(l *line, e trace.BunchReceived, s *Settings) {
	name := v.bunchName(trace.Bunch{ChIndex: e.ChIndex, ChSequence: e.ChSequence, Reliable: e.Reliable, Actor: e.Actor})
	l.set(catBunches, e.Actor, "", "%s, in %s, %s", name, packetName(l.Packet, e.PacketId), bunchFates[e.Fate])
	l.kind += bunchFates[e.Fate]
	if e.Fate == trace.BunchWaiting {
		l.text += fmt.Sprint(" for bunch ", journal.WireSequence(e.WaitingFor))
	}
	surprising := e.Fate == trace.BunchWaiting || e.Fate == trace.BunchDuplicate
	if surprising && l.Packet != nil && v.matters(l.Packet, s) {
		l.category = catLosses
	}
}

func (v *Views) describeSent(l *line, s *Settings) {
	p := l.Packet
	if !s.shows(catPackets) && !v.matters(p, s) {
		return
	}
	l.set(catPrints, nil, "", "packet %d, %s: %s", p.Number, text.Count(p.Size, "byte"), v.summary(p, s))
	l.who, l.alert = route(p), faults(p)
	if l.kind += l.alert; meddledWith(p) {
		l.kind = ""
	}
}

func route(p *journal.Packet) string { return p.From + " → " + p.To }

func faults(p *journal.Packet) string {
	var all []string
	for _, fault := range p.Faults {
		all = append(all, faultText(fault))
	}
	return strings.Join(all, ", ")
}

var causes = map[trace.Cause]string{
	trace.ByHand:     " by you",
	trace.ByRule:     " by your rule",
	trace.ByCut:      ": the link is cut",
	trace.NoReceiver: ": nothing listens there",
}

func faultText(d trace.Datagram) string {
	cause := causes[d.Cause]
	switch d.Fate {
	case trace.Dropped:
		if d.Cause == trace.ByChance {
			cause = " by PktLoss"
		}
		return "✗ dropped" + cause
	case trace.Held:
		return "‖ held" + cause
	case trace.Released:
		return "released"
	case trace.Duplicated:
		if d.Cause == trace.ByChance {
			cause = " by PktDup"
		}
		return "×2 duplicated" + cause
	}
	return fmt.Sprintf("✗ bit %d flipped%s", d.Bit, cause)
}

func meddledWith(p *journal.Packet) bool {
	return slices.ContainsFunc(p.Faults, func(d trace.Datagram) bool {
		return d.Cause == trace.ByHand || d.Cause == trace.ByRule
	})
}
