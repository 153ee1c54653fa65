package why

import (
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
)

const initLayout = "FRepLayout.InitFromObjectClass"

// The findings about a property as a whole.
var (
	BothHave    = remark("{client} and the server both have {theirs}.")
	Differ      = remark("{client} {has} {theirs}; the server {served} {ours}.")
	LeafDiffers = remark("{leaf} is {there} on {client} and {here} on the server.")
	MoreDiffer  = remark("{count} more parts differ, such as {leaf}; ask about each by its path.")
	ServersOwn  = cause("", chProperties,
		"The server has {ours}, and its value is the one that counts: nothing is ever "+
			"replicated to it, so a client's write does not reach it. A client asks for a change with a Server RPC.")

	Untagged = cause("", chProperties,
		"{property} is not tagged Replicated or ReplicatedUsing, so each machine has its "+
			"own, and nothing is ever sent.").promising(Never)
	NoSuperCall = cause(initLayout, chProperties,
		"{parent} lists {property}, but {class}'s GetLifetimeReplicatedProps "+
			"does not call its parent's (Super::), which loses every property that the parent lists.").promising(Never)
	NoLifetime = cause(initLayout, chProperties, "{property} is tagged as replicated, but {class}'s "+
		"GetLifetimeReplicatedProps does not list it, so it is never compared or sent. Add a DOREPLIFETIME for it (at "+
		"the prompt, take NoLifetime away).").promising(Never)

	WhoWrote    = remark("{writer} last set its own in frame {wrote}{doer}.")
	RanThereToo = remark(" {function} ran on {client} too, in frame {ran}, and did not set it.")
	WroteInVain = remark("{writer} set its own copy in frame {wrote}{doer}. That goes to no other machine.")
	TornStruct  = remark("The later change to {leaf} has arrived, so {client} has a value of {property} that the " +
		"server never had. A struct's members travel separately; one with NetSerialize travels whole (chapter 11).")

	HereItIs    = remark("Here it is {ours}.")
	LastArrived = remark(" {leaf} last arrived in frame {arrived}, as {value}.")
	LastAcked   = remark(" It was last sent to {client} in packet {carried}, which was acked.")
)

// property explains why a client's value is what it is.
func (q *inquiry) property() {
	defer q.lostInTravel()
	if !q.compareCopies() {
		return
	}
	switch pairs := q.differences(); {
	case q.neverSent(pairs):
	case journal.IsRole(q.Property.Name) && q.Object == q.actor():
		q.roles()
	case len(pairs) == 0:
		q.agreement()
	case q.fromEarlierLoad():
	case q.j.Peer(server, q.client).IsOpen() && q.levelApart():
	case !q.lives(q.Object):
		q.destroyedFirst(pairs[0])
	case q.disconnected():
	default:
		q.eachLeaf(pairs)
		q.unflushedEdit()
	}
	q.refusedPossession()
	q.frameworkRule()
}

// compareCopies opens an answer with the two values. It reports false, having explained why, if there are not
// two to compare.
func (q *inquiry) compareCopies() bool {
	twin := q.twin()
	switch {
	case q.madeByClient():
	case q.client == server && q.isHere(server):
		q.find(ServersOwn, q.current(Ours, q.Object))
		q.writtenIn(q.j.Facts(q.Object).Wrote[q.Property.Name])
		q.othersWrites()
		q.frameworkRule()
	case q.outOfSight():
		q.thisEnd()
	case twin == nil || !q.has() && q.lives(q.Object):
		q.presence()
		q.whyPresent()
	case q.has() && q.lives(q.Object) && len(q.differences()) == 0:
		q.find(BothHave, q.current(Theirs, twin))
		return true
	default:
		verb := map[bool]string{true: "has", false: "ended with"}
		q.find(Differ, word("has", verb[q.has()]), q.current(Theirs, twin),
			word("served", verb[q.lives(q.Object)]), q.current(Ours, q.Object))
		return true
	}
	return false
}

// thisEnd tells what one process knows of a property.
func (q *inquiry) thisEnd() {
	q.find(HereItIs, q.current(Ours, q.Object))
	if q.undeclared() {
		return
	}
	if last := q.lastArrival(q.Object); last.Happened() {
		q.find(LastArrived, word("leaf", last.Event.Path), word("value", q.value(last.Event.New)),
			q.when(Arrived, q.Object, last.Event.Path, last.Stamp))
	}
	if !q.isHere(server) || q.notReplicating() || q.disconnected() {
		return
	}
	sent := q.lastSent()
	if sent.Delivery != nil && q.delivery("It", q.parcelOf(sent), sent.Delivery) == noHoldup {
		q.find(LastAcked, q.parcelOf(sent).in(Carried, sent.Brought()))
	}
	if !q.filtered(sent) {
		q.about(q.actor(), func() { q.blocked() })
	}
}

// neverSent explains a property that does not travel at all, and then where each copy's value came from.
func (q *inquiry) neverSent(pairs []pair) (found bool) {
	if len(pairs) == 0 {
		return q.undeclared() || q.notReplicating()
	}
	q.towards(AValue, pairs[0].Path, func() { found = q.undeclared() || q.notReplicating() })
	if found {
		q.writers()
	}
	return found
}

// lifetime returns how a class lists a property, if it does.
func lifetime(class *object.UClass, p *object.UProperty) (object.FLifetimeProperty, bool) {
	i := slices.IndexFunc(class.Lifetime, func(l object.FLifetimeProperty) bool { return l.RepIndex == p.RepIndex })
	if i < 0 || !p.Replicated {
		return object.FLifetimeProperty{}, false
	}
	return class.Lifetime[i], true
}

// undeclared explains a property that its class does not replicate.
func (q *inquiry) undeclared() bool {
	class, p := q.Object.GetClass(), q.Property
	if _, listed := lifetime(class, p); listed || p.Replicated && q.j.Settings().AutoRegisterReplicatedProperties {
		return false
	}
	if !p.Replicated {
		q.find(Untagged, unless(journal.Contains(p, isReference)))
		return true
	}
	for ; class.Super != nil && class != p.Owner; class = class.Super {
		if _, listed := lifetime(class.Super, p); listed {
			q.find(NoSuperCall, word("parent", class.Super.GetName()), word("class", class.GetName()))
			return true
		}
	}
	q.find(NoLifetime, word("class", class.GetName()))
	return true
}

func isReference(p *object.UProperty) bool { return p.Kind == object.KindObject }

// notReplicating explains an object that has never been sent to the client, and is not about to be.
func (q *inquiry) notReplicating() bool {
	facts := q.j.Facts(q.actor())
	if facts.Stopped.Happened() && !facts.Started.Happened() {
		q.about(q.actor(), q.notReplicated)
		return true
	}
	return q.lives(q.Object) && !q.link().Written.Happened() && q.leftOut()
}

// writers says who gave each copy its value. What the user typed on the server needs no telling.
func (q *inquiry) writers() {
	name, twin := q.Property.Name, q.twin()
	ours, theirs := q.j.Facts(q.Object).Wrote[name], q.j.Facts(twin).Wrote[name]
	if root := origin(ours); root != nil {
		q.find(WhoWrote, word("writer", the(server)), q.when(Wrote, q.Object, name, ours.Stamp), q.doer(ours, ""))
		q.place(ours)
		there := q.j.On(root.Object, q.client)
		if run := q.j.Facts(there).Runs[root.Function]; run != nil && !theirs.Happened() {
			q.find(RanThereToo, word("function", root.Function), q.when(Ran, there, root.Function, run.Stamp))
		}
	}
	if theirs.Happened() {
		q.find(WhoWrote, word("writer", q.client), q.when(Wrote, twin, name, theirs.Stamp), q.doer(theirs, ""))
		q.place(theirs)
	}
}

// othersWrites points out the first other client that has set its own copy, and still differs for it.
func (q *inquiry) othersWrites() bool {
	for _, client := range q.j.Machines() {
		other := q.aside()
		other.client = client
		twin := other.twin()
		write := q.j.Facts(twin).Wrote[q.Property.Name]
		if client == server || client == q.client || !other.has() || write.Seq <= other.lastArrival(twin).Seq {
			continue
		}
		if len(other.differences()) > 0 {
			q.find(WroteInVain, word("writer", client), q.when(Wrote, twin, q.Property.Name, write.Stamp),
				q.doer(write, ""))
			return true
		}
	}
	return false
}

// refusedPossession points out a client's attempt at what only the server's Possess can change.
func (q *inquiry) refusedPossession() {
	if q.Path == "Controller" && is(q.Object, hook.Pawn) || q.Path == "Pawn" && is(q.Object, hook.Controller) {
		if run := q.j.Warned("Possess"); run != nil && run.Seq > q.j.Facts(q.Object).Changed[q.Path].Seq {
			q.ignoredCall(run)
		}
	}
}

// eachLeaf explains the first few leaves that differ.
func (q *inquiry) eachLeaf(pairs []pair) {
	const most = 2
	if !journal.IsFastArray(q.Property) {
		pairs = q.withoutMissingElements(pairs)
	}
	for _, p := range pairs[:min(len(pairs), most)] {
		if p.Path != q.Path || p.Property.Kind == object.KindArray {
			there := "missing"
			if !p.isMissing() {
				there = q.value(p.theirs.Value)
			}
			q.find(LeafDiffers, word("leaf", p.Path), word("there", there), word("here", q.value(p.Value)))
		}
		q.towards(AValue, p.Path, func() { q.leaf(p) })
	}
	if len(pairs) > most {
		q.find(MoreDiffer, word("count", text.Number(len(pairs)-most)), word("leaf", pairs[most].Path))
	}
	q.tornStruct(pairs[0])
}

// withoutMissingElements leaves an element that only the server has to be explained by its array's length.
func (q *inquiry) withoutMissingElements(pairs []pair) []pair {
	if both := slices.DeleteFunc(slices.Clone(pairs), pair.isMissing); len(both) > 0 {
		return both
	}
	whole := q.aside()
	whole.Path = q.Property.Name
	return slices.DeleteFunc(whole.differences(), func(p pair) bool {
		return p.isMissing() || !strings.HasPrefix(pairs[0].Path, p.Path+"[")
	})
}

// tornStruct points out a struct of which a later change has overtaken an earlier one.
func (q *inquiry) tornStruct(behind pair) {
	sent := q.sent(behind.Path)
	if q.Property.Kind != object.KindStruct || journal.IsFastArray(q.Property) || q.isIris() || sent.Delivery == nil ||
		sent.Missing() == nil {
		return
	}
	changed := q.j.Facts(q.Object).Changed
	for _, leaf := range journal.Leaves(q.Object, q.Property) {
		other := q.sent(leaf.Path)
		if other.Delivery != nil && other.Missing() == nil && changed[leaf.Path].Seq > sent.Seq &&
			other.Seq > changed[leaf.Path].Seq {
			q.find(TornStruct, word("leaf", leaf.Path))
			return
		}
	}
}
