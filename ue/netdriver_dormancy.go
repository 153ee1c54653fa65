package ue

// FlushActorDormancy wakes an actor on every connection. If it still wants to sleep, each will let it
// once it is up to date again.
func (d *UNetDriver) FlushActorDormancy(actor *AActor) {
	info := d.FindNetworkObjectInfo(actor)
	if info == nil {
		return // it is another driver's
	}
	d.traceWoken(actor)
	info.DormantConnections = info.DormantConnections[:0]
	d.replication().FlushNetDormancy(actor)
}

// notifyActorDormancyChange wakes an actor whose new NetDormancy does not let it sleep on as it is.
func (d *UNetDriver) notifyActorDormancyChange(actor *AActor, old ENetDormancy) {
	d.replication().NotifyActorDormancyChange(actor, old)
	if actor.NetDormancy <= DORM_Awake || actor.NetDormancy == DORM_DormantPartial || old == DORM_Initial {
		d.FlushActorDormancy(actor)
	}
	d.refuseInitialDormancyIfDisabled(actor)
}

// applyDormancyEnable acts on a change of net.DormancyEnable, which is a plain field and tells nobody. A channel reads
// it before it falls asleep, but a sleeper has no channel, and has to be woken.
func (d *UNetDriver) applyDormancyEnable() {
	if d.dormancyEnabled == d.settings.DormancyEnable {
		return
	}
	d.dormancyEnabled = d.settings.DormancyEnable
	for _, actor := range d.World.actors {
		if actor.NetDormancy <= DORM_Awake || d.FindNetworkObjectInfo(actor) == nil {
			continue
		}
		if d.dormancyEnabled {
			d.replication().NotifyActorDormancyChange(actor, actor.NetDormancy)
		} else {
			actor.FlushNetDormancy()
		}
	}
}

// refuseInitialDormancyIfDisabled keeps awake the one kind of sleeper that never has a channel to ask.
func (d *UNetDriver) refuseInitialDormancyIfDisabled(actor *AActor) {
	if !d.settings.DormancyEnable && actor.NetDormancy == DORM_Initial {
		actor.FlushNetDormancy()
	}
}
