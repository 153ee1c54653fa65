package ue

import "slices"

// FStreamingLevelActorListCollection keeps a node's actors apart by sublevel. A level that a client does not show then
// costs its connection one test, however many actors are in it. The zero value is empty.
type FStreamingLevelActorListCollection struct {
	StreamingLevelLists []FStreamingLevelActors // none is empty
}

// FStreamingLevelActors is one sublevel's share of a node.
type FStreamingLevelActors struct {
	StreamingLevelName   FName
	ReplicationActorList FActorRepList
}

func (s *FStreamingLevelActorListCollection) indexOf(info *FGlobalActorReplicationInfo) int {
	return slices.IndexFunc(s.StreamingLevelLists, func(list FStreamingLevelActors) bool {
		return list.StreamingLevelName == levelNameOf(info.Actor)
	})
}

// AddActor adds an actor to the list of its sublevel.
func (s *FStreamingLevelActorListCollection) AddActor(info *FGlobalActorReplicationInfo) {
	i := s.indexOf(info)
	if i < 0 {
		i = len(s.StreamingLevelLists)
		s.StreamingLevelLists = append(s.StreamingLevelLists, FStreamingLevelActors{levelNameOf(info.Actor), nil})
	}
	s.StreamingLevelLists[i].ReplicationActorList.Add(info)
}

// RemoveActor takes an actor out, if it is there.
func (s *FStreamingLevelActorListCollection) RemoveActor(info *FGlobalActorReplicationInfo) {
	i := s.indexOf(info)
	if i < 0 {
		return
	}
	list := &s.StreamingLevelLists[i].ReplicationActorList
	list.Remove(info)
	if len(*list) == 0 {
		s.StreamingLevelLists = slices.Delete(s.StreamingLevelLists, i, i+1)
	}
}

// Gather offers the lists of the levels that the client shows.
func (s *FStreamingLevelActorListCollection) Gather(params *FConnectionGatherActorListParameters) {
	s.gather(params, false)
}

func (s *FStreamingLevelActorListCollection) gather(params *FConnectionGatherActorListParameters, unculled bool) {
	for _, list := range s.StreamingLevelLists {
		if params.CheckClientVisibilityForLevel(list.StreamingLevelName) {
			params.add(&params.lists, list.ReplicationActorList, unculled)
		}
	}
}

// GetAll_Debug returns the actors of every level.
func (s *FStreamingLevelActorListCollection) GetAll_Debug() (all FActorRepList) {
	for _, list := range s.StreamingLevelLists {
		all = append(all, list.ReplicationActorList...)
	}
	return all
}

// CheckClientVisibilityForLevel reports whether the client shows a sublevel, given by its package. A node that does
// not ask wastes only time: the graph tests each actor's level again at its turn.
func (params *FConnectionGatherActorListParameters) CheckClientVisibilityForLevel(packageName FName) bool {
	return params.Viewer.Connection.ClientVisibleLevelNames[packageName]
}

// flushDormancyForConnection lists a sleeper again for one connection.
func (g *UReplicationGraph) flushDormancyForConnection(actor *AActor, c *UNetConnection) {
	m := g.managers[c]
	if on := m.Find(g.GlobalActorReplicationInfoMap.Get(actor)); on != nil {
		m.setDormant(on, false)
	}
}
