package character

import "github.com/replbook/replbook/ue"

// The least seconds between two answers, and the error in centimetres that counts as large.
const (
	NetworkMinTimeBetweenClientAckGoodMoves               = 0.1
	NetworkMinTimeBetweenClientAdjustments                = 0.1
	NetworkMinTimeBetweenClientAdjustmentsLargeCorrection = 0.05
	NetworkLargeClientCorrectionDistance                  = 15
)

// FClientAdjustment is the server's answer to a move, while it waits to be sent.
type FClientAdjustment struct {
	TimeStamp    float32 // 0 if there is none
	BAckGoodMove bool

	state moveState
	large bool
}

// FNetworkPredictionData_Server_Character is what the server remembers of a remote player's moves.
type FNetworkPredictionData_Server_Character struct {
	CurrentClientTimeStamp float32 // of the latest move, or 0 before the first
	ServerTimeStamp        float64 // when the character was last moved, by the server's clock
	// TimeDiscrepancy is how many more seconds the character has moved for than have passed here.
	TimeDiscrepancy   float32
	PendingAdjustment FClientAdjustment

	lastAck, lastCorrection float64
}

// GetPredictionData_Server_Character returns the server's state. It is empty on other machines.
func (m *UCharacterMovementComponent) GetPredictionData_Server_Character() *FNetworkPredictionData_Server_Character {
	return &m.server
}

// VerifyClientTimeStamp returns the time from the last move to this one, and whether this one is newer.
func (d *FNetworkPredictionData_Server_Character) VerifyClientTimeStamp(timeStamp float32) (float32, bool) {
	const period = MinTimeBetweenTimeStampResets
	last := d.CurrentClientTimeStamp
	switch {
	case !(timeStamp > 0 && timeStamp < period*1.5): // written so that NaN fails too
		return 0, false
	case timeStamp < last-period/2:
		last -= period // the client has wound its clock back
	case timeStamp > last+period/2 && last != 0:
		return 0, false // a straggler from before it did
	}
	return timeStamp - last, timeStamp > last
}

// ServerMove_PerformMovement runs a client's move from the server's own position, and reports whether it
// was new. Of all that the client says, only the input is believed, and that within limits.
func (m *UCharacterMovementComponent) ServerMove_PerformMovement(
	timeStamp float32, acceleration ue.FVector, flags uint8,
) bool {
	server, manager := &m.server, m.manager()
	claimed, isNew := server.VerifyClientTimeStamp(timeStamp)
	if !isNew || acceleration.ContainsNaN() {
		return false
	}
	allowance := max(manager.MovementTimeDiscrepancyMaxTimeMargin-server.TimeDiscrepancy, 0)
	dt := min(claimed, manager.MaxMoveDeltaTime, allowance)
	server.CurrentClientTimeStamp, server.ServerTimeStamp = timeStamp, m.world().TimeSeconds
	server.TimeDiscrepancy += dt

	move := FSavedMove_Character{
		TimeStamp: timeStamp, DeltaTime: dt, Acceleration: acceleration,
		CompressedFlags: flags, start: m.state(),
	}
	m.MoveAutonomous(dt, flags, acceleration)
	m.traceSimulated(&move, claimed, dt == allowance)
	return true
}

// ServerMoveHandleClientError compares the client's result with the server's, and prepares the answer.
// It replaces any that is waiting, since the answer to a move covers all before it.
func (m *UCharacterMovementComponent) ServerMoveHandleClientError(
	timeStamp float32, clientLoc ue.FVector, clientMode uint8,
) {
	if m.BIgnoreClientMovementErrorChecksAndCorrection {
		m.trustClient(timeStamp, clientLoc, clientMode)
		return
	}
	const large = NetworkLargeClientCorrectionDistance
	state := m.state()
	errorSquared := state.location.Sub(clientLoc).SizeSquared()
	good := errorSquared <= m.manager().MAXPOSITIONERRORSQUARED && clientMode == state.mode
	m.server.PendingAdjustment = FClientAdjustment{
		TimeStamp: timeStamp, BAckGoodMove: good, state: state, large: errorSquared > large*large,
	}
	m.traceChecked(clientLoc, clientMode)
}

// trustClient calls a move good, wherever it ended. Unless the server also takes the client's result, the two
// copies stay as far apart as they have come.
func (m *UCharacterMovementComponent) trustClient(timeStamp float32, clientLoc ue.FVector, clientMode uint8) {
	m.traceTrusted(timeStamp, clientLoc)
	if m.BServerAcceptClientAuthoritativePosition {
		m.restore(moveState{clientLoc, m.owner.Velocity, clientMode})
	}
	m.server.PendingAdjustment = FClientAdjustment{TimeStamp: timeStamp, BAckGoodMove: true}
}

// SendClientAdjustment sends the waiting answer, unless one like it went a moment ago.
func (m *UCharacterMovementComponent) SendClientAdjustment() {
	server, now := &m.server, m.world().TimeSeconds
	answer := server.PendingAdjustment
	server.PendingAdjustment = FClientAdjustment{}
	gap := float32(NetworkMinTimeBetweenClientAdjustments)
	if answer.large {
		gap = NetworkMinTimeBetweenClientAdjustmentsLargeCorrection
	}
	switch {
	case answer.TimeStamp == 0:
	case answer.BAckGoodMove && m.secondsSince(server.lastAck) >= NetworkMinTimeBetweenClientAckGoodMoves:
		server.lastAck = now
		m.owner.ClientAckGoodMove(answer.TimeStamp)
	case !answer.BAckGoodMove && m.secondsSince(server.lastCorrection) >= gap:
		server.lastCorrection = now
		m.owner.ClientAdjustPosition(answer.TimeStamp, answer.state.location, answer.state.velocity, answer.state.mode)
	}
}

// awaitMoves is the server's frame for a remote player's character. The time that passes is what the
// client may spend on moves, and no more than the margin can be saved up.
func (m *UCharacterMovementComponent) awaitMoves(dt float32) {
	const drift = 1.002 // no two honest clocks run at quite the same rate
	server, manager := &m.server, m.manager()
	server.TimeDiscrepancy = max(server.TimeDiscrepancy-float32(dt*drift),
		-manager.MovementTimeDiscrepancyMaxTimeMargin)
	if silence := m.secondsSince(server.ServerTimeStamp); silence > manager.MAXCLIENTUPDATEINTERVAL {
		m.ForcePositionUpdate(silence)
	}
}

// ForcePositionUpdate moves a silent player's character on, with the last input. Otherwise a player could
// hang in the air by pulling the plug.
func (m *UCharacterMovementComponent) ForcePositionUpdate(seconds float32) {
	start := m.owner.Location
	m.server.ServerTimeStamp = m.world().TimeSeconds
	m.server.TimeDiscrepancy += seconds
	m.PerformMovement(seconds)
	m.traceForced(seconds, start)
}
