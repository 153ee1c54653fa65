package trace

// A Trip is a way of getting to another map.
type Trip uint8

// The trips.
const (
	TripHard     Trip = iota // ServerTravel, or a client's following it: the connection ends, and there is a new login
	TripSeamless             // the same, with the connection kept
	TripAlone                // this machine opens a map or an address, and takes nobody along
)

// A TravelStarted reports that this machine has decided to travel, or has been told to.
type TravelStarted struct {
	Trip    Trip
	To      string  // a map, or an address
	Seconds float64 // how long a server waits for its clients to hear of it
}

// A MapLeft comes just before the end of every actor that is not kept.
type MapLeft struct {
	Map  string
	Kept []Object
}

// A MapLoading reports the start of a load that takes time.
type MapLoading struct {
	Map      string
	Seconds  float64
	Blocking bool // the machine neither ticks nor reads nor sends until it is over
}

// A MapLoaded comes just before the actors of a map are made, unless that map came at once, as the world began.
type MapLoaded struct {
	Map        string
	Transition bool
}

// A ClientArrived reports, on the server, that a client has reached the end of a seamless travel.
type ClientArrived struct {
	Conn  Conn
	Early bool // the server has not
}

// A Replaced reports that a player's controller or player state has a successor, after a seamless travel. On the
// server it comes before any of the successor's code has run.
type Replaced struct {
	Old, New Object
}

func (TravelStarted) event() {}
func (MapLeft) event()       {}
func (MapLoading) event()    {}
func (MapLoaded) event()     {}
func (ClientArrived) event() {}
func (Replaced) event()      {}
