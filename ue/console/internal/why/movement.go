package why

import (
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/internal/hook"
)

const gatherMovement = "AActor.GatherCurrentMovement"

// The findings about Location, Rotation and Velocity, which travel inside other properties.
var (
	MovementOff = cause("AActor.PreReplication", chRoles, "Replicating an actor does not replicate its movement: "+
		"{name}'s bReplicateMovement is off. A client is told where it was spawned, and from then on each machine "+
		"moves its own copy.")
	CarriedIn = cause(gatherMovement, chRoles, "{property} does not replicate as itself: before each update, the "+
		"server copies it into {carrier}.")
	MovedOwnCopy = remark("{client} moved its own copy in frame {wrote}{doer}.")
	NoMovesGoUp  = cause("", chRoles, " Movement replicates only from the server.")
	PlainPawn    = remark(" A plain pawn sends nothing up: move it on the server, through a Server RPC, or use a " +
		"Character, whose movement component sends its moves.")
	GuessesOn = remark("{client} has had all that was sent, and carries its copy on at the last Velocity until the " +
		"next update.")
	MovedByCode    = remark("{client} has had all that was sent, and its own code has moved its copy since.")
	StillAsSpawned = remark("{property} has never differed from its default at a comparison, so it has never been " +
		"sent, and nothing from the server has moved {client}'s copy since that was made.")
	OwnAttachment = cause(gatherMovement, chAttachment, "{client} has attached its own copy to {parent}, and no "+
		"other machine knows. Attachment replicates only from the server: attach it there, and give it an Owner "+
		"there if it is to call Server RPCs.")

	SimulatedProxy = cause("UCharacterMovementComponent.SimulateMovement", chMovement, "{client}'s copy is a "+
		"simulated proxy. It hears where the server had it, one trip late, and guesses on from there.")
	Predicts = remark("{client} controls {name}, so it is not sent ReplicatedMovement. It moves at once, and the " +
		"server follows as the moves arrive.")
)

// movement explains where a copy is.
func (q *inquiry) movement() {
	if !q.compareCopies() {
		return
	}
	if !q.lives(q.Object) {
		q.destroyed()
		return
	}
	twin, ours := q.twin(), journal.PlacingOf(q.Object)
	predicts := q.j.MovesOf(twin).Latest
	switch differs := len(q.differences()) > 0; {
	case q.notReplicating() || q.ownAttachment():
	case predicts.Happened() && predicts.Frame >= q.frame()-1 && ours.Parent == nil:
		q.find(Predicts)
		q.correction()
	case ours.Parent == nil && !ours.Replicates:
		q.find(MovementOff)
	case differs && q.movedOwnCopy(), !differs && q.othersWrites():
		q.find(NoMovesGoUp)
		if is(q.Object, hook.Pawn) && !journal.IsCharacter(q.Object) {
			q.find(PlainPawn)
		}
	default:
		q.carried(ours, differs)
		if journal.IsCharacter(q.Object) && journal.PlacingOf(twin).Moving {
			q.find(SimulatedProxy)
		}
	}
}

// movedOwnCopy explains a place that a statement on the client gave its copy.
func (q *inquiry) movedOwnCopy() bool {
	twin := q.twin()
	facts := q.j.Facts(twin)
	deed, cited := facts.Wrote[q.Property.Name],
		q.when(Wrote, twin, q.Property.Name, facts.Wrote[q.Property.Name].Stamp)
	if run := facts.Runs["SetActor"+q.Property.Name]; run != nil && run.Seq > deed.Seq {
		deed, cited = run.Deed, all(q.when(Ran, twin, run.Function, run.Stamp), rename(Ran, Wrote))
	}
	if !deed.Happened() || deed.Seq < facts.Notified["ReplicatedMovement"].Seq {
		return false
	}
	q.find(MovedOwnCopy, cited, q.doer(deed, ""))
	return true
}

// rename lets a citation fill the blank of another claim.
func rename(from, to Claim) detail {
	return func(f *Finding) { f.blanks[string(to)] = f.blanks[string(from)] }
}

// carried follows the property that carries the subject.
func (q *inquiry) carried(ours journal.Placing, differs bool) {
	carrier := "ReplicatedMovement"
	if ours.Parent != nil {
		carrier = "AttachmentReplication"
	}
	q.find(CarriedIn, word("carrier", carrier))
	q.Path, q.Property = carrier, q.Object.GetClass().FindProperty(carrier)
	switch pairs, theirs := q.differences(), journal.PlacingOf(q.twin()); {
	case !differs || q.disconnected():
	case !ours.Carried:
		q.find(NotCompared)
		if !q.filtered(q.lastSent()) {
			q.nextUpdate()
		}
	case len(pairs) > 0:
		q.leaf(pairs[0])
	case journal.IsCharacter(q.Object) && theirs.Moving:
	case theirs.Moving:
		q.find(GuessesOn)
	case !theirs.Carried && q.lastArrival(q.twin()).Happened():
		q.find(MovedByCode)
	case !q.lastArrival(q.twin()).Happened() && !q.hasEverChanged():
		q.find(StillAsSpawned)
	default:
		q.unknown("the difference")
	}
}

// ownAttachment points out a copy that the client has attached by itself.
func (q *inquiry) ownAttachment() bool {
	if q.Object != q.actor() {
		return false
	}
	theirs := journal.PlacingOf(q.twin())
	if theirs.OwnParent {
		q.find(OwnAttachment, word("parent", q.name(theirs.Parent)))
	}
	return theirs.OwnParent
}
