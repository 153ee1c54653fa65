package ue

import "github.com/replbook/replbook/ue/trace"

// These report the events that say why: what led to a decision, or has ended one.

// traceConsequence comes just before the engine does something to the actor that nobody asked for.
func (a *AActor) traceConsequence(occasion trace.Occasion, of Object) {
	if a.world.trace != nil {
		a.world.trace(trace.Consequence{Actor: &a.UObject, Occasion: occasion, Of: traced(of)})
	}
}

// traceOwners comes just before an event that the actor's owning connection decided.
func (a *AActor) traceOwners() {
	if a == nil || a.world.trace == nil {
		return
	}
	walk := trace.OwnersWalked{Actor: &a.UObject, Endless: a.Owner.alive() != a.GetOwner()}
	for owner := a.Owner.alive(); owner != nil && len(walk.Owners) < maxChainLength; owner = owner.Owner.alive() {
		walk.Owners = append(walk.Owners, &owner.UObject)
	}
	a.world.trace(walk)
}

func (d *UNetDriver) traceRoused(actor *AActor, by trace.Rousing) {
	if d.trace != nil {
		d.trace(trace.Roused{Actor: &actor.UObject, By: by})
	}
}

func (d *UNetDriver) traceWoken(actor *AActor) { d.traceRoused(actor, trace.DormancyEnded) }

func (d *UNetDriver) traceScheduled(info *FNetworkObjectInfo, interval, dt float64) {
	if wait := info.NextUpdateTime - d.World.TimeSeconds; d.trace != nil && wait > dt {
		frequency := info.Actor.NetUpdateFrequency
		slowed := interval > intervalOf(frequency)
		d.trace(trace.TurnScheduled{Actor: &info.Actor.UObject, Seconds: wait, Frequency: frequency, Slowed: slowed})
	}
}

func (c *UNetConnection) traceNotice(actor *AActor) {
	if c.Driver.trace != nil {
		c.Driver.trace(trace.NoticeQueued{Conn: c.name(), Actor: &actor.UObject})
	}
}

// unanswered returns how many packets await an answer, if that alone is enough to stop the connection.
func (c *UNetConnection) unanswered() int {
	if !c.acks.IsSequenceWindowFull() {
		return 0
	}
	return c.OutPacketId - 1 - c.OutAckPacketId
}

func (ch *UChannel) traceOverflow() {
	if c := ch.Connection; c.Driver.trace != nil {
		c.Driver.trace(trace.ChannelOverflowed{Conn: c.name(), ChIndex: ch.ChIndex, Actor: ch.tracedActor()})
	}
}

func (ch *UActorChannel) traceRetest() {
	if c := ch.Connection; c.Driver.trace != nil {
		c.Driver.trace(trace.RelevancyRetested{Conn: c.name(), Actor: &ch.Actor.UObject})
	}
}

func (ch *UActorChannel) traceListing(subobject *UObject, listing trace.Listing) {
	if c := ch.Connection; c.Driver.trace != nil {
		c.Driver.trace(trace.SubobjectListed{Conn: c.name(), Object: subobject, Listing: listing})
	}
}

// traceLeftOut reports a listed subobject that the channel cannot write.
func (ch *UActorChannel) traceLeftOut(subobject *UObject) {
	listing := trace.ListingUnsupported
	if outerActor(subobject) != ch.Actor {
		listing = trace.ListingOutsider
	}
	ch.traceListing(subobject, listing)
}
