package iris

import (
	"math"
	"math/bits"

	"github.com/replbook/replbook/ue"
)

// collectDueObjects lists the roots whose frame it is, and tells the filters where each is and whose.
func (s *UReplicationSystem) collectDueObjects() {
	s.due = s.due[:0]
	for index := range s.bridge.awake.All() {
		if s.bridge.roots[index].nextPoll <= s.driver.ReplicationFrame {
			s.due = append(s.due, index)
			s.locate(index)
		}
	}
	for i := range s.calls {
		s.locate(s.calls[i].index)
	}
}

func (s *UReplicationSystem) locate(index objectIndex) {
	root := &s.bridge.roots[index]
	c := root.actor.Self().(ue.Actor).GetNetConnection()
	if c == nil || s.streams[root.owner] == nil || s.streams[root.owner].connection != c {
		root.owner = s.GetConnectionId(c)
	}
	s.scope.setOwner(index, root.owner)
	s.scope.refresh(index)
}

// pollAndQuantize polls what is due, unless nobody has it in scope. That is made up for when somebody does.
func (s *UReplicationSystem) pollAndQuantize() {
	for _, index := range s.due {
		if s.bridge.awake.Get(index) { // an earlier actor's PreReplication may have destroyed it
			s.bridge.schedule(index)
			if s.scope.seenByAnybody(index) {
				s.poll(index)
			}
		}
	}
	for w := range s.writers {
		entered, _ := s.scope.changes(w.id)
		s.catchUp(entered)
		s.catchUp(w.offered)
	}
}

func (s *UReplicationSystem) catchUp(indices []objectIndex) {
	for _, index := range indices {
		if root := &s.bridge.roots[index]; !root.current && root.isOnOffer() && s.scope.seenByAnybody(index) {
			s.poll(index)
		}
	}
}

// isOnOffer reports whether a client that does not have the actor is to be sent it.
func (r *root) isOnOffer() bool {
	return r.info != nil && !r.sleepsInMap() && !r.actor.BTearOff
}

// sleepsInMap reports whether the clients' own map says all that there is to say of the actor.
func (r *root) sleepsInMap() bool {
	return r.actor.NetDormancy == ue.DORM_Initial && r.actor.IsNetStartupActor()
}

// schedule sets the frame of a root's next poll. Dormancy is no more than having none.
func (b *replicationBridge) schedule(index objectIndex) {
	s, root := b.system, &b.roots[index]
	settings, actor := &s.driver.World.Settings, root.actor
	period := pollPeriod(actor.NetUpdateFrequency, settings.NetServerMaxTickRate)
	root.polledAt, root.current = s.driver.ReplicationFrame, false
	root.nextPoll = root.polledAt + period
	wantsToSleep := actor.NetDormancy > ue.DORM_Awake && actor.NetDormancy != ue.DORM_DormantPartial
	if wantsToSleep && settings.DormancyEnable || actor.BTearOff {
		b.awake.Clear(index)
	}
	s.traceScheduled(index, period)
}

// pollPeriod turns a frequency into a whole number of frames, which must fit a byte.
func pollPeriod(frequency float32, tickRate int) int {
	if frequency >= float32(tickRate) {
		return 1
	}
	if !(frequency > 0) {
		return math.MaxUint8
	}
	return int(min(float32(tickRate)/frequency+0.5, math.MaxUint8))
}

// poll brings the quantized state of an actor and its subobjects up to date, for every connection at once.
func (s *UReplicationSystem) poll(index objectIndex) {
	b := &s.bridge
	if b.roots[index].sleepsInMap() {
		return
	}
	b.roots[index].info.CallPreReplication()
	root := &b.roots[index] // game code may have spawned actors, or destroyed this one
	if root.info == nil {
		return
	}
	if root.object == nil {
		root.object = b.newObject(&root.actor.UObject, index)
	}
	o := root.object
	root.current = true
	revision := o.revision
	changed := s.pollObject(o)
	newStanding := s.updateStanding(root)
	if len(o.object.Subobjects())+len(o.subobjects) > 0 {
		changed = s.pollSubobjects(o) || changed
	}
	if changed && !newStanding && o.revision == revision {
		s.share(o)
	}
	if changed || newStanding || s.trace != nil {
		s.touch(index)
	}
}

func (s *UReplicationSystem) pollSubobjects(root *replicatedObject) (changed bool) {
	changed = s.bridge.listSubobjects(root)
	for _, o := range root.subobjects {
		if o.listing.Object != nil {
			changed = s.pollObject(o) || changed
		}
	}
	return changed
}

// pollObject polls each fragment, and reports whether a value or a condition has changed.
func (s *UReplicationSystem) pollObject(o *replicatedObject) (changed bool) {
	poll := o.source.BeginPoll()
	for i := range o.fragments {
		f := &o.fragments[i]
		var found uint64
		switch f.descriptor.kind {
		case plainState:
			found = f.pollMembers(o, poll)
		case arrayState:
			found = f.pollArray(o, poll)
		case fastArrayState:
			found = f.pollFastArray(o)
		}
		f.dirty |= found
		f.changed |= found
		changed = changed || found != 0
	}
	o.source.EndPoll()
	if changed {
		s.dirtyObjects = append(s.dirtyObjects, o)
	}
	if poll.Revision != o.revision {
		o.revision, changed = poll.Revision, true
		o.readConditions()
	}
	return changed
}

// updateStanding notes what conditions depend on. If an autonomous proxy has changed hands, so has its role.
func (s *UReplicationSystem) updateStanding(root *root) (changed bool) {
	o, f := root.object, &root.object.fragments[0]
	now := standing{
		owner: root.owner, autonomous: root.actor.RemoteRole == ue.ROLE_AutonomousProxy,
		physics: root.actor.ReplicatedMovement.BRepPhysics, delta: root.delta, tornOff: root.actor.BTearOff,
	}
	role := f.descriptor.remoteRole
	if role != 0 && (f.changed&role == 0 || now.autonomous && now.owner != o.owner) {
		f.quantize(o, bits.TrailingZeros64(role))
		f.dirty |= role
		f.changed |= role
		s.dirtyObjects, changed = append(s.dirtyObjects, o), true
	}
	changed = changed || now != o.standing
	o.standing = now
	return changed
}

// wake has a root polled in the next frame, and from then on for as long as it stays awake.
func (b *replicationBridge) wake(index objectIndex) {
	if root := &b.roots[index]; root.info != nil {
		root.nextPoll = 0
		b.awake.Set(index)
	}
}

// ForceNetUpdate is for the engine. It has the actor polled in this frame, and those that depend on it.
func (s *UReplicationSystem) ForceNetUpdate(actor *ue.AActor) {
	index := s.bridge.indices[&actor.UObject]
	s.bridge.wake(index)
	for _, child := range s.scope.dependentsOf(index) {
		if s.bridge.awake.Get(child.index) {
			s.bridge.wake(child.index)
		}
	}
}

// FlushNetDormancy is for the engine. A flush is one more poll.
func (s *UReplicationSystem) FlushNetDormancy(actor *ue.AActor) {
	index := s.bridge.indices[&actor.UObject]
	s.bridge.wake(index)
	if s.bridge.roots[index].object == nil && actor.IsNetStartupActor() {
		s.offer(index) // it may have slept in the map until now
	}
}

// NotifyActorDormancyChange is for the engine. An actor that wants to sleep is polled once more first.
func (s *UReplicationSystem) NotifyActorDormancyChange(actor *ue.AActor, _ ue.ENetDormancy) {
	s.FlushNetDormancy(actor)
}
