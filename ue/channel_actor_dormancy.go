package ue

import "github.com/replbook/replbook/ue/wire"

// UpdateDormancy follows a ReplicateActor. It puts the actor to sleep on this connection if the actor
// wants that and the client is known to be up to date, and reports whether it did.
//
// Falling asleep cannot be immediate: once the channel has closed, nothing is left to notice a nak.
func (ch *UActorChannel) UpdateDormancy(viewer *FNetViewer) bool {
	ch.wantsDormancy = !ch.Closing && ch.Actor.NetDormancy > DORM_Awake && ch.shouldActorGoDormant(viewer)
	if !ch.wantsDormancy || !ch.ReadyForDormancy() {
		ch.readySince = 0
		return false
	}
	w := ch.Actor.world
	if ch.readySince == 0 {
		ch.readySince = w.TimeSeconds
	}
	if !w.reached(ch.readySince + w.Settings.DormancyHysteresis) {
		return false
	}
	ch.BecomeDormant()
	return true
}

func (ch *UActorChannel) shouldActorGoDormant(viewer *FNetViewer) bool {
	actor := ch.Actor
	switch {
	case !actor.world.Settings.DormancyEnable || ch.Connection.Driver.FindNetworkObjectInfo(actor) == nil:
		return false
	case actor.NetDormancy != DORM_DormantPartial:
		return true
	}
	return actor.callGetNetDormancy(viewer)
}

// ReadyForDormancy reports whether nothing that was sent on the channel can still turn out to be lost.
func (ch *UActorChannel) ReadyForDormancy() bool { return ch.isUpToDate() }

// BecomeDormant closes the channel, in the one way that leaves the client its copy.
func (ch *UActorChannel) BecomeDormant() {
	c := ch.Connection
	info := c.Driver.FindNetworkObjectInfo(ch.Actor)
	c.DormantReplicatorMap[ch.Actor] = ch.replicators
	info.DormantConnections = append(info.DormantConnections, c)
	ch.wantsDormancy = false
	ch.Close(wire.EChannelCloseReason_Dormancy)
}
