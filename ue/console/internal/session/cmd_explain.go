package session

import (
	"strings"

	"github.com/replbook/replbook/ue/console/internal/explain"
	"github.com/replbook/replbook/ue/console/output"
)

// These commands only read the journal, and package explain reads their arguments.

const lostUpdate = `
spawn Weapon gun
settle
drop next to c1 carrying gun.Ammo
gun.Ammo = 29
step 2
`

var whyCommand = &command{
	name:    "why",
	usage:   "why ACTOR [MACHINE]\nwhy ACTOR.PROPERTY [MACHINE]\nwhy ACTOR.FUNCTION\nwhy MACHINE",
	summary: "Explains an actor, a value, a call or a disconnection",
	details: `
It says why an actor is on a machine or is not, why a value is what it is, what became of the last
call to an RPC, where any other function runs, or why a connection closed. The answer comes from what
the engine reported as it decided, and names the deciding function and its chapter. Where that does
not settle it, the answer is "I do not know".

ACTOR is a label, a subobject such as ´door.Lock´, or a variable that holds either. ´pawn1~1´ is the
actor that had the label before its present one. For a character, ´why pawn1.ClientAdjustPosition´
finds what caused its latest correction.`,
	example:  lostUpdate + "why gun.Ammo c1",
	complete: positional(anyOf(labels, machines), machines),
	run: func(c *call) error {
		err := c.view(c.world.Views.Why(c.words))
		if err == nil && len(c.words) > 0 {
			c.pointToCpp(c.words[0])
		}
		return err
	},
}

var packetsCommand = &command{
	name:     "packets",
	usage:    "packets [N] [all] [MACHINE] [carrying X]",
	summary:  "Lists recent packets and their fates",
	details:  "´all´ includes keep-alives, bare acks and the framework's own traffic.",
	example:  lostUpdate + "packets",
	complete: anyOf(keywords("all", "carrying"), machines, labels),
	run:      func(c *call) error { return c.view(c.world.Views.Packets(c.words)) },
}

var packetCommand = &command{
	name:    "packet",
	usage:   "packet [N]",
	summary: "Takes one packet apart, with every bit labelled",
	details: "The labels are made by the code that wrote the bits. Packets are numbered across the whole world.",
	example: lostUpdate + "packet",
	run: func(c *call) error {
		number, blocks, err := c.world.Views.Packet(c.words)
		if err == nil {
			c.cause(output.Effect{Kind: output.PacketShown, Number: number})
		}
		return c.view(blocks, err)
	},
}

var logCommand = &command{
	name:     "log",
	usage:    "log [ACTOR] [MACHINE]",
	summary:  "Lists callbacks in the order that each machine ran them",
	example:  "spawn Weapon gun Ammo=5\nsettle\nlog gun",
	complete: anyOf(labels, machines),
	run:      func(c *call) error { return c.view(c.world.Views.Log(c.words)) },
}

var timelineCommand = &command{
	name:     "timeline",
	usage:    "timeline [FRAMES] [all] [MACHINE...]",
	summary:  "Draws recent packets as a sequence diagram",
	example:  lostUpdate + "settle\ntimeline",
	complete: anyOf(keywords("all"), machines),
	run:      func(c *call) error { return c.view(c.world.Views.Timeline(c.words)) },
}

var stackCommand = &command{
	name:     "stack",
	usage:    "stack [WORDS]",
	summary:  "Shows the engine's real call stack at a narrated event",
	details:  "The event is the latest whose line has all the words.",
	example:  lostUpdate + "stack OnRep_Ammo",
	complete: anyOf(labels, machines),
	run:      func(c *call) error { return c.view(c.world.Views.Stack(c.words)) },
}

var statCommand = &command{
	name:    "stat",
	usage:   "stat net [CLIENT | actors | reset]",
	summary: "Totals traffic, loss and ping, and bytes by class, property and RPC",
	details: `
A client's name keeps to what went to it and came from it. ´actors´ counts the updates of each actor. ´reset´
starts the totals again from now. The table's bytes leave out the UDP and IP headers, which do count against NetSpeed.`,
	example:  lostUpdate + "stat net",
	complete: positional(keywords("net"), anyOf(keywords("actors", "reset"), clients), nil),
	run: func(c *call) error {
		if strings.HasSuffix(strings.ToLower(c.args), "reset") {
			c.effect = marks
		}
		return c.view(c.world.Views.Stat(c.words))
	},
}

var prioritiesCommand = &command{
	name:     "priorities",
	usage:    "priorities CLIENT",
	summary:  "Ranks the actors that compete for one client's bandwidth",
	example:  "spawn Weapon gun count=3\ngun2.NetPriority = 3\nsettle\npriorities c1",
	complete: clients,
	run:      func(c *call) error { return c.view(c.world.Views.Priorities(c.words)) },
}

var traceCommand = &command{
	name:     "trace",
	usage:    "trace [quiet | normal | verbose | all] [CATEGORY | -CATEGORY ...]",
	summary:  "Chooses how much `step` narrates",
	details:  "Alone, it shows the current choice and the categories. The choice outlives ´new´ and ´back´.",
	example:  "trace all\nstep 3\ntrace normal",
	complete: keywords(explain.TraceWords()...),
	run:      func(c *call) error { return c.view(c.views.Trace(c.words)) },
}
