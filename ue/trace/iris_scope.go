package trace

// A ScopeRule is what put an object in a connection's scope under Iris, or keeps it out.
type ScopeRule uint8

// The rules. Each comment names the fields of Scoped that the rule fills in.
const (
	// These keep an object out, whatever else is true of it.

	ScopeNotOwner          ScopeRule = iota + 1 // it has the owner filter, and this is not its owning connection
	ScopeConnectionRefused                      // SetConnectionFilter leaves this connection out
	ScopeGroupExcluded                          // exclusion group Name is not allowed for this connection
	ScopeLevelNotVisible                        // the client has not reported sublevel Name as visible

	// These keep it out since nothing below lets it in.

	ScopeTooFar      // the grid: Distance against CullDistance
	ScopeFilteredOut // dynamic filter Name does not allow it
	ScopeOwnerAbsent // bNetUseOwnerRelevancy, and its owner, Via, is not in this scope

	// These let it in.

	ScopeUnfiltered    // it has no filter
	ScopeOwner         // it has the owner filter, and this is its owning connection
	ScopeNear          // the grid: Distance against CullDistance
	ScopeFilterAllowed // dynamic filter Name allows it
	ScopeGroupIncluded // inclusion group Name overrules its dynamic filter
	ScopeDependent     // its dynamic filter does not allow it, but its parent, Via, is in this scope
	ScopeHysteresis    // dynamic filter Name has dropped it, and it leaves in Frames; the grid gives its distances too
)

// InScope reports whether the rule lets an object in.
func (r ScopeRule) InScope() bool { return r >= ScopeUnfiltered }

// A Scoped reports what Iris's filters say of an actor, for one connection. It is emitted when any of it changes, so
// the latest is the one in force. The distances of ScopeNear are those of the frame in which it came near.
type Scoped struct {
	Actor                  Object
	Conn                   Conn
	Rule                   ScopeRule
	Name                   string
	Via                    Object
	Distance, CullDistance float64 // from where it was last polled
	Frames                 int
}

// A Prioritized reports what an actor that has something to send gains in this frame, under Iris. Unless a HeldBack or
// a Decision of GateSaturated follows, it is then sent.
type Prioritized struct {
	Actor       Object
	Conn        Conn
	Prioritizer string // empty for a static priority
	ViewTarget  bool   // it is the connection's controller or view target, so it goes first
	Gain        float64
	Carried     float64 // from the frames in which it waited, or a head start of 1 on coming into scope
	Distance    float64 // from the viewer, if the prioritizer is a sphere
}

// A HeldBack reports that an actor's priority has not yet added up to 1, so it waits even if there is room.
type HeldBack struct {
	Actor    Object
	Conn     Conn
	Priority float64
}

func (Scoped) event()      {}
func (Prioritized) event() {}
func (HeldBack) event()    {}
