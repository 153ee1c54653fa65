package detector

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/why"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
)

// A record is all that has happened in a game. It is made from the raw events, and shares no join with the
// journal.
type record struct {
	frame   func() int
	facts   map[why.Citation]bool // those that could truthfully be cited for a frame
	packets map[int]*packet
	byId    map[packetId]*packet
	leaving *packet // sent, and not numbered yet

	declarations string
	ran          map[moment][]string // the statements that were typed, and the functions that the engine called
	lastArgs     map[call]string
	lastSerial   map[call]int // under Iris
	huge         map[route][]trace.Item

	reel reel

	since []event // the link was healed
}

type event struct {
	moment
	trace.Event
}

type moment struct {
	machine string
	frame   int
}

type packetId struct {
	from, to string
	id       int
}

type route struct{ from, to string }

type call struct {
	object   *ue.UObject
	function string
}

type packet struct {
	packetId
	bunches                []trace.Bunch
	sent, landed, nakFrame int
	copies                 int // on their way
	held                   bool
}

func newRecord(declarations string) *record {
	return &record{
		frame: func() int { return 0 }, declarations: declarations, facts: map[why.Citation]bool{},
		packets: map[int]*packet{}, byId: map[packetId]*packet{}, ran: map[moment][]string{},
		lastArgs: map[call]string{}, lastSerial: map[call]int{}, huge: map[route][]trace.Item{},
	}
}

func (r *record) watch() { r.since = r.since[:0] }

var onMachine = regexp.MustCompile(`^on (\w+) `)

func (r *record) typing(entry string) {
	at := moment{journal.Server, r.frame()}
	if m := onMachine.FindStringSubmatch(entry); m != nil {
		at.machine = m[1]
	}
	r.ran[at] = append(r.ran[at], entry)
}

// mentions reports whether a word stands in the code that ran at a moment, or in what that calls.
func (r *record) mentions(at moment, word string) bool {
	code := strings.Join(r.ran[at], "\n")
	for range 2 {
		for line := range strings.Lines(r.declarations) {
			signature, isFunction := strings.CutPrefix(strings.TrimSpace(line), "func ")
			if name, _, _ := strings.Cut(signature, "("); isFunction && strings.Contains(code, name) {
				code += line
			}
		}
	}
	return strings.Contains(strings.ToLower(code), strings.ToLower(word))
}

func (g *game) hear(machine string, e trace.Event) {
	r := g.record
	at := moment{machine, r.frame()}
	r.reel.hear(machine, e)
	r.hearOfPackets(at, e)
	for _, c := range citable(e) {
		c.Machine, c.Frame = machine, at.frame
		r.facts[c] = true
	}
	switch e := e.(type) {
	case trace.Callback:
		r.ran[at] = append(r.ran[at], e.Name)
	case trace.Timer:
		r.ran[at] = append(r.ran[at], e.Function)
	case trace.RepNotify:
		r.ran[at] = append(r.ran[at], e.Function)
	case trace.AttachmentMade:
		r.lastSerial[call{journal.Base(e.Object), e.Function}] = e.Serial
	case trace.HugeObject:
		r.huge[route{machine, socket.Host(string(e.Conn))}] = e.Items
	case trace.CallSent:
		called := call{journal.Base(e.Object), e.Function}
		if _, known := r.lastArgs[called]; !known && (e.Serial == 0 || e.Serial == r.lastSerial[called]) {
			r.lastArgs[call{journal.Base(e.Object), e.Function}] = serialOf(e.Args)
		}
	case trace.CallMade:
		delete(r.lastArgs, call{journal.Base(e.Object), e.Function})
	case trace.CallReceived:
		r.ran[at] = append(r.ran[at], e.Function)
		r.since = append(r.since, event{at, e})
	case trace.ObjectCreated, trace.PropertyReceived, trace.Decision, trace.Scoped, trace.Prioritized:
		r.since = append(r.since, event{at, e})
	}
}

// serialOf returns a call's first argument, which in these games tells it from every other call.
func serialOf(args trace.Text) string {
	serial, _, _ := strings.Cut(args.Format, ",")
	return serial
}

// citable returns the claims that an event bears out. A new kind of claim gets a case here.
func citable(e trace.Event) []why.Citation {
	of := func(claim why.Claim, o trace.Object, path string) []why.Citation {
		return []why.Citation{{Claim: claim, Object: journal.Base(o), Path: path}}
	}
	with := func(claim why.Claim, o trace.Object, conn trace.Conn) []why.Citation {
		return []why.Citation{{Claim: claim, Object: journal.Base(o), Peer: socket.Host(string(conn))}}
	}
	switch e := e.(type) {
	case trace.ObjectCreated:
		return of(why.Created, e.Object, "")
	case trace.ObjectDestroyed:
		return of(why.Destroyed, e.Object, "")
	case trace.LevelStreamed:
		return of(why.Streamed, nil, e.Level)
	case trace.LevelRequested:
		return of(why.Requested, nil, e.Level)
	case trace.Roused:
		if e.By == trace.ReplicationStarted {
			return of(why.Started, e.Actor, "")
		}
	case trace.Decision:
		if e.Gate == trace.GateNotReplicated {
			return append(of(why.Stopped, e.Actor, ""), with(why.Decided, e.Actor, e.Conn)...)
		}
		return with(why.Decided, e.Actor, e.Conn)
	case trace.Scoped:
		return with(why.Decided, e.Actor, e.Conn)
	case trace.HeldBack:
		return with(why.Decided, e.Actor, e.Conn)
	case trace.RegistryWalked:
		return with(why.Decided, e.Owner, e.Conn)
	case trace.ReplicationEnded:
		return with(why.Shut, e.Actor, e.Conn)
	case trace.DormancyChanged:
		return of(why.Lulled, e.Actor, "")
	case trace.Compared:
		return of(why.Compared, e.Object, "")
	case trace.PropertyChanged:
		return of(why.Changed, e.Object, e.Path)
	case trace.PropertyFiltered:
		return of(why.Withheld, e.Object, e.Property)
	case trace.BunchRefused:
		return with(why.Refused, e.Bunch.Actor, e.Conn)
	case trace.ChannelClosed:
		return with(why.Shut, e.Actor, e.Conn)
	case trace.PropertyReceived:
		return append(of(why.Arrived, e.Object, e.Path), of(why.Arrived, e.Object, "")...)
	case trace.RepNotify:
		return of(why.Notified, e.Object, e.Property)
	case trace.Callback:
		return of(why.Ran, e.Object, e.Name)
	case trace.CallMade:
		return of(why.Called, e.Object, e.Function)
	case trace.CallReceived:
		return of(why.Reached, e.Object, e.Function)
	case trace.Timer:
		return of(why.Timed, e.Object, e.Function)
	case trace.PlayerRestart:
		return of(why.Restarted, e.Controller, "")
	case trace.PlayerReturned:
		return of(why.Returned, e.Copy, "")
	case trace.PacketIgnored:
		return with(why.Dropped, nil, e.Conn)
	case trace.MoveTrusted:
		return of(why.Moved, e.Character, "")
	case trace.MoveChecked:
		return of(why.Moved, e.Character, "")
	case trace.MoveCorrected:
		return of(why.Moved, e.Character, "")
	case trace.ServerClock:
		return append(of(why.Published, e.GameState, ""), of(why.Heard, e.GameState, "")...)
	case trace.HandshakeSent:
		return with(why.Greeted, nil, e.Conn)
	case trace.ConnectionOpened:
		return with(why.Greeted, nil, e.Conn)
	case trace.MessageReceived:
		return with(why.Greeted, nil, e.Conn)
	case trace.TravelStarted:
		return with(why.SetOff, nil, "")
	case trace.MapLoading:
		return with(why.Loading, nil, "")
	case trace.MapLoaded:
		return with(why.Entered, nil, "")
	case trace.PlayerJoined:
		return with(why.Joined, nil, e.Conn)
	case trace.ConnectionClosed:
		return with(why.Closed, nil, e.Conn)
	}
	return nil
}

func (r *record) hearOfPackets(at moment, e trace.Event) {
	switch e := e.(type) {
	case trace.PacketSent:
		id := packetId{at.machine, socket.Host(string(e.Conn)), e.PacketId}
		r.leaving = &packet{packetId: id, bunches: slices.Clone(e.Bunches), sent: at.frame}
		r.byId[id] = r.leaving
		isPart := func(item trace.Item) bool { return item.Kind == trace.ItemHugePart }
		if slices.ContainsFunc(e.Bunches, func(b trace.Bunch) bool { return slices.ContainsFunc(b.Items, isPart) }) {
			r.leaving.bunches = append(r.leaving.bunches, trace.Bunch{Items: r.huge[route{id.from, id.to}]})
		}
	case trace.PacketLost:
		r.byId[packetId{at.machine, socket.Host(string(e.Conn)), e.PacketId}].nakFrame = at.frame
	case trace.Datagram:
		if e.Fate == trace.InFlight {
			r.packets[e.Number] = r.leaving
		}
		r.packets[e.Number].befall(e.Fate, at.frame)
	}
}

func (p *packet) befall(fate trace.Fate, frame int) {
	switch fate {
	case trace.InFlight, trace.Duplicated:
		p.copies++
	case trace.Dropped:
		p.copies--
	case trace.Delivered:
		p.copies--
		if p.landed == 0 {
			p.landed = frame
		}
	case trace.Held, trace.Released:
		p.held = fate == trace.Held
	}
}

func (p *packet) carries(c why.Citation) bool {
	isCited := func(item trace.Item) bool {
		isSame := journal.Base(item.Object) == c.Object && (c.Path == "" || journal.Within(item.Name, c.Path))
		return isSame && (c.Value == "" || journal.Shape(item.Value) == c.Value)
	}
	return c.Object == nil || slices.ContainsFunc(p.bunches, func(b trace.Bunch) bool {
		return slices.ContainsFunc(b.Items, isCited)
	})
}

// bearsOut reports whether what is claimed of the packet is so.
func (p *packet) bearsOut(c why.Citation) bool {
	return p.from == c.Machine && p.to == c.Peer && p.carries(c) && map[why.Claim]bool{
		why.Sent:    p.sent == c.Frame,
		why.Landed:  p.landed == c.Frame,
		why.Learned: p.nakFrame == c.Frame,
		why.Carried: true,
		why.Flying:  p.landed == 0 && p.copies > 0 && !p.held,
		why.Held:    p.landed == 0 && p.copies > 0 && p.held,
		why.Lost:    p.landed == 0 && p.copies == 0,
		why.Missed:  p.nakFrame > 0,
		why.Brought: p.landed > 0,
	}[c.Claim]
}

func (g *game) checkCitations(f why.Finding) string {
	for _, c := range f.Citations {
		if !g.bearsOut(c) {
			return fmt.Sprintf("the record does not bear out %q: %s on %s, path %q, value %q, frame %d, packet %d",
				f, c.Claim, c.Machine, c.Path, c.Value, c.Frame, c.Packet)
		}
	}
	return ""
}

func (g *game) bearsOut(c why.Citation) bool {
	r := g.record
	switch {
	case c.Claim == why.Cued:
		return r.reel.cues[c]
	case c.Packet != 0:
		return r.packets[c.Packet] != nil && r.packets[c.Packet].bearsOut(c)
	case c.Claim == why.Theirs || c.Claim == why.Ours:
		p := c.Object.GetClass().FindProperty(c.Path)
		isCopy := c.Object.IsPendingKill() || g.copyOn(c.Machine, c.Object) == c.Object
		return isCopy && (p == nil || journal.Shape(journal.Value(c.Object, p)) == c.Value)
	case c.Claim == why.Wrote, c.Claim == why.Ran && !r.facts[c]:
		return r.mentions(moment{c.Machine, c.Frame}, c.Path)
	}
	return r.facts[c]
}

var (
	reference = regexp.MustCompile(`([Ff]rame|[Pp]acket) (\d+)`)
	blank     = regexp.MustCompile(`\{[a-z]+\}`)
	negative  = regexp.MustCompile(` -[\d,]+ (bytes?|ms|s|units)\b`)
)

// checkWords keeps a finding's words to what it cites.
func (g *game) checkWords(f why.Finding) string {
	words := f.String()
	for _, slip := range []string{blank.FindString(words), negative.FindString(words), "%!", "nil's", "  ", ".."} {
		if slip != "" && strings.Contains(words, slip) {
			return fmt.Sprintf("%q makes no sense", slip)
		}
	}
	for _, m := range reference.FindAllStringSubmatch(words, -1) {
		if !slices.ContainsFunc(f.Citations, func(c why.Citation) bool {
			return m[2] == fmt.Sprint(map[string]int{"frame": c.Frame, "packet": c.Packet}[strings.ToLower(m[1])])
		}) {
			return fmt.Sprintf("%q is not among its citations", m[0])
		}
	}
	return ""
}
