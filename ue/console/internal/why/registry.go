package why

import (
	"strings"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

const (
	chInventories = 23

	registeredSubObjects = "UActorChannel.ReplicateRegisteredSubObjects"
	canReplicate         = "UActorChannel.CanSubObjectReplicateToClient"
	leftOutOfTurn        = "{actor}'s turn in frame {decided} left {name} out"
)

func unregistered(words string) *Cause {
	return cause(registeredSubObjects, chInventories, leftOutOfTurn+words).promising(Never)
}

// The findings about a subobject that a registered list does not get to the client.
var (
	Barred = cause(canReplicate, chInventories, leftOutOfTurn+" for {client}: its condition is {condition}, and "+
		"{reason}.{owners}").promising(Never)
	KeepsStaleCopy = remark(" A condition only stops updates, so {client} keeps the copy that it has.")
	WithComponent  = unregistered(", along with its component, {component}.")
	NotRegistered  = unregistered(". {lister} uses the registered list, and {name} is not on it. A reference is not " +
		"enough, and ReplicateSubobjects is no longer called: pass the object to AddReplicatedSubObject.")
	ListUnused = unregistered(". It is on {lister}'s registered list, which was not used. That takes " +
		"bReplicateUsingRegisteredSubObjectList on the actor, and for a component's list on the component too.")
)

// Delistings holds the ways in which a subobject leaves a list.
var Delistings = map[trace.RegistryChange]*Cause{
	trace.RegistryRemoved: unregistered(", since RemoveReplicatedSubObject has taken it off the list. That only " +
		"stops its updates: a client keeps any copy until the server destroys the object, or calls " +
		"DestroyReplicatedSubObjectOnRemotePeers."),
	trace.RegistryDestroyedOnPeers: unregistered(", since it was passed to DestroyReplicatedSubObjectOnRemotePeers. " +
		"That ends the copies that clients were sent, and not the server's."),
	trace.RegistryTornOffOnPeers: unregistered(", since it was passed to TearOffReplicatedSubObjectOnRemotePeers. " +
		"Any copy is its client's own now, as the last update left it."),
}

// The findings about a copy that the server ends while its own lives on.
var (
	EndedOnPeers = cause("AActor.DestroyReplicatedSubObjectOnRemotePeers", chInventories, " The server has called "+
		"DestroyReplicatedSubObjectOnRemotePeers on {name}.")
	DynamicCondition = remark(" It is listed as COND_Dynamic, and that is the condition which {name} had chosen.")
)

// barredFor finishes "its condition is COND_..., and", for each that can be false.
var barredFor = map[string]string{
	"COND_InitialOnly":                "that was not the channel's first bunch",
	"COND_OwnerOnly":                  "that was not the owning connection",
	"COND_SkipOwner":                  "that was the owning connection",
	"COND_SimulatedOnly":              "that client's copy was the autonomous proxy",
	"COND_AutonomousOnly":             "that client's copy was a simulated proxy",
	"COND_SimulatedOrPhysics":         "that client's copy was the autonomous proxy, without physics",
	"COND_InitialOrOwner":             "that was neither the channel's first bunch nor the owning connection",
	"COND_ReplayOrOwner":              "that was not the owning connection",
	"COND_ReplayOnly":                 "that is a live player",
	"COND_SimulatedOnlyNoReplay":      "that client's copy was the autonomous proxy",
	"COND_SimulatedOrPhysicsNoReplay": "that client's copy was the autonomous proxy, without physics",
	"COND_Never":                      "that allows nobody",
}

// leftOffList explains a subobject that a turn did not write, if a registered list had a part in that.
func (q *inquiry) leftOffList(turn journal.Stamp, details detail) bool {
	registry, lister := q.j.Facts(q.Object).Registry, q.lister()
	isUsed := q.j.Facts(lister).To(q.client).Walked.Frame >= turn.Frame
	details = all(details, word("lister", q.name(lister)))
	switch {
	case q.link().Barred.Frame >= turn.Frame:
		q.barred(details)
	case lister != q.actor() && q.isComponentLeftOut(lister, turn):
		q.find(WithComponent, details, word("component", q.name(lister)))
		q.about(lister, func() { q.towards(NoGoal, "", func() { q.leftOut() }) })
	case registry.Happened() && registry.Event.Change != trace.RegistryAdded && registry.Seq < turn.Seq:
		q.find(Delistings[registry.Event.Change], details)
	case registry.Happened() && registry.Seq < turn.Seq && !isUsed:
		q.find(ListUnused, details)
	case isUsed && !registry.Happened():
		q.find(NotRegistered, details)
	case registry.Happened():
		q.find(ListChanged, details)
	default:
		return false
	}
	return true
}

// ListChanged is for a subobject whose place on the lists is not what it was at the last turn.
var ListChanged = cause(registeredSubObjects, chInventories, leftOutOfTurn+", and {lister}'s registered list has "+
	"been changed for it.")

// lister returns whose list the subject was last on, or else the component or the actor that it is inside.
func (q *inquiry) lister() *object.UObject {
	if registry := q.j.Facts(q.Object).Registry; registry.Happened() {
		return journal.Base(registry.Event.Owner)
	}
	outer := q.Object.GetOuter()
	for outer != q.actor() && !is(outer, hook.ActorComponent) {
		outer = outer.GetOuter()
	}
	return outer
}

func (q *inquiry) isComponentLeftOut(component *object.UObject, turn journal.Stamp) bool {
	link := q.j.Facts(component).To(q.client)
	return link.Written.Frame < turn.Frame && max(link.Barred.Frame, link.Listed.Frame) >= turn.Frame
}

func (q *inquiry) barred(details detail) {
	barring := q.link().Barred
	condition, groups, owners := barring.Event.Condition, barring.Event.Groups, ""
	reason := barredFor[condition]
	if q.isIris() {
		reason = strings.Replace(reason, "the channel's first bunch", "the actor's creation", 1)
	}
	switch {
	case condition == object.COND_NetGroup.String() && len(groups) == 0:
		reason = "it was in no group. Call RegisterSubObjectInGroup"
	case condition == object.COND_NetGroup.String():
		reason = "that player was in none of its groups (" + strings.Join(groups, ", ") + ")"
	case strings.Contains(condition, "Owner"):
		owners = q.owners(barring.Owners)
	}
	q.find(Barred, details, word("condition", condition), word("reason", reason), word("owners", owners))
	if q.has() && !q.Object.IsNameStableForNetworking() {
		q.find(KeepsStaleCopy)
	}
}

// endingOnPeers follows the news that is to destroy the client's copy of a subobject, if it has yet to arrive.
func (q *inquiry) endingOnPeers() bool {
	facts, link := q.j.Facts(q.Object), q.link()
	asked := facts.DestroyedOnPeers
	isKnown := link.Spawn != nil && link.Spawn.Seq > max(q.channel().Born.Seq, facts.TornOffOnPeers.Seq)
	if !q.has() || !isKnown || link.Spawn.Seq > asked.Seq || !q.lives(q.actor()) {
		return false
	}
	q.find(EndedOnPeers)
	q.towards(NoGoal, "", func() {
		if link.Close != nil && link.Close.Seq >= link.Spawn.Seq {
			q.delivery("The news", parcel{object: q.Object}, link.Close)
			return
		}
		q.newsAwaitsTurn()
	})
	return true
}

// isTornOffOnPeer reports whether the server has forgotten that it sent the client the subject.
func (q *inquiry) isTornOffOnPeer() bool {
	spawn := q.link().Spawn
	return spawn != nil && q.j.Facts(q.Object).TornOffOnPeers.Seq > spawn.Seq
}
