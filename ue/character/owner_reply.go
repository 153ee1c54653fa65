package character

import "github.com/replbook/replbook/ue"

// ClientAdjustPosition puts the character where the server had it at the end of one move. That was a
// round trip ago, so the moves made since must be replayed before the player sees it.
func (m *UCharacterMovementComponent) ClientAdjustPosition(
	timeStamp float32, location, velocity ue.FVector, mode uint8,
) {
	client := &m.client
	if location.ContainsNaN() || velocity.ContainsNaN() {
		m.traceIgnored(timeStamp)
		return
	}
	wasSaved := client.AckMove(timeStamp) // which forgets that move, and all before it
	if !wasSaved {
		m.traceIgnored(timeStamp)
		return
	}
	if !client.BUpdatePosition {
		client.correctedFrom = m.state()
	}
	m.restore(moveState{location, velocity, mode})
	client.BUpdatePosition = true
	client.correctedAt = timeStamp
}

// ClientUpdatePositionAfterServerUpdate brings a corrected character back to the present, by making every
// unanswered move again. None is sent again: the server has them, or soon will.
func (m *UCharacterMovementComponent) ClientUpdatePositionAfterServerUpdate() {
	client := &m.client
	if !client.BUpdatePosition {
		return
	}
	client.BUpdatePosition = false
	moves := client.SavedMoves
	if settings := &m.world().Settings; !settings.ReplayMoves || !settings.PredictMoves {
		moves = nil
	}
	// Each move brings its own flags, and would overwrite what the player is pressing now.
	pressed := m.virtual().GetCompressedFlags()
	for _, move := range moves {
		m.predict(move)
	}
	m.virtual().UpdateFromCompressedFlags(pressed)
	m.traceCorrected(len(moves))
}
