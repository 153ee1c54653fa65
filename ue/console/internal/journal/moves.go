package journal

import (
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

const (
	keptPredictions = 256 // enough to outlast the trip to the server
	keptSimulations = 12  // an error may grow for some moves before it counts
)

// Moves is what is known about one machine's copy of a player's character.
type Moves struct {
	// On the owner.
	Predicted []Prediction
	Latest    Stamp                     // of those
	Corrected Fact[trace.MoveCorrected] // the latest that changed anything
	replayed  bool                      // since the last prediction

	// On the server.
	Checked   Fact[trace.MoveChecked]
	Trusted   Stamp    // when a move last went unchecked
	Dispute   *Dispute // the latest
	Disputes  int
	simulated []Step
	forced    *trace.MoveForced // since the last move
}

// A Prediction is a move as its owner first made it.
type Prediction struct {
	trace.Move
	Displaced bool // it did not start as the last one ended, and no correction came between
}

// A Step is one move, as both ends ran it.
type Step struct {
	Server    trace.MoveSimulated
	Client    *Prediction       // nil if no client is known to have made it
	Forced    *trace.MoveForced // what the server did by itself just before
	Displaced bool              // on the server, it did not start as the last one ended
}

// A Dispute is an unbroken run of moves that the server has found to be wrong.
type Dispute struct {
	First Fact[trace.MoveChecked]
	Count int
	Owner string // the client's name, or "" if it is in another process
	Steps []Step // the last few, up to the first that was wrong
}

// MovesOf returns what is known about a copy of a character, which may be nothing.
func (j *Journal) MovesOf(o *object.UObject) *Moves {
	if moves := j.Facts(o).moves; moves != nil {
		return moves
	}
	return &Moves{}
}

func (j *Journal) movesOf(m *machine, o trace.Object) *Moves {
	facts := j.touch(m, o)
	if facts.moves == nil {
		facts.moves = &Moves{}
	}
	return facts.moves
}

// recordMove files an event about a character, and reports whether it deserves an Entry.
func (j *Journal) recordMove(m *machine, event trace.Event) bool {
	switch e := event.(type) {
	case trace.MovePredicted:
		moves := j.movesOf(m, e.Character)
		moves.predicted(e.Move)
		moves.Latest = j.now
	case trace.MoveSimulated:
		j.movesOf(m, e.Character).simulate(e)
	case trace.MoveForced:
		j.movesOf(m, e.Character).forced = &e
	case trace.MoveTrusted:
		moves := j.movesOf(m, e.Character)
		moves.Trusted = j.now
		if n := len(moves.simulated); n > 0 && e.Adopted { // the next move starts there, and has not been displaced
			moves.simulated[n-1].Server.Move.End = e.ClientLocation
		}
	case trace.MoveChecked:
		return j.checked(j.movesOf(m, e.Character), e)
	case trace.MoveCorrected:
		if moves := j.movesOf(m, e.Character); !e.Ignored {
			if moves.replayed = true; e.Changed() {
				moves.Corrected = fact(j, e, nil)
			}
		}
	}
	return true
}

func (ms *Moves) predicted(move trace.Move) {
	prediction := Prediction{Move: move}
	if n := len(ms.Predicted); n > 0 && !ms.replayed {
		last := ms.Predicted[n-1]
		combined := move.Start == last.Start && move.StartVelocity == last.StartVelocity &&
			move.DeltaTime > last.DeltaTime
		prediction.Displaced = !follows(last.Move, move) && !combined
	}
	ms.Predicted, ms.replayed = Last(append(ms.Predicted, prediction), keptPredictions), false
}

func (ms *Moves) simulate(e trace.MoveSimulated) {
	step := Step{Server: e, Forced: ms.forced}
	if n := len(ms.simulated); n > 0 {
		step.Displaced = !follows(ms.simulated[n-1].Server.Move, e.Move)
	}
	ms.simulated, ms.forced = Last(append(ms.simulated, step), keptSimulations), nil
}

func follows(last, next trace.Move) bool {
	return last.End == next.Start && last.EndVelocity == next.StartVelocity && last.EndMode == next.StartMode
}

// checked files a verdict, and reports whether it begins a dispute.
func (j *Journal) checked(ms *Moves, e trace.MoveChecked) bool {
	begins := !e.Good && (!ms.Checked.Happened() || ms.Checked.Event.Good)
	ms.Checked = fact(j, e, nil)
	if begins {
		ms.Dispute = &Dispute{First: ms.Checked, Steps: slices.Clone(ms.simulated)}
		ms.Disputes++
		j.findPredictions(ms.Dispute)
	}
	if !e.Good {
		ms.Dispute.Count++
	}
	return begins
}

// findPredictions pairs each step with the owner's version of it, while that is still remembered.
func (j *Journal) findPredictions(d *Dispute) {
	for _, machine := range j.Machines() {
		twin := j.Copy(Base(d.First.Event.Character), machine)
		if machine == Server || twin == nil || ue.Cast[ue.AActor](twin).Role != ue.ROLE_AutonomousProxy {
			continue
		}
		d.Owner = machine
		for _, prediction := range j.MovesOf(twin).Predicted {
			for i := range d.Steps {
				if d.Steps[i].Server.Move.TimeStamp == prediction.TimeStamp {
					d.Steps[i].Client = &prediction
				}
			}
		}
	}
}
