package ue

import (
	"iter"

	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/trace"
)

// SetReplicates starts or stops the actor's replication. Stopping leaves the clients' copies as
// they are.
func (a *AActor) SetReplicates(replicates bool) {
	if !a.HasAuthority() {
		a.world.warn(a, "SetReplicates did nothing: this machine does not have authority over the actor")
		return
	}
	a.BReplicates = replicates
	if a.stage == stageSpawning {
		return
	}
	if !replicates {
		a.RemoteRole = ROLE_None
	} else if a.RemoteRole == ROLE_None {
		a.RemoteRole = ROLE_SimulatedProxy
	}
	for _, driver := range a.world.netDrivers {
		driver.notifyReplicatesChanged(a)
	}
}

// replicatingDrivers yields each driver that is replicating the actor. On a client there is none.
func (a *AActor) replicatingDrivers() iter.Seq[*UNetDriver] {
	return func(yield func(*UNetDriver) bool) {
		if a.world == nil {
			return
		}
		for _, driver := range a.world.netDrivers {
			if driver.FindNetworkObjectInfo(a) != nil && !yield(driver) {
				return
			}
		}
	}
}

// isReplicating reports whether any driver is replicating the actor.
func (a *AActor) isReplicating() bool {
	for range a.replicatingDrivers() {
		return true
	}
	return false
}

// CallPreReplication prepares the actor and its components to be compared by its own driver.
func (a *AActor) CallPreReplication() {
	for driver := range a.replicatingDrivers() {
		if driver == a.GetNetDriver() {
			driver.FindNetworkObjectInfo(a).CallPreReplication()
		}
	}
}

// CallPreReplication prepares the actor and its components to be compared by the driver whose record this is.
func (info *FNetworkObjectInfo) CallPreReplication() {
	a, driver := info.Actor, info.driver
	a.virtual.PreReplication(&info.changelistMgr().Tracker)
	callOverride(&a.UObject, hook.PreReplication)
	for component := range a.components() {
		if component.BReplicates {
			component.callPreReplication(driver)
		}
	}
}

// PreReplication copies the actor's place into the properties that carry it.
func (a *AActor) PreReplication(tracker *FRepChangedPropertyTracker) {
	a.GatherCurrentMovement()
	DOREPLIFETIME_ACTIVE_OVERRIDE(tracker, &a.ReplicatedMovement, a.BReplicateMovement && a.attachedTo == nil)
}

// ReplicateSubobjects writes each component that replicates. Override it to add other objects.
func (a *AActor) ReplicateSubobjects(channel *UActorChannel) {
	for component := range a.components() {
		if component.BReplicates {
			component.virtual().ReplicateSubobjects(channel)
			channel.replicateScriptedSubobjects(&component.UObject)
			channel.ReplicateSubobject(component)
		} else {
			channel.traceListing(&component.UObject, trace.ListingUnreplicated)
		}
	}
}

// OnSerializeNewActor adds nothing.
func (a *AActor) OnSerializeNewActor(*FArchive) {}

// OnActorChannelOpen reads nothing.
func (a *AActor) OnActorChannelOpen(*FArchive, *UNetConnection) {}

// ForceNetUpdate gives the actor its turn in the next frame, and flushes its dormancy. It does not get
// past relevancy or saturation, and sends nothing that has not changed.
func (a *AActor) ForceNetUpdate() {
	a.FlushNetDormancy()
	for driver := range a.replicatingDrivers() {
		driver.traceRoused(a, trace.UpdateForced)
		driver.replication().ForceNetUpdate(a)
	}
}

// FlushNetDormancy gets a sleeping actor one more update on each connection, after which it goes back
// to sleep.
func (a *AActor) FlushNetDormancy() {
	if a.NetDormancy <= DORM_Awake || !a.isReplicating() {
		return
	}
	a.reviewWritesWhileAsleep()
	if a.NetDormancy == DORM_Initial {
		a.NetDormancy = DORM_DormantAll // the clients' map no longer describes it
	}
	a.traceDormancy(true)
	for _, driver := range a.world.netDrivers {
		driver.FlushActorDormancy(a)
	}
}

// SetNetDormancy lets the actor fall asleep, or wakes it until further notice.
func (a *AActor) SetNetDormancy(dormancy ENetDormancy) {
	old := a.NetDormancy
	if dormancy <= DORM_Awake && old > DORM_Awake && a.isReplicating() {
		a.reviewWritesWhileAsleep()
	}
	a.NetDormancy = dormancy
	if dormancy == old || !a.isReplicating() {
		return
	}
	a.traceDormancy(false)
	for driver := range a.replicatingDrivers() {
		driver.notifyActorDormancyChange(a, old)
	}
}

// GetNetDormancy keeps the actor awake.
func (a *AActor) GetNetDormancy(*FNetViewer) bool { return false }

func (a *AActor) traceDormancy(flushed bool) {
	if a.world.trace != nil {
		a.world.trace(trace.DormancyChanged{Actor: &a.UObject, Dormancy: a.NetDormancy.String(), Flushed: flushed})
	}
}
