package ue

import "slices"

// FRepAttachment is what an attached actor replicates in place of its movement. It changes only when
// the offset does, so carrying something costs nothing.
type FRepAttachment struct {
	AttachParent   *AActor
	LocationOffset FVector_NetQuantize100
	RotationOffset FRotator
}

// AttachToActor makes the actor follow parent, from where it now is. Only location is inherited.
func (a *AActor) AttachToActor(parent Actor) {
	to := ActorOf(parent)
	for above, steps := to, 0; above != nil; above, steps = above.attachedTo, steps+1 {
		if above == a || steps == maxChainLength {
			a.world.warn(a, "AttachToActor did nothing: the actor would be attached to itself")
			return
		}
	}
	a.DetachFromActor()
	if to != nil {
		a.setAttachParent(to, a.Location.Sub(to.GetActorLocation()))
	}
}

// DetachFromActor leaves the actor where it now is.
func (a *AActor) DetachFromActor() { a.setAttachParent(nil, a.GetActorLocation()) }

func (a *AActor) setAttachParent(parent *AActor, location FVector) {
	if old := a.attachedTo; old != nil {
		old.attached = slices.DeleteFunc(old.attached, func(child *AActor) bool { return child == a })
	}
	a.attachedTo, a.Location = parent, location
	if parent != nil {
		parent.attached = append(parent.attached, a)
	}
}

// detachAll leaves a dying actor's children where they are.
func (a *AActor) detachAll() {
	for len(a.attached) > 0 {
		a.attached[0].DetachFromActor()
	}
	a.DetachFromActor()
}

// GetAttachParentActor returns what the actor is attached to, or nil.
func (a *AActor) GetAttachParentActor() *AActor { return a.attachedTo }

// GetActorLocation returns where the actor is in the world.
func (a *AActor) GetActorLocation() FVector {
	location, parent := a.Location, a.attachedTo
	for steps := 0; parent != nil && steps < maxChainLength; steps++ {
		location = location.Add(parent.Location)
		parent = parent.attachedTo
	}
	return location
}

// OnRep_AttachmentReplication attaches or detaches a client's copy. A parent that has not arrived
// yet reads as nil, and this runs again when it does.
func (a *AActor) OnRep_AttachmentReplication(old FRepAttachment) {
	attachment := &a.AttachmentReplication
	if parent := attachment.AttachParent.alive(); parent != nil {
		a.setAttachParent(parent, FVector(attachment.LocationOffset))
		a.Rotation = attachment.RotationOffset
	} else if old.AttachParent != nil {
		a.DetachFromActor()
		if a.BReplicateMovement && a.Role == ROLE_SimulatedProxy {
			a.virtual.PostNetReceiveLocationAndRotation()
		}
	}
}
