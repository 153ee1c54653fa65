package iris

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/trace"
)

// A stage is a scoping with real actors, and connections that lead nowhere.
type stage struct {
	*scoping
	world  *ue.UWorld
	index  map[*ue.AActor]objectIndex
	events []trace.Event
}

func newStage(t testing.TB) *stage {
	world, err := ue.NewWorld(ue.WorldConfig{
		Classes: ue.NewClasses(), Random: rand.NewChaCha8([32]byte{}), Log: io.Discard,
	})
	if err != nil {
		t.Fatal(err)
	}
	st := &stage{world: world, index: map[*ue.AActor]objectIndex{}}
	listener := func(e trace.Event) { st.events = append(st.events, e) }
	st.scoping = newScoping(listener, func(a *ue.AActor) objectIndex { return st.index[a] })
	return st
}

func (st *stage) actorAt(x float32) *ue.AActor {
	actor := st.world.SpawnActorDeferred(ue.StaticClass[ue.AActor](st.world.Classes()))
	actor.Location.X = x
	return actor
}

func (st *stage) add(i objectIndex, actor *ue.AActor) *ue.AActor {
	st.index[actor] = i
	st.addObject(i, actor)
	return actor
}

func (st *stage) connect(id connIndex, x float32) *ue.AActor {
	viewer := st.actorAt(x)
	st.addConnection(id, &ue.UNetConnection{
		Driver: new(ue.UNetDriver), OwningActor: viewer, Address: fmt.Sprint("c", id),
	})
	return viewer
}

func (st *stage) expectScope(t *testing.T, id connIndex, want ...objectIndex) {
	t.Helper()
	st.update()
	if got := slices.Collect(st.scopeOf(id).All()); !slices.Equal(got, want) {
		t.Fatalf("connection %d has %v in frame %d, want %v", id, got, st.frame, want)
	}
}

func TestHysteresisKeepsADroppedObjectForItsFrames(t *testing.T) {
	st := newStage(t)
	viewer := st.connect(1, 0)
	st.add(1, st.actorAt(14_999))
	st.expectScope(t, 1, 1)
	for range 2 { // a step back in calls the departure off, and the count starts again
		viewer.Location.X = 0
		st.expectScope(t, 1, 1)
		viewer.Location.X = -1
		for range defaultHysteresisFrameCount {
			st.expectScope(t, 1, 1)
		}
	}
	st.expectScope(t, 1)
	want := trace.Scoped{
		Actor: st.traced(1), Conn: "c1", Rule: trace.ScopeTooFar, Name: "Spatial",
		Distance: 15_000, CullDistance: 15_000,
	}
	if got := st.events[len(st.events)-1]; got != want {
		t.Errorf("the last event is %+v, want %+v", got, want)
	}
}

func TestOwnerRelevancyFollowsTheOwner(t *testing.T) {
	st := newStage(t)
	st.connect(1, 0)
	near, far, gun := st.actorAt(0), st.actorAt(90_000), st.actorAt(90_000)
	gun.BNetUseOwnerRelevancy, gun.Owner = true, near
	st.add(1, gun)
	st.expectScope(t, 1) // its owner does not replicate yet, so it goes by its own distance
	st.add(2, near)
	st.add(3, far)
	st.expectScope(t, 1, 1, 2)
	gun.Owner, gun.Location.X = far, 0
	st.refresh(1)
	st.expectScope(t, 1, 2)
}

func TestAClassConfigCoversSubclassesButNotTheOwnerFilter(t *testing.T) {
	st := newStage(t)
	st.classes.filters = map[ue.FName]classRule[classFilter]{"Actor": {}}
	st.connect(1, 0)
	for i, class := range []*ue.UClass{
		ue.StaticClass[ue.APawn](st.world.Classes()), ue.StaticClass[ue.APlayerController](st.world.Classes()),
	} {
		actor := st.world.SpawnActorDeferred(class)
		actor.Location.X = 90_000
		st.add(objectIndex(i+1), actor)
	}
	st.expectScope(t, 1, 1)
}

// A plainScope is the same rules with no bit arrays, no grid and no memory but for hysteresis.
type plainScope struct {
	*stage
	random  *rand.Rand
	viewers map[connIndex]*ue.AActor
	groups  []*group
	had     map[pair]bool
	near    map[pair]bool
	leaves  map[pair]int // the frame in which hysteresis ends
}

type pair struct {
	id connIndex
	i  objectIndex
}

const plainObjects, plainConnections = 150, 4

func (p *plainScope) has(id connIndex, i objectIndex) bool {
	o := p.objects[i]
	if o.actor == nil || o.filter == ToOwnerFilterHandle && int(o.owner) != id || p.connectionFilters[i].denies(id) {
		return false
	}
	included := false
	for _, g := range p.groups {
		member, allowed := slices.Contains(g.members, i), g.allowed.Get(uint32(id))
		if member && g.kind == exclusionGroup && !allowed {
			return false
		}
		included = included || member && g.kind == inclusionGroup && allowed
	}
	dynamic := o.filter == gridFilter || o.filter == notRoutedFilter
	return !dynamic || included || p.near[pair{id, i}] || p.leaves[pair{id, i}] > p.frame ||
		slices.ContainsFunc(p.dependencies.parents[i], func(parent objectIndex) bool { return p.has(id, parent) })
}

func (p *plainScope) measure(id connIndex, i objectIndex) {
	actor, key := p.objects[i].actor, pair{id, i}
	near := p.objects[i].filter == gridFilter &&
		actor.Location.Sub(p.viewers[id].Location).SizeSquared() < actor.NetCullDistanceSquared
	if !near && p.near[key] && p.had[key] {
		p.leaves[key] = p.frame + defaultHysteresisFrameCount
	}
	p.near[key] = near
}

func (p *plainScope) forgetVerdicts(i objectIndex) {
	for id := range p.viewers {
		p.near[pair{id, i}], p.leaves[pair{id, i}] = false, 0
	}
}

func (p *plainScope) wander(actor *ue.AActor) {
	step := []float32{30, 300, 300, 300, 900, 40_000}[p.random.IntN(6)]
	by := ue.FVector{X: p.random.Float32() - 0.5, Y: p.random.Float32() - 0.5, Z: p.random.Float32()/4 - 0.125}
	actor.Location = actor.Location.Add(by.Scale(2 * step))
	if !(actor.Location.Size() < 50_000) {
		actor.Location = by.Scale(40_000)
	}
}

func (p *plainScope) act() {
	r := p.random
	i, id, g := objectIndex(1+r.IntN(plainObjects)), 1+r.IntN(plainConnections), p.groups[r.IntN(len(p.groups))]
	switch {
	case p.viewers[id] == nil:
		p.viewers[id] = p.connect(id, 0)
	case !p.live.Get(i):
		p.add(i, p.actorAt(r.Float32()*30_000))
	default:
		p.change(i, id, g)
	}
}

func (p *plainScope) change(i objectIndex, id connIndex, g *group) {
	r, actor := p.random, p.objects[i].actor
	switch other := objectIndex(1 + r.IntN(plainObjects)); r.IntN(120) {
	case 0, 1:
		p.removeObject(i)
		p.forgetVerdicts(i)
		for id := range p.viewers {
			p.had[pair{id, i}] = false
		}
	case 2:
		if r.IntN(10) == 0 {
			p.removeConnection(id)
			delete(p.viewers, id)
			for i := range objectIndex(plainObjects + 1) {
				p.had[pair{id, i}], p.near[pair{id, i}], p.leaves[pair{id, i}] = false, false, 0
			}
		}
	case 3:
		if filter := []FNetObjectFilterHandle{0, 1, 1, 1, 2, 255}[r.IntN(6)]; filter != p.objects[i].filter {
			p.setFilter(i, filter)
			p.forgetVerdicts(i)
		}
	case 4, 5:
		p.setOwner(i, id*r.IntN(2))
	case 6:
		p.setConnectionFilter(i, &connectionFilter{FNetBitArray{r.Uint64()}, ENetFilterStatus(r.IntN(2))})
	case 7:
		p.addToGroup(g, i)
	case 8:
		p.removeFromGroup(g, i)
	case 9:
		p.setGroupStatus(g, p.connections[id], r.IntN(2) == 0)
	case 10:
		if p.live.Get(other) {
			p.addDependent(other, i, 0)
		}
	case 11:
		for _, parent := range slices.Clone(p.dependencies.parents[i]) {
			p.removeDependent(parent, i)
		}
	case 12, 13:
		cull := []float32{0, 200, 5000, 15_000, 15_000, 30_000, 500_000, float32(math.Inf(1))}[r.IntN(8)]
		actor.NetCullDistanceSquared = cull * cull
		p.refresh(i)
	case 14:
		actor.Location.X = []float32{float32(math.NaN()), float32(math.Inf(-1)), 1e30}[r.IntN(3)]
		p.refresh(i)
	case 15, 16, 17, 18, 19, 20, 21, 22:
		p.wander(p.viewers[id])
	default:
		p.wander(actor)
		p.refresh(i)
	}
}

func (p *plainScope) compare(t *testing.T, id connIndex) {
	for i := range p.live.All() {
		p.measure(id, i)
	}
	var entered, left []objectIndex
	for i := range p.live.All() {
		key, want := pair{id, i}, p.has(id, i)
		got, report := p.scopeOf(id).Get(i), p.connections[id].reported[i]
		if got != want || report.Rule.InScope() != want {
			t.Fatalf("frame %d: object %d in scope %d is %v, want %v; traced %+v", p.frame, i, id, got, want, report)
		}
		if want && !p.had[key] {
			entered = append(entered, i)
		} else if !want && p.had[key] {
			left = append(left, i)
		}
		p.had[key] = want
	}
	if gotEntered, gotLeft := p.changes(id); !slices.Equal(gotEntered, entered) || !slices.Equal(gotLeft, left) {
		t.Fatalf("frame %d: %v entered %d and %v left, want %v and %v", p.frame, gotEntered, id, gotLeft, entered, left)
	}
}

func TestScopesAgreeWithThePlainRules(t *testing.T) {
	for seed := range uint64(3) {
		p := &plainScope{
			stage: newStage(t), random: rand.New(rand.NewPCG(seed, 1)), viewers: map[connIndex]*ue.AActor{},
			had: map[pair]bool{}, near: map[pair]bool{}, leaves: map[pair]int{},
		}
		for _, kind := range []groupKind{exclusionGroup, exclusionGroup, inclusionGroup, plainGroup} {
			p.groups = append(p.groups, p.createGroup("", kind))
		}
		for range 300 {
			for range 60 {
				p.act()
			}
			p.events = p.events[:0]
			p.update()
			for id := range p.viewers {
				p.compare(t, id)
			}
			for i := range p.live.All() {
				seen := slices.ContainsFunc([]int{1, 2, 3, 4}, func(id int) bool { return p.had[pair{id, i}] })
				if p.seenByAnybody(i) != seen {
					t.Fatalf("frame %d: object %d seen by anybody should be %v", p.frame, i, seen)
				}
			}
		}
	}
}
