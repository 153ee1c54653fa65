package iris

import "github.com/replbook/replbook/ue"

// FNetObjectPrioritizerHandle names an object's prioritizer.
type FNetObjectPrioritizerHandle uint8

// InvalidNetObjectPrioritizerHandle is that of an object with a static priority.
const InvalidNetObjectPrioritizerHandle FNetObjectPrioritizerHandle = 0

// A UNetObjectPrioritizer says how much priority its objects gain in a frame: 1 or more to be sent in every frame, and
// 0.25 for every fourth. Objects are known by their indices.
//
// An implementation embeds BaseNetObjectPrioritizer, so that it still compiles when this interface grows.
type UNetObjectPrioritizer interface {
	AddConnection(connectionId int)
	RemoveConnection(connectionId int)
	AddObject(index uint32, actor *ue.AActor)
	RemoveObject(index uint32)

	// PrePrioritize runs once a frame. Prioritize then runs for each connection that is owed any of the objects, and
	// for several at once if the game has called SetParallelFor.
	PrePrioritize()
	Prioritize(params *FNetObjectPrioritizationParams)

	isNetObjectPrioritizer()
}

// BaseNetObjectPrioritizer gives every object 0. Embed it, and override what you need.
type BaseNetObjectPrioritizer struct{}

func (BaseNetObjectPrioritizer) AddConnection(int)                          {}
func (BaseNetObjectPrioritizer) RemoveConnection(int)                       {}
func (BaseNetObjectPrioritizer) AddObject(uint32, *ue.AActor)               {}
func (BaseNetObjectPrioritizer) RemoveObject(uint32)                        {}
func (BaseNetObjectPrioritizer) PrePrioritize()                             {}
func (BaseNetObjectPrioritizer) Prioritize(*FNetObjectPrioritizationParams) {}
func (BaseNetObjectPrioritizer) isNetObjectPrioritizer()                    {}

// FNetObjectPrioritizationParams are one connection's turn at a prioritizer.
type FNetObjectPrioritizationParams struct {
	ConnectionId  int
	View          *ue.FNetViewer
	ObjectIndices []uint32  // the prioritizer's objects that have something to send, in ascending order
	Priorities    []float32 // one for each of those, to be filled in

	scoping *scoping
	places  []int // of each, in the connection's list
}

// GetWorldLocation returns where an object was at its latest poll.
func (p *FNetObjectPrioritizationParams) GetWorldLocation(index uint32) ue.FVector {
	return p.scoping.locations[index].at
}

// IsOwned reports whether this is an object's owning connection.
func (p *FNetObjectPrioritizationParams) IsOwned(index uint32) bool {
	return int(p.scoping.objects[index].owner) == p.ConnectionId
}

func (p *FNetObjectPrioritizationParams) add(i objectIndex, place int) {
	p.ObjectIndices, p.Priorities = append(p.ObjectIndices, i), append(p.Priorities, 0)
	p.places = append(p.places, place)
}

// run asks the prioritizer, copies its answers to the connection's list, and empties the batch.
func (p *FNetObjectPrioritizationParams) run(s *scoping, c *connectionScope, prioritizer UNetObjectPrioritizer) {
	if len(p.places) == 0 {
		return
	}
	p.ConnectionId, p.View, p.scoping = c.id, &c.view, s
	prioritizer.Prioritize(p)
	for n, place := range p.places {
		c.schedule.list[place].priority = usablePriority(p.Priorities[n])
	}
	p.ObjectIndices, p.Priorities, p.places = p.ObjectIndices[:0], p.Priorities[:0], p.places[:0]
}

// usablePriority makes 0 of what is negative or not a number, which would stay in an object's total for ever.
func usablePriority(priority float32) float32 {
	if priority > 0 {
		return priority
	}
	return 0
}

func (s *scoping) setPrioritizer(i objectIndex, handle FNetObjectPrioritizerHandle) {
	o := &s.objects[i]
	if handle == o.prioritizer {
		return
	}
	if o.prioritizer != InvalidNetObjectPrioritizerHandle {
		s.prioritizers.get(uint8(o.prioritizer)).RemoveObject(i)
	}
	o.prioritizer = handle
	if handle != InvalidNetObjectPrioritizerHandle {
		s.prioritizers.get(uint8(handle)).AddObject(i, o.actor)
	}
}

func (s *scoping) setStaticPriority(i objectIndex, priority float32) {
	s.setPrioritizer(i, InvalidNetObjectPrioritizerHandle)
	s.objects[i].staticPriority = usablePriority(priority)
}
