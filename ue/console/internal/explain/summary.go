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

// Summary says in a few words what a packet carries.
func (v *Views) Summary(p *journal.Packet) string { return v.summary(p, v.settings) }

// Matters reports whether narration shows a packet, or a loss that the packet exposed.
func (v *Views) Matters(p *journal.Packet) bool {
	return v.settings.shows(catPackets) || v.matters(p, v.settings) || len(v.exposed(p, v.settings)) > 0
}

func (v *Views) matters(p *journal.Packet, s *Settings) bool {
	if meddledWith(p) && s.shows(catLosses) || p.Handshake && s.shows(catHandshake) {
		return true
	}
	return slices.ContainsFunc(p.Bunches, func(b trace.Bunch) bool {
		return slices.ContainsFunc(b.Items, func(item trace.Item) bool { return v.showsItem(b, item, s) })
	})
}

// exposed returns the numbers of the packets that matter, and that p showed to be lost.
func (v *Views) exposed(p *journal.Packet, s *Settings) []string {
	var numbers []string
	for _, lost := range p.Exposed {
		if v.matters(lost, s) {
			numbers = append(numbers, fmt.Sprint(lost.Number))
		}
	}
	return numbers
}

func (v *Views) showsItem(b trace.Bunch, item trace.Item, s *Settings) bool {
	c := catActors
	switch item.Kind {
	case trace.ItemMessage:
		return s.shows(catControl)
	case trace.ItemRaw:
		return s.shows(catRaw)
	case trace.ItemProperty:
		if c = propertyCategory(item.Object, item.Name); isFirstRole(b, item) {
			c = catFramework
		}
	case trace.ItemCall:
		c = callCategory(item.Object, item.Name)
		if isLaterCall(item.Object, item.Name) { // these are about levels, and so about nobody's actor
			return s.shows(c)
		}
	}
	return s.shows(c) && (s.shows(catFramework) || v.j.Watches(item.Object))
}

// summary lists what the settings show of a packet's contents, or all of it if that is nothing.
func (v *Views) summary(p *journal.Packet, s *Settings) string {
	const most = 4
	var shown, hidden []string
	for i := 0; i < len(p.Bunches); i++ {
		b := p.Bunches[i]
		for i+1 < len(p.Bunches) && isNextPiece(p.Bunches[i], p.Bunches[i+1]) {
			i++
		}
		var mine, others []string
		var huge trace.Object // its last part lists all that it holds, most of which went in other packets
		for _, item := range b.Items {
			if item.Kind == trace.ItemHugePart {
				huge = item.Object
			} else if huge != nil && journal.ActorOf(journal.Base(item.Object)) == journal.Base(huge) {
				continue
			}
			if v.showsItem(b, item, s) {
				mine = append(mine, v.itemText(b, item))
			} else if !isFirstRole(b, item) {
				others = append(others, v.itemText(b, item))
			}
		}
		if len(b.Items) == 0 {
			others = append(others, v.bunchName(b))
		}
		last := p.Bunches[i].Piece
		shown, hidden = append(shown, markBunch(b, last, mine)...), append(hidden, markBunch(b, last, others)...)
	}
	switch {
	case len(shown) > 0:
		return text.Some(shown, most)
	case len(hidden) > 0:
		return text.Some(hidden, most)
	}
	return v.emptyText(p, s)
}

func isNextPiece(b, next trace.Bunch) bool {
	return b.Piece > 0 && next.Piece == b.Piece+1 && next.ChIndex == b.ChIndex
}

// isFirstRole reports whether an item is the role that every actor is sent along with its spawn.
func isFirstRole(b trace.Bunch, item trace.Item) bool {
	return journal.IsRole(item.Name) && slices.ContainsFunc(b.Items, func(other trace.Item) bool {
		return other.Kind == trace.ItemSpawn && journal.ActorOf(journal.Base(item.Object)) == journal.Base(other.Object)
	})
}

// markBunch says, on the first of a bunch's phrases, that it is a resend, or that the packet has only
// its pieces from b's to the last.
func markBunch(b trace.Bunch, last int, phrases []string) []string {
	switch {
	case len(phrases) == 0:
		return nil
	case b.Piece <= 1 && last == b.Pieces:
	case b.Piece == last:
		phrases[0] = fmt.Sprintf("piece %d/%d of %s", last, b.Pieces, phrases[0])
	default:
		phrases[0] = fmt.Sprintf("pieces %d-%d/%d of %s", b.Piece, last, b.Pieces, phrases[0])
	}
	if b.Resend {
		phrases[0] = strings.Replace(phrases[0]+" (again)", "(reliable) (", "(reliable, ", 1)
	}
	return phrases
}

func (v *Views) itemText(b trace.Bunch, item trace.Item) string {
	switch item.Kind {
	case trace.ItemRaw:
		return strings.TrimSpace(item.Name + " (" + reliability(b.Reliable) + ")")
	case trace.ItemSpawn:
		return cmp.Or(item.Name, "spawn") + " " + v.j.Name(item.Object)
	case trace.ItemProperty:
		return v.leaf(item.Object, item.Name, item.Value) + "=" + v.leafValue(item.Value)
	case trace.ItemCall:
		return v.call(item.Object, item.Name, item.Value)
	case trace.ItemSubobject:
		return "add " + v.j.Name(item.Object)
	case trace.ItemDeleteSubobject:
		return "delete " + v.j.Name(item.Object)
	case trace.ItemHugePart:
		return "part " + item.Name + " of " + v.j.Name(item.Object)
	case trace.ItemClose:
		if v.j.Iris && journal.Base(item.Object) != nil {
			return fmt.Sprintf("end %s (%s)", v.j.Name(item.Object), item.Value)
		}
		if journal.Base(item.Object) == nil {
			return fmt.Sprint("close channel ", b.ChIndex)
		}
		return fmt.Sprintf("close %s (%s)", v.j.Name(item.Object), item.Value)
	}
	return item.Name
}

// emptyText describes a packet without bunches.
func (v *Views) emptyText(p *journal.Packet, s *Settings) string {
	var acks []string
	for _, number := range p.Acking {
		acks = append(acks, fmt.Sprint(number))
	}
	switch lost := v.exposed(p, s); {
	case p.Handshake:
		return strings.TrimSpace("handshake " + p.Step)
	case p.Data == nil:
		return "contents not known"
	case len(acks) > 0 && len(lost) > 0:
		return fmt.Sprintf("acks %s, but not %s", text.Some(acks, 3), text.Some(lost, 3))
	case len(acks) > 0:
		return "acks " + text.Some(acks, 3)
	case len(p.Acks) > 0:
		return text.Count(len(p.Acks), "ack")
	case p.KeepAlive:
		return "keep-alive"
	}
	return "no bunches"
}
