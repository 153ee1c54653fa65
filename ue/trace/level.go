package trace

// A LevelState is where a sublevel stands on one machine.
type LevelState uint8

// The states of a sublevel. It starts as LevelUnloaded.
const (
	LevelUnloaded LevelState = iota
	LevelLoading             // it will be ready in Seconds
	LevelWaiting             // it is ready, but the server has not yet answered the report of its last unloading
	LevelShown               // its actors are in the world
)

// A LevelRequested reports that a sublevel is wanted on this machine, or is not. That is acted on before actors next
// tick.
type LevelRequested struct {
	Level    string
	Wanted   bool
	ByServer bool // a server is telling its clients, or a client has been told
}

// A LevelStreamed reports a sublevel's new state. LevelUnloaded comes before its actors go, and LevelShown before
// they are made.
type LevelStreamed struct {
	Level    string // such as Cave
	State    LevelState
	Seconds  float64
	ByServer bool // a client was told to
}

// A LevelReported reports a change in what a server believes a client to be showing.
type LevelReported struct {
	Conn    Conn
	Level   string
	Visible bool
	Assumed bool // no report came: the server has unloaded the level, and told the client to
}

// A LevelDataIgnored reports a bunch that reached a client after it had unloaded the level of the bunch's actor.
type LevelDataIgnored struct {
	Conn     Conn
	Level    string
	ChIndex  int
	PacketId int
}

func (LevelRequested) event()   {}
func (LevelStreamed) event()    {}
func (LevelReported) event()    {}
func (LevelDataIgnored) event() {}
