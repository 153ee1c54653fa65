package inspect

import "github.com/replbook/replbook/ue"

// ByDesign says why the i'th machine's value of a row is not meant to follow the server's, or nothing if it is.
func (in Inspector) ByDesign(row Row, i int) string {
	switch {
	case row.property.Name == "Role" || row.property.Name == "RemoteRole":
		return "each machine has its own"
	case !row.Values[i].Differs:
		return ""
	case in.All()[i] == in.Sim.Demo:
		return "a recording"
	case row.property.Name == "Location" && movesByReplication(row.original):
		return misplacedByDesign(ue.Cast[ue.AActor](row.original), ue.Cast[ue.AActor](in.Copies(row.original)[i]))
	case !row.Replicated:
		return "not replicated"
	case row.expected && in.Copies(referent(row.property, row.original))[i] == nil:
		return "another's controller"
	}
	return in.barredBy(row, in.All()[i].Name)
}

func movesByReplication(o *ue.UObject) bool {
	actor := ue.Cast[ue.AActor](o)
	return actor != nil && actor.BReplicateMovement
}

// misplacedByDesign is ByDesign for a Location that travels inside ReplicatedMovement.
func misplacedByDesign(original, twin *ue.AActor) string {
	switch {
	case twin.Role == ue.ROLE_AutonomousProxy:
		return "its player moves it"
	case twin.GetActorLocation().Sub(original.GetActorLocation()).Size() < 1:
		return "rounded on the wire"
	}
	return ""
}

// barredBy names the condition that keeps a row's property from a client at present, if one does.
func (in Inspector) barredBy(row Row, client string) string {
	driver := in.Sim.Server.World.GetNetDriver()
	if driver == nil {
		return ""
	}
	for _, connection := range driver.ClientConnections {
		if in.Peer(connection) != client {
			continue
		}
		r, _ := replicatorOf(row.original, connection)
		if r == nil || !r.RepState.ConditionMap[ue.COND_None] { // the map is empty until the first update
			return ""
		}
		for _, parent := range r.RepLayout.Parents {
			if parent.Property == row.property && !r.RepState.ConditionMap[r.ConditionOf(&parent)] {
				return r.ConditionOf(&parent).String()
			}
		}
	}
	return ""
}
