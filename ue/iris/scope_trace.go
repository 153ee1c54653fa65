package iris

import (
	"math"
	"path"
	"slices"

	"github.com/replbook/replbook/ue/trace"
)

// Filtering is fast because it never looks at most objects. Only when somebody is listening does it go through them
// all, to read from the same bit arrays which of them decided.

func (c *connectionScope) name() trace.Conn { return trace.Conn(c.connection.Address) }

func (s *scoping) traced(i objectIndex) trace.Object { return &s.objects[i].actor.UObject }

func (s *scoping) traceScope(c *connectionScope) {
	emit := s.trace
	if emit == nil || c.view.InViewer == nil {
		return
	}
	for i := range s.live.All() {
		report, last := s.explain(c, i), at(&c.reported, int(i))
		report.Actor, report.Conn = s.traced(i), c.name()
		stillNear := report.Rule == trace.ScopeNear && last.Rule == trace.ScopeNear && report.Actor == last.Actor
		if report != *last && !stillNear {
			*last = report
			emit(report)
		}
	}
}

func (s *scoping) explain(c *connectionScope, i objectIndex) trace.Scoped {
	switch {
	case s.ownerFiltered.Get(i) && !c.owned.Get(i):
		return trace.Scoped{Rule: trace.ScopeNotOwner}
	case c.denied.Get(i):
		return trace.Scoped{Rule: trace.ScopeConnectionRefused}
	case c.excluded.Get(i):
		g := s.firstGroup(i, c.isExcludedBy)
		if g.kind == levelGroup {
			return trace.Scoped{Rule: trace.ScopeLevelNotVisible, Name: path.Base(string(g.name))}
		}
		return trace.Scoped{Rule: trace.ScopeGroupExcluded, Name: string(g.name)}
	case s.ownerFiltered.Get(i):
		return trace.Scoped{Rule: trace.ScopeOwner}
	case !s.dynamic.Get(i):
		return trace.Scoped{Rule: trace.ScopeUnfiltered}
	case c.allowed.Get(i):
		return s.explainFilter(c, i, trace.ScopeNear, trace.ScopeFilterAllowed)
	}
	return s.explainDropped(c, i)
}

// explainDropped is for an object that its dynamic filter does not allow.
func (s *scoping) explainDropped(c *connectionScope, i objectIndex) trace.Scoped {
	switch parent, followed := s.parentInScope(c, i), s.dependencies.followers[i].index; {
	case c.included.Get(i):
		return trace.Scoped{Rule: trace.ScopeGroupIncluded, Name: string(s.firstGroup(i, c.isIncludedBy).name)}
	case parent != 0:
		return trace.Scoped{Rule: trace.ScopeDependent, Via: s.traced(parent)}
	case c.lingering.Get(i):
		report := s.explainFilter(c, i, trace.ScopeHysteresis, trace.ScopeHysteresis)
		place := slices.IndexFunc(c.departures, func(d departure) bool { return d.index == i })
		report.Frames = c.departures[place].frame - s.frame
		return report
	case followed != 0 && s.objects[i].filter == notRoutedFilter:
		return trace.Scoped{Rule: trace.ScopeOwnerAbsent, Via: s.traced(followed)}
	}
	return s.explainFilter(c, i, trace.ScopeTooFar, trace.ScopeFilteredOut)
}

func (s *scoping) explainFilter(c *connectionScope, i objectIndex, ofGrid, ofOther trace.ScopeRule) trace.Scoped {
	handle := s.objects[i].filter
	report := trace.Scoped{Rule: ofOther, Name: string(s.filters.names[handle-1])}
	if handle == gridFilter {
		report.Rule, report.Distance = ofGrid, s.distance(c, i)
		report.CullDistance = math.Sqrt(float64(s.locations[i].cullSquared))
	}
	return report
}

func (s *scoping) distance(c *connectionScope, i objectIndex) float64 {
	return math.Sqrt(float64(s.locations[i].at.Sub(c.view.ViewLocation).SizeSquared()))
}

func (s *scoping) firstGroup(i objectIndex, decides func(*group) bool) *group {
	return s.groups.of[i][slices.IndexFunc(s.groups.of[i], decides)]
}

func (s *scoping) tracePriorities(c *connectionScope, gains []scheduled) {
	emit := s.trace
	if emit == nil {
		return
	}
	for _, gain := range gains {
		o := &s.objects[gain.index]
		report := trace.Prioritized{
			Actor: s.traced(gain.index), Conn: c.name(), Gain: float64(gain.priority),
			Carried:    float64(c.schedule.carried[gain.index].priority),
			ViewTarget: o.actor == c.view.InViewer || o.actor == c.view.ViewTarget,
		}
		if o.prioritizer != InvalidNetObjectPrioritizerHandle && !report.ViewTarget {
			report.Prioritizer = string(s.prioritizers.names[o.prioritizer-1])
			if _, isSphere := s.prioritizers.get(uint8(o.prioritizer)).(sphere); isSphere {
				report.Distance = s.distance(c, gain.index)
			}
		}
		emit(report)
	}
}

type sphere interface {
	priorityAt(distance float32) float32
}

func (s *scoping) traceHeldBack(c *connectionScope, claim scheduled) {
	if emit := s.trace; emit != nil {
		emit(trace.HeldBack{Actor: s.traced(claim.index), Conn: c.name(), Priority: float64(claim.priority)})
	}
}

func (s *scoping) traceNoRoom(c *connectionScope, unsent []scheduled) {
	emit := s.trace
	if emit == nil {
		return
	}
	of := max(len(c.schedule.list), len(unsent))
	for n, claim := range unsent {
		emit(trace.Decision{
			Actor: s.traced(claim.index), Conn: c.name(), Gate: trace.GateSaturated,
			Relevancy: trace.Relevancy{Relevant: true},
			Priority:  float64(claim.priority), Rank: of - len(unsent) + n + 1, Of: of,
		})
	}
}
