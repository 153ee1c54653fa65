package character

import (
	"math"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/trace"
)

// traceMove describes a move that has just been run.
func (m *UCharacterMovementComponent) traceMove(move *FSavedMove_Character) trace.Move {
	end := m.state()
	traced := trace.Move{
		TimeStamp: move.TimeStamp, DeltaTime: move.DeltaTime, Acceleration: move.Acceleration,
		Flags: move.CompressedFlags,
		Start: move.start.location, StartVelocity: move.start.velocity, StartMode: modeName(move.start.mode),
		End: end.location, EndVelocity: end.velocity, EndMode: modeName(end.mode),
		MaxSpeed: m.virtual().GetMaxSpeed(),
	}
	if m.blocker != nil {
		traced.Blocker = &m.blocker.UObject
	}
	return traced
}

func (m *UCharacterMovementComponent) tracePredicted(move *FSavedMove_Character) {
	if emit := m.world().Trace(); emit != nil {
		emit(trace.MovePredicted{Character: &m.owner.UObject, Move: m.traceMove(move)})
	}
}

func (m *UCharacterMovementComponent) traceSimulated(move *FSavedMove_Character, claimed float32, tooEarly bool) {
	if emit := m.world().Trace(); emit != nil {
		emit(trace.MoveSimulated{
			Character: &m.owner.UObject, Move: m.traceMove(move), Claimed: claimed, TooEarly: tooEarly,
		})
	}
}

func (m *UCharacterMovementComponent) traceDiscarded(timeStamp float32) {
	if emit := m.world().Trace(); emit != nil {
		emit(trace.MoveDiscarded{
			Character: &m.owner.UObject, TimeStamp: timeStamp, Latest: m.server.CurrentClientTimeStamp,
		})
	}
}

func (m *UCharacterMovementComponent) traceForced(seconds float32, start ue.FVector) {
	if emit := m.world().Trace(); emit != nil {
		emit(trace.MoveForced{Character: &m.owner.UObject, Seconds: seconds, Start: start, End: m.owner.Location})
	}
}

func (m *UCharacterMovementComponent) traceChecked(clientLoc ue.FVector, clientMode uint8) {
	if emit := m.world().Trace(); emit != nil {
		answer := &m.server.PendingAdjustment
		emit(trace.MoveChecked{
			Character: &m.owner.UObject, TimeStamp: answer.TimeStamp, Good: answer.BAckGoodMove,
			ClientLocation: clientLoc, ClientMode: modeName(clientMode), Error: m.owner.Location.Sub(clientLoc).Size(),
			Limit: float32(math.Sqrt(float64(m.manager().MAXPOSITIONERRORSQUARED))),
		})
	}
}

func (m *UCharacterMovementComponent) traceTrusted(timeStamp float32, clientLoc ue.FVector) {
	if emit := m.world().Trace(); emit != nil {
		emit(trace.MoveTrusted{
			Character: &m.owner.UObject, TimeStamp: timeStamp, ClientLocation: clientLoc,
			Error: m.owner.Location.Sub(clientLoc).Size(), Adopted: m.BServerAcceptClientAuthoritativePosition,
		})
	}
}

func (m *UCharacterMovementComponent) traceIgnored(timeStamp float32) {
	if emit := m.world().Trace(); emit != nil {
		emit(trace.MoveCorrected{Character: &m.owner.UObject, TimeStamp: timeStamp, Ignored: true})
	}
}

func (m *UCharacterMovementComponent) traceCorrected(replayed int) {
	if emit := m.world().Trace(); emit != nil {
		emit(trace.MoveCorrected{
			Character: &m.owner.UObject, TimeStamp: m.client.correctedAt, Replayed: replayed,
			Before: m.client.correctedFrom.location, After: m.owner.Location,
			ModeBefore: modeName(m.client.correctedFrom.mode), ModeAfter: modeName(m.PackNetworkMovementMode()),
		})
	}
}
