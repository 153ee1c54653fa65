package why

import (
	"slices"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/journal"
)

// The findings about a struct whose NetSerialize was declared at the prompt, and so reports what it reads.
var (
	NotSerialized = cause("", chStructs, "{type}'s NetSerialize did not read {member}, so {leaf} stays as it "+
		"was on {client}. A struct with its own NetSerialize sends only what that function serializes.").
		promising(Never)
	TooFewBits = cause("", chStructs, "{type}'s NetSerialize reads {member} with {call}, which carries only 0 to "+
		"{highest}. The server's {value} does not fit, and the bits that do not fit are dropped without a warning.").
		promising(Never)
)

// ownFormat explains members that a NetSerialize left out, or gave too few bits.
func (q *inquiry) ownFormat(p pair, sent journal.Sent, arrival journal.Arrival) bool {
	if sent.Delivery == nil || arrival.From != sent.Delivery || len(arrival.Readings) == 0 {
		return false
	}
	parts := slices.DeleteFunc(q.differingParts(p), func(part pair) bool { return part.LeftOut })
	if slices.ContainsFunc(parts, func(part pair) bool { return q.concerns(part.Path) }) {
		parts = slices.DeleteFunc(parts, func(part pair) bool { return !q.concerns(part.Path) })
	}
	const most = 3
	var told []string
	for _, part := range parts {
		cause, leaf, words := q.lossOf(p, part, arrival)
		if cause == nil || slices.Contains(told, leaf) || len(told) == most {
			continue
		}
		if packet := sent.Brought(); told == nil {
			q.find(AsItArrived, q.parcelOf(sent).in(Brought, packet), ofPacket(Landed, packet, packet.Arrived))
		}
		// The function may go by other members, or by the receiver's own, and a reference is read again.
		q.find(cause, words, unless(!q.isAtRest() || journal.Contains(q.Property, isReference)))
		told = append(told, leaf)
	}
	return told != nil
}

// lossOf looks for the outermost NetSerialize that lost a part. It returns that struct's member, by its path.
func (q *inquiry) lossOf(p, part pair, arrival journal.Arrival) (cause *Cause, leaf string, words detail) {
	for outer := p.Leaf; ; {
		members := outer.Members()
		i := slices.IndexFunc(members, func(member journal.Leaf) bool {
			return member.Path == part.Path || member.Members() != nil && journal.Within(part.Path, member.Path)
		})
		if i < 0 {
			return nil, "", nil
		}
		name := strings.TrimPrefix(members[i].Path, outer.Path+".")
		if end := strings.IndexAny(name, ".["); end >= 0 {
			name = name[:end]
		}
		format, leaf := outer.Property.Struct.GetName(), outer.Path+"."+name
		words := all(word("type", format), word("member", name), word("leaf", leaf))
		switch how, known := arrival.HowRead(format, name); {
		case known && how.Name == "":
			return NotSerialized, leaf, words
		case known && how.Call != "" && part.Exceeds(how.Highest):
			return TooFewBits, leaf, all(words, word("call", how.Call), word("value", q.value(part.Value)),
				word("highest", strconv.FormatUint(how.Highest, 10)))
		}
		outer = members[i]
	}
}
