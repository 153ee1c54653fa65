package character

import "github.com/replbook/replbook/ue"

// MaxClientSmoothingDeltaTime is the longest that linear smoothing spends on one update, in seconds.
const MaxClientSmoothingDeltaTime = 0.5

// smoothing is how a simulated proxy is drawn somewhere other than where it is.
type smoothing struct {
	offset     ue.FVector // from the character to its mesh: Unreal's MeshTranslationOffset
	remaining  float32    // the seconds that linear smoothing has left
	serverTime float32    // of the last update
}

// SimulateMovement is a simulated proxy's frame. It knows no input, so it guesses that nothing has changed.
func (m *UCharacterMovementComponent) SimulateMovement(dt float32) {
	c := m.owner
	if c.GetAttachParentActor() != nil {
		return
	}
	if m.MovementMode == MOVE_Falling {
		c.Velocity.Z += float32(m.GravityZ * dt)
	}
	m.MoveSmooth(dt)
}

// SmoothCorrection runs when an update has made the character jump. It leaves the mesh where it was.
func (m *UCharacterMovementComponent) SmoothCorrection(oldLocation, newLocation ue.FVector) {
	s, jump := &m.smoothing, oldLocation.Sub(newLocation)
	if jump.Size() > m.NetworkNoSmoothUpdateDistance {
		s.offset = ue.FVector{}
	} else {
		s.offset = clampSize(s.offset.Add(jump), m.NetworkMaxSmoothUpdateDistance)
	}
	serverTime := m.owner.ReplicatedServerLastTransformUpdateTimeStamp
	s.remaining = min(serverTime-s.serverTime, MaxClientSmoothingDeltaTime)
	s.serverTime = serverTime
}

// SmoothClientPosition brings the mesh a frame closer to the character.
func (m *UCharacterMovementComponent) SmoothClientPosition(dt float32) {
	s := &m.smoothing
	var seconds float32 // in which the mesh would arrive, at this frame's pace
	switch {
	case !m.world().Settings.SmoothProxies || m.owner.Role != ue.ROLE_SimulatedProxy:
		seconds = 0
	case m.NetworkSmoothingMode == Exponential:
		seconds = m.NetworkSimulatedSmoothLocationTime
	case m.NetworkSmoothingMode == Linear:
		seconds = s.remaining
		s.remaining -= dt
	}
	if dt >= seconds || s.offset.Size() < 0.01 {
		s.offset = ue.FVector{}
		return
	}
	s.offset = s.offset.Scale(1 - dt/seconds)
}
