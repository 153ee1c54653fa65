package detector

import (
	"fmt"
	"regexp"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/why"
	"github.com/replbook/replbook/ue/trace"
)

const irisWorld = "engine=5.5 iris=on graph=none"

// systemOf returns the options that put a random game under Iris, or none.
func systemOf(seed uint64) string {
	if *onlyIris || seed%4 == 1 {
		return irisWorld
	}
	return ""
}

func underIris(injections ...injection) []injection {
	for i := range injections {
		injections[i].world = irisWorld + " " + injections[i].world
	}
	return injections
}

// Its moves are functions of the crate, since there a refusal is only a warning. Without Iris they do nothing.
var filters = register(mechanism{
	name: "iris",
	declares: `class Shy : Actor bReplicates { func IsNetRelevantFor(viewer Actor) bool { return false } }
		class Eager : Actor bReplicates { var N int Replicated; func GetNetPriority() float { return 9 } }`,
	crate: `func Filter(name string) { SetFilter(self, name) }
		func OnlyFor(player Actor) { SetConnectionFilter(self, player) }
		func Pace(gain float) { SetStaticPriority(self, gain) }
		func Limit() { SetPrioritizer(self, "CountLimiter") }
		func Follow(parent Actor) { AddDependentActor(parent, self) }
		func Unfollow(parent Actor) { RemoveDependentActor(parent, self) }
		func Hide() { CreateGroup("Hidden"); AddExclusionFilterGroup("Hidden"); AddToGroup("Hidden", self) }
		func Unhide() { RemoveFromGroup("Hidden", self) }
		func Enlist() { CreateGroup("Team"); AddInclusionFilterGroup("Team"); AddToGroup("Team", self) }
		func Allow(group string, player Actor, allowed bool) { SetGroupFilterStatus(group, player, allowed) }
		func Compress() { SetDeltaCompressionStatus(self, true) }`,
	moves: statements(
		`@.Filter("None")`, `@.Filter("Spatial")`, `@.Filter("Spatial")`, `@.Filter("NotRouted")`,
		`@.Filter("ToOwner")`,
		"@.OnlyFor(pc%)", "@.Pace(0.1)", "@.Pace(0)", "@.Pace(1)", "@.Limit()", "@.Follow(^)", "@.Unfollow(^)",
		"@.Hide()", "@.Unhide()", "@.Enlist()", `@.Allow("Hidden", pc%, true)`, `@.Allow("Team", pc%, true)`,
		`@.Allow("Team", pc%, false)`, "@.Compress()", "@.Location.X = 9000 - @.Location.X",
		"@.Plain = #", "@.Plain = #", "@.Ring(#)", "@.SetOwner(pc%)",
	),
	subjects: []string{"@", "@.Plain", "@.Ring"},
	injections: underIris(
		inject("far", "a.Location.X = 40000 | run 1s", "a c1", why.OutOfScope).saying("the cull distance is 15,000"),
		inject("excluded", "a.Hide() | run 1s", "a c1", why.OutOfScope).saying("exclusion group Hidden"),
		inject("included", `a.Filter("NotRouted") | a.Enlist() | a.Allow("Team", pc1, true) | run 1s`, "a c1",
			why.InScope).saying("inclusion group Team"),
		inject("dependent", `a.Filter("NotRouted") | a.Follow(b) | run 1s`, "a c1", why.InScope).saying("depends on b"),
		inject("relevancy override", "spawn Shy shy | run 1s", "shy c1", why.InScope, why.RelevancyNotAsked),
		inject("priority override", "spawn Eager e Location=FVector{9000,0,0} | run 1s | e.N = # | run 2", "e.N c1",
			why.BelowThreshold, why.PriorityNotAsked).saying("having gained 0.1"),
		inject("slow poll", "ps1.ForceNetUpdate() | run 1 | ps1.Score = #", "ps1.Score c1", why.NotCompared,
			why.Gates[trace.GateNotDue]),
		inject("lost", "drop next to c1 carrying a.Plain | a.Plain = # | run 1", "a.Plain c1", why.PacketLost,
			why.NakWillMark).saying("change mask"),
		inject("never owned", "spawn Crate c | c.Purse = []Entry{{N: #}}; MarkItemDirty(c.Purse[0]) | run 1s",
			"c.Purse c1", why.Conditions["COND_OwnerOnly"]),
		inject("no priority", "a.Pace(0) | a.Offer(COND_None) | run 9", "a.Prize.Age c1", why.BelowThreshold),
		inject("asleep", asleep+"a.Plain = # | run 9", "a.Plain c1", why.Gates[trace.GateDormant]),
		inject("call out of scope", "a.Hide() | a.Ring(#) | run 9", "a.Ring c1", why.Outcomes[trace.CallOutOfScope],
			why.OutOfScope),
		inject("call queued", "a.Ring(#)", "a.Ring", why.AwaitsFilters),
		inject("call before a kick", "a.SetOwner(pc1) | run 9 | a.Tell(#); pc1.Destroy() | run 9", "a.Tell c1",
			why.ClosedUnwritten),
		inject("call before leaving", "a.SetOwner(pc1) | run 9 | on c1 a.Knock(#) | leave c1 | run 9", "a.Knock c1",
			why.ClosedUnwritten),
		inject("call early", "net PktLag=100 | drop next to c1 carrying a.Ring | a.Ring(#) | run 1 | a.Point(#, b)",
			"a.Point c1", why.HeldForEarlier).within(9),
		inject("huge", "net PktLag=200 | a.List = make([]int, 500) | run 2 | a.Plain = # | run 2", "a.Plain c1",
			why.Gates[trace.GateHugeObject]),
		inject("parts", "net NetSpeed=1800 | a.List = make([]int, 2000) | run 20", "a.List c1",
			why.PartsToGo).within(9),
		inject("written by hand", "a.Stock() | run 9", "a.Gem_1 c1", why.NotRegistered).
			saying("never calls ReplicateSubobjects"),
	),
})

func (s scene) isInScope() bool {
	w := s.session.World()
	system := w.Iris()
	return system.IsInScope(system.GetReplicatedRefHandle(s.actor),
		system.GetConnectionId(w.Sim.Connection(w.Machine(s.machine))))
}

func init() {
	states[why.InScope] = scene.isInScope
	states[why.OutOfScope] = func(s scene) bool { return !s.isInScope() }
}

var classicTerm = regexp.MustCompile(`(?i)channel \D|\bbunch|changelist|\brelevant\b|FRepLayout|FObjectReplicator|` +
	`UActorChannel|ServerReplicateActors_[^P]`)

// checkTerms keeps an answer about Iris from speaking of what Iris does not have.
func (g *game) checkTerms(a why.Answer) string {
	if !g.session.World().Setup.UsesIris() || a.Machine == journal.Demo || a.Subject.Object == nil {
		return ""
	}
	if term := classicTerm.FindString(wordsOf(a)); term != "" {
		return fmt.Sprintf("Iris has no such thing as %q", term)
	}
	return ""
}
