package ue

// Later engines make many of an actor's fields private, behind these. Here the fields stay open, and a setter
// does no more than an assignment: none flushes dormancy or hurries an update.

// GetLocalRole returns Role.
func (a *AActor) GetLocalRole() ENetRole { return a.Role }

// GetRemoteRole returns RemoteRole.
func (a *AActor) GetRemoteRole() ENetRole { return a.RemoteRole }

// IsNetMode reports whether this copy is on that kind of machine.
func (a *AActor) IsNetMode(mode ENetMode) bool { return a.GetNetMode() == mode }

// HasLocalNetOwner reports whether the actor's chain of owners reaches the player at this machine.
func (a *AActor) HasLocalNetOwner() bool {
	player := a.GetNetOwner()
	return player != nil && player.IsLocalController()
}

// GetIsReplicated returns BReplicates.
func (a *AActor) GetIsReplicated() bool { return a.BReplicates }

// GetTearOff returns BTearOff.
func (a *AActor) GetTearOff() bool { return a.BTearOff }

// IsActorBeingDestroyed reports whether Destroy has begun.
func (a *AActor) IsActorBeingDestroyed() bool { return a.beingDestroyed }

// IsReplicatingMovement returns BReplicateMovement.
func (a *AActor) IsReplicatingMovement() bool { return a.BReplicateMovement }

// SetReplicateMovement sets BReplicateMovement.
func (a *AActor) SetReplicateMovement(replicate bool) { a.BReplicateMovement = replicate }

// SetReplicatingMovement is SetReplicateMovement.
func (a *AActor) SetReplicatingMovement(replicate bool) { a.BReplicateMovement = replicate }

// GetNetUpdateFrequency returns NetUpdateFrequency.
func (a *AActor) GetNetUpdateFrequency() float32 { return a.NetUpdateFrequency }

// SetNetUpdateFrequency sets it, from the actor's next turn. A replication graph goes by the class instead.
func (a *AActor) SetNetUpdateFrequency(frequency float32) { a.NetUpdateFrequency = frequency }

// GetMinNetUpdateFrequency returns MinNetUpdateFrequency.
func (a *AActor) GetMinNetUpdateFrequency() float32 { return a.MinNetUpdateFrequency }

// SetMinNetUpdateFrequency sets it.
func (a *AActor) SetMinNetUpdateFrequency(frequency float32) { a.MinNetUpdateFrequency = frequency }

// GetNetCullDistanceSquared returns NetCullDistanceSquared.
func (a *AActor) GetNetCullDistanceSquared() float32 { return a.NetCullDistanceSquared }

// SetNetCullDistanceSquared sets it. A replication graph goes by the class instead.
func (a *AActor) SetNetCullDistanceSquared(squared float32) { a.NetCullDistanceSquared = squared }

// SetActorLocation puts this copy at a place in the world, even if it is attached.
func (a *AActor) SetActorLocation(location FVector) {
	if parent := a.attachedTo; parent != nil {
		location = location.Sub(parent.GetActorLocation())
	}
	a.Location = location
}

// GetActorRotation returns Rotation.
func (a *AActor) GetActorRotation() FRotator { return a.Rotation }

// SetActorRotation sets it.
func (a *AActor) SetActorRotation(rotation FRotator) { a.Rotation = rotation }

// GetVelocity returns Velocity.
func (a *AActor) GetVelocity() FVector { return a.Velocity }

// GetDistanceTo returns how far away another actor is, or 0 if that is nil.
func (a *AActor) GetDistanceTo(other Actor) float32 {
	if !IsValid(other) {
		return 0
	}
	return a.GetActorLocation().Sub(other.actor().GetActorLocation()).Size()
}

// IsHidden returns BHidden.
func (a *AActor) IsHidden() bool { return a.BHidden }

// SetActorHiddenInGame sets it. A hidden actor that does not collide stops being relevant.
func (a *AActor) SetActorHiddenInGame(hidden bool) { a.BHidden = hidden }

// GetActorEnableCollision returns BActorEnableCollision.
func (a *AActor) GetActorEnableCollision() bool { return a.BActorEnableCollision }

// SetActorEnableCollision sets it, on this machine alone.
func (a *AActor) SetActorEnableCollision(collides bool) { a.BActorEnableCollision = collides }

// GetInstigator returns the Instigator, or nil if that has been destroyed.
func (a *AActor) GetInstigator() *APawn { return Cast[APawn](ActorOf(a.Instigator)) }

// SetInstigator sets it.
func (a *AActor) SetInstigator(pawn *APawn) { a.Instigator = pawn }

// GetInstigatorController returns the Instigator's controller, or nil.
func (a *AActor) GetInstigatorController() *AController {
	if pawn := a.GetInstigator(); pawn != nil {
		return pawn.GetController()
	}
	return nil
}

// GetIsReplicated returns BReplicates.
func (c *UActorComponent) GetIsReplicated() bool { return c.BReplicates }

// SetIsReplicatedByDefault is SetIsReplicated, for use in Construct.
func (c *UActorComponent) SetIsReplicatedByDefault(replicates bool) { c.BReplicates = replicates }
