package ue

import (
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
	if driver := a.GetNetDriver(); driver != nil && driver.IsServer() {
		driver.notifyReplicatesChanged(a)
	}
}

// CallPreReplication prepares the actor and its components to be compared.
func (a *AActor) CallPreReplication() {
	driver := a.netInfo.driver
	a.virtual.PreReplication(&a.netInfo.changelistMgr().Tracker)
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
	if a.netInfo != nil {
		a.FlushNetDormancy()
		a.netInfo.driver.forceNetUpdate(a)
	}
}

// FlushNetDormancy gets a sleeping actor one more update on each connection, after which it goes back
// to sleep.
func (a *AActor) FlushNetDormancy() {
	if a.netInfo == nil || a.NetDormancy <= DORM_Awake {
		return
	}
	if a.NetDormancy == DORM_Initial {
		a.NetDormancy = DORM_DormantAll // the clients' map no longer describes it
	}
	a.traceDormancy(true)
	a.netInfo.driver.FlushActorDormancy(a)
}

// SetNetDormancy lets the actor fall asleep, or wakes it until further notice.
func (a *AActor) SetNetDormancy(dormancy ENetDormancy) {
	old := a.NetDormancy
	a.NetDormancy = dormancy
	if a.netInfo == nil || dormancy == old {
		return
	}
	a.traceDormancy(false)
	driver := a.netInfo.driver
	if driver.ReplicationDriver != nil {
		driver.ReplicationDriver.NotifyActorDormancyChange(a, old)
	}
	if dormancy <= DORM_Awake || dormancy == DORM_DormantPartial || old == DORM_Initial {
		driver.FlushActorDormancy(a)
	}
}

// GetNetDormancy keeps the actor awake.
func (a *AActor) GetNetDormancy(*FNetViewer) bool { return false }

func (a *AActor) traceDormancy(flushed bool) {
	if a.world.trace != nil {
		a.world.trace(trace.DormancyChanged{Actor: &a.UObject, Dormancy: a.NetDormancy.String(), Flushed: flushed})
	}
}
