// Package limits holds the console's limits. Each is far above what a lesson needs, and is there so
// that a slip of the finger gets a refusal and not a frozen terminal.
package limits

// The size of a world.
const (
	Clients       = 128       // that have ever joined one world
	Actors        = 10_000    // alive on one machine, or placed in the map
	Pairs         = 64_000    // the server's actors times its clients; a traced copy takes some 20 KB
	PropertyBytes = 256 << 20 // in the objects of all machines together
	TickRate      = 240       // frames a second
	Rules         = 100       // drop, hold, dup and corrupt rules waiting for a packet
)

// The work of one command.
const (
	Frames       = 100_000
	UntilSeconds = 120     // of simulated time, after which `run until` gives up
	RawBunches   = 1000    // in one `send`
	RawBytes     = 1 << 20 // in all the bunches of one `send`
	ExploreDrops = 8       // packets dropped together
	ExploreRuns  = 100_000 // in one `explore`
	LagMillis    = 60_000
)

// The size of input.
const (
	ScriptBytes = 1 << 20
	EntryBytes  = 64 << 10
	Nesting     = 16 // of `on` blocks, and of scripts that load scripts
)

// The size of C++, which does not count towards that of its script or entry.
const (
	CppFileBytes = 8 << 20
	CppBytes     = 32 << 20 // in all the files of a session
	CppNesting   = 256      // levels of brackets, operators and statements
	CppEntries   = 100_000  // files and folders that one `load` looks at
)

// A Refusal is the value of a panic that stops game code at a limit. It is the user's error, not a bug.
type Refusal string

func (r Refusal) Error() string { return string(r) }
