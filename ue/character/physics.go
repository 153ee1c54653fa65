package character

import "github.com/replbook/replbook/ue"

// PerformMovement is one step of dt seconds, under the present Acceleration and flags.
func (m *UCharacterMovementComponent) PerformMovement(dt float32) {
	c := m.owner
	jump := c.BPressedJump
	c.BPressedJump, m.blocker = false, nil
	if dt <= 0 || c.GetAttachParentActor() != nil {
		return
	}
	if jump && m.MovementMode == MOVE_Walking {
		c.Velocity.Z, m.MovementMode = m.JumpZVelocity, MOVE_Falling
	}
	switch m.MovementMode {
	case MOVE_Walking:
		m.PhysWalking(dt)
	case MOVE_Falling:
		m.PhysFalling(dt)
	case MOVE_Swimming:
		m.PhysSwimming(dt)
	case MOVE_Flying:
		m.PhysFlying(dt)
	case MOVE_Custom:
		m.virtual().PhysCustom(dt)
	default:
		c.Velocity = ue.FVector{} // or proxies would extrapolate it for ever
	}
}

// GetMaxSpeed returns the limit for the present mode.
func (m *UCharacterMovementComponent) GetMaxSpeed() float32 {
	switch m.MovementMode {
	case MOVE_Swimming:
		return m.MaxSwimSpeed
	case MOVE_Flying:
		return m.MaxFlySpeed
	}
	return m.MaxWalkSpeed
}

// PhysWalking moves along the ground.
func (m *UCharacterMovementComponent) PhysWalking(dt float32) {
	c := m.owner
	c.Velocity = m.CalcVelocity(level(c.Velocity), level(m.Acceleration), m.GroundFriction, m.BrakingDeceleration, dt)
	m.MoveSmooth(dt)
	m.chooseMode()
}

// PhysFalling moves under gravity, with a little steering.
func (m *UCharacterMovementComponent) PhysFalling(dt float32) {
	c := m.owner
	fall := c.Velocity.Z + float32(m.GravityZ*dt)
	c.Velocity = m.CalcVelocity(level(c.Velocity), level(m.Acceleration).Scale(m.AirControl), 0, 0, dt)
	c.Velocity.Z = fall
	m.MoveSmooth(dt)
	m.chooseMode()
}

// PhysSwimming is flying, for as long as there is water.
func (m *UCharacterMovementComponent) PhysSwimming(dt float32) {
	m.PhysFlying(dt)
	m.chooseMode()
}

// PhysFlying moves in any direction, and lasts until the game ends it.
func (m *UCharacterMovementComponent) PhysFlying(dt float32) {
	const fluidFriction = 2
	m.owner.Velocity = m.CalcVelocity(m.owner.Velocity, m.Acceleration, fluidFriction, m.BrakingDeceleration, dt)
	m.MoveSmooth(dt)
}

// PhysCustom coasts. Override it, set the character's Velocity, and call MoveSmooth.
func (m *UCharacterMovementComponent) PhysCustom(dt float32) { m.MoveSmooth(dt) }

// CalcVelocity returns a velocity after dt seconds of steering, or with no input, of braking.
func (m *UCharacterMovementComponent) CalcVelocity(
	velocity, acceleration ue.FVector, friction, braking, dt float32,
) ue.FVector {
	speed, grip := velocity.Size(), min(float32(friction*dt), 1)
	braked := max(speed-float32(speed*grip)-float32(braking*dt), 0)
	if acceleration.IsZero() {
		return clampSize(velocity, braked)
	}
	turn := acceleration.GetSafeNormal().Scale(speed).Sub(velocity)
	velocity = velocity.Add(turn.Scale(grip)).Add(acceleration.Scale(dt))
	// Whoever is over the limit, as at the end of a sprint, brakes down to it.
	return clampSize(velocity, max(m.virtual().GetMaxSpeed(), braked))
}

// chooseMode picks walking, falling or swimming, by where the character now is.
func (m *UCharacterMovementComponent) chooseMode() {
	c, scene := m.owner, m.scene()
	switch {
	case scene.isWater(c.Location):
		m.MovementMode = MOVE_Swimming
	case c.Velocity.Z <= 0 && m.findFloor():
		m.MovementMode, c.Velocity.Z = MOVE_Walking, 0
	default:
		m.MovementMode = MOVE_Falling
	}
}

func level(v ue.FVector) ue.FVector { return ue.FVector{X: v.X, Y: v.Y} }

func clampSize(v ue.FVector, limit float32) ue.FVector {
	size := v.Size()
	switch {
	case limit <= 0:
		return ue.FVector{}
	case size > limit:
		return v.Scale(limit / size)
	}
	return v
}
