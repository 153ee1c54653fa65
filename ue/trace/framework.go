package trace

// A TimerAction is what has happened to a timer.
type TimerAction uint8

// The actions. A timer whose object has been destroyed ends with no event.
const (
	TimerSet TimerAction = iota
	TimerFired
	TimerCleared // by the game, or by setting it again
)

// A Timer reports one of this machine's timers. TimerFired comes just before the call.
type Timer struct {
	Object   Object // nil if it belongs to none
	Function string // empty for a Go func; a life span's is LifeSpanExpired
	Action   TimerAction
	Seconds  float32 // until the next call; 0 if there is none
	Loops    bool
}

// A RestartOutcome is what came of the question whether a controller should get a new pawn.
type RestartOutcome uint8

// The outcomes.
const (
	RestartSpawning RestartOutcome = iota // SpawnDefaultPawnFor comes next
	RestartRefused                        // by PlayerCanRestart, or by the state of the match
	RestartHasPawn
	RestartNoClass
)

// A PlayerRestart reports that the game mode is spawning a pawn for a controller, or why it is not.
type PlayerRestart struct {
	Controller Object
	Outcome    RestartOutcome
	MatchState string // empty under a game mode that has none
}

// A PlayerStateKept reports the copy that a game mode keeps of a departed player's state.
type PlayerStateKept struct {
	Original, Copy Object
	PlayerName     string
}

// A PlayerReturned reports that a new player has been given such a copy, in place of the fresh state.
type PlayerReturned struct {
	Controller, Fresh, Copy Object
}

// A ServerClock reports a reading of the server's clock: there as it is taken, and on a client as it arrives.
type ServerClock struct {
	GameState Object
	Seconds   float32
}

func (ServerClock) event()     {}
func (Timer) event()           {}
func (PlayerRestart) event()   {}
func (PlayerStateKept) event() {}
func (PlayerReturned) event()  {}
