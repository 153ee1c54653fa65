package detector

import (
	"fmt"
	"slices"
)

// race loses an update that a new subobject has made reliable, and sends another after it. The first is then sent
// again as it was, and lands on top.
func race(first, second string) (moves []move) {
	for frames := 2; frames <= 5; frames++ {
		moves = append(moves, commands(fmt.Sprintf("drop next to c%% carrying @; "+
			"if @ != nil { @.Stock(); %s; @.ForceNetUpdate() }; run 1; if @ != nil { %s; @.ForceNetUpdate() }; run %d",
			first, second, frames))...)
	}
	return moves
}

const (
	newItem   = "@.Bag = append(@.Bag, Entry{N: #}); MarkItemDirty(@.Bag[len(@.Bag)-1])"
	editItem  = "@.Bag[len(@.Bag)-1].N++; MarkItemDirty(@.Bag[len(@.Bag)-1])"
	dropItems = "@.Bag = nil; MarkArrayDirty(@.Bag)"
)

var _ = register(mechanism{
	name: "races",
	moves: slices.Concat(
		race("@.Plain = #", "@.Plain++"), race("@.Friend = ^", "@.Friend = nil"), race("@.Atom.N = #", "@.Atom.N++"),
		race("@.List = []int{#}", "@.List = []int{1, #, 3}"), race("@.List = []int{#, 2, 3}", "@.List = []int{1}"),
		race(newItem, editItem), race(newItem, dropItems),
	),
	subjects: []string{"@.Plain", "@.Friend", "@.Atom", "@.List", "@.Bag", "@.Gems"},
})

// These call through actors whose channel or ownership is just changing.
var _ = register(mechanism{
	name: "calls in passing",
	moves: slices.Concat(
		commands(
			"if @ != nil { @.SetOwner(pc1); @.ForceNetUpdate() }; run 4; if @ != nil { @.SetOwner(pc2) }; "+
				"on c1 if @ != nil { @.Nudge(#) }",
			"if @ != nil { @.SetNetDormancy(DORM_DormantAll) }; run 3; if @ != nil { @.Ring(#); @.Spark(#) }",
		),
		statements("@.SetNetDormancy(DORM_DormantAll)", "@.SetNetDormancy(DORM_Awake)", "@.SetOwner(pc%)", "@.Ring(#)",
			"@.Spark(#)", "@.Tell(#)", "if @ == b { @.TearOff() }", "if @ == c { @.Ring(#); @.Destroy() }"),
		[]move{{line: "@.Nudge(#)", machine: "c%"}},
	),
	subjects: []string{"@.Ring", "@.Spark", "@.Tell", "@.Nudge", "@"},
})
