package why

import (
	"cmp"
	"maps"
	"slices"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// The findings about whether a machine has an object.
var (
	HasBuiltIn = remark("{client} has {name}, which its actor's constructor makes on every machine.")
	HasFromMap = remark("{client} has {name}, from its own copy of the map.")
	HasSince   = remark("{client} has had {name} since frame {created}.")
	HadUntil   = remark("{client} had {name} until frame {destroyed}.")
	HasNot     = remark("{client} does not have {name}.")

	ServerLoaded = remark("The server loaded {name} with the map, and its copy is the one that counts.")
	ServerMade   = remark("The server made {name} in frame {created}, and its copy is the one that counts.")
	NameAClient  = remark(" To see why a client has it or not, name one: why {name} {other}.")
	MadeByClient = cause("", chRoles, "{maker} made {name} for itself, in frame {created}, and has authority over it. "+
		"Replication runs only from the server to clients, so no other machine knows of it. To share it, spawn it on "+
		"the server, through a Server RPC if need be.")

	Stray       = cause("", chReferences, "{name} is not an actor and belongs to none, so nothing carries it.")
	OtherDriver = cause("", chBeacons, " It belongs to a beacon's net driver, and not to the game's. A beacon goes "+
		"to its own connection alone.")
	DestroyedOwnCopy = cause("", chRoles, " It destroyed its own copy{doer}, and the server does not know.")
	Opening          = remark("The server has begun to replicate {name} to {client}.")
	TravelsWithActor = remark(" It travels in the bunches of {actor}.")
	NotMadeThere     = cause("UActorChannel.ProcessBunch", chReferences, "{name} has a stable name, so the server "+
		"only names it, and expects {client} to have made its own. {client} has not, and ignores its "+
		"updates.").promising(Never)

	Doubled = cause("", chActorChannel, "{client}'s copy has a {class} twice: one that it made itself in frame "+
		"{created}, and one that the server sent. Make it only where HasAuthority(), or as a default subobject.")
	CopiesDiffer = remark("The two copies differ in {properties}; ask `why {name}.{first} {client}`.")
	EarlierLife  = remark("An earlier actor had this label until frame {destroyed}. To ask about it, call it {name}.")
)

// object explains why a machine has an actor or a subobject, or does not.
func (q *inquiry) object() {
	switch {
	case q.madeByClient():
	case q.client == server:
		q.onServer()
	case !q.isHere(server):
		q.outOfSight()
		q.presence()
	case q.outOfSight():
		q.whyPresent()
	default:
		q.presence()
		q.whyPresent()
		if q.has() && q.lives(q.Object) {
			q.oddities()
		}
	}
	q.earlierLife()
}

// presence says whether the client has the subject, and since or until when.
func (q *inquiry) presence() {
	twin := q.twin()
	created, end := q.j.Facts(twin).Created, q.j.End(twin)
	switch {
	case q.has() && !created.Happened():
		q.find(HasBuiltIn)
	case q.has() && created.Event.Origin == trace.LoadedWithMap:
		q.find(HasFromMap)
	case q.has():
		q.find(HasSince, q.when(Created, twin, "", created.Stamp))
	case end.Frame > created.Frame:
		q.find(HadUntil, q.ended(twin))
	default:
		q.find(HasNot)
	}
}

// ended cites the destruction of a copy, or of what it was inside.
func (q *inquiry) ended(o *object.UObject) detail {
	for !q.j.Facts(o).Destroyed.Happened() && o.GetOuter() != nil {
		o = o.GetOuter()
	}
	return q.when(Destroyed, o, "", q.j.Facts(o).Destroyed.Stamp)
}

// whyPresent gives the server's side of presence.
func (q *inquiry) whyPresent() {
	kind := ACopy
	if q.has() {
		kind = NoGoal
	}
	switch end := q.j.End(q.twin()); {
	case q.actor() == nil:
		q.find(Stray)
	case journal.IsBeacon(q.actor()) && !q.has() && q.lives(q.actor()):
		q.find(OtherDriver)
	case q.disconnected(), q.levelApart():
	case !q.lives(q.Object):
		q.death()
	case !q.has() && q.awaitsTravel(decision{}):
	case end.HasDoer() && end.Seq > q.channel().Born.Seq && q.twin() != nil:
		q.find(DestroyedOwnCopy, q.doer(end, "Destroy"))
	case q.actor() != q.Object:
		q.towards(kind, "", q.subobject)
	default:
		q.towards(kind, "", q.actorsWay)
	}
}

// actorsWay explains how the subject, a live actor, stands with the client.
func (q *inquiry) actorsWay() {
	if q.opening() {
		return
	}
	q.gate()
	q.startedLate()
}

// opening explains a copy that is on its way to the client.
func (q *inquiry) opening() bool {
	link, channel := q.link(), q.channel()
	if q.actor() == q.Object && q.inSendBuffer() {
		return true
	}
	if link.Spawn == nil || link.Spawn.Missing() == nil || channel.Closed.Seq > link.Spawn.Seq {
		return false
	}
	kind := NoGoal
	if q.goal.Kind == ACopy { // that bunch holds no promise of a later value
		kind = ACopy
	}
	first := "Its first bunch"
	if q.isIris() {
		first = "Its creation"
		if !q.asActor((*inquiry).isBeingSent) || q.Object != q.actor() { // only then is it sure to be repeated
			kind = NoGoal
		}
	}
	q.find(Opening)
	q.towards(kind, "", func() { q.delivery(first, parcel{object: q.Object}, link.Spawn) })
	return true
}

func (q *inquiry) madeByClient() bool {
	made := q.Object
	if !q.j.Facts(made).Created.Happened() {
		made = q.actor()
	}
	facts := q.j.Facts(made)
	if facts.Machine == server || !facts.Created.Happened() || facts.Created.Event.Origin != trace.SpawnedLocally {
		return false
	}
	q.find(MadeByClient, word("maker", facts.Machine), q.when(Created, made, "", facts.Created.Stamp))
	return true
}

func (q *inquiry) onServer() {
	made := q.Object
	if !q.j.Facts(made).Created.Happened() {
		made = q.actor()
	}
	switch created := q.j.Facts(made).Created; {
	case q.outOfSight():
		return
	case made == nil:
		q.find(Stray)
	case !q.lives(q.Object):
		q.destroyed()
	case created.Event.Origin == trace.LoadedWithMap:
		q.find(ServerLoaded)
	default:
		q.find(ServerMade, q.when(Created, made, "", created.Stamp))
	}
	if clients := q.j.Clients(); len(clients) > 0 {
		q.find(NameAClient, word("other", clients[0]))
	}
}

// oddities points out what is amiss with a copy that the client does have.
func (q *inquiry) oddities() {
	runs := q.j.Facts(q.twin()).Runs
	for _, function := range slices.Sorted(maps.Keys(runs)) {
		if q.Object.GetClass().FindFunction(function) == nil {
			q.ignoredCall(runs[function])
		}
	}
	q.ownAttachment()
	q.doubles()
	q.differingProperties()
}

// doubles points out a subobject that both machines have made, so that the client has two.
func (q *inquiry) doubles() {
	inners := q.twin().Subobjects()
	for _, own := range inners {
		created := q.j.Facts(own).Created
		if !created.Happened() || created.Event.Origin != trace.SpawnedLocally || own.IsNameStableForNetworking() {
			continue
		}
		if slices.ContainsFunc(inners, func(sent *object.UObject) bool {
			return sent.GetClass() == own.GetClass() && q.j.Facts(sent).Created.Event.Origin == trace.SpawnedByServer
		}) {
			q.find(Doubled, word("class", own.GetClass().GetName()), q.when(Created, own, "", created.Stamp))
			return
		}
	}
}

// differingProperties points to the next question.
func (q *inquiry) differingProperties() {
	var names []string
	for _, field := range q.Object.GetClass().NetFields {
		p := field.Property
		if p == nil || journal.IsRole(p.Name) || p.Name == "ReplicatedMovement" || journal.IsChatter(q.Object, p.Name) {
			continue
		}
		inner := q.aside()
		inner.Path, inner.Property = p.Name, p
		if len(inner.differences()) > 0 {
			names = append(names, p.Name)
		}
	}
	if len(names) > 0 {
		q.find(CopiesDiffer, word("properties", text.Some(names, 3)), word("first", names[0]))
	}
}

// earlier returns the actor that had the subject's label before it, or nil.
func (q *inquiry) earlier() *object.UObject {
	lives := q.j.Lives(q.j.Name(q.Object))
	next := slices.Index(lives, q.Object) + 1
	if next == len(lives) {
		return nil
	}
	return lives[next]
}

func (q *inquiry) earlierLife() {
	if earlier := q.earlier(); earlier != nil {
		q.about(earlier, func() { q.find(EarlierLife, q.ended(earlier)) })
	}
}

func (q *inquiry) hasFound(causes ...*Cause) bool {
	return slices.ContainsFunc(q.findings, func(f Finding) bool { return slices.Contains(causes, f.Cause) })
}

// birth returns when the subject came to be on the server.
func (q *inquiry) birth() journal.Stamp {
	return cmp.Or(q.j.Facts(q.Object).Created, q.j.Facts(q.actor()).Created).Stamp
}
