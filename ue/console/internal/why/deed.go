package why

import (
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// Occasions holds the rules by which the engine acts unasked. Blanks: of.
var Occasions = map[trace.Occasion]*Cause{
	trace.OfPlayerLeaving: remark(" Its player had left."),
	trace.OfPawnLeavingGame: remark(" Its player had left, and a controller's PawnLeavingGame destroys whatever it " +
		"possesses. To keep a pawn, such as a vehicle, override that to UnPossess it instead."),
	trace.OfPawnEnding:      remark(" It was a bot's, and went with its pawn, {of}."),
	trace.OfPlayerReturning: remark(" Its player had been here before, and got the state that was kept, {of}."),
	trace.OfLevelUnloading:  remark(" It went with its level."),
	trace.OfReplacement: cause(handleTraveller, chTravel, " It had come through a seamless travel, and the new game "+
		"mode replaced it by {of}."),
	trace.OfLifeSpan:         remark(" Its life span had run out."),
	trace.OfControllerEnding: remark(" It went with its controller, {of}."),
	trace.OfPossession: remark(" That was APawn.PossessedBy, for {of}: a pawn that a player possesses replicates, " +
		"whatever its class says."),
}

// The findings about who did something.
var (
	HookPlace   = remark(" {function} runs {machines}, {when}.")
	ServerPlace = remark(" {function} is a Server RPC, so it runs only on the server.")
	ClientPlace = remark(" {function} is a Client RPC, so it runs only where its actor's owner plays.")
	OnRepPlace  = remark(" {function} is an OnRep, which in C++ runs only on clients, when a value arrives.")
	HookAdvice  = remark(" {advice}")
	CallIgnored = cause("", chRoles, "{caller} called {callee} in frame {ran}{doer}, and the engine answered: "+
		"{warning}.")
)

// hookAdvice is for a hook in which people set up what a client then lacks.
var hookAdvice = map[*hook.Hook]string{
	hook.PossessedBy: "A listen server's host is on the server, which hides the mistake. Do a client's part in " +
		"OnRep_Controller or PawnClientRestart, for the pawn's own player, or in OnRep_PlayerState, for everybody.",
	hook.UnPossessed: "Its player's machine hears of it in OnRep_Controller.",
	hook.PostLogin: "To reach that player, call a Client RPC on the controller. What everybody must see belongs in " +
		"the game state or the player state.",
	hook.Logout: "A client sees a player leave when that player state's EndPlay runs.",
	hook.HandleMatchHasStarted: "A client runs the handler of the state that it finds, so one that joins after the " +
		"match has ended never runs this.",
	hook.Destroyed: "A client's copy is also destroyed when its actor stops being relevant.",
}

// hookOf returns the hook that a function of an object overrides, or nil.
func hookOf(o *object.UObject, function string) *hook.Hook {
	if _, h := hook.FindForItem(function); h != nil {
		return h
	}
	h := hook.Find(function)
	if h == nil || !object.Descends(o.GetClass(), h.On...) {
		return nil
	}
	if o.GetClass().FindFunction(function) != nil && !o.GetClass().IsNative() && object.Override(o, h) == nil {
		return nil // a script's own function, which hides the name
	}
	return h
}

// notifiers returns the properties that have a function as their OnRep.
func notifiers(o *object.UObject, function string) (properties []*object.UProperty) {
	for _, p := range o.GetClass().PropertyLink {
		if p.RepNotifyFunc != "" && strings.EqualFold(p.RepNotifyFunc, function) {
			properties = append(properties, p)
		}
	}
	return properties
}

func hasFlags(run *journal.Run, flags object.EFunctionFlags) bool {
	fn := run.Object.GetClass().FindFunction(run.Function)
	return fn != nil && fn.HasAnyFunctionFlags(flags)
}

// origin returns the run that a deed is owed to: the innermost that the engine places, or else the outermost.
func origin(d journal.Deed) *journal.Run {
	run := d.In
	for run != nil && run.In != nil {
		if hookOf(run.Object, run.Function) != nil || hasFlags(run, object.FUNC_Net) {
			break
		}
		run = run.In
	}
	return run
}

// doer fills in the end of a clause about a deed: ", in gun.Fire". It is empty if that is not known. A deed
// that is the whole work of one method, as Destroy's is, is owed to that method's caller.
func (q *inquiry) doer(d journal.Deed, method string) detail {
	if d.In != nil && d.In.Function == method && d.In.Object == q.j.On(q.Object, d.Machine) {
		d = d.In.Deed
	}
	var clause string
	switch root := origin(d); {
	case root == nil && d.AtPrompt:
		clause = ", at the prompt"
	case root == nil:
	case root == d.In:
		clause = ", in " + q.nameOfRun(root)
	default:
		clause = fmt.Sprintf(", in %s, during %s", q.nameOfRun(d.In), q.nameOfRun(root))
	}
	return word("doer", clause)
}

func (q *inquiry) nameOfRun(run *journal.Run) string { return q.name(run.Object) + "." + run.Function }

// occasion gives the engine's own rule behind a deed, if there is one.
func (q *inquiry) occasion(d journal.Deed) {
	if rule := Occasions[d.Rule.Occasion]; rule != nil {
		q.find(rule, word("of", q.name(d.Rule.Of)))
	}
}

// place says which machines run the function behind a deed, unless all do.
func (q *inquiry) place(d journal.Deed) {
	root := origin(d)
	if root == nil {
		return
	}
	function := word("function", root.Function)
	switch h := hookOf(root.Object, root.Function); {
	case q.timerBehind(root):
	case h != nil && h.Runs != hook.Everywhere:
		q.find(HookPlace, function, placeOf(h))
		q.advise(h)
	case hasFlags(root, object.FUNC_NetServer):
		q.find(ServerPlace, function)
	case hasFlags(root, object.FUNC_NetClient):
		q.find(ClientPlace, function)
	case len(notifiers(root.Object, root.Function)) > 0 && d.Machine != server && !d.AtPrompt:
		q.find(OnRepPlace, function)
	}
}

func placeOf(h *hook.Hook) detail {
	return all(word("machines", h.Runs.String()), word("when", h.When))
}

func (q *inquiry) advise(h *hook.Hook) {
	if advice := hookAdvice[h]; advice != "" {
		q.find(HookAdvice, word("advice", advice))
	}
}

// ignoredCall points out a call that the engine answered with a warning.
func (q *inquiry) ignoredCall(run *journal.Run) {
	if run == nil || run.Warning.Text == "" {
		return
	}
	q.about(run.Object, func() {
		q.find(CallIgnored, word("caller", the(run.Machine)), word("callee", q.nameOfRun(run)), q.doer(run.Deed, ""),
			q.when(Ran, run.Object, run.Function, run.Stamp),
			word("warning", strings.TrimSuffix(run.Warning.Text, ".")))
	})
}

// cargo names what accounts for some traffic.
func (q *inquiry) cargo(c journal.Cargo) string {
	switch {
	case c.IsCall:
		return "calls of " + q.name(c.Object) + "." + c.Name
	case c.Name != "":
		return q.name(c.Object) + "." + c.Name
	}
	return "the opening or closing of " + q.name(c.Object)
}

// owners describes a chain of owners, as the engine walked it.
func (q *inquiry) owners(walk trace.OwnersWalked) string {
	const most = 4
	actor := journal.Base(walk.Actor)
	var chain []string
	for _, owner := range walk.Owners {
		chain = append(chain, q.name(owner))
	}
	name, on := q.name(actor), ""
	if machine := q.j.Facts(actor).Machine; machine != server {
		on = " on " + machine
	}
	switch {
	case actor == nil:
		return ""
	case walk.Endless:
		return fmt.Sprintf(" %s's chain of owners%s was longer than the %d that are followed here, or led round in "+
			"a loop, and so counted as no owner.", name, on, len(chain))
	case len(chain) > most:
		return fmt.Sprintf(" %s was owned by %s%s, and through %d more by %s.", name, chain[0], on, len(chain)-2,
			chain[len(chain)-1])
	case len(chain) > 0:
		return fmt.Sprintf(" %s was owned by %s%s.", name, strings.Join(chain, ", and that by "), on)
	case is(actor, hook.PlayerController):
		return " " + name + " is a player's controller."
	}
	return " " + name + " had no Owner" + on + "."
}
