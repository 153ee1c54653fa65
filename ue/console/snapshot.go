package console

import "github.com/replbook/replbook/ue/core"

// A Snapshot is the world at one moment, as plain data for figures and views. It shares nothing with
// the console, and encodes as JSON.
type Snapshot struct {
	Frame    int
	Seconds  float64
	TickRate int
	Machines []Machine // the server first
	Actors   []Actor   // the user's first, and at most a few hundred
	Packets  []Packet  // the latest few hundred, oldest first
	Notes    []Note    // oldest first
	Grid     *Grid     // nil unless the server's replication graph has one
	Replay   *Replay   // nil unless a recording is being played, by the last of Machines
	Levels   []Level   // the sublevels, or the first few dozen
}

// A Replay is where a playback stands. Times are in seconds from the start of the recording.
type Replay struct {
	Name            string
	Seconds, Length float64
	Checkpoints     []float64
	Speed           float64
	Paused          bool
}

// A Level is one sublevel on every machine.
type Level struct {
	Name string
	// States has a word for each of Machines: absent, loading, unreported (shown, though the server has not heard so),
	// shown or unloading.
	States []string
}

// A Grid is how a replication graph divides the map into square cells.
type Grid struct {
	CellSize float64
	Origin   core.FVector // the lowest corner of cell (0, 0)
}

// A Machine is the server or a client.
type Machine struct {
	Name      string
	Current   bool   // the prompt is on it
	Map       string // where it is; empty while every machine is at rest in the first map
	Connected bool
	Cut       bool
	PktLag    int           // on a client's link: milliseconds each way
	PktLoss   int           // and the percentage lost
	Viewer    *core.FVector // where the server judges relevancy from; nil if it has no player
}

// An Actor is one actor on every machine.
type Actor struct {
	Label        string
	Class        string
	Watched      bool         // the user made it, touched it or wrote its class
	Spatial      bool         // it has a place on the map, unlike a controller or a game state
	CullDistance float64      // 0 if distance does not decide its relevancy
	Character    bool         // `move` can drive it
	Extent       core.FVector // half of its size, if it is a volume
	Driver       string       // for a character, the machine that `move` presses its keys on
	Copies       []Copy       // one for each of Machines
	Properties   []Property
}

// A Copy is what one machine has of an actor.
type Copy struct {
	Exists   bool
	Location core.FVector
	Drawn    core.FVector // where a player would see it: smoothing makes a character trail its Location
}

// A Property is one row of `show`.
type Property struct {
	Name       string
	Replicated bool
	Values     []Value // one for each of Machines
}

// A Value is a property on one machine.
type Value struct {
	Text    string // empty where the machine has no copy
	Differs bool   // from the server's
	// ByDesign says in a few words why it is not meant to follow the server's, if it is not.
	ByDesign string `json:",omitempty"`
}

// A Packet is one datagram on the simulated link.
type Packet struct {
	Number   int
	From, To string
	Sent     int    // the frame
	Arrived  int    // the frame, or 0 if it has not
	Due      int    // the frame in which it will arrive, or 0 if it is not in flight
	Fate     string // in flight, delivered, dropped or held
	Summary  string // what it carries, as narration says it
	Matters  bool   // narration shows it by default; keep-alives and most acks do not
	Data     []byte
	Labels   []core.Label // of every bit of Data
}

// A Note is a narrated line that is not about a packet.
type Note struct {
	Frame   int
	Machine string
	Text    string
}
