package why

import (
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/internal/hook"
)

// The findings about an actor's roles.
var (
	RolesSwap = cause(replicateActor, chRoles, "A client stores the server's RemoteRole ({remote}) as its own Role "+
		"({role}), and the server's Role as its RemoteRole.")
	RoleTornOff = remark(" Its copy has since been torn off, which gave it authority.")
	RoleLowered = remark(" For any connection but the owning one, AutonomousProxy is lowered to SimulatedProxy. At " +
		"its last turn, in frame {decided}, {name} was not {client}'s.")
	RoleUnpossessed = remark(" Owning an actor does not make it autonomous; possessing a pawn does.")
	RoleUnsent      = remark(" The server has not sent {client} its present RemoteRole yet.")
)

func (q *inquiry) roles() {
	const simulated, autonomous = "ROLE_SimulatedProxy", "ROLE_AutonomousProxy"
	class, twin, link := q.Object.GetClass(), q.twin(), q.link()
	remote := journal.Value(q.Object, class.FindProperty("RemoteRole")).Format
	role := journal.Value(twin, class.FindProperty("Role")).Format
	q.find(RolesSwap, word("remote", remote), word("role", role))
	switch sent := q.sent("RemoteRole"); {
	case q.j.Facts(twin).Callbacks[hook.TornOff.Name].Happened():
		q.find(RoleTornOff)
	case role == remote && role == simulated:
		q.find(RoleUnpossessed)
	case role == remote, q.disconnected():
	case !q.lives(q.Object):
		q.destroyed()
	case sent.Delivery != nil && q.delivery("Its last role", q.parcelOf(sent), sent.Delivery) != noHoldup:
	case role == simulated && remote == autonomous && link.Turn.Happened() && !q.mayHaveNewRole():
		q.find(RoleLowered, q.onLink(Decided, q.Object, link.Turn))
	default:
		q.find(RoleUnsent)
		q.nextUpdate()
	}
}

// mayHaveNewRole reports whether the subject has been possessed, or given another owner, since its last turn.
func (q *inquiry) mayHaveNewRole() bool {
	facts, turn := q.j.Facts(q.Object), q.link().Turn
	for _, method := range []string{"SetOwner", "SetAutonomousProxy", "SetReplicates"} {
		if run := facts.Runs[method]; run != nil && run.Seq > turn.Seq {
			return true
		}
	}
	return facts.Callbacks[hook.PossessedBy.Name].Seq > turn.Seq || facts.Wrote["Owner"].Seq > turn.Seq
}
