package output

// An Effect is something that an entry did, to which a front end may want to react.
type Effect struct {
	Kind   EffectKind
	Name   string `json:",omitempty"`
	Data   []byte `json:",omitempty"`
	Number int    `json:",omitempty"`
	Next   string `json:",omitempty"`
}

// An EffectKind says what happened, and which of an Effect's fields are set.
type EffectKind string

// The kinds of effect. A reader should ignore one that it does not know.
const (
	// WorldReplaced says that another world has begun, with packets and frames numbered anew.
	WorldReplaced EffectKind = "world"
	// HistoryRewritten says that the entry depended on more than the world: on what can be undone, on a file or
	// on a tour's place. Repeating what was typed may not lead here again, but the console's History does.
	HistoryRewritten EffectKind = "history"
	// FileOffered says that Data was written to the file Name.
	FileOffered EffectKind = "file"
	// TourAdvanced says that an empty entry will run Next, which is step Number of a tour, from 1.
	TourAdvanced EffectKind = "tour"
	TourEnded    EffectKind = "tour-ended"
	// PacketShown says that packet Number was taken apart.
	PacketShown EffectKind = "packet"
	MapShown    EffectKind = "map"
	// Checked says that an expectation was tested.
	Checked EffectKind = "check"
	// Searched says that other worlds were run, perhaps for long, and that this one was left alone.
	Searched EffectKind = "search"
	// Declared says that the class, struct or enum Name was declared in the prompt's syntax.
	Declared EffectKind = "declared"
	// Quit says that the user wants to leave. The console goes on working.
	Quit EffectKind = "quit"
)
