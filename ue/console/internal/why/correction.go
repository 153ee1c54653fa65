package why

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/trace"
)

const (
	checkMove = "UCharacterMovementComponent.ServerMoveHandleClientError"
	sameWorld = " Prediction needs the same world on both machines."
)

// The findings about a character's corrections. In them the client is its owner.
var (
	NoMoves = cause(checkMove, chMovement, "The server has had no move for {name}. Only a character that a remote "+
		"player controls sends moves, or is corrected.")
	MovesTrusted = cause(checkMove, chMovement, "The server does not check {name}'s moves, so it corrects none: it "+
		"ran the last in frame {moved}, with bIgnoreClientMovementErrorChecksAndCorrection on.")
	OnceTrusted = cause(checkMove, chMovement, "{name} has never been corrected. Some of its moves were not checked, "+
		"the last in frame {moved}: bIgnoreClientMovementErrorChecksAndCorrection was on. The rest have agreed.")
	NeverCorrected = cause(checkMove, chMovement, "{name} has never needed a correction: every move has ended within "+
		"{limit} of the server's result.")
	EndedApart = cause(checkMove, chMovement, "In frame {moved} the server ran {name}'s move {move}, and got {here}. "+
		"{client} had {there}. That is {error} off, and {limit} is allowed.")
	EndedInAnotherMode = cause(checkMove, chMovement, "In frame {moved} the server ran {name}'s move {move}, and "+
		"ended in {here}. {client} was in {there}.")

	PredictionOff = remark("book.PredictMoves is off, so {client} moves only when it is corrected.")
	ForgedMove    = remark("{client}'s movement component made no such move: something else called ServerMove.")
	ForcedMove    = remark("No move had come from {client} for {seconds}, so the server had moved the character " +
		"itself, with the last input.")
	ServerDisplaced = remark("Between two moves, something on the server changed the character's location, velocity " +
		"or mode. {client} could not foresee that.")
	ClientDisplaced = remark("Between two moves, something on {client} changed the character's location, velocity or " +
		"mode. A move carries only input, so the server never did the same.")
	ClockAhead = remark("{client}'s moves add up to more time than has passed on the server, so the server cut this " +
		"one from {there} to {here}.")
	MoveLost = remark("A move before it never arrived. The server made one step of {here} where {client} had made " +
		"several, the last of {there}.")
	OtherObstacle = remark("On the server the character met {here}, and on {client} {there}." + sameWorld)
	OtherMode     = remark("The move left the server in {here} and {client} in {there}." + sameWorld)
	OtherSpeed    = remark("For that move the top speed was {here} on the server, and {there} on {client}. A move " +
		"carries input and flags, not speeds: a speed must be set from the move's own flags, or the two machines " +
		"change it at different moves.")
	OtherSetting = remark("Both began move {move} alike, with the same input, and ended apart. So a setting of the " +
		"movement component differs between them: `show {name}` compares those.")

	Corrected     = remark("In frame {moved} {client} took the server's result and replayed {moves}: {effect}.")
	NotCorrected  = remark("No correction has changed anything on {client} since.")
	AgreeAgain    = remark(" The two agree again, after {moves}.")
	StillDisagree = remark(" They still disagree, after {moves}.")
	ReplayOff     = remark(" book.ReplayMoves is off, so each correction leaves {client} a round trip behind.")
)

// sides fills in what the server had, and what the client did.
func sides(here, there string) detail { return all(word("here", here), word("there", there)) }

func moveOf(timeStamp float32) detail { return word("move", fmt.Sprintf("%.3f", timeStamp)) }

func duration(seconds float32) string { return text.Seconds(float64(seconds)) }

// correction explains a character's latest run of corrections, by the move that began it.
func (q *inquiry) correction() {
	switch moves := q.j.MovesOf(q.Object); {
	case q.outOfSight():
	case moves.Trusted.Seq > moves.Checked.Seq:
		q.find(MovesTrusted, q.when(Moved, q.Object, "", moves.Trusted))
	case !moves.Checked.Happened():
		q.find(NoMoves)
	case moves.Dispute == nil && moves.Trusted.Happened():
		q.find(OnceTrusted, q.when(Moved, q.Object, "", moves.Trusted))
	case moves.Dispute == nil:
		q.find(NeverCorrected, word("limit", text.Centimetres(moves.Checked.Event.Limit)))
	default:
		q.on(cmp.Or(moves.Dispute.Owner, "the client"), func() { q.dispute(moves) })
	}
}

func (q *inquiry) dispute(moves *journal.Moves) {
	d := moves.Dispute
	first, ours := d.First.Event, d.Steps[len(d.Steps)-1].Server.Move
	move := all(q.when(Moved, q.Object, "", d.First.Stamp), moveOf(first.TimeStamp))
	if first.Error > first.Limit {
		q.find(EndedApart, move, sides(text.Vector(ours.End), text.Vector(first.ClientLocation)),
			word("error", text.Centimetres(first.Error)), word("limit", text.Centimetres(first.Limit)))
	} else {
		q.find(EndedInAnotherMode, move, sides(ours.EndMode, first.ClientMode))
	}
	if d.Owner != "" {
		q.causeOfDispute(d)
	}
	q.outcomeOfDispute(moves)
}

// causeOfDispute looks back from the first wrong move for one that the two machines ran differently.
func (q *inquiry) causeOfDispute(d *journal.Dispute) {
	if !q.j.Settings().PredictMoves {
		q.find(PredictionOff)
		return
	}
	for _, step := range slices.Backward(d.Steps) {
		if q.differenceBefore(step) || q.differenceDuring(step) {
			return
		}
	}
	q.unknown("how the two copies came apart, since no recent move was run differently")
}

func (q *inquiry) differenceBefore(step journal.Step) bool {
	switch {
	case step.Client == nil:
		q.find(ForgedMove)
	case step.Forced != nil && step.Forced.Start != step.Forced.End:
		q.find(ForcedMove, word("seconds", duration(step.Forced.Seconds)))
	case step.Displaced:
		q.find(ServerDisplaced)
	case step.Client.Displaced:
		q.find(ClientDisplaced)
	default:
		return false
	}
	return true
}

func (q *inquiry) differenceInTime(step journal.Step) bool {
	ours, theirs := step.Server.Move, step.Client.Move
	switch {
	case step.Server.TooEarly:
		q.find(ClockAhead, sides(duration(ours.DeltaTime), duration(step.Server.Claimed)))
	case ours.DeltaTime != theirs.DeltaTime:
		q.find(MoveLost, sides(duration(ours.DeltaTime), duration(theirs.DeltaTime)))
	default:
		return false
	}
	return true
}

func (q *inquiry) differenceDuring(step journal.Step) bool {
	ours, theirs := step.Server.Move, step.Client.Move
	timed := q.differenceInTime(step) // a lost packet often has a second effect, so look on
	switch {
	case q.blocker(ours.Blocker) != q.blocker(theirs.Blocker):
		q.find(OtherObstacle, sides(q.blocker(ours.Blocker), q.blocker(theirs.Blocker)))
	case ours.StartMode == theirs.StartMode && ours.EndMode != theirs.EndMode:
		q.find(OtherMode, sides(ours.EndMode, theirs.EndMode))
	case ours.MaxSpeed != theirs.MaxSpeed && ours.EndMode == theirs.EndMode:
		q.find(OtherSpeed, sides(text.Rounded(float64(ours.MaxSpeed)), text.Rounded(float64(theirs.MaxSpeed))))
	case !timed && ours.Start == theirs.Start && ours.StartVelocity == theirs.StartVelocity && ours.End != theirs.End:
		q.find(OtherSetting, moveOf(ours.TimeStamp))
	default:
		return timed
	}
	return true
}

func (q *inquiry) blocker(volume trace.Object) string {
	if journal.Base(volume) == nil {
		return "nothing"
	}
	return q.name(volume)
}

func (q *inquiry) outcomeOfDispute(moves *journal.Moves) {
	d, twin := moves.Dispute, q.twin()
	switch c := q.j.MovesOf(twin).Corrected; {
	case c.Seq > d.First.Seq:
		q.find(Corrected, q.when(Moved, twin, "", c.Stamp), word("moves", text.Count(c.Event.Replayed, "move")),
			word("effect", EffectOf(c.Event)))
	case twin != nil:
		q.find(NotCorrected)
	}
	if wrong := word("moves", text.Count(d.Count, "wrong move")); moves.Checked.Event.Good {
		q.find(AgreeAgain, wrong)
	} else {
		q.find(StillDisagree, wrong)
	}
	if !q.j.Settings().ReplayMoves {
		q.find(ReplayOff)
	}
}

// EffectOf says what a correction did to the character on its player's screen.
func EffectOf(e trace.MoveCorrected) string {
	if e.Before == e.After {
		return e.ModeBefore + " → " + e.ModeAfter
	}
	return text.Vector(e.Before) + " → " + text.Vector(e.After)
}
