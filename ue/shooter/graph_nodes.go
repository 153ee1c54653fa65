package shooter

import (
	"maps"
	"slices"

	"github.com/replbook/replbook/ue"
)

// UShooterReplicationGraphNode_PlayerStateFrequencyLimiter hands out a few player states a frame, in turn. A
// hundred players would otherwise cost ten thousand visits a frame, for a scoreboard.
type UShooterReplicationGraphNode_PlayerStateFrequencyLimiter struct {
	ue.UReplicationGraphNode_ActorList
	TargetActorsPerFrame int // 0 means 2

	next      int
	thisFrame ue.FActorRepList
	own       [1]*ue.FGlobalActorReplicationInfo
}

// PrepareForReplication picks the next few, and any that ForceNetUpdate has been called on.
func (n *UShooterReplicationGraphNode_PlayerStateFrequencyLimiter) PrepareForReplication() {
	if n.TargetActorsPerFrame <= 0 {
		n.TargetActorsPerFrame = 2
	}
	if n.next >= len(n.ReplicationActorList) {
		n.next = 0
	}
	n.thisFrame = n.thisFrame[:0]
	for i, info := range n.ReplicationActorList {
		inTurn := n.next <= i && i < n.next+n.TargetActorsPerFrame
		if inTurn || info.ForceNetUpdateFrame == n.Graph.ReplicationGraphFrame {
			n.thisFrame.Add(info)
		}
	}
	n.next += n.TargetActorsPerFrame
}

// GatherActorListsForConnection offers those, and in every other frame the player's own.
func (n *UShooterReplicationGraphNode_PlayerStateFrequencyLimiter) GatherActorListsForConnection(
	params *ue.FConnectionGatherActorListParameters,
) {
	params.AddReplicationActorList(n.thisFrame)
	if player := params.Viewer.Connection.PlayerController; player != nil && params.ReplicationFrameNum%2 == 0 {
		n.own[0] = n.Graph.GlobalActorReplicationInfoMap.Get(player.PlayerState)
		if slices.Contains(n.ReplicationActorList, n.own[0]) {
			params.AddReplicationActorList(n.own[:])
		}
	}
}

// A TeamNode shows each player the pawns of their team, at any distance. Nothing is routed to it.
type TeamNode struct {
	ue.UReplicationGraphNode
	teamOf map[*ue.UNetConnection]int
	pawns  map[int]ue.FActorRepList // by team
}

// SetTeam puts a connection's player in a team, or with 0 in none.
func (n *TeamNode) SetTeam(connection *ue.UNetConnection, team int) {
	if n.teamOf == nil {
		n.teamOf, n.pawns = map[*ue.UNetConnection]int{}, map[int]ue.FActorRepList{}
	}
	maps.DeleteFunc(n.teamOf, func(c *ue.UNetConnection, _ int) bool { return c.State == ue.USOCK_Closed })
	n.teamOf[connection] = team
}

// PrepareForReplication builds each team's list once, for all its members to share.
func (n *TeamNode) PrepareForReplication() {
	for team, list := range n.pawns {
		n.pawns[team] = list[:0]
	}
	for _, manager := range n.Graph.Connections {
		team, player := n.teamOf[manager.NetConnection], manager.NetConnection.PlayerController
		if team == 0 || player == nil {
			continue
		}
		if pawn := n.Graph.GlobalActorReplicationInfoMap.Get(player.Pawn); pawn != nil {
			n.pawns[team] = append(n.pawns[team], pawn)
		}
	}
}

// GatherActorListsForConnection offers the list of the viewer's team.
func (n *TeamNode) GatherActorListsForConnection(params *ue.FConnectionGatherActorListParameters) {
	params.AddUnculledActorList(n.pawns[n.teamOf[params.Viewer.Connection]])
}

// GetAllActorsInNode_Debugging returns every team's pawns.
func (n *TeamNode) GetAllActorsInNode_Debugging() (all ue.FActorRepList) {
	for _, team := range slices.Sorted(maps.Keys(n.pawns)) {
		all = append(all, n.pawns[team]...)
	}
	return all
}

// An inventoryNode keeps each of its actors a dependent of whoever carries it, and in the grid while nobody does.
type inventoryNode struct {
	ue.UReplicationGraphNode_ActorList
	grid    *ue.UReplicationGraphNode_GridSpatialization2D
	carrier map[*ue.FGlobalActorReplicationInfo]*ue.FGlobalActorReplicationInfo
}

func (n *inventoryNode) NotifyAddNetworkActor(item *ue.FGlobalActorReplicationInfo) {
	if n.carrier == nil {
		n.carrier = map[*ue.FGlobalActorReplicationInfo]*ue.FGlobalActorReplicationInfo{}
	}
	n.ReplicationActorList.Add(item)
	n.grid.AddActor_Dynamic(item)
}

func (n *inventoryNode) NotifyRemoveNetworkActor(item *ue.FGlobalActorReplicationInfo) {
	n.ReplicationActorList.Remove(item)
	if carrier := n.carrier[item]; carrier != nil {
		carrier.DependentActorList.Remove(item)
		delete(n.carrier, item)
	}
}

// PrepareForReplication notices the items that have changed hands.
func (n *inventoryNode) PrepareForReplication() {
	actors := &n.Graph.GlobalActorReplicationInfoMap
	for _, item := range n.ReplicationActorList {
		was, now := n.carrier[item], actors.Get(item.Actor.GetOwner())
		if was == now {
			continue
		}
		n.carrier[item] = now
		if was != nil {
			actors.RemoveDependentActor(was.Actor, item.Actor)
		}
		if now != nil {
			n.grid.NotifyRemoveNetworkActor(item)
			actors.AddDependentActor(now.Actor, item.Actor)
		} else {
			n.grid.AddActor_Dynamic(item)
		}
	}
}

// GatherActorListsForConnection offers nothing: the carriers do that.
func (n *inventoryNode) GatherActorListsForConnection(*ue.FConnectionGatherActorListParameters) {}
