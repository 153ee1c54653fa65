package detector

import (
	"github.com/replbook/replbook/ue/console/internal/why"
	"github.com/replbook/replbook/ue/trace"
)

const useList = "a.bReplicateUsingRegisteredSubObjectList = true | "

var _ = register(mechanism{
	name: "registered lists",
	declares: `class Relic : Object { var Age int Replicated }
		class Pouch : ActorComponent bReplicates bReplicateUsingRegisteredSubObjectList { var Size int Replicated }`,
	crate: `var Prize Relic
		var Fickle int Replicated COND_Dynamic
		var Sack Pouch
		func Sew() { if Sack == nil { Sack = NewObject(Pouch) } }
		func Offer(c ELifetimeCondition) { Prize = NewObject(Relic); AddReplicatedSubObject(Prize, c) }
		func Stow() { Sew(); Prize = NewObject(Relic, Sack); Sack.AddReplicatedSubObject(Prize) }`,
	moves: statements(
		"@.bReplicateUsingRegisteredSubObjectList = true", "@.bReplicateUsingRegisteredSubObjectList = true",
		"@.Offer(COND_None)", "@.Offer(COND_OwnerOnly)", "@.Stow()",
		`@.Offer(COND_NetGroup); RegisterSubObjectInGroup(@.Prize, "Red")`,
		`pc%.IncludeInNetConditionGroup("Red")`, `pc%.RemoveFromNetConditionGroup("Red")`,
		"if @.Prize != nil { @.Prize.Age = # }", "if @.Prize != nil { @.Prize.Age = # }", "@.Sew(); @.Sack.Size = #",
		"@.RemoveReplicatedSubObject(@.Prize)", "@.DestroyReplicatedSubObjectOnRemotePeers(@.Prize)",
		"@.TearOffReplicatedSubObjectOnRemotePeers(@.Prize)", "@.AddReplicatedSubObject(@.Prize)",
		"if @.Prize != nil { @.RemoveReplicatedSubObject(@.Prize); DestroyObject(@.Prize) }",
		"@.SetReplicatedComponentNetCondition(@.Sack, COND_OwnerOnly)",
		"@.SetReplicatedComponentNetCondition(@.Sack, COND_None)",
		"@.Fickle = #", "SetDynamicCondition(@.Fickle, COND_OwnerOnly)", "SetDynamicCondition(@.Fickle, COND_None)",
	),
	subjects: []string{"@.Prize.Age", "@.Relic_1", "@.Relic_2", "@.Pouch_1", "@.Sack.Size", "@.Fickle"},
	injections: []injection{
		inject("unregistered", useList+"a.Prize = NewObject(Relic, a) | run 9", "a.Prize.Age c1", why.NotRegistered),
		inject("no flag", "a.Offer(COND_None) | run 9", "a.Prize.Age c1", why.ListUnused),
		inject("owner's subobject", useList+"a.Offer(COND_OwnerOnly) | run 9", "a.Prize.Age c1", why.Barred),
		inject("no group", useList+"a.Offer(COND_NetGroup) | run 9", "a.Prize.Age c1", why.Barred).saying("no group"),
		inject("owner's component", useList+"a.Sew() | a.SetReplicatedComponentNetCondition(a.Sack, COND_OwnerOnly) "+
			"| a.Stow() | run 9",
			"a.Prize.Age c1", why.WithComponent, why.Barred),
		inject("removed", useList+"a.Offer(COND_None) | run 9 | a.RemoveReplicatedSubObject(a.Prize) | a.Prize.Age = "+
			"# | run 9",
			"a.Prize.Age c1", why.Delistings[trace.RegistryRemoved]),
		inject("ended on peers", useList+"a.Offer(COND_None) | run 9 | "+
			"a.DestroyReplicatedSubObjectOnRemotePeers(a.Prize) | run 9",
			"a.Prize.Age c1", why.Delistings[trace.RegistryDestroyedOnPeers]),
		inject("dynamic", "SetDynamicCondition(a.Fickle, COND_Never) | a.Fickle = # | run 9", "a.Fickle c1",
			why.DynamicCondition),
	},
})
