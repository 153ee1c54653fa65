package detector

import "github.com/replbook/replbook/ue/console/internal/why"

var _ = register(mechanism{
	name:     "remote calls",
	crate:    "func Across(n int) Remote Reliable { }",
	moves:    append(statements("@.Across(#)", "@.SetOwner(pc%)"), move{line: "@.Across(#)", machine: "c%"}),
	subjects: []string{"@.Across"},
	injections: []injection{
		inject("unowned", "a.Across(#)", "a.Across", why.RemoteUnowned),
		inject("not the owner", "a.SetOwner(pc2) | run 9 | on c1 a.Across(#)", "a.Across c1", why.RemoteUnowned),
		inject("not replicating", "class Mute : Actor { func Say() Remote { } } | spawn Mute mute | mute.Say()",
			"mute.Say", why.RemoteNowhere),
	},
})

var _ = register(mechanism{
	name:  "flush order",
	moves: statements("@.Plain = #; @.FlushNetDormancy()"),
	injections: []injection{
		inject("lost", asleep+"a.Plain = #; a.FlushNetDormancy() | run 1s", "a.Plain c1", why.LostAtFlush).
			in("book.LoseWritesBeforeFlush=1"),
		inject("lost element", "a.List = []int{1, 2} | "+asleep+"a.List[1] = 9; a.FlushNetDormancy() | run 1s",
			"a.List c1", why.LostAtFlush).in("book.LoseWritesBeforeFlush=1"),
	},
})

const asleep = "a.SetNetDormancy(DORM_DormantAll) | run 1s | "
