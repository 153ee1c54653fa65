package character

import (
	"math"

	"github.com/replbook/replbook/ue"
)

// ReplicateMoveToServer is the owner's frame: make a move now, save it, and tell the server.
func (m *UCharacterMovementComponent) ReplicateMoveToServer(dt float32, acceleration ue.FVector) {
	client, manager := &m.client, m.manager()
	move := client.CreateSavedMove(min(dt, manager.MaxMoveDeltaTime))
	move.Acceleration = RoundAcceleration(acceleration)
	move.CompressedFlags = m.virtual().GetCompressedFlags()
	move.start = m.state()
	old, pending := client.oldestImportantMove(), client.PendingMove
	if pending != nil && pending.CanCombineWith(move, manager.MaxMoveDeltaTime) {
		m.combine(pending, move)
	}

	m.predict(move)
	m.tracePredicted(move)
	client.SavedMoves = append(client.SavedMoves, move)

	tooSoon := m.secondsSince(client.ClientUpdateTime) < manager.ClientNetSendMoveDeltaTime
	if tooSoon && client.PendingMove == nil {
		client.PendingMove = move // it goes with the next
		return
	}
	m.CallServerMove(move, old)
}

// predict makes a saved move from wherever the character is, and records how that went.
func (m *UCharacterMovementComponent) predict(move *FSavedMove_Character) {
	move.start = m.state()
	if m.world().Settings.PredictMoves {
		m.MoveAutonomous(move.DeltaTime, move.CompressedFlags, move.Acceleration)
	}
	move.end = m.state()
}

// combine undoes the pending move, and stretches the new one back over it. The server will run one long
// step, and two short ones would not end in the same place.
func (m *UCharacterMovementComponent) combine(pending, move *FSavedMove_Character) {
	client := &m.client
	m.restore(pending.start)
	move.since = pending.since
	move.DeltaTime = move.TimeStamp - pending.since
	client.SavedMoves = client.SavedMoves[:len(client.SavedMoves)-1] // the pending move was the last
	client.PendingMove = nil
}

// CallServerMove sends a move, after the pending one and a spare copy of an old one, if there are such.
func (m *UCharacterMovementComponent) CallServerMove(move, old *FSavedMove_Character) {
	c, client := m.owner, &m.client
	if old != nil {
		c.ServerMoveOld(old.TimeStamp, ue.FVector_NetQuantize10(old.Acceleration), old.CompressedFlags)
	}
	accel, location := ue.FVector_NetQuantize10(move.Acceleration), ue.FVector_NetQuantize100(move.end.location)
	if pending := client.PendingMove; pending != nil {
		c.ServerMoveDual(pending.TimeStamp, ue.FVector_NetQuantize10(pending.Acceleration), pending.CompressedFlags,
			move.TimeStamp, accel, location, move.CompressedFlags, c.Rotation, move.end.mode)
	} else {
		c.ServerMove(move.TimeStamp, accel, location, move.CompressedFlags, c.Rotation, move.end.mode)
	}
	client.PendingMove, client.ClientUpdateTime = nil, m.world().TimeSeconds
}

// RoundAcceleration rounds as FVector_NetQuantize10 will, so that the owner predicts with the very
// input that the server is going to read.
func RoundAcceleration(a ue.FVector) ue.FVector {
	round := func(f float32) float32 { return float32(math.Floor(float64(float64(f)*10)+0.5) / 10) }
	return ue.FVector{X: round(a.X), Y: round(a.Y), Z: round(a.Z)}
}
